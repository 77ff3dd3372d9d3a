//! From text to a syntax tree, by recursive descent. `docs/rules-reference.md` has the grammar.

mod expression;
mod statement;
mod step;
mod tokens;
pub(super) mod tree;

use tokens::Token;
use tree::{Line, Name};

use super::limits::MOST_NESTING;
use super::source::{Checked, Fault, Span};
use crate::text::quoted;

/// The words that nothing may be called.
const RESERVED: [&str; 26] = [
    "after", "again", "all", "and", "any", "as", "else", "every", "for", "here", "if", "in", "may", "me",
    "move", "my", "no", "not", "on", "or", "pass", "repeat", "then", "where", "you", "your",
];

/// The statements of a file.
pub(super) fn parse(text: &str, file: u8) -> Checked<Vec<Line>> {
    let mut parser = Parser { tokens: tokens::tokens(text, file)?, next: 0, depth: 0 };
    let mut lines = Vec::new();
    while parser.next < parser.tokens.len() {
        lines.extend(parser.line()?);
        parser.next += 1;
    }
    Ok(lines)
}

/// It never passes the end of a statement but in [`parse`].
struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.next + distance).map_or(&Token::End, |(token, _)| token)
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `first` to the last token taken.
    fn since(&self, first: Span) -> Span {
        first.to(self.tokens[self.next.saturating_sub(1)].1)
    }

    /// Whether the next token follows the last with no space between them.
    fn touches_last(&self) -> bool {
        self.next > 0 && self.tokens[self.next - 1].1.end == self.span().start
    }

    /// Takes this word or sign, if it is next.
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str, mend: &str) -> Checked<()> {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"), mend)) }
    }

    fn unexpected(&self, wanted: &str, mend: &str) -> Fault {
        self.span().fault(format!("expected {wanted}, and found {}", self.peek().described()), mend)
    }

    fn word(&mut self, wanted: &str, mend: &str) -> Checked<Name> {
        let Token::Word(text) = self.peek().clone() else { return Err(self.unexpected(wanted, mend)) };
        let span = self.span();
        self.next += 1;
        Ok(Name { text, span })
    }

    /// A word that the file gives a meaning.
    fn new_name(&mut self, mend: &str) -> Checked<Name> {
        let name = self.word("a name", mend)?;
        if RESERVED.contains(&name.text.as_str()) {
            let message = format!("{} is a word of the language", quoted(&name.text));
            return Err(name.span.fault(message, format!("choose another name; {mend}")));
        }
        Ok(name)
    }

    fn quoted_text(&mut self) -> Option<Name> {
        let Token::Text(text) = self.peek().clone() else { return None };
        let span = self.span();
        self.next += 1;
        Some(Name { text, span })
    }

    /// One or more, with commas between them.
    fn list<T>(&mut self, mut one: impl FnMut(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut found = vec![one(self)?];
        while self.take(",") {
            found.push(one(self)?);
        }
        Ok(found)
    }

    fn deepen(&mut self) -> Checked<()> {
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let message = format!("this has over {MOST_NESTING} parts inside or after one another");
            return Err(self.span().fault(message, "split it with `define`, or into several lines"));
        }
        Ok(())
    }

    /// Whether one of some tokens comes, outside brackets, before any of `stops` and before the open bracket closes.
    fn comes(&self, wanted: &[&str], stops: &[&str]) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.next..] {
            let is_one_of = |texts: &[&str]| texts.iter().any(|text| token.is(text));
            depth += i32::from(is_one_of(&["(", "[", "{"])) - i32::from(is_one_of(&[")", "]", "}"]));
            if *token == Token::End || depth < 0 || depth == 0 && is_one_of(stops) {
                break;
            }
            if depth == 0 && is_one_of(wanted) {
                return true;
            }
        }
        false
    }
}
