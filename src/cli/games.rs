//! `retrograde games`

use clap::Args;
use serde_json::json;

use super::context::Context;
use super::output::{columns, filled};
use crate::error::Result;
use crate::game::{OptionKind, OptionSpec};
use crate::registry::Definition;

/// List the games, or show one's rules, options and notation
#[derive(Args)]
pub(super) struct Arguments {
    /// The game or rules file to describe
    name: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let Some(name) = self.name else {
            let definitions = context.registry.definitions();
            return context.show(&json!({ "games": definitions }), || list(definitions));
        };
        let game = context.game(&name)?;
        let definition = game.definition();
        context.show(definition, || describe(definition))
    }
}

fn list(definitions: &[Definition]) -> String {
    let rows: Vec<_> =
        definitions.iter().map(|game| vec![game.name.clone(), game.summary.en.clone()]).collect();
    columns(&rows)
        + "\n`games NAME` shows a game's rules, options and notation.\n`new NAME.rules` starts a game of your own."
}

fn describe(game: &Definition) -> String {
    let mut options = vec![["option", "values", "default", "meaning"].map(String::from).to_vec()];
    options.extend(game.options.iter().map(option_row));
    let heading = format!("{} ({})", game.title.en, game.name);
    let prose = [&game.summary].into_iter().chain(&game.rules).chain([&game.notation]);
    let paragraphs: Vec<String> =
        prose.filter(|text| !text.en.is_empty()).map(|text| filled(&text.en)).collect();
    [vec![heading], paragraphs, vec![columns(&options)]].concat().join("\n\n")
}

fn option_row(option: &OptionSpec) -> Vec<String> {
    let values = match &option.kind {
        OptionKind::Number { min, max } => format!("{min} to {max}"),
        OptionKind::Signed { min, max } => format!("{min} to {max}"),
        OptionKind::Choice { choices } => choices.join(", "),
        OptionKind::Text => "text".to_owned(),
    };
    vec![option.name.clone(), values, option.default.clone(), option.help.en.clone()]
}
