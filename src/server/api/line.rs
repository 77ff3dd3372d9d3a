//! What requests are about: a game, or a line of play in one.

use std::sync::Arc;

use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::server::App;
use crate::server::lanes::Lane;
use crate::server::refusal::Refusal;
use crate::server::shelf::Shelved;
use crate::text::move_words;

const MOST_MOVES: usize = 2000;

/// A game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRequest {
    /// `NAME` or `NAME:option=value,option=value`. No option may name a file.
    #[schema(example = "ramsey:n=5")]
    pub(super) game: String,
}

/// Declares a request that names a line of play. The fields are repeated in each, not flattened in,
/// because serde could then not refuse a misspelt one, and `move` for `moves` would value the start.
macro_rules! line_request {
    ($(#[$about:meta])* $name:ident { $($extra:tt)* }) => {
        $(#[$about])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            /// `NAME` or `NAME:option=value,option=value`. No option may name a file.
            #[schema(example = "gobblers")]
            game: String,
            /// Where the moves are played from, in the game's notation. By default the start.
            position: Option<String>,
            /// Moves with spaces or commas between them, at most 2,000.
            #[schema(example = "3@b2 3@a1")]
            moves: Option<String>,
            $($extra)*
        }

        impl $name {
            pub(super) fn line(&self) -> $crate::server::api::line::Line {
                let (game, position, moves) = (self.game.clone(), self.position.clone(), self.moves.clone());
                $crate::server::api::line::Line { game, position, moves: moves.unwrap_or_default() }
            }
        }
    };
}
pub(super) use line_request;

line_request! {
    /// A position, reached by some moves.
    PositionRequest {}
}

pub(super) struct Line {
    pub(super) game: String,
    pub(super) position: Option<String>,
    pub(super) moves: String,
}

/// A line that has been read and found legal.
pub(super) struct Played {
    pub(super) shelved: Arc<Shelved>,
    pub(super) moves: Vec<AnyMove>,
    /// The origin, and the position after each move.
    pub(super) positions: Vec<AnyPosition>,
}

impl Line {
    pub(super) fn play(&self, app: &App) -> Result<Played> {
        let shelved = app.shelf.game(&self.game)?;
        let game = &shelved.game;
        let origin = self
            .position
            .as_ref()
            .map_or_else(|| Ok(game.start_position()), |text| game.read_position(text))?;
        let moves = read_moves(game, &origin, &self.moves)?;
        let positions =
            std::iter::once(origin).chain(moves.iter().map(|played| played.after.clone())).collect();
        Ok(Played { shelved, moves, positions })
    }

    /// Plays the line and does some quick work with it.
    pub(super) async fn then<T: Send + 'static>(
        self,
        app: &Arc<App>,
        work: impl FnOnce(Played) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let is_open = app.shelf.is_open(&self.game);
        let shared = app.clone();
        let answer = move || {
            let played = self.play(&shared)?;
            played.shelved.clone().noting_damage(work(played))
        };
        // In a game small enough to be solved, the work costs less than handing it to another thread.
        if is_open { Ok(answer()?) } else { app.lanes.run(Lane::Quick, |_| answer()).await }
    }
}

impl Played {
    pub(super) fn game(&self) -> &AnyGame {
        &self.shelved.game
    }

    pub(super) fn last(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    /// The table, if it opens and covers the position after `ply` moves. Search stands in for any other.
    pub(super) fn solution_at(&self, ply: usize) -> Option<Solution> {
        let covers = |solution: &Solution| {
            !matches!(solution.evaluate(&self.positions[ply]), Err(Error::NotCovered(_)))
        };
        self.shelved.solution().ok().flatten().filter(covers)
    }
}

pub(super) fn read_moves(game: &AnyGame, from: &AnyPosition, list: &str) -> Result<Vec<AnyMove>> {
    if move_words(list).len() > MOST_MOVES {
        return Err(Error::TooLarge(format!("a request may have at most {MOST_MOVES} moves")));
    }
    game.read_moves(from, list)
}

pub(super) fn no_table() -> Refusal {
    Refusal::new(StatusCode::CONFLICT, "this game has no table yet; /api/solve makes one")
}
