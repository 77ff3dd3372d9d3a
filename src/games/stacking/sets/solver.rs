//! Solving a tier ply by ply, and reading its values out for the table.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::frame::RowRules;
use super::instructions;
use super::lanes::Lanes;
use super::packed::{pack, strips};
use super::planes::{BAND, Plane, Planes, Unpacked};
use super::rows::SparseRows;
use super::strip::{STRIP, Scratch, Source, Strip};
use crate::error::Result;
use crate::game::{Value, WholeSets};
use crate::games::stacking::geometry::{Geometry, bits};
use crate::games::stacking::index::Index;
use crate::runtime::depot::Depot;
use crate::runtime::memory::give_back;
use crate::runtime::{Job, parallel};

/// Planes' worth of memory, measured over some variants: for the tier in hand on its own ranks,
/// and on every rank for that tier and each that it moves into.
const OWN_PLANES: f64 = 0.3;
const UNPACKED_PLANES: f64 = 0.95;
/// The links and frame of a row.
const ROW_BYTES: f64 = 100.0;

/// Some rows of the tier in hand, which belong to this rank.
struct Band {
    number: usize,
    strips: Vec<Strip>,
    /// The packed planes that go into the table.
    values: Vec<(Value, Arc<Vec<u8>>)>,
    /// Whether the ply in hand has settled anything.
    has_news: bool,
}

impl Band {
    fn bytes(&self) -> u64 {
        let values = self.values.iter().map(|(_, packed)| packed.len() as u64);
        self.strips.iter().map(Strip::bytes).chain(values).sum()
    }

    fn keep(&mut self, planes: Planes, value: Value, strips: &[SparseRows]) -> Result<()> {
        let plane = match value {
            Value::Win(plies) => Plane::Wins(plies as usize),
            _ => Plane::Losses(value.remoteness().unwrap_or(0) as usize),
        };
        let packed = planes.keep(plane, self.number, strips)?;
        self.has_news |= packed.is_some();
        let is_stored = !matches!(value, Value::Loss(0 | 2) | Value::Win(1));
        self.values.extend(packed.filter(|_| is_stored).map(|packed| (value, packed)));
        Ok(())
    }
}

pub(in crate::games::stacking) struct SetSolver<'a> {
    index: &'a Index,
    geometry: &'a Geometry,
    /// Built on first use, since an estimate needs none.
    rules: OnceLock<RowRules<'a>>,
    /// By tier, the lowest one that moves into it.
    last_use: Vec<usize>,
    /// The tier last solved, and this rank's bands of it.
    solved: (usize, Vec<Band>),
}

impl<'a> SetSolver<'a> {
    pub(in crate::games::stacking) fn new(index: &'a Index, geometry: &'a Geometry) -> Self {
        let mut last_use: Vec<usize> = (0..index.tiers.len()).collect();
        for tier in (0..index.tiers.len()).rev() {
            index.tiers_after(tier).into_iter().for_each(|later| last_use[later] = tier);
        }
        Self { index, geometry, rules: OnceLock::new(), last_use, solved: (0, Vec::new()) }
    }

    /// A tier, and those that it moves into.
    fn sources(&self, tier: usize) -> Vec<usize> {
        [vec![tier], self.index.tiers_after(tier)].concat()
    }

    fn rows(&self, tier: usize) -> usize {
        (self.index.tiers[tier].end - self.index.tiers[tier].start) as usize
    }

    fn tier_memory(&self, tier: usize, width: usize, ranks: usize) -> u64 {
        let (plane_row, unpacked) =
            (8.0 * width as f64, self.sources(tier).into_iter().map(|tier| self.rows(tier)));
        let own = self.rows(tier) as f64 / ranks as f64 * (OWN_PLANES * plane_row + ROW_BYTES);
        (own + unpacked.sum::<usize>() as f64 * UNPACKED_PLANES * plane_row) as u64
    }
}

/// Has the rules settle what they can in this rank's bands. `rows` are those of the tier and of the ones that it moves into.
fn open(rules: &RowRules, rows: &[Range<u64>], planes: Planes, job: &Job) -> Result<Vec<Band>> {
    let (instructions, own) = (instructions(), planes.own_bands());
    parallel::map(own.len(), 1, &|task| {
        job.check()?;
        let (number, mut space) = (own[task.start], Scratch::new(rules));
        let mut band = Band { number, strips: Vec::new(), values: Vec::new(), has_news: false };
        let [mut unwon, mut stuck, mut lost_in_1] = [(); 3].map(|()| Vec::new());
        for strip in number * BAND..planes.strips().min((number + 1) * BAND) {
            let first = rows[0].start + (strip * STRIP) as u64;
            let opened = instructions.dispatch(
                #[inline(always)]
                || Strip::open(rules, first..rows[0].end.min(first + STRIP as u64), rows, &mut space),
            );
            band.strips.push(opened.strip);
            unwon.push(opened.unwon);
            stuck.push(opened.stuck);
            lost_in_1.push(opened.lost_in_1);
        }
        planes.keep(Plane::Unwon, number, &unwon)?;
        band.keep(planes, Value::Loss(0), &stuck)?;
        band.keep(planes, Value::Loss(1), &lost_in_1).map(|()| band)
    })
}

