//! Questions about a whole game or a family of them.

mod balance;
mod count;
mod data_set;
mod labelled;
mod reexports;
mod review;
mod sequence;
mod stats;
mod strategy;
mod sum_sweep;
mod sweep;
mod variants;

pub use balance::{Balance, BalanceOptions, Openings, Pairing};
pub use count::{Comparison, Count, CountOptions, Reached, compare, count};
pub use data_set::{Row, Selection, data_set};
pub use labelled::{DataSet, Encoding, Field, Labelled, Played};
pub use reexports::*;
pub use review::{Grade, GradedMove, Grading, Review, assess_moves, review};
pub use sequence::{GrundySequence, Period};
pub use stats::{
    BranchingCount, GrundyCount, Longest, OutcomeCount, PlyCount, RandomPlay, ScoreCount, Stats,
    StatsOptions, stats,
};
pub use strategy::{MOST_STRATEGY_POSITIONS, Strategy, StrategyMove, StrategyPosition, strategy};
#[cfg(feature = "cli")]
pub(crate) use sum_sweep::is_known_to_be_small;
pub use sum_sweep::{SumRow, SumSweep, Summed, are_best_summed, sweep_sums};
pub use sweep::{Solved, Sweep, SweepOptions, SweepRow, sweep};
pub use variants::Variants;
