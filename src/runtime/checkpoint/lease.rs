//! Who is at work in a folder: a file lock, backed by a heartbeat.
//!
//! Cluster file systems may have no locks, or locks that only one machine sees. So the holder also
//! touches a file of its own every few seconds, and counts as alive until that has long been still.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use crate::error::Result;
use crate::runtime::{Job, machine};

pub(super) const LOCK: &str = "lock";
const HEARTBEAT: &str = "heartbeat";
const BEAT: Duration = Duration::from_secs(2);
/// Long enough for a stalled file server, and for clocks that differ a little.
const SILENCE: Duration = Duration::from_secs(60);

/// How the names of this machine's heartbeat files begin.
static MACHINE: LazyLock<String> = LazyLock::new(|| {
    format!("{:08x}-", crc32fast::hash(machine::host_name().unwrap_or_default().as_bytes()))
});

/// The right to work in a folder, until it is dropped.
pub(super) struct Lease {
    // The heartbeat goes first, so that whoever gets the lock next finds none.
    _heartbeat: Heartbeat,
    _lock: File,
}

impl Lease {
    /// `None` if another process has the folder.
    pub(super) fn take(folder: &Path) -> io::Result<Option<Self>> {
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))?;
        let has_lock = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            taken => taken.is_ok(),
        };
        // Its last holder may have removed the file before letting go of it.
        let at_path = folder.join(LOCK).metadata()?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::ino(&lock.metadata()?)
            != std::os::unix::fs::MetadataExt::ino(&at_path)
        {
            return Ok(None);
        }
        // Of two that come at once, each announces itself before it looks, so at least one sees the other.
        let heartbeat = Heartbeat::start(folder)?;
        if !at_path.is_file()
            || recent_beats(folder, has_lock).iter().any(|(path, _)| *path != heartbeat.path)
        {
            return Ok(None);
        }
        heartbeats(folder)
            .filter(|path| *path != heartbeat.path)
            .for_each(|stale| drop(fs::remove_file(stale)));
        Ok(Some(Self { _heartbeat: heartbeat, _lock: lock }))
    }

    /// Whether some process may be at work in the folder.
    pub(super) fn is_held(folder: &Path) -> bool {
        unlocked_beats(folder).is_none_or(|beats| !beats.is_empty())
    }

    /// Where only a heartbeat speaks for a holder, waits until it beats again or has been still for long enough.
    pub(super) fn await_certainty(folder: &Path, job: &Job) -> Result<()> {
        let first = unlocked_beats(folder).unwrap_or_default();
        if !first.is_empty() {
            job.begin("waiting up to a minute, to see whether another process is still at this work", None);
            // A heartbeat that is dated in the future would never fall still.
            let began = std::time::Instant::now();
            while unlocked_beats(folder).as_ref() == Some(&first) && began.elapsed() <= SILENCE {
                thread::sleep(BEAT / 20);
                job.check()?;
            }
        }
        Ok(())
    }

    /// Removes the files of all leases, the lock last.
    pub(super) fn remove_files(folder: &Path) -> io::Result<()> {
        heartbeats(folder).for_each(|path| drop(fs::remove_file(path)));
        fs::remove_file(folder.join(LOCK))
    }
}

/// `None` if the lock is held, and otherwise the recent heartbeats that it cannot speak for.
fn unlocked_beats(folder: &Path) -> Option<Vec<(PathBuf, SystemTime)>> {
    match File::open(folder.join(LOCK)).map(|lock| lock.try_lock_shared()) {
        Ok(Err(TryLockError::WouldBlock)) => None,
        tried => Some(recent_beats(folder, matches!(tried, Ok(Ok(()))))),
    }
}

/// Where locks work at all they work within a machine, so with `has_lock` this machine's are known to be dead.
fn recent_beats(folder: &Path, has_lock: bool) -> Vec<(PathBuf, SystemTime)> {
    let is_local =
        |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&*MACHINE));
    let recent = |path: PathBuf| {
        // Opened, since only then does a network file system look past its cache.
        let last = File::open(&path).ok()?.metadata().ok()?.modified().ok()?;
        (last.elapsed().unwrap_or_default() < SILENCE).then_some((path, last))
    };
    heartbeats(folder).filter(|path| !(has_lock && is_local(path))).filter_map(recent).collect()
}

fn heartbeats(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == HEARTBEAT))
}

/// A file, and a thread that keeps touching it.
struct Heartbeat {
    path: PathBuf,
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Heartbeat {
    fn start(folder: &Path) -> io::Result<Self> {
        let path =
            folder.join(format!("{}{:016x}.{HEARTBEAT}", *MACHINE, crate::runtime::files::unique_number()));
        let (file, (stop, stopped)) = (File::create_new(&path)?, channel());
        let mut heartbeat = Self { path, running: None };
        let thread = thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                let _ = file.set_modified(SystemTime::now());
            }
        })?;
        heartbeat.running = Some((stop, thread));
        Ok(heartbeat)
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
        let _ = fs::remove_file(&self.path);
    }
}
