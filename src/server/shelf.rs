//! The games last asked for, with their open tables. Both take far longer to set up than to use.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::{AnyGame, Registry};
use crate::runtime::parallel::lock;
use crate::store::Store;

const MOST_GAMES: usize = 16;

pub(super) struct Shelf {
    pub(super) registry: Registry,
    store: Store,
    /// By the name as it was asked for, the latest first.
    recent: Mutex<VecDeque<(String, Arc<Shelved>)>>,
}

pub(super) struct Shelved {
    pub(super) game: AnyGame,
    pub(super) store: Store,
    solution: Mutex<Option<Solution>>,
}

impl Shelf {
    pub(super) fn new(registry: Registry, store: Store) -> Self {
        Self { registry, store, recent: Mutex::default() }
    }

    /// Whether this game is at hand with its table open.
    pub(super) fn is_open(&self, name: &str) -> bool {
        self.known(name).is_some_and(|game| lock(&game.solution).is_some())
    }

    fn known(&self, name: &str) -> Option<Arc<Shelved>> {
        lock(&self.recent).iter().find(|(asked, _)| asked == name).map(|(_, game)| game.clone())
    }

    /// The one place where a request's text becomes a game, and it opens no file that the text names.
    pub(super) fn game(&self, name: &str) -> Result<Arc<Shelved>> {
        let shelved = match self.known(name) {
            Some(shelved) => shelved,
            None => Arc::new(Shelved {
                game: self.registry.game_without_files(name)?,
                store: self.store.clone(),
                solution: Mutex::default(),
            }),
        };
        let mut recent = lock(&self.recent);
        recent.retain(|(asked, _)| asked != name);
        recent.push_front((name.to_owned(), shelved.clone()));
        recent.truncate(MOST_GAMES);
        Ok(shelved)
    }
}

impl Shelved {
    /// The game's table. A missing one is looked for each time, since any process may save it.
    pub(super) fn solution(&self) -> Result<Option<Solution>> {
        let mut solution = lock(&self.solution);
        if solution.is_none() {
            *solution = self.store.find(&self.game)?;
        }
        Ok(solution.clone())
    }

    /// Closes the table if `result` found it damaged or unreadable, so that a rebuilt one is picked up.
    pub(super) fn noting_damage<T>(&self, result: Result<T>) -> Result<T> {
        if let Err(Error::Table { .. } | Error::Io { .. }) = result {
            *lock(&self.solution) = None;
        }
        result
    }
}
