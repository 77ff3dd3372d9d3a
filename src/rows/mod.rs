//! Row sweeps: the boards of a game with rewrite rules, numbered so that whole rows of them are worked on at once.
//!
//! The cells are split into an inner and an outer half. Each piece in each cell has a weight, and a
//! *tier* is the boards of one total weight, with one player to move. A *row* is one pattern of the outer
//! half, with a place for each inner pattern that makes up the tier's weight:
//!
//! ```text
//!                 inner patterns of weight w − a          of weight w − b
//! outer patterns  ┌────────────────────────────┐
//! of weight a     │ a block, cut into pages    │
//!                 └────────────────────────────┘
//! of weight b                                             ┌───────────────┐
//!                                                         └───────────────┘
//! ```
//!
//! Patterns ascend as numbers whose digits are their cells. A rewrite changes given digits, so it keeps
//! the order of the patterns that it applies to, and it takes every row of a block to its target in the same way.

mod backward;
mod cells;
mod census;
mod circuit;
mod cycles;
mod forward;
mod game;
mod gates;
mod half;
mod kernels;
mod lifetimes;
mod lowering;
mod numbering;
mod page;
mod reach;
mod ruleset;
mod shelf;
mod steps;
mod stored;
mod sweeper;
mod tally;
mod tiers;
mod truth;
pub(crate) mod worth;

pub(crate) use backward::Solving;
pub(crate) use game::RowGame;
pub(crate) use numbering::{Numbering, Place};
pub(crate) use page::Page;
pub(crate) use reach::Reach;
pub(crate) use shelf::Backing;
pub use stored::PageReader;
pub(crate) use tally::Tally;
pub(crate) use tiers::PAGE_BYTES;
