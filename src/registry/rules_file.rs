//! A rules file as a game of the registry.

use std::path::Path;

use super::{Definition, Variant};
use crate::game::Text;
use crate::rules::{NOTATION, Packed, RulesFile};

impl Definition {
    /// The game of a file that is being edited. With a `problem`, `file` is its last sound text, and no variant can be played.
    #[cfg(feature = "server")]
    pub(crate) fn served(name: &str, file: RulesFile, problem: Option<String>) -> Self {
        let texts = file.sources().iter().map(|source| &source.text).chain(&problem);
        let digest = texts.fold(0, |seed, text| xxhash_rust::xxh3::xxh3_64_with_seed(text.as_bytes(), seed));
        let mut definition = Self::from_rules(name, file);
        if let Some(problem) = problem.clone() {
            definition.build = std::sync::Arc::new(move |_| Err(crate::error::Error::invalid(&problem)));
        }
        Self {
            file: Some(super::definition::FileState { digest: format!("{digest:016x}"), problem }),
            ..definition
        }
    }

    /// The game of a rules file, called `name`. Each variant's tables are tied to its ground rules, so
    /// they outlast a change to a comment, and no change to a rule.
    ///
    /// ```
    /// use retrograde::rules::{RulesFile, Source};
    /// use retrograde::{Definition, Registry};
    ///
    /// let text = "board grid(3, 1)\nmove . -> me\nwin line(2, me)";
    /// let games = Registry::new().with(Definition::from_rules("pair", RulesFile::parse(Source::new("pair.rules", text))?));
    /// let game = games.game("pair")?;
    /// assert_eq!(game.legal_moves(&game.start_position()).len(), 3);
    /// # Ok::<(), retrograde::Error>(())
    /// ```
    pub fn from_rules(name: &str, file: RulesFile) -> Self {
        let stem = Path::new(name).file_stem().map_or(name.into(), |stem| stem.to_string_lossy());
        let (title, options) = (file.title().unwrap_or(Text::from(&*stem)), file.options());
        let rules_text = file.standalone_text().map(Into::into);
        let mut about = file.about().into_iter();
        let mut definition = Self::new(name, move |options| {
            let (game, derivation) = file.variant(options)?;
            let variant = match game {
                Packed::OneWord(game) => Variant::from(game),
                Packed::TwoWords(game) => game.into(),
                Packed::Wide(game) => game.into(),
            };
            Ok(variant.derived_by(derivation))
        });
        definition.rules_text = rules_text;
        if crate::rules::is_file_name(name) {
            // A path keeps its letter case.
            definition.name = name.to_owned();
        }
        definition = definition.titled(title, about.next().unwrap_or_default()).written(NOTATION);
        options.into_iter().fold(about.fold(definition, Self::rule), Self::option)
    }
}
