//! What long jobs run on: memory, threads, scratch files and other machines. It knows no game.

pub(crate) mod allowance;
pub(crate) mod bytes;
pub(crate) mod checkpoint;
pub(crate) mod clock;
pub(crate) mod compression;
pub(crate) mod depot;
pub(crate) mod files;
mod job;
#[cfg_attr(target_family = "wasm", path = "machine/browser.rs")]
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod ranks;

pub use job::{Job, Progress};
pub use ranks::Exchange;
