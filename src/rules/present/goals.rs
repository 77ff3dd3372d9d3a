//! What a picture shows of a game's ends: the borders to join, and the pieces that won.

use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Formula, Ground, Group, Term};

/// The cells that a group must touch to be joined.
fn goal_cells(goal: &[Formula]) -> Vec<Slot> {
    (0..).zip(goal).filter(|&(_, &test)| test == Formula::TRUE).map(|(cell, _)| cell).collect()
}

/// The sets of cells that one player, and not the other, wins by joining.
pub(super) fn borders(ground: &Ground) -> Vec<(Player, Vec<Slot>)> {
    let mut all = Vec::new();
    for end in ground.ends.iter().flatten() {
        for case in ground.formulas.disjuncts(end.condition) {
            if let (Term::Joined(group), Some(winner)) = (ground.formulas.term(case), end.winner) {
                for border in group.goals.iter().map(|goal| (winner, goal_cells(goal))) {
                    if !all.contains(&border) {
                        all.push(border);
                    }
                }
            }
        }
    }
    let is_own = |(owner, cells): &&(Player, Vec<Slot>)| !all.contains(&(owner.opponent(), cells.clone()));
    all.iter().filter(is_own).cloned().collect()
}

/// The pieces by which an end holds: those of a pattern, such as a line, or of a group that joins its goals.
pub(super) fn winning_cells(ground: &Ground, values: &[u8]) -> Vec<Slot> {
    let formulas = &ground.formulas;
    let held = |test: Formula| match *formulas.term(test) {
        Term::Holds(slot, set) if set >> values[usize::from(slot)] & 1 == 1 => Some(slot),
        _ => None,
    };
    let is_pattern = |slots: &Vec<Slot>| {
        slots.len() < ground.cell_count() && slots.iter().all(|&slot| ground.is_cell(slot))
    };
    let cells = |case: Formula| match formulas.term(case) {
        Term::Joined(group) => {
            joining(group, group.members.iter().map(|&test| held(test).is_some()).collect())
        }
        _ => formulas.conjuncts(case).into_iter().map(held).collect::<Option<_>>().filter(is_pattern),
    };
    let ends = &ground.ends[usize::from(values[usize::from(ground.mover_slot())])];
    let cases =
        ends.iter().filter(|end| end.winner.is_some()).flat_map(|end| formulas.disjuncts(end.condition));
    cases.filter_map(cells).flatten().collect()
}

/// The connected members that touch every goal. `unseen` says which cells are members.
fn joining(group: &Group, mut unseen: Vec<bool>) -> Option<Vec<Slot>> {
    while let Some(seed) = unseen.iter().position(|&is_member| is_member) {
        let (mut found, mut waiting) = (Vec::new(), vec![seed as Slot]);
        while let Some(cell) = waiting.pop() {
            if std::mem::take(&mut unseen[usize::from(cell)]) {
                found.push(cell);
                waiting.extend(&group.neighbours[usize::from(cell)]);
            }
        }
        if group.goals.iter().all(|goal| goal_cells(goal).iter().any(|cell| found.contains(cell))) {
            return Some(found);
        }
    }
    None
}
