//! What the operating system says of the machine. A build for the browser has `browser/machine.rs` in its place.

mod cgroups;

use std::path::{Path, PathBuf};

use super::files::folder_of;

/// The memory that is free, within the limits of the process's cgroups.
pub(crate) fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Not `available_memory`, which on macOS includes the pages that other programs are using.
    let machine = system.total_memory().checked_sub(system.used_memory()).filter(|&free| free > 0);
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroups = cgroups::free_in_cgroups(&membership, Path::new("/sys/fs/cgroup"));
    machine.into_iter().chain(cgroups).min().unwrap_or(u64::MAX)
}

/// The free bytes of the disk on which a file would be.
pub(crate) fn free_disk(path: &Path) -> Option<u64> {
    fs4::available_space(folder_of(path).ancestors().find(|folder| folder.exists()).unwrap_or(Path::new(".")))
        .ok()
}

pub(crate) fn host_name() -> Option<String> {
    sysinfo::System::host_name()
}

/// The user's folder for caches.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.cache_dir().to_owned())
}
