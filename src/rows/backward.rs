//! Solving pages, from the last tier to the first.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::cycles::{self, Meaning};
use super::lifetimes::Lifetimes;
use super::numbering::Numbering;
use super::page::Page;
use super::ruleset::move_gates;
use super::shelf::{Backing, Shelf};
use super::steps::{Bytes, Steps};
use super::stored::{PageReader, RowEnds};
use super::sweeper::{Sweeper, Taking};
use super::truth::Truths;
use super::worth;
use crate::error::Result;
use crate::runtime::Job;

/// A game's moves, ready for sweeps that find values.
pub(crate) struct Backward {
    steps: Steps,
    pub(crate) reader: PageReader,
    pub(crate) lifetimes: Lifetimes,
}

/// The work on one table.
pub(crate) struct Solving<'a> {
    game: &'a Backward,
    shelf: Shelf<'a>,
    /// By tier, those that read it, ascending.
    readers: Vec<Vec<usize>>,
    /// The tiers that may be on the shelf, each after its next reader. The first is wanted last.
    shelved: BTreeSet<[usize; 2]>,
}

impl Backward {
    pub(super) fn new(numbering: Arc<Numbering>, is_misere: bool) -> Self {
        let rules = &numbering.rules;
        let gates = move_gates(&rules.moves).chain(rules.end_gates());
        let truths = Arc::new(Truths::new(numbering.clone(), rules.circuit.clone(), gates));
        let steps = Steps::new(truths.clone(), &rules.moves, Bytes::Worths { is_misere });
        let lifetimes = Lifetimes::backward(
            &numbering,
            steps.bytes(),
            steps.by_mover[0].len().max(steps.by_mover[1].len()),
        );
        Self { reader: PageReader { truths, is_misere, kernels: steps.kernels }, steps, lifetimes }
    }

    /// `room` is for all that a solve holds, and `backing` has the pages that were solved.
    pub(crate) fn begin<'a>(&'a self, backing: &'a dyn Backing, room: u64) -> Solving<'a> {
        let shelf =
            Shelf::new(self.steps.numbering(), backing, room.saturating_sub(self.lifetimes.fixed_bytes));
        let tiers = &self.steps.numbering().tiers;
        let mut readers = vec![Vec::new(); tiers.len()];
        for (reader, tier) in tiers.iter().enumerate() {
            tier.later.iter().for_each(|&later| readers[later].push(reader));
        }
        Solving { game: self, shelf, readers, shelved: BTreeSet::new() }
    }

    fn ends(&self, tier: usize) -> RowEnds<'_> {
        let mover = self.steps.numbering().tiers[tier].mover;
        RowEnds::new(&self.steps.truths, mover, self.reader.is_misere, self.steps.kernels)
    }

    fn stuck(&self, tier: usize) -> u8 {
        let (numbering, mover) = (self.steps.numbering(), self.steps.numbering().tiers[tier].mover);
        worth::of_end(numbering.rules.ends[mover.index()].stuck, mover, self.reader.is_misere)
    }
}

impl Meaning for Backward {
    fn first_guess(&self, tier: usize, page: usize, mut values: Page) -> Page {
        let (block, mut ends) = (self.steps.numbering().block_of_page(tier, page), self.ends(tier));
        values.bytes_mut().fill(worth::LOST);
        ends.truths.enter(block);
        for (row, values) in block.rows_on(page).zip(values.bytes_mut().chunks_exact_mut(block.stride())) {
            self.steps.kernels.set(values, ends.open(block, row), worth::DRAW);
            ends.fill_in(values);
        }
        values
    }

    fn seeded(&self, _: usize, _: usize, blank: Page) -> Page {
        blank
    }

    fn revise(&self, tier: usize, best: &mut [u8], before: &[u8]) -> bool {
        let stuck = self.stuck(tier);
        self.steps.kernels.revise(best, before, move |best, before| {
            let aged = worth::aged(best, stuck);
            if worth::is_finished(before) { before } else { aged }
        })
    }
}

impl Solving<'_> {
    /// The memory for pages that a component cannot do without.
    pub(crate) fn least_bytes(&self, component: &Range<usize>) -> u64 {
        cycles::memory(self.game.steps.numbering(), component)
    }

    /// Must come before any page of a component is solved.
    pub(crate) fn enter(&mut self, component: Range<usize>, job: &Job) -> Result<()> {
        let (numbering, own) =
            (self.game.steps.numbering(), &self.game.steps.numbering().tiers[component.start]);
        if numbering.has_cycles(&component) {
            return cycles::settle(&self.game.steps, &self.shelf, component, self.game, job);
        }
        // A page that finds no room is read again for each use. The future is known, so Belady's rule says what goes.
        let wanted =
            own.later.iter().chain([&component.start]).map(|&tier| self.shelf.absent_bytes(tier)).sum();
        while self.shelf.is_short_of(wanted)
            && let Some(&[reader, tier]) = self.shelved.first()
            && reader < component.start
        {
            self.shelved.pop_first();
            self.shelf.forget(tier);
        }
        Ok(())
    }

    /// Solves some pages of a tier, and gives `keep` what a table stores of each. It is false if a result may be too far off to fit.
    pub(crate) fn solve(
        &self,
        tier: usize,
        pages: &[usize],
        keep: &mut dyn FnMut(usize, &[u8]) -> Result<()>,
    ) -> Result<bool> {
        let Backward { steps, .. } = self.game;
        let (numbering, stuck) = (steps.numbering(), self.game.stuck(tier));
        let is_settled = numbering.has_cycles(&numbering.tiers[tier].component);
        let (mut sweeper, mut ends) =
            (Sweeper::new(steps, &self.shelf, tier, Taking::All), self.game.ends(tier));
        let (mut stored, mut fits) = (Vec::new(), true);
        for &page in pages {
            let mut values = self.shelf.blank(tier, page);
            if is_settled {
                values.bytes_mut().copy_from_slice(self.shelf.get(tier, page)?.bytes());
            } else {
                sweeper.sweep(sweeper.route(page), &mut values, None)?;
                steps.kernels.vectorised(
                    #[inline(always)]
                    || values.bytes_mut().iter_mut().for_each(|byte| *byte = worth::aged(*byte, stuck)),
                );
            }
            ends.pack(numbering.block_of_page(tier, page), page, &mut values, &mut stored);
            fits &= !steps.kernels.vectorised(
                #[inline(always)]
                || stored.iter().fold(false, |any, &byte| any | worth::is_at_the_limit(byte)),
            );
            keep(page, &stored)?;
            self.shelf.put(tier, page, values)?;
        }
        Ok(fits)
    }

    /// Frees what only this component and later ones read. Its tiers must be in the backing.
    pub(crate) fn leave(&mut self, component: Range<usize>) -> Result<()> {
        self.shelved.split_off(&[component.start, 0]);
        let read = self.game.steps.numbering().tiers[component.clone()].iter().flat_map(|tier| &tier.later);
        for tier in read.copied().chain(component.clone()) {
            let next_reader = self.readers[tier].iter().rfind(|&&reader| reader < component.start);
            self.shelved.extend(next_reader.map(|&reader| [reader, tier]));
        }
        self.game.lifetimes.ending_with(&component).for_each(|tier| self.shelf.forget(tier));
        self.shelf.make_room(0)
    }
}
