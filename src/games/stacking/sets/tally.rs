//! The reachable positions of a stacking game by value and by branching, and its reachable boards.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::instructions;
use super::lanes::{inverse, or_turned};
use super::pages::{PAGE, Reached, ReachedRows};
use super::reach::Space;
use super::rows::{any, each_in_both, has, update, update_with_two};
use super::verdict::Verdict;
use crate::enumerate::{Enumeration, PlyCounts};
use crate::error::Result;
use crate::game::{Player, Value};
use crate::games::stacking::board::Board;
use crate::games::stacking::geometry::MOST_SIZES;
use crate::games::stacking::index::Upper;
use crate::games::stacking::notation::position_text;
use crate::games::stacking::referee::Referee;
use crate::probe::Solution;
use crate::runtime::{Job, parallel};
use crate::table::Code;

type AnyBoard = Board<u64, MOST_SIZES>;

/// The tallies, with all moves counted at ply 0, and the line-free boards with the player to move ignored.
pub(super) fn tally(
    space: &Space,
    referee: &Referee,
    reached: &ReachedRows,
    solution: &Solution,
    with_moves: bool,
    job: &Job,
) -> Result<(Enumeration, u128)> {
    job.begin("tallying values", Some(reached.pages() as u64));
    let (instructions, stalemating) = (instructions(), stalemating(space, referee, reached)?);
    let tally_page = |page: usize| {
        let (verdict, rows) = (Verdict::new(&space.rules), space.rules.rows());
        let mut tally = Tally {
            space,
            referee,
            stalemating: &stalemating,
            reached,
            twin_pages: VecDeque::new(),
            verdict,
            rows,
            codes: Vec::new(),
            by_code: Vec::new(),
            found: Enumeration::default(),
            boards: 0,
        };
        for (row, reached) in
            (page * PAGE..).zip(reached.get(page)?.iter()).filter(|(_, row)| !row.nodes.is_empty())
        {
            let Some((upper, symmetries)) = space.nodes.upper(row as u64) else {
                continue;
            };
            instructions.dispatch(
                #[inline(always)]
                || tally.row(&upper, symmetries, reached, solution),
            )?;
            if with_moves {
                tally.count_moves(&upper, symmetries, reached);
            }
        }
        let counted = (0..).zip(tally.by_code).filter(|&(_, count)| count > 0);
        tally.found.values = counted.map(|(code, count)| (Code(code).value(), count)).collect();
        job.advance(1).map(|()| (tally.found, tally.boards))
    };
    let parts = parallel::map(reached.pages(), 1, &|task| tally_page(task.start))?;
    Ok(parts.into_iter().fold(Default::default(), |(found, boards): (Enumeration, u128), part| {
        (found.merged(part.0), boards + part.1)
    }))
}

/// The numbers of the reachable positions that win in 1 by leaving the opponent no move.
/// The table leaves them out like other wins in 1, yet no line shows them.
fn stalemating(space: &Space, referee: &Referee, reached: &ReachedRows) -> Result<HashSet<u64>> {
    let rules = &space.rules;
    let on_page = |page: usize| {
        let (mut verdict, mut found) = (Verdict::new(rules), Vec::new());
        for (row, reached) in
            (page * PAGE..).zip(reached.get(page)?.iter()).filter(|(_, row)| !row.classes.is_empty())
        {
            let Some((upper, _)) = space.nodes.upper(row as u64) else { continue };
            verdict.reach::<false>(rules, &upper, &rules.frame(&upper));
            let Verdict { line_free, live, .. } = &mut verdict;
            update_with_two(line_free, live, &reached.classes, |line_free, live, reached| {
                line_free & !live & reached
            });
            each_in_both(line_free, &rules.lanes.firsts, |lane| {
                let stuck: AnyBoard = rules.index.board(&upper, rules.lanes.states[lane]);
                referee.unmoves(&stuck, |before| found.push(rules.index.rank(&before)));
            });
        }
        Ok(found)
    };
    Ok(parallel::map(reached.pages(), 1, &|task| on_page(task.start))?.into_iter().flatten().collect())
}

struct Tally<'a> {
    space: &'a Space<'a>,
    referee: &'a Referee,
    stalemating: &'a HashSet<u64>,
    reached: &'a ReachedRows<'a>,
    /// The pages last read for rows with the players exchanged. One page's rows have theirs on a few.
    twin_pages: VecDeque<(usize, Arc<Vec<Reached>>)>,
    verdict: Verdict,
    rows: [Vec<u64>; 2],
    /// The table's entries for the row in hand.
    codes: Vec<Code>,
    by_code: Vec<u128>,
    found: Enumeration,
    boards: u128,
}

/// Each set of a row's positions, with its node and player to move.
#[inline(always)]
fn sets(reached: &Reached) -> impl Iterator<Item = (usize, Player, &[u64])> {
    let all = reached
        .nodes
        .iter()
        .enumerate()
        .flat_map(|(node, seen)| Player::BOTH.map(|player| (node, player, &seen[player.index()][..])));
    all.filter(|(_, _, seen)| !seen.is_empty())
}

