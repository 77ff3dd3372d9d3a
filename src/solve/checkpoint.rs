//! The file that says how far a solve has come. It is the same for any number of ranks.
//!
//! Its bytes are a CRC-32 and then a [`Checkpoint`] in the postcard format.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::snapshot::Snapshot;
use super::work_folder::{CHECKPOINT, NEXT_CHECKPOINT, TABLE};
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::depot::Inventory;
use crate::table::{Header, Written};

/// What the engines have noted of their progress.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Notes {
    /// The explored engine's account of the positions found.
    pub(super) outline: Vec<u8>,
    /// The work within the tier in hand.
    pub(super) snapshot: Option<Snapshot>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    /// The program's version and the table's header. No other solve may use this.
    purpose: (String, Header),
    pub(super) table: Written,
    pub(super) chunks: Inventory,
    pub(super) notes: Notes,
}

impl Checkpoint {
    /// Of a solve that has not begun.
    pub(super) fn empty(header: &Header) -> Self {
        let (table, chunks, notes) = Default::default();
        Self { purpose: (env!("CARGO_PKG_VERSION").into(), header.clone()), table, chunks, notes }
    }

    /// The last checkpoint in a work folder, once every byte that it relies on has passed its checksum.
    /// Whatever else is in the folder goes.
    pub(super) fn recover(folder: &Path, header: &Header, job: &Job) -> Result<Self> {
        let (path, mut checkpoint) = (folder.join(CHECKPOINT), Self::empty(header));
        if path.exists() {
            job.begin("checking the checkpoint", None);
            let fault = match fs::read(&path).ok().and_then(|bytes| Self::decode(&bytes)) {
                Some(found) if found.purpose != checkpoint.purpose => Some("is of another solve or version"),
                Some(found)
                    if found.table.is_in(&folder.join(TABLE)) && found.chunks.is_sound(folder, job)? =>
                {
                    checkpoint = found;
                    None
                }
                _ => Some("is damaged"),
            };
            job.note(match fault {
                None => "Resuming from the last checkpoint.".to_owned(),
                Some(fault) => {
                    fs::remove_file(&path).map_err(Error::file("remove", &path))?;
                    format!("The checkpoint in {} {fault}, so the solve starts again.", folder.display())
                }
            });
        }
        checkpoint.chunks.remove_the_rest(folder);
        Ok(checkpoint)
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (checksum, body) = bytes.split_first_chunk()?;
        (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then(|| postcard::from_bytes(body).ok())?
    }

    /// Replaces the last checkpoint in one step, and then removes what only that one needed.
    pub(super) fn commit(&self, folder: &Path) -> Result<()> {
        let write = || {
            let body = postcard::to_stdvec(self).map_err(io::Error::other)?;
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
