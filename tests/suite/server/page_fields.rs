//! What the API says for people to read: labels, errors, endings, warnings and reports, in both languages.

use retrograde::api::{self, Answer, Api, MemoryTables};
use retrograde::{Job, games::built_in};
use serde_json::{Value, from_value, json};

use super::{Site, list, words};
use crate::support::{game, solved};

const GAMES: [&str; 8] = ["gobblers", "gobblet", "ramsey", "sim", "connect4", "mnk", "dobutsu", "quixo"];

fn position(request: Value) -> Answer<Value> {
    thread_local!(static API: Api = Api::new(built_in(), MemoryTables::default(), 1 << 30));
    API.with(|api| api::position(api, &from_value(request).unwrap())).map(|view| json!(view))
}

/// Fails on two English words in a row, outside quotation marks.
fn assert_japanese(text: &str) {
    let unquoted: String = text.split(['「', '」']).step_by(2).collect::<Vec<_>>().join("。");
    let is_word = |word: &str| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_alphabetic());
    let parts: Vec<&str> = unquoted.split(' ').collect();
    assert!(!parts.windows(2).any(|pair| pair.iter().all(|word| is_word(word))), "{text}");
}

fn assert_for_a_page(message: &Value) {
    let [english, japanese] = ["en", "ja"].map(|language| message[language].as_str().unwrap());
    assert!(!japanese.is_ascii(), "{english}");
    assert_japanese(japanese);
    for text in [english, japanese] {
        assert!(
            !["`", "@FILE", "--memory", "--tables", "/api/"].iter().any(|jargon| text.contains(jargon)),
            "{text}"
        );
    }
}

#[test]
fn options_and_their_choices_have_labels() {
    let games = json!(api::games(&Api::new(built_in(), MemoryTables::default(), 1 << 30)));
    let ours = list(&games["games"]).iter().filter(|game| GAMES.iter().any(|name| game["name"] == *name));
    for option in ours.flat_map(|game| list(&game["options"])) {
        assert_for_a_page(&option["label"]);
        assert_for_a_page(&option["hint"]);
        for choice in option.get("choices").map(words).unwrap_or_default() {
            assert_for_a_page(&option["labels"][choice]);
        }
    }
}

/// The text with one character dropped, doubled or changed.
fn mistyped(text: &str, random: &mut fastrand::Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let place = random.usize(..letters.len());
    match random.u8(..4) {
        0 => drop(letters.remove(place)),
        1 => letters.insert(place, letters[place]),
        2 => letters[place] = letters[random.usize(..letters.len())],
        _ => letters[place] = char::from(*random.choice(b"0123459abcdeglorx@-./").unwrap()),
    }
    letters.into_iter().collect()
}

#[test]
fn mistyped_moves_and_positions_are_refused_in_both_languages() {
    let mut random = fastrand::Rng::with_seed(5);
    for name in GAMES.into_iter().chain(["kayles", "gobblers:uncover=instant"]) {
        let (rules, mut refused) = (game(name), 0);
        let (mut here, mut earlier) = (rules.start_position(), Vec::new());
        for _ in 0..400 {
            let Some(legal) = random.choice(rules.legal_moves(&here)) else {
                here = rules.start_position();
                continue;
            };
            earlier.push(legal.text.clone());
            let text = rules.write_position(&here);
            for request in [
                json!({ "game": name, "position": mistyped(&text, &mut random) }),
                json!({ "game": name, "position": text, "moves": mistyped(&legal.text, &mut random) }),
                json!({ "game": name, "position": text, "moves": random.choice(&earlier) }),
            ] {
                let Err(refusal) = position(request) else { continue };
                assert_for_a_page(&json!(refusal)["message"]);
                refused += 1;
            }
            here = legal.after;
        }
        assert!(refused > 200, "{name}");
    }
}

#[test]
fn mistyped_games_are_refused_in_both_languages() {
    let names = "ramsey:n=99 ramsey:m=3 ramsey:n ramsey:n=3,n=4 ramsey:paint=mine ramsey:graph=@a.txt \
        ramsey:graph=c2 ramsey:graph=k99 ramsey:graph=g6:C ramsey:graph=g6:C~~ ramsey:graph=g6:! \
        ramsey:graph=petersen,n=4 ramsey:target=k3/k4/k5 sim:colours=3 ramsey:goal=maker,target=k3/k4 \
        ramsey:n=20,target=c14 connect4:width=16 mnk:width=26 ramsay ramsey:graph=peterson";
    for name in names.split(' ') {
        assert_for_a_page(&json!(position(json!({ "game": name })).unwrap_err())["message"]);
    }
}

