//! Where a walk keeps the positions that it reaches.
//!
//! From the empty board the reachable set is symmetric, so one node serves for each row of the index.
//! From any other root each image of a row is a node of its own, whose view is the symmetry that takes it to the row.

use super::frame::RowRules;
use super::turning::or_turned;
use crate::game::Player;
use crate::game::capability::Node;
use crate::games::stacking::board::WideBoard;
use crate::games::stacking::geometry::{TURNS, bits, inverse};
use crate::games::stacking::index::{Index, Upper};

#[derive(Clone, Copy)]
pub(super) struct Nodes<'a> {
    index: &'a Index,
    /// Whether one position stands for all its images.
    pub(super) is_folded: bool,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(index: &'a Index, root: &WideBoard) -> Self {
        Self { index, is_folded: root.pieces == WideBoard::empty().pieces }
    }

    pub(super) fn views(self) -> usize {
        if self.is_folded { 1 } else { TURNS }
    }

    /// The set that holds one position alone.
    pub(super) fn single(self, rules: &RowRules, board: &WideBoard) -> (Node, Vec<u64>) {
        let ((upper, small), [mut set, mut image]) = (self.index.states(board), rules.rows());
        rules.bits.set(&mut set, self.index.layer.first_slot(small));
        (self.place::<false>(&upper, &set, &mut image), image)
    }

    /// The position of a node that has this bit as seen from the node's row.
    pub(super) fn position(self, node: Node, bit: usize, to_move: Player) -> WideBoard {
        let small = self.index.layer.turned(self.index.layer.state_in[bit], inverse(node.view as u8).into());
        let board = self.index.board(&self.open(node).1, small);
        if to_move == Player::First { board } else { board.exchanged() }
    }

    /// The upper layers of a node's row and of the node itself, and the symmetries that leave the row as it is.
    #[inline(always)]
    pub(super) fn open(self, node: Node) -> (Upper, Upper, u8) {
        let row = self.index.layers_of(node.row);
        let own = row.map(|state| self.index.layer.turned(state, inverse(node.view as u8).into()));
        (row, own, self.index.row(&row).1)
    }

    /// The node of some upper layers, and the symmetries that take them to it.
    #[inline(always)]
    pub(super) fn of(self, upper: &Upper) -> (Node, u8) {
        let (row, turns) = self.index.row(upper);
        let (view, turns) = if self.is_folded { (0, turns) } else { (turns.trailing_zeros() as usize, 1) };
        (Node { row, view }, turns)
    }

    /// Sets `image` to some positions as their node holds them. With `EXCHANGE`, they come from the side of the player who moved.
    #[inline(always)]
    pub(super) fn place<const EXCHANGE: bool>(self, upper: &Upper, set: &[u64], image: &mut [u64]) -> Node {
        let (node, turns) = self.of(upper);
        image.fill(0);
        for turn in bits(turns.into()) {
            or_turned::<EXCHANGE>(image, set, inverse(turn as u8));
        }
        node
    }

    /// How many positions each bit of a row stands for, given the row's own symmetries.
    pub(super) fn weight(self, symmetries: u8) -> u128 {
        if self.is_folded { (TURNS as u32 / symmetries.count_ones()).into() } else { 1 }
    }
}
