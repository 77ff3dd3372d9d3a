//! Writing a table as a stream. The first rank writes, and every rank can read the finished tiers back.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::blocks::PackedBlock;
use super::format::{BlockEntry, Directory, Extent, Header, TierEntry, damaged};
use super::reader::Table;
use crate::error::{Error, Result};
use crate::runtime::bytes::{Bytes, put_number, put_piece};
use crate::runtime::files::{OutputFile as File, cut_to_length};
use crate::runtime::ranks::{Ranks, garbled};

/// How far a table has been written, as a checkpoint records it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Written {
    length: u64,
    /// Of the whole file so far.
    checksum: u32,
    /// The finished ones, in the file's order.
    tiers: Vec<TierEntry>,
    /// The block index of the tier in hand, with how many blocks it lists and how long they are.
    open_index: Vec<u8>,
    open_blocks: u64,
    open_length: u64,
    lacks_grundy: bool,
}

impl Written {
    /// Whether the file at `path` begins with what was written.
    pub(crate) fn is_in(&self, path: &Path) -> bool {
        let matches = || -> io::Result<bool> {
            let (mut file, mut buffer) = (File::open(path)?.take(self.length), vec![0; 1 << 18]);
            let mut hasher = crc32fast::Hasher::new();
            while let count @ 1.. = file.read(&mut buffer)? {
                hasher.update(&buffer[..count]);
            }
            Ok(file.limit() == 0 && hasher.finalize() == self.checksum)
        };
        self.adds_up().is_some() && matches().unwrap_or(false)
    }

    fn adds_up(&self) -> Option<()> {
        let mut end =
            self.tiers.first().map_or(self.length.checked_sub(self.open_length)?, |first| first.offset);
        for tier in &self.tiers {
            let is_in_place = tier.offset == end && tier.index.offset >= end;
            end = tier.index.offset.checked_add(tier.index.length).filter(|_| is_in_place)?;
        }
        let is_whole = end.checked_add(self.open_length)? == self.length;
        (is_whole && self.open_blocks <= self.open_index.len() as u64).then_some(())
    }
}

/// A table on its way to disk. Methods that change it are collective.
pub(crate) struct TableWriter {
    /// On the first rank.
    file: Option<BufWriter<File>>,
    /// One for all the tiers that are read back, which may be more than a process can open files.
    reader: OnceLock<Arc<File>>,
    path: PathBuf,
    header: Header,
    written: Written,
    ranks: Ranks,
}

impl TableWriter {
    /// Goes on from what was written, which may be nothing.
    pub(crate) fn open(path: &Path, header: &Header, written: Written, ranks: &Ranks) -> Result<Self> {
        let open = || cut_to_length(path, written.length).map(|file| BufWriter::with_capacity(1 << 18, file));
        let file = ranks.is_first().then(open).transpose().map_err(Error::file("write", path))?;
        let mut writer = Self {
            file,
            reader: OnceLock::new(),
            path: path.to_owned(),
            header: header.clone(),
            written,
            ranks: ranks.clone(),
        };
        if writer.written.length == 0 {
            writer.append(&header.encode())?;
            writer.flush(!ranks.is_alone())?;
        }
        Ok(writer)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<Extent> {
        if let Some(file) = &mut self.file {
            file.write_all(bytes).map_err(Error::file("write", &self.path))?;
        }
        let written = &mut self.written;
        let extent =
            Extent { offset: written.length, length: bytes.len() as u64, checksum: crc32fast::hash(bytes) };
        let mut whole = crc32fast::Hasher::new_with_initial(written.checksum);
        whole.update(bytes);
        (written.length, written.checksum) = (written.length + extent.length, whole.finalize());
        Ok(extent)
    }

    fn flush(&mut self, to_disk: bool) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let flushed = file.flush().and_then(|()| if to_disk { file.get_ref().sync_data() } else { Ok(()) });
        flushed.map_err(Error::file("write", &self.path))
    }

