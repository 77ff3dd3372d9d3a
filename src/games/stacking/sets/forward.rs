//! The forward images of rows, from which a walk finds the positions that are reachable from a root.

use super::frame::RowRules;
use super::nodes::Nodes;
use super::row_bits::MINE;
use super::turning::{or_turned, set_turned};
use super::verdict::Verdict;
use crate::game::capability::{ImageWorker, Listing, MoveMasks, Node, SetCounts};
use crate::games::stacking::board::WideBoard;
use crate::games::stacking::geometry::inverse;
use crate::games::stacking::index::Upper;
use crate::games::stacking::referee::Referee;
use crate::kit::bit_sets::{any, bits, each_in_both, has, instructions, update, update_with_two};

pub(super) struct Forward<'a> {
    rules: &'a RowRules<'a>,
    nodes: Nodes<'a>,
    referee: &'a Referee,
    verdict: Verdict,
    /// The row that the verdict and `winning` are of, with its upper layers and symmetries.
    judged: Option<(u64, Upper, u8)>,
    winning: Vec<u64>,
    scratch: [Vec<u64>; 4],
}

impl<'a> Forward<'a> {
    pub(super) fn new(rules: &'a RowRules<'a>, nodes: Nodes<'a>, referee: &'a Referee) -> Self {
        let [winning] = rules.rows();
        Self {
            rules,
            nodes,
            referee,
            verdict: Verdict::new(rules),
            judged: None,
            winning,
            scratch: rules.rows(),
        }
    }

    /// Judges a node's row, and puts the set as it looks from there into the first scratch row.
    fn view_from_row(&mut self, node: Node, set: &[u64]) -> (Upper, u8) {
        if self.judged.is_none_or(|(row, ..)| row != node.row) {
            let (upper, _, symmetries) = self.nodes.open(node);
            let (frame, [losing, drawing, continuing, _]) = (self.rules.frame(&upper), &mut self.scratch);
            self.winning.fill(0);
            let masks = &mut MoveMasks { winning: &mut self.winning, losing, drawing, continuing };
            instructions().dispatch(
                #[inline(always)]
                || {
                    self.verdict.judge(self.rules, &upper, &frame);
                    self.verdict.look_ahead(self.rules, &upper, &frame, masks);
                },
            );
            self.judged = Some((node.row, upper, symmetries));
        }
        set_turned::<false>(&mut self.scratch[0], set, inverse(node.view as u8));
        self.judged.map(|(_, upper, symmetries)| (upper, symmetries)).unwrap_or_default()
    }

    #[inline(always)]
    fn count_and_move(
        &mut self,
        node: Node,
        set: &[u64],
        classes: &mut [u64],
        reach: &mut dyn FnMut(Node, &[u64]),
    ) -> SetCounts {
        let (rules, nodes, (_, upper, symmetries)) = (self.rules, self.nodes, self.nodes.open(node));
        let (frame, [live, legal, image, scratch]) = (rules.frame(&upper), &mut self.scratch);
        self.verdict.judge(rules, &upper, &frame);
        self.judged = None;
        update_with_two(live, set, &self.verdict.live, |_, set, live| set & live);
        let [all, alive] =
            [set, live].map(|set| u128::from(rules.bits.count(set)) * nodes.weight(symmetries));
        let mut counts = SetCounts { live: alive, finished: all - alive, ..SetCounts::default() };
        // The live ones first, so that whatever is new after them is finished.
        for (found, count) in [(&live[..], &mut counts.live_classes), (set, &mut counts.finished_classes)] {
            *count = new_classes(rules, classes, found, node, symmetries, [image, scratch]).into();
        }
        if alive == 0 {
            return counts;
        }

        for same_guard in self.verdict.moves.chunk_by(|one, other| one.guard == other.guard) {
            rules.legal(legal, frame.tops, same_guard[0].guard, scratch);
            update(legal, live, |legal, live| legal & live);
            for upper_move in same_guard.iter().take(if any(legal) { usize::MAX } else { 0 }) {
                reach(nodes.place::<true>(&upper_move.upper, legal, image), image);
            }
        }
        for &lift in &self.verdict.lifts {
            rules.legal(legal, frame.tops, lift, scratch);
            update(legal, live, |is_safe, live| live & !is_safe);
            if any(legal) {
                reach(nodes.place::<true>(&rules.after_lift(&upper, lift), legal, image), image);
            }
        }
        rules.has_small_move(legal, &frame, scratch);
        update(legal, live, |movable, live| movable & live);
        if any(legal) {
            scratch.fill(0);
            rules.bits.push_small_moves(scratch, legal, frame.open, frame.allowance[MINE]);
            reach(nodes.place::<true>(&rules.exchanged(&upper), scratch, image), image);
        }
        counts
    }

