//! The transposition table. It holds whole keys, so two positions are never mistaken for each other.

use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;

use crate::game::Key;
use crate::runtime::parallel::lock;

const SHARDS: usize = 256;

/// What a search remembers of a position.
pub(super) trait Note: Copy {
    /// How dear it would be to find again. The cheapest notes are forgotten first.
    fn worth(&self) -> u8;
}

/// A map shared by threads. It starts empty, grows up to its budget, and then forgets.
pub(super) struct Memo<K, N> {
    shards: Vec<Shard<K, N>>,
    shard_budget: usize,
}

/// Aligned so that two locks never share a cache line.
#[repr(align(64))]
struct Shard<K, N>(Mutex<Notes<K, N>>);

struct Notes<K, N> {
    entries: HashTable<(K, N)>,
    /// What the keys hold outside the table.
    heap_bytes: usize,
}

fn heap_bytes<K: Key>(key: &K) -> usize {
    key.footprint().saturating_sub(size_of::<K>())
}

impl<K: Key, N: Note> Memo<K, N> {
    pub(super) fn new(bytes: u64) -> Self {
        let empty = |_| Shard(Mutex::new(Notes { entries: HashTable::new(), heap_bytes: 0 }));
        let shard_budget = usize::try_from(bytes).unwrap_or(usize::MAX) / SHARDS;
        Self { shards: (0..SHARDS).map(empty).collect(), shard_budget }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Notes<K, N>> {
        // The table itself uses the lowest and the highest bits.
        lock(&self.shards[(hash >> 40) as usize % SHARDS].0)
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<N> {
        let hash = key.mix();
        self.shard(hash).entries.find(hash, |(held, _)| held == key).map(|&(_, note)| note)
    }

    /// Stores `note`, or what `merge` makes of the old one and it.
    pub(super) fn put(&self, key: K, note: N, merge: fn(N, N) -> N) {
        let hash = key.mix();
        let mut notes = self.shard(hash);
        if let Some((_, old)) = notes.entries.find_mut(hash, |(held, _)| *held == key) {
            *old = merge(*old, note);
            return;
        }
        let growth = if notes.entries.len() == notes.entries.capacity() { 2 } else { 1 };
        if growth * notes.entries.allocation_size() + notes.heap_bytes > self.shard_budget {
            notes.forget_half();
        }
        notes.heap_bytes += heap_bytes(&key);
        notes.entries.insert_unique(hash, (key, note), |(key, _)| key.mix());
    }
}

impl<K: Key, N: Note> Notes<K, N> {
    #[cold]
    fn forget_half(&mut self) {
        let mut room_by_worth = [0; 256];
        self.entries.iter().for_each(|(_, note)| room_by_worth[usize::from(note.worth())] += 1);
        let mut room = self.entries.len() / 2;
        for count in room_by_worth.iter_mut().rev() {
            *count = room.min(*count);
            room -= *count;
        }
        // Into a new table, since removing in place leaves markers that would make it grow.
        let emptied = HashTable::with_capacity(self.entries.len());
        self.heap_bytes = 0;
        for (key, note) in std::mem::replace(&mut self.entries, emptied) {
            let room = &mut room_by_worth[usize::from(note.worth())];
            if *room > 0 {
                *room -= 1;
                self.heap_bytes += heap_bytes(&key);
                self.entries.insert_unique(key.mix(), (key, note), |(key, _)| key.mix());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Note for u8 {
        fn worth(&self) -> u8 {
            *self
        }
    }

    #[test]
    fn a_full_table_keeps_its_budget_and_its_dearest_notes() {
        fn check<K: Key>(key: impl Fn(u64) -> K) {
            const BUDGET: usize = 1 << 20;
            let memo = Memo::new(BUDGET as u64);
            (0..200_000).for_each(|number| memo.put(key(number), u8::from(number < 500), |_, new| new));
            assert!((0..500).all(|number| memo.get(&key(number)) == Some(1)));
            let shards = memo.shards.iter().map(|shard| shard.0.lock().unwrap());
            let used: usize = shards.map(|notes| notes.entries.allocation_size() + notes.heap_bytes).sum();
            assert!((BUDGET / 4..BUDGET * 21 / 20).contains(&used), "{used}");
        }
        check(|number| number);
        check(|number| number.to_le_bytes().repeat(6));
    }
}
