//! How many of a set of cells lie in each line of the board, for all lines at once.

const LARGEST_SIDE: usize = 6;

/// A count for each line of the board, four bits each, in the order of `Geometry::lines`.
#[derive(Clone, Copy)]
pub(super) struct LineCounts(u64);

/// A set of lines, as the lowest bit of each one's count.
pub(super) type Lines = u64;

const EVERY_LINE: Lines = 0x0011_1111_1111_1111;

/// By side, by byte of a set of cells, and by that byte's value.
static LINE_COUNTS: [[[u64; 256]; 5]; LARGEST_SIDE - 1] = {
    let mut tables = [[[0; 256]; 5]; LARGEST_SIDE - 1];
    let mut side = 2;
    while side <= LARGEST_SIDE {
        let mut cell = 0;
        while cell < side * side {
            let (file, board_row) = (cell % side, cell / side);
            let diagonals = (file == board_row) as u64 | ((file + board_row == side - 1) as u64) << 4;
            let lines = 1 << (8 * board_row) | 1 << (8 * file + 4) | diagonals << (8 * side);
            let (table, bit) = (&mut tables[side - 2][cell / 8], 1 << (cell % 8));
            let mut lower = 0;
            while lower < bit {
                table[bit + lower] = table[lower] + lines;
                lower += 1;
            }
            cell += 1;
        }
        side += 1;
    }
    tables
};

impl LineCounts {
    #[inline(always)]
    pub(super) fn of<C>(side: usize, cells: u64) -> Self {
        let tables = LINE_COUNTS[side - 2].iter().take(size_of::<C>());
        Self(tables.zip(cells.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]).sum())
    }

    #[inline(always)]
    pub(super) fn at_least(self, count: usize) -> Lines {
        (self.0 + (8 - count as u64) * EVERY_LINE) >> 3 & EVERY_LINE
    }
}

#[inline(always)]
pub(super) fn count(lines: Lines) -> i32 {
    (lines.wrapping_mul(0x1111_1111_1111_1111) >> 60) as i32
}

#[cfg(test)]
mod tests {
    use super::super::geometry::{Geometry, bits};
    use super::*;

    #[test]
    fn packed_counts_follow_the_boards_lines() {
        let mut random = fastrand::Rng::with_seed(1);
        for geometry in (2..=LARGEST_SIDE).map(Geometry::new) {
            for least in (1..=geometry.side).cycle().take(200) {
                let cells = random.u64(..) & geometry.all;
                let lines = LineCounts::of::<u64>(geometry.side, cells).at_least(least);
                let is_filled =
                    |&place: &usize| (geometry.lines[place] & cells).count_ones() as usize >= least;
                let expected: Vec<usize> = (0..geometry.lines.len()).filter(is_filled).collect();
                assert_eq!(bits(lines).map(|bit| bit / 4).collect::<Vec<_>>(), expected);
                assert_eq!(count(lines) as usize, expected.len());
            }
        }
    }
}
