//! Rewrite rules, with each move and end parted between the two halves of the board.

use std::collections::HashMap;

use super::cells::{Cells, Weight};
use super::census::Change;
use super::circuit::{Circuit, INNER, Node, OUTER};
use super::lowering::Lowering;
use crate::game::capability::{Condition, Rewrite, RewriteRules};
use crate::game::{Outcome, Player};

/// The order of arrays that have an item for each outcome.
pub(super) const OUTCOMES: [Outcome; 3] =
    [Outcome::Winner(Player::First), Outcome::Winner(Player::Second), Outcome::Draw];

/// What a move asks of one half, and does to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) applies: Node,
    /// What it adds to a pattern, wrapping.
    pub(super) change: u64,
    pub(super) gain: Weight,
    pub(super) next_mover: Player,
}

impl Part {
    /// Whether it takes every pattern to itself.
    pub(super) fn is_idle(&self) -> bool {
        self.applies == Circuit::ALWAYS && self.change == 0
    }
}

#[derive(Clone)]
pub(super) struct Move {
    pub(super) parts: [Part; 2],
    /// What it asks of both halves together, if anything.
    pub(super) guard: Option<Node>,
    /// All that it asks.
    pub(super) applies: Node,
    pub(super) changes: Vec<(usize, u8, u8)>,
    pub(super) change: Change,
}

impl Move {
    pub(super) fn gain(&self) -> Weight {
        self.parts[INNER].gain + self.parts[OUTER].gain
    }

    pub(super) fn next_mover(&self) -> Player {
        self.parts[INNER].next_mover
    }
}

/// The ends, with one player to move. Arrays are by outcome, and no two outcomes hold at once.
#[derive(Clone)]
pub(super) struct Ends {
    pub(super) by_outcome: [Node; 3],
    /// What each half shows by itself.
    pub(super) sure: [[Node; 3]; 2],
    pub(super) stuck: Outcome,
}

#[derive(Clone)]
pub(super) struct Ruleset {
    pub(super) cells: Cells,
    pub(super) circuit: Circuit,
    /// By player, as are the ends.
    pub(super) moves: [Vec<Move>; 2],
    pub(super) ends: [Ends; 2],
    /// By piece, the most that a board can have.
    pub(super) most_pieces: [u16; 256],
}

impl Ruleset {
    pub(super) fn new(rules: &RewriteRules, cells: Cells, most_pieces: [u16; 256]) -> Self {
        let mut circuit = Circuit::new(cells.split);
        let lowering = &mut Lowering::new(&mut circuit);
        let moves = Player::BOTH.map(|mover| {
            let lowered = |rewrite: &Rewrite| {
                let guards = rewrite.guards.iter().map(|guard| lowering.lower(guard)).collect();
                parted(rewrite, guards, mover, &cells, lowering.circuit)
            };
            rules.moves[mover.index()].iter().filter_map(lowered).collect()
        });
        let ends = [0, 1].map(|mover| ends(&rules.ends[mover], rules.stuck[mover], lowering));
        Self { cells, circuit, moves, ends, most_pieces }
    }

    /// The moves taken back, by the player to move after them.
    pub(super) fn unmoves(&mut self) -> [Vec<Move>; 2] {
        let mut unmoves = [Vec::new(), Vec::new()];
        for (mover, moves) in Player::BOTH.into_iter().zip(&self.moves) {
            for one in moves {
                let before: Vec<_> = one.changes.iter().map(|&(cell, from, _)| (cell, from)).collect();
                let guard = self.circuit.given(one.applies, &before, &mut HashMap::new());
                let back = Rewrite::new(one.changes.iter().map(|&(cell, from, to)| (cell, to, from)));
                let back = if one.next_mover() == mover { back.again() } else { back };
                let back = parted(&back, vec![guard], one.next_mover(), &self.cells, &mut self.circuit);
                unmoves[one.next_mover().index()].extend(back);
            }
        }
        unmoves
    }

    /// The gates of the ends.
    pub(super) fn end_gates(&self) -> impl Iterator<Item = Node> {
        self.ends.iter().flat_map(|ends| ends.by_outcome)
    }
}

/// The gates that a sweep by some moves asks about.
pub(super) fn move_gates(moves: &[Vec<Move>; 2]) -> impl Iterator<Item = Node> {
    moves.iter().flatten().flat_map(|one| one.parts.map(|part| part.applies).into_iter().chain(one.guard))
}

/// `None` if the rewrite can never apply.
fn parted(
    rewrite: &Rewrite,
    mut needs: Vec<Node>,
    mover: Player,
    cells: &Cells,
    circuit: &mut Circuit,
) -> Option<Move> {
    let next_mover = rewrite.next_mover(mover);
    let mut parts = [Part { applies: Circuit::ALWAYS, change: 0, gain: 0, next_mover }; 2];
    for &(place, from, to) in &rewrite.changes {
        let (cell, part) = (cells.all.get(place)?, &mut parts[usize::from(place >= cells.split)]);
        let (before, after) = (cell.digit(from)?, cell.digit(to)?);
        part.change = part.change.wrapping_add((after as u64).wrapping_sub(before as u64) << cell.shift);
        part.gain += cell.weights[after] - cell.weights[before];
        needs.push(circuit.holds(place, from));
    }
    let applies = Some(circuit.all(needs)).filter(|&applies| applies != Circuit::NEVER)?;
    [INNER, OUTER].into_iter().for_each(|half| parts[half].applies = circuit.possibly(applies, half));
    let guard = Some(circuit.mixed_factor(applies)).filter(|&guard| guard != Circuit::ALWAYS);
    Some(Move { parts, guard, applies, changes: rewrite.changes.clone(), change: Change::of(rewrite, mover) })
}

fn ends(ordered: &[(Condition, Outcome)], stuck: Outcome, lowering: &mut Lowering) -> Ends {
    let ordered: Vec<(Node, Outcome)> =
        ordered.iter().map(|(end, result)| (lowering.lower(end), *result)).collect();
    let circuit = &mut *lowering.circuit;
    let by_outcome = OUTCOMES.map(|outcome| {
        ordered.iter().rev().fold(Circuit::NEVER, |later, &(end, result)| {
            if result == outcome {
                return circuit.any([end, later]);
            }
            let goes_on = circuit.not(end);
            circuit.all([goes_on, later])
        })
    });
    let sure = [INNER, OUTER].map(|half| by_outcome.map(|end| circuit.surely(end, half)));
    Ends { by_outcome, sure, stuck }
}
