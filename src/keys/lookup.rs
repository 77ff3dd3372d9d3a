//! Finding many keys in the tiers of a sorted table, wherever those are.
//!
//! A key whose tier is in this rank's memory is found at once. Any other is a *question*, which
//! waits for the end of the round. It then goes to the rank that holds it, or, if its tier is too
//! large for memory, is sorted among the other questions so that each block is read once.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::sorted_tier::SortedTier;
use crate::error::Result;
use crate::game::Key;
use crate::runtime::bytes::{Bytes, put_number, put_word};
use crate::runtime::memory::give_back;
use crate::runtime::ranks::{Mail, garbled};
use crate::runtime::{Job, parallel};
use crate::table::{Code, SortedBlock, Table};

/// A key's code and its Grundy value or score, or in a tier that is not yet solved, its place in the whole tier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Found(pub(crate) u64);

impl Found {
    pub(crate) const MISSING: Self = Self(u64::MAX);

    #[inline]
    fn solved(codes: &[Code], extras: &[u32], place: usize) -> Self {
        Self(u64::from(codes[place].0) << 32 | u64::from(extras.get(place).copied().unwrap_or(0)))
    }

    #[inline]
    pub(crate) fn at<K>(tier: &SortedTier<K>, place: Option<usize>) -> Self {
        match place {
            None => Self::MISSING,
            Some(place) if !tier.is_solved => Self(tier.shares.global(place) as u64),
            Some(place) => Self::solved(&tier.codes, &tier.extras, place),
        }
    }

    #[inline]
    pub(crate) fn code(self) -> Code {
        Code((self.0 >> 32) as u32)
    }

    /// 0 where the game has neither.
    #[inline]
    pub(crate) fn extra(self) -> u32 {
        self.0 as u32
    }
}

