//! The one way to ask what a position is worth: each source of proven values in turn, then a try at
//! a margin, a sum or a proof, and else alpha-beta.

use super::trial::Trial;
use super::{Assessment, Limits, MoveScores, ScoredMove, Search};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Value};
use crate::probe::{Probe, Solution};
use crate::runtime::Job;

/// Something that knows the worth of some positions of one game, such as its table.
/// Each method gives `None` for a position of which it knows nothing.
pub trait ValueSource: Sync {
    /// The position's worth for the player to move.
    fn assess(&self, position: &AnyPosition, job: &Job) -> Result<Option<Assessment>>;

    /// That, and the worth of every move.
    fn assess_moves(&self, position: &AnyPosition, job: &Job) -> Result<Option<MoveScores>>;

    /// The moves of best play from the position.
    fn principal_variation(&self, position: &AnyPosition, job: &Job) -> Result<Option<Vec<String>>>;
}

/// Says what the positions of a game are worth, from the first [`ValueSource`] that knows and else by search.
/// Unless its limits name a depth, a search begins with a try at an exact proof.
///
/// ```
/// use retrograde::search::{Limits, Oracle, Wdl};
///
/// let game = retrograde::games::built_in().game("mnk")?;
/// let oracle = Oracle::new(&*game, Limits::depth(9)).with_table(None);
/// let scores = oracle.assess_moves(&game.after_moves("a1 a2")?, &retrograde::Job::new())?;
/// assert_eq!(scores.assessment.wdl(), Some(Wdl::Win));
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Clone)]
pub struct Oracle<'a> {
    game: &'a dyn Search,
    sources: Vec<&'a dyn ValueSource>,
    limits: Limits,
}

impl<'a> Oracle<'a> {
    /// An oracle with no source, which gives each search these limits.
    pub fn new(game: &'a dyn Search, limits: Limits) -> Self {
        Self { game, sources: Vec::new(), limits }
    }

    /// Adds a source, which is asked after the earlier ones.
    #[must_use]
    pub fn with_source(mut self, source: &'a dyn ValueSource) -> Self {
        self.sources.push(source);
        self
    }

    /// Adds the game's table as a source, if there is one.
    #[must_use]
    pub fn with_table(self, table: Option<&'a Solution>) -> Self {
        table.into_iter().fold(self, |oracle, table| oracle.with_source(table))
    }

    /// The same oracle, with other limits for its searches.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    fn first<T>(&self, ask: impl Fn(&dyn ValueSource) -> Result<Option<T>>) -> Result<Option<T>> {
        self.sources.iter().find_map(|&source| ask(source).transpose()).transpose()
    }

    /// Whether a source knows the position, so that it needs no search.
    pub fn knows(&self, position: &AnyPosition, job: &Job) -> Result<bool> {
        Ok(self.first(|source| source.assess(position, job))?.is_some())
    }

    /// The position's worth for the player to move.
    pub fn assess(&self, position: &AnyPosition, job: &Job) -> Result<Assessment> {
        if let Some(known) = self.first(|source| source.assess(position, job))? {
            return Ok(known);
        }
        let mut trial = Trial::new(self.game, &self.limits, job);
        match trial.assess(position)? {
            Some(proven) => Ok(proven),
            None => Ok(self.game.search(position, &trial.rest(), job)?.assessment),
        }
    }

    /// The worth of the position and of every move, if that needs no search.
    pub fn look_up(&self, position: &AnyPosition, job: &Job) -> Result<Option<MoveScores>> {
        self.first(|source| source.assess_moves(position, job))
    }

    /// The worth of the position and of every move.
    pub fn assess_moves(&self, position: &AnyPosition, job: &Job) -> Result<MoveScores> {
        self.look_up(position, job)?
            .map_or_else(|| Trial::new(self.game, &self.limits, job).score_moves(position), Ok)
    }

    /// Best play from a position whose `scores` are known. It begins with the first of their moves.
    pub fn principal_variation(
        &self,
        position: &AnyPosition,
        scores: &MoveScores,
        job: &Job,
    ) -> Result<Vec<String>> {
        if let Some(line) = self.first(|source| source.principal_variation(position, job))? {
            return Ok(line);
        }
        let Some(best) = scores.moves.first() else { return Ok(Vec::new()) };
        let mut trial = Trial::new(self.game, &self.limits, job);
        let same_player = self.game.player_to_move(&best.after) == self.game.player_to_move(position);
        let later = best.assessment.exact().map(|value| match (value, same_player) {
            (Value::Win(plies), true) | (Value::Loss(plies), false) => Value::Win(plies.saturating_sub(1)),
            (Value::Loss(plies), true) | (Value::Win(plies), false) => Value::Loss(plies.saturating_sub(1)),
            (Value::Draw, _) => Value::Draw,
        });
        let rest = match trial.line(&best.after, later)? {
            Some(proven) => proven,
            None => self.game.search(&best.after, &trial.rest(), job)?.line,
        };
        Ok(std::iter::once(best.text.clone()).chain(rest).collect())
    }
}

fn if_covered<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(Error::NotCovered(_)) => Ok(None),
        answer => answer.map(Some),
    }
}

impl ValueSource for Solution {
    fn assess(&self, position: &AnyPosition, _: &Job) -> Result<Option<Assessment>> {
        if_covered(self.evaluate(position).map(|evaluation| Assessment::Exact(evaluation.value)))
    }

    fn assess_moves(&self, position: &AnyPosition, _: &Job) -> Result<Option<MoveScores>> {
        if_covered(self.probe(position).map(MoveScores::from))
    }

    fn principal_variation(&self, position: &AnyPosition, _: &Job) -> Result<Option<Vec<String>>> {
        if_covered(self.best_line(position).map(|line| line.into_iter().map(|best| best.text).collect()))
    }
}

impl From<Probe> for MoveScores {
    fn from(probe: Probe) -> Self {
        let moves = probe.moves.into_iter().map(|valued| ScoredMove {
            text: valued.text,
            assessment: Assessment::Exact(valued.value),
            after: valued.after,
            grundy: valued.grundy,
            margin: valued.score,
        });
        Self {
            grundy: probe.grundy,
            margin: probe.score,
            ..Self::new(Assessment::Exact(probe.value), moves.collect())
        }
    }
}
