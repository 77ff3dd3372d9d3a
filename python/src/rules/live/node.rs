//! A position of a game written in Python, with what the game has said of it.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use retrograde::{Outcome, Player};

use crate::rules::methods::Rules;

/// Begins the key of a position in a game that has canonical forms, as no form's key does.
const LABELLED: u8 = 0xff;

pub struct Node {
    pub(super) own: Arc<Py<PyAny>>,
    identity: Vec<u8>,
    /// The key of the canonical form, if the node was asked for by that.
    stands_for: Option<Vec<u8>>,
    pub(super) mover: Player,
    pub(super) outcome: Option<Outcome>,
    pub(super) class: Answer<Vec<u8>>,
    pub(super) moves: Answer<Vec<Py<PyAny>>>,
    pub(super) move_texts: Answer<Vec<String>>,
}

impl Node {
    pub(super) fn new(rules: &Rules, own: Bound<'_, PyAny>) -> PyResult<Self> {
        let mut identity = Vec::from_iter(rules.canonical.as_ref().map(|_| LABELLED));
        rules.encoder.get().write(&own, &mut identity)?;
        Ok(Self {
            identity,
            stands_for: None,
            outcome: rules.result(&own)?,
            mover: rules.mover(&own)?,
            own: Arc::new(own.unbind()),
            class: Answer::default(),
            moves: Answer::default(),
            move_texts: Answer::default(),
        })
    }

    /// A canonical form need not be a position, yet the engines expect its key to lead to one that has that key.
    pub(super) fn standing_for(self, key: &[u8]) -> Self {
        Self { stands_for: (self.identity != key).then(|| key.to_vec()), ..self }
    }

    pub(super) fn key(&self) -> &[u8] {
        self.stands_for.as_ref().unwrap_or(&self.identity)
    }

    /// Bytes that are the same for equal positions only.
    pub fn identity(&self) -> &[u8] {
        &self.identity
    }

    /// The game's own value.
    pub fn own<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.own.bind(py)
    }
}

/// What Python is asked once. No thread waits for another's answer, as the one that waited might hold the GIL.
#[derive(Default)]
pub(super) struct Answer<T>(OnceLock<T>);

impl<T> Answer<T> {
    pub(super) fn get_or(&self, ask: impl FnOnce() -> T) -> &T {
        self.0.get().unwrap_or_else(|| {
            let answer = ask();
            self.0.get_or_init(|| answer)
        })
    }
}
