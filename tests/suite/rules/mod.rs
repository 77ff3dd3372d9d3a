//! Games written as rules files.

mod commands;
mod docs;
mod language;
mod library;
mod mistakes;
mod random;
mod twins;

use retrograde::rules::{RulesFile, Source};
use retrograde::{AnyGame, Definition, Registry, Result};

/// The game of some rules, with its usual options.
pub fn from_text(text: &str) -> Result<AnyGame> {
    let file = RulesFile::parse(Source::new("test.rules", text))?;
    Registry::new().with(Definition::from_rules("test", file)).game("test")
}
