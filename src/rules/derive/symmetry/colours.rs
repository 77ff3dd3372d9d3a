//! A colour for each pair of cells: a hash of how the rules speak of the two together, whichever cells they are.

use super::Symmetry;
use crate::game::{Key, Player};
use crate::rules::board::Slot;
use crate::rules::ground::{Formula, Ground, Group, Rule, Term, Write};

/// In a longer list, such as a count over the board, cells are coloured singly.
const MOST_PAIRED: usize = 16;

/// Slots, each with a hash of its part in something.
type Marks = Vec<(Slot, u64)>;

pub(super) struct Colours {
    cells: usize,
    pairs: Vec<u64>,
    profiles: Vec<u64>,
}

fn hash(one: u64, other: u64) -> u64 {
    [one, other, 1].mix()
}

/// With one mark for each slot.
fn merged(marks: impl Iterator<Item = (Slot, u64)>) -> Marks {
    let mut marks: Marks = marks.collect();
    marks.sort_unstable();
    let sum =
        |same: &[(Slot, u64)]| (same[0].0, same.iter().fold(0u64, |sum, (_, mark)| sum.wrapping_add(*mark)));
    marks.chunk_by(|one, other| one.0 == other.0).map(sum).collect()
}

impl Colours {
    /// The colours of the rules once a symmetry has changed their pieces and players, but not their cells.
    pub(super) fn of(ground: &Ground, symmetry: &Symmetry) -> Self {
        let cells = ground.cell_count();
        let mut colours = Self { cells, pairs: vec![0; cells * cells], profiles: Vec::new() };
        // The cells that each formula speaks of, if they are few.
        let mut marks: Vec<Marks> = vec![Vec::new(); ground.formulas.terms().len()];
        for formula in ground.formulas_in_use() {
            let of = |part: Formula, role: u64| {
                marks[part.index()].iter().map(move |&(slot, mark)| (slot, hash(mark, role)))
            };
            let own = match ground.formulas.term(formula) {
                &Term::Holds(slot, values) => vec![(slot, symmetry.values(slot, values).mix())],
                &Term::Not(part) => of(part, 0).collect(),
                Term::All(parts) => merged(parts.iter().flat_map(|&part| of(part, 2 * parts.len() as u64))),
                Term::Any(parts) => {
                    merged(parts.iter().flat_map(|&part| of(part, 2 * parts.len() as u64 + 1)))
                }
                Term::AtLeast(parts, bound) => merged(
                    parts.iter().flat_map(|&(part, weight)| of(part, hash(weight as u64, *bound as u64))),
                ),
                &Term::Within(cell, _) => vec![(cell, 0)],
                Term::Joined(group) | Term::Connected(group) => {
                    colours.add_group(group, &marks);
                    Vec::new()
                }
            };
            colours.add(0, &own);
            marks[formula.index()] = if own.len() > MOST_PAIRED { Vec::new() } else { own };
        }
        for stage in &ground.stages {
            let player = u64::from(symmetry.player(stage.player) == Player::First);
            for rule in stage.rules() {
                let guard = marks[rule.guard.index()].iter().copied();
                colours.add(player, &merged(rule_marks(ground, rule, symmetry).into_iter().chain(guard)));
            }
        }
        for (mover, ends) in Player::BOTH.into_iter().zip(&ground.ends) {
            let player = 3 + u64::from(symmetry.player(mover) == Player::First);
            ends.iter().for_each(|end| colours.add(player, &marks[end.condition.index()]));
        }
        let profile = |cell: Slot| {
            (0..cells as Slot).fold(colours.pair(cell, cell), |sum, other| {
                sum.wrapping_add(colours.pair(cell, other).mix())
            })
        };
        colours.profiles = (0..cells as Slot).map(profile).collect();
        colours
    }

    fn add_group(&mut self, group: &Group, marks: &[Marks]) {
        let mark = |formula: Formula| {
            marks[formula.index()]
                .iter()
                .fold(formula.index().min(2) as u64, |sum, (_, mark)| sum.wrapping_add(*mark))
        };
        for (cell, (&member, neighbours)) in (0..).zip(group.members.iter().zip(&group.neighbours)) {
            neighbours.iter().for_each(|&next| self.add(2, &[(cell, mark(member)), (next, 0)]));
            group
                .goals
                .iter()
                .for_each(|goal| self.add(mark(member), &[(cell, mark(goal[usize::from(cell)]))]));
        }
    }

    /// Notes that some slots, each with a mark for its part, occur together. Sums make the order of the notes immaterial.
    fn add(&mut self, kind: u64, marks: &[(Slot, u64)]) {
        let whole = marks.iter().fold(kind, |sum, (_, mark)| sum.wrapping_add(mark.mix()));
        for (place, &(cell, mark)) in marks.iter().enumerate() {
            for &(other, other_mark) in if marks.len() > MOST_PAIRED { &marks[place..=place] } else { marks }
            {
                if usize::from(cell.max(other)) < self.cells {
                    let colour = &mut self.pairs[usize::from(cell) * self.cells + usize::from(other)];
                    *colour = colour.wrapping_add([whole, mark, other_mark].mix());
                }
            }
        }
    }

    pub(super) fn pair(&self, cell: Slot, other: Slot) -> u64 {
        self.pairs[usize::from(cell) * self.cells + usize::from(other)]
    }

    /// A hash of all the pairs of a cell.
    pub(super) fn profile(&self, cell: Slot) -> u64 {
        self.profiles[usize::from(cell)]
    }

    pub(super) fn cells(&self) -> std::ops::Range<Slot> {
        0..self.cells as Slot
    }
}

/// Each slot that a rule tests or writes, with a hash of what it does there.
fn rule_marks(ground: &Ground, rule: &Rule, symmetry: &Symmetry) -> Marks {
    let mut slots: Vec<Slot> =
        rule.tests.iter().map(|test| test.0).chain(rule.writes.iter().map(|write| write.0)).collect();
    slots.sort_unstable();
    slots.dedup();
    let mark = |slot| {
        let written = match rule.writes.iter().find(|(written, _)| *written == slot) {
            None => 0,
            Some((_, Write::From(_))) => 1,
            Some(&(_, Write::Put(value))) => 2 + u64::from(symmetry.value(slot, value)),
            Some(&(_, Write::Add(change))) => (512 + change) as u64,
        };
        (slot, hash(symmetry.values(slot, ground.tested(rule, slot)).mix(), written))
    };
    slots.into_iter().map(mark).collect()
}
