//! Games written in Python.
//!
//! The engine expands each position twice, from other threads, and Python is slow and has one lock.
//! So the calling thread first walks the game, asking Python everything once, and the engine
//! then solves the record of that walk without the GIL.

mod encoder;
mod graph;
mod key_map;
mod solved;
mod walk;

use std::sync::Arc;

use pyo3::prelude::*;
use retrograde::{Definition, Registry};

use crate::errors::OrRaise;
use crate::game::Game;
use crate::work::Limits;
pub use encoder::Encoder;
use graph::{Graph, Recorded};
pub use solved::PythonSolution;

/// A game that can open the tables of these rules, and cannot solve them.
#[pyfunction]
pub fn unexplored(name: &str, revision: &str) -> PyResult<Game> {
    register(Graph::new(&[], graph::DRAWN, false), name, revision)
}

/// Walks the whole of a game, to give one that can be solved.
#[pyfunction]
pub fn explore(
    rules: walk::Rules<'_>,
    encoder: &Encoder,
    name: &str,
    revision: &str,
    limits: Limits,
) -> PyResult<Game> {
    register(walk::walk(&rules, encoder, &limits.job())?, name, revision)
}

fn register(graph: Graph, name: &str, revision: &str) -> PyResult<Game> {
    let graph = Arc::new(graph);
    let definition = Definition::new(name, move |_| Ok(Recorded(graph.clone()).into())).revision(revision);
    Registry::new().with(definition).game(name).map(Game).or_raise()
}
