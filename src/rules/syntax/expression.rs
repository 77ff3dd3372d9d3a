//! Conditions, numbers and directions, by precedence climbing.

use super::tree::{Binder, Expr, Form, Name, Operator, Quantifier};
use super::{Parser, RESERVED, Token};
use crate::rules::source::Checked;

/// How tightly each operator binds. `not`, `no`, `any` and `all` come between `and` and `on`.
const OPERATORS: [(&str, u8, Operator); 15] = [
    ("or", 1, Operator::Or),
    ("and", 2, Operator::And),
    ("on", ON, Operator::And),
    ("in", ON, Operator::And),
    ("=", COMPARISON, Operator::Equal),
    ("!=", COMPARISON, Operator::Unequal),
    ("<", COMPARISON, Operator::Less),
    ("<=", COMPARISON, Operator::AtMost),
    (">", COMPARISON, Operator::Greater),
    (">=", COMPARISON, Operator::AtLeast),
    ("+", SUM, Operator::Plus),
    ("-", SUM, Operator::Minus),
    ("*", PRODUCT, Operator::Times),
    ("/", PRODUCT, Operator::Divide),
    ("%", PRODUCT, Operator::Remainder),
];
const ON: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;

const QUANTIFIERS: [(&str, Quantifier); 4] = [
    ("any", Quantifier::Any),
    ("all", Quantifier::All),
    ("no", Quantifier::No),
    ("count", Quantifier::Count),
];

fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr { span: left.span.to(right.span), form: Form::Binary(operator, Box::new([left, right])) }
}

impl Parser {
    pub(super) fn expression(&mut self) -> Checked<Expr> {
        self.binding_at_least(0)
    }

    /// A number, which stops short of a comparison or an `in`.
    pub(super) fn sum(&mut self) -> Checked<Expr> {
        self.binding_at_least(SUM)
    }

    /// Expressions with commas between them, as if `or` joined them.
    pub(super) fn alternatives(&mut self) -> Checked<Expr> {
        let (depth, mut joined) = (self.depth, self.expression()?);
        while self.take(",") {
            self.deepen()?;
            joined = binary(Operator::Or, joined, self.expression()?);
        }
        self.depth = depth;
        Ok(joined)
    }

    pub(super) fn range(&mut self) -> Checked<[Expr; 2]> {
        let least = self.sum()?;
        self.expect("..", "a range is written `1..8`")?;
        Ok([least, self.sum()?])
    }

    pub(super) fn binder(&mut self) -> Checked<Binder> {
        let mend = "write it as `k in 1..3`";
        let name = self.new_name(mend)?;
        self.expect("in", mend)?;
        Ok(Binder { name, range: self.range()? })
    }

    fn binding_at_least(&mut self, least: u8) -> Checked<Expr> {
        let depth = self.depth;
        self.deepen()?;
        let mut left = self.operand()?;
        let mut has_compared = false;
        while let Some(&(_, binding, operator)) =
            OPERATORS.iter().find(|(text, binding, _)| *binding >= least && self.peek().is(text))
        {
            if std::mem::replace(&mut has_compared, binding == COMPARISON) && binding == COMPARISON {
                return Err(self.span().fault("comparisons do not chain", "write `a < b and b < c`"));
            }
            self.next += 1;
            self.deepen()?;
            left = binary(operator, left, self.binding_at_least(binding + 1)?);
        }
        self.depth = depth;
        Ok(left)
    }

    fn operand(&mut self) -> Checked<Expr> {
        let first = self.span();
        let form = if self.take("not") {
            Form::Not(Box::new(self.binding_at_least(ON)?))
        } else if self.take("-") {
            let zero = Expr { span: first, form: Form::Number(0) };
            return Ok(binary(Operator::Minus, zero, self.binding_at_least(PRODUCT + 1)?));
        } else if self.peek().is("no") && (self.ahead(1).is("move") || self.ahead(1).is("moves")) {
            self.next += 2;
            Form::NoMove
        } else if let Some(quantifier) = self.quantifier().filter(|_| !self.is_call()) {
            self.next += 1;
            Form::Over(quantifier, None, Box::new(self.binding_at_least(ON)?))
        } else {
            return self.primary();
        };
        Ok(Expr { span: self.since(first), form })
    }

