//! Rechecking some of a table's positions, through ordinary look-ups.

use super::Verified;
use crate::error::Result;
use crate::probe::Solution;
use crate::runtime::{Job, parallel};

/// Entries that are drawn, sorted and rechecked together.
const ROUND: u64 = 1 << 16;

impl Solution {
    /// Rechecks about `count` positions, drawn from all over the table. A table that has no more
    /// entries than that has each of them rechecked once.
    pub fn verify_sample(&self, count: u64, seed: u64, job: &Job) -> Result<Verified> {
        self.verify_checksums(job)?;
        self.recheck(&self.root()?)?;
        let stored = self.stored_positions();
        job.begin("rechecking a sample", Some(count.min(stored)));
        let positions = if count < stored {
            // A table can be all gaps and finished positions, so the draws are bounded too.
            self.recheck_drawn(count, count.saturating_mul(1000), &mut fastrand::Rng::with_seed(seed), job)?
        } else {
            let round = |first: u64| self.recheck_entries((first..stored.min(first + ROUND)).collect(), job);
            (0..stored).step_by(ROUND as usize).map(round).sum::<Result<u64>>()?
        };
        Ok(Verified { positions })
    }

    /// Rechecks the root, one random game from it and a few entries, in a small part of the time that solving takes.
    pub(crate) fn spot_check(&self, job: &Job) -> Result<()> {
        const LONGEST_LINE: usize = 24;
        let (solution, count) = (self.within(job), (self.stored_positions() >> 24).clamp(16, 1024));
        job.begin("holding the table against the rules", None);
        let mut rng = fastrand::Rng::with_seed(0);
        std::iter::successors(Some(self.root()?), |last| {
            self.rules().random_move(last, &mut |moves| rng.usize(..moves))
        })
        .take(LONGEST_LINE)
        .try_for_each(|position| solution.recheck(&position))?;
        solution.recheck_drawn(count, 8 * count, &mut rng, job).map(drop)
    }

    fn recheck_drawn(
        &self,
        count: u64,
        mut draws_left: u64,
        rng: &mut fastrand::Rng,
        job: &Job,
    ) -> Result<u64> {
        let (stored, mut positions) = (self.stored_positions(), 0);
        while positions < count && draws_left > 0 && stored > 0 {
            let draws = (count - positions).min(ROUND);
            positions += self.recheck_entries((0..draws).map(|_| rng.u64(..stored)).collect(), job)?;
            draws_left = draws_left.saturating_sub(draws);
        }
        Ok(positions)
    }

    /// Counts the entries that have a live position.
    fn recheck_entries(&self, mut entries: Vec<u64>, job: &Job) -> Result<u64> {
        entries.sort_unstable();
        let recheck = |&entry: &u64| match self.position_at(entry)? {
            Some(position) => self.recheck(&position).and(job.advance(1)).map(|()| 1),
            None => job.check().map(|()| 0),
        };
        let counts =
            parallel::map(entries.len(), 64, &|run| entries[run].iter().map(recheck).sum::<Result<u64>>())?;
        Ok(counts.iter().sum())
    }
}
