//! Which questions to ask of a position, and in what order.

use super::crew::Halt;
use super::provable::Reply;
use super::score::{LONGEST, Link, Range, Score, has_no_horizon};
use super::session::Session;
use crate::error::Error;
use crate::game::AnyPosition;

/// The positions that a question gets at its first try. Each later try gets [`PATIENCE`] times more.
const FIRST_TRY: u64 = 500;
const PATIENCE: u64 = 4;
/// The fewest and the most positions that one look for a short win gets, in a game that must end.
const SHORTEST_LOOK: u64 = 3_000;
const LONGEST_LOOK: u64 = 100_000;

/// How much a proof finds out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// Who wins.
    Value,
    /// Who wins, and in how many plies.
    Exact,
}

/// `None` where a question has used up its allowance.
fn in_allowance<T>(outcome: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match outcome {
        Err(Halt::Allowance) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The goal that looks one ply further for a win by the side of which least is known, or `None` past the longest.
fn next_horizon(range: Range) -> Option<Score> {
    let goal = if range.most >= -range.least { range.most } else { range.least + 1 };
    Some(goal).filter(|&goal| !has_no_horizon(goal))
}

impl Session<'_> {
    /// Narrows the range of a live position until it is as precise as is asked. It keeps what was proven if it fails.
    pub(crate) fn settle(
        &mut self,
        position: &AnyPosition,
        precision: Precision,
        range: &mut Range,
    ) -> Result<(), Halt> {
        *range = range.and(self.known(position));
        for goal in [1, 0] {
            self.decide(position, goal, range)?;
        }
        if precision == Precision::Value {
            // A short win is pinned down for next to nothing.
            return self.deepen(position, range, FIRST_TRY, |range| range.least == range.most);
        }
        while range.least < range.most {
            // The bound that a proof leaves is usually close, so the question is whether it can be beaten.
            let goal = if range.least > 0 { range.least + 1 } else { range.most };
            self.decide(position, goal, range)?;
        }
        let too_long = || Error::TooLarge(format!("search counts a remoteness of at most {LONGEST} plies"));
        range.exact().map(drop).ok_or_else(|| too_long().into())
    }

    /// Settles every move. They take turns with growing allowances, so a limit leaves only the hardest open.
    pub(crate) fn settle_moves(
        &mut self,
        replies: &[Reply],
        precision: Precision,
        ranges: &mut [Range],
    ) -> Result<(), Halt> {
        let (whole, mut open) = (self.budget, (0..replies.len()).collect::<Vec<_>>());
        for (reply, range) in replies.iter().zip(&mut *ranges) {
            self.job.check()?;
            if matches!(reply, Reply::Finished(_)) || !whole.deadline.has_passed() {
                *range = self.known_of_move(reply);
            }
        }
        let mut allowance = if whole.is_unlimited() { u64::MAX } else { 16 * FIRST_TRY };
        while !open.is_empty() {
            for place in std::mem::take(&mut open) {
                let Reply::Live { after, same_player } = &replies[place] else { continue };
                if whole.deadline.has_passed() {
                    return Err(Halt::Limit);
                }
                self.budget.nodes = whole.nodes.min(self.nodes().saturating_add(allowance));
                let mut later = Range::UNKNOWN;
                let outcome = self.settle(after, precision, &mut later);
                ranges[place] = ranges[place].and(later.before_move(*same_player));
                self.budget = whole;
                match outcome {
                    Err(Halt::Limit) if !whole.is_spent(self.nodes()) && !self.keeper.is_dismissed => {
                        open.push(place)
                    }
                    outcome => outcome?,
                }
            }
            allowance = allowance.saturating_mul(PATIENCE);
        }
        Ok(())
    }

    /// Narrows the range of a live position until it says whether `goal` is reached.
    pub(crate) fn decide(
        &mut self,
        position: &AnyPosition,
        goal: Score,
        range: &mut Range,
    ) -> Result<(), Halt> {
        let is_decided = |range: Range| range.answer(goal).is_some();
        let (mut allowance, mut graph_fits) = (FIRST_TRY, true);
        while !is_decided(*range) {
            let found = if !has_no_horizon(goal) {
                self.ask(position, goal, u64::MAX)?
            } else if self.has_cycles {
                self.deepen(position, range, allowance, is_decided)?;
                if !graph_fits && next_horizon(*range).is_none() {
                    return Err(self
                        .job
                        .out_of_memory(2 * self.job.room(), "a proof of endless play")
                        .into());
                }
                self.keeper.goal = goal;
                let closed = graph_fits.then(|| in_allowance(self.close(position, goal, allowance / 4)));
                let closed = closed.transpose()?.flatten();
                graph_fits &= closed != Some(None);
                closed.flatten()
            } else {
                // A search to the end of the game may pass a short win by, so the two take turns at first.
                let look = (allowance / 4).max(SHORTEST_LOOK);
                self.deepen(position, range, look, is_decided)?;
                let allowance = if look < LONGEST_LOOK { allowance } else { u64::MAX };
                if is_decided(*range) { None } else { self.ask(position, goal, allowance)? }
            };
            *range = found.map_or(*range, |found| range.and(found));
            allowance = allowance.saturating_mul(PATIENCE);
        }
        Ok(())
    }

    /// `None` if the allowance runs out, or the game turns out to have cycles.
    fn ask(&mut self, position: &AnyPosition, goal: Score, allowance: u64) -> Result<Option<Range>, Halt> {
        self.keeper.goal = goal;
        match self.search(position, goal, allowance) {
            Err(Halt::Endless) if !self.shuns_cycles => {
                self.has_cycles = true;
                self.branches.clear();
                Ok(None)
            }
            outcome => in_allowance(outcome),
        }
    }

    /// Iterative deepening, for both players in turn.
    fn deepen(
        &mut self,
        position: &AnyPosition,
        range: &mut Range,
        allowance: u64,
        is_enough: impl Fn(Range) -> bool,
    ) -> Result<(), Halt> {
        let last_node = self.nodes().saturating_add(allowance);
        while let Some(goal) = next_horizon(*range).filter(|_| !is_enough(*range)) {
            let Some(found) = self.ask(position, goal, last_node.saturating_sub(self.nodes()))? else {
                break;
            };
            *range = range.and(found);
        }
        Ok(())
    }

    /// The place of a move that reaches `goal`, with its range, among moves of which one is known to.
    /// The moves take turns with growing allowances, so that the easiest is found.
    pub(crate) fn choose(&mut self, replies: &[Reply], goal: Score) -> Result<(usize, Range), Halt> {
        let mut ranges: Vec<Range> = replies.iter().map(|reply| self.known_of_move(reply)).collect();
        let mut allowance = 1;
        loop {
            let best = ranges.iter().enumerate().rev().max_by_key(|(_, range)| range.least);
            if let Some((place, &range)) = best.filter(|(_, range)| range.least >= goal) {
                return Ok((place, range));
            }
            let mut is_any_open = false;
            for (reply, range) in replies.iter().zip(&mut ranges).filter(|(_, range)| range.most >= goal) {
                let Reply::Live { after, same_player } = reply else { continue };
                let (link, mut found) = (Link::one_move(*same_player), Range::UNKNOWN);
                let later = link.forward(goal);
                if !(self.has_cycles && has_no_horizon(later)) {
                    found = self.ask(after, later, allowance)?.unwrap_or(found);
                } else if let Some(closed) = in_allowance(self.close(after, later, allowance))? {
                    match closed {
                        Some(closed) => found = closed,
                        None => self.decide(after, later, &mut found)?,
                    }
                }
                (*range, is_any_open) = (range.and(link.range_back(found)), true);
                if range.least >= goal {
                    break;
                }
            }
            if !is_any_open {
                let fault =
                    "the game's hints for proofs promise more than any move gives; `check` tests them";
                return Err(Error::BrokenRules(fault.into()).into());
            }
            allowance = allowance.saturating_mul(2 * PATIENCE);
        }
    }

    /// What is known of a move without search, for its maker.
    fn known_of_move(&mut self, reply: &Reply) -> Range {
        match reply {
            Reply::Finished(value) => Range::exactly(*value),
            Reply::Live { after, same_player } => self.known(after).before_move(*same_player),
        }
    }
}
