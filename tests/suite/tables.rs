//! Tables that are damaged, foreign, shared or in the way.

use std::fs;
use std::path::{Path, PathBuf};

use retrograde::solve::Engine;
use retrograde::table::Layout;
use retrograde::{AnyPosition, Error, Job, TableProblem};

use crate::mock::Graph;
use crate::support::{Scratch, User};

fn solve(user: &User, game: &str) -> PathBuf {
    user.json(&["solve", game])["table"].as_str().unwrap().into()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn every_flipped_bit_and_truncation_is_noticed() {
    let graph = Graph::chain(24, 10);
    let (game, expected) = (graph.game::<u32>(), graph.naive_values());
    for engine in [Engine::Explored, Engine::Indexed] {
        let scratch = Scratch::new();
        let sound = fs::read(scratch.solve(&game, engine).path()).unwrap();
        let flipped = (0..8 * sound.len()).map(|bit| {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let path = scratch.store.folder().join("altered.rgt");
        for bytes in
            flipped
                .chain((0..sound.len()).map(|length| sound[..length].to_vec()))
                .chain([[&sound[..], &[0]].concat()])
        {
            // Truncating a file in place makes some file systems flush it, which is slow.
            let _ = fs::remove_file(&path);
            fs::write(&path, bytes).unwrap();
            let Ok(solution) = game.open_table(&path) else { continue };
            for (node, &value) in expected.iter().enumerate() {
                match solution.evaluate(&AnyPosition::new(node)) {
                    Ok(found) => assert_eq!(found.value, value),
                    Err(error) => assert!(matches!(error, Error::Table { .. }), "{error}"),
                }
            }
            assert!(solution.verify_checksums(&Job::new()).is_err());
        }
    }
}

#[test]
fn verify_names_a_position_that_the_rules_contradict() {
    let (graph, mut edited) = (Graph::chain(40, 10), Graph::chain(40, 10));
    edited.nodes[21].moves.push(24);
    for engine in [Engine::Explored, Engine::Indexed] {
        let (scratch, game) = (Scratch::new(), edited.game::<u32>());
        let stale = game.open_table(scratch.solve(&graph.game::<u32>(), engine).path()).unwrap();
        for result in [game.verify(&stale, &Job::new()), stale.verify_sample(2000, 0, &Job::new())] {
            let error = result.unwrap_err().to_string();
            assert!(
                error.contains("at `21` it says win in 19, but the best move, 1, is a win in 17"),
                "{error}"
            );
        }
    }
}

#[test]
fn a_table_cut_short_while_it_is_open_is_damaged() {
    let scratch = Scratch::new();
    let solution = scratch.solve(&Graph::chain(24, 10).game::<u32>(), Engine::Explored);
    fs::write(solution.path(), "").unwrap();
    let found = solution.evaluate(&AnyPosition::new(0usize));
    assert!(matches!(found, Err(Error::Table { problem: TableProblem::Damaged(_), .. })));
}

#[test]
fn keys_that_no_position_has_are_damage_even_under_valid_checksums() {
    let registry = retrograde::games::built_in();
    for (solved, claimed) in [
        ("kayles:pins=7", "kayles:pins=3"),
        ("ramsey:n=5", "ramsey:n=4"),
        ("ramsey:n=4,colours=3", "ramsey:n=4"),
        ("mnk", "mnk:width=2,height=2,line=2"),
        ("connect4:width=4,height=3", "quixo:side=3"),
        ("connect4:width=4,height=3", "connect4:width=3,height=3"),
        ("gobblers:sizes=2,pieces=1", "gobblers:sizes=1,pieces=1"),
        ("gobblers:sizes=1,pieces=2", "gobblers:sizes=1,pieces=1"),
        ("kayles:pins=7", "dobutsu"),
    ] {
        let (scratch, [solved, claimed]) =
            (Scratch::new(), [solved, claimed].map(|name| registry.game(name).unwrap()));
        let sound = fs::read(scratch.solve(&solved, Engine::Explored).path()).unwrap();
        let end = 16 + u32::from_le_bytes(sound[12..16].try_into().unwrap()) as usize;
        let mut header: serde_json::Value = serde_json::from_slice(&sound[16..end]).unwrap();
        (header["rules"], header["revision"]) = (claimed.full_name().into(), claimed.revision().into());
        let header = header.to_string();
        let frame = [&sound[..12], &(header.len() as u32).to_le_bytes(), header.as_bytes()].concat();
        let path = scratch.store.folder().join("forged.rgt");
        fs::write(&path, [&frame[..], &crc32fast::hash(&frame).to_le_bytes(), &sound[end + 4..]].concat())
            .unwrap();

        let forged = claimed.open_table(&path).unwrap();
        let error = (0..forged.block_count()).find_map(|block| forged.positions_in(block).err());
        assert!(error.is_some_and(|error| error.to_string().contains("malformed key")), "{}", claimed.name());
        assert!(matches!(claimed.verify(&forged, &Job::new()), Err(Error::Table { .. })));
    }
}

/// The fixtures must never be made anew: they stand for what users have stored.
#[test]
fn stored_tables_open_whole() {
    let fixtures = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tables")).unwrap();
    let mut layouts = Vec::new();
    for fixture in fixtures.map(|entry| entry.unwrap().path()) {
        let (game, solution) = retrograde::games::built_in().open_table(&fixture).unwrap();
        assert!(game.verify(&solution, &Job::new()).unwrap().positions > 20, "{fixture:?}");
        layouts.push(solution.layout());
    }
    assert!(layouts.contains(&Layout::Sorted) && layouts.contains(&Layout::Dense));
}

#[test]
fn another_revision_never_answers() {
    let (graph, scratch) = (Graph::chain(5, 2), Scratch::new());
    let old = scratch.solve(&graph.revised::<u32>(1), Engine::Explored);
    let revised = graph.revised::<u32>(2);
    assert!(matches!(
        revised.open_table(old.path()),
        Err(Error::Table { problem: TableProblem::OtherRules(_), .. })
    ));
    assert!(scratch.store.find(&revised).unwrap().is_none());
}

#[test]
fn a_damaged_table_is_refused_by_name_and_rebuilt() {
    let user = User::new();
    let path = solve(&user, "sim");
    let sound = fs::read(&path).unwrap();
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 4;
    let ramsey = fs::read(solve(&user, "ramsey")).unwrap();
    for (bytes, problem) in [
        (&sound[..sound.len() - 9], "is damaged"),
        (&altered, "is damaged"),
        (b"hello", "is not a Retrograde table"),
        (&ramsey, "other rules"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = user.error(1, &["verify", "sim", "--checksums"]);
        assert!(error.contains(problem) && error.contains(text(&path)), "{error}");
        solve(&user, "sim");
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn a_newer_table_is_refused_and_kept() {
    let user = User::new();
    let path = solve(&user, "sim");
    let mut bytes = fs::read(&path).unwrap();
    bytes[8] = 9;
    let covered = 16 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let checksum = crc32fast::hash(&bytes[..covered]);
    bytes[covered..covered + 4].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&path, &bytes).unwrap();
    for command in ["probe", "solve"] {
        assert!(user.error(1, &[command, "sim"]).contains("format version 9"));
    }
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn out_keeps_a_file_of_another_kind_unless_forced() {
    let user = User::new();
    let path = user.tables.path().join("私の notes.txt");
    fs::write(&path, "my notes").unwrap();
    assert!(user.error(1, &["solve", "sim", "--out", text(&path)]).contains("--force"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
    user.text(&["solve", "sim", "--out", text(&path), "--force"]);
    assert_eq!(user.json(&["probe", text(&path)])["remoteness"], 15);
}

#[test]
fn solves_at_once_leave_one_whole_table() {
    let user = User::new();
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| user.text(&["solve", "gobblers:sizes=2,pieces=3", "--force"])))
    });
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 1);
    user.text(&["verify", "gobblers:sizes=2,pieces=3", "--checksums"]);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_disk_or_memory_leaves_the_earlier_table() {
    let user = User::new();
    let path = solve(&user, "gobblers:sizes=2,pieces=3");
    let sound = fs::read(&path).unwrap();
    for (limit, engine, cause) in
        [("-f 8", "indexed", "cannot write"), ("-d 25000", "explored", "out of memory")]
    {
        let script = format!(
            "ulimit {limit}; exec \"$0\" solve gobblers:sizes=2,pieces=3 --force --threads 1 --engine {engine}"
        );
        let mut shell = assert_cmd::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_retrograde")])
            .env("RETROGRADE_TABLES", user.tables.path());
        let error = String::from_utf8(shell.assert().code(1).get_output().stderr.clone()).unwrap();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn a_table_from_a_position_says_what_it_covers() {
    let user = User::new();
    let table =
        user.json(&["solve", "ramsey", "--moves", "1-2r 3-4b 1-3r"])["table"].as_str().unwrap().to_owned();
    assert_eq!(user.json(&["probe", &table])["to_move"], 2);
    let error = user.error(1, &["probe", &table, "--moves", "1-2r"]);
    assert!(error.contains("not covered") && error.contains("reachable from"), "{error}");
    user.text(&["probe", "ramsey", "--moves", "1-2r 3-4b 1-3r 5-6r"]);
    assert_eq!(user.json(&["tables"])["tables"].as_array().unwrap().len(), 1);
}

#[test]
fn tables_are_listed_shared_and_removed() {
    let user = User::new();
    assert_eq!(solve(&user, "sim"), solve(&user, "Ramsey:paint=own,colors=2"));
    solve(&user, "ramsey:n=4");
    assert!(user.text(&["tables"]).contains("ramsey:n=4"));
    assert_eq!(user.json(&["tables", "--remove", "sim"])["removed"].as_array().unwrap().len(), 1);
    assert!(user.error(2, &["tables", "--remove", "sim"]).contains("no saved table"));
    user.text(&["tables", "--clear"]);
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 0);
}
