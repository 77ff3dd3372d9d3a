//! A game with its type erased.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use super::formulas::Formulas;
use super::revision;
use crate::enumerate::Enumerate;
use crate::error::{Error, Result, TableProblem};
use crate::game::{AnyRules, Contract, Ending, Game};
use crate::probe::{Locate, Solution};
use crate::runtime::Job;
use crate::search::Search;
use crate::solve::Solve;
use crate::table::{Source, Table};
use crate::verify::Verify;

/// Everything that is compiled for each game. Each part is a trait that every [`Game`] has.
/// What only some games offer is in [`capability`](crate::game::capability).
pub trait Capabilities: AnyRules + Contract + Enumerate + Locate + Solve + Verify + Search {
    /// See [`Game::full_name`].
    #[doc(hidden)]
    fn shared_name(&self) -> Option<String>;

    /// The memory that the game's own large tables take by now. It grows when an index is first used.
    fn held_bytes(&self) -> u64;
}

impl<G: Game> Capabilities for G {
    fn shared_name(&self) -> Option<String> {
        self.full_name()
    }

    fn held_bytes(&self) -> u64 {
        crate::game::capability::held_bytes(self)
    }
}

/// One variant of a game, as a [`Definition`](super::Definition) builds it: `MyGame { size }.into()`.
pub struct Variant {
    erase: Box<dyn FnOnce(bool) -> Arc<dyn Capabilities>>,
    pub(super) revision: Option<String>,
    pub(super) formulas: Option<Arc<dyn Formulas>>,
}

impl<G: Game> From<G> for Variant {
    fn from(game: G) -> Self {
        Self { erase: Box::new(|misere| Arc::new(Ending { game, misere })), revision: None, formulas: None }
    }
}

impl Variant {
    /// Pins the revision of this one variant, for a game whose rules are data. It must cover all that the
    /// variant was built from, as it replaces [`Definition::revision`](super::Definition::revision) and the hash of any file.
    /// A hash of the parsed rules keeps a table when only a comment changes.
    #[must_use]
    pub fn revision(self, revision: impl ToString) -> Self {
        Self { revision: Some(revision.to_string()), ..self }
    }

    pub(super) fn into_rules(self, misere: bool) -> Arc<dyn Capabilities> {
        (self.erase)(misere)
    }

    pub(crate) fn with_formulas(self, formulas: impl Formulas + 'static) -> Self {
        Self { formulas: Some(Arc::new(formulas)), ..self }
    }
}

/// Any game with its options chosen. It is cheap to clone, and has the methods of [`Capabilities`]:
/// those of [`AnyRules`] play it, and those of [`Solve`], [`Search`], [`Enumerate`] and [`Verify`] study it.
///
/// ```
/// use retrograde::search::Limits;
/// use retrograde::{Job, Outcome, Player};
///
/// let game = retrograde::games::built_in().game("mnk")?;
/// let position = game.after_moves("a1 a2 b1 b2")?;
/// assert_eq!(game.write_position(&position), ".../oo./xx.");
/// assert_eq!(game.player_to_move(&position), Player::First);
/// assert_eq!(game.legal_moves(&position).len(), 5);
///
/// let played = game.read_move(&position, "c1")?;
/// assert_eq!(game.result(&played.after), Some(Outcome::Winner(Player::First)));
///
/// println!("{:?}", game.search(&position, &Limits::depth(4), &Job::new())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct AnyGame {
    rules: Arc<dyn Capabilities>,
    name: String,
    full_name: String,
    revision: String,
    warnings: Vec<String>,
    pub(crate) formulas: Option<Arc<dyn Formulas>>,
}

impl AnyGame {
    pub(super) fn new(
        rules: Arc<dyn Capabilities>,
        name: String,
        full_name: String,
        revision: String,
        warnings: Vec<String>,
    ) -> Self {
        Self { rules, name, full_name, revision, warnings, formulas: None }
    }

    /// The name with the options that differ from their defaults: `ramsey:n=7`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name with every option, the same for all spellings of these rules.
    ///
    /// ```
    /// let games = retrograde::games::built_in();
    /// let (sim, ramsey) = (games.game("sim")?, games.game("ramsey:paint=own")?);
    /// assert_ne!(sim.name(), ramsey.name());
    /// assert_eq!(sim.full_name(), ramsey.full_name());
    /// # Ok::<(), retrograde::Error>(())
    /// ```
    pub fn full_name(&self) -> &str {
        &self.full_name
    }

    /// The revision of the rules and indexing, to which tables are tied.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// What was assumed in reading its options, such as that a file's first line is no header. Show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Opens a table of this game. One that is damaged, or was made under other rules, is refused.
    pub fn open_table(&self, path: &Path) -> Result<Solution> {
        self.with_table(Table::open(path)?)
    }

    /// Like [`AnyGame::open_table`], for a table in any [`Source`]. Messages call it `name`.
    ///
    /// ```
    /// # use retrograde::{Job, Store, Value};
    /// # let folder = tempfile::tempdir()?;
    /// let game = retrograde::games::built_in().game("ramsey")?;
    /// let saved = Store::new(folder.path()).solve(&game, &Default::default(), &Job::new())?;
    /// let in_memory = game.read_table(std::fs::read(saved.path())?, "ramsey.rgt".as_ref())?;
    /// assert_eq!(in_memory.evaluate(&game.start_position())?.value, Value::Win(14));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_table(&self, source: impl Source + 'static, name: &Path) -> Result<Solution> {
        self.with_table(Table::read(Box::new(source), name)?)
    }

    pub(crate) fn with_table(&self, table: Table) -> Result<Solution> {
        if !revision::differ_by_unknown_files(&table.header.revision, &self.revision) {
            return Solution::new(self.rules.clone(), &self.full_name, &self.revision, table);
        }
        // Nothing says whether the game's files are as they were, so the values must show it.
        let solution =
            Solution::new(self.rules.clone(), &self.full_name, &table.header.revision.clone(), table)?;
        match solution.spot_check(&Job::new()) {
            Err(Error::Table { path, problem: TableProblem::WrongValue(fault) }) => {
                Err(Error::Table { path, problem: TableProblem::OtherRules(fault) })
            }
            checked => checked.map(|()| solution),
        }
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
