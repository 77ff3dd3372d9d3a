//! What positions and moves are worth, and the computer's choice among them.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Line, Played, PositionRequest, line_request, no_table};
use super::{Answer, Shared};
use crate::analysis::{self, Grade};
use crate::error::{Error, Result};
use crate::game::{Player, Value};
use crate::probe::{Probe, Solution};
use crate::runtime::Job;
use crate::search::{Assessment, Level, Limits, Opponent};
use crate::server::App;
use crate::server::lanes::Lane;
use crate::server::refusal::Body;

const USUAL_SECONDS: f64 = 1.0;
const MOST_SECONDS: f64 = 10.0;
const SEARCH_MEMORY: u64 = 128 << 20;
/// The share of an analysis's time that goes to the line after the best move.
const LINE_SHARE: f64 = 0.2;
/// A review takes at most this share of its time for one move, so that one of a single move is quick.
const REVIEWED_MOVE_SHARE: f64 = 0.3;

fn search_time(seconds: Option<f64>) -> Result<Duration> {
    match seconds.unwrap_or(USUAL_SECONDS) {
        seconds if seconds > 0.0 && seconds <= MOST_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Error::Invalid(format!("`seconds` must be above 0 and at most {MOST_SECONDS}"))),
    }
}

fn limits(time: Duration) -> Limits {
    Limits::time(time).with_memory(SEARCH_MEMORY)
}

/// Works on a line: at once if the table covers the position after `ply` moves, and else in turn with other searches.
async fn consult<T: Send + 'static>(
    app: &Arc<App>,
    line: Line,
    ply: usize,
    needs_search: impl FnOnce(bool) -> bool,
    work: impl FnOnce(&Played, Option<Solution>, &Job) -> Result<T> + Send + 'static,
) -> Answer<T> {
    let (solution, played) =
        line.then(app, move |played| Ok((played.solution_at(ply.min(played.moves.len())), played))).await?;
    let lane = if needs_search(solution.is_some()) { Lane::Search } else { Lane::Quick };
    app.lanes.run(lane, move |job| played.shelved.noting_damage(work(&played, solution, job))).await.map(Json)
}

/// What is known of a position for the player to move, or of a move for its maker, that move included.
#[derive(Serialize, ToSchema)]
struct Verdict {
    /// `win`, `loss` or `draw`. Null unless proven.
    value: Option<&'static str>,
    /// The plies until the game is over. Null for a draw, and unless proven.
    remoteness: Option<u32>,
    /// An estimate within ±10,000. Null where the value is proven.
    score: Option<i32>,
}

impl From<Assessment> for Verdict {
    fn from(assessment: Assessment) -> Self {
        let value = assessment.value_name();
        let remoteness = assessment.exact().and_then(Value::remoteness);
        Self { value, remoteness, score: value.is_none().then(|| assessment.score()) }
    }
}

#[derive(Serialize, ToSchema)]
struct RatedMove {
    #[serde(rename = "move")]
    text: String,
    #[serde(flatten)]
    verdict: Verdict,
    /// The Grundy value of the position that it leads to.
    grundy: Option<u32>,
}

/// A position's worth, and every move's.
#[derive(Serialize, ToSchema)]
pub(super) struct Valuation {
    /// The position in the game's notation.
    position: String,
    /// 1 or 2.
    #[schema(value_type = u8)]
    to_move: Player,
    #[serde(flatten)]
    verdict: Verdict,
    /// The Grundy value, where the game has them and is solved.
    grundy: Option<u32>,
    /// The best first.
    moves: Vec<RatedMove>,
}

impl From<Probe> for Valuation {
    fn from(probe: Probe) -> Self {
        let exact = |value| Assessment::Exact(value).into();
        let moves = probe.moves.into_iter().map(|valued| RatedMove {
            text: valued.text,
            verdict: exact(valued.value),
            grundy: valued.grundy,
        });
        Self {
            position: probe.position,
            to_move: probe.to_move,
            verdict: exact(probe.value),
            grundy: probe.grundy,
            moves: moves.collect(),
        }
    }
}

/// A position's exact value and every move's, from the game's table
#[utoipa::path(post, path = "/api/probe", request_body = PositionRequest, responses((status = OK, body = Valuation)))]
pub(super) async fn probe(State(app): Shared, Body(request): Body<PositionRequest>) -> Answer<Valuation> {
    let look_up =
        |played: Played| played.shelved.solution()?.map(|solution| solution.probe(played.last())).transpose();
    Ok(Json(request.line().then(&app, look_up).await?.ok_or_else(no_table)?.into()))
}

