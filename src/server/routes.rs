//! The address of each function of [`crate::api`], and the OpenAPI document that describes them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{Method, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use utoipa::OpenApi;
use utoipa::openapi::{Content, Ref, ResponseBuilder};

use super::App;
use super::refusal::{Body, HttpRefusal};
use crate::api::{
    self, Analysis, AnalysisRequest, CheckRequest, Checked, Choice, Effort, Example, GameRequest, Games,
    Library, MoveRequest, PositionRequest, Refusal, ReportPage, ReportRequest, Review, ReviewRequest,
    StrategyRequest, StrategyStep, TableStatus, Valuation, View,
};

type Shared = State<Arc<App>>;
type Reply<T> = Result<Json<T>, HttpRefusal>;

/// The games, with their rules and options
#[utoipa::path(get, path = "/api/games", responses((status = OK, description = "The games", body = Games)))]
async fn games(State(app): Shared) -> Json<Games> {
    Json(api::games(&app.api))
}

/// A position's legal moves or result, and its picture
#[utoipa::path(post, path = "/api/position", request_body = PositionRequest,
    responses((status = OK, description = "The position", body = View)))]
async fn position(State(app): Shared, Body(request): Body<PositionRequest>) -> Reply<View> {
    app.look_up(request, api::position).await.map(Json)
}

/// Three moments of a casual game, to illustrate the rules
#[utoipa::path(post, path = "/api/example", request_body = GameRequest,
    responses((status = OK, description = "The three positions", body = Example)))]
async fn example(State(app): Shared, Body(request): Body<GameRequest>) -> Reply<Example> {
    app.queue(Effort::Quick, move |api, job| api::example(api, &request, job)).await.map(Json)
}

/// A position's exact value and every move's, from the game's table
#[utoipa::path(post, path = "/api/probe", request_body = PositionRequest,
    responses((status = OK, description = "The values", body = Valuation)))]
async fn probe(State(app): Shared, Body(request): Body<PositionRequest>) -> Reply<Valuation> {
    app.look_up(request, api::probe).await.map(Json)
}

/// Every move's worth and the best line, from the table or else by search
#[utoipa::path(post, path = "/api/analysis", request_body = AnalysisRequest,
    responses((status = OK, description = "The values or estimates", body = Analysis)))]
async fn analysis(State(app): Shared, Body(request): Body<AnalysisRequest>) -> Reply<Analysis> {
    app.queue_by(AnalysisRequest::effort, request, api::analysis).await.map(Json)
}

/// The computer's move
#[utoipa::path(post, path = "/api/move", request_body = MoveRequest,
    responses((status = OK, description = "The move", body = Choice)))]
async fn choose(State(app): Shared, Body(request): Body<MoveRequest>) -> Reply<Choice> {
    app.queue_by(MoveRequest::effort, request, api::choose).await.map(Json)
}

/// Each move of a game beside the best there was
#[utoipa::path(post, path = "/api/review", request_body = ReviewRequest,
    responses((status = OK, description = "The graded moves", body = Review)))]
async fn review(State(app): Shared, Body(request): Body<ReviewRequest>) -> Reply<Review> {
    app.queue_by(ReviewRequest::effort, request, api::review).await.map(Json)
}

/// The winner's answer to each move at one place of a winning strategy
#[utoipa::path(post, path = "/api/strategy", request_body = StrategyRequest,
    responses((status = OK, description = "The moves and their answers", body = StrategyStep)))]
async fn strategy(State(app): Shared, Body(request): Body<StrategyRequest>) -> Reply<StrategyStep> {
    app.queue_by(StrategyRequest::effort, request, api::strategy).await.map(Json)
}

/// Whether the game has a table, what making one would take, or how far that has come
#[utoipa::path(post, path = "/api/table", request_body = GameRequest,
    responses((status = OK, description = "The table's status", body = TableStatus)))]
async fn table(State(app): Shared, Body(request): Body<GameRequest>) -> Reply<TableStatus> {
    app.queue(Effort::Quick, move |api, _| api::table(api, &request)).await.map(Json)
}

