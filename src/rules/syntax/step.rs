//! The steps of a turn, and their patterns.

use super::tree::{Action, Effect, Expr, Form, Item, Part, Pattern, Rewrite, Step};
use super::{Parser, Token};
use crate::rules::source::Checked;

const STEP_ENDS: [&str; 2] = ["then", "if"];
const MOVE_MEND: &str = "a move is what the cells hold before and after it: `forward: me . -> . me`";

impl Parser {
    /// Steps with `then` between them.
    pub(super) fn chain(&mut self) -> Checked<Vec<Step>> {
        let (depth, mut steps) = (self.depth, vec![self.step()?]);
        while self.take("then") {
            self.deepen()?;
            steps.push(self.step()?);
        }
        self.depth = depth;
        Ok(steps)
    }

    fn step(&mut self) -> Checked<Step> {
        let first = self.span();
        let mut binders = Vec::new();
        if self.take("for") {
            binders = self.list(|parser| parser.deepen().and_then(|()| parser.binder()))?;
            self.expect(":", "write it as `for k in 1..3: …`")?;
        }
        let (is_optional, repeats) = (self.take("may"), self.take("repeat"));
        let action = self.action()?;
        let condition = self.take("if").then(|| self.expression()).transpose()?;
        Ok(Step { span: self.since(first), binders, is_optional, repeats, action, condition })
    }

    fn action(&mut self) -> Checked<Action> {
        let span = self.span();
        let ends_step = |token: &Token| *token == Token::End || STEP_ENDS.iter().any(|end| token.is(end));
        Ok(if self.take("again") {
            Action::Again
        } else if self.take("pass") {
            Action::Rewrite(Rewrite { span, cells: None, effects: Vec::new() })
        } else if self.take("require") {
            Action::Require(self.expression()?)
        } else if self.take("every") {
            Action::Every(self.rewrite()?)
        } else if matches!(self.peek(), Token::Word(_)) && ends_step(self.ahead(1)) {
            Action::Named(self.word("a step's name", MOVE_MEND)?)
        } else {
            Action::Rewrite(self.rewrite()?)
        })
    }

    fn rewrite(&mut self) -> Checked<Rewrite> {
        let first = self.span();
        let mut rewrite = Rewrite { span: first, cells: None, effects: Vec::new() };
        let is_effect = self.comes(&["+=", "-=", "="], &["then", "if", "->", ":"]);
        if !is_effect || self.comes(&["->"], &STEP_ENDS) {
            let left = self.pattern()?;
            self.expect("->", MOVE_MEND)?;
            if left.from_edge {
                self.take("|");
            }
            let right = self.parts()?;
            if left.to_edge {
                self.take("|");
            }
            rewrite.cells = Some((left, right));
        }
        if rewrite.cells.is_none() || self.take(",") {
            rewrite.effects = self.list(Self::effect)?;
        }
        Ok(Rewrite { span: self.since(first), ..rewrite })
    }

    fn effect(&mut self) -> Checked<Effect> {
        let counter = self.primary()?;
        let signs = [("+=", Some(1)), ("-=", Some(-1)), ("=", None)];
        let Some((_, sign)) = signs.into_iter().find(|(text, _)| self.take(text)) else {
            let mend = "after the comma come changes to counters, such as `hand -= 1`; cells have spaces between them";
            return Err(self.unexpected("`+=`, `-=` or `=`", mend));
        };
        Ok(Effect { counter, sign, amount: self.sum()? })
    }

    pub(super) fn pattern(&mut self) -> Checked<Pattern> {
        let first = self.span();
        let mut along = None;
        if self.comes(&[":"], &["->", "then", "if"]) {
            along = Some(self.alternatives()?);
            self.expect(":", "directions have commas between them, and a colon after them")?;
        }
        let (from_edge, parts, to_edge) = (self.take("|"), self.parts()?, self.take("|"));
        Ok(Pattern { span: self.since(first), along, from_edge, parts, to_edge })
    }

    fn is_at_item(&self) -> bool {
        match self.peek() {
            Token::Word(word) => !STEP_ENDS.contains(&word.as_str()),
            Token::Sign(sign) => [".", "..", "?", "(", "["].contains(sign),
            _ => false,
        }
    }

    fn parts(&mut self) -> Checked<Vec<Part>> {
        let mut parts = Vec::new();
        while self.is_at_item() {
            parts.push(self.part()?);
        }
        if parts.is_empty() {
            Err(self.unexpected("a cell, such as `me`, `you` or `.`", MOVE_MEND))
        } else {
            Ok(parts)
        }
    }

    fn part(&mut self) -> Checked<Part> {
        let mut items = Vec::new();
        if self.take("(") {
            while items.is_empty() || self.is_at_item() {
                items.push(self.item(Self::expression)?);
            }
            self.expect(")", "close the bracket")?;
        } else {
            items.push(self.item(Self::primary)?);
        }
        let number = |span, number| Expr { span, form: Form::Number(number) };
        let span = self.span();
        let repeat = if self.take("*") {
            Some((number(span, 0), None))
        } else if self.take("+") {
            Some((number(span, 1), None))
        } else if self.touches_last() && self.take("{") {
            let least = self.sum()?;
            let most = if self.take("..") { self.sum()? } else { least.clone() };
            self.expect("}", "a count of cells is written `.{2}` or `.{0..2}`")?;
            Some((least, Some(most)))
        } else {
            None
        };
        Ok(Part { items, repeat })
    }

    fn item(&mut self, read: fn(&mut Self) -> Checked<Expr>) -> Checked<Item> {
        let first = self.next;
        let test = read(self)?;
        let spelling = self.tokens[first..self.next].iter().map(|(token, _)| format!("{token:?}")).collect();
        Ok(Item { test, spelling })
    }
}
