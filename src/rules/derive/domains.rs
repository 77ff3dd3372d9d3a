//! What each slot can ever hold in play, by abstract interpretation. The sets may be too large, and are never too small.

use super::Symmetry;
use crate::rules::board::Slot;
use crate::rules::ground::{Action, Formula, Ground, Next, Rule, Term, Values, Write, values_in};

#[derive(Clone)]
pub(in crate::rules) struct Domains(Vec<Values>);

impl Domains {
    /// In play from the start, or from any of its images.
    pub(in crate::rules) fn of(ground: &Ground, symmetries: &[Symmetry]) -> Self {
        let mut domains = Self(vec![0; ground.start.len()]);
        for (symmetry, (slot, &value)) in
            symmetries.iter().flat_map(|symmetry| (0..).zip(&ground.start).map(move |held| (symmetry, held)))
        {
            domains.0[usize::from(symmetry.slot(slot))] |= 1 << symmetry.value(slot, value);
        }
        let mut is_reached = vec![false; ground.stages.len()];
        ground.roots.iter().for_each(|&root| is_reached[root] = true);
        loop {
            let before = (domains.0.clone(), is_reached.clone());
            for (place, stage) in ground.stages.iter().enumerate() {
                if !is_reached[place] {
                    continue;
                }
                let mut nexts = stage.exits();
                for rule in stage.rules() {
                    if domains.apply(ground, rule, matches!(stage.action, Action::ApplyAll(..))) {
                        nexts.push(rule.next);
                    }
                }
                for next in nexts {
                    if let Next::Stage(next) = next {
                        is_reached[next] = true;
                    }
                }
            }
            if (&before.0, &before.1) == (&domains.0, &is_reached) {
                return domains;
            }
        }
    }

    pub(in crate::rules) fn of_slot(&self, slot: Slot) -> Values {
        self.0[usize::from(slot)]
    }

    /// Adds what a rule can write, if it can apply.
    fn apply(&mut self, ground: &Ground, rule: &Rule, applies_often: bool) -> bool {
        let applies = rule.tests.iter().all(|&(slot, values)| self.of_slot(slot) & values != 0);
        for &(slot, write) in rule.writes.iter().filter(|_| applies) {
            let (held, range) =
                (|slot| self.of_slot(slot) & ground.tested(rule, slot), ground.formulas.range(slot));
            self.0[usize::from(slot)] |= match write {
                Write::Put(value) => 1 << value,
                Write::From(source) => held(source),
                Write::Add(_) if applies_often => range,
                Write::Add(change) => {
                    // All the sums at once, since a round for each would be slow.
                    let (tested, mut sums) = (ground.tested(rule, slot), held(slot));
                    let shifted = |sums: Values| if change < 0 { sums >> -change } else { sums << change };
                    while shifted(sums & tested) & !sums != 0 {
                        sums |= shifted(sums & tested);
                    }
                    sums
                }
            };
        }
        applies
    }

    /// Leaves out what ends the game on its own, whoever is to move.
    pub(in crate::rules) fn of_live_positions(mut self, ground: &Ground) -> Self {
        let mut ending = [vec![0; self.0.len()], vec![0; self.0.len()]];
        for (ends, ending) in ground.ends.iter().zip(&mut ending) {
            for case in ends.iter().flat_map(|end| ground.formulas.disjuncts(end.condition)) {
                if let Term::Holds(slot, values) = *ground.formulas.term(case) {
                    ending[usize::from(slot)] |= values;
                }
            }
        }
        (0..self.0.len()).for_each(|slot| self.0[slot] &= !(ending[0][slot] & ending[1][slot]));
        self
    }

    /// For each formula, whether it can hold.
    pub(super) fn possible(&self, ground: &Ground) -> Vec<bool> {
        // Whether each can fail, and whether it can hold.
        let mut cases: Vec<[bool; 2]> = Vec::new();
        for term in ground.formulas.terms() {
            let can = |truth: bool, formula: &Formula| cases[formula.index()][usize::from(truth)];
            let case = match term {
                &Term::Holds(slot, values) => {
                    [!values, values].map(|values| values_in(self.of_slot(slot) & values).next().is_some())
                }
                Term::All(parts) => {
                    [parts.iter().any(|part| can(false, part)), parts.iter().all(|part| can(true, part))]
                }
                Term::Any(parts) => {
                    [parts.iter().all(|part| can(false, part)), parts.iter().any(|part| can(true, part))]
                }
                Term::Not(part) => [can(true, part), can(false, part)],
                Term::AtLeast(parts, bound) => {
                    let extreme = |is_most: bool| -> i64 {
                        let is_counted = |(part, weight): &&(Formula, i64)| {
                            if (*weight > 0) == is_most { can(true, part) } else { !can(false, part) }
                        };
                        parts.iter().filter(is_counted).map(|(_, weight)| weight).sum()
                    };
                    [extreme(false) < *bound, extreme(true) >= *bound]
                }
                Term::Joined(group) => {
                    let is_touched = |goal: &Vec<Formula>| {
                        goal.iter()
                            .zip(&group.members)
                            .any(|(goal, member)| can(true, goal) && can(true, member))
                    };
                    [true, group.goals.iter().all(is_touched)]
                }
                Term::Within(_, joined) => [true, can(true, joined)],
                Term::Connected(_) => [true, true],
            };
            cases.push(case);
        }
        cases.into_iter().map(|[_, can_hold]| can_hold).collect()
    }
}
