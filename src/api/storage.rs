//! Where tables are kept: in a folder, or in memory for a program that has no file system.

use std::sync::{Arc, Mutex};

use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::runtime::parallel::lock;
use crate::solve::{Plan, SolveOptions};
use crate::store::Store;

/// The rules that an answer holds for: a game's full name and its revision.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Identity(String, String);

impl Identity {
    pub(super) fn of(game: &AnyGame) -> Self {
        Self(game.full_name().into(), game.revision().into())
    }
}

/// The tables that an [`Api`](super::Api) answers from. A [`Store`] is one such.
pub trait Tables: Send + Sync {
    /// The game's table, if there is one.
    fn find(&self, game: &AnyGame) -> Result<Option<Solution>>;

    /// Whether reading that table means waiting for a network, so that no more should be read than is shown.
    fn is_distant(&self, _game: &AnyGame) -> bool {
        false
    }

    /// Why a solve with this plan cannot be run here, if it cannot.
    fn obstacle(&self, game: &AnyGame, plan: &Plan, job: &Job) -> Option<String>;

    /// Solves the game, so that [`Tables::find`] has its table.
    fn make(&self, game: &AnyGame, job: &Job) -> Result<()>;
}

impl Tables for Store {
    fn find(&self, game: &AnyGame) -> Result<Option<Solution>> {
        Store::find(self, game)
    }

    fn obstacle(&self, game: &AnyGame, plan: &Plan, job: &Job) -> Option<String> {
        plan.obstacle(&self.path(game, None), job)
    }

    fn make(&self, game: &AnyGame, job: &Job) -> Result<()> {
        self.solve(game, &SolveOptions::default(), job).map(drop)
    }
}

const CANNOT_SOLVE: &str = "games cannot be solved here";

/// Tables that the program hands in, and no others. Clones share them.
#[derive(Clone, Default)]
pub struct MemoryTables(Arc<Mutex<Vec<(Identity, Solution)>>>);

impl MemoryTables {
    /// Adds a game's table.
    pub fn add(&self, game: &AnyGame, table: Solution) {
        lock(&self.0).push((Identity::of(game), table));
    }
}

impl Tables for MemoryTables {
    fn find(&self, game: &AnyGame) -> Result<Option<Solution>> {
        let wanted = Identity::of(game);
        Ok(lock(&self.0).iter().rfind(|(known, _)| *known == wanted).map(|(_, table)| table.clone()))
    }

    fn obstacle(&self, _: &AnyGame, _: &Plan, _: &Job) -> Option<String> {
        Some(CANNOT_SOLVE.into())
    }

    fn make(&self, _: &AnyGame, _: &Job) -> Result<()> {
        Err(Error::TooLarge(CANNOT_SOLVE.into()))
    }
}
