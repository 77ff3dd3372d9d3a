//! The stages of a turn. Its steps become an automaton, whose states are then ground for each cell at
//! which the last step may have ended.

use hashbrown::{HashMap, HashSet};

use super::evaluate::{Grounder, Scope};
use super::rewrite::Draft;
use super::{Action, Formula, Next, Role, Rule, Stage, Write};
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::limits::{MOST_GROUND_RULES, MOST_NESTING};
use crate::rules::source::{Checked, Span};
use crate::rules::syntax::tree::{self, Binder, Expr, Rewrite, Statement, Step};

const DONE: usize = 0;
const ILLEGAL: usize = 1;

#[derive(Clone)]
enum Node<'a> {
    Done,
    Illegal,
    Again(usize),
    Rewrite {
        rewrite: &'a Rewrite,
        scope: Scope<'a>,
        next: usize,
    },
    Every {
        rewrite: &'a Rewrite,
        scope: Scope<'a>,
        next: usize,
    },
    /// Lists of alternatives, the first list before the second.
    Choice(Vec<Vec<usize>>),
    Branch {
        condition: &'a Expr,
        scope: Scope<'a>,
        yes: usize,
        no: usize,
    },
}

/// A state of the automaton, with what the turn so far has left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    node: usize,
    here: Option<Slot>,
    moves_again: bool,
}

struct Turn<'g, 'a> {
    grounder: &'g mut Grounder<'a>,
    player: Player,
    nodes: Vec<(Node<'a>, Span)>,
    /// Whether each node's future depends on `here`.
    needs_here: Vec<bool>,
    depth: usize,
    known: HashMap<State, Next>,
    waiting: Vec<(State, usize)>,
    stages: Vec<Stage>,
}

pub(super) fn stages(grounder: &mut Grounder) -> Checked<(Vec<Stage>, [usize; 2])> {
    let is_move =
        |statement: &Statement| matches!(statement, Statement::Step { name, .. } if name.text == "move");
    let Some(span) = grounder.lines.iter().find(|line| is_move(&line.statement)).map(|line| line.span) else {
        return Err(Span::default().fault("the rules have no move", "add one, such as: move . -> me"));
    };
    let nodes = vec![(Node::Done, span), (Node::Illegal, span)];
    let (needs_here, known, waiting, stages) = Default::default();
    let mut turn =
        Turn { grounder, player: Player::First, nodes, needs_here, depth: 0, known, waiting, stages };
    let (mut roots, mut rules) = ([0; 2], 0);
    for player in Player::BOTH {
        turn.player = player;
        let mut ending = DONE;
        for line in turn.grounder.lines.clone().into_iter().rev() {
            if let Statement::After(chain) = &line.statement {
                ending = turn.chain(chain, false, &Scope::of(player), ending)?;
            }
        }
        let node = turn.named("move", span, ending)?;
        turn.find_needs_of_here();
        roots[player.index()] = turn.reserve(State { node, here: None, moves_again: false });
        while let Some((state, stage)) = turn.waiting.pop() {
            turn.stages[stage].action = turn.action(state)?;
            rules += 1 + turn.stages[stage].rules().count();
            if rules > MOST_GROUND_RULES {
                let message = format!("spread over the board, the moves are over {MOST_GROUND_RULES} rules");
                return Err(turn.stages[stage]
                    .span
                    .fault(message, "use a smaller board, or fewer repeated cells"));
            }
        }
    }
    Ok((turn.stages, roots))
}

/// Building the automaton, from the end of the turn backward.
impl<'a> Turn<'_, 'a> {
    fn add(&mut self, node: Node<'a>, span: Span) -> Checked<usize> {
        self.grounder.spend(200, span)?;
        self.nodes.push((node, span));
        Ok(self.nodes.len() - 1)
    }

    fn named(&mut self, step: &str, span: Span, next: usize) -> Checked<usize> {
        let mut lists: Vec<Vec<usize>> = Vec::new();
        self.grounder.spend(self.grounder.lines.len(), span)?;
        for line in self.grounder.lines.clone() {
            if let Statement::Step { name, is_fallback, chain } = &line.statement
                && name.text == step
            {
                let first = self.chain(chain, true, &Scope::of(self.player), next)?;
                match lists.last_mut().filter(|_| !is_fallback) {
                    Some(list) => list.push(first),
                    None => lists.push(vec![first]),
                }
            }
        }
        self.add(Node::Choice(lists), span)
    }

    fn chain(&mut self, steps: &'a [Step], is_first: bool, scope: &Scope<'a>, next: usize) -> Checked<usize> {
        steps
            .split_first()
            .map_or(Ok(next), |(step, rest)| self.bound(&step.binders, (step, rest), is_first, scope, next))
    }

