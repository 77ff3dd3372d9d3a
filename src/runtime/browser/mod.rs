//! What stands for the system in a browser's worker, which has one thread and no files.

pub(crate) mod clock;
pub(crate) mod file;
pub(crate) mod watcher;
