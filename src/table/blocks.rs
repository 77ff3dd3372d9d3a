//! What is inside a block, and its compression with zstd.

use super::code::Code;
use crate::error::{Error, Result};
use crate::game::Key;
use crate::runtime::bytes::{Bytes, put_number};
use crate::runtime::compression::compress;

/// Numbers of the index in a block of a dense table.
pub(crate) const DENSE_BLOCK: usize = 1 << 14;
/// Positions in a block of a sorted table.
pub(crate) const SORTED_BLOCK: usize = 1 << 12;

pub(crate) const LONGEST_KEY: usize = 1 << 14;

const COMPRESSION_LEVEL: i32 = 3;

/// A compressed block. The default one has no bytes, and stands for a dense block of zeros.
#[derive(Default)]
pub(crate) struct PackedBlock {
    pub(super) bytes: Vec<u8>,
    pub(super) first_key: Vec<u8>,
}

impl PackedBlock {
    /// What is stored of a page of rows. Compressing it costs more than solving it, so that is done lightly.
    pub(crate) fn of_page(stored: &[u8]) -> Result<Self> {
        Ok(Self {
            bytes: if stored.is_empty() { Vec::new() } else { compress(stored, 1)? },
            first_key: Vec::new(),
        })
    }

    fn compress(plain: &[u8], first_key: Vec<u8>) -> Result<Self> {
        Ok(Self { bytes: compress(plain, COMPRESSION_LEVEL)?, first_key })
    }
}

pub(crate) fn key_too_long(bytes: usize) -> Error {
    Error::TooLarge(format!("a position's key takes {bytes} bytes, and the limit is {LONGEST_KEY}"))
}

/// No block is larger than this, so a hostile one cannot ask for more memory.
pub(crate) const LARGEST_SORTED_BLOCK: usize = SORTED_BLOCK * (LONGEST_KEY + 16);

/// The codes of consecutive numbers: their low bytes, then their high bytes if any is not 0.
///
/// A code is stored XOR that of a loss in 2, which is the commonest value that one ply of search
/// does not recover. Gaps, finished positions and wins in 1 are never read, and are stored as 0 too.
pub(crate) struct DenseBlock {
    bytes: Vec<u8>,
    count: usize,
}

impl DenseBlock {
    pub(crate) fn new(count: usize) -> Self {
        Self { bytes: vec![0; count], count }
    }

    /// Sets a code, which must be below 2^16.
    #[inline]
    pub(crate) fn set(&mut self, place: usize, code: Code) {
        let [low, high] = ((code.0 ^ Code::LOSS_IN_2.0) as u16).to_le_bytes();
        self.bytes[place] = low;
        if high != 0 {
            self.bytes.resize(2 * self.count, 0);
            self.bytes[self.count + place] = high;
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Code {
        let high = self.bytes.get(self.count + place).copied().unwrap_or(0);
        Code(u32::from(u16::from_le_bytes([self.bytes[place], high])) ^ Code::LOSS_IN_2.0)
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn pack(&self) -> Result<PackedBlock> {
        let is_blank = self.bytes.chunks(256).all(|chunk| chunk.iter().fold(0, |any, byte| any | byte) == 0);
        if is_blank { Ok(PackedBlock::default()) } else { PackedBlock::compress(&self.bytes, Vec::new()) }
    }

    pub(crate) fn decode(bytes: Vec<u8>, count: usize) -> Option<Self> {
        match bytes.len() {
            0 => Some(Self::new(count)),
            length => (length == count || length == 2 * count).then_some(Self { bytes, count }),
        }
    }
}

/// Packs sorted keys with their codes and, unless `extras` is empty, their Grundy values or scores.
pub(crate) fn encode_sorted<K: Key>(keys: &[K], codes: &[Code], extras: &[u32]) -> Result<PackedBlock> {
    let mut block =
        SortedBlock { keys: Vec::new(), ends: Vec::new(), codes: codes.to_vec(), extras: extras.to_vec() };
    for key in keys {
        key.write(&mut block.keys);
        block.ends.push(block.keys.len());
    }
    block.pack()
}

/// Positions in the order of their keys. Like is stored beside like, which compresses best: every
/// key's length, how much of it the previous key shares, the rest of it, the codes, the extras.
pub(crate) struct SortedBlock {
    keys: Vec<u8>,
    ends: Vec<usize>,
    pub(crate) codes: Vec<Code>,
    /// Grundy values or scores. Empty where the game has neither.
    pub(crate) extras: Vec<u32>,
}

impl SortedBlock {
    #[inline]
    pub(crate) fn key(&self, place: usize) -> &[u8] {
        &self.keys[place.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[place]]
    }

    /// Where a key is, at or after the place `from`. The nearer it is to that, the sooner it is found.
    pub(crate) fn find(&self, key: &[u8], from: usize) -> Option<usize> {
        let (mut low, mut step) = (from, 1);
        while low + step < self.ends.len() && self.key(low + step) <= key {
            (low, step) = (low + step, 2 * step);
        }
        let mut high = self.ends.len().min(low + step);
        while low < high {
            let middle = low.midpoint(high);
            match self.key(middle).cmp(key) {
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    fn pack(&self) -> Result<PackedBlock> {
        let (mut lengths, mut shares, mut rests) = (Vec::new(), Vec::new(), Vec::new());
        let mut previous: &[u8] = &[];
        for key in (0..self.ends.len()).map(|place| self.key(place)) {
            if key.len() > LONGEST_KEY {
                return Err(key_too_long(key.len()));
            }
            let shared = key.iter().zip(previous).take_while(|(one, other)| one == other).count();
            put_number(&mut lengths, key.len() as u64);
            put_number(&mut shares, shared as u64);
            rests.extend_from_slice(&key[shared..]);
            previous = key;
        }
        let mut bytes = [lengths, shares, rests].concat();
        for number in self.codes.iter().map(|code| code.0).chain(self.extras.iter().copied()) {
            put_number(&mut bytes, number.into());
        }
        PackedBlock::compress(&bytes, self.key(0).to_vec())
    }

    pub(crate) fn decode(bytes: &[u8], count: usize, has_extras: bool) -> Option<Self> {
        let mut bytes = Bytes(bytes);
        let column = |bytes: &mut Bytes, count: usize, largest: usize| {
            let mut numbers = Vec::with_capacity(count);
            for _ in 0..count {
                numbers.push(bytes.number().filter(|&number| number <= largest as u64)? as u32);
            }
            Some(numbers)
        };
        let (lengths, shares) =
            (column(&mut bytes, count, LONGEST_KEY)?, column(&mut bytes, count, LONGEST_KEY)?);
        let mut keys = Vec::with_capacity(lengths.iter().sum::<u32>() as usize);
        let (mut ends, mut previous) = (Vec::with_capacity(count), 0..0);
        for (length, shared) in lengths.into_iter().zip(shares) {
            let start = keys.len();
            keys.extend_from_within(
                previous.start..Some(previous.start + shared as usize).filter(|&end| end <= previous.end)?,
            );
            keys.extend_from_slice(bytes.take(length.checked_sub(shared)?.into())?);
            ends.push(keys.len());
            previous = start..keys.len();
        }
        let codes = column(&mut bytes, count, i32::MAX as usize)?.into_iter().map(Code).collect();
        let extras = column(&mut bytes, if has_extras { count } else { 0 }, i32::MAX as usize)?;
        Some(Self { keys, ends, codes, extras })
    }
}
