//! The file that says how far a job has come. It is the same for any number of ranks.
//!
//! Its bytes are a CRC-32, and then a [`Purpose`] and a [`Checkpoint`] in the postcard format.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::SavedState;
use super::work_folder::{CHECKPOINT, NEXT_CHECKPOINT, WorkFolder};
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::depot::Inventory;

/// The version of this file's layout and of the depot's scratch files. Each kind of job has one for its own bytes.
const LAYOUT: u32 = 2;

/// What a checkpoint is for. No other job may use it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Purpose {
    /// First, and as text, so that every version can tell another's file without decoding the rest.
    layout: String,
    identity: Vec<u8>,
}

impl Purpose {
    pub(super) fn of<S: SavedState>(identity: Vec<u8>) -> Self {
        Self { layout: format!("checkpoint {LAYOUT}, {} {}", S::KIND, S::LAYOUT), identity }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Checkpoint<S> {
    pub(super) chunks: Inventory,
    pub(super) state: S,
}

impl<S: SavedState> Checkpoint<S> {
    /// The last checkpoint in a work folder, once every byte that it relies on has passed its checksum.
    /// Whatever else is in the folder goes.
    pub(super) fn recover(folder: &Path, purpose: &Purpose, job: &Job) -> Result<Self> {
        let (path, mut checkpoint) = (folder.join(CHECKPOINT), None);
        if path.exists() {
            job.begin("checking the checkpoint", None);
            job.note(match Self::read(folder, purpose, job)? {
                Ok(found) => {
                    checkpoint = Some(found);
                    "Resuming from the last checkpoint.".to_owned()
                }
                Err(fault) => {
                    fs::remove_file(&path).map_err(Error::file("remove", &path))?;
                    format!(
                        "The checkpoint in {} {fault}, so the {} starts again.",
                        folder.display(),
                        S::KIND
                    )
                }
            });
        }
        if checkpoint.is_none() {
            let _ = fs::remove_file(WorkFolder::output_in(folder));
        }
        let checkpoint = checkpoint.unwrap_or_default();
        checkpoint.chunks.remove_the_rest(folder);
        Ok(checkpoint)
    }

    /// The checkpoint, or what is wrong with it.
    fn read(folder: &Path, purpose: &Purpose, job: &Job) -> Result<Result<Self, String>> {
        let damaged = || Ok(Err("is damaged".to_owned()));
        let bytes = fs::read(folder.join(CHECKPOINT)).unwrap_or_default();
        let checked = bytes
            .split_first_chunk()
            .filter(|(sum, body)| crc32fast::hash(body) == u32::from_le_bytes(**sum));
        let Some((_, body)) = checked else { return damaged() };
        let Some((_, rest)) =
            postcard::take_from_bytes::<Purpose>(body).ok().filter(|(found, _)| found == purpose)
        else {
            return Ok(Err(format!("is of another {} or version", S::KIND)));
        };
        match postcard::from_bytes::<Self>(rest) {
            Ok(found)
                if found.state.agrees_with(&WorkFolder::output_in(folder))
                    && found.chunks.is_sound(folder, job)? =>
            {
                Ok(Ok(found))
            }
            _ => damaged(),
        }
    }

    /// Replaces the last checkpoint in one step, and then removes what only that one needed.
    pub(super) fn commit(&self, folder: &Path, purpose: &Purpose) -> Result<()> {
        let write = || {
            let body = postcard::to_stdvec(&(purpose, self)).map_err(io::Error::other)?;
            let mut file = File::create(folder.join(NEXT_CHECKPOINT))?;
            file.write_all(&crc32fast::hash(&body).to_le_bytes())?;
            file.write_all(&body)?;
            file.sync_data()?;
            fs::rename(folder.join(NEXT_CHECKPOINT), folder.join(CHECKPOINT))?;
            // The new name must outlast a power cut before the old files go. Not every system can sync a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            Ok(())
        };
        write().map_err(Error::file("write a checkpoint in", folder))?;
        self.chunks.remove_the_rest(folder);
        Ok(())
    }
}
