//! A try at a margin, a sum or a proof on a share of a search's limits, which leaves the rest to alpha-beta.

use super::exact::{try_best_line, try_every_move};
use super::score::LARGEST_ESTIMATE;
use super::{Assessment, Limits, MoveScores, Precision, Prover, ScoredMove, Search};
use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, Value};
use crate::runtime::Job;
use crate::runtime::clock::{Deadline, Instant};

/// The shares of the time and of the positions, with hints and without. A proof's positions cost more.
const HINTED_SHARES: (f64, f64) = (0.6, 0.5);
const PLAIN_SHARES: (f64, f64) = (0.15, 0.02);

pub(super) struct Trial<'a> {
    prover: Option<Prover<'a>>,
    game: &'a dyn Search,
    whole: Limits,
    share: Limits,
    began: Instant,
    job: &'a Job,
}

impl<'a> Trial<'a> {
    /// It proves nothing where the limits name a depth, and gives up on finding that the game has cycles.
    pub(super) fn new(game: &'a dyn Search, limits: &Limits, job: &'a Job) -> Self {
        let began = Instant::now();
        let memory = Some(limits.table_bytes(job));
        let prover = limits
            .depth
            .is_none()
            .then(|| Prover::new(game, &Limits { memory, ..*limits }, &job.alone()).shunning_cycles());
        let (time, nodes) =
            if prover.as_ref().is_some_and(Prover::has_hints) { HINTED_SHARES } else { PLAIN_SHARES };
        let share = Limits {
            time: limits.time.map(|whole| whole.mul_f64(time)),
            nodes: limits.nodes.map(|whole| (whole as f64 * nodes) as u64),
            ..*limits
        };
        Self { prover, game, whole: *limits, share, began, job }
    }

    /// Whether all the position's moves can be played in the time that is left. A proof cannot stop sooner.
    fn has_time_for(&self, position: &AnyPosition) -> Result<bool> {
        let deadline = Deadline::after(less_the_time_since(self.share, self.began).time);
        let moves = self.game.inner_loops().0.unplayed_moves(position);
        for place in (0..moves.texts.len()).take_while(|_| !deadline.has_passed()) {
            self.job.check()?;
            moves.play(place);
        }
        Ok(!deadline.has_passed())
    }

    fn attempt<T>(
        &mut self,
        position: &AnyPosition,
        ask: impl FnOnce(&mut Prover) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_worth_trying =
            self.prover.is_some() && self.game.result(position).is_none() && self.has_time_for(position)?;
        let Some(prover) = self.prover.as_mut().filter(|_| is_worth_trying) else { return Ok(None) };
        prover.set_limits(&less_the_time_since(self.share, self.began));
        match ask(prover) {
            Err(Error::TooLarge(_)) => Ok(None),
            found => found.map(Some),
        }
    }

    /// The limits that are left for alpha-beta. The prover's memory is freed for it.
    pub(super) fn rest(self) -> Limits {
        less_the_time_since(self.whole, self.began)
    }

    /// The position's worth, if who wins is found.
    pub(super) fn assess(&mut self, position: &AnyPosition) -> Result<Option<Assessment>> {
        match try_every_move(self.game, position, &self.whole, self.job)? {
            Some(scores) => Ok(Some(scores.assessment)),
            None => Ok(self.prove(position)?.map(|(proven, _)| proven)),
        }
    }

    /// The position's worth and a move that keeps it, if a proof finds who wins.
    fn prove(&mut self, position: &AnyPosition) -> Result<Option<(Assessment, Option<String>)>> {
        let found = self.attempt(position, |prover| prover.prove(position, Precision::Exact))?;
        Ok(found.filter(|found| found.assessment.wdl().is_some()).map(|found| (found.assessment, found.best)))
    }

    /// Every move's worth as far as it is proven, and whether all of that is exact.
    fn assess_moves(&mut self, position: &AnyPosition) -> Result<Option<(MoveScores, bool)>> {
        let scores = self.attempt(position, |prover| prover.prove_moves(position, Precision::Exact))?;
        Ok(scores.map(|scores| {
            let is_exact = scores.unsearched.is_empty()
                && scores.moves.iter().all(|scored| scored.assessment.exact().is_some());
            (MoveScores { is_searched: true, ..scores }, is_exact)
        }))
    }