line_request! {
    /// A position to analyse.
    AnalysisRequest {
        /// The time for a search, at most 10. By default 1.
        seconds: Option<f64>,
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Analysis {
    #[serde(flatten)]
    valuation: Valuation,
    /// How many plies the search saw. Null where the answer is the table's.
    depth: Option<u32>,
    /// The best play from here.
    line: Vec<String>,
}

/// Every move's worth and the best line, from the table or else by search
#[utoipa::path(post, path = "/api/analysis", request_body = AnalysisRequest, responses((status = OK, body = Analysis)))]
pub(super) async fn analysis(State(app): Shared, Body(request): Body<AnalysisRequest>) -> Answer<Analysis> {
    let time = search_time(request.seconds)?;
    let analyse = move |played: &Played, solution: Option<Solution>, job: &Job| {
        let Some(solution) = solution else { return searched(played, time, job) };
        let line = solution.best_line(played.last())?.into_iter().map(|best| best.text).collect();
        Ok(Analysis { valuation: solution.probe(played.last())?.into(), depth: None, line })
    };
    consult(&app, request.line(), usize::MAX, |covered| !covered, analyse).await
}

fn searched(played: &Played, time: Duration, job: &Job) -> Result<Analysis> {
    let (game, position) = (played.game(), played.last());
    let scores = game.score_moves(position, &limits(time.mul_f64(1.0 - LINE_SHARE)), job)?;
    let mut line = Vec::new();
    if let Some(best) = scores.moves.first() {
        line.push(best.text.clone());
        line.extend(game.search(&best.after, &limits(time.mul_f64(LINE_SHARE)), job)?.line);
    }
    let moves = scores.moves.into_iter().map(|scored| RatedMove {
        text: scored.text,
        verdict: scored.assessment.into(),
        grundy: None,
    });
    let valuation = Valuation {
        position: game.write_position(position),
        to_move: game.player_to_move(position),
        verdict: scores.assessment.into(),
        grundy: None,
        moves: moves.collect(),
    };
    Ok(Analysis { valuation, depth: Some(scores.depth), line })
}

line_request! {
    /// A position for the computer to move in.
    MoveRequest {
        /// `casual`, `lookahead` or `perfect`.
        #[schema(value_type = String, example = "perfect")]
        level: Level,
        /// The same seed gives the same move, unless time cuts a search short. By default a random one.
        seed: Option<u64>,
        /// The time for a search, at most 10. By default 1.
        seconds: Option<f64>,
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Choice {
    #[serde(rename = "move")]
    text: String,
}

/// The computer's move
#[utoipa::path(post, path = "/api/move", request_body = MoveRequest, responses((status = OK, body = Choice)))]
pub(super) async fn choose(State(app): Shared, Body(request): Body<MoveRequest>) -> Answer<Choice> {
    let (time, level) = (search_time(request.seconds)?, request.level);
    let seed = request.seed.unwrap_or_else(|| fastrand::u64(..));
    let choose = move |played: &Played, solution: Option<Solution>, job: &Job| {
        // One seed serves a whole game, so each ply draws its own from it.
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&(played.moves.len() as u64).to_le_bytes(), seed);
        let mut opponent = Opponent::new(level, seed).with_solution(solution).with_limits(limits(time));
        Ok(Choice { text: opponent.choose(&**played.game(), &played.positions, job)?.text })
    };
    let searches = |covered| !matches!((level, covered), (Level::Casual, _) | (Level::Perfect, true));
    consult(&app, request.line(), usize::MAX, searches, choose).await
}

line_request! {
    /// A played game.
    ReviewRequest {
        /// How many of the first moves to leave out.
        #[serde(default)]
        skip: usize,
        /// The time for all searches together, at most 10. By default 1.
        seconds: Option<f64>,
    }
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    #[serde(rename = "move")]
    text: String,
    /// Who made it: 1 or 2.
    #[schema(value_type = u8)]
    player: Player,
    played: Verdict,
    best: Verdict,
    /// Proven: `best`, `inexact`, `sound`, `threw_win` or `threw_draw`. Resting on an estimate:
    /// `missed_win`, `losing`, `plausible` or `doubtful`.
    #[schema(value_type = String)]
    grade: Grade,
    /// The best moves, unless this was as good.
    better: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Review {
    moves: Vec<ReviewedMove>,
}

/// Each move of a game beside the best there was
#[utoipa::path(post, path = "/api/review", request_body = ReviewRequest, responses((status = OK, body = Review)))]
pub(super) async fn review(State(app): Shared, Body(request): Body<ReviewRequest>) -> Answer<Review> {
    let (time, skip) = (search_time(request.seconds)?, request.skip);
    let grade = move |played: &Played, solution: Option<Solution>, job: &Job| {
        let moves =
            played.moves.get(skip..).ok_or_else(|| Error::invalid("`skip` is more than there are moves"))?;
        let each = limits(time.mul_f64(REVIEWED_MOVE_SHARE.min(1.0 / moves.len() as f64)));
        let review =
            analysis::review(played.game(), solution.as_ref(), &played.positions[skip], moves, &each, job)?;
        let moves = review.moves.into_iter().map(|graded| ReviewedMove {
            text: graded.text,
            player: graded.player,
            played: graded.assessment.into(),
            best: graded.best.into(),
            grade: graded.grade,
            better: graded.better,
        });
        Ok(Review { moves: moves.collect() })
    };
    consult(&app, request.line(), skip, |covered| !covered, grade).await
}