/// A page, from among the `recent` ones if it is there.
fn page_among(
    recent: &mut VecDeque<(usize, Arc<Vec<Reached>>)>,
    page: usize,
    reached: &ReachedRows,
) -> Result<Arc<Vec<Reached>>> {
    const MOST: usize = 8;
    if let Some((_, rows)) = recent.iter().find(|(held, _)| *held == page) {
        return Ok(rows.clone());
    }
    let rows = reached.get(page)?;
    recent.truncate(MOST - 1);
    recent.push_front((page, rows.clone()));
    Ok(rows)
}

impl Tally<'_> {
    #[inline(always)]
    fn row(&mut self, upper: &Upper, symmetries: u8, reached: &Reached, solution: &Solution) -> Result<()> {
        let (space, rules) = (self.space, &self.space.rules);
        let (lanes, index, weight) = (&rules.lanes, rules.index, space.weight(symmetries));
        self.verdict.reach::<true>(rules, upper, &rules.frame(upper));
        if !any(&self.verdict.line_free) {
            return Ok(());
        }
        let first_number = index.row(upper).0 * index.layer.len() as u64;
        self.codes.clear();
        for (node, to_move, seen) in sets(reached) {
            let [view, part] = &mut self.rows;
            view.fill(0);
            or_turned::<false>(view, seen, inverse(node as u8), &self.verdict.line_free);
            self.boards += weight * lanes.count(view);
            if to_move == Player::Second {
                // A board that the first player may also be to move on is counted there.
                let (twin_row, turns) = space.nodes.row(&rules.exchanged(&space.node_upper(upper, node)));
                let turn = turns.trailing_zeros() as u8;
                let (twin_node, turn) =
                    if space.is_folded { (0, turn) } else { (turn.into(), inverse(node as u8)) };
                let page = page_among(&mut self.twin_pages, twin_row as usize / PAGE, self.reached)?;
                let twin = page
                    .get(twin_row as usize % PAGE)
                    .and_then(|row| row.nodes.get(twin_node))
                    .map_or(&[][..], |twin| &twin[Player::First.index()]);
                part.fill(0);
                or_turned::<true>(part, twin, turn, view);
                self.boards -= weight * lanes.count(part);
            }

            update(view, &self.verdict.live, |seen, live| seen & live);
            let text = |lane: usize| {
                let board: AnyBoard = index.board(
                    &space.node_upper(upper, node),
                    index.layer.turned[lanes.states[lane] as usize][usize::from(inverse(node as u8))],
                );
                position_text(
                    index.rules.side,
                    &if to_move == Player::First { board } else { board.exchanged() },
                )
            };
            update_with_two(part, view, &self.verdict.wins, |_, live, wins| live & wins);
            add(&mut self.by_code, Code::WIN_IN_1, weight * lanes.count(part));
            if any(part) {
                self.found
                    .offer_longest(Value::Win(1), &|| text((0..).find(|&lane| has(part, lane)).unwrap_or(0)));
            }
            update(view, part, |live, wins| live & !wins);
            if self.codes.is_empty() && any(view) {
                solution.dense_codes(first_number, index.layer.len(), &mut self.codes)?;
            }
            each_in_both(view, &lanes.firsts, |lane| {
                let small = index.least_small(lanes.states[lane], symmetries);
                let is_stalemating = !self.stalemating.is_empty()
                    && self.stalemating.contains(&(first_number + u64::from(small)));
                let code = if is_stalemating { Code::WIN_IN_1 } else { self.codes[small as usize] };
                if add(&mut self.by_code, code, weight) {
                    self.found.offer_longest(code.value(), &|| text(lane));
                }
            });
        }
        Ok(())
    }

    /// Counts moves by the plain rules, once for each position of the row however many sets hold it.
    fn count_moves(&mut self, upper: &Upper, symmetries: u8, reached: &Reached) {
        let (space, referee, lanes) = (self.space, self.referee, &self.space.rules.lanes);
        let mut weights = vec![0; lanes.states.len()];
        for (node, _, seen) in sets(reached) {
            let view = &mut self.rows[0];
            view.fill(0);
            or_turned::<false>(view, seen, inverse(node as u8), &self.verdict.live);
            each_in_both(view, &lanes.firsts, |lane| weights[lane] += space.weight(symmetries));
        }
        let mut counts = PlyCounts::default();
        for (lane, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0) {
            let state = lanes.states[lane];
            let (moves, live_moves) = match space.rules.index {
                index if index.rules.side <= 4 && index.rules.sizes <= 4 => {
                    referee.count_moves(&index.board::<u16, 4>(upper, state))
                }
                index => referee.count_moves(&index.board::<u64, MOST_SIZES>(upper, state)),
            };
            counts.moves += weight * u128::from(moves);
            counts.live_moves += weight * u128::from(live_moves);
            *self.found.branching.entry(moves).or_default() += weight;
        }
        self.found.plies.resize(1, PlyCounts::default());
        self.found.plies[0] += counts;
    }
}

/// Adds to a code's count, and says whether it had none.
#[inline(always)]
fn add(by_code: &mut Vec<u128>, code: Code, count: u128) -> bool {
    if by_code.len() <= code.0 as usize {
        by_code.resize(code.0 as usize + 1, 0);
    }
    by_code[code.0 as usize] += count;
    by_code[code.0 as usize] == count
}
