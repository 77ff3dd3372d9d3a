//! The signatures that play can reach, found by running the rules on counts alone, and their tiers.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::census::{Census, Signature};
use super::sketch::Sketch;
use super::{NoIndex, TOO_LARGE};
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::derive::Symmetry;
use crate::rules::ground::{Action, Ground, Next, Rule, Values, Write, values_in};

const MOST_SIGNATURES: usize = 20_000;
const MOST_STEPS_TRIED: usize = 2_000_000;
/// Ways to fill the cells that one rule clears.
const MOST_CASES: usize = 64;

/// What some cells hold.
type Contents = Vec<(Slot, u8)>;

/// What a rule does to a signature, for one content of the cells that it clears.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shift {
    removed: Census,
    added: Census,
    pub changes_cells: bool,
    counters: Vec<(usize, Write)>,
}

impl Shift {
    /// Each content of the cells whose contents a rule does not keep, with its shift.
    pub(super) fn cases(ground: &Ground, rule: &Rule) -> Result<Vec<(Contents, Self)>, NoIndex> {
        let (cells, counters): (Vec<_>, Vec<_>) =
            rule.writes.iter().partition(|(slot, _)| ground.is_cell(*slot));
        let mut contents = vec![Vec::new()];
        for &(cell, _) in cells.iter().filter(|(cell, _)| rule.destination(*cell).is_none()) {
            let values = values_in(ground.tested(rule, cell));
            contents = values
                .flat_map(|value| contents.iter().map(move |held| [&held[..], &[(cell, value)]].concat()))
                .collect();
            if contents.len() > MOST_CASES {
                return Err(TOO_LARGE);
            }
        }
        let added = Census::of(
            cells
                .iter()
                .filter_map(|(_, write)| if let Write::Put(value) = *write { Some(value) } else { None }),
        );
        let counters: Vec<_> = counters
            .into_iter()
            .map(|(slot, write)| (usize::from(slot) - ground.cell_count(), write))
            .collect();
        let shift = |held: &[(Slot, u8)]| Self {
            removed: Census::of(held.iter().map(|&(_, value)| value)),
            added,
            changes_cells: !cells.is_empty(),
            counters: counters.clone(),
        };
        Ok(contents.into_iter().map(|held| (held.clone(), shift(&held))).collect())
    }

    fn applied(&self, signature: &Signature, cells: usize) -> Option<Signature> {
        let census = Some(signature.census.minus(self.removed)?.plus(self.added))
            .filter(|census| census.pieces() <= cells)?;
        let mut after = Signature { census, ..signature.clone() };
        for &(place, write) in &self.counters {
            after.counters[place] = match write {
                Write::Add(change) => (i16::from(after.counters[place]) + change) as u8,
                Write::Put(value) => value,
                Write::From(_) => after.counters[place],
            };
        }
        Some(after)
    }

    fn exchanged(&self, exchange: &Symmetry, cells: usize) -> Self {
        let image = |census: Census| census.mapped(|value| exchange.value(0, value));
        let place = |place: usize| usize::from(exchange.slot((cells + place) as Slot)) - cells;
        let mut counters: Vec<_> =
            self.counters.iter().map(|&(counter, write)| (place(counter), write)).collect();
        counters.sort_unstable();
        Self { removed: image(self.removed), added: image(self.added), counters, ..*self }
    }
}

/// A step between families of stages, with all that a signature does not tell left out.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    counters: Vec<(usize, Values)>,
    condition: Sketch,
    /// `None` for a branch.
    shift: Option<Shift>,
    next: Next,
}

/// A turn by what it has done so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Course<'a> {
    Begun,
    OneRule(&'a Shift),
    Longer,
}

pub(super) struct Signatures {
    /// In the order of play. Where a symmetry exchanges the players, the first is to move in all.
    pub tiers: Vec<Vec<Signature>>,
    /// The first steps by which a turn can stay in its tier, each of which is then the whole turn.
    pub within_tiers: BTreeSet<(Player, Shift)>,
}

struct Abstraction<'a> {
    ground: &'a Ground,
    exchange: Option<&'a Symmetry>,
    steps: BTreeMap<usize, BTreeSet<Step>>,
    ends: [Vec<Sketch>; 2],
}

impl<'a> Abstraction<'a> {
    fn new(ground: &'a Ground, exchange: Option<&'a Symmetry>) -> Result<Self, NoIndex> {
        let mut steps: BTreeMap<usize, BTreeSet<Step>> = BTreeMap::new();
        let family = |next| {
            if let Next::Stage(stage) = next { Next::Stage(ground.stages[stage].family) } else { next }
        };
        let mut sketches = BTreeMap::new();
        let mut sketch =
            |formula| sketches.entry(formula).or_insert_with(|| Sketch::of(ground, formula)).clone();
        for stage in &ground.stages {
            let steps = steps.entry(stage.family).or_default();
            match stage.action {
                Action::ApplyAll(..) => {
                    return Err(NoIndex("an `every` step changes the numbers of pieces too freely"));
                }
                Action::Branch { condition, yes, no } => {
                    let ways = [(sketch(condition), yes), (Sketch::Not(Box::new(sketch(condition))), no)];
                    steps.extend(ways.map(|(condition, next)| Step {
                        counters: Vec::new(),
                        condition,
                        shift: None,
                        next: family(next),
                    }));
                }
                Action::Choose(_) => {
                    for rule in stage.rules() {
                        let tests = rule.tests.iter().filter(|(slot, _)| !ground.is_cell(*slot));
                        let counters: Vec<_> = tests
                            .map(|&(slot, values)| (usize::from(slot) - ground.cell_count(), values))
                            .collect();
                        for (_, shift) in Shift::cases(ground, rule)? {
                            let (condition, next) = (sketch(rule.guard), family(rule.next));
                            steps.insert(Step {
                                counters: counters.clone(),
                                condition,
                                shift: Some(shift),
                                next,
                            });
                        }
                    }
                }
            }
        }
        let ends = ground.ends.each_ref().map(|ends| ends.iter().map(|end| sketch(end.condition)).collect());
        Ok(Self { ground, exchange, steps, ends })
    }

