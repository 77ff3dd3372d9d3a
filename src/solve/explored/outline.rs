//! What the forward pass has found, in the form that a checkpoint keeps. The keys themselves are in the depot.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::keys::{Page, Run};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct FoundTier {
    pub(super) keys: Run,
    /// The later tiers that its moves reach.
    pub(super) moves_into: BTreeSet<u32>,
    /// How many of its moves stay in it.
    pub(super) moves_within: u64,
}

/// The tiers that have been expanded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Discovery {
    pub(super) tiers: BTreeMap<u32, FoundTier>,
    /// Whether some game ends in a draw.
    pub(super) can_be_drawn: bool,
}

/// What expanding some positions of one tier has shown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Findings {
    pub(super) moves_into: BTreeSet<u32>,
    pub(super) moves_within: u64,
    pub(super) can_be_drawn: bool,
}

impl Findings {
    pub(super) fn add(&mut self, other: Self) {
        self.moves_into.extend(other.moves_into);
        self.moves_within = self.moves_within.saturating_add(other.moves_within);
        self.can_be_drawn |= other.can_be_drawn;
    }
}

/// The work that is left. Each rank has a part of it, and the parts add up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Pending {
    /// By tier, positions that have been reached, with repeats.
    pub(super) waiting: BTreeMap<u32, Vec<Run>>,
    /// Of the tier in hand: the positions that are yet to be expanded,
    pub(super) unexpanded: Vec<Page>,
    /// all its positions so far, once it has turned out to have moves within it,
    pub(super) seen: Vec<Page>,
    /// and what its expanded positions have shown.
    pub(super) findings: Findings,
}

impl Pending {
    pub(super) fn added(mut self, other: Self) -> Self {
        other.waiting.into_iter().for_each(|(tier, runs)| self.waiting.entry(tier).or_default().extend(runs));
        self.unexpanded.extend(other.unexpanded);
        self.seen.extend(other.seen);
        self.findings.add(other.findings);
        self
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outline {
    pub(super) discovery: Discovery,
    /// The tier that is being expanded, with the positions that earlier tiers lead to.
    pub(super) in_hand: Option<(u32, Run)>,
    pub(super) pending: Pending,
}
