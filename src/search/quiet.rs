//! What a selective search may skip in a position with no threat. None of it gives a win or a loss.

use super::score::{LARGEST_ESTIMATE, Window};
use crate::game::Game;
use crate::game::capability::Threats;

/// Scores from here on may mean that a player is about to win.
const CRITICAL: i32 = LARGEST_ESTIMATE / 2;
const DEEPEST_FUTILITY: u32 = 5;
/// The plies that a search after a pass leaves off, that pass included.
const NULL_MOVE_REDUCTION: u32 = 3;
/// Up to this depth a pass that holds ends the search. Beyond it the moves are still searched, less deep,
/// or a loss by zugzwang would stay hidden at every depth.
const DEEPEST_UNVERIFIED_PASS: u32 = 10;
const DEEPEST_LEAVING_OUT: u32 = 4;
/// How many moves are searched in any case, for each ply of depth.
const MOVES_PER_PLY: u32 = 4;

/// A position off the best line, in which passing would not lose at once.
pub(super) struct Quiet<'a, G: Game> {
    game: &'a G,
    threats: &'a dyn Threats<G::Position>,
    passed: G::Position,
    estimate: i32,
}

impl<'a, G: Game> Quiet<'a, G> {
    #[inline]
    pub(super) fn of(
        game: &'a G,
        threats: &'a dyn Threats<G::Position>,
        position: &G::Position,
        window: Window,
    ) -> Option<Self> {
        if !window.is_null() || window.beta.abs() >= CRITICAL {
            return None;
        }
        let passed = threats.passed(position).filter(|passed| !game.wins_at_once(passed))?;
        let estimate = game.heuristic(position).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE);
        Some(Self { game, threats, passed, estimate })
    }

    /// Reverse futility pruning: the score, if the position is too good for a shallow search to spoil.
    #[inline]
    pub(super) fn futile_score(&self, depth: u32, window: Window) -> Option<i32> {
        let score =
            self.estimate.saturating_sub(self.threats.drift().max(0).saturating_mul(depth as i32 - 1));
        (depth <= DEEPEST_FUTILITY && score >= window.beta && self.estimate < CRITICAL).then_some(score)
    }

    /// Null move pruning: the position after a pass and the depth to search it to, if even that may be good enough.
    #[inline]
    pub(super) fn null_move(&self, depth: u32, window: Window) -> Option<(&G::Position, u32)> {
        let depth = depth.checked_sub(NULL_MOVE_REDUCTION)?;
        (window.beta..CRITICAL).contains(&self.estimate).then_some((&self.passed, depth))
    }

    /// The depth to search the moves to after a pass has held, if that is to be verified.
    #[inline]
    pub(super) fn verifying_depth(depth: u32) -> Option<u32> {
        (depth > DEEPEST_UNVERIFIED_PASS).then(|| depth - NULL_MOVE_REDUCTION)
    }

    /// Late move pruning: whether the `tried`th move makes no threat, and comes too late to be worth a search.
    #[inline]
    pub(super) fn leaves_out(
        &self,
        position: &G::Position,
        chosen: G::Move,
        depth: u32,
        tried: u32,
        best: i32,
    ) -> bool {
        if depth > DEEPEST_LEAVING_OUT || tried <= MOVES_PER_PLY * depth || best <= -CRITICAL {
            return false;
        }
        let after = self.game.play(position, chosen);
        self.game.outcome(&after).is_none()
            && self.game.to_move(&after) != self.game.to_move(position)
            && self.threats.passed(&after).is_some_and(|passed| !self.game.wins_at_once(&passed))
    }
}
