//! Long work: off the GIL, with its progress reported, and stopped by Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use retrograde::{AnyGame, Job, Result};

use crate::errors::{OrRaise, TooLargeError, guarded};
use crate::rules::{Hold, Live};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
pub const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// The threads and the bytes of memory that work may use, each by default all that there is, and
/// the function that is told how far it has come.
#[derive(FromPyObject)]
pub struct Limits(Option<usize>, Option<u64>, Option<Py<PyAny>>);

impl Limits {
    pub fn job(&self) -> Job {
        self.1.map_or_else(Job::new, Job::with_memory)
    }

    pub fn report(&self, py: Python<'_>, stage: &str, done: u64, total: Option<u64>) -> PyResult<()> {
        self.2.iter().try_for_each(|report| report.call1(py, (stage, done, total)).map(drop))
    }

    /// A pool of the work's own, because the threads of a lasting one would be missing after a fork.
    /// A game written in Python has one thread, since more would only contend for the GIL.
    pub fn pool(&self, is_in_python: bool) -> PyResult<ThreadPool> {
        let threads = if is_in_python { 1 } else { self.0.unwrap_or(0) };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| TooLargeError::new_err(format!("cannot start threads: {error}")))
    }

    /// Does work on a game on other threads, since Python handles signals only on the one that called.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        game: &AnyGame,
        work: impl FnOnce(&Job) -> Result<T> + Send,
    ) -> PyResult<T> {
        let job = self.job();
        let _hold = Hold::on(game, Some(&job));
        self.run_as(py, &job, Live::of(game).is_some(), work)
    }

    pub fn run_as<T: Send>(
        &self,
        py: Python<'_>,
        job: &Job,
        is_in_python: bool,
        work: impl FnOnce(&Job) -> Result<T> + Send,
    ) -> PyResult<T> {
        let pool = self.pool(is_in_python)?;
        let finished = py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(on_worker(is_in_python, || work(job)))));
                self.wait(&receiver, job, &mut Instant::now())
            })
        })?;
        finished.expect("the scope passes on a panic")
    }

    /// The next message, unless the sender has gone. Call it without the GIL. Ctrl-C cancels the job, and so does
    /// an exception in reporting progress.
    pub fn wait<T>(&self, receiver: &Receiver<T>, job: &Job, reported: &mut Instant) -> PyResult<Option<T>> {
        loop {
            let received = receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS);
            let attend = |py: Python<'_>| {
                py.check_signals()?;
                let progress = job.progress();
                if reported.elapsed() < BETWEEN_REPORTS || progress.stage.is_empty() {
                    return Ok(());
                }
                *reported = Instant::now();
                self.report(py, &progress.stage, progress.done, progress.total)
            };
            Python::attach(attend).inspect_err(|_| job.cancel())?;
            if !matches!(received, Err(RecvTimeoutError::Timeout)) {
                return Ok(received.ok());
            }
        }
    }
}

/// Does work on a thread that Python did not start.
pub fn on_worker<T: Send>(is_in_python: bool, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let work = || guarded(work)?.or_raise();
    // Python's record of the thread then lasts, and is not made anew for each call of the game.
    if is_in_python { Python::attach(|py| py.detach(work)) } else { work() }
}
