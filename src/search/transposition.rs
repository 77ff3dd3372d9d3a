//! The transposition table: a sharded hash map that, when full, drops the half that was cheapest to compute.
//! It holds whole keys, so two positions are never mistaken for each other.

use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;

use crate::game::Key;
use crate::runtime::parallel::lock;

const SHARDS: usize = 256;

/// What a search remembers of a position.
pub(super) trait Replaceable: Copy {
    /// How dear it would be to find again. The cheapest entries are forgotten first.
    fn priority(&self) -> u8;
}

/// A map shared by threads. It starts empty, grows up to its budget, and then forgets.
pub(super) struct TranspositionTable<K, E> {
    shards: Vec<Shard<K, E>>,
    shard_budget: usize,
}

/// Aligned so that two locks never share a cache line.
#[repr(align(64))]
struct Shard<K, E>(Mutex<Entries<K, E>>);

struct Entries<K, E> {
    entries: HashTable<(K, E)>,
    /// What the keys hold outside the table.
    heap_bytes: usize,
}

fn heap_bytes<K: Key>(key: &K) -> usize {
    key.footprint().saturating_sub(size_of::<K>())
}

impl<K: Key, E: Replaceable> TranspositionTable<K, E> {
    pub(super) fn new(bytes: u64) -> Self {
        let empty = |_| Shard(Mutex::new(Entries { entries: HashTable::new(), heap_bytes: 0 }));
        let shard_budget = usize::try_from(bytes).unwrap_or(usize::MAX) / SHARDS;
        Self { shards: (0..SHARDS).map(empty).collect(), shard_budget }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Entries<K, E>> {
        // The table itself uses the lowest and the highest bits.
        lock(&self.shards[(hash >> 40) as usize % SHARDS].0)
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<E> {
        let hash = key.mix();
        self.shard(hash).entries.find(hash, |(held, _)| held == key).map(|&(_, entry)| entry)
    }

    /// Stores `entry`, or what `merge` makes of the old one and it.
    pub(super) fn put(&self, key: K, entry: E, merge: fn(E, E) -> E) {
        let hash = key.mix();
        let mut shard = self.shard(hash);
        if let Some((_, old)) = shard.entries.find_mut(hash, |(held, _)| *held == key) {
            *old = merge(*old, entry);
            return;
        }
        let growth = if shard.entries.len() == shard.entries.capacity() { 2 } else { 1 };
        if growth * shard.entries.allocation_size() + shard.heap_bytes > self.shard_budget {
            shard.forget_half();
        }
        shard.heap_bytes += heap_bytes(&key);
        shard.entries.insert_unique(hash, (key, entry), |(key, _)| key.mix());
    }
}

impl<K: Key, E: Replaceable> Entries<K, E> {
    #[cold]
    fn forget_half(&mut self) {
        let mut room_by_priority = [0; 256];
        self.entries.iter().for_each(|(_, entry)| room_by_priority[usize::from(entry.priority())] += 1);
        let mut room = self.entries.len() / 2;
        for count in room_by_priority.iter_mut().rev() {
            *count = room.min(*count);
            room -= *count;
        }
        // Into a new table, since removing in place leaves markers that would make it grow.
        let emptied = HashTable::with_capacity(self.entries.len());
        self.heap_bytes = 0;
        for (key, entry) in std::mem::replace(&mut self.entries, emptied) {
            let room = &mut room_by_priority[usize::from(entry.priority())];
            if *room > 0 {
                *room -= 1;
                self.heap_bytes += heap_bytes(&key);
                self.entries.insert_unique(key.mix(), (key, entry), |(key, _)| key.mix());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Replaceable for u8 {
        fn priority(&self) -> u8 {
            *self
        }
    }

    #[test]
    fn a_full_table_keeps_its_budget_and_its_dearest_entries() {
        fn check<K: Key>(key: impl Fn(u64) -> K) {
            const BUDGET: usize = 1 << 20;
            let table = TranspositionTable::new(BUDGET as u64);
            (0..200_000).for_each(|number| table.put(key(number), u8::from(number < 500), |_, new| new));
            assert!((0..500).all(|number| table.get(&key(number)) == Some(1)));
            let shards = table.shards.iter().map(|shard| shard.0.lock().unwrap());
            let used: usize = shards.map(|shard| shard.entries.allocation_size() + shard.heap_bytes).sum();
            assert!((BUDGET / 4..BUDGET * 21 / 20).contains(&used), "{used}");
        }
        check(|number| number);
        check(|number| number.to_le_bytes().repeat(6));
    }
}
