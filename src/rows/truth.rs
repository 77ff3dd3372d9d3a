//! Where along a row a condition is true.
//!
//! Each half's gates are worked out once for each class. Along a row the outer half is fixed, so its
//! gates are constants, and most gates on both halves fold away.

use std::sync::{Arc, OnceLock};

use super::circuit::{Circuit, Gate, INNER, Node, OUTER, Scope};
use super::gates::{Gates, has};
use super::numbering::Numbering;
use super::tiers::Block;

/// Bits past the row's end may be set.
#[derive(Clone, Copy)]
pub(super) enum Truth<'a> {
    Never,
    Always,
    Where(&'a [u64]),
}

impl Truth<'_> {
    /// Clears the bits of a mask where it is false.
    #[inline]
    pub(super) fn narrow(self, mask: &mut [u64]) {
        match self {
            Self::Never => mask.fill(0),
            Self::Always => {}
            Self::Where(bits) => mask.iter_mut().zip(bits).for_each(|(own, word)| *own &= word),
        }
    }
}

/// A half's gates for one class.
struct ClassTruths {
    bits: Vec<u64>,
    words: usize,
    /// For each gate, its value if all patterns have the same.
    constants: Vec<Option<bool>>,
}

impl ClassTruths {
    #[inline]
    fn of(&self, place: usize) -> &[u64] {
        &self.bits[place * self.words..][..self.words]
    }
}

/// Some gates, for every board of a numbering.
pub(super) struct Truths {
    pub(super) numbering: Arc<Numbering>,
    circuit: Circuit,
    gates: [Gates; 2],
    classes: [Vec<OnceLock<ClassTruths>>; 2],
}

impl Truths {
    /// `circuit` is the numbering's, or one that has grown from it.
    pub(super) fn new(
        numbering: Arc<Numbering>,
        circuit: Circuit,
        roots: impl IntoIterator<Item = Node>,
    ) -> Self {
        let mut asked: Vec<Node> = roots.into_iter().collect();
        let mixed = circuit
            .cone(asked.iter().copied())
            .into_iter()
            .filter(|&node| circuit.scopes[node] == Scope::Mixed);
        asked.extend(mixed.flat_map(|node| circuit.gates[node].inputs()));
        let gates =
            [INNER, OUTER].map(|half| Gates::new(&circuit, &numbering.rules.cells, half, asked.clone()));
        let classes =
            numbering.halves.each_ref().map(|half| half.classes.iter().map(|_| OnceLock::new()).collect());
        Self { numbering, circuit, gates, classes }
    }

    /// The memory that it takes once every class is in use.
    pub(super) fn bytes(&self) -> u64 {
        let halves = self.numbering.halves.iter().zip(&self.gates);
        halves.map(|(half, gates)| ((half.len() / 8 + 5 * half.classes.len()) * gates.outputs()) as u64).sum()
    }

    fn class(&self, half: usize, class: usize) -> &ClassTruths {
        self.classes[half][class].get_or_init(|| {
            let patterns = &self.numbering.halves[half].classes[class].patterns;
            let (bits, words) = (self.gates[half].evaluate(patterns), patterns.len().div_ceil(64));
            let constant = |own: &[u64]| match own.iter().map(|word| word.count_ones() as usize).sum() {
                0 => Some(false),
                count => (count == patterns.len()).then_some(true),
            };
            ClassTruths { constants: bits.chunks(words).map(constant).collect(), bits, words }
        })
    }

    /// The patterns of a class of which a gate of their half is true.
    pub(super) fn of(&self, half: usize, class: usize, node: Node) -> &[u64] {
        self.class(half, class).of(self.gates[half].place(node))
    }
}

#[derive(Clone, Copy)]
enum Known<'a> {
    Constant(bool),
    Given(&'a [u64]),
    /// In the scratch words, from this place.
    Worked(usize),
}

