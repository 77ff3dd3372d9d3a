//! Expanding positions. This is all of the engine that is compiled for each game; the rest goes by key type.

use super::outboxes::Outboxes;
use super::outline::{Findings, FoundTier};
use crate::error::{Error, Result};
use crate::game::capability::{Scoring, margin_before_move};
use crate::game::cycle::endless_play;
use crate::game::fault::{LOWER_TIER, NO_MOVES, broken};
use crate::game::{Game, Key, Successor, Value};
use crate::keys::{Found, Grundy, Lookup, RoundSizer, SortedTier, put_key};
use crate::runtime::bytes::words;
use crate::runtime::parallel::{self, lock};
use crate::runtime::ranks::Mail;
use crate::solve::states::Flagged;
use crate::solve::workspace::Workspace;
use crate::table::extra_score;

/// Positions whose successors are looked up together, so that the cache misses overlap.
const BATCH: usize = 32;
/// Positions that a thread takes at a time.
pub(super) const CHUNK: usize = 256;

/// A game, as the engine sees it.
pub(super) trait Expand<K>: Sync {
    /// Posts the live successors of some positions of a tier, and counts them.
    fn post_successors(&self, keys: &[K], tier: u32, outboxes: &mut Outboxes<K>) -> Result<(Findings, u64)>;

    /// Appends where a position's moves lead.
    fn successors(&self, key: &K, successors: &mut Vec<Successor<K>>);

    fn is_scored(&self) -> bool;

    /// In a scored game, the best margin with which a position's moves end the game.
    fn best_final_margin(&self, key: &K) -> Result<Option<i32>>;

    /// The error for a position of a scored game from which play can go on for ever.
    fn endless(&self, key: &K) -> Error;

    /// The error for a position whose successors are not those of the forward pass.
    fn unsteady(&self, key: &K) -> Error;
}

pub(super) struct Rules<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) scoring: Option<Scoring<'a, G>>,
}

impl<G: Game> Expand<G::Key> for Rules<'_, G> {
    fn post_successors(
        &self,
        keys: &[G::Key],
        number: u32,
        outboxes: &mut Outboxes<G::Key>,
    ) -> Result<(Findings, u64)> {
        let (mut found, mut moves, mut successors) = (Findings::default(), 0, Vec::new());
        for key in keys {
            self.successors(key, &mut successors);
            let mut fault = successors.is_empty().then_some(NO_MOVES);
            moves += successors.len() as u64;
            for successor in successors.drain(..) {
                match successor {
                    Successor::Finished(value) => found.can_be_drawn |= value == Value::Draw,
                    Successor::Live { tier, .. } if tier < number => fault = Some(LOWER_TIER),
                    Successor::Live { key, tier, .. } => {
                        found.moves_within += u64::from(tier == number);
                        outboxes.post(tier, key);
                    }
                }
            }
            if let Some(fault) = fault {
                return Err(broken(self.game, &self.game.position(key), fault));
            }
        }
        found.moves_into.extend(outboxes.here.iter().map(|(tier, _)| *tier));
        Ok((found, moves))
    }

    #[inline(never)]
    fn successors(&self, key: &G::Key, successors: &mut Vec<Successor<G::Key>>) {
        self.game.successors(&self.game.position(key), |successor| successors.push(successor));
    }

    fn is_scored(&self) -> bool {
        self.scoring.is_some()
    }

    fn best_final_margin(&self, key: &G::Key) -> Result<Option<i32>> {
        self.scoring.as_ref().map_or(Ok(None), |scoring| scoring.best_final_margin(&self.game.position(key)))
    }

    fn endless(&self, key: &G::Key) -> Error {
        endless_play(self.game, &self.game.position(key))
    }

    fn unsteady(&self, key: &G::Key) -> Error {
        broken(self.game, &self.game.position(key), "the moves differ from one call to the next")
    }
}

/// The backward pass over one tier, all later ones being solved.
pub(super) struct Backward<'a, K> {
    pub(super) rules: &'a dyn Expand<K>,
    pub(super) number: u32,
    pub(super) tier: &'a FoundTier,
    pub(super) lookup: &'a mut Lookup<K>,
    pub(super) has_grundy: bool,
    pub(super) round_sizer: &'a mut RoundSizer,
    pub(super) work: &'a Workspace<'a>,
}

/// What a position's moves to finished and solved positions come to.
#[derive(Default)]
pub(super) struct ExitSummary {
    pub(super) best_exit: Option<Value>,
    pub(super) reached: Grundy,
    pub(super) best_score: Option<i32>,
}

/// What has been learnt of a [`CHUNK`] of positions.
#[derive(Default)]
pub(super) struct Surveyed {
    pub(super) summaries: Vec<ExitSummary>,
    /// The moves within an unsolved tier: the target's place in it, and the origin's in the chunk as a [`Flagged`].
    pub(super) within: Vec<[u32; 2]>,
    /// By rank, the moves that are waiting for its answers.
    asked: Vec<Vec<Move>>,
    moves: u64,
    is_scored: bool,
}

/// A move to a live position, on its way through a look-up.
#[derive(Clone, Copy)]
struct Move {
    origin: u16,
    extra_turn: bool,
    is_within: bool,
}

impl Surveyed {
    /// Takes in where a move leads, unless that is missing.
    #[inline(always)]
    fn learn(&mut self, Move { origin, extra_turn, is_within }: Move, found: Found) -> Result<(), u16> {
        if found == Found::MISSING {
            return Err(origin);
        }
        if is_within {
            self.within.push([found.0 as u32, Flagged::new(origin.into(), extra_turn).0 as u32]);
        } else {
            let summary = &mut self.summaries[usize::from(origin)];
            summary.best_exit = summary.best_exit.max(Some(found.code().value().before_move(extra_turn)));
            if self.is_scored {
                let score = margin_before_move(extra_score(found.extra()), extra_turn);
                summary.best_score = summary.best_score.max(Some(score));
            } else {
                summary.reached.reach(found.extra());
            }
        }
        Ok(())
    }
}

