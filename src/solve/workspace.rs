//! What an engine works with: a resumable job, and the table that it writes.

use std::ops::Deref;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engine_state::EngineState;
use crate::error::Result;
use crate::runtime::Job;
use crate::runtime::checkpoint::{self, Resumable, SavedState, Task};
use crate::runtime::parallel::{lock, unlocked};
use crate::table::{Header, TableWriter, Written};

pub(super) struct Workspace<'a> {
    resumable: Resumable<'a>,
    table: Mutex<TableWriter>,
    engine_state: Mutex<EngineState>,
}

impl<'a> Deref for Workspace<'a> {
    type Target = Resumable<'a>;

    fn deref(&self) -> &Resumable<'a> {
        &self.resumable
    }
}

#[derive(Default, Serialize, Deserialize)]
struct SavedSolve {
    table: Written,
    engine_state: EngineState,
}

impl SavedState for SavedSolve {
    const KIND: &str = "solve";
    const LAYOUT: u32 = 3;

    fn agrees_with(&self, output: &Path) -> bool {
        self.table.is_in(output)
    }
}

/// Has `engine` write the table at `path`, going on from a checkpoint if there is one. The engine says
/// whether the table has Grundy values. The file gets its name only if `accept` passes it. Collective.
pub(super) fn make_table(
    path: &Path,
    header: &Header,
    checkpoint_every: Option<Duration>,
    job: &Job,
    accept: &dyn Fn(&Path) -> Result<()>,
    engine: &dyn Fn(&Workspace) -> Result<bool>,
) -> Result<()> {
    // A solve is resumed though a comment in its rules has changed.
    let identity = Header { sources: Vec::new(), ..header.clone() }.encode();
    let task = Task { output: path, identity, checkpoint_every };
    checkpoint::run(task, job, |resumable, SavedSolve { table, engine_state }| {
        let unfinished = resumable.output();
        let table = TableWriter::open(&unfinished, header, table, resumable.ranks)?;
        let work = Workspace { resumable, table: Mutex::new(table), engine_state: Mutex::new(engine_state) };
        let has_grundy = engine(&work)?;
        unlocked(work.table).finish(has_grundy)?;
        drop(work.resumable);
        job.ranks.first_finds(|| accept(&unfinished))
    })
}

impl Workspace<'_> {
    pub(super) fn table(&self) -> MutexGuard<'_, TableWriter> {
        lock(&self.table)
    }

    /// What goes into the next checkpoint. It must be the same on every rank.
    pub(super) fn engine_state(&self) -> MutexGuard<'_, EngineState> {
        lock(&self.engine_state)
    }

    /// Writes a checkpoint, once `prepare` has brought the engine's state and the depot up to date. Collective.
    pub(super) fn save(&self, prepare: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        self.checkpoint(prepare, || {
            Ok(SavedSolve { table: self.table().sync()?, engine_state: self.engine_state().clone() })
        })
    }

    /// Writes a checkpoint if it is time. The engine's state must be up to date. Collective.
    pub(super) fn save_if_due(&self) -> Result<()> {
        if self.is_due(0)? { self.save(&mut || Ok(())) } else { Ok(()) }
    }

    /// Ends the tier in hand. Collective.
    pub(super) fn end_tier(&self, tier: u32, count: u64, has_grundy: bool) -> Result<()> {
        self.engine_state().snapshot.take().inspect(|snapshot| snapshot.discard(&self.depot));
        self.table().end_tier(tier, count, has_grundy)?;
        self.save_if_due()
    }
}
