//! Proofs that are stopped and resumed.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use retrograde::search::{Limits, Precision, Prover, SearchResult};
use retrograde::{Job, Store};

use crate::support::{User, game};

/// A game whose proof takes some hundreds of thousands of positions.
pub(super) const LONG_PROOF: &str = "connect4:width=6,height=5";

/// Proves with a journal, within so many positions, and gives the job's notes too.
fn prove(journal: &Path, rules: &str, nodes: Option<u64>) -> (SearchResult, String) {
    // The table's size, and so the count of positions, would otherwise follow the machine's free memory.
    let (game, job) = (game(LONG_PROOF), Job::with_memory(256 << 20));
    let mut limits = Limits::default().with_threads(1);
    limits.nodes = nodes;
    let mut prover = Prover::new(&*game, &limits, &job);
    prover.resume_from(journal, rules).unwrap();
    let found = prover.prove(&game.start_position(), Precision::Value).unwrap();
    prover.finish(found.assessment.wdl().is_some()).unwrap();
    (found, job.take_notes().join("\n"))
}

#[test]
fn a_proof_goes_on_from_its_journal_even_if_the_end_is_torn() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let whole = prove(&journal, "rules", None).0;
    assert!(whole.assessment.value_name() == Some("draw") && !journal.exists());

    let (stopped, notes) = prove(&journal, "rules", Some(whole.nodes * 9 / 10));
    assert!(stopped.assessment.wdl().is_none() && notes.contains("is saved in"), "{notes}");
    let saved = std::fs::read(&journal).unwrap();
    std::fs::write(&journal, [&saved[..], &[64, 0, 0, 0, 1, 2, 3]].concat()).unwrap();
    let (resumed, notes) = prove(&journal, "rules", None);
    assert!(notes.contains("Going on") && resumed.nodes < whole.nodes / 2, "{resumed:?} {whole:?}");
    assert!(resumed.assessment == whole.assessment && !journal.exists());

    std::fs::write(&journal, saved).unwrap();
    let (afresh, notes) = prove(&journal, "other rules", None);
    assert!(notes.contains("starts afresh") && afresh.nodes == whole.nodes, "{notes}");
}

#[test]
fn a_killed_proof_is_listed_resumed_and_cleared() {
    let user = User::new();
    let arguments = ["search", "connect4:width=8,height=7", "--prove", "--threads", "1"];
    let mut process = user.process(&arguments).stdout(Stdio::null()).spawn().unwrap();
    let resumable = || -> Option<PathBuf> {
        let listed = Store::new(user.tables.path()).unfinished().unwrap();
        listed.into_iter().find(|proof| proof.running && proof.resumable).map(|proof| proof.path)
    };
    let journal =
        (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(20))).find_map(|_| resumable());
    process.kill().unwrap();
    process.wait().unwrap();
    let journal = journal.unwrap();
    assert!(user.text(&["tables"]).contains("an unfinished proof"));

    let output = user.command(&arguments).args(["--time", "100ms"]).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Going on from"));
    user.text(&["tables", "--remove", arguments[1]]);
    assert!(!journal.exists());
}
