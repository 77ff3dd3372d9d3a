//! What shortens a proof of any variant: successors are labelled together, and a contest may be decided early.

use std::ops::ControlFlow;

use super::Colouring;
use super::packing::Bits;
use super::rules::{Board, Goal};
use crate::game::capability::{ProofHints, Step, ValueBounds};
use crate::game::{Player, Successor, Value};

/// A node is a canonical key.
impl<K: Bits> ProofHints<Board> for &Colouring<K> {
    type Node = K;
    type Key = K;

    fn node(&self, board: &Board) -> K {
        self.folding.canonical(board)
    }

    #[inline]
    fn bounds(&self, key: &K) -> ValueBounds {
        let rules = &self.rules;
        if rules.goal == Goal::Avoid {
            return ValueBounds::UNKNOWN;
        }
        let board = self.folding.packing.unpack(key);
        if !rules.goal.is_contest() {
            return if rules.can_complete(&board) {
                ValueBounds::exactly(Value::Win(1))
            } else {
                ValueBounds::UNKNOWN
            };
        }
        let left = rules.edge_count() - board.coloured;
        match Player::BOTH.into_iter().find(|&player| rules.is_assured(&board, player)) {
            Some(winner) if winner == board.to_move() => ValueBounds::exactly(Value::Win(left)),
            Some(_) => ValueBounds::exactly(Value::Loss(left)),
            None => ValueBounds { least: Value::Loss(left), most: Value::Win(left) },
        }
    }

    #[inline]
    fn steps(&self, key: &K, mut visit: impl FnMut(Step<K>) -> ControlFlow<()>) {
        let mut goes_on = true;
        self.folding.successors(&self.rules, &self.folding.packing.unpack(key), |successor| {
            let step = match successor {
                Successor::Finished(value) => Step::Settled(value),
                Successor::Live { key, .. } => Step::to(key),
            };
            goes_on = goes_on && visit(step).is_continue();
        });
    }

    #[inline]
    fn key(&self, key: &K) -> K {
        *key
    }

    #[inline]
    fn promise(&self, key: &K) -> i32 {
        self.rules.heuristic(&self.folding.packing.unpack(key))
    }
}
