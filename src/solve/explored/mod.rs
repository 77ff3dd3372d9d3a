//! The explored engine: a breadth-first search finds the positions tier by tier, and retrograde analysis then
//! solves the tiers from the last to the first.

mod cycles;
mod discover;
mod layer;
mod moves_within;
mod outboxes;
mod outline;
mod scores;
mod survey;

use std::collections::BTreeMap;
use std::sync::Arc;

use outline::FoundTier;
use survey::Backward;

use super::workspace::Workspace;
use crate::error::Result;
use crate::game::capability::Scoring;
use crate::game::{Game, Key};
use crate::keys::{Lookup, RoundSizer, SortedTier};

/// Solves the positions reachable from `root` into a table, and says whether they have Grundy values. Collective.
pub(super) fn solve<G: Game>(game: &G, root: &G::Position, work: &Workspace) -> Result<bool> {
    let rules = survey::Rules { game, scoring: Scoring::of(game) };
    let first = game.outcome(root).is_none().then(|| (game.tier(root), game.canonical(root)));
    let discovery = discover::discover(&rules, first, work)?;
    let has_grundy = game.is_impartial() && rules.scoring.is_none() && !discovery.can_be_drawn;
    solve_tiers(&rules, &discovery.tiers, has_grundy, work)
}

fn solve_tiers<K: Key>(
    rules: &dyn survey::Expand<K>,
    tiers: &BTreeMap<u32, FoundTier>,
    may_have_grundy: bool,
    work: &Workspace,
) -> Result<bool> {
    work.job.begin("solving", Some(tiers.values().map(|tier| tier.keys.len() as u64).sum()));
    // Tiers are solved downward, so one is of no more use once the lowest that moves into it is solved.
    let mut last_use = BTreeMap::new();
    for (&number, tier) in tiers.iter().rev() {
        last_use.extend(tier.moves_into.iter().map(|&later| (later, number)));
    }
    let (mut lookup, mut round_sizer) = (Lookup::new(work.job), RoundSizer::default());
    for (&number, tier) in tiers.iter().rev() {
        if work.table().has(number) {
            work.job.advance(tier.keys.len() as u64)?;
            continue;
        }
        let has_grundy = may_have_grundy && work.table().has_grundy();
        lookup.keep_only(&|held| last_use.get(&held).is_some_and(|&user| user <= number));
        let own_bytes = if tier.moves_within > 0 {
            cycles::memory::<K>(tier, has_grundy, rules.is_scored(), work.ranks)
        } else {
            0
        };
        let room = (work.room - work.room / 4).saturating_sub(own_bytes);
        make_ready(&mut lookup, tier, tiers, has_grundy || rules.is_scored(), room, work)?;

        let mut step = Backward {
            rules,
            number,
            tier,
            lookup: &mut lookup,
            has_grundy,
            round_sizer: &mut round_sizer,
            work,
        };
        let has_grundy = if tier.moves_within > 0 {
            step.solve_cycles()?
        } else {
            step.solve_layer().map(|()| has_grundy)?
        };
        tier.keys.discard(&work.depot);
        work.end_tier(number, tier.keys.len() as u64, has_grundy)?;
    }
    Ok(may_have_grundy && work.table().has_grundy())
}

/// Takes the tiers that `tier` moves into back into memory, as far as they fit in `room`.
fn make_ready<K: Key>(
    lookup: &mut Lookup<K>,
    tier: &FoundTier,
    tiers: &BTreeMap<u32, FoundTier>,
    has_extras: bool,
    room: u64,
    work: &Workspace,
) -> Result<()> {
    let mut missing = Vec::new();
    for &number in tier.moves_into.iter().filter(|number| !lookup.held.contains_key(number)) {
        let keys = &tiers.get(&number).ok_or_else(|| work.depot.damaged())?.keys;
        missing.push((
            number,
            SortedTier::<K>::memory(keys.len() as u64, keys.key_footprint(), has_extras, work.ranks),
        ));
    }
    if missing.iter().fold(lookup.bytes(), |sum, (_, bytes)| sum.saturating_add(*bytes)) > room {
        lookup.keep_only(&|held| tier.moves_into.contains(&held));
    }
    if lookup.bytes() > room {
        lookup.keep_only(&|_| false);
        return make_ready(lookup, tier, tiers, has_extras, room, work);
    }
    for (number, bytes) in missing {
        let table = work.table().read_back(number)?;
        if bytes <= room - lookup.bytes() {
            work.depot.reserve(lookup.bytes() + bytes + work.room / 16)?;
            lookup.hold(&table, number, bytes)?;
        } else {
            lookup.leave_filed(Arc::new(table), number);
        }
    }
    Ok(())
}
