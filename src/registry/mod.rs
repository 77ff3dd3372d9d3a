//! The one door through which games come in, built in or a user's, and where their types are erased.

mod any_game;
mod build;
mod certificate;
mod definition;
pub(crate) mod formulas;
mod misnamed;
mod name;
pub(crate) mod revision;
mod rules_file;
mod variant;

pub use any_game::AnyGame;
pub use certificate::Certificate;
#[cfg(feature = "cli")]
pub(crate) use certificate::unfinished_beside;
pub use definition::Definition;
pub(crate) use misnamed::misnamed_rules_file;
pub(crate) use name::GameName;
pub use variant::{Capabilities, Variant};

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::error::{Error, Result, TableProblem};
use crate::probe::Solution;
use crate::rules::{self, RulesFile, is_file_name};
use crate::runtime::IS_BROWSER;
use crate::table::{Source, Table};
use crate::text::{quoted, suggestion};

type Deferred = LazyLock<Definition, Box<dyn FnOnce() -> Definition + Send>>;

/// The games that a program knows by name.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<(String, Arc<Deferred>)>,
    listed: OnceLock<Vec<Definition>>,
}

impl Registry {
    /// A registry with no games. [`games::built_in`](crate::games::built_in) gives one with ours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, in place of any that has its name.
    #[must_use]
    pub fn with(self, definition: Definition) -> Self {
        self.with_deferred(&definition.name.clone(), || definition)
    }

    /// Adds a game that is defined when it is first asked for, so that other commands start no later for it.
    #[must_use]
    pub(crate) fn with_deferred(
        mut self,
        name: &str,
        define: impl FnOnce() -> Definition + Send + 'static,
    ) -> Self {
        self.games.retain(|(known, _)| known != name);
        self.games.push((name.to_owned(), Arc::new(LazyLock::new(Box::new(define)))));
        Self { listed: OnceLock::new(), ..self }
    }

    /// Every game, in the order added.
    pub fn definitions(&self) -> &[Definition] {
        self.listed.get_or_init(|| self.games.iter().map(|(_, game)| Definition::clone(game)).collect())
    }

    /// The game called `name`, without options.
    pub fn definition(&self, name: &str) -> Result<&Definition> {
        let name = name.to_lowercase();
        self.named(|known| known.to_lowercase() == name).ok_or_else(|| {
            let names: Vec<&str> = self.games.iter().map(|(known, _)| known.as_str()).collect();
            Error::Invalid(format!("there is no game {}; {}", quoted(&name), suggestion(&name, &names)))
        })
    }

    fn named(&self, is_it: impl Fn(&str) -> bool) -> Option<&Definition> {
        self.games.iter().find(|(name, _)| is_it(name)).map(|(_, game)| LazyLock::force(game))
    }

    /// The game that `NAME` or `NAME:option=value,…` names. NAME may be the path of a rules file, and options may read files.
    pub fn game(&self, name: &str) -> Result<AnyGame> {
        self.build(&GameName::parse(name)?, true)
    }

    /// Like [`Registry::game`], for a name from a stranger: it reads no file.
    pub fn game_without_files(&self, name: &str) -> Result<AnyGame> {
        self.build(&GameName::parse(name)?, false)
    }

    /// Opens a table file, which names its own game.
    pub fn open_table(&self, path: &Path) -> Result<(AnyGame, Solution)> {
        self.game_of(Table::open(path)?)
    }

    /// Like [`Registry::open_table`], for a table in any [`Source`]. Messages call it `name`.
    pub fn read_table(&self, source: impl Source + 'static, name: &Path) -> Result<(AnyGame, Solution)> {
        self.game_of(Table::read(Box::new(source), name)?)
    }

    /// The game that a table or a certificate names, from the rules files that it holds if it has any.
    fn game_of_file(&self, full_name: &str, sources: Vec<rules::Source>) -> Result<AnyGame> {
        if sources.is_empty() {
            return self.game_without_files(full_name);
        }
        let name = GameName::parse(full_name)?;
        Definition::from_rules(&name.game, RulesFile::from_sources(sources)?).build(&name.options, false)
    }

    fn game_of(&self, table: Table) -> Result<(AnyGame, Solution)> {
        let unknown = |reason| {
            table.refuse(TableProblem::OtherRules(format!(
                "it is of {}, and {reason}",
                quoted(&table.header.rules)
            )))
        };
        let sources =
            table.header.sources.iter().map(|source| rules::Source::new(&source.name, &source.text));
        let game = self.game_of_file(&table.header.rules, sources.collect()).map_err(unknown)?;
        let solution = game.with_table(table)?;
        Ok((game, solution))
    }

    pub(crate) fn build(&self, name: &GameName, may_read_files: bool) -> Result<AnyGame> {
        self.family(&name.game, may_read_files)?.build(&name.options, may_read_files)
    }

    /// The game that has this name, or else the rules file that has this path.
    pub(crate) fn family(&self, name: &str, may_read_files: bool) -> Result<Cow<'_, Definition>> {
        let may_read_files = may_read_files && !IS_BROWSER;
        match self.named(|known| known == name) {
            Some(known) => Ok(Cow::Borrowed(known)),
            None if may_read_files && is_file_name(name) => {
                let misnamed = (!Path::new(name).exists()).then(|| misnamed_rules_file(name)).flatten();
                let file = misnamed.map_or_else(|| RulesFile::read(Path::new(name)), Err)?;
                Ok(Cow::Owned(Definition::from_rules(name, file)))
            }
            None => self.definition(name).map(Cow::Borrowed).map_err(|unknown| {
                may_read_files.then(|| misnamed_rules_file(name)).flatten().unwrap_or(unknown)
            }),
        }
    }
}
