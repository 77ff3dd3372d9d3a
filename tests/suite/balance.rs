//! The designer's figures, against chances that are worked out with no table.

use std::collections::HashMap;

use retrograde::analysis::{Balance, BalanceOptions, Stats, StatsOptions, stats};
use retrograde::{AnyGame, AnyPosition, Job, Player, Value};
use serde_json::json;

use crate::support::{User, solved};

const TIC_TAC_TOE: &str = "mnk:width=3,height=3,line=3";

fn measure(name: &str, moves: &str, games: u32, seed: u64) -> retrograde::Result<Stats> {
    let ((game, solution), mut sample, mut options) =
        (solved(name), BalanceOptions::default(), StatsOptions::default());
    (sample.games, sample.seed) = (games, seed);
    (options.position, options.balance) = (Some(game.after_moves(moves)?), Some(sample));
    stats(&game, &solution, &options, &Job::new())
}

fn balance(name: &str, moves: &str, games: u32, seed: u64) -> Balance {
    measure(name, moves, games, seed).unwrap().balance.unwrap()
}

/// Depth-limited minimax, and the exact outcome of play by it, in a game with no cycles or extra turns.
struct Reference {
    game: AnyGame,
    seen: HashMap<(Vec<u8>, u32), Value>,
    expected: HashMap<(Vec<u8>, [u32; 2]), [f64; 3]>,
}

impl Reference {
    fn moves(&mut self, position: &AnyPosition, plies: u32) -> Vec<(Value, AnyPosition)> {
        let moves = self.game.legal_moves(position).into_iter();
        moves.map(|legal| (self.see(&legal.after, plies - 1).before_move(false), legal.after)).collect()
    }

    fn see(&mut self, position: &AnyPosition, plies: u32) -> Value {
        let key = (self.game.identity(position), plies);
        let value = match (self.game.result(position), self.seen.get(&key)) {
            (Some(outcome), _) => outcome.value_for(self.game.player_to_move(position)),
            (_, Some(&known)) => known,
            _ if plies == 0 => Value::Draw,
            _ => self.moves(position, plies).into_iter().map(|(value, _)| value).max().unwrap(),
        };
        *self.seen.entry(key).or_insert(value)
    }

    /// The first player's score, the choices and the only moves, on average.
    fn expect(&mut self, position: &AnyPosition, sights: [u32; 2]) -> [f64; 3] {
        if let Some(outcome) = self.game.result(position) {
            return [outcome.winner().map_or(0.5, |winner| f64::from(winner == Player::First)), 0.0, 0.0];
        }
        let key = (self.game.identity(position), sights);
        if let Some(&known) = self.expected.get(&key) {
            return known;
        }
        let (truth, result) = (self.moves(position, 20), self.see(position, 20).name());
        let is_choice = truth.len() > 1 && result != "loss";
        let is_only = is_choice && truth.iter().filter(|(value, _)| value.name() == result).count() == 1;
        let mut sums = [0.0, f64::from(is_choice), f64::from(is_only)];
        let mut moves = self.moves(position, sights[self.game.player_to_move(position).index()]);
        let best = moves.iter().map(|(value, _)| *value).max().unwrap();
        moves.retain(|(value, _)| *value == best);
        for (_, after) in &moves {
            let more = self.expect(after, sights);
            (0..3).for_each(|figure| sums[figure] += more[figure] / moves.len() as f64);
        }
        *self.expected.entry(key).or_insert(sums)
    }
}

