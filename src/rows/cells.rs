//! What follows from the rewrites for each cell: the pieces that it can hold, their weights, and its half.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use crate::game::Player;
use crate::game::capability::{Condition, Form, Rewrite, RewriteRules};

/// A board from which play begins, and the player to move.
pub(crate) type Root = (Vec<u8>, Player);

/// How many there are of each piece, and how far the pieces can still advance, as the digits of one number.
pub(crate) type Weight = i128;

/// A half whose cells could show more than 2 to this power patterns is not worth a look.
const MOST_BITS_IN_A_HALF: u32 = 34;
/// Logarithms are in these parts of a bit.
pub(super) const BIT: u32 = 8;

#[derive(Clone)]
pub(super) struct Cell {
    /// Ascending. A piece's place here is its digit.
    pub(super) pieces: Vec<u8>,
    pub(super) weights: Vec<Weight>,
    /// Where its digit is in its half's pattern.
    pub(super) shift: u32,
}

impl Cell {
    pub(super) fn digit(&self, piece: u8) -> Option<usize> {
        self.pieces.iter().position(|&held| held == piece)
    }

    pub(super) fn bits(&self) -> u32 {
        self.pieces.len().next_power_of_two().ilog2()
    }

    #[inline]
    pub(super) fn digit_in(&self, pattern: u64) -> usize {
        (pattern >> self.shift) as usize & (self.pieces.len().next_power_of_two() - 1)
    }
}

#[derive(Clone)]
pub(super) struct Cells {
    pub(super) all: Vec<Cell>,
    /// The inner cells are those below this.
    pub(super) split: usize,
}

impl Cells {
    /// `None` if the board is too large.
    pub(super) fn derive(rules: &RewriteRules, roots: &[Root]) -> Option<Self> {
        let pieces = pieces_by_cell(rules, roots);
        let rewrites: Vec<&Rewrite> = rules.moves.iter().flatten().filter(|one| fits(one, &pieces)).collect();
        let split = choose_split(&rewrites, &pieces)?;
        let weights = weights(&rewrites, &pieces)?;
        let all = pieces.into_iter().zip(weights).map(|(pieces, weights)| Cell { pieces, weights, shift: 0 });
        Some(Self { all: all.collect(), split }.split_at(split))
    }

    pub(super) fn split_at(mut self, split: usize) -> Self {
        let mut shift = 0;
        for (place, cell) in self.all.iter_mut().enumerate() {
            cell.shift = if place == split { 0 } else { shift % 64 };
            shift = cell.shift + cell.bits();
        }
        Self { split, ..self }
    }

    /// The logarithm of how many patterns some cells could show.
    pub(super) fn entropy(&self, cells: Range<usize>) -> u32 {
        self.all[cells].iter().map(|cell| entropy(&cell.pieces)).sum()
    }

    pub(super) fn range(&self, half: usize) -> Range<usize> {
        [0..self.split, self.split..self.all.len()][half].clone()
    }

    /// One half of a board, with its weight, unless a cell holds a piece that it cannot.
    #[inline]
    pub(super) fn pattern(&self, board: &[u8], half: usize) -> Option<(Weight, u64)> {
        let mut cells = self.all[self.range(half)].iter().zip(board.get(self.range(half))?);
        cells.try_fold((0, 0), |(weight, pattern), (cell, &piece)| {
            let digit = cell.digit(piece)?;
            Some((weight + cell.weights[digit], pattern | (digit as u64) << cell.shift))
        })
    }

    #[inline]
    pub(super) fn put(&self, pattern: u64, half: usize, board: &mut [u8]) {
        for (cell, piece) in self.all[self.range(half)].iter().zip(&mut board[self.range(half)]) {
            *piece = cell.pieces[cell.digit_in(pattern)];
        }
    }

    pub(super) fn pieces(&self, pattern: u64, half: usize) -> impl Iterator<Item = u8> {
        self.all[self.range(half)].iter().map(move |cell| cell.pieces[cell.digit_in(pattern)])
    }

    pub(super) fn weight(&self, pattern: u64, half: usize) -> Weight {
        self.all[self.range(half)].iter().map(|cell| cell.weights[cell.digit_in(pattern)]).sum()
    }
}

fn entropy(pieces: &[u8]) -> u32 {
    (pieces.len() as u128).pow(BIT).ilog2()
}

fn fits(rewrite: &Rewrite, pieces: &[Vec<u8>]) -> bool {
    rewrite.changes.iter().all(|(cell, from, _)| pieces.get(*cell).is_some_and(|held| held.contains(from)))
}

