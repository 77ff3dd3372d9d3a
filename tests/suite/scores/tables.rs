//! Tables with scores, and the commands that read them.

use std::collections::BTreeMap;

use retrograde::solve::Engine;
use retrograde::{AnyGame, Error, Job, TableProblem};
use serde_json::{Value, json};

use super::Minimax;
use super::graphs::{Claim, PointsGraph};
use crate::rules::from_text;
use crate::support::{Scratch, User, game};

const KALAH: &str = "kalah:holes=3,seeds=2";

fn agrees_with_minimax(game: &AnyGame) {
    let scratch = Scratch::new();
    let (table, mut minimax) = (scratch.solve(game, Engine::Explored), Minimax::of(game));
    game.verify(&table, &Job::new()).unwrap();
    for position in minimax.sample(400) {
        let (probe, margin) = (table.probe(&position).unwrap(), minimax.margin(&position));
        assert_eq!((probe.score, probe.grundy), (Some(margin), None), "{game:?} at {}", probe.position);
        assert_eq!(probe.value.name(), ["loss", "draw", "win"][(margin.signum() + 1) as usize]);
        assert!(
            probe.moves.iter().all(|valued| valued.score == Some(minimax.worth(&position, &valued.after)))
        );
        assert!(probe.moves.is_sorted_by_key(|valued| std::cmp::Reverse(valued.score)));
    }
    let start = game.start_position();
    let end = table.best_line(&start).unwrap().pop().unwrap().after;
    assert!(game.result(&end).is_some());
    assert_eq!(minimax.worth(&start, &end), minimax.margin(&start));
}

#[test]
fn tables_have_the_scores_of_a_plain_minimax() {
    for seed in 0..30 {
        agrees_with_minimax(
            &PointsGraph::random(seed, 40, Claim::Scores).game(["", ":misere=true"][seed as usize % 2]),
        );
    }
    for name in [KALAH, "dots-and-boxes:width=2,height=1", "othello:width=4,height=3,misere=true"] {
        agrees_with_minimax(&game(name));
    }
}

#[test]
fn an_end_that_is_no_score_is_won_by_1() {
    let rules = "rules 1\nboard grid(4, 1)\nmove . -> me\nwin me on a1\nscore 5 * count(me) if count(me) = 2";
    let game = from_text(rules).unwrap();
    let margin = |moves| game.final_margin(&game.after_moves(moves).unwrap());
    assert_eq!([margin("a1"), margin("b1 c1 d1"), margin("b1")], [Some(-1), Some(-5), None]);
    agrees_with_minimax(&game);
}

#[test]
fn a_cycle_is_refused_and_shown() {
    let rules = "rules 1\nboard grid(5, 1)\nstart \"x...o\"\nmove sideways: me . -> . me\nscore 2 * count(me on c1) if no move";
    let game = from_text(rules).unwrap();
    let solved = Scratch::new().try_solve(&game, Engine::Explored, &Job::new()).unwrap_err();
    let searched = game.margins(&game.start_position(), true, &Default::default(), &Job::new()).unwrap_err();
    for error in [solved, searched] {
        let text = error.to_string();
        let quoted: Vec<&str> = text.split('`').collect();
        assert!(matches!(error, Error::Invalid(_)) && text.contains("must always end"), "{text}");
        let position = game.read_position(quoted[1]).unwrap();
        let back = game.read_moves(&position, quoted[3]).unwrap().pop().unwrap().after;
        assert_eq!(game.identity(&back), game.identity(&position));
    }
}

#[test]
fn a_margin_against_the_outcome_stops_the_solve() {
    let game = PointsGraph::random(3, 30, Claim::WrongSide).game("");
    let error = Scratch::new().try_solve(&game, Engine::Explored, &Job::new()).unwrap_err();
    assert!(matches!(error, Error::BrokenRules(_)), "{error}");
}

#[test]
fn verify_finds_a_wrong_score_under_a_right_value() {
    let graph = PointsGraph::random(5, 30, Claim::Scores);
    let scratch = Scratch::new();
    let table = scratch.solve(&graph.clone().game(""), Engine::Explored);
    let doubled = PointsGraph { claim: Claim::Doubled, ..graph }.game("");
    let error = doubled.verify(&doubled.open_table(table.path()).unwrap(), &Job::new()).unwrap_err();
    assert!(
        matches!(&error, Error::Table { problem: TableProblem::WrongValue(why), .. } if why.contains("score"))
    );
}

