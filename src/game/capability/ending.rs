//! Asking a game why it is over.

use super::Offers;
use crate::game::{Game, Text};

/// Why a finished position is over, if the game says.
pub(crate) fn ending_of<G: Game>(game: &G, position: &G::Position) -> Option<Text> {
    struct Asking<'p, Position>(&'p Position, Option<Text>);

    impl<'a, G: Game> Offers<'a, G> for Asking<'_, G::Position> {
        fn ending(&mut self, explain: impl Fn(&G::Position) -> Text + 'a) {
            self.1 = Some(explain(self.0));
        }
    }

    let mut asking = Asking(position, None);
    game.capabilities(&mut asking);
    asking.1
}
