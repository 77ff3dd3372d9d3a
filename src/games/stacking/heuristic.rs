//! How good a position looks, for search.
//!
//! The score is a weighted sum of features. The weights come from a logistic regression of the
//! results of `gobblet` games that search played against itself, scaled so that 200 is odds of e to 1.

use super::board::{Board, Cells};
use super::line_counts::{LineCounts, Lines, count};
use super::referee::Referee;
use super::threats::can_complete;
use crate::game::Player;

/// The player to move can complete a line.
const ABOUT_TO_WIN: i32 = 5000;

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
            buried: board.cells_of(player) & !tops,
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