    fn quantifier(&self) -> Option<Quantifier> {
        let found = QUANTIFIERS.iter().find(|(word, _)| self.peek().is(word)).map(|&(_, found)| found);
        found.filter(|&found| found != Quantifier::Count || self.ahead(1).is("("))
    }

    /// Whether a word comes next with a bracket right after it. A space may be between them after `count`.
    fn is_call(&self) -> bool {
        self.ahead(1).is("(")
            && (self.peek().is("count") || self.span().end == self.tokens[self.next + 1].1.start)
    }

    /// What stands as one cell of a pattern.
    pub(super) fn primary(&mut self) -> Checked<Expr> {
        let first = self.span();
        let form = match self.peek().clone() {
            Token::Word(word) => self.after_word(word)?,
            Token::Number(number) => self.alone(Form::Number(number)),
            Token::Text(text) => self.alone(Form::Text(text)),
            Token::Sign(".") => self.alone(Form::Empty),
            Token::Sign("?") => self.alone(Form::Anything),
            Token::Sign("(") => {
                self.next += 1;
                let inner = self.expression()?;
                self.expect(")", "close the bracket; `and` or `or` joins two conditions")?;
                inner.form
            }
            Token::Sign("[") => {
                self.next += 1;
                self.deepen()?;
                let pattern = self.pattern()?;
                self.depth -= 1;
                self.expect("]", "a pattern in a condition is written `[forward: me you]`")?;
                Form::Match(Box::new(pattern))
            }
            Token::Sign("..") => return Err(self.unexpected("a cell", "put a space between the dots: `. .`")),
            _ => return Err(self.unexpected("a name or a number", "something is missing before this")),
        };
        Ok(Expr { span: self.since(first), form })
    }

    fn alone(&mut self, form: Form) -> Form {
        self.next += 1;
        form
    }

    fn after_word(&mut self, word: String) -> Checked<Form> {
        if word == "my" || word == "your" {
            self.next += 1;
            self.deepen()?;
            let inner = self.primary()?;
            self.depth -= 1;
            return Ok(if word == "my" { inner.form } else { Form::Your(Box::new(inner)) });
        }
        let quantifier = self.quantifier().filter(|_| self.is_call());
        if quantifier.is_none()
            && RESERVED.contains(&word.as_str())
            && !["me", "you", "here"].contains(&&*word)
        {
            let mend = "something is missing before this; in a pattern, a condition goes in brackets";
            return Err(self.unexpected("a name or a number", mend));
        }
        if !self.is_call() {
            return Ok(self.alone(Form::Name(word)));
        }
        let name = Name { text: word, span: self.span() };
        self.next += 2;
        let form = match quantifier {
            Some(quantifier) => self.quantified(quantifier)?.form,
            None => Form::Call(name, self.list(Self::expression)?),
        };
        self.expect(")", "close the bracket; a comma goes between two arguments")?;
        Ok(form)
    }

    /// What is inside `any(…)`: a condition on cells, or binders, a colon and a condition.
    fn quantified(&mut self, quantifier: Quantifier) -> Checked<Expr> {
        let first = self.span();
        let mut binders = Vec::new();
        if self.comes(&[":"], &[]) {
            binders = self.list(|parser| parser.deepen().and_then(|()| parser.binder()))?;
            self.expect(":", "write it as `any(k in 1..3: …)`")?;
        }
        let body = self.expression()?;
        self.depth -= binders.len();
        let span = self.since(first);
        let over =
            |quantifier, binder, body| Expr { span, form: Form::Over(quantifier, binder, Box::new(body)) };
        let Some(outermost) = binders.first().cloned() else { return Ok(over(quantifier, None, body)) };
        let inner = if quantifier == Quantifier::No { Quantifier::Any } else { quantifier };
        let nest = |body, binder| over(inner, Some(Box::new(binder)), body);
        Ok(over(quantifier, Some(Box::new(outermost)), binders.into_iter().skip(1).rev().fold(body, nest)))
    }
}
