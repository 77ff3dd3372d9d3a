//! The positions reachable from a root, found ply by ply with the forward image of whole rows.
//!
//! From the empty board the reachable set is symmetric, so one **node** serves for each row of the
//! index. From any other root, each image of a row is a node of its own.

use super::frame::RowRules;
use super::instructions;
use super::lanes::{Lanes, inverse, or_turned};
use super::pages::{Frontier, PAGE, Reached, ReachedRows};
use super::rows::{any, each_in_both, update, update_with_two};
use super::tally;
use super::verdict::Verdict;
use crate::enumerate::{Enumeration, PlyCounts};
use crate::error::Result;
use crate::game::Player;
use crate::games::stacking::board::Board;
use crate::games::stacking::geometry::{Geometry, MOST_SIZES, TURNS, bits};
use crate::games::stacking::index::{Index, Upper};
use crate::games::stacking::notation::read_board;
use crate::games::stacking::referee::Referee;
use crate::games::stacking::rules::{Reserve, Rules};
use crate::probe::Solution;
use crate::runtime::depot::Depot;
use crate::runtime::{Job, parallel};

pub(super) struct Space<'a> {
    pub(super) rules: RowRules<'a>,
    /// Numbers the nodes. It has a free reserve, since a losing lift can leave counts that a nested one rules out.
    pub(super) nodes: Index,
    pub(super) is_folded: bool,
}

/// Walks a stacking game from a position's text, with values from its dense table, and counts its
/// line-free boards too. `None` if the variant has no index. Moves are counted only if asked for, or if that is quick.
pub(crate) fn walk(
    rules: &Rules,
    root: &str,
    solution: &Solution,
    with_moves: bool,
    job: &Job,
) -> Result<Option<(Enumeration, u128)>> {
    /// Above this many classes, counting moves takes longer than all the rest.
    const MOST_CLASSES_FOR_MOVES: u128 = 100_000_000;
    let geometry = Geometry::new(rules.side);
    let (Some(index), Some(nodes)) =
        (Index::new(*rules, &geometry), Index::new(Rules { reserve: Reserve::Free, ..*rules }, &geometry))
    else {
        return Ok(None);
    };
    let Ok(root) = read_board::<u64, MOST_SIZES>(rules, root) else { return Ok(None) };
    let space = Space {
        rules: RowRules::new(&index, &geometry),
        nodes,
        is_folded: root.pieces == Board::<u64, MOST_SIZES>::empty().pieces,
    };
    let depot = Depot::passing(job);
    // Whatever is put there has been found not to fit.
    depot.reserve(u64::MAX)?;
    let (plies, reached) = space.explore(&root, &depot, job)?;
    let mut found = Enumeration { plies, ..Enumeration::default() };
    let with_moves = with_moves || found.total().live_classes <= MOST_CLASSES_FOR_MOVES;
    let (tallied, boards) =
        tally::tally(&space, &Referee::new(*rules), &reached, &solution.within(job), with_moves, job)?;
    found = found.merged(tallied);
    Ok(Some((found, boards)))
}

impl Space<'_> {
    /// The upper layers of a row's node, which the symmetry of the same number takes to the row.
    pub(super) fn node_upper(&self, row_upper: &Upper, node: usize) -> Upper {
        row_upper.map(|state| self.nodes.layer.turned[state as usize][usize::from(inverse(node as u8))])
    }

    /// How many positions each bit of a row stands for, given the row's own symmetries.
    pub(super) fn weight(&self, symmetries: u8) -> u128 {
        if self.is_folded { (TURNS as u32 / symmetries.count_ones()).into() } else { 1 }
    }

    /// Adds positions to the next frontier. With `EXCHANGE`, their lanes are still from the side of the player who moved.
    #[inline(always)]
    fn reach<const EXCHANGE: bool>(&self, next: &Frontier, upper: &Upper, lanes: &[u64]) {
        let (row, turns) = self.nodes.row(upper);
        let (node, turns) = if self.is_folded { (0, turns) } else { (turns.trailing_zeros() as usize, 1) };
        next.change(
            row as usize,
            node,
            lanes.len(),
            #[inline(always)]
            |reached| {
                for turn in bits(turns.into()) {
                    or_turned::<EXCHANGE>(reached, lanes, inverse(turn as u8), &self.rules.every);
                }
            },
        );
    }

    fn explore<'a>(
        &self,
        root: &Board<u64, MOST_SIZES>,
        depot: &'a Depot,
        job: &Job,
    ) -> Result<(Vec<PlyCounts>, ReachedRows<'a>)> {
        /// About how many rows one row's moves lead into.
        const LINKS: u64 = 16;
        let pages = (self.nodes.tiers.last().map_or(0, |last| last.end) as usize).div_ceil(PAGE);
        let (nodes, room) = (if self.is_folded { 1 } else { TURNS }, job.room());
        // A page of one set, for one player.
        let page_bytes = (PAGE * nodes * (8 * self.rules.lanes.width + 48)) as u64;
        job.require_memory(200 * pages as u64 + 2 * LINKS * page_bytes, "walking the reachable positions")?;
        job.begin("walking the reachable positions", None);
        // A quarter of the memory each: what has been reached, two frontiers, and one's growth in a round.
        let reached = ReachedRows::new(pages, (room / 4 / (3 * page_bytes)) as usize, depot);
        let round = (room / 8 / (LINKS * page_bytes)).max(1) as usize;
        let mut frontier = Frontier::new(pages, nodes, depot);
        let ((upper, small), [mut first]) = (self.nodes.states(root), self.rules.rows());
        self.rules.lanes.set(&mut first, self.rules.lanes.first_lanes[small as usize] as usize);
        self.reach::<false>(&frontier, &upper, &first);

        let (mut plies, mut to_move, instructions) = (Vec::new(), root.to_move, instructions());
        loop {
            let next = Frontier::new(pages, nodes, depot);
            let visit_page = |page: usize| {
                let mut arrivals = frontier.take(page)?;
                if arrivals.is_empty() {
                    return Ok(PlyCounts::default());
                }
                let (verdict, rows, counts) =
                    (Verdict::new(&self.rules), self.rules.rows(), PlyCounts::default());
                let mut visit = Visit { space: self, next: &next, to_move, verdict, rows, counts };
                reached.change(page, &mut |reached| {
                    for (place, lanes) in
                        arrivals.iter_mut().enumerate().filter(|(_, lanes)| !lanes.is_empty())
                    {
                        let (row, node) = (place / nodes, place % nodes);
                        instructions.dispatch(
                            #[inline(always)]
                            || visit.node((page * PAGE + row) as u64, node, lanes, &mut reached[row]),
                        );
                    }
                })?;
                job.advance(visit.counts.live as u64).map(|()| visit.counts)
            };
            let mut found = PlyCounts::default();
            for first in (0..pages).step_by(round) {
                let counts =
                    parallel::map(round.min(pages - first), 1, &|task| visit_page(first + task.start))?;
                counts.into_iter().for_each(|counts| found += counts);
                next.keep_within(room / 4)?;
            }
            if found.live + found.finished == 0 {
                return Ok((plies, reached));
            }
            plies.push(found);
            (frontier, to_move) = (next, to_move.opponent());
        }
    }
}

