//! Labelled positions: as probes, as records for NumPy, or in a file.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use retrograde::analysis::{self, Labelled, Played, Selection};
use retrograde::cli::DataSetFile;
use retrograde::table::Probe;
use retrograde::{AnyGame, AnyPosition, Job, Result, Solution};

use crate::errors::{InvalidError, OrRaise};
use crate::game::{Game, Position};
use crate::rules::{Hold, Live};
use crate::stream::Stream;
use crate::table::{Table, probed};
use crate::work::Limits;

#[pyclass(frozen, module = "retrograde._native")]
pub struct Encoding(Arc<analysis::Encoding>);

#[pymethods]
impl Encoding {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(analysis::Encoding::from_json(json).or_raise()?)))
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().to_vec()
    }

    fn plane_names(&self) -> Vec<String> {
        self.0.plane_names()
    }

    /// As NumPy takes the type of a record.
    fn fields<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Vec<(&'static str, &'static str, Bound<'py, PyTuple>)>> {
        self.0
            .fields()
            .into_iter()
            .map(|field| Ok((field.name, field.dtype, PyTuple::new(py, field.shape)?)))
            .collect()
    }

    /// The planes of one position, and then its mask of legal moves.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        game: &Game,
        position: &Position,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let position = position.of(&game.0)?;
        let observe = || self.0.check_game(&game.0).and_then(|()| self.0.observation(&game.0, &position));
        Ok(PyBytes::new(py, &crate::errors::guarded(observe)?.or_raise()?))
    }
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct DataSet(Arc<Rows>);

struct Rows {
    data: analysis::DataSet,
    /// A table whose keys are to be read. A game written in Python must first meet their positions.
    unmet: Option<Solution>,
    last: Mutex<Labelled>,
}

impl Rows {
    /// The data set, ready to be read for as long as the game has a [`Hold`].
    fn prepared(&self, job: &Job) -> Result<&analysis::DataSet> {
        if let (Some(live), Some(table)) = (Live::of(self.data.game()), &self.unmet) {
            live.recall(&table.root()?, job)?;
        }
        Ok(&self.data)
    }

    fn note(&self, done: Labelled) {
        drop(self.last.lock().map(|mut last| *last = done));
    }
}

impl DataSet {
    fn new(data: analysis::DataSet, unmet: Option<Solution>) -> Self {
        Self(Arc::new(Rows { data, unmet, last: Mutex::default() }))
    }

    /// Streams lists of rows, each converted on any thread, and each list made an object by `gather`.
    fn stream<T: Send + 'static>(
        &self,
        limits: Limits,
        convert: impl Fn(&AnyGame, &AnyPosition, Probe) -> Result<T> + Send + Sync + 'static,
        gather: fn(Python<'_>, Vec<T>) -> PyResult<Py<PyAny>>,
    ) -> PyResult<Stream> {
        let rows = self.0.clone();
        Stream::start(limits, Live::of(rows.data.game()).is_some(), move |job, send| {
            let game = rows.data.game();
            let _hold = Hold::on(game, Some(job));
            let write = |some| send(Box::new(move |py| gather(py, some)));
            let done = rows.prepared(job)?.label(job, |at, probe| convert(game, at, probe), write)?;
            rows.note(done);
            Ok(())
        })
    }
}

#[pymethods]
impl DataSet {
    #[staticmethod]
    fn of_table(game: &Game, table: &Table, sample: Option<u64>, balanced: bool, seed: u64) -> Self {
        let selection = match sample {
            None => Selection::All,
            Some(rows) if balanced => Selection::Balanced { rows, seed },
            Some(rows) => Selection::Sample { rows, seed },
        };
        Self::new(
            analysis::DataSet::of_table(&game.0, &table.solution, selection),
            Some(table.solution.clone()),
        )
    }

    #[staticmethod]
    fn played(
        game: &Game,
        table: Option<&Table>,
        rows: u64,
        seed: u64,
        after: u32,
        nodes: Option<u64>,
        critical: bool,
    ) -> Self {
        /// A game written in Python is searched about this many times more slowly.
        const SLOWER: u64 = 50;
        let usual = Played::USUAL_NODES / Live::of(&game.0).map_or(1, |_| SLOWER);
        let mut played = Played::new(rows);
        (played.seed, played.after, played.nodes, played.critical) =
            (seed, after, nodes.unwrap_or(usual), critical);
        Self::new(analysis::DataSet::played(&game.0, table.map(|table| &table.solution), played), None)
    }

    #[staticmethod]
    fn listed(game: &Game, table: Option<&Table>, positions: Vec<PyRef<'_, Position>>) -> PyResult<Self> {
        let positions = positions.iter().map(|position| position.of(&game.0)).collect::<PyResult<_>>()?;
        Ok(Self::new(analysis::DataSet::listed(&game.0, table.map(|table| &table.solution), positions), None))
    }

    /// How many positions the last whole pass left out.
    fn unsettled(&self) -> u64 {
        self.0.last.lock().map_or(0, |last| last.unsettled)
    }

    fn encoding(&self, py: Python<'_>, thorough: bool, limits: Limits) -> PyResult<Encoding> {
        let find = |job: &Job| self.0.prepared(job)?.encoding(thorough, job);
        Ok(Encoding(Arc::new(limits.run(py, self.0.data.game(), find)?)))
    }

    /// Each part is a list of positions with their probes.
    fn probes(&self, limits: Limits) -> PyResult<Stream> {
        let convert = |game: &AnyGame, at: &AnyPosition, probe| {
            Ok((Position::new(game, at.clone()), probed(game, probe)))
        };
        self.stream(limits, convert, |py, rows| rows.into_py_any(py))
    }

    /// Each part is some records end to end, and the texts of their positions.
    fn records(&self, encoding: &Encoding, limits: Limits) -> PyResult<Stream> {
        let encoding = encoding.0.clone();
        encoding.check_game(self.0.data.game()).or_raise()?;
        let convert = move |game: &AnyGame, at: &AnyPosition, probe: Probe| {
            Ok((encoding.record(game, at, &probe)?, probe.position))
        };
        self.stream(limits, convert, |py, rows| {
            let (records, positions): (Vec<Vec<u8>>, Vec<String>) = rows.into_iter().unzip();
            (PyBytes::new(py, &records.concat()), positions).into_py_any(py)
        })
    }

    fn export(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        encoding: Option<&Encoding>,
        limits: Limits,
    ) -> PyResult<u64> {
        let file = DataSetFile::create(&path, format).or_raise()?;
        if self.0.data.table().is_some_and(|table| file.replaces(table)) {
            return Err(InvalidError::new_err("the path names the table that is being exported"));
        }
        let write = |job: &Job| file.write(self.0.prepared(job)?, encoding.map(|encoding| &*encoding.0), job);
        let done = limits.run(py, self.0.data.game(), write)?;
        self.0.note(done);
        Ok(done.rows)
    }
}