/// Appends a key with its tier, as ranks send them.
#[inline]
pub(crate) fn put_key<K: Key>(bytes: &mut Vec<u8>, tier: u32, key: &K) {
    put_number(bytes, tier.into());
    let start = bytes.len() + 4;
    bytes.extend_from_slice(&[0; 4]);
    key.write(bytes);
    let length = (bytes.len() - start) as u32;
    bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Visits the keys that [`put_key`] wrote.
#[inline]
pub(crate) fn read_keys<K: Key>(bytes: &[u8], mut visit: impl FnMut(u32, K)) -> Result<()> {
    let mut bytes = Bytes(bytes);
    while let Some(tier) = bytes.number() {
        let key = bytes.half_word().and_then(|length| K::read(bytes.take(length.into())?));
        visit(tier as u32, key.ok_or_else(garbled)?);
    }
    Ok(())
}

/// A question for a tier on disk: the tier, the key, and the number of its answer.
type Waiting<K> = (u32, K, u32);

pub(crate) struct Lookup<K> {
    pub(crate) held: BTreeMap<u32, SortedTier<K>>,
    /// The table of each tier that is not held.
    filed: BTreeMap<u32, Arc<Table>>,
    /// The memory of each held tier, reckoned alike on all ranks.
    sizes: BTreeMap<u32, u64>,
    job: Job,
}

impl<K: Key> Lookup<K> {
    pub(crate) fn new(job: &Job) -> Self {
        Self { held: BTreeMap::new(), filed: BTreeMap::new(), sizes: BTreeMap::new(), job: job.clone() }
    }

    /// The memory that the held tiers take.
    pub(crate) fn bytes(&self) -> u64 {
        self.sizes.values().sum()
    }

    /// The memory that a question takes on its way, for keys of this footprint.
    pub(crate) fn question_bytes(footprint: u64) -> u64 {
        5 * footprint + 64
    }

    pub(crate) fn has_filed_tiers(&self) -> bool {
        !self.filed.is_empty()
    }

    /// Lets go of the tiers on disk, and of the held ones that are not `wanted`.
    pub(crate) fn keep_only(&mut self, wanted: &dyn Fn(u32) -> bool) {
        let before = self.bytes();
        self.filed.clear();
        self.held.retain(|&tier, _| wanted(tier));
        self.sizes.retain(|&tier, _| wanted(tier));
        give_back(before - self.bytes());
    }

    /// Takes this rank's share of a tier into memory, where it takes `bytes`.
    pub(crate) fn hold(&mut self, table: &Table, number: u32, bytes: u64) -> Result<()> {
        if let Some(tier) = table.tier(number) {
            self.held.insert(number, SortedTier::load(table, tier, &self.job.ranks)?);
            self.sizes.insert(number, bytes);
        }
        Ok(())
    }

    /// Answers questions on a tier from the disk.
    pub(crate) fn leave_filed(&mut self, table: Arc<Table>, tier: u32) {
        self.filed.insert(tier, table);
    }

    /// The tier in which to find a key at once, or else the rank to ask.
    #[inline]
    pub(crate) fn locate(&self, tier: u32, key: &K) -> Result<&SortedTier<K>, usize> {
        let own = self.job.ranks.own;
        let held = self.held.get(&tier).ok_or(own)?;
        match held.owner(key) {
            owner if owner == own => Ok(held),
            owner => Err(owner),
        }
    }

    /// Answers questions that were written by [`put_key`], with a word for each. Collective.
    pub(crate) fn ask(&self, questions: Vec<Mail>) -> Result<Vec<Mail>> {
        self.job.ranks.ask(questions, &|pieces| self.answer(pieces))
    }

    fn answer(&self, pieces: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let begun = parallel::map(pieces.len(), 1, &|run| self.answer_from_memory(&pieces[run.start]))?;
        drop(pieces);
        let mut waiting = Vec::with_capacity(begun.iter().map(|(_, waiting)| waiting.len()).sum());
        let (mut answers, mut ends) = (Vec::new(), Vec::new());
        for (found, left) in begun {
            let first = answers.len() as u32;
            waiting.extend(left.into_iter().map(|(tier, key, place)| (tier, key, first + place)));
            answers.extend(found.into_iter().map(|found| AtomicU64::new(found.0)));
            ends.push(first as usize..answers.len());
        }
        if !waiting.is_empty() {
            parallel::sort(&mut waiting);
            let length = (waiting.len() / (8 * rayon::current_num_threads())).max(1024);
            parallel::each(waiting.len(), length, &|run| self.answer_from_disk(&waiting[run], &answers))?;
        }
        parallel::map(ends.len(), 1, &|run| {
            let answers = &answers[ends[run.start].clone()];
            let mut bytes = Vec::with_capacity(size_of_val(answers));
            answers.iter().for_each(|answer| put_word(&mut bytes, answer.load(Relaxed)));
            Ok(bytes)
        })
    }

    fn answer_from_memory(&self, piece: &[u8]) -> Result<(Vec<Found>, Vec<Waiting<K>>)> {
        /// Look-ups whose cache misses overlap.
        const BATCH: usize = 256;
        let (mut found, mut waiting, mut here) = (Vec::new(), Vec::new(), Vec::new());
        read_keys(piece, |number, key: K| {
            match self.held.get(&number) {
                Some(tier) => here.push((tier, key.mix(), key, found.len())),
                None => waiting.push((number, key, found.len() as u32)),
            }
            found.push(Found::MISSING);
        })?;
        for batch in here.chunks_mut(BATCH) {
            batch.iter().for_each(|(tier, hash, ..)| tier.prefetch_slot(*hash));
            batch.iter_mut().for_each(|(tier, hash, ..)| *hash = tier.likely_place(*hash) as u64);
            for (tier, likely_place, key, place) in batch {
                found[*place] = Found::at(tier, tier.confirm(key, *likely_place as usize));
            }
        }
        Ok((found, waiting))
    }

    fn answer_from_disk(&self, sorted: &[Waiting<K>], answers: &[AtomicU64]) -> Result<()> {
        let mut bytes = Vec::new();
        for questions in sorted.chunk_by(|one, other| one.0 == other.0) {
            let number = questions[0].0;
            let Some((table, tier)) =
                self.filed.get(&number).and_then(|table| Some((table, table.tier(number)?)))
            else {
                continue;
            };
            let (mut block, mut place) = (None::<SortedBlock>, 0);
            for (_, key, answer) in questions {
                bytes.clear();
                key.write(&mut bytes);
                if block.as_ref().is_none_or(|block| block.key(block.codes.len() - 1) < &bytes[..]) {
                    self.job.check()?;
                    let next = table.block_for_key(tier, &bytes)?;
                    (block, place) = (next.map(|block| table.sorted_block(tier, block)).transpose()?, 0);
                }
                if let Some((block, found)) =
                    block.as_ref().and_then(|block| Some((block, block.find(&bytes, place)?)))
                {
                    place = found;
                    answers[*answer as usize]
                        .store(Found::solved(&block.codes, &block.extras, place).0, Relaxed);
                }
            }
        }
        Ok(())
    }
}
