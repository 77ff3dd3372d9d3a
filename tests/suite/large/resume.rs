use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant};

use super::{COMMANDS, command_bytes, only_table, solve_command};
use crate::support::User;

const EAGER: [&str; 2] = ["--checkpoint-every", "0s"];
const CONNECT4: &[&str] = COMMANDS[1];

/// The work folder, once it has a checkpoint. `None` if the solve ends first.
pub(super) fn await_checkpoint(user: &User, child: &mut Child) -> Option<PathBuf> {
    while child.try_wait().unwrap().is_none() {
        let mut folders = std::fs::read_dir(user.tables.path()).unwrap().flatten().map(|entry| entry.path());
        if let Some(folder) = folders.find(|folder| folder.join("checkpoint").exists()) {
            return Some(folder);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    None
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// A user whose solve was killed after a checkpoint, and its work folder.
fn interrupted() -> (User, PathBuf) {
    let user = User::new();
    let mut child = user.process(&solve_command(CONNECT4, &EAGER)).spawn().unwrap();
    let folder = await_checkpoint(&user, &mut child).unwrap();
    kill(child);
    (user, folder)
}

#[test]
fn kills_at_twenty_moments_end_in_the_same_bytes() {
    let mut rng = fastrand::Rng::with_seed(20);
    for game in COMMANDS {
        let (user, command, began) = (User::new(), solve_command(game, &EAGER), Instant::now());
        let (expected, mut start_up) = (command_bytes(game), Duration::ZERO);
        // The moments follow the solve's own length, so that they are spread over it on any machine.
        let whole = began.elapsed();
        for _ in 0..20 {
            let mut child = user.process(&command).spawn().unwrap();
            std::thread::sleep(start_up + whole.mul_f64(rng.f64() / 6.0));
            start_up += whole / 100;
            assert!(child.try_wait().unwrap().is_none_or(|status| status.success()), "{game:?}");
            kill(child);
        }
        user.text(&command);
        assert!(only_table(user.tables.path()) == expected, "{game:?}");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_work_and_says_so() {
    let user = User::new();
    let mut child =
        user.process(&solve_command(CONNECT4, &EAGER)).stderr(std::process::Stdio::piped()).spawn().unwrap();
    await_checkpoint(&user, &mut child).unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stderr).contains("The work so far is saved"));
    assert!(user.error(0, &solve_command(CONNECT4, &[])).contains("Resuming"));
    assert!(only_table(user.tables.path()) == command_bytes(CONNECT4));
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_is_an_error_and_the_solve_goes_on_later() {
    for game in [CONNECT4, COMMANDS[3]] {
        let (user, expected) = (User::new(), command_bytes(game));
        // No file may grow past an eighth of the table, and then past three quarters, in blocks of 512 bytes.
        for blocks in [expected.len() / 4096, expected.len() * 3 / 2048] {
            let mut command = std::process::Command::new("sh");
            command.args([
                "-c",
                &format!("ulimit -f {blocks}; exec \"$0\" \"$@\""),
                env!("CARGO_BIN_EXE_retrograde"),
            ]);
            let output = command
                .args(solve_command(game, &EAGER))
                .env("RETROGRADE_TABLES", user.tables.path())
                .output()
                .unwrap();
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
            assert_eq!(user.json(&["tables"])["tables"], serde_json::json!([]));
        }
        let notes = user.error(0, &solve_command(game, &[]));
        assert!(game != CONNECT4 || notes.contains("Resuming"), "{notes}");
        assert!(only_table(user.tables.path()) == expected, "{game:?}");
    }
}

#[test]
fn a_damaged_checkpoint_is_noticed_and_redone() {
    let expected = command_bytes(CONNECT4);
    for (ending, cuts) in [
        ("checkpoint", false),
        ("checkpoint", true),
        ("table.part", false),
        (".scratch", false),
        (".scratch", true),
    ] {
        let (user, folder) = interrupted();
        for entry in std::fs::read_dir(folder).unwrap().flatten() {
            if entry.file_name().to_string_lossy().ends_with(ending) {
                let bytes = std::fs::read(entry.path()).unwrap();
                let damaged = if cuts {
                    bytes[..bytes.len().min(1)].to_vec()
                } else {
                    bytes.iter().map(|byte| byte ^ 4).collect()
                };
                std::fs::write(entry.path(), damaged).unwrap();
            }
        }
        assert!(user.error(0, &solve_command(CONNECT4, &[])).contains("is damaged"), "{ending}");
        assert!(only_table(user.tables.path()) == expected, "{ending}");
    }
}

#[test]
fn a_checkpoint_of_another_layout_is_not_resumed() {
    let (user, folder) = interrupted();
    let mut body = std::fs::read(folder.join("checkpoint")).unwrap().split_off(4);
    // The body begins with the length of a text that ends in the layout's version.
    let last = usize::from(body[0]);
    assert!(body[1..].starts_with(b"checkpoint ") && body[last].is_ascii_digit());
    body[last] ^= 1;
    std::fs::write(folder.join("checkpoint"), [&crc32fast::hash(&body).to_le_bytes()[..], &body].concat())
        .unwrap();
    assert!(user.error(0, &solve_command(CONNECT4, &[])).contains("of another solve or version"));
    assert!(only_table(user.tables.path()) == command_bytes(CONNECT4));
}

#[test]
fn a_solve_whose_lock_cannot_be_seen_is_running_while_its_heart_beats() {
    let user = User::new();
    let folder = user.tables.path().join("elsewhere.rgt.unfinished");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("lock"), "").unwrap();
    let heartbeat = std::fs::File::create(folder.join("another-machine.heartbeat")).unwrap();
    assert_eq!(user.json(&["tables"])["unfinished"][0]["running"], true);
    user.text(&["tables", "--clear-unfinished"]);
    assert!(user.error(1, &["tables", "--remove", "elsewhere.rgt.unfinished"]).contains("still running"));
    assert!(folder.exists());

    heartbeat.set_modified(std::time::SystemTime::now() - Duration::from_secs(61)).unwrap();
    drop(heartbeat);
    user.text(&["tables", "--clear-unfinished"]);
    assert!(!folder.exists());
}

#[test]
fn tables_shows_unfinished_solves_and_clears_them() {
    for clear in [&["--clear"][..], &["--clear-unfinished"], &["--remove", CONNECT4[0]]] {
        let (user, folder) = interrupted();
        let solve = &user.json(&["tables"])["unfinished"][0];
        assert_eq!((&solve["resumable"], &solve["running"]), (&true.into(), &false.into()));
        assert!(user.text(&["tables"]).contains("an unfinished solve"));
        user.text(&["solve", "ramsey"]);
        user.text(&[&["tables"], clear].concat());
        assert!(!folder.exists());
        assert_eq!(user.json(&["tables"])["tables"][0].is_null(), clear == ["--clear"]);
    }
}
