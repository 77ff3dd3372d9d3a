//! Between a game's positions and the places of a table.

use crate::game::capability::{DenseIndex, covered_number, index_tiers, with_index};
use crate::game::notation::position_of_foreign_key;
use crate::game::{AnyPosition, AnyRules, Game, Key, Value};
use crate::rows::{PageReader, RowGame};
use crate::table::Layout;

/// Where a position's value is found.
pub enum Address {
    /// The rules give it: the game is over, or is won in 1 and the table leaves such wins out.
    Known(Value),
    /// At this number of a dense table, or of one of rows.
    Number(u64),
    /// Under this key in this tier of a sorted table.
    Key(u32, Vec<u8>),
    /// Nowhere: the index does not hold the position.
    Outside,
}

/// What a table needs of a game. Every [`Game`] has it.
pub trait Locate: AnyRules {
    /// With `numbers`, the size of a dense table, it is checked that the index holds the position.
    #[doc(hidden)]
    fn address(&self, position: &AnyPosition, layout: Layout, numbers: Option<u64>) -> Address;
    /// The live position with this number, and whether it is won in 1.
    #[doc(hidden)]
    fn numbered(&self, number: u64, layout: Layout) -> Option<(AnyPosition, bool)>;
    #[doc(hidden)]
    fn keyed(&self, key: &[u8]) -> Option<AnyPosition>;
    #[doc(hidden)]
    fn tier_sizes(&self) -> Option<Vec<u64>>;

    #[doc(hidden)]
    fn page_reader(&self) -> Option<PageReader>;

    /// The position with this number in the game's rows, and the numbers of its images.
    #[doc(hidden)]
    fn images_in_rows(&self, number: u64) -> Option<(AnyPosition, Vec<u64>)>;
}

impl<G: Game> Locate for G {
    fn address(&self, position: &AnyPosition, layout: Layout, numbers: Option<u64>) -> Address {
        let position = position.of::<G>();
        match (self.outcome(position), layout) {
            (Some(outcome), _) => Address::Known(outcome.value_for(self.to_move(position))),
            (None, Layout::Sorted) => Address::Key(self.tier(position), self.canonical(position).to_bytes()),
            (None, Layout::Rows) => {
                let number = |rows: RowGame<_>| Some(rows.numbering.number_at(&rows.place_of(position)?));
                RowGame::of(self).and_then(number).map_or(Address::Outside, Address::Number)
            }
            (None, Layout::Dense) => match numbers.map(|numbers| covered_number(self, position, numbers)) {
                Some(None) => Address::Outside,
                _ if self.wins_at_once(position) => Address::Known(Value::Win(1)),
                checked => checked
                    .unwrap_or_else(|| with_index(self, |index| index.number(position)))
                    .map_or(Address::Outside, Address::Number),
            },
        }
    }

    fn numbered(&self, number: u64, layout: Layout) -> Option<(AnyPosition, bool)> {
        let position = match layout {
            Layout::Rows => RowGame::of(self)?.numbered(number),
            _ => with_index(self, |index| index.numbered(number))?,
        };
        let position = position.filter(|position| self.outcome(position).is_none())?;
        let wins = self.wins_at_once(&position);
        Some((AnyPosition::new(position), wins))
    }

    fn keyed(&self, key: &[u8]) -> Option<AnyPosition> {
        position_of_foreign_key(self, &G::Key::read(key)?).map(AnyPosition::new)
    }

    fn tier_sizes(&self) -> Option<Vec<u64>> {
        index_tiers(self)
    }

    fn page_reader(&self) -> Option<PageReader> {
        RowGame::of(self).map(|rows| rows.reader())
    }

    fn images_in_rows(&self, number: u64) -> Option<(AnyPosition, Vec<u64>)> {
        let (rows, mut images) = (RowGame::of(self)?, Vec::new());
        let position = rows.numbered(number)?;
        self.symmetries(&position, |image| images.push(rows.number(&image)));
        Some((AnyPosition::new(position), images))
    }
}
