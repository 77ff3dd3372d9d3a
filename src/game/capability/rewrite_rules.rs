//! A game's moves and ends as data, from which row sweeps solve and count it.

use std::any::Any;
use std::sync::OnceLock;

use super::{Condition, Offers};
use crate::game::{Game, Outcome, Player};

/// A game's positions as boards of [`RewriteRules`]. [`kit::rewrites`](crate::kit::rewrites) has helpers.
pub trait Rewriting<Position>: Sync {
    /// The rules, or `None` if this variant has none. Make them once and keep them, since what is derived is kept in them.
    fn rewrite_rules(&self) -> Option<&RewriteRules>;

    /// Gives each cell its piece.
    fn fill_board(&self, position: &Position, board: &mut [u8]);

    /// The position with this board, or `None` if there cannot be one. No move of a live position leads to such a board.
    fn position_of(&self, board: &[u8], mover: Player) -> Option<Position>;

    /// Whether win and loss are exchanged at every end.
    #[doc(hidden)]
    fn is_misere(&self) -> bool {
        false
    }
}

impl<Position, R: Rewriting<Position> + ?Sized> Rewriting<Position> for &R {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        R::rewrite_rules(self)
    }

    fn fill_board(&self, position: &Position, board: &mut [u8]) {
        R::fill_board(self, position, board);
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<Position> {
        R::position_of(self, board, mover)
    }

    fn is_misere(&self) -> bool {
        R::is_misere(self)
    }
}

pub(crate) struct MisereRewriting<R>(pub(crate) R);

impl<Position, R: Rewriting<Position>> Rewriting<Position> for MisereRewriting<R> {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        self.0.rewrite_rules()
    }

    fn fill_board(&self, position: &Position, board: &mut [u8]) {
        self.0.fill_board(position, board);
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<Position> {
        self.0.position_of(board, mover)
    }

    fn is_misere(&self) -> bool {
        !self.0.is_misere()
    }
}

/// What a game offers as [`Rewriting`].
pub(crate) fn rewriting_of<G: Game>(game: &G) -> Option<Box<dyn Rewriting<G::Position> + '_>> {
    struct Taker<'a, Position>(Option<Box<dyn Rewriting<Position> + 'a>>);

    impl<'a, G: Game> Offers<'a, G> for Taker<'a, G::Position> {
        fn rewrite_rules(&mut self, rules: impl Rewriting<G::Position> + 'a) {
            self.0 = Some(Box::new(rules));
        }
    }

    let mut taker = Taker(None);
    game.capabilities(&mut taker);
    taker.0
}

/// A game whose position is a piece in each cell and the player to move, and whose moves rewrite given cells.
///
/// A piece is any byte. A counter, such as a hand, is one more cell whose values are pieces of their own.
///
/// ```
/// use retrograde::Player;
/// use retrograde::game::capability::{Rewrite, RewriteRules};
/// use retrograde::kit::{Grid, rewrites};
///
/// let mut tic_tac_toe = RewriteRules::new(9);
/// for mover in Player::BOTH {
///     let mark = |cell| Rewrite::new([(cell, 0, rewrites::piece_of(mover))]);
///     let lines = Grid::new(3, 3).lines(3);
///     tic_tac_toe.moves[mover.index()] = (0..9).map(mark).collect();
///     tic_tac_toe.ends[mover.index()] = vec![rewrites::line_wins(mover.opponent(), lines.sets())];
/// }
/// tic_tac_toe.stuck = [retrograde::Outcome::Draw; 2];
/// assert_eq!(tic_tac_toe.successors(&[1, 0, 0, 0, 0, 0, 0, 0, 0], Player::Second).len(), 8);
/// ```
#[derive(Debug)]
pub struct RewriteRules {
    /// How many cells there are. Solving is quickest if cells that bear on each other have near numbers.
    pub cells: usize,
    /// Each player's rewrites. In a live position, one applies for each legal move.
    pub moves: [Vec<Rewrite>; 2],
    /// The ways in which the game is over, by the player to move. The first that is true decides.
    pub ends: [Vec<(Condition, Outcome)>; 2],
    /// The outcome where no end is true and no rewrite applies, by the player to move.
    pub stuck: [Outcome; 2],
    /// All the game's [`symmetries`](crate::Game::symmetries), the identity included. With them, `count` and `stats` sweep too.
    pub symmetries: Vec<BoardSymmetry>,
    pub(crate) derived: OnceLock<Box<dyn Derived>>,
}

