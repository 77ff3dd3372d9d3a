//! The proof that every turn ends. A `repeat` must use something up, or be a chain of hops by one piece.

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::tiers::{Measure, effects, measures, spread};
use crate::rules::ground::{Action, Ground, Next, Rule, Write};
use crate::rules::limits::LONGEST_TURN;
use crate::rules::source::Checked;

/// A way from one stage to another, by a rule of the player's choice or by none.
type Way<'a> = (usize, usize, Option<&'a Rule>);

fn ways(ground: &Ground, from: usize) -> impl Iterator<Item = Way<'_>> {
    let stage = &ground.stages[from];
    let chosen = stage
        .rules()
        .filter(|_| matches!(stage.action, Action::Choose(_)))
        .map(|rule| (rule.next, Some(rule)));
    let all = chosen.chain(stage.exits().into_iter().map(|next| (next, None)));
    all.filter_map(move |(next, rule)| if let Next::Stage(to) = next { Some((from, to, rule)) } else { None })
}

/// For each stage, the chain of hops that it is part of, if any, which only ends because it may not land twice on a cell.
pub(in crate::rules) fn hop_stages(ground: &Ground) -> Checked<Vec<Option<usize>>> {
    let stages = 0..ground.stages.len();
    let graph: DiGraphMap<usize, ()> =
        stages.clone().flat_map(|stage| ways(ground, stage)).map(|(from, to, _)| (from, to)).collect();
    let (mut hops, mut longest) = (vec![None; stages.len()], vec![0; stages.len()]);
    let measures = std::cell::LazyCell::new(|| measures(ground));
    // Components come after those that they lead to.
    for component in kosaraju_scc(&graph) {
        let members: BTreeSet<usize> = component.iter().copied().collect();
        let all_ways = component.iter().flat_map(|&stage| ways(ground, stage));
        let (inner, outer): (Vec<Way>, Vec<Way>) = all_ways.partition(|(_, to, _)| members.contains(to));
        let span = ground.stages[component[0]].span;
        let steps = if inner.is_empty() {
            1
        } else if let Some(steps) = steps_until_used_up(ground, &measures, &members, &inner) {
            steps
        } else if is_chain_of_hops(ground, &inner) {
            component.iter().for_each(|&stage| hops[stage] = Some(component[0]));
            component.len()
        } else {
            let mend = "each round must use up pieces, empty cells or a counter; or be `may repeat` of one piece's hop from `here`";
            return Err(span.fault("this could repeat for ever", mend));
        };
        let steps = steps + outer.iter().map(|&(_, to, _)| longest[to]).max().unwrap_or(0);
        if steps > LONGEST_TURN {
            return Err(span.fault(
                format!("a turn could have over {LONGEST_TURN} steps"),
                "repeat less, or use `every`",
            ));
        }
        component.iter().for_each(|&stage| longest[stage] = steps);
    }
    Ok(hops)
}

/// A bound on the steps taken in a component, if every cycle raises a measure that no step of it lowers.
fn steps_until_used_up(
    ground: &Ground,
    measures: &[Measure],
    members: &BTreeSet<usize>,
    inner: &[Way],
) -> Option<usize> {
    let gain = |stage: usize, rule, measure: &Measure| {
        effects(&ground.stages[stage].action, rule)
            .map(|effect| effect.least_gain(ground, &measure.weights))
            .min()
            .unwrap_or(0)
    };
    let is_applied_all = |&&stage: &&usize| matches!(ground.stages[stage].action, Action::ApplyAll(..));
    let applied = members
        .iter()
        .filter(is_applied_all)
        .flat_map(|&stage| ground.stages[stage].rules().map(move |rule| (stage, rule)));
    let rules: Vec<_> =
        inner.iter().filter_map(|&(from, _, rule)| Some((from, rule?))).chain(applied).collect();
    let (mut level, mut rounds) = (inner.to_vec(), 1);
    let families = members.iter().map(|&stage| ground.stages[stage].family).collect::<BTreeSet<_>>().len();
    for measure in
        measures.iter().filter(|measure| rules.iter().all(|&(stage, rule)| gain(stage, rule, measure) >= 0))
    {
        let before = level.len();
        level.retain(|&(from, _, rule)| rule.is_none_or(|rule| gain(from, rule, measure) == 0));
        rounds += if level.len() < before { spread(&measure.weights) as usize } else { 0 };
        let by_family =
            level.iter().map(|&(from, to, _)| (ground.stages[from].family, ground.stages[to].family));
        if !petgraph::algo::is_cyclic_directed(&by_family.collect::<DiGraphMap<_, ()>>()) {
            return Some(rounds * families);
        }
    }
    None
}

/// Whether each step takes the piece that the last one moved to an empty cell, so that the stage tells the position.
fn is_chain_of_hops(ground: &Ground, inner: &[Way]) -> bool {
    let mut piece_at = hashbrown::HashMap::new();
    inner.iter().all(|&(from, to, rule)| {
        let Some(rule @ Rule { named, writes, .. }) = rule else { return false };
        let (&[start, end], 2) = (&named[..], writes.len()) else { return false };
        let carries = rule.destination(start) == Some(end)
            || writes.iter().any(|&write| matches!(write, (cell, Write::Put(piece)) if cell == end && ground.tested(rule, start) == 1 << piece));
        matches!(&ground.stages[from].action, Action::Choose(lists) if lists.len() == 1)
            && carries
            && ground.tested(rule, end) == 1
            && writes.contains(&(start, Write::Put(0)))
            && [(from, start), (to, end)].into_iter().all(|(stage, cell)| *piece_at.entry(stage).or_insert(cell) == cell)
    })
}
