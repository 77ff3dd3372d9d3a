//! The scores of a tier that has moves within it. Each position's is passed back once all its successors' are known.

use super::moves_within::Origins;
use super::survey::Backward;
use crate::error::Result;
use crate::game::Key;
use crate::game::capability::margin_before_move;
use crate::keys::PAGE;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::ranks::Shares;
use crate::solve::states::Flagged;
use crate::table::score_extra;

/// A position's best score so far, and how many of its moves are yet to be heard of.
#[derive(Clone, Copy)]
pub(super) struct OpenScore {
    pub(super) best: Option<i32>,
    pub(super) unheard: u32,
}

impl<K: Key> Backward<'_, K> {
    /// The scores of this rank's positions, as a table holds them. A cycle is an error. Collective.
    pub(super) fn settle_scores(
        &self,
        mut open: Vec<OpenScore>,
        origins: &Origins,
        shares: Shares,
    ) -> Result<Vec<u32>> {
        const ROUND: usize = 16 * PAGE;
        let (ranks, job) = (self.work.ranks, self.work.job);
        let mut ready: Vec<u32> =
            (0..).zip(&open).filter(|(_, own)| own.unheard == 0).map(|(local, _)| local).collect();
        let mut found = Vec::new();
        while ranks.any(!ready.is_empty())? {
            let mut mail = ranks.empty_mail();
            for target in ready.drain(ready.len().saturating_sub(ROUND)..) {
                let score = open[target as usize].best.unwrap_or(0);
                origins.append(target as usize, &mut found);
                for origin in found.drain(..) {
                    put_word(
                        &mut mail[shares.owner(origin.place())],
                        u64::from(score as u32) << 32 | origin.0,
                    );
                }
            }
            for word in ranks.deliver(vec![mail])?.iter().flat_map(|piece| words(piece)) {
                let (origin, score) = (Flagged(u64::from(word as u32)), (word >> 32) as i32);
                let local = shares.local(origin.place());
                let own = &mut open[local];
                own.best = own.best.max(Some(margin_before_move(score, origin.flag())));
                own.unheard -= 1;
                ready.extend((own.unheard == 0).then_some(local as u32));
            }
            job.check()?;
        }
        let stuck = open.iter().position(|own| own.unheard > 0).map(|local| shares.global(local) as u64);
        match ranks.least(stuck.unwrap_or(u64::MAX))? {
            u64::MAX => Ok(open.iter().map(|own| score_extra(own.best.unwrap_or(0))).collect()),
            place => {
                let places = place as usize..place as usize + 1;
                let keys: Vec<K> = self.tier.keys.read(std::slice::from_ref(&places), &self.work.depot)?;
                Err(self.rules.endless(&keys[0]))
            }
        }
    }
}
