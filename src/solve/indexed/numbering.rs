//! A game by the numbers of its index. This is all of the position-by-position path that is compiled for each game.

use std::sync::atomic::AtomicU16;

use crate::error::Error;
use crate::game::capability::{DenseIndex, Offers, Unmoves};
use crate::game::fault::broken;
use crate::game::{Game, Value};
use crate::solve::states::{Flagged, State};
use crate::table::Code;

/// The state of a gap or a finished position, and that of a win in 1.
pub(super) const NOT_LIVE: u32 = u16::MAX as u32;
pub(super) const WON_AT_ONCE: u32 = AtomicU16::SETTLED + Code::WIN_IN_1.0;

pub(super) trait Numbering: Sync {
    /// The state of a number whose position the rules settle with no look-up.
    fn immediate_state(&self, number: usize) -> Option<u32>;

    /// Gives the numbers from `first` on their immediate states, and the rest 0.
    /// If it `may_miss_wins`, it does not look for them where they are rare: making the moves will find them at no cost.
    fn set_immediate_states(&self, first: usize, states: &[AtomicU16], may_miss_wins: bool);

    /// Appends the moves to live positions, flagged if the turn is kept, and gives the best that ends the game.
    fn expand(&self, number: usize, targets: &mut Vec<Flagged>) -> Option<Value>;

    fn can_go_backward(&self) -> bool;

    /// Appends the origins of the moves to a position, flagged if the turn is kept.
    fn origins(&self, number: usize, origins: &mut Vec<Flagged>);

    /// The error for a fault of the rules at a live position.
    fn fault(&self, number: usize, fault: &str) -> Error;
}

#[inline]
fn immediate_state<G: Game>(game: &G, position: Option<&G::Position>, seeks_wins: bool) -> Option<u32> {
    match position.filter(|position| game.outcome(position).is_none()) {
        None => Some(NOT_LIVE),
        Some(position) => (seeks_wins && game.wins_at_once(position)).then_some(WON_AT_ONCE),
    }
}

/// A game by its numbers, if it offers an index.
pub(super) fn of<G: Game>(game: &G) -> Option<Box<dyn Numbering + '_>> {
    let mut taker = IndexTaker { game, numbering: None };
    game.capabilities(&mut taker);
    taker.numbering
}

struct IndexTaker<'a, G> {
    game: &'a G,
    numbering: Option<Box<dyn Numbering + 'a>>,
}

impl<'a, G: Game> Offers<'a, G> for IndexTaker<'a, G> {
    fn dense_index(
        &mut self,
        index: impl DenseIndex<G::Position> + 'a,
        unmoves: Option<impl Unmoves<G::Position> + 'a>,
    ) {
        self.numbering = Some(Box::new(Indexed { game: self.game, index, unmoves }));
    }
}

struct Indexed<'a, G, I, U> {
    game: &'a G,
    index: I,
    unmoves: Option<U>,
}

impl<G: Game, I: DenseIndex<G::Position>, U: Unmoves<G::Position>> Numbering for Indexed<'_, G, I, U> {
    fn immediate_state(&self, number: usize) -> Option<u32> {
        immediate_state(self.game, self.index.numbered(number as u64).as_ref(), true)
    }

    fn set_immediate_states(&self, first: usize, states: &[AtomicU16], may_miss_wins: bool) {
        // Unranking is a long chain of look-ups. Many overlap if no branch of the rules comes between them.
        const BATCH: usize = 128;
        const SAMPLE_STEP: usize = 19;
        let mut positions = Vec::with_capacity(BATCH);
        for (first, states) in (first as u64..).step_by(BATCH).zip(states.chunks(BATCH)) {
            positions.extend((first..first + states.len() as u64).map(|number| self.index.numbered(number)));
            let is_won = |position| immediate_state(self.game, Some(position), true) == Some(WON_AT_ONCE);
            let seeks_wins = !may_miss_wins || positions.iter().flatten().step_by(SAMPLE_STEP).any(is_won);
            for (position, state) in positions.drain(..).zip(states) {
                state.set(immediate_state(self.game, position.as_ref(), seeks_wins).unwrap_or(0));
            }
        }
    }

    fn expand(&self, number: usize, targets: &mut Vec<Flagged>) -> Option<Value> {
        let position = self.index.numbered(number as u64)?;
        let (mover, mut best) = (self.game.to_move(&position), None);
        self.game.moves(&position, |chosen| {
            let next = self.game.play(&position, chosen);
            match self.game.outcome(&next) {
                Some(outcome) => best = best.max(Some(outcome.value_for(mover).before_move(true))),
                None => targets
                    .push(Flagged::new(self.index.number(&next) as usize, self.game.to_move(&next) == mover)),
            }
        });
        best
    }

    fn can_go_backward(&self) -> bool {
        self.unmoves.is_some()
    }

    fn origins(&self, number: usize, origins: &mut Vec<Flagged>) {
        let (Some(unmoves), Some(position)) = (&self.unmoves, self.index.numbered(number as u64)) else {
            return;
        };
        let mover = self.game.to_move(&position);
        unmoves.predecessors(&position, |before| {
            origins
                .push(Flagged::new(self.index.number(&before) as usize, self.game.to_move(&before) == mover));
        });
    }

    fn fault(&self, number: usize, fault: &str) -> Error {
        broken(self.game, &self.index.numbered(number as u64).unwrap_or_else(|| self.game.start()), fault)
    }
}
