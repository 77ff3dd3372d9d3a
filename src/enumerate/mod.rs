//! Counting the reachable positions by breadth-first search, a position or a bit set at a time.

mod enumeration;
mod folding;
mod frontier;
mod random_play;
mod sets;
mod swept;
mod visitor;
mod walk;

pub use enumeration::{Enumeration, PlyCounts};
use visitor::Visitor;
use walk::walk_from;

use crate::error::Result;
use crate::game::{AnyPosition, Game};
use crate::probe::Solution;
use crate::runtime::{IS_BROWSER, Job, not_in_a_browser};

/// What to count on a walk.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Walk<'a> {
    /// Stop at the positions first reached after this many plies.
    pub most_plies: Option<u32>,
    /// Fail with [`Error::TooLarge`](crate::Error::TooLarge) once more positions than this are to be visited.
    pub most_visits: Option<u64>,
    /// Count finished positions too, which takes longer.
    pub finished: bool,
    /// Tally the live positions by their values in this table.
    pub solution: Option<&'a Solution>,
}

impl Default for Walk<'_> {
    fn default() -> Self {
        Self { most_plies: None, most_visits: None, finished: true, solution: None }
    }
}

/// Forward walks, which need no table. Every [`Game`] has them.
pub trait Enumerate {
    /// Counts what `walk` asks for, among the positions reachable from `root`.
    fn enumerate_with(&self, root: &AnyPosition, walk: Walk, job: &Job) -> Result<Enumeration>;

    /// Counts all the positions reachable from `root`, live and finished.
    fn enumerate(&self, root: &AnyPosition, job: &Job) -> Result<Enumeration> {
        self.enumerate_with(root, Walk::default(), job)
    }

    /// Like [`Enumerate::enumerate_with`] and a table, but a bit set at a time. `None` unless the table is dense and the
    /// game offers [`SetImages`](crate::game::capability::SetImages). A large game's moves are counted only `with_moves`.
    #[doc(hidden)]
    fn enumerate_by_sets(
        &self,
        root: &AnyPosition,
        solution: &Solution,
        with_moves: bool,
        job: &Job,
    ) -> Result<Option<Enumeration>>;

    /// Like [`Enumerate::enumerate_with`] from the start and for all plies, but by row sweeps. `None` if they cannot do it.
    #[doc(hidden)]
    fn enumerate_by_sweeps(
        &self,
        finished: bool,
        solution: Option<&Solution>,
        job: &Job,
    ) -> Result<Option<Enumeration>>;

    /// See [`Game::symmetry_text`].
    #[doc(hidden)]
    fn symmetry_in_words(&self) -> Option<String>;

    /// Under uniformly random moves, the chance by ply that the game then ends in a win, loss or
    /// draw for the player to move at `root`. `None` if some games last over `most_plies`.
    #[doc(hidden)]
    fn random_endings(&self, root: &AnyPosition, most_plies: u32, job: &Job)
    -> Result<Option<Vec<[f64; 3]>>>;
}

impl<G: Game> Enumerate for G {
    fn enumerate_with(&self, root: &AnyPosition, walk: Walk, job: &Job) -> Result<Enumeration> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        walk.solution.map(|solution| solution.evaluate(root)).transpose()?;
        let root = root.of::<G>();
        let visitor = Visitor::new(self, root, walk.finished);
        walk_from(visitor.entry(root), &visitor, walk, job)
    }

    fn enumerate_by_sets(
        &self,
        root: &AnyPosition,
        solution: &Solution,
        with_moves: bool,
        job: &Job,
    ) -> Result<Option<Enumeration>> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        sets::walk(self, root.of::<G>(), solution, with_moves, job)
    }

    fn enumerate_by_sweeps(
        &self,
        finished: bool,
        solution: Option<&Solution>,
        job: &Job,
    ) -> Result<Option<Enumeration>> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        swept::walk(self, finished, solution, job)
    }

    fn symmetry_in_words(&self) -> Option<String> {
        self.symmetry_text()
    }

    fn random_endings(
        &self,
        root: &AnyPosition,
        most_plies: u32,
        job: &Job,
    ) -> Result<Option<Vec<[f64; 3]>>> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        random_play::endings(self, root.of::<G>(), most_plies, job)
    }
}
