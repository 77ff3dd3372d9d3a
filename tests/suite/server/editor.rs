//! Requests that bring the text of their game.

use serde_json::json;

use super::Site;

const PAIR: &str = "option cells = 3 in 2..9\nboard grid(cells, 1)\nmove . -> me\nwin line(2, me)\n";

#[test]
fn two_texts_under_one_name_are_two_games() {
    let (site, avoiding) = (Site::new(&[]), PAIR.replace("win", "lose"));
    for (rules, value) in [(PAIR, "win"), (&avoiding, "loss"), (PAIR, "win")] {
        let request = json!({ "game": "pair.rules", "rules": rules });
        assert_eq!(site.ask("analysis", request)["value"], value);
    }
    let wider = site.ask("position", json!({ "game": "pair.rules:cells=5", "rules": PAIR }));
    assert_eq!(wider["moves"].as_array().unwrap().len(), 5);
    assert!(site.refusal(400, "position", json!({ "game": "pair.rules" })).contains("no game"));
    assert!(site.refusal(400, "position", json!({ "game": "ramsey", "rules": PAIR })).contains(".rules"));
}

#[test]
fn a_fault_has_its_line_and_column() {
    let site = Site::new(&[]);
    let check = |game: &str, rules: &str| site.ask("check", json!({ "game": game, "rules": rules }));
    let place = |game: &str, rules: &str| {
        let problem = &check(game, rules)["problem"];
        assert!(problem["message"]["en"].is_string(), "{rules}");
        json!([problem["line"], problem["column"]])
    };
    assert_eq!(check("pair.rules", PAIR)["problem"], json!(null));
    assert_eq!(check("pair.rules", PAIR)["definition"]["options"][0]["name"], "cells");
    assert_eq!(place("pair.rules", &PAIR.replace("line", "lin")), json!([4, 5]));
    assert_eq!(place("pair.rules", "\r\ntitle \"三目\" ?"), json!([2, 12]));
    // These two faults are not in the text, whose options must still be offered.
    for (game, rules) in [("pair.rules:cells=10", PAIR), ("low.rules:height=3", "extends \"breakthrough\"")] {
        assert_eq!(place(game, rules), json!([null, null]));
        assert!(check(game, rules)["definition"].is_object());
    }
}

#[test]
fn every_text_of_the_library_can_be_played() {
    let site = Site::new(&[]);
    let library = site.get("library");
    let games = library["games"].as_array().unwrap();
    assert_eq!(games.len(), retrograde::rules::library::names().count() + 1);
    for game in games {
        let checked = site.ask("check", json!({ "game": "own.rules", "rules": game["text"] }));
        assert_eq!(checked["problem"], json!(null), "{}", game["name"]);
        assert_eq!(checked["definition"]["title"], game["title"]);
    }
}
