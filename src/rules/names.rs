//! Name resolution. Every word of a file must mean something, in lines that no variant uses too.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{DIRECTIONS, coordinates};
use super::source::{Checked, Fault, Span};
use super::syntax::tree::{Action, BoardLine, Expr, Form, Line, Name, OptionValues, Statement, Step};
use crate::text::{quoted, suggestion};

/// A file may give any of these another meaning, so adding to them breaks no file.
const VALUES: [&str; 16] = [
    "me", "you", "here", "empty", "first", "second", "true", "false", "x", "y", "layer", "row", "column",
    "home", "far", "border",
];
const FUNCTIONS: [&str; 11] =
    ["line", "shape", "next", "joined", "connected", "at", "cell", "leap", "offset", "abs", "count"];

#[derive(Default)]
struct Known<'a> {
    values: BTreeSet<&'a str>,
    /// Definitions with parameters, and how many.
    functions: BTreeMap<&'a str, usize>,
    steps: BTreeSet<&'a str>,
}

pub(super) fn check(lines: &[Line]) -> Checked<()> {
    let known = Known::declared_in(lines)?;
    for line in lines {
        let mut locals = Vec::new();
        line.when.iter().try_for_each(|when| known.expression(when, &mut locals))?;
        match &line.statement {
            Statement::Step { chain, .. } | Statement::After(chain) => {
                chain.iter().try_for_each(|step| known.step(step, &mut locals))?;
                continue;
            }
            Statement::Define(definition) => {
                locals.extend(definition.parameters.iter().map(|name| name.text.as_str()))
            }
            _ => {}
        }
        line.statement
            .expressions()
            .into_iter()
            .try_for_each(|expression| known.expression(expression, &mut locals))?;
    }
    Ok(())
}

/// Whether a statement speaks of `me` or `you`.
pub(super) fn mentions_owned_pieces(statement: &Statement) -> bool {
    statement
        .expressions()
        .into_iter()
        .any(|expression| expression.mentions(&|name| name == "me" || name == "you"))
}

/// The name that a statement declares for use in expressions.
pub(super) fn declared(statement: &Statement) -> Option<&Name> {
    match statement {
        Statement::Option(option) => Some(&option.name),
        Statement::Path(name, _) => Some(name),
        Statement::Piece(piece) => Some(&piece.name),
        Statement::Counter(counter) => Some(&counter.name),
        Statement::Define(definition) => Some(&definition.name),
        _ => None,
    }
}

impl<'a> Known<'a> {
    fn declared_in(lines: &'a [Line]) -> Checked<Self> {
        let mut known = Self::default();
        known.values.extend(VALUES.into_iter().chain(DIRECTIONS));
        for line in lines {
            match &line.statement {
                Statement::Define(definition) if !definition.parameters.is_empty() => {
                    let (name, count) = (&definition.name, definition.parameters.len());
                    if known.functions.insert(&name.text, count).is_some_and(|other| other != count) {
                        let message = format!("`{}` has another number of parameters elsewhere", name.text);
                        return Err(name.span.fault(message, "give one of them another name"));
                    }
                    continue;
                }
                Statement::Option(option) if option.name.text == "misere" => {
                    let mend = "take this line out, and write `misere=true` after the game's name";
                    return Err(option.name.span.fault("every game has the option `misere` already", mend));
                }
                Statement::Option(option) => {
                    if let OptionValues::Choices(choices) = &option.values {
                        known.values.extend(choices.iter().map(String::as_str));
                    }
                }
                Statement::Board(BoardLine::Graph(tracks)) => {
                    known.values.extend(tracks.iter().flatten().map(|cell| cell.text.as_str()));
                }
                Statement::Step { name, .. } if name.text != "move" => drop(known.steps.insert(&name.text)),
                _ => {}
            }
            known.values.extend(declared(&line.statement).map(|name| name.text.as_str()));
        }
        Ok(known)
    }

    /// A step's binders stay in `locals`, for the rest of its chain.
    fn step(&self, step: &'a Step, locals: &mut Vec<&'a str>) -> Checked<()> {
        for binder in &step.binders {
            binder.range.iter().try_for_each(|end| self.expression(end, locals))?;
            locals.push(&binder.name.text);
        }
        if let Action::Named(name) = &step.action
            && !self.steps.contains(name.text.as_str())
        {
            let steps: Vec<&str> = self.steps.iter().copied().chain(["pass", "again"]).collect();
            let mend = format!("a rewrite needs `->`; or {}", suggestion(&name.text, &steps));
            return Err(name.span.fault(format!("there is no step {}", quoted(&name.text)), mend));
        }
        step.expressions().into_iter().try_for_each(|expression| self.expression(expression, locals))
    }

    fn expression(&self, expression: &'a Expr, locals: &mut Vec<&'a str>) -> Checked<()> {
        match &expression.form {
            Form::Name(name) if !self.is_value(name, locals) => {
                Err(self.unknown(name, expression.span, locals))
            }
            Form::Over(_, Some(binder), body) => {
                binder.range.iter().try_for_each(|end| self.expression(end, locals))?;
                locals.push(&binder.name.text);
                self.expression(body, locals).map(|()| locals.truncate(locals.len() - 1))
            }
            form => {
                if let Form::Call(name, arguments) = form {
                    self.call(name, arguments.len(), locals)?;
                }
                expression.children().into_iter().try_for_each(|child| self.expression(child, locals))
            }
        }
    }

    fn is_value(&self, name: &str, locals: &[&str]) -> bool {
        locals.contains(&name) || self.values.contains(name) || coordinates(name).is_some()
    }

    fn is_function(&self, name: &str) -> bool {
        self.functions.contains_key(name) || FUNCTIONS.contains(&name)
    }

    fn call(&self, name: &Name, given: usize, locals: &[&str]) -> Checked<()> {
        let (text, span) = (name.text.as_str(), name.span);
        match self.functions.get(text) {
            Some(&wanted) if wanted != given => {
                let message = format!("`{text}` takes {wanted} in its brackets, and has {given} here");
                Err(span.fault(message, "give it one for each name in its `define` line"))
            }
            _ if self.is_function(text) => Ok(()),
            _ if self.is_value(text, locals) => {
                Err(span
                    .fault(format!("`{text}` takes nothing in brackets"), "put a space before the bracket"))
            }
            _ => {
                let all: Vec<&str> = self.functions.keys().copied().chain(FUNCTIONS).collect();
                Err(span.fault(format!("there is no function {}", quoted(text)), suggestion(text, &all)))
            }
        }
    }

    fn unknown(&self, name: &str, span: Span, locals: &[&str]) -> Fault {
        let all = self.values.iter().chain(locals);
        let likeness = |known: &&&str| {
            (strsim::jaro_winkler(&name.chars().take(64).collect::<String>(), known) * 1e3) as u32
        };
        let mend = match all.max_by_key(likeness).filter(|nearest| likeness(nearest) > 800) {
            _ if self.is_function(name) => format!("write `{name}(…)`, with no space before the bracket"),
            _ if name.split('-').all(|part| self.is_value(part, locals))
                && !name.split('-').any(|part| DIRECTIONS.contains(&part)) =>
            {
                format!("to subtract, put spaces around the minus: `{}`", name.replace('-', " - "))
            }
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "declare it with `option`, `piece`, `counter` or `define`".to_owned(),
        };
        span.fault(format!("nothing is called {}", quoted(name)), mend)
    }
}
