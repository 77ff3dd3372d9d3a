//! Checkpoint and restart, for any long job.
//!
//! A job works in a folder beside the file that it makes. It keeps what is bulky in a depot, and the
//! rest in a small [`SavedState`]. A checkpoint is that state with the depot's list, once every chunk is on disk.

mod file;
mod lease;
mod work_folder;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use file::{Checkpoint, Purpose};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use work_folder::WorkFolder;

use super::clock::Instant;
use super::depot::Depot;
use super::parallel::lock;
use super::ranks::Ranks;
use super::{IS_BROWSER, Job};
use crate::error::{Error, Result};

/// A job that is over sooner than this writes no checkpoint.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
/// The work between two checkpoints takes at least this many times as long as one of them.
const WORK_A_CHECKPOINT: u32 = 20;
/// For foreseeing what a checkpoint will cost.
const BYTES_SAVED_A_SECOND: f64 = 150e6;

/// What one kind of job saves beside its depot. The default is that of a job that has not begun.
pub(crate) trait SavedState: Default + Serialize + DeserializeOwned {
    /// What messages call the job, such as `solve`.
    const KIND: &str;
    /// Rises whenever the meaning of any saved byte changes, in the state or in the depot's chunks.
    const LAYOUT: u32;

    /// Whether the unfinished output holds what this state says of it.
    fn agrees_with(&self, output: &Path) -> bool;
}

/// What a long job is to make.
pub(crate) struct Task<'a> {
    /// Where its output goes once it is whole. The work folder is named after it.
    pub(crate) output: &'a Path,
    /// All that the result depends on. A checkpoint of any other task is not used.
    pub(crate) identity: Vec<u8>,
    pub(crate) checkpoint_every: Option<Duration>,
}

/// What a long job works with.
pub(crate) struct Resumable<'a> {
    pub(crate) job: &'a Job,
    pub(crate) ranks: &'a Ranks,
    pub(crate) depot: Depot,
    /// The memory for large arrays, on the rank that has least.
    pub(crate) room: u64,
    pub(crate) folder: PathBuf,
    purpose: Purpose,
    /// `None` where no later job would find a checkpoint.
    clock: Option<Mutex<Clock>>,
}

struct Clock {
    fixed_interval: Option<Duration>,
    last_ended: Instant,
    last_took: Duration,
}

