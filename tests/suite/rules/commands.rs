//! A rules file stands wherever a game does.

use std::fs;
use std::path::PathBuf;

use retrograde::rules::library;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::User;

/// A user in a folder of their own.
struct Author {
    user: User,
    folder: TempDir,
}

impl Author {
    fn new() -> Self {
        Self { user: User::new(), folder: TempDir::new().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What a command that must exit with `status` prints, messages last.
    fn run(&self, status: i32, arguments: &[&str]) -> String {
        let done = self.user.command(arguments).current_dir(&self.folder).write_stdin("quit\n").assert();
        let output = done.code(status).get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(0, &[arguments, &["--json", "--quiet"]].concat())).unwrap()
    }

    fn with_pawns(name: &str) -> Self {
        let author = Self::new();
        author.run(0, &["new", name, "--from", "hexapawn"]);
        author
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old));
        fs::write(self.path(name), text.replace(old, new)).unwrap();
    }
}

#[test]
fn the_starter_works_as_its_comments_say() {
    let author = Author::new();
    assert!(author.run(0, &["new", "my game.rules"]).contains("retrograde serve 'my game.rules'"));
    assert!(
        !author.run(0, &["check", "my game.rules:width=4,pieces=4", "--sample", "50"]).contains("warning")
    );
    assert_eq!(author.json(&["solve", "my game.rules"])["remoteness"], 9);
    let moves = ["moves", "my game.rules", "--moves", "a1 b1 a2 a3 c3 c2"];
    assert!(!author.run(0, &moves).contains("a1-c1"));
    author.edit("my game.rules", "# move", "move");
    assert!(author.run(0, &moves).contains("a1-c1"));
}

#[test]
fn new_copies_rules_and_overwrites_nothing() {
    let (author, original) = (Author::with_pawns("a.rules"), library::source("hexapawn").unwrap().text);
    author.run(0, &["solve", "a.rules", "--out", "a.rgt"]);
    author.run(0, &["new", "deep/b.rules", "--from", "a.rules"]);
    author.run(0, &["new", "c.rules", "--from", "a.rgt"]);
    for (arguments, message) in [
        (&["a.rules", "--from", "hex"][..], "already exists"),
        (&["d.rules", "--from", "quixo"], "breakthrough"),
        (&["d.rules", "--from", "hexapwn"], "did you mean `hexapawn`"),
        (&["d.rules", "--from", "hex:side=3"], "`option` lines"),
        (&["d.rules", "--name", "d"], "for a crate"),
        (&["d", "--from", "hex"], "write d.rules"),
        (&["d.rule"], "ends in .rules"),
    ] {
        let error = author.run(2, &[&["new"], arguments].concat());
        assert!(error.contains(message) && !author.path("d.rules").exists(), "{error}");
    }
    for name in ["a.rules", "deep/b.rules", "c.rules"] {
        assert_eq!(fs::read_to_string(author.path(name)).unwrap(), original);
    }
    fs::write(author.path("wide.rules"), "extends \"a.rules\"\noption width = 4 in 2..5").unwrap();
    assert!(!author.run(0, &["new", "near.rules", "--from", "wide.rules"]).contains("warning"));
    assert!(author.run(0, &["new", "deep/far.rules", "--from", "wide.rules"]).contains("extends `a.rules`"));
}

#[test]
fn every_command_answers_as_for_the_library_game() {
    let name = "My Games/ポーン, 2+@.RULES";
    let author = Author::with_pawns(name);
    for (command, options, more) in [
        ("probe", ":width=4", &["--moves", "a1-a2"][..]),
        ("moves", "：ｗｉｄｔｈ＝４", &[]),
        ("count", "", &[]),
        ("count", ":width=2..3", &[]),
        ("stats", ":width=4", &[]),
        ("review", "", &["--moves", "a1-a2 b3-a2"]),
    ] {
        let [of_file, of_library] = [name, "hexapawn"]
            .map(|game| author.json(&[&[command, &format!("{game}{options}")], more].concat()));
        assert_eq!(of_file.to_string().replace(name, "hexapawn"), of_library.to_string(), "{command}");
    }
    let swept = author.json(&["sweep", &format!("{name}:width=3..4")]);
    assert_eq!([&swept["results"][0]["value"], &swept["results"][1]["value"]], ["loss", "win"]);
    assert_eq!(
        author.run(0, &["export", name, "--quiet"]),
        author.run(0, &["export", "hexapawn", "--quiet"])
    );
    assert_eq!(author.json(&["search", name, "--prove"])["value"], "loss");
    assert_eq!(author.json(&["games", name])["title"]["en"], "Hexapawn");
    assert!(author.run(0, &["verify", name]).contains("is sound"));
    assert!(author.run(0, &["play", name]).contains("o o o"));
    assert!(author.run(0, &["tables", "--remove", name]).contains("Removed"));
}

