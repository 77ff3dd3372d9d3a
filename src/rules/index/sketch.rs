//! What a signature alone says of a formula, in three-valued logic.

use std::collections::BTreeMap;

use super::census::Signature;
use crate::rules::ground::{Formula, Ground, Term, Values, values_in};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sketch {
    Unknown,
    /// The counter with this place among them has one of these values.
    Counter(usize, Values),
    /// How many cells hold one of these values.
    Cells(Values),
    Not(Box<Sketch>),
    /// The parts, each times its weight, add up to this or more. A truth counts as 0 or 1.
    AtLeast(Vec<(Sketch, i64)>, i64),
}

impl Sketch {
    pub(super) fn of(ground: &Ground, formula: Formula) -> Self {
        let ones = |parts: &[Formula]| parts.iter().map(|&part| (part, 1)).collect::<Vec<_>>();
        match ground.formulas.term(formula) {
            &Term::Holds(slot, values) if !ground.is_cell(slot) => {
                Self::Counter(usize::from(slot) - ground.cell_count(), values)
            }
            Term::All(parts) => Self::at_least(ground, &ones(parts), parts.len() as i64),
            Term::Any(parts) => Self::at_least(ground, &ones(parts), 1),
            Term::AtLeast(parts, bound) => Self::at_least(ground, parts, *bound),
            &Term::Not(part) => match Self::of(ground, part) {
                Self::Unknown => Self::Unknown,
                known => Self::Not(Box::new(known)),
            },
            _ => Self::Unknown,
        }
    }

    fn at_least(ground: &Ground, parts: &[(Formula, i64)], bound: i64) -> Self {
        let mut cells: BTreeMap<(Values, i64), usize> = BTreeMap::new();
        // Parts with one sketch share a weight if their signs agree, which keeps the bounds of unknown ones.
        let mut weights: BTreeMap<(Self, bool), i64> = BTreeMap::new();
        let mut add = |sketch, weight: i64| *weights.entry((sketch, weight > 0)).or_default() += weight;
        for &(part, weight) in parts {
            match *ground.formulas.term(part) {
                Term::Holds(slot, values) if ground.is_cell(slot) => {
                    *cells.entry((values, weight)).or_default() += 1
                }
                _ => add(Self::of(ground, part), weight),
            }
        }
        for ((values, weight), count) in cells {
            if count == ground.cell_count() {
                add(Self::Cells(values), weight)
            } else {
                add(Self::Unknown, weight * count as i64)
            }
        }
        if !parts.is_empty() && weights.keys().all(|(sketch, _)| *sketch == Self::Unknown) {
            return Self::Unknown;
        }
        Self::AtLeast(weights.into_iter().map(|((sketch, _), weight)| (sketch, weight)).collect(), bound)
    }

    /// The least and the most that it can be on a board of `cells` cells.
    pub(super) fn bounds(&self, signature: &Signature, cells: usize) -> [i64; 2] {
        match self {
            Self::Unknown => [0, 1],
            &Self::Counter(place, values) => [(values >> signature.counters[place] & 1) as i64; 2],
            &Self::Cells(values) => {
                let count = |value| {
                    if value == 0 {
                        cells - signature.census.pieces()
                    } else {
                        signature.census.count(value).into()
                    }
                };
                [values_in(values).map(count).sum::<usize>() as i64; 2]
            }
            Self::Not(part) => {
                let [least, most] = part.bounds(signature, cells);
                [1 - most, 1 - least]
            }
            Self::AtLeast(parts, bound) => {
                let totals = parts.iter().fold([0, 0], |[least, most], (part, weight)| {
                    let [one, other] = part.bounds(signature, cells).map(|value| value * weight);
                    [least + one.min(other), most + one.max(other)]
                });
                totals.map(|total| (total >= *bound).into())
            }
        }
    }
}
