//! Reading a table a block at a time. Nothing is used before its checksum has passed.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::blocks::{DENSE_BLOCK, DenseBlock, LARGEST_SORTED_BLOCK, SORTED_BLOCK, SortedBlock};
use super::format::{
    BlockEntry, Directory, Extent, Header, PRELUDE_BYTES, TRAILER_BYTES, TierEntry, damaged,
};
use super::source::Source;
use crate::error::{Error, Result, TableProblem};
use crate::runtime::Job;
use crate::runtime::compression::decompress;

/// A tier of an open table.
pub(crate) struct Tier {
    entry: TierEntry,
    /// The entries and the blocks of all earlier tiers.
    pub(crate) first_number: u64,
    pub(crate) first_block: u64,
    pub(crate) blocks: u64,
    index: OnceLock<Vec<BlockEntry>>,
}

impl Tier {
    pub(crate) fn number(&self) -> u32 {
        self.entry.tier
    }

    /// Its positions if it is sorted, and otherwise its numbers.
    pub(crate) fn count(&self) -> u64 {
        self.entry.count
    }

    /// The entries in one of its blocks, if a full one has `length`.
    fn count_in(&self, block: usize, length: usize) -> usize {
        (length as u64).min(self.count() - block as u64 * length as u64) as usize
    }
}

/// An open table, not yet tied to a game.
pub(crate) struct Table {
    source: Box<dyn Source>,
    pub(crate) path: PathBuf,
    pub(crate) size: u64,
    pub(crate) header: Header,
    pub(crate) has_grundy: bool,
    /// From the first to the last.
    pub(crate) tiers: Vec<Tier>,
}

