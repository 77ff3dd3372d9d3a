//! Folding all the successors of a board at once, on a complete host of up to 16 vertices.

use super::super::graph::members;
use super::super::packing::Bits;
use super::super::rules::{Board, Rules, Stroke};
use super::colours::Bulks;
use super::openings::for_each_stroke;
use super::{Endings, Folding, Openings};
use crate::kit::labelling::{Batch, CODE_WORDS, Matrix, PerMatrix, lanes, with_avx2};

/// A key of any width that these hosts need.
type Code = [u64; CODE_WORDS];

/// Visits the canonical key of each live successor.
pub fn successors(folding: &Folding, rules: &Rules, board: &Board, visit: &mut dyn FnMut(&Code)) -> Endings {
    macro_rules! in_lanes {
        ($features:expr, $lanes:literal) => {
            if rules.host.vertices <= 8 {
                $features.vectorize(once(
                    #[inline(always)]
                    || Queue::<8, $lanes>::run::<28>(folding, rules, board, visit),
                ))
            } else {
                $features.vectorize(once(
                    #[inline(always)]
                    || Queue::<16, $lanes>::run::<120>(folding, rules, board, visit),
                ))
            }
        };
    }
    match folding.cpu {
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V4(features) => in_lanes!(features, 32),
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V3(features) => in_lanes!(features, 16),
        _ if rules.host.vertices <= 8 => Queue::<8, 8>::run::<28>(folding, rules, board, visit),
        _ => Queue::<16, 8>::run::<120>(folding, rules, board, visit),
    }
}

/// Makes a closure `FnOnce` alone. Any other is called through a shim that is compiled without the CPU's features.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn once<T, F: FnOnce() -> T>(work: F) -> F {
    work
}

/// Up to `L` successors that wait for labelling, each under one recolouring.
#[repr(align(64))]
struct Queue<const N: usize, const L: usize> {
    /// The matrix entry of a bare edge, which is 0, and of each colour.
    weights: [PerMatrix<L>; 4],
    /// The new edge as `low * N + high`, and its entry.
    edges: PerMatrix<L>,
    new_weights: PerMatrix<L>,
    /// The lanes that hold the last recolouring of their successor.
    last: u32,
    count: usize,
}

impl<const N: usize, const L: usize> Queue<N, L> {
    #[inline(always)]
    fn run<const PAIRS: usize>(
        folding: &Folding,
        rules: &Rules,
        board: &Board,
        visit: &mut dyn FnMut(&Code),
    ) -> Endings {
        let (openings, bulks) = (Openings::<N>::of(rules, board), Bulks::of::<N>(board));
        let mut strokes = [[[Stroke::default(); N]; N]; 2];
        let (strokes, mut count) = (strokes.as_flattened_mut().as_flattened_mut(), 0);
        for_each_stroke(&openings.ends, |stroke| {
            strokes[count] = stroke;
            count += 1;
        });
        let mut waiting = &strokes[..count];
        while !waiting.is_empty() {
            let mut queue =
                Self { weights: [[0; L]; 4], edges: [0; L], new_weights: [0; L], last: 0, count: 0 };
            while let [stroke, rest @ ..] = waiting
                && queue.push(folding, *stroke, folding.recolourings.chosen(bulks.after(board, *stroke)))
            {
                waiting = rest;
            }
            queue.label::<PAIRS>(folding, rules, board, visit);
        }
        openings.endings
    }

    /// Adds a successor under a set of recolourings, if there is room.
    #[inline(always)]
    fn push(&mut self, folding: &Folding, Stroke { edge, colour }: Stroke, recolourings: u32) -> bool {
        if self.count + recolourings.count_ones() as usize > L {
            return false;
        }
        for weights in members(recolourings).map(|place| &folding.recolourings.weights[place]) {
            let lane = self.count % L;
            (0..3).for_each(|colour| self.weights[colour + 1][lane] = weights[colour]);
            self.edges[lane] = u16::from(edge.0) * N as u16 + u16::from(edge.1);
            self.new_weights[lane] = weights[usize::from(colour)];
            self.count += 1;
        }
        self.last |= 1 << (self.count - 1);
        true
    }

    #[inline(always)]
    fn label<const PAIRS: usize>(
        &self,
        folding: &Folding,
        rules: &Rules,
        board: &Board,
        visit: &mut dyn FnMut(&Code),
    ) {
        let mut batch = Batch::<N, PAIRS, L>::new(rules.host.vertices);
        let [red, blue, green] = &board.rows;
        batch.fill(
            #[inline(always)]
            |low, high| {
                let bit = |row: u32| (row >> low & 1) as usize;
                let old = &self.weights[bit(red[high] | green[high]) + 2 * bit(blue[high] | green[high])];
                let edge = (low * N + high) as u16;
                lanes(|lane| old[lane] | if self.edges[lane] == edge { self.new_weights[lane] } else { 0 })
            },
        );
        let codes = batch.codes(folding.packing.width as u16);
        let mut least = None;
        for lane in 0..self.count.min(L) {
            let mut code = match codes.unsettled[lane] {
                0 => Code::from_words(|place| if N == 8 && place > 0 { 0 } else { codes.words[place][lane] }),
                _ => self.search(folding, rules, board, lane),
            };
            if let Some(earlier) = least.take() {
                code = code.min(earlier);
            }
            if self.last >> lane & 1 == 1 {
                visit(&code);
            } else {
                least = Some(code);
            }
        }
    }

    /// The key of a lane that the batch left unsettled.
    #[inline(never)]
    fn search(&self, folding: &Folding, rules: &Rules, board: &Board, lane: usize) -> Code {
        with_avx2(
            folding.cpu,
            #[inline(always)]
            || {
                let weights = [self.weights[1][lane], self.weights[2][lane], self.weights[3][lane]];
                let mut matrix = Matrix::<N>::of_layers(&board.rows, weights, rules.host.vertices);
                let edge = usize::from(self.edges[lane]);
                matrix.add(((edge / N) as u8, (edge % N) as u8), self.new_weights[lane]);
                let words = matrix.code(&matrix.search(matrix.first_cells()), folding.packing.width);
                Code::from_words(|place| words[place])
            },
        )
    }
}
