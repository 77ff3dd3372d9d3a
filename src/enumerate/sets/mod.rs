//! Symbolic breadth-first search: the reachable positions of a game that offers [`SetImages`], a bit set at a time.

mod pages;
mod tally;

use pages::{Frontier, PAGE, Reached, ReachedRows};

use super::{Enumeration, PlyCounts};
use crate::error::Result;
use crate::game::capability::{ImageWorker, Node, Offered, RowShape, SetCounts};
use crate::game::{AnyPosition, Game, Player};
use crate::kit::bit_sets::{any, update};
use crate::probe::Solution;
use crate::runtime::depot::Depot;
use crate::runtime::{Job, parallel};
use crate::table::Layout;

/// A game and a root, with the game's type erased.
struct Space<'a> {
    shape: RowShape,
    rows: u64,
    views: usize,
    root: (Node, Vec<u64>),
    first_mover: Player,
    worker: &'a (dyn Fn() -> Box<dyn ImageWorker + 'a> + Sync),
    position: &'a (dyn Fn(Node, u32, Player) -> AnyPosition + Sync),
}

/// Walks from `root` with the values of a dense table, if the game has the images for it.
/// Moves are counted only if asked for, or if that is quick.
pub(super) fn walk<G: Game>(
    game: &G,
    root: &G::Position,
    solution: &Solution,
    with_moves: bool,
    job: &Job,
) -> Result<Option<Enumeration>> {
    let images = Offered::by(game).set_images.filter(|_| solution.layout() == Layout::Dense);
    let Some(images) = images.as_deref() else { return Ok(None) };
    let shape = images.shape();
    job.require_memory(shape.table_bytes, WALKING)?;
    let (rows, views) = images.nodes(root);
    let space = Space {
        shape,
        rows,
        views,
        root: images.root(root),
        first_mover: game.to_move(root),
        worker: &|| images.worker(root),
        position: &|node, entry, to_move| AnyPosition::new(images.position(root, node, entry, to_move)),
    };
    space.walk(solution, with_moves, job).map(Some)
}

const WALKING: &str = "walking the reachable positions";

impl Space<'_> {
    fn walk(&self, solution: &Solution, with_moves: bool, job: &Job) -> Result<Enumeration> {
        /// Above this many classes, counting moves takes longer than all the rest.
        const MOST_CLASSES_FOR_MOVES: u128 = 100_000_000;
        let depot = Depot::passing(job);
        // Whatever is put there has been found not to fit.
        depot.reserve(u64::MAX)?;
        let (plies, reached) = self.explore(&depot, job)?;
        let found = Enumeration { plies, ..Enumeration::default() };
        let with_moves = with_moves || found.total().live_classes <= MOST_CLASSES_FOR_MOVES;
        Ok(found.merged(tally::tally(self, &reached, &solution.within(job), with_moves, job)?))
    }

    fn explore<'d>(&self, depot: &'d Depot, job: &Job) -> Result<(Vec<PlyCounts>, ReachedRows<'d>)> {
        /// About how many rows one row's moves lead into.
        const LINKS: u64 = 16;
        let (pages, room) = ((self.rows as usize).div_ceil(PAGE), job.room() - self.shape.table_bytes);
        // A page of one set, for one player.
        let page_bytes = (PAGE.min(self.rows as usize) * self.views * (8 * self.shape.words + 48)) as u64;
        let least = 200 * pages as u64 + 2 * LINKS.min(2 * pages as u64) * page_bytes;
        job.require_memory(self.shape.table_bytes + least, WALKING)?;
        job.begin(WALKING, None);
        // A quarter of the memory each: what has been reached, two frontiers, and one's growth in a round.
        let reached = ReachedRows::new(pages, (room / 4 / (3 * page_bytes)) as usize, depot);
        let round = (room / 8 / (LINKS * page_bytes)).max(1) as usize;
        let mut frontier = Frontier::new(pages, self.views, depot);
        frontier.add(self.root.0, &self.root.1);

        let (mut plies, mut to_move) = (Vec::new(), self.first_mover);
        loop {
            let next = Frontier::new(pages, self.views, depot);
            let visit_page = |page: usize| {
                let (mut arrivals, mut counts) = (frontier.take(page)?, SetCounts::default());
                if !arrivals.is_empty() {
                    reached.change(page, &mut |reached| {
                        counts = self.advance_page(page, &mut arrivals, reached, to_move, &next);
                    })?;
                }
                job.advance(counts.live as u64).map(|()| counts)
            };
            let mut found = SetCounts::default();
            for first in (0..pages).step_by(round) {
                let counts =
                    parallel::map(round.min(pages - first), 1, &|task| visit_page(first + task.start))?;
                counts.into_iter().for_each(|counts| found += counts);
                next.keep_within(room / 4)?;
            }
            let SetCounts { live, finished, live_classes, finished_classes } = found;
            if live + finished == 0 {
                return Ok((plies, reached));
            }
            plies.push(PlyCounts { live, finished, live_classes, finished_classes, ..PlyCounts::default() });
            (frontier, to_move) = (next, to_move.opponent());
        }
    }

    /// Counts those of a page's `arrivals` that are new, and adds their successors to the next frontier.
    fn advance_page(
        &self,
        page: usize,
        arrivals: &mut [Vec<u64>],
        reached: &mut [Reached],
        to_move: Player,
        next: &Frontier,
    ) -> SetCounts {
        let (mut worker, mut counts) = ((self.worker)(), SetCounts::default());
        for (place, set) in arrivals.iter_mut().enumerate().filter(|(_, set)| !set.is_empty()) {
            let node = Node { row: (page * PAGE + place / self.views) as u64, view: place % self.views };
            let Reached { views, classes } = &mut reached[place / self.views];
            views.resize_with(self.views, Default::default);
            let seen = &mut views[node.view][to_move.index()];
            seen.resize(set.len(), 0);
            update(set, seen, |set, seen| set & !seen);
            if any(set) {
                update(seen, set, |seen, set| seen | set);
                classes.resize(set.len(), 0);
                counts += worker.advance(node, set, classes, &mut |node, image| next.add(node, image));
            }
        }
        counts
    }
}
