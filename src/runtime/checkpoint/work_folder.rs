//! The folder beside a file in which it is made, so that the file appears only once it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::lease::{LOCK, Lease};
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::depot::Inventory;
use crate::runtime::files::folder_of;

const SUFFIX: &str = ".unfinished";
/// Of a folder that no later job will look for.
const SPARE_PREFIX: &str = ".retrograde-";

const OUTPUT: &str = "table.part";
pub(super) const CHECKPOINT: &str = "checkpoint";
pub(super) const NEXT_CHECKPOINT: &str = "checkpoint.part";

/// A work folder that this process holds the lease of. Dropping it removes the folder, unless it is to be kept.
pub(crate) struct WorkFolder {
    pub(super) path: PathBuf,
    /// Whether a later job with the same output would find it.
    pub(super) is_findable: bool,
    pub(super) is_kept: bool,
    lease: Option<Lease>,
}

impl WorkFolder {
    pub(crate) fn path_for(output: &Path) -> PathBuf {
        let mut path = output.as_os_str().to_owned();
        path.push(SUFFIX);
        path.into()
    }

    /// The output's own work folder, or a spare one if that cannot be had.
    pub(super) fn for_output(output: &Path, job: &Job) -> Result<Self> {
        let path = Self::path_for(output);
        Lease::await_certainty(&path, job)?;
        let why_not = match fs::create_dir_all(&path).and_then(|()| Self::claim(&path, true)) {
            Ok(Some(own)) => return Ok(own),
            Ok(None) => "another process is at work there".to_owned(),
            Err(error) => error.to_string(),
        };
        let spare = Self::spare(output)?;
        job.note(format!(
            "This run writes no checkpoints, since it cannot use {}: {why_not}.",
            path.display()
        ));
        Ok(spare)
    }

    /// `None` if another process is using the folder.
    fn claim(path: &Path, is_findable: bool) -> io::Result<Option<Self>> {
        Ok(Lease::take(path)?.map(|lease| Self {
            path: path.to_owned(),
            is_findable,
            is_kept: false,
            lease: Some(lease),
        }))
    }

    /// Removes a work folder, if the path names one that no process is using.
    pub(crate) fn remove_if_abandoned(path: &Path) {
        drop(Self::is_one(path).then(|| Self::claim(path, true)));
    }

    fn spare(output: &Path) -> Result<Self> {
        let folder = folder_of(output);
        let create = || {
            fs::create_dir_all(folder)?;
            remove_abandoned_spares(folder);
            let spare = tempfile::Builder::new().prefix(SPARE_PREFIX).suffix(SUFFIX).tempdir_in(folder)?;
            // Only a listing of the folder, which tries each lock for a moment, can be in the way.
            loop {
                if let Some(claimed) = Self::claim(spare.path(), false)? {
                    let _ = spare.keep();
                    return Ok(claimed);
                }
            }
        };
        create().map_err(Error::file("write", output))
    }

    /// Gives the finished output its name.
    pub(super) fn publish(&self, output: &Path) -> Result<()> {
        fs::rename(Self::output_in(&self.path), output).map_err(Error::file("write", output))
    }

    /// Copies a file, so that the copy too is never seen half-written.
    pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
        let mut source = File::open(from).map_err(Error::file("read", from))?;
        let folder = Self::spare(to)?;
        File::create(Self::output_in(&folder.path))
            .and_then(|mut copy| io::copy(&mut source, &mut copy).and_then(|_| copy.sync_data()))
            .map_err(Error::file("write", to))?;
        folder.publish(to)
    }

    /// Whether a path names a work folder.
    pub(crate) fn is_one(path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes()) && path.join(LOCK).is_file()
    }

    pub(crate) fn is_in_use(path: &Path) -> bool {
        Lease::is_held(path)
    }

    /// The file that is being written in a work folder.
    pub(crate) fn output_in(path: &Path) -> PathBuf {
        path.join(OUTPUT)
    }

    pub(crate) fn has_checkpoint(path: &Path) -> bool {
        path.join(CHECKPOINT).is_file()
    }

    /// Removes a work folder's own files, and then the folder if nothing else is in it.
    pub(crate) fn remove(path: &Path) -> io::Result<()> {
        remove_own_files(path).and_then(|()| fs::remove_dir(path))
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = remove_own_files(&self.path);
            // NFS keeps a removed file under a hidden name for as long as it is open.
            self.lease = None;
            let _ = fs::remove_dir(&self.path);
        }
    }
}

fn remove_own_files(folder: &Path) -> io::Result<()> {
    for name in [CHECKPOINT, NEXT_CHECKPOINT, OUTPUT] {
        let _ = fs::remove_file(folder.join(name));
    }
    Inventory::default().remove_the_rest(folder);
    Lease::remove_files(folder)
}

fn remove_abandoned_spares(folder: &Path) {
    const TIME_TO_TAKE_THE_LEASE: Duration = Duration::from_secs(60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_spare = entry.file_name().as_encoded_bytes().starts_with(SPARE_PREFIX.as_bytes());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_spare && age() > Some(TIME_TO_TAKE_THE_LEASE) {
            WorkFolder::remove_if_abandoned(&entry.path());
        }
    }
}
