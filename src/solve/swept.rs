//! The swept engine: when it pays, and how its pages reach the table.
//!
//! The table is also where a page is found when it is not in memory, because it did not fit, another rank
//! solved it, or the solve was resumed. So a checkpoint needs nothing else.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::size_estimate;
use super::workspace::Workspace;
use crate::error::Result;
use crate::game::Game;
use crate::game::capability::index_tiers;
use crate::rows::{Backing, Numbering, PAGE_BYTES, Page, PageReader, RowGame, Solving};
use crate::runtime::Job;
use crate::runtime::parallel::{self, lock};
use crate::table::{PackedBlock, Table};

pub(super) const TOO_LONG: &str = "a result of this game is 125 plies off or more, which is the limit of sweeps; another engine can solve it";

/// Whether sweeps would be the quickest way to solve a game. It depends on the rules alone.
pub(super) fn pays<G: Game>(game: &G) -> bool {
    /// A smaller game is solved at once either way, and other tables are smaller.
    const FEW_NUMBERS: u64 = 1 << 20;
    /// In the other engines. A move within a cycle is also taken back, which doubles it.
    const SECONDS_A_CLASS: f64 = 500e-9;
    /// A sample of a game with more classes than this is far too low.
    const MOST_CLASSES_SAMPLED: f64 = 1e7;
    let Some(rows) = RowGame::of(game).filter(|rows| rows.numbering.numbers() >= FEW_NUMBERS) else {
        return false;
    };
    rows.pays(&|| {
        let sampled = || {
            // Fixed figures stand for the machine's, which would make the choice depend on it.
            let classes =
                size_estimate::classes(game, &game.start(), 1e-5, &Job::with_memory(1 << 30)).unwrap_or(0.0);
            classes * (classes / MOST_CLASSES_SAMPLED).max(1.0).powi(2)
        };
        let numbered = index_tiers(game).map(|tiers| tiers.iter().map(|&count| count as f64).sum());
        let classes = numbered.or_else(|| game.size().map(|size| size.folded)).unwrap_or_else(sampled);
        let has_cycles = rows.numbering.components().any(|component| rows.numbering.has_cycles(&component));
        rows.numbering.seconds() < classes * SECONDS_A_CLASS * if has_cycles { 2.0 } else { 1.0 }
    })
}

/// Whether the job has the memory for sweeps.
pub(super) fn fits<G: Game>(game: &G, job: &Job) -> bool {
    RowGame::of(game).is_some_and(|rows| rows.backward().lifetimes.least_bytes <= job.room())
}

/// The finished tiers of the table in hand.
struct Written<'a> {
    work: &'a Workspace<'a>,
    reader: &'a PageReader,
    tiers: Mutex<HashMap<usize, Arc<Table>>>,
}

impl Backing for Written<'_> {
    fn save(&self, _: usize, _: usize, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn load(&self, tier: usize, page: usize, blank: Page) -> Result<Page> {
        let open = lock(&self.tiers).get(&tier).cloned();
        let table = open.map_or_else(|| self.work.table().read_back(tier as u32).map(Arc::new), Ok)?;
        let table = lock(&self.tiers).entry(tier).or_insert(table).clone();
        self.reader.read_into(&table, tier, page, blank)
    }

    fn forget(&self, tier: usize) {
        lock(&self.tiers).remove(&tier);
    }
}

/// It is false, and the table unfinished, if a result is too far off for a byte. Collective.
pub(super) fn solve<G: Game>(game: &G, work: &Workspace) -> Result<bool> {
    let Some(rows) = RowGame::of(game) else { return Ok(false) };
    let (numbering, backward) = (&*rows.numbering, rows.backward());
    let written = Written { work, reader: &backward.reader, tiers: Mutex::default() };
    // A round's pages wait in memory, compressed, until all are solved.
    let round = (work.room / 16 / PAGE_BYTES as u64).clamp(16, 2048);
    let mut solving = backward.begin(&written, work.room.saturating_sub(round * PAGE_BYTES as u64 / 2));
    solve_tiers(numbering, &mut solving, round as usize * work.ranks.count, work)
}

fn solve_tiers(numbering: &Numbering, solving: &mut Solving, round: usize, work: &Workspace) -> Result<bool> {
    work.job.begin("solving", Some(numbering.numbers()));
    for component in numbering.components().rev() {
        let (written, unsolved): (Vec<usize>, Vec<usize>) =
            component.clone().partition(|&tier| work.table().has(tier as u32));
        work.job.advance(written.iter().map(|&tier| numbering.tiers[tier].numbers).sum())?;
        if !unsolved.is_empty() {
            let needed = solving.least_bytes(&component);
            work.require(needed, "sweeping a tier with cycles", &mut || work.save(&mut || Ok(())))?;
            solving.enter(component.clone(), work.job)?;
        }
        for tier in unsolved.into_iter().rev() {
            let (count, done) = (numbering.tiers[tier].pages, work.table().open_blocks());
            work.job.advance(
                (0..done).map(|page| numbering.block_of_page(tier, page).numbers_on(page) as u64).sum(),
            )?;
            for first in (done..count).step_by(round) {
                if !solve_round(numbering, solving, tier, first..count.min(first + round), work)? {
                    return Ok(false);
                }
                if first + round < count {
                    work.save_if_due()?;
                }
            }
            work.end_tier(tier as u32, numbering.tiers[tier].numbers, false)?;
        }
        solving.leave(component)?;
    }
    Ok(true)
}

fn solve_round(
    numbering: &Numbering,
    solving: &Solving,
    tier: usize,
    pages: std::ops::Range<usize>,
    work: &Workspace,
) -> Result<bool> {
    const TASK_PAGES: usize = 4;
    // Moves mostly lead to the like part of another block, so each rank takes the same part of all, and reads less of the others'.
    let is_own = |&page: &usize| {
        let block = numbering.block_of_page(tier, page).pages();
        let rank = if block.len() < 4 * work.ranks.count {
            page
        } else {
            (page - block.start) * work.ranks.count / block.len()
        };
        rank % work.ranks.count == work.ranks.own
    };
    let (own, fits): (Vec<usize>, _) = (pages.clone().filter(is_own).collect(), AtomicBool::new(true));
    let packed = parallel::map(own.len(), TASK_PAGES, &|task| {
        let mut packed = Vec::new();
        let mut keep = |page: usize, stored: &[u8]| {
            packed.push((page, PackedBlock::of_page(stored)?));
            work.job.advance((numbering.block_of_page(tier, page).numbers_on(page) * work.ranks.count) as u64)
        };
        fits.fetch_and(solving.solve(tier, &own[task], &mut keep)?, Relaxed);
        Ok(packed)
    })?;
    if work.ranks.any(!fits.into_inner())? {
        return Ok(false);
    }
    work.table().add_blocks(pages.len(), packed.into_iter().flatten().collect()).map(|()| true)
}
