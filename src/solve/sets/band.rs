//! A band of rows of the tier in hand: what one thread settles at a time, and one rank owns.

use std::ops::Range;
use std::sync::Arc;

use super::packed::{pack, strips};
use super::planes::{BAND, Plane, Planes, Unpacked};
use super::sparse::{STRIP, SparseRows};
use super::strip::{Scratch, Source, Strip};
use crate::error::Result;
use crate::game::Value;
use crate::game::capability::{SetRules, SetWorker};
use crate::kit::bit_sets::{bits, instructions};

pub(super) struct Band {
    pub(super) number: usize,
    strips: Vec<Strip>,
    /// The packed planes that go into the table.
    values: Vec<(Value, Arc<Vec<u8>>)>,
    /// Whether the last ply has settled anything.
    pub(super) has_news: bool,
}

impl Band {
    /// Settles the positions of remoteness 1. The first of the `sources` is the band's own tier.
    pub(super) fn open(
        number: usize,
        rules: &dyn SetRules,
        sources: &[Source],
        planes: Planes,
    ) -> Result<Self> {
        let (rows, mut space) = (&sources[0].0, Scratch::new(rules.worker(), planes.width));
        let mut band = Self { number, strips: Vec::new(), values: Vec::new(), has_news: false };
        let (mut unwon, mut lost_in_1) = (Vec::new(), Vec::new());
        for strip in number * BAND..planes.strips().min((number + 1) * BAND) {
            let first = rows.start + (strip * STRIP) as u64;
            let opened = instructions().dispatch(
                #[inline(always)]
                || Strip::open(first..rows.end.min(first + STRIP as u64), sources, &mut space),
            )?;
            band.strips.push(opened.strip);
            unwon.push(opened.unwon);
            lost_in_1.push(opened.lost_in_1);
        }
        planes.keep(Plane::Unwon, number, &unwon)?;
        let packed = planes.keep(Plane::Losses(1), number, &lost_in_1)?;
        band.values.extend(packed.map(|packed| (Value::Loss(1), packed)));
        Ok(band)
    }

    /// Settles the positions of remoteness `plies`, which is one more than that of `known`.
    pub(super) fn step(
        &mut self,
        rules: &dyn SetRules,
        known: &Unpacked,
        plies: usize,
        planes: Planes,
    ) -> Result<()> {
        let mut space = Scratch::new(rules.worker(), planes.width);
        let settle = |strip: &mut Strip| {
            instructions().dispatch(
                #[inline(always)]
                || strip.step(known, &mut space),
            )
        };
        let (wins, losses): (Vec<SparseRows>, Vec<SparseRows>) = self.strips.iter_mut().map(settle).unzip();
        self.has_news = false;
        for (plane, value, strips) in [
            (Plane::Wins(plies), Value::Win(plies as u32), wins),
            (Plane::Losses(plies), Value::Loss(plies as u32), losses),
        ] {
            let Some(packed) = planes.keep(plane, self.number, &strips)? else { continue };
            self.has_news = true;
            // A table takes a loss in 2 for granted.
            self.values.extend((value != Value::Loss(2)).then_some((value, packed)));
        }
        Ok(())
    }

    /// Takes what is still unsettled for drawn, and keeps only the values.
    pub(super) fn close(&mut self, width: usize) {
        let strips = std::mem::take(&mut self.strips);
        let draws = pack(strips.iter().map(|strip| &strip.unsettled), width);
        self.values.extend(draws.map(|packed| (Value::Draw, Arc::new(packed))));
    }

    pub(super) fn bytes(&self) -> u64 {
        let values = self.values.iter().map(|(_, packed)| packed.len() as u64);
        self.strips.iter().map(Strip::bytes).chain(values).sum()
    }

    /// Visits the values in those `rows` of the tier that are in one of the band's strips: the row, a
    /// value, and the places that have it.
    pub(super) fn values(
        &self,
        strip: usize,
        rows: &Range<usize>,
        reader: &mut Reader,
        mut visit: impl FnMut(usize, Value, &[u32]),
    ) {
        let Reader { worker, first_row, set, places } = reader;
        let mut planes: Vec<_> = self
            .values
            .iter()
            .filter_map(|(value, packed)| Some((*value, strips(packed).nth(strip % BAND)?)))
            .collect();
        for place in bits(planes.iter().fold(0, |present, (_, plane)| present | plane.present)) {
            let row = strip * STRIP + place;
            for (value, plane) in planes.iter_mut().filter(|(_, plane)| plane.present >> place & 1 == 1) {
                if !rows.contains(&row) {
                    plane.take_row(set.len(), |_, _| ());
                    continue;
                }
                set.fill(0);
                plane.take_row(set.len(), |at, word| set[at] = word);
                places.clear();
                worker.places(*first_row + row as u64, set, places);
                visit(row, *value, places);
            }
        }
    }
}

/// The game's worker, and space for turning sets into places.
pub(super) struct Reader<'a> {
    pub(super) worker: Box<dyn SetWorker + 'a>,
    /// The first row of the tier.
    pub(super) first_row: u64,
    pub(super) set: Vec<u64>,
    pub(super) places: Vec<u32>,
}
