//! A browser, which tells a program nothing of the machine and has no file system.

use std::path::{Path, PathBuf};

/// A quarter of what WebAssembly can address.
pub(crate) fn free_memory() -> u64 {
    1 << 30
}

pub(crate) fn free_disk(_: &Path) -> Option<u64> {
    None
}

pub(crate) fn host_name() -> Option<String> {
    None
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    None
}
