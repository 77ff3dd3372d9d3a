//! Ground rules, compiled to look-up tables over packed positions.
//!
//! A position is a few words, with a field for each slot. A table takes a byte of it to the set of
//! rules that this byte allows, so a few look-ups and ANDs match 64 rules at once.

mod condition;
mod connection;
mod ends;
mod images;
mod lookup;
mod machine;
mod matcher;
mod parts;
mod scores;
mod screen;
mod step;
mod turn;

pub(super) use lookup::Chunk;
pub(super) use machine::Machine;
pub(super) use matcher::{Matcher, bits_of};
pub(super) use parts::BoardParts;
pub(super) use step::Change;
pub(crate) use turn::Move;
pub(super) use turn::{StepTaken, Visitor};
