//! Straight lines of cells on a grid, found in a bitboard by shifts and masks.

use super::{Grid, cells};
use crate::game::{Outcome, Player};

const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];

/// All the lines of one length on a [`Grid`]: along rows, columns and diagonals.
///
/// ```
/// # use retrograde::kit::Grid;
/// let lines = Grid::new(3, 3).lines(3);
/// assert_eq!(lines.sets().count(), 8);
/// assert!(lines.any(0b100_010_011));
/// assert_eq!(lines.completed(0b100_010_011), 0b100_010_001);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Lines {
    length: u32,
    /// For each direction, the difference between the numbers of neighbouring cells.
    strides: [u32; 4],
    /// For each direction, the lowest cell of every line.
    starts: [u64; 4],
}

impl Grid {
    /// The lines of `length` adjacent cells.
    ///
    /// # Panics
    /// If the length is not from 1 to 64.
    pub const fn lines(self, length: u32) -> Lines {
        assert!(matches!(length, 1..=64), "a line has 1 to 64 cells");
        let mut lines = Lines { length, strides: [0; 4], starts: [0; 4] };
        let reach = length as i32 - 1;
        let mut direction = 0;
        // A line of one cell has no direction, and is listed once.
        while direction < if length == 1 { 1 } else { DIRECTIONS.len() } {
            let [right, up] = DIRECTIONS[direction];
            lines.strides[direction] = (up * self.width() as i32 + right) as u32;
            let mut cell = 0;
            while cell < self.area() {
                lines.starts[direction] |=
                    (self.step(cell, [right * reach, up * reach]).is_some() as u64) << cell;
                cell += 1;
            }
            direction += 1;
        }
        lines
    }
}

impl Lines {
    /// Only the lines that lie within a set, for a board that is not a whole rectangle.
    #[must_use]
    pub fn within(self, set: u64) -> Self {
        Self { starts: self.starts_within(set), ..self }
    }

    /// Whether a set holds a whole line.
    #[inline]
    pub fn any(&self, set: u64) -> bool {
        self.starts_within(set).into_iter().fold(0, |all, starts| all | starts) != 0
    }

    /// The cells of all the whole lines that a set holds.
    pub fn completed(&self, set: u64) -> u64 {
        self.sets().filter(|line| set & line == *line).fold(0, |all, line| all | line)
    }

    /// Every line, as a set of cells.
    pub fn sets(&self) -> impl Iterator<Item = u64> {
        self.starts.into_iter().zip(self.strides).flat_map(move |(starts, stride)| {
            cells(starts)
                .map(move |start| (0..self.length).fold(0, |line, step| line | 1 << (start + step * stride)))
        })
    }

    /// A win for the player who has a line. If both have one, the first player is named.
    #[inline]
    pub fn outcome(&self, board: [u64; 2]) -> Option<Outcome> {
        Player::BOTH.into_iter().find(|player| self.any(board[player.index()])).map(Outcome::Winner)
    }

    /// A heuristic within ±10,000: the cells of `own` in lines that `other` does not block, each
    /// counted once a line and pairs of neighbours twice more, less the same for `other`.
    pub fn promise(&self, own: u64, other: u64) -> i32 {
        let open = |set: u64, blockers: u64| -> i32 {
            let mut score = 0;
            for (starts, stride) in self.starts_within(!blockers).into_iter().zip(self.strides) {
                let (mut shifted, mut previous) = (set, 0);
                for _ in 0..self.length {
                    let held = starts & shifted;
                    score += held.count_ones() + 2 * (held & previous).count_ones();
                    (shifted, previous) = (shifted >> stride, held);
                }
            }
            score as i32
        };
        (open(own, other) - open(other, own)).clamp(-10_000, 10_000)
    }

    /// Checks a board of a game in which `x` and `o` take turns to add a mark until one has a line.
    /// `latest` holds the cells that could have been filled last.
    pub fn check_turns(&self, board: [u64; 2], latest: u64) -> Result<(), &'static str> {
        let [waiting, moved] = match board[0].count_ones().checked_sub(board[1].count_ones()) {
            Some(0) => board,
            Some(1) => [board[1], board[0]],
            _ => return Err("x moves first and turns alternate, so there are as many x as o, or one more"),
        };
        if self.any(waiting) {
            return Err("the player to move already has a line, which would have ended the game");
        }
        if self.any(moved) && cells(moved & latest).all(|cell| self.any(moved ^ 1 << cell)) {
            return Err("whichever move was the last, a line would have ended the game before it");
        }
        Ok(())
    }

    #[inline]
    fn starts_within(&self, set: u64) -> [u64; 4] {
        let mut runs = [set; 4];
        let mut lengthen = |cells: u32| {
            runs.iter_mut()
                .zip(self.strides)
                .for_each(|(run, stride)| *run &= run.wrapping_shr(stride * cells));
        };
        // The length of the runs doubles. A shift wraps only in a direction that has no line.
        let mut reached = 1;
        while reached < self.length {
            let more = reached.min(self.length - reached);
            lengthen(more);
            reached += more;
        }
        std::array::from_fn(|direction| runs[direction] & self.starts[direction])
    }
}
