//! Sums: Grundy values by parts, against whole tables and published figures.

mod claims;
mod octal;

use retrograde::search::{Level, Limits, Opponent, Oracle, Sum, Wdl};
use retrograde::solve::Engine;
use retrograde::{AnyGame, AnyPosition, Job, conformance};

use crate::rules::from_text;
use crate::support::{Scratch, User, game, reference_rows};

fn summed(game: &AnyGame, position: &AnyPosition, every_move: bool) -> Sum {
    game.sum(position, every_move, &Limits::default(), &Job::new()).unwrap().unwrap()
}

fn start_value(name: &str) -> u32 {
    let game = game(name);
    summed(&game, &game.start_position(), false).grundy
}

/// The table knows nothing of parts.
fn agrees_with_its_table(game: &AnyGame, games: u64) {
    let scratch = Scratch::new();
    let table = scratch.solve(game, Engine::Explored);
    let value = |position: &AnyPosition| table.evaluate(position).unwrap().grundy.unwrap();
    for seed in 0..games {
        let (mut rng, mut position) = (fastrand::Rng::with_seed(seed), game.start_position());
        loop {
            let (sum, text) = (summed(game, &position, seed % 2 == 0), game.write_position(&position));
            assert_eq!(sum.grundy, value(&position), "{game:?} at {text}");
            assert_eq!(sum.parts.iter().fold(0, |total, part| total ^ part.grundy), sum.grundy);
            assert_eq!(sum.winning_move.map(|winning| value(&winning.after)), (sum.grundy > 0).then_some(0));
            sum.moves
                .iter()
                .for_each(|(played, left)| assert_eq!(*left, value(&played.after), "{game:?} at {text}"));
            let Some(next) = rng.choice(game.legal_moves(&position)) else { break };
            position = next.after;
        }
    }
}

#[test]
fn sums_agree_with_tables() {
    for name in ["kayles:pins=13", "cram:width=4,height=4", "cram:width=6,height=3", "cram:width=1,height=14"]
    {
        agrees_with_its_table(&game(name), 6);
        conformance::check(&game(name)).unwrap();
    }
}

#[test]
fn seeded_local_rules_are_split_and_agree_with_their_tables() {
    let boards = ["grid(4, 3)", "grid(2, 5)", "grid(3, 3)", "grid(4, 3) where x != 2 or y != 2", "hex(2)"];
    let ways = ["orthogonal", "around", "east", "north", "diagonal", "north-east"];
    let rewrites = [
        ". . -> x x",
        ". -> x",
        ". . -> x .",
        ". . . -> . x x",
        ". . -> x o",
        "o . -> x o",
        "o o -> x .",
        ". . -> z x",
    ];
    let mut split = 0;
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = format!("rules 1\nboard {}\n", rng.choice(boards).unwrap());
        text += "neutral piece wall\nneutral piece rock\nneutral piece ash\n";
        for _ in 0..rng.usize(1..4) {
            let rewrite =
                rng.choice(rewrites).unwrap().replace('o', "rock").replace('x', "wall").replace('z', "ash");
            text += &format!("move {}: {rewrite}\n", rng.choice(ways).unwrap());
        }
        // Some directions are not on every board.
        let Some(game) = from_text(&text).ok().filter(|game| game.has_parts()) else { continue };
        agrees_with_its_table(&game, 2);
        split += 1;
    }
    assert!(split > 35, "{split}");
}

#[test]
fn rules_that_are_not_local_are_not_split() {
    for (rules, why) in [
        ("move . -> me", None),
        ("move . -> wall\nmove orthogonal: wall . -> . wall", Some("out of play")),
        ("move . -> wall\nwin count(wall) = 3", Some("an end other")),
        ("move . -> wall then . -> wall", Some("more than one rewrite")),
        ("move orthogonal: . . -> wall wall\nelse move . -> wall", Some("more than one rewrite")),
    ] {
        let game = from_text(&format!("rules 1\nboard grid(3, 2)\nneutral piece wall\npiece disc\n{rules}"))
            .unwrap();
        let found = game.findings().unwrap().no_parts.unwrap();
        assert!(!game.has_parts() && found.contains(why.unwrap_or("not impartial")), "{rules}: {found}");
    }
}

