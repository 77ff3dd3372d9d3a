//! The library still takes a released game, and uses all that it gives.

use std::fs;
use std::sync::atomic::Ordering::Relaxed;

use retrograde::analysis::{StatsOptions, stats};
use retrograde::conformance::check;
use retrograde::search::Limits;
use retrograde::solve::Engine;
use retrograde::{AnyGame, Job, Registry, Value};

use super::{fixture, heaps};
use crate::support::Scratch;

fn game(name: &str) -> AnyGame {
    Registry::new().with(heaps::definition()).game(name).unwrap()
}

#[test]
fn it_conforms_and_every_engine_solves_it_alike() {
    for rules in ["shifts=no", "shifts=yes", "shifts=no,misere=true", "shifts=yes,misere=true"] {
        let mut values = Vec::new();
        for (sets, engine) in [("no", Engine::Explored), ("no", Engine::Indexed), ("yes", Engine::Indexed)] {
            let (game, scratch) = (game(&format!("heaps:{rules},sets={sets}")), Scratch::new());
            check(&game).unwrap();
            let solution = scratch.solve(&game, engine);
            game.verify(&solution, &Job::new()).unwrap();
            let value = |moves| solution.evaluate(&game.after_moves(moves).unwrap()).unwrap().value;
            values.push(["", "a2", "a2 b1", "a2 a2 a2 b2 b2 b1"].map(value));
        }
        assert!(values.iter().all(|found| *found == values[0]), "{rules}: {values:?}");
    }
}

#[test]
fn its_optional_methods_are_used() {
    let (game, job) = (game("heaps"), Job::new());
    assert!(check(&game).unwrap().whole_sets && heaps::TIERS_SOLVED_WHOLE.load(Relaxed) >= 14);
    assert_eq!(game.full_name(), "heaps:sets=yes,shifts=no,most=7");

    let position = game.after_moves("a2 b1").unwrap();
    assert_eq!(game.write_position(&position), "5/6/1");
    assert_eq!(game.draw_board(&position), "a ooooo\nb oooooo");
    assert_eq!(game.draw_picture(&position).unwrap().move_texts().count(), 4);
    assert!(game.after_moves("a3").unwrap_err().to_string().contains("the heaps forbid it"));
    assert!(game.read_position("8/1/1").unwrap_err().to_string().contains("two heaps and the player"));
    let found = serde_json::to_value(game.search(&position, &Limits::depth(1), &job).unwrap()).unwrap();
    assert_eq!(found["score"], 77);

    let scratch = Scratch::new();
    let solution = scratch.solve(&game, Engine::Explored);
    assert_eq!(solution.evaluate(&position).unwrap().grundy, Some(2));
    assert_eq!(solution.evaluate(&game.read_position("1/1/1").unwrap()).unwrap().value, Value::Loss(2));
    let figures = stats(&game, &solution, &StatsOptions::default(), &job).unwrap();
    assert!(serde_json::to_string(&figures).unwrap().contains("exchanging the heaps"));
}

#[test]
fn its_table_opens_whole_and_is_written_the_same() {
    let (game, scratch) = (game("heaps:shifts=yes"), Scratch::new());
    let stored = fixture("heaps.rgt");
    assert!(game.verify(&game.open_table(&stored).unwrap(), &Job::new()).unwrap().positions > 60);
    assert!(fs::read(scratch.solve(&game, Engine::Indexed).path()).unwrap() == fs::read(stored).unwrap());
}