    /// An entry is a bit of the row.
    #[inline(always)]
    fn list_live(&mut self, node: Node, set: &[u64], listing: &mut Listing) {
        let ((upper, symmetries), RowRules { index, bits, .. }) = (self.view_from_row(node, set), self.rules);
        let [view, won, ..] = &mut self.scratch;
        update(view, &self.verdict.live, |seen, live| seen & live);
        if !any(view) {
            return;
        }
        update_with_two(won, view, &self.winning, |_, live, winning| live & winning);
        update(view, won, |live, won| live & !won);
        listing.weight = self.nodes.weight(symmetries);
        listing.first_number = index.row(&upper).0 * index.layer.len() as u64;
        listing.won_at_once =
            any(won).then(|| (bits.count(won), (0..).find(|&bit| has(won, bit)).unwrap_or(0) as u32));
        each_in_both(view, &bits.firsts, |bit| {
            listing.others.push((index.least_small(index.layer.state_in[bit], symmetries), bit as u32));
        });
    }
}

impl ImageWorker for Forward<'_> {
    fn advance(
        &mut self,
        node: Node,
        set: &[u64],
        classes: &mut [u64],
        reach: &mut dyn FnMut(Node, &[u64]),
    ) -> SetCounts {
        instructions().dispatch(
            #[inline(always)]
            || self.count_and_move(node, set, classes, reach),
        )
    }

    fn list(&mut self, node: Node, set: &[u64], listing: &mut Listing) {
        instructions().dispatch(
            #[inline(always)]
            || self.list_live(node, set, listing),
        );
    }

    /// Counts moves by the plain rules, once for each position of the row however many sets hold it.
    fn count_moves(&mut self, sets: &[(Node, &[u64])], visit: &mut dyn FnMut(u32, u32, u128)) {
        let RowRules { index, bits, .. } = self.rules;
        let (mut weights, mut upper) = (vec![0; index.layer.state_in.len()], Upper::default());
        for &(node, set) in sets {
            let symmetries;
            (upper, symmetries) = self.view_from_row(node, set);
            update(&mut self.scratch[0], &self.verdict.live, |seen, live| seen & live);
            each_in_both(&self.scratch[0], &bits.firsts, |bit| {
                weights[bit] += self.nodes.weight(symmetries) as u8
            });
        }
        for (&state, weight) in index.layer.state_in.iter().zip(weights).filter(|&(_, weight)| weight > 0) {
            let (moves, live_moves) = if index.rules.side <= 4 && index.rules.sizes <= 4 {
                self.referee.count_moves(&index.board::<u16, 4>(&upper, state))
            } else {
                self.referee.count_moves::<u64, _>(&index.board(&upper, state) as &WideBoard)
            };
            visit(moves, live_moves, weight.into());
        }
    }

    fn twin(&mut self, node: Node) -> Node {
        self.nodes.of(&self.rules.exchanged(&self.nodes.open(node).1)).0
    }

    fn count_boards(&mut self, node: Node, set: &[u64], twin_set: Option<&[u64]>) -> u128 {
        let ((upper, symmetries), [view, twins, ..]) = (self.view_from_row(node, set), &mut self.scratch);
        update(view, &self.verdict.line_free, |seen, line_free| seen & line_free);
        if let Some(twin_set) = twin_set {
            let turn = match self.nodes.is_folded {
                true => self.nodes.of(&self.rules.exchanged(&upper)).1.trailing_zeros() as u8,
                false => inverse(node.view as u8),
            };
            set_turned::<true>(twins, twin_set, turn);
            update(view, twins, |seen, twins| seen & !twins);
        }
        self.nodes.weight(symmetries) * u128::from(self.rules.bits.count(view))
    }
}

/// Adds a node's positions to its row's classes, and counts the classes that are new.
#[inline(always)]
fn new_classes(
    RowRules { index, bits: row_bits, .. }: &RowRules,
    classes: &mut [u64],
    found: &[u64],
    node: Node,
    symmetries: u8,
    [view, fresh]: [&mut [u64]; 2],
) -> u64 {
    set_turned::<false>(view, found, inverse(node.view as u8));
    fresh.fill(0);
    for turn in bits(symmetries.into()) {
        or_turned::<false>(fresh, view, turn as u8);
    }
    update(fresh, classes, |fresh, known| fresh & !known);
    update(classes, fresh, |known, fresh| known | fresh);
    if symmetries == 1 {
        return row_bits.count(fresh);
    }
    let mut count = 0;
    each_in_both(fresh, &row_bits.firsts, |bit| {
        count +=
            u64::from(index.least_small(index.layer.state_in[bit], symmetries) == index.layer.state_in[bit]);
    });
    count
}
