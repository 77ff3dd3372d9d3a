//! Gates of one half of the board, worked out for 64 patterns a word.

use super::cells::Cells;
use super::circuit::{Circuit, Gate, Node, Scope};

/// The places of the bits that are set.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next, mut rest) = (0, 0u64);
    std::iter::from_fn(move || {
        while rest == 0 {
            (rest, next) = (*words.get(next)?, next + 1);
        }
        let place = 64 * (next - 1) + rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(place)
    })
}

#[inline]
pub(super) fn has(words: &[u64], place: usize) -> bool {
    words[place / 64] >> (place % 64) & 1 == 1
}

/// The words that are worked out together.
const CHUNK: usize = 8;

enum Operation {
    /// The pattern has this digit in these bits.
    Holds {
        bits: std::ops::Range<u32>,
        digit: usize,
    },
    Not(usize),
    All(Vec<usize>),
    Any(Vec<usize>),
}

/// Some gates that are asked for, with all that they need.
pub(super) struct Gates {
    operations: Vec<Operation>,
    /// The operations of the gates asked for.
    outputs: Vec<usize>,
    /// By node, its place among the outputs.
    places: Vec<u32>,
    pattern_bits: usize,
}

impl Gates {
    /// Those of `asked` that depend on the other half are left out.
    pub(super) fn new(
        circuit: &Circuit,
        cells: &Cells,
        half: usize,
        asked: impl IntoIterator<Item = Node>,
    ) -> Self {
        let is_own = |&node: &Node| [Scope::Constant, Scope::Half(half)].contains(&circuit.scopes[node]);
        let mut asked: Vec<Node> =
            asked.into_iter().chain([Circuit::NEVER, Circuit::ALWAYS]).filter(is_own).collect();
        asked.sort_unstable();
        asked.dedup();
        let order = circuit.cone(asked.iter().copied());
        let slot = |node: &Node| order.partition_point(|earlier| earlier < node);
        let operation = |&node: &Node| match &circuit.gates[node] {
            &Gate::Holds { cell, piece } => {
                match cells.all.get(cell).and_then(|cell| Some((cell, cell.digit(piece)?))) {
                    Some((cell, digit)) => {
                        Operation::Holds { bits: cell.shift..cell.shift + cell.bits(), digit }
                    }
                    None => Operation::Any(Vec::new()),
                }
            }
            Gate::Not(input) => Operation::Not(slot(input)),
            Gate::All(inputs) => Operation::All(inputs.iter().map(slot).collect()),
            Gate::Any(inputs) => Operation::Any(inputs.iter().map(slot).collect()),
        };
        let mut places = vec![u32::MAX; circuit.gates.len()];
        (0..).zip(&asked).for_each(|(place, &node)| places[node] = place);
        Self {
            operations: order.iter().map(operation).collect(),
            outputs: asked.iter().map(slot).collect(),
            places,
            pattern_bits: cells.all[cells.range(half)].iter().map(|cell| cell.bits() as usize).sum(),
        }
    }

    pub(super) fn outputs(&self) -> usize {
        self.outputs.len()
    }

    /// For each gate asked for in turn, a bit for each pattern.
    pub(super) fn evaluate(&self, patterns: &[u64]) -> Vec<u64> {
        let words = patterns.len().div_ceil(64);
        let mut bits = vec![0; self.outputs.len() * words];
        let mut results: Vec<[u64; CHUNK]> = Vec::with_capacity(self.operations.len());
        for (first, chunk) in (0..).step_by(CHUNK).zip(patterns.chunks(64 * CHUNK)) {
            let (mut planes, mut every) = ([[0; CHUNK]; 64], [0; CHUNK]);
            for (word, some) in chunk.chunks(64).enumerate() {
                every[word] = u64::MAX >> (64 - some.len());
                for (plane, bits) in planes.iter_mut().zip(&transposed(some)[..self.pattern_bits]) {
                    plane[word] = *bits;
                }
            }
            let both = |one: [u64; CHUNK], other: &[u64; CHUNK], flip: u64| -> [u64; CHUNK] {
                std::array::from_fn(|word| one[word] & (other[word] ^ flip))
            };
            results.clear();
            for operation in &self.operations {
                results.push(match operation {
                    Operation::Holds { bits, digit } => bits.clone().fold(every, |held, bit| {
                        both(
                            held,
                            &planes[bit as usize],
                            ((digit >> (bit - bits.start)) as u64 & 1).wrapping_sub(1),
                        )
                    }),
                    &Operation::Not(input) => both(every, &results[input], u64::MAX),
                    Operation::All(inputs) => {
                        inputs.iter().fold(every, |all, &input| both(all, &results[input], 0))
                    }
                    Operation::Any(inputs) => {
                        let none =
                            inputs.iter().fold(every, |none, &input| both(none, &results[input], u64::MAX));
                        both(every, &none, u64::MAX)
                    }
                });
            }
            let length = chunk.len().div_ceil(64);
            for (own, &output) in bits.chunks_mut(words).zip(&self.outputs) {
                own[first..first + length].copy_from_slice(&results[output][..length]);
            }
        }
        bits
    }

    /// The place of a gate that was asked for.
    #[inline]
    pub(super) fn place(&self, node: Node) -> usize {
        self.places[node] as usize
    }

    /// One gate's part of what [`Gates::evaluate`] gave.
    pub(super) fn of<'a>(&self, bits: &'a [u64], node: Node) -> &'a [u64] {
        let words = bits.len() / self.outputs.len();
        &bits[self.place(node) * words..][..words]
    }
}

/// Up to 64 words as a square of bits, turned over its diagonal by exchanging ever smaller squares.
fn transposed(words: &[u64]) -> [u64; 64] {
    let mut square = [0; 64];
    square[..words.len()].copy_from_slice(words);
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for pair in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differing << side, *lower ^ differing);
            }
        }
    }
    square
}
