//! The reachable positions of a game with rewrite rules, by forward sweeps.

use super::{Enumeration, PlyCounts};
use crate::error::Result;
use crate::game::{AnyPosition, Game};
use crate::probe::Solution;
use crate::rows::{RowGame, Tally};
use crate::runtime::Job;

/// From the start. `solution`, if there is one, is a table of rows.
pub(super) fn walk<G: Game>(
    game: &G,
    finished: bool,
    solution: Option<&Solution>,
    job: &Job,
) -> Result<Option<Enumeration>> {
    let Some(rows) = RowGame::of(game) else { return Ok(None) };
    let reader = rows.reader();
    let sweep = |with_ends: bool, solution: Option<&Solution>| -> Result<Option<Enumeration>> {
        let Some(counters) = rows.counters(with_ends) else { return Ok(None) };
        let worths = solution.map(|solution| |tier, page| reader.read(&solution.table, tier, page));
        let Some(positions) = { counters.positions }.count(worths.as_ref().map(|read| read as _), job)?
        else {
            return Ok(None);
        };
        let classes = counters.classes.map(|counter| counter.count(None, job)).transpose()?;
        let Some(classes) = classes.as_ref().map_or(Some(&positions), Option::as_ref) else {
            return Ok(None);
        };
        let mut found = figures(&positions, classes, counters.symmetries, with_ends);
        for (value, place) in &positions.longest {
            found.offer_longest(*value, &|| {
                AnyPosition::new(rows.position_at(place).unwrap_or_else(|| game.start()))
            });
        }
        Ok(Some(found))
    };
    // A table's rows leave out some finished positions, so those take a sweep of their own.
    let Some(mut found) = sweep(finished && solution.is_none(), solution)? else { return Ok(None) };
    if finished && solution.is_some() {
        let Some(whole) = sweep(true, None)? else { return Ok(None) };
        found.plies = whole.plies;
    }
    Ok(Some(found))
}

fn figures(positions: &Tally, classes: &Tally, symmetries: u64, with_ends: bool) -> Enumeration {
    let finished = |count: u64| if with_ends { count.into() } else { 0 };
    let plies = positions.plies.iter().enumerate().map(|(ply, own)| {
        let classes =
            classes.plies.get(ply).map_or([0; 2], |ply| ply.unmoved.map(|count| count / symmetries));
        PlyCounts {
            live: own.positions[0].into(),
            finished: finished(own.positions[1]),
            live_classes: classes[0].into(),
            finished_classes: finished(classes[1]),
            moves: own.moves.into(),
            live_moves: own.live_moves.into(),
        }
    });
    let branching = (0..).zip(&positions.branching).filter(|(_, count)| **count > 0);
    Enumeration {
        plies: plies.filter(|ply| ply.live + ply.finished > 0).collect(),
        branching: branching.map(|(moves, &count)| (moves, count.into())).collect(),
        values: positions.values().map(|(value, count)| (value, count.into())).collect(),
        ..Enumeration::default()
    }
}
