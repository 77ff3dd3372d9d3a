//! The rules, on bits laid out column by column with a spare bit above each:
//!
//! ```text
//! 3 7 11    spare
//! 2 6 10
//! 1 5  9
//! 0 4  8    bottom
//! ```
//!
//! Adding the bottom row to the discs carries up to each column's lowest free bit.
//! A key is those bits and the first player's discs.

use std::sync::OnceLock;

use super::hints::Hints;
use super::notation;
use crate::game::capability::{Offers, RewriteRules, offer_methods};
use crate::game::picture::Picture;
use crate::game::{Size, Successor};
use crate::games::endings;
use crate::kit::{Grid, Lines, Sample, cells, sampled_size};
use crate::{Game, Outcome, Player, Value};

/// That of a rack six high, whose hints are compiled with constant shifts.
const USUAL_STRIDE: u32 = 7;

/// Each player's discs.
pub(super) type Discs = [u64; 2];

pub(super) struct ConnectFour {
    /// The rack as players see it.
    pub(super) grid: Grid,
    pub(super) lines: Lines,
    /// The bits that a column takes.
    stride: u32,
    pub(super) bottom: u64,
    /// Every bit but the spare ones.
    rack: u64,
    /// The columns from the middle outward, which is the best order to search them in.
    columns: Vec<u32>,
    hints: Hints,
    pub(super) rewrites: OnceLock<RewriteRules>,
}

impl ConnectFour {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let on_its_side = Grid::new(height + 1, width);
        let mut columns: Vec<u32> = (0..width).collect();
        columns.sort_by_key(|column| (2 * column + 1).abs_diff(width));
        let rack = on_its_side.select(|row, _| row < height);
        let bottom = on_its_side.select(|row, _| row == 0);
        Self {
            hints: Hints::new(height + 1, bottom, &columns),
            grid: Grid::new(width, height),
            lines: on_its_side.lines(4).within(rack),
            stride: height + 1,
            bottom,
            rack,
            columns,
            rewrites: OnceLock::new(),
        }
    }

    /// The bit of a cell of the grid.
    pub(super) fn bit(&self, cell: u32) -> u64 {
        let (column, row) = self.grid.locate(cell);
        1 << (column * self.stride + row)
    }

    /// The lowest free bit of each column, which in a full one is the spare.
    #[inline]
    fn skyline(&self, discs: &Discs) -> u64 {
        (discs[0] | discs[1]) + self.bottom
    }

    /// The top disc of each column.
    pub(super) fn tops(&self, discs: &Discs) -> u64 {
        self.skyline(discs) >> 1 & self.rack
    }

    /// The bit that a disc dropped in this column takes, or 0 if the column is full.
    #[inline]
    pub(super) fn landing(&self, discs: &Discs, column: u32) -> u64 {
        self.skyline(discs) & self.rack & self.column_bits() << (column * self.stride)
    }

    #[inline]
    fn column_bits(&self) -> u64 {
        (1 << self.stride) - 1
    }

    #[inline]
    fn mirrored(&self, mut bits: u64) -> u64 {
        let mut image = 0;
        for _ in 0..self.grid.width() {
            image = image << self.stride | bits & self.column_bits();
            bits >>= self.stride;
        }
        image
    }
}

impl Game for ConnectFour {
    type Position = Discs;
    /// A column, from 0.
    type Move = u32;
    type Key = u64;

    fn start(&self) -> Discs {
        [0, 0]
    }

    #[inline]
    fn to_move(&self, discs: &Discs) -> Player {
        Player::after(self.tier(discs))
    }

    #[inline]
    fn moves(&self, discs: &Discs, visit: impl FnMut(u32)) {
        self.columns.iter().copied().filter(|&column| self.landing(discs, column) != 0).for_each(visit);
    }

    #[inline]
    fn play(&self, discs: &Discs, column: u32) -> Discs {
        debug_assert!(self.landing(discs, column) != 0, "the column has room");
        let mut next = *discs;
        next[self.to_move(discs).index()] |= self.landing(discs, column);
        next
    }

