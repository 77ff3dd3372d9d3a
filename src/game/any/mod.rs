//! The rules with their types erased, for code that serves every game and is in no inner loop.

mod move_list;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::capability::{Offered, Scoring, Splitting};
use super::picture::Picture;
use super::{Game, Key, Outcome, Player, legal_moves};
use crate::error::{Error, Result};
use crate::text::{normalise, quoted};

/// A position of any game. It is cheap to clone, and means something only to the game that made it.
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn Any + Send + Sync>);

impl AnyPosition {
    /// Erases the type of a game's position.
    pub fn new<P: Send + Sync + 'static>(position: P) -> Self {
        Self(Arc::new(position))
    }

    /// The position as game `G` knows it.
    ///
    /// # Panics
    /// If it is a position of another game.
    pub fn of<G: Game>(&self) -> &G::Position {
        self.0.downcast_ref().expect("a position was given to a game that did not make it")
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("AnyPosition")
    }
}

/// A legal move of any game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AnyMove {
    /// The move in the game's notation.
    pub text: String,
    /// Where it leads.
    pub after: AnyPosition,
}

/// The rules of any game. Every [`Game`] has them.
pub trait AnyRules: Send + Sync {
    /// The position in which play begins.
    fn start_position(&self) -> AnyPosition;
    /// Whose turn it is.
    fn player_to_move(&self, position: &AnyPosition) -> Player;
    /// How the game ended, or `None` while it goes on.
    fn result(&self, position: &AnyPosition) -> Option<Outcome>;
    /// The legal moves, in the game's fixed order. A finished position has none.
    fn legal_moves(&self, position: &AnyPosition) -> Vec<AnyMove>;
    /// The position after the move that `pick` chooses, given how many there are. `None` if there is none.
    #[doc(hidden)]
    fn random_move(
        &self,
        position: &AnyPosition,
        pick: &mut dyn FnMut(usize) -> usize,
    ) -> Option<AnyPosition>;
    /// Reads one move, or says which rule it breaks.
    fn read_move(&self, position: &AnyPosition, word: &str) -> Result<AnyMove, String>;
    /// Reads a position as people type it.
    fn read_position(&self, text: &str) -> Result<AnyPosition>;
    /// The position on one line, which [`AnyRules::read_position`] reads back.
    fn write_position(&self, position: &AnyPosition) -> String;
    /// The board for a terminal.
    fn draw_board(&self, position: &AnyPosition) -> String;
    /// The board for the web page.
    fn draw_picture(&self, position: &AnyPosition) -> Option<Picture>;
    /// Bytes that are the same for equal positions only.
    fn identity(&self, position: &AnyPosition) -> Vec<u8>;
    /// Bytes that are the same for symmetric positions only.
    fn class_identity(&self, position: &AnyPosition) -> Vec<u8>;
    /// See [`Game::family`].
    #[doc(hidden)]
    fn family_parameters(&self) -> Option<&dyn Any>;

    /// See [`Offers::joined_moves`](super::capability::Offers::joined_moves).
    #[doc(hidden)]
    fn joins_moves(&self) -> bool {
        false
    }

    /// Plays a typed move list from a position. Move numbers, marks such as `??` and a closing result
    /// are passed over. An illegal move is reported with its place in the list.
    fn read_moves(&self, from: &AnyPosition, list: &str) -> Result<Vec<AnyMove>> {
        move_list::read(self, from, list)
    }

    /// How many legal moves there are.
    fn move_count(&self, position: &AnyPosition) -> usize {
        self.legal_moves(position).len()
    }

    /// Why the game is over, if it is and the game says.
    fn explain_ending(&self, _position: &AnyPosition) -> Option<super::Text> {
        None
    }

    /// Whether the game ends with a score.
    fn is_scored(&self) -> bool {
        false
    }

    /// The margin of a finished position of a scored game, for its player to move.
    fn final_margin(&self, _position: &AnyPosition) -> Option<i32> {
        None
    }

