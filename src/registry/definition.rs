//! A family of games under one name: its options, its description, and how to build a variant.

use std::sync::Arc;

use serde::Serialize;

use super::Variant;
use crate::error::{Error, Result};
use crate::game::{OptionSpec, Options, Text};
use crate::text::{quoted, suggestion};

type Build = dyn Fn(&Options) -> Result<Variant> + Send + Sync;

/// The values that an option's value stands for in a sweep, if it names a file of several.
type ListValues = fn(option: &str, value: &str) -> Result<Option<Vec<String>>>;

pub(super) const MISERE: &str = "misere";

/// What the [`Registry`](super::Registry) knows of a game.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// What the game is called in commands, in lower case.
    pub name: String,
    /// What it is called in headings.
    pub title: Text,
    /// One sentence on what it is.
    pub summary: Text,
    /// How to play, a paragraph each.
    pub rules: Vec<Text>,
    /// How its moves and positions are written.
    pub notation: Text,
    /// Its options. The last is `misere`, which every game has.
    pub options: Vec<OptionSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<FileState>,
    /// The text of its rules file, unless that extends another file. A page is told only that there is one.
    #[serde(rename = "editable", skip_serializing_if = "Option::is_none", serialize_with = "as_true")]
    pub(crate) rules_text: Option<Arc<str>>,
    /// Its place among the games that come written in Rust.
    #[serde(skip)]
    pub(crate) built_in: Option<usize>,
    #[serde(skip)]
    pub(super) revision: Option<String>,
    #[serde(skip)]
    pub(super) build: Arc<Build>,
    #[serde(skip)]
    pub(crate) list_values: ListValues,
}

fn as_true<S: serde::Serializer>(_: &Option<Arc<str>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

/// What a page needs to follow the edits of a rules file.
#[derive(Clone, Serialize)]
pub(super) struct FileState {
    /// It changes with the text, comments included, and with the problem.
    pub(super) digest: String,
    pub(super) problem: Option<String>,
}

impl Definition {
    /// A game called `name`, whose variants `build` makes from their options.
    pub fn new(name: &str, build: impl Fn(&Options) -> Result<Variant> + Send + Sync + 'static) -> Self {
        let help = ("Exchange win and loss at the end", "終局時の勝ちと負けを入れ替える");
        Self {
            name: name.to_lowercase(),
            title: name.into(),
            summary: Text::default(),
            rules: Vec::new(),
            notation: Text::default(),
            options: vec![
                OptionSpec::choice(MISERE, &["false", "true"], "false", help)
                    .labelled(("Misère play", "ミゼール形"))
                    .calling("false", ("No", "なし"))
                    .calling("true", ("Yes", "あり")),
            ],
            file: None,
            rules_text: None,
            built_in: None,
            revision: None,
            build: Arc::new(build),
            list_values: |_, _| Ok(None),
        }
    }

    /// Sets the title and the one-sentence summary.
    #[must_use]
    pub fn titled(self, title: impl Into<Text>, summary: impl Into<Text>) -> Self {
        Self { title: title.into(), summary: summary.into(), ..self }
    }

    /// Adds a paragraph on how to play.
    #[must_use]
    pub fn rule(mut self, paragraph: impl Into<Text>) -> Self {
        self.rules.push(paragraph.into());
        self
    }

    /// Says how moves and positions are written.
    #[must_use]
    pub fn written(self, notation: impl Into<Text>) -> Self {
        Self { notation: notation.into(), ..self }
    }

    /// Adds an option.
    #[must_use]
    pub fn option(mut self, option: OptionSpec) -> Self {
        self.options.insert(self.options.len().saturating_sub(1), option);
        self
    }

    /// Pins the revision of the rules, keys, canonical forms and index. Tables of another revision
    /// are refused, so it must change whenever one of those does. Without it, tables are tied to
    /// the very program that made them. Either way they are also tied to the contents of any file that a text option names.
    #[must_use]
    pub fn revision(self, revision: impl ToString) -> Self {
        Self { revision: Some(revision.to_string()), ..self }
    }

    /// Lets a sweep take an option's values from a file.
    #[must_use]
    pub(crate) fn listing(self, list_values: ListValues) -> Self {
        Self { list_values, ..self }
    }

    /// The option that `typed` names, in British or American spelling.
    pub(crate) fn find_option(&self, typed: &str) -> Result<&OptionSpec> {
        let spelling = |name: &str| name.replace("colour", "color").replace('è', "e");
        self.options.iter().find(|option| spelling(&option.name) == spelling(typed)).ok_or_else(|| {
            let names: Vec<&str> = self.options.iter().map(|option| option.name.as_str()).collect();
            Error::Invalid(format!(
                "`{}` has no option {}; {}",
                self.name,
                quoted(typed),
                suggestion(typed, &names)
            ))
        })
    }
}
