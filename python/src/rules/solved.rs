//! A game written in Python with its table, probed as any other solved game is.

use pyo3::prelude::*;
use retrograde::table::{SolvedGame, Successors};
use retrograde::{Error, Outcome, Player, Solution, Value};

use super::graph::{lost_position, position_with_key};
use crate::errors::{NotCoveredError, OrRaise};

type Object<'py> = Bound<'py, PyAny>;

pub struct PythonSolution<'py> {
    /// A `CheckedRules`.
    pub rules: Object<'py>,
    pub solution: Solution,
}

fn player(number: u8) -> Player {
    Player::BOTH[usize::from(number) - 1]
}

impl<'py> PythonSolution<'py> {
    /// What one of the user's methods says of a position, as `reader` checks and spells it.
    fn ask(&self, method: &str, reader: &str, position: &Object<'py>) -> PyResult<Object<'py>> {
        self.rules.call_method1(reader, (self.rules.call_method1(method, (position,))?, position))
    }

    fn outcome(&self, position: &Object<'py>) -> PyResult<Option<Outcome>> {
        let answer = self.ask("outcome", "read_outcome", position)?;
        let decided = || answer.extract().map_or(Outcome::Draw, |winner| Outcome::Winner(player(winner)));
        Ok((!answer.is_none()).then(decided))
    }
}

impl<'py> SolvedGame for PythonSolution<'py> {
    type Position = Object<'py>;
    type Move = Object<'py>;
    type Error = PyErr;

    fn worth(&self, position: &Object<'py>) -> PyResult<(Value, Option<u32>)> {
        let mover = self.mover(position)?;
        let stand_in = match self.outcome(position)?.map(|outcome| outcome.value_for(mover)) {
            // The table says whether a lost position has a Grundy value.
            Some(Value::Loss(_)) => lost_position(),
            Some(value) => return Ok((value, None)),
            None => position_with_key(
                &self.rules.call_method1("key", (position,))?.extract::<pyo3::pybacked::PyBackedBytes>()?,
            ),
        };
        match self.solution.worth(&stand_in) {
            Err(Error::NotCovered(_)) => Err(NotCoveredError::new_err(format!(
                "the position {} is not covered: it cannot be reached from the start",
                position.repr()?
            ))),
            found => found.or_raise(),
        }
    }

    fn mover(&self, position: &Object<'py>) -> PyResult<Player> {
        self.ask("to_move", "read_player", position)?.extract().map(player)
    }

    fn successors(&self, position: &Object<'py>) -> PyResult<Successors<Self>> {
        let mut found = Vec::new();
        if self.outcome(position)?.is_none() {
            for legal in self.rules.call_method1("moves", (position,))?.try_iter()? {
                let legal = legal?;
                found.push((legal.clone(), self.rules.call_method1("play", (position, legal))?));
            }
        }
        Ok(found)
    }

    fn is_same(&self, one: &Object<'py>, other: &Object<'py>) -> PyResult<bool> {
        one.eq(other)
    }
}