/// Runs `work` from the state of the last checkpoint, and then gives [`Resumable::output`], if it wrote that, its name.
/// After a failure that need not recur, the work folder is kept. Collective.
pub(crate) fn run<S: SavedState>(
    task: Task,
    job: &Job,
    work: impl FnOnce(Resumable, S) -> Result<()>,
) -> Result<()> {
    if IS_BROWSER {
        return work(Resumable::in_memory::<S>(task, job), S::default());
    }
    let mut claimed = job.ranks.is_first().then(|| WorkFolder::for_output(task.output, job)).transpose()?;
    let outcome = Resumable::open(claimed.as_ref(), &task, job).and_then(|(resumable, state)| {
        work(resumable, state)?;
        // No rank may still have a file open when its name changes or it is removed.
        job.ranks.any(false)?;
        let mut written = claimed.iter().filter(|folder| WorkFolder::output_in(&folder.path).exists());
        written.try_for_each(|folder| folder.publish(task.output))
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

impl<'a> Resumable<'a> {
    fn open<S: SavedState>(claimed: Option<&WorkFolder>, task: &Task, job: &'a Job) -> Result<(Self, S)> {
        let (ranks, purpose) = (&job.ranks, Purpose::of::<S>(task.identity.clone()));
        if ranks.gather(purpose.clone())?.iter().any(|other| *other != purpose) {
            let fault = format!("every rank must ask for the same {}, with the same program", S::KIND);
            return Err(Error::Io {
                action: "work with the other ranks".into(),
                source: io::Error::other(fault),
            });
        }
        let spare = claimed.filter(|folder| !folder.is_findable).and_then(|folder| folder.path.file_name());
        let spare = ranks.first_finds(|| Ok(spare.map(|name| name.to_string_lossy().into_owned())))?;
        let folder = spare
            .as_ref()
            .map_or_else(|| WorkFolder::path_for(task.output), |name| task.output.with_file_name(name));
        if ranks.any(!WorkFolder::is_one(&folder))? {
            let source = io::Error::other("every rank must see the same folder, on a shared file system");
            return Err(Error::file("work in", &folder)(source));
        }
        let Checkpoint { chunks, state } =
            ranks.first_finds(|| Checkpoint::recover(&folder, &purpose, job))?;
        let clock = Clock {
            fixed_interval: task.checkpoint_every,
            last_ended: Instant::now(),
            last_took: Duration::ZERO,
        };
        let (depot, room) = (Depot::lasting(&folder, chunks, job), ranks.least(job.room())?);
        let clock = spare.is_none().then(|| Mutex::new(clock));
        Ok((Self { job, ranks, depot, room, folder, purpose, clock }, state))
    }

    /// For a browser, which has no folder to work in. The output keeps its unfinished name.
    fn in_memory<S: SavedState>(task: Task, job: &'a Job) -> Self {
        let (folder, purpose) = (task.output.to_owned(), Purpose::of::<S>(task.identity));
        Self {
            job,
            ranks: &job.ranks,
            depot: Depot::passing(job),
            room: job.room(),
            folder,
            purpose,
            clock: None,
        }
    }

    /// The file to write the output to.
    pub(crate) fn output(&self) -> PathBuf {
        WorkFolder::output_in(&self.folder)
    }

    /// Whether it is time for a checkpoint that would write about `bytes` anew. Collective.
    pub(crate) fn is_due(&self, bytes: u64) -> Result<bool> {
        if IS_BROWSER {
            return Ok(false);
        }
        let is_due = |clock: &Mutex<Clock>| {
            let Clock { fixed_interval, last_ended, last_took } = *lock(clock);
            let cost = last_took.max(Duration::from_secs_f64(bytes as f64 / BYTES_SAVED_A_SECOND));
            last_ended.elapsed() >= fixed_interval.unwrap_or(SHORTEST_INTERVAL.max(WORK_A_CHECKPOINT * cost))
        };
        self.ranks.any(self.clock.as_ref().is_some_and(is_due))
    }

    /// Writes a checkpoint of the first rank's `state`, once `prepare` has brought every rank's depot up to date. Collective.
    pub(crate) fn checkpoint<S: SavedState>(
        &self,
        prepare: &mut dyn FnMut() -> Result<()>,
        state: impl FnOnce() -> Result<S>,
    ) -> Result<()> {
        let (Some(clock), false) = (&self.clock, IS_BROWSER) else { return Ok(()) };
        let began = Instant::now();
        prepare()?;
        self.depot.publish()?;
        self.ranks.first_finds(|| {
            Checkpoint { chunks: self.depot.inventory(), state: state()? }.commit(&self.folder, &self.purpose)
        })?;
        let clock = &mut *lock(clock);
        (clock.last_ended, clock.last_took) = (Instant::now(), began.elapsed());
        Ok(())
    }

    /// Sets memory aside for `purpose`. If any rank lacks it, `save` is called and the job fails. Collective.
    pub(crate) fn require(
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

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Counted(u32);

    impl SavedState for Counted {
        const KIND: &str = "count";
        const LAYOUT: u32 = 1;

        fn agrees_with(&self, _: &Path) -> bool {
            true
        }
    }

    /// Counts on from the last checkpoint, and is interrupted unless that reaches 3.
    fn count_one(output: &Path, identity: &str) -> Result<()> {
        let task = Task { output, identity: identity.into(), checkpoint_every: None };
        run(task, &Job::new(), |work, Counted(done)| {
            work.checkpoint(&mut || Ok(()), || Ok(Counted(done + 1)))?;
            if done + 1 < 3 {
                return Err(Error::Cancelled);
            }
            std::fs::write(work.output(), identity).map_err(Error::file("write", output))
        })
    }

    #[test]
    fn a_job_that_writes_no_table_resumes_its_own_work_only() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("result");
        let finished = ["one", "one", "two", "two", "two"].map(|task| count_one(&output, task).is_ok());
        assert_eq!(finished, [false, false, false, false, true]);
        assert_eq!(std::fs::read(&output).unwrap(), b"two");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
