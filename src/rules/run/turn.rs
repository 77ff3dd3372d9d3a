//! The move generator: a depth-first walk through the stages of a turn.

use super::condition::{Compiler, Test, Tests};
use super::matcher::{Matcher, bits_of};
use super::step::Change;
use crate::game::Player;
use crate::rules::ground::{Action, Ground, Next, Rule, Write};
use crate::rules::packing::{Field, State};

/// A rule of a stage: the stage, the list, and the rule's place in that.
pub(in crate::rules) type StepTaken = [usize; 3];

/// Follows the walk. Its methods say whether to go on.
pub(in crate::rules) trait Visitor<const W: usize> {
    /// A turn ends in this position.
    fn finish(&mut self, after: &State<W>) -> bool;

    /// A rule is tried, at about this many tests.
    #[inline(always)]
    fn try_step(&mut self, _step: StepTaken, _depth: usize, _tests: u32) -> bool {
        true
    }
}

/// A whole turn. The same step in another position is often an equal move, as the killer heuristic wants.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Move<const W: usize> {
    /// The bits that it flips.
    flips: State<W>,
    /// The rule of its first step, and its place among the turns that begin with that. It grows from move to move.
    pub(in crate::rules) order: [u32; 2],
}

impl<const W: usize> Move<W> {
    #[inline(always)]
    pub(in crate::rules) fn after(&self, before: &State<W>) -> State<W> {
        std::array::from_fn(|word| before[word] ^ self.flips[word])
    }
}

/// Makes a move of each turn.
pub(super) struct Lister<'a, const W: usize> {
    pub before: &'a State<W>,
    pub order: [u32; 2],
    pub visit: &'a mut dyn FnMut(Move<W>),
}

impl<const W: usize> Visitor<W> for Lister<'_, W> {
    #[inline(always)]
    fn finish(&mut self, after: &State<W>) -> bool {
        (self.visit)(Move {
            flips: std::array::from_fn(|word| self.before[word] ^ after[word]),
            order: self.order,
        });
        self.order[1] += 1;
        true
    }

    #[inline(always)]
    fn try_step(&mut self, [.., rule]: StepTaken, depth: usize, _: u32) -> bool {
        if depth == 0 {
            self.order = [rule as u32, 0];
        }
        true
    }
}

/// Stops at the first turn that ends in such a position.
pub(super) struct Until<F>(pub F);

impl<const W: usize, F: Fn(&State<W>) -> bool> Visitor<W> for Until<F> {
    #[inline(always)]
    fn finish(&mut self, after: &State<W>) -> bool {
        !self.0(after)
    }
}

fn any_position<const W: usize>(_: &State<W>) -> bool {
    true
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nothing,
    Moves,
    Stopped,
}

#[derive(Debug)]
struct Step<const W: usize> {
    change: Change<W>,
    guard: Test,
    tests: u32,
    next: Next,
}

#[derive(Debug)]
struct Steps<const W: usize> {
    matcher: Matcher,
    steps: Vec<Step<W>>,
}

/// A change to a counter that stops at its limits.
#[derive(Debug)]
struct Clamped {
    field: Field,
    change: i16,
    limits: [i16; 2],
}

#[derive(Debug)]
enum Stage<const W: usize> {
    Choose(Vec<Steps<W>>),
    /// A choice in a chain of hops, which may not land where it has been, and that chain's number.
    Hop(Steps<W>, usize),
    ApplyAll(Steps<W>, Vec<Vec<Clamped>>, Next),
    Branch {
        condition: Test,
        tests: u32,
        yes: Next,
        no: Next,
    },
}

#[derive(Debug)]
pub(in crate::rules) struct Turn<const W: usize> {
    stages: Vec<Stage<W>>,
    roots: [usize; 2],
    mover_bit: u64,
}

impl<const W: usize> Steps<W> {
    fn new(compiler: &mut Compiler<W>, rules: &[Rule], is_kept: fn(&Write) -> bool) -> Self {
        let matcher = compiler.matcher(&rules.iter().map(|rule| &rule.tests[..]).collect::<Vec<_>>());
        let step = |rule: &Rule| {
            let writes: Vec<_> = rule.writes.iter().copied().filter(|(_, write)| is_kept(write)).collect();
            let (change, tests) =
                (Change::new(compiler.packing, &writes), compiler.formulas.cost(rule.guard));
            Step { change, guard: compiler.test(rule.guard), tests, next: rule.next }
        };
        Self { matcher, steps: rules.iter().map(step).collect() }
    }
}

