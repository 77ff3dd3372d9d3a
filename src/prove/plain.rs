//! The hints of a game that offers none: what the methods of [`Game`] say.

use std::ops::ControlFlow;

use crate::game::capability::{ProofHints, Step, ValueBounds};
use crate::game::{Game, Value};

pub(crate) struct PlainRules<'a, G>(pub(crate) &'a G);

impl<G: Game> ProofHints<G::Position> for PlainRules<'_, G> {
    type Node = G::Position;
    type Key = G::Key;

    fn node(&self, position: &G::Position) -> G::Position {
        position.clone()
    }

    #[inline]
    fn bounds(&self, position: &G::Position) -> ValueBounds {
        match self.0.wins_at_once(position) {
            true => ValueBounds::exactly(Value::Win(1)),
            false => ValueBounds { least: Value::Loss(1), most: Value::Win(2) },
        }
    }

    #[inline]
    fn steps(&self, position: &G::Position, mut visit: impl FnMut(Step<G::Position>) -> ControlFlow<()>) {
        let (game, mover, mut goes_on) = (self.0, self.0.to_move(position), true);
        game.moves(position, |chosen| {
            if goes_on {
                let node = game.play(position, chosen);
                let step = match game.outcome(&node) {
                    Some(outcome) => Step::Settled(outcome.value_for(mover).before_move(true)),
                    None => Step::Live { same_player: game.to_move(&node) == mover, plies: 1, node },
                };
                goes_on = visit(step).is_continue();
            }
        });
    }

    #[inline]
    fn key(&self, position: &G::Position) -> G::Key {
        self.0.canonical(position)
    }

    /// The heuristic, or where that is silent the moves that keep the game going: a move that leaves
    /// few replies is likelier to win, and quicker to refute if it does not.
    #[inline]
    fn promise(&self, position: &G::Position) -> i32 {
        const MOST_REPLIES: i32 = 1 << 10;
        let (game, estimate, mut replies) = (self.0, self.0.heuristic(position), 0);
        if estimate != 0 {
            return estimate.saturating_mul(MOST_REPLIES);
        }
        game.moves(position, |reply| {
            replies += i32::from(game.outcome(&game.play(position, reply)).is_none())
        });
        replies
    }
}
