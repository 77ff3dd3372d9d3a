//! A small table of each built-in game, as the release wrote it.

use std::fs;
use std::path::PathBuf;

use retrograde::solve::Engine;
use retrograde::table::Layout;
use retrograde::{AnyGame, Job, Solution, SolveOptions};

use crate::support::Scratch;

const GAMES: [&str; 9] =
    ["ramsey", "sim", "gobblers", "gobblet", "mnk", "connect4", "kayles", "quixo", "dobutsu"];

fn stored() -> Vec<(PathBuf, AnyGame, Solution)> {
    let folder = super::fixture("tables");
    assert!(GAMES.iter().all(|name| folder.join(format!("{name}.rgt")).is_file()));
    let open = |path: PathBuf| {
        let (game, solution) = retrograde::games::built_in().open_table(&path).unwrap();
        (path, game, solution)
    };
    fs::read_dir(folder).unwrap().map(|entry| open(entry.unwrap().path())).collect()
}

#[test]
fn they_open_whole() {
    for (path, game, solution) in stored() {
        assert!(game.verify(&solution, &Job::new()).unwrap().positions > 0, "{path:?}");
        assert!(!solution.probe(&solution.root().unwrap()).unwrap().moves.is_empty(), "{path:?}");
    }
}

#[test]
fn a_solve_writes_the_same_bytes() {
    for (path, game, solution) in stored() {
        let (scratch, mut options) = (Scratch::new(), SolveOptions::default());
        if solution.layout() == Layout::Sorted {
            (options.engine, options.root) = (Some(Engine::Explored), Some(solution.root().unwrap()));
        } else {
            options.engine = Some(Engine::Indexed);
        }
        let solved = scratch.store.solve(&game, &options, &Job::new()).unwrap();
        assert!(fs::read(solved.path()).unwrap() == fs::read(&path).unwrap(), "{path:?}");
    }
}

/// A table is found by its file's name, so a change of name would lose every saved one.
#[test]
fn a_folder_of_them_is_found_and_not_solved_again() {
    for (name, fixture, saved_as) in [
        ("sim:n=5", "sim.rgt", "ramsey-8e2927bb862c1735.rgt"),
        ("gobblers:sizes=2,pieces=1", "gobblers.rgt", "gobblers-157c95a8b537f427.rgt"),
        ("gobblet:side=3,sizes=2,pieces=2", "gobblet.rgt", "gobblers-73edb57bb208f976.rgt"),
        ("mnk", "mnk.rgt", "mnk-1c573252cb278aff.rgt"),
        ("connect4:width=4,height=3", "connect4.rgt", "connect4-f8a4cd20d237477e.rgt"),
        ("kayles:pins=8", "kayles.rgt", "kayles-aeb3649d0b7ca9bf.rgt"),
        ("quixo:side=3", "quixo.rgt", "quixo-8adb61de2ae9925f.rgt"),
    ] {
        let (scratch, game) = (Scratch::new(), crate::support::game(name));
        fs::copy(super::fixture("tables").join(fixture), scratch.store.folder().join(saved_as)).unwrap();
        assert!(scratch.store.find(&game).unwrap().is_some(), "{name}");
    }
}
