//! Rechecking a table's values: each must be the best of its successors' values, by the plain rules.
//!
//! That is enough. Remoteness falls along a best line, so by induction every win and loss is right,
//! and then so is every draw. Scores are checked likewise, in a game that always ends.
//! Nothing here uses a game's `successors`, un-moves, whole-set steps or sweeps.

mod dense;
mod sample;
mod sorted;

use serde::Serialize;

use crate::error::{Error, Result, TableProblem};
use crate::game::capability::{DenseIndex, Offers, Scoring, Unmoves};
use crate::game::notation::position_of_foreign_key;
use crate::game::{AnyPosition, Game, Successor, Value, has_winning_move};
use crate::keys::Grundy;
use crate::probe::Solution;
use crate::rows::RowGame;
use crate::runtime::{IS_BROWSER, Job, not_in_a_browser};
use crate::table::Layout;

/// What a successful check covered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The live positions rechecked, one standing for all that are symmetric.
    #[serde(serialize_with = "crate::text::as_decimal")]
    pub positions: u64,
}

/// The full check of a table, compiled for each game. Every [`Game`] has it.
pub trait Verify {
    /// Rechecks every value of this game's table, and fails with the first position that is wrong.
    fn verify(&self, solution: &Solution, job: &Job) -> Result<Verified>;
}

impl<G: Game> Verify for G {
    fn verify(&self, solution: &Solution, job: &Job) -> Result<Verified> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        // The check reads in order, so a cache would only take its memory.
        let solution = &solution.with_cache(1 << 20);
        solution.verify_checksums(job)?;
        solution.recheck(&solution.root()?)?;
        let positions = match solution.layout() {
            Layout::Sorted => sorted::verify(self, solution, job)?,
            Layout::Rows => {
                let no_rows = || TableProblem::OtherRules("the game has no rewrite rules".into());
                let rows = RowGame::of(self).ok_or_else(|| solution.table.refuse(no_rows()))?;
                dense::verify(&(self, rows), solution, job)?
            }
            Layout::Dense => {
                let mut checks = NumberChecksOf { game: self, found: None };
                self.capabilities(&mut checks);
                let no_index = || TableProblem::OtherRules("the game does not number its positions".into());
                dense::verify(
                    &*checks.found.ok_or_else(|| solution.table.refuse(no_index()))?,
                    solution,
                    job,
                )?
            }
        };
        Ok(Verified { positions })
    }
}

/// The plain rules, by key.
trait Checks<K>: Sync {
    /// Appends where each move leads. A finished position has none, nor has a key that is no position's.
    fn plain_successors(&self, key: &K, successors: &mut Vec<Successor<K>>);
    /// In a scored game, the best margin with which a live position's moves end the game.
    fn best_final_margin(&self, key: &K) -> Result<Option<i32>>;
    fn keyed_position(&self, key: &K) -> Option<AnyPosition>;
}

impl<G: Game> Checks<G::Key> for G {
    fn plain_successors(&self, key: &G::Key, successors: &mut Vec<Successor<G::Key>>) {
        if let Some(position) =
            position_of_foreign_key(self, key).filter(|found| self.outcome(found).is_none())
        {
            self.moves(&position, |chosen| successors.push(Successor::by_rules(self, &position, chosen)));
        }
    }

    fn best_final_margin(&self, key: &G::Key) -> Result<Option<i32>> {
        Scoring::of(self).map_or(Ok(None), |scoring| scoring.best_final_margin(&self.position(key)))
    }

    fn keyed_position(&self, key: &G::Key) -> Option<AnyPosition> {
        position_of_foreign_key(self, key).map(AnyPosition::new)
    }
}

/// The plain rules, by number.
trait NumberChecks: Sync {
    /// `None` where the number has no live position.
    fn is_won_at_once(&self, number: u64) -> Option<bool>;
    /// Appends each live successor's number and whether the turn is kept, and gives the best move that ends the game.
    fn plain_moves(&self, number: u64, targets: &mut Vec<(u64, bool)>) -> Option<Value>;
    fn numbered_position(&self, number: u64) -> AnyPosition;
}

