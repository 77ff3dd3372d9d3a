//! Open tables.

use std::path::PathBuf;

use pyo3::prelude::*;
use retrograde::analysis::{StatsOptions, stats};
use retrograde::games::built_in;
use retrograde::table::{Evaluation, RatedMove, SolvedGame};
use retrograde::{AnyGame, AnyPosition, Result, Solution, Value};

use crate::errors::OrRaise;
use crate::game::{Game, Position};
use crate::rules::PythonSolution;
use crate::work::Limits;

/// A value's name, its remoteness and the Grundy value.
type Worth = (&'static str, Option<u32>, Option<u32>);
/// A move, its worth and where it leads.
type ValuedMove = (String, Worth, Position);
type Object<'py> = Bound<'py, PyAny>;
/// The same in a game written in Python.
type OwnMove<'py> = (Object<'py>, Worth, Object<'py>);

fn own_moves(moves: Vec<RatedMove<PythonSolution<'_>>>) -> Vec<OwnMove<'_>> {
    moves.into_iter().map(|rated| (rated.played, worth(rated.value, rated.grundy), rated.after)).collect()
}

fn worth(value: Value, grundy: Option<u32>) -> Worth {
    (value.name(), value.remoteness(), grundy)
}

fn evaluated(evaluation: Evaluation) -> Worth {
    worth(evaluation.value, evaluation.grundy)
}

/// Opens a table file, which names its own game.
#[pyfunction]
pub fn open_table(py: Python<'_>, path: PathBuf) -> PyResult<Table> {
    let (game, solution) = py.detach(|| built_in().open_table(&path)).or_raise()?;
    Ok(Table::new(game, solution))
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct Table {
    game: AnyGame,
    solution: Solution,
}

impl Table {
    pub fn new(game: AnyGame, solution: Solution) -> Self {
        Self { game, solution }
    }

    fn under<'py>(&self, rules: Object<'py>) -> PythonSolution<'py> {
        PythonSolution { rules, solution: self.solution.clone() }
    }

    fn each<T: Send>(
        &self,
        py: Python<'_>,
        positions: &[PyRef<'_, Position>],
        answer: impl Fn(&AnyPosition) -> Result<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let own: Vec<_> =
            positions.iter().map(|position| position.of(&self.game)).collect::<PyResult<_>>()?;
        py.detach(|| own.iter().map(&answer).collect::<Result<_>>()).or_raise()
    }

    fn valued(&self, moves: Vec<retrograde::table::ValuedMove>) -> Vec<ValuedMove> {
        let convert = |valued: retrograde::table::ValuedMove| {
            (valued.text, worth(valued.value, valued.grundy), Position::new(&self.game, valued.after))
        };
        moves.into_iter().map(convert).collect()
    }
}

#[pymethods]
impl Table {
    fn game(&self) -> Game {
        Game(self.game.clone())
    }

    fn path(&self) -> PathBuf {
        self.solution.path().to_owned()
    }

    fn stored_positions(&self) -> u64 {
        self.solution.stored_positions()
    }

    fn root(&self) -> PyResult<Position> {
        Ok(Position::new(&self.game, self.solution.root().or_raise()?))
    }

    fn verify_checksums(&self, py: Python<'_>, limits: Limits) -> PyResult<()> {
        limits.run(py, |job| self.solution.verify_checksums(job))
    }

    fn evaluate(&self, py: Python<'_>, positions: Vec<PyRef<'_, Position>>) -> PyResult<Vec<Worth>> {
        self.each(py, &positions, |position| self.solution.evaluate(position).map(evaluated))
    }

    fn probe(
        &self,
        py: Python<'_>,
        positions: Vec<PyRef<'_, Position>>,
    ) -> PyResult<Vec<(Worth, Vec<ValuedMove>)>> {
        self.each(py, &positions, |position| {
            let probe = self.solution.probe(position)?;
            Ok((worth(probe.value, probe.grundy), self.valued(probe.moves)))
        })
    }

    fn stats(
        &self,
        py: Python<'_>,
        position: Option<&Position>,
        full: bool,
        out: Option<PathBuf>,
        limits: Limits,
    ) -> PyResult<String> {
        let mut options = StatsOptions::default();
        options.position = position.map(|position| position.of(&self.game)).transpose()?;
        options.full = full;
        limits.run(py, |job| {
            let stats = stats(&self.game, &self.solution, &options, job)?;
            out.map(|folder| stats.report().write_to(folder)).transpose()?;
            Ok(serde_json::json!(stats).to_string())
        })
    }

    fn best_line(&self, py: Python<'_>, position: &Position) -> PyResult<Vec<ValuedMove>> {
        let own = position.of(&self.game)?;
        py.detach(|| self.solution.best_line(&own)).map(|line| self.valued(line)).or_raise()
    }

    // The rest is for a game written in Python, whose `CheckedRules` these are.

    fn evaluate_by<'py>(&self, rules: Object<'py>, position: Object<'py>) -> PyResult<Worth> {
        self.under(rules).worth(&position).map(|(value, grundy)| worth(value, grundy))
    }

    fn moves_by<'py>(&self, rules: Object<'py>, position: Object<'py>) -> PyResult<Vec<OwnMove<'py>>> {
        self.under(rules).rated_moves(&position).map(own_moves)
    }

    fn best_line_by<'py>(&self, rules: Object<'py>, position: Object<'py>) -> PyResult<Vec<OwnMove<'py>>> {
        self.under(rules).best_play(&position).map(own_moves)
    }
}
