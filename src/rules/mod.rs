//! The rules file: a game in a page of text, with no compiler.
//!
//! A file goes through stages, each a folder. `syntax` reads it. `ground` expands its rules over
//! the board. `derive` proves symmetries and tiers from the ground rules. `run` compiles them
//! to look-up tables over packed positions. On those, `index` numbers the positions, and `present` gives
//! them a notation and a picture.
//!
//! [`Definition::from_rules`](crate::Definition::from_rules) makes a game of a [`RulesFile`].

mod board;
mod derive;
mod file;
mod findings;
mod game;
mod ground;
mod hints;
mod index;
pub mod library;
mod limits;
mod names;
mod packing;
mod present;
mod rewrites;
mod run;
mod source;
mod syntax;

pub use file::RulesFile;
pub(crate) use file::is_file_name;
pub(crate) use findings::Derivation;
pub use findings::Findings;
pub(crate) use game::Packed;
pub(crate) use present::NOTATION;
pub use source::Source;

/// The version of the language that this release reads. A file states its own with `rules 1`.
pub const VERSION: i64 = 1;
/// What the name of a rules file ends in, after a dot.
pub const EXTENSION: &str = "rules";
