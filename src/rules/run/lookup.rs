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

#[derive(Debug, Clone)]
pub(in crate::rules) struct Lookup<T> {
    chunks: Box<[Chunk]>,
    entries: Box<[T]>,
}

impl<T: Copy> Lookup<T> {
    /// `share` gives a slot's part for a value, which may be past its range. `join` combines two parts.
    pub(in crate::rules) fn new(
        packing: &Packing,
        slots: Vec<Slot>,
        most_bits: u8,
        share: &dyn Fn(Slot, u8) -> T,
        join: impl Fn(T, T) -> T,
    ) -> Self {
        let chunks = Chunk::cut(packing, slots, most_bits);
        let mut entries = Vec::with_capacity(chunks.iter().map(|(chunk, _)| chunk.patterns()).sum());
        for (chunk, slots) in &chunks {
            let first = entries.len();
            entries.resize(first + chunk.patterns(), share(slots[0], 0));
            for (place, &slot) in slots.iter().enumerate() {
                let field = packing.field(slot);
                let shares: Vec<T> = (0..1u16 << field.width).map(|value| share(slot, value as u8)).collect();
                for (pattern, entry) in entries[first..].iter_mut().enumerate() {
                    let share = shares[usize::from(chunk.value(pattern, field))];
                    *entry = if place == 0 { share } else { join(*entry, share) };
                }
            }
        }
        Self { chunks: chunks.into_iter().map(|(chunk, _)| chunk).collect(), entries: entries.into() }
    }

    pub(in crate::rules) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    #[inline(always)]
    pub(in crate::rules) fn fold<const W: usize>(
        &self,
        state: &State<W>,
        start: T,
        join: impl Fn(T, T) -> T,
    ) -> T {
        let entry = |chunk: &Chunk| self.entries[chunk.first as usize + chunk.read(state)];
        self.chunks.iter().fold(start, |joined, chunk| join(joined, entry(chunk)))
    }
}

impl Lookup<i64> {
    /// The table of a weight for each value of each slot.
    pub(in crate::rules) fn of_weights(packing: &Packing, weights: &[Vec<i64>], most_bits: u8) -> Self {
        let slots = (0..).zip(weights).filter(|(_, weights)| weights.iter().any(|&weight| weight != 0));
        let weight =
            |slot: Slot, value: u8| weights[usize::from(slot)].get(usize::from(value)).copied().unwrap_or(0);
        Self::new(packing, slots.map(|(slot, _)| slot).collect(), most_bits, &weight, |one, other| {
            one + other
        })
    }

    #[inline(always)]
    pub(in crate::rules) fn sum<const W: usize>(&self, state: &State<W>) -> i64 {
        self.fold(state, 0, i64::wrapping_add)
    }
}
