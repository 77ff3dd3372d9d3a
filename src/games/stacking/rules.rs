//! The options of a stacking game.

use super::board::WideBoard;
use super::notation;
use crate::game::Options;

/// Which reserve pieces may enter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reserve {
    /// Any piece.
    Free,
    /// The reserve is stacks holding one piece of every size, and only a top piece may enter.
    Nested,
}

/// Where a reserve piece may go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Drop {
    /// On an empty cell or over any smaller piece.
    Any,
    /// On an empty cell, or over a smaller piece of the opponent's in a line that lacks one.
    Guarded,
}

/// What happens when a lifted piece uncovers a line of the opponent's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Uncover {
    /// The board is judged once the piece has landed, so it may cover the line again.
    Cover,
    /// The mover has lost at once.
    Instant,
}

/// One variant of the stacking games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The board's side.
    pub side: usize,
    /// How many sizes of piece there are.
    pub sizes: usize,
    /// How many pieces each player has of each size.
    pub pieces: usize,
    /// Which reserve pieces may enter.
    pub reserve: Reserve,
    /// Where they may go.
    pub drop: Drop,
    /// What uncovering a line does.
    pub uncover: Uncover,
}

impl Rules {
    pub(super) fn from_options(options: &Options) -> Self {
        Self {
            side: options.number("side") as usize,
            sizes: options.number("sizes") as usize,
            pieces: options.number("pieces") as usize,
            reserve: if options.text("reserve") == "nested" { Reserve::Nested } else { Reserve::Free },
            drop: if options.text("drop") == "guarded" { Drop::Guarded } else { Drop::Any },
            uncover: if options.text("uncover") == "instant" { Uncover::Instant } else { Uncover::Cover },
        }
    }

    pub(super) fn full_name(&self) -> String {
        let Self { side, sizes, pieces, reserve, drop, uncover } = self;
        format!("gobblers:side={side},sizes={sizes},pieces={pieces},reserve={reserve:?},drop={drop:?},uncover={uncover:?}").to_lowercase()
    }

    /// The cells of the board.
    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    /// How many pieces of each size, smallest first, each player has on the board of a position's text.
    pub fn tuple_of(&self, position_text: &str) -> Result<[Vec<u8>; 2], String> {
        notation::read_board(self, position_text).map(|board| self.counts_on(&board))
    }

    pub(super) fn counts_on(&self, board: &WideBoard) -> [Vec<u8>; 2] {
        board.pieces.map(|layers| layers[..self.sizes].iter().map(|cells| cells.count_ones() as u8).collect())
    }

    /// The most pieces of one size that a player may have on the board, given how many of the next
    /// larger size are there, if there is one.
    #[inline]
    pub(super) fn allowance(&self, larger: Option<usize>) -> usize {
        larger.filter(|_| self.reserve == Reserve::Nested).unwrap_or(self.pieces)
    }

    /// Whether the reserve can have supplied these counts of a size, by side, and those of the next larger.
    #[inline]
    pub(super) fn may_lie_under(&self, smaller: [usize; 2], larger: [usize; 2]) -> bool {
        self.reserve == Reserve::Free || (smaller[0] <= larger[0] && smaller[1] <= larger[1])
    }

    /// Whether a largest piece can always enter or move, so that only a line ends the game.
    #[inline]
    pub(super) fn always_has_move(&self) -> bool {
        2 * self.pieces < self.cells() && (self.reserve == Reserve::Nested || self.drop == Drop::Any)
    }

    /// The ways to lay out the pieces of one size.
    pub(super) fn layer_states(&self) -> f64 {
        let choose = |from: usize, taken: usize| {
            (0..taken).map(|step| (from - step) as f64 / (step + 1) as f64).product::<f64>()
        };
        let cells = self.cells();
        let with_first = |first: usize| {
            (0..=self.pieces.min(cells - first))
                .map(move |second| choose(cells, first) * choose(cells - first, second))
        };
        (0..=self.pieces.min(cells)).flat_map(with_first).sum()
    }

    /// Every board, whether or not it shows a line.
    pub(super) fn placements(&self) -> f64 {
        self.layer_states().powi(self.sizes as i32)
    }
}
