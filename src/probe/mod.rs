//! Probing: the value of a position and of its moves, read from a game's table.

mod cache;
mod locate;
mod rows;
mod solution;
mod solved_game;

pub use locate::Locate;
pub use solution::{Evaluation, Probe, Solution, ValuedMove};
pub use solved_game::{RatedMove, SolvedGame, Successors};
