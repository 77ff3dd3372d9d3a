//! Pages of values as a table stores them: without padding, and without the positions where an end is true.

use std::sync::Arc;

use super::circuit::Node;
use super::kernels::Kernels;
use super::numbering::Numbering;
use super::page::Page;
use super::ruleset::OUTCOMES;
use super::tiers::Block;
use super::truth::{RowTruths, Truth, Truths};
use super::worth;
use crate::error::Result;
use crate::game::Player;
use crate::table::Table;

/// The ends of the game along rows.
pub(super) struct RowEnds<'a> {
    kernels: Kernels,
    pub(super) truths: RowTruths<'a>,
    /// Each outcome's gate and worth.
    ends: [(Node, u8); 3],
    open: Vec<u64>,
}

impl<'a> RowEnds<'a> {
    pub(super) fn new(truths: &'a Truths, mover: Player, is_misere: bool, kernels: Kernels) -> Self {
        let gates = truths.numbering.rules.ends[mover.index()].by_outcome;
        let ends = [0, 1, 2].map(|place| (gates[place], worth::of_end(OUTCOMES[place], mover, is_misere)));
        Self { kernels, truths: RowTruths::new(truths), ends, open: Vec::new() }
    }

    /// Where no end is true along a row of the block last entered.
    pub(super) fn open(&mut self, block: &Block, row: usize) -> &[u64] {
        self.truths.go_to(row);
        self.open.clear();
        self.open.resize(block.words(), u64::MAX);
        self.open[(block.width - 1) / 64] >>= block.width.wrapping_neg() % 64;
        for (end, _) in self.ends {
            match self.truths.of(end) {
                Truth::Never => {}
                Truth::Always => self.open.fill(0),
                Truth::Where(bits) => self.open.iter_mut().zip(bits).for_each(|(open, word)| *open &= !word),
            }
        }
        &self.open
    }

    /// Gives the finished positions of the row in hand their worths, and says whether it may have any.
    pub(super) fn fill_in(&mut self, values: &mut [u8]) -> bool {
        let mut has_ends = false;
        for (end, worth) in self.ends {
            match self.truths.of(end) {
                Truth::Never => continue,
                Truth::Always => values.fill(worth),
                Truth::Where(bits) => self.kernels.set(values, bits, worth),
            }
            has_ends = true;
        }
        has_ends
    }

    /// Enters a block, and says whether an end may be true anywhere in it.
    fn may_end_in(&mut self, block: &Block) -> bool {
        self.truths.enter(block);
        self.ends.iter().any(|&(end, _)| !self.truths.is_plainly(false, end))
    }

    /// Gives a page's finished positions their worths, and leaves the others' in `stored`.
    pub(super) fn pack(&mut self, block: &Block, page: usize, values: &mut Page, stored: &mut Vec<u8>) {
        let (stride, mut used) = (block.stride(), 0);
        stored.resize(values.bytes().len(), 0);
        let may_end = self.may_end_in(block);
        for (row, values) in block.rows_on(page).zip(values.bytes_mut().chunks_exact_mut(stride)) {
            if may_end {
                self.open(block, row);
            }
            if may_end && self.fill_in(values) {
                used += self.kernels.squeeze(values, &self.open, &mut stored[used..]);
            } else {
                stored[used..used + stride].copy_from_slice(values);
                used += block.width;
            }
        }
        stored.truncate(used);
    }

    /// Fills in a blank page from what was packed of it, unless that has the wrong length.
    fn unpack(&mut self, block: &Block, page: usize, mut stored: Vec<u8>, mut blank: Page) -> Option<Page> {
        let (stride, length, mut used) = (block.stride(), stored.len(), 0);
        let rows = block.rows_on(page).zip(blank.bytes_mut().chunks_exact_mut(stride));
        if self.may_end_in(block) {
            stored.resize(length + stride, 0);
            for (row, values) in rows {
                self.open(block, row);
                used += self.kernels.spread(stored.get(used..used + stride)?, &self.open, values);
                self.fill_in(values);
            }
        } else {
            for (_, values) in rows {
                values[..block.width].copy_from_slice(stored.get(used..used + block.width)?);
                used += block.width;
            }
        }
        (used == length).then_some(blank)
    }
}

/// Reads the pages of a game's tables.
pub struct PageReader {
    pub(super) truths: Arc<Truths>,
    pub(super) is_misere: bool,
    pub(super) kernels: Kernels,
}

impl PageReader {
    pub(super) fn new(numbering: Arc<Numbering>, is_misere: bool) -> Self {
        let truths =
            Truths::new(numbering.clone(), numbering.rules.circuit.clone(), numbering.rules.end_gates());
        Self { truths: truths.into(), is_misere, kernels: Kernels::chosen() }
    }

    pub(crate) fn numbering(&self) -> &Arc<Numbering> {
        &self.truths.numbering
    }

    /// The worths on a page, from a table that has its tier.
    pub(crate) fn read(&self, table: &Table, tier: usize, page: usize) -> Result<Page> {
        self.read_into(
            table,
            tier,
            page,
            Page::blank(self.numbering().block_of_page(tier, page).bytes_on(page)),
        )
    }

    pub(crate) fn read_into(&self, table: &Table, tier: usize, page: usize, blank: Page) -> Result<Page> {
        let (block, mover) = (self.numbering().block_of_page(tier, page), self.numbering().tiers[tier].mover);
        let mut ends = RowEnds::new(&self.truths, mover, self.is_misere, self.kernels);
        table.row_page(tier as u32, page, block.numbers_on(page), |stored| {
            ends.unpack(block, page, stored, blank)
        })
    }
}