impl<const W: usize> Turn<W> {
    /// `hops` gives the chain of hops that each stage is part of.
    pub(in crate::rules) fn new(compiler: &mut Compiler<W>, ground: &Ground, hops: &[Option<usize>]) -> Self {
        // The roots come first, to get the quickest tables.
        let mut order: Vec<usize> = (0..ground.stages.len()).collect();
        order.sort_by_key(|stage| !ground.roots.contains(stage));
        let mut stages: Vec<_> = order.iter().map(|_| Stage::Choose(Vec::new())).collect();
        for stage in order {
            stages[stage] = Self::stage(compiler, &ground.stages[stage].action, hops[stage]);
        }
        Self { stages, roots: ground.roots, mover_bit: compiler.packing.mover_bit() }
    }

    fn stage(compiler: &mut Compiler<W>, action: &Action, chain: Option<usize>) -> Stage<W> {
        if let (Action::Choose(lists), Some(chain)) = (action, chain) {
            return Stage::Hop(Steps::new(compiler, &lists[0], |_| true), chain);
        }
        match action {
            Action::Choose(lists) => {
                Stage::Choose(lists.iter().map(|rules| Steps::new(compiler, rules, |_| true)).collect())
            }
            Action::ApplyAll(rules, next) => {
                let clamped = |&(slot, write): &(_, Write)| {
                    let (field, range) = (compiler.packing.field(slot), compiler.formulas.range(slot));
                    let limits = [range.trailing_zeros() as i16, range.ilog2() as i16];
                    if let Write::Add(change) = write {
                        Some(Clamped { field, change, limits })
                    } else {
                        None
                    }
                };
                let counters =
                    rules.iter().map(|rule| rule.writes.iter().filter_map(clamped).collect()).collect();
                Stage::ApplyAll(
                    Steps::new(compiler, rules, |write| !matches!(write, Write::Add(_))),
                    counters,
                    *next,
                )
            }
            &Action::Branch { condition, yes, no } => Stage::Branch {
                condition: compiler.test(condition),
                tests: compiler.formulas.cost(condition),
                yes,
                no,
            },
        }
    }

    #[inline(always)]
    fn root(&self, state: &State<W>) -> usize {
        self.roots[usize::from(state[0] & self.mover_bit != 0)]
    }

    /// Walks through every turn from a position, always in one order. It is false if the visitor stopped it.
    #[inline(always)]
    pub(in crate::rules) fn walk(
        &self,
        tests: &Tests<W>,
        state: &State<W>,
        visitor: &mut impl Visitor<W>,
    ) -> bool {
        let mut walk = Walk { turn: self, tests, start: state, landed: Vec::new(), visitor };
        walk.stage(self.root(state), state, 0) != Found::Stopped
    }

    #[inline(never)]
    pub(super) fn has_move(&self, tests: &Tests<W>, state: &State<W>) -> bool {
        !self.walk(tests, state, &mut Until(any_position))
    }

    #[inline(always)]
    fn lists(&self, stage: usize) -> &[Steps<W>] {
        if let Stage::Choose(lists) = &self.stages[stage] { lists } else { &[] }
    }

    /// How many first steps match for a player, guards aside.
    pub(in crate::rules) fn mobility(&self, state: &State<W>, player: Player) -> u32 {
        let blocks =
            self.lists(self.roots[player.index()]).iter().flat_map(|list| list.matcher.blocks(state));
        blocks.map(|(_, holding)| holding.count_ones()).sum()
    }

    /// Whether the turn ends with an extra turn or without, if only conditions lie between here and its end.
    #[inline(always)]
    pub(in crate::rules) fn ends_directly(
        &self,
        tests: &Tests<W>,
        mut next: Next,
        state: &State<W>,
    ) -> Option<bool> {
        loop {
            next = match next {
                Next::Done { moves_again } => return Some(moves_again),
                Next::Illegal => return None,
                Next::Stage(stage) => match self.stages[stage] {
                    Stage::Branch { condition, yes, no, .. } => {
                        if tests.holds(condition, state) {
                            yes
                        } else {
                            no
                        }
                    }
                    _ => return None,
                },
            };
        }
    }

    /// Whether a first step whose slot tests hold may be taken: its guard holds, and no earlier list has a move.
    #[inline(always)]
    pub(in crate::rules) fn allows(
        &self,
        tests: &Tests<W>,
        [stage, list, rule]: StepTaken,
        state: &State<W>,
    ) -> bool {
        let lists = self.lists(stage);
        let has_move = |(place, earlier)| {
            let mut walk = Walk {
                turn: self,
                tests,
                start: state,
                landed: Vec::new(),
                visitor: &mut Until(any_position),
            };
            walk.list([stage, place], earlier, state, 0) != Found::Nothing
        };
        tests.holds(lists[list].steps[rule].guard, state) && !lists[..list].iter().enumerate().any(has_move)
    }
}

