//! Searching, which needs no table.

use std::time::Duration;

use pyo3::prelude::*;
use serde_json::json;

use crate::game::{Game, Position};
use crate::work::Limits;

/// The seconds, plies and nodes at which to stop.
type Effort = (Option<f64>, Option<u32>, Option<u64>);

/// The JSON of `retrograde search`.
#[pyfunction]
pub fn search(
    py: Python<'_>,
    game: &Game,
    position: &Position,
    aim: &str,
    every_move: bool,
    effort: Effort,
    limits: Limits,
) -> PyResult<String> {
    let (game, position) = (&game.0, position.of(&game.0)?);
    let (seconds, depth, nodes) = effort;
    let mut effort = retrograde::search::Limits::default();
    (effort.time, effort.depth, effort.nodes) = (seconds.map(Duration::from_secs_f64), depth, nodes);
    limits.run(py, game, |job| {
        let found = match aim {
            _ if every_move => json!(game.score_moves(&position, &effort, job)?),
            "prove" => json!(game.prove(&position, &effort, job)?),
            _ => json!(game.search(&position, &effort, job)?),
        };
        Ok(found.to_string())
    })
}
