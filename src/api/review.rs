//! Each move of a played game beside the best that there was.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Played, line_request};
use super::studies::Study;
use super::study::Refiner;
use super::values::{Verdict, search_time};
use super::{Answer, Api, Effort};
use crate::analysis::{Grade, GradedMove, Grading};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Player};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::search::{Limits, Occurrences, Oracle};

/// A review takes at most this share of its time for one move, so that one of a single move is quick.
const MOVE_SHARE: f64 = 0.3;

line_request! {
    /// A played game.
    ReviewRequest {
        /// How many of the first moves to leave out.
        #[serde(default)]
        skip: usize,
        /// The time for all searches together, at most 10. By default 1.
        seconds: Option<f64>,
        /// Whether to take the searches that `analysis` refines a step further, in place of new ones.
        /// None is begun once the time is up, and the answer may then leave out the last moves.
        #[serde(default)]
        refine: bool,
    }
}

impl ReviewRequest {
    /// How much work the answer is.
    pub fn effort(&self, api: &Api) -> Answer<Effort> {
        Ok(self.play(api)?.effort_at(self.skip))
    }
}

#[derive(Serialize, ToSchema)]
struct Judgement {
    played: Verdict,
    best: Verdict,
    /// Proven: `best`, `inexact`, `sound`, `threw_win` or `threw_draw`. Resting on an estimate:
    /// `missed_win`, `losing`, `plausible` or `doubtful`.
    #[schema(value_type = String)]
    grade: Grade,
    /// The best moves, unless this was as good.
    better: Vec<String>,
    /// In a scored game, the points by which the best move's margin was larger. Null unless proven.
    cost: Option<u32>,
}

impl From<Grading> for Judgement {
    fn from(Grading { assessment, best, margin, cost, grade, better }: Grading) -> Self {
        let best_margin = margin.zip(cost).map(|(margin, cost)| margin.saturating_add_unsigned(cost));
        Self {
            played: Verdict::with_margin(assessment, margin),
            best: Verdict::with_margin(best, best_margin),
            grade,
            better,
            cost,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    #[serde(rename = "move")]
    text: String,
    /// Who made it: 1 or 2.
    #[schema(value_type = u8)]
    player: Player,
    /// As it stands in endless play.
    #[serde(flatten)]
    endless: Judgement,
    /// Whether it made a position occur for the third time, which in live play is a draw.
    repetition: bool,
    /// As it stands under that rule, where the rule changes what a move of the position is worth.
    live: Option<Judgement>,
    /// False if asking again with `refine` may say more.
    settled: bool,
}

/// A played game, graded.
#[derive(Serialize, ToSchema)]
pub struct Review {
    moves: Vec<ReviewedMove>,
}

/// Each move of a game beside the best there was.
pub fn review(api: &Api, request: &ReviewRequest, job: &Job) -> Answer<Review> {
    let (time, skip) = (search_time(request.seconds)?, request.skip);
    let played = request.play(api)?;
    let positions = played.positions[..played.moves.len()].get(skip..);
    let positions = positions.ok_or_else(|| Error::invalid("`skip` is more than there are moves"))?;
    let each = time.mul_f64(MOVE_SHARE.min(1.0 / positions.len() as f64));
    let studies = played.consult(Limits { time: Some(each), ..api.search_limits() }, |oracle| {
        if request.refine {
            refined(&Refiner::new(api, &played, oracle, job), positions, time)
        } else {
            positions.iter().map(|position| timed(oracle, position, job)).collect()
        }
    })?;
    Ok(Review { moves: graded(&played, skip, &studies)? })
}

fn timed(oracle: &Oracle, position: &AnyPosition, job: &Job) -> Result<Study> {
    job.check()?;
    oracle.assess_moves(position, job).map(Study::of)
}

/// A first look at as many positions as time allows, and then deeper ones, where least is known first.
fn refined(refiner: &Refiner, positions: &[AnyPosition], time: Duration) -> Result<Vec<Study>> {
    let deadline = Deadline::after(time);
    let mut studies: Vec<Study> = Vec::new();
    for position in positions {
        studies.push(match refiner.known(position)? {
            Some(known) => known,
            None if deadline.has_passed() && !studies.is_empty() => break,
            None => refiner.advance(position, None)?,
        });
    }
    let open =
        |studies: &[Study]| (0..studies.len()).filter(|&ply| !studies[ply].is_settled).collect::<Vec<_>>();
    // The first open move always goes on and is kept, so a review settles even if memory holds few studies.
    let mut next = open(&studies).first().copied();
    while let Some(ply) = next {
        studies[ply] = refiner.advance(&positions[ply], Some(studies[ply].clone()))?;
        next = open(&studies)
            .into_iter()
            .min_by_key(|&ply| studies[ply].stage)
            .filter(|_| !deadline.has_passed());
    }
    if let Some(&first) = open(&studies).first() {
        refiner.keep(&positions[first], &studies[first]);
    }
    Ok(studies)
}

fn graded(played: &Played, skip: usize, studies: &[Study]) -> Result<Vec<ReviewedMove>> {
    let rules = &**played.game();
    let mut seen = Occurrences::of(rules, &played.positions[..skip]);
    let grade = |(ply, study): (usize, &Study)| {
        let position = &played.positions[ply];
        seen.add(position);
        let GradedMove {
            text, player, assessment, best, margin, cost, grade, better, repetition, live, ..
        } = GradedMove::new(rules, &seen, position, &study.scores, ply + 1, &played.moves[ply])?;
        let endless = Grading { assessment, best, margin, cost, grade, better }.into();
        Ok(ReviewedMove {
            text,
            player,
            endless,
            repetition,
            live: live.map(Into::into),
            settled: study.is_settled,
        })
    };
    (skip..).zip(studies).map(grade).collect()
}
