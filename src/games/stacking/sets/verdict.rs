//! What the rules say of every position of a row, looking one ply ahead at most.

use super::frame::{Frame, Guard, RowRules, UpperMove};
use super::row_bits::{MINE, THEIRS};
use super::turning::exchanged;
use crate::game::capability::MoveMasks;
use crate::games::stacking::index::Upper;
use crate::kit::bit_sets::{any, update, update_with_two};

pub(super) struct Verdict {
    /// The mover shows a line, and so has won. Positions that cannot occur under these upper layers are set too.
    own_line: Vec<u64>,
    /// Neither side shows a line.
    pub(super) line_free: Vec<u64>,
    /// Of those, the positions in which the mover has a move.
    pub(super) live: Vec<u64>,
    /// These two are empty unless some position is line-free.
    pub(super) moves: Vec<UpperMove>,
    pub(super) lifts: Vec<Guard>,
    /// The opponent's moves and lifts after a move.
    replies: (Vec<UpperMove>, Vec<Guard>),
    scratch: [Vec<u64>; 6],
}

/// Sets `row` to the line-free positions that have a move, given the upper pieces'. Other bits may be set too.
#[inline(always)]
fn has_move(
    rules: &RowRules,
    row: &mut [u64],
    frame: &Frame,
    (moves, lifts): (&[UpperMove], &[Guard]),
    [legal, scratch]: [&mut [u64]; 2],
) {
    rules.has_small_move(row, frame, scratch);
    for &lift in lifts {
        rules.legal(legal, frame.tops, lift, scratch);
        update(row, legal, |has_move, is_safe| has_move | !is_safe);
    }
    for same_guard in moves.chunk_by(|one, other| one.guard == other.guard) {
        rules.legal(legal, frame.tops, same_guard[0].guard, scratch);
        update(row, legal, |has_move, legal| has_move | legal);
    }
}

/// Sets `row` to the smallest layers that leave the opponent no move under `upper`, which is from their side.
#[inline(never)]
fn stalemated(
    rules: &RowRules,
    row: &mut [u64],
    upper: &Upper,
    (moves, lifts): &mut (Vec<UpperMove>, Vec<Guard>),
    scratch: [&mut [u64]; 2],
) {
    let frame = rules.frame(upper);
    rules.upper_moves(upper, &frame, moves, lifts);
    has_move(rules, row, &frame, (moves, lifts), scratch);
    row.iter_mut().for_each(|word| *word = !exchanged(*word));
}

impl Verdict {
    pub(super) fn new(rules: &RowRules) -> Self {
        let ([own_line, line_free, live], (moves, lifts, replies)) = (rules.rows(), Default::default());
        Self { own_line, line_free, live, moves, lifts, replies, scratch: rules.rows() }
    }

    /// Judges a row's positions as they stand.
    #[inline(always)]
    pub(super) fn judge(&mut self, rules: &RowRules, upper: &Upper, frame: &Frame) {
        let Self { own_line, line_free, live, moves, lifts, scratch: [legal, scratch, ..], .. } = self;
        rules.possible(legal, frame);
        rules.line(own_line, frame.tops, MINE, scratch);
        rules.line(line_free, frame.tops, THEIRS, scratch);
        update(own_line, legal, |own_line, possible| own_line | !possible);
        update(line_free, own_line, |theirs, mine| !mine & !theirs);
        live.copy_from_slice(line_free);
        moves.clear();
        lifts.clear();
        if !any(line_free) {
            return;
        }
        rules.upper_moves(upper, frame, moves, lifts);
        if !rules.has_sure_move(upper) {
            has_move(rules, live, frame, (moves, lifts), [legal, scratch]);
            update(live, line_free, |has_move, line_free| has_move & line_free);
        }
    }

    /// Sorts the moves of the row just judged into masks that are empty. No move of a stacking game draws.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        rules: &RowRules,
        upper: &Upper,
        frame: &Frame,
        masks: &mut MoveMasks,
    ) {
        if !any(&self.live) {
            return;
        }
        self.sort_upper_moves(rules, frame, masks);
        self.sort_small_moves(rules, upper, frame, masks);
        for mask in [&mut *masks.winning, masks.losing, masks.continuing] {
            update(mask, &self.live, |mask, live| mask & live);
        }
    }

    #[inline(always)]
    fn sort_upper_moves(&mut self, rules: &RowRules, frame: &Frame, masks: &mut MoveMasks) {
        let Self { moves, lifts, replies, scratch: [legal, rest, ends, spare, scratch, _], .. } = self;
        for &lift in lifts.iter() {
            rules.legal(legal, frame.tops, lift, scratch);
            update(masks.losing, legal, |losing, is_safe| losing | !is_safe);
        }
        for same_guard in moves.chunk_by(|one, other| one.guard == other.guard) {
            rules.legal(legal, frame.tops, same_guard[0].guard, scratch);
            for &UpperMove { ref upper, tops, to, from, .. } in same_guard {
                // A new line of theirs runs through the cell that is left, and one of the mover's through the other.
                let mut safe = &legal[..];
                if let Some(from) = from
                    && rules.line_through(ends, tops, THEIRS, from, scratch)
                {
                    update_with_two(masks.losing, legal, ends, |losing, legal, ends| losing | legal & ends);
                    update_with_two(rest, legal, ends, |_, legal, ends| legal & !ends);
                    safe = rest;
                }
                if !rules.has_sure_move(upper) {
                    stalemated(rules, ends, upper, replies, [spare, scratch]);
                    update_with_two(masks.winning, safe, ends, |winning, safe, ends| winning | safe & ends);
                    update_with_two(spare, safe, ends, |_, safe, ends| safe & !ends);
                    safe = spare;
                }
                if rules.line_through(ends, tops, MINE, to, scratch) {
                    update_with_two(masks.winning, safe, ends, |winning, safe, ends| winning | safe & ends);
                    update_with_two(masks.continuing, safe, ends, |lasts, safe, ends| lasts | safe & !ends);
                } else {
                    update(masks.continuing, safe, |lasts, safe| lasts | safe);
                }
            }
        }
    }

    /// A smallest piece uncovers nothing, so its move never loses.
    #[inline(always)]
    fn sort_small_moves(&mut self, rules: &RowRules, upper: &Upper, frame: &Frame, masks: &mut MoveMasks) {
        let Self { own_line, live, replies, scratch: [movable, wins, lasting, one, other, scratch], .. } =
            self;
        let (open, allowance) = (frame.open, frame.allowance[MINE]);
        rules.has_small_move(movable, frame, scratch);
        update(movable, live, |movable, live| movable & live);
        wins.fill(0);
        rules.or_small_wins(wins, frame, [one, other, scratch]);
        update(lasting, own_line, |_, own_line| !own_line);
        let after = rules.exchanged(upper);
        if !rules.has_sure_move(&after) {
            stalemated(rules, one, &after, replies, [other, scratch]);
            update(lasting, one, |lasting, stuck| lasting & !stuck);
            rules.bits.pull_small_moves(wins, movable, one, open, allowance);
        }
        update(masks.winning, wins, |winning, wins| winning | wins);
        update_with_two(masks.continuing, movable, wins, |lasts, movable, wins| lasts | movable & !wins);
        update(movable, masks.continuing, |movable, lasts| movable & !lasts);
        rules.bits.pull_small_moves(masks.continuing, movable, lasting, open, allowance);
    }
}
