//! What a game knows that shortens a proof.

use std::ops::ControlFlow;

use crate::game::{Key, Value};

/// A game as the prover should see it: with bounds that need no search, without the moves that need
/// not be tried, and with one key for positions that differ only in what no longer matters.
///
/// The prover believes all of it, so `check` holds proofs with hints against proofs without.
/// A certificate's check uses none of it.
pub trait ProofHints<Position>: Send + Sync {
    /// A live position, in whatever form suits the other methods.
    type Node: Clone + Send;
    /// See [`ProofHints::key`].
    type Key: Key;

    /// The node of a live position.
    fn node(&self, position: &Position) -> Self::Node;

    /// What is sure of the value, for the player to move.
    fn bounds(&self, node: &Self::Node) -> ValueBounds;

    /// Visits where the moves lead, until `visit` breaks. Any may be left out so long as one of the
    /// best, remoteness included, remains. It is not called for a node whose bounds meet.
    fn steps(&self, node: &Self::Node, visit: impl FnMut(Step<Self::Node>) -> ControlFlow<()>);

    /// A key that nodes share only if they have the same value and remoteness.
    fn key(&self, node: &Self::Node) -> Self::Key;

    /// How good the node looks for its player to move. Steps are tried from the one that looks best
    /// for its maker, and equals in the order of [`ProofHints::steps`]. It cannot make a proof wrong.
    fn promise(&self, node: &Self::Node) -> i32;
}

/// `least <= value <= most`, for the player to move.
///
/// So `least: Win(9)` is a win within 9 plies, and `most: Win(9)` is no win in fewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ValueBounds {
    /// The player gets this or better.
    pub least: Value,
    /// The player gets this or worse.
    pub most: Value,
}

impl ValueBounds {
    /// What holds for every live position.
    pub const UNKNOWN: Self = Self { least: Value::Loss(1), most: Value::Win(1) };

    /// Bounds that meet.
    #[inline]
    pub fn exactly(value: Value) -> Self {
        Self { least: value, most: value }
    }
}

/// Where a move leads, with any forced moves after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step<Node> {
    /// The move is worth exactly this to its maker, that move included.
    Settled(Value),
    /// The game goes on.
    Live {
        /// Where.
        node: Node,
        /// How many plies later: 1, and one for each forced move.
        plies: u16,
        /// Whether the move's maker is to move there.
        same_player: bool,
    },
}

impl<Node> Step<Node> {
    /// One move, after which the other player is to move.
    #[inline]
    pub fn to(node: Node) -> Self {
        Self::Live { node, plies: 1, same_player: false }
    }
}
