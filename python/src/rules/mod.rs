//! Games written in Python.
//!
//! [`Live`] is such a game as the engines know any other, and calls Python for each question.
//! A solve from the start goes a quicker way. The engine would expand each position twice, so the calling
//! thread first walks the game, asking Python everything once, and the engine then solves the record of that walk.
//! The record holds no margins, so a scored game goes the slower way.

mod encoder;
mod graph;
mod key_map;
mod live;
mod methods;
mod solved;
mod walk;

use std::sync::Arc;

use pyo3::prelude::*;
use retrograde::{AnyGame, Definition, Error, Registry, Solution, SolveOptions, Store};

use crate::errors::OrRaise;
use crate::work::Limits;
pub use encoder::Encoder;
use graph::Recorded;
pub use live::{Hold, Live, Node, definition};
pub use solved::PythonSolution;

/// Solves a game from its start, unless a sound table is there.
pub fn solve(
    py: Python<'_>,
    game: &AnyGame,
    live: &Live,
    store: &Store,
    options: &SolveOptions,
    limits: &Limits,
) -> PyResult<Solution> {
    let saved = |job: &_| {
        let found =
            options.out.as_ref().map_or_else(|| store.find(game), |path| game.open_table(path).map(Some));
        // A table of part of the game may lie at the path.
        let is_start = |root| game.identity(&root) == game.identity(&game.start_position());
        let is_whole = |table: &Solution| table.root().is_ok_and(is_start);
        let whole = found.map(|found| found.filter(|table| options.out.is_none() || is_whole(table)));
        match whole
            .and_then(|found| found.map(|table| table.verify_checksums(job).map(|()| table)).transpose())
        {
            // Solving replaces a damaged or outdated table, and refuses to replace any other file.
            Err(Error::Table { .. }) => Ok(None),
            found => found,
        }
    };
    if !options.force
        && let Some(table) = limits.run(py, game, saved)?
    {
        return Ok(table);
    }
    let graph = Arc::new(walk::walk(py, &live.rules, limits)?);
    let definition = Definition::new(&live.rules.name, move |_| Ok(Recorded(graph.clone()).into()));
    let recorded =
        Registry::new().with(definition.revision(game.revision())).game(game.full_name()).or_raise()?;
    limits.run(py, game, |job| game.open_table(store.solve(&recorded, options, job)?.path()))
}
