//! The computer opponents.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::deepen::{Aim, Leaning};
use super::{Limits, Search};
use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, AnyRules, Outcome};
use crate::probe::Solution;
use crate::runtime::Job;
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
    /// Wins fastest, stalls longest and varies among equals. Without a table it plays the best that search finds.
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
    /// of the game may be left out: they tell a searching opponent which moves repeat.
    pub fn choose(&mut self, game: &dyn Search, history: &[AnyPosition], job: &Job) -> Result<AnyMove> {
        let position = history.last().filter(|position| game.result(position).is_none());
        let position = position.ok_or_else(|| Error::invalid("the game is already over"))?;
        let choices = match (self.level, &self.solution) {
            (Level::Casual, _) => safe_moves(game, position),
            (Level::Lookahead, _) => {
                let limits = Limits { depth: Some(LOOKAHEAD_PLIES), threads: Some(1), ..self.limits };
                return self.search(game, history, limits, job);
            }
            (Level::Perfect, Some(solution)) => match best_moves(solution, position) {
                Err(Error::NotCovered(_)) => Vec::new(),
                moves => moves?,
            },
            (Level::Perfect, None) => Vec::new(),
        };
        self.random.choice(choices).map_or_else(|| self.search(game, history, self.limits, job), Ok)
    }

    fn search(
        &mut self,
        game: &dyn Search,
        history: &[AnyPosition],
        limits: Limits,
        job: &Job,
    ) -> Result<AnyMove> {
        let position = &history[history.len() - 1];
        let legal = game.legal_moves(position);
        let seen: Vec<Vec<u8>> = history.iter().map(|position| game.identity(position)).collect();
        let times_seen = |after: &AnyPosition| {
            let identity = game.identity(after);
            seen.iter().filter(|earlier| **earlier == identity).count()
        };
        let has_repeated = history.iter().any(|position| times_seen(position) > 1);
        let invites_draw = |after: &AnyPosition| {
            times_seen(after) > 0
                || has_repeated && game.legal_moves(after).iter().any(|reply| times_seen(&reply.after) > 1)
        };
        let repeating = (0..legal.len()).filter(|&place| invites_draw(&legal[place].after)).collect();
        let mut order: Vec<usize> = (0..legal.len()).collect();
        self.random.shuffle(&mut order);

        let root = game.inner_loops().deepen(
            position,
            Aim::Favourite,
            Leaning { order, repeating },
            &limits,
            job,
        )?;
        let escape = legal.iter().find(|each| root.assessment().score() < 0 && times_seen(&each.after) > 1);
        Ok(escape.unwrap_or(root.best_move()).clone())
    }
}

fn safe_moves(rules: &dyn AnyRules, position: &AnyPosition) -> Vec<AnyMove> {
    let lost = Some(Outcome::Winner(rules.player_to_move(position).opponent()));
    let (safe, losing): (Vec<_>, Vec<_>) =
        rules.legal_moves(position).into_iter().partition(|legal| rules.result(&legal.after) != lost);
    if safe.is_empty() { losing } else { safe }
}

fn best_moves(solution: &Solution, position: &AnyPosition) -> Result<Vec<AnyMove>> {
    let probe = solution.probe(position)?;
    let best = probe.moves.into_iter().filter(|valued| valued.value == probe.value);
    Ok(best.map(|valued| AnyMove { text: valued.text, after: valued.after }).collect())
}

/// Whether the last position of a game has now occurred three times, which in live play is a draw.
pub fn is_third_occurrence(rules: &dyn AnyRules, history: &[AnyPosition]) -> bool {
    let mut identities = history.iter().rev().map(|position| rules.identity(position));
    identities.next().is_some_and(|last| identities.filter(|earlier| *earlier == last).count() >= 2)
}
