//! The sweep itself: each byte of a page is raised to the greatest that a step brings it.

use std::ops::Range;
use std::sync::Arc;

use super::circuit::{INNER, Node, OUTER};
use super::page::Page;
use super::shelf::Shelf;
use super::steps::{AlongRow, ENDING, Steps, Transfer};
use super::tiers::Block;
use super::truth::{RowTruths, Truth};
use crate::error::Result;
use crate::game::Player;

/// The rows that take each step together, which should stay in the nearest cache.
const BATCH_BYTES: usize = 16 << 10;

/// Which steps a sweep takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Taking {
    All,
    /// Those that lead out of the tier's component.
    Exits,
    Within,
}

/// A step on its way down the rows of a page.
struct Cursor<'a> {
    links: &'a [[u32; 2]],
    along: &'a AlongRow,
    guard: Option<Node>,
    flip: u8,
    source: Option<Source<'a>>,
}

/// The block that a step reads, and the page of it in hand.
struct Source<'a> {
    tier: usize,
    block: &'a Block,
    page_shift: u32,
    page: Option<(usize, Arc<Page>)>,
}

impl Source<'_> {
    #[inline]
    fn row(&mut self, row: usize, shelf: &Shelf) -> Result<&[u8]> {
        let (number, stride) = (row >> self.page_shift, self.block.stride());
        if self.page.as_ref().is_none_or(|(in_hand, _)| *in_hand != number) {
            self.page = Some((number, shelf.get(self.tier, self.block.first_page + number)?));
        }
        let first = (row - (number << self.page_shift)) * stride;
        Ok(self.page.as_ref().map_or(&[], |(_, page)| &page.bytes()[first..first + stride]))
    }
}

/// The steps that apply to the rows of one page, those with no guard first.
pub(super) struct Route<'a> {
    block: &'a Block,
    rows: Range<usize>,
    cursors: Vec<Cursor<'a>>,
}

impl Route<'_> {
    /// For each row, whether it reads a row that `has_changed`, given that row's tier and its place there.
    pub(super) fn stale_rows(&self, has_changed: impl Fn(usize, usize) -> bool) -> Vec<bool> {
        let mut is_stale = vec![false; self.rows.len()];
        for Cursor { links, source, .. } in &self.cursors {
            let Some(Source { tier, block, .. }) = source else { continue };
            for &[row, target] in links.iter().filter(|link| link[1] < ENDING) {
                is_stale[row as usize - self.rows.start] |=
                    has_changed(*tier, block.first_row + target as usize);
            }
        }
        is_stale
    }
}