    fn bound(
        &mut self,
        binders: &'a [Binder],
        steps: (&'a Step, &'a [Step]),
        is_first: bool,
        scope: &Scope<'a>,
        next: usize,
    ) -> Checked<usize> {
        let (step, rest) = steps;
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let message = format!("this turn has over {MOST_NESTING} steps inside one another");
            return Err(step
                .span
                .fault(message, "see that no step uses itself; `repeat` takes a step again and again"));
        }
        let node = match binders.split_first() {
            Some((binder, inner)) => {
                let scopes = self.grounder.bindings(binder, scope)?;
                let each = scopes
                    .iter()
                    .map(|scope| self.bound(inner, steps, true, scope, next))
                    .collect::<Checked<_>>()?;
                self.add(Node::Choice(vec![each]), step.span)
            }
            None => {
                self.chain(rest, false, scope, next).and_then(|next| self.step(step, is_first, scope, next))
            }
        };
        self.depth -= 1;
        node
    }

    /// Where its condition fails, the first step of a line cannot be taken, and a later one is skipped.
    fn step(&mut self, step: &'a Step, is_first: bool, scope: &Scope<'a>, next: usize) -> Checked<usize> {
        let choice =
            (step.is_optional || step.repeats).then(|| self.add(Node::Illegal, step.span)).transpose()?;
        let (after, scope) = (choice.filter(|_| step.repeats).unwrap_or(next), scope.clone());
        let mut first = match &step.action {
            tree::Action::Rewrite(rewrite) => {
                self.add(Node::Rewrite { rewrite, scope: scope.clone(), next: after }, step.span)
            }
            tree::Action::Every(rewrite) => {
                self.add(Node::Every { rewrite, scope: scope.clone(), next: after }, step.span)
            }
            tree::Action::Named(name) => self.named(&name.text, step.span, after),
            tree::Action::Require(condition) => {
                self.add(Node::Branch { condition, scope: scope.clone(), yes: after, no: ILLEGAL }, step.span)
            }
            tree::Action::Again => self.add(Node::Again(after), step.span),
        }?;
        if let Some(choice) = choice {
            let lists =
                if step.is_optional { vec![vec![first, next]] } else { vec![vec![first], vec![next]] };
            (self.nodes[choice].0, first) = (Node::Choice(lists), choice);
        }
        let Some(condition) = &step.condition else { return Ok(first) };
        self.add(
            Node::Branch { condition, scope, yes: first, no: if is_first { ILLEGAL } else { next } },
            step.span,
        )
    }

    fn find_needs_of_here(&mut self) {
        let mut words = HashSet::from(["here"]);
        let definitions = self.grounder.lines.iter().filter_map(|line| match &line.statement {
            Statement::Define(definition) => Some(definition),
            _ => None,
        });
        // No chain of definitions can be longer than this.
        for _ in 0..MOST_NESTING {
            let using: Vec<_> =
                definitions.clone().filter(|definition| mentions(&definition.body, &words)).collect();
            if using.iter().filter(|definition| words.insert(&definition.name.text)).count() == 0 {
                break;
            }
        }
        let mentions_here = |(node, _): &(Node, Span)| match node {
            Node::Rewrite { rewrite, .. } | Node::Every { rewrite, .. } => {
                rewrite.expressions().into_iter().any(|expression| mentions(expression, &words))
            }
            Node::Branch { condition, .. } => mentions(condition, &words),
            _ => false,
        };
        let mut needs: Vec<bool> = self.nodes.iter().map(mentions_here).collect();
        loop {
            let before = needs.clone();
            for (place, (node, _)) in self.nodes.iter().enumerate() {
                needs[place] |= match *node {
                    Node::Rewrite { rewrite, next, .. } => rewrite.cells.is_none() && needs[next],
                    Node::Every { next, .. } | Node::Again(next) => needs[next],
                    Node::Branch { yes, no, .. } => needs[yes] || needs[no],
                    Node::Choice(ref lists) => lists.iter().flatten().any(|&first| needs[first]),
                    Node::Done | Node::Illegal => false,
                };
            }
            if needs == before {
                break;
            }
        }
        self.needs_here = needs;
    }
}

fn mentions(expression: &Expr, words: &HashSet<&str>) -> bool {
    expression.mentions(&|name| words.contains(name))
}

