//! Between a game's positions and the places of a table.

use crate::game::notation::position_of_foreign_key;
use crate::game::{AnyPosition, AnyRules, Game, Key, Value};
use crate::table::Layout;

/// Where a position's value is found.
pub enum Address {
    /// The rules give it: the game is over, or is won in 1 and the table leaves such wins out.
    Known(Value),
    /// At this number of a dense table.
    Number(u64),
    /// Under this key in this tier of a sorted table.
    Key(u32, Vec<u8>),
}

/// What a table needs of a game. Every [`Game`] has it.
pub trait Locate: AnyRules {
    #[doc(hidden)]
    fn address(&self, position: &AnyPosition, layout: Layout) -> Address;
    /// The live position with this number, and whether it is won in 1.
    #[doc(hidden)]
    fn numbered(&self, number: u64) -> Option<(AnyPosition, bool)>;
    #[doc(hidden)]
    fn keyed(&self, key: &[u8]) -> Option<AnyPosition>;
    #[doc(hidden)]
    fn tier_sizes(&self) -> Option<Vec<u64>>;
}

impl<G: Game> Locate for G {
    fn address(&self, position: &AnyPosition, layout: Layout) -> Address {
        let position = position.of::<G>();
        match (self.outcome(position), layout) {
            (Some(outcome), _) => Address::Known(outcome.value_for(self.to_move(position))),
            (None, Layout::Sorted) => Address::Key(self.tier(position), self.canonical(position).to_bytes()),
            (None, Layout::Dense) if self.wins_at_once(position) => Address::Known(Value::Win(1)),
            (None, Layout::Dense) => Address::Number(self.rank(position)),
        }
    }

    fn numbered(&self, number: u64) -> Option<(AnyPosition, bool)> {
        let position = self.unrank(number).filter(|position| self.outcome(position).is_none())?;
        let wins = self.wins_at_once(&position);
        Some((AnyPosition::new(position), wins))
    }

    fn keyed(&self, key: &[u8]) -> Option<AnyPosition> {
        position_of_foreign_key(self, &G::Key::read(key)?).map(AnyPosition::new)
    }

    fn tier_sizes(&self) -> Option<Vec<u64>> {
        self.index_tiers()
    }
}
