//! The states in memory: this rank's share of the numbers in hand, and of as many later ones as fit.
//!
//! Any other number's state is asked of the rank that owns it, which reads the table if it has to.

use std::ops::Range;
use std::sync::atomic::AtomicU16;

use super::immediate_wins::ImmediateWins;
use super::numbering::{NOT_LIVE, Numbering};
use crate::error::Result;
use crate::runtime::bytes::words;
use crate::runtime::memory::{filled_for_random_reads, prefetch};
use crate::runtime::parallel;
use crate::runtime::ranks::{Mail, Shares};
use crate::solve::states::{State, States};
use crate::solve::workspace::Workspace;
use crate::table::{DENSE_BLOCK, DenseBlock, Table};

/// The numbers that are dealt to a rank at a time, and that a thread takes at a time.
pub(super) const STRIPE: usize = 1 << 13;

pub(super) struct Window<'a> {
    game: &'a dyn Numbering,
    /// The first number of each tier, and then the end of the index.
    pub(super) starts: Vec<usize>,
    pub(super) shares: Shares,
    states: Vec<AtomicU16>,
    /// The local number of the first of the states.
    base: usize,
    /// The local numbers whose states mean something.
    held: Range<usize>,
    /// The numbers that are being solved.
    in_hand: Range<usize>,
    pub(super) immediate_wins: Option<ImmediateWins>,
    work: &'a Workspace<'a>,
}

/// Reads states from the table, keeping the last block.
#[derive(Default)]
struct Reader {
    tier: Option<(usize, Table)>,
    block: Option<(Range<usize>, DenseBlock)>,
}

