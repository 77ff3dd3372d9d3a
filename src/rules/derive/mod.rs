//! What follows from the ground rules. Whatever bears on a value is proved from them, for every
//! position; sampling only ever chooses between ways that are all right.

mod banking;
mod domains;
mod heuristic;
mod locality;
mod repeats;
mod symmetry;
mod tiers;
mod warnings;

pub(super) use banking::{Bank, split_lead};
pub(super) use domains::Domains;
pub(super) use heuristic::Heuristic;
pub(super) use locality::{Locality, Turning};
pub(super) use repeats::hop_stages;
pub(super) use symmetry::{Symmetries, Symmetry};
pub(super) use tiers::Potential;
pub(super) use warnings::never_applying;
