//! Rectangular boards.

use crate::error::{Error, Result};

/// The cells of a set, from the lowest number up.
///
/// ```
/// # use retrograde::kit::cells;
/// assert_eq!(Vec::from_iter(cells(0b10110)), [1, 2, 4]);
/// ```
#[inline(always)]
pub fn cells(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}

/// A rectangular board of at most 64 cells and 26 a side. Cells are numbered row by row from `a1`:
///
/// ```text
/// 2 | 3 4 5
/// 1 | 0 1 2
///     a b c
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    width: u32,
    height: u32,
}

impl Grid {
    /// The steps `[right, up]` to the four cells that share a side with one.
    pub const SIDE_STEPS: [[i32; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];

    /// A grid of a size known to be allowed.
    ///
    /// # Panics
    /// If it is empty or too large. For a size that users choose, see [`Grid::checked`].
    pub const fn new(width: u32, height: u32) -> Self {
        assert!(Self::allows(width, height), "a grid has 1 to 64 cells, and at most 26 a side");
        Self { width, height }
    }

    /// A grid, or an error that states the limits.
    pub fn checked(width: u32, height: u32) -> Result<Self> {
        if Self::allows(width, height) {
            return Ok(Self { width, height });
        }
        Err(Error::Invalid(format!(
            "a board of {width} × {height} is not possible: it may have 1 to 64 cells, and 26 a side"
        )))
    }

    const fn allows(width: u32, height: u32) -> bool {
        matches!((width, height), (1..=26, 1..=26)) && width * height <= 64
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> u32 {
        self.width * self.height
    }

    /// The set of all cells.
    #[inline]
    pub const fn all(self) -> u64 {
        u64::MAX >> (64 - self.area())
    }

    /// The cells that neither player holds.
    #[inline]
    pub const fn empty(self, board: [u64; 2]) -> u64 {
        self.all() & !(board[0] | board[1])
    }

    /// The cell in this column and row, both counted from 0.
    #[inline]
    pub const fn cell(self, column: u32, row: u32) -> u32 {
        row * self.width + column
    }

    /// A cell's column and row.
    #[inline]
    pub const fn locate(self, cell: u32) -> (u32, u32) {
        (cell % self.width, cell / self.width)
    }

    /// The cell one step `[right, up]` away, if that is on the board.
    ///
    /// ```
    /// # use retrograde::kit::Grid;
    /// let grid = Grid::new(3, 2);
    /// assert_eq!(grid.step(0, [1, 1]), Some(4));
    /// assert_eq!(grid.step(2, [1, 0]), None);
    /// ```
    #[inline]
    pub const fn step(self, cell: u32, [right, up]: [i32; 2]) -> Option<u32> {
        let (column, row) = self.locate(cell);
        let (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(up));
        if column < self.width && row < self.height { Some(self.cell(column, row)) } else { None }
    }

    /// For each cell, the set of cells that one of `steps` leads to.
    ///
    /// ```
    /// # use retrograde::kit::{Grid, cells};
    /// let around = Grid::new(3, 2).neighbours(&Grid::SIDE_STEPS);
    /// assert_eq!(Vec::from_iter(cells(around[1])), [0, 2, 4]);
    /// ```
    pub fn neighbours(self, steps: &[[i32; 2]]) -> Vec<u64> {
        let around = |cell| steps.iter().filter_map(move |&step| self.step(cell, step));
        (0..self.area()).map(|cell| around(cell).fold(0, |set, next| set | 1 << next)).collect()
    }

    /// The set of cells whose column and row pass a test.
    ///
    /// ```
    /// # use retrograde::kit::Grid;
    /// assert_eq!(Grid::new(3, 2).select(|_, row| row == 1), 0b111_000);
    /// ```
    pub fn select(self, test: impl Fn(u32, u32) -> bool) -> u64 {
        let passes = |&cell: &u32| test(cell % self.width, cell / self.width);
        (0..self.area()).filter(passes).fold(0, |set, cell| set | 1 << cell)
    }
}
