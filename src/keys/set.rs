//! A set of keys that all threads add to at once.
//!
//! Nearly every insertion misses the cache. The standard tables cannot be told of a key ahead of
//! time, so this is a plain array with linear probing, whose misses overlap within a batch.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::run::{PAGE, Page, Run};
use crate::error::Result;
use crate::game::Key;
use crate::runtime::depot::{Depot, Life};
use crate::runtime::memory::{filled_for_random_reads, give_back, prefetch, room_for_random_reads};
use crate::runtime::parallel::{self, lock, unlocked};

/// How many keys ahead of the one in hand are prefetched.
const LOOK_AHEAD: usize = 16;

/// The set is split by hash, so threads seldom wait for a lock, and growing copies a small part at a time.
pub(crate) struct KeySet<K> {
    /// Each is made when its first key comes.
    shards: Vec<Mutex<Option<Shard<K>>>>,
    bytes: AtomicU64,
}

fn shard_count() -> usize {
    (8 * rayon::current_num_threads()).next_power_of_two()
}

impl<K> Default for KeySet<K> {
    fn default() -> Self {
        Self { shards: (0..shard_count()).map(|_| Mutex::new(None)).collect(), bytes: AtomicU64::new(0) }
    }
}

/// Keys that one thread has gathered for a set, with their hashes, sorted into its shards.
pub(crate) struct KeyBatch<K>(Vec<Vec<(u64, K)>>);

impl<K> Default for KeyBatch<K> {
    fn default() -> Self {
        Self((0..shard_count()).map(|_| Vec::new()).collect())
    }
}

impl<K: Key> KeyBatch<K> {
    #[inline]
    pub(crate) fn push(&mut self, key: K) {
        self.push_hashed(key.mix(), key);
    }

    #[inline]
    pub(crate) fn push_hashed(&mut self, hash: u64, key: K) {
        let shards = self.0.len();
        self.0[hash as usize & (shards - 1)].push((hash, key));
    }
}

struct Shard<K> {
    /// A free slot holds the blank key, so whether that key itself is in the set is kept apart.
    slots: Vec<K>,
    blank: K,
    count: usize,
    has_blank: bool,
    /// From 0 to 1. It staggers the shards' sizes, so that the set's memory grows smoothly.
    phase: f64,
}

impl<K: Key> Shard<K> {
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot that holds the key, or else the free one where it belongs.
    #[inline]
    fn slot(&mut self, hash: u64, key: &K) -> &mut K {
        let mut slot = self.home(hash);
        while (self.slots[slot] != *key) & (self.slots[slot] != self.blank) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        &mut self.slots[slot]
    }

    /// Keeps the slots between four tenths and seven tenths full.
    fn make_room(&mut self, more: usize) {
        const GROWTH: f64 = 1.75;
        let needed = (self.count + more) * 10 / 7 + 1;
        if needed > self.slots.len() {
            let size = GROWTH.powf(((needed as f64).log(GROWTH) - self.phase).ceil() + self.phase);
            let slots = filled_for_random_reads(needed.max(size as usize), || self.blank.clone());
            let blank = self.blank.clone();
            for key in std::mem::replace(&mut self.slots, slots).into_iter().filter(|key| *key != blank) {
                let slot = self.slot(key.mix(), &key);
                *slot = key;
            }
        }
    }

    /// Empties `batch` into the shard, and gives the memory that it has grown by.
    fn add(&mut self, batch: &mut Vec<(u64, K)>, visit_new: &mut dyn FnMut(&K)) -> usize {
        let (mut grown, slots_before) = (0, self.slots.len());
        self.make_room(batch.len());
        batch.iter().take(LOOK_AHEAD).for_each(|(hash, _)| prefetch(&self.slots, self.home(*hash)));
        let mut rest = batch.drain(..);
        while let Some((hash, key)) = rest.next() {
            if let Some((ahead, _)) = rest.as_slice().get(LOOK_AHEAD - 1) {
                prefetch(&self.slots, self.home(*ahead));
            }
            let is_new_blank = key == self.blank && !std::mem::replace(&mut self.has_blank, true);
            let slot = self.slot(hash, &key);
            if *slot != key || is_new_blank {
                visit_new(&key);
                grown += key.footprint() - size_of::<K>();
                *slot = key;
                self.count += 1;
            }
        }
        grown + (self.slots.len() - slots_before) * size_of::<K>()
    }

