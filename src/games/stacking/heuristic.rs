//! How good a position looks, for search.
//!
//! The score is a weighted sum of features. The weights come from a logistic regression of the
//! results of `gobblet` games that search played against itself, scaled so that 200 is odds of e to 1.

use super::board::{Board, Cells};
use super::geometry::bits;
use super::referee::Referee;
use crate::game::Player;

/// The player to move can complete a line.
const ABOUT_TO_WIN: i32 = 5000;

const LARGEST_SIDE: usize = 6;

/// A count for each line of the board, four bits each, in the order of `Geometry::lines`.
#[derive(Clone, Copy)]
struct LineCounts(u64);

/// A set of lines, as the lowest bit of each one's count.
type Lines = u64;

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
    fn of<C>(side: usize, cells: u64) -> Self {
        let tables = LINE_COUNTS[side - 2].iter().take(size_of::<C>());
        Self(tables.zip(cells.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]).sum())
    }

    #[inline(always)]
    fn at_least(self, count: usize) -> Lines {
        (self.0 + (8 - count as u64) * EVERY_LINE) >> 3 & EVERY_LINE
    }
}

#[inline(always)]
fn count(lines: Lines) -> i32 {
    (lines.wrapping_mul(0x1111_1111_1111_1111) >> 60) as i32
}

/// What one player shows on the board.
struct Showing {
    tops: u64,
    /// The pieces of the largest size, which nothing covers.
    largest: u64,
    /// The top pieces of the next size.
    large: u64,
    /// The cells where the player has a piece under one of the opponent's.
    buried: u64,
    tops_in_line: LineCounts,
    largest_in_line: LineCounts,
}

impl Showing {
    #[inline(always)]
    fn of<C: Cells, const SIZES: usize>(
        referee: &Referee,
        board: &Board<C, SIZES>,
        player: Player,
        tops: u64,
    ) -> Self {
        let (side, sizes) = (referee.rules.side, referee.rules.sizes.min(SIZES));
        let largest = board.layer(player, sizes - 1);
        Self {
            tops,
            largest,
            large: sizes
                .checked_sub(2)
                .map_or(0, |size| board.layer(player, size) & !board.occupied(size + 1)),
            buried: (0..SIZES).fold(0, |cells, size| cells | board.layer(player, size)) & !tops,
            tops_in_line: LineCounts::of::<C>(side, tops),
            largest_in_line: LineCounts::of::<C>(side, largest),
        }
    }

    /// The lines that lack one piece, and that no largest piece of the opponent's blocks.
    #[inline(always)]
    fn threats(&self, other: &Self, side: usize) -> Lines {
        self.tops_in_line.at_least(side - 1) & !other.largest_in_line.at_least(1)
    }

    /// Each feature has one weight for the player who waits, and another for the player to move.
    #[inline(always)]
    fn worth(&self, other: &Self, side: usize, is_to_move: bool) -> i32 {
        let open = !other.largest_in_line.at_least(1);
        let begun = self.tops_in_line.at_least(side.max(3) - 2);
        let weigh = |feature: i32, weights: [i32; 2]| feature * weights[usize::from(is_to_move)];
        let pieces = |cells: u64| cells.count_ones() as i32;
        weigh(count(self.tops_in_line.at_least(1) & open), [-17, -18])
            + weigh(count(begun & open), [28, 39])
            + weigh(count(begun & !open), [22, 26])
            + weigh(count(begun & !other.tops_in_line.at_least(1)), [-19, -28])
            + weigh(count(self.threats(other, side)), [85, 22])
            + weigh(count(self.largest_in_line.at_least(1)), [55, 57])
            + weigh(count(self.largest_in_line.at_least(2) & open), [36, 42])
            + weigh(pieces(self.tops), [61, 60])
            // A largest piece pays for itself by the lines that it holds, or is better kept in reserve.
            + weigh(pieces(self.largest), [-126, -111])
            + weigh(pieces(self.large), [28, 37])
            + weigh(pieces(self.tops & other.buried), [15, 5])
    }
}

/// Whether the player to move has a piece for the last cell of one of these lines.
/// What lifting it would uncover is left to the search.
fn can_complete<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    tops: u64,
    lines: Lines,
) -> bool {
    let mover = board.to_move;
    bits(lines).any(|place| {
        let line = referee.geometry.lines[place / 4];
        let gap = line & !tops;
        let mut covered = 0;
        let sizes = (0..referee.rules.sizes.min(SIZES)).rev();
        sizes.take_while(|&size| board.occupied(size) & gap == 0).any(|size| {
            let movable = board.layer(mover, size) & !covered & !line;
            covered |= board.occupied(size);
            movable != 0 || referee.may_enter(board, mover, size) && referee.drop_cells(board) & gap != 0
        })
    })
}

/// The worth of a live position to the player to move.
#[inline]
pub(super) fn score<C: Cells, const SIZES: usize>(referee: &Referee, board: &Board<C, SIZES>) -> i32 {
    let (side, mover) = (referee.rules.side, board.to_move);
    let [first, second] = board.tops();
    let (own_tops, other_tops) = if mover == Player::First { (first, second) } else { (second, first) };
    let own = Showing::of(referee, board, mover, own_tops);
    let other = Showing::of(referee, board, mover.opponent(), other_tops);
    let threats = own.threats(&other, side);
    if threats != 0 && can_complete(referee, board, own_tops, threats) {
        return ABOUT_TO_WIN;
    }
    own.worth(&other, side, true) - other.worth(&own, side, false)
}

#[cfg(test)]
mod tests {
    use super::super::geometry::Geometry;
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
