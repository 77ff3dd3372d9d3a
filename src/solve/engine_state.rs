//! What an engine saves in a checkpoint, beside the depot and the table. A change to any of it raises `SavedSolve::LAYOUT`.

use serde::{Deserialize, Serialize};

use crate::runtime::depot::{Depot, Ticket};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct EngineState {
    /// The engine's own account of its work, such as the positions that the explored engine has found.
    pub(super) outline: Vec<u8>,
    /// The work within the tier in hand.
    pub(super) snapshot: Option<Snapshot>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Part {
    /// The states of consecutive positions, from this one.
    States(usize),
    Frontier,
    Exits(u32),
}

/// The work within a tier with cycles. Positions go by their places in the whole tier, so any ranks can take it up.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub(super) plies: u32,
    pub(super) parts: Vec<(Part, Ticket)>,
}

impl Snapshot {
    pub(super) fn discard(&self, depot: &Depot) {
        self.parts.iter().for_each(|&(_, ticket)| depot.discard(ticket));
    }
}
