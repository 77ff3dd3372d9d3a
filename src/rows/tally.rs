//! Counting what a forward sweep reaches, by bits. Classes are counted by Burnside's lemma: they are
//! the positions that each symmetry leaves as they are, on average over the symmetries.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::circuit::Node;
use super::forward::{AT_ROOT, FURTHEST, Forward, live_gates};
use super::gates::ones;
use super::kernels::Kernels;
use super::numbering::{Numbering, Place};
use super::page::Page;
use super::ruleset::Ruleset;
use super::stored::RowEnds;
use super::truth::{RowTruths, Truth};
use super::worth;
use crate::error::Result;
use crate::game::Value;
use crate::game::capability::BoardSymmetry;
use crate::runtime::Job;

/// The figures of one ply.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlyTally {
    /// Live and finished, as are the next.
    pub(crate) positions: [u64; 2],
    /// The sum, over the symmetries, of the positions that each leaves as they are.
    pub(crate) unmoved: [u64; 2],
    pub(crate) moves: u64,
    pub(crate) live_moves: u64,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) plies: Vec<PlyTally>,
    /// Live positions by how many moves they have, and by their worth.
    pub(crate) branching: Vec<u64>,
    worths: Vec<u64>,
    /// Among others, the first of the longest wins and of the longest losses.
    pub(crate) longest: Vec<(Value, Place)>,
}

fn grown<T: Clone + Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    list.resize(list.len().max(place + 1), T::default());
    &mut list[place]
}

impl Tally {
    fn add(&mut self, other: Self) {
        for (ply, more) in other.plies.into_iter().enumerate() {
            let own = grown(&mut self.plies, ply);
            for kind in 0..2 {
                own.positions[kind] += more.positions[kind];
                own.unmoved[kind] += more.unmoved[kind];
            }
            (own.moves, own.live_moves) = (own.moves + more.moves, own.live_moves + more.live_moves);
        }
        for (own, more) in [(&mut self.branching, other.branching), (&mut self.worths, other.worths)] {
            more.into_iter().enumerate().for_each(|(place, count)| *grown(own, place) += count);
        }
        self.longest.extend(other.longest);
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = (Value, u64)> {
        let counts = (0..=u8::MAX).zip(&self.worths).filter(|(_, count)| **count > 0);
        counts.filter_map(|(byte, &count)| Some((worth::value(byte)?, count)))
    }
}

/// Gives the worths on a page of a tier.
pub(crate) type Worths<'a> = dyn Fn(usize, usize) -> Result<Page> + Sync + 'a;

/// A forward sweep that counts.
pub(crate) struct Counter {
    forward: Forward,
    /// By the player to move, as are the moves.
    live: [Node; 2],
    /// Where each applies, and where it then leads to a live position.
    moves: [Vec<[Node; 2]>; 2],
    unmoved: Vec<Node>,
    /// The most plies of a win and of a loss so far.
    longest: [AtomicU32; 2],
}

impl Counter {
    /// `None` if moves are wanted, and telling which of them end the game would take longer than visiting the positions.
    pub(super) fn new(
        numbering: Arc<Numbering>,
        symmetries: &[&BoardSymmetry],
        with_moves: bool,
    ) -> Option<Self> {
        const MOST_MOVES: usize = 256;
        const MOST_GATES_A_NUMBER: u64 = 8;
        let mut rules = numbering.rules.clone();
        let live = live_gates(&mut rules);
        let unmoved: Vec<Node> = symmetries
            .iter()
            .filter(|one| !one.exchanges_players)
            .map(|one| unmoved(one, &mut rules))
            .collect();
        let mut moves = [Vec::new(), Vec::new()];
        for (own, gates) in rules.moves.iter().zip(&mut moves).filter(|_| with_moves) {
            (own.len() <= MOST_MOVES).then_some(())?;
            for one in own {
                let after: Vec<_> = one.changes.iter().map(|&(cell, _, to)| (cell, to)).collect();
                let goes_on =
                    rules.circuit.given(live[one.next_mover().index()], &after, &mut HashMap::new());
                gates.push([one.applies, rules.circuit.all([one.applies, goes_on])]);
            }
        }
        let gates = [&live[..], &unmoved, moves[0].as_flattened(), moves[1].as_flattened()].concat();
        let rows: u64 = numbering.tiers.iter().map(|tier| tier.rows as u64).sum();
        let row_gates = rows * rules.circuit.mixed_gates(gates.iter().copied()) as u64 / 2;
        (row_gates <= MOST_GATES_A_NUMBER * numbering.numbers().max(1 << 24)).then_some(())?;
        let forward = Forward::new(numbering, rules, gates, true);
        Some(Self { forward, live, moves, unmoved, longest: Default::default() })
    }

