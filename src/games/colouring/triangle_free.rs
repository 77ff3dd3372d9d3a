//! What shortens a proof of triangle avoidance in one colour: only the edges that can still meet in a triangle matter.
//!
//! An edge is *open* while it can be drawn without completing a triangle. An open edge that lies in no triangle
//! of open and drawn edges is *free*: it stays open whatever is played and closes no other, so only the number
//! of those counts. A triangle whose open edges lie in no other gives a move for each of them but one, and so counts as that
//! many free edges. Two free edges add two plies and change nothing else, since either player can answer one with the other.
//! A drawn edge counts only while it lies in a triangle with two open ones. Very many boards come to the same once the
//! rest is rubbed out.

use std::ops::ControlFlow;

use super::graph::{MOST_VERTICES, edges_of, members};
use super::rules::{Board, Goal, Rules};
use crate::game::Value;
use crate::game::capability::{ProofHints, Step, ValueBounds};
use crate::kit::labelling::{CODE_WORDS, COLOUR_WEIGHTS, Matrix, with_avx2};

const VERTICES: usize = 16;
const PAIRS: usize = VERTICES * (VERTICES - 1) / 2;
type Rows = [u16; VERTICES];

pub(super) struct TriangleFree<'a> {
    rules: &'a Rules,
    cpu: pulp::Arch,
}

/// What is left of a board to play for.
#[derive(Clone)]
pub(super) struct Residue {
    drawn: Rows,
    /// Those that are not free.
    open: Rows,
    open_count: u16,
    free: u16,
}

impl<'a> TriangleFree<'a> {
    /// The hints, for a variant of this kind whose host cannot be filled without a triangle.
    pub(super) fn of(rules: &'a Rules) -> Option<Self> {
        let rows = &rules.host.rows;
        let applies = rules.goal == Goal::Avoid
            && rules.host.vertices <= VERTICES
            && matches!(&rules.targets[..], [target] if target.is_triangle())
            && edges_of(rows).any(|edge| rules.targets[0].passes_through(rows, edge));
        applies.then(|| Self { rules, cpu: pulp::Arch::new() })
    }
}

/// For each vertex, where an edge of `first` and then one of `second` lead.
#[inline(always)]
fn two_steps(first: &Rows, second: &Rows) -> Rows {
    let mut ends = [0; VERTICES];
    for (middle, &onward) in second.iter().enumerate() {
        for (end, row) in ends.iter_mut().zip(first) {
            *end |= if row & 1 << middle != 0 { onward } else { 0 };
        }
    }
    ends
}

/// The pairs of vertices that are joined by a path of two edges, and those that are by more than one.
#[inline(always)]
fn common_neighbours(rows: &Rows) -> [Rows; 2] {
    let (mut some, mut several) = ([0; VERTICES], [0; VERTICES]);
    for (middle, &onward) in rows.iter().enumerate() {
        for ((some, several), row) in some.iter_mut().zip(&mut several).zip(rows) {
            let ends = if row & 1 << middle != 0 { onward } else { 0 };
            *several |= *some & ends;
            *some |= ends;
        }
    }
    [some, several]
}

#[inline(always)]
fn edge_count(rows: &Rows) -> u16 {
    rows.iter().map(|row| row.count_ones() as u16).sum::<u16>() / 2
}

#[inline(always)]
fn each(one: &Rows, other: &Rows, combine: impl Fn(u16, u16) -> u16) -> Rows {
    std::array::from_fn(|vertex| combine(one[vertex], other[vertex]))
}

impl Residue {
    #[inline(always)]
    fn new(drawn: &Rows, open: &Rows, free: u16) -> Self {
        let both = each(drawn, open, |drawn, open| drawn | open);
        // Two drawn edges never join the ends of an open one.
        let [some, several] = common_neighbours(&both);
        let mut tied = each(open, &some, |open, joined| open & joined);
        let mut free = free + edge_count(&each(open, &some, |open, joined| open & !joined));
        let lone = each(&tied, &several, |tied, several| tied & !several);
        if lone != [0; VERTICES] {
            let beside = each(&two_steps(&lone, drawn), &two_steps(drawn, &lone), |one, other| one | other);
            let pairs = each(&lone, &beside, |lone, joined| lone & joined);
            let triples = each(&lone, &two_steps(&lone, &lone), |lone, joined| lone & joined);
            free += edge_count(&pairs) / 2 + edge_count(&triples) / 3 * 2;
            tied = std::array::from_fn(|vertex| tied[vertex] & !pairs[vertex] & !triples[vertex]);
        }
        let drawn = each(drawn, &two_steps(&tied, &tied), |drawn, joined| drawn & joined);
        Self { drawn, open: tied, open_count: edge_count(&tied), free }
    }

