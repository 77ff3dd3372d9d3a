//! What is in the folder of tables: finished tables, and the work folders of unfinished solves.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{JOURNAL_EXTENSION, Store};
use crate::error::{Error, Result};
use crate::prove::inspect_journal;
use crate::registry::AnyGame;
use crate::runtime::checkpoint::WorkFolder;
use crate::table::{EXTENSION, Table};

/// A file in a [`Store`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SavedTable {
    /// Where it is.
    #[serde(serialize_with = "crate::text::as_lossy_path")]
    pub path: PathBuf,
    /// Its size.
    #[serde(serialize_with = "crate::text::as_decimal")]
    pub bytes: u64,
    /// The full name of its game, unless it cannot be read.
    pub rules: Option<String>,
    /// The revision of that game's rules.
    pub revision: Option<String>,
    /// Which positions it holds, in words.
    pub covers: Option<String>,
    /// Why it cannot be read.
    pub error: Option<String>,
}

/// A solve in a [`Store`] that has been stopped, or is still running.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct UnfinishedSolve {
    /// The folder that it works in.
    #[serde(serialize_with = "crate::text::as_lossy_path")]
    pub path: PathBuf,
    /// The size of the files there.
    #[serde(serialize_with = "crate::text::as_decimal")]
    pub bytes: u64,
    /// The full name of its game, unless it cannot be read.
    pub rules: Option<String>,
    /// Whether a process is at work on it.
    pub running: bool,
    /// Whether it has a checkpoint to go on from.
    pub resumable: bool,
}

impl UnfinishedSolve {
    /// Whether it is the journal of a proof, and not the folder of a solve.
    pub fn is_proof(&self) -> bool {
        is_journal(&self.path)
    }

    /// Removes the work, unless a process is at it.
    pub fn remove(&self) -> Result<()> {
        let removed = match WorkFolder::is_in_use(&self.path) {
            _ if self.is_proof() && inspect_journal(&self.path).1 => {
                Err(io::Error::other("the proof is still running"))
            }
            _ if self.is_proof() => std::fs::remove_file(&self.path),
            true => Err(io::Error::other("the solve is still running")),
            false => WorkFolder::remove(&self.path),
        };
        removed.map_err(Error::file("remove", &self.path))
    }
}

fn is_journal(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == JOURNAL_EXTENSION) && path.is_file()
}

impl Store {
    /// Every table in the folder, sound or not.
    pub fn list(&self) -> Result<Vec<SavedTable>> {
        let describe = |path: PathBuf| {
            let bytes = path.metadata().map_or(0, |metadata| metadata.len());
            let (header, error) = match Table::open(&path) {
                Ok(Table { header, .. }) => (Some(header), None),
                Err(Error::Table { problem, .. }) => (None, Some(problem.to_string())),
                Err(other) => (None, Some(other.to_string())),
            };
            let covers = header.as_ref().map(|header| header.coverage());
            let (rules, revision) =
                header.map(|header| (header.rules.clone(), header.revision.clone())).unzip();
            SavedTable { path, bytes, rules, revision, covers, error }
        };
        Ok(self.files()?.into_iter().map(describe).collect())
    }

    /// Every solve and proof in the folder that has not finished.
    pub fn unfinished(&self) -> Result<Vec<UnfinishedSolve>> {
        let describe = |path: PathBuf| {
            let files = std::fs::read_dir(&path).into_iter().flatten().flatten();
            UnfinishedSolve {
                bytes: files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum(),
                rules: Table::header_of(&WorkFolder::output_in(&path)).map(|header| header.rules),
                running: WorkFolder::is_in_use(&path),
                resumable: WorkFolder::has_checkpoint(&path),
                path,
            }
        };
        let describe_proof = |path: PathBuf| {
            let ((rules, running), bytes) =
                (inspect_journal(&path), path.metadata().map_or(0, |file| file.len()));
            UnfinishedSolve { bytes, running, resumable: rules.is_some(), rules, path }
        };
        let proofs = self.entries(is_journal)?.into_iter().map(describe_proof);
        Ok(self.entries(WorkFolder::is_one)?.into_iter().map(describe).chain(proofs).collect())
    }

    /// The paths of a game's tables, from the start and from other positions.
    pub fn files_of(&self, game: &AnyGame) -> Result<Vec<PathBuf>> {
        let stem = Self::stem(game);
        let is_its = |path: &PathBuf| {
            path.file_name().and_then(|name| name.to_str()).is_some_and(|name| name.starts_with(&stem))
        };
        Ok(self.files()?.into_iter().filter(is_its).collect())
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        self.entries(|path| {
            path.extension().is_some_and(|extension| extension == EXTENSION) && path.is_file()
        })
    }

    fn entries(&self, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
        let entries = match std::fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::file("list", &self.folder))?,
        };
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| is_wanted(path));
        paths.sort();
        Ok(paths)
    }
}
