//! What stands for the command line when `publish` compiles a program to WebAssembly.

use std::process::ExitCode;

use crate::registry::Registry;

/// Hands these games to the page that loaded the program.
#[cfg(feature = "api")]
pub fn run(registry: Registry) -> ExitCode {
    crate::api::offer_in_browser(registry);
    ExitCode::SUCCESS
}
