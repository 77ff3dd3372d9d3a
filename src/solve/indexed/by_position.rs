//! The indexed engine's general path: one position at a time, with two bytes for each number in memory.
//!
//! With un-moves it runs the wavefront. Without them it iterates forward, in one pass for each remoteness.

use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::numbering::{NOT_LIVE, Numbering, WON_AT_ONCE};
use super::output;
use super::sweep::{Seen, Sweep, Wanted, value_of};
use super::window::{STRIPE, Window};
use crate::error::{Error, Result};
use crate::game::Value;
use crate::runtime::parallel;
use crate::solve::snapshot::{self, Wave};
use crate::solve::states::{Exits, Flagged, State, States};
use crate::solve::wavefront::{Wavefront, check_remoteness};
use crate::solve::workspace::Workspace;
use crate::table::{Code, DENSE_BLOCK};

/// What a rank needs for a tier of this many numbers that has moves within it: the states, and
/// about as much as half of that for the lists of the positions that are about to be settled.
pub(in crate::solve) fn cycle_memory(numbers: u64, ranks: usize) -> u64 {
    own_numbers(numbers, ranks).saturating_mul(3)
}

/// The most of some consecutive numbers that are one rank's.
fn own_numbers(numbers: u64, ranks: usize) -> u64 {
    numbers.min((numbers / ranks as u64).saturating_add(STRIPE as u64))
}

/// Solves the first `unsolved` tiers. Collective.
pub(super) fn solve(game: &dyn Numbering, tiers: &[u64], unsolved: usize, work: &Workspace) -> Result<()> {
    let (ranks, room) = (work.ranks.count, work.room);
    let fits = |count: u64| cycle_memory(count, ranks) <= room;
    let largest =
        own_numbers(tiers[..unsolved].iter().copied().filter(|&count| fits(count)).max().unwrap_or(0), ranks);
    // A quarter of the room is for questions, and the lists may take more than their usual share.
    let lists = if game.can_go_backward() { 3 * largest } else { 0 };
    let capacity =
        ((room - room / 4).saturating_sub(lists) / 2).max(largest).max(DENSE_BLOCK as u64) as usize;
    let spare = (room - room / 8).saturating_sub(2 * capacity as u64 + lists);
    let mut window = Window::new(game, tiers, capacity, spare, work);
    for (tier, &count) in tiers[..unsolved].iter().enumerate().rev() {
        let numbers = window.starts[tier]..window.starts[tier + 1];
        // A tier that is too large goes in parts, which works if no move stays in it.
        let part = if fits(count) { numbers.len().max(1) } else { capacity / DENSE_BLOCK * DENSE_BLOCK };
        let written = work.table().open_blocks() * DENSE_BLOCK;
        for first in numbers.clone().step_by(part).filter(|first| first + part > numbers.start + written) {
            window.move_to(first..numbers.end.min(first + part), numbers.end)?;
            let states = window.states();
            let sweep = Sweep { game, window: &window, states: &states, tier: numbers.clone(), work };
            Solver { sweep, reported: AtomicU64::new(0) }.solve()?;
            let within = (first - numbers.start) as u64..(states.numbers.end - numbers.start) as u64;
            output::write(within, &|some, visit| values(&states, numbers.start, some, visit), work)?;
            if states.numbers.end < numbers.end {
                work.save_if_due()?;
            }
        }
        work.end_tier(tier as u32, count, false)?;
    }
    Ok(())
}

/// This rank's values among some numbers of the tier that begins at `start`.
fn values(states: &States<AtomicU16>, start: usize, within: Range<u64>, visit: &mut dyn FnMut(usize, Value)) {
    let numbers = start + within.start as usize..start + within.end as usize;
    for number in states.shares.stripes(numbers.clone()).flatten() {
        let state = states.of(number);
        if state.get() != NOT_LIVE && state.get() != WON_AT_ONCE && state.code() != Code::LOSS_IN_2 {
            visit(number - numbers.start, state.code().value());
        }
    }
}

/// The work on the numbers in hand.
struct Solver<'a> {
    sweep: Sweep<'a>,
    reported: AtomicU64,
}

/// What a pass has found.
#[derive(Default)]
struct Pass {
    /// The least remoteness at which anything more can be settled.
    soonest: Option<u32>,
    has_moves_within: bool,
}

