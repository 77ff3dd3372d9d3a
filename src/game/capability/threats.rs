//! Telling a quiet position from one with a threat.

use super::Offers;
use crate::game::Game;

/// What lets a timed search spend its time on threats, in a game where having the move is seldom a burden.
///
/// A position is quiet if the player to move could pass without losing at once. There, search gives up a line that
/// is good enough even after a pass, and leaves out unpromising moves that make no threat. That only shapes
/// estimates: no win or loss rests on it. It asks [`Game::wins_at_once`] often, so that should be quick.
pub trait Threats<Position>: Sync {
    /// A live position with the other player to move, unless that would not be live.
    fn passed(&self, position: &Position) -> Option<Position>;

    /// How far [`Game::heuristic`] is likely to fall for each ply that search looks beyond a quiet position.
    fn drift(&self) -> i32;
}

pub(crate) fn threats_of<G: Game>(game: &G) -> Option<Box<dyn Threats<G::Position> + '_>> {
    struct Asking<'a, Position>(Option<Box<dyn Threats<Position> + 'a>>);

    impl<'a, G: Game> Offers<'a, G> for Asking<'a, G::Position> {
        fn threats(&mut self, threats: impl Threats<G::Position> + 'a) {
            self.0 = Some(Box::new(threats));
        }
    }

    let mut asking = Asking(None);
    game.capabilities(&mut asking);
    asking.0
}
