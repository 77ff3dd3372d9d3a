//! Real ranks, on loopback.

use std::process::{Command, Stdio};

use super::resume::await_checkpoint;
use super::{COMMANDS, command_bytes, only_table, solve_command};
use crate::support::User;

const PROGRAM: &str = env!("CARGO_BIN_EXE_retrograde");

fn launcher(user: &User) -> Command {
    let mut command = Command::new("mpiexec.mpich");
    command.args(["-launcher", "fork", "-iface", "lo", "-hosts", "127.0.0.1"]).stdin(Stdio::null());
    // A hang becomes a failure. Ranks talk through shared memory, so they open no port on another interface.
    command
        .env("MPIEXEC_TIMEOUT", "120")
        .env("UCX_TLS", "self,sm")
        .env("RETROGRADE_TABLES", user.tables.path());
    command
}

fn on_ranks(user: &User, ranks: usize, arguments: &[&str]) -> Command {
    let mut command = launcher(user);
    command.args(["-n", &ranks.to_string(), PROGRAM]).args(arguments);
    command
}

#[test]
fn one_two_and_three_ranks_write_the_same_bytes_and_print_once() {
    for game in COMMANDS {
        let expected = command_bytes(game);
        for ranks in 1..=3 {
            let user = User::new();
            let output = on_ranks(&user, ranks, &solve_command(game, &["--json"])).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            assert!(
                serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["value"].is_string()
            );
            assert!(only_table(user.tables.path()) == expected, "{game:?} on {ranks} ranks");
        }
    }
}

#[test]
fn ranks_share_a_rules_file_and_refuse_one_that_differs_between_them() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [path, other] = [&here, &there].map(|folder| folder.path().join("pawns.rules"));
    std::fs::write(&path, "extends \"hexapawn\"").unwrap();
    std::fs::write(&other, "extends \"hexapawn\"\nmove left: me . -> . me").unwrap();
    let [game, other] = [path, other].map(|path| format!("{}:width=4,height=4", path.display()));
    let user = User::new();
    assert!(on_ranks(&user, 2, &["solve", &game]).output().unwrap().status.success());
    assert!(only_table(user.tables.path()) == command_bytes(&[&game]));

    let user = User::new();
    let mut mixed = on_ranks(&user, 1, &["solve", &game]);
    let output = mixed.args([":", "-n", "1", PROGRAM, "solve", &other]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains("the same solve"), "{errors}");
}

#[test]
fn a_killed_rank_ends_the_job_and_other_ranks_resume_it() {
    let (user, game) = (User::new(), COMMANDS[1]);
    let (arguments, notes) =
        (solve_command(game, &["--checkpoint-every", "0s"]), tempfile::tempdir().unwrap());
    let process_number = notes.path().join("process");
    let mut command = on_ranks(&user, 2, &arguments);
    command
        .args([":", "-n", "1", "sh", "-c", "echo $$ > \"$0\"; exec \"$@\""])
        .arg(&process_number)
        .arg(PROGRAM);
    let mut job = command.args(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    await_checkpoint(&user, &mut job).unwrap();
    let kill = format!("kill -9 {}", std::fs::read_to_string(process_number).unwrap().trim());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(!job.wait().unwrap().success());

    let output = on_ranks(&user, 2, &solve_command(game, &[])).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Resuming"));
    assert!(only_table(user.tables.path()) == command_bytes(game));
}

#[test]
fn an_error_on_any_rank_ends_the_job_with_its_message() {
    let (user, elsewhere) = (User::new(), tempfile::tempdir().unwrap());
    for (last_rank, status, message) in [
        (&["solve", "ramsy"][..], 2, "ramsy"),
        (&["solve", "ramsey", "--tables", elsewhere.path().to_str().unwrap()], 1, "shared file system"),
        (&["solve", "sim"], 1, "the same solve"),
    ] {
        let output = on_ranks(&user, 1, &["solve", "ramsey"])
            .args([":", "-n", "1", PROGRAM])
            .args(last_rank)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && errors.contains(message), "{errors}");
    }
}

#[test]
fn ranks_share_a_proof_and_print_once() {
    for (ranks, game, value) in
        [(3, super::proofs::LONG_PROOF, "draw"), (2, "gobblers:sizes=2", "draw"), (2, "sim", "loss")]
    {
        let user = User::new();
        let output = on_ranks(&user, ranks, &["search", game, "--exact", "--json"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["value"], value);
        assert_eq!(std::fs::read_dir(user.tables.path()).unwrap().count(), 0);
    }
    let mut mixed = on_ranks(&User::new(), 1, &["search", "sim", "--prove"]);
    let output = mixed.args([":", "-n", "1", PROGRAM, "search", "ramsey", "--prove"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the same proof"));
}
