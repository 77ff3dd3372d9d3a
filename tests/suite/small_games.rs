//! The rules and notation of mnk, connect4, kayles, quixo and dobutsu.

use retrograde::{Outcome, Player};

use crate::support::game;

const VARIANTS: [&str; 15] = [
    "mnk",
    "mnk:width=1,height=1,line=1",
    "mnk:width=8,height=4,line=4",
    "mnk:width=8,height=8,line=5",
    "connect4",
    "connect4:width=8,height=7",
    "connect4:width=16,height=3",
    "connect4:width=1,height=16",
    "kayles",
    "kayles:pins=0",
    "kayles:pins=63",
    "quixo",
    "quixo:side=2",
    "quixo:side=4",
    "dobutsu",
];

#[test]
fn text_and_pictures_agree_with_the_rules_over_random_games() {
    let mut random = fastrand::Rng::with_seed(1);
    for game in VARIANTS.map(game) {
        for _ in 0..8 {
            let mut next = Some(game.start_position());
            for _ in 0..70 {
                let Some(position) = next else { break };
                let text = game.write_position(&position);
                let read = game.read_position(&text.to_uppercase()).unwrap();
                assert_eq!(game.identity(&read), game.identity(&position), "{text}");
                let moves = game.legal_moves(&position);
                let picture = game.draw_picture(&position).unwrap();
                assert!(picture.move_texts().eq(moves.iter().map(|legal| &legal.text)), "{text}");
                next = random.choice(moves).map(|legal| {
                    let read = game.read_move(&position, &legal.text.to_uppercase()).unwrap();
                    assert_eq!(game.identity(&read.after), game.identity(&legal.after));
                    legal.after
                });
            }
        }
    }
}

#[test]
fn mangled_text_is_read_or_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let symbols: Vec<char> = "xoilgech.12349/-@ aé駒".chars().collect();
    let mangle = |text: &str, random: &mut fastrand::Rng| {
        let mut text: Vec<char> = text.chars().collect();
        let (place, other) = (random.usize(..text.len()), random.usize(..text.len()));
        match random.u8(..3) {
            0 => text[place] = symbols[random.usize(..symbols.len())],
            1 => text.swap(place, other),
            _ => text.insert(place, symbols[random.usize(..symbols.len())]),
        }
        String::from_iter(text)
    };
    for game in VARIANTS.map(game) {
        let mut position = game.start_position();
        for _ in 0..300 {
            if let Ok(read) = game.read_position(&mangle(&game.write_position(&position), &mut random)) {
                assert!(game.draw_picture(&read).is_some());
                position = read;
            }
            let moves = game.legal_moves(&position);
            let Some(legal) = random.choice(&moves) else {
                position = game.start_position();
                continue;
            };
            if let Ok(read) = game.read_move(&position, &mangle(&legal.text, &mut random)) {
                assert!(moves.iter().any(|legal| legal.text == read.text), "{}", read.text);
            }
            position = legal.after.clone();
        }
    }
}

#[test]
fn games_end_as_their_rules_say() {
    let won_by = |player| Some(Outcome::Winner(player));
    for (name, from, moves, outcome) in [
        ("mnk", ".../.../...", "a1 a2 b2 a3 c3", won_by(Player::First)),
        ("mnk", "xox/xoo/ox.", "c1", Some(Outcome::Draw)),
        ("connect4:width=4,height=4", "..../..../..../....", "1 2 1 2 1 2 3 2", won_by(Player::Second)),
        ("kayles:pins=3", "iii 1", "2 1 3", won_by(Player::First)),
        ("quixo:side=3", "xx./.../..o 1", "c3-a3", won_by(Player::First)),
        // The push completes the mover's column and the opponent's.
        ("quixo:side=3", "xo./xo./o.. 1", "c1-a1", won_by(Player::Second)),
        ("dobutsu", "g2l2e2/.c2./.c1./e1l1g1 - 1", "b2-b3 a4-a3 b3xb4", won_by(Player::First)),
        ("dobutsu", "..l2/l1../.../... g1e1c1g2e2c2 1", "a3-a4", won_by(Player::First)),
        ("dobutsu", ".g2l2/l1../.../... g1e1c1e2c2 1", "a3-a4", None),
    ] {
        let game = game(name);
        let played = game.read_moves(&game.read_position(from).unwrap(), moves).unwrap();
        assert_eq!(game.result(&played.last().unwrap().after), outcome, "{name}: {moves}");
    }
}