    #[inline(always)]
    fn after(&self, low: usize, high: usize) -> Self {
        let (mut drawn, mut open) = (self.drawn, self.open);
        for (end, other) in [(low, high), (high, low)] {
            let closed = self.drawn[other] | 1 << other;
            for (vertex, (open, drawn)) in open.iter_mut().zip(&mut drawn).enumerate() {
                *open &= !if vertex == end {
                    closed
                } else if closed & 1 << vertex != 0 {
                    1 << end
                } else {
                    0
                };
                *drawn |= if vertex == end { 1 << other } else { 0 };
            }
        }
        Self::new(&drawn, &open, self.free)
    }

    /// How many other edges drawing this one closes.
    #[inline(always)]
    fn closed_by(&self, low: usize, high: usize) -> u8 {
        (self.open[low] & self.drawn[high] | self.open[high] & self.drawn[low]).count_ones() as u8
    }

    /// The step to it, with its free edges drawn in pairs.
    #[inline(always)]
    fn step(self) -> Step<Self> {
        let paired = self.free / 2 * 2;
        Step::Live { node: Self { free: self.free - paired, ..self }, plies: 1 + paired, same_player: false }
    }

    /// For each vertex, the earlier ones that it could change places with.
    #[inline(always)]
    fn earlier_twins(&self) -> [u16; VERTICES] {
        std::array::from_fn(|vertex| {
            let is_twin = |&other: &usize| {
                let differences =
                    self.drawn[vertex] ^ self.drawn[other] | self.open[vertex] ^ self.open[other];
                differences & !(1 << vertex | 1 << other) == 0
            };
            (0..vertex).filter(is_twin).fold(0, |twins, other| twins | 1 << other)
        })
    }
}

impl ProofHints<Board> for TriangleFree<'_> {
    type Node = Residue;
    type Key = [u64; CODE_WORDS];

    fn node(&self, board: &Board) -> Residue {
        let drawn: Rows = std::array::from_fn(|vertex| board.rows[0][vertex] as u16);
        let closed = two_steps(&drawn, &drawn);
        let open = std::array::from_fn(|vertex| {
            self.rules.host.rows[vertex] as u16 & !drawn[vertex] & !closed[vertex]
        });
        Residue::new(&drawn, &open, 0)
    }

    /// Every free edge is drawn before somebody has to complete a triangle.
    #[inline]
    fn bounds(&self, residue: &Residue) -> ValueBounds {
        let free = u32::from(residue.free);
        match residue.open_count {
            0 if free % 2 == 0 => ValueBounds::exactly(Value::Loss(free + 1)),
            0 => ValueBounds::exactly(Value::Win(free + 1)),
            _ => ValueBounds { least: Value::Loss(free + 2), most: Value::Win(free + 2) },
        }
    }

    #[inline]
    fn steps(&self, residue: &Residue, mut visit: impl FnMut(Step<Residue>) -> ControlFlow<()>) {
        let _ = with_avx2(
            self.cpu,
            #[inline(always)]
            || {
                let (twins, mut edges, mut count) = (residue.earlier_twins(), [0; PAIRS], 0);
                for low in (0..VERTICES).filter(|&low| twins[low] == 0) {
                    let later = members(u32::from(residue.open[low]) >> low << low);
                    for high in later.filter(|&high| twins[high] & !(1 << low) == 0) {
                        let ends = (low * VERTICES + high) as u8;
                        edges[count] = u16::from_be_bytes([u8::MAX - residue.closed_by(low, high), ends]);
                        count += 1;
                    }
                }
                // The edges that close the most come first, since the prover stops at one that it knows to win.
                edges[..count].sort_unstable();
                for ends in edges[..count].iter().map(|&edge| usize::from(edge as u8)) {
                    visit(residue.after(ends / VERTICES, ends % VERTICES).step())?;
                }
                match residue.free.checked_sub(1) {
                    Some(free) => visit(Residue { free, ..residue.clone() }.step()),
                    None => ControlFlow::Continue(()),
                }
            },
        );
    }

    #[inline]
    fn key(&self, residue: &Residue) -> Self::Key {
        with_avx2(
            self.cpu,
            #[inline(always)]
            || {
                let mut layers = [[0; MOST_VERTICES]; 3];
                for (layer, rows) in layers.iter_mut().zip([&residue.drawn, &residue.open]) {
                    layer.iter_mut().zip(rows).for_each(|(wide, &row)| *wide = row.into());
                }
                let matrix = Matrix::<VERTICES>::of_layers(&layers, COLOUR_WEIGHTS, self.rules.host.vertices);
                let mut code = matrix.code(&matrix.search(matrix.first_cells()), 2);
                // The 120 pairs of vertices leave the highest 16 bits clear.
                code[CODE_WORDS - 1] |= u64::from(residue.free) << 48;
                code
            },
        )
    }

    #[inline]
    fn promise(&self, residue: &Residue) -> i32 {
        residue.open_count.into()
    }
}
