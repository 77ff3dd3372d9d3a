//! What a search reports.

use serde::Serialize;

use super::{Assessment, Part};
use crate::game::{AnyMove, AnyPosition};
use crate::text::as_decimal;

/// The best move that a search found, and what it knows of the position.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SearchResult {
    /// The best move. A finished position has none.
    #[serde(rename = "move")]
    pub best: Option<String>,
    /// The plies looked ahead. After a proof to the end of the game, its longest line.
    pub depth: u32,
    /// The positions visited.
    #[serde(serialize_with = "as_decimal")]
    pub nodes: u64,
    /// The best move and the play expected after it.
    pub line: Vec<String>,
    /// The position's worth for the player to move.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Its margin, in a scored game where that was searched for.
    pub margin: Option<i32>,
    /// Its Grundy value, where the answer is a sum.
    pub grundy: Option<u32>,
    /// The parts of that sum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// How far a proof had come when a limit stopped it: a branch for each ply of the line in hand.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub progress: Vec<Branch>,
    /// When a limit stopped a proof: the plies within which it has shown that neither player can force a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_win_within: Option<u32>,
}

impl SearchResult {
    pub(super) fn finished(assessment: Assessment) -> Self {
        let (line, parts, progress) = Default::default();
        Self {
            best: None,
            depth: 0,
            nodes: 0,
            line,
            assessment,
            margin: None,
            grundy: None,
            parts,
            progress,
            no_win_within: None,
        }
    }

    /// This proof, or if it is unfinished, how far it got beside the move and the estimate of a search.
    #[must_use]
    pub fn or_guess(self, guess: Self) -> Self {
        let nodes = self.nodes + guess.nodes;
        match (self.assessment.wdl(), guess.assessment.wdl()) {
            (Some(_), _) => Self { nodes, ..self },
            (None, Some(_)) => Self { nodes, ..guess },
            (None, None) => {
                Self { nodes, progress: self.progress, no_win_within: self.no_win_within, ..guess }
            }
        }
    }
}

/// A position that an unfinished proof was working on. It is settled by one good move, or by refuting all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The moves that are known to fail.
    pub refuted: u32,
    /// The moves that do not end the game, symmetric ones counted once.
    pub moves: u32,
}

/// The worth of a position and of every move, from a search or another [`ValueSource`](super::ValueSource).
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct MoveScores {
    /// The plies to which every move was searched.
    pub depth: u32,
    /// The positions visited.
    #[serde(serialize_with = "as_decimal")]
    pub nodes: u64,
    /// The position's worth for the player to move.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// The position's margin, in a scored game where that is known.
    pub margin: Option<i32>,
    /// The legal moves, the best first and equals in a fixed order.
    pub moves: Vec<ScoredMove>,
    /// The legal moves that time did not allow even to be played, which only a very slow game has.
    /// After a proof, those that it left open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsearched: Vec<String>,
    /// The position's Grundy value, where that is known.
    pub grundy: Option<u32>,
    /// The parts of the position, where the answer is their sum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Whether this comes from alpha-beta, so that a longer search might say more.
    #[serde(skip)]
    pub is_searched: bool,
}

impl MoveScores {
    /// An answer that took no search. The moves are put best first, and equals keep their order.
    pub fn new(assessment: Assessment, mut moves: Vec<ScoredMove>) -> Self {
        moves.sort_by_key(|scored| std::cmp::Reverse(scored.merit()));
        Self {
            depth: 0,
            nodes: 0,
            assessment,
            moves,
            unsearched: Vec::new(),
            grundy: None,
            margin: None,
            parts: Vec::new(),
            is_searched: false,
        }
    }

    /// The moves that no other is known to beat. Where margins are known, they alone count.
    pub fn best_moves(&self) -> impl Iterator<Item = &ScoredMove> {
        self.moves.iter().take_while(|scored| scored.merit().0 == self.moves[0].merit().0)
    }
}

/// A legal move and its worth.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move in the game's notation.
    #[serde(rename = "move")]
    pub text: String,
    /// Its worth for the player who makes it, that move included.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Its margin for that player, in a scored game where that is known.
    pub margin: Option<i32>,
    /// Where it leads.
    #[serde(skip)]
    pub after: AnyPosition,
    /// The Grundy value of that position, where it is known.
    pub grundy: Option<u32>,
}

impl ScoredMove {
    /// A move with its worth for the player who makes it.
    pub fn new(played: AnyMove, assessment: Assessment) -> Self {
        Self { text: played.text, assessment, after: played.after, grundy: None, margin: None }
    }

    /// What makes a move better: its margin, if it has one, and then a quick win.
    pub(crate) fn merit(&self) -> (i32, i32) {
        (self.margin.unwrap_or(self.assessment.score()), self.assessment.score())
    }
}
