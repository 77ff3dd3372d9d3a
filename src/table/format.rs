//! The frame of a table file: header, block indexes, directory and trailer.
//!
//! ```text
//! header | a tier's blocks | its block index | … more tiers, last to first … | directory | trailer
//! ```
//!
//! Fixed-width numbers are little-endian, the others LEB128. Every byte is under a CRC-32.

use serde::{Deserialize, Serialize};

use super::blocks::{DENSE_BLOCK, SORTED_BLOCK};
use crate::error::TableProblem;
use crate::runtime::bytes::{Bytes, put_number, put_piece};
use crate::text::quoted;

pub(crate) const EXTENSION: &str = "rgt";

const MAGIC: &[u8; 8] = b"\x89RETRO\r\n";
/// The newest format. A table is marked with the oldest that can hold it, so that earlier releases read all they can.
const VERSION: u32 = 2;

/// The magic, the version and the length of the header's JSON.
pub(super) const PRELUDE_BYTES: usize = 16;
pub(super) const CHECKSUM_BYTES: usize = 4;
/// The directory's length and checksum.
pub(super) const TRAILER_BYTES: usize = 12;

/// No page of rows has more numbers.
const LARGEST_PAGE: u64 = 1 << 22;

/// How a table finds a position's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// By its key, among the positions reachable from the table's root. The explored engine writes it.
    Sorted,
    /// By its number in the game's index. The indexed engine writes it.
    Dense,
    /// By its place in the rows that follow from the game's rewrite rules. Row sweeps write it.
    Rows,
}

/// What a table is a table of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// The game's full name.
    pub(crate) rules: String,
    pub(crate) revision: String,
    pub(crate) layout: Layout,
    /// The position that a sorted table was solved from, unless it is the start.
    pub(crate) root: Option<String>,
    /// Whether a sorted table holds a score for each position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) scored: bool,
    /// A rules file and those that it extends, so that the table opens without them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sources: Vec<RulesText>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RulesText {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// The game that a table is to be of.
#[doc(hidden)]
pub struct Subject {
    pub(crate) rules: String,
    pub(crate) revision: String,
    pub(crate) sources: Vec<RulesText>,
}

pub(crate) fn damaged(what: impl Into<String>) -> TableProblem {
    TableProblem::Damaged(what.into())
}

impl Header {
    /// Which positions the table holds, in words.
    pub(crate) fn coverage(&self) -> String {
        match (self.layout, &self.root) {
            (Layout::Dense, _) => "every position that the game's index numbers".to_owned(),
            (Layout::Rows, _) => "every position that the game's rows number".to_owned(),
            (Layout::Sorted, None) => "the positions reachable from the start".to_owned(),
            (Layout::Sorted, Some(root)) => format!("the positions reachable from {}", quoted(root)),
        }
    }

    fn version(&self) -> u32 {
        if self.layout == Layout::Rows || self.scored { 2 } else { 1 }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let json = serde_json::to_vec(self).expect("a header is plain text");
        let mut bytes =
            [MAGIC, &self.version().to_le_bytes()[..], &(json.len() as u32).to_le_bytes(), &json].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The length of the whole header, from the first bytes of a file.
    pub(super) fn length(prelude: &[u8]) -> Result<u64, TableProblem> {
        if prelude.is_empty() || prelude.iter().zip(MAGIC).any(|(found, expected)| found != expected) {
            return Err(TableProblem::Foreign);
        }
        let json_length = prelude.get(12..PRELUDE_BYTES).and_then(|bytes| Bytes(bytes).half_word());
        Ok(u64::from(json_length.ok_or_else(|| damaged("it is cut short"))?)
            + (PRELUDE_BYTES + CHECKSUM_BYTES) as u64)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, TableProblem> {
        let (covered, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if checksum != crc32fast::hash(covered).to_le_bytes() {
            return Err(damaged("its header fails its checksum"));
        }
        match Bytes(&covered[MAGIC.len()..]).half_word() {
            Some(newer) if newer > VERSION => Err(TableProblem::Newer(newer)),
            _ => serde_json::from_slice(&covered[PRELUDE_BYTES..])
                .map_err(|_| damaged("its header is malformed")),
        }
    }
}

/// A run of the file, and the checksum of its bytes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Extent {
    pub(super) offset: u64,
    pub(super) length: u64,
    pub(super) checksum: u32,
}

/// A tier, as the directory lists it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct TierEntry {
    pub(super) tier: u32,
    /// Its positions if it is sorted, and otherwise its numbers.
    pub(super) count: u64,
    /// Listed only in a table of rows. In any other, it follows from the count.
    pub(super) blocks: u64,
    /// Where its first block is. The others follow, up to its index.
    pub(super) offset: u64,
    pub(super) index: Extent,
}

pub(super) struct Directory {
    pub(super) has_grundy: bool,
    /// In the file's order.
    pub(super) tiers: Vec<TierEntry>,
}

impl Directory {
    /// The directory and the trailer that ends the file.
    pub(crate) fn encode(&self, layout: Layout) -> Vec<u8> {
        let mut bytes = vec![u8::from(self.has_grundy)];
        for TierEntry { tier, count, blocks, offset, index } in &self.tiers {
            for number in [u64::from(*tier), *count, index.offset - offset, index.length] {
                put_number(&mut bytes, number);
            }
            bytes.extend(index.checksum.to_le_bytes());
            if layout == Layout::Rows {
                put_number(&mut bytes, *blocks);
            }
        }
        let trailer =
            [&(bytes.len() as u64).to_le_bytes()[..], &crc32fast::hash(&bytes).to_le_bytes()].concat();
        [bytes, trailer].concat()
    }

