//! The solve in the background. There is at most one, since each uses every core and may use all memory.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use super::shelf::Shelved;
use super::storage::Identity;
use super::{Answer, Cause, Refusal};
use crate::error::Error;
use crate::registry::AnyGame;
use crate::runtime::parallel::{lock, on_own_threads};
use crate::runtime::{Job, Progress};

#[derive(Default)]
pub(super) struct Solves(Mutex<State>);

#[derive(Default)]
struct State {
    running: Option<Running>,
    /// The last solve's game and why it failed, if it did.
    failure: Option<(Identity, String)>,
    closed: bool,
}

struct Running {
    identity: Identity,
    name: String,
    job: Job,
}

impl State {
    fn job_of(&self, game: &AnyGame) -> Option<&Job> {
        let running = self.running.as_ref()?;
        (running.identity == Identity::of(game)).then_some(&running.job)
    }
}

/// A solve that has been granted. It counts as under way until it has been run or dropped.
#[must_use = "nothing is solved until this is run"]
pub struct Solve {
    solves: Arc<Solves>,
    shelved: Arc<Shelved>,
    job: Job,
}

impl Solve {
    /// Solves the game. [`table`](super::table) tells how far that has come, and how it ended.
    pub fn run(self) {
        let Self { shelved, job, .. } = &self;
        let solve = || on_own_threads(|| shelved.with_own_copy(|game| shelved.tables.make(game, job)));
        let failure = match catch_unwind(AssertUnwindSafe(solve)) {
            Ok(Ok(()) | Err(Error::Cancelled)) => None,
            Ok(Err(error)) => Some(error.to_string()),
            Err(_) => Some("the solve panicked; the server's terminal says where".into()),
        };
        lock(&self.solves.0).failure = failure.map(|reason| (Identity::of(&shelved.game), reason));
    }
}

impl Drop for Solve {
    fn drop(&mut self) {
        lock(&self.solves.0).running = None;
    }
}

impl Solves {
    /// Grants a solve of a game, unless that is already under way.
    pub(super) fn grant(self: &Arc<Self>, shelved: Arc<Shelved>, job: Job) -> Answer<Option<Solve>> {
        let (mut state, game) = (lock(&self.0), &shelved.game);
        if state.closed {
            return Err(Error::Cancelled.into());
        }
        if state.job_of(game).is_some() {
            return Ok(None);
        }
        if let Some(Running { name, .. }) = &state.running {
            return Err(Refusal::new(
                Cause::Busy,
                format!("`{name}` is being solved; wait for that, or cancel it"),
            ));
        }
        state.running =
            Some(Running { identity: Identity::of(game), name: game.name().into(), job: job.clone() });
        state.failure = None;
        Ok(Some(Solve { solves: self.clone(), shelved, job }))
    }

    pub(super) fn progress(&self, game: &AnyGame) -> Option<Progress> {
        lock(&self.0).job_of(game).map(Job::progress)
    }

    pub(super) fn failure(&self, game: &AnyGame) -> Option<String> {
        let (failed, reason) = lock(&self.0).failure.clone()?;
        (failed == Identity::of(game)).then_some(reason)
    }

    pub(super) fn cancel(&self, game: &AnyGame) {
        lock(&self.0).job_of(game).inspect(|job| job.cancel());
    }

    pub(super) fn close(&self) {
        let mut state = lock(&self.0);
        state.closed = true;
        state.running.iter().for_each(|running| running.job.cancel());
    }
}
