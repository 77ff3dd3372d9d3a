//! The `retrograde` command, which the wheel installs.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command, and gives its exit status. It takes over the process's threads and Ctrl-C.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = retrograde::cli::run_with_arguments(retrograde::games::built_in(), arguments);
        // Only a Rust program's own `main` does this on leaving. The command has reported a closed pipe.
        let _ = std::io::stdout().flush();
        status
    })
}
