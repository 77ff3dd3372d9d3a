//! The search for a margin.

use retrograde::search::{Level, Limits, Opponent};
use retrograde::{AnyGame, Job, conformance};

use super::graphs::{Claim, PointsGraph};
use super::{Minimax, searched};
use crate::rules::from_text;
use crate::support::{game, reference_rows};

fn agrees_with_minimax(game: &AnyGame, positions: usize) {
    let mut minimax = Minimax::of(game);
    for position in minimax.sample(positions) {
        let (found, text) = (searched(game, &position, true), game.write_position(&position));
        assert_eq!(found.margin, minimax.margin(&position), "{game:?} at {text}");
        assert_eq!(found.moves.len(), game.move_count(&position));
        for (played, margin) in &found.moves {
            assert_eq!(
                *margin,
                minimax.worth(&position, &played.after),
                "{game:?} at {text}: {}",
                played.text
            );
        }
        let mut reached = &position;
        for played in &found.line {
            assert_eq!(minimax.worth(reached, &played.after), minimax.margin(reached), "{game:?} at {text}");
            reached = &played.after;
        }
        assert!(game.result(reached).is_some());
    }
}

#[test]
fn random_games_have_the_margins_of_a_plain_minimax() {
    for seed in 0..60 {
        let (claim, options) =
            ([Claim::Scores, Claim::Banking][seed % 2], ["", "", ":misere=true"][seed % 3]);
        agrees_with_minimax(&PointsGraph::random(seed as u64, 40, claim).game(options), 12);
    }
}

#[test]
fn so_do_the_built_in_games() {
    for name in [
        "kalah:holes=3,seeds=2",
        "kalah:holes=3,seeds=2,misere=true",
        "dots-and-boxes:width=3,height=1",
        "dots-and-boxes:width=2,height=1,misere=true",
        "othello:width=4,height=3",
    ] {
        agrees_with_minimax(&game(name), 40);
        let mut options = conformance::CheckOptions::default();
        options.positions = 40;
        conformance::check_with(&game(name), &options, &Job::new()).unwrap();
    }
}

#[test]
fn a_table_too_small_for_the_search_changes_no_margin() {
    let kalah = game("kalah:holes=3,seeds=4");
    let limits = Limits::default().with_memory(1);
    assert_eq!(
        kalah.margins(&kalah.start_position(), false, &limits, &Job::new()).unwrap().unwrap().margin,
        2
    );
}

fn start_margin(name: &str) -> i32 {
    let game = game(name);
    searched(&game, &game.start_position(), false).margin
}

#[test]
fn margins_are_the_reference_and_the_published_ones() {
    let rows: Vec<_> =
        reference_rows("library.csv").into_iter().filter(|row| !row["score"].is_empty()).collect();
    assert_eq!(rows.len(), 5);
    rows.iter()
        .for_each(|row| assert_eq!(start_margin(&row["game"]).to_string(), row["score"], "{}", row["game"]));
    for (holes, margins) in [(2, &[2, -2, -2, -10, 6, 8][..]), (3, &[0, 4, 2, 2, 6, -8]), (4, &[2, 6, 6, 2])]
    {
        for (seeds, &margin) in (1..).zip(margins) {
            assert_eq!(
                start_margin(&format!("kalah:holes={holes},seeds={seeds}")),
                margin,
                "{holes} × {seeds}"
            );
        }
    }
}

#[test]
#[ignore = "takes about a minute"]
fn large_margins_are_the_published_ones() {
    assert_eq!(start_margin("dots-and-boxes:width=3,height=3"), -3);
    assert_eq!(start_margin("kalah:holes=6,seeds=3"), 2);
}

#[test]
fn a_limit_gives_no_margin_and_neither_does_a_game_without_scores() {
    let (othello, plain, mut limits) = (game("othello"), game("mnk"), Limits::default());
    limits.nodes = Some(1000);
    assert!(othello.margins(&othello.start_position(), false, &limits, &Job::new()).unwrap().is_none());
    assert!(plain.margins(&plain.start_position(), false, &limits, &Job::new()).unwrap().is_none());
}

#[test]
fn points_are_banked_only_where_no_rule_can_tell_them_apart() {
    let banks = |rules: &str| {
        let game = from_text(&format!("rules 1\nboard grid(3, 2)\nneutral piece stone\npiece disc\n{rules}"))
            .unwrap();
        agrees_with_minimax(&game, 30);
        conformance::check(&game).unwrap();
        game.findings().unwrap().banks_points
    };
    let moves = "move orthogonal: . . -> me stone\nmove . -> stone\n";
    assert!(banks(&format!("{moves}score count(me) if no move")));
    assert!(!banks(&format!("{moves}move orthogonal: . you -> stone stone\nscore count(me) if no move")));
    assert!(!banks(&format!("{moves}move orthogonal: . me -> me me\nscore count(me) if no move")));
    assert!(!banks(&format!("{moves}win count(me) = 2\nscore count(me) if no move")));
    assert!(game("dots-and-boxes").findings().unwrap().banks_points);
}

#[test]
fn a_symmetry_must_keep_the_score_and_not_only_the_winner() {
    // The first player wins whatever is played, and by more in the left cell.
    let rules =
        "rules 1\nboard grid(2, 1)\nmove . -> me\nscore 9 * count(first) + count(me and x = 1) if no empty";
    let game = from_text(rules).unwrap();
    assert_eq!(game.findings().unwrap().symmetries, 1);
    agrees_with_minimax(&game, 10);
}

#[test]
fn check_finds_false_claims_about_points() {
    for (claim, words) in [
        (Claim::WrongBalance, "`unbanked` gives"),
        (Claim::WrongBounds, "`margin_bounds`"),
        (Claim::WrongSide, "yet"),
    ] {
        let fault = conformance::check(&PointsGraph::random(3, 30, claim).game("")).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
    conformance::check(&PointsGraph::random(3, 30, Claim::Banking).game("")).unwrap();
}

#[test]
fn the_perfect_opponent_plays_for_the_margin_with_no_table() {
    let kalah = game("kalah:holes=3,seeds=2");
    let mut minimax = Minimax::of(&kalah);
    let mut opponent = Opponent::new(Level::Perfect, 1).with_limits(Limits::default());
    for position in minimax.sample(60).into_iter().filter(|position| kalah.result(position).is_none()) {
        let chosen = opponent.choose(&*kalah, std::slice::from_ref(&position), &Job::new()).unwrap();
        assert_eq!(minimax.worth(&position, &chosen.after), minimax.margin(&position));
    }
}
