//! A guess at who is ahead, to guide search: a weight for each piece on each cell, and mobility.

use super::Potential;
use super::tiers::{Weights, weights_of};
use crate::game::Player;
use crate::rules::board::{Form, Slot};
use crate::rules::ground::{Formula, Ground, Rule, Term, Values, Write, values_in};

/// What a piece is worth where pieces can be taken.
const MATERIAL: i64 = 100;
/// What a piece is worth for each winning pattern that it is part of, and for each row that it has advanced.
const PLACE: i64 = 4;
const MOBILITY: i64 = 6;

#[derive(Debug)]
pub(in crate::rules) struct Heuristic {
    /// For the first player.
    pub weights: Weights,
    /// What a move is worth, where having none is what decides the game.
    pub mobility: i64,
}

fn sign(player: Player) -> i64 {
    if player == Player::First { 1 } else { -1 }
}

impl Heuristic {
    pub(in crate::rules) fn of(ground: &Ground, potential: &Potential) -> Self {
        let has_captures = ground.stages.iter().any(|stage| {
            let theirs = ground.pieces.owned_by(stage.player.opponent());
            let takes = |rule: &Rule, cell| {
                ground.is_cell(cell)
                    && rule.destination(cell).is_none()
                    && ground.tested(rule, cell) & !theirs == 0
            };
            stage.rules().any(|rule| {
                rule.writes.iter().any(|&(cell, write)| takes(rule, cell) && !matches!(write, Write::Add(_)))
            })
        });
        let counts_moves = ground.ends.iter().chain(&ground.ends_with_no_move).all(Vec::is_empty);
        let piece = |cell, owner| {
            let advance = if potential.has_advance { ground.board.as_seen_by(owner, cell)[1] } else { 0 };
            sign(owner) * (MATERIAL * i64::from(has_captures && !counts_moves) + PLACE * advance)
        };
        let owner = |slot, value| {
            ground.pieces.look(value).filter(|_| ground.is_cell(slot)).and_then(|look| look.owner)
        };
        let mut weights =
            weights_of(ground, |slot, value| owner(slot, value).map_or(0, |owner| piece(slot, owner)));
        let ends = ground.ends.iter().chain(&ground.ends_with_no_move).flatten();
        for (condition, winner) in ends.filter_map(|end| Some((end.condition, end.winner?))) {
            reward(ground, condition, sign(winner) * PLACE / 2, 0, &mut weights);
        }
        Self { weights, mobility: if counts_moves { MOBILITY } else { 0 } }
    }
}

/// Adds a worth to whatever helps a condition to hold.
fn reward(ground: &Ground, condition: Formula, worth: i64, depth: usize, weights: &mut Weights) {
    const DEEPEST: usize = 3;
    let mut add = |slot: Slot, values: Values, worth: i64| {
        let counted = if ground.is_cell(slot) { values & !1 } else { values };
        values_in(counted).for_each(|value| weights[usize::from(slot)][usize::from(value)] += worth);
    };
    match ground.formulas.term(condition) {
        &Term::Holds(slot, values) => add(slot, values, worth),
        Term::All(parts) | Term::Any(parts) if depth < DEEPEST => {
            parts.iter().for_each(|&part| reward(ground, part, worth, depth + 1, weights));
        }
        Term::AtLeast(parts, _) => {
            for &(part, weight) in parts {
                if let Term::Holds(slot, values) = *ground.formulas.term(part) {
                    add(slot, values, worth * weight.clamp(-127, 127) * MATERIAL / (2 * PLACE));
                }
            }
        }
        Term::Joined(group) => {
            // A stone near the middle is on more of the paths.
            let total =
                |cell: Slot| ground.board.slots().map(|other| distance(ground, cell, other)).sum::<i64>();
            let remotest = ground.board.slots().map(total).max().unwrap_or(0);
            for (cell, &member) in (0..).zip(&group.members) {
                if let Term::Holds(slot, values) = *ground.formulas.term(member) {
                    add(slot, values, worth * 4 * (remotest - total(cell)) / group.members.len() as i64);
                }
            }
        }
        _ => {}
    }
}

fn distance(ground: &Ground, cell: Slot, other: Slot) -> i64 {
    let [one, other] = [cell, other].map(|cell| ground.board.cell(cell).at);
    let [across, up, depth]: [i64; 3] = std::array::from_fn(|axis| one[axis] - other[axis]);
    let slant = if ground.board.form == Form::Hex { across + up } else { 0 };
    across.abs() + up.abs() + depth.abs() + slant.abs()
}
