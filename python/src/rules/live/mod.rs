//! A game written in Python, as a [`Game`] that calls Python for each question.

mod memory;
mod node;
mod picture;

use std::any::Any;
use std::collections::{HashSet, VecDeque};
use std::panic::resume_unwind;
use std::sync::Arc;

use pyo3::prelude::*;
use retrograde::game::capability::Offers;
use retrograde::game::picture::Picture;
use retrograde::{AnyGame, AnyPosition, Definition, Error, Game, Job, Outcome, Player, Result};

use super::methods::{Rules, stuck};
use crate::errors::{InvalidError, TooLargeError};
pub use memory::Hold;
use memory::Memory;
pub use node::Node;

const TOO_MANY: &str = "the positions of this game, which is written in Python, do not fit in memory";

/// The family of a `Presenter`'s game. One that is to be served has the name given, and its exceptions are printed.
pub fn definition(presenter: &Bound<'_, PyAny>, served_as: Option<&str>) -> PyResult<Definition> {
    let text = |name: &str| presenter.getattr(name)?.extract::<String>();
    let rules: Arc<Rules> = Arc::new(presenter.getattr("checked")?.extract()?);
    let (revision, is_served) = (rules.revision.clone(), served_as.is_some());
    let has_heuristic = presenter.getattr("has_heuristic")?.extract()?;
    let shared = Arc::new(presenter.clone().unbind());
    let build = move |_: &_| {
        let (rules, presenter) = (rules.clone(), shared.clone());
        Ok(Live { rules, presenter, has_heuristic, is_served, memory: Arc::default() }.into())
    };
    let definition = Definition::new(served_as.unwrap_or(&text("name")?), build)
        .revision(revision)
        .titled(&*text("title")?, &*text("summary")?);
    let paragraphs: Vec<String> = presenter.getattr("paragraphs")?.extract()?;
    Ok(paragraphs.iter().fold(definition, |definition, paragraph| definition.rule(&**paragraph)))
}

pub struct Live {
    pub(super) rules: Arc<Rules>,
    /// A `retrograde._presenter.Presenter`, which has the notation and the picture.
    presenter: Arc<Py<PyAny>>,
    has_heuristic: bool,
    is_served: bool,
    memory: Arc<Memory>,
}

impl Live {
    pub fn of(game: &AnyGame) -> Option<&Self> {
        game.family_parameters()?.downcast_ref()
    }

    pub fn required(game: &AnyGame) -> PyResult<&Self> {
        Self::of(game)
            .ok_or_else(|| InvalidError::new_err(format!("{} is not written in Python", game.name())))
    }

    pub fn presenter(&self, py: Python<'_>) -> Py<PyAny> {
        self.presenter.clone_ref(py)
    }

    pub fn wrap(&self, own: Bound<'_, PyAny>) -> PyResult<AnyPosition> {
        self.node(own).map(AnyPosition::new)
    }

    fn node(&self, own: Bound<'_, PyAny>) -> PyResult<Arc<Node>> {
        Node::new(&self.rules, own).map(Arc::new)
    }

    /// Calls Python. An exception unwinds as far as [`guarded`](crate::errors::guarded), or fails a server's request.
    fn ask<T>(&self, question: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        Python::attach(question).unwrap_or_else(|error| {
            if self.is_served {
                Python::attach(|py| error.display(py));
                resume_unwind(Box::new(error.to_string()));
            }
            resume_unwind(Box::new(error))
        })
    }

    fn present<T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>>(&self, method: &str, node: &Node) -> T {
        self.ask(|py| self.presenter.bind(py).call_method1(method, (node.own(py),))?.extract())
    }

    fn own_moves<'a>(&self, node: &'a Node) -> &'a [Py<PyAny>] {
        let list = |py: Python<'_>| {
            let moves = self.rules.moves.bind(py).call1((node.own(py),))?.try_iter()?;
            let moves: Vec<_> = moves.map(|legal| legal.map(Bound::unbind)).collect::<PyResult<_>>()?;
            if moves.is_empty() { Err(stuck(node.own(py))) } else { Ok(moves) }
        };
        node.moves.get_or(|| self.ask(list))
    }

    /// The key of the canonical form, in a game that has those.
    fn form<'a>(&self, node: &'a Node) -> Option<&'a [u8]> {
        let canonical = self.rules.canonical.as_ref()?;
        let encode = |py: Python<'_>| {
            let (form, mut key) = (canonical.bind(py).call1((node.own(py),))?, Vec::new());
            self.rules.encoder.get().write(&form, &mut key).map(|()| key)
        };
        Some(node.class.get_or(|| self.ask(encode)))
    }

    /// Meets every position that can follow `root`, so that each key of a table leads back to one.
    pub fn recall(&self, root: &AnyPosition, job: &Job) -> Result<()> {
        let (mut seen, mut waiting) = (HashSet::new(), VecDeque::new());
        let mut meet = |node: Arc<Node>, waiting: &mut VecDeque<_>| {
            if node.outcome.is_none() && seen.insert(self.canonical(&node)) {
                // Whatever was asked before, the same position then stands for the class.
                self.memory.replace(&self.canonical(&node), &node.own);
                waiting.push_back(node);
            }
        };
        job.begin("Finding the positions", None);
        meet(root.of::<Self>().clone(), &mut waiting);
        while let Some(node) = waiting.pop_front() {
            self.moves(&node, |chosen| meet(self.play(&node, chosen), &mut waiting));
            job.advance(1)?;
            if self.memory.has_overflowed() {
                return Err(Error::TooLarge(TOO_MANY.into()));
            }
        }
        Ok(())
    }
}

