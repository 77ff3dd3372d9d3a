//! Margins and sums, as the answers of a search.

use std::time::Duration;

use super::{Assessment, Limits, Margins, MoveScores, Precision, ScoredMove, Search, SearchResult, Sum};
use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, Value};
use crate::runtime::Job;
use crate::runtime::allowance::Allowance;
use crate::runtime::clock::Deadline;

/// What stands in for the [`Prover`](super::Prover): a search for the margin where a scored game's exact value is
/// wanted, and a sum where only the value of a game of parts is. Past a limit, it gives a brief alpha-beta search's answer.
#[derive(Clone, Copy)]
pub struct ExactSearch<'a> {
    game: &'a dyn Search,
    is_for_margin: bool,
}

impl<'a> ExactSearch<'a> {
    /// `None` where the question is the prover's.
    pub fn of(game: &'a dyn Search, precision: Precision) -> Option<Self> {
        let is_for_margin = precision == Precision::Exact;
        if is_for_margin { game.is_scored() } else { game.has_parts() }
            .then_some(Self { game, is_for_margin })
    }

    fn find<T: From<Margins> + From<Sum>>(
        &self,
        position: &AnyPosition,
        every_move: bool,
        limits: &Limits,
        job: &Job,
    ) -> Result<Option<T>> {
        Ok(match self.is_for_margin {
            true => self.game.margins(position, every_move, limits, job)?.map(T::from),
            false => self.game.sum(position, every_move, limits, job)?.map(T::from),
        })
    }

    /// A finished position has a remoteness too.
    fn if_finished(&self, position: &AnyPosition) -> Option<Assessment> {
        Some(Assessment::Exact(self.game.result(position)?.value_for(self.game.player_to_move(position))))
    }

    /// The position's worth, and a move that keeps it.
    pub fn best_move(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<SearchResult> {
        let Some(found) = self.find::<SearchResult>(position, false, limits, job)? else {
            return self.game.search(position, &Limits::for_a_guess(), job);
        };
        // In a lost sum, one move is as good as another.
        let best = found.best.or_else(|| Some(self.game.legal_moves(position).into_iter().next()?.text));
        let line = if found.line.is_empty() { Vec::from_iter(best.clone()) } else { found.line };
        Ok(SearchResult {
            best,
            line,
            assessment: self.if_finished(position).unwrap_or(found.assessment),
            ..found
        })
    }

    /// The worth of the position and of every move.
    pub fn every_move(&self, position: &AnyPosition, limits: &Limits, job: &Job) -> Result<MoveScores> {
        match self.find::<MoveScores>(position, true, limits, job)? {
            Some(found) => {
                Ok(MoveScores { assessment: self.if_finished(position).unwrap_or(found.assessment), ..found })
            }
            None => self.game.score_moves(position, &Limits::for_a_guess(), job),
        }
    }
}

impl Limits {
    /// Those of the search that gives a move and an estimate when a proof runs out of time.
    pub(crate) fn for_a_guess() -> Self {
        Self { nodes: Some(20_000), ..Self::time(Duration::from_millis(100)) }
    }

    pub(crate) fn allowance<'a>(&self, job: &'a Job) -> Allowance<'a> {
        let all = Allowance::unlimited(job);
        Allowance {
            deadline: Deadline::after(self.time),
            most_nodes: self.nodes.unwrap_or(u64::MAX),
            bytes: self.memory.unwrap_or(u64::MAX).min(all.bytes),
            ..all
        }
    }

    /// The share of these limits for a try at a margin or a sum, before alpha-beta has the rest.
    fn for_a_try(&self) -> Self {
        /// Where only the depth is limited.
        const NODES: u64 = 50_000;
        let by_depth = self.depth.filter(|_| self.time.is_none()).map(|_| NODES);
        Self {
            time: self.time.map(|time| time / 3),
            nodes: self.nodes.map(|nodes| nodes / 4).or(by_depth),
            ..*self
        }
    }
}

