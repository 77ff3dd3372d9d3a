//! Every released path, signature, field, variant and trait, used as a program would use it.
//! Nothing here runs: the test is that it compiles. It is a list, so it keeps one item to a line.

#![allow(unused, clippy::all)]

#[rustfmt::skip]
mod analysis;
#[rustfmt::skip]
mod game;
#[rustfmt::skip]
mod kit;
#[rustfmt::skip]
mod output;
#[rustfmt::skip]
mod root;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::BigUint;
use retrograde as r;
use serde::Serialize;

const _: () = {
    use retrograde::{
        AnyGame, AnyMove, AnyPosition, AnyRules, Definition, Error, Exchange, Game, Job, Outcome, Player,
        Progress, Registry, Result, SavedTable, Solution, SolveOptions, Store, TableProblem, UnfinishedSolve,
        Value,
    };
};
const _: () = {
    use retrograde::analysis::{
        BesideCensus, BranchingCount, Census, Colourings, Comparison, Count, CountOptions, Grade, GradedMove,
        GrundyCount, Longest, MOST_STRATEGY_POSITIONS, OutcomeCount, PlyCount, RandomPlay, Reached, Review,
        Row, Selection, Shares, Solved, Stats, StatsOptions, Strategy, StrategyMove, StrategyPosition, Sweep,
        SweepOptions, SweepRow, Tuple, TupleCount, Variants, assess_moves, compare, count, data_set, review,
        stats, strategy, sweep,
    };
};
const _: () = {
    use retrograde::conformance::{CheckOptions, Checked, check, check_with};
};
const _: () = {
    use retrograde::game::{
        AnyMove, AnyPosition, AnyRules, Contract, Depot, Game, Key, OptionKind, OptionSpec, Options, Orbit,
        Outcome, Player, Size, Successor, Text, Value, WholeSets, has_winning_move, legal_moves,
    };
};
const _: () = {
    use retrograde::game::picture::{Clicks, Ink, Picture, Piece, Place, Point};
};
const _: () = {
    use retrograde::games::built_in;
};
const _: () = {
    use retrograde::games::colouring::{Rules, ramsey, sim};
};
const _: () = {
    use retrograde::games::stacking::{Drop, Reserve, Rules, Uncover, gobblers, gobblet};
};
const _: () = {
    use retrograde::kit::{
        Grid, GridPicture, Lines, Packing, Sample, Symmetry, Word, cells, sampled_size, split_mover,
    };
};
const _: () = {
    use retrograde::kit::ranking::{
        Below, Chain, FoldedBoards, FoldedPlacements, Placements, Ranking, Runs, Subsets,
    };
};
const _: () = {
    use retrograde::registry::{AnyGame, Capabilities, Definition, Registry, Variant};
};
const _: () = {
    use retrograde::report::{Cell, DataFile, Plot, Report, Scale, Table};
};
const _: () = {
    use retrograde::search::{
        Assessment, Branch, DEEPEST, Level, Limits, MoveScores, Opponent, ScoredMove, Search, SearchResult,
        is_third_occurrence,
    };
};
const _: () = {
    use retrograde::solve::{Engine, Enumerate, Enumeration, Plan, PlyCounts, Solve, SolveOptions, Walk};
};
const _: () = {
    use retrograde::table::{Evaluation, Layout, Locate, Probe, Solution, ValuedMove, Verified, Verify};
};

fn run(a: r::Registry) {
    let _: std::process::ExitCode = r::cli::run(a);
}

#[cfg(feature = "server")]
#[rustfmt::skip]
mod server_type {
    use super::*;
    fn traits() where r::server::Server: Send + Sync + Debug {}
    fn bind(a: std::net::SocketAddr) { let _: r::Result<r::server::Server> = r::server::Server::bind(a); }
    fn allow_host(a: r::server::Server, b: &str) { let _: r::server::Server = r::server::Server::allow_host(a, b); }
    fn address(a: &r::server::Server) { let _: std::net::SocketAddr = r::server::Server::address(a); }
    fn url(a: &r::server::Server) { let _: String = r::server::Server::url(a); }
    fn run(a: r::server::Server, b: r::Registry, c: r::Store, d: &r::Job) { let _: r::Result<()> = r::server::Server::run(a, b, c, d); }
}

fn caught_across_a_panic()
where
    (r::analysis::Comparison, r::analysis::Count, r::solve::Enumeration):
        std::panic::UnwindSafe + std::panic::RefUnwindSafe,
{
}
