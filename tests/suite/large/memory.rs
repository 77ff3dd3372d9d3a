use retrograde::analysis::{StatsOptions, stats};
use retrograde::solve::Engine;
use retrograde::{Error, Job};

use super::{mock_games, only_table, options, plain_bytes};
use crate::support::{Scratch, User, game, solved};

#[test]
fn any_cap_gives_the_same_bytes_or_says_what_is_needed() {
    for (number, (game, engine)) in mock_games().into_iter().enumerate() {
        let (expected, scratch) = (plain_bytes(&game, engine), Scratch::new());
        // Each try goes on from what the one before has saved.
        let (mut memory, mut refusals) = (100_000, 0);
        while let Err(error) = scratch.try_solve(&game, engine, &Job::with_memory(memory)) {
            assert!(matches!(&error, Error::TooLarge(reason) if reason.contains(" need")), "{error}");
            (memory, refusals) = (memory * 3 / 2, refusals + 1);
        }
        assert!(only_table(scratch.store.folder()) == expected, "game {number} in {memory} bytes");
        let is_layered = [3, 4, 5, 8, 9].contains(&number);
        assert_eq!(refusals == 0, is_layered, "game {number}");
    }
}

#[test]
fn layers_far_larger_than_memory_give_the_same_bytes() {
    for (name, engine) in [("connect4:width=5,height=4", Engine::Explored), ("ramsey:n=7", Engine::Explored)]
    {
        let (game, scratch) = (game(name), Scratch::new());
        scratch.try_solve(&game, engine, &Job::with_memory(2 << 20)).unwrap();
        assert!(only_table(scratch.store.folder()) == plain_bytes(&game, engine), "{name}");
    }
}

#[test]
fn sweeps_that_keep_only_some_tiers_give_the_same_bytes() {
    let game = game("breakthrough:width=3,height=5");
    let (expected, plan) =
        (plain_bytes(&game, Engine::Swept), game.plan(&options(Engine::Swept), &Job::new()));
    let ample = plan.unwrap().memory as u64;
    for memory in (4..16).map(|sixteenths| ample / 16 * sixteenths) {
        let scratch = Scratch::new();
        scratch.try_solve(&game, Engine::Swept, &Job::with_memory(memory)).unwrap();
        assert!(only_table(scratch.store.folder()) == expected, "in {memory} bytes");
    }
}

#[test]
fn a_cycle_that_does_not_fit_stops_with_its_work_saved() {
    let (game, scratch, job) = (game("gobblers:sizes=2"), Scratch::new(), Job::with_memory(1 << 20));
    let error = scratch.store.solve(&game, &options(Engine::Explored), &job).unwrap_err();
    assert!(error.to_string().contains("cycles needs at least"), "{error}");
    assert!(scratch.store.unfinished().unwrap()[0].resumable);
    let job = Job::new();
    scratch.store.solve(&game, &options(Engine::Explored), &job).unwrap();
    assert_eq!(job.take_notes(), ["Resuming from the last checkpoint."]);
}

#[test]
fn stats_and_verify_find_the_same_under_a_cap() {
    let from_b2 = Some("2@b2");
    for (name, moves, memory) in [
        ("connect4:width=4,height=4", None, 200_000),
        ("connect4:width=4,height=4", Some("1"), 200_000),
        ("ramsey", None, 200_000),
        ("quixo:side=3", None, 20_000),
        ("gobblers:sizes=2,misere=true", None, 400_000),
        ("gobblers:pieces=1,uncover=instant", None, 4 << 20),
        ("gobblers:pieces=1", from_b2, 32 << 20),
    ] {
        let (game, solution) = solved(name);
        let mut options = StatsOptions::default();
        options.full = true;
        options.position =
            moves.map(|moves| game.read_moves(&game.start_position(), moves).unwrap().remove(0).after);
        let figures =
            |job: &Job| serde_json::to_value(stats(&game, &solution, &options, job).unwrap()).unwrap();
        assert_eq!(figures(&Job::with_memory(memory)), figures(&Job::new()), "{name}");
        let checked = |job: &Job| game.verify(&solution, job).unwrap();
        assert_eq!(checked(&Job::with_memory(memory / 8)), checked(&Job::new()), "{name}");
    }
}

#[test]
fn the_plan_says_what_stands_in_the_way() {
    let user = User::new();
    let plan = user.json(&["solve", "connect4:width=6,height=5", "--plan", "--memory", "1G"]);
    assert_eq!((&plan["engine"], &plan["obstacle"]), (&"swept".into(), &serde_json::Value::Null));
    assert!(plan["memory"].as_f64().unwrap() <= f64::from(1 << 30) && plan["disk"].as_f64().unwrap() > 1e8);
    let plan = user.json(&["solve", "connect4:width=6,height=5", "--plan", "--memory", "24M"]);
    assert_eq!(plan["engine"], "explored");
    let plan = user.json(&["solve", "gobblers:pieces=3", "--plan", "--memory", "100M"]);
    assert!(plan["obstacle"].as_str().unwrap().contains("of memory"), "{plan}");
    assert!(user.error(1, &["solve", "gobblers:pieces=3", "--memory", "100M"]).contains("of memory"));
    assert!(user.error(1, &["solve", "connect4:width=8,height=7"]).contains("of disk"));
    assert_eq!(std::fs::read_dir(user.tables.path()).unwrap().count(), 0);
}

/// The process's own peak, in MiB. The one that its parent is told of starts from the parent's.
#[cfg(target_os = "linux")]
fn peak_mebibytes(user: &User, arguments: &[&str]) -> u64 {
    let mut child = user.process(arguments).spawn().unwrap();
    let mut peak = 0;
    loop {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.map_or(peak, |line| line.trim().trim_end_matches(" kB").parse().unwrap());
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{arguments:?}");
            return peak / 1024;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_process_stays_within_its_cap() {
    /// What unoptimised dependencies and the MPI library add to an idle program, in MiB.
    const TEST_BUILD: u64 = 10;
    let (user, connect4, smaller) = (User::new(), "connect4:width=4,height=6", "connect4:width=5,height=4");
    user.text(&["solve", smaller, "--engine", "explored"]);
    for (work, cap, allowance) in [
        (&["solve", "gobblers", "--force"][..], 63, 0),
        (&["solve", connect4, "--force", "--engine", "explored"], 32, TEST_BUILD),
        (&["verify", connect4], 32, TEST_BUILD),
        (&["stats", smaller], 32, TEST_BUILD),
        (&["solve", "clobber:width=4,height=5", "--force"], 96, TEST_BUILD),
    ] {
        let peak = |more: &[&str]| peak_mebibytes(&user, &[work, &["--threads", "2"], more].concat());
        let (free, capped) = (peak(&[]), peak(&["--memory", &format!("{cap}M")]));
        let allowed = cap + allowance;
        assert!((1..=allowed).contains(&capped), "{work:?} took {capped} MiB of {cap}");
        assert!(
            free > allowed,
            "{work:?} takes only {free} MiB with no cap, so {cap} proves nothing: lower it"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_plan_counts_the_tables_of_a_game() {
    let (user, solve) =
        (User::new(), ["solve", "gobblers:side=6,sizes=1", "--threads", "2", "--memory", "48M"]);
    let planned = user.json(&[&solve[..], &["--plan"]].concat())["memory"].as_f64().unwrap() as u64 >> 20;
    let peak = peak_mebibytes(&user, &solve);
    assert!(peak <= 48 && peak <= planned * 4 / 3, "{peak} MiB, with {planned} planned");
    assert!(user.error(1, &[&solve[..5], &["20M", "--force"]].concat()).contains("memory"));
}
