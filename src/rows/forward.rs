//! Sweeps from the first tier to the last, which find the positions that play reaches, and how soon.
//!
//! They are the sweeps that solve, with un-moves for moves. A byte is 0 where play does not come, and
//! otherwise greater the sooner it does.

use std::sync::Arc;

use super::circuit::Node;
use super::cycles::{self, Meaning, TASK_PAGES};
use super::lifetimes::Lifetimes;
use super::numbering::{Numbering, Place};
use super::page::Page;
use super::ruleset::{Ruleset, move_gates};
use super::shelf::{Backing, Shelf};
use super::steps::{Bytes, Steps};
use super::stored::RowEnds;
use super::sweeper::{Sweeper, Taking};
use super::truth::Truths;
use crate::error::Result;
use crate::runtime::depot::Depot;
use crate::runtime::{Job, parallel};

/// The byte of a root, if plies are counted. Each ply takes one off.
pub(super) const AT_ROOT: u8 = 254;
/// The byte of the last ply that fits.
pub(super) const FURTHEST: u8 = 2;
/// In a component with cycles, a position from which play does not go on.
const FINISHED: u8 = 1;

pub(super) const WALKING: &str = "walking the reachable positions";

pub(super) struct Forward {
    pub(super) steps: Steps,
    lifetimes: Lifetimes,
    roots: Vec<Place>,
    /// What a ply takes off a byte.
    ply: u8,
}

/// Looks at a page of depths, with the truths of its tier.
pub(super) type Visit<'a, T> = dyn Fn(&mut T, usize, usize, &Page, &mut RowEnds) -> Result<()> + Sync + 'a;

struct Spilled(Depot);

impl Backing for Spilled {
    fn save(&self, tier: usize, page: usize, bytes: &[u8]) -> Result<()> {
        self.0.keep(tier, page as u64, bytes.to_vec().into())
    }

    fn load(&self, tier: usize, page: usize, mut blank: Page) -> Result<Page> {
        let kept = self.0.recall(tier, page as u64)?.filter(|bytes| bytes.len() == blank.bytes().len());
        blank.bytes_mut().copy_from_slice(&kept.ok_or_else(|| self.0.damaged())?);
        Ok(blank)
    }

    fn forget(&self, tier: usize) {
        self.0.forget(tier);
    }
}

impl Forward {
    /// From the numbering's roots. `rules` are its own, with any further `gates` that the visitor asks about.
    pub(super) fn new(
        numbering: Arc<Numbering>,
        mut rules: Ruleset,
        gates: Vec<Node>,
        counts_plies: bool,
    ) -> Self {
        let unmoves = rules.unmoves();
        let gates: Vec<Node> = move_gates(&unmoves).chain(rules.end_gates()).chain(gates).collect();
        let steps =
            Steps::new(Truths::new(numbering.clone(), rules.circuit, gates).into(), &unmoves, Bytes::Depths);
        let lifetimes = Lifetimes::forward(
            &numbering,
            steps.bytes(),
            steps.by_mover[0].len().max(steps.by_mover[1].len()),
        );
        let roots =
            numbering.roots.iter().filter_map(|(board, mover)| numbering.place_of(board, *mover)).collect();
        Self { steps, lifetimes, roots, ply: counts_plies.into() }
    }

