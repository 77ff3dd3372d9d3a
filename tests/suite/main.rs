//! The integration tests. They are one program, so that they are linked once.

mod architecture;
mod balance;
mod census;
mod certificates;
mod colouring;
mod commands;
mod conformance;
mod count;
mod engines;
mod export_formats;
mod honest_tables;
mod kalah;
mod kit;
mod kit_symmetry;
mod large;
mod mancala;
mod mock;
mod move_lists;
mod new_crate;
mod opponents;
mod plans;
mod proofs;
#[cfg(feature = "server")]
mod publish;
mod released;
mod repetition;
mod report;
mod row_sweeps;
mod rules;
mod scores;
mod search;
mod search_limits;
#[cfg(feature = "server")]
mod server;
mod set_rules;
mod small_games;
mod small_games_solved;
mod speed_up_faults;
mod stacking;
mod stats;
mod study;
mod sums;
mod support;
mod sweep;
mod tables;
