//! The live positions that play reaches, as a bit for each byte of each page.

use std::sync::Arc;

use super::forward::{Forward, live_gates};
use super::gates::ones;
use super::numbering::{Numbering, Place};
use super::page::Page;
use super::stored::RowEnds;
use crate::error::Result;
use crate::runtime::Job;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::depot::Depot;

pub(crate) struct Reach {
    numbering: Arc<Numbering>,
    /// The bits, by tier and page.
    depot: Depot,
    /// Each page that has any, with how many it and all before it have.
    pages: Vec<([usize; 2], u64)>,
}

impl Reach {
    pub(crate) fn find(numbering: &Arc<Numbering>, job: &Job) -> Result<Self> {
        let mut rules = numbering.rules.clone();
        let live = live_gates(&mut rules);
        let forward = Forward::new(numbering.clone(), rules, live.to_vec(), false);
        // The depot outlives the job, which may be cancelled later.
        let depot = Depot::passing(&Job::with_memory(job.memory()).with_scratch_folder(job.scratch_folder()));
        depot.reserve(job.room() - job.room() / 4)?;
        let visit = |found: &mut Vec<_>, tier: usize, page: usize, depths: &Page, ends: &mut RowEnds| {
            let (block, mut mask) = (numbering.block_of_page(tier, page), vec![0; depths.bytes().len() / 64]);
            forward.steps.kernels.find(depths.bytes(), u8::MAX, &mut mask);
            ends.truths.enter(block);
            for (row, mask) in block.rows_on(page).zip(mask.chunks_mut(block.words())) {
                ends.truths.go_to(row);
                ends.truths.of(live[numbering.tiers[tier].mover.index()]).narrow(mask);
            }
            let count: u64 = mask.iter().map(|word| u64::from(word.count_ones())).sum();
            if count > 0 {
                let mut bytes = Vec::with_capacity(8 * mask.len());
                mask.iter().for_each(|&word| put_word(&mut bytes, word));
                depot.keep(tier, page as u64, bytes.into())?;
                found.push(([tier, page], count));
            }
            Ok(())
        };
        let (mut pages, mut total) = (Vec::new(), 0);
        forward.walk(job.room() - job.room() / 4, job, &visit, &mut |found| {
            pages.extend(found.into_iter().map(|(page, count)| (page, (total += count, total).1)));
        })?;
        Ok(Self { numbering: numbering.clone(), depot, pages })
    }

    pub(crate) fn count(&self) -> u64 {
        self.pages.last().map_or(0, |last| last.1)
    }

    pub(crate) fn has(&self, place: &Place) -> Result<bool> {
        let (page, byte) = place.on_page();
        Ok(self
            .depot
            .recall(place.tier, page as u64)?
            .is_some_and(|bits| bits[byte / 8] >> (byte % 8) & 1 == 1))
    }

    fn mask(&self, tier: usize, page: usize) -> Result<Vec<u64>> {
        Ok(self.depot.recall(tier, page as u64)?.map(|bits| words(&bits).collect()).unwrap_or_default())
    }

    pub(crate) fn on_page(&self, tier: usize, page: usize) -> Result<Vec<Place>> {
        Ok(ones(&self.mask(tier, page)?).map(|byte| self.numbering.place_on(tier, page, byte)).collect())
    }

    /// The position that has so many before it.
    pub(crate) fn at(&self, before: u64) -> Result<Option<Place>> {
        let Some(&([tier, page], end)) = self.pages.get(self.pages.partition_point(|one| one.1 <= before))
        else {
            return Ok(None);
        };
        let mut left = end - before;
        for (place, &word) in self.mask(tier, page)?.iter().enumerate().rev() {
            if let Some(skipped) = u64::from(word.count_ones()).checked_sub(left) {
                let byte = ones(&[word]).nth(skipped as usize);
                return Ok(byte.map(|byte| self.numbering.place_on(tier, page, 64 * place + byte)));
            }
            left -= u64::from(word.count_ones());
        }
        Ok(None)
    }
}
