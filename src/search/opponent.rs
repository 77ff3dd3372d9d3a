//! The computer opponents: a random mover, a shallow alpha-beta search, and the oracle.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::deepen::{Aim, TieBreak};
use super::trial::Trial;
use super::{Engine, Limits, MoveScores, Occurrences, Oracle, Search};
use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, AnyRules, Outcome};
use crate::probe::Solution;
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::text::{normalise, quoted, suggestion};

const LOOKAHEAD_PLIES: u32 = 4;

/// How well an [`Opponent`] plays. In JSON, its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Picks uniformly among the moves that do not lose on the spot, while there is one.
    Casual,
    /// Sees four plies ahead.
    Lookahead,
    /// Wins fastest, stalls longest and varies among equals. In a scored game it plays for the margin first.
    /// Without a table it plays the best that a sum or a search finds.
    Perfect,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: [Self; 3] = [Self::Casual, Self::Lookahead, Self::Perfect];

    /// `casual`, `lookahead` or `perfect`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Casual => "casual",
            Self::Lookahead => "lookahead",
            Self::Perfect => "perfect",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = normalise(text).to_lowercase();
        Self::ALL.into_iter().find(|level| level.name() == name).ok_or_else(|| {
            let choices = suggestion(&name, &Self::ALL.map(Self::name));
            Error::Invalid(format!("there is no level {}; {choices}", quoted(text)))
        })
    }
}

/// A computer player. The same seed gives the same moves, unless a time limit cuts its search short.
#[derive(Clone)]
pub struct Opponent {
    level: Level,
    random: fastrand::Rng,
    solution: Option<Solution>,
    limits: Limits,
}

impl Opponent {
    /// An opponent with no table, which searches for at most a second a move.
    pub fn new(level: Level, seed: u64) -> Self {
        let limits = Limits::time(Duration::from_secs(1));
        Self { level, random: fastrand::Rng::with_seed(seed), solution: None, limits }
    }

    /// Gives [`Level::Perfect`] the game's table, if there is one.
    #[must_use]
    pub fn with_solution(self, solution: impl Into<Option<Solution>>) -> Self {
        Self { solution: solution.into(), ..self }
    }

    /// Sets the limits of each search.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Chooses a move in the last position of `history`, which must be live. The earlier positions
    /// of the game may be left out: they tell the opponent which moves repeat.
    pub fn choose(&mut self, game: &dyn Search, history: &[AnyPosition], job: &Job) -> Result<AnyMove> {
        let position = history.last().filter(|position| game.result(position).is_none());
        let position = position.ok_or_else(|| Error::invalid("the game is already over"))?;
        let (engine, deadline) = (game.inner_loops(), Deadline::after(self.limits.time));
        let seen = Occurrences::of(game, history);
        let choices = match self.level {
            Level::Casual => {
                safe_moves(game, position, engine.0.unplayed_moves(position).in_time(deadline, job))
            }
            Level::Lookahead => Vec::new(),
            Level::Perfect => {
                let oracle = Oracle::new(game, self.limits).with_table(self.solution.as_ref());
                match oracle.look_up(position, job)? {
                    Some(scores) => best_moves(&seen, position, scores),
                    // Once a position has come round again, only alpha-beta minds the rule on repetition.
                    None if seen.has_repeated() => Vec::new(),
                    None => Trial::new(game, &self.limits, job).best_moves(position)?,
                }
            }
        };
        job.check()?;
        self.random.choice(choices).map_or_else(|| self.search(&engine, &seen, position, deadline, job), Ok)
    }

    fn search(
        &mut self,
        engine: &Engine,
        seen: &Occurrences,
        position: &AnyPosition,
        deadline: Deadline,
        job: &Job,
    ) -> Result<AnyMove> {
        let limits = match self.level {
            Level::Lookahead => Limits { depth: Some(LOOKAHEAD_PLIES), threads: Some(1), ..self.limits },
            _ => self.limits,
        };
        let allows_draw = |after: &AnyPosition| {
            engine.0.unplayed_moves(after).in_time(deadline, job).any(|reply| seen.would_draw(&reply.after))
        };
        let invites_draw =
            |after: &AnyPosition| seen.count(after) > 0 || seen.has_repeated() && allows_draw(after);
        let mut order: Vec<usize> = (0..engine.0.unplayed_moves(position).texts.len()).collect();
        self.random.shuffle(&mut order);

        let tie_break = TieBreak { order, repeats: Some(&invites_draw) };
        let root = engine.deepen(position, Aim::Favourite, tie_break, &limits, deadline, job)?;
        let is_behind = root.assessment().score() < 0;
        let escape = root.legal_moves().iter().find(|each| is_behind && seen.would_draw(&each.after));
        Ok(escape.unwrap_or(root.best_move()).clone())
    }
}

fn safe_moves(
    rules: &dyn AnyRules,
    position: &AnyPosition,
    legal: impl Iterator<Item = AnyMove>,
) -> Vec<AnyMove> {
    let lost = Some(Outcome::Winner(rules.player_to_move(position).opponent()));
    let (safe, losing): (Vec<_>, Vec<_>) = legal.partition(|legal| rules.result(&legal.after) != lost);
    if safe.is_empty() { losing } else { safe }
}

fn best_moves(seen: &Occurrences, position: &AnyPosition, scores: MoveScores) -> Vec<AnyMove> {
    let scores = seen.in_live_play(position, &scores).unwrap_or(scores);
    let best = scores.moves.iter().take_while(|scored| scored.merit() == scores.moves[0].merit());
    best.map(|best| AnyMove { text: best.text.clone(), after: best.after.clone() }).collect()
}
