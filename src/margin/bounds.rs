//! The transposition table: what is proven of each position's margin. It holds whole keys, so it is never wrong.

use crate::game::Key;
use crate::runtime::memory::{filled_for_random_reads, prefetch};

/// The slots in which a key may lie.
const WAYS: usize = 4;
const FIRST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: i32,
    pub(super) greatest: i32,
    /// Some bits of the hash of the position that the best move so far leads to.
    pub(super) best: u16,
    /// The bit length of the count of positions that the bounds cost. It is 0 in an empty slot.
    pub(super) work: u8,
}

pub(super) struct BoundsTable<K> {
    slots: Vec<(K, Bounds)>,
    used: usize,
    bytes: u64,
}

impl<K: Key> BoundsTable<K> {
    /// A table that doubles as it fills, within `bytes`.
    pub(super) fn new(bytes: u64) -> Self {
        Self { slots: Vec::new(), used: 0, bytes }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        hash as usize & self.slots.len().saturating_sub(WAYS)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
        prefetch(&self.slots, self.home(hash) + WAYS - 1);
    }

    #[inline]
    pub(super) fn get(&self, key: &K, hash: u64) -> Option<Bounds> {
        let ways = self.slots.get(self.home(hash)..self.home(hash) + WAYS)?;
        ways.iter().find(|(held, bounds)| held == key && bounds.work > 0).map(|&(_, bounds)| bounds)
    }

    /// Where there is no room, it replaces what was cheapest to find.
    pub(super) fn put(&mut self, key: &K, hash: u64, bounds: Bounds) {
        if 2 * self.used >= self.slots.len() {
            self.grow(key);
        }
        self.place(key.clone(), hash, bounds);
    }

    #[inline]
    fn place(&mut self, key: K, hash: u64, bounds: Bounds) {
        let home = self.home(hash);
        let ways = self.slots[home..home + WAYS].iter_mut();
        if let Some(slot) =
            ways.min_by_key(|(held, old)| if *held == key && old.work > 0 { 0 } else { 1 + old.work })
        {
            self.used += usize::from(slot.1.work == 0);
            *slot = (key, bounds);
        }
    }

    fn grow(&mut self, sample: &K) {
        let count = FIRST_SLOTS.max(2 * self.slots.len());
        let slot_bytes = size_of::<(K, Bounds)>() - size_of::<K>() + sample.footprint();
        if self.slots.is_empty() || (count + self.slots.len()) as u64 * slot_bytes as u64 <= self.bytes {
            let empty = Bounds { least: 0, greatest: 0, best: 0, work: 0 };
            let old = std::mem::replace(
                &mut self.slots,
                filled_for_random_reads(count, || (sample.filler(), empty)),
            );
            self.used = 0;
            for (key, bounds) in old.into_iter().filter(|(_, bounds)| bounds.work > 0) {
                let hash = key.mix();
                self.place(key, hash, bounds);
            }
        }
    }
}
