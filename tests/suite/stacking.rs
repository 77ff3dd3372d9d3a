//! The stacking games: their rules, and their tables against the reference and against each other.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use retrograde::solve::Engine;
use retrograde::{AnyGame, AnyPosition, Job, Outcome, Value, conformance};

use crate::support::{Scratch, User, game, reference_outcomes, reference_rows, reference_value, solved};

/// Small variants that between them have every rule, full boards, stuck players and both widths of board.
pub fn small_variants() -> Vec<String> {
    let shapes = [(3, 2, 1), (3, 1, 5), (2, 3, 2), (2, 2, 3), (2, 5, 1), (4, 1, 2), (5, 1, 1), (3, 2, 2)];
    let rules = [
        "",
        ",uncover=instant",
        ",reserve=nested,drop=guarded",
        ",reserve=nested,drop=guarded,uncover=instant",
        ",drop=guarded",
    ];
    let variants = |(side, sizes, pieces)| {
        let rules = rules.iter().take(if sizes == 1 { 1 } else { rules.len() });
        rules.map(move |rules| format!("gobblers:side={side},sizes={sizes},pieces={pieces}{rules}"))
    };
    shapes.into_iter().flat_map(variants).collect()
}

#[test]
fn reference_positions_have_their_values() {
    let rows = reference_rows("gobblers-positions.csv");
    assert_eq!(rows.len(), 433);
    for row in rows {
        let (game, solution) = solved(&row["game"]);
        let probe = solution.probe(&game.after_moves(&row["moves"]).unwrap()).unwrap();
        assert_eq!(
            (probe.value, probe.moves.len()),
            (reference_value(&row), row["legal_moves"].parse().unwrap()),
            "{row:?}"
        );
    }
}

#[test]
fn reference_gobblet_games_end_as_recorded() {
    let (gobblet, rows) = (game("gobblet"), reference_rows("gobblet-games.csv"));
    assert_eq!(rows.len(), 130);
    for row in rows {
        let end = gobblet.after_moves(&row["moves"]).unwrap();
        assert_eq!(gobblet.legal_moves(&end).len(), row["legal_moves"].parse::<usize>().unwrap(), "{row:?}");
        assert_eq!(
            gobblet.result(&end).and_then(Outcome::winner).map(|winner| winner.index() + 1),
            row["winner"].parse().ok()
        );
    }
}

#[test]
fn gobblet_has_the_published_move_sequences() {
    fn sequences(game: &AnyGame, position: &AnyPosition, length: u32) -> u64 {
        if length == 0 {
            1
        } else {
            game.legal_moves(position).iter().map(|legal| sequences(game, &legal.after, length - 1)).sum()
        }
    }
    let gobblet = game("gobblet");
    assert_eq!(
        [1, 2, 3, 4].map(|length| sequences(&gobblet, &gobblet.start_position(), length)),
        [16, 240, 10_080, 406_560]
    );
}

#[test]
fn first_moves_of_gobblers_have_their_values() {
    use Value::{Loss, Win};
    let (game, solution) = solved("gobblers");
    let probe = solution.probe(&game.start_position()).unwrap();
    let value = |text: &str| probe.moves.iter().find(|valued| valued.text == text).unwrap().value;
    assert_eq!(["3@a1", "3@b1", "3@b2"].map(value), [Win(13), Win(15), Win(13)]);
    assert_eq!(["2@a1", "2@b1", "2@b2"].map(value), [Loss(14), Loss(12), Loss(12)]);
    assert_eq!(["1@a1", "1@b1", "1@b2"].map(value), [Win(15), Win(13), Win(15)]);
    assert!(solution.file_size() <= 16_000_000);
    for (name, expected) in [("gobblers:reserve=nested", Win(11)), ("gobblers:drop=guarded", Win(13))] {
        let (game, solution) = solved(name);
        assert_eq!(solution.evaluate(&game.start_position()).unwrap().value, expected);
    }
}

