//! Whether a game has a table, and solving it when it has none.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::line::GameRequest;
use super::{Answer, Shared};
use crate::error::{Error, Result};
use crate::runtime::{Job, Progress};
use crate::server::App;
use crate::server::lanes::Lane;
use crate::server::refusal::{Body, Refusal};
use crate::server::shelf::Shelved;
use crate::solve::SolveOptions;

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

#[derive(Serialize, ToSchema)]
pub(super) struct TableStatus {
    state: TableState,
    /// Given while the table is missing.
    estimate: Option<Estimate>,
    /// False if the estimate is over the server's memory.
    fits: bool,
    /// While solving: the `stage`, its units `done`, and their `total` where that is known.
    #[schema(value_type = Option<Object>)]
    progress: Option<Progress>,
    /// Why a solve does not fit, why the last one failed, or why the saved table cannot be used.
    problem: Option<String>,
}

fn status(app: &App, shelved: &Shelved) -> Result<TableStatus> {
    let ready =
        TableStatus { state: TableState::Ready, estimate: None, fits: true, progress: None, problem: None };
    if let Some(progress) = app.solves.progress(&shelved.game) {
        return Ok(TableStatus { state: TableState::Solving, progress: Some(progress), ..ready });
    }
    let unusable = match shelved.solution() {
        Ok(Some(_)) => return Ok(ready),
        found => found.err().map(|error| error.to_string()),
    };
    let job = Job::with_memory(app.solves.memory);
    let plan = shelved.game.plan(&SolveOptions::default(), &job)?;
    let obstacle = plan.obstacle(&shelved.store.path(&shelved.game, None), &job);
    // JSON has no infinity.
    let [positions, memory, seconds] =
        [plan.positions, plan.memory, plan.seconds].map(|figure| figure.min(f64::MAX));
    Ok(TableStatus {
        state: TableState::Missing,
        estimate: Some(Estimate { positions, memory, seconds }),
        fits: obstacle.is_none(),
        progress: None,
        problem: obstacle.or(app.solves.failure(&shelved.game)).or(unusable),
    })
}

async fn look(app: &Arc<App>, game: String) -> Result<(Arc<Shelved>, TableStatus), Refusal> {
    let shared = app.clone();
    let find = move |_: &_| {
        let shelved = shared.shelf.game(&game)?;
        status(&shared, &shelved).map(|status| (shelved, status))
    };
    app.lanes.run(Lane::Quick, find).await
}

/// Whether the game has a table, what making one would take, or how far that has come
#[utoipa::path(post, path = "/api/table", request_body = GameRequest, responses((status = OK, body = TableStatus)))]
pub(super) async fn table(State(app): Shared, Body(request): Body<GameRequest>) -> Answer<TableStatus> {
    Ok(Json(look(&app, request.game).await?.1))
}

/// Starts solving the game in the background, unless it has a table
#[utoipa::path(post, path = "/api/solve", request_body = GameRequest, responses((status = OK, body = TableStatus)))]
pub(super) async fn solve(State(app): Shared, Body(request): Body<GameRequest>) -> Answer<TableStatus> {
    let (shelved, status) = look(&app, request.game.clone()).await?;
    if let Some(reason) = status.problem.filter(|_| !status.fits) {
        return Err(Refusal::from(Error::TooLarge(reason)));
    }
    if status.state == TableState::Missing {
        app.solves.start(shelved)?;
    }
    Ok(Json(look(&app, request.game).await?.1))
}

/// Asks the game's solve to stop
#[utoipa::path(post, path = "/api/cancel", request_body = GameRequest, responses((status = OK, body = TableStatus)))]
pub(super) async fn cancel(State(app): Shared, Body(request): Body<GameRequest>) -> Answer<TableStatus> {
    let (shelved, status) = look(&app, request.game).await?;
    app.solves.cancel(&shelved.game);
    Ok(Json(status))
}
