//! The computer's move.

use serde::Serialize;
use utoipa::ToSchema;

use super::line::line_request;
use super::values::search_time;
use super::{Answer, Api, Effort};
use crate::runtime::Job;
use crate::search::{Level, Limits, Opponent};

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

impl MoveRequest {
    /// How much work the answer is.
    pub fn effort(&self, api: &Api) -> Answer<Effort> {
        Ok(match self.level {
            Level::Casual => Effort::Quick,
            Level::Lookahead => Effort::Search,
            Level::Perfect => self.play(api)?.effort_at(usize::MAX),
        })
    }
}

/// The move that the computer chose.
#[derive(Serialize, ToSchema)]
pub struct Choice {
    #[serde(rename = "move")]
    text: String,
}

/// The computer's move.
pub fn choose(api: &Api, request: &MoveRequest, job: &Job) -> Answer<Choice> {
    let limits = Limits { time: Some(search_time(request.seconds)?), ..api.search_limits() };
    let played = request.play(api)?;
    // One seed serves a whole game, so each ply draws its own from it.
    let seed = request.seed.unwrap_or_else(|| fastrand::u64(..));
    let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&(played.moves.len() as u64).to_le_bytes(), seed);
    let mut opponent = Opponent::new(request.level, seed).with_solution(played.table()).with_limits(limits);
    let chosen = played.shelved.noting_damage(opponent.choose(&**played.game(), &played.positions, job))?;
    Ok(Choice { text: chosen.text })
}
