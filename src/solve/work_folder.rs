//! The folder beside a table in which it is made, so that the table appears only once it is whole.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::runtime::depot::Inventory;
use crate::runtime::files::folder_of;

const SUFFIX: &str = ".unfinished";
/// Of a folder that no later solve will look for.
const SPARE_PREFIX: &str = ".retrograde-";

const LOCK: &str = "lock";
pub(super) const TABLE: &str = "table.part";
pub(super) const CHECKPOINT: &str = "checkpoint";
pub(super) const NEXT_CHECKPOINT: &str = "checkpoint.part";

/// A work folder that this process holds the lock of. Dropping it removes the folder, unless it is to be kept.
pub(crate) struct WorkFolder {
    pub(super) path: PathBuf,
    /// Whether a later solve of the same table would find it.
    pub(super) is_findable: bool,
    pub(super) is_kept: bool,
    _lock: File,
}

impl WorkFolder {
    pub(crate) fn path_for(table: &Path) -> PathBuf {
        let mut path = table.as_os_str().to_owned();
        path.push(SUFFIX);
        path.into()
    }

    /// The table's own work folder, or a spare one if another solve is using that.
    pub(super) fn for_table(table: &Path) -> Result<Self> {
        let path = Self::path_for(table);
        let own = fs::create_dir_all(&path).ok().and_then(|()| Self::claim(&path));
        own.map_or_else(|| Self::spare(table), Ok)
    }

    /// A folder that no other process is using. `None` too where locks do not work.
    pub(crate) fn claim(path: &Path) -> Option<Self> {
        let lock = open_lock(path).ok()?;
        lock.try_lock().ok()?;
        // Its last holder may have removed the file before letting go of it.
        let at_path = path.join(LOCK).metadata().ok()?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            lock.metadata().ok().filter(|held| held.ino() == at_path.ino())?;
        }
        at_path.is_file().then(|| Self {
            path: path.to_owned(),
            is_findable: true,
            is_kept: false,
            _lock: lock,
        })
    }

    fn spare(table: &Path) -> Result<Self> {
        let folder = folder_of(table);
        let create = || {
            fs::create_dir_all(folder)?;
            remove_abandoned_spares(folder);
            let path =
                tempfile::Builder::new().prefix(SPARE_PREFIX).suffix(SUFFIX).tempdir_in(folder)?.keep();
            let lock = open_lock(&path)?;
            let _ = lock.try_lock();
            Ok(Self { path, is_findable: false, is_kept: false, _lock: lock })
        };
        create().map_err(Error::file("write", table))
    }

    /// Gives the finished table its name.
    pub(super) fn publish(&self, table: &Path) -> Result<()> {
        fs::rename(self.path.join(TABLE), table).map_err(Error::file("write", table))
    }

    /// Copies a table, so that the copy too is never seen half-written.
    pub(crate) fn copy_table(from: &Path, to: &Path) -> Result<()> {
        let mut source = File::open(from).map_err(Error::file("read", from))?;
        let folder = Self::spare(to)?;
        File::create(folder.path.join(TABLE))
            .and_then(|mut copy| io::copy(&mut source, &mut copy).and_then(|_| copy.sync_data()))
            .map_err(Error::file("write", to))?;
        folder.publish(to)
    }

    /// Whether a path names a work folder.
    pub(crate) fn is_one(path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes()) && path.join(LOCK).is_file()
    }

    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The table that is being written in a work folder.
    pub(crate) fn table_in(path: &Path) -> PathBuf {
        path.join(TABLE)
    }

    pub(crate) fn has_checkpoint(path: &Path) -> bool {
        path.join(CHECKPOINT).is_file()
    }

    /// Removes a work folder's own files, the lock last, and then the folder if nothing else is in it.
    pub(crate) fn remove(path: &Path) -> io::Result<()> {
        for name in [CHECKPOINT, NEXT_CHECKPOINT, TABLE] {
            let _ = fs::remove_file(path.join(name));
        }
        Inventory::default().remove_the_rest(path);
        fs::remove_file(path.join(LOCK))?;
        fs::remove_dir(path)
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = Self::remove(&self.path);
        }
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))
}

fn remove_abandoned_spares(folder: &Path) {
    const TIME_TO_TAKE_THE_LOCK: Duration = Duration::from_secs(60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_spare = entry.file_name().as_encoded_bytes().starts_with(SPARE_PREFIX.as_bytes());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_spare && WorkFolder::is_one(&entry.path()) && age() > Some(TIME_TO_TAKE_THE_LOCK) {
            drop(WorkFolder::claim(&entry.path()));
        }
    }
}