    /// Whether the game's positions fall into parts, whose Grundy values add.
    fn has_parts(&self) -> bool {
        false
    }

    /// The position after a typed move list, played from the start.
    fn after_moves(&self, list: &str) -> Result<AnyPosition> {
        let start = self.start_position();
        Ok(self.read_moves(&start, list)?.pop().map_or(start, |last| last.after))
    }
}

fn erase_move<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> AnyMove {
    AnyMove { text: game.move_text(position, chosen), after: AnyPosition::new(game.play(position, chosen)) }
}

impl<G: Game> AnyRules for G {
    fn start_position(&self) -> AnyPosition {
        AnyPosition::new(self.start())
    }

    fn player_to_move(&self, position: &AnyPosition) -> Player {
        self.to_move(position.of::<G>())
    }

    fn result(&self, position: &AnyPosition) -> Option<Outcome> {
        self.outcome(position.of::<G>())
    }

    fn legal_moves(&self, position: &AnyPosition) -> Vec<AnyMove> {
        let position = position.of::<G>();
        legal_moves(self, position).into_iter().map(|chosen| erase_move(self, position, chosen)).collect()
    }

    fn move_count(&self, position: &AnyPosition) -> usize {
        legal_moves(self, position.of::<G>()).len()
    }

    fn explain_ending(&self, position: &AnyPosition) -> Option<super::Text> {
        self.result(position).and_then(|_| super::capability::ending_of(self, position.of::<G>()))
    }

    fn is_scored(&self) -> bool {
        Scoring::of(self).is_some()
    }

    fn final_margin(&self, position: &AnyPosition) -> Option<i32> {
        self.result(position).and_then(|_| Some(Scoring::of(self)?.margin(position.of::<G>())))
    }

    fn has_parts(&self) -> bool {
        Splitting::of(self).is_some()
    }

    fn random_move(
        &self,
        position: &AnyPosition,
        pick: &mut dyn FnMut(usize) -> usize,
    ) -> Option<AnyPosition> {
        let position = position.of::<G>();
        let moves = legal_moves(self, position);
        (!moves.is_empty()).then(|| AnyPosition::new(self.play(position, moves[pick(moves.len())])))
    }

    fn read_move(&self, position: &AnyPosition, word: &str) -> Result<AnyMove, String> {
        let position = position.of::<G>();
        if self.outcome(position).is_some() {
            return Err("the game is already over".to_owned());
        }
        Ok(erase_move(self, position, self.parse_move(position, &normalise(word))?))
    }

    fn joins_moves(&self) -> bool {
        Offered::by(self).joins_moves
    }

    fn read_position(&self, text: &str) -> Result<AnyPosition> {
        let typed = normalise(text);
        // Spreadsheets quote a cell that holds commas, and may pad the row with empty ones.
        let typed = typed.trim_end_matches([',', ';']).trim_matches('"');
        // As typed first, since letter case may mean something in the game's notation.
        let position = self
            .parse_position(typed)
            .or_else(|_| self.parse_position(&typed.to_uppercase()))
            .or_else(|_| self.parse_position(&typed.to_lowercase()))
            .map_err(|reason| {
                Error::Invalid(format!("{} is not a possible position: {reason}", quoted(typed)))
            })?;
        Ok(AnyPosition::new(position))
    }

    fn write_position(&self, position: &AnyPosition) -> String {
        self.position_text(position.of::<G>())
    }

    fn draw_board(&self, position: &AnyPosition) -> String {
        self.board_text(position.of::<G>())
    }

    fn draw_picture(&self, position: &AnyPosition) -> Option<Picture> {
        self.picture(position.of::<G>())
    }

    fn identity(&self, position: &AnyPosition) -> Vec<u8> {
        self.key(position.of::<G>()).to_bytes()
    }

    fn class_identity(&self, position: &AnyPosition) -> Vec<u8> {
        self.canonical(position.of::<G>()).to_bytes()
    }

    fn family_parameters(&self) -> Option<&dyn Any> {
        self.family()
    }
}
