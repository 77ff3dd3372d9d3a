//! Searching and proving, which need no table.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use retrograde::search::{ExactSearch, Precision, Prover};
use retrograde::{AnyGame, AnyPosition, Job, Result};
use serde_json::json;

use crate::game::{Game, Position};
use crate::rules::{Hold, Live};
use crate::stream::Stream;
use crate::work::Limits;

/// The most positions that are spent on the line after an exact value, beside a share of what the value took.
const LINE_NODES: u64 = 100_000;

/// The seconds, plies and nodes at which to stop.
#[derive(Clone, Copy, FromPyObject)]
pub struct Effort(Option<f64>, Option<u32>, Option<u64>);

impl Effort {
    fn limits(self) -> retrograde::search::Limits {
        let mut limits = retrograde::search::Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.0.map(Duration::from_secs_f64), self.1, self.2);
        limits
    }
}

/// The JSON of `retrograde search`.
#[pyfunction]
pub fn search(
    py: Python<'_>,
    game: &Game,
    position: &Position,
    every_move: bool,
    effort: Effort,
    limits: Limits,
) -> PyResult<String> {
    let (game, position) = (&game.0, position.of(&game.0)?);
    limits.run(py, game, |job| {
        let found = match every_move {
            true => json!(game.score_moves(&position, &effort.limits(), job)?),
            false => json!(game.search(&position, &effort.limits(), job)?),
        };
        Ok(found.to_string())
    })
}

/// What to prove of each position.
#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Goal {
    exact: bool,
    every_move: bool,
    /// Whether to follow an exact value with its line of best play.
    line: bool,
}

impl Goal {
    fn pursue(
        self,
        game: &AnyGame,
        prover: &mut Prover,
        position: &AnyPosition,
        effort: Effort,
        job: &Job,
    ) -> Result<String> {
        let precision = if self.exact { Precision::Exact } else { Precision::Value };
        if let Some(search) = ExactSearch::of(&**game, precision) {
            let found = match self.every_move {
                true => json!(search.every_move(position, &effort.limits(), job)?),
                false => json!(search.best_move(position, &effort.limits(), job)?),
            };
            return Ok(found.to_string());
        }
        prover.set_limits(&effort.limits());
        if self.every_move {
            return Ok(json!(prover.prove_moves(position, precision)?).to_string());
        }
        let mut found = prover.prove(position, precision)?;
        if let Some(value) = found.assessment.exact().filter(|_| self.exact && self.line) {
            prover.set_limits(&Effort(effort.0, None, Some(LINE_NODES + found.nodes / 20)).limits());
            let line = prover.principal_variation(position, value)?;
            if let Some(first) = line.first() {
                (found.best, found.line) = (Some(first.clone()), line);
            }
        }
        Ok(json!(found).to_string())
    }
}

/// Each part is the JSON of one position. They share one prover, so each helps with the next.
#[pyfunction]
pub fn prove(
    game: &Game,
    positions: Vec<PyRef<'_, Position>>,
    goal: Goal,
    effort: Effort,
    limits: Limits,
) -> PyResult<Stream> {
    let game = game.0.clone();
    let positions: Vec<_> = positions.iter().map(|position| position.of(&game)).collect::<PyResult<_>>()?;
    Stream::start(limits, Live::of(&game).is_some(), move |job, send| {
        let _hold = Hold::on(&game, Some(job));
        let mut prover = Prover::new(&*game, &effort.limits(), job);
        positions.iter().try_for_each(|position| {
            let found = goal.pursue(&game, &mut prover, position, effort, job)?;
            send(Box::new(move |py| found.into_py_any(py)))
        })
    })
}
