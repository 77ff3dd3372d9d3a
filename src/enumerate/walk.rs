//! Walking the reachable positions ply by ply, within the job's memory.

use std::sync::OnceLock;

use super::Walk;
use super::enumeration::Enumeration;
use super::frontier::Frontier;
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Key};
use crate::keys::{KeyBatch, RoundSizer, Run, read_pages, task_length};
use crate::probe::{Evaluation, Solution};
use crate::runtime::depot::Depot;
use crate::runtime::{Job, parallel};
use crate::table::Layout;

/// A game, as a walk sees it.
pub(super) trait Visit<K>: Sync {
    fn tier(&self, key: &K) -> u32;
    /// Whether the walk's keys sort as the table's entries do.
    fn is_in_table_order(&self, layout: Layout) -> bool;
    /// For a live position, something that sorts as the table's entries do.
    fn place_in_table(&self, key: &K, layout: Layout) -> Option<(u64, K)>;
    fn live_position(&self, key: &K) -> Option<AnyPosition>;
    /// Counts some positions of one frontier, whose `evaluations` are given if there is a table.
    /// With `goes_on` it lists their successors.
    fn visit(
        &self,
        side: usize,
        keys: &[K],
        evaluations: &[Option<Evaluation>],
        goes_on: bool,
    ) -> Result<Visited<K>>;
}

pub(super) struct Visited<K> {
    /// With one ply.
    pub(super) found: Enumeration,
    pub(super) moves: u64,
    pub(super) met: Met<KeyBatch<K>>,
}

/// The kinds of key that a walk meets.
#[derive(Default)]
pub(super) struct Met<T> {
    /// The positions. A walk that is folded by mover keeps each player's apart, and any other uses only the first.
    pub(super) reached: [T; 2],
    /// The classes of the live and of the finished positions, unless the walk meets each class just once.
    pub(super) classes: [T; 2],
}

impl<T> Met<T> {
    fn iter(&self) -> impl Iterator<Item = &T> {
        self.reached.iter().chain(&self.classes)
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.reached.iter_mut().chain(&mut self.classes)
    }
}

pub(super) fn walk_from<K: Key>(
    (side, root): (usize, K),
    game: &dyn Visit<K>,
    walk: Walk,
    job: &Job,
) -> Result<Enumeration> {
    job.begin("walking the reachable positions", None);
    let (depot, solution) = (Depot::passing(job), walk.solution.map(|solution| solution.within(job)));
    let (tier_of, no_tier) = (|key: &K| game.tier(key), |_: &K| 0);
    let met = Met {
        reached: [(); 2].map(|()| Frontier::new(&depot, &tier_of)),
        classes: [(); 2].map(|()| Frontier::new(&depot, &no_tier)),
    };
    let mut walker = Walker { game, solution, met, round_sizer: RoundSizer::default(), depot: &depot, job };
    let mut first = KeyBatch::default();
    first.push(root);
    walker.met.reached[side].add(&mut first);
    let (mut found, mut plies, mut visits) = (Enumeration::default(), Vec::new(), 0);
    loop {
        let frontiers: Vec<Run> =
            walker.met.reached.iter_mut().map(Frontier::end_ply).collect::<Result<_>>()?;
        let count: usize = frontiers.iter().map(Run::len).sum();
        visits += count as u64;
        if count == 0 {
            return Ok(Enumeration { plies, ..found });
        }
        if let Some(most) = walk.most_visits.filter(|&most| visits > most) {
            return Err(Error::TooLarge(format!("the walk has over {most} positions to visit")));
        }
        let goes_on = walk.most_plies.is_none_or(|most| plies.len() < most as usize);
        let mut ply = walker.visit_ply(&frontiers, goes_on)?;
        found.is_cut_short = !goes_on && ply.plies[0].live > 0;
        plies.append(&mut ply.plies);
        found = found.merged(ply);
    }
}

