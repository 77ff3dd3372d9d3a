//! The one door through which games come in, built in or a user's, and where their types are erased.

mod any_game;
mod definition;
pub(crate) mod formulas;
mod name;
mod revision;

pub use any_game::{AnyGame, Capabilities, Variant};
pub use definition::Definition;
pub(crate) use name::GameName;

use std::path::Path;

use crate::error::{Error, Result, TableProblem};
use crate::probe::Solution;
use crate::table::{Source, Table};
use crate::text::{quoted, suggestion};

/// The games that a program knows by name.
#[derive(Clone, Default)]
pub struct Registry {
    definitions: Vec<Definition>,
}

impl Registry {
    /// A registry with no games. [`games::built_in`](crate::games::built_in) gives one with ours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, in place of any that has its name.
    #[must_use]
    pub fn with(mut self, definition: Definition) -> Self {
        self.definitions.retain(|known| known.name != definition.name);
        self.definitions.push(definition);
        self
    }

    /// Every game, in the order added.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The game called `name`, without options.
    pub fn definition(&self, name: &str) -> Result<&Definition> {
        let name = name.to_lowercase();
        self.definitions.iter().find(|definition| definition.name == name).ok_or_else(|| {
            let names: Vec<&str> =
                self.definitions.iter().map(|definition| definition.name.as_str()).collect();
            Error::Invalid(format!("there is no game {}; {}", quoted(&name), suggestion(&name, &names)))
        })
    }

    /// The game that `NAME` or `NAME:option=value,…` names. Its options may read files.
    pub fn game(&self, name: &str) -> Result<AnyGame> {
        self.build(&GameName::parse(name)?, true)
    }

    /// Like [`Registry::game`], for a name from a stranger: its options may not read files.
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

    fn game_of(&self, table: Table) -> Result<(AnyGame, Solution)> {
        let unknown = |reason| {
            table.refuse(TableProblem::OtherRules(format!(
                "it is of {}, and {reason}",
                quoted(&table.header.rules)
            )))
        };
        let game = self.game_without_files(&table.header.rules).map_err(unknown)?;
        let solution = game.with_table(table)?;
        Ok((game, solution))
    }

    pub(crate) fn build(&self, name: &GameName, may_read_files: bool) -> Result<AnyGame> {
        self.definition(&name.game)?.build(&name.options, may_read_files)
    }
}
