//! Ground rules as [`RewriteRules`], for row sweeps.
//!
//! Each way through the stages of a turn becomes one rewrite. Along the way a slot that is written has a known
//! value before and after, so a later condition is one on the other slots, as they were before the turn.

use std::collections::{BTreeMap, HashMap};

use super::board::Slot;
use super::derive::{Domains, Symmetries, hop_stages};
use super::ground::{Action, Formula, Ground, Group, Next, Rule, Term, Values, Write, values_in};
use crate::game::capability::{BoardSymmetry, Condition, Rewrite, RewriteRules};
use crate::game::{Outcome, Player};

/// Half of a larger board would have too many patterns.
const MOST_SLOTS: usize = 64;
/// Steps and parts of conditions. A turn that needs more is quicker a position at a time.
const MOST_EFFORT: usize = 60_000;
const MOST_REWRITES: usize = 2_500;

/// Which cell of the rewrite rules each slot is, and which pieces its values are.
pub(super) struct Flattened {
    pub rules: RewriteRules,
    /// By slot, but for the mover's: its cell, and the piece of its value 0.
    places: Vec<(usize, u8)>,
}

impl Flattened {
    pub(super) fn of(ground: &Ground, symmetries: &Symmetries, domains: &Domains) -> Option<Self> {
        let has_hops = hop_stages(ground).ok()?.iter().any(Option::is_some);
        if has_hops || ground.start.len() > MOST_SLOTS {
            return None;
        }
        let places = places(ground)?;
        let mut flattener = Flattener {
            ground,
            places: &places,
            domains,
            mover: Player::First,
            effort: 0,
            known: HashMap::new(),
        };
        let mut rules = RewriteRules::new(places.len());
        for mover in Player::BOTH {
            let (index, start) = (mover.index(), Way::default());
            flattener.mover = mover;
            flattener.known.clear();
            let ways = flattener.go(Next::Stage(ground.roots[index]), start.clone())?;
            rules.moves[index] = ways.iter().map(|way| flattener.rewrite(way)).collect();
            let outcome = |winner: Option<Player>| winner.map_or(Outcome::Draw, Outcome::Winner);
            for end in &ground.ends[index] {
                rules.ends[index].push((flattener.condition(end.condition, &start)?, outcome(end.winner)));
            }
            let is_stuck = !Condition::any(ways.iter().map(|way| flattener.applies(way)));
            for end in &ground.ends_with_no_move[index] {
                if end.condition == Formula::TRUE {
                    rules.stuck[index] = outcome(end.winner);
                    break;
                }
                let condition =
                    Condition::all([is_stuck.clone(), flattener.condition(end.condition, &start)?]);
                rules.ends[index].push((condition, outcome(end.winner)));
            }
        }
        for symmetry in &symmetries.all {
            let (mut cells, mut pieces) = (vec![0; places.len()], Vec::from_iter(0..=u8::MAX));
            for (slot, &(cell, first)) in (0..).zip(&places) {
                let (image, images_first) = places[usize::from(symmetry.slot(slot))];
                cells[cell] = image;
                for value in values_in(ground.formulas.range(slot)) {
                    pieces[usize::from(first + value)] = images_first + symmetry.value(slot, value);
                }
            }
            rules.symmetries.push(BoardSymmetry {
                cells,
                pieces,
                exchanges_players: symmetry.exchanges_players,
            });
        }
        Some(Self { rules, places })
    }

    pub(super) fn fill_board(&self, value: impl Fn(Slot) -> u8, board: &mut [u8]) {
        (0..).zip(&self.places).for_each(|(slot, &(cell, first))| board[cell] = first + value(slot));
    }

    /// What each slot holds.
    pub(super) fn values(&self, board: &[u8], mover: Player) -> Vec<u8> {
        self.places.iter().map(|&(cell, first)| board[cell] - first).chain([mover.index() as u8]).collect()
    }
}

/// Cells go by rows or by columns: whichever keeps rules nearer to the cells that they only look at, or else by the
/// shorter of the two. Counters come last.
fn places(ground: &Ground) -> Option<Vec<(usize, u8)>> {
    let order = |[fast, slow]: [usize; 2]| {
        let mut slots: Vec<Slot> = ground.board.slots().collect();
        slots.sort_by_key(|&slot| [slow, fast, 2].map(|axis| ground.board.cell(slot).at[axis]));
        let mut cells = vec![0; slots.len()];
        slots.into_iter().enumerate().for_each(|(cell, slot)| cells[usize::from(slot)] = cell);
        let distance = |rule: &Rule| {
            let cell = |slot: Slot| cells.get(usize::from(slot)).copied();
            let seen = rule.tests.iter().filter(|test| rule.writes.iter().all(|write| write.0 != test.0));
            let written = rule.writes.iter().find_map(|write| cell(write.0));
            seen.filter_map(|test| Some(cell(test.0)?.abs_diff(written?))).sum::<usize>()
        };
        ((ground.rules().map(distance).sum::<usize>(), ground.board.size[fast]), cells)
    };
    let (_, cells) = [[0, 1], [1, 0]].map(order).into_iter().min_by_key(|(cost, _)| *cost)?;
    let (mut places, mut first): (Vec<_>, _) =
        (cells.into_iter().map(|cell| (cell, 0)).collect(), ground.pieces.values());
    for (slot, _) in ground.counter_slots() {
        places.push((places.len(), first));
        first = first.checked_add(ground.formulas.range(slot).ilog2() as u8 + 1)?;
    }
    Some(places)
}

