//! Ranges of options, and solving them.

use std::fs;

use retrograde::analysis::{SweepOptions, Variants, sweep};
use retrograde::{Job, Store, games};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{User, reference_rows};

fn names(typed: &str) -> Vec<String> {
    Variants::parse(&games::built_in(), typed).unwrap().names()
}

#[test]
fn ranges_and_lists_expand_in_order() {
    assert_eq!(
        names("Gobblers:SIZES=1..2,uncover=Cover+instant"),
        ["1,uncover=cover", "1,uncover=instant", "2,uncover=cover", "2,uncover=instant"]
            .map(|options| format!("gobblers:sizes={options}"))
    );
    for typed in ["ramsey:n=3..4+6", "ramsey:n = 3 ..= 4 + 4 + 06", "ｒａｍｓｅｙ：ｎ＝３。。４＋６"]
    {
        assert_eq!(names(typed), ["ramsey:n=3", "ramsey:n=4", "ramsey:n=6"]);
    }
    assert_eq!(
        names("ramsey:target=c4..c5+k3/k4"),
        ["c4", "c5", "k3/k4"].map(|target| format!("ramsey:target={target}"))
    );
    assert_eq!(names("ramsey"), ["ramsey"]);
}

#[test]
fn graph6_and_file_names_are_kept_whole() {
    let graphs = |list: &str| names(&format!("ramsey:graph={list}")).join(" ").replace("ramsey:graph=", "");
    assert_eq!(graphs("g6:C@+g6:Cw+k4"), "g6:C@ g6:Cw k4");
    assert_eq!(graphs("c5+@../a+b/1..2.txt+@c++,d.g6"), "c5 @../a+b/1..2.txt @c++,d.g6");
    for single in
        ["ramsey:graph=@../a+b/1..2.txt", "ramsey:target=k3/@../t", "../saved.table", "C:\\a+b", "ramsey:n=7"]
    {
        assert!(!Variants::are_named_by(single), "{single}");
    }
    assert!(Variants::are_named_by("ramsey:n=7..7"));
}

#[test]
fn a_wrong_range_is_refused_before_anything_is_solved() {
    let user = User::new();
    for (typed, reason) in [
        ("ramsey:n=5..3", "lower end first"),
        ("ramsey:n=3..", "write both ends"),
        ("ramsey:target=k3..c5", "write both ends"),
        ("gobblers:uncover=cover..instant", "list values with +"),
        ("gobblers:side=2..9", "from 2 to 6"),
        ("gobblers:side=2+", "from 2 to 6"),
        ("gobblers:uncover=cover+instnt", "did you mean `instant`"),
        ("gobblers:sise=1..2", "has no option"),
        ("ramsey:n=3..4,n=5", "given twice"),
        ("ramsey:n=3..4000000000", "the limit is 10,000"),
        ("ramsey:graph=c3..c300,target=c3..c300", "88,804 variants"),
    ] {
        assert!(user.error(2, &["sweep", typed]).contains(reason), "{typed}");
    }
    assert!(user.error(2, &["sweep", "ramsey:n=3", "--csv", "--json"]).contains("not both"));
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 0);
}

#[test]
fn a_sweep_gives_the_reference_values() {
    let (registry, folder) = (games::built_in(), TempDir::new().unwrap());
    let variants = Variants::parse(&registry, "ramsey:n=3..6,paint=any+own").unwrap();
    let rows =
        sweep(&variants, &Store::new(folder.path()), &SweepOptions::default(), &Job::new()).unwrap().results;
    let (reference, rules) = (reference_rows("ramsey-family.csv"), |name: &str| registry.game(name).unwrap());
    assert_eq!(rows.len(), 8);
    for row in rows {
        let expected =
            reference.iter().find(|known| rules(&known["game"]).full_name() == rules(&row.game).full_name());
        let (expected, value) = (expected.unwrap(), row.result.unwrap().value);
        assert_eq!(
            (value.name(), value.remoteness()),
            (&*expected["value"], expected["remoteness"].parse().ok())
        );
    }
}