fn pieces_by_cell(rules: &RewriteRules, roots: &[Root]) -> Vec<Vec<u8>> {
    let at_first = |cell: usize| Vec::from_iter(BTreeSet::from_iter(roots.iter().map(|root| root.0[cell])));
    let mut pieces: Vec<Vec<u8>> = (0..rules.cells).map(at_first).collect();
    let mut waiting: Vec<&Rewrite> = rules.moves.iter().flatten().collect();
    loop {
        let fitting: Vec<&Rewrite> = waiting.extract_if(.., |rewrite| fits(rewrite, &pieces)).collect();
        if fitting.is_empty() {
            return pieces;
        }
        for &(cell, _, to) in fitting.iter().flat_map(|rewrite| &rewrite.changes) {
            if let Err(place) = pieces[cell].binary_search(&to) {
                pieces[cell].insert(place, to);
            }
        }
    }
}

/// The lowest and the highest cell that a condition looks at.
type Span = Option<(usize, usize)>;

fn widest(spans: impl Iterator<Item = Span>) -> Span {
    spans.flatten().reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))
}

fn span(condition: &Condition, known: &mut HashMap<*const Form, Span>) -> Span {
    if let Form::Holds { cell, .. } = *condition.0 {
        return Some((cell, cell));
    }
    known.get(&Arc::as_ptr(&condition.0)).copied().unwrap_or_else(|| {
        let found = widest(condition.parts().iter().map(|part| span(part, known)));
        *known.entry(Arc::as_ptr(&condition.0)).or_insert(found)
    })
}

/// A little past the middle, for long rows, and where it parts the fewest guards from their moves:
/// a half that cannot see a guard must number the patterns that the guard forbids.
fn choose_split(rewrites: &[&Rewrite], pieces: &[Vec<u8>]) -> Option<usize> {
    let mut known = HashMap::new();
    let guarded = rewrites.iter().filter_map(|rewrite| {
        let guards = widest(rewrite.guards.iter().map(|guard| span(guard, &mut known)))?;
        widest(rewrite.changes.iter().map(|&(cell, ..)| Some((cell, cell))).chain([Some(guards)]))
    });
    let guarded: Vec<(usize, usize)> = guarded.collect();
    let mut bits_below = vec![0];
    for held in pieces {
        bits_below.push(bits_below[bits_below.len() - 1] + entropy(held));
    }
    let total = bits_below[pieces.len()];
    let split = (0..=pieces.len()).min_by_key(|&split| {
        let off_centre = (100 * bits_below[split]).abs_diff(54 * total);
        let parted = guarded.iter().filter(|&&(low, high)| low < split && split <= high).count();
        (off_centre.max(10 * total), parted, off_centre)
    })?;
    (bits_below[split].max(total - bits_below[split]) <= MOST_BITS_IN_A_HALF * BIT).then_some(split)
}

/// The most steps that a piece can make from each cell, by rewrites that only move pieces about.
/// All are 0 if it can come back.
fn steps_left(piece: u8, rewrites: &[&Rewrite], cells: usize) -> Vec<Weight> {
    let step = |rewrite: &&Rewrite| {
        let changed = rewrite.changes.iter().filter(|(_, from, to)| from != to);
        let mut balance = BTreeMap::<u8, i32>::new();
        for &(_, from, to) in changed.clone() {
            *balance.entry(from).or_default() -= 1;
            *balance.entry(to).or_default() += 1;
        }
        let left: Vec<usize> = changed.clone().filter(|change| change.1 == piece).map(|one| one.0).collect();
        let entered = changed.clone().find(|change| change.2 == piece)?.0;
        (balance.values().all(|&more| more == 0) && left.len() == 1).then(|| (left[0], entered))
    };
    let steps: BTreeSet<(usize, usize)> = rewrites.iter().filter_map(step).collect();
    let mut left = vec![0; cells];
    for _ in 0..=cells {
        let before = left.clone();
        steps.iter().for_each(|&(from, to)| left[from] = left[from].max(left[to] + 1));
        if left == before {
            return left;
        }
    }
    vec![0; cells]
}

/// Each digit of a weight has room for twice its range, so that adding what a rewrite gains to a tier
/// that it cannot apply to never carries into another tier's weight.
fn weights(rewrites: &[&Rewrite], pieces: &[Vec<u8>]) -> Option<Vec<Vec<Weight>>> {
    let kinds: BTreeSet<u8> = pieces.iter().flatten().copied().collect();
    let steps: BTreeMap<u8, Vec<Weight>> =
        kinds.iter().map(|&piece| (piece, steps_left(piece, rewrites, pieces.len()))).collect();
    let mut unit = 2 * steps.values().flatten().sum::<Weight>() + 1;
    let mut units = BTreeMap::new();
    for &piece in &kinds {
        units.insert(piece, unit);
        let homes = pieces.iter().filter(|held| held.contains(&piece)).count() as Weight;
        unit = unit.checked_mul(2 * homes + 1).filter(|&unit| unit < Weight::MAX / 4)?;
    }
    let weigh =
        |(cell, held): (usize, &Vec<u8>)| held.iter().map(|one| units[one] + steps[one][cell]).collect();
    Some(pieces.iter().enumerate().map(weigh).collect())
}