/// How many boards a 3×3 position stands for: its distinct images, by turning its text.
fn images(text: &str) -> u128 {
    const TURNS: [[usize; 9]; 2] = [[2, 5, 8, 1, 4, 7, 0, 3, 6], [2, 1, 0, 5, 4, 3, 8, 7, 6]];
    let mut cells = text[..text.len() - 2].split([',', '/']);
    let board: [&str; 9] = std::array::from_fn(|_| cells.next().unwrap());
    let (mut image, mut fixed) = (board, 0);
    for turn in [0, 0, 0, 1, 0, 0, 0, 1] {
        image = TURNS[turn].map(|cell| image[cell]);
        fixed += u128::from(image == board);
    }
    8 / fixed
}

fn assert_line_free_boards(name: &str) {
    let (game, solution) = solved(name);
    let tally = |block| {
        let mut boards = BTreeMap::<Value, u128>::new();
        for (position, evaluation) in solution.positions_in(block).unwrap() {
            *boards.entry(evaluation.value).or_default() += images(&game.write_position(&position));
        }
        boards
    };
    let mut boards = BTreeMap::new();
    for (value, count) in (0..solution.block_count()).into_par_iter().flat_map_iter(tally).collect::<Vec<_>>()
    {
        *boards.entry(value).or_default() += count;
    }
    assert_eq!(boards, reference_outcomes(name, "line_free_boards"), "{name}");
}

#[test]
fn small_variants_have_the_reference_line_free_boards() {
    ["gobblers:sizes=2", "gobblers:sizes=2,pieces=3", "gobblers:pieces=1", "gobblers:sizes=1,pieces=3"]
        .into_iter()
        .for_each(assert_line_free_boards);
}

#[test]
#[ignore = "long"]
fn full_size_variants_have_the_reference_line_free_boards() {
    ["gobblers", "gobblers:uncover=instant", "gobblers:drop=guarded"]
        .into_iter()
        .for_each(assert_line_free_boards);
}

#[test]
#[ignore = "long"]
fn gobblers_passes_a_full_check() {
    let (game, solution) = solved("gobblers");
    assert!(game.verify(&solution, &Job::new()).unwrap().positions >= 185_487_323);
}

#[test]
fn samples_of_full_size_variants_agree_with_the_rules() {
    for name in ["gobblers", "gobblers:uncover=instant", "gobblers:reserve=nested", "gobblers:drop=guarded"] {
        assert_eq!(solved(name).1.verify_sample(10_000, 1, &Job::new()).unwrap().positions, 10_000);
    }
}

