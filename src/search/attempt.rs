//! What an attempt at a proof comes to.

use super::Branch;

/// A result for the player to move: -1 is a loss, 0 a draw and 1 a win.
pub(super) type Sign = i8;

/// How an attempt at a proof ended.
pub(super) enum Ending {
    /// The root's result, and the place of a move that keeps it unless it is a loss.
    Proven(Sign, Option<usize>),
    /// A limit was reached this far into the tree.
    Stopped(Vec<Branch>),
    /// A position repeated, or a line was too long.
    Endless,
}

pub(super) struct Attempt {
    pub(super) ending: Ending,
    pub(super) nodes: u64,
    pub(super) longest_line: u32,
}

/// The threads' attempts as one, which ends as the most telling of them did.
pub(super) fn combine(attempts: Vec<Attempt>) -> Attempt {
    let nodes = attempts.iter().map(|attempt| attempt.nodes).sum();
    let longest_line = attempts.iter().map(|attempt| attempt.longest_line).max().unwrap_or(0);
    let ending = attempts.into_iter().map(|attempt| attempt.ending).max_by_key(|ending| match ending {
        Ending::Proven(..) => (2, Vec::new()),
        Ending::Endless => (1, Vec::new()),
        Ending::Stopped(branches) => (0, branches.iter().map(|branch| branch.refuted).collect()),
    });
    Attempt { ending: ending.unwrap_or(Ending::Endless), nodes, longest_line }
}
