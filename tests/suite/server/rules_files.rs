//! Served rules files, and their edits.

use std::fs;

use serde_json::json;

use super::{Site, list};
use crate::support::User;

const PAIR: &str =
    "option width = 3 in 2..5\nboard grid(width, 1)\nmove . -> me\nwin line(2, me)\ndraw no move\n";

#[test]
fn an_edit_shows_in_the_next_answer_and_a_broken_one_names_its_line() {
    let folder = tempfile::Builder::new().prefix("private").tempdir().unwrap();
    let [base, own] = ["base.rules", "My Pair.rules"].map(|name| folder.path().join(name));
    fs::write(&base, PAIR).unwrap();
    fs::write(&own, "extends \"base.rules\"").unwrap();
    let (site, game) = (Site::new(&[own.to_str().unwrap()]), json!({ "game": "My Pair.rules:width=4" }));
    let first = || site.get("games")["games"][0].clone();
    let before = first();
    assert_eq!([&before["name"], &before["file"]["problem"]], [&json!("My Pair.rules"), &json!(null)]);
    site.solve("my pair.rules:width=4");
    assert_eq!(site.ask("probe", game.clone())["value"], "win");

    fs::write(&base, PAIR.replace("line(2", "line(3")).unwrap();
    site.refusal(409, "probe", game.clone());
    assert_ne!(first()["file"]["digest"], before["file"]["digest"]);

    for (text, place) in
        [(PAIR.replace("-> me", "-> mee"), "base.rules:3:"), (PAIR.replace(", 1)", ", 99)"), "base.rules:2:")]
    {
        fs::write(&base, text).unwrap();
        let error = site.refusal(400, "position", game.clone());
        assert!(error.contains(place) && !error.contains("private"), "{error}");
        assert_eq!(first()["file"]["problem"], error);
    }
    fs::remove_file(&base).unwrap();
    let error = site.refusal(400, "position", game.clone());
    assert!(error.contains("cannot read base.rules") && !error.contains("private"), "{error}");

    fs::write(&base, format!("# Mended.\n{PAIR}")).unwrap();
    assert_eq!(site.ask("probe", game.clone())["value"], "win");
    assert_eq!(list(&site.ask("position", game)["moves"]).len(), 4);
    assert!(!site.get("games").to_string().contains("private"));
}

#[test]
fn a_request_reaches_no_file_but_those_that_are_served() {
    let folder = tempfile::tempdir().unwrap();
    let [served, other] = ["served.rules", "other.rules"].map(|name| folder.path().join(name));
    [&served, &other].into_iter().for_each(|path| fs::write(path, PAIR).unwrap());
    let (site, path) = (Site::new(&[served.to_str().unwrap()]), other.to_str().unwrap());
    for name in [path, path.trim_end_matches(".rules"), "other.rules", served.to_str().unwrap()] {
        let error = site.refusal(400, "position", json!({ "game": name }));
        assert!(error.starts_with("there is no game") && !error.contains("rules file"), "{error}");
    }
}

#[test]
fn files_that_cannot_be_served_are_refused_at_the_start() {
    let (user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("pair.rules"), PAIR).unwrap();
    fs::write(path("bad.rules"), "bord grid(3, 3)").unwrap();
    for (second, message) in [
        ("pair.rules", "another of the files"),
        ("bad.rules", "bad.rules:1:1"),
        ("none.rules", "cannot read"),
        ("pair", "did you mean"),
        ("pair.rules:width=4", "chosen on the page"),
    ] {
        let error = user.error(2, &["serve", "--port", "0", &path("pair.rules"), &path(second)]);
        assert!(error.contains(message), "{error}");
    }
}
