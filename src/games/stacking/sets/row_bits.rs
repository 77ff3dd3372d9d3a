//! The bits of a row, one for each slot of the smallest [`Layer`], and the smallest pieces' moves, a bit at a time.
//!
//! A symmetric state has several bits, which are always set together.

use crate::games::stacking::layer::{Layer, ORBIT, States};
use crate::games::stacking::rules::Rules;
use crate::kit::bit_sets::{bits, count_in_both, each_in_both, has, update};

/// Rows are a whole number of the widest vectors.
const WORDS_A_VECTOR: usize = 8;

/// The mover and the opponent, as places in a pair.
pub(super) const MINE: usize = 0;
pub(super) const THEIRS: usize = 1;

pub(super) struct RowBits<'a> {
    layer: &'a Layer,
    /// Words in a row.
    pub(super) width: usize,
    cells: usize,
    /// By bit: those of its orbit that hold the same state.
    copies: Vec<u16>,
    /// By bit, then cell: the bit with a piece of the mover's put on that cell or taken off it. It may be empty.
    toggled: Vec<u32>,
    /// The first bit of each state.
    pub(super) firsts: Vec<u64>,
    /// By side, then cell: the bits with a piece of that side there.
    pub(super) holding: [Vec<Vec<u64>>; 2],
    /// By cell.
    pub(super) empty: Vec<Vec<u64>>,
    /// By side, then count: the bits in which that side has fewer pieces.
    fewer_than: [Vec<Vec<u64>>; 2],
}

/// A game of one size is a single row, so a large table would be most of its memory and save little time.
fn has_toggle_table(rules: &Rules, states: usize) -> bool {
    rules.sizes > 1 || states <= 1 << 14
}

#[inline(never)]
fn toggle_slowly(layer: &Layer, bit: usize, cell: usize) -> usize {
    let [mine, theirs] = layer.cells_in[bit];
    layer.first_slot(layer.state([mine ^ 1 << cell, theirs]))
}

impl<'a> RowBits<'a> {
    pub(super) fn width_for(states: &States) -> usize {
        (states.orbits * ORBIT).div_ceil(64).next_multiple_of(WORDS_A_VECTOR)
    }

    /// The memory that the tables take.
    pub(super) fn bytes(rules: &Rules, states: &States) -> u64 {
        let toggled = if has_toggle_table(rules, states.len()) { 4 * rules.cells() } else { 0 };
        let masks = 3 * rules.cells() + 2 * rules.pieces + 5;
        ((2 + toggled) * states.orbits * ORBIT + 8 * Self::width_for(states) * masks) as u64
    }

    pub(super) fn new(rules: &Rules, states: &States, layer: &'a Layer) -> Self {
        let (width, cells, count) = (Self::width_for(states), rules.cells(), layer.state_in.len());
        let row_where = |holds: &dyn Fn(usize) -> bool| {
            let mut row = vec![0; width];
            (0..count).filter(|&bit| holds(bit)).for_each(|bit| row[bit / 64] |= 1 << (bit % 64));
            row
        };
        let by_cell = |held: fn([u64; 2]) -> u64| {
            let mut rows = vec![vec![0; width]; cells];
            for (bit, &pieces) in layer.cells_in.iter().enumerate() {
                bits(held(pieces)).for_each(|cell| rows[cell][bit / 64] |= 1 << (bit % 64));
            }
            rows
        };
        let fewer_than = |side: usize| {
            let below = |most| row_where(&|bit| (layer.cells_in[bit][side].count_ones() as usize) < most);
            (0..=rules.pieces + 1).map(below).collect()
        };
        let copies = |bit: usize| {
            let orbit = layer.state_in[bit / ORBIT * ORBIT..][..ORBIT].iter().enumerate();
            orbit.map(|(place, &state)| u16::from(state == layer.state_in[bit]) << place).sum()
        };
        let toggle = |entry: usize| {
            let (bit, cell) = (entry / cells, entry % cells);
            let [mine, theirs] = layer.cells_in[bit];
            let exists = theirs >> cell & 1 == 0 && (mine ^ 1 << cell).count_ones() as usize <= rules.pieces;
            if exists { toggle_slowly(layer, bit, cell) as u32 } else { u32::MAX }
        };
        let (mut empty, every) = (by_cell(|[mine, theirs]| mine | theirs), row_where(&|_| true));
        empty.iter_mut().for_each(|row| update(row, &every, |held, every| every & !held));
        Self {
            layer,
            width,
            cells,
            copies: (0..count).map(copies).collect(),
            toggled: (0..if has_toggle_table(rules, layer.len()) { count * cells } else { 0 })
                .map(toggle)
                .collect(),
            firsts: row_where(&|bit| layer.first_slot(layer.state_in[bit]) == bit),
            holding: [by_cell(|pieces| pieces[MINE]), by_cell(|pieces| pieces[THEIRS])],
            empty,
            fewer_than: [MINE, THEIRS].map(fewer_than),
        }
    }

