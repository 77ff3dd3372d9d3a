//! The rules files that are served. They are read again for each request, so that a saved edit shows at once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::App;
use crate::api::Api;
use crate::error::{Error, Result};
use crate::registry::{Definition, Registry};
use crate::rules::{RulesFile, Source, is_file_name};
use crate::runtime::parallel::lock;
use crate::text::{normalise, quoted};

#[derive(Debug)]
pub(super) struct ServedFile {
    path: PathBuf,
    /// The file's name without its folder, which is nobody else's business.
    name: String,
    /// The last rules that worked. They keep a broken game's title and options on the page.
    sound: RulesFile,
    /// What was last read, or why nothing could be.
    seen: Result<Vec<Source>, String>,
    problem: Option<String>,
}

impl ServedFile {
    /// Reads a file that is to be served beside `others`.
    pub(super) fn open(path: &Path, others: &[Self]) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let refuse = |why: &str| Err(Error::Invalid(format!("{} cannot be served: {why}", quoted(&name))));
        let folded = |name: &str| normalise(name).to_lowercase();
        if folded(&name).contains(':') {
            return refuse("give the file alone, with no colon in its name; options are chosen on the page");
        }
        if !is_file_name(&name) {
            return refuse("the name of a rules file ends in .rules, and other games are always on the page");
        }
        if others.iter().any(|other| folded(&other.name) == folded(&name)) {
            return refuse("another of the files has that name, and the page calls a game by it");
        }
        // The first reading is for whoever starts the server, so its errors give the whole path.
        playable(&name, RulesFile::read(path)?)?;
        let sound = RulesFile::read_hiding_folders(path)?;
        Ok(Self { path: path.to_owned(), name, seen: Ok(sound.sources().to_vec()), sound, problem: None })
    }

    /// Reads the file again, and says whether it, or one that it extends, has changed.
    fn reread(&mut self) -> bool {
        let read = RulesFile::read_hiding_folders(&self.path);
        let seen = read.as_ref().map(|rules| rules.sources().to_vec()).map_err(Error::to_string);
        if seen == self.seen {
            return false;
        }
        self.seen = seen;
        match read.and_then(|rules| playable(&self.name, rules)) {
            Ok(rules) => (self.sound, self.problem) = (rules, None),
            Err(error) => self.problem = Some(error.to_string()),
        }
        true
    }
}

/// Some faults show only when the rules are spread over a board.
fn playable(name: &str, rules: RulesFile) -> Result<RulesFile> {
    Definition::from_rules(name, rules.clone()).build(&[], false).map(|_| rules)
}

/// The games of a server: its rules files, and then the program's own.
pub(super) struct Games {
    files: Option<Mutex<Vec<ServedFile>>>,
    others: Registry,
}

impl Games {
    pub(super) fn new(files: Vec<ServedFile>, others: Registry) -> (Self, Registry) {
        let registry = registry(&files, &others);
        (Self { files: (!files.is_empty()).then(|| Mutex::new(files)), others }, registry)
    }

    fn take_up_edits(&self, api: &Api) {
        let Some(mut files) = self.files.as_ref().map(lock) else { return };
        if files.iter_mut().map(ServedFile::reread).filter(|&has_changed| has_changed).count() > 0 {
            api.replace_games(registry(&files, &self.others));
        }
    }
}

fn registry(files: &[ServedFile], others: &Registry) -> Registry {
    let served =
        files.iter().map(|file| Definition::served(&file.name, file.sound.clone(), file.problem.clone()));
    served.chain(others.definitions().iter().cloned()).fold(Registry::new(), Registry::with)
}

/// Takes up any edits before a request is answered.
pub(super) async fn follow_edits(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    if app.games.files.is_some() {
        // After a panic there, which the terminal shows, the last rules still answer.
        let _ = tokio::task::spawn_blocking(move || app.games.take_up_edits(&app.api)).await;
    }
    next.run(request).await
}
