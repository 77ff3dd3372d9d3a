//! Impartial games whose positions fall into independent parts.

use super::Offers;
use crate::game::Game;

/// How a position is a sum of games: each move is in one part, and leaves the others as they are.
///
/// The game must be [impartial](Game::is_impartial), and be lost by whoever has no move. A *part* is itself a
/// position, with all else out of play.
pub trait Parts<Position>: Sync {
    /// Visits each part of a live position, with its size. What has no move left may be left out.
    ///
    /// Any measure will do for a size, provided that each part that a move leaves is smaller than the one it was made in.
    fn split(&self, position: &Position, visit: &mut dyn FnMut(Position, u32));

    /// A part that is the same game as this one, and stands for all of its shape, wherever they lie and whoever is to move.
    fn standard(&self, part: &Position) -> Position;

    /// What to call a part, such as `3-7` for the pins that it is made of.
    fn name(&self, part: &Position) -> String;
}

/// Says that the [`Parts`] are heaps of an octal game, and their sizes numbers of counters. Their Grundy values
/// are then found with no position made.
pub trait OctalHeaps<Position, Move>: Sync {
    /// The code's digits, from the one before the point. See [`octal_moves`].
    fn digits(&self) -> &[u8];

    /// The move that takes a heap of this size, and leaves these two. A heap of 0 is none.
    fn move_leaving(&self, position: &Position, size: u32, left: [u32; 2]) -> Move;
}

/// Visits the two heaps, the larger first, that each move in a heap of an octal game leaves. A heap of 0 is none.
///
/// Digit `k` of the code says what may be left when `k` counters are taken: add 1 for nothing, 2 for one heap, and 4 for two.
///
/// ```
/// let mut kayles = Vec::new();
/// retrograde::game::capability::octal_moves(&[0, 7, 7], 3, |left| kayles.push(left));
/// assert_eq!(kayles, [[2, 0], [1, 1], [1, 0]]);
/// ```
#[inline]
pub fn octal_moves(digits: &[u8], size: u32, mut visit: impl FnMut([u32; 2])) {
    for (digit, rest) in digits.iter().zip((0..=size).rev()) {
        if digit & if rest == 0 { 1 } else { 2 } != 0 {
            visit([rest, 0]);
        }
        if digit & 4 != 0 {
            (1..rest / 2 + 1).for_each(|smaller| visit([rest - smaller, smaller]));
        }
    }
}

type AnyParts<'a, G> = Box<dyn Parts<<G as Game>::Position> + 'a>;
type AnyHeaps<'a, G> = Box<dyn OctalHeaps<<G as Game>::Position, <G as Game>::Move> + 'a>;

/// What a game of sums offers.
pub(crate) struct Splitting<'a, G: Game> {
    pub(crate) parts: AnyParts<'a, G>,
    pub(crate) heaps: Option<AnyHeaps<'a, G>>,
}

impl<'a, G: Game> Splitting<'a, G> {
    pub(crate) fn of(game: &'a G) -> Option<Self> {
        struct Asking<'a, G: Game>(Option<AnyParts<'a, G>>, Option<AnyHeaps<'a, G>>);

        impl<'a, G: Game> Offers<'a, G> for Asking<'a, G> {
            fn parts(&mut self, parts: impl Parts<G::Position> + 'a) {
                self.0 = Some(Box::new(parts));
            }

            fn octal_heaps(&mut self, heaps: impl OctalHeaps<G::Position, G::Move> + 'a) {
                self.1 = Some(Box::new(heaps));
            }
        }

        let mut asking = Asking::<G>(None, None);
        game.capabilities(&mut asking);
        Some(Self { parts: asking.0?, heaps: asking.1 })
    }

    /// Each part with its size. A finished position has none.
    pub(crate) fn list(&self, game: &G, position: &G::Position) -> Vec<(G::Position, u32)> {
        let mut found = Vec::new();
        if game.outcome(position).is_none() {
            self.parts.split(position, &mut |part, size| found.push((part, size)));
        }
        found
    }
}