    /// Leaves only the slots that hold a key. Which do is as good as random, so no branch depends on it.
    fn close_gaps(&mut self) {
        let mut kept = 0;
        for slot in 0..self.slots.len() {
            let is_held = self.slots[slot] != self.blank;
            self.slots.swap(kept, slot);
            kept += usize::from(is_held);
        }
        self.slots.truncate(kept);
    }

    fn keys(&self) -> impl Iterator<Item = &K> {
        self.slots.iter().filter(|&key| *key != self.blank).chain(self.has_blank.then_some(&self.blank))
    }
}

impl<K: Key> KeySet<K> {
    /// Empties a batch into the set, and visits the keys that were new.
    pub(crate) fn add(&self, batch: &mut KeyBatch<K>, visit_new: &mut dyn FnMut(&K)) {
        // Threads go round from different places, so that one does not queue behind another.
        let first = rayon::current_thread_index().unwrap_or(0) * 8;
        let mut grown = 0;
        for shard in (first..first + self.shards.len()).map(|shard| shard % self.shards.len()) {
            if let Some((_, first)) = batch.0[shard].first() {
                let phase = shard as f64 / self.shards.len() as f64;
                let empty =
                    || Shard { slots: Vec::new(), blank: first.filler(), count: 0, has_blank: false, phase };
                grown +=
                    lock(&self.shards[shard]).get_or_insert_with(empty).add(&mut batch.0[shard], visit_new);
            }
        }
        self.bytes.fetch_add(grown as u64, Relaxed);
        give_back(grown as u64);
    }

    /// Adds one key.
    pub(crate) fn add_one(&self, key: K) {
        let mut batch = KeyBatch::default();
        batch.push(key);
        self.add(&mut batch, &mut |_| {});
    }

    /// The memory that the set takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// The memory that the set takes while one of its shards grows.
    pub(crate) fn peak_bytes(&self) -> u64 {
        self.bytes() + self.bytes() / 4
    }

    /// The keys on pages, in no order from one page to the next. The set stays as it is.
    pub(crate) fn to_pages(&self, depot: &Depot) -> Result<Vec<Page>> {
        let of_shard = |shard: &Option<Shard<K>>| {
            let (mut keys, mut pages) = (shard.iter().flat_map(Shard::keys).cloned().peekable(), Vec::new());
            while keys.peek().is_some() {
                let mut some: Vec<K> = keys.by_ref().take(PAGE).collect();
                some.sort_unstable();
                pages.push(Page::write(&some, depot, Life::Short)?);
            }
            Ok(pages)
        };
        Ok(parallel::map(self.shards.len(), 1, &|run| of_shard(&lock(&self.shards[run.start])))?.concat())
    }

    /// The keys in order. The set's memory goes as the list of them grows.
    pub(crate) fn into_run(self, depot: &Depot, life: Life) -> Result<Run> {
        let bytes = self.bytes();
        let mut shards: Vec<Shard<K>> = self.shards.into_iter().filter_map(unlocked).collect();
        let shards_a_task = if bytes > 1 << 18 { 1 } else { shard_count() };
        parallel::each_mut(&mut shards, shards_a_task, &|_, shards| {
            shards.iter_mut().for_each(Shard::close_gaps);
            Ok(())
        })?;
        let mut keys = room_for_random_reads(shards.iter().map(|shard| shard.count).sum());
        for Shard { slots, blank, has_blank, .. } in shards {
            let shard_bytes = (slots.capacity() * size_of::<K>()) as u64;
            keys.extend(slots);
            keys.extend(has_blank.then_some(blank));
            give_back(shard_bytes);
        }
        parallel::sort(&mut keys);
        let run = Run::write(&keys, depot, life);
        drop(keys);
        give_back(bytes);
        run
    }
}