impl Assessment {
    /// The result that a margin's sign gives, with no remoteness.
    pub fn of_margin(margin: i32) -> Self {
        match margin {
            1.. => Self::Won { within: None },
            0 => Self::Exact(Value::Draw),
            ..0 => Self::Lost { within: None },
        }
    }

    /// The result that a Grundy value gives the player to move, with no remoteness.
    pub fn of_grundy(grundy: u32) -> Self {
        Self::of_margin(if grundy == 0 { -1 } else { 1 })
    }
}

impl From<Margins> for SearchResult {
    fn from(Margins { margin, line, nodes, .. }: Margins) -> Self {
        let line: Vec<String> = line.into_iter().map(|played| played.text).collect();
        let (best, depth) = (line.first().cloned(), line.len() as u32);
        Self {
            best,
            depth,
            nodes,
            line,
            margin: Some(margin),
            ..Self::finished(Assessment::of_margin(margin))
        }
    }
}

/// A lost sum has no best move: all lose, and nothing says which holds out longest.
impl From<Sum> for SearchResult {
    fn from(Sum { grundy, parts, winning_move, nodes, .. }: Sum) -> Self {
        let best = winning_move.map(|winning| winning.text);
        let line = Vec::from_iter(best.clone());
        Self {
            best,
            nodes,
            line,
            grundy: Some(grundy),
            parts,
            ..Self::finished(Assessment::of_grundy(grundy))
        }
    }
}

impl From<Margins> for MoveScores {
    fn from(Margins { margin, moves, nodes, line }: Margins) -> Self {
        let scored = |(played, margin)| ScoredMove {
            margin: Some(margin),
            ..ScoredMove::new(played, Assessment::of_margin(margin))
        };
        let scores = Self::new(Assessment::of_margin(margin), moves.into_iter().map(scored).collect());
        Self { margin: Some(margin), nodes, depth: line.len() as u32, ..scores }
    }
}

impl From<Sum> for MoveScores {
    fn from(Sum { grundy, parts, moves, nodes, .. }: Sum) -> Self {
        let scored = |(played, left): (_, u32)| ScoredMove {
            grundy: Some(left),
            ..ScoredMove::new(played, Assessment::of_margin(if left == 0 { 1 } else { -1 }))
        };
        let scores = Self::new(Assessment::of_grundy(grundy), moves.into_iter().map(scored).collect());
        Self { grundy: Some(grundy), parts, nodes, ..scores }
    }
}

/// Every move's margin or Grundy value, if the game has such and a share of the limits is enough to find them.
pub(super) fn try_every_move(
    game: &dyn Search,
    position: &AnyPosition,
    limits: &Limits,
    job: &Job,
) -> Result<Option<MoveScores>> {
    let limits = limits.for_a_try();
    or_nothing(match game.result(position) {
        Some(_) => Ok(None),
        None if game.is_scored() => {
            game.margins(position, true, &limits, job).map(|found| found.map(Into::into))
        }
        None if game.has_parts() => game.sum(position, true, &limits, job).map(|found| found.map(Into::into)),
        None => Ok(None),
    })
}

/// Likewise best play for the margin, or a winning move of a sum. It is empty in a lost sum.
pub(super) fn try_best_line(
    game: &dyn Search,
    position: &AnyPosition,
    limits: &Limits,
    job: &Job,
) -> Result<Option<Vec<AnyMove>>> {
    let limits = limits.for_a_try();
    or_nothing(match game.is_scored() {
        true => game.margins(position, false, &limits, job).map(|found| found.map(|found| found.line)),
        false if !game.has_parts() => Ok(None),
        false => game
            .sum(position, false, &limits, job)
            .map(|found| found.map(|found| Vec::from_iter(found.winning_move))),
    })
}

/// Alpha-beta can still say something of a game that is too long, too large or endless.
fn or_nothing<T>(found: Result<Option<T>>) -> Result<Option<T>> {
    if matches!(found, Err(Error::TooLarge(_) | Error::Invalid(_))) { Ok(None) } else { found }
}
