//! A game with its type erased.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use crate::enumerate::Enumerate;
use crate::error::Result;
use crate::game::{AnyRules, Contract, Ending, Game};
use crate::probe::{Locate, Solution};
use crate::search::Search;
use crate::solve::Solve;
use crate::table::Table;
use crate::verify::Verify;

/// Everything that is compiled for each game. Each part is a trait that every [`Game`] has.
pub trait Capabilities: AnyRules + Contract + Enumerate + Locate + Solve + Verify + Search {
    /// See [`Game::full_name`].
    #[doc(hidden)]
    fn shared_name(&self) -> Option<String>;
}

impl<G: Game> Capabilities for G {
    fn shared_name(&self) -> Option<String> {
        self.full_name()
    }
}

/// One variant of a game, as a [`Definition`](super::Definition) builds it: `MyGame { size }.into()`.
pub struct Variant(Box<dyn FnOnce(bool) -> Arc<dyn Capabilities>>);

impl<G: Game> From<G> for Variant {
    fn from(game: G) -> Self {
        Self(Box::new(|misere| Arc::new(Ending { game, misere })))
    }
}

impl Variant {
    pub(super) fn into_rules(self, misere: bool) -> Arc<dyn Capabilities> {
        self.0(misere)
    }
}

/// Any game with its options chosen. It is cheap to clone, and has the methods of [`Capabilities`].
#[derive(Clone)]
pub struct AnyGame {
    rules: Arc<dyn Capabilities>,
    name: String,
    full_name: String,
    revision: String,
}

impl AnyGame {
    pub(super) fn new(
        rules: Arc<dyn Capabilities>,
        name: String,
        full_name: String,
        revision: String,
    ) -> Self {
        Self { rules, name, full_name, revision }
    }

    /// The name with the options that differ from their defaults: `ramsey:n=7`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name with every option, the same for all spellings of these rules.
    pub fn full_name(&self) -> &str {
        &self.full_name
    }

    /// The revision of the rules and indexing, to which tables are tied.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// Opens a table of this game. One that is damaged, or was made under other rules, is refused.
    pub fn open_table(&self, path: &Path) -> Result<Solution> {
        self.with_table(Table::open(path)?)
    }

    pub(crate) fn with_table(&self, table: Table) -> Result<Solution> {
        Solution::new(self.rules.clone(), &self.full_name, &self.revision, table)
    }
}

impl Deref for AnyGame {
    type Target = dyn Capabilities;

    fn deref(&self) -> &Self::Target {
        &*self.rules
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.full_name)
    }
}
