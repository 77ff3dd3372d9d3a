//! Partial evaluation: an expression, for a player and at a cell, becomes a formula, a sum or directions.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hashbrown::HashMap;

use super::{Counter, Formula, Formulas, Pieces, Use, values_in};
use crate::game::Player;
use crate::rules::board::{Board, Heading, Slot};
use crate::rules::limits::{LARGEST_NUMBER, MOST_EFFORT, MOST_NESTING, MOST_TESTS};
use crate::rules::source::{Checked, Fault, Span};
use crate::rules::syntax::tree::{Binder, Definition, Expr, Form, Line, Operator, Quantifier};
use crate::text::{quoted, suggestion};

#[derive(Debug, Clone)]
pub(super) enum Value<'a> {
    Truth(Formula),
    /// The total weight of the formulas that hold. A constant is a weight on true.
    Sum(Vec<(Formula, i64)>),
    /// One cell, or none. As a condition, it holds at that cell.
    Cell(Option<Slot>),
    Headings(Vec<Heading>),
    /// An option's value, and all its choices.
    Word(&'a str, &'a [String]),
}

impl Value<'_> {
    pub(super) fn number(number: i64) -> Self {
        Self::Sum(vec![(Formula::TRUE, number)])
    }

    pub(super) fn fixed_truth(truth: bool) -> Self {
        Self::Truth(Formula::of(truth))
    }
}

#[derive(Clone)]
pub(super) enum Meaning<'a> {
    Value(Value<'a>),
    Definition(&'a Definition),
    /// An argument is evaluated where its parameter is used, with the names of the place that gave it.
    Argument(&'a Expr, Option<Rc<Local<'a>>>),
    Piece(usize),
    /// Each player's slot, which is the same for a neutral counter.
    Counter([Slot; 2]),
}

pub(super) struct Local<'a> {
    serial: u64,
    name: &'a str,
    meaning: Meaning<'a>,
    outer: Option<Rc<Local<'a>>>,
}

#[derive(Clone, Default)]
pub(super) struct Scope<'a> {
    pub player: Player,
    pub cell: Option<Slot>,
    /// Where the last step ended.
    pub here: Option<Slot>,
    pub locals: Option<Rc<Local<'a>>>,
}

impl Scope<'_> {
    pub(super) fn of(player: Player) -> Self {
        Self { player, ..Self::default() }
    }

    pub(super) fn at(&self, cell: Slot) -> Self {
        Self { cell: Some(cell), ..self.clone() }
    }
}

/// An expression, with the player, `here` and the locals that it is evaluated for.
type RegionKey = (*const Expr, Player, Option<Slot>, u64);

/// Some lists of cells for each cell.
pub(super) type ByCell = Rc<[Vec<Vec<Slot>>]>;

/// What has been worked out about the board.
#[derive(Default)]
pub(super) struct Geometry {
    pub rays: BTreeMap<Heading, ByCell>,
    pub runs: BTreeMap<(Vec<Heading>, usize), ByCell>,
    pub neighbours: BTreeMap<Vec<Heading>, Rc<[Vec<Slot>]>>,
}

#[derive(Default)]
pub(super) struct Grounder<'a> {
    /// Those that hold under the options.
    pub lines: Vec<&'a Line>,
    pub names: HashMap<&'a str, Meaning<'a>>,
    pub functions: HashMap<&'a str, &'a Definition>,
    pub board: Board,
    pub geometry: Geometry,
    pub pieces: Pieces,
    pub counters: Vec<Counter>,
    pub formulas: Formulas,
    pub uses: BTreeMap<Span, Use>,
    /// Whether the scope's cell has been looked at. If not, the result is the same at every cell.
    pub has_read_cell: bool,
    /// A condition about a cell that some cell was found to meet in every position.
    pub always_met: Option<Span>,
    regions: HashMap<RegionKey, Rc<[Formula]>>,
    depth: usize,
    locals_made: u64,
}

fn constant(sum: &[(Formula, i64)]) -> Option<i64> {
    let is_fixed = sum.iter().all(|&(part, _)| part <= Formula::TRUE);
    is_fixed.then(|| sum.iter().filter(|(part, _)| *part == Formula::TRUE).map(|(_, weight)| weight).sum())
}

pub(super) fn scaled(sum: &[(Formula, i64)], factor: i64) -> Vec<(Formula, i64)> {
    sum.iter().map(|&(part, weight)| (part, weight.saturating_mul(factor))).collect()
}