    fn ends(&self, tier: usize) -> RowEnds<'_> {
        RowEnds::new(&self.steps.truths, self.steps.numbering().tiers[tier].mover, false, self.steps.kernels)
    }

    #[inline(always)]
    fn one_ply_on(&self, best: u8) -> u8 {
        if best < FURTHEST + self.ply { 0 } else { best - self.ply }
    }

    /// Gives the finished positions of a page, and its padding, this byte.
    fn mark_finished(&self, tier: usize, page: usize, depths: &mut Page, ends: &mut RowEnds, mark: u8) {
        let (block, mut closed) = (self.steps.numbering().block_of_page(tier, page), Vec::new());
        ends.truths.enter(block);
        for (row, depths) in block.rows_on(page).zip(depths.bytes_mut().chunks_exact_mut(block.stride())) {
            closed.clear();
            closed.extend(ends.open(block, row).iter().map(|word| !word));
            self.steps.kernels.set(depths, &closed, mark);
        }
    }

    /// Visits every page, and gives `gather` the visitors' findings in the order of the pages.
    pub(super) fn walk<T: Default + Send>(
        &self,
        room: u64,
        job: &Job,
        visit: &Visit<T>,
        gather: &mut dyn FnMut(T),
    ) -> Result<()> {
        const ROUND: usize = 1024;
        let numbering = self.steps.numbering();
        job.require_memory(self.lifetimes.least_bytes, WALKING)?;
        job.begin(WALKING, Some(numbering.numbers()));
        let spilled = Spilled(Depot::passing(job));
        // Whatever is put there has been found not to fit.
        spilled.0.reserve(u64::MAX)?;
        let shelf = Shelf::new(numbering, &spilled, room.saturating_sub(self.lifetimes.fixed_bytes));
        for component in numbering.components() {
            if numbering.has_cycles(&component) {
                cycles::settle(&self.steps, &shelf, component.clone(), self, job)?;
            }
            for tier in component.clone() {
                let count = numbering.tiers[tier].pages;
                for first in (0..count).step_by(ROUND) {
                    let sweep = |pages: std::ops::Range<usize>| {
                        self.sweep(&shelf, tier, first + pages.start..first + pages.end, visit, job)
                    };
                    parallel::map(ROUND.min(count - first), TASK_PAGES, &sweep)?
                        .into_iter()
                        .for_each(&mut *gather);
                }
            }
            self.lifetimes.ending_with(&component).for_each(|tier| shelf.forget(tier));
            shelf.make_room(0)?;
        }
        Ok(())
    }

    fn sweep<T: Default>(
        &self,
        shelf: &Shelf,
        tier: usize,
        pages: std::ops::Range<usize>,
        visit: &Visit<T>,
        job: &Job,
    ) -> Result<T> {
        let (mut sweeper, mut ends) = (Sweeper::new(&self.steps, shelf, tier, Taking::All), self.ends(tier));
        let mut found = T::default();
        for page in pages {
            let mut depths = self.seeded(tier, page, shelf.blank(tier, page));
            sweeper.sweep(sweeper.route(page), &mut depths, None)?;
            self.steps.kernels.vectorised(
                #[inline(always)]
                || depths.bytes_mut().iter_mut().for_each(|byte| *byte = self.one_ply_on(*byte)),
            );
            visit(&mut found, tier, page, &depths, &mut ends)?;
            self.mark_finished(tier, page, &mut depths, &mut ends, 0);
            shelf.put(tier, page, depths)?;
            job.advance(self.steps.numbering().block_of_page(tier, page).numbers_on(page) as u64)?;
        }
        Ok(found)
    }
}

impl Meaning for Forward {
    fn first_guess(&self, tier: usize, page: usize, mut depths: Page) -> Page {
        self.mark_finished(tier, page, &mut depths, &mut self.ends(tier), FINISHED);
        depths
    }

    fn seeded(&self, tier: usize, page: usize, mut depths: Page) -> Page {
        for root in self.roots.iter().filter(|root| root.tier == tier && root.on_page().0 == page) {
            depths.bytes_mut()[root.on_page().1] = AT_ROOT + 1;
        }
        depths
    }

    fn revise(&self, _: usize, best: &mut [u8], before: &[u8]) -> bool {
        let revised = |best, before| if before == FINISHED { FINISHED } else { self.one_ply_on(best) };
        self.steps.kernels.revise(best, before, revised)
    }
}

/// For each player to move, the gate of the live positions.
pub(super) fn live_gates(rules: &mut Ruleset) -> [Node; 2] {
    [0, 1].map(|mover| {
        let has_move = rules.circuit.any(rules.moves[mover].iter().map(|one| one.applies));
        let is_over = rules.circuit.any(rules.ends[mover].by_outcome);
        let goes_on = rules.circuit.not(is_over);
        rules.circuit.all([goes_on, has_move])
    })
}