/// Gates along one row after another. Each is worked out when it is first asked for.
pub(super) struct RowTruths<'a> {
    truths: &'a Truths,
    /// Those of the block in hand.
    classes: Option<[&'a ClassTruths; 2]>,
    row: usize,
    /// Each gate, with the visit to a row on which it was worked out.
    known: Vec<(u64, Known<'a>)>,
    visit: u64,
    words: usize,
    scratch: Vec<u64>,
}

impl<'a> RowTruths<'a> {
    pub(super) fn new(truths: &'a Truths) -> Self {
        let known = vec![(0, Known::Constant(false)); truths.circuit.gates.len()];
        Self { truths, classes: None, row: 0, known, visit: 0, words: 0, scratch: Vec::new() }
    }

    pub(super) fn enter(&mut self, block: &Block) {
        self.classes = Some([INNER, OUTER].map(|half| self.truths.class(half, block.classes[half])));
        self.words = block.words();
    }

    /// Whether a glance shows a gate to have this value all over the block last entered.
    pub(super) fn is_plainly(&self, truth: bool, node: Node) -> bool {
        const DEEPEST: u32 = 4;
        self.is_constant(truth, node, DEEPEST)
    }

    fn is_constant(&self, truth: bool, node: Node, depth: u32) -> bool {
        let Truths { circuit, gates, .. } = self.truths;
        if let (Scope::Half(half), Some(classes)) = (circuit.scopes[node], self.classes) {
            return classes[half].constants[gates[half].place(node)] == Some(truth);
        }
        if node <= Circuit::ALWAYS || depth == 0 {
            return node == if truth { Circuit::ALWAYS } else { Circuit::NEVER };
        }
        let (gate, is) =
            (&circuit.gates[node], |truth, &input: &Node| self.is_constant(truth, input, depth - 1));
        match gate {
            Gate::Not(input) => is(!truth, input),
            _ if matches!(gate, Gate::Any(_)) == truth => gate.inputs().iter().any(|input| is(truth, input)),
            _ => gate.inputs().iter().all(|input| is(truth, input)),
        }
    }

    /// Goes to a row of the block last entered.
    #[inline]
    pub(super) fn go_to(&mut self, row: usize) {
        (self.row, self.visit) = (row, self.visit + 1);
        self.scratch.clear();
    }

    #[inline]
    pub(super) fn of(&mut self, node: Node) -> Truth<'_> {
        match self.work_out(node) {
            Known::Constant(false) => Truth::Never,
            Known::Constant(true) => Truth::Always,
            Known::Given(bits) => Truth::Where(bits),
            Known::Worked(place) => Truth::Where(&self.scratch[place..place + self.words]),
        }
    }

    #[inline]
    fn work_out(&mut self, node: Node) -> Known<'a> {
        let (Scope::Half(half), Some(classes)) = (self.truths.circuit.scopes[node], self.classes) else {
            if node <= Circuit::ALWAYS {
                return Known::Constant(node == Circuit::ALWAYS);
            }
            if self.known[node].0 != self.visit {
                self.known[node] = (self.visit, self.combine(&self.truths.circuit.gates[node]));
            }
            return self.known[node].1;
        };
        let (class, place) = (classes[half], self.truths.gates[half].place(node));
        match class.constants[place] {
            Some(truth) => Known::Constant(truth),
            None if half == OUTER => Known::Constant(has(class.of(place), self.row)),
            None => Known::Given(class.of(place)),
        }
    }

    fn combine(&mut self, gate: &'a Gate) -> Known<'a> {
        let (is_not, decisive) = (matches!(gate, Gate::Not(_)), matches!(gate, Gate::Any(_)));
        let (mut last_open, mut open) = (Known::Constant(!decisive), 0);
        // An input on one half costs nothing, and may spare the work on the others.
        for is_mixed in [false, true] {
            for &input in gate.inputs() {
                if (self.truths.circuit.scopes[input] == Scope::Mixed) == is_mixed {
                    match self.work_out(input) {
                        Known::Constant(truth) if is_not => return Known::Constant(!truth),
                        Known::Constant(truth) if truth == decisive => return Known::Constant(truth),
                        Known::Constant(_) => {}
                        bits => (last_open, open) = (bits, open + 1),
                    }
                }
            }
        }
        if open < 2 && !is_not {
            return last_open;
        }
        let (start, words) = (self.scratch.len(), self.words);
        self.scratch.resize(start + words, if decisive { 0 } else { u64::MAX });
        for &input in gate.inputs() {
            let known = self.work_out(input);
            let (earlier, own) = self.scratch.split_at_mut(start);
            let pairs = own.iter_mut().zip(match known {
                Known::Constant(_) => continue,
                Known::Given(bits) => bits,
                Known::Worked(place) => &earlier[place..place + words],
            });
            match gate {
                Gate::Not(_) => pairs.for_each(|(own, word)| *own = !word),
                Gate::Any(_) => pairs.for_each(|(own, word)| *own |= word),
                _ => pairs.for_each(|(own, word)| *own &= word),
            }
        }
        Known::Worked(start)
    }
}
