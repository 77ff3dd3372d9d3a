//! `count` for games that are enumerated ply by ply.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{User, reference_rows};

fn number(figure: &Value) -> u64 {
    figure.as_str().unwrap().parse().unwrap()
}

fn positions(counts: &Value) -> u64 {
    number(&counts["live"]) + number(&counts["finished"])
}

#[test]
fn ramsey_and_sim_match_the_reference() {
    let user = User::new();
    let figures = |count: &Value| {
        ["move_orders", "colourings", "live", "live_moves", "live_classes", "finished"]
            .map(|name| number(&count[name]))
    };
    let (ramsey, sim) = (user.json(&["count", "ramsey"]), user.json(&["count", "sim"]));
    assert_eq!(
        figures(&ramsey),
        [42_849_873_690_624_000, 14_348_907, 3_731_613, 32_030_880, 6_617, 6_662_390]
    );
    assert_eq!(figures(&sim), [1_307_674_368_000, 14_348_907, 1_350_022, 6_162_465, 2_250, 880_680]);
    assert_eq!(ramsey["complete"], true);

    let later = user.json(&["count", "ramsey", "--moves", "1-2r 2-3b 3-4r 4-5r 1-6b"]);
    assert_eq!([number(&later["live"]), number(&later["live_moves"])], [7_864, 40_404]);
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 0, "nothing is solved");
}

#[test]
fn other_games_match_their_published_sizes() {
    let (user, folder) = (User::new(), TempDir::new().unwrap());
    let count =
        user.json(&["count", "mnk:width=3,height=3,line=3", "--out", folder.path().to_str().unwrap()]);
    assert_eq!(
        (positions(&count), number(&count["live_classes"]) + number(&count["finished_classes"])),
        (5_478, 765)
    );
    let by_ply: Vec<u64> = count["plies"].as_array().unwrap().iter().map(positions).collect();
    assert_eq!(by_ply, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert!(fs::read_to_string(folder.path().join("plies.csv")).unwrap().contains("\n2,72,0,12,0,504,504\n"));
    assert!(folder.path().join("plies-log.png").is_file());
    assert_eq!(positions(&user.json(&["count", "connect4:width=4,height=4"])), 161_029);
}

#[test]
fn plies_limits_the_walk_in_any_game() {
    let user = User::new();
    let count = user.json(&["count", "connect4:width=7,height=6", "--plies", "4"]);
    assert_eq!((positions(&count), &count["complete"]), (1 + 7 + 49 + 238 + 1120, &json!(false)));
    let count = user.json(&["count", "gobblet", "--plies", "2"]);
    assert_eq!((positions(&count), &count["tuples_with_boards"]), (1 + 16 + 240, &json!("1158")));
    let finished = user.json(&["count", "ramsey", "--moves", "1-2r 1-3r 2-3r"]);
    assert_eq!(
        [&finished["live"], &finished["finished"], &finished["complete"]],
        [&json!("0"), &json!("1"), &json!(true)]
    );
}

#[test]
fn a_game_too_large_to_walk_gives_its_opening_and_no_totals() {
    let (user, arguments) = (User::new(), ["count", "ramsey:n=10", "--memory", "200K"]);
    let count = user.json(&arguments);
    assert_eq!(
        [&count["complete"], &count["live"], &count["plies"][1]["live"]],
        [&json!(false), &json!(null), &json!("90")]
    );
    assert_eq!(count["colourings"], 3u128.pow(45).to_string());
    assert!(user.text(&arguments).contains("too large"));
    let six_plies = |memory| user.json(&["count", "ramsey:n=10", "--plies", "6", "--memory", memory]);
    assert_eq!(six_plies("20K"), six_plies("1G"));
}

#[test]
fn ranges_compare_enumerated_games() {
    let (user, family) = (User::new(), reference_rows("ramsey-family.csv"));
    let compared = user.json(&["count", "ramsey:n=3..5"]);
    for (n, count) in (3..).zip(compared["results"].as_array().unwrap()) {
        let name = format!("ramsey:n={n},colours=2,target=k3,paint=any,goal=avoid");
        let known = family.iter().find(|row| row["game"] == name).unwrap();
        assert_eq!([&count["live"], &count["live_moves"]], [&known["live"], &known["live_moves"]]);
    }
    assert!(
        user.text(&["count", "ramsey:n=3..5"])
            .lines()
            .any(|line| line.starts_with("n=5") && line.contains("29,185"))
    );
}

/// Labelled positions by the ply at which they are first reached: live, finished, and the classes of each.
fn by_plain_search(game: &retrograde::AnyGame, root: retrograde::AnyPosition) -> Vec<[u128; 4]> {
    let (mut seen, mut classes) = (std::collections::HashSet::new(), std::collections::HashSet::new());
    let (mut frontier, mut plies) = (vec![root], Vec::new());
    loop {
        frontier.retain(|position| seen.insert(game.identity(position)));
        if frontier.is_empty() {
            return plies;
        }
        let mut counts = [0; 4];
        for position in &frontier {
            let kind = usize::from(game.result(position).is_some());
            counts[kind] += 1;
            counts[2 + kind] += u128::from(classes.insert(game.class_identity(position)));
        }
        plies.push(counts);
        frontier = frontier
            .iter()
            .flat_map(|position| game.legal_moves(position))
            .map(|legal| legal.after)
            .collect();
    }
}

#[test]
fn a_symmetry_that_exchanges_the_players_still_folds_the_walk() {
    for (name, moves, saving) in [
        ("quixo:side=3", "", 6),
        ("gobblers:sizes=1,pieces=3", "", 6),
        ("gobblers:sizes=1,pieces=3", "1@b2", 6),
        ("gobblers:sizes=1,pieces=3", "1@a1", 1),
        ("gobblers:side=2,sizes=2,uncover=instant", "", 5),
        ("kayles:pins=9", "", 1),
    ] {
        let game = crate::support::game(name);
        let root = game.after_moves(moves).unwrap();
        let expected = by_plain_search(&game, root.clone());
        let positions: u128 = expected.iter().map(|counts| counts[0] + counts[1]).sum();
        let mut walk = retrograde::solve::Walk::default();
        walk.most_visits = Some(positions as u64 / saving);
        let found = game.enumerate_with(&root, walk, &retrograde::Job::new()).unwrap().plies;
        let found = found.iter().map(|ply| [ply.live, ply.finished, ply.live_classes, ply.finished_classes]);
        assert_eq!(found.collect::<Vec<_>>(), expected, "{name} after {moves}");
    }
}

#[test]
fn a_game_with_too_many_positions_to_visit_has_its_first_plies_counted() {
    let mut options = retrograde::analysis::CountOptions::default();
    options.most_visits = Some(100_000_000);
    let count =
        retrograde::analysis::count(&crate::support::game("dobutsu"), &options, &retrograde::Job::new());
    let reached = count.unwrap().reached.unwrap();
    assert!(!reached.complete && reached.total.is_none() && reached.plies.len() > 6);
    assert_eq!([reached.plies[1].live, reached.plies[2].live], [4, 17]);
}
