//! What a game is: the [`Game`] trait, and the values that its methods speak in.

mod any;
pub mod capability;
mod contract;
pub(crate) mod cycle;
mod example;
pub(crate) mod fault;
mod key;
mod misere;
pub(crate) mod notation;
mod options;
pub mod picture;
mod speed_ups;
mod text;
mod value;

use std::any::Any;
use std::fmt::Debug;

pub use any::{AnyMove, AnyPosition, AnyRules};
use capability::Offers;
pub use capability::whole_sets::WholeSets;
pub use contract::Contract;
pub use key::Key;
pub(crate) use misere::Ending;
pub(crate) use options::Setting;
pub use options::{OptionKind, OptionSpec, Options};
use picture::Picture;
pub use speed_ups::{Orbit, Size, Successor};
pub use text::Text;
pub use value::{Outcome, Player, Value};

pub use crate::runtime::depot::Depot;

/// The rules of a finite two-player game with no chance and nothing hidden.
///
/// Seven methods are required. The others give the game a notation and a picture, or make it
/// faster to solve, and the conformance suite checks each against the required ones.
/// Their examples are of tic-tac-toe, whose position is each player's set of cells on the [`Grid`](crate::kit::Grid) `GRID`.
///
/// ```
/// use retrograde::{Game, Outcome, Player};
///
/// /// Take one or two of seven counters. Whoever takes the last wins.
/// struct Counters;
///
/// impl Game for Counters {
///     type Position = (u8, Player);
///     type Move = u8;
///     type Key = u8;
///
///     fn start(&self) -> (u8, Player) {
///         (7, Player::First)
///     }
///     fn to_move(&self, &(_, mover): &(u8, Player)) -> Player {
///         mover
///     }
///     fn moves(&self, &(left, _): &(u8, Player), visit: impl FnMut(u8)) {
///         (1..=left.min(2)).for_each(visit);
///     }
///     fn play(&self, &(left, mover): &(u8, Player), taken: u8) -> (u8, Player) {
///         (left - taken, mover.opponent())
///     }
///     fn outcome(&self, &(left, mover): &(u8, Player)) -> Option<Outcome> {
///         (left == 0).then(|| Outcome::Winner(mover.opponent()))
///     }
///     fn key(&self, &(left, mover): &(u8, Player)) -> u8 {
///         2 * left + mover.index() as u8
///     }
///     fn position(&self, key: &u8) -> (u8, Player) {
///         (key / 2, Player::BOTH[usize::from(key % 2)])
///     }
/// }
///
/// assert_eq!(retrograde::game::legal_moves(&Counters, &Counters.start()), [1, 2]);
/// ```
pub trait Game: Send + Sync + 'static {
    /// A board and the player to move.
    type Position: Clone + Send + Sync + 'static;
    /// What a player does in one turn.
    type Move: Copy + PartialEq + Debug + Send + Sync + 'static;
    /// A compact name for a position.
    type Key: Key;

    /// The position in which play begins.
    fn start(&self) -> Self::Position;

    /// Whose turn it is. Turns need not alternate.
    fn to_move(&self, position: &Self::Position) -> Player;

    /// Visits each legal move of a live position once, in the same order on every call.
    /// There is at least one: a position with none is finished, or has a pass.
    fn moves(&self, position: &Self::Position, visit: impl FnMut(Self::Move));

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// The position's key. No two positions share one.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// The position that has this key.
    fn position(&self, key: &Self::Key) -> Self::Position;

    /// Whether the other methods can cope with a key that was typed or read from a file.
    /// One that [`Game::position`] panics on, or does not give back, is refused anyway.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn accepts_key(&self, key: &u64) -> bool {
    ///     let [x, o] = self.position(key);
    ///     x & o == 0 && o <= GRID.all()
    /// }
    /// # }
    /// # assert!(TicTacToe.accepts_key(&1) && !TicTacToe.accepts_key(&513));
    /// ```
    fn accepts_key(&self, _key: &Self::Key) -> bool {
        true
    }

    // Notation

    /// A move as one word, with no space or comma. By default its `Debug` form.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn move_text(&self, _: &[u64; 2], cell: u32) -> String {
    ///     GRID.name(cell)
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.parse_move(&[0, 0], "B2"), Ok(4));
    /// ```
    fn move_text(&self, _position: &Self::Position, chosen: Self::Move) -> String {
        notation::debug_word(&chosen)
    }

    /// Reads a legal move of a live position, or says which rule it breaks.
    /// By default the word is matched against each move's text, in either letter case.
    fn parse_move(&self, position: &Self::Position, word: &str) -> Result<Self::Move, String> {
        notation::match_move(self, position, word)
    }

    /// A position on one line. By default its key in hexadecimal.
    fn position_text(&self, position: &Self::Position) -> String {
        notation::key_text(&self.key(position))
    }

    /// Reads what [`Game::position_text`] writes, or says why there is no such position.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn position_text(&self, board: &[u64; 2]) -> String {
    ///     GRID.marks_text(*board)
    /// }
    /// fn parse_position(&self, text: &str) -> Result<[u64; 2], String> {
    ///     let board = GRID.parse_marks(text)?;
    ///     GRID.lines(3).check_turns(board, GRID.all())?;
    ///     Ok(board)
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.parse_position(&TicTacToe.position_text(&[16, 1])), Ok([16, 1]));
    /// # assert!(TicTacToe.parse_position("xx./.../...").is_err());
    /// ```
    fn parse_position(&self, text: &str) -> Result<Self::Position, String> {
        notation::parse_key_text(self, text)
    }

    /// The board for a terminal, on several lines.
    fn board_text(&self, position: &Self::Position) -> String {
        self.position_text(position)
    }

    /// The board for the web page.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn picture(&self, board: &[u64; 2]) -> Option<picture::Picture> {
    ///     let playable = if self.outcome(board).is_none() { GRID.empty(*board) } else { 0 };
    ///     Some(GRID.picture(*board, picture::Piece::mark).placing(playable).finish())
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.picture(&[16, 1]).unwrap().move_texts().count(), 7);
    /// ```
    fn picture(&self, _position: &Self::Position) -> Option<Picture> {
        None
    }

    // Theory

    /// Whether both players always have the same moves and turns alternate. Such a game gets
    /// Grundy values if it has no cycle and no draw. A move that loses on the spot is left out of them.
    fn is_impartial(&self) -> bool {
        false
    }

    /// How good a live position looks for the player to move, within ±10,000. It guides search.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn heuristic(&self, board: &[u64; 2]) -> i32 {
    ///     let mover = self.to_move(board);
    ///     GRID.lines(3).promise(board[mover.index()], board[mover.opponent().index()])
    /// }
    /// # }
    /// # assert!(TicTacToe.heuristic(&[16, 2]) > 0);
    /// ```
    fn heuristic(&self, _position: &Self::Position) -> i32 {
        0
    }

    /// A rough size by formula. Without one, the game is sampled.
    fn size(&self) -> Option<Size> {
        None
    }

    // Symmetry

    /// Visits every image of the position under the game's symmetries, which may exchange the players.
    /// The position itself and repeats may be left out or included. Where the group is too large
    /// to list, visit some images and override [`Game::canonical`] and [`Game::orbit`].
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn symmetries(&self, board: &[u64; 2], mut visit: impl FnMut([u64; 2])) {
    ///     // A real game makes this list once, and keeps it.
    ///     GRID.symmetries().iter().for_each(|symmetry| visit(symmetry.apply_both(*board)));
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.canonical(&[256, 0]), 1);
    /// ```
    fn symmetries(&self, _position: &Self::Position, _visit: impl FnMut(Self::Position)) {}

    /// The key of the one position that stands for all symmetric ones. By default the least.
    fn canonical(&self, position: &Self::Position) -> Self::Key {
        let mut least = self.key(position);
        self.symmetries(position, |image| {
            let key = self.key(&image);
            if key < least {
                least = key;
            }
        });
        least
    }

    /// What the position stands for, in a game whose [`Game::symmetries`] are too many to list.
    /// Every symmetry of such a game must leave the start as it is.
    fn orbit(&self, _position: &Self::Position) -> Option<Orbit> {
        None
    }

    /// The symmetries under which classes are counted, in words: `rotations and reflections of the board`.
    fn symmetry_text(&self) -> Option<String> {
        None
    }

    /// A key that positions share exactly when they are in one class. It differs from
    /// [`Game::canonical`] only where that folds a larger group than [`Game::symmetry_text`] names.
    fn class_key(&self, position: &Self::Position) -> Self::Key {
        self.canonical(position)
    }

    // Speed-ups for the explored engine

    /// A number that no move between live positions lowers, the same for symmetric positions.
    /// It lets the solver finish one tier at a time. The count of pieces placed is a common one.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn tier(&self, board: &[u64; 2]) -> u32 {
    ///     (board[0] | board[1]).count_ones()
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.tier(&[16, 1]), 2);
    /// ```
    fn tier(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// Visits where the moves of a live position lead. An override may share work between the
    /// moves, and may skip a move that leads to the same as another.
    fn successors(&self, position: &Self::Position, mut visit: impl FnMut(Successor<Self::Key>)) {
        self.moves(position, |chosen| visit(Successor::by_rules(self, position, chosen)));
    }

    // Speed-ups for the indexed engine

    /// For a game that numbers its live positions densely: how many numbers each tier takes.
    /// Tiers lie end to end from 0, and no move leads to an earlier one.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// // One tier for each count of marks. A real game makes the ranking once, and keeps it.
    /// fn index_tiers(&self) -> Option<Vec<u64>> {
    ///     Some(ranking::FoldedBoards::new(GRID).counts())
    /// }
    /// fn rank(&self, board: &[u64; 2]) -> u64 {
    ///     ranking::Ranking::rank(&ranking::FoldedBoards::new(GRID), board)
    /// }
    /// fn unrank(&self, number: u64) -> Option<[u64; 2]> {
    ///     let board = ranking::Ranking::unrank(&ranking::FoldedBoards::new(GRID), number)?;
    ///     GRID.lines(3).check_turns(board, GRID.all()).is_ok().then_some(board)
    /// }
    /// # }
    /// # assert_eq!(TicTacToe.unrank(TicTacToe.rank(&[16, 0])), Some([16, 0]));
    /// ```
    fn index_tiers(&self) -> Option<Vec<u64>> {
        None
    }

    /// The number of a live position, which combinatorics calls its rank. Positions share one only if they are symmetric,
    /// and where the index folds a symmetry, it folds it for all positions.
    fn rank(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// A position with this number, live or finished, or `None` where the index has a gap.
    fn unrank(&self, _number: u64) -> Option<Self::Position> {
        None
    }

    /// Whether a live position has a move that ends the game in the mover's favour. Most positions
    /// of most games do, so an override that sees it without playing the moves saves much time.
    ///
    /// ```
    #[doc = example::tic_tac_toe!()]
    /// fn wins_at_once(&self, board: &[u64; 2]) -> bool {
    ///     let own = board[self.to_move(board).index()];
    ///     cells(GRID.empty(*board)).any(|cell| GRID.lines(3).any(own | 1 << cell))
    /// }
    /// # }
    /// # assert!(TicTacToe.wins_at_once(&[3, 24]) && !TicTacToe.wins_at_once(&[16, 1]));
    /// ```
    fn wins_at_once(&self, position: &Self::Position) -> bool {
        has_winning_move(self, position)
    }

    /// Whether [`Game::unmoves`] is implemented.
    fn has_unmoves(&self) -> bool {
        false
    }

    /// Visits every live position that has a move to this live one. Those in earlier tiers of the
    /// index may be left out; finished positions that the index numbers may be included.
    fn unmoves(&self, _position: &Self::Position, _visit: impl FnMut(Self::Position)) {}

    /// A solver for whole tiers of the index at a time.
    fn whole_sets(&self) -> Option<Box<dyn WholeSets + '_>> {
        None
    }

    // Capabilities

    /// Offers the engines what the game has beyond its rules. See [`capability`], which has an example.
    /// By default that is the index, the un-moves and the whole-set solver of the methods above.
    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        capability::offer_methods(self, offers);
    }

    // Identity

    /// The rules as a full game name with options, where several names or spellings mean the same
    /// rules and should share one table. It must name this very game in the registry.
    fn full_name(&self) -> Option<String> {
        None
    }

    /// The parameters of a built-in family, for a program that wants its `Rules`. The crate itself never asks.
    #[doc(hidden)]
    fn family(&self) -> Option<&dyn Any> {
        None
    }
}

/// The legal moves of a position, which has none if it is finished.
pub fn legal_moves<G: Game + ?Sized>(game: &G, position: &G::Position) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if game.outcome(position).is_none() {
        game.moves(position, |chosen| moves.push(chosen));
    }
    moves
}

/// [`Game::wins_at_once`] by the plain rules.
#[inline]
pub fn has_winning_move<G: Game + ?Sized>(game: &G, position: &G::Position) -> bool {
    let won = Some(Outcome::Winner(game.to_move(position)));
    let mut found = false;
    game.moves(position, |chosen| found = found || game.outcome(&game.play(position, chosen)) == won);
    found
}
