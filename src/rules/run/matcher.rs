//! Which of many conjunctions of slot tests hold, 64 at a time.

use std::collections::BTreeMap;

use super::lookup::Lookup;
use crate::rules::board::Slot;
use crate::rules::ground::Values;
use crate::rules::packing::{Packing, State, common};

/// The places of a word's set bits, from the lowest.
#[inline(always)]
pub(in crate::rules) fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// For each value of each slot, the conjunctions that it allows, a bit each.
pub(super) fn allowing<const WORDS: usize>(
    packing: &Packing,
    conjunctions: &[&[(Slot, Values)]],
    most_bits: u8,
) -> Lookup<[u64; WORDS]> {
    let mut testers: BTreeMap<Slot, Vec<(usize, Values)>> = BTreeMap::new();
    for (place, tests) in conjunctions.iter().enumerate() {
        tests.iter().for_each(|&(slot, values)| testers.entry(slot).or_default().push((place, values)));
    }
    let allowed = |slot, value: u8| {
        let mut allowed = [!0; WORDS];
        for (place, _) in testers[&slot].iter().filter(|(_, values)| values >> value & 1 == 0) {
            allowed[place / 64] &= !(1 << (place % 64));
        }
        allowed
    };
    Lookup::new(packing, testers.keys().copied().collect(), most_bits, &allowed, ([!0; WORDS], common))
}

#[derive(Debug)]
pub(in crate::rules) struct Matcher {
    /// For each 64 conjunctions, a bit for each, and their table.
    blocks: Box<[(u64, Lookup<[u64; 1]>)]>,
}

impl Matcher {
    pub(in crate::rules) fn new(
        packing: &Packing,
        conjunctions: &[&[(Slot, Values)]],
        most_bits: u8,
    ) -> Self {
        let block =
            |block: &[&[(Slot, Values)]]| (!0 >> (64 - block.len()), allowing(packing, block, most_bits));
        Self { blocks: conjunctions.chunks(64).map(block).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.blocks.iter().map(|(_, lookup)| lookup.bytes()).sum()
    }

    /// For each 64 conjunctions, the number of the first, and a bit for each that holds.
    #[inline(always)]
    pub(in crate::rules) fn blocks<const W: usize>(
        &self,
        state: &State<W>,
    ) -> impl Iterator<Item = (usize, u64)> {
        let holding = self.blocks.iter().map(|(all, lookup)| lookup.fold(state, [*all], common)[0]);
        holding.enumerate().map(|(block, holding)| (64 * block, holding))
    }
}
