//! What an engine works with: the table that it writes, its depot, and its checkpoints.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, Notes};
use super::work_folder::WorkFolder;
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::depot::Depot;
use crate::runtime::parallel::{lock, unlocked};
use crate::runtime::ranks::Ranks;
use crate::table::{Header, TableWriter};

/// A solve that is over sooner than this writes no checkpoint.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
/// The work between two checkpoints takes at least this many times as long as one of them.
const WORK_A_CHECKPOINT: u32 = 20;
/// For foreseeing what a checkpoint will cost.
const BYTES_SAVED_A_SECOND: f64 = 150e6;

pub(super) struct Workspace<'a> {
    pub(super) job: &'a Job,
    pub(super) ranks: &'a Ranks,
    pub(super) depot: Depot,
    /// The memory for large arrays, on the rank that has least.
    pub(super) room: u64,
    pub(super) folder: PathBuf,
    header: &'a Header,
    table: Mutex<TableWriter>,
    notes: Mutex<Notes>,
    /// `None` where no later solve would find a checkpoint.
    clock: Option<Mutex<Clock>>,
}

struct Clock {
    fixed_interval: Option<Duration>,
    last_ended: Instant,
    last_took: Duration,
}

/// Has `engine` write the table at `path`, going on from a checkpoint if there is one.
/// The engine says whether the table has Grundy values. Collective.
pub(super) fn make_table(
    path: &Path,
    header: &Header,
    checkpoint_every: Option<Duration>,
    job: &Job,
    engine: &dyn Fn(&Workspace) -> Result<bool>,
) -> Result<()> {
    let mut claimed = job.ranks.is_first().then(|| WorkFolder::for_table(path)).transpose()?;
    let outcome = Workspace::open(claimed.as_ref(), path, header, checkpoint_every, job).and_then(|work| {
        let has_grundy = engine(&work)?;
        unlocked(work.table).finish(has_grundy)?;
        // No rank may still be reading the table when its name changes.
        job.ranks.any(false)?;
        claimed.iter().try_for_each(|folder| folder.publish(path))
    });
    if let (Err(error), Some(folder)) = (&outcome, &mut claimed) {
        folder.is_kept = WorkFolder::has_checkpoint(&folder.path) && may_go_better_next_time(error);
        if folder.is_kept {
            job.note(format!(
                "The work so far is saved in {}, and the same command goes on from there.",
                folder.path.display()
            ));
        }
    }
    drop(claimed);
    outcome.and_then(|()| job.ranks.any(false).map(drop))
}

fn may_go_better_next_time(error: &Error) -> bool {
    match error {
        Error::Io { source, .. } => source.kind() != io::ErrorKind::InvalidData,
        other => matches!(other, Error::Cancelled | Error::TooLarge(_)),
    }
}

impl<'a> Workspace<'a> {
    fn open(
        claimed: Option<&WorkFolder>,
        path: &Path,
        header: &'a Header,
        fixed_interval: Option<Duration>,
        job: &'a Job,
    ) -> Result<Self> {
        let ranks = &job.ranks;
        if ranks.gather(header.clone())?.iter().any(|other| other != header) {
            let source = io::Error::other("every rank must ask for the same solve, with the same program");
            return Err(Error::Io { action: "work with the other ranks".into(), source });
        }
        let spare = claimed.filter(|folder| !folder.is_findable).and_then(|folder| folder.path.file_name());
        let spare = ranks.first_finds(|| Ok(spare.map(|name| name.to_string_lossy().into_owned())))?;
        let folder =
            spare.as_ref().map_or_else(|| WorkFolder::path_for(path), |name| path.with_file_name(name));
        if ranks.any(!WorkFolder::is_one(&folder))? {
            let source = io::Error::other("every rank must see the same folder, on a shared file system");
            return Err(Error::file("work in", &folder)(source));
        }
        let Checkpoint { table, chunks, notes, .. } =
            ranks.first_finds(|| Checkpoint::recover(&folder, header, job))?;
        let clock = Clock { fixed_interval, last_ended: Instant::now(), last_took: Duration::ZERO };
        Ok(Self {
            table: Mutex::new(TableWriter::open(&WorkFolder::table_in(&folder), header, table, ranks)?),
            depot: Depot::lasting(&folder, chunks, job),
            room: ranks.least(job.room())?,
            notes: Mutex::new(notes),
            clock: spare.is_none().then(|| Mutex::new(clock)),
            job,
            ranks,
            folder,
            header,
        })
    }

    pub(super) fn table(&self) -> MutexGuard<'_, TableWriter> {
        lock(&self.table)
    }

    /// What goes into the next checkpoint. It must be the same on every rank.
    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        lock(&self.notes)
    }

    /// Whether it is time for a checkpoint that would write about `bytes` anew. Collective.
    pub(super) fn is_due(&self, bytes: u64) -> Result<bool> {
        let is_due = |clock: &Mutex<Clock>| {
            let Clock { fixed_interval, last_ended, last_took } = *lock(clock);
            let cost = last_took.max(Duration::from_secs_f64(bytes as f64 / BYTES_SAVED_A_SECOND));
            last_ended.elapsed() >= fixed_interval.unwrap_or(SHORTEST_INTERVAL.max(WORK_A_CHECKPOINT * cost))
        };
        self.ranks.any(self.clock.as_ref().is_some_and(is_due))
    }

    /// Writes a checkpoint, once `prepare` has brought the notes and the depot up to date. Collective.
    pub(super) fn save(&self, prepare: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let Some(clock) = &self.clock else { return Ok(()) };
        let began = Instant::now();
        prepare()?;
        self.depot.publish()?;
        self.ranks.first_finds(|| {
            let mut checkpoint = Checkpoint::empty(self.header);
            checkpoint.table = self.table().sync()?;
            (checkpoint.chunks, checkpoint.notes) = (self.depot.inventory(), self.notes().clone());
            checkpoint.commit(&self.folder)
        })?;
        let clock = &mut *lock(clock);
        (clock.last_ended, clock.last_took) = (Instant::now(), began.elapsed());
        Ok(())
    }

    /// Writes a checkpoint if it is time. The notes must be up to date. Collective.
    pub(super) fn save_if_due(&self) -> Result<()> {
        if self.is_due(0)? { self.save(&mut || Ok(())) } else { Ok(()) }
    }

    /// Ends the tier in hand. Collective.
    pub(super) fn end_tier(&self, tier: u32, count: u64, has_grundy: bool) -> Result<()> {
        self.notes().snapshot.take().inspect(|snapshot| snapshot.discard(&self.depot));
        self.table().end_tier(tier, count, has_grundy)?;
        self.save_if_due()
    }

    /// Sets memory aside for `purpose`. If any rank lacks it, `save` is called and the solve fails. Collective.
    pub(super) fn require(
        &self,
        bytes: u64,
        purpose: &str,
        save: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        self.depot.reserve(bytes)?;
        let most = self.ranks.most(bytes)?;
        if most <= self.room {
            return Ok(());
        }
        save().and(Err(self.job.out_of_memory(most, purpose)))
    }
}
