//! Searches that are refined a stage at a time, and that give the same answer whenever they are asked.
//!
//! Each stage is a search on one thread with a fixed number of nodes, so nothing depends on the clock.
//! The analysis of a position and the review of its move share one study, and therefore agree.

use std::time::Duration;

use super::Api;
use super::line::Played;
use super::studies::Study;
use crate::error::Result;
use crate::game::AnyPosition;
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::search::{Limits, Oracle, ScoredMove};

/// The nodes of each stage, in a position of at most [`FEW_MOVES`].
const STAGE_NODES: [u64; 3] = [10_000, 150_000, 2_000_000];
/// Nodes cost about as much as they have moves, so a position with more gets fewer.
const FEW_MOVES: u64 = 16;
/// A stage that takes longer than this is given up, and the one before it stands. It is far more than
/// a stage usually takes, so that a busy machine gives the same answers as an idle one.
const LONGEST_STAGE: Duration = Duration::from_secs(45);

/// How much of the best line a distant table is asked for. Each ply takes some blocks of it.
const DISTANT_PLIES: usize = 6;

/// Takes the studies of one request's positions further.
pub(super) struct Refiner<'a> {
    played: &'a Played,
    oracle: &'a Oracle<'a>,
    limits: Limits,
    job: &'a Job,
}

impl<'a> Refiner<'a> {
    pub(super) fn new(api: &Api, played: &'a Played, oracle: &'a Oracle<'a>, job: &'a Job) -> Self {
        let limits = Limits { time: Some(LONGEST_STAGE), ..api.search_limits().with_threads(1) };
        Self { played, oracle, limits, job }
    }

    /// What is known of a position without any more search.
    pub(super) fn known(&self, position: &AnyPosition) -> Result<Option<Study>> {
        self.job.check()?;
        let looked_up = self.oracle.look_up(position, self.job)?.map(Study::of);
        Ok(looked_up.or_else(|| self.played.shelved.studies.get(&self.played.game().identity(position))))
    }

    /// What a distant table says, with one more ply of the best line than last time. So the values wait for none of it.
    pub(super) fn look_up_distant(&self, position: &AnyPosition) -> Result<Option<(Study, Vec<String>)>> {
        let (shelved, game) = (&self.played.shelved, self.played.game());
        let look_up = |position: &AnyPosition| self.oracle.look_up(position, self.job);
        let scores = if shelved.tables.is_distant(game) { look_up(position)? } else { None };
        let Some(scores) = scores else { return Ok(None) };
        let plies =
            shelved.studies.get(&game.identity(position)).map_or(1, |last| DISTANT_PLIES.min(last.stage + 1));
        let mut line: Vec<_> = scores.moves.first().cloned().into_iter().collect();
        let goes_on =
            |line: &[ScoredMove]| line.last().is_some_and(|last| game.result(&last.after).is_none());
        while line.len() < plies && goes_on(&line) {
            let next = look_up(&line[line.len() - 1].after)?.and_then(|next| next.moves.into_iter().next());
            let Some(next) = next else { break };
            line.push(next);
        }
        let study = Study {
            is_settled: plies == DISTANT_PLIES || !goes_on(&line),
            stage: plies,
            scores: scores.into(),
        };
        self.keep(position, &study);
        Ok(Some((study, line.into_iter().map(|best| best.text).collect())))
    }

    /// The next stage after `known`, unless that is settled.
    pub(super) fn advance(&self, position: &AnyPosition, known: Option<Study>) -> Result<Study> {
        if let Some(settled) = known.as_ref().filter(|known| known.is_settled) {
            return Ok(settled.clone());
        }
        let stage = known.as_ref().map_or(0, |known| known.stage + 1);
        let deadline = Deadline::after(LONGEST_STAGE);
        let oracle = self.oracle.with_limits(self.limits_at(stage, self.played.game().move_count(position)));
        let found = Study::of(oracle.assess_moves(position, self.job)?);
        let is_cut_short = deadline.has_passed();
        let is_settled = found.is_settled || is_cut_short || stage + 1 == STAGE_NODES.len();
        let study = match known.filter(|_| is_cut_short) {
            Some(known) => Study { is_settled: true, ..known },
            None => Study { is_settled, stage, ..found },
        };
        self.keep(position, &study);
        Ok(study)
    }

    /// Makes a study the last to be forgotten.
    pub(super) fn keep(&self, position: &AnyPosition, study: &Study) {
        self.played.shelved.studies.keep(self.played.game().identity(position), study.clone());
    }

    /// The best play, by a search a quarter the size of the study's own.
    pub(super) fn line(&self, position: &AnyPosition, study: &Study) -> Result<Vec<String>> {
        let limits = self.limits_at(study.stage, study.scores.moves.len());
        let oracle = self.oracle.with_limits(Limits { nodes: limits.nodes.map(|nodes| nodes / 4), ..limits });
        oracle.principal_variation(position, &study.scores, self.job)
    }

    fn limits_at(&self, stage: usize, moves: usize) -> Limits {
        Limits { nodes: Some(STAGE_NODES[stage] * FEW_MOVES / FEW_MOVES.max(moves as u64)), ..self.limits }
    }
}
