//! What the parts of the language mean, in small games.

use retrograde::rules::{RulesFile, Source};
use retrograde::{AnyGame, Outcome, Player, Value, conformance};

use super::from_text;
use crate::support::{game, solved};

/// The game of some lines with `; ` between them, which has passed the checks of notation and symmetry.
fn checked(lines: &str) -> AnyGame {
    let game = from_text(&lines.replace("; ", "\n")).unwrap_or_else(|error| panic!("{error}"));
    conformance::check(&game).unwrap();
    game
}

fn openings(game: &AnyGame) -> String {
    let mut texts: Vec<String> =
        game.legal_moves(&game.start_position()).into_iter().map(|legal| legal.text).collect();
    texts.sort();
    texts.join(" ")
}

fn after(game: &AnyGame, moves: &str) -> String {
    game.write_position(&game.after_moves(moves).unwrap())
}

const HOP: &str = "step hop: orthogonal: (me on here) (not .) . -> . ? me";

#[test]
fn a_chain_of_hops_may_stop_anywhere_and_never_comes_back() {
    let game = checked(&format!(
        r#"board grid(3, 3); start ".o." "o.o" "xo."; {HOP}; move hop then may repeat hop"#
    ));
    assert_eq!(openings(&game), "a1-a3 a1-a3-c3 a1-a3-c3-c1 a1-c1 a1-c1-c3 a1-c1-c3-a3");
}

#[test]
fn a_second_chain_of_hops_is_open_after_each_end_of_the_first() {
    let game = checked(
        r#"board grid(7, 2); piece a; piece b; neutral piece wall; start "b1w.w.w." "a1w.w.w."
        step one: sideways: (a on here) wall . -> . wall a
        step two: sideways: (b on here) wall . -> . wall b
        move one then may repeat one then sideways: b wall . -> . wall b then may repeat two"#,
    );
    let moves = game.legal_moves(&game.start_position());
    let ends: std::collections::HashSet<_> =
        moves.iter().map(|legal| game.write_position(&legal.after)).collect();
    for (top, bottom) in [(1, 1), (1, 3), (2, 2), (3, 1), (3, 2), (3, 3)] {
        let row = |piece, place| {
            (0..4).map(|at| if at == place { piece } else { "." }).collect::<Vec<_>>().join("w")
        };
        assert!(ends.contains(&format!("{}/{} 2", row("b1", top), row("a1", bottom))), "{top} {bottom}");
    }
}

#[test]
fn captures_are_forced_and_go_on_to_the_end() {
    let game = checked(
        r#"board grid(5, 3); start "....." "o...." "xo.o."
        step jump: orthogonal: (me on here) you . -> . . me
        move jump then repeat jump; else move orthogonal: me . -> . me"#,
    );
    assert_eq!(openings(&game), "a1-a3 a1-c1-e1");
    assert_eq!(after(&game, "a1-c1-e1"), "...../o..../....x 2");
}

#[test]
fn a_choice_of_promotion_is_named_in_the_move() {
    let game = checked(
        r#"board grid(1, 2); piece pawn; piece queen; piece rook; start "." "p1"
        move forward: pawn . -> . queen; move forward: pawn . -> . rook"#,
    );
    assert_eq!(openings(&game), "a1-a2=q a1-a2=r");
    assert_eq!(after(&game, "A1A2=R"), "r1/. 2");
}

