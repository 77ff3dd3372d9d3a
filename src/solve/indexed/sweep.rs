//! A pass over the open positions in hand, which finds the states that each one's moves lead to.

use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::numbering::{NOT_LIVE, Numbering, WON_AT_ONCE};
use super::window::Window;
use crate::error::Result;
use crate::game::Value;
use crate::game::fault::{LOWER_TIER, NO_MOVES};
use crate::runtime::bytes::put_word;
use crate::runtime::parallel;
use crate::runtime::ranks::Mail;
use crate::solve::states::{Flagged, State, States};
use crate::solve::workspace::Workspace;
use crate::table::Code;

/// Numbers whose successors' cache misses overlap.
const BATCH: usize = 32;
/// The memory that a move takes while its question is on its way.
const QUESTION_BYTES: u64 = 72;

/// A position, as a sweep shows it.
pub(super) struct Seen<'a> {
    pub(super) number: usize,
    /// The best of the moves whose values are known from the start: those that end the game, leave the tier or allow a win in 1.
    pub(super) best_exit: Option<Value>,
    /// The other moves, and their targets' states.
    pub(super) within: &'a mut [Flagged],
    pub(super) states: &'a [u16],
}

/// Which states a sweep must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Those of the moves within the tier may be left as 0.
    Exits,
    AllStates,
}

/// Some positions with their moves.
#[derive(Default)]
struct Expanded {
    /// Each one's number, its best move that ends the game, and where its other moves end.
    positions: Vec<(usize, Option<Value>, usize)>,
    targets: Vec<Flagged>,
    states: Vec<u16>,
}

impl Expanded {
    fn append(&mut self, other: &mut Self) {
        let known = self.targets.len();
        self.positions
            .extend(other.positions.drain(..).map(|(number, best, end)| (number, best, known + end)));
        self.targets.append(&mut other.targets);
        self.states.append(&mut other.states);
    }
}

/// One thread's part in a sweep.
#[derive(Default)]
struct Worker<T> {
    tally: T,
    /// The positions that wait for answers. A state that has been asked for is `NOT_LIVE`.
    waiting: Expanded,
    /// The questions, and then their answers.
    mail: Mail,
}

pub(super) struct Sweep<'a> {
    pub(super) game: &'a dyn Numbering,
    pub(super) window: &'a Window<'a>,
    pub(super) states: &'a States<'a, AtomicU16>,
    /// The tier that the numbers in hand are all or part of.
    pub(super) tier: Range<usize>,
    pub(super) work: &'a Workspace<'a>,
}

/// Takes a position into a task's tally.
pub(super) type Visit<'a, T> = dyn Fn(&mut T, Seen) -> Result<()> + Sync + 'a;

