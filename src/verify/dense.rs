//! The full check of a dense table, or of one of rows. It is first unpacked to a byte for each number, with what the
//! table leaves out filled in by the rules. What does not fit in memory is read from a depot, in order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::NumberChecks;
use crate::error::{Error, Result};
use crate::game::Value;
use crate::probe::Solution;
use crate::runtime::Job;
use crate::runtime::depot::{Depot, Life, Ticket};
use crate::runtime::memory::{filled_for_random_reads, prefetch};
use crate::runtime::parallel::{self, lock};
use crate::table::{Code, DENSE_BLOCK, Layout};

/// A number with no live position, and one whose code does not fit a byte.
const NOT_LIVE: u8 = u8::MAX;
const WIDE: u8 = u8::MAX - 1;

/// Numbers that a thread takes at a time.
const CHUNK: usize = 1 << 10;
/// Numbers on a page of the depot.
const PAGE: usize = 1 << 16;

struct Checker<'a> {
    game: &'a dyn NumberChecks,
    solution: &'a Solution,
    job: &'a Job,
}

/// Some positions with their moves.
#[derive(Default)]
struct Expanded {
    /// Each one's number and byte, its best move that ends the game, and where its other moves end.
    positions: Vec<(u64, u8, Option<Value>, usize)>,
    /// A move's number, and whether the turn is kept.
    targets: Vec<(u64, bool)>,
}

/// Counts the live positions.
pub(super) fn verify(game: &dyn NumberChecks, solution: &Solution, job: &Job) -> Result<u64> {
    let (checker, count) = (Checker { game, solution, job }, solution.table.count());
    job.begin("unpacking the table", Some(count));
    if count <= job.room() - job.room() / 8 {
        checker.in_memory(count as usize)
    } else {
        checker.on_disk(count as usize)
    }
}

fn live(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte != NOT_LIVE).count() as u64
}

