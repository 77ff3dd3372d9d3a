//! The prover's transposition table: whole keys, in buckets that threads share without ever waiting.
//!
//! ```text
//! version, entry 0 | entry 1, entry 2 | entry 3, entry 4 | key 0 | key 1 | key 2 | key 3 | key 4
//! ```
//!
//! That is a bucket of one-word keys, which fills a cache line. One of wider keys has three entries.
//! The version is odd while a thread writes. A reader that sees it change has missed, and a second writer
//! drops its entry, both of which only cost time.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::score::{Range, Score, WIN};
use crate::runtime::memory::{filled_for_random_reads, prefetch};

const LINE_WORDS: usize = 8;
/// A table begins small, so that a short proof does not wait for memory to be cleared.
const FIRST_BYTES: u64 = 1 << 16;
const GROWTH: u64 = 4;

/// Bounds in 12 bits each, under the logarithm of the positions that were visited to prove them. Never 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u32);

impl Entry {
    #[inline]
    pub(super) fn new(range: Range, nodes: u64) -> Self {
        Self::pack(range, nodes.max(1).ilog2() + 1)
    }

    #[inline]
    fn pack(range: Range, work: u32) -> Self {
        Self(work << 24 | ((range.most + WIN) as u32) << 12 | (range.least + WIN) as u32)
    }

    #[inline]
    pub(super) fn range(self) -> Range {
        Range { least: (self.0 & 0xfff) as Score - WIN, most: (self.0 >> 12 & 0xfff) as Score - WIN }
    }

    /// Whether it took at least this power of two of positions.
    pub(super) fn took(self, nodes: u64) -> bool {
        self.work() > nodes.ilog2()
    }

    #[inline]
    fn work(self) -> u32 {
        self.0 >> 24
    }
}

#[inline]
pub(super) fn hash_of(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |state, word| {
        let mixed = (state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
    })
}

/// A bucket's entries, and the words before its keys.
#[inline(always)]
const fn shape(width: usize) -> (usize, usize) {
    if width == 1 { (5, 3) } else { (3, 2) }
}

#[inline(always)]
const fn stride(width: usize) -> usize {
    shape(width).0 * width + shape(width).1
}

pub(crate) struct Table {
    words: Vec<AtomicU64>,
    /// The first word that begins a cache line.
    origin: usize,
    buckets: usize,
    /// The words of a key.
    width: usize,
    /// How many more times it may grow.
    growths: u32,
}

/// Evaluates `$body` with the common widths of `$key` known to the compiler.
macro_rules! by_width {
    ($key:ident, $body:expr) => {
        match *$key {
            [word] => {
                let $key = &[word];
                $body
            }
            [high, low] => {
                let $key = &[high, low];
                $body
            }
            _ => $body,
        }
    };
}

impl Table {
    /// A table that never takes more than `memory`, even while it moves to a larger one.
    pub(super) fn new(width: usize, memory: u64) -> Self {
        let largest = memory.min(isize::MAX as u64 / 2) / (GROWTH + 1) * GROWTH;
        let growths = (largest / FIRST_BYTES).max(1).ilog(GROWTH);
        Self::with_buckets(width, (largest / GROWTH.pow(growths)) as usize / (8 * stride(width)), growths)
    }

    fn with_buckets(width: usize, buckets: usize, growths: u32) -> Self {
        let buckets = buckets.max(1);
        let words = filled_for_random_reads(buckets * stride(width) + LINE_WORDS, AtomicU64::default);
        let origin = (words.as_ptr() as usize).wrapping_neg() / 8 % LINE_WORDS;
        Self { words, origin, buckets, width, growths }
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    /// How many entries it should be given before it grows, if it still may.
    pub(super) fn comfortable_load(&self) -> Option<u64> {
        (self.growths > 0).then(|| (self.buckets * shape(self.width).0 / 2) as u64)
    }

    pub(super) fn grow(&mut self) {
        let larger = Self::with_buckets(self.width, self.buckets * GROWTH as usize, self.growths - 1);
        let ((ways, head), mut key) = (shape(self.width), vec![0; self.width]);
        for bucket in self.words[self.origin..].chunks_exact(stride(self.width)).take(self.buckets) {
            for way in (0..ways).filter(|&way| entry_at(bucket, way).0 != 0) {
                let held = &bucket[head + way * self.width..];
                key.iter_mut().zip(held).for_each(|(word, held)| *word = held.load(Relaxed));
                larger.put(hash_of(&key), &key, entry_at(bucket, way));
            }
        }
        *self = larger;
    }

    #[inline(always)]
    fn place(&self, hash: u64, width: usize) -> usize {
        self.origin + ((u128::from(hash) * self.buckets as u128) >> 64) as usize * stride(width)
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, width: usize) -> &[AtomicU64] {
        &self.words[self.place(hash, width)..][..stride(width)]
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.words, self.place(hash, self.width));
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, key: &[u64]) -> Option<Range> {
        by_width!(key, read(self.bucket(hash, key.len()), key)).map(Entry::range)
    }

