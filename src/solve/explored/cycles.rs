//! Retrograde analysis of a tier that has moves within it, over stored lists of predecessors.
//! All of it is in memory, dealt out over the ranks.

use std::sync::atomic::AtomicU32;

use super::moves_within::{MoveSpool, Origins};
use super::outline::FoundTier;
use super::scores::OpenScore;
use super::survey::{Backward, CHUNK, Surveyed};
use crate::error::{Error, Result};
use crate::game::{Key, Value};
use crate::keys::{PAGE, RoundSizer, SortedTier};
use crate::runtime::bytes::{put_word, words};
use crate::runtime::memory::{filled_for_random_reads, give_back, room_for_random_reads};
use crate::runtime::parallel;
use crate::runtime::ranks::{Ranks, Shares};
use crate::solve::snapshot::{self, Wave};
use crate::solve::states::{Exits, Flagged, State, States};
use crate::solve::wavefront::Wavefront;
use crate::table::{Code, SORTED_BLOCK, encode_sorted};

/// For a tier that needs more memory than this, all that waits in the depot goes to disk first.
const WORTH_MAKING_ROOM: u64 = 128 << 20;

/// The memory that a rank needs for the tier itself, but for the lists of the positions that are about to be settled.
pub(super) fn memory<K: Key>(tier: &FoundTier, has_grundy: bool, is_scored: bool, ranks: &Ranks) -> u64 {
    let count = tier.keys.len() as u64;
    let surveying = SortedTier::<K>::memory(count, tier.keys.key_footprint(), has_grundy, ranks);
    let states = 4 * count / ranks.count as u64;
    let settling = states.saturating_add(Origins::memory(tier.moves_within / ranks.count as u64));
    // The open scores, and then the list of those that are ready or the scores as they are stored.
    let scores = if is_scored { (size_of::<OpenScore>() as u64 + 4) * count / ranks.count as u64 } else { 0 };
    if has_grundy { surveying.saturating_add(settling) } else { surveying.max(settling) }
        .saturating_add(scores)
}

