//! Items that live in other modules and have their public path in this one.

pub use crate::probe::{Evaluation, Locate, Probe, RatedMove, Solution, SolvedGame, Successors, ValuedMove};
pub use crate::verify::{Verified, Verify};
