//! A perfect hash of a game's live positions, and the un-moves that retrograde analysis follows through it.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Offers;
use crate::game::Game;

/// Gives each live position a number, so that a table needs no keys. [`kit`](crate::kit) has rankings to build one from.
pub trait DenseIndex<Position>: Sync {
    /// How many numbers each tier takes. Tiers lie end to end from 0, and no move leads to an earlier one.
    /// An index with no tiers counts as none.
    fn tier_sizes(&self) -> Vec<u64>;

    /// The number of a live position. Positions share one only if they are symmetric,
    /// and where the index folds a symmetry, it folds it for all positions.
    fn number(&self, position: &Position) -> u64;

    /// A position with this number, live or finished, or `None` where the index has a gap.
    fn numbered(&self, number: u64) -> Option<Position>;
}

/// Takes moves back. With it, a tier with cycles is solved in one pass, and not in one for each remoteness.
pub trait Unmoves<Position>: Sync {
    /// Visits every live position that has a move to this live one. Those in earlier tiers of the
    /// index may be left out; finished positions that the index numbers may be included.
    fn predecessors(&self, position: &Position, visit: impl FnMut(Position));
}

/// Stands for the un-moves of an index that has none.
pub const NO_UNMOVES: Option<Infallible> = None;

impl<Position> Unmoves<Position> for Infallible {
    fn predecessors(&self, _: &Position, _: impl FnMut(Position)) {}
}

impl<Position, I: DenseIndex<Position> + ?Sized> DenseIndex<Position> for &I {
    fn tier_sizes(&self) -> Vec<u64> {
        I::tier_sizes(self)
    }

    #[inline(always)]
    fn number(&self, position: &Position) -> u64 {
        I::number(self, position)
    }

    #[inline(always)]
    fn numbered(&self, number: u64) -> Option<Position> {
        I::numbered(self, number)
    }
}

impl<Position, U: Unmoves<Position> + ?Sized> Unmoves<Position> for &U {
    #[inline(always)]
    fn predecessors(&self, position: &Position, visit: impl FnMut(Position)) {
        U::predecessors(self, position, visit);
    }
}

/// Asks a game's index one question, with no allocation.
#[inline]
pub(crate) fn with_index<G: Game, T>(
    game: &G,
    question: impl Fn(&dyn DenseIndex<G::Position>) -> T,
) -> Option<T> {
    let mut answer = None;
    game.capabilities(&mut Asker(&mut |index| answer = Some(question(index))));
    answer
}

struct Asker<'q, Position>(&'q mut dyn FnMut(&dyn DenseIndex<Position>));

impl<'a, G: Game> Offers<'a, G> for Asker<'_, G::Position> {
    #[inline]
    fn dense_index(
        &mut self,
        index: impl DenseIndex<G::Position> + 'a,
        _: Option<impl Unmoves<G::Position> + 'a>,
    ) {
        self.0(&index);
    }
}

/// The sizes of the tiers of a game's index, if it has one.
pub(crate) fn index_tiers<G: Game>(game: &G) -> Option<Vec<u64>> {
    with_index(game, |index| index.tier_sizes()).filter(|tiers| !tiers.is_empty())
}

/// The number of a live position, if the index, which has `numbers` in all, holds it.
///
/// An index need only number the positions that play can reach. It may give any other the number of
/// a stranger, or panic, so the number must lead back to the position or to a symmetric one.
pub(crate) fn covered_number<G: Game>(game: &G, position: &G::Position, numbers: u64) -> Option<u64> {
    let round_trip = |index: &dyn DenseIndex<G::Position>| {
        let number = Some(index.number(position)).filter(|&number| number < numbers)?;
        let twin = index.numbered(number)?;
        (game.key(&twin) == game.key(position) || game.canonical(&twin) == game.canonical(position))
            .then_some(number)
    };
    catch_unwind(AssertUnwindSafe(|| with_index(game, round_trip))).ok().flatten().flatten()
}