#[test]
fn only_a_scored_table_is_of_version_2() {
    let scratch = Scratch::new();
    let version = |name| std::fs::read(scratch.solve(&game(name), Engine::Explored).path()).unwrap()[8];
    assert_eq!((version(KALAH), version("kayles:pins=5")), (2, 1));
    let error =
        scratch.try_solve(&game("othello:width=3,height=3"), Engine::Indexed, &Job::new()).unwrap_err();
    assert!(error.to_string().contains("only the explored engine"));
}

#[test]
fn every_command_gives_the_margin() {
    let (user, kalah) = (User::new(), game(KALAH));
    let mut minimax = Minimax::of(&kalah);
    assert_eq!(user.json(&["solve", KALAH])["score"], 4);
    assert_eq!(user.json(&["solve", "mnk"]).get("score"), Some(&Value::Null));
    assert!(user.text(&["solve", KALAH]).contains("the first player wins by 4"));

    let start = kalah.start_position();
    let moves = kalah.legal_moves(&start).into_iter();
    let expected: BTreeMap<_, _> =
        moves.map(|legal| (legal.text, json!(minimax.worth(&start, &legal.after)))).collect();
    let by_move = |answer: Value, field: &str| -> BTreeMap<_, _> {
        let moves = answer["moves"].as_array().unwrap().iter();
        moves.map(|each| (each["move"].as_str().unwrap().to_owned(), each[field].clone())).collect()
    };
    assert_eq!(by_move(user.json(&["probe", KALAH]), "score"), expected);
    assert_eq!(by_move(user.json(&["search", KALAH, "--exact", "--all"]), "margin"), expected);
    let searched = user.json(&["search", KALAH, "--exact"]);
    assert_eq!(
        json!([searched["margin"], searched["value"], searched["remoteness"]]),
        json!([4, "win", null])
    );
    assert_eq!(expected[searched["move"].as_str().unwrap()], 4);

    let swept = user.text(&["sweep", "kalah:holes=2,seeds=1..4", "--csv"]);
    assert_eq!(
        swept.lines().map(|line| line.rsplit(',').next().unwrap()).collect::<Vec<_>>(),
        ["score", "2", "-2", "-2", "-10"]
    );

    let mut counts: BTreeMap<i32, u32> = BTreeMap::new();
    for (_, margin) in minimax.known.values().filter(|(position, _)| kalah.result(position).is_none()) {
        *counts.entry(*margin).or_default() += 1;
    }
    let counts: Vec<_> =
        counts.iter().map(|(score, count)| json!({"score": score, "count": count.to_string()})).collect();
    assert_eq!(user.json(&["stats", KALAH])["scores"], json!(counts));

    for line in user.text(&["export", KALAH, "--format", "jsonl", "--sample", "50"]).lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let position = kalah.read_position(row["position"].as_str().unwrap()).unwrap();
        let margin = minimax.margin(&position);
        let mut best = kalah.legal_moves(&position);
        best.retain(|legal| minimax.worth(&position, &legal.after) == margin);
        assert_eq!(
            (&row["score"], row["best_moves"].as_array().unwrap().len()),
            (&json!(margin), best.len())
        );
    }
    let csv = user.text(&["export", KALAH, "--sample", "1"]);
    assert!(csv.starts_with("position,to_move,value,remoteness,grundy,best_moves,score\n"), "{csv}");
}

#[test]
fn a_review_says_what_each_move_cost_with_a_table_and_without() {
    let (kalah, job) = (game(KALAH), Job::new());
    let (scratch, mut minimax, mut rng) = (Scratch::new(), Minimax::of(&kalah), fastrand::Rng::with_seed(2));
    let (start, mut moves, mut costs) = (kalah.start_position(), Vec::new(), Vec::new());
    let mut position = start.clone();
    while let Some(played) = rng.choice(kalah.legal_moves(&position)) {
        costs.push(Some(minimax.margin(&position).abs_diff(minimax.worth(&position, &played.after))));
        position = played.after.clone();
        moves.push(played);
    }
    assert!(costs.iter().any(|&cost| cost > Some(0)));
    for table in [Some(&scratch.solve(&kalah, Engine::Explored)), None] {
        let review =
            retrograde::analysis::review(&kalah, table, &start, &moves, &Default::default(), &job).unwrap();
        assert_eq!(review.moves.iter().map(|graded| graded.cost).collect::<Vec<_>>(), costs);
        assert!(review.moves.iter().all(|graded| graded.better.is_empty() == (graded.cost == Some(0))));
    }
    let moves: Vec<_> = moves.into_iter().map(|played| played.text).collect();
    assert!(User::new().text(&["review", KALAH, "--moves", &moves.join(" ")]).contains("costs "));
}
