//! Grading a played game: each move's worth beside the best move's, as the oracle gives them.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, AnyRules, Player};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::search::{Assessment, Limits, MoveScores, Occurrences, Oracle, Wdl};

/// How good a move was. The first five are proven, and the others rest on an estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// It keeps the result, but wins more slowly or loses sooner. In a scored game: but costs points.
    Inexact,
    /// It keeps the result. Whether another does so better is not known.
    Sound,
    /// The position was won, and after this move it is not.
    ThrewWin,
    /// The position was drawn, and after this move it is lost.
    ThrewDraw,
    /// Another move was proven to win, and this one was not.
    MissedWin,
    /// It is proven to lose, and another move was not.
    Losing,
    /// No move had a higher estimate.
    Plausible,
    /// Another move had a higher estimate.
    Doubtful,
}

impl Grade {
    fn of(played: Assessment, best: Assessment) -> Self {
        match (best.wdl(), played.wdl()) {
            (Some(before), Some(after)) if before == after => match best.exact().zip(played.exact()) {
                Some((best, played)) if best == played => Self::Best,
                Some(_) => Self::Inexact,
                None => Self::Sound,
            },
            (Some(Wdl::Win), Some(_)) => Self::ThrewWin,
            (Some(Wdl::Draw), Some(_)) => Self::ThrewDraw,
            (Some(Wdl::Win), None) => Self::MissedWin,
            (None, Some(Wdl::Loss)) => Self::Losing,
            _ if played.score() >= best.score() => Self::Plausible,
            _ => Self::Doubtful,
        }
    }

    /// Whether the grade is certain.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Best | Self::Inexact | Self::Sound | Self::ThrewWin | Self::ThrewDraw)
    }
}

/// One move of a game, graded.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GradedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The move in the game's notation.
    #[serde(rename = "move")]
    pub text: String,
    /// What it was worth to its maker, that move included.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// What the best move was worth.
    pub best: Assessment,
    /// In a scored game, its margin for its maker, where that is known.
    pub margin: Option<i32>,
    /// The points by which the best move's margin was larger.
    pub cost: Option<u32>,
    /// How the two compare.
    pub grade: Grade,
    /// Whether the grade is certain.
    pub proven: bool,
    /// The best moves, unless this was as good as they.
    pub better: Vec<String>,
    /// Whether it made a position occur for the third time, which in live play is a draw.
    pub repetition: bool,
    /// The move as it stands under that rule, where the rule changes what a move of the position is worth.
    /// The fields above are for endless play.
    pub live: Option<Grading>,
}

/// A move beside the best that there was.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Grading {
    /// What the move was worth to its maker.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// What the best move was worth.
    pub best: Assessment,
    /// In a scored game, the move's margin for its maker, where that is known.
    pub margin: Option<i32>,
    /// The points by which the best move's margin was larger.
    pub cost: Option<u32>,
    /// How the two compare.
    pub grade: Grade,
    /// The best moves, unless this was as good as they.
    pub better: Vec<String>,
}

impl Grading {
    /// `None` if the move is not legal.
    fn of(played: &str, scores: &MoveScores) -> Option<Self> {
        let unsearched =
            || scores.unsearched.iter().any(|text| text == played).then_some(Assessment::Estimate(0));
        let scored = scores.moves.iter().find(|scored| scored.text == played);
        let assessment = scored.map(|scored| scored.assessment).or_else(unsearched)?;
        let margin = scored.and_then(|scored| scored.margin);
        let cost = margin.zip(scores.margin).map(|(played, best)| best.abs_diff(played));
        let grade = match cost {
            Some(0) => Grade::Best,
            Some(_) if assessment.wdl() == scores.assessment.wdl() => Grade::Inexact,
            _ => Grade::of(assessment, scores.assessment),
        };
        let is_better = |other: Assessment| {
            cost.map_or(grade != Grade::Sound && other.score() > assessment.score(), |cost| cost > 0)
        };
        let better =
            scores.best_moves().filter(|best| is_better(best.assessment)).map(|best| best.text.clone());
        Some(Self { assessment, best: scores.assessment, margin, cost, grade, better: better.collect() })
    }
}

impl GradedMove {
    /// Grades the move from the last position that `seen` has counted, whose `scores` these are.
    pub(crate) fn new(
        rules: &dyn AnyRules,
        seen: &Occurrences,
        position: &AnyPosition,
        scores: &MoveScores,
        ply: usize,
        played: &AnyMove,
    ) -> Result<Self> {
        let illegal = || Error::Invalid(format!("move {ply} ({}) is not legal", played.text));
        let Grading { assessment, best, margin, cost, grade, better } =
            Grading::of(&played.text, scores).ok_or_else(illegal)?;
        Ok(Self {
            ply,
            player: rules.player_to_move(position),
            text: played.text.clone(),
            assessment,
            best,
            margin,
            cost,
            grade,
            proven: grade.is_proven(),
            better,
            repetition: seen.would_draw(&played.after),
            live: seen.in_live_play(position, scores).and_then(|live| Grading::of(&played.text, &live)),
        })
    }

    /// How the move stands in live play, where a third occurrence is a draw.
    pub fn in_live_play(&self) -> Grading {
        let Self { assessment, best, margin, cost, grade, .. } = *self;
        self.live.clone().unwrap_or_else(|| Grading {
            assessment,
            best,
            margin,
            cost,
            grade,
            better: self.better.clone(),
        })
    }
}

/// A played game, graded.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The moves in the order played.
    pub moves: Vec<GradedMove>,
}

/// The worth of every move of a position: from the table where it covers the position, and
/// otherwise from a search within `limits`. The table's answer has a depth of 0.
pub fn assess_moves(
    game: &AnyGame,
    solution: Option<&Solution>,
    position: &AnyPosition,
    limits: &Limits,
    job: &Job,
) -> Result<MoveScores> {
    Oracle::new(&**game, *limits).with_table(solution).assess_moves(position, job)
}

/// Grades `moves`, played from `origin`, by [`assess_moves`]. The `limits` are for each move.
pub fn review(
    game: &AnyGame,
    solution: Option<&Solution>,
    origin: &AnyPosition,
    moves: &[AnyMove],
    limits: &Limits,
    job: &Job,
) -> Result<Review> {
    let mut graded = Vec::new();
    let (mut position, mut seen) = (origin, Occurrences::of(&**game, &[]));
    for (ply, played) in (1..).zip(moves) {
        job.check()?;
        seen.add(position);
        let scores = assess_moves(game, solution, position, limits, job)?;
        graded.push(GradedMove::new(&**game, &seen, position, &scores, ply, played)?);
        position = &played.after;
    }
    Ok(Review { moves: graded })
}