impl<K: Key> Backward<'_, K> {
    /// How many pages' worth of positions each rank takes in a round, with `own_bytes` in use for the tier itself.
    pub(super) fn round_pages(&self, own_bytes: u64) -> Result<usize> {
        let (work, key_bytes) = (self.work, self.tier.keys.key_footprint());
        let in_use = self.lookup.bytes() + own_bytes;
        let asks = self.lookup.has_filed_tiers() || !work.ranks.is_alone();
        let move_bytes = if asks { Lookup::<K>::question_bytes(key_bytes) } else { 0 }
            + if own_bytes > 0 { 32 } else { 0 };
        // The more questions are sorted at once, the fewer times a tier on disk is read.
        let (budget, most) = match self.lookup.has_filed_tiers() {
            true => ((work.room.saturating_sub(in_use) / 3 * 2).max(work.room / 8), usize::MAX),
            false => ((work.room / 8).min(RoundSizer::plenty() as u64 * (1 << 20)), RoundSizer::plenty()),
        };
        work.depot.reserve(in_use + budget)?;
        let pages = self
            .round_sizer
            .pages(budget, 2 * key_bytes + size_of::<ExitSummary>() as u64, move_bytes)
            .min(most);
        Ok(work.ranks.least(pages as u64)? as usize)
    }

    /// Expands some positions, and looks their successors up. Gives the results by [`CHUNK`]. Collective.
    pub(super) fn survey(&mut self, keys: &[K]) -> Result<Vec<Surveyed>> {
        let begun = parallel::map(keys.len(), CHUNK, &|run| self.survey_at_hand(&keys[run]))?;
        let (mut chunks, questions): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
        self.round_sizer.learn(keys.len() as u64, chunks.iter().map(|chunk| chunk.moves).sum());
        if self.work.ranks.is_alone() && chunks.iter().all(|chunk| chunk.asked[0].is_empty()) {
            return Ok(chunks);
        }
        let answers: Vec<_> = self.lookup.ask(questions)?.into_iter().map(std::sync::Mutex::new).collect();
        parallel::each_mut(&mut chunks, 1, &|number, chunk| {
            let (chunk, answers) = (&mut chunk[0], std::mem::take(&mut *lock(&answers[number])));
            for (asked, answers) in std::mem::take(&mut chunk.asked).into_iter().zip(answers) {
                let learnt = asked
                    .into_iter()
                    .zip(words(&answers))
                    .try_for_each(|(asked, found)| chunk.learn(asked, Found(found)));
                learnt.map_err(|origin| self.rules.unsteady(&keys[number * CHUNK + usize::from(origin)]))?;
            }
            Ok(())
        })?;
        Ok(chunks)
    }

    /// Surveys a chunk as far as this rank's memory answers, and gives the questions that are left.
    fn survey_at_hand(&self, keys: &[K]) -> Result<(Surveyed, Mail)> {
        let (mut questions, lookup) = (self.work.ranks.empty_mail(), &*self.lookup);
        let mut chunk = Surveyed { asked: vec![Vec::new(); questions.len()], ..Surveyed::default() };
        chunk.is_scored = self.rules.is_scored();
        chunk.summaries.resize_with(keys.len(), ExitSummary::default);
        let is_unsolved = lookup.held.get(&self.number).is_some_and(|own| !own.is_solved);
        // Each has the key's hash, and then its likely place.
        let (mut successors, mut queries) = (Vec::new(), Vec::<(&SortedTier<K>, u64, K, Move)>::new());
        for (first, batch) in (0..).step_by(BATCH).zip(keys.chunks(BATCH)) {
            for (origin, key) in (first..).zip(batch) {
                self.rules.successors(key, &mut successors);
                if successors.is_empty() {
                    return Err(self.rules.unsteady(key));
                }
                chunk.moves += successors.len() as u64;
                let summary = &mut chunk.summaries[usize::from(origin)];
                if chunk.is_scored && successors.iter().any(|next| matches!(next, Successor::Finished(_))) {
                    summary.best_score = self.rules.best_final_margin(key)?;
                }
                for successor in successors.drain(..) {
                    let (key, tier, extra_turn) = match successor {
                        Successor::Live { key, tier, extra_turn } => (key, tier, extra_turn),
                        Successor::Finished(value) => {
                            summary.best_exit = summary.best_exit.max(Some(value));
                            summary.reached.finish(value);
                            continue;
                        }
                    };
                    let asked = Move { origin, extra_turn, is_within: is_unsolved && tier == self.number };
                    match lookup.locate(tier, &key) {
                        Ok(held) => {
                            let hash = key.mix();
                            held.prefetch_slot(hash);
                            queries.push((held, hash, key, asked));
                        }
                        Err(rank) => {
                            put_key(&mut questions[rank], tier, &key);
                            chunk.asked[rank].push(asked);
                        }
                    }
                }
            }
            queries.iter_mut().for_each(|(held, hash, ..)| *hash = held.likely_place(*hash) as u64);
            for (held, likely_place, key, asked) in queries.drain(..) {
                let found = Found::at(held, held.confirm(&key, likely_place as usize));
                chunk
                    .learn(asked, found)
                    .map_err(|origin| self.rules.unsteady(&keys[usize::from(origin)]))?;
            }
        }
        self.work.job.check().map(|()| (chunk, questions))
    }
}
