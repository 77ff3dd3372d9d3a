//! What every long piece of work is given: its memory, a place to report progress, and a way to stop.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::runtime::clock::Deadline;
use crate::runtime::machine::free_memory;
use crate::runtime::parallel::lock;
use crate::runtime::ranks::{Exchange, Ranks};
use crate::text::bytes_text;

/// A handle on one long piece of work. Clones share their state, so another thread can watch
/// the work with [`Job::progress`] and stop it with [`Job::cancel`].
///
/// Work runs on the current rayon thread pool.
#[derive(Debug, Clone, Default)]
pub struct Job {
    shared: Arc<Shared>,
    scratch: Option<PathBuf>,
    deadline: Deadline,
    pub(crate) ranks: Ranks,
}

#[derive(Debug, Default)]
struct Shared {
    memory: OnceLock<u64>,
    cancelled: AtomicBool,
    stage: Mutex<(String, Option<u64>)>,
    done: AtomicU64,
    notes: Mutex<Vec<String>>,
}

/// How far a [`Job`] has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done. Empty between stages.
    pub stage: String,
    /// Units of this stage that are done.
    pub done: u64,
    /// Units in this stage, where that is known.
    pub total: Option<u64>,
}

impl Job {
    /// A job that may use the memory that the machine or its cgroup has free.
    pub fn new() -> Self {
        Self::default()
    }

    /// A job that may use this many bytes of memory.
    pub fn with_memory(bytes: u64) -> Self {
        Self { shared: Arc::new(Shared { memory: bytes.into(), ..Shared::default() }), ..Self::default() }
    }

    /// The same job, with this folder for what does not fit in memory when it measures or checks a game.
    /// The default is the system's temporary folder, which may itself be in memory. A solve always works beside its table.
    #[must_use]
    pub fn with_scratch_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { scratch: Some(folder.into()), ..self }
    }

    /// The same job, as one rank of several. Each must ask for the same solve, into a folder that all of them see.
    #[must_use]
    pub fn among(self, ranks: Arc<dyn Exchange>) -> Self {
        Self { ranks: Ranks::new(ranks), ..self }
    }

    /// The same job, for work that this rank does by itself.
    pub(crate) fn alone(&self) -> Self {
        Self { ranks: Ranks::default(), ..self.clone() }
    }

    /// The same job, for a part of the work that counts as cancelled once `time` has passed.
    pub(crate) fn for_at_most(&self, time: Duration) -> Self {
        Self { deadline: Deadline::after(time), ..self.clone() }
    }

    pub(crate) fn scratch_folder(&self) -> PathBuf {
        let usual = if super::IS_BROWSER { PathBuf::new } else { std::env::temp_dir };
        self.scratch.clone().unwrap_or_else(usual)
    }

    /// The bytes of memory that the job may use.
    pub fn memory(&self) -> u64 {
        *self.shared.memory.get_or_init(free_memory)
    }

    /// The memory that the program, its threads' small buffers and the transport between ranks take.
    pub(crate) fn overhead(&self) -> u64 {
        (16 + 2 * rayon::current_num_threads() as u64 + if self.ranks.is_alone() { 0 } else { 16 }) << 20
    }

    /// The part of [`Job::memory`] that is left for large arrays.
    pub(crate) fn room(&self) -> u64 {
        self.memory().saturating_sub(self.overhead()).max(self.memory() / 4)
    }

    /// Fails if `bytes`, needed for `purpose`, are more than the job may use beside the program itself.
    pub fn require_memory(&self, bytes: u64, purpose: &str) -> Result<()> {
        if bytes <= self.room() { Ok(()) } else { Err(self.out_of_memory(bytes, purpose)) }
    }

    pub(crate) fn out_of_memory(&self, bytes: u64, purpose: &str) -> Error {
        let needed = bytes.saturating_add(self.overhead()).min(bytes.saturating_mul(4));
        Error::TooLarge(format!(
            "out of memory: {purpose} needs at least {}{}, and {} may be used",
            bytes_text(needed as f64),
            if self.ranks.is_alone() { "" } else { " on each rank" },
            bytes_text(self.memory() as f64)
        ))
    }

    /// Asks the work to stop. It then fails with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails once the job is cancelled.
    pub fn check(&self) -> Result<()> {
        let must_stop = self.shared.cancelled.load(Relaxed) || self.deadline.has_passed();
        if must_stop { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts a stage of `total` units.
    pub fn begin(&self, stage: &str, total: Option<u64>) {
        *lock(&self.shared.stage) = (stage.into(), total);
        self.shared.done.store(0, Relaxed);
    }

    /// Counts `units` of the stage as done, and fails once the job is cancelled.
    pub fn advance(&self, units: u64) -> Result<()> {
        self.shared.done.fetch_add(units, Relaxed);
        #[cfg(target_family = "wasm")]
        super::browser::watcher::look_if_due();
        self.check()
    }

    pub(crate) fn note(&self, text: String) {
        lock(&self.shared.notes).push(text);
    }

    /// What the work has had to say since the last call, such as that it goes on from a checkpoint.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.shared.notes))
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let (stage, total) = lock(&self.shared.stage).clone();
        Progress { stage, done: self.shared.done.load(Relaxed), total }
    }
}
