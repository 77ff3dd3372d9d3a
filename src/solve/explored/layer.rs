//! Backward induction in a tier that every move leaves. It streams from the depot to the table, so it may be of any size.

use std::ops::Range;

use super::survey::{Backward, CHUNK};
use crate::error::Result;
use crate::game::Key;
use crate::runtime::parallel;
use crate::table::{Code, SORTED_BLOCK, encode_sorted, score_extra};

impl<K: Key> Backward<'_, K> {
    /// The places in the tier of a block of the table.
    pub(super) fn places_of(&self, block: usize) -> Range<usize> {
        block * SORTED_BLOCK..self.tier.keys.len().min((block + 1) * SORTED_BLOCK)
    }

    /// Collective.
    pub(super) fn solve_layer(&mut self) -> Result<()> {
        let (work, count) = (self.work, self.tier.keys.len());
        let (mut first, blocks) = (work.table().open_blocks(), count.div_ceil(SORTED_BLOCK));
        work.job.advance(count.min(first * SORTED_BLOCK) as u64)?;
        while first < blocks {
            let round = first..blocks.min(first + self.round_pages(0)? * work.ranks.count);
            let own: Vec<usize> = round.clone().skip(work.ranks.own).step_by(work.ranks.count).collect();
            let places: Vec<_> = own.iter().map(|&block| self.places_of(block)).collect();
            let keys: Vec<K> = self.tier.keys.read(&places, &work.depot)?;
            let (chunks, has_grundy) = (self.survey(&keys)?, self.has_grundy);
            let packed = parallel::map(keys.len(), SORTED_BLOCK, &|run| {
                let summaries = chunks[run.start / CHUNK..run.end.div_ceil(CHUNK)]
                    .iter()
                    .flat_map(|chunk| &chunk.summaries);
                let codes: Vec<Code> =
                    summaries.clone().map(|summary| summary.best_exit.map_or(Code::DRAW, Code::of)).collect();
                let extras: Vec<u32> = summaries
                    .filter_map(|summary| match has_grundy {
                        true => Some(summary.reached.least_unreached()),
                        false => summary.best_score.map(score_extra),
                    })
                    .collect();
                Ok((own[run.start / SORTED_BLOCK], encode_sorted(&keys[run], &codes, &extras)?))
            })?;
            drop((keys, chunks));
            work.table().add_blocks(round.len(), packed)?;
            work.job.advance((self.places_of(round.end - 1).end - first * SORTED_BLOCK) as u64)?;
            work.save_if_due()?;
            first = round.end;
        }
        Ok(())
    }
}