    /// `None` if play can take too many plies to reach a position.
    pub(crate) fn count(&self, worths: Option<&Worths>, job: &Job) -> Result<Option<Tally>> {
        let mut total = Tally::default();
        let visit = |tally: &mut Tally, tier, page, depths: &Page, ends: &mut RowEnds| {
            let live = self.count_page(tally, tier, page, depths, &mut ends.truths);
            match worths.filter(|_| live.iter().any(|&word| word != 0)) {
                Some(worths) => {
                    worths(tier, page).map(|worths| self.count_worths(tally, tier, page, &live, &worths))
                }
                None => Ok(()),
            }
        };
        self.forward.walk(job.room(), job, &visit, &mut |tally| total.add(tally))?;
        Ok((total.plies.len() <= usize::from(AT_ROOT - FURTHEST)).then_some(total))
    }

    /// Gives the mask of the page's live positions.
    fn count_page(
        &self,
        tally: &mut Tally,
        tier: usize,
        page: usize,
        depths: &Page,
        truths: &mut RowTruths,
    ) -> Vec<u64> {
        let (numbering, kernels) = (self.forward.steps.numbering(), self.forward.steps.kernels);
        let (block, mover) = (numbering.block_of_page(tier, page), numbering.tiers[tier].mover.index());
        let mut page_live = vec![0; depths.bytes().len() / 64];
        let (below_least, most) = kernels.vectorised(
            #[inline(always)]
            || {
                depths.bytes().iter().fold((u8::MAX, 0), |(least, most), &byte| {
                    (least.min(byte.wrapping_sub(1)), most.max(byte))
                })
            },
        );
        let (mut reached, mut live) = (vec![0; block.words()], vec![0; block.words()]);
        let mut move_counts = BitCounts::default();
        truths.enter(block);
        let rows = block.rows_on(page).zip(depths.bytes().chunks_exact(block.stride()));
        for ((row, depths), row_live) in rows.zip(page_live.chunks_mut(block.words())) {
            truths.go_to(row);
            let mut live_count = 0;
            for depth in (below_least..most).map(|below| below + 1) {
                kernels.find(depths, depth, &mut reached);
                let count = count_where(kernels, &reached, Truth::Always);
                if count == 0 {
                    continue;
                }
                live.copy_from_slice(&reached);
                truths.of(self.live[mover]).narrow(&mut live);
                row_live.iter_mut().zip(&live).for_each(|(all, word)| *all |= word);
                let (ply, own_live) = (
                    grown(&mut tally.plies, (AT_ROOT - depth).into()),
                    count_where(kernels, &live, Truth::Always),
                );
                (ply.positions[0], ply.positions[1]) =
                    (ply.positions[0] + own_live, ply.positions[1] + count - own_live);
                live_count += own_live;
                for &unmoved in &self.unmoved {
                    let truth = truths.of(unmoved);
                    let (all, live) =
                        (count_where(kernels, &reached, truth), count_where(kernels, &live, truth));
                    (ply.unmoved[0], ply.unmoved[1]) = (ply.unmoved[0] + live, ply.unmoved[1] + all - live);
                }
                for &[applies, goes_on] in self.moves[mover].iter().filter(|_| own_live > 0) {
                    let count = count_where(kernels, &live, truths.of(applies));
                    if count > 0 {
                        ply.moves += count;
                        ply.live_moves += count_where(kernels, &live, truths.of(goes_on));
                    }
                }
            }
            if live_count > 0 && !self.moves[mover].is_empty() {
                move_counts.clear(block.words());
                self.moves[mover]
                    .iter()
                    .for_each(|&[applies, _]| move_counts.add(kernels, truths.of(applies)));
                move_counts.tally(kernels, row_live, live_count, &mut tally.branching);
            }
        }
        page_live
    }

