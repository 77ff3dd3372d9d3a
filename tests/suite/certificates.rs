//! Certificates: those of proofs and tables pass, and altered ones are refused by both checkers.

use std::path::{Path, PathBuf};
use std::process::Command;

use retrograde::games::built_in;
use retrograde::search::{Limits, Prover};
use retrograde::{AnyPosition, Error, Job};

use crate::proofs::played_positions;
use crate::support::{User, game, solved};

fn certified(user: &User, name: &str) -> PathBuf {
    let path = user.tables.path().join("proof.cert");
    user.text(&["search", name, "--prove", "--certificate", path.to_str().unwrap()]);
    path
}

/// What the Python checker says, or its refusal.
fn second_opinion(path: &Path) -> Result<String, String> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/check_certificate.py");
    let output = Command::new("python3").arg(script).arg(path).output().unwrap();
    let [said, refusal] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    if output.status.success() { Ok(said) } else { Err(refusal) }
}

#[test]
fn proofs_and_tables_give_sound_certificates_of_every_value() {
    let (folder, job, games) = (tempfile::tempdir().unwrap(), Job::new(), built_in());
    let (path, mut values) = (folder.path().join("proof"), std::collections::BTreeSet::new());
    for name in [
        "mnk",
        "mnk:misere=true",
        "gobblers:sizes=2",
        "connect4:width=4,height=4",
        "tapatan",
        "dots-and-boxes:width=2,height=1",
    ] {
        let (game, solution) = solved(name);
        let mut prover = Prover::new(&*game, &Limits::default(), &job);
        let ending = |position: &AnyPosition| {
            game.legal_moves(position)
                .into_iter()
                .map(|legal| legal.after)
                .find(|after| game.result(after).is_some())
        };
        let mut positions = played_positions(&game, 12);
        positions.extend(positions.iter().find_map(ending));
        for (number, position) in positions.iter().enumerate() {
            let written = match number % 2 {
                0 => game.certify_by_proof(position, &mut prover, &path, &job),
                _ => game.certify_by_table(position, &solution, &path, &job),
            };
            let checked = games.verify_certificate(&path, &job).unwrap();
            assert_eq!(checked, written.unwrap());
            assert_eq!(checked.value, solution.evaluate(position).unwrap().value.name());
            values.insert(checked.value);
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn both_checkers_accept_the_edge_colouring_games() {
    let user = User::new();
    for (name, value) in [
        ("ramsey:n=4", None),
        ("sim:n=5", Some("draw")),
        ("ramsey:colours=1,n=7", Some("loss")),
        ("ramsey:colours=1,n=6,misere=true", None),
        ("ramsey:n=5,goal=maker", Some("win")),
        ("ramsey:graph=k3x3,target=c4/p4,goal=achieve,full=loss", None),
        ("ramsey:n=5,goal=clique", Some("loss")),
        ("ramsey:n=3,goal=degree", Some("win")),
        ("ramsey:n=5,goal=degree", Some("loss")),
    ] {
        let path = certified(&user, name);
        let checked = user.json(&["verify", path.to_str().unwrap()]);
        let truth = solved(name).1.evaluate(&game(name).start_position()).unwrap().value.name();
        assert!(checked["value"] == truth && value.is_none_or(|value| value == truth), "{name}: {checked}");
        assert_eq!(checked["position"], "empty");
        assert!(second_opinion(&path).unwrap().contains(&format!("is a {truth}")), "{name}");
    }
}

#[test]
fn altered_certificates_are_refused_by_both_checkers() {
    let user = User::new();
    let path = certified(&user, "ramsey:colours=1,n=6");
    let sound = std::fs::read_to_string(&path).unwrap();
    let lines: Vec<&str> = sound.lines().collect();
    let refusal = |text: String| {
        assert_ne!(text, sound);
        std::fs::write(&path, text).unwrap();
        assert!(second_opinion(&path).unwrap_err().starts_with("refused: "));
        user.error(1, &["verify", path.to_str().unwrap()])
    };
    let answer = lines.iter().rfind(|line| line.starts_with("win ") && !line.ends_with("empty")).unwrap();
    let dropped = refusal(sound.replace(&format!("{answer}\n"), ""));
    assert!(
        dropped.contains("for which there is no `win` line") && dropped.contains("position: "),
        "{dropped}"
    );

    let words: Vec<&str> = answer.split(' ').collect();
    let taken_edge = [&words[..2], &words[3..4], &words[3..]].concat().join(" ");
    let illegal = refusal(sound.replace(answer, &taken_edge));
    assert!(illegal.contains("is not legal") && illegal.contains(&words[3..].join(" ")), "{illegal}");

    for claim in ["value loss", "value draw"] {
        assert!(refusal(sound.replace("value win", claim)).contains("the value is of a position for which"));
    }
    refusal(sound.replace("n=6", "n=7"));
    let too_quick = [&words[..1], &["1"], &words[2..]].concat().join(" ");
    assert!(refusal(sound.replace(answer, &too_quick)).contains("not fewer than 1"));
}

#[test]
fn a_draws_strategy_cannot_pass_for_a_win_by_going_round() {
    let user = User::new();
    let path = user.tables.path().join("round.cert");
    let source = "board grid(2, 2)\nstart me on row = 1 and x = 1\nmove east, west: me . -> . me\n";
    let file = user.tables.path().join("shuttle.rules");
    std::fs::write(&file, source).unwrap();
    user.text(&["probe", file.to_str().unwrap(), "--certificate", path.to_str().unwrap()]);
    std::fs::remove_file(file).unwrap();
    let checked = user.json(&["verify", path.to_str().unwrap()]);
    assert!(checked["value"] == "draw" && checked["holds_rules"] == true, "{checked}");

    let drawn = std::fs::read_to_string(&path).unwrap();
    let forged =
        drawn.replace("value draw", "value win").replace("no-loss -", "win 9").replace("no-win -", "loss 9");
    std::fs::write(&path, forged).unwrap();
    assert!(user.error(1, &["verify", path.to_str().unwrap()]).contains("so play might never end"));
}

#[test]
fn a_check_in_little_memory_finds_the_same_first_fault() {
    let user = User::new();
    let path = &certified(&user, "connect4:width=4,height=4");
    let check = |job: Job| built_in().verify_certificate(path, &job);
    assert_eq!(check(Job::with_memory(100_000)).unwrap(), check(Job::new()).unwrap());
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.lines().count() > 1000);
    let thinned = text.lines().enumerate().filter(|(number, _)| number % 97 != 96).map(|(_, line)| line);
    std::fs::write(path, thinned.collect::<Vec<_>>().join("\r\n")).unwrap();
    let [small, large] = [Job::with_memory(100_000), Job::new()].map(|job| match check(job) {
        Err(Error::Certificate { line, position: Some(position), .. }) => (line, position),
        other => panic!("{other:?}"),
    });
    assert_eq!(small, large);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_proof() {
    let user = User::new();
    let path = user.tables.path().join("missing/proof.cert");
    assert!(
        user.error(1, &["search", "gobblet", "--certificate", path.to_str().unwrap()])
            .contains("cannot write")
    );
}

#[test]
fn the_second_player_wins_the_clique_and_degree_games() {
    let user = User::new();
    for (goal, n) in ["clique", "degree"].into_iter().flat_map(|goal| (2..=7).map(move |n| (goal, n))) {
        let first_wins = n == 2 || n == 3 && goal == "degree";
        let found = user.json(&["search", &format!("ramsey:n={n},goal={goal}"), "--exact"]);
        assert_eq!(found["value"], if first_wins { "win" } else { "loss" }, "{goal} on {n}");
        assert_eq!(found["remoteness"], n * (n - 1) / 2);
    }
    assert!(user.error(2, &["search", "ramsey:goal=clique,target=k4"]).contains("has no target"));
}
