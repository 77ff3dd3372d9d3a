//! Games and their positions.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::prelude::*;
use retrograde::analysis::{CountOptions, count};
use retrograde::games::built_in;
use retrograde::rules::{RulesFile, Source};
use retrograde::{AnyGame, AnyPosition, Definition, Player, Registry, SolveOptions, Store};

use crate::errors::{InvalidError, OrRaise, guarded};
use crate::rules::{self, Live, Node};
use crate::table::Table;
use crate::work::Limits;

/// Every built-in game, as JSON.
#[pyfunction]
pub fn definitions() -> String {
    serde_json::json!(built_in().definitions()).to_string()
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct Game(pub AnyGame);

impl Game {
    fn warned(py: Python<'_>, game: AnyGame) -> PyResult<Self> {
        for warning in game.warnings() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(Self(game))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, name: &str) -> PyResult<Self> {
        Self::warned(py, py.detach(|| built_in().game(name)).or_raise()?)
    }

    /// The game called `name`, from the text of the rules file `family`. No file is read.
    #[staticmethod]
    fn from_text(py: Python<'_>, name: &str, family: &str, text: &str) -> PyResult<Self> {
        let build = || {
            let definition = Definition::from_rules(family, RulesFile::parse(Source::new(family, text))?);
            Registry::new().with(definition).game_without_files(name)
        };
        Self::warned(py, py.detach(build).or_raise()?)
    }

    /// The game of a `retrograde._presenter.Presenter`. `options` begins with a colon, if there are any.
    #[staticmethod]
    fn from_python(presenter: &Bound<'_, PyAny>, options: &str) -> PyResult<Self> {
        let definition = rules::definition(presenter, None)?;
        let name = format!("{}{options}", definition.name);
        Registry::new().with(definition).game(&name).map(Self).or_raise()
    }

    /// What `from_python` was given, if that made the game.
    fn presenter(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        Live::of(&self.0).map(|live| live.presenter(py))
    }

    /// A position of a game written in Python, from the game's own value.
    fn wrap(&self, own: Bound<'_, PyAny>) -> PyResult<Position> {
        Ok(Position::new(&self.0, Live::required(&self.0)?.wrap(own)?))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn full_name(&self) -> &str {
        self.0.full_name()
    }

    #[getter]
    fn identity(&self) -> String {
        identity(&self.0)
    }

    /// Its family's name, and the name and text of its rules file and of each that this extends.
    fn sources(&self) -> (&str, Vec<(&str, &str)>) {
        let sources = self.0.sources().iter().map(|source| (&*source.name, &*source.text));
        (&self.0.definition().name, sources.collect())
    }

    /// The game called `name`, from what `sources` gave. No file is read.
    #[staticmethod]
    fn from_sources(name: &str, family: &str, sources: Vec<(String, String)>) -> PyResult<Self> {
        let sources = sources.iter().map(|(name, text)| Source::new(name, text));
        let file = RulesFile::from_sources(sources.collect()).or_raise()?;
        Registry::new()
            .with(Definition::from_rules(family, file))
            .game_without_files(name)
            .map(Self)
            .or_raise()
    }

    fn start(&self) -> PyResult<Position> {
        guarded(|| Position::new(&self.0, self.0.start_position()))
    }

    fn read(&self, text: &str) -> PyResult<Position> {
        Ok(Position::new(&self.0, guarded(|| self.0.read_position(text))?.or_raise()?))
    }

    fn count(
        &self,
        py: Python<'_>,
        position: Option<&Position>,
        plies: Option<u32>,
        out: Option<PathBuf>,
        limits: Limits,
    ) -> PyResult<String> {
        let mut options = CountOptions::default();
        options.position = position.map(|position| position.of(&self.0)).transpose()?;
        options.plies = plies;
        limits.run(py, &self.0, |job| {
            let count = count(&self.0, &options, job)?;
            out.map(|folder| count.report().write_to(folder)).transpose()?;
            Ok(serde_json::json!(count).to_string())
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        root: Option<&Position>,
        out: Option<PathBuf>,
        force: bool,
        tables: Option<PathBuf>,
        limits: Limits,
    ) -> PyResult<Table> {
        let mut options = SolveOptions::default();
        options.root = root.map(|root| root.of(&self.0)).transpose()?;
        (options.out, options.force) = (out, force);
        let store = store(tables);
        if let Some(live) = Live::of(&self.0).filter(|_| root.is_none() && !self.0.is_scored()) {
            return Ok(Table::new(
                self.0.clone(),
                rules::solve(py, &self.0, live, &store, &options, &limits)?,
            ));
        }
        let solution = limits.run(py, &self.0, |job| store.solve(&self.0, &options, job))?;
        Ok(Table::new(self.0.clone(), solution))
    }

    fn find(&self, py: Python<'_>, tables: Option<PathBuf>) -> PyResult<Option<Table>> {
        let found = py.detach(|| store(tables).find(&self.0)).or_raise()?;
        Ok(found.map(|solution| Table::new(self.0.clone(), solution)))
    }

    fn open(&self, py: Python<'_>, path: PathBuf) -> PyResult<Table> {
        Ok(Table::new(self.0.clone(), py.detach(|| self.0.open_table(&path)).or_raise()?))
    }
}

/// What games of the same rules share. A rules file may have changed under its name.
fn identity(game: &AnyGame) -> String {
    format!("{} {}", game.full_name(), if is_built_in(game) { "" } else { game.revision() })
}

fn is_built_in(game: &AnyGame) -> bool {
    game.sources().is_empty() && Live::of(game).is_none()
}

pub fn store(folder: Option<PathBuf>) -> Store {
    folder.map_or_else(Store::per_user, Store::new)
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct Position {
    game: AnyGame,
    position: AnyPosition,
}

impl Position {
    pub fn new(game: &AnyGame, position: AnyPosition) -> Self {
        Self { game: game.clone(), position }
    }

    fn node(&self) -> Option<&Node> {
        Live::of(&self.game).map(|_| &**self.position.of::<Live>())
    }

    /// The position for use with `game`, unless it is another game's.
    pub fn of(&self, game: &AnyGame) -> PyResult<AnyPosition> {
        if self.game.full_name() == game.full_name() {
            if is_built_in(game) || self.game.revision() == game.revision() {
                return Ok(self.position.clone());
            }
            return Err(InvalidError::new_err(format!("the position is of other rules of {}", game.name())));
        }
        Err(InvalidError::new_err(format!("the position is of {}, not {}", self.game.name(), game.name())))
    }
}

#[pymethods]
impl Position {
    fn game(&self) -> Game {
        Game(self.game.clone())
    }

    fn text(&self) -> PyResult<String> {
        guarded(|| self.game.write_position(&self.position))
    }

    fn board(&self) -> PyResult<String> {
        guarded(|| self.game.draw_board(&self.position))
    }

    fn svg(&self) -> PyResult<Option<String>> {
        guarded(|| self.game.draw_picture(&self.position).map(|picture| picture.svg()))
    }

    fn identity(&self) -> (String, Cow<'_, [u8]>) {
        let own = self.node().map(|node| node.identity().into());
        (identity(&self.game), own.unwrap_or_else(|| self.game.identity(&self.position).into()))
    }

    /// In a game written in Python, the game's own value.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Live::required(&self.game).map(|_| self.position.of::<Live>().own(py).clone())
    }

    fn player(&self) -> usize {
        player_number(self.game.player_to_move(&self.position))
    }

    fn finished(&self) -> bool {
        self.game.result(&self.position).is_some()
    }

    fn winner(&self) -> Option<usize> {
        self.game.result(&self.position)?.winner().map(player_number)
    }

    fn moves(&self) -> PyResult<Vec<String>> {
        guarded(|| self.game.legal_moves(&self.position).into_iter().map(|legal| legal.text).collect())
    }

    /// A typed move as the game writes it.
    fn read_move(&self, word: &str) -> PyResult<String> {
        Ok(guarded(|| self.game.read_move(&self.position, word))?.map_err(InvalidError::new_err)?.text)
    }

    fn play(&self, moves: &str) -> PyResult<Self> {
        let last = guarded(|| self.game.read_moves(&self.position, moves))?.or_raise()?.pop();
        Ok(Self::new(&self.game, last.map_or_else(|| self.position.clone(), |last| last.after)))
    }
}

fn player_number(player: Player) -> usize {
    player.index() + 1
}
