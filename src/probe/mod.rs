//! Probing: the value of a position and of its moves, read from a game's table.

mod cache;
mod locate;
mod solution;

pub use locate::Locate;
pub use solution::{Evaluation, Probe, Solution, ValuedMove};