#[test]
fn misere_play_never_uses_sums() {
    for name in ["kayles:misere=true", "cram:misere=true", "octal:misere=true"] {
        let game = game(name);
        assert!(game.sum(&game.start_position(), false, &Limits::default(), &Job::new()).unwrap().is_none());
    }
    let rows = User::new().json(&["sweep", "octal:heap=1..4,misere=true"]);
    assert_eq!((&rows["results"][0]["value"], &rows["results"][0]["grundy"]), (&"loss".into(), &().into()));
}

fn cram_values(width: u32, heights: std::ops::RangeInclusive<u32>) -> Vec<u32> {
    heights.map(|height| start_value(&format!("cram:width={width},height={height}"))).collect()
}

#[test]
fn values_are_the_reference_and_the_published_ones() {
    let rows: Vec<_> =
        reference_rows("library.csv").into_iter().filter(|row| !row["grundy"].is_empty()).collect();
    assert_eq!(rows.len(), 2);
    rows.iter().for_each(|row| assert_eq!(start_value(&row["game"]).to_string(), row["grundy"]));
    assert_eq!(cram_values(3, 3..=9), [0, 1, 1, 4, 1, 3, 1]);
    assert_eq!(cram_values(4, 4..=6), [0, 2, 0]);
    assert_eq!(cram_values(5, 5..=5), [0]);
}

#[test]
#[ignore = "takes minutes"]
fn large_boards_of_cram_have_the_published_values() {
    assert_eq!(cram_values(3, 10..=13), [2, 0, 1, 2]);
    assert_eq!(cram_values(4, 7..=9), [3, 0, 1]);
    assert_eq!(cram_values(5, 6..=7), [2, 1]);
}

#[test]
fn the_oracle_and_the_opponent_add_up_a_row_that_no_table_could_hold() {
    let (kayles, job) = (game("kayles:pins=63"), Job::new());
    let position = kayles.after_moves("6 9-10").unwrap();
    let scores = Oracle::new(&*kayles, Limits::depth(2)).assess_moves(&position, &job).unwrap();
    let parts: Vec<_> = scores.parts.iter().map(|part| (part.name.as_str(), part.grundy)).collect();
    assert_eq!(parts, [("1-5", 4), ("7-8", 2), ("11-63", 4)]);
    assert_eq!(
        (scores.grundy, scores.assessment.wdl(), scores.assessment.exact()),
        (Some(2), Some(Wdl::Win), None)
    );
    assert!(scores.best_moves().all(|best| best.grundy == Some(0)));

    let mut opponent = Opponent::new(Level::Perfect, 0).with_limits(Limits::depth(2));
    let chosen = opponent.choose(&*kayles, &[position], &job).unwrap();
    assert_eq!(summed(&kayles, &chosen.after, false).grundy, 0);
}

#[test]
fn too_little_memory_for_the_parts_is_an_error() {
    let (cram, limits) = (game("cram:width=5,height=5"), Limits::default().with_memory(2000));
    let error = cram.sum(&cram.start_position(), false, &limits, &Job::new()).unwrap_err();
    assert!(error.to_string().contains("out of memory"), "{error}");
}

#[test]
fn a_proof_gives_the_grundy_value_a_winning_move_and_the_parts() {
    let user = User::new();
    let proof = user.json(&["search", "kayles:pins=63", "--prove", "--moves", "6 9-10"]);
    assert_eq!(
        serde_json::json!([proof["value"], proof["remoteness"], proof["grundy"]]),
        serde_json::json!(["win", null, 2])
    );
    assert_eq!(proof["parts"][2], serde_json::json!({"name": "11-63", "grundy": 4}));
    let moves = format!("6 9-10 {}", proof["move"].as_str().unwrap());
    let text = user.text(&["search", "kayles:pins=63", "--prove", "--all", "--moves", &moves]);
    assert!(text.contains("Proven: a loss") && text.contains("Grundy value: 0"), "{text}");
    let over = user.json(&["search", "kayles:pins=1", "--prove", "--moves", "1"]);
    assert_eq!((&over["remoteness"], &over["grundy"]), (&0.into(), &0.into()));
}
