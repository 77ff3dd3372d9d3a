//! The way back from keys to Python's values, which cannot be rebuilt from their bytes.
//!
//! It has two generations. When the newer is full the older is dropped, so a search, which never
//! asks the way back, can go on for ever.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use pyo3::prelude::*;
use retrograde::{AnyGame, Job};

use super::Live;

/// What a generation may take while no job says otherwise, as in a server.
const USUAL_BYTES: u64 = 512 << 20;
/// About what an entry and its value take, and what the value takes for each byte of its key.
const BYTES_AN_ENTRY: u64 = 200;
const BYTES_A_KEY_BYTE: u64 = 12;

type Own = Arc<Py<PyAny>>;

#[derive(Default)]
pub(super) struct Memory(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    newer: HashMap<Box<[u8]>, Own>,
    older: HashMap<Box<[u8]>, Own>,
    bytes: u64,
    most_bytes: Option<u64>,
    holds: usize,
}

impl Memory {
    /// Whoever has the lock must not drop a value, which may run Python code.
    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn keep(&self, key: &[u8], own: &Own) {
        let mut held = self.lock();
        if held.newer.contains_key(key) {
            return;
        }
        held.newer.insert(key.into(), own.clone());
        held.bytes += BYTES_AN_ENTRY + BYTES_A_KEY_BYTE * key.len() as u64;
        if held.bytes > held.most_bytes.unwrap_or(USUAL_BYTES) {
            let full = std::mem::take(&mut held.newer);
            let forgotten = std::mem::replace(&mut held.older, full);
            held.bytes = 0;
            drop((held, forgotten));
        }
    }

    pub(super) fn replace(&self, key: &[u8], own: &Own) {
        let replaced = self.lock().newer.get_mut(key).map(|held| std::mem::replace(held, own.clone()));
        drop(replaced);
    }

    pub(super) fn find(&self, key: &[u8]) -> Option<Own> {
        let held = self.lock();
        held.newer.get(key).or_else(|| held.older.get(key)).cloned()
    }

    pub(super) fn has_overflowed(&self) -> bool {
        !self.lock().older.is_empty()
    }
}

/// Work on a game. When the last ends, a game written in Python lets go of the positions that it met.
pub struct Hold(Option<Arc<Memory>>);

impl Hold {
    pub fn on(game: &AnyGame, job: Option<&Job>) -> Self {
        Self(Live::of(game).map(|live| live.memory.clone()).inspect(|memory| {
            let most_bytes = job.map(|job| job.memory() / 3);
            let mut held = memory.lock();
            held.holds += 1;
            held.most_bytes = held.most_bytes.max(most_bytes);
        }))
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let Some(memory) = &self.0 else { return };
        let mut held = memory.lock();
        held.holds -= 1;
        let forgotten = (held.holds == 0).then(|| std::mem::take(&mut *held));
        drop((held, forgotten));
    }
}
