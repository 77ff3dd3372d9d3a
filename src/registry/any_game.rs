//! A game with its type erased.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use super::formulas::Formulas;
use super::{Capabilities, Definition, revision};
use crate::error::{Error, Result, TableProblem};
use crate::probe::Solution;
use crate::rules::{self, Derivation, Findings};
use crate::runtime::Job;
use crate::table::{Source, Table};

/// Any game with its options chosen. It is cheap to clone, and has the methods of [`Capabilities`]:
/// those of [`AnyRules`](crate::AnyRules) play it, and the others solve, search, count and verify it.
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
    pub(super) rules: Arc<dyn Capabilities>,
    pub(super) name: String,
    pub(super) full_name: String,
    pub(super) revision: String,
    pub(super) warnings: Vec<String>,
    pub(super) definition: Arc<Definition>,
    pub(crate) formulas: Option<Arc<dyn Formulas>>,
    pub(super) derivation: Option<Arc<Derivation>>,
}

impl AnyGame {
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

    /// What was assumed in reading its options, such as that a file's first line is no header, and which of its rules never apply. Show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The family that it is a variant of.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The text of its rules file, and then of each file that this extends. Another game has none.
    pub fn sources(&self) -> &[rules::Source] {
        self.derivation.as_ref().map_or(&[], |derivation| &derivation.sources)
    }

    /// What was derived from its rules file.
    pub fn findings(&self) -> Option<Findings> {
        self.derivation.as_ref().map(|derivation| derivation.findings())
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
