//! The lexer: text to words, numbers, quoted text and signs, whatever keyboard typed them.

use crate::rules::limits::LARGEST_NUMBER;
use crate::rules::source::{Checked, Span};
use crate::text::{normalise, quoted};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    /// In lower case.
    Word(String),
    Number(i64),
    Text(String),
    Sign(&'static str),
    /// The end of a statement.
    End,
}

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 27] = [
    "->", "..", "<=", ">=", "!=", "+=", "-=", "==", "(", ")", "[", "]", "{", "}", ",", ":", ".", "?", "|",
    "*", "+", "-", "/", "%", "=", "<", ">",
];

impl Token {
    /// Whether it is this word or sign.
    pub(super) fn is(&self, text: &str) -> bool {
        match self {
            Self::Word(word) => word == text,
            Self::Sign(sign) => *sign == text,
            _ => false,
        }
    }

    pub(super) fn described(&self) -> String {
        match self {
            Self::Word(word) => quoted(word),
            Self::Number(number) => format!("`{number}`"),
            Self::Text(_) => "text in quotes".to_owned(),
            Self::Sign(sign) => format!("`{sign}`"),
            Self::End => "the end of the line".to_owned(),
        }
    }

    fn goes_on_from_last_line(&self) -> bool {
        matches!(self, Self::Text(_)) || ["then", "if", "and", "or", "->"].iter().any(|text| self.is(text))
    }

    fn goes_on_in_next_line(&self) -> bool {
        [",", ":", "then", "if", "and", "or", "->"].iter().any(|text| self.is(text))
    }
}

/// A character as an ASCII keyboard would have typed it, and as it was typed.
#[derive(Clone, Copy)]
struct Typed {
    plain: char,
    original: char,
    span: Span,
}

fn characters(text: &str, file: u8) -> Vec<Typed> {
    let mut typed: Vec<Typed> = Vec::with_capacity(text.len());
    for (start, original) in text.char_indices() {
        let span = Span { file, start: start as u32, end: (start + original.len_utf8()) as u32 };
        let follows_kana = typed.last().is_some_and(|last| ('ぁ'..='ー').contains(&last.plain));
        let mut add = |plain: &str| typed.extend(plain.chars().map(|plain| Typed { plain, original, span }));
        match original {
            '→' => add("->"),
            '≤' | '≦' => add("<="),
            '≥' | '≧' => add(">="),
            '≠' => add("!="),
            '“' | '”' | '「' | '」' => add("\""),
            'ー' if follows_kana => add("ー"),
            // Normalising changes none of these, and would be most of the work of reading the library.
            'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' => add(original.encode_utf8(&mut [0; 4])),
            _ if original.is_ascii() => add(original.encode_utf8(&mut [0; 4])),
            _ if original.is_whitespace() => add(" "),
            _ => add(&normalise(original.encode_utf8(&mut [0; 4]))),
        }
    }
    typed
}

/// The tokens of a file. Every statement ends in [`Token::End`], and there are no others.
pub(super) fn tokens(text: &str, file: u8) -> Checked<Vec<(Token, Span)>> {
    let typed = characters(text, file);
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let end_after = |span: Span| (Token::End, Span { start: span.end, ..span });
    let (mut rest, mut is_new_line) = (&typed[..], false);
    while let Some(first) = rest.first() {
        let length = match first.plain {
            '#' => run(rest, |next| next != '\n'),
            blank if blank.is_whitespace() => {
                is_new_line |= blank == '\n';
                1
            }
            _ => {
                let (token, length) = next_token(rest, text)?;
                if let Some((last, span)) = tokens.last().filter(|_| std::mem::take(&mut is_new_line))
                    && !last.goes_on_in_next_line()
                    && !token.goes_on_from_last_line()
                {
                    tokens.push(end_after(*span));
                }
                is_new_line = false;
                tokens.push((token, first.span.to(rest[length - 1].span)));
                length
            }
        };
        rest = &rest[length..];
    }
    tokens.extend(tokens.last().map(|(_, span)| end_after(*span)));
    Ok(tokens)
}

