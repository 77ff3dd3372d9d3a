//! Formulas, compiled.

use hashbrown::HashMap;

use super::connection::{Connection, Parts};
use super::lookup::Lookup;
use super::matcher::{Matcher, bits_of};
use crate::rules::board::Slot;
use crate::rules::ground::{Formula, Formulas, Term, Values, values_in};
use crate::rules::packing::{Field, Packing, State, common, union};

/// The number of a compiled formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) struct Test(u32);

impl Test {
    pub(super) const TRUE: Self = Self(0);
}

#[derive(Debug)]
enum Node<const W: usize> {
    Holds(Field, Values),
    /// Alternatives, each that the bits under a mask are as given.
    Exact(Box<[[State<W>; 2]]>),
    All(Box<[Test]>),
    Any(Cases),
    Not(Test),
    AtLeast {
        slots: Lookup<i64>,
        others: Box<[(Test, i64)]>,
        bound: i64,
    },
    Connection(Box<Connection<W, Test>>),
}

/// Alternatives, each of slot tests and a guard.
#[derive(Debug)]
pub(super) struct Cases {
    matcher: Matcher,
    guards: Box<[Test]>,
}

impl Cases {
    /// The first that holds.
    #[inline(always)]
    pub(super) fn first<const W: usize>(&self, tests: &Tests<W>, state: &State<W>) -> Option<usize> {
        for (first, holding) in self.matcher.blocks(state) {
            for case in bits_of(holding) {
                if tests.holds(self.guards[first + case], state) {
                    return Some(first + case);
                }
            }
        }
        None
    }
}

#[derive(Debug)]
pub(in crate::rules) struct Tests<const W: usize>(Vec<Node<W>>);

/// Which case holds is as good as random, so no branch depends on it.
#[inline(always)]
fn is_any_exact<const W: usize>(cases: &[[State<W>; 2]], state: &State<W>) -> bool {
    cases.iter().fold(false, |holds, [mask, bits]| holds | (common(*state, *mask) == *bits))
}

impl<const W: usize> Tests<W> {
    #[inline(always)]
    pub(in crate::rules) fn holds(&self, test: Test, state: &State<W>) -> bool {
        test == Test::TRUE
            || match &self.0[test.0 as usize] {
                Node::Exact(cases) => is_any_exact(cases, state),
                _ => self.evaluate(test, state),
            }
    }

    fn evaluate(&self, test: Test, state: &State<W>) -> bool {
        match &self.0[test.0 as usize] {
            Node::Holds(field, values) => values >> field.read(state) & 1 == 1,
            Node::Exact(cases) => is_any_exact(cases, state),
            Node::All(parts) => parts.iter().all(|&part| self.evaluate(part, state)),
            Node::Any(cases) => cases.first(self, state).is_some(),
            Node::Not(part) => !self.holds(*part, state),
            Node::AtLeast { slots, others, bound } => {
                let holding = others.iter().filter(|&&(part, _)| self.evaluate(part, state));
                slots.sum(state) + holding.map(|(_, weight)| weight).sum::<i64>() >= *bound
            }
            Node::Connection(connection) => connection.holds(&|test| self.holds(test, state), state),
        }
    }
}

pub(in crate::rules) struct Compiler<'a, const W: usize> {
    pub(super) formulas: &'a Formulas,
    pub(super) packing: &'a Packing,
    nodes: Vec<Node<W>>,
    known: HashMap<Vec<Formula>, Test>,
    /// The size of the tables so far.
    bytes: usize,
}

impl<'a, const W: usize> Compiler<'a, W> {
    pub(in crate::rules) fn new(formulas: &'a Formulas, packing: &'a Packing) -> Self {
        let known = HashMap::from([(Vec::new(), Test::TRUE)]);
        Self { formulas, packing, nodes: vec![Node::All(Box::new([]))], known, bytes: 0 }
    }

    pub(in crate::rules) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(in crate::rules) fn finish(self) -> Tests<W> {
        Tests(self.nodes)
    }

    /// What is compiled first gets a byte to a look-up. Once that would crowd the caches, the rest gets small tables.
    fn most_bits(&self) -> u8 {
        if self.bytes < 2 << 20 { 8 } else { 2 }
    }

    pub(super) fn matcher(&mut self, conjunctions: &[&[(Slot, Values)]]) -> Matcher {
        let most_bits = if conjunctions.len() > 4096 { 4 } else { 8 };
        let matcher = Matcher::new(self.packing, conjunctions, self.most_bits().min(most_bits));
        self.bytes += matcher.bytes();
        matcher
    }

    pub(super) fn test(&mut self, formula: Formula) -> Test {
        self.all(self.formulas.conjuncts(formula))
    }

