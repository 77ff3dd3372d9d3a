//! The whole-set engine: symbolic retrograde analysis on bit sets, for a game that offers [`SetRules`].
//!
//! The game's masks settle remoteness 1. From there each ply takes two pre-images: that of the positions
//! just lost is won, and whatever is outside that of the unwon positions is lost. A ply touches only
//! the rows that link to one that changed on the ply before. What is left at the end is drawn.

mod band;
mod packed;
mod planes;
mod sparse;
mod strip;

use std::ops::Range;

use band::{Band, Reader};
use planes::{BAND, Planes, Unpacked, laid_out};
use sparse::STRIP;

use crate::error::{Error, Result};
use crate::game::capability::{Offered, RowShape, SetRules};
use crate::game::{Game, Value, WholeSets};
use crate::runtime::depot::Depot;
use crate::runtime::memory::give_back;
use crate::runtime::{Job, parallel};

/// Planes' worth of memory, measured over some stacking games: for the tier in hand on its own ranks,
/// and on every rank for that tier and each that it moves into.
const OWN_PLANES: f64 = 0.3;
const UNPACKED_PLANES: f64 = 0.95;
/// The links of a row.
const ROW_BYTES: f64 = 100.0;
/// The sets that a thread and the game's worker hold, besides those of a strip.
const SCRATCH_SETS: usize = 24;
/// The greatest remoteness that a dense table holds.
const MOST_PLIES: usize = i16::MAX as usize;

/// The solver of whole tiers for a game, if it has one: this engine over its set rules, or else its own.
pub(super) fn solver<'a, G: Game>(game: &'a G, tiers: &[u64]) -> Result<Option<Box<dyn WholeSets + 'a>>> {
    let mut offered = Offered::by(game);
    match offered.set_rules.take() {
        Some(rules) => Ok(Some(Box::new(SetSolver::new(rules, tiers)?))),
        None => Ok(offered.own_solver()),
    }
}

struct SetSolver<'a> {
    rules: Box<dyn SetRules + 'a>,
    shape: RowShape,
    /// By tier: its rows, the tier itself followed by those that it moves into, and the lowest tier that moves into it.
    rows: Vec<Range<u64>>,
    sources: Vec<Vec<usize>>,
    last_use: Vec<usize>,
    /// The tier last solved, and this rank's bands of it.
    solved: (usize, Vec<Band>),
}

fn fault(what: String) -> Error {
    Error::BrokenRules(format!("the game's set rules are at fault: {what}"))
}

impl<'a> SetSolver<'a> {
    fn new(rules: Box<dyn SetRules + 'a>, tiers: &[u64]) -> Result<Self> {
        let shape @ RowShape { numbers, words, .. } = rules.shape();
        if numbers == 0 || words == 0 {
            return Err(fault("a row has no numbers or no words".into()));
        }
        let (mut rows, mut sources, mut last_use) = (Vec::new(), Vec::new(), Vec::from_iter(0..tiers.len()));
        let mut first = 0;
        for (tier, &count) in tiers.iter().enumerate() {
            if count % numbers as u64 != 0 {
                return Err(fault(format!(
                    "the {count} numbers of tier {tier} do not make rows of {numbers}"
                )));
            }
            rows.push(first..first + count / numbers as u64);
            first = rows[tier].end;
            let later = rules.later_tiers(tier);
            if let Some(wrong) = later.iter().find(|later| !(tier + 1..tiers.len()).contains(later)) {
                return Err(fault(format!(
                    "`later_tiers` of tier {tier} has {wrong}, which is no later tier"
                )));
            }
            later.iter().for_each(|&later| last_use[later] = last_use[later].min(tier));
            sources.push([vec![tier], later].concat());
        }
        Ok(Self { rules, shape, rows, sources, last_use, solved: (0, Vec::new()) })
    }

    fn row_count(&self, tier: usize) -> usize {
        (self.rows[tier].end - self.rows[tier].start) as usize
    }

    /// The game's tables and the threads' scratch space.
    fn fixed_memory(&self, tier: usize) -> u64 {
        let rows = self.row_count(tier);
        let threads = rayon::current_num_threads().min(rows.div_ceil(STRIP * BAND));
        self.shape.table_bytes
            + (threads * (SCRATCH_SETS + 3 * rows.min(STRIP)) * 8 * self.shape.words) as u64
    }

    /// What the planes of a tier are expected to take.
    fn plane_memory(&self, tier: usize, ranks: usize) -> u64 {
        let set_bytes = 8.0 * self.shape.words as f64;
        let unpacked: usize = self.sources[tier].iter().map(|&tier| self.row_count(tier)).sum();
        let own = self.row_count(tier) as f64 / ranks as f64 * (OWN_PLANES * set_bytes + ROW_BYTES);
        (own + unpacked as f64 * UNPACKED_PLANES * set_bytes) as u64
    }