fn run(typed: &[Typed], belongs: impl Fn(char) -> bool) -> usize {
    typed.iter().take_while(|typed| belongs(typed.plain)).count()
}

/// The token that `rest` begins with, and how many characters it takes.
fn next_token(rest: &[Typed], text: &str) -> Checked<(Token, usize)> {
    let first = rest[0];
    let plain = |length: usize| rest[..length].iter().map(|typed| typed.plain).collect::<String>();
    if first.plain == '"' {
        return quoted_text(rest, text);
    }
    if first.plain.is_alphanumeric() {
        let length = word_length(rest);
        if !first.plain.is_ascii_digit() {
            return Ok((Token::Word(plain(length).to_lowercase()), length));
        }
        let digits = run(rest, |next| next.is_ascii_digit());
        let span = first.span.to(rest[digits - 1].span);
        if rest.get(digits).is_some_and(|next| next.plain.is_alphabetic()) {
            let message = format!("{} is neither a number nor a name", quoted(&plain(length)));
            return Err(span.fault(message, "a name begins with a letter; a size is written `grid(3, 3)`"));
        }
        let number = plain(digits).parse().ok().filter(|&number| number <= LARGEST_NUMBER);
        let too_large = || span.fault("this number is too large", format!("the limit is {LARGEST_NUMBER}"));
        return Ok((Token::Number(number.ok_or_else(too_large)?), digits));
    }
    let ahead = plain(rest.len().min(2));
    match SIGNS.into_iter().find(|sign| ahead.starts_with(sign)) {
        Some("==") => Ok((Token::Sign("="), 2)),
        Some(sign) => Ok((Token::Sign(sign), sign.len())),
        None => Err(stray(first.original, first.span)),
    }
}

/// A hyphen joins two words into one, as in `forward-left`. Before anything else it is a minus.
fn word_length(rest: &[Typed]) -> usize {
    let joins = |place: usize| rest.get(place + 1).is_some_and(|next| next.plain.is_alphabetic());
    let belongs = |&(place, typed): &(usize, &Typed)| match typed.plain {
        '-' => joins(place),
        other => other.is_alphanumeric() || other == '_',
    };
    rest.iter().enumerate().take_while(belongs).count()
}

/// Text keeps its characters as they were typed, but for line breaks and runs of spaces.
fn quoted_text(rest: &[Typed], text: &str) -> Checked<(Token, usize)> {
    let opening = rest[0];
    let closes = |typed: &Typed| match opening.original {
        '「' => typed.original == '」',
        '"' => matches!(typed.original, '"' | '＂'),
        _ => typed.plain == '"' && !matches!(typed.original, '「' | '」'),
    };
    let unclosed = || opening.span.fault("this text has no closing quote", "end it with `\"`");
    let inside = &rest[1..=rest[1..].iter().position(closes).ok_or_else(unclosed)?];
    let is_stray = |typed: &&Typed| {
        typed.original == '\u{fffd}' || typed.original.is_control() && !typed.original.is_whitespace()
    };
    if let Some(typed) = inside.iter().find(is_stray) {
        return Err(stray(typed.original, typed.span));
    }
    let typed = &text[opening.span.end as usize..rest[inside.len() + 1].span.start as usize];
    Ok((Token::Text(typed.split_whitespace().collect::<Vec<_>>().join(" ")), inside.len() + 2))
}

fn stray(character: char, span: Span) -> crate::rules::source::Fault {
    let mend = match character {
        '\u{fffd}' | '\0' => {
            let message = "the file is neither UTF-8 nor UTF-16 with a byte-order mark";
            return span.fault(message, "save it as UTF-8");
        }
        '\'' | '‘' | '’' => "text goes in double quotes",
        '&' => "write `and`",
        '!' => "write `not`",
        ';' => "put each statement on a line of its own; a comment begins with `#`",
        '_' => "an empty cell is `.`, and `?` is a cell with anything on it",
        _ => "take it out, or begin a comment with `#`",
    };
    span.fault(format!("{} has no meaning here", quoted(&character.to_string())), mend)
}
