//! The draw by repetition, beside the values of endless play.

use retrograde::search::{Assessment, Level, Limits, MoveScores, Occurrences, Opponent, Oracle, ValueSource};
use retrograde::{AnyPosition, Job, Result, Value};
use serde_json::json;

use crate::support::{User, game, solved};

/// The first player is winning throughout, and `c2-b3` then draws at once.
pub const GAME: &str = "gobblers:sizes=2,pieces=3";
pub const SHUFFLE: &str = "2@b2 2@a1 2@b1 2@b3 b1-a2 b3-c2 a2-b1 c2-b3 b1-a2 b3-c2 a2-b1";

#[test]
fn a_review_sees_the_draw() {
    let (user, moves) = (User::new(), format!("{SHUFFLE} c2-b3"));
    let review = user.json(&["review", GAME, "--moves", &moves]);
    let [.., earlier, allowing, drawing] = &review["moves"].as_array().unwrap()[..] else { panic!() };
    assert_eq!([&drawing["value"], &drawing["live"]["value"]], ["loss", "draw"]);
    assert_eq!([&drawing["repetition"], &drawing["live"]["grade"]], [&json!(true), &json!("best")]);
    assert_eq!([&allowing["value"], &allowing["live"]["grade"]], ["win", "threw_win"]);
    assert!(earlier["live"].is_null() && allowing["repetition"] == false);
    let text = user.text(&["review", GAME, "--moves", &moves]);
    assert!(text.contains("draw by repetition (loss in") && text.contains("drawn at ply 12"), "{text}");
}

#[test]
fn a_hint_puts_the_saving_draw_first() {
    let user = User::new();
    user.text(&["solve", GAME]);
    let mut play = user.command(&["play", GAME, "--two-players", "--moves", SHUFFLE]);
    let text = String::from_utf8(play.write_stdin("hint\n").output().unwrap().stdout).unwrap();
    let first = text.lines().skip_while(|line| !line.contains("The best of")).nth(1).unwrap();
    assert!(first.contains("c2-b3") && first.contains("draw by repetition"), "{text}");
}

#[test]
fn the_perfect_opponent_takes_the_draw_when_it_is_losing() {
    let (game, solution) = solved(GAME);
    let moves = game.read_moves(&game.start_position(), SHUFFLE).unwrap();
    let history: Vec<_> = moves.into_iter().map(|played| played.after).collect();
    assert!(Occurrences::of(&*game, &history).would_draw(&history[3]));
    let mut opponent = Opponent::new(Level::Perfect, 0).with_solution(solution);
    assert_eq!(opponent.choose(&*game, &history, &Job::new()).unwrap().text, "c2-b3");
}

/// Claims that one position is lost, and knows no other.
struct Rumour(Vec<u8>, retrograde::AnyGame);

impl ValueSource for Rumour {
    fn assess(&self, position: &AnyPosition, _: &Job) -> Result<Option<Assessment>> {
        Ok((self.1.identity(position) == self.0).then_some(Assessment::Lost { within: None }))
    }

    fn assess_moves(&self, _: &AnyPosition, _: &Job) -> Result<Option<MoveScores>> {
        Ok(None)
    }

    fn principal_variation(&self, _: &AnyPosition, _: &Job) -> Result<Option<Vec<String>>> {
        Ok(None)
    }
}

#[test]
fn an_oracle_asks_its_sources_in_order_and_then_searches() {
    let (mnk, job) = (game("mnk"), Job::new());
    let (start, later) = (mnk.start_position(), mnk.after_moves("b2").unwrap());
    let (rumour, (_, table)) = (Rumour(mnk.identity(&start), mnk.clone()), solved("mnk"));
    let oracle = Oracle::new(&*mnk, Limits::depth(1)).with_source(&rumour);
    assert!(matches!(oracle.assess(&later, &job).unwrap(), Assessment::Estimate(_)));
    assert!(oracle.assess_moves(&start, &job).unwrap().is_searched);
    let oracle = oracle.with_table(Some(&table));
    assert_eq!(oracle.assess(&start, &job).unwrap(), Assessment::Lost { within: None });
    assert_eq!(oracle.assess(&later, &job).unwrap(), Assessment::Exact(Value::Draw));
    assert!(!oracle.assess_moves(&start, &job).unwrap().is_searched);
}