    /// Frees what only the tier after this one needed.
    fn clear_for(&mut self, tier: usize, depot: &Depot) {
        let written: u64 = std::mem::take(&mut self.solved.1).iter().map(Band::bytes).sum();
        let last_used = self.sources.get(tier + 1).into_iter().flatten();
        last_used.filter(|&&later| self.last_use[later] > tier).for_each(|&later| depot.forget(later));
        give_back(written);
    }

    /// Has the masks settle what they can in this rank's bands of the first of the `planes`.
    fn open(&self, planes: &[Planes], job: &Job) -> Result<Vec<Band>> {
        let placed = |(planes, strips): (Planes, Range<usize>)| {
            u32::try_from(strips.end * STRIP).ok()?;
            Some((self.rows[planes.tier].clone(), (strips.start * STRIP) as u32))
        };
        let sources: Vec<_> = laid_out(planes).map(placed).collect::<Option<_>>().ok_or_else(|| {
            Error::TooLarge(
                "a tier and those that it moves into have over 2^32 rows, which is the limit".into(),
            )
        })?;
        let own = planes[0].own_bands();
        parallel::map(own.len(), 1, &|task| {
            job.check().and_then(|()| Band::open(own[task.start], &*self.rules, &sources, planes[0]))
        })
    }
}

impl WholeSets for SetSolver<'_> {
    fn memory(&self, ranks: usize) -> u64 {
        (0..self.rows.len())
            .map(|tier| self.fixed_memory(tier) + self.plane_memory(tier, ranks))
            .max()
            .unwrap_or(0)
    }

    fn solve_tier(&mut self, tier: usize, depot: &Depot, job: &Job) -> Result<()> {
        self.clear_for(tier, depot);
        let (fixed, width) = (self.fixed_memory(tier), self.shape.words);
        job.require_memory(fixed, "working on this game's sets")?;
        // The depot makes way beforehand, and by a margin for games that need more than most.
        let expected = self.plane_memory(tier, job.ranks.count) / 2 * 3;
        depot.reserve(fixed + expected)?;

        let planes_of = |&tier: &usize| Planes { tier, rows: self.row_count(tier), width, depot };
        let planes: Vec<Planes> = self.sources[tier].iter().map(planes_of).collect();
        let mut bands = self.open(&planes, job)?;
        let mut known = Unpacked::new(&planes)?;
        let later_levels = planes[1..].iter().map(|later| later.levels());
        let mut levels = std::iter::once(Ok(2)).chain(later_levels).collect::<Result<Vec<usize>>>()?;
        for plies in 2.. {
            let bytes = known.bytes() + bands.iter().map(Band::bytes).sum::<u64>();
            job.require_memory(fixed + bytes, "a tier and those that it moves into")?;
            depot.reserve(fixed + expected.max(bytes + bytes / 4))?;
            parallel::each_mut(&mut bands, 1, &|_, band| {
                job.check().and_then(|()| band[0].step(&*self.rules, &known, plies, planes[0]))
            })?;
            if job.ranks.any(bands.iter().any(|band| band.has_news))? {
                levels[0] = plies + 1;
            } else if levels.iter().all(|&levels| plies >= levels) {
                break;
            }
            if plies > MOST_PLIES {
                return Err(Error::TooLarge(format!(
                    "a game lasts over {MOST_PLIES} plies, which is this engine's limit"
                )));
            }
            known.advance(&planes, &levels, plies)?;
        }
        drop(known);
        planes[0].keep_levels(levels[0])?;
        parallel::each_mut(&mut bands, 1, &|_, band| {
            band[0].close(width);
            Ok(())
        })?;
        self.solved = (tier, bands);
        job.advance((self.row_count(tier) * self.shape.numbers) as u64)
    }

    fn values(&self, numbers: Range<u64>, visit: &mut dyn FnMut(usize, Value)) {
        let ((tier, bands), length) = (&self.solved, self.shape.numbers as u64);
        let rows = (numbers.start / length) as usize..numbers.end.div_ceil(length) as usize;
        let (first_row, set) = (self.rows[*tier].start, vec![0; self.shape.words]);
        let mut reader = Reader { worker: self.rules.worker(), first_row, set, places: Vec::new() };
        for strip in rows.start / STRIP..rows.end.div_ceil(STRIP) {
            let Ok(band) = bands.binary_search_by_key(&(strip / BAND), |band| band.number) else { continue };
            bands[band].values(strip, &rows, &mut reader, |row, value, places| {
                let all = places.iter().map(|&place| row as u64 * length + u64::from(place));
                all.filter(|number| numbers.contains(number))
                    .for_each(|number| visit((number - numbers.start) as usize, value));
            });
        }
    }
}
