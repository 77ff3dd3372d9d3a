//! What iterative deepening knows of one move of the root.

use super::alpha_beta::Searcher;
use super::coordinator::Stopped;
use super::score::{Assessment, Bounds, DECIDED, Window};

/// A move of the root that stands for all that lead to symmetric positions.
#[derive(Clone)]
pub(super) struct RootMove {
    /// Its place among the legal moves, followed by those of its equals.
    pub(super) places: Vec<usize>,
    /// Whether it invites a draw by repetition, and so is estimated at no more than 0.
    pub(super) repeats: bool,
    /// Its place in the order that the search began with.
    pub(super) preference: usize,
    pub(super) bounds: Bounds,
    pub(super) score: i32,
    pub(super) line: Vec<u32>,
}

impl RootMove {
    pub(super) fn assessment(&self) -> Assessment {
        self.bounds.assessment(self.score)
    }

    /// Searches the move, keeps what that proves, and returns the score.
    pub(super) fn search(
        &mut self,
        searcher: &mut dyn Searcher,
        depth: u32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let found = searcher.score_move(self.places[0], depth, window)?;
        self.bounds.learn(found, window, searcher.full_depth(depth));
        // An earlier proof stands even if the table has since forgotten it.
        let score = found.score.max(self.bounds.lower).min(self.bounds.upper);
        let score = if self.repeats && score < DECIDED { score.min(0) } else { score };
        if !window.is_null() && score > window.alpha {
            self.score = score;
            self.line = searcher.line().to_vec();
        }
        Ok(score)
    }
}
