//! The walk through a game written in Python, which asks each question once.

use std::ops::Range;
use std::time::Instant;

use pyo3::prelude::*;
use retrograde::{Outcome, Player};

use super::Encoder;
use super::graph::{DRAWN, Edge, FIRST_LIVE, Graph, LOST, WON};
use super::key_map::{KeyMap, Stored};
use super::methods::{Rules, stuck};
use crate::errors::OrRaise;
use crate::work::{BETWEEN_REPORTS, Limits};

/// About what a node takes beside its key, and what a move takes, at the peak of a solve.
const BYTES_A_NODE: usize = 160;
const BYTES_A_MOVE: usize = 16;
const MOVES_BETWEEN_CHECKS: usize = 1024;

pub fn walk(py: Python<'_>, rules: &Rules, limits: &Limits) -> PyResult<Graph> {
    let (encoder, job, mut reported) = (rules.encoder.get(), limits.job(), Instant::now());
    let mut walk = Walk {
        rules,
        encoder,
        seen: KeyMap::default(),
        classes: KeyMap::default(),
        live: Vec::new(),
        unexpanded: Vec::new(),
        form: Vec::new(),
    };
    let (mut edges, mut keys, mut children) = (Vec::new(), Vec::new(), Vec::new());
    let start = rules.start.bind(py).call0()?;
    encoder.write(&start, &mut keys)?;
    let (start, _) = walk.reach(start, &keys)?;
    while let Some((position, node, mover)) = walk.unexpanded.pop() {
        let first = edges.len();
        keys.clear();
        for chosen in rules.moves.bind(py).call1((&position,))?.try_iter()? {
            let (child, from) = (rules.play.bind(py).call1((&position, chosen?))?, keys.len());
            encoder.write(&child, &mut keys)?;
            children.push((child, from..keys.len(), None));
            let moves = first + children.len();
            if moves.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                py.check_signals()?;
                if reported.elapsed() >= BETWEEN_REPORTS {
                    limits.report(py, "Finding the positions", walk.live.len() as u64, None)?;
                    reported = Instant::now();
                }
                let bytes = walk.bytes() + keys.len() + moves * BYTES_A_MOVE;
                job.require_memory(bytes as u64, "holding the positions found so far").or_raise()?;
            }
        }
        // One after another with no Python between, so that their cache misses overlap.
        for (_, key, known) in &mut children {
            *known = walk.known(&keys[key.clone()]);
        }
        for (child, key, known) in children.drain(..) {
            let (target, next) = known.map_or_else(|| walk.reach(child, &keys[key]), Ok)?;
            edges.push(Edge::new(target, next == mover));
        }
        if edges.len() == first {
            return Err(stuck(&position));
        }
        walk.live[(node - FIRST_LIVE) as usize].1 = first..edges.len();
    }
    let keys = if rules.canonical.is_some() { &walk.classes } else { &walk.seen };
    let live: Vec<_> = walk.live.iter().map(|(key, span)| (keys.key(*key), &edges[span.clone()])).collect();
    let is_impartial = rules.impartial;
    Ok(py.detach(|| Graph::new(&live, start, is_impartial)))
}

struct Walk<'a, 'py> {
    rules: &'a Rules,
    encoder: &'a Encoder,
    /// For each position, twice its node, and 1 more if the second player is to move.
    seen: KeyMap,
    /// Each canonical form's node.
    classes: KeyMap,
    /// Each live node's key, and its part of the list of moves.
    live: Vec<(Stored, Range<usize>)>,
    unexpanded: Vec<(Bound<'py, PyAny>, u32, Player)>,
    form: Vec<u8>,
}

impl<'py> Walk<'_, 'py> {
    /// A position's node, and the player to move there.
    fn known(&self, key: &[u8]) -> Option<(u32, Player)> {
        self.seen.get(key).map(|known| (known / 2, Player::BOTH[known as usize % 2]))
    }

    /// The same, for a position that may be new.
    fn reach(&mut self, position: Bound<'py, PyAny>, key: &[u8]) -> PyResult<(u32, Player)> {
        if let Some(known) = self.known(key) {
            return Ok(known);
        }
        let fresh = FIRST_LIVE + self.live.len() as u32;
        let (node, mover) = match self.rules.result(&position)? {
            // Once the game is over, either player will do as the one to move.
            Some(Outcome::Winner(Player::First)) => (WON, Player::First),
            Some(Outcome::Winner(Player::Second)) => (LOST, Player::First),
            Some(Outcome::Draw) => (DRAWN, Player::First),
            None => (self.known_class(&position)?.unwrap_or(fresh), self.rules.mover(&position)?),
        };
        let mut key = self.seen.insert(key, 2 * node + mover.index() as u32)?;
        // The first position met in a class is the one expanded, so a canonical form need not be a position.
        if node == fresh {
            if self.rules.canonical.is_some() {
                key = self.classes.insert(&self.form, node)?;
            }
            self.live.push((key, 0..0));
            self.unexpanded.push((position, node, mover));
        }
        Ok((node, mover))
    }

    /// The node of a symmetric position that was met before. It leaves the canonical form in `form`.
    fn known_class(&mut self, position: &Bound<'py, PyAny>) -> PyResult<Option<u32>> {
        let Some(canonical) = &self.rules.canonical else { return Ok(None) };
        self.form.clear();
        self.encoder.write(&canonical.bind(position.py()).call1((position,))?, &mut self.form)?;
        Ok(self.classes.get(&self.form))
    }

    /// The graph will hold a second copy of the keys.
    fn bytes(&self) -> usize {
        2 * (self.seen.bytes() + self.classes.bytes()) + self.live.len() * BYTES_A_NODE
    }
}
