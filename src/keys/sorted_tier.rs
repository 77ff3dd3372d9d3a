//! A tier of sorted keys in memory, with a hash index for looking many of them up quickly.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::error::Result;
use crate::game::{Key, Value};
use crate::runtime::memory::{filled_for_random_reads, prefetch, room_for_random_reads};
use crate::runtime::parallel;
use crate::runtime::ranks::{Ranks, Shares};
use crate::table::{Code, SORTED_BLOCK, Table, Tier, damaged};

/// One rank's share of a tier. Its places are local numbers.
pub(crate) struct SortedTier<K> {
    pub(crate) keys: Vec<K>,
    pub(crate) is_solved: bool,
    /// Empty until the tier is solved.
    pub(crate) codes: Vec<Code>,
    /// Grundy values or scores. Empty where the game has neither.
    pub(crate) extras: Vec<u32>,
    pub(crate) shares: Shares,
    /// The first key of each stripe of the whole tier, unless there is just one rank.
    stripe_keys: Vec<K>,
    /// Open addressing. A slot is 0, or a key's place plus 1 under spare bits of its hash.
    slots: Vec<u32>,
    place_mask: u32,
}

impl<K: Key> SortedTier<K> {
    /// The engines keep a flag beside a position's place, in 32 bits.
    pub(crate) const MOST_POSITIONS: u64 = (1 << 31) - 1;

    /// The memory that a rank's share of a tier takes, or `u64::MAX` if the share is past the limit.
    pub(crate) fn memory(count: u64, key_footprint: u64, has_extras: bool, ranks: &Ranks) -> u64 {
        const SLOTS_AND_CODE: u64 = 10;
        let share = count.min(count / ranks.count as u64 + Self::shares(count, ranks).stripe() as u64);
        let bytes = share.saturating_mul(key_footprint + SLOTS_AND_CODE + 4 * u64::from(has_extras));
        if share > Self::MOST_POSITIONS { u64::MAX } else { bytes }
    }

    /// How a tier is dealt out: in whole blocks, and in enough stripes that all ranks have a part in any range.
    pub(crate) fn shares(count: u64, ranks: &Ranks) -> Shares {
        Shares::new((count as usize / (64 * ranks.count)).next_power_of_two().max(SORTED_BLOCK), ranks)
    }

    pub(crate) fn new(keys: Vec<K>, shares: Shares, stripe_keys: Vec<K>) -> Result<Self> {
        let place_mask = ((keys.len() as u64 + 1).next_power_of_two() - 1) as u32;
        let (codes, extras, slots) = Default::default();
        let mut tier = Self { keys, is_solved: false, codes, extras, shares, stripe_keys, slots, place_mask };
        tier.build_index().map(|()| tier)
    }

    /// This rank's share of a tier of a sorted table.
    pub(crate) fn load(table: &Table, tier: &Tier, ranks: &Ranks) -> Result<Self> {
        let malformed = || table.refuse(damaged("it holds a key that is malformed or out of order"));
        let (all, shares) = (0..tier.count() as usize, Self::shares(tier.count(), ranks));
        let count = shares.locals(all.clone()).len();
        let (mut keys, mut codes) = (room_for_random_reads::<K>(count), room_for_random_reads(count));
        let mut extras = room_for_random_reads(if table.has_extras() { count } else { 0 });
        let own: Vec<usize> =
            (0..tier.blocks as usize).filter(|block| shares.is_own(block * SORTED_BLOCK)).collect();
        for blocks in own.chunks(8 * rayon::current_num_threads()) {
            let decode = |place: usize| {
                let block = table.sorted_block(tier, blocks[place])?;
                let mut keys = Vec::with_capacity(block.codes.len());
                for place in 0..block.codes.len() {
                    keys.push(
                        K::read(block.key(place))
                            .filter(|key| keys.last() < Some(key))
                            .ok_or_else(malformed)?,
                    );
                }
                Ok((keys, block.codes, block.extras))
            };
            for block in parallel::map(blocks.len(), 1, &|run| decode(run.start))? {
                if keys.last() >= block.0.first() {
                    return Err(malformed());
                }
                keys.extend(block.0);
                codes.extend(block.1);
                extras.extend(block.2);
            }
        }
        let first_key = |place| K::read(table.first_key(tier, place / SORTED_BLOCK)?).ok_or_else(malformed);
        let stripe_keys = all.step_by(shares.stripe()).filter(|_| !ranks.is_alone()).map(first_key);
        Ok(Self {
            is_solved: true,
            codes,
            extras,
            ..Self::new(keys, shares, stripe_keys.collect::<Result<_>>()?)?
        })
    }

