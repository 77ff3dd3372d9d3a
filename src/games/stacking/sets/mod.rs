//! The rules on whole sets of positions: a row of the index is a bit set, and a move of an upper piece is an OR of two rows.
//!
//! Nothing here decides a value by the plain rules, so `verify` is an independent check of it.

mod backward;
mod conditions;
mod forward;
mod frame;
mod nodes;
mod row_bits;
mod turning;
mod verdict;

use std::sync::OnceLock;

use backward::Backward;
use forward::Forward;
use frame::RowRules;
use nodes::Nodes;
use row_bits::RowBits;

use super::Numbering;
use super::board::{Board, Cells};
use super::index::Index;
use super::referee::Referee;
use crate::game::Player;
use crate::game::capability::{ImageWorker, Node, RowShape, SetImages, SetRules, SetWorker};

/// A variant's sets. The tables are built for the first worker, and go when the work is done.
pub(super) struct Sets<'a> {
    referee: &'a Referee,
    numbering: &'a Numbering,
    rules: OnceLock<RowRules<'a>>,
    /// Numbers the rows of a walk. It has a free reserve, since a losing lift can leave counts that a nested one rules out.
    walk_index: OnceLock<Index>,
}

impl<'a> Sets<'a> {
    #[inline]
    pub(super) fn new(referee: &'a Referee, numbering: &'a Numbering) -> Self {
        Self { referee, numbering, rules: OnceLock::new(), walk_index: OnceLock::new() }
    }

    fn rules(&self) -> &RowRules<'a> {
        self.rules.get_or_init(|| RowRules::new(self.numbering.index(self.referee), &self.referee.geometry))
    }

    fn walk_index(&self) -> &Index {
        self.walk_index.get_or_init(|| self.numbering.index(self.referee).with_free_reserve())
    }

    fn nodes_from<C: Cells, const SIZES: usize>(&self, root: &Board<C, SIZES>) -> Nodes<'_> {
        Nodes::new(self.walk_index(), &root.resized())
    }
}

impl SetRules for Sets<'_> {
    fn shape(&self) -> RowShape {
        let shelves = self.numbering.shelves(self.referee);
        RowShape::new(shelves.states.len(), RowBits::width_for(&shelves.states))
            .with_tables(Index::bytes(shelves) + RowBits::bytes(&shelves.rules, &shelves.states))
    }

    fn later_tiers(&self, tier: usize) -> Vec<usize> {
        self.numbering.shelves(self.referee).tiers_after(tier)
    }

    fn worker(&self) -> Box<dyn SetWorker + '_> {
        Box::new(Backward::new(self.rules()))
    }
}

impl<C: Cells, const SIZES: usize> SetImages<Board<C, SIZES>> for Sets<'_> {
    fn shape(&self) -> RowShape {
        SetRules::shape(self)
    }

    fn nodes(&self, root: &Board<C, SIZES>) -> (u64, usize) {
        (self.walk_index().shelves.rows(), self.nodes_from(root).views())
    }

    fn root(&self, root: &Board<C, SIZES>) -> (Node, Vec<u64>) {
        self.nodes_from(root).single(self.rules(), &root.resized())
    }

    fn position(&self, root: &Board<C, SIZES>, node: Node, entry: u32, to_move: Player) -> Board<C, SIZES> {
        self.nodes_from(root).position(node, entry as usize, to_move).resized()
    }

    fn worker(&self, root: &Board<C, SIZES>) -> Box<dyn ImageWorker + '_> {
        Box::new(Forward::new(self.rules(), self.nodes_from(root), self.referee))
    }
}
