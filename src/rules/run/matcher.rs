//! Which of many conjunctions of slot tests hold, 64 at a time.

use std::collections::BTreeMap;

use super::lookup::Lookup;
use crate::rules::board::Slot;
use crate::rules::ground::Values;
use crate::rules::packing::{Packing, State};

/// The places of a word's set bits, from the lowest.
#[inline(always)]
pub(in crate::rules) fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[derive(Debug)]
pub(in crate::rules) struct Matcher {
    /// For each 64 conjunctions, a bit for each, and those that each slot's value allows.
    blocks: Box<[(u64, Lookup<u64>)]>,
}

impl Matcher {
    pub(in crate::rules) fn new(
        packing: &Packing,
        conjunctions: &[&[(Slot, Values)]],
        most_bits: u8,
    ) -> Self {
        let block = |block: &[&[(Slot, Values)]]| {
            let mut testers: BTreeMap<Slot, Vec<(usize, Values)>> = BTreeMap::new();
            for (place, tests) in block.iter().enumerate() {
                tests
                    .iter()
                    .for_each(|&(slot, values)| testers.entry(slot).or_default().push((place, values)));
            }
            let allowed = |slot, value: u8| {
                let failing = testers[&slot].iter().filter(|(_, values)| values >> value & 1 == 0);
                failing.fold(!0, |allowed: u64, (place, _)| allowed & !(1 << place))
            };
            let slots = testers.keys().copied().collect();
            (
                !0 >> (64 - block.len()),
                Lookup::new(packing, slots, most_bits, &allowed, |one, other| one & other),
            )
        };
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
        let holding =
            self.blocks.iter().map(|(all, lookup)| lookup.fold(state, *all, |one, other| one & other));
        holding.enumerate().map(|(block, holding)| (64 * block, holding))
    }
}