#[cfg(unix)]
#[test]
fn a_drive_letter_begins_no_options() {
    let author = Author::with_pawns("C:\\Games\\p.rules");
    assert_eq!(author.json(&["solve", "C:\\Games\\p.rules:width=4"])["remoteness"], 5);
}

#[test]
fn missing_misnamed_and_invalid_files_are_wrong_usage() {
    let author = Author::with_pawns("Pawns.rules");
    author.run(0, &["new", "Deep/Trio.rules"]);
    fs::write(author.path("note.rules.txt"), "").unwrap();
    fs::write(author.path("bad.rules"), "board grid(3, 3)\nmove . -> mee").unwrap();
    for (game, message) in [
        ("none.rules", "cannot read none.rules"),
        ("bad.rules", "bad.rules:2:11"),
        ("Pawns", "did you mean the rules file `Pawns.rules`"),
        ("Pawns.rule:width=4", "did you mean the rules file `Pawns.rules`"),
        ("Deep/Trio:width=4", "Trio.rules`?"),
        ("note.rules", "rename `note.rules.txt`"),
        ("note.rules.txt", "rename `note.rules.txt`"),
    ] {
        for command in ["solve", "count", "sweep"] {
            let error = author.run(2, &[command, game]);
            assert!(error.contains(message), "{command} {game}: {error}");
        }
    }
}

#[test]
fn a_changed_comment_keeps_the_table_and_a_changed_rule_does_not() {
    let author = Author::with_pawns("p.rules");
    let first = author.json(&["solve", "p.rules"]);
    author.edit("p.rules", "board grid", "# A note.\n  board   grid");
    author.edit("p.rules", "Chess pawns", "Pawns");
    assert!(!author.run(0, &["probe", "p.rules"]).contains("no table yet"));
    author.edit("p.rules", "win  me on far", "lose me on far");
    assert!(author.run(0, &["probe", "p.rules"]).contains("no table yet"));
    let second = author.json(&["solve", "p.rules"]);
    assert_ne!([&first["value"], &first["remoteness"]], [&second["value"], &second["remoteness"]]);
    let listed = author.run(0, &["tables"]);
    for (solved, state) in [(first, "ago, not as the file is now"), (second, "ago, as the file is now")] {
        let path = PathBuf::from(solved["table"].as_str().unwrap());
        let file = path.file_name().unwrap().to_str().unwrap();
        assert!(listed.lines().any(|line| line.contains(file) && line.contains(state)), "{listed}");
    }
}

#[test]
fn a_table_answers_by_its_own_rules_whatever_became_of_the_files() {
    let author = Author::with_pawns("base.rules");
    fs::write(author.path("p.rules"), "extends \"base.rules\"\noption width = 4 in 2..5").unwrap();
    author.run(0, &["solve", "p.rules", "--out", "p.rgt"]);
    fs::remove_file(author.path("base.rules")).unwrap();
    fs::write(author.path("p.rules"), "extends \"tic-tac-toe\"").unwrap();
    assert_eq!(author.json(&["probe", "p.rgt"])["remoteness"], 5);
    assert_eq!(author.json(&["sweep", "p.rgt"])["results"][0]["remoteness"], json!(5));
    assert!(author.run(0, &["verify", "p.rgt"]).contains("is sound"));
}

#[test]
fn files_saved_on_windows_or_typed_in_japanese_read_the_same() {
    let (author, text) = (Author::new(), library::source("hexapawn").unwrap().text);
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let wide =
        text.replace("grid(width, height)", "ＧＲＩＤ（ｗｉｄｔｈ、　ｈｅｉｇｈｔ）").replace("->", "ー＞");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved = [windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), wide.into()];
    for bytes in saved {
        fs::write(author.path("p.rules"), bytes).unwrap();
        let game = crate::support::game(author.path("p.rules").to_str().unwrap());
        assert_eq!(game.revision(), crate::support::game("hexapawn").revision());
    }
}
