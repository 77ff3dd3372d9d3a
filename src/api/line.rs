//! What requests are about: a game, or a line of play in one.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::shelf::Shelved;
use super::{Api, Effort};
use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::search::{Limits, Oracle};
use crate::text::move_words;

const MOST_MOVES: usize = 2000;

/// A game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    /// `NAME` or `NAME:option=value,option=value`. No option may name a file.
    #[schema(example = "ramsey:n=5")]
    game: String,
    /// The text of a rules file, to play in place of any game of the program. NAME then ends in `.rules`.
    rules: Option<String>,
}

impl GameRequest {
    pub(super) fn shelved(&self, api: &Api) -> Result<Arc<Shelved>> {
        api.shelf.game(&self.game, self.rules.as_deref())
    }
}

/// Declares a request that names a line of play. The fields are repeated in each, not flattened in,
/// because serde could then not refuse a misspelt one, and `move` for `moves` would value the start.
macro_rules! line_request {
    ($(#[$about:meta])* $name:ident { $($extra:tt)* }) => {
        $(#[$about])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// `NAME` or `NAME:option=value,option=value`. No option may name a file.
            #[schema(example = "gobblers")]
            game: String,
            /// The text of a rules file, to play in place of any game of the program. NAME then ends in `.rules`.
            rules: Option<String>,
            /// Where the moves are played from, in the game's notation. By default the start.
            position: Option<String>,
            /// Moves with spaces or commas between them, at most 2,000.
            #[schema(example = "3@b2 3@a1")]
            moves: Option<String>,
            $($extra)*
        }

        impl $name {
            /// The game that it names.
            pub fn game(&self) -> &str {
                &self.game
            }

            /// Whether it brings the text of its game.
            pub fn has_rules(&self) -> bool {
                self.rules.is_some()
            }

            pub(super) fn play(&self, api: &$crate::api::Api) -> $crate::error::Result<$crate::api::line::Played> {
                let moves = self.moves.as_deref().unwrap_or_default();
                let shelved = api.shelf.game(&self.game, self.rules.as_deref())?;
                $crate::api::line::Played::read(shelved, self.position.as_deref(), moves)
            }
        }
    };
}
pub(super) use line_request;

line_request! {
    /// A position, reached by some moves.
    PositionRequest {}
}

/// A line that has been read and found legal.
pub(super) struct Played {
    pub(super) shelved: Arc<Shelved>,
    pub(super) moves: Vec<AnyMove>,
    /// The origin, and the position after each move.
    pub(super) positions: Vec<AnyPosition>,
}

impl Played {
    pub(super) fn read(shelved: Arc<Shelved>, position: Option<&str>, moves: &str) -> Result<Self> {
        let game = &shelved.game;
        let origin = position.map_or_else(|| Ok(game.start_position()), |text| game.read_position(text))?;
        let moves = read_moves(game, &origin, moves)?;
        let positions =
            std::iter::once(origin).chain(moves.iter().map(|played| played.after.clone())).collect();
        Ok(Self { shelved, moves, positions })
    }

    pub(super) fn game(&self) -> &AnyGame {
        &self.shelved.game
    }

    pub(super) fn last(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    /// The table, if there is one that opens. Search stands in for any other.
    pub(super) fn table(&self) -> Option<Solution> {
        self.shelved.solution().ok().flatten()
    }

    /// Asks the game's oracle, whose searches have these limits.
    pub(super) fn consult<T>(&self, limits: Limits, ask: impl FnOnce(&Oracle) -> Result<T>) -> Result<T> {
        let table = self.table();
        self.shelved.noting_damage(ask(&Oracle::new(&**self.game(), limits).with_table(table.as_ref())))
    }

    /// What it takes to value the position after `ply` moves, or the last if there are fewer.
    pub(super) fn effort_at(&self, ply: usize) -> Effort {
        let position = &self.positions[ply.min(self.moves.len())];
        let table = self.table();
        let oracle = Oracle::new(&**self.game(), Limits::default()).with_table(table.as_ref());
        // A failure is met again, and reported, when the request is answered.
        if oracle.knows(position, &Job::new()).unwrap_or(true) { Effort::Quick } else { Effort::Search }
    }
}

pub(super) fn read_moves(game: &AnyGame, from: &AnyPosition, list: &str) -> Result<Vec<AnyMove>> {
    if move_words(list).len() > MOST_MOVES {
        return Err(Error::TooLarge(format!("a request may have at most {MOST_MOVES} moves")));
    }
    game.read_moves(from, list)
}
