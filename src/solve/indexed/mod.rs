//! The indexed engine: retrograde analysis over a perfect hash of the positions, as endgame tablebases are built.
//! It solves every number of a game's index, from the last tier to the first.

mod by_position;
mod immediate_wins;
mod numbering;
mod output;
mod sweep;
mod window;

pub(super) use by_position::cycle_memory;

use super::sets;
use super::workspace::Workspace;
use crate::error::Result;
use crate::game::capability::index_tiers;
use crate::game::{Game, WholeSets};

/// Collective.
pub(super) fn solve<G: Game>(game: &G, work: &Workspace) -> Result<()> {
    let tiers = index_tiers(game).unwrap_or_default();
    work.job.begin("solving", Some(tiers.iter().sum()));
    let unsolved = (0..tiers.len()).take_while(|&tier| !work.table().has(tier as u32)).count();
    work.job.advance(tiers[unsolved..].iter().sum())?;
    match sets::solver(game, &tiers)? {
        Some(mut sets) => solve_by_sets(&mut *sets, &tiers[..unsolved], work),
        None => numbering::of(game).map_or(Ok(()), |game| by_position::solve(&*game, &tiers, unsolved, work)),
    }
}

fn solve_by_sets(sets: &mut dyn WholeSets, tiers: &[u64], work: &Workspace) -> Result<()> {
    for (tier, &count) in tiers.iter().enumerate().rev() {
        sets.solve_tier(tier, &work.depot, work.job)?;
        output::write(0..count, &|numbers, visit| sets.values(numbers, visit), work)?;
        work.end_tier(tier as u32, count, false)?;
    }
    Ok(())
}
