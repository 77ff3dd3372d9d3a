//! What the API answers.

use std::collections::HashSet;

use retrograde::game::picture::{Ink, Picture, Piece};
use serde_json::{Value, json};

use super::{Site, list, words};
use crate::support::User;

#[test]
fn every_move_of_every_game_can_be_clicked() {
    let site = Site::new(&[]);
    let games = site.get("games");
    let variants = [
        "ramsey:graph=petersen,colours=3,target=p4",
        "ramsey:graph=k3x3,target=c4,goal=maker",
        "ramsey:n=2",
        "octal:code=4.37,heap=40",
        "gobblers:uncover=instant,reserve=nested",
        "gobblet:side=5,sizes=6,reserve=free",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for game in list(&games["games"]).iter().map(|game| game["name"].as_str().unwrap()).chain(variants) {
        let mut moves = String::new();
        for _ in 0..30 {
            let view = site.ask("position", json!({ "game": game, "moves": moves }));
            let legal: HashSet<&str> = words(&view["moves"]).into_iter().collect();
            let clickable =
                list(&view["picture"]["moves"]).iter().map(|route| route["move"].as_str().unwrap());
            assert_eq!(clickable.collect::<HashSet<_>>(), legal, "{game} after {moves}");
            assert!(!view["svg"].as_str().unwrap().contains("NaN"), "{game} after {moves}");
            let Some(chosen) = random.choice(words(&view["moves"])) else { break };
            moves = format!("{moves} {chosen}");
        }
    }
}

#[test]
fn a_pictures_words_stay_text() {
    let mut picture = Picture::new(1.0, 1.0);
    let vertex = picture.vertex([0.5, 0.5], "<i>&");
    picture.put(vertex, Piece::tile(Ink::Plain).labelled(("<i>&", "<i>&")));
    picture.label([0.0, 0.0], "<i>&");
    assert_eq!(picture.svg().matches("&lt;i&gt;&amp;").count(), 4);
}

fn lit(view: &Value) -> Vec<&str> {
    let places = list(&view["picture"]["places"]).iter().filter(|place| place["lit"] == true);
    places.map(|place| place["name"].as_str().unwrap()).collect()
}

#[test]
fn what_ended_the_game_is_lit() {
    let site = Site::new(&[]);
    let triangle = site.ask("position", json!({ "game": "ramsey", "moves": "1. 2-1R, 4-5b 2-3r 1-3r" }));
    assert_eq!((&triangle["winner"], &triangle["played"][0]["move"]), (&json!(1), &json!("1-2r")));
    assert_eq!(lit(&triangle), ["1-2", "1-3", "2-3", "1", "2", "3"]);
    // The last move makes a line of the mover's and uncovers one of the opponent's, which is the one that counts.
    let moves = "1@a1 1@a3 3@a3 1@b3 1@b1 2@c3 a3-c1";
    let both = site.ask("position", json!({ "game": "gobblers", "moves": moves }));
    assert_eq!((&both["winner"], lit(&both)), (&json!(2), vec!["a3", "b3", "c3"]));
}

#[test]
fn the_third_occurrence_is_a_draw() {
    let site = Site::new(&[]);
    let after = |rounds| {
        let moves = format!("3@a1 3@c3 {}", "a1-a2 c3-c2 a2-a1 c2-c3 ".repeat(rounds));
        site.ask("position", json!({ "game": "gobblers", "moves": moves }))
    };
    assert_eq!(after(1)["finished"], false);
    let drawn = after(2);
    assert_eq!(
        [&drawn["finished"], &drawn["repetition"], &drawn["winner"]],
        [&json!(true), &json!(true), &Value::Null]
    );
}

#[test]
fn a_solved_game_answers_as_the_command_line_does() {
    let site = Site::new(&[]);
    let line = json!({ "game": "ramsey", "moves": "1-2r 3-4b" });
    assert!(site.refusal(409, "probe", line.clone()).contains("no table"));
    let missing = site.ask("table", json!({ "game": "ramsey" }));
    assert!(missing["state"] == "missing" && missing["estimate"]["positions"].as_f64().unwrap() > 1e5);
    site.solve("ramsey");
    let printed = User::new().json(&["probe", "ramsey", "--moves", "1-2r 3-4b"]);
    let figures =
        |answer: &Value| ["move", "value", "remoteness", "grundy"].map(|field| answer[field].clone());
    for name in ["probe", "analysis"] {
        let answer = site.ask(name, line.clone());
        assert_eq!(figures(&answer), figures(&printed));
        assert!(list(&answer["moves"]).iter().map(figures).eq(list(&printed["moves"]).iter().map(figures)));
    }
    assert_eq!(list(&site.ask("analysis", line)["line"]).len(), printed["remoteness"]);
}

#[test]
fn without_a_table_proofs_and_estimates_are_kept_apart() {
    let site = Site::new(&[]);
    let open = site.ask("analysis", json!({ "game": "gobblet", "seconds": 0.05 }));
    assert!(open["value"].is_null() && open["score"].is_i64() && open["depth"].is_u64());
    let moves = "4@a1 4@a4 4@b1 4@b4 4@c1 4@c4";
    let won = site.ask("analysis", json!({ "game": "gobblet", "moves": moves, "seconds": 0.05 }));
    assert!(won["value"] == "win" && won["remoteness"] == 1 && won["score"].is_null());
    assert_eq!(list(&won["line"]).len(), 1);
}

#[test]
fn a_seed_fixes_the_computers_move() {
    let site = Site::new(&[]);
    let choose =
        |seed| site.ask("move", json!({ "game": "gobblet", "level": "casual", "seed": seed })).to_string();
    assert_eq!(choose(7), choose(7));
    assert!((0..8).map(choose).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn a_review_names_the_move_that_lost() {
    let site = Site::new(&[]);
    site.solve("mnk");
    let review = site.ask("review", json!({ "game": "mnk", "moves": "a1 a2 b2", "skip": 1 }));
    let [mistake, _] = list(&review["moves"]) else { panic!("{review}") };
    assert_eq!((&mistake["grade"], words(&mistake["better"])), (&json!("threw_draw"), vec!["b2"]));
}

#[test]
fn every_branch_of_a_strategy_ends_in_a_win() {
    let site = Site::new(&[]);
    for (game, opening) in
        [("kayles:pins=6", ""), ("mnk", "a1 a2 b2"), ("gobblers:sizes=2", "1@a2 2@b2 1@b1")]
    {
        site.solve(game);
        let mut paths = vec![String::new()];
        for _ in 0..60 {
            let Some(path) = paths.pop() else { break };
            let step = site.ask("strategy", json!({ "game": game, "moves": opening, "path": path }));
            assert!(!list(&step["branches"]).is_empty());
            for branch in list(&step["branches"]) {
                let path = format!("{path} {}", words(&branch["moves"]).join(" "));
                if branch["remoteness"] == 0 {
                    let end =
                        site.ask("position", json!({ "game": game, "moves": format!("{opening} {path}") }));
                    assert_eq!(end["winner"], step["winner"], "{game}: {path}");
                } else {
                    paths.push(path);
                }
            }
        }
    }
    assert!(site.refusal(400, "strategy", json!({ "game": "mnk" })).contains("draw"));
}

#[test]
fn reports_are_whole_pages() {
    let site = Site::new(&[]);
    let request = |kind| json!({ "game": "ramsey", "kind": kind });
    site.refusal(409, "report", request("stats"));
    site.solve("ramsey");
    for (kind, figure) in [("count", "14,348,907"), ("stats", "3,731,613")] {
        let page = site.ask("report", request(kind));
        assert!(page["html"].as_str().unwrap().contains(figure), "{kind}");
    }
}

#[test]
fn one_solve_runs_at_a_time_and_can_be_cancelled() {
    let site = Site::new(&["--memory", "8G", "--threads", "1"]);
    let long = json!({ "game": "ramsey:n=8" });
    assert_eq!(site.ask("solve", long.clone())["state"], "solving");
    assert_eq!(site.ask("solve", long.clone())["state"], "solving");
    assert!(site.refusal(429, "solve", json!({ "game": "ramsey" })).contains("ramsey:n=8"));
    site.ask("cancel", long);
    let status = site.settled("ramsey:n=8");
    assert!(status["state"] == "missing" && status["problem"].is_null(), "{status}");
    site.solve("ramsey");
    assert!(site.refusal(422, "solve", json!({ "game": "gobblet" })).contains("too large"));
}

#[test]
fn a_damaged_table_is_named_and_solved_anew() {
    let site = Site::new(&[]);
    site.solve("ramsey:n=5");
    let table = std::fs::read_dir(site.tables.path()).unwrap().next().unwrap().unwrap().path();
    let bytes = std::fs::read(&table).unwrap();
    std::fs::write(&table, &bytes[..bytes.len() / 2]).unwrap();
    let start = json!({ "game": "ramsey:n=5" });
    assert!(site.refusal(500, "probe", start.clone()).contains(table.to_str().unwrap()));
    assert!(site.ask("table", start.clone())["problem"].as_str().unwrap().contains("damaged"));
    site.solve("ramsey:n=5");
    site.ask("probe", start);
}

#[test]
fn the_description_lists_what_is_served() {
    let site = Site::new(&[]);
    let description = site.get("openapi.json");
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 14);
    for (path, _) in paths.iter().filter(|(_, operations)| operations["post"].is_object()) {
        assert!(site.refusal(400, &path["/api/".len()..], json!({})).contains("missing field"), "{path}");
    }
    for reference in description.to_string().split("#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(description["components"]["schemas"][name].is_object(), "{name}");
    }
}
