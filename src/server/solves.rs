//! The solve in the background. There is at most one, since each uses every core and may use all memory.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;

use super::lanes::on_own_threads;
use super::refusal::Refusal;
use super::shelf::Shelved;
use crate::error::Error;
use crate::registry::AnyGame;
use crate::runtime::parallel::lock;
use crate::runtime::{Job, Progress};
use crate::solve::SolveOptions;

pub(super) struct Solves {
    pub(super) memory: u64,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    running: Option<(AnyGame, Job)>,
    /// The last solve's game and why it failed, if it did.
    failure: Option<(AnyGame, String)>,
    closed: bool,
}

/// What an entry holds, if it is about these rules.
fn about<'a, T>(entry: &'a Option<(AnyGame, T)>, game: &AnyGame) -> Option<&'a T> {
    entry.as_ref().filter(|(own, _)| own.full_name() == game.full_name()).map(|(_, held)| held)
}

impl Solves {
    pub(super) fn new(memory: u64) -> Self {
        Self { memory, state: Arc::default() }
    }

    /// Starts solving a game, unless that is already under way.
    pub(super) fn start(&self, shelved: Arc<Shelved>) -> Result<(), Refusal> {
        let mut state = lock(&self.state);
        if state.closed {
            return Err(Error::Cancelled.into());
        }
        if about(&state.running, &shelved.game).is_some() {
            return Ok(());
        }
        if let Some((other, _)) = &state.running {
            let reason = format!("`{}` is being solved; wait for that, or cancel it", other.name());
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        let job = Job::with_memory(self.memory);
        state.running = Some((shelved.game.clone(), job.clone()));
        state.failure = None;
        let shared = self.state.clone();
        tokio::task::spawn_blocking(move || {
            let solve =
                || on_own_threads(|| shelved.store.solve(&shelved.game, &SolveOptions::default(), &job));
            let failure = match catch_unwind(AssertUnwindSafe(solve)) {
                Ok(Ok(_) | Err(Error::Cancelled)) => None,
                Ok(Err(error)) => Some(error.to_string()),
                Err(_) => Some("the solve panicked; the server's terminal says where".into()),
            };
            let mut state = lock(&shared);
            state.running = None;
            state.failure = failure.map(|reason| (shelved.game.clone(), reason));
        });
        Ok(())
    }

    pub(super) fn progress(&self, game: &AnyGame) -> Option<Progress> {
        about(&lock(&self.state).running, game).map(Job::progress)
    }

    pub(super) fn failure(&self, game: &AnyGame) -> Option<String> {
        about(&lock(&self.state).failure, game).cloned()
    }

    pub(super) fn cancel(&self, game: &AnyGame) {
        about(&lock(&self.state).running, game).inspect(|job| job.cancel());
    }

    /// Cancels any solve, and starts no more.
    pub(super) fn close(&self) {
        let mut state = lock(&self.state);
        state.closed = true;
        state.running.iter().for_each(|(_, job)| job.cancel());
    }
}
