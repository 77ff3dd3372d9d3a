//! Conditions on a position, simplified and hash-consed, so that equal ones have one number.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use serde::Serialize;

use crate::rules::board::Slot;

/// A set of a slot's values, a bit each.
pub(in crate::rules) type Values = u128;

pub(in crate::rules) fn values_in(mut set: Values) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        least
    })
}

/// A formula's number, which is greater than those of its parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(in crate::rules) struct Formula(u32);

impl Formula {
    pub(in crate::rules) const FALSE: Self = Self(0);
    pub(in crate::rules) const TRUE: Self = Self(1);

    pub(in crate::rules) fn of(truth: bool) -> Self {
        Self(truth.into())
    }

    pub(in crate::rules) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Lists of parts are sorted. False is `Any` of nothing, and true is `All` of nothing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(in crate::rules) enum Term {
    Holds(Slot, Values),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Formula),
    /// The weights of the parts that hold add up to this or more.
    AtLeast(Vec<(Formula, i64)>, i64),
    /// Some connected group of the members has a cell in each goal.
    Joined(Group),
    /// This cell is in such a group of a `Joined` formula.
    Within(Slot, Formula),
    /// The members are all connected. There are no goals.
    Connected(Group),
}

/// Each list is by cell.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(in crate::rules) struct Group {
    pub members: Vec<Formula>,
    pub neighbours: Vec<Vec<Slot>>,
    pub goals: Vec<Vec<Formula>>,
}