#[test]
fn the_opponents_play_as_minimax_to_their_depth_does() {
    for (name, moves) in [(TIC_TAC_TOE, ""), (TIC_TAC_TOE, "a1"), ("kayles:pins=9,misere=true", "")] {
        let (game, found) = (solved(name).0, balance(name, moves, 1_500, 1));
        let root = game.after_moves(moves).unwrap();
        let mut reference = Reference { game, seen: HashMap::new(), expected: HashMap::new() };
        let (mut choices, mut only_moves, mut scores) = (0.0, 0.0, HashMap::new());
        assert_eq!(found.pairings.len(), 16);
        for pairing in &found.pairings {
            let sights = [pairing.first_sees, pairing.second_sees];
            let [score, more_choices, more_only_moves] = reference.expect(&root, sights);
            // Four standard deviations at most, and exact where the result is sure.
            let margin = 4.0 * (score * (1.0 - score) / 1_500.0).abs().sqrt() + 1e-9;
            assert!((pairing.first_score - score).abs() < margin, "{name}: {pairing:?} is not {score}");
            (choices, only_moves) = (choices + more_choices, only_moves + more_only_moves);
            scores.insert(sights, score);
        }
        assert!((found.only_move_share.unwrap() - only_moves / choices).abs() < 0.01, "{name}");
        let deeper = [1, 2, 4].map(|plies| scores[&[2 * plies, plies]] + 1.0 - scores[&[plies, 2 * plies]]);
        assert!((found.deeper_score - deeper.iter().sum::<f64>() / 6.0).abs() < 0.02, "{name}");
    }
}

#[test]
fn openings_are_counted_by_their_result() {
    // Only the centre answers a corner, any corner answers the centre, and a1 a2 loses.
    for (moves, expected) in [("", [9, 9, 0]), ("a1", [8, 1, 7]), ("b2", [8, 4, 4]), ("a1 a2", [7, 3, 0])] {
        let openings = measure(TIC_TAC_TOE, moves, 1, 0).unwrap().openings;
        assert_eq!([openings.moves, openings.keep_result], expected[..2], "{moves}");
        assert!(moves == "a1 a2" && openings.wins == 3 || openings.losses == expected[2], "{moves}");
    }
    let over = measure(TIC_TAC_TOE, "a1 b1 a2 b2 a3", 1, 0).unwrap();
    assert_eq!((over.openings.moves, over.balance), (0, None));
}

#[test]
fn endless_games_are_drawn_and_the_seed_decides_the_rest() {
    let endless = balance("gobblers:side=2,sizes=1,pieces=1", "", 5, 0);
    assert!(endless.pairings.iter().all(|pairing| pairing.draws == 5 && pairing.mean_plies < 100.0));
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| balance(TIC_TAC_TOE, "", 40, 7))
    };
    assert_eq!(on_threads(1), on_threads(3));
    assert_ne!(on_threads(1).pairings, balance(TIC_TAC_TOE, "", 40, 8).pairings);
    assert!(measure(TIC_TAC_TOE, "", 0, 0).unwrap_err().to_string().contains("from 1 to 1,000,000"));
}

#[test]
fn the_commands_give_the_figures_in_every_form() {
    let (user, flags) = (User::new(), ["--balance", "--games", "30", "--seed", "3"]);
    let out = user.tables.path().join("report");
    let measured =
        user.json(&[&["stats", "kayles:pins=5", "--out", out.to_str().unwrap()], &flags[..]].concat());
    assert_eq!(
        measured["openings"],
        json!({"moves": 9, "keep_result": 1, "wins": 1, "draws": 0, "losses": 8})
    );
    assert_eq!(measured["balance"]["pairings"][15]["first_wins"], 30);
    assert!(std::fs::read_to_string(out.join("balance.csv")).unwrap().contains("8,8,30,0,0,1.0,"));
    assert!(std::fs::read_to_string(out.join("report.html")).unwrap().contains("second sees 8"));
    assert!(user.json(&["stats", "kayles:pins=5"])["balance"].is_null());

    let sweep = [&["sweep", "kayles:pins=0+5"], &flags[..]].concat();
    assert_eq!(user.json(&sweep)["results"][1]["balance"], measured["balance"]);
    let (text, csv) = (user.text(&sweep), user.text(&[&sweep[..], &["--csv"]].concat()));
    assert!(["1 of 9", "8 v 8", "100.0%", "`only move` is"].iter().all(|part| text.contains(part)), "{text}");
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(
        [&rows[1]["openings_keep_result"], &rows[1]["score_8v1"], &rows[0]["only_move_share"]],
        ["1", "1.0", ""]
    );
    assert!(user.error(2, &["sweep", "kayles", "--games", "9"]).contains("--balance"));
}