struct Walk<'a, const W: usize, V> {
    turn: &'a Turn<W>,
    tests: &'a Tests<W>,
    start: &'a State<W>,
    /// The stages that the chains of hops in hand have been through, each after its chain's number.
    landed: Vec<[usize; 2]>,
    visitor: &'a mut V,
}

impl<const W: usize, V: Visitor<W>> Walk<'_, W, V> {
    #[inline(always)]
    fn go(&mut self, mut next: Next, mut state: State<W>, depth: usize) -> Found {
        loop {
            next = match next {
                Next::Done { moves_again } => {
                    state[0] ^= if moves_again { 0 } else { self.turn.mover_bit };
                    return if self.visitor.finish(&state) { Found::Moves } else { Found::Stopped };
                }
                Next::Illegal => return Found::Nothing,
                Next::Stage(stage) => match self.turn.stages[stage] {
                    Stage::Branch { tests, .. } if !self.visitor.try_step([stage, 0, 0], depth, tests) => {
                        return Found::Stopped;
                    }
                    Stage::Branch { condition, yes, no, .. } => {
                        if self.tests.holds(condition, &state) {
                            yes
                        } else {
                            no
                        }
                    }
                    _ => return self.stage(stage, &state, depth),
                },
            };
        }
    }

    fn stage(&mut self, stage: usize, state: &State<W>, depth: usize) -> Found {
        match &self.turn.stages[stage] {
            Stage::Choose(lists) => {
                for (place, list) in lists.iter().enumerate() {
                    let found = self.list([stage, place], list, state, depth);
                    if found != Found::Nothing {
                        return found;
                    }
                }
                Found::Nothing
            }
            Stage::Hop(list, chain) => self.hop([*chain, stage], list, state, depth),
            Stage::ApplyAll(list, counters, next) => {
                match self.all_applied(stage, list, counters, state, depth) {
                    Some(after) => self.go(*next, after, depth),
                    None => Found::Stopped,
                }
            }
            Stage::Branch { .. } => self.go(Next::Stage(stage), *state, depth),
        }
    }

    #[inline(always)]
    fn list(&mut self, [stage, place]: [usize; 2], list: &Steps<W>, state: &State<W>, depth: usize) -> Found {
        let (mut found, mut last_guard) = (Found::Nothing, (Test::TRUE, true));
        for (first, holding) in list.matcher.blocks(state) {
            for rule in bits_of(holding).map(|bit| first + bit) {
                let step = &list.steps[rule];
                if !self.visitor.try_step([stage, place, rule], depth, step.tests) {
                    return Found::Stopped;
                }
                if step.guard != last_guard.0 {
                    last_guard = (step.guard, self.tests.holds(step.guard, state));
                }
                if last_guard.1 {
                    found = found.max(self.go(step.next, step.change.applied(state), depth + 1));
                    if found == Found::Stopped {
                        return found;
                    }
                }
            }
        }
        found
    }

    #[inline(never)]
    fn hop(&mut self, [chain, stage]: [usize; 2], list: &Steps<W>, state: &State<W>, depth: usize) -> Found {
        if self.landed.contains(&[chain, stage]) || depth > 0 && state == self.start {
            return Found::Nothing;
        }
        let (earlier, is_first) = (self.landed.len(), self.landed.last().is_none_or(|last| last[0] != chain));
        self.landed.push([chain, stage]);
        let found = self.list([stage, 0], list, state, depth);
        if is_first {
            self.landed.truncate(earlier);
        }
        found
    }

    /// `None` if the visitor stops the walk.
    #[inline(never)]
    fn all_applied(
        &mut self,
        stage: usize,
        list: &Steps<W>,
        counters: &[Vec<Clamped>],
        state: &State<W>,
        depth: usize,
    ) -> Option<State<W>> {
        let mut after = *state;
        for (first, holding) in list.matcher.blocks(state) {
            for rule in bits_of(holding).map(|bit| first + bit) {
                let step = &list.steps[rule];
                self.visitor.try_step([stage, 0, rule], depth, step.tests).then_some(())?;
                if !self.tests.holds(step.guard, state) {
                    continue;
                }
                after = step.change.applied(&after);
                for &Clamped { field, change, limits: [least, most] } in &counters[rule] {
                    let (value, word) = (i16::from(field.read(&after)), usize::from(field.word));
                    after[word] = after[word] & !field.mask()
                        | ((value + change).clamp(least, most) as u64) << field.shift;
                }
            }
        }
        Some(after)
    }
}
