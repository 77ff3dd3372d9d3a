//! Octal games, and the sequences that `sweep` prints.

use retrograde::conformance;
use serde_json::{Value, json};

use super::{agrees_with_its_table, start_value};
use crate::support::{User, game};

#[test]
fn seeded_codes_agree_with_their_tables() {
    for seed in 0..25 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let digits: String = (0..rng.usize(1..5)).map(|_| rng.digit(8)).collect();
        let game = game(&format!("octal:code={}.{digits},heap=13", [0, 0, 4][rng.usize(..3)]));
        agrees_with_its_table(&game, 2);
        if seed < 6 {
            conformance::check(&game).unwrap();
        }
    }
}

fn sequence(variants: &str) -> Value {
    User::new().json(&["sweep", variants])["sequences"][0].take()
}

#[test]
fn kayles_is_0_77_and_has_the_published_values() {
    let (pins, heaps) = (sequence("kayles:pins=0..63"), sequence("octal:heap=0..63"));
    assert_eq!(pins["values"], heaps["values"]);
    assert_eq!(json!(pins["values"].as_array().unwrap()[..12]), json!([0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]));
    assert_eq!(pins["period_seen"], Value::Null);
    assert_eq!(start_value("octal:heap=70"), 6);
}

/// The periods are Guy and Smith's. The last exceptions are at 70 in Kayles, and at 51 in Dawson's chess.
#[test]
fn a_period_is_reported_as_seen() {
    assert_eq!(sequence("octal:code=0.77,heap=0..300")["period_seen"], json!({"length": 12, "from": 71}));
    assert_eq!(sequence("octal:code=0.137,heap=1..300")["period_seen"], json!({"length": 34, "from": 52}));
    assert_eq!(sequence("octal:code=0.6,heap=0..300")["period_seen"], Value::Null);
    let text = User::new().text(&["sweep", "octal:code=0.33,heap=0..20"]);
    assert!(
        text.contains("0, 1, 2, 0, 1, 2,") && text.contains("period of 3 is seen from heap = 0 to 20"),
        "{text}"
    );
    assert!(text.contains("not a proof"));
}

#[test]
fn a_sweep_by_sums_has_a_winning_move_and_no_table() {
    let user = User::new();
    let swept = user.json(&["sweep", "octal:code=0.77+0.07,heap=4..6"]);
    let row = &swept["results"][1];
    assert_eq!((&row["value"], &row["grundy"], &row["move"]), (&json!("win"), &json!(4), &json!("5:2+2")));
    assert_eq!((&row["remoteness"], &row["table"]), (&Value::Null, &Value::Null));
    assert_eq!(row["parts"], json!([{"name": "5", "grundy": 4}]));
    assert_eq!(swept["sequences"][1]["fixed"], "code=0.07");
    assert_eq!(swept["sequences"][1]["values"], json!([2, 0, 3]));
    assert_eq!(std::fs::read_dir(user.tables.path()).unwrap().count(), 0);

    let tabled = user.json(&["sweep", "octal:heap=4..6", "--engine", "explored"]);
    assert!(tabled["results"][1]["remoteness"].is_number());
    assert_eq!(tabled["sequences"][0]["values"], json!([1, 4, 3]));
}

#[test]
fn mistakes_are_named() {
    let games = retrograde::games::built_in();
    for (code, why) in [
        ("77", "with a point"),
        ("0.78", "0 to 7"),
        ("1.7", "0 or 4"),
        (&format!("0.{:33}", 7).replace(' ', "0"), "at most"),
    ] {
        let error = games.game(&format!("octal:code={code}")).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    let kayles = game("octal:heap=9");
    assert_eq!(kayles.write_position(&kayles.after_moves("9:2+5 2:0").unwrap()), "5 1");
    for (moves, why) in
        [("8:7", "no heap of 8"), ("9:3+3", "does not let"), ("9", "a move is"), ("9:1+1+5", "a move is")]
    {
        assert!(kayles.after_moves(moves).unwrap_err().to_string().contains(why), "{moves}");
    }
    assert!(kayles.read_position("5+5 1").is_err() && kayles.read_position("4294967295+2 1").is_err());
}