/// A turn, or its first steps.
#[derive(Clone, Default)]
struct Way {
    /// The slots whose values are known: before the turn, and now.
    fixed: BTreeMap<Slot, [u8; 2]>,
    guards: Vec<Condition>,
    again: bool,
}

struct Flattener<'a> {
    ground: &'a Ground,
    places: &'a [(usize, u8)],
    domains: &'a Domains,
    mover: Player,
    effort: usize,
    /// Conditions before any step, which many ways share.
    known: HashMap<Formula, Condition>,
}

fn constant(truth: bool) -> Condition {
    if truth { Condition::all([]) } else { Condition::any([]) }
}

impl Flattener<'_> {
    fn spend(&mut self) -> Option<()> {
        self.effort += 1;
        (self.effort <= MOST_EFFORT).then_some(())
    }

    fn changes(&self, way: &Way) -> impl Iterator<Item = (usize, u8, u8)> {
        way.fixed.iter().map(|(&slot, [before, after])| {
            let (cell, first) = self.places[usize::from(slot)];
            (cell, first + before, first + after)
        })
    }

    fn rewrite(&self, way: &Way) -> Rewrite {
        let rewrite = way.guards.iter().cloned().fold(Rewrite::new(self.changes(way)), Rewrite::when);
        if way.again { rewrite.again() } else { rewrite }
    }

    fn applies(&self, way: &Way) -> Condition {
        let holds = self.changes(way).map(|(cell, before, _)| Condition::holds(cell, before));
        Condition::all(holds.chain(way.guards.iter().cloned()))
    }

    /// All the ways to finish a turn. `None` if they are too many.
    fn go(&mut self, next: Next, mut way: Way) -> Option<Vec<Way>> {
        self.spend()?;
        let (ground, mut ways) = (self.ground, Vec::new());
        let stage = match next {
            Next::Done { moves_again } => return Some(vec![Way { again: moves_again, ..way }]),
            Next::Illegal => return Some(ways),
            Next::Stage(stage) => &ground.stages[stage],
        };
        match &stage.action {
            Action::Choose(lists) => {
                for rules in lists {
                    let known = ways.len();
                    for rule in rules {
                        for after in self.apply(rule, &way)? {
                            ways.extend(self.go(rule.next, after)?);
                            (ways.len() <= MOST_REWRITES).then_some(())?;
                        }
                    }
                    way.guards
                        .push(!Condition::any(ways[known..].iter().map(|earlier| self.applies(earlier))));
                }
            }
            // Any of its rules may match or not, which makes too many ways.
            Action::ApplyAll(..) => return None,
            &Action::Branch { condition, yes, no } => {
                let condition = self.condition(condition, &way)?;
                for (next, guard) in [(yes, condition.clone()), (no, !condition)] {
                    if let Some(way) = guarded(way.clone(), guard) {
                        ways.extend(self.go(next, way)?);
                    }
                }
            }
        }
        Some(ways)
    }

    /// The ways in which one rule can go on from a way: one for each content of the slots that it writes.
    fn apply(&mut self, rule: &Rule, way: &Way) -> Option<Vec<Way>> {
        let is_ruled_out = |&(slot, values): &(Slot, Values)| {
            way.fixed.get(&slot).is_some_and(|held| values >> held[1] & 1 == 0)
        };
        if rule.tests.iter().any(is_ruled_out) {
            return Some(Vec::new());
        }
        let mut tested = way.clone();
        for &(slot, values) in
            rule.tests.iter().filter(|test| rule.writes.iter().all(|write| write.0 != test.0))
        {
            let possible = values & self.domains.of_slot(slot);
            // A test for one value is a change that keeps it, which the counts of pieces can see.
            if possible.is_power_of_two() && usize::from(slot) < self.places.len() {
                tested.fixed.entry(slot).or_insert([possible.ilog2() as u8; 2]);
            } else {
                let Some(narrowed) = guarded(tested, self.holds(slot, values, way)) else {
                    return Some(Vec::new());
                };
                tested = narrowed;
            }
        }
        let Some(tested) = guarded(tested, self.condition(rule.guard, way)?) else { return Some(Vec::new()) };
        let mut ways = vec![tested];
        for &(slot, _) in rule.writes.iter().filter(|(slot, _)| !way.fixed.contains_key(slot)) {
            let values = values_in(self.ground.tested(rule, slot) & self.domains.of_slot(slot));
            let holding = |(way, value): (&Way, u8)| {
                let mut way = way.clone();
                way.fixed.insert(slot, [value; 2]);
                way
            };
            ways = ways
                .iter()
                .flat_map(|way| values.clone().map(move |value| (way, value)))
                .map(holding)
                .collect();
            (ways.len() <= MOST_REWRITES).then_some(())?;
        }
        for way in &mut ways {
            let held = way.fixed.clone();
            for &(slot, write) in &rule.writes {
                let value = match write {
                    Write::Put(value) => value,
                    Write::From(source) => held[&source][1],
                    Write::Add(change) => (i16::from(held[&slot][1]) + change) as u8,
                };
                way.fixed.insert(slot, [held[&slot][0], value]);
            }
        }
        Some(ways)
    }

    fn holds(&self, slot: Slot, values: Values, way: &Way) -> Condition {
        let Some(&(cell, first)) = self.places.get(usize::from(slot)) else {
            return constant(values >> self.mover.index() & 1 == 1);
        };
        match way.fixed.get(&slot) {
            Some([_, now]) => constant(values >> now & 1 == 1),
            None => Condition::any(values_in(values).map(|value| Condition::holds(cell, first + value))),
        }
    }

    /// A formula after some steps, as a condition on the board before them.
    fn condition(&mut self, formula: Formula, way: &Way) -> Option<Condition> {
        if let Some(known) = self.known.get(&formula).filter(|_| way.fixed.is_empty()) {
            return Some(known.clone());
        }
        self.spend()?;
        let ground = self.ground;
        let condition = match ground.formulas.term(formula) {
            &Term::Holds(slot, values) => self.holds(slot, values, way),
            Term::All(parts) => Condition::all(self.conditions(parts, way)?),
            Term::Any(parts) => Condition::any(self.conditions(parts, way)?),
            &Term::Not(part) => !self.condition(part, way)?,
            Term::AtLeast(parts, bound) => {
                // A part with a negative weight counts where it is false.
                let (mut counted, mut bound) = (Vec::new(), *bound);
                for &(part, weight) in parts {
                    let part = self.condition(part, way)?;
                    (0..weight.unsigned_abs()).try_for_each(|_| self.spend())?;
                    counted.extend(std::iter::repeat_n(
                        if weight < 0 { !part } else { part },
                        weight.unsigned_abs() as usize,
                    ));
                    bound -= weight.min(0);
                }
                Condition::at_least(bound.max(0) as usize, counted)
            }
            Term::Joined(group) => self.joined(group, None, way)?,
            &Term::Within(cell, joined) => match ground.formulas.term(joined) {
                Term::Joined(group) => self.joined(group, Some(cell), way)?,
                _ => return None,
            },
            Term::Connected(_) => return None,
        };
        if way.fixed.is_empty() {
            self.known.insert(formula, condition.clone());
        }
        Some(condition)
    }

    fn conditions(&mut self, formulas: &[Formula], way: &Way) -> Option<Vec<Condition>> {
        formulas.iter().map(|&formula| self.condition(formula, way)).collect()
    }

    /// `None` unless the goals are fixed sets of cells, and neighbours are so both ways.
    fn joined(&mut self, group: &Group, through: Option<Slot>, way: &Way) -> Option<Condition> {
        let side = |goal: &Vec<Formula>| {
            let is_fixed = goal.iter().all(|&formula| formula <= Formula::TRUE);
            is_fixed.then(|| (0..goal.len()).filter(|&cell| goal[cell] == Formula::TRUE).collect())
        };
        let sides = group.goals.iter().map(side).chain(through.map(|cell| Some(vec![usize::from(cell)])));
        let edges = group
            .neighbours
            .iter()
            .enumerate()
            .flat_map(|(cell, others)| others.iter().map(move |&other| [cell, other.into()]));
        let edges: Vec<[usize; 2]> = edges.collect();
        let is_mutual = edges.iter().all(|&[one, other]| edges.contains(&[other, one]));
        let sides =
            sides.collect::<Option<Vec<Vec<usize>>>>().filter(|sides| is_mutual && !sides.is_empty())?;
        Some(Condition::connects(self.conditions(&group.members, way)?, edges, sides))
    }
}

/// A way that asks for one more thing, unless that is never so.
fn guarded(mut way: Way, guard: Condition) -> Option<Way> {
    match guard.constant() {
        Some(truth) => truth.then_some(way),
        None => {
            way.guards.push(guard);
            Some(way)
        }
    }
}
