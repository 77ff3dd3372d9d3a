//! Where requests do their work. Each kind has a few threads of its own, so that a quick request never
//! waits behind a long one, and work stops when its client goes away.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::refusal::Refusal;
use crate::error::{Error, Result};
use crate::runtime::Job;

/// How long a request waits for its turn.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_WORK: Duration = Duration::from_secs(120);
const SEARCHES_AT_ONCE: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Lane {
    /// Rules and table look-ups.
    Quick,
    Search,
    /// Reports and strategies.
    Long,
}

pub(super) struct Lanes {
    turns: [Arc<Semaphore>; 3],
    memory: u64,
}

struct CancelOnDrop(Job);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lanes {
    pub(super) fn new(memory: u64) -> Self {
        let at_once = [rayon::current_num_threads().max(4), SEARCHES_AT_ONCE, 1];
        Self { turns: at_once.map(|count| Arc::new(Semaphore::new(count))), memory }
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(Ok(turn)) = timeout(PATIENCE, self.turns[lane as usize].clone().acquire_owned()).await else {
            let reason = "the server is busy with other requests of this kind; try again shortly";
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        };
        // Half, since a solve may be running beside it.
        let job = Job::with_memory(self.memory / 2);
        let _guard = CancelOnDrop(job.clone());
        let task = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            if matches!(lane, Lane::Long) { on_own_threads(|| work(&job)) } else { work(&job) }
        });
        match timeout(LONGEST_WORK, task).await {
            Ok(Ok(result)) => Ok(result?),
            Ok(Err(panic)) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
            Err(_) => Err(Refusal::from(Error::TooLarge(format!(
                "this takes longer than the {} s that a request may; the command line has no such limit",
                LONGEST_WORK.as_secs()
            )))),
        }
    }
}

/// Runs long parallel work without filling the shared rayon pool, which searches and look-ups need.
pub(super) fn on_own_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    pool.map_err(|error| Error::TooLarge(format!("cannot start threads: {error}")))?.install(work)
}
