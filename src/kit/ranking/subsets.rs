//! Sets of a given size, in the combinatorial number system.

use super::Ranking;
use crate::kit::cells;

/// `CHOOSE[k][n]` is the number of ways to choose k of n things.
static CHOOSE: [[u64; 65]; 65] = {
    let mut table = [[0; 65]; 65];
    table[0] = [1; 65];
    let mut entry = 0;
    while entry < 64 * 64 {
        let (k, n) = (entry / 64, entry % 64);
        table[k + 1][n + 1] = table[k][n] + table[k + 1][n];
        entry += 1;
    }
    table
};

/// The sets that hold a given number of cells.
///
/// ```
/// # use retrograde::kit::ranking::*;
/// let pairs = Subsets::new(4, 2);
/// assert_eq!(pairs.count(), 6);
/// assert_eq!(pairs.unrank(pairs.rank(&0b1010)), Some(0b1010));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Subsets {
    area: usize,
    size: usize,
}

impl Subsets {
    /// The sets of `size` cells out of `area`.
    ///
    /// # Panics
    /// If either is over 64.
    pub fn new(area: u32, size: u32) -> Self {
        assert!(area <= 64 && size <= 64, "a set has at most 64 cells");
        Self { area: area as usize, size: size as usize }
    }
}

impl Ranking for Subsets {
    type Item = u64;

    #[inline]
    fn count(&self) -> u64 {
        CHOOSE[self.size][self.area]
    }

    #[inline]
    fn rank(&self, &set: &u64) -> u64 {
        cells(set).zip(&CHOOSE[1..]).map(|(cell, choose)| choose[cell as usize]).sum()
    }

    #[inline]
    fn unrank(&self, mut number: u64) -> Option<u64> {
        if number >= self.count() {
            return None;
        }
        let (mut set, mut cell) = (0, self.area);
        for choose in CHOOSE[1..=self.size].iter().rev() {
            while choose[cell] > number {
                cell -= 1;
            }
            number -= choose[cell];
            set |= 1 << cell;
        }
        Some(set)
    }
}

/// The boards on which each player holds a given number of cells.
#[derive(Debug, Clone, Copy)]
pub struct Placements {
    /// The first set, and the second among the cells that the first leaves.
    pub(super) sets: (Subsets, Subsets),
}

impl Placements {
    /// The boards of `area` cells with this many pieces of each player.
    pub fn new(area: u32, pieces: [u32; 2]) -> Self {
        Self {
            sets: (Subsets::new(area, pieces[0]), Subsets::new(area.saturating_sub(pieces[0]), pieces[1])),
        }
    }
}

impl Ranking for Placements {
    type Item = [u64; 2];

    #[inline]
    fn count(&self) -> u64 {
        self.sets.count()
    }

    #[inline]
    fn rank(&self, &[first, second]: &[u64; 2]) -> u64 {
        self.sets.rank(&(first, close_gaps(second, first)))
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<[u64; 2]> {
        let (first, closed_up) = self.sets.unrank(number)?;
        Some([first, open_gaps(closed_up, first)])
    }
}

/// A set with its cells renumbered to skip those of `gaps`.
#[inline]
pub(super) fn close_gaps(set: u64, gaps: u64) -> u64 {
    (0..).zip(cells(gaps)).fold(set, |set, (closed, cell)| {
        let below = (1 << (cell - closed)) - 1;
        set & below | (set >> 1) & !below
    })
}

/// Undoes [`close_gaps`].
#[inline]
pub(super) fn open_gaps(set: u64, gaps: u64) -> u64 {
    cells(gaps).fold(set, |set, cell| {
        let below = (1 << cell) - 1;
        set & below | (set & !below) << 1
    })
}