impl Solver<'_> {
    /// How many positions will be settled is not known ahead, so progress is capped and then topped up.
    fn progress(&self, own_units: u64) -> Result<()> {
        let (work, count) = (self.sweep.work, self.sweep.states.numbers.len() as u64);
        let units = own_units * work.ranks.count as u64;
        work.job.advance(units.min(count.saturating_sub(self.reported.fetch_add(units, Relaxed))))
    }

    fn solve(&self) -> Result<()> {
        let Sweep { game, states, window, work, .. } = self.sweep;
        let is_whole = states.numbers == self.sweep.tier;
        let restored = if is_whole { snapshot::restore(states, work)? } else { None };
        if restored.is_none() {
            let runs = states.runs(STRIPE);
            parallel::each(runs.len(), 1, &|task| {
                let run = runs[task.start].clone();
                game.set_immediate_states(
                    run.start,
                    states.of_run(run.clone()),
                    is_whole && game.can_go_backward(),
                );
                self.progress(run.len() as u64 / 8)
            })?;
            window
                .immediate_wins
                .iter()
                .try_for_each(|immediate_wins| immediate_wins.learn(states, work.ranks))?;
        }
        if is_whole && game.can_go_backward() && !self.seems_to_have_no_cycles() {
            self.settle_by_unmoves(restored.map_or_else(|| self.count_moves(), Ok)?)?;
        } else {
            self.settle_by_passes(restored.unwrap_or_default(), is_whole)?;
        }
        self.progress(states.numbers.len() as u64)
    }

    /// Whether all moves of a sample leave the tier. Then one pass is likely to settle it, with no lists or un-moves.
    /// The sample depends on the rules alone, so every rank and every resumed solve goes the same way.
    fn seems_to_have_no_cycles(&self) -> bool {
        const SAMPLE: usize = 101;
        const FEWEST_OPEN: usize = 16;
        let (game, tier, mut targets) = (self.sweep.game, &self.sweep.tier, Vec::new());
        let sample = tier.clone().step_by((tier.len() / SAMPLE) | 1);
        let open: Vec<usize> = sample.filter(|&number| game.immediate_state(number).is_none()).collect();
        for &number in &open {
            game.expand(number, &mut targets);
        }
        open.len() >= FEWEST_OPEN && !targets.iter().any(|target| tier.contains(&target.place()))
    }

    /// Symmetric moves are counted once in both directions, which makes the two counts agree.
    fn count_moves(&self) -> Result<Wave> {
        let Sweep { states, window, work, .. } = self.sweep;
        let listed = AtomicU64::new(0);
        let count = |exits: &mut Exits, Seen { number, best_exit, within, .. }: Seen| {
            let moves = without_repeats(within);
            if moves >= AtomicU16::LIMIT as usize {
                return Err(Error::TooLarge(format!(
                    "a position has over {} moves, which is this engine's limit",
                    AtomicU16::LIMIT
                )));
            }
            let grown = exits.begin(states.of(number), number, best_exit, moves as u32);
            if grown > 0 {
                let bytes = window.bytes() + listed.fetch_add(grown, Relaxed);
                work.job.require_memory(bytes, "working backward through the game's cycles")?;
            }
            Ok(())
        };
        let exits = self.sweep.run(Wanted::Exits, &count, &|numbers| self.progress(numbers / 2))?;
        Ok(Wave { exits: exits.into_iter().fold(Exits::default(), Exits::merged), ..Wave::default() })
    }

    fn settle_by_unmoves(&self, wave: Wave) -> Result<()> {
        let Sweep { game, states, window, work, .. } = self.sweep;
        let predecessors = |number: usize, found: &mut Vec<Flagged>| {
            let known = found.len();
            game.origins(number, found);
            let mut kept = known;
            for place in known..found.len() {
                found[kept] = found[place];
                kept += usize::from(states.numbers.contains(&found[place].place()));
            }
            let distinct = without_repeats(&mut found[known..kept]);
            found.truncate(known + distinct);
        };
        let progress = |units| self.progress(units);
        Wavefront { states, predecessors: &predecessors, progress: &progress, bytes: window.bytes(), work }
            .settle(wave)
    }

    /// Without un-moves, each remoteness takes a pass over the positions that are still open.
    fn settle_by_passes(&self, mut wave: Wave, is_whole: bool) -> Result<()> {
        let Sweep { states, work, .. } = self.sweep;
        loop {
            let plies = wave.plies.saturating_add(1);
            check_remoteness::<AtomicU16>(plies)?;
            let settle = |pass: &mut Pass, Seen { number, best_exit, within, states: targets }: Seen| {
                let values = within
                    .iter()
                    .zip(targets)
                    .map(|(target, &state)| value_of(state).before_move(target.flag()));
                let best = values.max().max(best_exit).unwrap_or(Value::Draw);
                pass.has_moves_within |= !within.is_empty();
                let remoteness = best.remoteness().unwrap_or(u32::MAX);
                if within.is_empty() || remoteness <= plies {
                    check_remoteness::<AtomicU16>(best.remoteness().unwrap_or(0))?;
                    states.of(number).set(AtomicU16::SETTLED + Code::of(best).0);
                    pass.soonest = Some(plies + 1);
                } else if remoteness < pass.soonest.unwrap_or(u32::MAX) {
                    pass.soonest = Some(remoteness);
                }
                Ok(())
            };
            let passes = self.sweep.run(Wanted::AllStates, &settle, &|numbers| {
                self.progress(numbers / u64::from(1 + plies * plies))
            })?;
            if !work.ranks.any(passes.iter().any(|pass| pass.has_moves_within))? {
                return Ok(());
            }
            if !is_whole {
                let bytes = cycle_memory(self.sweep.tier.len() as u64, work.ranks.count);
                return work.require(bytes, "a tier with cycles", &mut || work.save(&mut || Ok(())));
            }
            let soonest = passes.iter().filter_map(|pass| pass.soonest).min();
            let Some(soonest) = work.ranks.gather(soonest)?.into_iter().flatten().min() else {
                return Ok(());
            };
            wave.plies = soonest - 1;
            snapshot::save_if_due(&wave, states, work)?;
        }
    }
}

/// Moves the distinct items to the front, and counts them.
#[inline]
fn without_repeats(list: &mut [Flagged]) -> usize {
    let (mut kept, mut hashes_seen) = (0, [0u64; 4]);
    for place in 0..list.len() {
        let item = list[place];
        let hash = (item.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
        if hashes_seen[hash / 64] >> (hash % 64) & 1 == 0 || !list[..kept].contains(&item) {
            hashes_seen[hash / 64] |= 1 << (hash % 64);
            list[kept] = item;
            kept += 1;
        }
    }
    kept
}
