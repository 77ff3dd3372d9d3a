//! Proofs of what a position is worth, in games too large for a table.
//!
//! Every question is put as "does the player to move get at least this score?". A depth-first search
//! answers it where play must end, or within a number of plies. Where play can go on for ever, a local
//! fixed point does. Only bounds that hold whatever the path are ever stored.

pub(crate) mod certificate;
mod crew;
mod depth_first;
mod fixed_point;
mod journal;
mod keeper;
mod key_shape;
mod news;
mod plain;
mod provable;
mod resume;
mod score;
mod session;
mod settle;
mod table;
mod tree;

pub(crate) use crew::{Budget, Halt};
pub(crate) use journal::inspect_journal;
pub(crate) use plain::PlainRules;
pub(crate) use provable::{Provable, Reply};
pub(crate) use score::{Range, Score};
pub(crate) use session::Session;
pub use settle::Precision;