impl<K: Key> Backward<'_, K> {
    /// Says whether the tier has Grundy values. Collective.
    pub(super) fn solve_cycles(&mut self) -> Result<bool> {
        let (work, count) = (self.work, self.tier.keys.len());
        if count as u64 > SortedTier::<K>::MOST_POSITIONS {
            return Err(Error::TooLarge(format!(
                "a tier with cycles holds {count} positions, and the limit is {}",
                SortedTier::<K>::MOST_POSITIONS
            )));
        }
        let bytes = memory::<K>(self.tier, self.has_grundy, self.rules.is_scored(), work.ranks);
        let purpose = "working backward through the game's cycles";
        work.require(bytes.saturating_add(self.lookup.bytes()), purpose, &mut || work.save(&mut || Ok(())))?;
        work.save_if_due()?;

        let shares = SortedTier::<K>::shares(count as u64, work.ranks);
        let open = self.own_share(shares)?;
        if bytes > WORTH_MAKING_ROOM {
            work.depot.reserve(u64::MAX)?;
        }
        let own = filled_for_random_reads(shares.locals(0..count).len(), AtomicU32::default);
        let states = States::new(&own, shares, 0..count);
        self.lookup.held.insert(self.number, open);
        let spool = MoveSpool::new(own.len(), &work.folder, work.room / 32);
        let (exits, open_scores) = self.count_moves(&states, &spool, bytes)?;
        let open = self.lookup.held.remove(&self.number).filter(|_| self.has_grundy);
        give_back(bytes);
        let origins = spool.into_origins(work.job)?;
        give_back(bytes);

        let mut scores = None;
        if self.rules.is_scored() {
            scores = Some(self.settle_scores(&open_scores, &origins, &states)?);
        } else {
            let wave = snapshot::restore(&states, work)?.unwrap_or(Wave { exits, ..Wave::default() });
            let in_use = if self.has_grundy { bytes } else { states.bytes() + origins.bytes() };
            Wavefront {
                states: &states,
                predecessors: &|place, found| origins.append(shares.local(place), found),
                progress: &|_| work.job.check(),
                bytes: in_use + self.lookup.bytes(),
                work,
            }
            .settle(wave)?;
        }
        let grundy = open.map(|open| self.grundy_values(open, &origins, bytes)).transpose()?.flatten();
        drop((origins, open_scores));
        self.write(&states, grundy.as_deref().or(scores.as_deref()).unwrap_or_default())?;
        drop(own);
        give_back(bytes);
        Ok(grundy.is_some())
    }

    /// This rank's keys, ready for look-ups.
    fn own_share(&self, shares: Shares) -> Result<SortedTier<K>> {
        let (run, depot) = (&self.tier.keys, &self.work.depot);
        let blocks = (0..run.len().div_ceil(SORTED_BLOCK)).map(|block| self.places_of(block));
        let blocks: Vec<_> = blocks.filter(|places| shares.is_own(places.start)).collect();
        let mut keys = room_for_random_reads(shares.locals(0..run.len()).len());
        for some in blocks.chunks(RoundSizer::plenty()) {
            keys.extend(run.read::<K>(some, depot)?);
        }
        let firsts = (0..run.len()).step_by(shares.stripe()).filter(|_| !self.work.ranks.is_alone());
        SortedTier::new(
            keys,
            shares,
            run.read(&firsts.map(|first| first..first + 1).collect::<Vec<_>>(), depot)?,
        )
    }

    /// Surveys the positions of this rank that have these local numbers.
    fn survey_own(&mut self, locals: impl Iterator<Item = usize>) -> Result<Vec<Surveyed>> {
        let own = &self.lookup.held[&self.number].keys;
        let keys: Vec<K> = locals.map(|local| own[local].clone()).collect();
        self.survey(&keys)
    }

    /// Gives each position its first state, and spools the moves within the tier on their targets' ranks.
    /// In a scored game it gives each one's open score instead of a state.
    fn count_moves(
        &mut self,
        states: &States<AtomicU32>,
        spool: &MoveSpool,
        bytes: u64,
    ) -> Result<(Exits, Vec<OpenScore>)> {
        let (work, shares, has_grundy) = (self.work, states.shares, self.has_grundy);
        let (mut left, mut exits) = (shares.locals(states.numbers.clone()), Exits::default());
        let is_scored = self.rules.is_scored();
        let mut scores = Vec::with_capacity(if is_scored { left.len() } else { 0 });
        while work.ranks.any(!left.is_empty())? {
            let round = left.start..left.end.min(left.start + self.round_pages(bytes)? * PAGE);
            let chunks = self.survey_own(round.clone())?;
            let begun = parallel::map(
                chunks.len(),
                chunks.len().div_ceil(rayon::current_num_threads()).max(16),
                &|run| {
                    let (mut exits, mut moves, mut mail) =
                        (Exits::default(), Vec::new(), work.ranks.empty_mail());
                    for (first, chunk) in (round.start + run.start * CHUNK..).step_by(CHUNK).zip(&chunks[run])
                    {
                        let (first, mut counts) = (shares.global(first), [0; CHUNK]);
                        for &[target, origin] in &chunk.within {
                            let offset = Flagged(origin.into()).place();
                            // Nothing beats a win in 1, so such a position's other moves matter only to Grundy values and scores.
                            if chunk.summaries[offset].best_exit == Some(Value::Win(1))
                                && !has_grundy
                                && !is_scored
                            {
                                continue;
                            }
                            counts[offset] += 1;
                            let (local, origin) =
                                (shares.local(target as usize) as u32, origin + 2 * first as u32);
                            match shares.owner(target as usize) {
                                owner if owner == work.ranks.own => moves.push([local, origin]),
                                owner => {
                                    put_word(&mut mail[owner], u64::from(local) << 32 | u64::from(origin))
                                }
                            }
                        }
                        let summaries = if is_scored { &[][..] } else { &chunk.summaries };
                        for ((place, summary), count) in (first..).zip(summaries).zip(counts) {
                            exits.begin(states.of(place), place, summary.best_exit, count);
                        }
                    }
                    spool.add(&moves).map(|()| (exits, mail))
                },
            )?;
            for chunk in chunks.into_iter().filter(|_| is_scored) {
                let first = scores.len();
                scores.extend(chunk.summaries.iter().map(OpenScore::new));
                for [_, origin] in chunk.within {
                    *scores[first + Flagged(origin.into()).place()].unheard.get_mut() += 1;
                }
            }
            let (found, mail): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
            exits = found.into_iter().fold(exits, Exits::merged);
            let pieces = work.ranks.deliver(mail)?;
            parallel::each(pieces.len(), work.ranks.count, &|run| {
                let moves = pieces[run].iter().flat_map(|piece| words(piece));
                spool.add(&moves.map(|word| [(word >> 32) as u32, word as u32]).collect::<Vec<_>>())
            })?;
            work.job.advance((round.len() * work.ranks.count) as u64)?;
            left.start = round.end;
        }
        Ok((exits, scores))
    }

    /// The Grundy values of this rank's positions, each found once all its successors' are. A cycle leaves none.
    fn grundy_values(
        &mut self,
        mut own: SortedTier<K>,
        origins: &Origins,
        bytes: u64,
    ) -> Result<Option<Vec<u32>>> {
        let (count, shares, ranks, job) = (own.keys.len(), own.shares, self.work.ranks, self.work.job);
        // Only the Grundy values are read.
        (own.codes, own.extras, own.is_solved) = (vec![Code::DRAW; count], vec![0; count], true);
        self.lookup.held.insert(self.number, own);
        // Tells each origin of a move to these positions, on its own rank, by its local number.
        let tell_origins = |targets: &[usize], hear: &mut dyn FnMut(usize)| {
            let (mut found, mut mail) = (Vec::new(), ranks.empty_mail());
            targets.iter().for_each(|&target| origins.append(target, &mut found));
            found.iter().for_each(|origin| put_word(&mut mail[shares.owner(origin.place())], origin.0));
            let heard = ranks.deliver(vec![mail])?;
            heard
                .iter()
                .flat_map(|piece| words(piece))
                .for_each(|origin| hear(shares.local(Flagged(origin).place())));
            job.check()
        };
        let mut unknown_successors = vec![0u32; count];
        for first in (0..ranks.most(count as u64)? as usize).step_by(PAGE) {
            let targets: Vec<usize> = (first..count.min(first + PAGE)).collect();
            tell_origins(&targets, &mut |origin| unknown_successors[origin] += 1)?;
        }
        let mut ready: Vec<usize> = (0..count).filter(|&local| unknown_successors[local] == 0).collect();
        let mut done = 0;
        while ranks.any(!ready.is_empty())? {
            let round = ready.split_off(ready.len().saturating_sub(self.round_pages(bytes)? * PAGE));
            let chunks = self.survey_own(round.iter().copied())?;
            let grundy =
                &mut self.lookup.held.get_mut(&self.number).expect("the tier in hand is held").extras;
            for (&local, summary) in round.iter().zip(chunks.iter().flat_map(|chunk| &chunk.summaries)) {
                grundy[local] = summary.reached.least_unreached();
            }
            done += round.len();
            tell_origins(&round, &mut |origin| {
                unknown_successors[origin] -= 1;
                ready.extend((unknown_successors[origin] == 0).then_some(origin));
            })?;
        }
        let own = self.lookup.held.remove(&self.number);
        Ok(if ranks.any(done < count)? { None } else { own.map(|own| own.extras) })
    }

    /// `extras` is by local number, or empty.
    fn write(&self, states: &States<AtomicU32>, extras: &[u32]) -> Result<()> {
        let (work, shares) = (self.work, states.shares);
        let blocks = states.numbers.end.div_ceil(SORTED_BLOCK);
        // A round has a stripe for each rank.
        let length = (work.ranks.count * shares.stripe() / SORTED_BLOCK).max(256);
        for round in (0..blocks).step_by(length).map(|first| first..blocks.min(first + length)) {
            let own: Vec<usize> = round.clone().filter(|block| shares.is_own(block * SORTED_BLOCK)).collect();
            let packed = parallel::map(own.len(), 1, &|task| {
                work.job.check()?;
                let places = self.places_of(own[task.start]);
                let keys: Vec<K> = self.tier.keys.read(std::slice::from_ref(&places), &work.depot)?;
                let codes: Vec<Code> = places.clone().map(|place| states.of(place).code()).collect();
                let extras = extras.get(shares.locals(places)).unwrap_or_default();
                Ok((own[task.start], encode_sorted(&keys, &codes, extras)?))
            })?;
            work.table().add_blocks(round.len(), packed)?;
        }
        Ok(())
    }
}
