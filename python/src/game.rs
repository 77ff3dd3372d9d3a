//! Games and their positions.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::prelude::*;
use retrograde::analysis::{CountOptions, count};
use retrograde::games::built_in;
use retrograde::rules::{RulesFile, Source};
use retrograde::{AnyGame, AnyPosition, Definition, Player, Registry, SolveOptions, Store};

use crate::errors::{InvalidError, OrRaise};
use crate::table::Table;
use crate::work::Limits;

/// Every built-in game, as JSON.
#[pyfunction]
pub fn definitions() -> String {
    serde_json::json!(built_in().definitions()).to_string()
}

#[pyclass(frozen, module = "retrograde._native")]
pub struct Game(pub AnyGame);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, name: &str) -> PyResult<Self> {
        let game = py.detach(|| built_in().game(name)).or_raise()?;
        for warning in game.warnings() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(Self(game))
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

    fn start(&self) -> Position {
        Position::new(&self.0, self.0.start_position())
    }

    fn read(&self, text: &str) -> PyResult<Position> {
        Ok(Position::new(&self.0, self.0.read_position(text).or_raise()?))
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
        limits.run(py, |job| {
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
        let solution = limits.run(py, |job| store(tables).solve(&self.0, &options, job))?;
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
    let revision = if game.sources().is_empty() { "" } else { game.revision() };
    format!("{} {revision}", game.full_name())
}

fn store(folder: Option<PathBuf>) -> Store {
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

    /// The position for use with `game`, unless it is another game's.
    pub fn of(&self, game: &AnyGame) -> PyResult<AnyPosition> {
        if self.game.full_name() == game.full_name() {
            if game.sources().is_empty() || self.game.revision() == game.revision() {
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

    fn text(&self) -> String {
        self.game.write_position(&self.position)
    }

    fn board(&self) -> String {
        self.game.draw_board(&self.position)
    }

    fn svg(&self) -> Option<String> {
        self.game.draw_picture(&self.position).map(|picture| picture.svg())
    }

    fn identity(&self) -> (String, Cow<'_, [u8]>) {
        (identity(&self.game), self.game.identity(&self.position).into())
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

    fn moves(&self) -> Vec<String> {
        self.game.legal_moves(&self.position).into_iter().map(|legal| legal.text).collect()
    }

    fn play(&self, moves: &str) -> PyResult<Self> {
        let last = self.game.read_moves(&self.position, moves).or_raise()?.pop();
        Ok(Self::new(&self.game, last.map_or_else(|| self.position.clone(), |last| last.after)))
    }
}

fn player_number(player: Player) -> usize {
    player.index() + 1
}
