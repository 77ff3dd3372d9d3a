//! A game written in Python with its table, probed in the game's own positions and moves.

use pyo3::prelude::*;
use retrograde::table::{Evaluation, SolvedGame, Successors};
use retrograde::{Error, Player, Solution, Value};

use super::Live;
use crate::errors::{NotCoveredError, OrRaise, guarded};

type Object<'py> = Bound<'py, PyAny>;

pub struct PythonSolution<'a, 'py> {
    pub py: Python<'py>,
    pub live: &'a Live,
    pub solution: &'a Solution,
}

impl<'py> PythonSolution<'_, 'py> {
    pub fn evaluate(&self, position: &Object<'py>) -> PyResult<Evaluation> {
        let wrapped = self.live.wrap(position.clone())?;
        match guarded(|| self.solution.evaluate(&wrapped))? {
            Err(Error::NotCovered(_)) => Err(NotCoveredError::new_err(format!(
                "the position {} is not covered: it cannot be reached from the start",
                position.repr()?
            ))),
            found => found.or_raise(),
        }
    }
}

impl<'py> SolvedGame for PythonSolution<'_, 'py> {
    type Position = Object<'py>;
    type Move = Object<'py>;
    type Error = PyErr;

    fn worth(&self, position: &Object<'py>) -> PyResult<(Value, Option<u32>)> {
        self.evaluate(position).map(|found| (found.value, found.grundy))
    }

    fn score(&self, position: &Object<'py>) -> PyResult<Option<i32>> {
        if self.live.rules.is_scored() { Ok(self.evaluate(position)?.score) } else { Ok(None) }
    }

    fn mover(&self, position: &Object<'py>) -> PyResult<Player> {
        self.live.rules.mover(position)
    }

    fn successors(&self, position: &Object<'py>) -> PyResult<Successors<Self>> {
        let (py, rules, mut found) = (self.py, &self.live.rules, Vec::new());
        if rules.result(position)?.is_none() {
            for legal in rules.moves.bind(py).call1((position,))?.try_iter()? {
                let legal = legal?;
                found.push((legal.clone(), rules.play.bind(py).call1((position, legal))?));
            }
        }
        Ok(found)
    }

    fn is_same(&self, one: &Object<'py>, other: &Object<'py>) -> PyResult<bool> {
        one.eq(other)
    }
}