/// Settles a band's positions of the next remoteness.
fn step(rules: &RowRules, band: &mut Band, sources: &[Source], plies: usize, planes: Planes) -> Result<()> {
    let (instructions, mut space) = (instructions(), Scratch::new(rules));
    let settle = |strip: &mut Strip| {
        instructions.dispatch(
            #[inline(always)]
            || strip.step(rules, sources, plies, &mut space),
        )
    };
    let (wins, losses): (Vec<_>, Vec<_>) = band.strips.iter_mut().map(settle).unzip();
    band.keep(planes, Value::Win(plies as u32), &wins)?;
    // The rules have found the losses in 1 already.
    if plies > 1 { band.keep(planes, Value::Loss(plies as u32), &losses) } else { Ok(()) }
}

impl WholeSets for SetSolver<'_> {
    fn memory(&self, ranks: usize) -> u64 {
        let width = Lanes::width_for(&self.index.layer);
        (0..self.last_use.len()).map(|tier| self.tier_memory(tier, width, ranks)).max().unwrap_or(0)
    }

    fn solve_tier(&mut self, tier: usize, depot: &Depot, job: &Job) -> Result<()> {
        let written: u64 = std::mem::take(&mut self.solved.1).iter().map(Band::bytes).sum();
        if tier + 1 < self.last_use.len() {
            let used_last = self.sources(tier + 1).into_iter().filter(|&later| self.last_use[later] > tier);
            used_last.for_each(|later| depot.forget(later));
        }
        give_back(written);
        let rules = self.rules.get_or_init(|| RowRules::new(self.index, self.geometry));
        let (width, sources) = (rules.lanes.width, self.sources(tier));
        // The depot makes way beforehand, and by a margin for variants that need more than most.
        let expected = self.tier_memory(tier, width, job.ranks.count) / 2 * 3;
        depot.reserve(expected)?;

        let planes: Vec<_> =
            sources.iter().map(|&tier| Planes { tier, rows: self.rows(tier), width, depot }).collect();
        let rows: Vec<_> = sources.iter().map(|&tier| self.index.tiers[tier].clone()).collect();
        let mut bands = open(rules, &rows, planes[0], job)?;
        let mut unpacked = planes.iter().map(|&planes| Unpacked::new(planes)).collect::<Result<Vec<_>>>()?;
        let later_levels = planes[1..].iter().map(|later| later.levels()).collect::<Result<Vec<_>>>()?;
        let (news_lasts, mut levels) = (later_levels.iter().copied().fold(2, usize::max), 1);
        for plies in 1.. {
            let bytes: u64 = bands.iter().map(Band::bytes).chain(unpacked.iter().map(Unpacked::bytes)).sum();
            job.require_memory(bytes, "a tier and those that it moves into")?;
            depot.reserve(expected.max(bytes + bytes / 4))?;
            let sources: Vec<Source> = unpacked.iter().map(Unpacked::source).collect();
            parallel::each_mut(&mut bands, 1, &|_, band| {
                job.check().and_then(|()| step(rules, &mut band[0], &sources, plies, planes[0]))
            })?;
            let has_news = bands.iter_mut().fold(false, |any, band| any | std::mem::take(&mut band.has_news));
            if job.ranks.any(has_news)? {
                levels = plies + 1;
            } else if plies >= news_lasts {
                break;
            }
            unpacked.iter_mut().for_each(Unpacked::clear);
            for (source, levels) in unpacked.iter_mut().zip([levels].iter().chain(&later_levels)) {
                if plies < *levels {
                    source.advance(plies)?;
                }
            }
        }
        drop(unpacked);
        planes[0].keep_levels(levels)?;
        parallel::each_mut(&mut bands, 1, &|_, band| {
            let strips = std::mem::take(&mut band[0].strips);
            let draws = pack(strips.iter().map(|strip| &strip.unsettled), width);
            band[0].values.extend(draws.map(|packed| (Value::Draw, Arc::new(packed))));
            Ok(())
        })?;
        self.solved = (tier, bands);
        job.advance((self.rows(tier) * self.index.layer.len()) as u64)
    }

    fn values(&self, numbers: Range<u64>, visit: &mut dyn FnMut(usize, Value)) {
        let (Some(RowRules { lanes, index, .. }), (tier, bands)) = (self.rules.get(), &self.solved) else {
            return;
        };
        let states = index.layer.len() as u64;
        let rows = (numbers.start / states) as usize..numbers.end.div_ceil(states) as usize;
        for strip in rows.start / STRIP..rows.end.div_ceil(STRIP) {
            let Ok(band) = bands.binary_search_by_key(&(strip / BAND), |band| band.number) else { continue };
            let first = strip * STRIP;
            let wanted = (0..STRIP)
                .filter(|place| rows.contains(&(first + place)))
                .fold(0, |mask, place| mask | 1 << place);
            // By row, once asked for.
            let mut all_symmetries = [0; STRIP];
            for (value, packed) in &bands[band].values {
                let Some(packed) = strips(packed).nth(strip % BAND) else { continue };
                packed.each_word(lanes.width, wanted, |row, place, word| {
                    let (row_number, symmetries) = ((first + row) as u64, &mut all_symmetries[row]);
                    if *symmetries == 0 {
                        *symmetries =
                            index.upper(index.tiers[*tier].start + row_number).map_or(1, |(_, turns)| turns);
                    }
                    for small in bits(word & lanes.firsts[place]).map(|bit| lanes.states[64 * place + bit]) {
                        let number = row_number * states + u64::from(small);
                        if numbers.contains(&number)
                            && (*symmetries == 1 || index.least_small(small, *symmetries) == small)
                        {
                            visit((number - numbers.start) as usize, *value);
                        }
                    }
                });
            }
        }
    }
}
