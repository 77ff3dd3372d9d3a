//! Alpha-beta's entry in the transposition table: two bounds on a position's score, and its best move.

use super::score::{DECIDED, Found, Window, delayed};
use super::transposition::Replaceable;

/// The best line is searched anew to this ply, so that it can be written out, and a proof's to its
/// end. Deeper, the table must answer, or a game with cycles would be searched again without end.
const PLIES_OF_LINE: usize = 16;

/// The depth of a bound that rests on finished games alone.
const ANY_DEPTH: u8 = u8::MAX;

/// A lower and an upper bound, each with the depth that found it, or 0 if none has.
/// Scores are as seen from the position itself, not from the root.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    scores: [i32; 2],
    depths: [u8; 2],
    /// The greatest depth to which it has been searched.
    deepest: u8,
    best_place: u16,
    /// Which of the symmetric positions `best_place` is a move of.
    orientation: u16,
}

impl Replaceable for Entry {
    fn priority(&self) -> u8 {
        self.deepest
    }
}

impl Entry {
    /// `hash` is that of the position's own key, not of its canonical one.
    #[inline]
    pub(super) fn new(
        found: Found,
        ply: usize,
        depth: u32,
        window: Window,
        hash: u64,
        best_place: u32,
    ) -> Self {
        let Found { score, sure } = found;
        let depth_of = |is_bound: bool, is_proof: bool| match (is_bound, sure || is_proof) {
            (false, _) => 0,
            (true, false) => depth as u8,
            (true, true) => ANY_DEPTH,
        };
        Self {
            scores: [delayed(score, -(ply as i32)); 2],
            depths: [
                depth_of(score > window.alpha, score >= DECIDED),
                depth_of(score < window.beta, score <= -DECIDED),
            ],
            deepest: depth as u8,
            best_place: best_place as u16,
            orientation: hash as u16,
        }
    }

    /// The result of a search, if this entry makes the search needless.
    #[inline]
    pub(super) fn answer(self, ply: usize, depth: u32, window: Window) -> Option<Found> {
        let bound = |side: usize| {
            let found =
                Found { score: delayed(self.scores[side], ply as i32), sure: self.depths[side] == ANY_DEPTH };
            (u32::from(self.depths[side]) >= depth).then_some(found)
        };
        match (bound(0), bound(1)) {
            (Some(lower), _) if lower.score >= window.beta => Some(lower),
            (_, Some(upper)) if upper.score <= window.alpha => Some(upper),
            (Some(lower), Some(upper))
                if lower.score == upper.score && lower.score.abs() < DECIDED && ply >= PLIES_OF_LINE =>
            {
                Some(Found { sure: lower.sure && upper.sure, ..lower })
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn best_place(self, hash: u64) -> Option<u32> {
        (self.orientation == hash as u16).then_some(self.best_place.into())
    }

    /// A new bound replaces even a deeper one: that one gave no answer, and would give none next time.
    pub(super) fn merge(old: Self, mut new: Self) -> Self {
        if new.depths[0] == 0 && old.orientation == new.orientation {
            // Where every move failed, none is known to be the best.
            new.best_place = old.best_place;
        }
        for side in 0..2 {
            if new.depths[side] == 0 {
                (new.scores[side], new.depths[side]) = (old.scores[side], old.depths[side]);
            }
        }
        Self { deepest: old.deepest.max(new.deepest), ..new }
    }
}