#[test]
fn a_push_keeps_the_order_of_the_row() {
    let game =
        checked(r#"board grid(5, 1); start "xoxo."; move right: (me on a1) (not .)+ . -> . me (not .)+"#);
    assert_eq!(after(&game, "a1-e1"), ".xoxo 2");
}

#[test]
fn a_repeated_item_carries_the_piece_that_it_matched() {
    let game = checked(
        r#"board grid(1, 3); piece man; piece king; start "." "." "m1"
        move forward: (king or man on home) . -> . (king or man on home)"#,
    );
    assert_eq!(after(&game, "a1-a2"), "./m1/. 2");
}

#[test]
fn leaps_paths_rings_and_layers_lead_where_they_say() {
    for (rules, expected) in [
        ("board grid(3, 3); start me on a1 and first; move leap(1, 2): me . -> . me", "a1-b3 a1-c2"),
        ("board grid(3, 3); start me on a1 and first; move offset(1, 2): me . -> . me", "a1-b3"),
        ("board grid(2, 2, 2); start me on a1_1 and first; move above: me . -> . me", "a1_1-a1_2"),
        ("board hex(3, 3); start me on b2 and first; move forward-left: me . -> . me", "b2-a3"),
        ("board graph p q r s p; start me on p and first; move around: me . -> . me", "p-q p-s"),
        (
            "board graph x home north; start me on home and first; move around: me . -> . me",
            "home-north home-x",
        ),
        ("board edges(3); move . -> me", "1-2 1-3 2-3"),
        ("board grid(2, 2); move shape(\"xx/x.\"): (. on not b2){3} -> me{3}", "a1-b1-a2"),
        (
            "board grid(2, 2); path round: a1 a2 b2 b1 a1; start me on b1 and first; move round: me .* . -> . .* me",
            "b1-a1 b1-a2 b1-b2",
        ),
        ("neutral counter heap = 2; move for k in 1..3: heap -= k", "heap-1 heap-2"),
        ("board grid(1, 1); move . -> me if -7 / 2 = -4 and 7 / -2 = -4 and -7 % 2 = 1", "a1"),
    ] {
        assert_eq!(openings(&checked(rules)), expected, "{rules}");
    }
}

#[test]
fn a_move_is_read_with_other_separators_unless_that_is_ambiguous() {
    let game = checked(r#"board grid(3, 1); start "x.o"; move right: me . -> . me then may you -> ."#);
    assert_eq!(openings(&game), "a1-b1 a1-b1xc1");
    for word in ["a1-b1xc1", "a1b1c1", "A1-B1/C1"] {
        assert_eq!(after(&game, word), ".x. 2");
    }
    assert!(game.after_moves("a1").is_err_and(|error| error.to_string().contains("it could be")));
}

#[test]
fn text_from_other_keyboards_gives_the_same_rules() {
    let plain = from_text("board grid(3, 3)\nmove . -> me\nwin line(3, me)").unwrap();
    let typed = "\u{feff}ＢＯＡＲＤ　ｇｒｉｄ（３，３）\r\nmove . → me ＃ 置く\r\n\r\n\tWin line(3, me)\r\n";
    assert_eq!(from_text(typed).unwrap().revision(), plain.revision());
}

#[test]
fn a_variant_replaces_lines_and_its_ends_come_first() {
    let result = |lines: &str, position: &str| {
        let game = checked(&format!("extends \"tic-tac-toe\"; {lines}"));
        game.result(&game.read_position(position).unwrap())
    };
    let [first, second] = Player::BOTH.map(|player| Some(Outcome::Winner(player)));
    assert_eq!(result("win me on b2", "xxx/.o./o.. 2"), second);
    assert_eq!(result("win me on c1", "xxx/.o./o.. 2"), first);
    assert_eq!(result("instead win me on c1", "xxx/.o./o.. 2"), None);
    assert_eq!(openings(&checked("extends \"tic-tac-toe\"; instead move (. on b2) -> me")), "b2");
}

#[test]
fn a_file_extends_another_by_its_path_but_not_in_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    write("inner/base.rules", "board grid(2, 1)\nmove . -> me");
    let middle = write("inner/middle.rules", "extends \"base.rules\"\nboard grid(3, 1)");
    assert_eq!(openings(&game(&write("top.rules", "extends \"inner/middle.rules\""))), "a1 b1 c1");

    let pasted = RulesFile::parse(Source::new("pasted.rules", &format!("extends \"{middle}\"")));
    assert!(pasted.unwrap_err().to_string().contains("may not read a file"));
    write("inner/base.rules", "extends \"middle.rules\"");
    assert!(RulesFile::read(middle.as_ref()).unwrap_err().to_string().contains("no file extends itself"));
}

#[test]
fn games_from_outside_the_library_have_their_known_values() {
    let folder = tempfile::tempdir().unwrap();
    let start_of = |name: &str, lines: &str| {
        let path = folder.path().join(format!("{name}.rules"));
        std::fs::write(&path, lines.replace("; ", "\n")).unwrap();
        let (game, solution) = solved(&path.display().to_string());
        solution.evaluate(&game.start_position()).unwrap()
    };
    let nim = "neutral counter a = 3; neutral counter b = 5; move for k in 1..5: a -= k; move for k in 1..5: b -= k";
    assert_eq!(start_of("nim", nim).grundy, Some(3 ^ 5));

    // A square bar is won by leaving two equal arms, which the players then eat a square at a time.
    let chomp = "board grid(4, 4); neutral piece square; start square on true
        move (square and not a1) -> . then every (square on x >= at(here, x) and y >= at(here, y)) -> .";
    assert_eq!(start_of("chomp", chomp).value, Value::Win(7));

    let mu_torere = "board graph a b c d e f g h a, a hub, b hub, c hub, d hub, e hub, f hub, g hub, h hub
        start me on first and (a or b or c or d); start me on second and (e or f or g or h)
        move around: me (. and not hub) -> . me; move around: (me and next(you)) (. on hub) -> . me";
    assert_eq!(start_of("mu-torere", mu_torere).value, Value::Draw);
}