fn mismatch(span: Span, wanted: &str, found: &Value) -> Fault {
    let (found, mend) = match found {
        Value::Truth(_) | Value::Cell(_) => {
            ("a condition", "`count(…)` gives the number of cells at which a condition holds")
        }
        Value::Sum(_) => ("a number", "compare it with another, as in `row = 1`"),
        Value::Headings(_) => {
            ("a direction", "directions go before a colon, or first in `line(…)` or `next(…)`")
        }
        Value::Word(..) => ("a choice of words", "compare it with one of them, as in `goal = avoid`"),
    };
    span.fault(format!("expected {wanted}, and this is {found}"), mend)
}

impl<'a> Grounder<'a> {
    /// Counts work against the limit.
    pub(super) fn spend(&mut self, effort: usize, span: Span) -> Checked<()> {
        self.formulas.effort += effort as u64;
        if self.formulas.effort > MOST_EFFORT {
            let mend =
                "use a smaller board, fewer repeated cells, or fewer `for` and `any` inside one another";
            return Err(span.fault("the rules are too large once they are spread over the board", mend));
        }
        Ok(())
    }

    /// Drops all that was worked out for a board whose cells are about to change.
    pub(super) fn forget_the_board(&mut self) {
        let effort = self.formulas.effort;
        (self.formulas, self.geometry, self.regions) = Default::default();
        self.formulas.effort = effort;
    }

    pub(super) fn bind(&mut self, scope: &Scope<'a>, name: &'a str, meaning: Meaning<'a>) -> Scope<'a> {
        self.locals_made += 1;
        let local = Local { serial: self.locals_made, name, meaning, outer: scope.locals.clone() };
        Scope { locals: Some(Rc::new(local)), ..scope.clone() }
    }

    /// A scope for each of a binder's numbers.
    pub(super) fn bindings(&mut self, binder: &'a Binder, scope: &Scope<'a>) -> Checked<Vec<Scope<'a>>> {
        let (least, most) = (self.fixed(&binder.range[0], scope)?, self.fixed(&binder.range[1], scope)?);
        self.spend(4 * (most - least + 1).max(0) as usize, binder.name.span)?;
        let bound = |number| self.bind(scope, &binder.name.text, Meaning::Value(Value::number(number)));
        Ok((least..=most).map(bound).collect())
    }

    pub(super) fn cell(&mut self, scope: &Scope, span: Span) -> Checked<Slot> {
        self.has_read_cell = true;
        scope.cell.ok_or_else(|| match self.board.cells.is_empty() {
            true => {
                span.fault("this is about a cell, and there is no board yet", "add one: board grid(3, 3)")
            }
            false => span.fault(
                "this is about a cell, and none is in question here",
                "use `count(…)`, or `at(a1, …)`",
            ),
        })
    }

    pub(super) fn value(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Value<'a>> {
        let span = expression.span;
        self.spend(1, span)?;
        if self.depth > MOST_NESTING {
            let message =
                format!("this has over {MOST_NESTING} parts inside one another, its definitions included");
            return Err(span.fault(message, "see that no definition uses itself"));
        }
        self.depth += 1;
        let value = match &expression.form {
            &Form::Number(number) => Value::number(number),
            Form::Text(_) => {
                return Err(span.fault("text in quotes has no place here", "take the quotes off"));
            }
            Form::NoMove => {
                let mend = "write it as in `draw no move`, or `lose no move and …`";
                return Err(span.fault("`no move` belongs at the top of an end", mend));
            }
            Form::Name(name) => self.named(name, span, scope)?,
            Form::Empty => self.holding(1, scope, span)?,
            Form::Anything => Value::fixed_truth(true),
            Form::Your(inner) => {
                self.value(inner, &Scope { player: scope.player.opponent(), ..scope.clone() })?
            }
            Form::Not(inner) => {
                self.truth(inner, scope).map(|inner| Value::Truth(self.formulas.not(inner)))?
            }
            Form::Binary(operator, both) => self.binary(*operator, both, scope)?,
            Form::Over(quantifier, binder, body) => self.over(*quantifier, binder.as_deref(), body, scope)?,
            Form::Call(name, arguments) => self.call(name, arguments, scope)?,
            Form::Match(pattern) => Value::Truth(self.pattern_at_cell(pattern, scope)?),
        };
        self.depth -= 1;
        Ok(value)
    }