impl Table {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let refuse = |problem| Error::Table { path: path.to_owned(), problem };
        // Looked at before it is opened, since opening a pipe would wait for ever.
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return Err(refuse(TableProblem::Foreign)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(refuse(TableProblem::Missing));
            }
            Err(error) => return Err(Error::file("read", path)(error)),
        }
        Self::read(Box::new(File::open(path).map_err(Error::file("read", path))?), path)
    }

    /// `path` is what messages call the table.
    pub(crate) fn read(source: Box<dyn Source>, path: &Path) -> Result<Self> {
        let refuse = |problem| Error::Table { path: path.to_owned(), problem };
        let size = source.size().map_err(Error::file("read", path))?;
        let read = |offset, length| source.read_range(offset, length).map_err(Error::file("read", path));
        let cut_short = || refuse(damaged("it is cut short, or its end is altered"));

        let header_length = Header::length(&read(0, size.min(PRELUDE_BYTES as u64))?).map_err(refuse)?;
        let trailer_offset = size
            .checked_sub(TRAILER_BYTES as u64)
            .filter(|&offset| offset >= header_length)
            .ok_or_else(cut_short)?;
        let header = Header::decode(&read(0, header_length)?).map_err(refuse)?;
        let extent = Directory::extent(&read(trailer_offset, TRAILER_BYTES as u64)?, trailer_offset)
            .ok_or_else(cut_short)?;
        let bytes = Some(read(extent.offset, extent.length)?)
            .filter(|bytes| crc32fast::hash(bytes) == extent.checksum);
        let directory = bytes
            .and_then(|bytes| Directory::decode(&bytes, header_length..extent.offset, header.layout))
            .ok_or_else(cut_short)?;

        Self::of_parts(source, path, size, header, directory)
    }

    /// Some tiers of a file, which need not be finished.
    pub(super) fn of_parts(
        source: Box<dyn Source>,
        path: &Path,
        size: u64,
        header: Header,
        directory: Directory,
    ) -> Result<Self> {
        let (has_grundy, tiers) = (directory.has_grundy && !header.scored, directory.tiers);
        let mut table = Self { source, path: path.to_owned(), size, header, has_grundy, tiers: Vec::new() };
        for entry in tiers.into_iter().rev() {
            let blocks = entry.blocks;
            if blocks > entry.index.length || entry.index.length > size {
                return Err(table.refuse(damaged("a tier claims more blocks than it lists")));
            }
            let (first_number, first_block) = (table.count(), table.block_count());
            table.tiers.push(Tier { entry, first_number, first_block, blocks, index: OnceLock::new() });
        }
        Ok(table)
    }

    /// Reads the header alone, as of a table that is still being written.
    pub(crate) fn header_of(path: &Path) -> Option<Header> {
        let file = File::open(path).ok()?;
        let size = file.size().ok()?;
        let length = Header::length(&file.read_range(0, PRELUDE_BYTES as u64).ok()?).ok();
        Header::decode(&file.read_range(0, length.filter(|&length| length <= size)?).ok()?).ok()
    }

    pub(crate) fn refuse(&self, problem: TableProblem) -> Error {
        Error::Table { path: self.path.clone(), problem }
    }

    /// Whether each code has a Grundy value or a score beside it.
    pub(crate) fn has_extras(&self) -> bool {
        self.has_grundy || self.header.scored
    }

    /// The entries of all tiers.
    pub(crate) fn count(&self) -> u64 {
        self.tiers.last().map_or(0, |last| last.first_number + last.count())
    }

    pub(crate) fn block_count(&self) -> u64 {
        self.tiers.last().map_or(0, |last| last.first_block + last.blocks)
    }

    pub(crate) fn tier(&self, number: u32) -> Option<&Tier> {
        self.tiers.binary_search_by_key(&number, Tier::number).ok().map(|place| &self.tiers[place])
    }

    /// The tier that holds a block of the whole table, and the block's place in it.
    pub(crate) fn tier_of_block(&self, block: u64) -> Option<(&Tier, usize)> {
        let tier =
            self.tiers.get(self.tiers.partition_point(|tier| tier.first_block + tier.blocks <= block))?;
        Some((tier, (block - tier.first_block) as usize))
    }

    /// The tier that holds a number of a dense table.
    pub(crate) fn tier_of_number(&self, number: u64) -> Option<&Tier> {
        self.tiers.get(self.tiers.partition_point(|tier| tier.first_number + tier.count() <= number))
    }

    fn checked(&self, extent: Extent) -> Result<Vec<u8>> {
        let bytes = match self.source.read_range(extent.offset, extent.length) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                return Err(self.bad_part(extent, "is cut off"));
            }
            read => read.map_err(Error::file("read", &self.path))?,
        };
        if crc32fast::hash(&bytes) == extent.checksum {
            Ok(bytes)
        } else {
            Err(self.bad_part(extent, "fails its checksum"))
        }
    }

    fn bad_part(&self, extent: Extent, fault: &str) -> Error {
        self.refuse(damaged(format!("the part at byte {} {fault}", extent.offset)))
    }

    fn index<'a>(&self, tier: &'a Tier) -> Result<&'a [BlockEntry]> {
        if let Some(index) = tier.index.get() {
            return Ok(index);
        }
        let index = BlockEntry::decode_all(&self.checked(tier.entry.index)?, &tier.entry, tier.blocks);
        let index = index.ok_or_else(|| self.bad_part(tier.entry.index, "is malformed"))?;
        Ok(tier.index.get_or_init(|| index))
    }

    pub(crate) fn first_key<'a>(&self, tier: &'a Tier, block: usize) -> Result<&'a [u8]> {
        Ok(&self.index(tier)?[block].first_key)
    }

    /// The one block of a sorted tier that could hold a key.
    pub(crate) fn block_for_key(&self, tier: &Tier, key: &[u8]) -> Result<Option<usize>> {
        Ok(self.index(tier)?.partition_point(|block| block.first_key.as_slice() <= key).checked_sub(1))
    }

    fn block<T>(
        &self,
        tier: &Tier,
        block: usize,
        largest: usize,
        decode: impl FnOnce(Vec<u8>) -> Option<T>,
    ) -> Result<T> {
        let extent = self.index(tier)?[block].extent;
        let plain = decompress(&self.checked(extent)?, largest);
        plain.and_then(decode).ok_or_else(|| self.bad_part(extent, "is malformed"))
    }

    pub(crate) fn dense_block(&self, tier: &Tier, block: usize) -> Result<DenseBlock> {
        self.block(tier, block, 2 * DENSE_BLOCK, |plain| {
            DenseBlock::decode(plain, tier.count_in(block, DENSE_BLOCK))
        })
    }

    pub(crate) fn sorted_block(&self, tier: &Tier, block: usize) -> Result<SortedBlock> {
        self.block(tier, block, LARGEST_SORTED_BLOCK, |plain| {
            SortedBlock::decode(&plain, tier.count_in(block, SORTED_BLOCK), self.has_extras())
        })
    }

    /// A page of a table of rows, which stores at most `largest` bytes of it.
    pub(crate) fn row_page<T>(
        &self,
        tier: u32,
        page: usize,
        largest: usize,
        decode: impl FnOnce(Vec<u8>) -> Option<T>,
    ) -> Result<T> {
        let tier = self.tier(tier).filter(|tier| (page as u64) < tier.blocks);
        self.block(tier.ok_or_else(|| self.refuse(damaged("a page is missing")))?, page, largest, decode)
    }

    /// Checks every byte of the file against its checksum.
    pub(crate) fn check_bytes(&self, job: &Job) -> Result<()> {
        job.begin("checking the table's bytes", Some(self.block_count()));
        for tier in &self.tiers {
            for block in self.index(tier)? {
                self.checked(block.extent)?;
                job.advance(1)?;
            }
        }
        Ok(())
    }
}