struct Walker<'a, K> {
    game: &'a dyn Visit<K>,
    solution: Option<Solution>,
    met: Met<Frontier<'a, K>>,
    round_sizer: RoundSizer,
    depot: &'a Depot,
    job: &'a Job,
}

impl<K: Key> Walker<'_, K> {
    fn visit_ply(&mut self, frontiers: &[Run], goes_on: bool) -> Result<Enumeration> {
        let mut found = Enumeration::default();
        for (side, frontier) in frontiers.iter().enumerate() {
            found = found.merged(self.visit_frontier(side, frontier, goes_on)?);
        }
        let [live, finished] = &mut self.met.classes;
        found.plies[0].live_classes += live.end_ply()?.len() as u128;
        found.plies[0].finished_classes += finished.end_ply()?.len() as u128;
        Ok(found)
    }

    fn visit_frontier(&mut self, side: usize, frontier: &Run, goes_on: bool) -> Result<Enumeration> {
        let (room, key_bytes) = (self.job.room(), frontier.key_footprint());
        let must_sort =
            self.solution.as_ref().is_some_and(|solution| !self.game.is_in_table_order(solution.layout()));
        // The more positions are put in the table's order at once, the fewer times each block is read.
        let most_pages = if must_sort { 1 << 11 } else { RoundSizer::plenty() };
        let (mut found, mut left) = (Enumeration::default(), frontier.pages());
        while !left.is_empty() {
            let held: u64 = self.met.iter().map(Frontier::bytes).sum();
            if held > room / 2 {
                self.met.iter_mut().try_for_each(Frontier::spill)?;
            }
            self.depot.reserve(held.min(room / 2) + room / 2)?;
            let pages = self
                .round_sizer
                .pages(room / 4, 4 * key_bytes + 48, 2 * key_bytes)
                .min(most_pages)
                .min(left.len());
            let keys: Vec<K> = read_pages(left.split_off(..pages).unwrap_or_default(), self.depot)?;
            let evaluations = self.evaluate(&keys, must_sort)?;
            let parts = parallel::map(keys.len(), task_length(keys.len()), &|run| {
                let evaluations = evaluations.get(run.clone()).unwrap_or_default();
                let Visited { found, moves, mut met } =
                    self.game.visit(side, &keys[run.clone()], evaluations, goes_on)?;
                self.met.iter().zip(met.iter_mut()).for_each(|(frontier, batch)| frontier.add(batch));
                self.job.advance(run.len() as u64).map(|()| (found, moves))
            })?;
            self.round_sizer.learn(keys.len() as u64, parts.iter().map(|(_, moves)| moves).sum());
            found = parts.into_iter().fold(found, |found, (part, _)| found.merged(part));
        }
        Ok(found)
    }

    /// Each live position's value, or nothing if there is no table.
    fn evaluate(&self, keys: &[K], must_sort: bool) -> Result<Vec<Option<Evaluation>>> {
        let Some(solution) = &self.solution else { return Ok(Vec::new()) };
        let mut order: Vec<usize> = (0..keys.len()).collect();
        if must_sort {
            let placed =
                |place: usize| Some((self.game.place_in_table(&keys[place], solution.layout())?, place));
            let parts = parallel::map(keys.len(), task_length(keys.len()), &|run| {
                Ok(run.filter_map(placed).collect())
            })?;
            let mut placed: Vec<_> = parts.into_iter().flat_map(Vec::into_iter).collect();
            parallel::sort(&mut placed);
            order = placed.into_iter().map(|(_, place)| place).collect();
        }
        let evaluations = vec![OnceLock::new(); keys.len()];
        parallel::each(order.len(), task_length(order.len()), &|run| {
            for &place in &order[run] {
                if let Some(position) = self.game.live_position(&keys[place]) {
                    let _ = evaluations[place].set(solution.evaluate_reached(&position)?);
                }
            }
            self.job.check()
        })?;
        Ok(evaluations.into_iter().map(OnceLock::into_inner).collect())
    }
}