/// What one thread needs to sweep pages of one tier.
pub(super) struct Sweeper<'a> {
    steps: &'a Steps,
    shelf: &'a Shelf<'a>,
    tier: usize,
    mover: Player,
    /// The steps to take, each with the tier that it reads.
    taken: Vec<(usize, Option<usize>)>,
    guards: RowTruths<'a>,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(steps: &'a Steps, shelf: &'a Shelf<'a>, tier: usize, taking: Taking) -> Self {
        let (numbering, own) = (steps.numbering(), &steps.numbering().tiers[tier]);
        let sources = steps.by_mover[own.mover.index()]
            .iter()
            .map(|step| numbering.tier_named((own.weight + step.gain, step.outer.next_mover)));
        let is_taken = |&(_, source): &(usize, Option<usize>)| {
            taking == Taking::All
                || (taking == Taking::Within) == source.is_some_and(|other| own.component.contains(&other))
        };
        let taken = sources.enumerate().filter(is_taken).collect();
        Self { steps, shelf, tier, mover: own.mover, taken, guards: RowTruths::new(&steps.truths) }
    }

    pub(super) fn route(&self, page: usize) -> Route<'a> {
        let (steps, block) = (self.steps, self.steps.numbering().block_of_page(self.tier, page));
        let (rows, mut cursors) = (block.rows_on(page), Vec::with_capacity(self.taken.len()));
        for &(step, tier) in &self.taken {
            let step = &steps.by_mover[self.mover.index()][step];
            let across = steps.across(step, block.classes[OUTER]);
            let before = |row: usize| across.links.partition_point(|link| (link[0] as usize) < row);
            let links = match rows.len() == block.rows {
                true => &across.links[..],
                false => &across.links[before(rows.start)..before(rows.end)],
            };
            if links.is_empty() {
                continue;
            }
            let along = steps.along(step, block.classes[INNER]);
            if along.applies.is_empty() {
                continue;
            }
            let source = tier.zip(across.class).and_then(|(tier, class)| {
                let block = steps.numbering().block_of_class(tier, class)?;
                Some(Source { tier, block, page_shift: block.page_shift(), page: None })
            });
            cursors.push(Cursor {
                links,
                along,
                guard: step.guard,
                flip: steps.flip(step, self.mover),
                source,
            });
        }
        Route { block, rows, cursors }
    }

    /// Sweeps a page: all of it, or the rows that are `wanted`.
    pub(super) fn sweep(&mut self, route: Route, values: &mut Page, wanted: Option<&[bool]>) -> Result<()> {
        let Route { block, rows, mut cursors } = route;
        let stride = block.stride();
        let is_wanted = |row: usize| wanted.is_none_or(|wanted| wanted[row - rows.start]);
        let unguarded = cursors.partition_point(|cursor| cursor.guard.is_none());
        let (plain, guarded) = cursors.split_at_mut(unguarded);
        let batch_rows = (BATCH_BYTES / stride).max(1);
        for (first, batch) in
            rows.clone().step_by(batch_rows).zip(values.bytes_mut().chunks_mut(batch_rows * stride))
        {
            for cursor in &mut *plain {
                while let Some((&[row, target], rest)) = cursor.links.split_first()
                    && (row as usize) < first + batch_rows
                {
                    cursor.links = rest;
                    if is_wanted(row as usize) {
                        self.take(cursor, target, &mut batch[(row as usize - first) * stride..][..stride])?;
                    }
                }
            }
        }
        if !guarded.is_empty() {
            self.guards.enter(block);
            let (mut aside, mut barred) = (vec![0; stride], Vec::new());
            for (row, best) in rows.clone().zip(values.bytes_mut().chunks_exact_mut(stride)) {
                self.guards.go_to(row);
                for cursor in guarded
                    .iter_mut()
                    .filter(|cursor| cursor.links.first().is_some_and(|link| link[0] as usize == row))
                {
                    let target = cursor.links[0][1];
                    cursor.links = &cursor.links[1..];
                    if is_wanted(row) {
                        self.take_guarded(cursor, target, best, &mut aside, &mut barred)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&self, cursor: &mut Cursor, target: u32, best: &mut [u8]) -> Result<()> {
        let kernels = self.steps.kernels;
        if let Some(outcome) = target.checked_sub(ENDING) {
            kernels.raise_to(
                best,
                &cursor.along.applies,
                self.steps.worth_of_end(outcome as usize, self.mover),
            );
            return Ok(());
        }
        match (&cursor.along.transfer, &mut cursor.source) {
            (Transfer::Straight, Some(source)) => {
                kernels.raise(best, source.row(target as usize, self.shelf)?, cursor.flip);
            }
            (Transfer::Shuffled(shuffles), Some(source)) => {
                kernels.raise_shuffled(best, source.row(target as usize, self.shelf)?, cursor.flip, shuffles);
            }
            _ => {}
        }
        cursor.along.endings.iter().for_each(|(mask, worth)| kernels.raise_to(best, mask, *worth));
        Ok(())
    }

    /// Takes a step whose guard looks at both halves, and so differs from row to row.
    fn take_guarded(
        &mut self,
        cursor: &mut Cursor,
        target: u32,
        best: &mut [u8],
        aside: &mut [u8],
        barred: &mut Vec<u64>,
    ) -> Result<()> {
        match cursor.guard.map_or(Truth::Always, |guard| self.guards.of(guard)) {
            Truth::Never => return Ok(()),
            Truth::Always => return self.take(cursor, target, best),
            Truth::Where(allowed) => {
                barred.clear();
                barred.extend(allowed.iter().map(|word| !word));
            }
        }
        aside.fill(0);
        self.take(cursor, target, aside)?;
        self.steps.kernels.set(aside, barred, 0);
        self.steps.kernels.raise(best, aside, 0);
        Ok(())
    }
}
