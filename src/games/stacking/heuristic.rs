//! How good a position looks, for search.
//!
//! The score is a weighted sum of features. They were picked from 84 by forward selection, in a logistic regression over
//! 350,000 positions of `gobblet` games that search played against itself. Each position's target was the mean of
//! the game's result and of search's own estimate. The scale makes 200 odds of e to 1.

use super::board::{Board, Cells};
use super::geometry::Geometry;
use super::line_counts::{LineCounts, Lines, count};
use super::referee::Referee;
use super::threats::can_complete;
use crate::game::Player;

/// The player to move can complete a line.
const ABOUT_TO_WIN: i32 = 5000;

/// One player's pieces on the board. The sizes are named from the top: largest, large, medium, and any others small.
struct Side {
    cells: u64,
    tops: u64,
    largest: u64,
    large: u64,
    medium: u64,
    small: u64,
    tops_in_line: LineCounts,
    /// The lines that hold a largest piece, which nothing covers.
    blocked: Lines,
    has_largest_in_reserve: bool,
}

#[inline(always)]
fn pieces(cells: u64) -> i32 {
    cells.count_ones() as i32
}

impl Side {
    #[inline(always)]
    fn of<C: Cells, const SIZES: usize>(
        referee: &Referee,
        board: &Board<C, SIZES>,
        player: Player,
        tops: u64,
    ) -> Self {
        let (side, sizes) = (referee.rules.side, referee.rules.sizes.min(SIZES));
        let layer = |depth: usize| sizes.checked_sub(depth + 1).map_or(0, |size| board.layer(player, size));
        Self {
            cells: board.cells_of(player),
            tops,
            largest: layer(0),
            large: layer(1),
            medium: layer(2),
            small: (3..SIZES).fold(0, |cells, depth| cells | layer(depth)),
            tops_in_line: LineCounts::of::<C>(side, tops),
            blocked: LineCounts::of::<C>(side, layer(0)).at_least(1),
            has_largest_in_reserve: (pieces(layer(0)) as usize) < referee.rules.pieces,
        }
    }

    /// The lines in which so many cells show this player, and that the opponent does not block.
    #[inline(always)]
    fn open_lines(&self, other: &Self, showing: usize) -> Lines {
        self.tops_in_line.at_least(showing) & !other.blocked
    }

    /// Each feature has one weight for the player who waits, and another for the player to move.
    #[inline(always)]
    fn worth<C>(&self, other: &Self, geometry: &Geometry, is_to_move: bool) -> i32 {
        let (side, weigh) =
            (geometry.side, |feature: i32, weights: [i32; 2]| feature * weights[usize::from(is_to_move)]);
        let big_in_line = LineCounts::of::<C>(side, self.largest | self.large & self.tops);
        let diagonals = geometry.lines[2 * side] | geometry.lines[2 * side + 1];
        let once_entered =
            |player: &Self, lines: Lines| if player.has_largest_in_reserve { 0 } else { count(lines) };
        weigh(1, [0, 7])
            + weigh(pieces(self.cells), [91, 89])
            + weigh(pieces(self.tops), [50, 57])
            + weigh(pieces(self.medium), [-128, -131])
            + weigh(pieces(self.medium & self.tops), [76, 82])
            + weigh(pieces(self.small), [-63, -71])
            + weigh(pieces(self.largest & diagonals), [88, 82])
            // Covering ties a largest piece down, which only a large captive makes up for.
            + weigh(pieces(self.largest & other.cells), [-81, -85])
            + weigh(pieces(self.largest & other.large), [227, 231])
            // A big piece is strongest while it is still free to go anywhere.
            + weigh(count(big_in_line.at_least(1)), [-46, -42])
            + weigh(count(big_in_line.at_least(2)), [-31, -26])
            + weigh(count(big_in_line.at_least(3)), [-27, -31])
            + weigh(count(LineCounts::of::<C>(side, self.cells).at_least(2)), [-14, -15])
            + weigh(once_entered(self, self.open_lines(other, side - 1)), [70, 47])
            + weigh(once_entered(other, self.open_lines(other, side.max(3) - 2)), [30, 36])
    }
}

/// The worth of a live position to the player to move.
#[inline]
pub(super) fn score<C: Cells, const SIZES: usize>(referee: &Referee, board: &Board<C, SIZES>) -> i32 {
    let (side, mover) = (referee.rules.side, board.to_move);
    let [first, second] = board.tops();
    let (own_tops, other_tops) = if mover == Player::First { (first, second) } else { (second, first) };
    let own = Side::of(referee, board, mover, own_tops);
    let other = Side::of(referee, board, mover.opponent(), other_tops);
    let threats = own.open_lines(&other, side - 1);
    if threats != 0 && can_complete(referee, board, own_tops, threats) {
        return ABOUT_TO_WIN;
    }
    own.worth::<C>(&other, &referee.geometry, true) - other.worth::<C>(&own, &referee.geometry, false)
}
