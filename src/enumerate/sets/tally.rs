//! The reached sets by value and by branching, and their boards.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Space;
use super::pages::{PAGE, Reached, ReachedRows};
use crate::enumerate::{Enumeration, PlyCounts};
use crate::error::Result;
use crate::game::capability::{ImageWorker, Listing, Node};
use crate::game::{Player, Value};
use crate::probe::Solution;
use crate::runtime::{Job, parallel};
use crate::table::Code;

/// The tallies, with all moves counted at ply 0.
pub(super) fn tally(
    space: &Space,
    reached: &ReachedRows,
    solution: &Solution,
    with_moves: bool,
    job: &Job,
) -> Result<Enumeration> {
    job.begin("tallying values", Some(reached.pages() as u64));
    let tally_page = |page: usize| {
        let (twin_pages, listing, codes, by_code, found) = Default::default();
        let mut tally =
            Tally { space, worker: (space.worker)(), reached, twin_pages, listing, codes, by_code, found };
        for (row, reached) in ((page * PAGE) as u64..).zip(reached.get(page)?.iter()) {
            tally.codes.clear();
            for (node, to_move, set) in sets(row, reached) {
                tally.count_boards(node, to_move, set)?;
                tally.count_values(node, to_move, set, solution)?;
            }
            if with_moves && !reached.views.is_empty() {
                tally.count_moves(row, reached);
            }
        }
        let counted = (0..).zip(tally.by_code).filter(|&(_, count)| count > 0);
        tally.found.values = counted.map(|(code, count)| (Code(code).value(), count)).collect();
        job.advance(1).map(|()| tally.found)
    };
    let parts = parallel::map(reached.pages(), 1, &|task| tally_page(task.start))?;
    Ok(parts.into_iter().fold(Enumeration::default(), Enumeration::merged))
}

struct Tally<'a, 'g> {
    space: &'a Space<'g>,
    worker: Box<dyn ImageWorker + 'g>,
    reached: &'a ReachedRows<'a>,
    /// The pages last read for twins. One page's rows have theirs on a few.
    twin_pages: VecDeque<(usize, Arc<Vec<Reached>>)>,
    listing: Listing,
    /// The table's entries for the row in hand, once they are needed.
    codes: Vec<Code>,
    by_code: Vec<u128>,
    found: Enumeration,
}

/// Each set of a row's positions, with its node and player to move.
fn sets(row: u64, reached: &Reached) -> impl Iterator<Item = (Node, Player, &[u64])> {
    let all = reached.views.iter().enumerate().flat_map(move |(view, seen)| {
        Player::BOTH.map(|player| (Node { row, view }, player, &seen[player.index()][..]))
    });
    all.filter(|(_, _, seen)| !seen.is_empty())
}

impl Tally<'_, '_> {
    fn twin_page(&mut self, page: usize) -> Result<Arc<Vec<Reached>>> {
        const MOST: usize = 8;
        if let Some((_, rows)) = self.twin_pages.iter().find(|(held, _)| *held == page) {
            return Ok(rows.clone());
        }
        let rows = self.reached.get(page)?;
        self.twin_pages.truncate(MOST - 1);
        self.twin_pages.push_front((page, rows.clone()));
        Ok(rows)
    }

    /// A board that either player may be to move on is counted for the first.
    fn count_boards(&mut self, node: Node, to_move: Player, set: &[u64]) -> Result<()> {
        let boards = if to_move == Player::First {
            self.worker.count_boards(node, set, None)
        } else {
            let Node { row, view } = self.worker.twin(node);
            let page = self.twin_page(row as usize / PAGE)?;
            let twin = page.get(row as usize % PAGE).and_then(|row| row.views.get(view));
            let twin_set = twin.map(|seen| &seen[Player::First.index()][..]).filter(|seen| !seen.is_empty());
            self.worker.count_boards(node, set, twin_set)
        };
        *self.found.boards.get_or_insert(0) += boards;
        Ok(())
    }

    fn count_values(&mut self, node: Node, to_move: Player, set: &[u64], solution: &Solution) -> Result<()> {
        let Self { space, listing, codes, by_code, found, .. } = self;
        listing.won_at_once = None;
        listing.others.clear();
        self.worker.list(node, set, listing);
        let mut add = |code: Code, count: u64, entry: u32| {
            if by_code.len() <= code.0 as usize {
                by_code.resize(code.0 as usize + 1, 0);
            }
            if by_code[code.0 as usize] == 0 {
                found.offer_longest(code.value(), &|| (space.position)(node, entry, to_move));
            }
            by_code[code.0 as usize] += listing.weight * u128::from(count);
        };
        if let Some((count, first)) = listing.won_at_once {
            add(Code::of(Value::Win(1)), count, first);
        }
        if codes.is_empty() && !listing.others.is_empty() {
            solution.dense_codes(listing.first_number, space.shape.numbers, codes)?;
        }
        listing.others.iter().for_each(|&(place, entry)| add(codes[place as usize], 1, entry));
        Ok(())
    }

    fn count_moves(&mut self, row: u64, reached: &Reached) {
        let sets: Vec<_> = sets(row, reached).map(|(node, _, set)| (node, set)).collect();
        let Enumeration { plies, branching, .. } = &mut self.found;
        plies.resize(1, PlyCounts::default());
        self.worker.count_moves(&sets, &mut |moves, live_moves, positions| {
            plies[0].moves += positions * u128::from(moves);
            plies[0].live_moves += positions * u128::from(live_moves);
            *branching.entry(moves).or_default() += positions;
        });
    }
}