    /// The test that all of some formulas hold, none of which is a conjunction.
    pub(super) fn all(&mut self, parts: Vec<Formula>) -> Test {
        if let Some(&known) = self.known.get(&parts) {
            return known;
        }
        let is_slot_test = |&part: &Formula| matches!(self.formulas.term(part), Term::Holds(..));
        let node = match (self.exact(&parts), &parts[..]) {
            (Some(cases), _) => Node::Exact(cases.into()),
            (_, &[only]) => self.node(only),
            _ if parts.iter().any(is_slot_test) => Node::Any(self.cases(std::slice::from_ref(&parts))),
            _ => {
                let mut cheapest_first = parts.clone();
                cheapest_first.sort_by_key(|&part| self.formulas.cost(part));
                Node::All(cheapest_first.into_iter().map(|part| self.test(part)).collect())
            }
        };
        self.nodes.push(node);
        *self.known.entry(parts).or_insert(Test(self.nodes.len() as u32 - 1))
    }

    /// A conjunction as a few alternatives that each ask for one value in each of some slots, if it can be so written.
    fn exact(&self, parts: &[Formula]) -> Option<Vec<[State<W>; 2]>> {
        const MOST_CASES: usize = 4;
        const MOST_TESTS: u32 = 40;
        let mut cases = vec![[[0; W]; 2]];
        for &part in parts {
            let ways = match *self.formulas.term(part) {
                _ if self.formulas.cost(part) > MOST_TESTS => return None,
                Term::Holds(slot, values) if values.is_power_of_two() => {
                    let field = self.packing.field(slot);
                    vec![[u8::MAX >> (8 - field.width), values.ilog2() as u8].map(|bits| field.holding(bits))]
                }
                Term::Any(ref alternatives) => {
                    let ways = alternatives.iter().map(|&way| self.exact(&self.formulas.conjuncts(way)));
                    ways.collect::<Option<Vec<_>>>()?.concat()
                }
                _ => return None,
            };
            let pairs = cases.iter().flat_map(|case| ways.iter().map(move |way| (*case, *way)));
            let agreeing = pairs.filter(|&([mask, bits], [other_mask, other_bits])| {
                common(bits, other_mask) == common(other_bits, mask)
            });
            cases = agreeing.map(|(case, way)| [0, 1].map(|half| union(case[half], way[half]))).collect();
            if cases.len() > MOST_CASES {
                return None;
            }
        }
        Some(cases)
    }

    /// Each case is given as its conjuncts.
    pub(super) fn cases(&mut self, cases: &[Vec<Formula>]) -> Cases {
        let (mut conjunctions, mut guards) = (Vec::new(), Vec::new());
        for parts in cases {
            let (mut tests, mut rest) = (Vec::new(), Vec::new());
            for &part in parts {
                match *self.formulas.term(part) {
                    Term::Holds(slot, values) => tests.push((slot, values)),
                    _ => rest.push(part),
                }
            }
            conjunctions.push(tests);
            guards.push(self.all(rest));
        }
        let conjunctions: Vec<_> = conjunctions.iter().map(Vec::as_slice).collect();
        Cases { matcher: self.matcher(&conjunctions), guards: guards.into() }
    }

    fn node(&mut self, formula: Formula) -> Node<W> {
        let formulas = self.formulas;
        match formulas.term(formula) {
            &Term::Holds(slot, values) => Node::Holds(self.packing.field(slot), values),
            Term::All(_) => Node::All(Box::new([self.test(formula)])),
            Term::Any(parts) => {
                let cases: Vec<_> = parts.iter().map(|&part| formulas.conjuncts(part)).collect();
                Node::Any(self.cases(&cases))
            }
            &Term::Not(part) => Node::Not(self.test(part)),
            Term::AtLeast(parts, bound) => self.at_least(parts, *bound),
            Term::Joined(_) | Term::Within(..) | Term::Connected(_) => {
                let (packing, most_bits) = (self.packing, self.most_bits());
                let connection = Connection::new(
                    &mut Parts { formulas, packing, most_bits, compile: &mut |part| self.test(part) },
                    formula,
                );
                self.bytes += connection.bytes();
                Node::Connection(Box::new(connection))
            }
        }
    }

    fn at_least(&mut self, parts: &[(Formula, i64)], bound: i64) -> Node<W> {
        let (weights, others) = slot_weights(self.formulas, parts);
        let others: Vec<_> = others.into_iter().map(|(part, weight)| (self.test(part), weight)).collect();
        let slots = Lookup::of_weights(self.packing, &weights, self.most_bits());
        self.bytes += slots.bytes();
        Node::AtLeast { slots, others: others.into(), bound }
    }
}

/// The parts of a sum that test one slot, as a weight for each value of each slot, and the other parts.
pub(super) fn slot_weights(
    formulas: &Formulas,
    parts: &[(Formula, i64)],
) -> (Vec<Vec<i64>>, Vec<(Formula, i64)>) {
    let (mut weights, mut others) = (Vec::<Vec<i64>>::new(), Vec::new());
    for &(part, weight) in parts {
        let Term::Holds(slot, values) = *formulas.term(part) else {
            others.push((part, weight));
            continue;
        };
        let slot = usize::from(slot);
        weights.resize(weights.len().max(slot + 1), Vec::new());
        weights[slot].resize(formulas.range(slot as Slot).ilog2() as usize + 1, 0);
        values_in(values).for_each(|value| weights[slot][usize::from(value)] += weight);
    }
    (weights, others)
}
