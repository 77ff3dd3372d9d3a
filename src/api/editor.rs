//! What the rules editor asks: texts to start from, and whether its own is sound.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules_texts::{Texts, defined_by};
use super::{Api, wording};
use crate::error::Error;
use crate::game::Text;
use crate::registry::{Definition, GameName};
use crate::rules::{Source, library};

#[derive(Serialize, ToSchema)]
struct RulesText {
    name: String,
    title: Text,
    text: String,
}

/// The rules that can be edited.
#[derive(Serialize, ToSchema)]
pub struct Library {
    /// The program's own rules files, then the library's, and last a small one that explains itself.
    games: Vec<RulesText>,
}

/// The rules files to start from.
pub fn library(api: &Api) -> Library {
    let of_definition = |Definition { name, title, rules_text, .. }: &Definition| {
        Some(RulesText { name: name.clone(), title: title.clone(), text: rules_text.as_deref()?.into() })
    };
    let mut games: Vec<_> = api.shelf.registry().definitions().iter().filter_map(of_definition).collect();
    let shipped = library::names().filter_map(|name| Some((name, library::source(name)?)));
    for (name, source) in shipped.chain([("starter", Source::new("starter.rules", library::STARTER))]) {
        if games.iter().all(|known| known.name != name) {
            games.extend(Texts::Typed(source).define(name).ok().as_ref().and_then(of_definition));
        }
    }
    Library { games }
}

/// The text of a rules file.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// A name that ends in `.rules`, with any options.
    #[schema(example = "pair.rules")]
    game: String,
    #[schema(example = "board grid(3, 1)\nmove . -> me\nwin line(2, me)")]
    rules: String,
}

/// What is wrong with some rules.
#[derive(Serialize, ToSchema)]
struct Problem {
    message: Text,
    /// From 1. Null if the fault is not in this text.
    line: Option<u32>,
    /// In characters, from 1.
    column: Option<u32>,
}

/// Whether some rules can be played.
#[derive(Serialize, ToSchema)]
pub struct Checked {
    /// As `games` would list it. Null if the text cannot be read.
    #[schema(value_type = Option<Object>)]
    definition: Option<Definition>,
    /// Null if the variant can be played.
    problem: Option<Problem>,
}

/// Reads a rules file's text, and spreads its rules over the board of one variant.
pub fn check(api: &Api, CheckRequest { game, rules }: &CheckRequest) -> Checked {
    let problem = api.shelf.game(game, Some(rules)).err().map(|error| Problem::of(&error, game));
    Checked { definition: defined_by(game, rules).ok(), problem }
}

impl Problem {
    fn of(error: &Error, game: &str) -> Self {
        let shown = error.to_string();
        let place = || {
            let file = GameName::parse(game).ok()?.game;
            let place = shown.lines().find_map(|line| line.trim_start().strip_prefix("--> "))?;
            let (line, column) = place.strip_prefix(&file)?.strip_prefix(':')?.split_once(':')?;
            line.parse().ok().zip(column.parse().ok())
        };
        let (line, column) = place().unzip();
        // A listing's marks stand under its words only while it is left as it is.
        let message = if shown.contains('\n') { shown.as_str().into() } else { wording::message(&shown) };
        Self { message, line, column }
    }
}
