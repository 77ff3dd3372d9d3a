//! What the prover and its certificates ask of a game.

use super::plain::PlainRules;
use super::tree::{Tree, tree_of};
use crate::game::capability::{Offers, ProofHints};
use crate::game::{AnyPosition, AnyRules, Game, Key, Value, has_winning_move, legal_moves};

/// Every [`Game`] is.
pub(crate) trait Provable: AnyRules {
    fn hinted_tree(&self) -> Option<Box<dyn Tree<'_> + '_>>;
    fn plain_tree(&self) -> Box<dyn Tree<'_> + '_>;
    /// Where each move of a live position leads by the plain rules, in the game's order.
    fn replies(&self, position: &AnyPosition) -> Vec<Reply>;
    /// The text of the move at this place in that order.
    fn reply_text(&self, position: &AnyPosition, place: usize) -> String;
    /// Where a move of a live position leads, or which rule it breaks.
    fn read_reply(&self, position: &AnyPosition, word: &str) -> Result<Reply, String>;
    /// By the plain rules.
    fn has_winning_move(&self, position: &AnyPosition) -> bool;
    fn canonical_bytes(&self, position: &AnyPosition) -> Vec<u8>;
}

pub(crate) enum Reply {
    /// The game is over, and the move is worth this to its maker.
    Finished(Value),
    Live {
        after: AnyPosition,
        same_player: bool,
    },
}

impl Reply {
    fn of<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> Self {
        let (mover, after) = (game.to_move(position), game.play(position, chosen));
        match game.outcome(&after) {
            Some(outcome) => Self::Finished(outcome.value_for(mover).before_move(true)),
            None => Self::Live { same_player: game.to_move(&after) == mover, after: AnyPosition::new(after) },
        }
    }
}

impl<G: Game> Provable for G {
    fn hinted_tree(&self) -> Option<Box<dyn Tree<'_> + '_>> {
        struct Asking<'a>(Option<Box<dyn Tree<'a> + 'a>>);
        impl<'a, G: Game> Offers<'a, G> for Asking<'a> {
            fn proof_hints(&mut self, hints: impl ProofHints<G::Position> + 'a) {
                self.0 = Some(tree_of::<G, false>(hints));
            }
        }
        let mut asking = Asking(None);
        self.capabilities(&mut asking);
        asking.0
    }

    fn plain_tree(&self) -> Box<dyn Tree<'_> + '_> {
        tree_of::<G, true>(PlainRules(self))
    }

    fn replies(&self, position: &AnyPosition) -> Vec<Reply> {
        let position = position.of::<G>();
        legal_moves(self, position).into_iter().map(|chosen| Reply::of(self, position, chosen)).collect()
    }

    fn read_reply(&self, position: &AnyPosition, word: &str) -> Result<Reply, String> {
        let position = position.of::<G>();
        let chosen = self.parse_move(position, word)?;
        let is_legal = legal_moves(self, position).contains(&chosen);
        is_legal.then(|| Reply::of(self, position, chosen)).ok_or_else(|| "the rules do not list it".into())
    }

    fn has_winning_move(&self, position: &AnyPosition) -> bool {
        has_winning_move(self, position.of::<G>())
    }

    fn canonical_bytes(&self, position: &AnyPosition) -> Vec<u8> {
        self.canonical(position.of::<G>()).to_bytes()
    }

    fn reply_text(&self, position: &AnyPosition, place: usize) -> String {
        let position = position.of::<G>();
        self.move_text(position, legal_moves(self, position)[place])
    }
}
