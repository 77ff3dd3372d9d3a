//! The values and scores of a tier that has moves within it. A position passes its own back once all its successors' are known.

use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};

use super::moves_within::Origins;
use super::survey::{Backward, CHUNK, ExitSummary};
use crate::error::Result;
use crate::game::capability::margin_before_move;
use crate::game::{Key, Value};
use crate::keys::PAGE;
use crate::runtime::bytes::put_word;
use crate::runtime::memory::prefetch;
use crate::runtime::parallel;
use crate::solve::states::{Flagged, State, States};
use crate::table::{Code, score_extra};

/// A position's best value and best score so far, and how many of its moves are yet to be heard of.
pub(super) struct OpenScore {
    merit: AtomicI32,
    score: AtomicI32,
    pub(super) unheard: AtomicU32,
}

/// A value as a number that is greater the better it is. 32 bits keep an open score small, and no tier has a longer line.
fn merit(value: Value) -> i32 {
    match value {
        Value::Win(plies) => i32::MAX - plies as i32,
        Value::Loss(plies) => plies as i32 - i32::MAX,
        Value::Draw => 0,
    }
}

/// What a move is worth to the position that it is made from.
#[derive(Clone, Copy)]
struct News {
    origin: usize,
    merit: i32,
    score: i32,
}

impl OpenScore {
    pub(super) fn new(exits: &ExitSummary) -> Self {
        Self {
            merit: exits.best_exit.map_or(i32::MIN, merit).into(),
            score: exits.best_score.unwrap_or(i32::MIN).into(),
            unheard: 0.into(),
        }
    }

    fn value(&self) -> Value {
        match self.merit.load(Relaxed) {
            0 => Value::Draw,
            merit @ 1.. => Value::Win(i32::MAX.abs_diff(merit)),
            merit => Value::Loss(merit.abs_diff(-i32::MAX)),
        }
    }

    fn news_for(&self, origin: Flagged) -> News {
        News {
            origin: origin.place(),
            merit: merit(self.value().before_move(origin.flag())),
            score: margin_before_move(self.score.load(Relaxed), origin.flag()),
        }
    }

    /// Says whether that was the last of its moves.
    fn hear(&self, news: News) -> bool {
        self.merit.fetch_max(news.merit, Relaxed);
        self.score.fetch_max(news.score, Relaxed);
        self.unheard.fetch_sub(1, Relaxed) == 1
    }
}

impl News {
    fn write(self, mail: &mut Vec<u8>) {
        put_word(mail, self.origin as u64);
        put_word(mail, u64::from(self.merit as u32) << 32 | u64::from(self.score as u32));
    }

    fn read(piece: &[u8]) -> Vec<Self> {
        let read = |words: &[[u8; 8]; 2]| {
            let [origin, worth] = words.map(u64::from_le_bytes);
            Self { origin: origin as usize, merit: (worth >> 32) as i32, score: worth as i32 }
        };
        piece.as_chunks().0.as_chunks().0.iter().map(read).collect()
    }
}

impl<K: Key> Backward<'_, K> {
    /// Settles the states of this rank's positions, and gives their scores as a table holds them. A cycle is an error. Collective.
    pub(super) fn settle_scores(
        &self,
        open: &[OpenScore],
        origins: &Origins,
        states: &States<AtomicU32>,
    ) -> Result<Vec<u32>> {
        const ROUND: usize = 16 * PAGE;
        let (ranks, shares) = (self.work.ranks, states.shares);
        let is_ready = |own: &OpenScore| own.unheard.load(Relaxed) == 0;
        let hear_all = |news: Vec<News>| -> Vec<u32> {
            news.iter().for_each(|news| prefetch(open, shares.local(news.origin)));
            let last = news.into_iter().filter(|&news| open[shares.local(news.origin)].hear(news));
            last.map(|news| shares.local(news.origin) as u32).collect()
        };
        let mut ready: Vec<u32> =
            (0..).zip(open).filter(|(_, own)| is_ready(own)).map(|(local, _)| local).collect();
        while ranks.any(!ready.is_empty())? {
            let round = ready.split_off(ready.len().saturating_sub(ROUND));
            let told = parallel::map(round.len(), CHUNK, &|run| {
                let (mut found, mut here, mut mail) = (Vec::new(), Vec::new(), ranks.empty_mail());
                for target in round[run].iter().map(|&target| target as usize) {
                    let code = Code::of(open[target].value());
                    states.of(shares.global(target)).set(AtomicU32::SETTLED + code.0);
                    origins.append(target, &mut found);
                    for news in found.drain(..).map(|origin| open[target].news_for(origin)) {
                        match shares.owner(news.origin) {
                            owner if owner == ranks.own => here.push(news),
                            owner => news.write(&mut mail[owner]),
                        }
                    }
                }
                self.work.job.check().map(|()| (hear_all(here), mail))
            })?;
            let (settled, mail): (Vec<_>, Vec<_>) = told.into_iter().unzip();
            let pieces = ranks.deliver(mail)?;
            let posted = parallel::map(pieces.len(), 1, &|run| Ok(hear_all(News::read(&pieces[run.start]))))?;
            ready.extend(settled.into_iter().chain(posted).flatten());
        }
        let stuck = open.iter().position(|own| !is_ready(own)).map(|local| shares.global(local) as u64);
        match ranks.least(stuck.unwrap_or(u64::MAX))? {
            u64::MAX => Ok(open.iter().map(|own| score_extra(own.score.load(Relaxed))).collect()),
            place => {
                let places = place as usize..place as usize + 1;
                let keys: Vec<K> = self.tier.keys.read(std::slice::from_ref(&places), &self.work.depot)?;
                Err(self.rules.endless(&keys[0]))
            }
        }
    }
}