    fn count_worths(&self, tally: &mut Tally, tier: usize, page: usize, live: &[u64], worths: &Page) {
        let (kernels, worths) = (self.forward.steps.kernels, worths.bytes());
        let (mut packed, mut found) = (vec![0; worths.len() + 64], vec![0; live.len()]);
        let count = kernels.squeeze(worths, live, &mut packed);
        // Neighbours are often equal, and would wait for each other at one counter.
        let mut counts = [[0u32; 256]; 4];
        for some in packed[..count].chunks(4) {
            counts.iter_mut().zip(some).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        }
        for byte in 0..=u8::MAX {
            let count: u32 = counts.iter().map(|counts| counts[usize::from(byte)]).sum();
            let Some(value) = worth::value(byte).filter(|_| count > 0) else { continue };
            *grown(&mut tally.worths, byte.into()) += u64::from(count);
            let longest = &self.longest[usize::from(value < Value::Draw)];
            if value.remoteness().is_some_and(|plies| longest.fetch_max(plies, Relaxed) <= plies) {
                kernels.find(worths, byte, &mut found);
                Truth::Where(live).narrow(&mut found);
                let place =
                    ones(&found).next().map(|byte| self.forward.steps.numbering().place_on(tier, page, byte));
                tally.longest.extend(place.map(|place| (value, place)));
            }
        }
    }
}

#[inline]
fn count_where(kernels: Kernels, mask: &[u64], truth: Truth) -> u64 {
    let other = match truth {
        Truth::Never => return 0,
        Truth::Always => mask,
        Truth::Where(bits) => bits,
    };
    kernels.vectorised(
        #[inline(always)]
        || mask.iter().zip(other).map(|(one, other)| u64::from((one & other).count_ones())).sum(),
    )
}

/// The boards that a symmetry leaves as they are.
fn unmoved(symmetry: &BoardSymmetry, rules: &mut Ruleset) -> Node {
    let Ruleset { cells, circuit, .. } = rules;
    let mut pairs = Vec::new();
    for (cell, &image) in symmetry.cells.iter().enumerate() {
        let pieces = &cells.all[cell].pieces;
        if cell != image || pieces.iter().any(|&piece| symmetry.piece(piece) != piece) {
            let both = |&piece: &u8| {
                let both = [circuit.holds(cell, piece), circuit.holds(image, symmetry.piece(piece))];
                circuit.all(both)
            };
            let ways: Vec<Node> = pieces.iter().map(both).collect();
            pairs.push(circuit.any(ways));
        }
    }
    circuit.all(pairs)
}

/// A count for each place of a row, as one plane of bits for each binary digit.
#[derive(Default)]
struct BitCounts {
    /// What every place has beside the planes, and the most that any has in them.
    everywhere: usize,
    most: usize,
    planes: Vec<u64>,
    scratch: Vec<u64>,
}

impl BitCounts {
    fn clear(&mut self, words: usize) {
        (self.everywhere, self.most) = (0, 0);
        self.planes.clear();
        self.scratch.resize(words, 0);
    }

    fn add(&mut self, kernels: Kernels, truth: Truth) {
        let Truth::Where(bits) = truth else {
            return self.everywhere += usize::from(matches!(truth, Truth::Always));
        };
        self.most += 1;
        self.planes.resize((self.most.ilog2() as usize + 1) * bits.len(), 0);
        self.scratch.copy_from_slice(bits);
        kernels.vectorised(
            #[inline(always)]
            || {
                for plane in self.planes.chunks_exact_mut(bits.len()) {
                    for (digit, carry) in plane.iter_mut().zip(&mut self.scratch) {
                        (*digit, *carry) = (*digit ^ *carry, *digit & *carry);
                    }
                }
            },
        );
    }

    /// Adds the places under a mask, of which there are `left`, to those with each count.
    fn tally(&mut self, kernels: Kernels, mask: &[u64], mut left: u64, by_count: &mut Vec<u64>) {
        for count in 0..=self.most {
            self.scratch.copy_from_slice(mask);
            kernels.vectorised(
                #[inline(always)]
                || {
                    for (digit, plane) in self.planes.chunks_exact(mask.len()).enumerate() {
                        let flip = ((count >> digit) as u64 & 1).wrapping_sub(1);
                        self.scratch.iter_mut().zip(plane).for_each(|(word, plane)| *word &= plane ^ flip);
                    }
                },
            );
            let found = count_where(kernels, &self.scratch, Truth::Always);
            *grown(by_count, self.everywhere + count) += found;
            left -= found;
            if left == 0 {
                return;
            }
        }
    }
}
