//! One pass of look-ups that shows most positions to be live.
//!
//! The outcome is asked of every position that a move leads to, which makes it the hottest question. The
//! screen matches two sorts of conjunction at once: the slot tests of every end, and some that surely give a move.

use super::condition::slot_weights;
use super::lookup::Lookup;
use super::matcher::allowing;
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Action, Formula, Ground, Next, Rule, Term, Values};
use crate::rules::packing::{Packing, State, common};

const WORDS: usize = 4;
/// The conjunctions kept for moves, however many the ends would take.
const LEAST_FOR_MOVES: usize = 64;
/// How many ways to finish a turn are tried with each first step.
const MOST_ENDINGS: usize = 4;
const MOST_SUMS: usize = 4;
const DEEPEST: usize = 4;

type Conjunction = Vec<(Slot, Values)>;

#[derive(Debug)]
pub(super) struct Screen {
    table: Lookup<[u64; WORDS]>,
    ends: [u64; WORDS],
    moves: [u64; WORDS],
    /// The ends that only ask for a sum over slots to reach a bound.
    sums: Vec<(Lookup<i64>, i64)>,
}

impl Screen {
    pub(super) fn new(ground: &Ground, packing: &Packing, mover: Player) -> Self {
        let formulas = &ground.formulas;
        let slot_test = |part| {
            if let Term::Holds(slot, values) = *formulas.term(part) { Some((slot, values)) } else { None }
        };
        let cases = ground.ends[mover.index()].iter().flat_map(|end| formulas.disjuncts(end.condition));
        let sum = |case| {
            let Term::AtLeast(parts, bound) = formulas.term(case) else { return None };
            let (weights, others) = slot_weights(formulas, parts);
            others.is_empty().then(|| (Lookup::of_weights(packing, &weights, 8), *bound))
        };
        let mut sums = Vec::new();
        let cases =
            cases.filter(|&case| sums.len() == MOST_SUMS || sum(case).map(|sum| sums.push(sum)).is_none());
        let mut ends: Vec<Conjunction> =
            cases.map(|case| formulas.conjuncts(case).into_iter().filter_map(slot_test).collect()).collect();
        if ends.len() > 64 * WORDS - LEAST_FOR_MOVES {
            // The empty conjunction always holds, so the ends themselves are always tried.
            ends = vec![Vec::new()];
        }
        let firsts: Vec<&Rule> = ground.stages[ground.roots[mover.index()]]
            .rules()
            .filter(|rule| rule.guard == Formula::TRUE)
            .collect();
        let ways = firsts.iter().enumerate().flat_map(|(place, rule)| {
            let finished = |way| {
                Some(
                    [
                        rule.tests.clone(),
                        finishing(
                            ground,
                            rule,
                            rule.next,
                            place + way * firsts.len() / MOST_ENDINGS + way,
                            0,
                        )?,
                    ]
                    .concat(),
                )
            };
            (0..MOST_ENDINGS).filter_map(finished).collect::<std::collections::BTreeSet<_>>()
        });
        let (moves, room): (Vec<Conjunction>, _) = (ways.collect(), 64 * WORDS - ends.len());
        let kept = moves.len().min(room);
        let all: Vec<&[_]> = ends
            .iter()
            .chain((0..kept).map(|place| &moves[place * moves.len() / kept]))
            .map(Vec::as_slice)
            .collect();
        let bits = |places: std::ops::Range<usize>| {
            let mut bits = [0; WORDS];
            places.for_each(|place| bits[place / 64] |= 1 << (place % 64));
            bits
        };
        let table = allowing(packing, &all, if packing.words() > 2 { 4 } else { 8 });
        Self { table, sums, ends: bits(0..ends.len()), moves: bits(ends.len()..all.len()) }
    }

    /// Whether an end may hold, and whether there surely is a move.
    #[inline(always)]
    pub(super) fn sift<const W: usize>(&self, state: &State<W>) -> (bool, bool) {
        let holding = self.table.fold(state, [!0; WORDS], common);
        let has_any = |bits| common(holding, bits).into_iter().fold(0, |all, word| all | word) != 0;
        let has_sum =
            self.sums.iter().fold(false, |has_sum, (sum, bound)| has_sum | (sum.sum(state) >= *bound));
        (has_any(self.ends) | has_sum, has_any(self.moves))
    }
}

/// Tests, on slots that the first step leaves alone, under which the turn can be finished whatever its conditions say.
/// `choice` picks among the steps that would do.
fn finishing(ground: &Ground, first: &Rule, next: Next, choice: usize, depth: usize) -> Option<Conjunction> {
    let stage = match next {
        Next::Done { .. } => return Some(Vec::new()),
        Next::Stage(stage) if depth < DEEPEST => &ground.stages[stage],
        _ => return None,
    };
    let from = |next| finishing(ground, first, next, choice, depth + 1);
    match stage.action {
        Action::Branch { yes, no, .. } => Some([from(yes)?, from(no)?].concat()),
        Action::ApplyAll(_, next) => from(next).filter(Vec::is_empty),
        Action::Choose(_) => {
            const MOST_TRIED: usize = 64;
            let is_left_alone =
                |(slot, _): &(Slot, Values)| first.writes.iter().all(|(written, _)| written != slot);
            let finishes = |rule: &&Rule| {
                rule.guard == Formula::TRUE
                    && matches!(rule.next, Next::Done { .. })
                    && rule.tests.iter().all(is_left_alone)
            };
            let rules: Vec<&Rule> = stage.rules().take(MOST_TRIED).filter(finishes).collect();
            Some(rules[choice.checked_rem(rules.len())?].tests.clone())
        }
    }
}
