//! Tiers that play can go round, swept again and again until nothing changes.
//!
//! At first every row is swept. After that only the frontier is: the rows with a step into a row that has changed.
//! A byte that is not yet final stands for a result that is further off than the true one, or for none.
//! Remoteness falls along a best line, so there is one fixed point, in whatever order the rows are taken.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::numbering::Numbering;
use super::page::Page;
use super::shelf::Shelf;
use super::steps::Steps;
use super::sweeper::{Sweeper, Taking};
use crate::error::Result;
use crate::runtime::{Job, parallel};

/// Pages that a thread takes at a time.
pub(super) const TASK_PAGES: usize = 4;

/// What the bytes of a component begin as, and what they become.
pub(super) trait Meaning: Sync {
    /// A page before any sweep, with its finished positions marked for good.
    fn first_guess(&self, tier: usize, page: usize, blank: Page) -> Page;

    /// A page that no step has raised yet.
    fn seeded(&self, tier: usize, page: usize, blank: Page) -> Page;

    /// Turns the greatest bytes that the steps have brought a row into its own, and says whether those differ from before.
    fn revise(&self, tier: usize, best: &mut [u8], before: &[u8]) -> bool;
}

/// The memory that a component takes while it is settled. One with no cycles takes none.
pub(super) fn memory(numbering: &Numbering, component: &Range<usize>) -> u64 {
    let bytes: u64 = numbering.tiers[component.clone()].iter().map(|tier| tier.bytes).sum();
    if numbering.has_cycles(component) { 2 * bytes + bytes / 16 } else { 0 }
}

/// Leaves the final pages of a component on the shelf.
pub(super) fn settle(
    steps: &Steps,
    shelf: &Shelf,
    component: Range<usize>,
    meaning: &dyn Meaning,
    job: &Job,
) -> Result<()> {
    let (numbering, first) = (steps.numbering(), component.start);
    let tiers = &numbering.tiers[component.clone()];
    shelf.make_room(memory(numbering, &component))?;
    let mut exits: Vec<Vec<Page>> = Vec::new();
    for tier in component.clone() {
        let parts = parallel::map(numbering.tiers[tier].pages, TASK_PAGES, &|pages| {
            let mut sweeper = Sweeper::new(steps, shelf, tier, Taking::Exits);
            let begin = |page| {
                let mut best = meaning.seeded(tier, page, shelf.blank(tier, page));
                shelf.hold(tier, page, meaning.first_guess(tier, page, shelf.blank(tier, page)).into());
                sweeper.sweep(sweeper.route(page), &mut best, None).and(job.check()).map(|()| best)
            };
            pages.map(begin).collect::<Result<Vec<_>>>()
        })?;
        exits.push(parts.into_iter().flatten().collect());
    }

    // Tiers take turns. For each row, the turn on which it last changed.
    let changed: Vec<Vec<AtomicU32>> =
        tiers.iter().map(|tier| (0..tier.rows).map(|_| AtomicU32::new(0)).collect()).collect();
    let (count, mut quiet_turns) = (tiers.len() as u32, 0);
    for (turn, tier) in (1u32..).zip(component.cycle()) {
        let has_changed = AtomicBool::new(false);
        parallel::each(numbering.tiers[tier].pages, TASK_PAGES, &|pages| {
            let mut sweeper = Sweeper::new(steps, shelf, tier, Taking::Within);
            for page in pages {
                let is_news =
                    |tier: usize, row: usize| changed[tier - first][row].load(Relaxed) + count >= turn;
                let route = sweeper.route(page);
                let stale = (turn > count).then(|| route.stale_rows(is_news));
                if stale.as_ref().is_some_and(|stale| !stale.contains(&true)) {
                    continue;
                }
                let (block, before) = (numbering.block_of_page(tier, page), shelf.get(tier, page)?);
                let mut values = Page::copy_of(exits[tier - first][page].bytes());
                sweeper.sweep(route, &mut values, stale.as_deref())?;
                let rows = values
                    .bytes_mut()
                    .chunks_exact_mut(block.stride())
                    .zip(before.bytes().chunks_exact(block.stride()));
                let mut differing = Vec::new();
                for (place, (row, before)) in rows.enumerate() {
                    if stale.as_ref().is_none_or(|stale| stale[place]) {
                        let differs = meaning.revise(tier, row, before);
                        differing
                            .extend(differs.then_some(block.first_row + block.rows_on(page).start + place));
                    } else {
                        row.copy_from_slice(before);
                    }
                }
                if !differing.is_empty() {
                    shelf.hold(tier, page, values.into());
                    differing.iter().for_each(|&row| changed[tier - first][row].store(turn, Relaxed));
                    has_changed.store(true, Relaxed);
                }
            }
            job.check()
        })?;
        quiet_turns = if has_changed.into_inner() { 0 } else { quiet_turns + 1 };
        if quiet_turns == count {
            break;
        }
    }
    Ok(())
}
