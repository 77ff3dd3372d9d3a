//! The errors with which an engine stops when a game breaks its contract.

use super::Game;
use crate::error::Error;

/// The error for a game that breaks the contract of [`Game`] at a position.
pub(crate) fn broken<G: Game>(game: &G, position: &G::Position, fault: &str) -> Error {
    Error::BrokenRules(format!(
        "the game's rules are at fault: at `{}`, {fault}; `check` may say more",
        game.position_text(position)
    ))
}

pub(crate) const NO_MOVES: &str = "the game is not over, yet there is no move";
pub(crate) const LOWER_TIER: &str = "a move leads to a lower tier";
