//! Grading a played game, move by move.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition, Player};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::search::{Assessment, Limits, MoveScores, ScoredMove};

/// How good a move was. The first five are proven, and the others rest on an estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// It keeps the result, but wins more slowly or loses sooner.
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
        match (best.value_name(), played.value_name()) {
            (Some(before), Some(after)) if before == after => match best.exact().zip(played.exact()) {
                Some((best, played)) if best == played => Self::Best,
                Some(_) => Self::Inexact,
                None => Self::Sound,
            },
            (Some("win"), Some(_)) => Self::ThrewWin,
            (Some("draw"), Some(_)) => Self::ThrewDraw,
            (Some("win"), None) => Self::MissedWin,
            (None, Some("loss")) => Self::Losing,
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
    /// How the two compare.
    pub grade: Grade,
    /// Whether the grade is certain.
    pub proven: bool,
    /// The best moves, unless this was as good as they.
    pub better: Vec<String>,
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
    match solution.map(|solution| solution.probe(position)) {
        None | Some(Err(Error::NotCovered(_))) => game.score_moves(position, limits, job),
        Some(probe) => {
            let probe = probe?;
            let moves = probe.moves.into_iter().map(|valued| ScoredMove {
                text: valued.text,
                assessment: Assessment::Exact(valued.value),
                after: valued.after,
            });
            Ok(MoveScores {
                depth: 0,
                nodes: 0,
                assessment: Assessment::Exact(probe.value),
                moves: moves.collect(),
            })
        }
    }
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
    let mut position = origin;
    for (ply, played) in (1..).zip(moves) {
        job.check()?;
        let scores = assess_moves(game, solution, position, limits, job)?;
        let illegal = || Error::Invalid(format!("move {ply} ({}) is not legal", played.text));
        let assessment =
            scores.moves.iter().find(|scored| scored.text == played.text).ok_or_else(illegal)?.assessment;
        let grade = Grade::of(assessment, scores.assessment);
        let top = scores.moves[0].assessment.score();
        let was_bettered = grade != Grade::Sound && top > assessment.score();
        let better = scores.moves.iter().filter(|scored| was_bettered && scored.assessment.score() == top);
        graded.push(GradedMove {
            ply,
            player: game.player_to_move(position),
            text: played.text.clone(),
            assessment,
            best: scores.assessment,
            grade,
            proven: grade.is_proven(),
            better: better.map(|scored| scored.text.clone()).collect(),
        });
        position = &played.after;
    }
    Ok(Review { moves: graded })
}