impl Checker<'_> {
    fn unpack(&self, first: usize, bytes: &mut [u8]) -> Result<()> {
        let mut stored = Vec::with_capacity(bytes.len());
        self.solution.dense_codes(first as u64, bytes.len(), &mut stored)?;
        for ((number, byte), code) in (first as u64..).zip(&mut *bytes).zip(stored) {
            *byte = match self.game.is_won_at_once(number) {
                None => NOT_LIVE,
                // Rows store these too.
                Some(true) if code != Code::WIN_IN_1 && self.solution.layout() == Layout::Rows => {
                    return Err(self.wrong(number));
                }
                Some(true) => Code::WIN_IN_1.0 as u8,
                Some(false) if code == Code::WIN_IN_1 => return Err(self.wrong(number)),
                Some(false) => code.0.min(WIDE.into()) as u8,
            };
        }
        self.job.advance(bytes.len() as u64)
    }

    fn wrong(&self, number: u64) -> Error {
        self.solution.explain(&self.game.numbered_position(number))
    }

    fn expand(&self, first: usize, bytes: &[u8], expanded: &mut Expanded) {
        // A win in 1 was just found by the rules themselves, so there is nothing stored to check.
        let is_stored = |byte: u8| byte != NOT_LIVE && Code(byte.into()) != Code::WIN_IN_1;
        for (number, &byte) in (first as u64..).zip(bytes).filter(|&(_, &byte)| is_stored(byte)) {
            let best = self.game.plain_moves(number, &mut expanded.targets);
            expanded.positions.push((number, byte, best, expanded.targets.len()));
        }
    }

    fn value(&self, number: u64, byte: u8) -> Option<Value> {
        match byte {
            NOT_LIVE => None,
            WIDE => self.solution.dense_code(number).ok().flatten().map(Code::value),
            code => Some(Code(code.into()).value()),
        }
    }

    /// Checks the positions, given their targets' bytes by place and number, and empties the lists.
    #[inline]
    fn check(&self, expanded: &mut Expanded, byte_of: impl Fn(usize, u64) -> u8) -> Result<()> {
        let mut first = 0;
        for (number, byte, best, end) in expanded.positions.drain(..) {
            let better = |best: Option<Value>, place: usize| {
                let (target, extra_turn) = expanded.targets[place];
                Some(best.max(Some(self.value(target, byte_of(place, target))?.before_move(extra_turn))))
            };
            if (first..end).try_fold(best, better) != Some(self.value(number, byte)) {
                return Err(self.wrong(number));
            }
            first = end;
        }
        expanded.targets.clear();
        Ok(())
    }

    fn in_memory(&self, count: usize) -> Result<u64> {
        const BATCH: usize = 64;
        let mut bytes = filled_for_random_reads(count, || 0);
        parallel::each_mut(&mut bytes, DENSE_BLOCK, &|first, bytes| self.unpack(first, bytes))?;
        self.job.begin("rechecking values", Some(count as u64));
        parallel::each(count, DENSE_BLOCK, &|run| {
            let mut expanded = Expanded::default();
            for (first, batch) in (run.start..).step_by(BATCH).zip(bytes[run.clone()].chunks(BATCH)) {
                self.expand(first, batch, &mut expanded);
                expanded.targets.iter().for_each(|&(target, _)| prefetch(&bytes, target as usize));
                self.check(&mut expanded, |_, target| {
                    bytes.get(target as usize).copied().unwrap_or(NOT_LIVE)
                })?;
            }
            self.job.advance(run.len() as u64)
        })?;
        Ok(live(&bytes))
    }

    fn on_disk(&self, count: usize) -> Result<u64> {
        /// The memory that a move takes on its way.
        const MOVE_BYTES: u64 = 64;
        let depot = Depot::passing(self.job);
        depot.reserve(u64::MAX)?;
        let unpacked = parallel::map(count, PAGE, &|run| {
            let mut bytes = vec![0; run.len()];
            self.unpack(run.start, &mut bytes)?;
            Ok((live(&bytes), depot.put(bytes, Life::Long)?))
        })?;
        let (live, pages): (Vec<u64>, Vec<Ticket>) = unpacked.into_iter().unzip();
        self.job.begin("rechecking values", Some(count as u64));
        let (mut round, mut moves) = (Vec::new(), 0);
        for (first, &page) in (0..).step_by(PAGE).zip(&pages) {
            let bytes = depot.get(page)?;
            for (first, part) in (first..).step_by(PAGE / 4).zip(bytes.chunks(PAGE / 4)) {
                let expanded = parallel::map(part.len(), CHUNK, &|run| {
                    let mut expanded = Expanded::default();
                    self.expand(first + run.start, &part[run.clone()], &mut expanded);
                    self.job.advance(run.len() as u64).map(|()| expanded)
                })?;
                moves +=
                    expanded.iter().map(|chunk| chunk.targets.len() + chunk.positions.len()).sum::<usize>();
                round.extend(expanded.into_iter().filter(|chunk| !chunk.positions.is_empty()));
                if first + part.len() == count
                    || moves as u64 > (self.job.room() / 4 * 3 / MOVE_BYTES).min(1 << 30)
                {
                    self.check_round(std::mem::take(&mut round), &pages, &depot)?;
                    moves = 0;
                }
            }
        }
        Ok(live.iter().sum())
    }

    /// Sorts the targets by page, so that each page is read once.
    fn check_round(&self, round: Vec<Expanded>, pages: &[Ticket], depot: &Depot) -> Result<()> {
        let targets = round.iter().flat_map(|chunk| &chunk.targets);
        let (mut by_page, mut found) = (vec![Vec::new(); pages.len()], Vec::new());
        for &(target, _) in targets {
            if let Some(wanted) = by_page.get_mut(target as usize / PAGE) {
                wanted.push((found.len() as u32, (target as usize % PAGE) as u16));
            }
            found.push(AtomicU8::new(NOT_LIVE));
        }
        parallel::each(pages.len(), 1, &|run| {
            if !by_page[run.start].is_empty() {
                let bytes = depot.get(pages[run.start])?;
                for &(place, offset) in &by_page[run.start] {
                    found[place as usize]
                        .store(bytes.get(usize::from(offset)).copied().unwrap_or(NOT_LIVE), Relaxed);
                }
            }
            self.job.check()
        })?;
        let mut first = 0;
        let placed = |chunk: Expanded| (first, first += chunk.targets.len(), Mutex::new(chunk));
        let round: Vec<_> = round.into_iter().map(placed).collect();
        parallel::each(round.len(), 1, &|run| {
            let (first, (), chunk) = &round[run.start];
            self.check(&mut lock(chunk), |place, _| found[first + place].load(Relaxed))
        })
    }
}
