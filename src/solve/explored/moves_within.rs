//! The moves within a tier, turned round so that each position lists where it is reached from.
//!
//! Moves are found by origin and wanted by target, and there are several for each position. So they
//! wait in a scratch file, sorted into buckets of targets, and only the packed result is in memory.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;
use tempfile::SpooledTempFile;

use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::bytes::{Bytes, put_number};
use crate::runtime::parallel::{lock, unlocked};
use crate::solve::states::Flagged;

const BUCKETS: usize = 256;
/// More bytes of moves than this always go to disk, where there is one.
const KEPT_IN_MEMORY: u64 = if crate::runtime::IS_BROWSER { u64::MAX } else { 8 << 20 };
/// Targets that share one offset into a bucket's lists.
const GROUP: usize = 4;

/// A move's target by its local number, and its origin as a [`Flagged`].
type Move = [u32; 2];

pub(super) struct MoveSpool {
    /// The file, and where each bucket's runs are in it.
    file: Mutex<(SpooledTempFile, Vec<Vec<Range<u64>>>)>,
    folder: PathBuf,
    bucket_bits: u32,
}

impl MoveSpool {
    pub(super) fn new(positions: usize, folder: &Path, memory: u64) -> Self {
        let bucket_bits = positions.div_ceil(BUCKETS).next_power_of_two().ilog2().max(10);
        let runs = vec![Vec::new(); positions.div_ceil(1 << bucket_bits)];
        Self {
            file: Mutex::new((
                tempfile::spooled_tempfile_in(memory.min(KEPT_IN_MEMORY) as usize, folder),
                runs,
            )),
            folder: folder.to_owned(),
            bucket_bits,
        }
    }

    pub(super) fn add(&self, moves: &[Move]) -> Result<()> {
        let (sorted, ends) = sorted_by(moves, BUCKETS, |[target, _]| (target >> self.bucket_bits) as usize);
        let bytes: Vec<[[u8; 4]; 2]> = sorted.into_iter().map(|entry| entry.map(u32::to_le_bytes)).collect();
        let (file, runs) = &mut *lock(&self.file);
        let written = file
            .stream_position()
            .and_then(|offset| file.write_all(bytes.as_flattened().as_flattened()).map(|()| offset));
        let offset = written.map_err(Error::file("write a scratch file in", &self.folder))?;
        let place = |moves: usize| offset + (moves * size_of::<Move>()) as u64;
        for (bucket, runs) in
            runs.iter_mut().enumerate().filter(|&(bucket, _)| ends[bucket] < ends[bucket + 1])
        {
            runs.push(place(ends[bucket])..place(ends[bucket + 1]));
        }
        Ok(())
    }

    pub(super) fn into_origins(self, job: &Job) -> Result<Origins> {
        let (file, runs) = unlocked(self.file);
        let file = Mutex::new(file);
        let turn_round = |(bucket, runs): (usize, &Vec<Range<u64>>)| {
            let mut bytes = vec![0; runs.iter().map(|run| (run.end - run.start) as usize).sum()];
            let mut rest = &mut bytes[..];
            for run in runs {
                let part;
                (part, rest) = rest.split_at_mut((run.end - run.start) as usize);
                let mut file = lock(&file);
                file.seek(SeekFrom::Start(run.start))
                    .and_then(|_| file.read_exact(part))
                    .map_err(Error::file("read a scratch file in", &self.folder))?;
            }
            let moves: Vec<Move> =
                bytes.as_chunks().0.as_chunks().0.iter().map(|entry| entry.map(u32::from_le_bytes)).collect();
            drop(bytes);
            job.check().map(|()| Bucket::new(&moves, bucket << self.bucket_bits, 1 << self.bucket_bits))
        };
        Ok(Origins {
            buckets: runs.par_iter().enumerate().with_max_len(1).map(turn_round).collect::<Result<_>>()?,
            bucket_bits: self.bucket_bits,
        })
    }
}

/// A counting sort. Group `g` of the result lies between entries `g` and `g + 1` of the second list.
fn sorted_by(moves: &[Move], groups: usize, group: impl Fn(Move) -> usize) -> (Vec<Move>, Vec<usize>) {
    let mut ends = vec![0; groups + 2];
    moves.iter().for_each(|&entry| ends[group(entry) + 2] += 1);
    (2..ends.len()).for_each(|place| ends[place] += ends[place - 1]);
    let mut sorted = vec![[0; 2]; moves.len()];
    for &entry in moves {
        let next = &mut ends[group(entry) + 1];
        sorted[*next] = entry;
        *next += 1;
    }
    (sorted, ends)
}

/// For each target, the length in bytes of its list, then each origin's distance from the one before.
/// The first is from the target itself, and signed. Near keys tend to have moves between them.
struct Bucket {
    lists: Vec<u8>,
    group_offsets: Vec<u32>,
    /// 1 if no move gives an extra turn, so that the flags are left out.
    shift: u32,
}

impl Bucket {
    fn new(moves: &[Move], first_target: usize, targets: usize) -> Self {
        let (mut sorted, ends) = sorted_by(moves, targets, |[target, _]| target as usize - first_target);
        let shift = !moves.iter().fold(0, |flags, [_, origin]| flags | origin) & 1;
        let (mut lists, mut group_offsets, mut list) = (Vec::new(), Vec::new(), Vec::new());
        for target in 0..targets {
            if target % GROUP == 0 {
                group_offsets
                    .push(u32::try_from(lists.len()).expect("a 256th of a tier's moves take under 4 GiB"));
            }
            let moves = &mut sorted[ends[target]..ends[target + 1]];
            moves.sort_unstable_by_key(|[_, origin]| *origin);
            if let Some(&[_, first]) = moves.first() {
                let distance =
                    (i64::from(first) - Flagged::new(first_target + target, false).0 as i64) >> shift;
                put_number(&mut list, (distance << 1 ^ distance >> 63) as u64);
            }
            moves
                .windows(2)
                .for_each(|pair| put_number(&mut list, u64::from(pair[1][1] - pair[0][1]) >> shift));
            put_number(&mut lists, list.len() as u64);
            lists.append(&mut list);
        }
        Self { lists: lists.as_slice().to_vec(), group_offsets, shift }
    }
}

pub(super) struct Origins {
    buckets: Vec<Bucket>,
    bucket_bits: u32,
}

impl Origins {
    /// About what the lists of this many moves take, in bytes.
    pub(super) fn memory(moves: u64) -> u64 {
        moves.saturating_mul(3)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buckets
            .iter()
            .map(|bucket| (bucket.lists.len() + size_of_val(&bucket.group_offsets[..])) as u64)
            .sum()
    }

    /// Appends the origins of the moves to a position.
    pub(super) fn append(&self, target: usize, found: &mut Vec<Flagged>) {
        let (bucket, within) = (&self.buckets[target >> self.bucket_bits], target % (1 << self.bucket_bits));
        let mut lists = Bytes(&bucket.lists[bucket.group_offsets[within / GROUP] as usize..]);
        let next_list = || lists.number().and_then(|length| lists.take(length));
        let mut list = Bytes(std::iter::from_fn(next_list).nth(within % GROUP).unwrap_or_default());
        let Some(folded) = list.number() else { return };
        let distance = folded >> 1 ^ (folded & 1).wrapping_neg();
        let mut origin = Flagged::new(target, false).0.wrapping_add(distance << bucket.shift);
        found.push(Flagged(origin));
        while let Some(distance) = list.number() {
            origin += distance << bucket.shift;
            found.push(Flagged(origin));
        }
    }
}
