//! Conditions on the smallest layer, as masks of a row: lines, guards, and what a smallest piece can do.

use super::frame::{Frame, Guard, RowRules, Tops, lifted};
use super::row_bits::{MINE, RowBits, THEIRS};
use crate::kit::bit_sets::{bits, update, update_with_two};

impl RowRules<'_> {
    /// ORs into `row`, within `mask`, the positions in which all the cells show this side.
    #[inline(always)]
    fn or_showing(
        &self,
        row: &mut [u64],
        tops: Tops,
        side: usize,
        cells: u64,
        mask: &[u64],
        scratch: &mut [u64],
    ) {
        if cells & tops[1 - side] != 0 {
            return;
        }
        let holding = &self.bits.holding[side];
        let needed = cells & !tops[side];
        match needed.count_ones() as usize {
            count if count > self.index.rules.pieces => {}
            0 => update(row, mask, |row, mask| row | mask),
            1 => update_with_two(row, mask, &holding[needed.trailing_zeros() as usize], |row, mask, held| {
                row | mask & held
            }),
            _ => {
                let (first, rest) = (needed.trailing_zeros() as usize, needed & (needed - 1));
                update_with_two(scratch, mask, &holding[first], |_, mask, held| mask & held);
                for cell in bits(rest & (rest - 1)) {
                    update(scratch, &holding[cell], |all, held| all & held);
                }
                update_with_two(row, scratch, &holding[rest.trailing_zeros() as usize], |row, all, held| {
                    row | all & held
                });
            }
        }
    }

    /// Sets `row` to the positions in which this side shows a line.
    #[inline(always)]
    pub(super) fn line(&self, row: &mut [u64], tops: Tops, side: usize, scratch: &mut [u64]) {
        row.fill(0);
        for &line in &self.geometry.lines {
            self.or_showing(row, tops, side, line, &self.every, scratch);
        }
    }

    /// Sets `row` to the positions in which this side shows a line through a cell, unless the tops rule out all such lines.
    #[inline(always)]
    pub(super) fn line_through(
        &self,
        row: &mut [u64],
        tops: Tops,
        side: usize,
        cell: u8,
        scratch: &mut [u64],
    ) -> bool {
        let mut is_set = false;
        for &line in &self.geometry.lines_through[usize::from(cell)] {
            if line & tops[1 - side] == 0
                && (line & !tops[side]).count_ones() as usize <= self.index.rules.pieces
            {
                if !std::mem::replace(&mut is_set, true) {
                    row.fill(0);
                }
                self.or_showing(row, tops, side, line, &self.every, scratch);
            }
        }
        is_set
    }

    /// Sets `row` to the positions in which a guarded move is legal.
    #[inline(always)]
    pub(super) fn legal(&self, row: &mut [u64], tops: Tops, guard: Guard, scratch: &mut [u64]) {
        match guard {
            Guard::Always => row.fill(u64::MAX),
            Guard::Lift(from, revealed) => {
                self.line(row, lifted(tops, from, revealed), THEIRS, scratch);
                update(row, &self.every, |row, every| row ^ every);
            }
            Guard::Drop(to) => {
                let cell = 1 << to;
                if tops[THEIRS] & cell == 0 {
                    row.copy_from_slice(&self.bits.empty[usize::from(to)])
                } else {
                    row.fill(0)
                }
                // In a live position no line is wholly theirs, so all cells but one is exactly all but one.
                for &line in &self.geometry.lines_through[usize::from(to)] {
                    for gap in bits(line & !cell & !tops[THEIRS]) {
                        self.or_showing(row, tops, THEIRS, line & !(1 << gap), &self.every, scratch);
                    }
                }
            }
        }
    }

    /// Sets `row` to the positions in which the mover has a smallest piece to play that is on none of these cells.
    #[inline(always)]
    fn has_small_piece(&self, row: &mut [u64], frame: &Frame, but: u64) {
        RowBits::in_any(row, &self.bits.holding[MINE], frame.open & !but);
        update(row, self.bits.fewer_than(MINE, frame.allowance[MINE]), |row, may_enter| row | may_enter);
    }

    /// Sets `row` to the positions in which a smallest piece can move or enter.
    #[inline(always)]
    pub(super) fn has_small_move(&self, row: &mut [u64], frame: &Frame, scratch: &mut [u64]) {
        self.has_small_piece(row, frame, 0);
        RowBits::in_any(scratch, &self.bits.empty, frame.open);
        update(row, scratch, |piece, room| piece & room);
    }

    /// ORs into `row` the positions in which a smallest piece can complete a line. It uncovers and covers nothing.
    #[inline(always)]
    pub(super) fn or_small_wins(
        &self,
        row: &mut [u64],
        frame: &Frame,
        [piece, ready, scratch]: [&mut [u64]; 3],
    ) {
        for &line in self.geometry.lines.iter().filter(|&line| line & frame.tops[THEIRS] == 0) {
            self.has_small_piece(piece, frame, line);
            for gap in bits(line & frame.open) {
                update_with_two(ready, piece, &self.bits.empty[gap], |_, piece, empty| piece & empty);
                self.or_showing(row, frame.tops, MINE, line & !(1 << gap), ready, scratch);
            }
        }
    }

    /// Sets `row` to the positions that are possible under these upper layers.
    #[inline(always)]
    pub(super) fn possible(&self, row: &mut [u64], frame: &Frame) {
        let within = |side: usize| self.bits.fewer_than(side, frame.allowance[side] + 1);
        update_with_two(row, within(MINE), within(THEIRS), |_, mine, theirs| mine & theirs);
    }
}
