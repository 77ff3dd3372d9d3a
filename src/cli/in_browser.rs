//! What stands for the command line when `publish` compiles a program to WebAssembly.

use std::process::ExitCode;

use crate::registry::Registry;

/// Hands these games to the page that loaded the program.
#[cfg(feature = "api")]
pub fn run(registry: Registry) -> ExitCode {
    crate::api::offer_in_browser(registry);
    ExitCode::SUCCESS
}

/// The same, since a browser gives no arguments.
#[cfg(feature = "api")]
pub fn run_with_arguments(registry: Registry, _: impl IntoIterator<Item = std::ffi::OsString>) -> u8 {
    run(registry);
    0
}
