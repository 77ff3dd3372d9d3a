//! What a game can offer the engines beyond its rules, each as a small trait of required methods.
//!
//! An engine asks by calling [`Game::capabilities`] with an [`Offers`], and the game calls the method
//! of each capability that it has. The game decides at run time, and the engine still gets a concrete
//! type, so an inner loop pays nothing for the detour.
//!
//! ```
//! use retrograde::game::capability::{DenseIndex, NO_UNMOVES, Offers};
//! use retrograde::{Definition, Game, Outcome, Player, Registry};
//!
//! /// Take one or two counters. Whoever takes the last wins.
//! struct Counters(u8);
//! type Position = (u8, Player);
//!
//! impl DenseIndex<Position> for Counters {
//!     fn tier_sizes(&self) -> Vec<u64> {
//!         vec![2; self.0.into()]
//!     }
//!     fn number(&self, &(left, mover): &Position) -> u64 {
//!         2 * u64::from(self.0 - left) + u64::from(mover == Player::Second)
//!     }
//!     fn numbered(&self, number: u64) -> Option<Position> {
//!         Some((self.0 - (number / 2) as u8, [Player::First, Player::Second][number as usize % 2]))
//!     }
//! }
//!
//! impl Game for Counters {
//!     fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
//!         offers.dense_index(self, NO_UNMOVES);
//!     }
//!     // …
//! #   type Position = Position;
//! #   type Move = u8;
//! #   type Key = u32;
//! #   fn start(&self) -> Position { (self.0, Player::First) }
//! #   fn to_move(&self, position: &Position) -> Player { position.1 }
//! #   fn moves(&self, position: &Position, visit: impl FnMut(u8)) { (1..=position.0.min(2)).for_each(visit) }
//! #   fn play(&self, position: &Position, taken: u8) -> Position { (position.0 - taken, position.1.opponent()) }
//! #   fn outcome(&self, position: &Position) -> Option<Outcome> {
//! #       (position.0 == 0).then(|| Outcome::Winner(position.1.opponent()))
//! #   }
//! #   fn key(&self, position: &Position) -> u32 { self.number(position) as u32 }
//! #   fn position(&self, key: &u32) -> Position { self.numbered((*key).into()).unwrap() }
//! }
//!
//! let games = Registry::new().with(Definition::new("counters", |_| Ok(Counters(9).into())));
//! let engine = games.game("counters")?.engine(&Default::default())?;
//! assert_eq!(engine, retrograde::solve::Engine::Indexed);
//! # Ok::<(), retrograde::Error>(())
//! ```

// A new capability is a file here, a method of `Offers`, its forwarding in `misere.rs`, and, unless an
// engine takes it by its concrete type, a field of `Offered`.

mod condition;
mod dense_index;
mod ending;
mod offered;
mod parts;
mod proof_hints;
mod rewrite_rules;
mod scores;
mod set_images;
mod set_rules;
mod threats;
pub(super) mod whole_sets;

pub use condition::Condition;
pub(crate) use condition::{Form, Network};
pub use dense_index::{DenseIndex, NO_UNMOVES, Unmoves};
pub(crate) use dense_index::{covered_number, index_tiers, with_index};
pub(crate) use ending::ending_of;
pub(crate) use offered::Offered;
pub(crate) use parts::Splitting;
pub use parts::{OctalHeaps, Parts, octal_moves};
pub use proof_hints::{ProofHints, Step, ValueBounds};
pub use rewrite_rules::{BoardSymmetry, Rewrite, RewriteRules, Rewriting};
pub(crate) use rewrite_rules::{Derived, MisereRewriting, rewriting_of};
pub use scores::{Banking, LARGEST_MARGIN};
pub(crate) use scores::{MisereBanking, Scoring, margin_before_move};
pub use set_images::{ImageWorker, Listing, Node, SetCounts, SetImages};
pub(crate) use set_rules::MisereSets;
pub use set_rules::{Link, MoveMasks, RowShape, SetRules, SetWorker, Target};
pub use threats::Threats;
pub(crate) use threats::threats_of;

use super::{Game, WholeSets};

