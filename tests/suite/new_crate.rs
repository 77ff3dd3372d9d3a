//! `retrograde new`, and the guide that starts from it.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::User;

const GUIDE: &str = include_str!("../../docs/your-own-game.md");

/// Each comment of the guide, and the line of the rules under which its code goes.
const PASTING: [(&str, &str); 4] = [
    ("// At the top:", "use retrograde::{Definition, Game, Outcome, Player};\n"),
    ("// In `struct Rules`:", "struct Rules {\n"),
    ("// In `Rules::new`:", "        Self {\n"),
    ("// In `impl Game`:", "impl Game for Rules {\n"),
];

fn guide_code() -> impl Iterator<Item = &'static str> {
    GUIDE.split("```rust").skip(1).map(|block| block.split_once("```").unwrap().0.trim_start())
}

fn pasted(mut rules: String, code: &str) -> String {
    for line in code.lines() {
        rules = match PASTING.iter().find(|(comment, _)| *comment == line) {
            Some((_, anchor)) => rules.replace("<here>", "").replace(anchor, &format!("{anchor}<here>")),
            None => rules.replace("<here>", &format!("{line}\n<here>")),
        };
        assert!(rules.contains("<here>"), "there is no place for {line}");
    }
    rules.replace("<here>", "")
}

/// A new crate, in a folder whose name has a space and Japanese.
struct NewCrate {
    user: User,
    folder: PathBuf,
    _parent: TempDir,
}

impl NewCrate {
    fn new(options: &[&str]) -> Self {
        let (user, parent) = (User::new(), TempDir::new().unwrap());
        let folder = parent.path().join("私の games/trial-game");
        user.text(&[&["new", folder.to_str().unwrap()], options].concat());
        Self { user, folder, _parent: parent }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    /// Cargo, reusing the dependencies that were built for this test.
    fn cargo(&self, verb: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&self.folder).env("RETROGRADE_TABLES", self.user.tables.path());
        cargo.args([verb, "--quiet", "--offline", "--config", "profile.dev.debug=false"]);
        cargo.args(["--config", "profile.dev.lto='off'"]);
        cargo.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
        cargo
    }

    fn json(&self, arguments: &[&str]) -> serde_json::Value {
        let run = self.cargo("run").arg("--").args(arguments).arg("--json").assert().success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }
}

#[test]
#[ignore = "compiles the library once more"]
fn a_new_game_is_solved_sped_up_and_never_answered_from_an_old_table() {
    let new = NewCrate::new(&[]);
    let (rules, deep) = (new.read("src/lib.rs"), ["probe", "trial-game", "--moves", "a1 b2 b1 c1 a3 a2"]);
    let old_table = new.folder.join("old.table");
    fs::copy(new.json(&["solve", "trial-game"])["table"].as_str().unwrap(), &old_table).unwrap();
    let before = new.json(&deep);

    // One position, seven plies in, becomes a win for the player who reaches it.
    let signature = "fn outcome(&self, position: &Position) -> Option<Outcome> {";
    let exception = "if self.position_text(position) == \".x./oo./xxo 2\" {
        return Some(Outcome::Winner(Player::First));
    }";
    fs::write(new.folder.join("src/lib.rs"), rules.replace(signature, &format!("{signature}{exception}")))
        .unwrap();
    let refusal = new.cargo("run").args(["--", "probe"]).arg(&old_table).assert().failure();
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("other rules"), "{refusal}");
    assert_eq!(before["value"], "loss");
    assert_eq!(new.json(&deep)["moves"][0]["move"], "a3-b3");
    assert_eq!(new.json(&deep)["value"], "win");

    let sped_up = guide_code().filter(|code| code.starts_with("//")).fold(rules, pasted);
    fs::write(new.folder.join("src/lib.rs"), sped_up).unwrap();
    let tested = new.cargo("test").args(["--test", "conformance"]).assert().success();
    assert!(!String::from_utf8_lossy(&tested.get_output().stderr).contains("--> src/lib.rs"), "{tested}");
    for engine in ["explored", "indexed"] {
        new.json(&["solve", "trial-game", "--force", "--engine", engine]);
        assert_eq!(new.json(&deep), before);
    }
}

#[test]
fn the_guide_quotes_the_new_crate_truly() {
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let rules = words(&NewCrate::new(&[]).read("src/lib.rs"));
    let quoted: Vec<&str> = guide_code().filter(|code| !code.starts_with("//")).collect();
    assert!(!quoted.is_empty() && quoted.iter().all(|code| rules.contains(&words(code))));
}

#[test]
fn the_name_and_the_dependency_can_be_chosen() {
    let new =
        NewCrate::new(&["--name", "My_Game-2", "--dependency", "https://example.org/retrograde.git#abc123"]);
    assert!(
        new.read("Cargo.toml").contains(r#"{ git = "https://example.org/retrograde.git", rev = "abc123" }"#)
    );
    assert!(new.read("Cargo.toml").contains(r#"name = "my_game-2""#));
    assert!(new.read("src/main.rs").contains("my_game_2::definition()"));
}

#[test]
fn a_program_installed_from_git_depends_on_that_commit() {
    // Beside the built program, so that a hard link to it can be made.
    let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = Path::new(env!("CARGO_BIN_EXE_retrograde"));
    let installed = root.path().join("bin").join(built.file_name().unwrap());
    fs::create_dir(root.path().join("bin")).unwrap();
    fs::hard_link(built, &installed).unwrap();
    let manifest_after = |source: &str, name: &str| {
        let package = format!("retrograde {} (git+{source})", env!("CARGO_PKG_VERSION"));
        fs::write(
            root.path().join(".crates2.json"),
            serde_json::json!({ "installs": { package: {} } }).to_string(),
        )
        .unwrap();
        Command::new(&installed).current_dir(&root).args(["new", name]).assert().success();
        fs::read_to_string(root.path().join(name).join("Cargo.toml")).unwrap()
    };
    let remote = manifest_after("https://example.org/r.git?branch=main#abc123", "remote");
    assert!(remote.contains(r#"{ git = "https://example.org/r.git", rev = "abc123" }"#), "{remote}");
    assert!(manifest_after("file:///no/longer/there#abc123", "local").contains("{ path = "));
}

#[test]
fn nothing_is_written_over_or_written_in_vain() {
    let new = NewCrate::new(&[]);
    fs::write(new.folder.join("src/lib.rs"), "a day's work").unwrap();
    assert!(new.user.error(2, &["new", new.folder.to_str().unwrap()]).contains("already exists"));
    assert_eq!(new.read("src/lib.rs"), "a day's work");
    for (name, options, reason) in [
        ("3d", &[][..], "start with a letter"),
        ("将棋", &[], "--name"),
        ("match", &[], "already uses it"),
        ("fine", &["--dependency", "nowhere"], "neither a folder"),
    ] {
        let folder = new.folder.join(name);
        assert!(new.user.error(2, &[&["new", folder.to_str().unwrap()], options].concat()).contains(reason));
        assert!(!folder.exists());
    }
}
