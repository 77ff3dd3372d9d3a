//! [`RewriteRules`](crate::game::capability::RewriteRules) for boards that are each player's set of cells.
//! The empty cell is piece 0, the first player's piece is 1, and the second's is 2.

use super::{Symmetry, cells};
use crate::game::capability::{BoardSymmetry, Condition};
use crate::game::{Outcome, Player};

/// The piece of a player.
pub fn piece_of(player: Player) -> u8 {
    player.index() as u8 + 1
}

/// Gives each cell its piece.
pub fn fill_board(sets: [u64; 2], board: &mut [u8]) {
    (0..)
        .zip(board)
        .for_each(|(cell, piece)| *piece = (sets[0] >> cell & 1 | (sets[1] >> cell & 1) << 1) as u8);
}

/// Undoes [`fill_board`].
pub fn sets_of(board: &[u8]) -> [u64; 2] {
    Player::BOTH.map(|player| {
        board.iter().rev().fold(0, |set, &piece| set << 1 | u64::from(piece == piece_of(player)))
    })
}

/// The end in which a player wins by holding all the cells of one of some sets.
pub fn line_wins(player: Player, lines: impl IntoIterator<Item = u64>) -> (Condition, Outcome) {
    let holds =
        |line| Condition::all(cells(line).map(|cell| Condition::holds(cell as usize, piece_of(player))));
    (Condition::any(lines.into_iter().map(holds)), Outcome::Winner(player))
}

/// A symmetry of a board of so many cells.
pub fn board_symmetry(symmetry: &Symmetry, area: u32) -> BoardSymmetry {
    BoardSymmetry::of_cells((0..area).map(|cell| symmetry.apply(1 << cell).trailing_zeros() as usize))
}