    /// Where the directory is, given the trailer and its offset.
    pub(super) fn extent(trailer: &[u8], trailer_offset: u64) -> Option<Extent> {
        let (length, rest) = trailer.split_first_chunk()?;
        let length = u64::from_le_bytes(*length);
        Some(Extent {
            offset: trailer_offset.checked_sub(length)?,
            length,
            checksum: Bytes(rest).half_word()?,
        })
    }

    /// Reads a directory, whose tiers must descend and fill `body` exactly.
    pub(super) fn decode(bytes: &[u8], body: std::ops::Range<u64>, layout: Layout) -> Option<Self> {
        let mut bytes = Bytes(bytes);
        let has_grundy = bytes.number()? == 1;
        let (mut tiers, mut offset) = (Vec::<TierEntry>::new(), body.start);
        while !bytes.0.is_empty() {
            let (tier, count) = (bytes.number()?.try_into().ok()?, bytes.number()?);
            let index = Extent {
                offset: offset.checked_add(bytes.number()?)?,
                length: bytes.number()?,
                checksum: bytes.half_word()?,
            };
            let blocks = match layout {
                Layout::Sorted => count.div_ceil(SORTED_BLOCK as u64),
                Layout::Dense => count.div_ceil(DENSE_BLOCK as u64),
                Layout::Rows => {
                    bytes.number().filter(|&pages| count <= pages.saturating_mul(LARGEST_PAGE))?
                }
            };
            tiers.push(TierEntry { tier, count, blocks, offset, index });
            offset = index.offset.checked_add(index.length)?;
        }
        (offset == body.end && tiers.is_sorted_by(|later, earlier| later.tier > earlier.tier))
            .then_some(Self { has_grundy, tiers })
    }
}

/// A block, as its tier's index lists it.
pub(super) struct BlockEntry {
    pub(super) extent: Extent,
    /// Empty in a dense table.
    pub(super) first_key: Vec<u8>,
}

impl BlockEntry {
    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        put_number(bytes, self.extent.length);
        if self.extent.length > 0 {
            bytes.extend(self.extent.checksum.to_le_bytes());
            put_piece(bytes, &self.first_key);
        }
    }

    /// Reads a tier's index, which must list `blocks` blocks that fill the tier exactly.
    pub(super) fn decode_all(bytes: &[u8], tier: &TierEntry, blocks: u64) -> Option<Vec<Self>> {
        let mut bytes = Bytes(bytes);
        let (mut entries, mut offset) = (Vec::new(), tier.offset);
        while !bytes.0.is_empty() {
            let mut entry = Self {
                extent: Extent { offset, length: bytes.number()?, checksum: 0 },
                first_key: Vec::new(),
            };
            if entry.extent.length > 0 {
                entry.extent.checksum = bytes.half_word()?;
                entry.first_key = bytes.piece()?.to_vec();
            }
            offset = offset.checked_add(entry.extent.length)?;
            entries.push(entry);
        }
        (offset == tier.index.offset && entries.len() as u64 == blocks).then_some(entries)
    }
}
