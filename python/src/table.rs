//! Open tables.

use std::path::PathBuf;

use pyo3::prelude::*;
use retrograde::analysis::{StatsOptions, stats};
use retrograde::games::built_in;
use retrograde::table::{Evaluation, Probe, RatedMove, SolvedGame};
use retrograde::{AnyGame, AnyPosition, Result, Solution, Value};

use crate::errors::{OrRaise, guarded};
use crate::game::{Game, Position};
use crate::rules::{Hold, Live, PythonSolution};
use crate::work::Limits;

/// A value's name, its remoteness, the Grundy value and the score.
type Worth = (&'static str, Option<u32>, Option<u32>, Option<i32>);
/// A move, its worth and where it leads.
type ValuedMove = (String, Worth, Position);
/// A position's worth and every move's.
pub type Probed = (Worth, Vec<ValuedMove>);
type Object<'py> = Bound<'py, PyAny>;
/// The same in a game written in Python.
type OwnMove<'py> = (Object<'py>, Worth, Object<'py>);

fn own_moves<'py>(moves: Vec<RatedMove<PythonSolution<'_, 'py>>>) -> Vec<OwnMove<'py>> {
    moves
        .into_iter()
        .map(|rated| (rated.played, worth(rated.value, rated.grundy, rated.score), rated.after))
        .collect()
}

fn worth(value: Value, grundy: Option<u32>, score: Option<i32>) -> Worth {
    (value.name(), value.remoteness(), grundy, score)
}

fn evaluated(evaluation: Evaluation) -> Worth {
    worth(evaluation.value, evaluation.grundy, evaluation.score)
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
    pub solution: Solution,
}

impl Table {
    pub fn new(game: AnyGame, solution: Solution) -> Self {
        Self { game, solution }
    }

    /// Asks about a game written in Python, in its own values.
    fn own<'py, T>(
        &self,
        py: Python<'py>,
        ask: impl FnOnce(PythonSolution<'_, 'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let _hold = Hold::on(&self.game, None);
        ask(PythonSolution { py, live: Live::required(&self.game)?, solution: &self.solution })
    }

    fn each<T: Send>(
        &self,
        py: Python<'_>,
        positions: &[PyRef<'_, Position>],
        answer: impl Fn(&AnyPosition) -> Result<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let own: Vec<_> =
            positions.iter().map(|position| position.of(&self.game)).collect::<PyResult<_>>()?;
        let _hold = Hold::on(&self.game, None);
        guarded(|| py.detach(|| own.iter().map(&answer).collect::<Result<_>>()))?.or_raise()
    }
}

fn valued(game: &AnyGame, moves: Vec<retrograde::table::ValuedMove>) -> Vec<ValuedMove> {
    let convert = |valued: retrograde::table::ValuedMove| {
        (valued.text, worth(valued.value, valued.grundy, valued.score), Position::new(game, valued.after))
    };
    moves.into_iter().map(convert).collect()
}

pub fn probed(game: &AnyGame, probe: Probe) -> Probed {
    (worth(probe.value, probe.grundy, probe.score), valued(game, probe.moves))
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
        Ok(Position::new(&self.game, guarded(|| self.solution.root())?.or_raise()?))
    }

    fn verify_checksums(&self, py: Python<'_>, limits: Limits) -> PyResult<()> {
        limits.run(py, &self.game, |job| self.solution.verify_checksums(job))
    }

    fn evaluate(&self, py: Python<'_>, positions: Vec<PyRef<'_, Position>>) -> PyResult<Vec<Worth>> {
        self.each(py, &positions, |position| self.solution.evaluate(position).map(evaluated))
    }

    fn probe(&self, py: Python<'_>, positions: Vec<PyRef<'_, Position>>) -> PyResult<Vec<Probed>> {
        self.each(py, &positions, |position| Ok(probed(&self.game, self.solution.probe(position)?)))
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
        limits.run(py, &self.game, |job| {
            let stats = stats(&self.game, &self.solution, &options, job)?;
            out.map(|folder| stats.report().write_to(folder)).transpose()?;
            Ok(serde_json::json!(stats).to_string())
        })
    }

    fn best_line(&self, py: Python<'_>, position: &Position) -> PyResult<Vec<ValuedMove>> {
        let own = position.of(&self.game)?;
        guarded(|| py.detach(|| self.solution.best_line(&own)))?
            .map(|line| valued(&self.game, line))
            .or_raise()
    }

    // The rest is for a game written in Python.

    fn evaluate_own(&self, position: Object<'_>) -> PyResult<Worth> {
        self.own(position.py(), |own| own.evaluate(&position).map(evaluated))
    }

    fn own_moves<'py>(&self, position: Object<'py>) -> PyResult<Vec<OwnMove<'py>>> {
        self.own(position.py(), |own| own.rated_moves(&position).map(own_moves))
    }

    fn own_best_line<'py>(&self, position: Object<'py>) -> PyResult<Vec<OwnMove<'py>>> {
        self.own(position.py(), |own| own.best_play(&position).map(own_moves))
    }
}
