//! How many numbers each part of the index takes. A plan needs no more, and this takes next to no memory.
//!
//! A **row** is one arrangement of the upper layers, which are all but the smallest size, and it
//! takes one number for each state of the smallest layer. Rows with the same piece counts form a
//! **shelf**. A **tier** is a shelf and its twin with the players' counts exchanged: play passes
//! between the two until an upper piece enters.

use std::ops::Range;

use super::layer::States;
use super::rules::Rules;

pub(super) const MOST_UPPER_LAYERS: usize = 7;
const MOST_LAYER_STATES: f64 = 4e5;
const MOST_SHELVES: f64 = 65_536.0;
const MOST_PLACEMENTS: f64 = 1e15;

/// The first row of piece counts that a nested reserve rules out.
const NO_SHELF: u64 = u64::MAX;

/// The count class of each upper layer, the largest size first.
type Classes = [u8; MOST_UPPER_LAYERS];

pub(super) struct Shelves {
    pub(super) rules: Rules,
    pub(super) states: States,
    /// The rows of each tier.
    pub(super) tiers: Vec<Range<u64>>,
    /// By shelf code, which is the layers' count classes in mixed radix.
    pub(super) first_rows: Vec<u64>,
    /// The first row and count classes of each shelf, in order.
    shelves: Vec<(u64, Classes)>,
}

/// Which of a class's two sizes holds for the layer at this depth. The largest pieces stand only in least states.
#[inline]
pub(super) fn folding(depth: usize) -> usize {
    usize::from(depth > 0)
}

impl Shelves {
    /// Whether a variant has an index. One that is far too large to solve has none.
    pub(super) fn exist(rules: &Rules) -> bool {
        let most_shelves = ((rules.pieces.min(rules.cells()) + 1) as f64).powi(2 * (rules.sizes as i32 - 1));
        rules.layer_states() <= MOST_LAYER_STATES
            && most_shelves <= MOST_SHELVES
            && rules.placements() <= MOST_PLACEMENTS
            && rules.sizes <= MOST_UPPER_LAYERS + 1
    }

    pub(super) fn new(rules: Rules, states: States) -> Self {
        debug_assert!(Self::exist(&rules));
        let (radix, layers) = (states.classes.len(), rules.sizes - 1);
        let digits = |code: usize| (0..layers as u32).rev().map(move |place| code / radix.pow(place) % radix);
        let counts = |class: usize| states.classes[class].counts;
        let twin_class = |class: usize| states.class([counts(class)[1], counts(class)[0]]).unwrap_or(class);
        let twin = |code: usize| digits(code).fold(0, |twin, class| twin * radix + twin_class(class));
        let possible = |&code: &usize| {
            let mut pairs = digits(code).zip(digits(code).skip(1));
            pairs.all(|(larger, smaller)| rules.may_lie_under(counts(smaller), counts(larger)))
        };
        let codes = radix.pow(layers as u32);
        let mut leaders: Vec<usize> =
            (0..codes).filter(possible).filter(|&code| code <= twin(code)).collect();
        leaders.sort_by_cached_key(|&code| digits(code).flat_map(counts).sum::<usize>());

        let (mut first_rows, mut shelves, mut tiers) = (vec![NO_SHELF; codes], Vec::new(), Vec::new());
        let mut row = 0;
        for leader in leaders {
            let first = row;
            for code in std::iter::once(leader).chain(Some(twin(leader)).filter(|&twin| twin != leader)) {
                let mut classes = Classes::default();
                classes.iter_mut().zip(digits(code)).for_each(|(slot, class)| *slot = class as u8);
                first_rows[code] = row;
                shelves.push((row, classes));
                let lengths = digits(code)
                    .enumerate()
                    .map(|(depth, class)| states.classes[class].sizes[folding(depth)]);
                row += lengths.product::<u64>();
            }
            tiers.push(first..row);
        }
        Self { rules, states, tiers, first_rows, shelves }
    }

    /// The memory that they take.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.tiers[..]) + size_of_val(&self.first_rows[..]) + size_of_val(&self.shelves[..]))
            as u64
    }

    /// The numbers in each tier.
    pub(super) fn tier_sizes(&self) -> Vec<u64> {
        self.tiers.iter().map(|rows| (rows.end - rows.start) * self.states.len() as u64).collect()
    }

    pub(super) fn rows(&self) -> u64 {
        self.tiers.last().map_or(0, |last| last.end)
    }

    /// The first row of a row's shelf, and its count classes.
    #[inline]
    pub(super) fn of_row(&self, row: u64) -> (u64, &[u8]) {
        debug_assert!(row < self.rows());
        let (first, classes) = &self.shelves[self.shelves.partition_point(|&(first, _)| first <= row) - 1];
        (*first, &classes[..self.rules.sizes - 1])
    }

    /// The tiers that an upper piece's entry leads into from this one, in order.
    pub(super) fn tiers_after(&self, tier: usize) -> Vec<usize> {
        let (classes, mut later) = (self.of_row(self.tiers[tier].start).1, Vec::new());
        for (depth, side) in (0..classes.len()).flat_map(|depth| [(depth, 0), (depth, 1)]) {
            let mut counts = self.states.classes[usize::from(classes[depth])].counts;
            counts[side] += 1;
            let Some(grown) = self.states.class(counts) else { continue };
            let digit = |(place, &class): (usize, &u8)| if place == depth { grown } else { class.into() };
            let digits = classes.iter().enumerate().map(digit);
            let row = self.first_rows[digits.fold(0, |code, class| code * self.states.classes.len() + class)];
            later.extend((row != NO_SHELF).then(|| self.tiers.partition_point(|rows| rows.end <= row)));
        }
        later.sort_unstable();
        later.dedup();
        later
    }
}
