//! Work that gives its results a part at a time, and runs only a little ahead of whoever takes them.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Instant;

use pyo3::prelude::*;
use retrograde::{Error, Job, Result};

use crate::errors::RetrogradeError;
use crate::work::{Limits, on_worker};

/// A part, which becomes a Python object on the thread that takes it.
pub type Part = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;

#[pyclass(frozen, module = "retrograde._native")]
pub struct Stream {
    job: Job,
    limits: Limits,
    running: Mutex<Option<Running>>,
}

struct Running {
    parts: Receiver<Part>,
    thread: JoinHandle<PyResult<()>>,
    reported: Instant,
}

impl Running {
    fn join(self) -> PyResult<()> {
        drop(self.parts);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Stream {
    pub fn start(
        limits: Limits,
        is_in_python: bool,
        work: impl FnOnce(&Job, &(dyn Fn(Part) -> Result<()> + Sync)) -> Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (pool, job, (sender, parts)) = (limits.pool(is_in_python)?, limits.job(), mpsc::sync_channel(1));
        let own_job = job.clone();
        let send = move |part| sender.send(part).map_err(|_| Error::Cancelled);
        let run = move || pool.install(|| on_worker(is_in_python, || work(&own_job, &send)));
        let thread = std::thread::Builder::new().spawn(run)?;
        Ok(Self {
            job,
            limits,
            running: Mutex::new(Some(Running { parts, thread, reported: Instant::now() })),
        })
    }

    fn with_running<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Option<Running>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            work(&mut *self.running.lock().map_err(|_| RetrogradeError::new_err("the work has failed"))?)
        })
    }
}

#[pymethods]
impl Stream {
    /// The next part, or `None` after the last.
    fn take(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let part = self.with_running(py, |state| {
            let Some(running) = state else { return Ok(None) };
            match self.limits.wait(&running.parts, &self.job, &mut running.reported)? {
                None => state.take().map_or(Ok(()), Running::join).map(|()| None),
                part => Ok(part),
            }
        })?;
        part.map(|part| part(py)).transpose()
    }

    /// Stops the work, and waits until it has.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.job.cancel();
        self.with_running(py, |state| {
            // All that it has to say is that it was stopped.
            drop(state.take().map(Running::join));
            Ok(())
        })
    }
}