impl Term {
    pub(in crate::rules) fn parts(&self) -> Vec<Formula> {
        match self {
            Self::Holds(..) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.clone(),
            &Self::Not(part) | &Self::Within(_, part) => vec![part],
            Self::AtLeast(parts, _) => parts.iter().map(|&(part, _)| part).collect(),
            Self::Joined(group) | Self::Connected(group) => {
                [group.members.clone(), group.goals.concat()].concat()
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct Formulas {
    /// Each term, and how many tests it takes at most.
    terms: Vec<(Arc<Term>, u32)>,
    numbers: HashMap<Arc<Term>, Formula>,
    /// The values that each slot can hold.
    ranges: Vec<Values>,
    /// The parts handled so far, as a measure of work.
    pub(super) effort: u64,
}

impl Default for Formulas {
    fn default() -> Self {
        let mut formulas = Self { terms: Vec::new(), numbers: HashMap::new(), ranges: Vec::new(), effort: 0 };
        formulas.intern(Term::Any(Vec::new()));
        formulas.intern(Term::All(Vec::new()));
        formulas
    }
}

impl Formulas {
    pub(super) fn add_slot(&mut self, range: Values) -> Slot {
        self.ranges.push(range);
        self.ranges.len() as Slot - 1
    }

    pub(in crate::rules) fn range(&self, slot: Slot) -> Values {
        self.ranges[usize::from(slot)]
    }

    pub(in crate::rules) fn term(&self, formula: Formula) -> &Term {
        &self.terms[formula.index()].0
    }

    pub(in crate::rules) fn cost(&self, formula: Formula) -> u32 {
        self.terms[formula.index()].1
    }

    /// Every term, each after its parts.
    pub(in crate::rules) fn terms(&self) -> impl DoubleEndedIterator<Item = &Term> + ExactSizeIterator {
        self.terms.iter().map(|(term, _)| &**term)
    }

    pub(in crate::rules) fn find(&self, term: &Term) -> Option<Formula> {
        self.numbers.get(term).copied()
    }

    pub(super) fn intern(&mut self, term: Term) -> Formula {
        if let Term::Joined(group) | Term::Connected(group) = &term {
            self.effort += (group.members.len() * (1 + group.goals.len())) as u64;
        }
        self.find(&term).unwrap_or_else(|| {
            let cost = term.parts().into_iter().fold(1u32, |cost, part| cost.saturating_add(self.cost(part)));
            let (term, formula) = (Arc::new(term), Formula(self.terms.len() as u32));
            self.effort += 4;
            self.terms.push((term.clone(), cost));
            self.numbers.insert(term, formula);
            formula
        })
    }

    pub(in crate::rules) fn holds(&mut self, slot: Slot, values: Values) -> Formula {
        match values & self.range(slot) {
            0 => Formula::FALSE,
            all if all == self.range(slot) => Formula::TRUE,
            some => self.intern(Term::Holds(slot, some)),
        }
    }

    pub(in crate::rules) fn not(&mut self, formula: Formula) -> Formula {
        const FEW_CELLS: usize = 8;
        match *self.term(formula) {
            _ if formula <= Formula::TRUE => Formula::of(formula == Formula::FALSE),
            Term::Holds(slot, values) => self.holds(slot, !values),
            Term::Not(inner) => inner,
            // That none of a few cells holds something is a pattern, which is matched with no formula run.
            Term::Any(ref parts)
                if parts.len() <= FEW_CELLS
                    && parts.iter().all(|&part| matches!(self.term(part), Term::Holds(..))) =>
            {
                let negated: Vec<Formula> = parts.clone().into_iter().map(|part| self.not(part)).collect();
                self.all(negated)
            }
            _ => self.intern(Term::Not(formula)),
        }
    }

    pub(in crate::rules) fn all(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        self.junction(true, &mut parts.into_iter())
    }

    pub(in crate::rules) fn any(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        self.junction(false, &mut parts.into_iter())
    }

    /// The parts of an `All`, or else the formula itself.
    pub(in crate::rules) fn conjuncts(&self, formula: Formula) -> Vec<Formula> {
        if let Term::All(parts) = self.term(formula) { parts.clone() } else { vec![formula] }
    }

    /// The parts of an `Any`, or else the formula itself.
    pub(in crate::rules) fn disjuncts(&self, formula: Formula) -> Vec<Formula> {
        if let Term::Any(parts) = self.term(formula) { parts.clone() } else { vec![formula] }
    }

    /// A conjunction's tests of single slots, in their order, and the rest of it.
    pub(in crate::rules) fn split(&mut self, formula: Formula) -> (Vec<(Slot, Values)>, Formula) {
        let (mut tests, mut rest) = (Vec::new(), Vec::new());
        for part in self.conjuncts(formula) {
            match *self.term(part) {
                Term::Holds(slot, values) => tests.push((slot, values)),
                _ => rest.push(part),
            }
        }
        tests.sort_unstable();
        (tests, self.all(rest))
    }

    fn junction(&mut self, is_all: bool, given: &mut dyn Iterator<Item = Formula>) -> Formula {
        let (mut tests, mut parts) = (Vec::new(), Vec::new());
        for outer in given {
            let flat = match self.term(outer) {
                Term::All(inner) if is_all => inner,
                Term::Any(inner) if !is_all => inner,
                _ => std::slice::from_ref(&outer),
            };
            for &part in flat {
                match *self.term(part) {
                    Term::Holds(slot, values) => tests.push((slot, values, part)),
                    _ => parts.push(part),
                }
            }
        }
        self.effort += (tests.len() + parts.len()) as u64;
        tests.sort_unstable_by_key(|&(slot, ..)| slot);
        for same in tests.chunk_by(|one, other| one.0 == other.0) {
            let sets = same.iter().map(|&(_, values, _)| values);
            let values =
                sets.fold(same[0].1, |joined, values| if is_all { joined & values } else { joined | values });
            parts.push(if values == same[0].1 { same[0].2 } else { self.holds(same[0].0, values) });
        }
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            _ if parts.contains(&Formula::of(!is_all)) => Formula::of(!is_all),
            [only] => only,
            _ => self.intern(if is_all { Term::All(parts) } else { Term::Any(parts) }),
        }
    }

    /// Like [`Formulas::any`], with what all the alternatives ask for taken out in front.
    pub(super) fn any_factored(&mut self, mut alternatives: Vec<Formula>) -> Formula {
        alternatives.retain(|&alternative| alternative != Formula::FALSE);
        if alternatives.len() < 2 {
            return alternatives.pop().unwrap_or(Formula::FALSE);
        }
        let lists: Vec<Vec<Formula>> = alternatives.iter().map(|&formula| self.conjuncts(formula)).collect();
        let mut common = lists[0].clone();
        common.retain(|part| lists.iter().all(|list| list.binary_search(part).is_ok()));
        let without_common = |list: Vec<Formula>| {
            self.all(list.into_iter().filter(|part| common.binary_search(part).is_err()))
        };
        let rests: Vec<Formula> = lists.into_iter().map(without_common).collect();
        let rest = self.any_cell(rests);
        self.all(common.into_iter().chain([rest]))
    }

    /// Like [`Formulas::any`], where that some cell is in a group becomes that there is such a group.
    pub(super) fn any_cell(&mut self, mut alternatives: Vec<Formula>) -> Formula {
        let mut cells_within: BTreeMap<Formula, usize> = BTreeMap::new();
        alternatives.sort_unstable();
        alternatives.dedup();
        for &alternative in &alternatives {
            if let Term::Within(_, joined) = *self.term(alternative) {
                *cells_within.entry(joined).or_default() += 1;
            }
        }
        cells_within.retain(|&joined, count| {
            matches!(self.term(joined), Term::Joined(group)
                if group.members.iter().filter(|&&member| member != Formula::FALSE).count() == *count)
        });
        for alternative in &mut alternatives {
            if let Term::Within(_, joined) = *self.term(*alternative)
                && cells_within.contains_key(&joined)
            {
                *alternative = joined;
            }
        }
        self.any(alternatives)
    }

    pub(super) fn at_least(&mut self, weighted: &[(Formula, i64)], bound: i64) -> Formula {
        self.effort += weighted.len() as u64;
        let mut weights: BTreeMap<Formula, i64> = BTreeMap::new();
        weighted.iter().for_each(|&(part, weight)| *weights.entry(part).or_default() += weight);
        let bound = bound - weights.remove(&Formula::TRUE).unwrap_or(0);
        let parts: Vec<_> =
            weights.into_iter().filter(|&(part, weight)| part != Formula::FALSE && weight != 0).collect();
        let total = |keep: fn(i64, i64) -> i64| parts.iter().map(|&(_, weight)| keep(weight, 0)).sum::<i64>();
        if total(i64::min) >= bound || total(i64::max) < bound {
            return Formula::of(total(i64::min) >= bound);
        }
        let test = |&(part, weight): &(Formula, i64)| match *self.term(part) {
            Term::Holds(slot, values) => Some((slot, values, weight)),
            _ => None,
        };
        let tests: Option<Vec<_>> = parts.iter().map(test).collect();
        if let Some(tests) = tests.filter(|tests| tests.iter().all(|test| test.0 == tests[0].0)) {
            let sum = |value: u8| {
                tests.iter().map(|&(_, values, weight)| weight * (values >> value & 1) as i64).sum::<i64>()
            };
            let enough = values_in(self.range(tests[0].0)).filter(|&value| sum(value) >= bound);
            let values = enough.fold(0, |values, value| values | 1 << value);
            return self.holds(tests[0].0, values);
        }
        self.intern(Term::AtLeast(parts, bound))
    }
}