impl Sweep<'_> {
    /// Visits each of this rank's open positions, and gives the threads' tallies. `done` hears of the numbers passed. Collective.
    pub(super) fn run<T: Default + Send>(
        &self,
        wanted: Wanted,
        visit: &Visit<T>,
        done: &(dyn Fn(u64) -> Result<()> + Sync),
    ) -> Result<Vec<T>> {
        const RUN: usize = 1024;
        let (work, threads) = (self.work, rayon::current_num_threads());
        // Questions for the table gain by being many, and those for other ranks by fitting the cache.
        let bytes = if work.ranks.is_alone() {
            work.room / 4
        } else {
            (work.room / 8).min(threads as u64 * (8 << 20))
        };
        let budget = bytes / QUESTION_BYTES + 1;
        // A rank with no questions still ends its round in time, since others may be waiting for its answers.
        let runs_a_round = if work.ranks.is_alone() { usize::MAX } else { 4096 * threads };
        let (runs, next) = (self.states.runs(RUN), AtomicUsize::new(0));
        let mut workers: Vec<Worker<T>> = (0..threads.min(runs.len())).map(|_| Worker::default()).collect();
        while work.ranks.any(next.load(Relaxed) < runs.len())? {
            let (end, waiting) =
                (runs.len().min(next.load(Relaxed).saturating_add(runs_a_round)), AtomicU64::new(0));
            let take = |run| (run < end && waiting.load(Relaxed) < budget).then_some(run + 1);
            parallel::each_mut(&mut workers, 1, &|_, worker| {
                let (worker, mut batch) = (&mut worker[0], Expanded::default());
                worker.mail = work.ranks.empty_mail();
                while let Ok(run) = next.fetch_update(Relaxed, Relaxed, take).map(|run| &runs[run]) {
                    let known = worker.waiting.targets.len();
                    for first in run.clone().step_by(BATCH) {
                        self.expand(first..run.end.min(first + BATCH), wanted, &mut batch);
                        if self.ask(&batch, &mut worker.mail) {
                            worker.waiting.append(&mut batch);
                        } else {
                            self.judge(&mut batch, &mut worker.tally, visit)?;
                        }
                    }
                    waiting.fetch_add((worker.waiting.targets.len() - known) as u64, Relaxed);
                    done(run.len() as u64)?;
                }
                Ok(())
            })?;
            let questions = workers.iter_mut().map(|worker| std::mem::take(&mut worker.mail)).collect();
            workers
                .iter_mut()
                .zip(self.window.ask(questions)?)
                .for_each(|(worker, answers)| worker.mail = answers);
            let mut busy: Vec<_> =
                workers.iter_mut().filter(|worker| !worker.waiting.positions.is_empty()).collect();
            parallel::each_mut(&mut busy, 1, &|_, worker| {
                let Worker { tally, waiting, mail } = &mut *worker[0];
                self.fill_in(waiting, mail);
                self.judge(waiting, tally, visit)
            })?;
        }
        Ok(workers.into_iter().map(|worker| worker.tally).collect())
    }

    /// Fills an empty batch. The states that are not at hand are `NOT_LIVE`.
    #[inline]
    fn expand(&self, numbers: Range<usize>, wanted: Wanted, batch: &mut Expanded) {
        let (window, is_alone) = (self.window, self.work.ranks.is_alone());
        for number in numbers.filter(|&number| self.states.of(number).settled().is_none()) {
            let known = batch.targets.len();
            let best = self.game.expand(number, &mut batch.targets);
            let targets = batch.targets[known..].iter().map(|target| target.place());
            match &window.immediate_wins {
                Some(immediate_wins) => targets.for_each(|target| immediate_wins.prefetch(target)),
                None if is_alone => targets.for_each(|target| window.prefetch(target)),
                None => {}
            }
            batch.positions.push((number, best, batch.targets.len()));
        }
        let targets = batch.targets.iter().map(|target| target.place());
        match &window.immediate_wins {
            Some(immediate_wins) => {
                let may_be_open = if wanted == Wanted::Exits { self.tier.end } else { 0 };
                batch.states.extend(targets.map(|target| {
                    let state = immediate_wins.state(target);
                    if (state == 0) & (target >= may_be_open) { NOT_LIVE as u16 } else { state }
                }));
            }
            None if is_alone => {
                batch.states.extend(targets.map(|target| window.get(target).unwrap_or(NOT_LIVE) as u16))
            }
            // A rank asks itself too, which costs less than a branch that cannot be foreseen.
            None => batch.states.resize(targets.len(), NOT_LIVE as u16),
        }
    }

    /// Asks for the states that a batch lacks, and says whether there were any.
    #[inline]
    fn ask(&self, batch: &Expanded, questions: &mut Mail) -> bool {
        let lacks_any = batch.states.contains(&(NOT_LIVE as u16));
        let moves = batch.targets.iter().zip(if lacks_any { &batch.states[..] } else { &[] });
        for (target, _) in moves.filter(|&(_, &state)| state == NOT_LIVE as u16) {
            put_word(&mut questions[self.window.shares.owner(target.place())], target.place() as u64);
        }
        lacks_any
    }

    fn fill_in(&self, batch: &mut Expanded, answers: &Mail) {
        let mut answers: Vec<_> = answers.iter().map(|piece| piece.as_chunks().0.iter()).collect();
        let moves = batch.targets.iter().zip(&mut batch.states);
        for (target, state) in moves.filter(|(_, state)| **state == NOT_LIVE as u16) {
            let answer = answers[self.window.shares.owner(target.place())].next();
            *state = answer.map_or(NOT_LIVE as u16, |&answer| u16::from_le_bytes(answer));
        }
    }

    /// Visits the positions of a batch whose states are all there, and empties it.
    fn judge<T>(&self, batch: &mut Expanded, tally: &mut T, visit: &Visit<T>) -> Result<()> {
        let mut first = 0;
        for (number, best, end) in batch.positions.drain(..) {
            let (targets, states) = (&mut batch.targets[first..end], &mut batch.states[first..end]);
            let (best_exit, kept) =
                self.sort_out(best, targets, states).map_err(|fault| self.game.fault(number, fault))?;
            visit(tally, Seen { number, best_exit, within: &mut targets[..kept], states: &states[..kept] })?;
            first = end;
        }
        batch.targets.clear();
        batch.states.clear();
        Ok(())
    }

    /// Moves the targets within the tier to the front, and gives the best other move and their count.
    #[inline]
    fn sort_out(
        &self,
        mut best: Option<Value>,
        targets: &mut [Flagged],
        states: &mut [u16],
    ) -> Result<(Option<Value>, usize), &str> {
        if best.is_none() && targets.is_empty() {
            return Err(NO_MOVES);
        }
        // Whether a move allows a win in 1 is as good as random, so no branch depends on it.
        let (mut kept, mut allow_a_win) = (0, 0);
        for place in 0..targets.len() {
            let (target, state) = (targets[place], u32::from(states[place]));
            let is_won = (state == WON_AT_ONCE) & (target.place() >= self.tier.start);
            let is_within = !is_won & (state != NOT_LIVE) & self.tier.contains(&target.place());
            allow_a_win |= u8::from(is_won) << u8::from(target.flag());
            (targets[kept], states[kept]) = (target, state as u16);
            kept += usize::from(is_within);
            if is_won | is_within {
                continue;
            }
            if target.place() < self.tier.start {
                return Err(LOWER_TIER);
            }
            if state == NOT_LIVE {
                return Err("a move leads to a position whose number is a gap or past the end of the index");
            }
            best = best.max(Some(value_of(state as u16).before_move(target.flag())));
        }
        if allow_a_win != 0 {
            best = best.max(Some(Value::Win(1).before_move(allow_a_win > 1)));
        }
        Ok((best, kept))
    }
}

/// What a live position's state says so far. An open one counts as a draw.
#[inline]
pub(super) fn value_of(state: u16) -> Value {
    Code(u32::from(state).saturating_sub(AtomicU16::SETTLED)).value()
}