    /// Every move's worth: as proven where it is, and else by alpha-beta.
    pub(super) fn score_moves(mut self, position: &AnyPosition) -> Result<MoveScores> {
        let (game, job) = (self.game, self.job);
        if let Some(scores) = try_every_move(game, position, &self.whole, job)? {
            return Ok(scores);
        }
        let proven = match self.assess_moves(position)? {
            Some((scores, true)) => return Ok(scores),
            other => other.map(|(scores, _)| scores),
        };
        let searched = game.score_moves(position, &self.rest(), job)?;
        Ok(match proven {
            Some(proven) => combined(searched, &proven),
            None => searched,
        })
    }

    /// The moves that are proven best, or one that keeps the result, or none.
    pub(super) fn best_moves(&mut self, position: &AnyPosition) -> Result<Vec<AnyMove>> {
        if let Some(line) = try_best_line(self.game, position, &self.whole, self.job)? {
            return Ok(line.into_iter().take(1).collect());
        }
        let Some((assessment, best)) = self.prove(position)? else { return Ok(Vec::new()) };
        let equals = self.assess_moves(position)?.map_or_else(Vec::new, |(scores, _)| scores.moves);
        let is_as_good = |text: &String| {
            assessment.exact().is_some()
                && equals.iter().any(|scored| scored.text == *text && scored.assessment == assessment)
        };
        let mut moves = self.game.legal_moves(position);
        // Every move keeps a loss, and alpha-beta is the better judge of which holds out longest.
        let is_telling = assessment.exact().is_some() || assessment.score() > 0;
        moves.retain(|legal| is_telling && (Some(&legal.text) == best.as_ref() || is_as_good(&legal.text)));
        Ok(moves)
    }

    /// Best play for the margin or in a sum, or else for a known `value` if a proof follows it to the end.
    pub(super) fn line(
        &mut self,
        position: &AnyPosition,
        value: Option<Value>,
    ) -> Result<Option<Vec<String>>> {
        if let Some(line) = try_best_line(self.game, position, &self.whole, self.job)? {
            return Ok(Some(line.into_iter().map(|played| played.text).collect()));
        }
        let Some(value) = value else { return Ok(None) };
        let line = self.attempt(position, |prover| prover.principal_variation(position, value))?;
        Ok(line
            .filter(|line| value.remoteness().map_or(!line.is_empty(), |plies| line.len() == plies as usize)))
    }
}

fn less_the_time_since(limits: Limits, began: Instant) -> Limits {
    Limits { time: limits.time.map(|time| time.saturating_sub(began.elapsed())), ..limits }
}

/// Whichever says more.
fn surer(searched: Assessment, proven: Assessment) -> Assessment {
    let says = |assessment: Assessment| {
        (assessment.exact().is_some(), assessment.wdl().map(|_| assessment.score().abs()))
    };
    if says(proven) > says(searched) { proven } else { searched }
}

fn combined(mut searched: MoveScores, proven: &MoveScores) -> MoveScores {
    let improved = |scored: ScoredMove| match proven.moves.iter().find(|other| other.text == scored.text) {
        Some(other) => ScoredMove { assessment: surer(scored.assessment, other.assessment), ..scored },
        None => scored,
    };
    let moves = MoveScores::new(
        searched.assessment,
        std::mem::take(&mut searched.moves).into_iter().map(improved).collect(),
    )
    .moves;
    let assessment = match surer(searched.assessment, proven.assessment) {
        // The move that the estimate came from may now be known to lose.
        Assessment::Estimate(score) => Assessment::Estimate(
            moves
                .first()
                .map_or(score, |best| best.assessment.score().clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
        ),
        sure => sure,
    };
    MoveScores { assessment, moves, nodes: searched.nodes + proven.nodes, ..searched }
}
