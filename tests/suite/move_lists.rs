//! Move lists as games are written down elsewhere.

use retrograde::{Definition, Game, Outcome, Player, Registry};

use crate::support::game;

fn read(name: &str, list: &str) -> Result<String, String> {
    let game = game(name);
    let moves = game.read_moves(&game.start_position(), list).map_err(|error| error.to_string())?;
    Ok(moves.iter().map(|played| played.text.as_str()).collect::<Vec<_>>().join(" "))
}

#[test]
fn they_read_like_plain_ones() {
    for (name, written, plain) in [
        ("connect4", "4453", "4 4 5 3"),
        ("connect4:misere=true", "1) 44 2) ５?3?? *", "4 4 5 3"),
        ("connect4", "1212121 1-0", "1 2 1 2 1 2 1"),
        ("connect4:width=9,height=6", "19", "1 9"),
        ("connect4:width=12,height=4", "12 1", "12 1"),
        ("kayles", "1)12 2) 3-4?! *", "12 3-4"),
        ("mnk", "1. b2! b1?? 2. a1 ? 0-1", "b2 b1 a1"),
        ("mnk", "b2 a1 ½–½", "b2 a1"),
        ("gobblers", "1. 3@b2?? 1... 3@a1!? 1/2-1/2", "3@b2 3@a1"),
        ("ramsey:n=3,colours=1", "1-2 2-3? 1-3 0-1", "1-2r 2-3r 1-3r"),
        ("dobutsu", "1. Cb2xb3 Lxb3 2. Gc2 C*a2 3. Lb1xa2", "b2-b3 b4-b3 c1-c2 c@a2 b1-a2"),
        ("dobutsu", "cxb3 Lb4-a3 Cb3-b4+ Ga4xb4 C'b2", "b2-b3 b4-a3 b3-b4 a4-b4 c@b2"),
        ("dobutsu", "Cb3 La3 Cb4 Eb3 +Cxa4", "b2-b3 b4-a3 b3-b4 c4-b3 b4-a4"),
    ] {
        assert_eq!(read(name, written).as_deref(), Ok(plain), "{name}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    for (name, written, cause) in [
        ("connect4", "4483", "move 3 (`8`) is illegal: a move is one column from 1 to 7"),
        ("connect4", "1 4444444", "move 8 (`4`) is illegal: column 4 is full"),
        ("connect4", "12121212", "move 8 (`2`) is illegal: the game is already over"),
        ("connect4:width=10,height=5", "4453", "with a space before the next"),
        ("kayles:pins=7", "12", "the pins are 1 to 7"),
        ("connect4", "1212121 0-1", "`0-1` is not the result of these moves: the first player won"),
        ("connect4:misere=true", "1212121 1-0", "the second player won"),
        ("mnk", "b2 1-0 a1", "move 2 (`1-0`) is illegal"),
        ("mnk", "??", "move 1 (`??`) is illegal"),
        ("sim", "1-2 0-1", "if it is the result, leave it out"),
        ("dobutsu", "Gb2-b3", "is the chick, not the giraffe"),
        ("dobutsu", "Gb3", "no giraffe that can step to b3"),
        ("dobutsu", "Cb3xb2", "counted from the top; here rank 1 is at the bottom, so write b2-b3"),
        ("dobutsu", "c4-c3", "so write c1-c2"),
    ] {
        let error = read(name, written).unwrap_err();
        assert!(error.contains(cause), "{written}: {error}");
    }
    assert!(!read("dobutsu", "c1-b2").unwrap_err().contains("from the top"));
}

#[test]
fn random_games_read_back_however_they_are_annotated() {
    let mut random = fastrand::Rng::with_seed(5);
    for name in ["connect4", "dobutsu", "kayles", "sim", "gobblers", "quixo"].repeat(10) {
        let game = game(name);
        let (mut position, mut plain, mut written) = (game.start_position(), Vec::new(), String::new());
        while let Some(legal) = random.choice(game.legal_moves(&position)).filter(|_| plain.len() < 60) {
            let mut text = legal.text.clone();
            if name == "dobutsu" && text.contains('-') {
                // Exactly one letter fits the piece.
                let lettered = ["L", "G", "E", "C", "H"].map(|letter| format!("{letter}{text}"));
                let mut fitting = lettered.into_iter().filter(|word| game.read_move(&position, word).is_ok());
                text = fitting.next().unwrap();
                assert_eq!(fitting.next(), None);
            }
            let number = random.choice([". ", ".", ") ", ")", "... "]).unwrap();
            let mark = random.choice(["", "?", "??", "?!", "!", " ??"]).unwrap();
            written += &format!("{}{number}{text}{mark} ", plain.len() + 1);
            plain.push(legal.text);
            position = legal.after;
        }
        written += match game.result(&position) {
            Some(Outcome::Winner(player)) => ["1-0", "0-1"][player.index()],
            Some(Outcome::Draw) => "1/2-1/2",
            None => "*",
        };
        assert_eq!(read(name, &written), Ok(plain.join(" ")), "{written}");
    }
}

/// An endless game whose moves look like annotations.
struct Lookalikes;

impl Game for Lookalikes {
    type Position = u32;
    type Move = &'static str;
    type Key = u32;

    fn start(&self) -> u32 {
        0
    }

    fn to_move(&self, plies: &u32) -> Player {
        Player::after(*plies)
    }

    fn moves(&self, _: &u32, visit: impl FnMut(&'static str)) {
        ["a", "a!", "?", "*", "1-0"].into_iter().for_each(visit);
    }

    fn play(&self, plies: &u32, _: &'static str) -> u32 {
        plies + 1
    }

    fn outcome(&self, _: &u32) -> Option<Outcome> {
        None
    }

    fn key(&self, plies: &u32) -> u32 {
        *plies
    }

    fn position(&self, key: &u32) -> u32 {
        *key
    }

    fn move_text(&self, _: &u32, chosen: &'static str) -> String {
        chosen.into()
    }
}

#[test]
fn a_games_own_moves_come_before_any_annotation() {
    let definition = Definition::new("lookalikes", |_| Ok(Lookalikes.into())).revision(1);
    let game = Registry::new().with(definition).game("lookalikes").unwrap();
    for list in ["a! ? a *", "* 1-0"] {
        let moves = game.read_moves(&game.start_position(), list).unwrap();
        assert!(moves.iter().map(|played| played.text.as_str()).eq(list.split(' ')));
    }
}
