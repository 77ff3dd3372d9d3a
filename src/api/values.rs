//! What a position and its moves are worth.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Played, PositionRequest, line_request};
use super::studies::Study;
use super::study::Refiner;
use super::{Answer, Api, Effort, Refusal};
use crate::error::{Error, Result};
use crate::game::{Player, Value};
use crate::runtime::Job;
use crate::search::{Assessment, Limits, MoveScores, Occurrences, Part, ScoredMove};

const USUAL_SECONDS: f64 = 1.0;
const MOST_SECONDS: f64 = 10.0;
/// The share of an analysis's time that goes to the line after the best move.
const LINE_SHARE: f64 = 0.2;

pub(super) fn search_time(seconds: Option<f64>) -> Result<Duration> {
    match seconds.unwrap_or(USUAL_SECONDS) {
        seconds if seconds > 0.0 && seconds <= MOST_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Error::Invalid(format!("`seconds` must be above 0 and at most {MOST_SECONDS}"))),
    }
}

/// What is known of a position for the player to move, or of a move for its maker, that move included.
#[derive(Serialize, ToSchema)]
pub(super) struct Verdict {
    /// `win`, `loss` or `draw`. Null unless proven.
    value: Option<&'static str>,
    /// The plies until the game is over. Null for a draw, and unless proven.
    remoteness: Option<u32>,
    /// An estimate within ±10,000. Null where the value is proven.
    score: Option<i32>,
    /// In a scored game, the final margin when each side plays for its own. Null unless proven.
    margin: Option<i32>,
}

impl Verdict {
    pub(super) fn with_margin(assessment: Assessment, margin: Option<i32>) -> Self {
        Self { margin, ..assessment.into() }
    }
}

impl From<Assessment> for Verdict {
    fn from(assessment: Assessment) -> Self {
        let value = assessment.value_name();
        let remoteness = assessment.exact().and_then(Value::remoteness);
        Self { value, remoteness, score: value.is_none().then(|| assessment.score()), margin: None }
    }
}

#[derive(Serialize, ToSchema)]
struct RatedMove {
    #[serde(rename = "move")]
    text: String,
    /// Its worth in endless play.
    #[serde(flatten)]
    verdict: Verdict,
    /// The Grundy value of the position that it leads to.
    grundy: Option<u32>,
    /// Whether it makes a position occur for the third time, which in live play is a draw.
    repetition: bool,
    /// Its worth under that rule, where that differs: it draws, or lets the opponent draw at once.
    live: Option<Verdict>,
}

/// A position's worth, and every move's.
#[derive(Serialize, ToSchema)]
pub struct Valuation {
    /// The position in the game's notation.
    position: String,
    /// 1 or 2.
    #[schema(value_type = u8)]
    to_move: Player,
    #[serde(flatten)]
    verdict: Verdict,
    /// The Grundy value, where the game has them and is solved.
    grundy: Option<u32>,
    /// The position's independent parts, where its Grundy value is the sum of theirs.
    parts: Vec<Part>,
    /// The best first.
    moves: Vec<RatedMove>,
}

impl Valuation {
    fn of(played: &Played, scores: &MoveScores) -> Self {
        let (game, position) = (played.game(), played.last());
        let seen = Occurrences::of(&**game, &played.positions);
        let live = seen.in_live_play(position, scores).map_or_else(Vec::new, |live| live.moves);
        let rated = |scored: &ScoredMove| {
            let changed =
                |live: &&ScoredMove| live.text == scored.text && live.assessment != scored.assessment;
            RatedMove {
                text: scored.text.clone(),
                verdict: Verdict::with_margin(scored.assessment, scored.margin),
                grundy: scored.grundy,
                repetition: seen.would_draw(&scored.after),
                live: live.iter().find(changed).map(|live| live.assessment.into()),
            }
        };
        Self {
            position: game.write_position(position),
            to_move: game.player_to_move(position),
            verdict: Verdict::with_margin(scores.assessment, scores.margin),
            parts: scores.parts.clone(),
            grundy: scores.grundy,
            moves: scores.moves.iter().map(rated).collect(),
        }
    }
}

/// A position's exact value and every move's, from the game's table.
pub fn probe(api: &Api, request: &PositionRequest) -> Answer<Valuation> {
    let played = request.play(api)?;
    let solution = played.shelved.solution()?.ok_or_else(Refusal::no_table)?;
    let probe = played.shelved.noting_damage(solution.probe(played.last()))?;
    Ok(Valuation::of(&played, &probe.into()))
}

line_request! {
    /// A position to analyse.
    AnalysisRequest {
        /// The time for a search, at most 10. By default 1.
        seconds: Option<f64>,
        /// Whether to take the position's search one stage further, in place of a search for some `seconds`.
        /// Stages have fixed sizes, so the answer that is `settled` is the same every time.
        #[serde(default)]
        refine: bool,
    }
}

impl AnalysisRequest {
    /// How much work the answer is.
    pub fn effort(&self, api: &Api) -> Answer<Effort> {
        Ok(self.play(api)?.effort_at(usize::MAX))
    }
}

/// Every move's worth, and the best line.
#[derive(Serialize, ToSchema)]
pub struct Analysis {
    #[serde(flatten)]
    valuation: Valuation,
    /// How many plies the search saw. Null where the answer is the table's, a sum, or an exact margin.
    depth: Option<u32>,
    /// Whether the answer is the table's.
    from_table: bool,
    /// The best play from here.
    line: Vec<String>,
    /// False if asking again with `refine` may say more.
    settled: bool,
}

/// Every move's worth and the best line, from the table or else by search.
pub fn analysis(api: &Api, request: &AnalysisRequest, job: &Job) -> Answer<Analysis> {
    let time = search_time(request.seconds)?;
    let limits = |share: f64| Limits { time: Some(time.mul_f64(share)), ..api.search_limits() };
    let played = request.play(api)?;
    let position = played.last();
    let from_table = played.consult(limits(1.0), |oracle| oracle.knows(position, job))?;
    let (study, line) = played.consult(limits(1.0 - LINE_SHARE), |oracle| {
        if request.refine {
            let refiner = Refiner::new(api, &played, oracle, job);
            if let Some(found) = refiner.look_up_distant(position)? {
                return Ok(found);
            }
            let study = refiner.advance(position, refiner.known(position)?)?;
            return refiner.line(position, &study).map(|line| (study, line));
        }
        let scores = oracle.assess_moves(position, job)?;
        let line = oracle.with_limits(limits(LINE_SHARE)).principal_variation(position, &scores, job)?;
        Ok((Study::of(scores), line))
    })?;
    let Study { scores, is_settled, .. } = study;
    let depth = scores.is_searched.then_some(scores.depth);
    Ok(Analysis { valuation: Valuation::of(&played, &scores), depth, from_table, line, settled: is_settled })
}
