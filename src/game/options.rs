//! The options that choose between a game's variants.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use super::Text;
use crate::error::{Error, Result};
use crate::text::{quoted, suggestion};

/// The values that an option takes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number.
    Number {
        /// The least allowed.
        min: u32,
        /// The greatest allowed.
        max: u32,
    },
    /// One of some words.
    Choice {
        /// The words, in lower case.
        choices: Vec<String>,
    },
    /// Text that the game reads itself, with its letter case kept.
    Text,
    /// A whole number that may be negative. In JSON it is a `number` too.
    #[serde(rename = "number")]
    Signed {
        /// The least allowed.
        min: i32,
        /// The greatest allowed.
        max: i32,
    },
}

/// One option of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its name, in lower case.
    pub name: String,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
    /// Its value where none is given.
    pub default: String,
    /// What it means.
    pub help: Text,
    /// What a page calls it. By default its name.
    pub label: Text,
    /// What a page says beside it. By default its help.
    pub hint: Text,
    /// What a page calls its choices, where that is not the words themselves.
    #[serde(skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    pub labels: std::collections::BTreeMap<String, Text>,
}

impl OptionSpec {
    /// An option that is a whole number in `range`.
    pub fn number(
        name: &str,
        range: std::ops::RangeInclusive<u32>,
        default: u32,
        help: impl Into<Text>,
    ) -> Self {
        Self::new(
            name,
            OptionKind::Number { min: *range.start(), max: *range.end() },
            &default.to_string(),
            help.into(),
        )
    }

    /// An option that is a whole number in `range`, and may be negative.
    ///
    /// ```
    /// let komi = retrograde::game::OptionSpec::signed("komi", -9..=9, 0, "Points given to the second player");
    /// assert_eq!(komi.default, "0");
    /// ```
    pub fn signed(
        name: &str,
        range: std::ops::RangeInclusive<i32>,
        default: i32,
        help: impl Into<Text>,
    ) -> Self {
        Self::new(
            name,
            OptionKind::Signed { min: *range.start(), max: *range.end() },
            &default.to_string(),
            help.into(),
        )
    }

    /// An option that is one of some words.
    pub fn choice(name: &str, choices: &[&str], default: &str, help: impl Into<Text>) -> Self {
        let choices = choices.iter().map(|choice| choice.to_lowercase()).collect();
        Self::new(name, OptionKind::Choice { choices }, &default.to_lowercase(), help.into())
    }

    /// An option whose text the game reads itself.
    pub fn text(name: &str, default: &str, help: impl Into<Text>) -> Self {
        Self::new(name, OptionKind::Text, default, help.into())
    }

    fn new(name: &str, kind: OptionKind, default: &str, help: Text) -> Self {
        let name = name.to_lowercase();
        let (label, hint) = (name.as_str().into(), help.clone());
        Self { name, kind, default: default.into(), help, label, hint, labels: Default::default() }
    }

    /// Sets what a page calls the option.
    #[must_use]
    pub fn labelled(self, label: impl Into<Text>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Sets what a page says in place of the help, which may speak of files or of how a value is typed.
    #[must_use]
    pub fn hinted(self, hint: impl Into<Text>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Sets what a page calls one of the option's choices.
    #[must_use]
    pub fn calling(mut self, choice: &str, label: impl Into<Text>) -> Self {
        self.labels.insert(choice.to_lowercase(), label.into());
        self
    }

    /// The one spelling of a typed value.
    pub(crate) fn read(&self, typed: &str) -> Result<String> {
        let wrong = |why: String| {
            Error::Invalid(format!("{} is not a value of `{}`; {why}", quoted(typed), self.name))
        };
        let within = |min: i64, max: i64| match typed.parse::<i64>() {
            Ok(number) if (min..=max).contains(&number) => Ok(number.to_string()),
            _ => Err(wrong(format!("it takes a whole number from {min} to {max}"))),
        };
        match &self.kind {
            &OptionKind::Number { min, max } => within(min.into(), max.into()),
            &OptionKind::Signed { min, max } => within(min.into(), max.into()),
            OptionKind::Choice { choices } => {
                let word = typed.to_lowercase();
                if choices.contains(&word) { Ok(word) } else { Err(wrong(suggestion(&word, choices))) }
            }
            OptionKind::Text => Ok(typed.to_owned()),
        }
    }
}

/// The checked value of every option of a game.
///
/// Asking for an option that the game did not declare is a mistake in the game, and panics.
#[derive(Debug, Clone)]
pub struct Options {
    pub(crate) settings: Vec<Setting>,
    pub(crate) may_read_files: bool,
    pub(crate) warnings: Arc<Mutex<Vec<String>>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) given: bool,
}

impl Options {
    /// The value of a number option.
    pub fn number(&self, name: &str) -> u32 {
        self.text(name).parse().unwrap_or_else(|_| panic!("the option `{name}` was not declared as a number"))
    }

    /// The value of a signed option.
    pub fn signed(&self, name: &str) -> i32 {
        self.text(name).parse().unwrap_or_else(|_| panic!("the option `{name}` was not declared as signed"))
    }

    /// The value of any option.
    pub fn text(&self, name: &str) -> &str {
        &self.setting(name).value
    }

    /// Whether the option was written out, and not left to its default.
    pub fn is_given(&self, name: &str) -> bool {
        self.setting(name).given
    }

    /// Whether an option may name a file. It may not when the name came from a web request or a table.
    pub fn may_read_files(&self) -> bool {
        self.may_read_files
    }

    /// Tells the user of something assumed in reading an option, such as how an ambiguous file was taken.
    pub fn warn(&self, warning: impl Into<String>) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning.into());
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn setting(&self, name: &str) -> &Setting {
        let found = self.settings.iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
        found.unwrap_or_else(|| panic!("the option `{name}` was not declared"))
    }
}