/// Takes a game's offer of an index.
struct NumberChecksOf<'a, G> {
    game: &'a G,
    found: Option<Box<dyn NumberChecks + 'a>>,
}

impl<'a, G: Game> Offers<'a, G> for NumberChecksOf<'a, G> {
    fn dense_index(
        &mut self,
        index: impl DenseIndex<G::Position> + 'a,
        _: Option<impl Unmoves<G::Position> + 'a>,
    ) {
        self.found = Some(Box::new((self.game, index)));
    }
}

impl<G: Game, I: DenseIndex<G::Position>> NumberChecks for (&G, I) {
    fn is_won_at_once(&self, number: u64) -> Option<bool> {
        let (game, index) = self;
        let position = index.numbered(number).filter(|position| game.outcome(position).is_none())?;
        Some(has_winning_move(*game, &position))
    }

    fn plain_moves(&self, number: u64, targets: &mut Vec<(u64, bool)>) -> Option<Value> {
        let (game, index) = self;
        let position = index.numbered(number)?;
        let (mover, mut best) = (game.to_move(&position), None);
        game.moves(&position, |chosen| {
            let next = game.play(&position, chosen);
            match game.outcome(&next) {
                Some(outcome) => best = best.max(Some(outcome.value_for(mover).before_move(true))),
                None => targets.push((index.number(&next), game.to_move(&next) == mover)),
            }
        });
        best
    }

    fn numbered_position(&self, number: u64) -> AnyPosition {
        let (game, index) = self;
        AnyPosition::new(index.numbered(number).unwrap_or_else(|| game.start()))
    }
}

impl Solution {
    /// Rechecks one position through ordinary look-ups, and explains a failure.
    fn recheck(&self, position: &AnyPosition) -> Result<()> {
        let probe = self.probe(position).map_err(|error| match error {
            Error::NotCovered(reason) => {
                self.wrong_at(position, &format!("it or a successor is missing ({reason})"))
            }
            other => other,
        })?;
        let Some(best) = probe.moves.iter().rev().max_by_key(|valued| valued.value) else { return Ok(()) };
        if best.value != probe.value {
            return Err(self.wrong_at(
                position,
                &format!("it says {}, but the best move, {}, is a {}", probe.value, best.text, best.value),
            ));
        }
        let richest = &probe.moves[0];
        if let Some((said, found)) = probe.score.zip(richest.score).filter(|(said, found)| said != found) {
            let fault =
                format!("it says score {said:+}, but the best move, {}, scores {found:+}", richest.text);
            return Err(self.wrong_at(position, &fault));
        }
        let mut reached = Grundy::default();
        // A move that wins at once reaches 0, whoever is said to be to move after it.
        let grundy = |valued: &crate::probe::ValuedMove| {
            valued.grundy.or((valued.value == Value::Win(1)).then_some(0))
        };
        probe.moves.iter().filter_map(grundy).for_each(|grundy| reached.reach(grundy));
        match (probe.grundy, reached.least_unreached()) {
            (Some(said), least) if said != least => {
                Err(self
                    .wrong_at(position, &format!("it says Grundy value {said}, but the moves give {least}")))
            }
            _ => Ok(()),
        }
    }

    fn wrong_at(&self, position: &AnyPosition, fault: &str) -> Error {
        self.table.refuse(TableProblem::WrongValue(format!(
            "at `{}` {fault}",
            self.rules().write_position(position)
        )))
    }

    /// The error for a position that the full check has found wrong.
    fn explain(&self, position: &AnyPosition) -> Error {
        self.recheck(position).err().unwrap_or_else(|| {
            self.wrong_at(position, "the position is not stored where the rules look for it")
        })
    }
}
