//! Strong solving by retrograde analysis: the engines, and the choice between them.
//!
//! An engine gives every position its value by working backward from the ends of the game, a tier at a time.
//! [`Engine::Explored`] first finds the reachable positions, and [`Engine::Indexed`] takes them from the game's index.
//! [`Engine::Swept`] numbers them by the game's rewrite rules, and solves whole rows of them at once.

mod engine_state;
mod explored;
mod indexed;
mod plan;
mod reexports;
mod sample;
mod sets;
mod size_estimate;
mod snapshot;
mod states;
mod swept;
mod wavefront;
mod workspace;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

pub use plan::Plan;
pub use reexports::*;

use crate::error::{Error, Result};
use crate::game::capability::{Scoring, covered_number, index_tiers};
use crate::game::fault::broken;
use crate::game::{AnyPosition, Game};
use crate::rows::RowGame;
use crate::runtime::Job;
use crate::table::{Header, Layout, Subject};

/// A way to solve a game. All give the same value to every reachable position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Discovers the reachable positions, then works backward; for any game
    Explored,
    /// Solves every number of the game's index, which needs no keys
    Indexed,
    /// Sweeps rows of positions with vector instructions; for a game with rewrite rules
    Swept,
}

impl Engine {
    /// The layout of the tables that the engine writes.
    pub fn layout(self) -> Layout {
        match self {
            Self::Explored => Layout::Sorted,
            Self::Indexed => Layout::Dense,
            Self::Swept => Layout::Rows,
        }
    }
}

/// How to solve. The default solves from the start with the best engine, and reuses a sound table.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Solve from this position instead of the start. The indexed engine solves all of its index anyway,
    /// and is not chosen for a position outside that. Sweeps solve the whole game, and are chosen for the start alone.
    pub root: Option<AnyPosition>,
    /// Use this engine.
    pub engine: Option<Engine>,
    /// Solve even if there is a sound table, and replace whatever file is in the way.
    pub force: bool,
    /// Write the table here instead of in the folder of tables.
    pub out: Option<PathBuf>,
    /// Write a checkpoint this often. By default it is as often as costs a twentieth of the time, and at most every 5 seconds.
    pub checkpoint_every: Option<Duration>,
}

/// The engines, compiled for each game. Every [`Game`] has them; a [`Store`](crate::Store) runs them.
pub trait Solve {
    /// The engine that would be used.
    fn engine(&self, options: &SolveOptions) -> Result<Engine>;

    /// Estimates of what solving would take, with the job's memory and ranks.
    fn plan(&self, options: &SolveOptions, job: &Job) -> Result<Plan>;

    /// Solves into the file at `path`. `root` is
    /// the text of the options' root, unless the table will cover the start. The finished file must pass `accept`.
    #[doc(hidden)]
    fn solve_into(
        &self,
        path: &Path,
        subject: Subject,
        root: Option<String>,
        options: &SolveOptions,
        job: &Job,
        accept: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<()>;
}

impl<G: Game> Solve for G {
    fn engine(&self, options: &SolveOptions) -> Result<Engine> {
        let root = options.root.as_ref().map(AnyPosition::of::<G>);
        match options.engine {
            Some(Engine::Indexed | Engine::Swept) if Scoring::of(self).is_some() => {
                Err(Error::invalid("this game has scores, which only the explored engine finds"))
            }
            Some(Engine::Indexed) if index_tiers(self).is_none() => Err(Error::invalid(
                "this game does not number its positions, so it needs the explored engine",
            )),
            Some(Engine::Swept) if RowGame::of(self).is_none() => Err(Error::invalid(
                "this game cannot be swept: it has no rewrite rules, or half of its board has too many patterns to list",
            )),
            Some(asked) => Ok(asked),
            None => {
                let is_whole = root.is_none_or(|root| self.key(root) == self.key(&self.start()));
                let may_sweep = is_whole && !needs_exploring(self);
                Ok(if may_sweep && swept::pays(self) {
                    Engine::Swept
                } else {
                    engine_by_position(self, root)
                })
            }
        }
    }