    /// The rank whose share would hold a key.
    #[inline]
    pub(crate) fn owner(&self, key: &K) -> usize {
        let stripe = self.stripe_keys.partition_point(|first| first <= key).saturating_sub(1);
        self.shares.owner(stripe * self.shares.stripe())
    }

    fn build_index(&mut self) -> Result<()> {
        const BATCH: usize = 256;
        let slots = filled_for_random_reads(self.keys.len() * 3 / 2 + 1, AtomicU32::default);
        parallel::each(self.keys.len(), BATCH, &|places| {
            let hashes: Vec<u64> = self.keys[places.clone()].iter().map(Key::mix).collect();
            hashes.iter().for_each(|&hash| prefetch(&slots, home(hash, slots.len())));
            for (place, hash) in places.zip(hashes) {
                let entry = hash as u32 & !self.place_mask | (place + 1) as u32;
                let mut slot = home(hash, slots.len());
                while slots[slot].load(Relaxed) != 0
                    || slots[slot].compare_exchange(0, entry, Relaxed, Relaxed).is_err()
                {
                    slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
                }
            }
            Ok(())
        })?;
        self.slots = slots.into_iter().map(AtomicU32::into_inner).collect();
        Ok(())
    }

    /// The first step of a look-up in a batch.
    #[inline]
    pub(crate) fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.slots, home(hash, self.slots.len()));
    }

    /// The second step: the place at which the key very likely is.
    #[inline]
    pub(crate) fn likely_place(&self, hash: u64) -> usize {
        let place = self.search(hash, |_| true).unwrap_or(0);
        prefetch(&self.keys, place);
        prefetch(&self.codes, place);
        if !self.extras.is_empty() {
            prefetch(&self.extras, place);
        }
        place
    }

    /// The last step: where the key is.
    #[inline]
    pub(crate) fn confirm(&self, key: &K, likely_place: usize) -> Option<usize> {
        if self.keys.get(likely_place) == Some(key) { Some(likely_place) } else { self.find(key) }
    }

    pub(crate) fn find(&self, key: &K) -> Option<usize> {
        self.search(key.mix(), |place| self.keys[place] == *key)
    }

    #[inline]
    fn search(&self, hash: u64, accept: impl Fn(usize) -> bool) -> Option<usize> {
        let mut slot = home(hash, self.slots.len());
        loop {
            let entry = self.slots[slot];
            let place = (entry & self.place_mask).checked_sub(1)? as usize;
            if (entry ^ hash as u32) & !self.place_mask == 0 && accept(place) {
                return Some(place);
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
    }
}

#[inline]
fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

/// Gathers the Grundy values that a position's moves lead to.
#[derive(Default)]
pub(crate) struct Grundy {
    small: u64,
    large: Vec<u32>,
}

impl Grundy {
    #[inline]
    pub(crate) fn reach(&mut self, grundy: u32) {
        if grundy < u64::BITS { self.small |= 1 << grundy } else { self.large.push(grundy) }
    }

    /// A move that ends the game leads to Grundy value 0 if it wins, and is left out if it loses.
    #[inline]
    pub(crate) fn finish(&mut self, move_value: Value) {
        if move_value == Value::Win(1) {
            self.reach(0);
        }
    }

    /// The least number that no move leads to.
    #[inline]
    pub(crate) fn least_unreached(&self) -> u32 {
        let mut large =
            if self.small == u64::MAX { self.large.clone() } else { return self.small.trailing_ones() };
        large.sort_unstable();
        large.into_iter().fold(u64::BITS, |least, reached| least + u32::from(reached == least))
    }
}
