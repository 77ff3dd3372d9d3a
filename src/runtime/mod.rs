//! What long jobs run on: memory, threads, scratch files and other machines. It knows no game.

pub(crate) mod allowance;
#[cfg(target_family = "wasm")]
pub(crate) mod browser;
pub(crate) mod bytes;
pub(crate) mod checkpoint;
pub(crate) mod clock;
#[cfg_attr(target_family = "wasm", path = "browser/compression.rs")]
pub(crate) mod compression;
pub(crate) mod depot;
pub(crate) mod files;
mod job;
#[cfg_attr(target_family = "wasm", path = "browser/machine.rs")]
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod ranks;

pub use job::{Job, Progress};
pub use ranks::Exchange;

/// Whether this is a published site's module. What the page never calls tests this first, which keeps its code out.
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub(crate) fn not_in_a_browser() -> crate::error::Error {
    crate::error::Error::TooLarge("this cannot be done in a browser".into())
}
