//! What `publish` tells the page and its module of a static site, in `site.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rules_texts::Texts;
use crate::error::Result;
use crate::registry::{AnyGame, Definition, GameName, Registry};
use crate::rules::Source;

/// Paths are from the site's folder.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Site {
    /// The revision of the games that pin none.
    pub(crate) program: String,
    /// The WebAssembly module, compressed with gzip.
    pub(crate) module: String,
    /// Another for the editor, if that one lacks the rules language.
    pub(crate) editor_module: Option<String>,
    pub(crate) games: Vec<PublishedGame>,
    /// By their [`table_number`], in decimal.
    pub(crate) tables: BTreeMap<String, PublishedTable>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PublishedGame {
    /// With the options that differ from their defaults.
    pub(crate) name: String,
    /// A rules file's texts. Any other game is compiled into the module.
    pub(crate) sources: Vec<Source>,
    /// The [`table_number`] of its table, if it has one.
    pub(crate) table: Option<String>,
    /// The files of its reports, by kind and language: `count-en`.
    pub(crate) reports: BTreeMap<String, String>,
}

/// A table's bytes, cut into the files `0.bin`, `1.bin` and so on.
#[derive(Serialize, Deserialize)]
pub(crate) struct PublishedTable {
    pub(crate) folder: String,
    pub(crate) bytes: u64,
    pub(crate) part_bytes: u64,
    /// Whether it is fetched whole, before its game is played.
    pub(crate) is_small: bool,
}

/// What the page calls a game's table.
pub(crate) fn table_number(game: &AnyGame) -> u64 {
    xxhash_rust::xxh3::xxh3_64([game.full_name(), game.revision()].join("\n").as_bytes())
}

impl PublishedGame {
    /// Its family, which is one of the `compiled` games unless it has rules of its own.
    pub(crate) fn definition(&self, compiled: &Registry) -> Result<Definition> {
        let family = GameName::parse(&self.name)?.game;
        if self.sources.is_empty() {
            return compiled.definition(&family).cloned();
        }
        Texts::Published(self.sources.clone()).define(&family)
    }
}
