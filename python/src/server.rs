//! The web page, served from a thread of its own.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use pyo3::prelude::*;
use retrograde::games::built_in;
use retrograde::{Job, Registry, Result, server};

use crate::errors::{InvalidError, OrRaise};
use crate::game::{Game, store};
use crate::rules::{self, Live};
use crate::work::Limits;

#[pyclass(frozen, module = "retrograde._native")]
pub struct Server {
    #[pyo3(get)]
    url: String,
    /// What the page calls each game that was given, with its options.
    #[pyo3(get)]
    names: Vec<String>,
    job: Job,
    thread: Mutex<Option<JoinHandle<Result<()>>>>,
}

/// The games' families, or the built-in ones if there are none, and the name of each game there.
fn shelve(py: Python<'_>, games: &[PyRef<'_, Game>]) -> PyResult<(Registry, Vec<String>)> {
    let (mut registry, mut names) = (if games.is_empty() { built_in() } else { Registry::new() }, Vec::new());
    for Game(game) in games.iter().map(|game| &**game) {
        let mut definition = game.definition().clone();
        let options = game.name().strip_prefix(&definition.name).unwrap_or_default();
        if let Some(live) = Live::of(game) {
            // Instances of one class differ by what they were made with, and not by options.
            let numbered = (2..).map(|number| format!("{}-{number}", definition.name));
            let mut free = std::iter::once(definition.name.clone()).chain(numbered);
            let name = free.find(|name| registry.definition(name).is_err());
            definition = rules::definition(live.presenter(py).bind(py), name.as_deref())?;
        } else if let Some(file) = std::path::Path::new(&definition.name).file_name() {
            // Where a rules file lies is no business of the page.
            definition.name = file.to_string_lossy().into_owned();
        }
        let name = format!("{}{options}", definition.name);
        if registry.game_without_files(&name).is_ok_and(|known| known.revision() != game.revision()) {
            return Err(InvalidError::new_err(format!(
                "two different games are both called {}",
                definition.name
            )));
        }
        names.push(name);
        registry = registry.with(definition);
    }
    Ok((registry, names))
}

#[pymethods]
impl Server {
    #[new]
    fn new(
        py: Python<'_>,
        games: Vec<PyRef<'_, Game>>,
        address: (IpAddr, u16),
        allow_hosts: Vec<String>,
        tables: Option<PathBuf>,
        limits: Limits,
    ) -> PyResult<Self> {
        let (registry, names) = shelve(py, &games)?;
        let server = server::Server::bind(address.into()).or_raise()?;
        let server = allow_hosts.iter().fold(server, |server, name| server.allow_host(name));
        let (url, job) = (server.url(), limits.job());
        let own_job = job.clone();
        let thread =
            std::thread::Builder::new().spawn(move || server.run(registry, store(tables), &own_job))?;
        Ok(Self { url, names, job, thread: Mutex::new(Some(thread)) })
    }

    fn is_running(&self) -> bool {
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner);
        thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Stops, once the work in hand has.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.job.cancel();
        let Some(thread) = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take() else {
            return Ok(());
        };
        py.detach(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)).or_raise()
    }
}
