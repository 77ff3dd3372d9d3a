//! What the plots of a census show, in a form small enough to keep for many variants.

use std::collections::HashSet;

use ethnum::U256;

use super::{Census, big};
use crate::report::{Plot, Table};

/// Each share's name in files, its name on an axis, and how to read its histogram.
const SHARES: [(&str, &str, &str); 3] = [
    (
        "reachable",
        "Reachable share",
        "The reachable share: how much of the game still lies ahead of a board. It is 1 for the empty board, \
         and falls as pieces enter.",
    ),
    (
        "two_way",
        "Two-way share",
        "The two-way share: how much of the game can be reached from a board and returned from. Only these \
         boards can recur in play.",
    ),
    (
        "one_way",
        "One-way share",
        "The one-way share: how much of the game can be reached from a board with no way back. It is 0 once \
         no piece is left to enter.",
    ),
];

/// A bin's width: 1, 2 or 5 times a power of ten.
#[derive(Debug, Clone, Copy)]
struct Width {
    digit: usize,
    power: i32,
}

impl Width {
    /// The narrowest with which `bins` bins reach `greatest`.
    fn reaching(greatest: f64, bins: u32) -> Self {
        let least = greatest / f64::from(bins);
        let powers = least.log10().floor() as i32..;
        let mut widths = powers.flat_map(|power| [1, 2, 5].map(|digit| Self { digit, power }));
        widths.find(|width| width.edge(1) >= least).expect("widths grow without end")
    }

    /// Where a bin begins. Dividing gives 0.3 where multiplying gives 0.30000000000000004.
    fn edge(self, bin: usize) -> f64 {
        (bin * self.digit) as f64 / 10f64.powi(-self.power)
    }
}

/// Boards by share, in bins of width 10^`power`, which are merged for showing. A bin holds its right edge.
#[derive(Debug, Clone)]
struct Histogram {
    greatest: f64,
    power: i32,
    boards: Vec<U256>,
}

impl Histogram {
    const MOST_BINS: u32 = 100;

    fn new(greatest: f64) -> Self {
        Self { greatest, power: Width::reaching(greatest, Self::MOST_BINS).power, boards: Vec::new() }
    }

    fn add(&mut self, share: f64, boards: U256) {
        let bin = ((share * 10f64.powi(-self.power)).ceil() as usize).saturating_sub(1);
        self.boards.resize(self.boards.len().max(bin + 1), U256::ZERO);
        self.boards[bin] += boards;
    }

    fn merged(&self, width: Width) -> impl Iterator<Item = (usize, U256)> {
        let together = 10usize.saturating_pow((width.power - self.power) as u32).saturating_mul(width.digit);
        self.boards.chunks(together).map(|bins| bins.iter().sum()).enumerate()
    }
}

/// The histograms and the scatter of one census.
#[derive(Debug, Clone)]
pub(super) struct Shape {
    histograms: [Histogram; 3],
    /// Reachable boards and own boards, less tuples that no plot could tell from another.
    points: Vec<(f64, f64)>,
    total: f64,
}

impl Shape {
    pub(super) fn of(census: &Census) -> Self {
        const FINER_THAN_A_DOT: f64 = 800.0;
        let by_tuple = &census.by_tuple;
        let mut histograms = census.named_shares().map(|(_, shares)| Histogram::new(shares.max));
        let (mut points, mut taken) = (Vec::new(), HashSet::new());
        let decades = by_tuple.total.log10();
        for (boards, reachable) in by_tuple.with_boards() {
            let shares = by_tuple.shares_of(boards, reachable);
            histograms.iter_mut().zip(shares).for_each(|(histogram, share)| histogram.add(share, boards));
            let places = [shares[0], shares[1] / census.two_way.max, -shares[1].log10() / decades];
            if taken.insert(places.map(|place| (place * FINER_THAN_A_DOT) as u16)) {
                points.push((reachable.as_f64(), boards.as_f64()));
            }
        }
        Self { histograms, points, total: by_tuple.total }
    }

    pub(super) fn histogram_plots(&self) -> impl Iterator<Item = Plot> {
        self.histograms.iter().zip(SHARES).map(|(histogram, (name, label, caption))| {
            let width = Width::reaching(histogram.greatest, Histogram::MOST_BINS);
            let bars = histogram.merged(width).map(|(bin, boards)| (width.edge(bin), boards.as_f64()));
            Plot::histogram(name, label, "Boards", width.edge(1)).series(name, bars).caption(caption)
        })
    }

    pub(super) fn histogram_table(&self) -> Table {
        let mut table = Table::new(["share", "above", "up_to", "boards"]);
        for (histogram, (name, ..)) in self.histograms.iter().zip(SHARES) {
            let width = Width::reaching(histogram.greatest, Histogram::MOST_BINS);
            for (bin, boards) in histogram.merged(width) {
                table.row([
                    name.into(),
                    width.edge(bin).into(),
                    width.edge(bin + 1).into(),
                    big(boards).into(),
                ]);
            }
        }
        table
    }

    pub(super) fn scatter_plot(&self) -> Plot {
        Plot::scatter("tuples", "Reachable boards", "Boards of the tuple")
            .series("tuples", self.points.iter().copied())
            .caption(
                "A point for each tuple that has boards; many coincide. Play runs from right to left: from the \
                 empty board, which is alone in its tuple and reaches every board, to the tuples with the most pieces.",
            )
    }

    /// The four plots with a panel for each variant. Each is scaled by its own total, to share axes.
    pub(super) fn compared(variants: &[(&str, &Self)], columns: usize) -> Vec<Plot> {
        let histogram = |(share, (name, label, caption)): (usize, (&str, &str, &str))| {
            let greatest =
                variants.iter().map(|(_, shape)| shape.histograms[share].greatest).fold(0.0, f64::max);
            let width = Width::reaching(greatest, Histogram::MOST_BINS / 2);
            let empty = Plot::histogram(name, label, "Share of boards", width.edge(1)).caption(caption);
            variants.iter().fold(empty, |plot, (variant, shape)| {
                let bins = shape.histograms[share].merged(width);
                plot.series(
                    variant,
                    bins.map(|(bin, boards)| (width.edge(bin), boards.as_f64() / shape.total)),
                )
            })
        };
        let empty = Plot::scatter("tuples", "Reachable share", "The tuple's share of boards")
            .caption("A point for each tuple that has boards. Play runs from right to left.");
        let scatter = variants.iter().fold(empty, |plot, (variant, shape)| {
            plot.series(variant, shape.points.iter().map(|(x, y)| (x / shape.total, y / shape.total)))
        });
        SHARES
            .into_iter()
            .enumerate()
            .map(histogram)
            .chain([scatter])
            .map(|plot| plot.in_panels(columns))
            .collect()
    }
}
