//! Conditions on connected groups, by flood fill over sets of cells.

use super::lookup::Lookup;
use crate::rules::board::Slot;
use crate::rules::ground::{Formula, Formulas, Term, Values};
use crate::rules::packing::{Packing, State, common, union};

/// A bit for each cell. A position has at least as many bits as cells.
type Cells<const W: usize> = [u64; W];

fn only<const W: usize>(cell: Slot) -> Cells<W> {
    std::array::from_fn(|word| u64::from(word == usize::from(cell / 64)) << (cell % 64))
}

#[inline(always)]
fn without<const W: usize>(cells: Cells<W>, removed: Cells<W>) -> Cells<W> {
    common(cells, removed.map(|word| !word))
}

#[inline(always)]
fn first<const W: usize>(cells: &Cells<W>) -> Option<Slot> {
    (0..W)
        .find(|&word| cells[word] != 0)
        .map(|word| (64 * word as u32 + cells[word].trailing_zeros()) as Slot)
}

/// What a connection is compiled with.
pub(super) struct Parts<'a, Test> {
    pub formulas: &'a Formulas,
    pub packing: &'a Packing,
    pub most_bits: u8,
    pub compile: &'a mut dyn FnMut(Formula) -> Test,
}

/// The cells at which a condition holds.
#[derive(Debug)]
struct Region<const W: usize, Test> {
    always: Cells<W>,
    by_content: Lookup<Cells<W>>,
    by_test: Vec<(Test, Slot)>,
}

impl<const W: usize, Test: Copy> Region<W, Test> {
    fn new(parts: &mut Parts<Test>, formulas: &[Formula]) -> Self {
        let (mut always, mut by_test) = ([0; W], Vec::new());
        let mut contents: Vec<Values> = vec![0; formulas.len()];
        for (cell, &formula) in (0..).zip(formulas) {
            match *parts.formulas.term(formula) {
                _ if formula == Formula::FALSE => {}
                _ if formula == Formula::TRUE => always = union(always, only(cell)),
                Term::Holds(tested, values) if tested == cell => contents[usize::from(cell)] = values,
                _ => by_test.push(((parts.compile)(formula), cell)),
            }
        }
        let tested = (0..).zip(&contents).filter(|(_, values)| **values != 0).map(|(cell, _)| cell).collect();
        let share = |cell: Slot, value: u8| {
            if contents[usize::from(cell)] >> value & 1 == 1 { only(cell) } else { [0; W] }
        };
        let most_bits = if W > 2 { 4 } else { 8 };
        let by_content =
            Lookup::new(parts.packing, tested, parts.most_bits.min(most_bits), &share, ([0; W], union));
        Self { always, by_content, by_test }
    }

    #[inline(always)]
    fn cells(&self, passes: &impl Fn(Test) -> bool, state: &State<W>) -> Cells<W> {
        let passing = self.by_test.iter().filter(|(test, _)| passes(*test));
        passing.fold(self.by_content.fold(state, self.always, union), |cells, &(_, cell)| {
            union(cells, only(cell))
        })
    }
}

/// With goals, that some group of members touches them all. With none, that the members are one group.
#[derive(Debug)]
pub(super) struct Connection<const W: usize, Test> {
    members: Region<W, Test>,
    goals: Vec<Region<W, Test>>,
    neighbours: Vec<Cells<W>>,
}

impl<const W: usize, Test: Copy> Connection<W, Test> {
    pub(super) fn new(parts: &mut Parts<Test>, formula: Formula) -> Self {
        let formulas = parts.formulas;
        let (cell, whole) = match *formulas.term(formula) {
            Term::Within(cell, joined) => (Some(cell), joined),
            _ => (None, formula),
        };
        let (Term::Joined(group) | Term::Connected(group)) = formulas.term(whole) else {
            unreachable!("a cell is only ever within a group")
        };
        // That the group has a certain cell is one more goal.
        let own_goal = cell
            .map(|cell| (0..).take(group.members.len()).map(|other| Formula::of(cell == other)).collect());
        let goals =
            own_goal.iter().chain(&group.goals).map(|goal: &Vec<_>| Region::new(parts, goal)).collect();
        let neighbours =
            group.neighbours.iter().map(|list| list.iter().copied().map(only).fold([0; W], union));
        Self { members: Region::new(parts, &group.members), goals, neighbours: neighbours.collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.goals.iter().chain([&self.members]).map(|region| region.by_content.bytes()).sum()
    }

    pub(super) fn holds(&self, passes: &impl Fn(Test) -> bool, state: &State<W>) -> bool {
        let members = self.members.cells(passes, state);
        let Some((start, others)) = self.goals.split_first() else {
            return first(&members).is_none_or(|cell| self.group(cell, members) == members);
        };
        let reaches = |group| others.iter().all(|goal| common(goal.cells(passes, state), group) != [0; W]);
        let mut seeds = if reaches(members) { common(start.cells(passes, state), members) } else { [0; W] };
        while let Some(seed) = first(&seeds) {
            let group = self.group(seed, members);
            if reaches(group) {
                return true;
            }
            seeds = without(seeds, group);
        }
        false
    }

    #[inline]
    fn group(&self, seed: Slot, members: Cells<W>) -> Cells<W> {
        let (mut reached, mut visited) = (only(seed), [0; W]);
        while let Some(cell) = first(&without(reached, visited)) {
            visited = union(visited, only(cell));
            reached = union(reached, common(self.neighbours[usize::from(cell)], members));
        }
        reached
    }
}