/// Takes a game's offers of capabilities. A later offer of a capability replaces an earlier one.
///
/// An engine implements the methods of the capabilities that it uses, and the others do nothing.
/// A game may be asked for every position that is probed, so it offers what it has already built.
pub trait Offers<'a, G: Game + ?Sized> {
    /// Offers a sentence on why a finished position is over: what happened, and not who has won.
    fn ending(&mut self, _explain: impl Fn(&G::Position) -> super::Text + 'a) {}

    /// Offers a numbering of the live positions for the indexed engine, with un-moves or [`NO_UNMOVES`].
    fn dense_index(
        &mut self,
        _index: impl DenseIndex<G::Position> + 'a,
        _unmoves: Option<impl Unmoves<G::Position> + 'a>,
    ) {
    }

    /// Offers the moves and ends as rewrites of cells, by which row sweeps solve many positions an instruction.
    fn rewrite_rules(&mut self, _rules: impl Rewriting<G::Position> + 'a) {}

    /// Offers the rules on bit sets of the index, by which the indexed engine solves many positions a word.
    fn set_rules(&mut self, _rules: impl SetRules + 'a) {}

    /// Offers the forward images of such sets, by which `stats` walks the game.
    fn set_images(&mut self, _images: impl SetImages<G::Position> + 'a) {}

    /// Offers what shortens a proof.
    fn proof_hints(&mut self, _hints: impl ProofHints<G::Position> + 'a) {}

    /// Offers what lets a timed search look further along threats.
    fn threats(&mut self, _threats: impl Threats<G::Position> + 'a) {}

    /// Says that the game ends with a score, and gives a finished position's margin for its player to move.
    /// Its sign must be that of the outcome, and it must be within [`LARGEST_MARGIN`]. Play must never come round.
    fn scores(&mut self, _margin: impl Fn(&G::Position) -> i32 + Sync + 'a) {}

    /// Offers a way to leave the points already won out of a search for the margin.
    fn banking(&mut self, _banking: impl Banking<G::Position> + 'a) {}

    /// Offers a way to split the positions of an impartial game into parts, whose Grundy values add.
    fn parts(&mut self, _parts: impl Parts<G::Position> + 'a) {}

    /// Says that those parts are the heaps of an octal game.
    fn octal_heaps(&mut self, _heaps: impl OctalHeaps<G::Position, G::Move> + 'a) {}

    /// Says how much memory the game's own large tables take by now. A server that keeps many variants
    /// counts it against its cap. It should build nothing in order to say so.
    fn held_bytes(&mut self, _bytes: impl Fn() -> u64) {}

    /// Says that every move is one letter or digit, so that a list of them may leave out the spaces: `4453`.
    fn joined_moves(&mut self) {}

    /// Offers a way to make the game's own solver for the tiers of its index.
    fn whole_sets(&mut self, _make: impl Fn() -> Option<Box<dyn WholeSets + 'a>> + 'a) {}
}

/// The memory that a game says its tables take.
pub(crate) fn held_bytes<G: Game>(game: &G) -> u64 {
    struct Held(u64);
    impl<G: Game> Offers<'_, G> for Held {
        fn held_bytes(&mut self, bytes: impl Fn() -> u64) {
            self.0 = bytes();
        }
    }
    let mut held = Held(0);
    game.capabilities(&mut held);
    held.0
}

/// Offers what a game has written as methods of [`Game`]: its index, its un-moves and its whole-set solver.
///
/// This is the default of [`Game::capabilities`]. A game that overrides it and has such methods calls this too.
#[inline]
pub fn offer_methods<'a, G: Game + ?Sized>(game: &'a G, offers: &mut impl Offers<'a, G>) {
    offers.dense_index(Methods(game), game.has_unmoves().then_some(Methods(game)));
    offers.whole_sets(|| game.whole_sets());
}

/// A game's optional methods, as capabilities.
struct Methods<'a, G: ?Sized>(&'a G);

impl<G: Game + ?Sized> DenseIndex<G::Position> for Methods<'_, G> {
    fn tier_sizes(&self) -> Vec<u64> {
        self.0.index_tiers().unwrap_or_default()
    }

    #[inline(always)]
    fn number(&self, position: &G::Position) -> u64 {
        self.0.rank(position)
    }

    #[inline(always)]
    fn numbered(&self, number: u64) -> Option<G::Position> {
        self.0.unrank(number)
    }
}

impl<G: Game + ?Sized> Unmoves<G::Position> for Methods<'_, G> {
    #[inline(always)]
    fn predecessors(&self, position: &G::Position, visit: impl FnMut(G::Position)) {
        self.0.unmoves(position, visit);
    }
}