    #[inline]
    fn outcome(&self, discs: &Discs) -> Option<Outcome> {
        let moved = self.to_move(discs).opponent();
        if self.lines.any(discs[moved.index()]) {
            return Some(Outcome::Winner(moved));
        }
        (discs[0] | discs[1] == self.rack).then_some(Outcome::Draw)
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.rewrite_rules(self);
        offers.held_bytes(|| self.rewrites.get().map_or(0, RewriteRules::held_bytes));
        if self.grid.width() < 10 {
            offers.joined_moves();
        }
        match self.hints.with_fixed_stride::<USUAL_STRIDE>() {
            Some(hints) => offers.proof_hints(hints),
            None => offers.proof_hints(self.hints),
        }
        offers.ending(|discs| endings::line_or_full_board(self.outcome(discs)));
    }

    #[inline]
    fn key(&self, discs: &Discs) -> u64 {
        self.skyline(discs) | discs[0]
    }

    #[inline]
    fn position(&self, key: &u64) -> Discs {
        let filled = (0..self.grid.height()).fold(0, |filled, _| (filled | key) >> 1 & self.rack);
        [filled & key, filled & !key]
    }

    fn move_text(&self, _: &Discs, column: u32) -> String {
        (column + 1).to_string()
    }

    fn parse_move(&self, discs: &Discs, word: &str) -> Result<u32, String> {
        notation::parse_column(self, discs, word)
    }

    fn position_text(&self, discs: &Discs) -> String {
        self.grid.marks_text(notation::on_grid(self, discs))
    }

    fn parse_position(&self, text: &str) -> Result<Discs, String> {
        notation::parse_position(self, text)
    }

    fn board_text(&self, discs: &Discs) -> String {
        notation::board_text(self, discs)
    }

    fn picture(&self, discs: &Discs) -> Option<Picture> {
        Some(notation::picture(self, discs))
    }

    fn heuristic(&self, discs: &Discs) -> i32 {
        let mover = self.to_move(discs).index();
        self.lines.promise(discs[mover], discs[1 - mover])
    }

    fn size(&self) -> Option<Size> {
        let keys = (self.column_bits() as f64).powi(self.grid.width() as i32);
        sampled_size(keys, 2, |below| {
            let key = cells(self.bottom).map(|lowest| (1 + below(self.column_bits())) << lowest).sum();
            let discs = self.position(&key);
            match self.lines.check_turns(discs, self.tops(&discs)) {
                Ok(()) => self.outcome(&discs).into(),
                Err(_) => Sample::Impossible,
            }
        })
    }

    fn symmetries(&self, discs: &Discs, mut visit: impl FnMut(Discs)) {
        visit(discs.map(|bits| self.mirrored(bits)));
    }

    #[inline]
    fn canonical(&self, discs: &Discs) -> u64 {
        let key = self.key(discs);
        key.min(self.mirrored(key))
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("exchanging left and right".into())
    }

    #[inline]
    fn tier(&self, discs: &Discs) -> u32 {
        (discs[0] | discs[1]).count_ones()
    }

    #[inline]
    fn successors(&self, discs: &Discs, mut visit: impl FnMut(Successor<u64>)) {
        let (played, key) = (self.tier(discs), self.key(discs));
        let (mover, mirrored_key) = (Player::after(played), self.mirrored(key));
        let last_column = (self.grid.width() - 1) * self.stride;
        // A disc moves its column's skyline up one bit, and the first player's also stays under it.
        let growth = if mover == Player::First { 2 } else { 1 };
        let open = self.skyline(discs) & self.rack;
        for lowest in cells(self.bottom) {
            let in_column = open >> lowest & self.column_bits();
            if in_column == 0 {
                continue;
            }
            visit(if self.lines.any(discs[mover.index()] | in_column << lowest) {
                Successor::Finished(Value::Win(1))
            } else if played + 1 == self.grid.area() {
                Successor::Finished(Value::Draw)
            } else {
                let added = growth * in_column;
                let key = (key + (added << lowest)).min(mirrored_key + (added << (last_column - lowest)));
                Successor::Live { key, tier: played + 1, extra_turn: false }
            });
        }
    }
}
