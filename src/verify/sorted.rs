//! The full check of a sorted table. Later tiers are in memory as far as they fit, and are otherwise read in order.

use std::collections::BTreeSet;

use super::Checks;
use crate::error::Result;
use crate::game::capability::margin_before_move;
use crate::game::{Key, Successor, Value};
use crate::keys::{Found, Grundy, Lookup, SortedTier, put_key};
use crate::probe::Solution;
use crate::runtime::bytes::words;
use crate::runtime::{Job, parallel};
use crate::table::{Code, SORTED_BLOCK, Tier, damaged, extra_score, score_extra};

/// Positions that a thread takes at a time.
const CHUNK: usize = 256;

/// A position whose successors are being gathered.
#[derive(Default)]
struct Tally {
    best: Option<Value>,
    reached: Grundy,
    is_scored: bool,
    best_score: Option<i32>,
    lacks_a_successor: bool,
}

impl Tally {
    fn add(&mut self, found: Found, extra_turn: bool) {
        self.lacks_a_successor |= found == Found::MISSING;
        if !self.lacks_a_successor {
            self.best = self.best.max(Some(found.code().value().before_move(extra_turn)));
            if self.is_scored {
                let score = margin_before_move(extra_score(found.extra()), extra_turn);
                self.best_score = self.best_score.max(Some(score));
            } else {
                self.reached.reach(found.extra());
            }
        }
    }

    /// The Grundy value or the score that the successors give, as a table holds it.
    fn extra(&self) -> u32 {
        self.best_score.map_or_else(|| self.reached.least_unreached(), score_extra)
    }
}

struct Checker<'a, K> {
    game: &'a dyn Checks<K>,
    solution: &'a Solution,
    lookup: Lookup<K>,
    /// The tiers that the moves of the last round led into.
    wanted: BTreeSet<u32>,
    moves_a_position: u64,
    job: &'a Job,
}

pub(super) fn verify<K: Key>(game: &dyn Checks<K>, solution: &Solution, job: &Job) -> Result<u64> {
    let table = &*solution.table;
    job.begin("rechecking values", Some(table.count()));
    let (lookup, wanted) = (Lookup::new(&job.alone()), BTreeSet::new());
    let mut checker = Checker { game, solution, lookup, wanted, moves_a_position: 32, job };
    table.tiers.iter().rev().try_for_each(|tier| checker.check_tier(tier)).map(|()| table.count())
}

impl<K: Key> Checker<'_, K> {
    fn check_tier(&mut self, tier: &Tier) -> Result<()> {
        let (table, mut first, mut last_key) = (&self.solution.table, 0, None);
        let malformed = || table.refuse(damaged("it holds a key that is malformed or out of order"));
        // The first round is short, and shows which tiers are wanted.
        let (mut length, mut key_bytes) = (1, 0);
        while first < tier.blocks as usize {
            let (mut keys, mut said) = (Vec::new(), Vec::new());
            for number in first..(tier.blocks as usize).min(first + length) {
                let block = table.sorted_block(tier, number)?;
                if table.first_key(tier, number)? != block.key(0) {
                    return Err(malformed());
                }
                for place in 0..block.codes.len() {
                    let key =
                        K::read(block.key(place)).filter(|key| keys.last().or(last_key.as_ref()) < Some(key));
                    keys.push(key.ok_or_else(malformed)?);
                    said.push((block.codes[place], block.extras.get(place).copied()));
                }
            }
            self.check(&keys, &said)?;
            key_bytes = key_bytes.max((keys.iter().map(K::footprint).sum::<usize>() / keys.len()) as u64);
            (first, last_key) = (first + length, keys.pop());
            if first < tier.blocks as usize {
                length = self.prepare(key_bytes)?;
            }
        }
        Ok(())
    }

    /// Holds the wanted tiers that fit, and says how many blocks the next round may have.
    fn prepare(&mut self, key_bytes: u64) -> Result<usize> {
        let (table, room, wanted) = (&self.solution.table, self.job.room(), &self.wanted);
        let mut is_short = false;
        self.lookup.keep_only(&|held| wanted.contains(&held));
        for tier in wanted.iter().filter_map(|&number| table.tier(number)) {
            let bytes =
                SortedTier::<K>::memory(tier.count(), key_bytes, table.has_extras(), &Default::default());
            if !self.lookup.held.contains_key(&tier.number()) {
                match bytes <= (room - room / 4).saturating_sub(self.lookup.bytes()) {
                    true => self.lookup.hold(table, tier.number(), bytes)?,
                    false => is_short = true,
                }
            }
        }
        let each = key_bytes + 64 + self.moves_a_position * Lookup::<K>::question_bytes(key_bytes);
        let blocks = (room - self.lookup.bytes()) / 4 * 3 / each / SORTED_BLOCK as u64;
        Ok((blocks as usize).clamp(1, if is_short { 1 << 12 } else { 16 * rayon::current_num_threads() }))
    }

    fn check(&mut self, keys: &[K], said: &[(Code, Option<u32>)]) -> Result<()> {
        let begun = parallel::map(keys.len(), CHUNK, &|run| {
            let (mut tallies, mut successors, mut tiers) = (Vec::new(), Vec::new(), BTreeSet::new());
            let (mut asked, mut questions, mut moves) = (Vec::new(), Vec::new(), 0);
            for key in &keys[run.clone()] {
                let mut tally = Tally { is_scored: self.solution.table.header.scored, ..Tally::default() };
                self.game.plain_successors(key, &mut successors);
                moves += successors.len();
                if tally.is_scored && successors.iter().any(|next| matches!(next, Successor::Finished(_))) {
                    tally.best_score = self.game.best_final_margin(key)?;
                }
                for successor in successors.drain(..) {
                    match successor {
                        Successor::Finished(value) => {
                            tally.reached.finish(value);
                            tally.best = tally.best.max(Some(value));
                        }
                        Successor::Live { key, tier, extra_turn } => {
                            tiers.insert(tier);
                            if let Ok(held) = self.lookup.locate(tier, &key) {
                                tally.add(Found::at(held, held.find(&key)), extra_turn);
                            } else {
                                put_key(&mut questions, tier, &key);
                                asked.push((tallies.len() as u16, extra_turn));
                            }
                        }
                    }
                }
                tallies.push(tally);
            }
            self.job.advance(run.len() as u64).map(|()| ((tallies, asked, tiers, moves), vec![questions]))
        })?;
        let (chunks, questions): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
        self.wanted = chunks.iter().flat_map(|(_, _, tiers, _)| tiers).copied().collect();
        self.moves_a_position =
            (chunks.iter().map(|(.., moves)| moves).sum::<usize>() * 5 / 4 / keys.len()) as u64 + 1;
        self.wanted.iter().for_each(|&tier| self.lookup.leave_filed(self.solution.table.clone(), tier));
        let answers = self.lookup.ask(questions)?;
        for ((first, (mut tallies, asked, ..)), answers) in (0..).step_by(CHUNK).zip(chunks).zip(answers) {
            for ((place, extra_turn), found) in asked.into_iter().zip(words(&answers[0])) {
                tallies[usize::from(place)].add(Found(found), extra_turn);
            }
            for (place, tally) in (first..).zip(tallies) {
                let (code, extra): (Code, Option<u32>) = said[place];
                if tally.lacks_a_successor
                    || tally.best != Some(code.value())
                    || extra.is_some_and(|said| said != tally.extra())
                {
                    let position = self
                        .game
                        .keyed_position(&keys[place])
                        .ok_or_else(|| self.solution.malformed_key())?;
                    return Err(self.solution.explain(&position));
                }
            }
        }
        Ok(())
    }
}