    #[inline(always)]
    pub(super) fn fewer_than(&self, side: usize, count: usize) -> &[u64] {
        &self.fewer_than[side][count]
    }

    /// Sets `row` to the OR of the rows of some cells.
    #[inline(always)]
    pub(super) fn in_any(row: &mut [u64], by_cell: &[Vec<u64>], cells: u64) {
        row.fill(0);
        for cell in bits(cells) {
            update(row, &by_cell[cell], |row, more| row | more);
        }
    }

    /// How many states a row holds.
    #[inline(always)]
    pub(super) fn count(&self, row: &[u64]) -> u64 {
        count_in_both(row, &self.firsts)
    }

    #[inline(always)]
    pub(super) fn set(&self, row: &mut [u64], bit: usize) {
        row[bit / 64] |= u64::from(self.copies[bit]) << (bit % 64 / ORBIT * ORBIT);
    }

    #[inline(always)]
    fn toggle(&self, bit: usize, cell: usize) -> usize {
        debug_assert!(cell < self.cells);
        match self.toggled.get(bit * self.cells + cell) {
            Some(&toggled) => toggled as usize,
            None => toggle_slowly(self.layer, bit, cell),
        }
    }

    /// Visits the bits that a move of a smallest piece leads to, until `visit` is true, and says whether it was.
    /// Such a piece moves only between `open` cells, and enters only while the mover has fewer than `allowance`.
    #[inline(always)]
    fn any_small_move(
        &self,
        bit: usize,
        open: u64,
        allowance: usize,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        let [mine, theirs] = self.layer.cells_in[bit];
        let targets = open & !(mine | theirs);
        let may_enter = (mine.count_ones() as usize) < allowance;
        for to in bits(if may_enter { targets } else { 0 }) {
            if visit(self.toggle(bit, to)) {
                return true;
            }
        }
        for from in bits(mine & open) {
            let lifted = self.toggle(bit, from);
            for to in bits(targets) {
                if visit(self.toggle(lifted, to)) {
                    return true;
                }
            }
        }
        false
    }

    /// Adds to `found` those of the `candidates` in which a smallest piece has a move into `targets`.
    #[inline(always)]
    pub(super) fn pull_small_moves(
        &self,
        found: &mut [u64],
        candidates: &[u64],
        targets: &[u64],
        open: u64,
        allowance: usize,
    ) {
        each_in_both(
            candidates,
            &self.firsts,
            #[inline(always)]
            |bit| {
                if self.any_small_move(
                    bit,
                    open,
                    allowance,
                    #[inline(always)]
                    |next| has(targets, next),
                ) {
                    self.set(found, bit);
                }
            },
        );
    }

    /// Adds to `found` every bit to which a smallest piece can move from one of the `origins`.
    #[inline(always)]
    pub(super) fn push_small_moves(&self, found: &mut [u64], origins: &[u64], open: u64, allowance: usize) {
        each_in_both(
            origins,
            &self.firsts,
            #[inline(always)]
            |bit| {
                self.any_small_move(
                    bit,
                    open,
                    allowance,
                    #[inline(always)]
                    |next| {
                        self.set(found, next);
                        false
                    },
                );
            },
        );
    }

    /// Adds to `found` every bit in which a smallest piece has a move into `targets`.
    #[inline(always)]
    pub(super) fn push_small_unmoves(&self, found: &mut [u64], targets: &[u64], open: u64) {
        each_in_both(
            targets,
            &self.firsts,
            #[inline(always)]
            |bit| {
                let [mine, theirs] = self.layer.cells_in[bit];
                for to in bits(mine & open) {
                    let lifted = self.toggle(bit, to);
                    self.set(found, lifted);
                    for from in bits(open & !(mine | theirs)) {
                        self.set(found, self.toggle(lifted, from));
                    }
                }
            },
        );
    }
}
