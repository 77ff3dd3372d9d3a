//! Many keys at once: sets in memory, sorted runs in a depot, and batched look-ups in solved tiers.

mod lookup;
mod merge;
mod run;
mod set;
mod sorted_tier;

pub(crate) use lookup::{Found, Lookup, put_key, read_keys};
pub(crate) use merge::merge;
pub(crate) use run::{PAGE, Page, Run, read_pages};
pub(crate) use set::{KeyBatch, KeySet};
pub(crate) use sorted_tier::{Grundy, SortedTier};

/// How many positions to expand in a round, so that what their moves give rise to fits in memory.
pub(crate) struct RoundSizer {
    /// As in the last round.
    moves_a_position: u64,
}

impl Default for RoundSizer {
    fn default() -> Self {
        Self { moves_a_position: 32 }
    }
}

impl RoundSizer {
    /// Enough to keep all threads busy between two rounds' ends.
    pub(crate) fn plenty() -> usize {
        16 * rayon::current_num_threads()
    }

    /// Pages of positions whose work takes about `budget` bytes, at so many for each position and move.
    pub(crate) fn pages(&self, budget: u64, position_bytes: u64, move_bytes: u64) -> usize {
        (budget / (position_bytes + self.moves_a_position * move_bytes) / PAGE as u64).clamp(1, 1 << 14)
            as usize
    }

    pub(crate) fn learn(&mut self, positions: u64, moves: u64) {
        self.moves_a_position =
            (moves * 5 / 4).checked_div(positions).map_or(self.moves_a_position, |mean| mean + 1);
    }
}

/// Positions that a thread takes at a time, out of a round of `count`.
pub(crate) fn task_length(count: usize) -> usize {
    (count / (16 * rayon::current_num_threads())).clamp(32, 2048)
}
