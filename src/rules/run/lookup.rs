//! A sum, union or intersection over slots, taken several slots at a time from tables.

use crate::rules::board::Slot;
use crate::rules::packing::{Field, Packing, State};

/// Some neighbouring bits of a position, and where their table begins.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Chunk {
    word: u8,
    shift: u8,
    mask: u16,
    first: u32,
}

impl Chunk {
    /// Cuts some slots into chunks of at most `most_bits`, or of one slot, each with its slots.
    pub(in crate::rules) fn cut(
        packing: &Packing,
        mut slots: Vec<Slot>,
        most_bits: u8,
    ) -> Vec<(Self, Vec<Slot>)> {
        slots.sort_unstable_by_key(|&slot| packing.field(slot));
        slots.dedup();
        let mut chunks: Vec<(Self, Vec<Slot>)> = Vec::new();
        for slot in slots {
            let Field { word, shift, width } = packing.field(slot);
            match chunks.last_mut() {
                Some((last, slots)) if last.word == word && shift + width - last.shift <= most_bits => {
                    last.mask = u16::MAX >> (16 - (shift + width - last.shift));
                    slots.push(slot);
                }
                last => {
                    let first = last.map_or(0, |(last, _)| last.first + last.patterns() as u32);
                    chunks.push((Self { word, shift, mask: (1 << width) - 1, first }, vec![slot]));
                }
            }
        }
        chunks
    }

    pub(in crate::rules) fn patterns(self) -> usize {
        usize::from(self.mask) + 1
    }

    #[inline(always)]
    pub(in crate::rules) fn read<const W: usize>(self, state: &State<W>) -> usize {
        usize::from((state[usize::from(self.word) % W] >> self.shift) as u16 & self.mask)
    }

    /// Sets these bits, which are zero.
    #[inline(always)]
    pub(in crate::rules) fn fill<const W: usize>(self, state: &mut State<W>, pattern: u16) {
        state[usize::from(self.word) % W] |= u64::from(pattern) << self.shift;
    }

    /// What one of its fields holds in a pattern.
    pub(in crate::rules) fn value(self, pattern: usize, field: Field) -> u8 {
        (pattern >> (field.shift - self.shift) & ((1 << field.width) - 1)) as u8
    }
}

/// Four neighbouring bytes of a position, with a table each. Fixed sizes leave a look-up three instructions.
#[derive(Debug, Clone)]
struct Bytes<T> {
    word: u8,
    shift: u8,
    tables: [[T; 256]; 4],
}

/// Many slots are read as bytes. A few, or any where room is short, are read as chunks.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Lookup<T> {
    bytes: Box<[Bytes<T>]>,
    chunks: Box<[Chunk]>,
    entries: Box<[T]>,
}

impl<T: Copy> Lookup<T> {
    /// `share` gives a slot's part for a value, which may be past its range. `join` combines two parts, and ignores `unit`.
    pub(in crate::rules) fn new(
        packing: &Packing,
        slots: Vec<Slot>,
        most_bits: u8,
        share: &dyn Fn(Slot, u8) -> T,
        (unit, join): (T, impl Fn(T, T) -> T),
    ) -> Self {
        // Adds a slot to a table on the bits from `first_bit` on.
        let add = |table: &mut [T], first_bit: u8, slot: Slot| {
            let Field { shift, width, .. } = packing.field(slot);
            let shares: Vec<T> = (0..1u16 << width).map(|value| share(slot, value as u8)).collect();
            for (pattern, entry) in table.iter_mut().enumerate() {
                *entry = join(*entry, shares[pattern >> (shift - first_bit) & (shares.len() - 1)]);
            }
        };
        let mut chunks = Chunk::cut(packing, slots, most_bits);
        let (mut bytes, mut entries) = (Vec::<Bytes<T>>::new(), Vec::new());
        if most_bits == 8 && chunks.len() > 2 {
            for slot in chunks.drain(..).flat_map(|(_, slots)| slots) {
                let (word, shift) = (packing.field(slot).word, packing.field(slot).shift / 8 * 8);
                if bytes.last().is_none_or(|last| last.word != word || shift >= last.shift + 32) {
                    bytes.push(Bytes { word, shift, tables: [[unit; 256]; 4] });
                }
                let last = bytes.len() - 1;
                let byte = usize::from(shift - bytes[last].shift) / 8;
                add(&mut bytes[last].tables[byte], shift, slot);
            }
        }
        for (chunk, slots) in &chunks {
            entries.resize(entries.len() + chunk.patterns(), unit);
            slots.iter().for_each(|&slot| add(&mut entries[chunk.first as usize..], chunk.shift, slot));
        }
        Self {
            bytes: bytes.into(),
            chunks: chunks.into_iter().map(|(chunk, _)| chunk).collect(),
            entries: entries.into(),
        }
    }

    pub(in crate::rules) fn bytes(&self) -> usize {
        size_of_val(&*self.bytes) + size_of_val(&*self.entries)
    }

    #[inline(always)]
    pub(in crate::rules) fn fold<const W: usize>(
        &self,
        state: &State<W>,
        mut joined: T,
        join: impl Fn(T, T) -> T,
    ) -> T {
        for Bytes { word, shift, tables } in &self.bytes {
            let [a, b, c, d] =
                ((state[usize::from(*word) % W] >> shift) as u32).to_le_bytes().map(usize::from);
            joined = join(joined, join(join(tables[0][a], tables[1][b]), join(tables[2][c], tables[3][d])));
        }
        for chunk in &self.chunks {
            joined = join(joined, self.entries[chunk.first as usize + chunk.read(state)]);
        }
        joined
    }
}

impl Lookup<i64> {
    /// The table of a weight for each value of each slot.
    pub(in crate::rules) fn of_weights(packing: &Packing, weights: &[Vec<i64>], most_bits: u8) -> Self {
        let slots = (0..).zip(weights).filter(|(_, weights)| weights.iter().any(|&weight| weight != 0));
        let weight =
            |slot: Slot, value: u8| weights[usize::from(slot)].get(usize::from(value)).copied().unwrap_or(0);
        Self::new(
            packing,
            slots.map(|(slot, _)| slot).collect(),
            most_bits,
            &weight,
            (0, |one, other| one + other),
        )
    }

    #[inline(always)]
    pub(in crate::rules) fn sum<const W: usize>(&self, state: &State<W>) -> i64 {
        self.fold(state, 0, i64::wrapping_add)
    }
}
