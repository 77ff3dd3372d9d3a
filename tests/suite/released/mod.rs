//! What users built on release 0.1.0 (commit 90bcc91): their programs, their scripts and their tables.
//!
//! The programs here and the files in `tests/data/released` stand for theirs. When one of these tests
//! fails, mend the product: only a result that the release got wrong may be edited here.

mod answers;
mod api;
pub mod heaps;
mod own_game;
mod tables;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(name)
}