    /// How many blocks the tier in hand has so far.
    pub(crate) fn open_blocks(&self) -> usize {
        self.written.open_blocks as usize
    }

    /// Adds the next `count` blocks of the tier in hand. Each rank gives those that it made, with their numbers.
    pub(crate) fn add_blocks(&mut self, count: usize, mut own: Vec<(usize, PackedBlock)>) -> Result<()> {
        let mut mail = self.ranks.empty_mail();
        for (number, block) in own.extract_if(.., |_| !self.ranks.is_first()) {
            put_number(&mut mail[0], number as u64);
            put_piece(&mut mail[0], &block.bytes);
            put_piece(&mut mail[0], &block.first_key);
        }
        for parcel in self.ranks.deliver(vec![mail])? {
            let mut parcel = Bytes(&parcel);
            while let Some(number) = parcel.number() {
                let (bytes, first_key) = parcel.piece().zip(parcel.piece()).ok_or_else(garbled)?;
                own.push((
                    number as usize,
                    PackedBlock { bytes: bytes.to_vec(), first_key: first_key.to_vec() },
                ));
            }
        }
        own.sort_by_key(|(number, _)| *number);
        for (_, PackedBlock { bytes, first_key }) in own {
            let extent = self.append(&bytes)?;
            BlockEntry { extent, first_key }.encode(&mut self.written.open_index);
            self.written.open_length += extent.length;
        }
        self.written.open_blocks += count as u64;
        Ok(())
    }

    /// Ends the tier in hand, which has `count` entries and is lower than any before it.
    pub(crate) fn end_tier(&mut self, tier: u32, count: u64, has_grundy: bool) -> Result<()> {
        let offset = self.written.length - std::mem::take(&mut self.written.open_length);
        let index = std::mem::take(&mut self.written.open_index);
        let index = self.append(&index)?;
        self.flush(!self.ranks.is_alone())?;
        let (offset, index) = self.ranks.first_finds(|| Ok((offset, index)))?;
        let written = &mut self.written;
        written.tiers.push(TierEntry { tier, count, blocks: written.open_blocks, offset, index });
        (written.length, written.open_blocks) = (index.offset + index.length, 0);
        written.lacks_grundy |= !has_grundy;
        Ok(())
    }

    /// Whether this tier is finished.
    pub(crate) fn has(&self, tier: u32) -> bool {
        self.written.tiers.last().is_some_and(|lowest| lowest.tier <= tier)
    }

    /// Whether every finished tier has Grundy values.
    pub(crate) fn has_grundy(&self) -> bool {
        !self.written.lacks_grundy
    }

    /// A finished tier, as a table that holds nothing else.
    pub(crate) fn read_back(&self, tier: u32) -> Result<Table> {
        let Written { tiers, length, .. } = &self.written;
        let missing = || Error::Table { path: self.path.clone(), problem: damaged("a tier is missing") };
        let entry = tiers[tiers.binary_search_by(|entry| tier.cmp(&entry.tier)).map_err(|_| missing())?];
        let file = match self.reader.get() {
            Some(file) => file,
            None => {
                let file = File::open(&self.path).map_err(Error::file("read", &self.path))?;
                self.reader.get_or_init(|| file.into())
            }
        };
        let directory = Directory { has_grundy: self.has_grundy(), tiers: vec![entry] };
        Table::of_parts(Box::new(file.clone()), &self.path, *length, self.header.clone(), directory)
    }

    /// Waits until all so far is on the disk, and says what that is.
    pub(crate) fn sync(&mut self) -> Result<Written> {
        self.flush(true).map(|()| self.written.clone())
    }

    /// Ends the file, and closes it once it is on the disk.
    pub(crate) fn finish(mut self, has_grundy: bool) -> Result<()> {
        let directory = Directory { has_grundy, tiers: std::mem::take(&mut self.written.tiers) };
        self.append(&directory.encode(self.header.layout))?;
        self.flush(true)
    }
}