#[test]
fn rows_are_solve_objects_or_errors_and_tables_are_reused() {
    let user = User::new();
    let solved = user.json(&["solve", "ramsey"]);
    let results = user.json(&["sweep", "ramsey:n=6+16+5"])["results"].clone();
    assert!(solved.as_object().unwrap().iter().all(|(field, value)| results[0][field] == *value));
    assert_eq!(
        [&results[0]["grundy"], &results[0]["winner"], &results[0]["seconds"]],
        [&json!(1), &json!(1), &json!(null)]
    );
    assert_eq!(results[1].as_object().unwrap().keys().collect::<Vec<_>>(), ["game", "error"]);
    assert!(results[1]["error"].as_str().unwrap().contains("too large"));
    assert!(results[2]["remoteness"] == 10 && results[2]["seconds"].is_number());
    assert!(user.json(&["sweep", "ramsey", "--force"])["results"][0]["seconds"].is_number());

    let csv = user.text(&["sweep", "ramsey:colours=2..3,n=6,paint=own", "--csv"]);
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("game,value,remoteness,grundy,") && lines.len() == 3, "{csv}");
    assert!(lines[1].starts_with("ramsey:paint=own,loss,15,,2,") && lines[2].contains(",,,,,,,,"), "{csv}");
    let text = user.text(&["sweep", "ramsey:n=5..6"]);
    let words = |line: &str| line.split_whitespace().take(5).collect::<Vec<_>>().join(" ");
    assert!(
        text.lines().any(|line| words(line) == "n=6 first win 14 1" && line.ends_with("reused")),
        "{text}"
    );
}

#[test]
fn slow_variants_can_be_skipped_and_real_failures_fail() {
    let user = User::new();
    let results =
        user.json(&["sweep", "ramsey:n=3+8", "--skip-over", "50ms", "--memory", "64G"])["results"].clone();
    assert!(results[0]["value"] == "draw" && results[1]["error"].as_str().unwrap().contains("skipped"));
    assert!(user.error(1, &["sweep", "ramsey:n=15..16"]).contains("too large"));
    let file = user.tables.path().join("file");
    fs::write(&file, "").unwrap();
    assert!(
        user.error(1, &["sweep", "ramsey:n=3..4", "--tables", file.to_str().unwrap()]).contains("cannot")
    );
}

#[test]
fn a_signed_option_takes_negative_values_and_ranges() {
    let build = |options: &retrograde::game::Options| {
        assert_eq!(options.signed("komi").to_string(), options.text("komi"));
        Err(retrograde::Error::Invalid(format!("built with {}", options.signed("komi"))))
    };
    let komi = retrograde::game::OptionSpec::signed("komi", -3..=3, -1, "A handicap");
    assert_eq!([&json!(komi)["kind"], &json!(komi)["min"]], [&json!("number"), &json!(-3)]);
    let registry = retrograde::Registry::new().with(retrograde::Definition::new("go", build).option(komi));
    for (typed, said) in [
        ("go", "built with -1"),
        ("go:komi=−03", "built with -3"),
        ("go:komi=+2", "built with 2"),
        ("go:komi=-0", "built with 0"),
        ("go:komi=-4", "from -3 to 3"),
    ] {
        assert!(registry.game(typed).unwrap_err().to_string().contains(said), "{typed}");
    }
    let values = |list: &str| {
        Variants::parse(&registry, &format!("go:komi={list}"))
            .map(|all| all.names().join(" ").replace("go:komi=", ""))
    };
    for (list, expected) in
        [("-2..1", "-2 -1 0 1"), ("-3..-2+3", "-3 -2 3"), ("-1..+1", "-1 0 1"), ("+1+-1", "1 -1")]
    {
        assert_eq!(values(list).unwrap(), expected);
    }
    assert!(values("-1..-2").unwrap_err().to_string().contains("lower end first"));
}
