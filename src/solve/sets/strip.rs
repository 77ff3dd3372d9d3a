//! The work on one strip of rows: what the masks settle at once, and then one ply of working backward.

use std::ops::Range;

use super::planes::Unpacked;
use super::sparse::{STRIP, SparseRows};
use crate::error::{Error, Result};
use crate::game::capability::{Link, MoveMasks, SetWorker, Target};
use crate::kit::bit_sets::{any, update, update_with_two};
use crate::runtime::memory::prefetch;

/// A tier that moves lead into: its rows in the index, and where the first is among the unpacked ones.
pub(super) type Source = (Range<u64>, u32);

/// A [`Link`], by the place of its row among the unpacked ones.
#[derive(Clone, Copy)]
struct PlacedLink {
    place: u32,
    label: u32,
}

impl PlacedLink {
    fn new(link: Link, from: u64, sources: &[Source]) -> Result<Self> {
        match sources.iter().find(|(rows, _)| rows.contains(&link.row)) {
            Some((rows, first)) => {
                Ok(Self { place: first + (link.row - rows.start) as u32, label: link.label })
            }
            None => Err(Error::BrokenRules(format!(
                "the game's set rules are at fault: row {from} links to row {}, which is neither in its tier nor in one of its `later_tiers`",
                link.row
            ))),
        }
    }

    #[inline(always)]
    fn strip_and_row(self) -> (usize, usize) {
        (self.place as usize / STRIP, self.place as usize % STRIP)
    }
}

pub(super) struct Strip {
    first_row: u64,
    pub(super) unsettled: SparseRows,
    /// The positions that can end the game in a draw, and so never lose.
    drawing: SparseRows,
    /// For each row of `unsettled`, its links. It has none once it is settled.
    link_runs: Vec<Range<u32>>,
    links: Vec<PlacedLink>,
}

/// A strip as the masks alone leave it.
pub(super) struct Opened {
    pub(super) strip: Strip,
    /// The live positions that are not won in 1.
    pub(super) unwon: SparseRows,
    pub(super) lost_in_1: SparseRows,
}

/// The game's worker, and space that a thread reuses from strip to strip.
pub(super) struct Scratch<'a> {
    worker: Box<dyn SetWorker + 'a>,
    sets: [Vec<u64>; 5],
    gathered: [SparseRows; 4],
    links: Vec<Link>,
    targets: Vec<Target<'a>>,
}

impl<'a> Scratch<'a> {
    pub(super) fn new(worker: Box<dyn SetWorker + 'a>, width: usize) -> Self {
        let (gathered, links, targets) = Default::default();
        Self { worker, sets: std::array::from_fn(|_| vec![0; width]), gathered, links, targets }
    }
}

impl Strip {
    #[inline(always)]
    pub(super) fn open(rows: Range<u64>, sources: &[Source], space: &mut Scratch) -> Result<Opened> {
        debug_assert!(rows.end - rows.start <= STRIP as u64);
        let Scratch { worker, sets, gathered: [unsettled, unwon, lost_in_1, can_draw], links: found, .. } =
            space;
        let (first_row, mut link_runs, mut links) = (rows.start, Vec::new(), Vec::new());
        let [winning, losing, drawing, continuing, set] = sets;
        for (place, row) in rows.enumerate() {
            for mask in [&mut *winning, losing, drawing, continuing] {
                mask.fill(0);
            }
            worker.masks(row, &mut MoveMasks { winning, losing, drawing, continuing });
            update(continuing, drawing, |continuing, drawing| continuing | drawing);
            update(losing, winning, |losing, winning| losing & !winning);
            update_with_two(set, losing, continuing, |_, losing, lasts| losing & !lasts);
            lost_in_1.push(place, set);
            update(continuing, winning, |lasts, winning| lasts & !winning);
            update(set, continuing, |lost, open| lost | open);
            unwon.push(place, set);
            if any(continuing) {
                unsettled.push(place, continuing);
                can_draw.push(place, drawing);
                worker.links(row, found);
                let first = links.len() as u32;
                for link in found.drain(..) {
                    links.push(PlacedLink::new(link, row, sources)?);
                }
                link_runs.push(first..links.len() as u32);
            }
        }
        // The copies have no spare capacity.
        let (link_runs, links) = (link_runs.to_vec(), links.to_vec());
        let strip =
            Self { first_row, unsettled: unsettled.take(), drawing: can_draw.take(), link_runs, links };
        Ok(Opened { strip, unwon: unwon.take(), lost_in_1: lost_in_1.take() })
    }

    pub(super) fn bytes(&self) -> u64 {
        let links = size_of_val(&self.link_runs[..]) + size_of_val(&self.links[..]);
        self.unsettled.bytes() + self.drawing.bytes() + links as u64
    }

    /// Settles the positions of the remoteness after that of `known`, and gives the wins and the losses.
    #[inline(always)]
    pub(super) fn step<'a>(
        &mut self,
        known: &'a Unpacked,
        space: &mut Scratch<'a>,
    ) -> (SparseRows, SparseRows) {
        let Scratch { worker, sets: [found, ..], gathered: [wins, losses, ..], targets, .. } = space;
        let width = found.len();
        for (run, (place, unsettled)) in self.link_runs.iter_mut().zip(self.unsettled.iter_mut(width)) {
            let (row, links) =
                (self.first_row + place as u64, &self.links[run.start as usize..run.end as usize]);
            let (mut may_win, mut may_lose) = (0, 0);
            for link in links {
                let (strip, row) = link.strip_and_row();
                let [lost_rows, won_rows] = known.news[strip];
                (may_win, may_lose) = (may_win | lost_rows >> row, may_lose | won_rows >> row);
            }
            let mut is_open = true;
            // A move to a loss wins.
            if may_win & 1 == 1 {
                find_targets(targets, links, &known.losses, width);
                found.fill(0);
                worker.pre_image(row, targets, unsettled, found);
                update(found, unsettled, |found, unsettled| found & unsettled);
                is_open = settle(unsettled, found, wins, place);
            }
            // A position loses once none of its moves leads to an unwon one.
            if may_lose & 1 == 1 && is_open {
                find_targets(targets, links, &known.unwon, width);
                found.fill(0);
                worker.pre_image(row, targets, unsettled, found);
                if let Some(drawing) = self.drawing.get(place, width) {
                    update(found, drawing, |escapes, drawing| escapes | drawing);
                }
                update(found, unsettled, |escapes, unsettled| unsettled & !escapes);
                is_open = settle(unsettled, found, losses, place);
            }
            if !is_open {
                run.end = run.start;
            }
        }
        (wins.take(), losses.take())
    }
}

/// Lists a plane's sets in the linked rows, and asks for them early, so that their cache misses overlap.
#[inline(always)]
fn find_targets<'a>(
    targets: &mut Vec<Target<'a>>,
    links: &[PlacedLink],
    plane: &'a [SparseRows],
    width: usize,
) {
    /// The processor fetches the rest of a longer set unasked.
    const WORDS_FETCHED: usize = 32;
    targets.clear();
    for link in links {
        let (strip, row) = link.strip_and_row();
        if let Some(set) = plane[strip].get(row, width) {
            (0..WORDS_FETCHED).step_by(8).for_each(|word| prefetch(set, word));
            targets.push(Target { label: link.label, set });
        }
    }
}

/// Moves the `found` positions of a row to `settled`, and says whether any are left.
#[inline(always)]
fn settle(unsettled: &mut [u64], found: &[u64], settled: &mut SparseRows, place: usize) -> bool {
    update(unsettled, found, |unsettled, found| unsettled & !found);
    settled.push(place, found);
    any(unsettled)
}
