//! Which points are banked: pieces that no rule can change or tell apart, and that only the score counts.

use super::tiers::{Weights, weights_of};
use crate::rules::board::Slot;
use crate::rules::ground::{Formula, Ground, Lead, Term, Values, Write, values_in};

/// The part of a lead that adds up over single slots, and the rest of it.
pub(in crate::rules) fn split_lead(ground: &Ground, lead: &Lead) -> (Weights, Lead) {
    let (mut weights, mut others) = (weights_of(ground, |_, _| 0), Vec::new());
    for &(formula, weight) in lead {
        let (slot, values) = match *ground.formulas.term(formula) {
            Term::Holds(slot, values) => (slot, values),
            _ if formula == Formula::TRUE => {
                (ground.mover_slot(), ground.formulas.range(ground.mover_slot()))
            }
            _ => {
                others.push((formula, weight));
                continue;
            }
        };
        values_in(values).for_each(|value| weights[usize::from(slot)][usize::from(value)] += weight);
    }
    (weights, others)
}

/// All is by slot and value, and for the first player.
pub(in crate::rules) struct Bank {
    /// What stands for the value once its points are taken out, and those points.
    pub stand_ins: Vec<Vec<u8>>,
    pub points: Weights,
    /// The least and the most that the slot may yet count for.
    pub bounds: [Weights; 2],
}

impl Bank {
    /// There is one if every game ends by one score, which adds up over the slots, and some points stay where they are.
    pub(in crate::rules) fn of(ground: &Ground) -> Option<Self> {
        let mut leads = ground.all_ends().map(|end| ground.reasons[end.reason].lead.as_ref());
        let lead = leads.next()??;
        let has_default = |ends: &Vec<_>| ground.whole_ends(ends).any(|condition| condition == Formula::TRUE);
        let (weights, others) = split_lead(ground, lead);
        if !leads.all(|other| other == Some(lead))
            || !ground.ends_with_no_move.iter().all(has_default)
            || !others.is_empty()
        {
            return None;
        }
        let (futures, tests) = (futures(ground), tests(ground));
        let weight = |slot: Slot, value: u8| weights[usize::from(slot)][usize::from(value)];
        let stand_in = |slot: Slot, value: u8| {
            let (futures, tests) = (&futures[usize::from(slot)], &tests[usize::from(slot)]);
            let is_fixed = |value: u8| futures[usize::from(value)] == 1 << value;
            let is_alike = |&other: &u8| {
                is_fixed(value)
                    && is_fixed(other)
                    && tests.iter().all(|test| test >> value & 1 == test >> other & 1)
            };
            // A piece that counts for nobody is its own image when the players are exchanged.
            let alike = values_in(ground.formulas.range(slot)).filter(is_alike);
            alike.min_by_key(|&other| weight(slot, other).abs()).unwrap_or(value)
        };
        let stand_ins: Vec<Vec<u8>> = (ground.slots().zip(&weights))
            .map(|(slot, weights)| (0..weights.len() as u8).map(|value| stand_in(slot, value)).collect())
            .collect();
        let points = weights_of(ground, |slot, value| {
            weight(slot, value) - weight(slot, stand_ins[usize::from(slot)][usize::from(value)])
        });
        let bounds = [i64::min, i64::max].map(|extreme| {
            weights_of(ground, |slot, value| {
                let future = values_in(futures[usize::from(slot)][usize::from(value)]);
                future.map(|value| weight(slot, value)).fold(weight(slot, value), extreme)
            })
        });
        points.iter().flatten().any(|&points| points != 0).then_some(Self { stand_ins, points, bounds })
    }
}

/// For each slot and value, what the slot may hold from then on. A value that is ever written over has a future
/// of more than itself, as has any of a slot that is no cell.
fn futures(ground: &Ground) -> Vec<Vec<Values>> {
    let of_slot = |slot| {
        let range = ground.formulas.range(slot);
        (0..=range.ilog2()).map(|value| if ground.is_cell(slot) { 1 << value } else { range }).collect()
    };
    let mut futures: Vec<Vec<Values>> = ground.slots().map(of_slot).collect();
    for (rule, &(slot, write)) in
        ground.rules().flat_map(|rule| rule.writes.iter().map(move |write| (rule, write)))
    {
        let written = match write {
            Write::Put(value) if ground.tested(rule, slot) >> value & 1 == 0 => 1 << value,
            _ => ground.formulas.range(slot),
        };
        let held = values_in(ground.tested(rule, slot) & ground.formulas.range(slot));
        held.for_each(|value| futures[usize::from(slot)][usize::from(value)] |= written);
    }
    // Warshall's transitive closure.
    for futures in &mut futures {
        for middle in 0..futures.len() {
            let onward = futures[middle];
            futures
                .iter_mut()
                .filter(|future| **future >> middle & 1 == 1)
                .for_each(|future| *future |= onward);
        }
    }
    futures
}

/// For each slot, the sets of values that the moves or the ends' own conditions ask it for.
fn tests(ground: &Ground) -> Vec<Vec<Values>> {
    let ends = ground.ends.iter().chain(&ground.ends_with_no_move).flat_map(|ends| ground.whole_ends(ends));
    let in_formulas = ground.formulas_beside(ends).into_iter().filter_map(|formula| {
        if let Term::Holds(slot, values) = *ground.formulas.term(formula) {
            Some((slot, values))
        } else {
            None
        }
    });
    let mut tests = vec![Vec::new(); ground.start.len()];
    for (slot, values) in ground.rules().flat_map(|rule| rule.tests.iter().copied()).chain(in_formulas) {
        if !tests[usize::from(slot)].contains(&values) {
            tests[usize::from(slot)].push(values);
        }
    }
    tests
}
