//! Lines that one move can complete, and what search and proofs make of them.

use std::ops::ControlFlow;

use super::Stacking;
use super::board::{Board, Cells, Packed};
use super::geometry::bits;
use super::line_counts::{LineCounts, Lines};
use super::referee::Referee;
use crate::game::capability::{ProofHints, Step, Threats, ValueBounds};
use crate::game::{Game, Player, Value};
use crate::prove::PlainRules;

/// Whether a move of a live position wins by a line.
#[inline]
pub(super) fn wins_by_line<C: Cells, const SIZES: usize>(referee: &Referee, board: &Board<C, SIZES>) -> bool {
    let (side, tops) = (referee.rules.side, board.tops()[board.to_move.index()]);
    let lines = LineCounts::of::<C>(side, tops).at_least(side - 1);
    lines != 0 && can_complete(referee, board, tops, lines)
}

/// Whether the player to move can fill the last cell of one of these lines, and uncover none of the opponent's.
pub(super) fn can_complete<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    tops: u64,
    lines: Lines,
) -> bool {
    let mover = board.to_move;
    bits(lines).any(|place| {
        let gap = referee.geometry.lines[place / 4] & !tops;
        let mut covered = 0;
        let sizes = (0..referee.rules.sizes.min(SIZES)).rev();
        sizes.take_while(|&size| board.occupied(size) & gap == 0).any(|size| {
            let movable = board.layer(mover, size) & !covered;
            covered |= board.occupied(size);
            let wins_from = |from: usize| {
                let after = board.toggled(mover, size, 1 << from | gap).tops();
                referee.geometry.holds_line(after[mover.index()])
                    && !referee.geometry.holds_line(after[mover.opponent().index()])
                    && !referee.lift_loses(board, size, from)
            };
            bits(movable).any(wins_from)
                || referee.may_enter(board, mover, size) && referee.drop_cells(board) & gap != 0
        })
    })
}

/// A variant in which only a line ends the game.
pub(super) struct LineThreats<'a, C, const SIZES: usize>(pub(super) &'a Stacking<C, SIZES>);

impl<C: Cells, const SIZES: usize> LineThreats<'_, C, SIZES> {
    /// The fewest moves that a player needs for a line. A covered piece counts, since it may be uncovered.
    #[inline]
    fn moves_to_line(&self, board: &Board<C, SIZES>, player: Player) -> u32 {
        let side = self.0.referee.rules.side;
        let counts = LineCounts::of::<C>(side, board.cells_of(player));
        (1..=side).filter(|&least| counts.at_least(least) == 0).count() as u32
    }

    /// The most plies, up to 3, that the player to move can keep a loss off. No move wins at once.
    #[inline]
    fn plies_survived(&self, board: &Board<C, SIZES>) -> u32 {
        let (referee, mut plies) = (&self.0.referee, 1);
        let _ = referee.try_moves(board, |chosen| {
            let after = Referee::play(board, chosen);
            if referee.outcome(&after).is_none() {
                plies = if wins_by_line(referee, &after) { 2 } else { 3 };
            }
            if plies == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        plies
    }
}

impl<C: Cells, const SIZES: usize> Threats<Board<C, SIZES>> for LineThreats<'_, C, SIZES> {
    fn passed(&self, board: &Board<C, SIZES>) -> Option<Board<C, SIZES>> {
        Some(Board { to_move: board.to_move.opponent(), ..*board })
    }

    /// About the worth of one more piece showing.
    fn drift(&self) -> i32 {
        60
    }
}

impl<C: Cells, const SIZES: usize> ProofHints<Board<C, SIZES>> for LineThreats<'_, C, SIZES>
where
    Board<C, SIZES>: Packed,
{
    type Node = Board<C, SIZES>;
    type Key = <Board<C, SIZES> as Packed>::Key;

    fn node(&self, board: &Self::Node) -> Self::Node {
        *board
    }

    #[inline]
    fn bounds(&self, board: &Self::Node) -> ValueBounds {
        if wins_by_line(&self.0.referee, board) {
            return ValueBounds::exactly(Value::Win(1));
        }
        let own = self.moves_to_line(board, board.to_move);
        let most = Value::Win((2 * own).max(3) - 1);
        match self.moves_to_line(board, board.to_move.opponent()) {
            other @ 2.. => ValueBounds { least: Value::Loss(2 * other), most },
            _ => match self.plies_survived(board) {
                3 => ValueBounds { least: Value::Loss(3), most },
                plies => ValueBounds::exactly(Value::Loss(plies)),
            },
        }
    }

    #[inline]
    fn steps(&self, board: &Self::Node, visit: impl FnMut(Step<Self::Node>) -> ControlFlow<()>) {
        PlainRules(self.0).steps(board, visit);
    }

    #[inline]
    fn key(&self, board: &Self::Node) -> Self::Key {
        self.0.canonical(board)
    }

    #[inline]
    fn promise(&self, board: &Self::Node) -> i32 {
        self.0.heuristic(board)
    }
}
