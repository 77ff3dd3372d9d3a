//! The game that the examples of [`Game`](super::Game)'s optional methods are written for.

/// Hidden lines that give the required methods of `TicTacToe`, and leave its `impl` open.
macro_rules! tic_tac_toe {
    () => {
        "# use retrograde::{Game, Outcome, Player, game::*, kit::*};
# const GRID: Grid = Grid::new(3, 3);
# struct TicTacToe;
# impl Game for TicTacToe {
# type Position = [u64; 2];
# type Move = u32;
# type Key = u64;
# fn start(&self) -> [u64; 2] { [0, 0] }
# fn to_move(&self, board: &[u64; 2]) -> Player { Player::after((board[0] | board[1]).count_ones()) }
# fn moves(&self, board: &[u64; 2], visit: impl FnMut(u32)) { cells(GRID.empty(*board)).for_each(visit) }
# fn play(&self, board: &[u64; 2], cell: u32) -> [u64; 2] {
#     let mut next = *board;
#     next[self.to_move(board).index()] |= 1 << cell;
#     next
# }
# fn outcome(&self, board: &[u64; 2]) -> Option<Outcome> {
#     GRID.lines(3).outcome(*board).or((GRID.empty(*board) == 0).then_some(Outcome::Draw))
# }
# fn key(&self, board: &[u64; 2]) -> u64 { board[0] | board[1] << 9 }
# fn position(&self, key: &u64) -> [u64; 2] { [key & 511, key >> 9] }"
    };
}

pub(super) use tic_tac_toe;
