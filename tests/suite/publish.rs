//! What `publish` refuses before it compiles anything. The sites that it writes are tested in `web/tests`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::User;

const PAIR: &str = "board grid(3, 1)\nmove . -> me\nwin line(2, me)\n";

/// What the command says on a machine with no Rust.
fn refusal(status: i32, folder: &Path, arguments: &[&str]) -> String {
    let user = User::new();
    let mut command = user.command(&[&["publish", "--out", "site"], arguments].concat());
    let output = command.current_dir(folder).env("PATH", "").assert().code(status).get_output().clone();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_missing_tool_is_named_with_its_command() {
    let folder = TempDir::new().unwrap();
    let said = refusal(1, folder.path(), &["ramsey"]);
    assert!(said.contains("`cargo`") && said.contains("rustup target add wasm32-unknown-unknown"), "{said}");
    assert!(!folder.path().join("site").exists());
    assert!(refusal(2, folder.path(), &["ramsey", "--source", "nowhere"]).contains("nowhere"));
}

#[test]
fn no_file_of_the_user_is_replaced() {
    let list = "# `retrograde publish` wrote these files, and may replace or remove them.\n../notes.txt\n";
    for (path, text) in [
        ("site/index.html", "mine"),
        ("site/js", "mine"),
        ("site/css/base.css", "mine"),
        ("site/published-files.txt", "mine"),
        ("site/published-files.txt", list),
        ("site", "mine"),
    ] {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
        assert!(refusal(2, folder.path(), &["ramsey"]).replace('\\', "/").contains(path), "{path}");
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}

#[test]
fn games_must_differ_in_name_and_need_no_file() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("pair.rules"), PAIR).unwrap();
    fs::write(folder.path().join("old/pair.rules"), PAIR.replace("win", "lose")).unwrap();
    fs::write(folder.path().join("edges.txt"), "1 2\n2 3\n1 3\n3 4\n").unwrap();
    assert!(refusal(2, folder.path(), &["pair.rules", "old/pair.rules"]).contains("rename one"));
    assert!(refusal(2, folder.path(), &["ramsy"]).contains("did you mean `ramsey`"));
    // A graph's file is spelt out in the game's name, so these get as far as the missing tool.
    assert!(
        refusal(1, folder.path(), &["ramsey:graph=@edges.txt", "pair.rules", "./pair.rules"])
            .contains("cargo")
    );
}