#[test]
fn a_missing_table_and_a_solve_are_told_in_both_languages() {
    let site = Site::new(&["--memory", "8G", "--threads", "1"]);
    assert_for_a_page(&site.post("probe", &json!({ "game": "ramsey" })).1["message"]);
    assert_for_a_page(&site.ask("table", json!({ "game": "gobblet" }))["problem_message"]);
    let long = json!({ "game": "ramsey:n=8" });
    let mut status = site.ask("solve", long.clone());
    while status["progress"]["stage"] == "" {
        status = site.ask("table", long.clone());
    }
    assert_for_a_page(&status["progress"]["label"]);
}

#[test]
fn reports_are_wholly_in_japanese() {
    for name in ["ramsey:n=5", "gobblers:sizes=2,pieces=1,reserve=nested", "kayles:pins=6", "quixo:side=3"] {
        let ((rules, table), tables) = (solved(name), MemoryTables::default());
        tables.add(&rules, table);
        let api = Api::new(built_in(), tables, 1 << 30);
        for kind in ["count", "stats"] {
            let page = |language: &str| {
                let request =
                    from_value(json!({ "game": name, "kind": kind, "language": language })).unwrap();
                json!(api::report(&api, &request, &Job::new()).unwrap())["html"].as_str().unwrap().to_owned()
            };
            let japanese = page("ja");
            assert!(japanese.contains("lang=\"ja\"") && japanese.contains("</text>"));
            let body = japanese.split_once("<body>").unwrap().1;
            for (tag, text) in body.split('<').filter_map(|part| part.split_once('>')) {
                let text = text.replace(name, "").replace("Retrograde", "");
                let has_english =
                    text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
                assert!(tag == "code" || !has_english, "{name} {kind}: {text}");
            }
            assert!(!page("en").contains("<code>--"));
        }
    }
}

#[test]
fn a_finished_game_says_why_it_ended() {
    let cases = [
        ("ramsey", "1-2r 4-5b 2-3r 1-3r", "The second player completed a red triangle on 1, 2, 3."),
        ("ramsey:n=3", "1-2r 2-3r 1-3b", "Every edge is coloured, and no target is complete."),
        ("connect4", "1 2 1 2 1 2 1", "The first player completed a line."),
        ("mnk:width=2,height=1", "a1 b1", "The board is full, and has no line."),
        (
            "kayles:pins=1,misere=true",
            "1",
            "The second player has no move. Misère play exchanges win and loss.",
        ),
        (
            "gobblers",
            "1@a1 1@a3 3@a3 1@b3 1@b1 2@c3 a3-c1",
            "The last move uncovered a line of the second player's.",
        ),
        ("dobutsu", "b2-b3 a4-a3 b3-b4", "The first player took the lion."),
        (
            "gobblers",
            "3@a1 3@c3 a1-a2 c3-c2 a2-a1 c2-c3 a1-a2 c3-c2 a2-a1 c2-c3",
            "The same position has occurred three times.",
        ),
    ];
    for (name, moves, expected) in cases {
        let ending = &position(json!({ "game": name, "moves": moves })).unwrap()["ending"];
        assert_eq!(ending["en"], expected);
        assert_for_a_page(ending);
        assert!(position(json!({ "game": name })).unwrap()["ending"].is_null());
    }
}

#[test]
fn a_target_that_cannot_occur_is_warned_of() {
    let warnings =
        |options: &str| position(json!({ "game": format!("ramsey:{options}") })).unwrap()["warnings"].clone();
    for options in [
        "graph=petersen",
        "graph=petersen,target=c7",
        "graph=k3x3",
        "n=4,target=k3/k5",
        "n=4,target=k4,goal=maker",
    ] {
        let found = warnings(options);
        let [warning] = list(&found) else { panic!("{options}: {found}") };
        assert!(warning["en"].as_str().unwrap().contains("cannot occur"));
        assert_for_a_page(warning);
    }
    for options in ["n=6", "graph=petersen,target=c9", "n=32,target=c12", "n=4,goal=maker"] {
        assert_eq!(warnings(options), json!([]), "{options}");
    }
}