impl Game for Live {
    type Position = Arc<Node>;
    /// A place in the list of legal moves.
    type Move = u32;
    type Key = Vec<u8>;

    fn start(&self) -> Arc<Node> {
        self.ask(|py| self.node(self.rules.start.bind(py).call0()?))
    }

    fn to_move(&self, node: &Arc<Node>) -> Player {
        node.mover
    }

    fn moves(&self, node: &Arc<Node>, visit: impl FnMut(u32)) {
        (0..self.own_moves(node).len() as u32).for_each(visit);
    }

    fn play(&self, node: &Arc<Node>, chosen: u32) -> Arc<Node> {
        let chosen = &self.own_moves(node)[chosen as usize];
        self.ask(|py| self.node(self.rules.play.bind(py).call1((node.own(py), chosen))?))
    }

    fn outcome(&self, node: &Arc<Node>) -> Option<Outcome> {
        node.outcome
    }

    fn key(&self, node: &Arc<Node>) -> Vec<u8> {
        self.memory.keep(node.key(), &node.own);
        node.key().to_vec()
    }

    fn position(&self, key: &Vec<u8>) -> Arc<Node> {
        // A solve that goes on from a checkpoint has keys that this process has not met.
        let found = self.memory.find(key).or_else(|| {
            self.recall(&AnyPosition::new(self.start()), &Job::new())
                .ok()
                .and_then(|()| self.memory.find(key))
        });
        self.ask(|py| {
            let own = found.ok_or_else(|| TooLargeError::new_err(TOO_MANY))?;
            Ok(Arc::new(Node::new(&self.rules, own.bind(py).clone())?.standing_for(key)))
        })
    }

    fn canonical(&self, node: &Arc<Node>) -> Vec<u8> {
        // No table holds a finished position, and its form may be that of a live one.
        let Some(form) = node.outcome.is_none().then(|| self.form(node)).flatten() else {
            return self.key(node);
        };
        self.memory.keep(form, &node.own);
        form.to_vec()
    }

    fn class_key(&self, node: &Arc<Node>) -> Vec<u8> {
        self.form(node).unwrap_or(node.identity()).to_vec()
    }

    fn move_text(&self, node: &Arc<Node>, chosen: u32) -> String {
        let write = || {
            let moves = self.own_moves(node);
            self.ask(|py| {
                self.presenter.bind(py).call_method1("move_texts", (node.own(py), moves))?.extract()
            })
        };
        node.move_texts.get_or(write)[chosen as usize].clone()
    }

    fn position_text(&self, node: &Arc<Node>) -> String {
        self.present("position_text", node)
    }

    fn parse_position(&self, text: &str) -> Result<Arc<Node>, String> {
        // Whatever the game's methods raise on a typed position, the position is at fault.
        Python::attach(|py| {
            let node = self
                .presenter
                .bind(py)
                .call_method1("parse_position", (text,))
                .and_then(|own| self.node(own));
            node.map_err(|error| error.value(py).to_string())
        })
    }

    fn board_text(&self, node: &Arc<Node>) -> String {
        self.present("board_text", node)
    }

    fn picture(&self, node: &Arc<Node>) -> Option<Picture> {
        let moves = if node.outcome.is_none() { self.own_moves(node) } else { &[] };
        let drawn: Option<picture::Drawn> =
            self.ask(|py| self.presenter.bind(py).call_method1("picture", (node.own(py), moves))?.extract());
        drawn.map(|drawn| drawn.into_picture(|chosen| self.move_text(node, chosen)))
    }

    fn is_impartial(&self) -> bool {
        self.rules.impartial
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        if let Some(margin) = &self.rules.margin {
            offers.scores(|node| self.ask(|py| margin.bind(py).call1((node.own(py),))?.extract()));
        }
    }

    fn heuristic(&self, node: &Arc<Node>) -> i32 {
        if self.has_heuristic { self.present("heuristic", node) } else { 0 }
    }

    fn full_name(&self) -> Option<String> {
        Some(self.rules.name.clone())
    }

    fn family(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