    pub(super) fn holding(&mut self, values: super::Values, scope: &Scope, span: Span) -> Checked<Value<'a>> {
        self.cell(scope, span).map(|cell| Value::Truth(self.formulas.holds(cell, values)))
    }

    fn named(&mut self, name: &'a str, span: Span, scope: &Scope<'a>) -> Checked<Value<'a>> {
        let local = std::iter::successors(scope.locals.as_ref(), |local| local.outer.as_ref())
            .find(|local| local.name == name);
        match local.map(|local| &local.meaning).or_else(|| self.names.get(name)).cloned() {
            Some(Meaning::Value(value)) => Ok(value),
            Some(Meaning::Definition(definition)) => {
                self.value(&definition.body, &Scope { locals: None, ..scope.clone() })
            }
            Some(Meaning::Argument(given, locals)) => self.value(given, &Scope { locals, ..scope.clone() }),
            Some(Meaning::Piece(kind)) => {
                self.holding(1 << self.pieces.value(kind, scope.player), scope, span)
            }
            Some(Meaning::Counter(slots)) => {
                let slot = slots[scope.player.index()];
                let values = values_in(self.formulas.range(slot));
                self.spend(values.clone().count(), span)?;
                Ok(Value::Sum(
                    values.map(|value| (self.formulas.holds(slot, 1 << value), value.into())).collect(),
                ))
            }
            None => self.built_in(name, span, scope),
        }
    }

    pub(super) fn truth(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Formula> {
        let value = self.value(expression, scope)?;
        self.as_truth(value, expression.span, scope)
    }

    pub(super) fn as_truth(&mut self, value: Value, span: Span, scope: &Scope) -> Checked<Formula> {
        match value {
            Value::Truth(formula) if self.formulas.cost(formula) > MOST_TESTS => {
                Err(span.fault(format!("this takes over {MOST_TESTS} tests at each position"), "simplify it"))
            }
            Value::Truth(formula) => Ok(formula),
            Value::Cell(cell) => Ok(Formula::of(Some(self.cell(scope, span)?) == cell)),
            other => Err(mismatch(span, "a condition", &other)),
        }
    }

    pub(super) fn sum(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Vec<(Formula, i64)>> {
        match self.value(expression, scope)? {
            Value::Sum(sum) => Ok(sum),
            other => Err(mismatch(expression.span, "a number", &other)),
        }
    }

    /// A number that does not depend on the position.
    pub(super) fn fixed(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<i64> {
        constant(&self.sum(expression, scope)?).ok_or_else(|| changes_in_play(expression.span))
    }

    pub(super) fn fixed_truth(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<bool> {
        let truth = self.truth(expression, scope)?;
        if truth <= Formula::TRUE {
            Ok(truth == Formula::TRUE)
        } else {
            Err(changes_in_play(expression.span))
        }
    }

    pub(super) fn headings(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Vec<Heading>> {
        match self.value(expression, scope)? {
            Value::Headings(headings) => Ok(headings),
            _ => Err(expression
                .span
                .fault("expected a direction", "such as `forward`, `diagonal` or `around`")),
        }
    }

    /// A condition's formula at each cell.
    pub(super) fn region(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Rc<[Formula]>> {
        let serial = scope.locals.as_ref().map_or(0, |local| local.serial);
        let key = (std::ptr::from_ref(expression), scope.player, scope.here, serial);
        if let Some(known) = self.regions.get(&key) {
            return Ok(known.clone());
        }
        if self.board.cells.is_empty() {
            self.cell(scope, expression.span)?;
        }
        let had_read_cell = self.has_read_cell;
        let region: Rc<[Formula]> =
            self.board.slots().map(|cell| self.truth(expression, &scope.at(cell))).collect::<Checked<_>>()?;
        self.has_read_cell = had_read_cell;
        self.regions.insert(key, region.clone());
        Ok(region)
    }

    fn over(
        &mut self,
        quantifier: Quantifier,
        binder: Option<&'a Binder>,
        body: &'a Expr,
        scope: &Scope<'a>,
    ) -> Checked<Value<'a>> {
        let cases = match binder {
            None => self.region(body, scope)?.to_vec(),
            Some(binder) => self
                .bindings(binder, scope)?
                .iter()
                .map(|scope| self.truth(body, scope))
                .collect::<Checked<_>>()?,
        };
        self.spend(cases.len(), body.span)?;
        Ok(match quantifier {
            Quantifier::Count => Value::Sum(cases.into_iter().map(|case| (case, 1)).collect()),
            Quantifier::All => Value::Truth(self.formulas.all(cases)),
            Quantifier::Any => Value::Truth(self.formulas.any_cell(cases)),
            Quantifier::No => {
                let any = self.formulas.any_cell(cases);
                Value::Truth(self.formulas.not(any))
            }
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &'a [Expr; 2],
        scope: &Scope<'a>,
    ) -> Checked<Value<'a>> {
        use Operator::{And, Equal, Or, Unequal};
        match (operator, self.value(left, scope)?) {
            (Or, Value::Headings(first)) => {
                let (mut both, mut seen) = ([first, self.headings(right, scope)?].concat(), BTreeSet::new());
                self.spend(4 * both.len(), right.span)?;
                both.retain(|heading| seen.insert(heading.clone()));
                Ok(Value::Headings(both))
            }
            (And | Or, first) => {
                let first = self.as_truth(first, left.span, scope)?;
                let second =
                    if first == Formula::of(operator == Or) { first } else { self.truth(right, scope)? };
                let both = [first, second];
                Ok(Value::Truth(if operator == And {
                    self.formulas.all(both)
                } else {
                    self.formulas.any(both)
                }))
            }
            (Equal | Unequal, Value::Word(chosen, choices)) => {
                let word = if let Form::Name(word) = &right.form { word.as_str() } else { "" };
                if !choices.iter().any(|choice| choice == word) {
                    let message = format!("{} is not one of this option's words", quoted(word));
                    return Err(right.span.fault(message, suggestion(word, choices)));
                }
                Ok(Value::fixed_truth((chosen == word) == (operator == Equal)))
            }
            (_, Value::Sum(first)) => {
                let second = self.sum(right, scope)?;
                self.spend(first.len() + second.len(), right.span)?;
                self.arithmetic(operator, [(&first, left.span), (&second, right.span)])
            }
            (_, other) => Err(mismatch(left.span, "a number", &other)),
        }
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        sides: [(&[(Formula, i64)], Span); 2],
    ) -> Checked<Value<'a>> {
        let [(first, first_span), (second, second_span)] = sides;
        let fixed = |(sum, span)| constant(sum).ok_or_else(|| changes_in_play(span));
        let difference = || [first, &scaled(second, -1)].concat();
        let sum = match operator {
            Operator::Plus => [first, second].concat(),
            Operator::Minus => difference(),
            Operator::Times => constant(first)
                .map_or_else(|| Ok(scaled(first, fixed(sides[1])?)), |factor| Ok(scaled(second, factor)))?,
            Operator::Divide | Operator::Remainder => {
                let (dividend, divisor) = (fixed(sides[0])?, fixed(sides[1])?);
                let by_zero = || second_span.fault("this divides by 0", "divide by another number");
                let quotient =
                    (dividend * divisor.signum()).checked_div_euclid(divisor.abs()).ok_or_else(by_zero)?;
                let remainder = dividend - quotient * divisor;
                vec![(Formula::TRUE, if operator == Operator::Divide { quotient } else { remainder })]
            }
            comparison => return Ok(Value::Truth(self.compared_with_zero(comparison, &difference()))),
        };
        if sum.iter().any(|(_, weight)| weight.unsigned_abs() > LARGEST_NUMBER as u64)
            || constant(&sum).is_some_and(|total| total.abs() > LARGEST_NUMBER)
        {
            return Err(first_span
                .to(second_span)
                .fault("this number is too large", format!("the limit is {LARGEST_NUMBER}")));
        }
        Ok(constant(&sum).map_or(Value::Sum(sum), Value::number))
    }

    pub(super) fn compared_with_zero(&mut self, comparison: Operator, sum: &[(Formula, i64)]) -> Formula {
        let mut at_least = |sign: i64, bound| match constant(sum) {
            Some(total) => Formula::of(sign * total >= bound),
            None => self.formulas.at_least(&scaled(sum, sign), bound),
        };
        match comparison {
            Operator::Greater => at_least(1, 1),
            Operator::AtLeast => at_least(1, 0),
            Operator::Less => at_least(-1, 1),
            Operator::AtMost => at_least(-1, 0),
            Operator::Equal => {
                let both = [at_least(1, 0), at_least(-1, 0)];
                self.formulas.all(both)
            }
            _ => {
                let either = [at_least(1, 1), at_least(-1, 1)];
                self.formulas.any(either)
            }
        }
    }
}

fn changes_in_play(span: Span) -> Fault {
    let mend = "use options, coordinates and plain numbers here; `for k in 1..3:` tries each of several";
    span.fault("this must be fixed, and it changes during play", mend)
}