impl<'a> Window<'a> {
    /// A window of at most `capacity` states, which may take `spare` bytes more to ask fewer questions.
    pub(super) fn new(
        game: &'a dyn Numbering,
        tiers: &[u64],
        capacity: usize,
        spare: u64,
        work: &'a Workspace<'a>,
    ) -> Self {
        let mut end = 0;
        let starts =
            [0].into_iter().chain(tiers.iter().map(|&count| (end += count as usize, end).1)).collect();
        let shares = Shares::new(STRIPE, work.ranks);
        let states = filled_for_random_reads(shares.locals(0..end).len().min(capacity), AtomicU16::default);
        let immediate_wins = ImmediateWins::new(end, work.ranks, spare);
        Self { game, starts, shares, states, base: 0, held: 0..0, in_hand: 0..0, immediate_wins, work }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.states[..]) as u64 + self.immediate_wins.as_ref().map_or(0, ImmediateWins::bytes)
    }

    fn end(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// Takes some numbers in hand. The solved ones from `solved` on stay in memory as far as they adjoin them and fit.
    pub(super) fn move_to(&mut self, numbers: Range<usize>, solved: usize) -> Result<()> {
        let (own, capacity) = (self.shares.locals(numbers.clone()), self.states.len());
        let later = if numbers.end == solved { self.shares.locals(solved..self.end()).len() } else { 0 };
        let adjoining = if self.held.start == own.end { self.held.len().min(later) } else { 0 };
        self.in_hand = numbers;
        if adjoining > 0 && own.start >= self.base {
            self.held = own.start..own.end + adjoining;
            return Ok(());
        }
        // Room is left for the next tiers, so that small ones do not each move the whole window.
        let spare = capacity - own.len();
        let wanted = later.min(if own.end + later <= capacity { spare } else { spare - spare / 4 });
        let (kept, base) = (adjoining.min(wanted), (own.end + wanted).saturating_sub(capacity));
        for local in (own.end..own.end + kept).rev() {
            self.states[local - base].set(self.states[local - self.base].get());
        }
        (self.base, self.held) = (base, own.start..own.end + wanted);
        parallel::each(wanted - kept, 8 * STRIPE, &|run| {
            let mut reader = Reader::default();
            for local in run.map(|offset| own.end + kept + offset) {
                self.states[local - base].set(self.read(self.shares.global(local), &mut reader)?);
            }
            Ok(())
        })
    }

    pub(super) fn states(&self) -> States<'_, AtomicU16> {
        let own = self.shares.locals(self.in_hand.clone());
        States::new(
            &self.states[own.start - self.base..own.end - self.base],
            self.shares,
            self.in_hand.clone(),
        )
    }

    #[inline]
    pub(super) fn prefetch(&self, number: usize) {
        prefetch(&self.states, self.shares.local(number).wrapping_sub(self.base));
    }

    /// Whether this rank has a number's state in memory.
    #[inline]
    fn has(&self, number: usize) -> bool {
        self.shares.is_own(number) && self.held.contains(&self.shares.local(number))
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Option<u32> {
        self.has(number).then(|| self.states[self.shares.local(number) - self.base].get())
    }

    /// A state from the finished tiers of the table.
    fn read(&self, number: usize, reader: &mut Reader) -> Result<u32> {
        let tier = self.starts.partition_point(|&start| start <= number) - 1;
        if number >= self.end() {
            return Ok(NOT_LIVE);
        }
        if let Some(state) = self.game.immediate_state(number) {
            return Ok(state);
        }
        if reader.block.as_ref().is_none_or(|(numbers, _)| !numbers.contains(&number)) {
            self.work.job.check()?;
            let table = match reader.tier.take().filter(|(open, _)| *open == tier) {
                Some((_, table)) => table,
                None if self.work.table().has(tier as u32) => self.work.table().read_back(tier as u32)?,
                // The move is to an unsolved tier, which is for the caller to refuse.
                None => return Ok(0),
            };
            let place = (number - self.starts[tier]) / DENSE_BLOCK;
            let (first, block) =
                (self.starts[tier] + place * DENSE_BLOCK, table.dense_block(&table.tiers[0], place)?);
            (reader.tier, reader.block) = (Some((tier, table)), Some((first..first + block.len(), block)));
        }
        Ok(reader
            .block
            .as_ref()
            .map_or(0, |(numbers, block)| AtomicU16::SETTLED + block.get(number - numbers.start).0))
    }

    /// Answers questions that are numbers as words, with a state in two bytes for each. Collective.
    pub(super) fn ask(&self, questions: Vec<Mail>) -> Result<Vec<Mail>> {
        self.work.ranks.ask(questions, &|pieces| self.answer(&pieces))
    }

    fn answer(&self, pieces: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
        const LOOK_AHEAD: usize = 16;
        let begun = parallel::map(pieces.len(), 1, &|run| {
            let (numbers, mut waiting) = (words(&pieces[run.start]), Vec::new());
            let mut ahead = numbers.clone().skip(LOOK_AHEAD);
            let state = |(place, number): (usize, u64)| {
                ahead.next().inspect(|&number| self.prefetch(number as usize));
                let state = self.get(number as usize).unwrap_or_else(|| {
                    waiting.push((number as usize, run.start as u32, place as u32));
                    0
                });
                AtomicU16::new(state as u16)
            };
            Ok((numbers.enumerate().map(state).collect::<Vec<_>>(), waiting))
        })?;
        let (states, waiting): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
        let mut waiting = waiting.concat();
        if !waiting.is_empty() {
            // In order, so that each block is read once.
            parallel::sort(&mut waiting);
            parallel::each(
                waiting.len(),
                (waiting.len() / (8 * rayon::current_num_threads())).max(1024),
                &|run| {
                    let mut reader = Reader::default();
                    for same in waiting[run].chunk_by(|one, other| one.0 == other.0) {
                        let state = self.read(same[0].0, &mut reader)?;
                        same.iter()
                            .for_each(|&(_, piece, place)| states[piece as usize][place as usize].set(state));
                    }
                    Ok(())
                },
            )?;
        }
        let as_bytes = |states: Vec<AtomicU16>| {
            states
                .into_iter()
                .map(|state| state.into_inner().to_le_bytes())
                .collect::<Vec<_>>()
                .into_flattened()
        };
        Ok(states.into_iter().map(as_bytes).collect())
    }
}
