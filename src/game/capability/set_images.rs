//! The forward images of bit sets of positions, which is what a symbolic breadth-first search runs on.

use std::ops::AddAssign;

use super::RowShape;
use crate::game::Player;

/// Moves whole sets of positions forward, so that `stats` need not walk a game a position at a time.
///
/// It needs a [`DenseIndex`](super::DenseIndex), and every move must pass the turn. The walk keeps a set
/// for each [`Node`] and player to move. Which positions a node's bits stand for is the game's choice, and
/// may depend on the root: where the root is symmetric, one bit may stand for all its images.
pub trait SetImages<Position>: Sync {
    /// The size of a node's set.
    fn shape(&self) -> RowShape;

    /// For a walk from this root: how many rows there are, and how many views each has.
    fn nodes(&self, root: &Position) -> (u64, usize);

    /// The set that holds the root alone.
    fn root(&self, root: &Position) -> (Node, Vec<u64>);

    /// The position of an entry in a node's [`Listing`], in a walk from this root.
    fn position(&self, root: &Position, node: Node, entry: u32, to_move: Player) -> Position;

    /// The operations of a walk from this root, with scratch space for one thread.
    fn worker(&self, root: &Position) -> Box<dyn ImageWorker + '_>;
}

/// One thread's operations in a walk.
pub trait ImageWorker {
    /// Counts positions that are reached for the first time, and visits the sets that their moves lead to.
    /// `classes` is one set for the node's whole row, at first empty, in which to note the classes met so far.
    fn advance(
        &mut self,
        node: Node,
        set: &[u64],
        classes: &mut [u64],
        reach: &mut dyn FnMut(Node, &[u64]),
    ) -> SetCounts;

    /// Lists a set's live positions in `listing`, which comes empty.
    fn list(&mut self, node: Node, set: &[u64], listing: &mut Listing);

    /// Visits the live positions in some sets of one row, with how many moves they have, how many of
    /// those lead to a live position, and how many such positions there are.
    fn count_moves(&mut self, sets: &[(Node, &[u64])], visit: &mut dyn FnMut(u32, u32, u128));

    /// The node that holds the same boards with the other player to move.
    fn twin(&mut self, node: Node) -> Node;

    /// Counts a set's boards on which nobody has won yet, but for those in a set of its twin, if one is given.
    fn count_boards(&mut self, node: Node, set: &[u64], twin_set: Option<&[u64]>) -> u128;
}

/// Where a walk keeps a set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    /// Symmetric positions are in the same row.
    pub row: u64,
    /// Which of the row's images under the symmetries.
    pub view: usize,
}

/// The positions that a set stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetCounts {
    /// Live positions.
    pub live: u128,
    /// Finished positions.
    pub finished: u128,
    /// Classes of live positions that were not met before.
    pub live_classes: u128,
    /// Classes of finished positions that were not met before.
    pub finished_classes: u128,
}

impl AddAssign for SetCounts {
    fn add_assign(&mut self, other: Self) {
        self.live += other.live;
        self.finished += other.finished;
        self.live_classes += other.live_classes;
        self.finished_classes += other.finished_classes;
    }
}

/// A set's live positions. An *entry* is any number by which the game knows one of them again.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Listing {
    /// How many positions each one stands for.
    pub weight: u128,
    /// How many have a move that wins at once, and the entry of the first.
    pub won_at_once: Option<(u64, u32)>,
    /// The first number of the row of the index that holds the others.
    pub first_number: u64,
    /// Each other position's number less `first_number`, and its entry.
    pub others: Vec<(u32, u32)>,
}
