//! Solves that outgrow memory, a night, or one machine. However they go, they end in the same bytes.

mod memory;
#[cfg(feature = "mpi")]
mod mpi;
mod proofs;
mod ranks;
mod resume;

use std::path::Path;

use retrograde::solve::Engine;
use retrograde::{AnyGame, Job, SolveOptions, Store};

use crate::mock::Graph;
use crate::support::{Scratch, game};

/// A small game for each path through the engines.
const COMMANDS: [&[&str]; 7] = [
    &["ramsey:n=7"],
    &["connect4:width=5,height=4", "--engine", "explored"],
    &["gobblers:sizes=2", "--engine", "explored"],
    &["gobblers:sizes=4,pieces=1"],
    &["gobblers:sizes=2,misere=true"],
    &["quixo:side=3"],
    &["connect4:width=5,height=5"],
];

/// Graphs of many blocks, with and without cycles, Grundy values, scores and un-moves, for each engine that suits them.
fn mock_games() -> Vec<(AnyGame, Engine)> {
    let rng = &mut fastrand::Rng::with_seed(7);
    let (cyclic, layered) = (Graph::random_in_tiers(rng, 60_000, 25_000), Graph::layered(rng, 3, 40_000));
    let impartial = Graph { impartial: true, ..Graph::layered(rng, 6, 6_000).without_draws() };
    let mut untiered = impartial.clone();
    untiered.nodes.iter_mut().for_each(|node| node.tier = 0);
    vec![
        (cyclic.game::<Vec<u8>>(), Engine::Explored),
        (cyclic.game::<u32>(), Engine::Indexed),
        (Graph { has_unmoves: true, ..cyclic }.game::<u32>(), Engine::Indexed),
        (layered.game::<Vec<u8>>(), Engine::Explored),
        (layered.game::<u32>(), Engine::Indexed),
        (impartial.game::<u32>(), Engine::Explored),
        (untiered.game::<u32>(), Engine::Explored),
        (game("gobblers:sizes=4,pieces=1"), Engine::Indexed),
        (game("connect4:width=5,height=4"), Engine::Swept),
        (game("quixo:side=3"), Engine::Swept),
        (game("kalah:holes=3,seeds=4"), Engine::Explored),
    ]
}

fn options(engine: Engine) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.engine = Some(engine);
    options
}

/// The bytes of a plain solve, which is checked against the rules.
fn plain_bytes(game: &AnyGame, engine: Engine) -> Vec<u8> {
    let scratch = Scratch::new();
    let solution = scratch.solve(game, engine);
    solution.verify_sample(2_000, 0, &Job::new()).unwrap();
    std::fs::read(solution.path()).unwrap()
}

/// The bytes of the one table in a folder, which must hold nothing else.
fn only_table(folder: &Path) -> Vec<u8> {
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    assert!(Store::new(folder).unfinished().unwrap().is_empty());
    std::fs::read(&files[0]).unwrap()
}

fn solve_command<'a>(game: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [&["solve"], game, more].concat()
}

fn command_bytes(game: &[&str]) -> Vec<u8> {
    let user = crate::support::User::new();
    user.text(&solve_command(game, &[]));
    only_table(user.tables.path())
}
