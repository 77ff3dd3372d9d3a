//! Where requests do their work. Each [`Effort`] has a queue and a few threads of its own, so that a quick
//! request never waits behind a long one. Work stops when its client goes away.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::App;
use super::refusal::HttpRefusal;
use crate::api::{Answer, Api, Cause, Effort, PositionRequest, Refusal};
use crate::runtime::Job;
use crate::runtime::parallel::on_own_threads;

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const LONGEST_WORK: Duration = Duration::from_secs(120);
const SEARCHES_AT_ONCE: usize = 2;

/// The turns of each [`Effort`], in its order.
pub(super) struct Queues([Arc<Semaphore>; 3]);

impl Queues {
    pub(super) fn new() -> Self {
        let at_once = [rayon::current_num_threads().max(4), SEARCHES_AT_ONCE, 1];
        Self(at_once.map(|count| Arc::new(Semaphore::new(count))))
    }
}

struct CancelOnDrop(Job);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The refusal for a panic, or for an exception in a game written in Python.
fn fault(panic: Box<dyn Any + Send>) -> Refusal {
    let said = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    Refusal::new(Cause::Fault, said.unwrap_or("panicked"))
}

impl App {
    /// Does some work when its turn comes.
    pub(super) async fn queue<T: Send + 'static>(
        self: &Arc<Self>,
        effort: Effort,
        work: impl FnOnce(&Api, &Job) -> Answer<T> + Send + 'static,
    ) -> Result<T, HttpRefusal> {
        let turn = self.queues.0[effort as usize].clone().acquire_owned();
        let Ok(Ok(turn)) = timeout(LONGEST_WAIT, turn).await else {
            let reason = "the server is busy with other requests of this kind; try again shortly";
            return Err(Refusal::new(Cause::Busy, reason).into());
        };
        let (app, job) = (self.clone(), self.api.job());
        let _guard = CancelOnDrop(job.clone());
        let task = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let work = || work(&app.api, &job);
            if effort == Effort::Long { on_own_threads(work) } else { work() }
        });
        let answer = match timeout(LONGEST_WORK, task).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(failed)) => {
                Err(fault(failed.try_into_panic().unwrap_or_else(|failed| Box::new(failed.to_string()))))
            }
            Err(_) => Err(Refusal::new(
                Cause::OutOfReach,
                format!(
                    "this takes longer than the {} s that a request may; the command line has no such limit",
                    LONGEST_WORK.as_secs()
                ),
            )),
        };
        Ok(answer?)
    }

    /// Finds out how much work a request is, and answers it in that queue.
    pub(super) async fn queue_by<R: Send + 'static, T: Send + 'static>(
        self: &Arc<Self>,
        effort: fn(&R, &Api) -> Answer<Effort>,
        request: R,
        answer: fn(&Api, &R, &Job) -> Answer<T>,
    ) -> Result<T, HttpRefusal> {
        let (effort, request) =
            self.queue(Effort::Quick, move |api, _| Ok((effort(&request, api)?, request))).await?;
        self.queue(effort, move |api, job| answer(api, &request, job)).await
    }

    /// Answers a request that needs only the rules and the table.
    pub(super) async fn look_up<T: Send + 'static>(
        self: &Arc<Self>,
        request: PositionRequest,
        answer: fn(&Api, &PositionRequest) -> Answer<T>,
    ) -> Result<T, HttpRefusal> {
        let answer = move |api: &Api, request: &_| {
            catch_unwind(AssertUnwindSafe(|| answer(api, request))).map_err(fault)?
        };
        // In a game small enough to be solved, the work costs less than handing it to another thread.
        if !request.has_rules() && self.api.has_open_table(request.game()) {
            return Ok(answer(&self.api, &request)?);
        }
        self.queue(Effort::Quick, move |api, _| answer(api, &request)).await
    }
}
