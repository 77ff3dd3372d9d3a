//! The figures that a walk over the reachable positions gathers.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;

use crate::game::{AnyPosition, Value};
use crate::probe::Evaluation;
use crate::text::as_decimal;

/// The positions that are first reached at one ply. Symmetric ones are counted separately, except in classes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlyCounts {
    /// Live positions.
    #[serde(serialize_with = "as_decimal")]
    pub live: u128,
    /// Finished positions.
    #[serde(serialize_with = "as_decimal")]
    pub finished: u128,
    /// Classes of live positions.
    #[serde(serialize_with = "as_decimal")]
    pub live_classes: u128,
    /// Classes of finished positions.
    #[serde(serialize_with = "as_decimal")]
    pub finished_classes: u128,
    /// The live positions' moves.
    #[serde(serialize_with = "as_decimal")]
    pub moves: u128,
    /// Those of the moves that lead to a live position.
    #[serde(serialize_with = "as_decimal")]
    pub live_moves: u128,
}

impl AddAssign for PlyCounts {
    fn add_assign(&mut self, other: Self) {
        self.live += other.live;
        self.finished += other.finished;
        self.live_classes += other.live_classes;
        self.finished_classes += other.finished_classes;
        self.moves += other.moves;
        self.live_moves += other.live_moves;
    }
}

/// What a walk has found.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Enumeration {
    /// From ply 0, which is the root.
    pub plies: Vec<PlyCounts>,
    /// Whether [`most_plies`](super::Walk::most_plies) stopped the walk while there were live positions to go on from.
    pub is_cut_short: bool,
    /// Live positions by how many moves they have.
    pub branching: BTreeMap<u32, u128>,
    /// Live positions by value, where the walk had a table.
    pub values: BTreeMap<Value, u128>,
    /// Live positions by Grundy value, where the table has them.
    pub grundy: BTreeMap<u32, u128>,
    /// Live positions by their margin, where the table has scores.
    pub scores: BTreeMap<i32, u128>,
    /// The longest win and the longest loss: the plies, and the first such position.
    pub(crate) longest: [Option<(u32, AnyPosition)>; 2],
    /// From a walk by whole sets, the boards on which nobody has won yet, with the player to move ignored.
    pub(crate) boards: Option<u128>,
}

// Its positions are of erased types, and are only read.
impl UnwindSafe for Enumeration {}
impl RefUnwindSafe for Enumeration {}

impl Enumeration {
    /// The sums over all plies.
    pub fn total(&self) -> PlyCounts {
        let mut total = PlyCounts::default();
        self.plies.iter().for_each(|&ply| total += ply);
        total
    }

    /// Counts a position that stands for `weight` of them. `position` is asked for only if it may be a longest result.
    pub(crate) fn tally(&mut self, evaluation: Evaluation, weight: u128, position: &dyn Fn() -> AnyPosition) {
        *self.values.entry(evaluation.value).or_default() += weight;
        if let Some(score) = evaluation.score {
            *self.scores.entry(score).or_default() += weight;
        }
        if let Some(grundy) = evaluation.grundy {
            *self.grundy.entry(grundy).or_default() += weight;
        }
        self.offer_longest(evaluation.value, position);
    }

    /// Of equally long results, the first offered stays.
    pub(crate) fn offer_longest(&mut self, value: Value, position: &dyn Fn() -> AnyPosition) {
        let longest = &mut self.longest[usize::from(matches!(value, Value::Loss(_)))];
        if let Some(plies) =
            value.remoteness().filter(|&plies| longest.as_ref().is_none_or(|known| known.0 < plies))
        {
            *longest = Some((plies, position()));
        }
    }

    /// Adds the findings of a later part of the same walk.
    pub(crate) fn merged(mut self, other: Self) -> Self {
        fn add<K: Ord>(counts: &mut BTreeMap<K, u128>, more: BTreeMap<K, u128>) {
            more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
        }
        self.plies.resize(self.plies.len().max(other.plies.len()), PlyCounts::default());
        self.plies.iter_mut().zip(other.plies).for_each(|(ply, more)| *ply += more);
        self.boards = other.boards.map(|more| self.boards.unwrap_or(0) + more).or(self.boards);
        add(&mut self.branching, other.branching);
        add(&mut self.values, other.values);
        add(&mut self.grundy, other.grundy);
        add(&mut self.scores, other.scores);
        for (longest, result) in other.longest.into_iter().zip([Value::Win, Value::Loss]) {
            longest
                .into_iter()
                .for_each(|(plies, found)| self.offer_longest(result(plies), &|| found.clone()));
        }
        self
    }
}
