//! Count, solve and play finite two-player board games, by retrograde analysis and alpha-beta search.
//!
//! ```
//! use retrograde::{Job, SolveOptions, Store, Value};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let game = retrograde::games::built_in().game("ramsey")?;
//! let solution = Store::new(folder.path()).solve(&game, &SolveOptions::default(), &Job::new())?;
//! assert_eq!(solution.evaluate(&game.start_position())?.value, Value::Win(14));
//! let best = &solution.probe(&game.after_moves("1-2r 3-4b")?)?.moves[0];
//! println!("{} is a {}", best.text, best.value);
//! # Ok::<(), retrograde::Error>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | write a game as a rules file | [`rules`] |
//! | write a game in Rust | [`Game`], [`kit`], [`Definition`], [`conformance`] |
//! | solve it and read its table | [`Store`], [`Solution`], [`Job`] |
//! | count, measure, compare or export it | [`analysis`] |
//! | play it with or without a table | [`search`] |

// A browser runs only what the page asks for.
#![cfg_attr(target_family = "wasm", allow(unused))]

pub mod analysis;
#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "cli")]
#[cfg_attr(target_family = "wasm", path = "cli/in_browser.rs")]
pub mod cli;
pub mod conformance;
mod enumerate;
mod error;
pub mod game;
pub mod games;
mod keys;
pub mod kit;
mod margin;
mod probe;
mod prove;
pub mod registry;
pub mod report;
mod rows;
pub mod rules;
mod runtime;
pub mod search;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
pub mod server;
pub mod solve;
mod store;
mod sums;
pub mod table;
// Some of it serves only the command line.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod text;
mod verify;

pub use error::{Error, Result, TableProblem};
pub use game::{AnyMove, AnyPosition, AnyRules, Game, Outcome, Player, Value};
pub use probe::Solution;
pub use registry::{AnyGame, Definition, Registry};
pub use runtime::{Exchange, Job, Progress};
pub use solve::SolveOptions;
pub use store::{SavedTable, Store, UnfinishedSolve};