/// Starts solving the game in the background, unless it has a table
#[utoipa::path(post, path = "/api/solve", request_body = GameRequest,
    responses((status = OK, description = "The table's status once the solve has begun", body = TableStatus)))]
async fn solve(State(app): Shared, Body(request): Body<GameRequest>) -> Reply<TableStatus> {
    let (status, granted) = app.queue(Effort::Quick, move |api, _| api::solve(api, &request)).await?;
    if let Some(solve) = granted {
        tokio::task::spawn_blocking(move || solve.run());
    }
    Ok(Json(status))
}

/// Asks the game's solve to stop
#[utoipa::path(post, path = "/api/cancel", request_body = GameRequest,
    responses((status = OK, description = "The table's status before the solve stops", body = TableStatus)))]
async fn cancel(State(app): Shared, Body(request): Body<GameRequest>) -> Reply<TableStatus> {
    app.queue(Effort::Quick, move |api, _| api::cancel(api, &request)).await.map(Json)
}

/// The game's `count` or `stats` report
#[utoipa::path(post, path = "/api/report", request_body = ReportRequest,
    responses((status = OK, description = "The report", body = ReportPage)))]
async fn report(State(app): Shared, Body(request): Body<ReportRequest>) -> Reply<ReportPage> {
    app.queue(Effort::Long, move |api, job| api::report(api, &request, job)).await.map(Json)
}

/// The rules files that the editor can start from
#[utoipa::path(get, path = "/api/library", responses((status = OK, description = "Their texts", body = Library)))]
async fn library(State(app): Shared) -> Reply<Library> {
    app.queue(Effort::Quick, |api, _| Ok(api::library(api))).await.map(Json)
}

/// Whether the text of a rules file can be played, and if not, at which line it fails
#[utoipa::path(post, path = "/api/check", request_body = CheckRequest,
    responses((status = OK, description = "The game, or its problem", body = Checked)))]
async fn check(State(app): Shared, Body(request): Body<CheckRequest>) -> Reply<Checked> {
    app.queue(Effort::Quick, move |api, _| Ok(api::check(api, &request))).await.map(Json)
}

#[derive(OpenApi)]
#[openapi(
    info(title = "Retrograde", description = "Plays, values and solves finite two-player board games."),
    paths(
        games, position, example, probe, analysis, choose, review, strategy, table, solve, cancel, report,
        library, check
    ),
    components(schemas(Refusal))
)]
struct Description;

async fn description() -> Json<utoipa::openapi::OpenApi> {
    let mut description = Description::openapi();
    let paths = description.paths.paths.values_mut();
    for operation in paths.flat_map(|path| path.get.iter_mut().chain(&mut path.post)) {
        let refusal = ResponseBuilder::new()
            .description("A refusal, with its reason")
            .content("application/json", Content::new(Some(Ref::from_schema_name("Refusal"))));
        operation.responses.responses.insert("default".into(), refusal.into());
    }
    Json(description)
}

async fn wrong_method(method: Method) -> HttpRefusal {
    let reason = format!("this address does not take {method}; /api/openapi.json lists the API");
    HttpRefusal::new(StatusCode::METHOD_NOT_ALLOWED, reason)
}

/// All that costs anything is a POST of JSON, which no link, image or form of another site can send.
pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/openapi.json", get(description))
        .route("/api/games", get(games))
        .route("/api/position", post(position))
        .route("/api/example", post(example))
        .route("/api/probe", post(probe))
        .route("/api/analysis", post(analysis))
        .route("/api/move", post(choose))
        .route("/api/review", post(review))
        .route("/api/strategy", post(strategy))
        .route("/api/table", post(table))
        .route("/api/solve", post(solve))
        .route("/api/cancel", post(cancel))
        .route("/api/report", post(report))
        .route("/api/library", get(library))
        .route("/api/check", post(check))
        .method_not_allowed_fallback(wrong_method)
}
