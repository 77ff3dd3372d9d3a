//! The keys that a walk meets for the first time, ply by ply, in bounded memory.
//!
//! A set in memory tells new keys from old. When it is too large it is emptied, and from then on each
//! ply is checked against the sorted runs of the plies that it held. Plies of other tiers are skipped,
//! so a game that only goes forward never reads one back.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use crate::error::Result;
use crate::game::Key;
use crate::keys::{KeyBatch, KeySet, PAGE, Run, merge};
use crate::runtime::depot::{Depot, Life};
use crate::runtime::memory::give_back;
use crate::runtime::parallel::{self, lock};

/// The least and the greatest.
type Tiers = RangeInclusive<u32>;

pub(super) struct Frontier<'a, K> {
    depot: &'a Depot,
    tier_of: &'a (dyn Fn(&K) -> u32 + Sync),
    set: KeySet<K>,
    /// The ply in hand: what was new to the set, in memory and as runs, and its tiers.
    fresh: Mutex<(Vec<Vec<K>>, u64)>,
    spilled: Vec<Run>,
    tiers: Option<Tiers>,
    plies: Vec<(Run, Tiers)>,
    /// How many of the plies the set has forgotten.
    forgotten: usize,
}

fn overlap(one: &Tiers, other: &Tiers) -> bool {
    one.start() <= other.end() && other.start() <= one.end()
}

impl<'a, K: Key> Frontier<'a, K> {
    pub(super) fn new(depot: &'a Depot, tier_of: &'a (dyn Fn(&K) -> u32 + Sync)) -> Self {
        let (set, fresh, spilled, plies) = Default::default();
        Self { depot, tier_of, set, fresh, spilled, tiers: None, plies, forgotten: 0 }
    }

    /// Empties a batch into the ply in hand.
    pub(super) fn add(&self, batch: &mut KeyBatch<K>) {
        let mut new = Vec::new();
        self.set.add(batch, &mut |key| new.push(key.clone()));
        new.shrink_to_fit();
        let bytes = new.iter().map(K::footprint).sum::<usize>() as u64;
        let fresh = &mut *lock(&self.fresh);
        fresh.0.push(new);
        fresh.1 += bytes;
    }

    /// The memory that this takes while it sorts the ply in hand.
    pub(super) fn bytes(&self) -> u64 {
        self.set.peak_bytes() + 2 * lock(&self.fresh).1
    }

    /// Frees all the memory.
    pub(super) fn spill(&mut self) -> Result<()> {
        self.forget();
        self.sort_fresh()
    }

    fn forget(&mut self) {
        let bytes = std::mem::take(&mut self.set).bytes();
        give_back(bytes);
        self.forgotten = self.plies.len();
    }

    fn sort_fresh(&mut self) -> Result<()> {
        let (lists, bytes) = std::mem::take(&mut *lock(&self.fresh));
        let mut keys = Vec::with_capacity(lists.iter().map(Vec::len).sum());
        lists.into_iter().for_each(|list| keys.extend(list));
        parallel::sort(&mut keys);
        let tiers = parallel::map(keys.len(), PAGE, &|run| {
            Ok(keys[run]
                .iter()
                .map(self.tier_of)
                .fold((u32::MAX, 0), |(low, high), tier| (low.min(tier), high.max(tier))))
        })?;
        for (low, high) in tiers {
            let known = self.tiers.take().unwrap_or(low..=high);
            self.tiers = Some(low.min(*known.start())..=high.max(*known.end()));
        }
        self.spilled.push(Run::write(&keys, self.depot, Life::Short)?);
        drop(keys);
        give_back(bytes);
        Ok(())
    }

    /// Ends the ply in hand, and gives its keys that no earlier ply had.
    pub(super) fn end_ply(&mut self) -> Result<Run> {
        const WORTH_FORGETTING: u64 = 8 << 20;
        let has_spilled = !self.spilled.is_empty();
        self.sort_fresh()?;
        let (spilled, Some(tiers)) = (std::mem::take(&mut self.spilled), self.tiers.take()) else {
            return Ok(Run::default());
        };
        let known = self.plies[..self.forgotten].iter().filter(|(_, earlier)| overlap(earlier, &tiers));
        let run = merge::<K>(spilled, &known.map(|(run, _)| run).collect::<Vec<_>>(), self.depot)?;
        let goes_forward = || !self.plies.iter().any(|(_, earlier)| overlap(earlier, &tiers));
        // After a spill the set lacks a part of this ply, so it cannot speak for any of it.
        let forgets = has_spilled || (self.set.bytes() > WORTH_FORGETTING && goes_forward());
        self.plies.push((run.clone(), tiers));
        if forgets {
            self.forget();
        }
        Ok(run)
    }
}
