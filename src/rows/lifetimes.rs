//! How long each tier's pages are needed, and so how much memory sweeps take.

use std::ops::Range;

use super::cycles;
use super::numbering::Numbering;
use super::tiers::PAGE_BYTES;

pub(crate) struct Lifetimes {
    /// By a component's first tier, the tiers that no component after it reads.
    ending: Vec<Vec<usize>>,
    /// The memory in use beside the pages.
    pub(crate) fixed_bytes: u64,
    /// That, and what the largest component with cycles takes.
    pub(crate) least_bytes: u64,
    /// With this much, no page is read twice.
    pub(crate) ample_bytes: u64,
}

impl Lifetimes {
    pub(super) fn backward(numbering: &Numbering, step_bytes: u64, steps: usize) -> Self {
        let mut last_readers: Vec<usize> = (0..numbering.tiers.len()).collect();
        for (reader, tier) in numbering.tiers.iter().enumerate().rev() {
            tier.later.iter().for_each(|&later| last_readers[later] = reader);
        }
        Self::new(numbering, &last_readers, &mut numbering.components().rev(), step_bytes, steps)
    }

    pub(super) fn forward(numbering: &Numbering, step_bytes: u64, steps: usize) -> Self {
        let last_reader =
            |(own, tier): (usize, &super::tiers::Tier)| tier.later.iter().copied().fold(own, usize::max);
        let last_readers: Vec<usize> = numbering.tiers.iter().enumerate().map(last_reader).collect();
        Self::new(numbering, &last_readers, &mut numbering.components(), step_bytes, steps)
    }

    fn new(
        numbering: &Numbering,
        last_readers: &[usize],
        components: &mut dyn Iterator<Item = Range<usize>>,
        step_bytes: u64,
        steps: usize,
    ) -> Self {
        let (tiers, mut ending) = (&numbering.tiers, vec![Vec::new(); numbering.tiers.len()]);
        for (tier, &reader) in last_readers.iter().enumerate() {
            ending[tiers[reader].component.start].push(tier);
        }
        let (mut held, mut least, mut ample) = (0, 0, 0);
        for component in components {
            let own: u64 = tiers[component.clone()].iter().map(|tier| tier.bytes).sum();
            let working = cycles::memory(numbering, &component);
            (least, ample) = (least.max(working), ample.max(held + working.max(own)));
            held = held + own - ending[component.start].iter().map(|&tier| tiers[tier].bytes).sum::<u64>();
        }
        // Each step of each thread may have a page in hand.
        let in_hand = rayon::current_num_threads() * (steps.min(64) + 8) * PAGE_BYTES;
        let blocks =
            tiers.iter().map(|tier| tier.block_count).sum::<usize>() * size_of::<super::tiers::Block>();
        let fixed_bytes = step_bytes + (in_hand + blocks) as u64;
        Self { ending, fixed_bytes, least_bytes: fixed_bytes + least, ample_bytes: fixed_bytes + ample }
    }

    pub(super) fn ending_with(&self, component: &Range<usize>) -> impl Iterator<Item = usize> {
        self.ending[component.start].iter().copied()
    }
}
