//! A game by the numbers of its index. This is all of the position-by-position path that is compiled for each game.

use std::sync::atomic::AtomicU16;

use crate::error::Error;
use crate::game::fault::broken;
use crate::game::{Game, Value};
use crate::solve::states::{Flagged, State};
use crate::table::Code;

/// The state of a gap or a finished position, and that of a win in 1.
pub(super) const NOT_LIVE: u32 = u16::MAX as u32;
pub(super) const WON_AT_ONCE: u32 = AtomicU16::SETTLED + Code::WIN_IN_1.0;

pub(super) trait Numbering: Sync {
    /// The state of a number whose position the rules settle with no look-up.
    fn obvious_state(&self, number: usize) -> Option<u32>;

    /// Gives the numbers from `first` on their obvious states, and the rest 0.
    fn set_obvious_states(&self, first: usize, states: &[AtomicU16]);

    /// Appends the moves to live positions, flagged if the turn is kept, and gives the best that ends the game.
    fn expand(&self, number: usize, targets: &mut Vec<Flagged>) -> Option<Value>;

    fn can_go_backward(&self) -> bool;

    /// Appends the origins of the moves to a position, flagged if the turn is kept.
    fn origins(&self, number: usize, origins: &mut Vec<Flagged>);

    /// The error for a fault of the rules at a live position.
    fn fault(&self, number: usize, fault: &str) -> Error;
}

#[inline]
fn obvious_state<G: Game>(game: &G, position: Option<G::Position>) -> Option<u32> {
    match position.filter(|position| game.outcome(position).is_none()) {
        None => Some(NOT_LIVE),
        Some(position) => game.wins_at_once(&position).then_some(WON_AT_ONCE),
    }
}

impl<G: Game> Numbering for G {
    fn obvious_state(&self, number: usize) -> Option<u32> {
        obvious_state(self, self.unrank(number as u64))
    }

    fn set_obvious_states(&self, first: usize, states: &[AtomicU16]) {
        // Unranking is a long chain of look-ups. Many overlap if no branch of the rules comes between them.
        const BATCH: usize = 128;
        let mut positions = Vec::with_capacity(BATCH);
        for (first, states) in (first as u64..).step_by(BATCH).zip(states.chunks(BATCH)) {
            positions.extend((first..first + states.len() as u64).map(|number| self.unrank(number)));
            for (position, state) in positions.drain(..).zip(states) {
                state.set(obvious_state(self, position).unwrap_or(0));
            }
        }
    }

    fn expand(&self, number: usize, targets: &mut Vec<Flagged>) -> Option<Value> {
        let position = self.unrank(number as u64)?;
        let (mover, mut best) = (self.to_move(&position), None);
        self.moves(&position, |chosen| {
            let next = self.play(&position, chosen);
            match self.outcome(&next) {
                Some(outcome) => best = best.max(Some(outcome.value_for(mover).before_move(true))),
                None => targets.push(Flagged::new(self.rank(&next) as usize, self.to_move(&next) == mover)),
            }
        });
        best
    }

    fn can_go_backward(&self) -> bool {
        self.has_unmoves()
    }

    fn origins(&self, number: usize, origins: &mut Vec<Flagged>) {
        let Some(position) = self.unrank(number as u64) else { return };
        let mover = self.to_move(&position);
        self.unmoves(&position, |before| {
            origins.push(Flagged::new(self.rank(&before) as usize, self.to_move(&before) == mover));
        });
    }

    fn fault(&self, number: usize, fault: &str) -> Error {
        broken(self, &self.unrank(number as u64).unwrap_or_else(|| self.start()), fault)
    }
}