/// What the engines have worked out from some rules.
pub(crate) trait Derived: Any + Send + Sync + std::fmt::Debug {
    fn bytes(&self) -> u64;
}

/// A symmetry of [`RewriteRules`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoardSymmetry {
    /// Where each cell goes.
    pub cells: Vec<usize>,
    /// What each piece becomes. Any past the end of the list stays as it is.
    pub pieces: Vec<u8>,
    /// Whether the other player is then to move.
    pub exchanges_players: bool,
}

impl BoardSymmetry {
    /// One that only takes each cell to another.
    pub fn of_cells(cells: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: cells.into_iter().collect(), pieces: Vec::new(), exchanges_players: false }
    }

    pub(crate) fn piece(&self, piece: u8) -> u8 {
        self.pieces.get(usize::from(piece)).copied().unwrap_or(piece)
    }

    pub(crate) fn image(&self, board: &[u8], mover: Player) -> (Vec<u8>, Player) {
        let mut image = board.to_vec();
        self.cells.iter().zip(board).for_each(|(&cell, &piece)| image[cell] = self.piece(piece));
        (image, if self.exchanges_players { mover.opponent() } else { mover })
    }
}

/// One move, in whichever positions allow it.
#[derive(Debug, Clone)]
pub struct Rewrite {
    pub(crate) changes: Vec<(usize, u8, u8)>,
    pub(crate) guards: Vec<Condition>,
    pub(crate) again: bool,
}

impl Rewrite {
    /// Each change is a cell, the piece that it must hold, and the piece that it then holds. No cell may come twice.
    pub fn new(changes: impl IntoIterator<Item = (usize, u8, u8)>) -> Self {
        Self { changes: changes.into_iter().collect(), guards: Vec::new(), again: false }
    }

    /// The same move, allowed only where this is true of the board before it.
    #[must_use]
    pub fn when(mut self, guard: Condition) -> Self {
        self.guards.push(guard);
        self
    }

    /// The same move, after which the same player moves again.
    #[must_use]
    pub fn again(self) -> Self {
        Self { again: true, ..self }
    }

    pub(crate) fn next_mover(&self, mover: Player) -> Player {
        if self.again { mover } else { mover.opponent() }
    }

    /// The board after the move, if it applies.
    fn apply(&self, board: &[u8]) -> Option<Vec<u8>> {
        let fits = self.changes.iter().all(|&(cell, from, _)| board.get(cell) == Some(&from));
        (fits && self.guards.iter().all(|guard| guard.is_true_of(board))).then(|| {
            let mut after = board.to_vec();
            self.changes.iter().for_each(|&(cell, _, to)| after[cell] = to);
            after
        })
    }
}

impl RewriteRules {
    /// Rules with no moves or ends yet, in which a player with no move loses.
    pub fn new(cells: usize) -> Self {
        let stuck = Player::BOTH.map(|player| Outcome::Winner(player.opponent()));
        let (moves, ends, symmetries, derived) = Default::default();
        Self { cells, moves, ends, stuck, symmetries, derived }
    }

    /// The boards that a player's rewrites lead to, each with the player who moves next.
    pub fn successors(&self, board: &[u8], mover: Player) -> Vec<(Vec<u8>, Player)> {
        let after = |rewrite: &Rewrite| Some((rewrite.apply(board)?, rewrite.next_mover(mover)));
        self.moves[mover.index()].iter().filter_map(after).collect()
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self, board: &[u8], mover: Player) -> Option<Outcome> {
        let end = self.ends[mover.index()].iter().find(|(end, _)| end.is_true_of(board));
        let is_stuck = || self.moves[mover.index()].iter().all(|rewrite| rewrite.apply(board).is_none());
        end.map(|&(_, outcome)| outcome).or_else(|| is_stuck().then_some(self.stuck[mover.index()]))
    }

    /// The memory that the engines keep in these rules, for [`Offers::held_bytes`].
    pub fn held_bytes(&self) -> u64 {
        self.derived.get().map_or(0, |derived| derived.bytes())
    }
}
