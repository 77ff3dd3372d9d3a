//! The scratch files of a depot. Each is written by one rank, only at its end, and may be read by any.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::runtime::compression::{compress, decompress};
use crate::runtime::files::{read_at, unique_number};
use crate::runtime::parallel::lock;

const EXTENSION: &str = "scratch";
const COMPRESSION_LEVEL: i32 = 1;
/// A file goes only when nothing in it is needed, so a new one is begun after this many bytes.
const FULL: u64 = 256 << 20;
/// No chunk is larger, so a hostile checkpoint cannot ask for more memory.
pub(super) const LARGEST_CHUNK: usize = 128 << 20;

/// Chunks that go at about the same time share a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Life {
    Short,
    Long,
}

/// Where a chunk is on disk.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Filed {
    volume: u64,
    offset: u64,
    length: u32,
    checksum: u32,
    /// A file with no name lasts for as long as its chunks hold it open.
    #[serde(skip)]
    nameless: Option<Arc<File>>,
}

struct Open {
    volume: u64,
    file: Arc<File>,
    length: u64,
}

pub(super) struct Volumes {
    folder: PathBuf,
    /// Whether the files have names, which checkpoints and other ranks need.
    are_named: bool,
    /// By life.
    open: [Mutex<Option<Open>>; 2],
}

impl Volumes {
    pub(super) fn new(folder: &Path, are_named: bool) -> Self {
        Self { folder: folder.to_owned(), are_named, open: Default::default() }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, volume: u64) -> PathBuf {
        self.folder.join(format!("{volume:016x}.{EXTENSION}"))
    }

    fn create(&self) -> io::Result<Open> {
        if crate::runtime::IS_BROWSER {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let volume = unique_number();
        let file = if self.are_named {
            File::create_new(self.path(volume))?
        } else {
            fs::create_dir_all(&self.folder)?;
            tempfile::tempfile_in(&self.folder)?
        };
        Ok(Open { volume, file: Arc::new(file), length: 0 })
    }

    pub(super) fn write(&self, plain: &[u8], life: Life) -> Result<Filed> {
        if plain.len() > LARGEST_CHUNK {
            return Err(Error::TooLarge(format!(
                "a note takes {} bytes, and the limit is {LARGEST_CHUNK}",
                plain.len()
            )));
        }
        let packed = compress(plain, COMPRESSION_LEVEL)?;
        self.append(&packed, life).map_err(Error::file("write a scratch file in", &self.folder))
    }

    fn append(&self, packed: &[u8], life: Life) -> io::Result<Filed> {
        let checksum = crc32fast::hash(packed);
        let mut slot = lock(&self.open[life as usize]);
        let mut open = slot.take().map_or_else(|| self.create(), Ok)?;
        // Reading moves the cursor on Windows.
        (&*open.file).seek(io::SeekFrom::Start(open.length))?;
        (&*open.file).write_all(packed)?;
        let nameless = (!self.are_named).then(|| open.file.clone());
        let filed = Filed {
            volume: open.volume,
            offset: open.length,
            length: packed.len() as u32,
            checksum,
            nameless,
        };
        open.length += packed.len() as u64;
        if open.length < FULL {
            *slot = Some(open);
        } else if self.are_named {
            open.file.sync_data()?;
        }
        Ok(filed)
    }

    fn read_packed(&self, filed: &Filed) -> io::Result<Vec<u8>> {
        let length = Some(u64::from(filed.length)).filter(|&length| length < 2 * LARGEST_CHUNK as u64);
        let length = length.ok_or_else(damaged)?;
        let packed = match &filed.nameless {
            Some(file) => {
                let _writers = cfg!(windows).then(|| self.open.each_ref().map(lock));
                read_at(file, filed.offset, length)?
            }
            // Opened each time, since only then does a network file system show what another rank has added.
            None => read_at(&File::open(self.path(filed.volume))?, filed.offset, length)?,
        };
        if crc32fast::hash(&packed) == filed.checksum { Ok(packed) } else { Err(damaged()) }
    }

    pub(super) fn read(&self, filed: &Filed) -> Result<Vec<u8>> {
        self.read_packed(filed)
            .and_then(|packed| decompress(&packed, LARGEST_CHUNK).ok_or_else(damaged))
            .map_err(Error::file("read a scratch file in", &self.folder))
    }

    pub(super) fn is_sound(&self, filed: &Filed) -> bool {
        self.read_packed(filed).is_ok()
    }

    /// Ends the open files, once all that is in them is on the disk.
    pub(super) fn close(&self) -> Result<()> {
        let mut open = self.open.iter().filter_map(|slot| lock(slot).take());
        open.try_for_each(|open| open.file.sync_data())
            .map_err(Error::file("write a scratch file in", &self.folder))
    }

    /// Removes the files that hold none of these chunks. No rank may be writing.
    pub(super) fn keep_only<'a>(&self, chunks: impl Iterator<Item = &'a Filed>) {
        let volumes: BTreeSet<u64> = chunks.map(|filed| filed.volume).collect();
        let needed: BTreeSet<PathBuf> = volumes.into_iter().map(|volume| self.path(volume)).collect();
        for path in fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.extension().is_some_and(|extension| extension == EXTENSION) && !needed.contains(&path) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

pub(super) fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is damaged")
}
