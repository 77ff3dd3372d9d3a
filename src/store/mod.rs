//! The folder of saved tables: finding a game's table, and solving it when there is none.

mod listing;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use listing::{SavedTable, UnfinishedSolve};

use crate::error::{Error, Result, TableProblem};
use crate::game::AnyPosition;
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::checkpoint::WorkFolder;
use crate::runtime::{Job, machine};
use crate::solve::{Engine, SolveOptions};
use crate::table::{EXTENSION, Layout, RulesText, Subject, Table};

const JOURNAL_EXTENSION: &str = "journal";

/// A folder of tables, each named after its rules. Any number of processes may share it.
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The tables in this folder, which is made when the first is saved.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The tables in `RETROGRADE_TABLES`, or else in the platform's per-user cache folder.
    pub fn per_user() -> Self {
        let chosen =
            std::env::var_os("RETROGRADE_TABLES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache = || machine::cache_folder().unwrap_or_else(|| ".cache".into());
        Self::new(chosen.unwrap_or_else(|| cache().join("retrograde")))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The start of the names of a game's tables. The hash keeps any text out of the path.
    fn stem(game: &AnyGame) -> String {
        let name = game.full_name().split(':').next().unwrap_or_default();
        let readable: String = name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        // Two rules files may have one name, and an edit may be undone, so neither replaces the other's table.
        let revision = if game.sources().is_empty() { "" } else { game.revision() };
        format!("{readable}-{}", short_hash(&[game.full_name(), revision].concat()))
    }

    pub(crate) fn path(&self, game: &AnyGame, root: Option<&str>) -> PathBuf {
        let from = root.map(|root| format!("-from-{}", short_hash(root))).unwrap_or_default();
        self.folder.join(format!("{}{from}.{EXTENSION}", Self::stem(game)))
    }

    /// Where an unfinished proof of a position keeps its results.
    pub fn proof_journal(&self, game: &AnyGame, position: &AnyPosition) -> PathBuf {
        self.folder.join(format!(
            "{}-from-{}.{JOURNAL_EXTENSION}",
            Self::stem(game),
            short_hash(&game.write_position(position))
        ))
    }

    /// The game's table from the start. One of an earlier revision counts as none, and a damaged one is an error.
    pub fn find(&self, game: &AnyGame) -> Result<Option<Solution>> {
        open_current(game, &self.path(game, None))
    }

    /// A table that holds this position: the game's own, or else one that was solved from some position.
    pub fn find_covering(&self, game: &AnyGame, position: &AnyPosition) -> Result<Option<Solution>> {
        let own = self.find(game)?;
        let covers = |solution: &Solution| !matches!(solution.evaluate(position), Err(Error::NotCovered(_)));
        if own.as_ref().is_some_and(covers) {
            return Ok(own);
        }
        let partial = self
            .files_of(game)?
            .into_iter()
            .filter_map(|path| open_current(game, &path).ok().flatten())
            .find(covers);
        Ok(partial.or(own))
    }

    /// Solves a game and saves its table, unless a sound one is there already.
    ///
    /// A damaged table is replaced. A file that may be worth something else is not, without `force`.
    pub fn solve(&self, game: &AnyGame, options: &SolveOptions, job: &Job) -> Result<Solution> {
        Ok(self.solve_or_reuse(game, options, job)?.0)
    }

    /// Like [`Store::solve_or_reuse`], for a solve that was let through on an estimate. `None` if it was stopped for
    /// taking longer than `limit` and a second's grace. Its last checkpoint is then kept.
    pub(crate) fn solve_within(
        &self,
        limit: Duration,
        game: &AnyGame,
        options: &SolveOptions,
        job: &Job,
    ) -> Result<Option<(Solution, bool)>> {
        match self.solve_or_reuse(
            game,
            options,
            &job.for_at_most(limit.saturating_add(Duration::from_secs(1))),
        ) {
            Err(Error::Cancelled) => job.check().map(|()| None),
            solved => solved.map(Some),
        }
    }

    /// Like [`Store::solve`], and says whether a saved table was reused.
    pub(crate) fn solve_or_reuse(
        &self,
        game: &AnyGame,
        options: &SolveOptions,
        job: &Job,
    ) -> Result<(Solution, bool)> {
        let engine = game.engine(options)?;
        let is_elsewhere = |root: &&AnyPosition| {
            engine == Engine::Explored && game.identity(root) != game.identity(&game.start_position())
        };
        let root = options.root.as_ref().filter(is_elsewhere).map(|root| game.write_position(root));
        let stored = self.path(game, root.as_deref());
        let path = options.out.as_deref().unwrap_or(&stored);
        if path.is_dir() {
            return Err(Error::file("write", path)(io::ErrorKind::IsADirectory.into()));
        }
        let wanted = Wanted { game, layout: options.engine.map(Engine::layout), root: root.as_deref(), job };
        let reuse = || {
            if wanted.at(path, options.out.is_some())?.is_some() {
                return Ok(true);
            }
            let is_stored = path != stored && wanted.at(&stored, false).is_ok_and(|found| found.is_some());
            if is_stored { WorkFolder::copy(&stored, path).map(|()| true) } else { Ok(false) }
        };
        if !options.force && job.ranks.first_finds(reuse)? {
            // What an interrupted solve of this table has left is of no more use.
            WorkFolder::remove_if_abandoned(&WorkFolder::path_for(path));
            return Ok((game.open_table(path)?, true));
        }
        let accept = |unfinished: &Path| match game.open_table(unfinished)?.spot_check(job) {
            Err(Error::Table { problem: TableProblem::WrongValue(fault), .. }) => {
                Err(Error::BrokenRules(format!(
                    "the game's rules are at fault: its table disagrees with its plain moves, and is not saved: {fault}; `check` may say more"
                )))
            }
            checked => checked,
        };
        let solved = game.solve_into(path, subject(game), root, options, job, &accept);
        solved.map_err(|error| match error {
            Error::TooLarge(reason) => Error::TooLarge(format!("{}: {reason}", game.name())),
            other => other,
        })?;
        Ok((game.open_table(path)?, false))
    }
}

pub(crate) fn subject(game: &AnyGame) -> Subject {
    // Where the files lay is no business of whoever gets the table.
    let name = |path: &str| Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let sources =
        game.sources().iter().map(|source| RulesText { name: name(&source.name), text: source.text.clone() });
    Subject { rules: game.full_name().into(), revision: game.revision().into(), sources: sources.collect() }
}

fn short_hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// The table at `path`, unless there is none or it is of another revision of the game.
fn open_current(game: &AnyGame, path: &Path) -> Result<Option<Solution>> {
    match Table::open(path) {
        Err(Error::Table { problem: TableProblem::Missing, .. }) => Ok(None),
        Ok(table) if table.header.rules == game.full_name() && table.header.revision != game.revision() => {
            match game.with_table(table) {
                Err(Error::Table { problem: TableProblem::OtherRules(_), .. }) => Ok(None),
                opened => opened.map(Some),
            }
        }
        table => game.with_table(table?).map(Some),
    }
}

/// The table that a solve would write.
struct Wanted<'a> {
    game: &'a AnyGame,
    layout: Option<Layout>,
    root: Option<&'a str>,
    job: &'a Job,
}

impl Wanted<'_> {
    /// The table at `path` if it will do, and `None` if that place may be written over.
    /// At a path that the user chose, another game's table or a file of another kind may not.
    fn at(&self, path: &Path, is_users_path: bool) -> Result<Option<Solution>> {
        let suits = |found: &Solution| {
            self.layout.is_none_or(|layout| layout == found.layout())
                && found.table.header.root.as_deref() == self.root
        };
        let checked = open_current(self.game, path).and_then(|found| match found.filter(suits) {
            Some(found) => found.verify_checksums(self.job).map(|()| Some(found)),
            None => Ok(None),
        });
        let is_empty = || path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0);
        match checked {
            Err(Error::Table { problem: TableProblem::Damaged(_), .. }) => Ok(None),
            Err(Error::Table { problem: TableProblem::Foreign | TableProblem::OtherRules(_), .. })
                if !is_users_path || is_empty() =>
            {
                Ok(None)
            }
            other => other,
        }
    }
}
