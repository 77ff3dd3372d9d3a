//! The figures that `stats` gives.

use serde::{Serialize, Serializer};

use super::RandomPlay;
use crate::analysis::{Balance, BesideCensus, Openings};
use crate::game::{Player, Value};
use crate::text::as_decimal;

/// Exact figures of the positions reachable from a root. Symmetric positions are counted
/// separately, except in classes. What was not measured is `None`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The game's name.
    pub game: String,
    /// The root.
    pub position: String,
    /// Whether the root is the start.
    pub is_start: bool,
    /// Who moves at the root.
    pub to_move: Player,
    /// What the root is worth to them.
    #[serde(flatten)]
    pub value: Value,
    /// Its margin for them, in a scored game.
    pub score: Option<i32>,
    /// Live positions, the root included.
    #[serde(serialize_with = "as_decimal")]
    pub live: u128,
    /// Their moves.
    #[serde(serialize_with = "as_decimal_or_null")]
    pub moves: Option<u128>,
    /// Those of the moves that lead to a live position.
    #[serde(serialize_with = "as_decimal_or_null")]
    pub live_moves: Option<u128>,
    /// Classes of live positions.
    #[serde(serialize_with = "as_decimal")]
    pub live_classes: u128,
    /// The symmetries that make a class, in words.
    pub symmetry: String,
    /// Finished positions.
    #[serde(serialize_with = "as_decimal_or_null")]
    pub finished: Option<u128>,
    /// Classes of finished positions.
    #[serde(serialize_with = "as_decimal_or_null")]
    pub finished_classes: Option<u128>,
    /// Live positions by value and remoteness, the shortest first and draws last.
    pub outcomes: Vec<OutcomeCount>,
    /// Live positions by Grundy value.
    pub grundy: Option<Vec<GrundyCount>>,
    /// Live positions by their margin, in a scored game.
    pub scores: Option<Vec<ScoreCount>>,
    /// Positions by the ply at which they are first reached.
    pub plies: Vec<PlyCount>,
    /// Live positions by how many moves they have.
    pub branching: Option<Vec<BranchingCount>>,
    /// The win that takes longest.
    pub longest_win: Option<Longest>,
    /// The loss that takes longest.
    pub longest_loss: Option<Longest>,
    /// How the game goes when both sides move at random.
    pub random_play: RandomPlay,
    /// For a game that has a census and is walked by whole sets, the census beside the truth.
    pub census: Option<BesideCensus>,
    /// The root's moves, by their result.
    pub openings: Openings,
    /// How games go between opponents of limited sight, where that was asked for.
    pub balance: Option<Balance>,
}

/// The live positions of one value and remoteness.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OutcomeCount {
    /// For the player to move.
    #[serde(flatten)]
    pub value: Value,
    /// How many have it.
    #[serde(serialize_with = "as_decimal")]
    pub count: u128,
}

/// The live positions of one Grundy value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GrundyCount {
    /// The Grundy value.
    pub value: u32,
    /// How many have it.
    #[serde(serialize_with = "as_decimal")]
    pub count: u128,
}

/// The live positions of one margin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScoreCount {
    /// For the player to move.
    pub score: i32,
    /// How many have it.
    #[serde(serialize_with = "as_decimal")]
    pub count: u128,
}

/// The live positions that have one number of moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BranchingCount {
    /// Their legal moves.
    pub moves: u32,
    /// How many they are.
    #[serde(serialize_with = "as_decimal")]
    pub count: u128,
}

/// The positions that are first reached at one ply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlyCount {
    /// Plies from the root.
    pub ply: u32,
    /// Live positions.
    #[serde(serialize_with = "as_decimal")]
    pub live: u128,
    /// Finished positions.
    #[serde(serialize_with = "as_decimal_or_null")]
    pub finished: Option<u128>,
}

/// A reachable position whose result is the furthest off.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Longest {
    /// Its remoteness.
    pub remoteness: u32,
    /// The position.
    pub position: String,
    /// Best play from it to the end.
    pub line: Vec<String>,
}

fn as_decimal_or_null<S: Serializer>(count: &Option<u128>, serializer: S) -> Result<S::Ok, S::Error> {
    count.map(|count| count.to_string()).serialize(serializer)
}
