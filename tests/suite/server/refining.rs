//! Analyses and reviews with no table, and what the API keeps between requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use retrograde::api::{self, Api, Cause, MemoryTables};
use retrograde::games::built_in;
use retrograde::{Definition, Game, Outcome, Player, Registry};
use serde_json::{Value, from_value, json};

use super::list;
use crate::repetition::{GAME, SHUFFLE};
use crate::support::solved;

fn plain(memory: u64) -> Api {
    Api::new(built_in(), MemoryTables::default(), memory)
}

fn analysis(api: &Api, request: Value) -> Value {
    json!(api::analysis(api, &from_value(request).unwrap(), &api.job()).unwrap())
}

fn review(api: &Api, request: Value) -> Vec<Value> {
    list(&json!(api::review(api, &from_value(request).unwrap(), &api.job()).unwrap())["moves"]).to_vec()
}

/// Asks as the page does, from the first move that is not settled.
fn settled_review(api: &Api, game: &str, moves: &[&str], seconds: f64) -> Vec<Value> {
    let mut settled = Vec::new();
    for _ in 0..3 * moves.len() {
        let request = json!({ "game": game, "moves": moves.join(" "), "skip": settled.len(), "refine": true, "seconds": seconds });
        settled.extend(review(api, request).into_iter().take_while(|graded| graded["settled"] == true));
    }
    assert_eq!(settled.len(), moves.len());
    settled
}

#[test]
fn a_settled_review_is_the_same_every_time_and_agrees_with_the_analysis() {
    let moves = ["4", "1"];
    let hurried = settled_review(&plain(1 << 30), "connect4", &moves, 1e-6);
    assert_eq!(hurried, settled_review(&plain(1 << 30), "connect4", &moves, 10.0));
    let (api, request) = (plain(1 << 30), json!({ "game": "connect4", "moves": "4", "refine": true }));
    let stages = [(); 3].map(|()| analysis(&api, request.clone()));
    assert_eq!(stages.each_ref().map(|stage| stage["settled"] == true), [false, false, true]);
    assert!(stages.is_sorted_by(|one, next| one["depth"].as_u64() < next["depth"].as_u64()));
    let played = list(&stages[2]["moves"]).iter().find(|rated| rated["move"] == "1").unwrap();
    assert!(played["score"].is_i64());
    assert_eq!(
        [&hurried[1]["played"]["score"], &hurried[1]["best"]["score"]],
        [&played["score"], &stages[2]["score"]]
    );
}

#[test]
fn a_review_settles_when_memory_holds_few_of_its_searches() {
    let moves = ["1", "2", "3", "4", "5", "6", "7", "8"];
    let graded = settled_review(&plain(64 << 10), "kayles:pins=9", &moves, 1e-6);
    assert!(graded.iter().all(|graded| graded["best"]["value"].is_string()));
}

#[test]
fn the_draw_by_repetition_stands_beside_the_endless_value() {
    let ((game, table), tables) = (solved(GAME), MemoryTables::default());
    tables.add(&game, table);
    let api = Api::new(built_in(), tables, 1 << 30);
    let analysed = analysis(&api, json!({ "game": GAME, "moves": SHUFFLE, "refine": true }));
    let drawing: Vec<_> =
        list(&analysed["moves"]).iter().filter(|rated| rated["repetition"] == true).collect();
    let [drawing] = drawing[..] else { panic!("{analysed}") };
    assert_eq!([&drawing["move"], &drawing["value"], &drawing["live"]["value"]], ["c2-b3", "loss", "draw"]);
    assert!(analysed["settled"] == true && analysed["depth"].is_null());
    // The moves that are left out still count as occurrences.
    let last = &review(&api, json!({ "game": GAME, "moves": format!("{SHUFFLE} c2-b3"), "skip": 11 }))[0];
    assert_eq!([&last["played"]["value"], &last["live"]["played"]["value"]], ["loss", "draw"]);
    assert!(last["repetition"] == true && last["settled"] == true);
}

/// Each move takes one counter, and whoever takes the last wins. It counts how many of it exist.
struct Countdown(u32, Arc<AtomicU32>);

impl Drop for Countdown {
    fn drop(&mut self) {
        self.1.fetch_sub(1, Relaxed);
    }
}

impl Game for Countdown {
    type Position = u32;
    type Move = u8;
    type Key = u32;

    fn start(&self) -> u32 {
        0
    }

    fn to_move(&self, taken: &u32) -> Player {
        Player::after(*taken)
    }

    fn moves(&self, _: &u32, mut visit: impl FnMut(u8)) {
        visit(1);
    }

    fn play(&self, taken: &u32, _: u8) -> u32 {
        taken + 1
    }

    fn outcome(&self, taken: &u32) -> Option<Outcome> {
        (*taken == self.0).then(|| Outcome::Winner(Player::after(*taken).opponent()))
    }

    fn key(&self, taken: &u32) -> u32 {
        *taken
    }

    fn position(&self, key: &u32) -> u32 {
        *key
    }
}

fn countdowns(counters: u32, alive: &Arc<AtomicU32>) -> Registry {
    let definition = |number| {
        let alive = alive.clone();
        let build = move |_: &_| {
            alive.fetch_add(1, Relaxed);
            Ok(Countdown(counters, alive.clone()).into())
        };
        Definition::new(&format!("countdown{number}"), build).revision(counters)
    };
    (0..12).map(definition).fold(Registry::new(), Registry::with)
}

#[test]
fn variants_are_kept_only_while_they_fit() {
    for (memory, kept) in [(1 << 30, 12), (8 << 20, 4), (1 << 10, 1)] {
        let alive = Arc::default();
        let api = Api::new(countdowns(3, &alive), MemoryTables::default(), memory);
        for number in 0..12 {
            api::table(&api, &from_value(json!({ "game": format!("countdown{number}") })).unwrap()).unwrap();
        }
        assert_eq!(alive.load(Relaxed), kept);
    }
}

#[test]
fn nothing_known_of_old_rules_answers_for_new_ones() {
    let (folder, alive) = (tempfile::tempdir().unwrap(), Arc::default());
    let api = Api::new(countdowns(3, &alive), retrograde::Store::new(folder.path()), 1 << 30);
    let name = json!({ "game": "countdown0" });
    let value = || analysis(&api, json!({ "game": "countdown0", "refine": true }))["value"].clone();
    let probe = || api::probe(&api, &from_value(name.clone()).unwrap());
    assert_eq!(value(), "win");
    api::solve(&api, &from_value(name.clone()).unwrap()).unwrap().1.unwrap().run();
    assert_eq!(json!(probe().unwrap())["remoteness"], 3);
    api.replace_games(countdowns(4, &alive));
    assert_eq!(value(), "loss");
    assert_eq!(probe().err().unwrap().cause(), Cause::NoTable);
}
