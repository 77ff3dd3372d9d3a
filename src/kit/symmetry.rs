//! Rearrangements of a board's cells.

use super::{Grid, cells};

/// A rearrangement of up to 64 cells, applied to whole sets by a look-up for each eight cells.
///
/// ```
/// # use retrograde::kit::Symmetry;
/// let turn_a_ring = Symmetry::new(6, |cell| (cell + 1) % 6);
/// assert_eq!(turn_a_ring.apply(0b100_001), 0b000_011);
/// ```
#[derive(Debug, Clone)]
pub struct Symmetry {
    images_by_byte: Vec<[u64; 256]>,
}

impl Symmetry {
    /// The symmetry that takes each of `area` cells to `image` of it.
    pub fn new(area: u32, image: impl Fn(u32) -> u32) -> Self {
        let images: Vec<u64> = (0..area).map(|cell| 1 << image(cell)).collect();
        let table = |images: &[u64]| {
            std::array::from_fn(|byte| cells(byte as u64).filter_map(|bit| images.get(bit as usize)).sum())
        };
        Self { images_by_byte: images.chunks(8).map(table).collect() }
    }

    /// The image of a set of cells.
    #[inline]
    pub fn apply(&self, mut set: u64) -> u64 {
        let mut image = 0;
        for table in &self.images_by_byte {
            image |= table[usize::from(set as u8)];
            set >>= 8;
        }
        image
    }

    /// The image of both players' cells.
    #[inline]
    pub fn apply_both(&self, board: [u64; 2]) -> [u64; 2] {
        [self.apply(board[0]), self.apply(board[1])]
    }
}

impl Grid {
    /// The rotations and reflections: eight of a square and four of any other grid.
    /// The first leaves the board as it is, and the second exchanges left and right.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let image = move |flips: u32, cell: u32| {
            let (column, row) = self.locate(cell);
            let column = if flips & 1 == 0 { column } else { self.width() - 1 - column };
            let row = if flips & 2 == 0 { row } else { self.height() - 1 - row };
            if flips & 4 == 0 { self.cell(column, row) } else { self.cell(row, column) }
        };
        let count = if self.width() == self.height() { 8 } else { 4 };
        (0..count).map(|flips| Symmetry::new(self.area(), |cell| image(flips, cell))).collect()
    }
}
