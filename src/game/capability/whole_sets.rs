//! The interface of a game that solves the tiers of its index by itself.
//!
//! It is the one capability through which a game sees a job or a depot. Any other states facts, and leaves the loops to an engine.

use crate::error::Result;
use crate::game::Value;
use crate::runtime::Job;
use crate::runtime::depot::Depot;

/// The indexed engine's fast path: a game's own way to solve a tier of its index with word and
/// vector operations. The engine asks for the tiers from the last to the first.
///
/// A solve that resumes makes a new solver, so all that one tier needs of later ones must be in the depot.
pub trait WholeSets: Send + Sync {
    /// The most memory that solving takes outside the depot, in bytes, on each of this many ranks.
    fn memory(&self, ranks: usize) -> u64;

    /// Solves a tier, all later ones being solved.
    fn solve_tier(&mut self, tier: usize, depot: &Depot, job: &Job) -> Result<()>;

    /// Visits the positions of the tier last solved whose numbers within the tier are in `numbers`,
    /// as their distance from the range's start and their value. Gaps of the index, finished
    /// positions, wins in 1 and losses in 2 are left out.
    fn values(&self, numbers: std::ops::Range<u64>, visit: &mut dyn FnMut(usize, Value));
}
