//! The masks and pre-images of rows, from which the engine solves a variant.

use super::frame::{Frame, Guard, RowRules};
use super::row_bits::{MINE, RowBits};
use super::turning::{exchanged, or_turned, set_turned};
use super::verdict::Verdict;
use crate::game::capability::{Link, MoveMasks, SetWorker, Target};
use crate::games::stacking::index::Upper;
use crate::kit::bit_sets::{any, each_in_both, instructions, update, update_with_two};

/// A link's label: the symmetry that takes the move's row to the linked one, and which moves they are.
///
/// ```text
/// cell (8 bits) | kind (8 bits) | symmetry (8 bits)
/// ```
#[derive(Clone, Copy)]
struct Label(u32);

impl Label {
    const ALWAYS: u32 = 0;
    const SMALL: u32 = 1;
    const DROP: u32 = 2;
    /// Followed by the kinds of the lifts that leave each side on top.
    const LIFT: u32 = 3;

    /// For a move of an upper piece under a guard, or for those of the smallest pieces.
    #[inline(always)]
    fn new(turns: u8, guard: Option<Guard>) -> Self {
        let (cell, kind) = match guard {
            None => (0, Self::SMALL),
            Some(Guard::Always) => (0, Self::ALWAYS),
            Some(Guard::Drop(to)) => (to, Self::DROP),
            Some(Guard::Lift(from, side)) => (from, Self::LIFT + side.map_or(0, |side| 1 + u32::from(side))),
        };
        Self(u32::from(cell) << 16 | kind << 8 | turns.trailing_zeros())
    }

    #[inline(always)]
    fn guard(self) -> Option<Guard> {
        let cell = (self.0 >> 16) as u8;
        match self.0 >> 8 & 0xff {
            Self::SMALL => None,
            Self::ALWAYS => Some(Guard::Always),
            Self::DROP => Some(Guard::Drop(cell)),
            lift => Some(Guard::Lift(cell, (lift - Self::LIFT).checked_sub(1).map(|side| side as u8))),
        }
    }

    #[inline(always)]
    fn turn(self) -> u8 {
        self.0 as u8
    }
}

pub(super) struct Backward<'a> {
    rules: &'a RowRules<'a>,
    verdict: Verdict,
    /// The engine asks several things of a row in turn. These are the last ones that each was found for.
    judged: Option<u64>,
    framed: Option<(u64, Frame)>,
    symmetric: Option<(u64, u8)>,
    scratch: [Vec<u64>; 3],
}

impl<'a> Backward<'a> {
    pub(super) fn new(rules: &'a RowRules<'a>) -> Self {
        let (judged, framed, symmetric) = (None, None, None);
        Self { rules, verdict: Verdict::new(rules), judged, framed, symmetric, scratch: rules.rows() }
    }

    #[inline(always)]
    fn frame(&mut self, row: u64) -> Frame {
        match self.framed {
            Some((framed, frame)) if framed == row => frame,
            _ => self.framed.insert((row, self.rules.frame(&self.rules.index.layers_of(row)))).1,
        }
    }

    #[inline(always)]
    fn judge(&mut self, row: u64, upper: &Upper) -> Frame {
        let frame = self.rules.frame(upper);
        self.verdict.judge(self.rules, upper, &frame);
        self.judged = Some(row);
        frame
    }

    /// Adds the `wanted` positions in which a smallest piece has a move into the target.
    #[inline(always)]
    fn add_small_moves(&mut self, frame: &Frame, target: &Target, wanted: &[u64], found: &mut [u64]) {
        let ([view, candidates, arrivals], rules) = (&mut self.scratch, self.rules);
        rules.has_small_move(candidates, frame, arrivals);
        update_with_two(candidates, wanted, found, |movable, wanted, found| movable & wanted & !found);
        if !any(candidates) {
            return;
        }
        set_turned::<true>(view, target.set, Label(target.label).turn());
        RowBits::in_any(arrivals, &rules.bits.holding[MINE], frame.open);
        update(arrivals, view, |has_moved, view| has_moved & view);
        // Both ways go a bit at a time, so the smaller set leads.
        if rules.bits.count(arrivals) < rules.bits.count(candidates) {
            rules.bits.push_small_unmoves(found, arrivals, frame.open);
        } else {
            rules.bits.pull_small_moves(found, candidates, arrivals, frame.open, frame.allowance[MINE]);
        }
    }
}

impl SetWorker for Backward<'_> {
    fn masks(&mut self, row: u64, masks: &mut MoveMasks) {
        instructions().dispatch(
            #[inline(always)]
            || {
                let Some((upper, _)) = self.rules.index.upper(row) else { return };
                let frame = self.judge(row, &upper);
                self.verdict.look_ahead(self.rules, &upper, &frame, masks);
            },
        );
    }

    fn links(&mut self, row: u64, links: &mut Vec<Link>) {
        let (rules, upper) = (self.rules, self.rules.index.layers_of(row));
        if self.judged != Some(row) {
            self.judge(row, &upper);
        }
        let upper_moves =
            self.verdict.moves.iter().map(|upper_move| (upper_move.upper, Some(upper_move.guard)));
        links.extend(upper_moves.chain([(rules.exchanged(&upper), None)]).map(|(after, guard)| {
            let (row, turns) = rules.index.row(&after);
            Link { row, label: Label::new(turns, guard).0 }
        }));
    }

    fn pre_image(&mut self, row: u64, targets: &[Target], wanted: &[u64], found: &mut [u64]) {
        instructions().dispatch(
            #[inline(always)]
            || {
                for same_guard in targets.chunk_by(|one, other| one.label >> 8 == other.label >> 8) {
                    let Some(guard) = Label(same_guard[0].label).guard() else {
                        let frame = self.frame(row);
                        self.add_small_moves(&frame, &same_guard[0], wanted, found);
                        continue;
                    };
                    self.scratch[0].fill(0);
                    for target in same_guard {
                        or_turned::<false>(&mut self.scratch[0], target.set, Label(target.label).turn());
                    }
                    if guard == Guard::Always {
                        update(found, &self.scratch[0], |found, reached| found | exchanged(reached));
                    } else {
                        let (tops, [reached, legal, scratch]) = (self.frame(row).tops, &mut self.scratch);
                        self.rules.legal(legal, tops, guard, scratch);
                        update_with_two(found, reached, legal, |found, reached, legal| {
                            found | exchanged(reached) & legal
                        });
                    }
                }
            },
        );
    }

    fn places(&mut self, row: u64, set: &[u64], places: &mut Vec<u32>) {
        let index = self.rules.index;
        let symmetries = match self.symmetric {
            Some((known, symmetries)) if known == row => symmetries,
            _ => self.symmetric.insert((row, index.row(&index.layers_of(row)).1)).1,
        };
        each_in_both(set, &self.rules.bits.firsts, |bit| {
            let small = index.layer.state_in[bit];
            if index.least_small(small, symmetries) == small {
                places.push(small);
            }
        });
    }
}