    /// The signature that stands for this one, unless the game is surely over.
    fn live(&self, signature: Signature) -> Option<Signature> {
        let cells = self.ground.cell_count();
        if self.ends[signature.mover.index()].iter().any(|end| end.bounds(&signature, cells)[0] == 1) {
            return None;
        }
        let Some(exchange) = self.exchange.filter(|_| signature.mover == Player::Second) else {
            return Some(signature);
        };
        let counter = |(slot, _)| signature.counters[usize::from(exchange.slot(slot)) - cells];
        let (census, counters) = (
            signature.census.mapped(|value| exchange.value(0, value)),
            self.ground.counter_slots().map(counter),
        );
        Some(Signature { census, counters: counters.collect(), mover: Player::First })
    }

    /// The live signatures after a turn, each with the course of that turn.
    fn turns(
        &self,
        from: &Signature,
        tried: &mut usize,
    ) -> Result<BTreeSet<(Signature, Course<'_>)>, NoIndex> {
        let (cells, root) =
            (self.ground.cell_count(), &self.ground.stages[self.ground.roots[from.mover.index()]]);
        let (mut seen, mut found) = (BTreeSet::new(), BTreeSet::new());
        let mut waiting = vec![(root.family, from.clone(), Course::Begun)];
        while let Some((family, signature, course)) = waiting.pop() {
            *tried += self.steps[&family].len();
            if *tried > MOST_STEPS_TRIED {
                return Err(TOO_LARGE);
            }
            let is_possible = |step: &&Step| {
                step.counters.iter().all(|&(place, values)| values >> signature.counters[place] & 1 == 1)
                    && step.condition.bounds(&signature, cells)[1] == 1
            };
            for step in self.steps[&family].iter().filter(is_possible) {
                let (after, course) = match (&step.shift, course) {
                    (None, _) => (Some(signature.clone()), course),
                    (Some(shift), Course::Begun) => {
                        (shift.applied(&signature, cells), Course::OneRule(shift))
                    }
                    (Some(shift), _) => (shift.applied(&signature, cells), Course::Longer),
                };
                match (after, step.next) {
                    (Some(after), Next::Stage(family)) if seen.insert((family, after.clone(), course)) => {
                        waiting.push((family, after, course))
                    }
                    (Some(after), Next::Done { moves_again }) => {
                        let mover = if moves_again { after.mover } else { after.mover.opponent() };
                        found.extend(self.live(Signature { mover, ..after }).map(|live| (live, course)));
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }
}

impl Signatures {
    pub(super) fn of(ground: &Ground, exchange: Option<&Symmetry>) -> Result<Self, NoIndex> {
        let (abstraction, cells) = (Abstraction::new(ground, exchange)?, ground.cell_count());
        let (board, counters) = ground.start[..ground.start.len() - 1].split_at(cells);
        let start = Signature {
            census: Census::of(board.iter().copied()),
            counters: counters.to_vec(),
            mover: Player::First,
        };
        let (mut all, mut places, mut turns, mut tried) =
            (vec![start.clone()], BTreeMap::from([(start, 0)]), Vec::new(), 0);
        for from in 0.. {
            let Some(signature) = all.get(from) else { break };
            for (after, course) in abstraction.turns(signature, &mut tried)? {
                let to = *places.entry(after.clone()).or_insert(all.len());
                all.extend((to == all.len()).then_some(after));
                turns.push((from, to, course));
            }
            if all.len() > MOST_SIGNATURES {
                return Err(TOO_LARGE);
            }
        }
        let tiers =
            in_order_of_play(all.len(), &turns.iter().map(|&(from, to, _)| (from, to)).collect::<Vec<_>>());
        let mut tier_of = vec![0; all.len()];
        tiers
            .iter()
            .enumerate()
            .for_each(|(tier, members)| members.iter().for_each(|&member| tier_of[member] = tier));
        let mut within_tiers = BTreeSet::new();
        for &(from, _, course) in turns.iter().filter(|&&(from, to, _)| tier_of[from] == tier_of[to]) {
            let Course::OneRule(shift) = course else {
                return Err(NoIndex("turns of several steps cannot be taken back"));
            };
            within_tiers.insert((all[from].mover, shift.clone()));
            within_tiers.extend(exchange.map(|exchange| (Player::Second, shift.exchanged(exchange, cells))));
        }
        let tiers =
            tiers.into_iter().map(|members| members.into_iter().map(|member| all[member].clone()).collect());
        Ok(Self { tiers: tiers.collect(), within_tiers })
    }
}

/// The strongly connected components of a graph, by their longest distance from node 0 and then by their least node.
fn in_order_of_play(nodes: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let graph: DiGraphMap<usize, ()> = edges.iter().copied().chain([(0, 0)]).collect();
    let (mut distances, mut components) = (vec![0; nodes], Vec::new());
    for mut members in kosaraju_scc(&graph).into_iter().rev() {
        let distance = members.iter().map(|&member| distances[member]).max().unwrap_or(0);
        for next in members.iter().flat_map(|&member| graph.neighbors(member)) {
            distances[next] = distances[next].max(distance + 1);
        }
        members.sort_unstable();
        components.push((distance, members));
    }
    components.sort_unstable();
    components.into_iter().map(|(_, members)| members).collect()
}
