//! The methods of a game written in Python, with their answers checked.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use retrograde::{Outcome, Player};

use super::Encoder;
use crate::errors::RulesError;

/// The members of a `retrograde._rules.CheckedRules`.
#[derive(FromPyObject)]
pub struct Rules {
    pub start: Py<PyAny>,
    pub moves: Py<PyAny>,
    pub play: Py<PyAny>,
    to_move: Py<PyAny>,
    outcome: Py<PyAny>,
    pub canonical: Option<Py<PyAny>>,
    pub impartial: bool,
    /// In a scored game, a finished position's margin, checked.
    pub margin: Option<Py<PyAny>>,
    /// These two are asked about any answer but the plainest, to convert it or refuse it.
    read_player: Py<PyAny>,
    read_outcome: Py<PyAny>,
    pub encoder: Py<Encoder>,
    /// What its table is called, and is tied to.
    pub name: String,
    pub revision: String,
}

impl Rules {
    pub fn is_scored(&self) -> bool {
        self.margin.is_some()
    }

    pub fn mover(&self, position: &Bound<'_, PyAny>) -> PyResult<Player> {
        let py = position.py();
        let answer = self.to_move.bind(py).call1((position,))?;
        match player(&answer) {
            Some(player) => Ok(player),
            None => Ok(player(&self.read_player.bind(py).call1((answer, position))?).unwrap_or_default()),
        }
    }

    pub fn result(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Outcome>> {
        let py = position.py();
        let mut answer = self.outcome.bind(py).call1((position,))?;
        if answer.is_none() {
            return Ok(None);
        }
        if player(&answer).is_none() && !answer.cast_exact::<PyString>().is_ok_and(|text| text == "draw") {
            answer = self.read_outcome.bind(py).call1((answer, position))?;
        }
        Ok(Some(player(&answer).map_or(Outcome::Draw, Outcome::Winner)))
    }
}

/// The error for a live position with no move.
pub fn stuck(position: &Bound<'_, PyAny>) -> PyErr {
    let fault = |at| format!("at {at}, outcome() says that the game goes on, yet moves() gives none");
    position.repr().map_or_else(|error| error, |at| RulesError::new_err(fault(at)))
}

fn player(answer: &Bound<'_, PyAny>) -> Option<Player> {
    match answer.cast_exact::<PyInt>().ok()?.extract() {
        Ok(1) => Some(Player::First),
        Ok(2) => Some(Player::Second),
        _ => None,
    }
}
