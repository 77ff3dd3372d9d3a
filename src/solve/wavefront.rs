//! Retrograde analysis of a tier with cycles, by counting down successors, one remoteness at a time.
//!
//! Each position counts its moves that are not yet known to lose. It is won by the first move that
//! is found to win, and lost when the count reaches 0. Since values are found in order of remoteness,
//! that is the fastest win and the slowest loss. Whatever is left at the end is a draw.

use super::snapshot::{self, Wave};
use super::states::{Flagged, State, States};
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::game::Value;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::parallel;
use crate::runtime::ranks::Mail;
use crate::table::Code;

/// Positions whose predecessors' cache misses overlap.
const BATCH: usize = 32;

/// Appends the moves within the tier that lead to a position, as their origins.
pub(super) type Predecessors<'a> = dyn Fn(usize, &mut Vec<Flagged>) + Sync + 'a;

pub(super) struct Wavefront<'a, S> {
    pub(super) states: &'a States<'a, S>,
    pub(super) predecessors: &'a Predecessors<'a>,
    /// Hears of positions as they are dealt with, and may stop the work.
    pub(super) progress: &'a (dyn Fn(u64) -> Result<()> + Sync),
    /// The memory in use beside the wave's lists.
    pub(super) bytes: u64,
    pub(super) work: &'a Workspace<'a>,
}

impl<S: State> Wavefront<'_, S> {
    /// Settles every position that is not a draw. Collective.
    pub(super) fn settle(&self, mut wave: Wave) -> Result<()> {
        let Self { states, work, .. } = *self;
        loop {
            let next = match wave.exits.0.first_key_value() {
                _ if !wave.frontier.is_empty() => Some(wave.plies.saturating_add(1)),
                first => first.map(|(&plies, _)| plies),
            };
            let Some(plies) = work.ranks.gather(next)?.into_iter().flatten().min() else { return Ok(()) };
            check_remoteness::<S>(plies)?;
            snapshot::save_if_due(&wave, states, work)?;
            let purpose = "working backward through the game's cycles";
            work.require(self.bytes + wave.bytes(), purpose, &mut || snapshot::save(&wave, states, work))?;

            wave.frontier = self.advance(std::mem::take(&mut wave.frontier), plies)?;
            let mut exits = wave.exits.0.remove(&plies).unwrap_or_default();
            exits.iter_mut().for_each(|news| news.retain(|&news| hear(states, news, plies)));
            wave.frontier.extend(exits);
            wave.frontier.retain(|part| !part.is_empty());
            wave.plies = plies;
        }
    }

    /// Tells the predecessors of the positions that were settled one ply before, and gives those that this settles.
    fn advance(&self, mut frontier: Vec<Vec<Flagged>>, plies: u32) -> Result<Vec<Vec<Flagged>>> {
        /// A round ends in an exchange, and frees its part of the frontier.
        const ROUND_A_THREAD: usize = 1 << 15;
        let (threads, mut settled) = (rayon::current_num_threads(), Vec::new());
        while self.work.ranks.any(!frontier.is_empty())? {
            let (mut round, mut count) = (Vec::new(), 0);
            while let Some(part) = (count < threads * ROUND_A_THREAD).then(|| frontier.pop()).flatten() {
                count += part.len();
                round.push(part);
            }
            // Near positions have near predecessors, so in order they miss the cache far less.
            let mut round = round.concat();
            parallel::sort(&mut round);
            let length = (count / (16 * threads)).clamp(256, 1 << 12);
            let spread = parallel::map(count, length, &|run| {
                (self.progress)(run.len() as u64).map(|()| self.spread(&round[run], plies))
            })?;
            let (here, mail): (Vec<_>, Vec<_>) = spread.into_iter().unzip();
            let pieces = self.work.ranks.deliver(mail)?;
            let posted = parallel::map(pieces.len(), 1, &|run| {
                let (mut news, mut settled) = (Vec::new(), Vec::new());
                for batch in pieces[run.start].chunks(8 * BATCH * size_of::<Flagged>()) {
                    news.clear();
                    news.extend(words(batch).map(Flagged));
                    self.hear_all(&news, plies, &mut settled);
                }
                Ok(settled)
            })?;
            settled.extend(here.into_iter().chain(posted).map(|list| list.as_slice().to_vec()));
        }
        Ok(settled)
    }

    /// Gives the positions settled, if this rank is alone, or else the news for each rank.
    fn spread(&self, found: &[Flagged], plies: u32) -> (Vec<Flagged>, Mail) {
        let (mut settled, mut news, mut mail) = (Vec::new(), Vec::new(), self.work.ranks.empty_mail());
        for batch in found.chunks(BATCH) {
            news.clear();
            for position in batch {
                let known = news.len();
                (self.predecessors)(position.place(), &mut news);
                for origin in &mut news[known..] {
                    *origin = Flagged::new(origin.place(), origin.flag() == position.flag());
                }
            }
            if mail.len() == 1 {
                self.hear_all(&news, plies, &mut settled);
            } else {
                // This rank's own news is posted too, which costs less than a branch that cannot be foreseen.
                news.iter()
                    .for_each(|news| put_word(&mut mail[self.states.shares.owner(news.place())], news.0));
            }
        }
        (settled, mail)
    }

    fn hear_all(&self, news: &[Flagged], plies: u32, settled: &mut Vec<Flagged>) {
        news.iter().for_each(|news| self.states.prefetch(news.place()));
        settled.extend(news.iter().filter(|&&news| hear(self.states, news, plies)));
    }
}

pub(super) fn check_remoteness<S: State>(plies: u32) -> Result<()> {
    if plies <= S::LIMIT / 2 {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "the game can last over {} plies, which is this engine's limit",
        S::LIMIT / 2
    )))
}

/// Tells a position that one of its moves wins or loses in `plies`, and says whether that settles it.
#[inline]
fn hear<S: State>(states: &States<S>, news: Flagged, plies: u32) -> bool {
    debug_assert!((1..=S::LIMIT / 2).contains(&plies), "the remoteness fits a state");
    let state = states.of(news.place());
    loop {
        let open = state.get();
        let next = match open {
            _ if open >= S::SETTLED => return false,
            _ if news.flag() => S::SETTLED + Code::of(Value::Win(plies)).0,
            ..=1 => S::SETTLED + Code::of(Value::Loss(plies)).0,
            _ => open - 1,
        };
        if state.replace(open, next) {
            return next >= S::SETTLED;
        }
    }
}