    /// Adds to what is known of the key, in place of the bucket's cheapest entry if it is new.
    #[inline]
    pub(super) fn put(&self, hash: u64, key: &[u64], entry: Entry) {
        by_width!(key, write(self.bucket(hash, key.len()), key, entry));
    }
}

#[inline(always)]
fn entry_at(bucket: &[AtomicU64], way: usize) -> Entry {
    let half = way + 1;
    Entry((bucket[half / 2].load(Relaxed) >> (half % 2 * 32)) as u32)
}

#[inline(always)]
fn find(bucket: &[AtomicU64], key: &[u64]) -> Option<usize> {
    let (ways, head) = shape(key.len());
    let holds = |way: usize| {
        key.iter().zip(&bucket[head + way * key.len()..]).all(|(word, held)| held.load(Relaxed) == *word)
    };
    (0..ways).find(|&way| holds(way) && entry_at(bucket, way).0 != 0)
}

#[inline(always)]
fn read(bucket: &[AtomicU64], key: &[u64]) -> Option<Entry> {
    let before = bucket[0].load(Acquire);
    let entry = entry_at(bucket, find(bucket, key)?);
    fence(Acquire);
    (before & 1 == 0 && bucket[0].load(Relaxed) == before).then_some(entry)
}

#[inline(always)]
fn write(bucket: &[AtomicU64], key: &[u64], mut entry: Entry) {
    let (ways, head) = shape(key.len());
    let before = bucket[0].load(Relaxed);
    if before & 1 == 1 || bucket[0].compare_exchange(before, before | 1, Acquire, Relaxed).is_err() {
        return;
    }
    fence(Release);
    let way = if let Some(way) = find(bucket, key) {
        let old = entry_at(bucket, way);
        entry = Entry::pack(old.range().and(entry.range()), old.work().max(entry.work()));
        way
    } else {
        let way = (0..ways).min_by_key(|&way| entry_at(bucket, way).work()).unwrap_or(0);
        key.iter().zip(&bucket[head + way * key.len()..]).for_each(|(word, held)| held.store(*word, Relaxed));
        way
    };
    let half = way + 1;
    let (word, shift) = (&bucket[half / 2], half % 2 * 32);
    word.store(word.load(Relaxed) & !(0xffff_ffff << shift) | u64::from(entry.0) << shift, Relaxed);
    let version = (before as u32).wrapping_add(2);
    bucket[0].store(bucket[0].load(Relaxed) & !0xffff_ffff | u64::from(version), Release);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range_of(number: u64) -> Range {
        Range { least: -((number % 2000) as Score), most: (number % 1999) as Score }
    }

    #[test]
    fn racing_threads_never_read_another_keys_entry() {
        for width in [1, 2, 5] {
            let table = Table::new(width, 200);
            let race = |seed| {
                let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                for _ in 0..100_000 {
                    let number = random.u64(..12) * 977;
                    let key = vec![number; width];
                    hits +=
                        table.get(0, &key).inspect(|range| assert_eq!(*range, range_of(number))).iter().len();
                    table.put(0, &key, Entry::new(range_of(number), random.u64(..9)));
                }
                assert!(hits > 0);
            };
            std::thread::scope(|scope| (0..3).for_each(|seed| drop(scope.spawn(move || race(seed)))));
        }
    }

    #[test]
    fn it_grows_within_its_memory_and_keeps_its_entries() {
        let mut table = Table::new(2, 5 << 20);
        let keys = || (0..100).map(|number| [7, number]);
        keys().for_each(|key| table.put(hash_of(&key), &key, Entry::new(range_of(key[1]), 1)));
        while table.comfortable_load().is_some() {
            table.grow();
        }
        assert!((3 << 20..=(4 << 20) + 64).contains(&table.bytes()));
        assert!(keys().all(|key| table.get(hash_of(&key), &key) == Some(range_of(key[1]))));
    }
}
