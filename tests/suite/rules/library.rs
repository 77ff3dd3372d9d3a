//! The library's games against independent counts and published results.

use std::collections::HashMap;

use retrograde::analysis::{Stats, StatsOptions, stats};
use retrograde::rules::library;
use retrograde::solve::{Engine, SolveOptions};
use retrograde::{Job, Value};

use crate::support::{Scratch, game, reference_rows, reference_value, solved};

/// Rows with more live positions than this are left to the long tests.
const QUICK: u64 = 1_300_000;

fn full_stats(name: &str) -> Stats {
    let ((game, solution), mut options) = (solved(name), StatsOptions::default());
    options.full = true;
    stats(&game, &solution, &options, &Job::new()).unwrap()
}

fn check_row(row: &HashMap<String, String>) {
    let (name, found) = (&row["game"], full_stats(&row["game"]));
    let with = |is_it: fn(Value) -> bool| {
        found
            .outcomes
            .iter()
            .filter(|outcome| is_it(outcome.value))
            .map(|outcome| outcome.count)
            .sum::<u128>()
    };
    let wins = with(|value| matches!(value, Value::Win(_)));
    let counts = [
        found.live,
        found.finished.unwrap(),
        wins,
        with(|value| matches!(value, Value::Loss(_))),
        with(|value| value == Value::Draw),
    ];
    let expected =
        ["live", "finished", "wins", "losses", "draws"].map(|column| row[column].parse::<u128>().unwrap());
    assert_eq!((found.value, counts), (reference_value(row), expected), "{name}");
    assert_eq!(found.score, row["score"].parse().ok(), "{name}");
    let (game, solution) = solved(name);
    assert_eq!(
        solution.evaluate(&game.start_position()).unwrap().grundy,
        row["grundy"].parse().ok(),
        "{name}"
    );
}

fn rows(are_quick: bool) -> impl Iterator<Item = HashMap<String, String>> {
    let rows = reference_rows("library.csv").into_iter();
    rows.filter(move |row| (row["live"].parse::<u64>().unwrap() <= QUICK) == are_quick)
}

fn start_of(name: &str) -> (Value, Option<u32>) {
    let (game, solution) = solved(name);
    let found = solution.evaluate(&game.start_position()).unwrap();
    (found.value, found.grundy)
}

#[test]
fn small_variants_have_the_reference_counts() {
    assert!(rows(true).inspect(check_row).count() > 20);
}

#[test]
#[ignore = "long"]
fn larger_variants_have_the_reference_counts() {
    assert_eq!(rows(false).inspect(check_row).count(), 3);
}

#[test]
#[ignore = "long"]
fn morris_and_teeko_are_drawn_as_published() {
    for (name, positions) in [("morris:men=5", 17_844_721), ("morris:men=6", 42_372_745)] {
        let found = full_stats(name);
        assert_eq!((found.value, found.live + found.finished.unwrap()), (Value::Draw, positions), "{name}");
    }
    assert_eq!(start_of("teeko").0, Value::Draw);
}

#[test]
fn cram_and_domineering_have_their_published_values() {
    for (height, grundy) in (3..).zip([0, 1, 1, 4, 1, 3]) {
        assert_eq!(start_of(&format!("cram:width=3,height={height}")).1, Some(grundy), "3 by {height}");
    }
    for side in 1..=5 {
        let (value, _) = start_of(&format!("domineering:width={side},height={side}"));
        assert_eq!(matches!(value, Value::Win(_)), side != 1 && side != 5, "{side}");
    }
}

#[test]
fn the_derived_index_agrees_with_exploring() {
    for name in ["teeko:side=4", "y:side=5,misere=true"] {
        let (game, [indexed, explored]) = (game(name), [Scratch::new(), Scratch::new()]);
        let (by_number, by_key) =
            (indexed.solve(&game, Engine::Indexed), explored.solve(&game, Engine::Explored));
        for block in (0..by_key.block_count()).step_by(4) {
            for (position, found) in by_key.positions_in(block).unwrap() {
                assert_eq!(
                    by_number.evaluate(&position).unwrap().value,
                    found.value,
                    "{}",
                    game.write_position(&position)
                );
            }
        }
    }
}

#[test]
fn every_game_has_both_languages_and_no_idle_rule() {
    for name in library::names() {
        let game = game(name);
        let definition = game.definition();
        let options = definition.options.iter().map(|option| &option.help);
        let mut texts =
            [&definition.title, &definition.summary].into_iter().chain(&definition.rules).chain(options);
        assert!(
            !definition.rules.is_empty() && texts.all(|text| !text.en.is_empty() && text.ja.is_some()),
            "{name}"
        );
        assert_eq!(game.warnings(), [""; 0], "{name}");
    }
}

#[test]
fn the_rules_are_short() {
    for (name, most) in [("tic-tac-toe", 10), ("breakthrough", 15), ("morris", 45)] {
        let text = library::source(name).unwrap().text;
        let is_prose = |line: &&str| {
            line.is_empty() || ["title", "about", "\""].iter().any(|start| line.starts_with(start))
        };
        assert!(text.lines().map(str::trim).filter(|line| !is_prose(line)).count() <= most, "{name}");
    }
}

#[test]
fn symmetries_are_found_in_full() {
    for (name, symmetries) in [
        ("tic-tac-toe", 16),
        ("morris", 32),
        ("morris:men=6", 32),
        ("breakthrough", 4),
        ("fox-and-hounds", 1),
        ("l-game", 16),
        ("domineering:width=3,height=4", 4),
        ("domineering", 8),
        ("hex", 4),
        ("y", 12),
        ("othello:width=6,height=4", 8),
        // The two outer sides of a corner box may change places.
        ("dots-and-boxes", 256),
    ] {
        assert_eq!(game(name).findings().unwrap().symmetries, symmetries, "{name}");
    }
}

#[test]
fn a_position_that_play_cannot_make_is_folded_like_any_other() {
    let (game, mut options) = (game("dots-and-boxes:width=2,height=2"), SolveOptions::default());
    let read = |text| game.read_position(text).unwrap();
    options.root = Some(read("x./s..../../...../.. 1"));
    let scratch = Scratch::new();
    let table = scratch.store.solve(&game, &options, &Job::new()).unwrap();
    let score = |text| table.probe(&read(text)).unwrap().score.unwrap();
    for image in [".x/....s/../...../.. 1", "s./x..../../...../.. 1", "../...../../s..../o. 2"] {
        assert_eq!(score(image), score("x./s..../../...../.. 1"), "{image}");
    }
}
