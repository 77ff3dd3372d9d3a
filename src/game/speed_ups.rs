//! The types that the optional methods of [`Game`] speak in.

use super::{Game, Value};

/// Where a move leads, as the explored engine sees it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Successor<K> {
    /// The game is over, and the move is worth this to its maker: a win in 1, a loss in 1 or a draw.
    Finished(Value),
    /// The game goes on.
    Live {
        /// The position's [`Game::canonical`] key.
        key: K,
        /// Its [`Game::tier`].
        tier: u32,
        /// Whether the same player moves again.
        extra_turn: bool,
    },
}

impl<K> Successor<K> {
    /// Where a move leads by the plain rules.
    #[inline]
    pub fn by_rules<G: Game<Key = K> + ?Sized>(game: &G, position: &G::Position, chosen: G::Move) -> Self {
        let mover = game.to_move(position);
        let next = game.play(position, chosen);
        match game.outcome(&next) {
            Some(outcome) => Self::Finished(outcome.value_for(mover).before_move(true)),
            None => Self::Live {
                key: game.canonical(&next),
                tier: game.tier(&next),
                extra_turn: game.to_move(&next) == mover,
            },
        }
    }
}

/// What one position stands for under a game's symmetries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Orbit {
    /// The positions that share its canonical key, itself included.
    pub positions: u128,
    /// The classes that those fall into under the group of [`Game::symmetry_text`].
    /// It is 1 unless the solver folds a larger group than the one reported.
    pub classes: u32,
}

/// A rough size of a game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Size {
    /// Positions, symmetric ones counted separately.
    pub positions: f64,
    /// Live positions after folding by symmetry: what the explored engine stores.
    pub folded: f64,
}
