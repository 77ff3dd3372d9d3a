//! Scores: one scale that holds estimates in the middle and proofs at both ends.
//!
//! ```text
//!  -WIN … loss in n … -DECIDED      -10,000 … estimate … 10,000      DECIDED … win in n … WIN
//! ```

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::game::Value;

/// A game that is won now. A win in `n` plies scores `WIN - n`.
pub(super) const WIN: i32 = 1_000_000;
/// A win of unknown length, and the least score that is a win.
pub(super) const DECIDED: i32 = WIN / 2;
pub(super) const LARGEST_ESTIMATE: i32 = 10_000;

#[inline]
pub(super) fn score_of(value: Value) -> i32 {
    let won_in = |plies: u32| WIN - plies.min(DECIDED as u32) as i32;
    match value {
        Value::Win(plies) => won_in(plies),
        Value::Loss(plies) => -won_in(plies),
        Value::Draw => 0,
    }
}

/// The score of the same ending, seen from `plies` earlier.
#[inline]
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score - score.signum() * plies } else { score }
}

/// The scores that a search must tell apart: those strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: -WIN, beta: WIN };

    /// The window that asks only whether a score is above `alpha`.
    #[inline]
    pub(super) fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline]
    pub(super) fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    #[inline]
    pub(super) fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a search returns. The score is a lower bound if it is above the window's `alpha`, and an
/// upper bound if it is below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) score: i32,
    /// Whether those bounds rest on finished games alone, and so hold at any depth.
    pub(super) sure: bool,
}

/// What is proven of a true value: `lower <= value <= upper`, a draw being 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: -WIN, upper: WIN };

    /// Adds what a search of every move to `depth` proves. A win that it found is real, and none
    /// within `depth` escaped it. But the table may have shown it a longer win and not the shortest.
    pub(super) fn learn(&mut self, found: Found, window: Window, depth: u32) {
        let Found { score, sure } = found;
        let beyond_sight = score_of(Value::Win(depth + 1));
        if score > window.alpha {
            self.lower =
                self.lower.max(if sure || score >= DECIDED { score } else { score.min(-beyond_sight) });
        }
        if score < window.beta {
            self.upper =
                self.upper.min(if sure || score <= -DECIDED { score } else { score.max(beyond_sight) });
        }
    }

    pub(super) fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// The proof that these bounds amount to, or else the estimate.
    pub(super) fn assessment(self, estimate: i32) -> Assessment {
        let plies = |score: i32| (WIN - score.abs()) as u32;
        match (self.is_exact(), self.lower >= DECIDED, self.upper <= -DECIDED) {
            (true, true, _) => Assessment::Exact(Value::Win(plies(self.lower))),
            (true, _, true) => Assessment::Exact(Value::Loss(plies(self.upper))),
            (true, ..) => Assessment::Exact(Value::Draw),
            (_, true, _) => Assessment::Won { within: Some(plies(self.lower)) },
            (_, _, true) => Assessment::Lost { within: Some(plies(self.upper)) },
            _ => Assessment::Estimate(estimate.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
        }
    }
}

/// What is known of a position or a move: a proof, or only an estimate.
///
/// In JSON it is the fields `score`, `value` and `remoteness`, the last two null unless proven.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assessment {
    /// The value and its remoteness are proven.
    Exact(Value),
    /// A proven win whose remoteness is not known.
    Won {
        /// It takes at most this many plies, if the proof counted them.
        within: Option<u32>,
    },
    /// A proven loss whose remoteness is not known.
    Lost {
        /// It takes at most this many plies, if the proof counted them.
        within: Option<u32>,
    },
    /// Nothing is proven. This is the game's heuristic, within ±10,000, at the end of the best line.
    Estimate(i32),
}

/// Win, draw or loss, with no remoteness. A greater one is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The opponent can force a win.
    Loss,
    /// Neither player can.
    Draw,
    /// This player can.
    Win,
}

impl Assessment {
    /// The result of best play, if that is proven.
    pub fn wdl(self) -> Option<Wdl> {
        match self {
            Self::Exact(Value::Win(_)) | Self::Won { .. } => Some(Wdl::Win),
            Self::Exact(Value::Draw) => Some(Wdl::Draw),
            Self::Exact(Value::Loss(_)) | Self::Lost { .. } => Some(Wdl::Loss),
            Self::Estimate(_) => None,
        }
    }

    /// `win`, `loss` or `draw`, if that is proven.
    pub fn value_name(self) -> Option<&'static str> {
        self.wdl().map(|wdl| match wdl {
            Wdl::Win => "win",
            Wdl::Draw => "draw",
            Wdl::Loss => "loss",
        })
    }

    /// The value with its remoteness, if both are proven.
    pub fn exact(self) -> Option<Value> {
        match self {
            Self::Exact(value) => Some(value),
            _ => None,
        }
    }

    /// A number to sort by. Estimates are within ±10,000, and proven wins and losses beyond.
    pub fn score(self) -> i32 {
        let won = |within: Option<u32>| within.map_or(DECIDED, |plies| score_of(Value::Win(plies)));
        match self {
            Self::Exact(value) => score_of(value),
            Self::Won { within } => won(within),
            Self::Lost { within } => -won(within),
            Self::Estimate(score) => score,
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Exact(value) => value.to_string(),
            Self::Won { within: Some(plies) } => format!("win in at most {plies}"),
            Self::Lost { within: Some(plies) } => format!("loss in at most {plies}"),
            Self::Won { within: None } => "win".to_owned(),
            Self::Lost { within: None } => "loss".to_owned(),
            Self::Estimate(score) => format!("estimate {score:+}"),
        })
    }
}

impl Serialize for Assessment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Assessment", 3)?;
        fields.serialize_field("score", &self.score())?;
        fields.serialize_field("value", &self.value_name())?;
        fields.serialize_field("remoteness", &self.exact().and_then(Value::remoteness))?;
        fields.end()
    }
}