    fn plan(&self, options: &SolveOptions, job: &Job) -> Result<Plan> {
        let root = options.root.as_ref().map(AnyPosition::of::<G>);
        plan::estimate(self, engine_that_fits(self, options, job)?, root, job)
    }

    fn solve_into(
        &self,
        path: &Path,
        Subject { rules, revision, sources }: Subject,
        root: Option<String>,
        options: &SolveOptions,
        job: &Job,
        accept: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<()> {
        let origin = options.root.as_ref().filter(|_| root.is_some()).map(AnyPosition::of::<G>);
        let is_too_long = Cell::new(false);
        let solve_by = |engine: Engine| {
            if engine == Engine::Indexed
                && !is_in_index(self, &self.start(), &index_tiers(self).unwrap_or_default())
            {
                let fault =
                    "the index does not give the position back from its number: `unrank` must undo `rank`";
                return Err(broken(self, &self.start(), fault));
            }
            if job.ranks.is_first() {
                plan::refuse_if_too_large(self, engine, origin, path, job)?;
            }
            let (rules, revision, root, sources) =
                (rules.clone(), revision.clone(), root.clone(), sources.clone());
            let scored = Scoring::of(self).is_some();
            let header = Header { rules, revision, layout: engine.layout(), root, scored, sources };
            workspace::make_table(
                path,
                &header,
                options.checkpoint_every,
                job,
                accept,
                &|work| match engine {
                    Engine::Explored => {
                        explored::solve(self, &origin.cloned().unwrap_or_else(|| self.start()), work)
                    }
                    Engine::Indexed => indexed::solve(self, work).map(|()| false),
                    Engine::Swept => {
                        is_too_long.set(!swept::solve(self, work)?);
                        if is_too_long.get() { Err(Error::invalid(swept::TOO_LONG)) } else { Ok(false) }
                    }
                },
            )
        };
        let is_swept =
            job.ranks.first_finds(|| Ok(engine_that_fits(self, options, job)? == Engine::Swept))?;
        let engine = match self.engine(options)? {
            Engine::Swept if !is_swept => {
                job.note(
                    "Row sweeps would need more memory than may be used, so a slower engine is at work."
                        .into(),
                );
                engine_by_position(self, None)
            }
            engine => engine,
        };
        match solve_by(engine) {
            Err(_) if is_too_long.get() && options.engine.is_none() => {
                solve_by(engine_by_position(self, None))
            }
            solved => solved,
        }
    }
}

/// Sweeps that were not asked for give way where the memory is too little for them, and may do for another engine.
fn engine_that_fits<G: Game>(game: &G, options: &SolveOptions, job: &Job) -> Result<Engine> {
    let engine = game.engine(options)?;
    let gives_way = engine == Engine::Swept && options.engine.is_none() && !swept::fits(game, job);
    Ok(if gives_way { engine_by_position(game, None) } else { engine })
}

/// Only the explored engine finds Grundy values and scores.
fn needs_exploring<G: Game>(game: &G) -> bool {
    game.is_impartial() || Scoring::of(game).is_some()
}

/// The better of the engines that need no rewrite rules.
fn engine_by_position<G: Game>(game: &G, root: Option<&G::Position>) -> Engine {
    /// Of an index larger than this, far less is likely to follow from a given position.
    const VAST: f64 = 1e11;
    let is_elsewhere = root.is_some_and(|root| game.key(root) != game.key(&game.start()));
    let is_vast = |tiers: &[u64]| tiers.iter().map(|&count| count as f64).sum::<f64>() > VAST;
    let tiers = index_tiers(game).filter(|tiers| !(needs_exploring(game) || is_elsewhere && is_vast(tiers)));
    let is_indexed = tiers.is_some_and(|tiers| root.is_none_or(|root| is_in_index(game, root, &tiers)));
    if is_indexed { Engine::Indexed } else { Engine::Explored }
}

/// Whether a table of the whole index would answer for the position.
fn is_in_index<G: Game>(game: &G, position: &G::Position, tiers: &[u64]) -> bool {
    let numbers = tiers.iter().copied().fold(0, u64::saturating_add);
    game.outcome(position).is_some() || covered_number(game, position, numbers).is_some()
}