#[test]
fn the_engines_agree_on_every_reachable_position() {
    let misere = small_variants().into_iter().step_by(2).map(|name| name + ",misere=true");
    for name in small_variants()
        .into_iter()
        .chain(misere)
        .chain(["gobblers:sizes=2,uncover=instant,reserve=nested,misere=true".into()])
    {
        let (game, one, other) = (game(&name), Scratch::new(), Scratch::new());
        let (explored, indexed) = (one.solve(&game, Engine::Explored), other.solve(&game, Engine::Indexed));
        for (position, expected) in
            (0..explored.block_count()).flat_map(|block| explored.positions_in(block).unwrap())
        {
            assert_eq!(
                indexed.evaluate(&position).unwrap(),
                expected,
                "{name}: {}",
                game.write_position(&position)
            );
        }
        game.verify(&indexed, &Job::new()).unwrap();
    }
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_instructions() {
    for (name, engine) in [
        ("gobblers:sizes=2,pieces=3,uncover=instant,drop=guarded", "indexed"),
        ("gobblers:sizes=2", "explored"),
        ("sim", "explored"),
    ] {
        let table = |threads: &str, portable: bool| {
            let user = User::new();
            let path = user.tables.path().join("table.rgt");
            let mut command = user.command(&[
                "solve",
                name,
                "--engine",
                engine,
                "--threads",
                threads,
                "--out",
                path.to_str().unwrap(),
            ]);
            command.envs(portable.then_some(("RETROGRADE_PORTABLE", "1"))).assert().success();
            std::fs::read(path).unwrap()
        };
        assert_eq!(
            BTreeSet::from([table("1", false), table("3", false), table("2", true)]).len(),
            1,
            "{name}"
        );
    }
}

#[test]
fn variants_conform() {
    let large =
        ["gobblet:uncover=instant", "gobblers:side=6,sizes=12,pieces=36", "gobblet:pieces=8,reserve=free"];
    let mut options = conformance::CheckOptions::default();
    options.positions = 100;
    for name in small_variants().iter().map(String::as_str).step_by(2).chain(large) {
        conformance::check_with(&game(name), &options, &Job::new())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn illegal_moves_name_their_rule() {
    for (name, moves, rule) in [
        (
            "gobblers",
            "3@b2 3@b2",
            "move 2 (`3@b2`) is illegal: a size 3 piece cannot cover the size 3 piece on b2",
        ),
        ("gobblers", "3@b2 b2-a1", "the top piece on b2 is the first player's"),
        ("gobblers", "3@b2 1@a1 3@a2 1@c1 3@c3", "no size 3 piece left"),
        ("gobblers", "4@a1", "`4` is not a size"),
        ("gobblers", "1@d1", "`d1` is not a cell"),
        ("gobblers", "a1-b1", "no piece on a1"),
        ("gobblers", "1@a1 1@b1 a1-", "needs a cell to land on"),
        ("gobblers", "1@a1 1@a2 1@b1 1@b2 2@c1 2@c2", "the game is already over"),
        ("gobblet", "3@a1", "on top of a stack"),
        ("gobblet", "4@a1 4@a2 3@b1 4@b1", "a line where they show 3"),
        ("gobblers:uncover=instant", "1@c3 1@a1 2@a1 1@b1 1@b3 2@c1 a1-a2", "its only move is `a1-`"),
    ] {
        let error = game(name).after_moves(moves).unwrap_err().to_string();
        assert!(error.contains(rule), "{error}");
    }
}

#[test]
fn impossible_positions_say_why() {
    for (name, text, reason) in [
        ("gobblers", ".,.,./.,.,. x", "3 ranks of 3 cells"),
        ("gobblers", ".,.,./.,.,./.,.,.", "the player to move"),
        ("gobblers", "x2o1,.,./.,.,./.,.,. x", "on a3 a piece lies over one that is not smaller"),
        ("gobblers", "x1,x1,./x1,.,./.,.,. o", "3 pieces of size 1"),
        ("gobblers", "q,.,./.,.,./.,.,. o", "neither `.` nor pieces"),
        ("gobblers:reserve=nested", "x1,.,./.,.,./.,.,. o", "nested reserve"),
    ] {
        let error = game(name).read_position(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn spellings_of_the_same_rules_share_a_name() {
    assert_eq!(
        game("Gobblet:SIDE=3,pieces=2,sizes=3,drop=any,reserve=Free").full_name(),
        game("gobblers").full_name()
    );
    assert_ne!(game("gobblers:misere=true").full_name(), game("gobblers").full_name());
}

#[test]
fn a_game_says_what_its_tables_take_and_a_plan_builds_none() {
    for name in ["gobblers:side=5,sizes=1", "gobblers:side=5,sizes=1,misere=true"] {
        let (game, job) = (game(name), retrograde::Job::new());
        let least = game.plan(&Default::default(), &job).unwrap().least_memory;
        assert!(game.held_bytes() < 200_000, "{name}");
        Scratch::new().solve(&game, Engine::Indexed);
        // The index lists 90,676 layouts, in over 20 bytes each.
        assert!((2_000_000..least as u64).contains(&game.held_bytes()), "{name}");
    }
}

#[test]
fn a_size_of_two_digits_is_written_whole() {
    let game = game("gobblers:sizes=12,pieces=1");
    let moves = game.legal_moves(&game.after_moves("12@a1 1@c3").unwrap());
    for text in ["11@b1", "10@c3", "a1-c2"] {
        assert!(moves.iter().any(|legal| legal.text == text), "{text}");
    }
}
