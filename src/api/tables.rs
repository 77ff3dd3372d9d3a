//! Whether a game has a table, and solving it when it has none.

use serde::Serialize;
use utoipa::ToSchema;

use super::line::GameRequest;
use super::shelf::Shelved;
use super::{Answer, Api, Solve, wording};
use crate::error::{Error, Result};
use crate::game::Text;
use crate::runtime::{Job, Progress};

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum TableState {
    Ready,
    Missing,
    Solving,
}

/// Roughly what a solve would take.
#[derive(Serialize, ToSchema)]
struct Estimate {
    positions: f64,
    /// In bytes.
    memory: f64,
    seconds: f64,
}

/// How far a solve has come.
#[derive(Serialize, ToSchema)]
struct Stage {
    /// What is being done, in English. Empty between stages.
    stage: String,
    /// The same as a page shows it.
    label: Text,
    /// The units of this stage that are done.
    done: u64,
    /// Its units, where that is known.
    total: Option<u64>,
}

impl From<Progress> for Stage {
    fn from(Progress { stage, done, total }: Progress) -> Self {
        Self { label: wording::message(&stage), stage, done, total }
    }
}

/// Whether a game has a table, what making one would take, or how far that has come.
#[derive(Serialize, ToSchema)]
pub struct TableStatus {
    state: TableState,
    /// Given while the table is missing.
    estimate: Option<Estimate>,
    /// False if the estimate is over the server's memory.
    fits: bool,
    /// Given while solving.
    progress: Option<Stage>,
    /// Why a solve does not fit, why the last one failed, or why the saved table cannot be used.
    problem: Option<String>,
    /// The same as a page shows it.
    problem_message: Option<Text>,
}

fn status(api: &Api, shelved: &Shelved) -> Result<TableStatus> {
    let ready = TableStatus {
        state: TableState::Ready,
        estimate: None,
        fits: true,
        progress: None,
        problem: None,
        problem_message: None,
    };
    if let Some(progress) = api.solves.progress(&shelved.game) {
        return Ok(TableStatus { state: TableState::Solving, progress: Some(progress.into()), ..ready });
    }
    let unusable = match shelved.solution() {
        Ok(Some(_)) => return Ok(ready),
        found => found.err().map(|error| error.to_string()),
    };
    let job = Job::with_memory(api.memory);
    let plan = api.shelf.plan(shelved, &job)?;
    let obstacle = shelved.tables.obstacle(&shelved.game, &plan, &job);
    // JSON has no infinity.
    let [positions, memory, seconds] =
        [plan.positions, plan.memory, plan.seconds].map(|figure| figure.min(f64::MAX));
    let fits = obstacle.is_none();
    let problem = obstacle.or(api.solves.failure(&shelved.game)).or(unusable);
    Ok(TableStatus {
        state: TableState::Missing,
        estimate: Some(Estimate { positions, memory, seconds }),
        fits,
        progress: None,
        problem_message: problem.as_deref().map(wording::message),
        problem,
    })
}

/// Whether the game has a table, what making one would take, or how far that has come.
pub fn table(api: &Api, request: &GameRequest) -> Answer<TableStatus> {
    Ok(status(api, &*request.shelved(api)?)?)
}

/// Grants a solve of the game, unless it has a table or is being solved. The caller runs it in the background.
pub fn solve(api: &Api, request: &GameRequest) -> Answer<(TableStatus, Option<Solve>)> {
    let shelved = request.shelved(api)?;
    let before = status(api, &shelved)?;
    if before.state != TableState::Missing {
        return Ok((before, None));
    }
    if let Some(reason) = before.problem.filter(|_| !before.fits) {
        return Err(Error::TooLarge(reason).into());
    }
    let granted = api.solves.grant(shelved.clone(), Job::with_memory(api.memory))?;
    // The solve may need all the memory.
    api.shelf.clear();
    Ok((status(api, &shelved)?, granted))
}

/// Asks the game's solve to stop.
pub fn cancel(api: &Api, request: &GameRequest) -> Answer<TableStatus> {
    let shelved = request.shelved(api)?;
    let status = status(api, &shelved)?;
    api.solves.cancel(&shelved.game);
    Ok(status)
}
