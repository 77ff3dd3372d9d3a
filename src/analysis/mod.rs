//! Questions about a whole game or a family of them.

mod balance;
mod count;
mod data_set;
mod labelled;
mod reexports;
mod review;
mod stats;
mod strategy;
mod sweep;
mod variants;

pub use balance::{Balance, BalanceOptions, Openings, Pairing};
pub use count::{Comparison, Count, CountOptions, Reached, compare, count};
pub use data_set::{Row, Selection, data_set};
pub use labelled::{DataSet, Encoding, Field, Labelled, Played};
pub use reexports::*;
pub use review::{Grade, GradedMove, Grading, Review, assess_moves, review};
pub use stats::{
    BranchingCount, GrundyCount, Longest, OutcomeCount, PlyCount, RandomPlay, Stats, StatsOptions, stats,
};
pub use strategy::{MOST_STRATEGY_POSITIONS, Strategy, StrategyMove, StrategyPosition, strategy};
pub use sweep::{Solved, Sweep, SweepOptions, SweepRow, sweep};
pub use variants::Variants;