#[test]
fn a_player_whose_pieces_all_block_each_other_has_lost() {
    let game = game("dobutsu");
    for (text, winner) in
        [("g1e1./l1g1e1/c1c1l2/... - 1", Player::Second), (".../l1c2c2/e2g2l2/.e2g2 - 2", Player::First)]
    {
        assert_eq!(game.result(&game.read_position(text).unwrap()), Some(Outcome::Winner(winner)));
    }
}

#[test]
fn a_chick_is_promoted_by_moving_but_not_by_dropping_and_is_taken_as_a_chick() {
    let game = game("dobutsu");
    let from = game.read_position("..l2/c1../.../l1.g2 g1e1c1e2 1").unwrap();
    let after = |moves| game.write_position(&game.read_moves(&from, moves).unwrap().pop().unwrap().after);
    assert_eq!(after("a3-a4"), "h1.l2/.../.../l1.g2 g1e1c1e2 2");
    assert_eq!(after("c@a4"), "c1.l2/c1../.../l1.g2 g1e1e2 2");
    assert_eq!(after("a3-a4 c1-c2 a4-b4 c4-b4"), ".l2./.../..g2/l1.. g1e1c1e2c2 1");
}

#[test]
fn an_illegal_move_is_told_the_rule_that_it_breaks() {
    for (name, moves, reason) in [
        ("mnk", "b2 b2", "b2 is taken"),
        ("mnk", "d1", "they run from a1 to c3"),
        ("connect4:height=2", "1 1 1", "column 1 is full"),
        ("connect4", "4483", "one column from 1 to 7"),
        ("kayles", "3 2-3", "pin 3 is already down"),
        ("kayles", "2-4", "side by side"),
        ("kayles", "0", "the pins are 1 to 12"),
        ("quixo", "b2-b1", "b2 is not on the border"),
        ("quixo", "a1-a5 a5-a1", "shows the opponent's mark"),
        ("quixo", "a1-a2", "another end of its row or column"),
        ("dobutsu", "c@a2", "the first player has no chick in hand"),
        ("dobutsu", "c1-b2", "the giraffe on c1 does not step to b2"),
        ("dobutsu", "a1-b2", "own piece is on b2"),
        ("dobutsu", "b3-b2", "the first player has no piece on b3"),
        ("dobutsu", "b2-b3 a4-a3 c1-c2", "the lion on b4 can be taken"),
        ("dobutsu", "b2-b3 b4-b3 c@b3", "only on an empty cell"),
    ] {
        let error = game(name).after_moves(moves).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (name, text, reason) in [
        ("mnk", "xx./.../...", "as many x as o"),
        ("mnk", "xxx/oo./o..", "already has a line"),
        ("mnk:width=4,height=4", "xxx./o.oo/xxx./o..o", "ended the game before"),
        ("mnk", "x../...", "has 3 rows"),
        ("mnk", "x../..../...", "row 2 has 4"),
        ("connect4:width=4,height=2", "x.../....", "nothing under it"),
        ("connect4:width=4,height=2", "x.../o...", "by taking turns"),
        ("kayles:pins=3", "ii 1", "has 3 pins"),
        ("kayles:pins=3", "iii", "the player to move"),
        ("quixo:side=3", ".../.x./... 2", "a cube on the border"),
        ("dobutsu", "g2l2e2/.c2./.c1./e1l1g1 c1 1", "two chicks or hens"),
        ("dobutsu", "g2l2e2/.c2./.../e1l1g1 h1 1", "a taken hen is a chick"),
        ("dobutsu", "g2l1e2/.c2./.c1./e1l1g1 - 2", "each player has one lion"),
        ("dobutsu", "g2l1e2/.c2l2/.c1./e1.g1 - 1", "on the far rank"),
        ("dobutsu", "g2.e2/.c2./.c1./e1l1g1 l1 1", "has just moved took it"),
    ] {
        let error = game(name).read_position(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn boards_past_the_limits_are_refused() {
    for (name, reason) in [("mnk:width=9,height=8", "64 cells"), ("connect4:width=9,height=7", "at most 64")]
    {
        let error = retrograde::games::built_in().game(name).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
