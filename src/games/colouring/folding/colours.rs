//! Interchangeable colours. Only the recolourings that put the bulkiest colours first need
//! labelling, and there is seldom more than one.

use super::super::rules::{Board, Rules, Stroke};
use crate::kit::labelling::COLOUR_WEIGHTS;

/// What each colour becomes.
pub type Recolouring = [u8; 3];

pub const MOST_RECOLOURINGS: usize = 6;

/// The recolourings that leave the rules as they are.
pub struct Recolourings {
    /// The first changes nothing.
    pub all: Vec<Recolouring>,
    /// Each one's matrix entry for each colour.
    pub weights: [[u16; 3]; MOST_RECOLOURINGS],
    /// The set of those to label, by [`Bulks::pattern`].
    chosen: [u8; 27],
}

/// For each colour, a number that relabelling does not change: its edges, then its pairs of edges that meet.
#[derive(Clone, Copy)]
pub struct Bulks([u32; 3]);

const EDGE_BULK: u32 = 1 << 16;

impl Bulks {
    /// The bulks of a board on at most `N` vertices.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Board) -> Self {
        let mut bulks = [0; 3];
        for (bulk, rows) in bulks.iter_mut().zip(&board.rows) {
            for degree in rows[..N].iter().map(|row| row.count_ones()) {
                *bulk += degree * (EDGE_BULK + degree - 1) / 2;
            }
        }
        Self(bulks)
    }

    /// The bulks once a stroke is added to the board that has these.
    #[inline(always)]
    pub fn after(self, board: &Board, Stroke { edge: (low, high), colour }: Stroke) -> Self {
        let degree = |vertex: u8| board.rows[usize::from(colour)][usize::from(vertex)].count_ones();
        let gain = EDGE_BULK + degree(low) + degree(high);
        let grown = |own: u8| self.0[usize::from(own)] + if own == colour { gain } else { 0 };
        Self([grown(0), grown(1), grown(2)])
    }

    /// How the three compare with one another.
    #[inline(always)]
    fn pattern(self) -> usize {
        let [red, blue, green] = self.0;
        let digit = |one: u32, other: u32| usize::from(one >= other) + usize::from(one > other);
        9 * digit(red, blue) + 3 * digit(red, green) + digit(blue, green)
    }
}

impl Recolourings {
    pub(in super::super) fn of(rules: &Rules) -> Self {
        let keeps_rules = |recolouring: &Recolouring| {
            recolouring.iter().map(|&to| usize::from(to)).enumerate().all(|(from, to)| {
                let target = rules.targets.get(from);
                from == to || (!rules.own_colours && target.is_some() && target == rules.targets.get(to))
            })
        };
        let every = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let all: Vec<Recolouring> = every.into_iter().filter(keeps_rules).collect();
        let mut weights = [[0; 3]; MOST_RECOLOURINGS];
        for (weights, recolouring) in weights.iter_mut().zip(&all) {
            *weights = recolouring.map(|colour| COLOUR_WEIGHTS[usize::from(colour)]);
        }
        let mut chosen = [0; 27];
        for bulks in (0..27).map(|digits| [digits / 9, digits / 3 % 3, digits % 3]) {
            let recoloured = |recolouring: &Recolouring| {
                let mut image = [0; 3];
                (0..3).for_each(|colour| image[usize::from(recolouring[colour])] = bulks[colour]);
                image
            };
            let best = all.iter().map(recoloured).max();
            let is_best = |&place: &usize| Some(recoloured(&all[place])) == best;
            chosen[Bulks(bulks).pattern()] = (0..all.len()).filter(is_best).map(|place| 1 << place).sum();
        }
        Self { all, weights, chosen }
    }

    /// The set of places in [`Recolourings::all`] to label.
    #[inline(always)]
    pub(super) fn chosen(&self, bulks: Bulks) -> u32 {
        self.chosen[bulks.pattern()].into()
    }
}