/// One thread's work on one ply.
struct Visit<'a> {
    space: &'a Space<'a>,
    next: &'a Frontier<'a>,
    to_move: Player,
    verdict: Verdict,
    rows: [Vec<u64>; 4],
    counts: PlyCounts,
}

impl Visit<'_> {
    /// Counts those of a node's `lanes` that are new, and adds their successors to the next frontier.
    #[inline(always)]
    fn node(&mut self, row: u64, node: usize, lanes: &mut [u64], reached: &mut Reached) {
        let (space, rules) = (self.space, &self.space.rules);
        reached.nodes.resize_with(if space.is_folded { 1 } else { TURNS }, Default::default);
        let seen = &mut reached.nodes[node][self.to_move.index()];
        seen.resize(lanes.len(), 0);
        update(lanes, seen, |lanes, seen| lanes & !seen);
        let Some((row_upper, symmetries)) = space.nodes.upper(row).filter(|_| any(lanes)) else { return };
        update(seen, lanes, |seen, lanes| seen | lanes);
        let upper = space.node_upper(&row_upper, node);
        let frame = rules.frame(&upper);
        self.verdict.reach::<false>(rules, &upper, &frame);

        let [live, legal, moved, scratch] = &mut self.rows;
        update_with_two(live, lanes, &self.verdict.live, |_, lanes, live| lanes & live);
        let (all, alive) = (rules.lanes.count(lanes), rules.lanes.count(live));
        self.counts.live += alive * space.weight(symmetries);
        self.counts.finished += (all - alive) * space.weight(symmetries);
        reached.classes.resize(lanes.len(), 0);
        // The live ones first, so that whatever is new after them is finished.
        for (found, count) in
            [(&live[..], &mut self.counts.live_classes), (&*lanes, &mut self.counts.finished_classes)]
        {
            *count += new_classes(space, &mut reached.classes, found, node, symmetries, [moved, scratch]);
        }
        if alive == 0 {
            return;
        }

        for same_guard in self.verdict.moves.chunk_by(|one, other| one.guard == other.guard) {
            rules.legal(legal, frame.tops, same_guard[0].guard, scratch);
            update(legal, live, |legal, live| legal & live);
            for upper_move in same_guard.iter().take(if any(legal) { usize::MAX } else { 0 }) {
                space.reach::<true>(self.next, &upper_move.upper, legal);
            }
        }
        for &lift in &self.verdict.lifts {
            rules.legal(legal, frame.tops, lift, scratch);
            update(legal, live, |is_safe, live| live & !is_safe);
            if any(legal) {
                space.reach::<true>(self.next, &rules.after_lift(&upper, lift), legal);
            }
        }
        rules.has_small_move(legal, &frame, scratch);
        update(legal, live, |movable, live| movable & live);
        if any(legal) {
            moved.fill(0);
            rules.lanes.push_small_moves(moved, legal, frame.open, frame.allowance[0]);
            space.reach::<true>(self.next, &rules.exchanged(&upper), moved);
        }
    }
}

/// Adds a node's positions to its row's classes, and counts the classes that are new.
#[inline(always)]
fn new_classes(
    space: &Space,
    classes: &mut [u64],
    found: &[u64],
    node: usize,
    symmetries: u8,
    [view, fresh]: [&mut [u64]; 2],
) -> u128 {
    let RowRules { lanes, every, .. } = &space.rules;
    view.fill(0);
    or_turned::<false>(view, found, inverse(node as u8), every);
    fresh.fill(0);
    for turn in bits(symmetries.into()) {
        or_turned::<false>(fresh, view, turn as u8, every);
    }
    update(fresh, classes, |fresh, known| fresh & !known);
    update(classes, fresh, |known, fresh| known | fresh);
    if symmetries == 1 { lanes.count(fresh) } else { count_least(space, lanes, fresh, symmetries) }
}

fn count_least(space: &Space, lanes: &Lanes, row: &[u64], symmetries: u8) -> u128 {
    let mut count = 0;
    each_in_both(row, &lanes.firsts, |lane| {
        count += u128::from(space.nodes.least_small(lanes.states[lane], symmetries) == lanes.states[lane])
    });
    count
}