/// Grounding the automaton's states, from the start of the turn forward.
impl<'a> Turn<'_, 'a> {
    fn reserve(&mut self, state: State) -> usize {
        let (family, span) = (2 * state.node + usize::from(state.moves_again), self.nodes[state.node].1);
        self.stages.push(Stage { player: self.player, family, span, action: Action::Choose(Vec::new()) });
        self.waiting.push((state, self.stages.len() - 1));
        self.stages.len() - 1
    }

    fn condition(&mut self, condition: &'a Expr, scope: &Scope<'a>, state: State) -> Checked<Formula> {
        self.grounder.always_met = None;
        let formula = self.grounder.condition(condition, &Scope { here: state.here, ..scope.clone() })?;
        // Under a `for`, it may be there to pick out some of the numbers.
        if let Some(span) =
            self.grounder.always_met.filter(|_| !self.needs_here[state.node] && scope.locals.is_none())
        {
            self.grounder.note_use(span, Role::CellTest, []);
        }
        Ok(formula)
    }

    fn next(&mut self, mut state: State) -> Checked<Next> {
        let mut passed = Vec::new();
        let next = loop {
            state.here = state.here.filter(|_| self.needs_here[state.node]);
            if let Some(&known) = self.known.get(&state) {
                break known;
            }
            passed.push(state);
            match self.nodes[state.node].0 {
                Node::Done => break Next::Done { moves_again: state.moves_again },
                Node::Illegal => break Next::Illegal,
                Node::Again(node) => state = State { node, moves_again: true, ..state },
                Node::Branch { condition, ref scope, yes, no } => {
                    match self.condition(condition, &scope.clone(), state)? {
                        Formula::TRUE => state.node = yes,
                        Formula::FALSE => state.node = no,
                        _ => break Next::Stage(self.reserve(state)),
                    }
                }
                _ => break Next::Stage(self.reserve(state)),
            }
        };
        self.known.extend(passed.into_iter().map(|state| (state, next)));
        Ok(next)
    }

    fn action(&mut self, state: State) -> Checked<Action> {
        let lists = match self.nodes[state.node].0.clone() {
            Node::Branch { condition, scope, yes, no } => {
                let condition = self.condition(condition, &scope, state)?;
                let (yes, no) =
                    (self.next(State { node: yes, ..state })?, self.next(State { node: no, ..state })?);
                return Ok(Action::Branch { condition, yes, no });
            }
            Node::Every { rewrite, scope, next } => {
                let next = self.next(State { node: next, ..state })?;
                let mut drafts = self.grounder.drafts(
                    rewrite,
                    Formula::TRUE,
                    false,
                    &Scope { here: state.here, ..scope },
                )?;
                drafts.iter_mut().for_each(|draft| draft.next = next);
                let rules = self.grounder.rules(drafts);
                return self
                    .check_order_does_not_matter(&rules, rewrite.span)
                    .map(|()| Action::ApplyAll(rules, next));
            }
            Node::Choice(lists) => lists,
            _ => vec![vec![state.node]],
        };
        let mut rules = Vec::new();
        for list in lists {
            let mut drafts = Vec::new();
            for node in list {
                self.gather(State { node, ..state }, Formula::TRUE, 0, &mut drafts)?;
            }
            drafts.retain(|draft| draft.next != Next::Illegal);
            rules.push(self.grounder.rules(drafts));
        }
        Ok(Action::Choose(rules))
    }

    /// Adds the first steps from a state to a list of alternatives. What is no plain alternative gets a stage of its own.
    fn gather(&mut self, state: State, guard: Formula, depth: usize, drafts: &mut Vec<Draft>) -> Checked<()> {
        const DEEPEST: usize = 16;
        self.grounder.spend(4, self.nodes[state.node].1)?;
        match self.nodes[state.node].0.clone() {
            _ if guard == Formula::FALSE => {}
            Node::Rewrite { rewrite, scope, next } => {
                for draft in
                    self.grounder.drafts(rewrite, guard, true, &Scope { here: state.here, ..scope })?
                {
                    let next =
                        self.next(State { node: next, here: draft.ends_at.or(state.here), ..state })?;
                    drafts.push(Draft { next, ..draft });
                }
            }
            Node::Branch { condition, scope, yes, no: ILLEGAL } if depth < DEEPEST => {
                let both = [guard, self.condition(condition, &scope, state)?];
                let guard = self.grounder.formulas.all(both);
                self.gather(State { node: yes, ..state }, guard, depth + 1, drafts)?;
            }
            Node::Choice(lists) if lists.len() == 1 && depth < DEEPEST => {
                for &node in &lists[0] {
                    self.gather(State { node, ..state }, guard, depth + 1, drafts)?;
                }
            }
            _ => drafts.push(Draft::silent(guard, self.next(state)?)),
        }
        Ok(())
    }

    /// The matches of an `every` step are applied together, so no two may disagree about a cell.
    fn check_order_does_not_matter(&mut self, rules: &[Rule], span: Span) -> Checked<()> {
        let mut writers: HashMap<Slot, Vec<(Write, &Rule)>> = HashMap::new();
        let exclude = |one: &Rule, other: &Rule| {
            one.tests
                .iter()
                .any(|test| other.tests.iter().any(|rival| test.0 == rival.0 && test.1 & rival.1 == 0))
        };
        for rule in rules {
            for &(slot, write) in &rule.writes {
                let earlier = writers.entry(slot).or_default();
                self.grounder.spend(earlier.len() / 4, span)?;
                if matches!(write, Write::From(_))
                    || earlier.iter().any(|&(rival, other)| rival != write && !exclude(rule, other))
                {
                    let mend =
                        "name the piece that each cell gets, or take the matches one by one with `repeat`";
                    return Err(
                        span.fault("two matches of this could put different things on one cell", mend)
                    );
                }
                earlier.push((write, rule));
            }
        }
        Ok(())
    }
}
