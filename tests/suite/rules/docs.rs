//! The examples of the tutorial and the reference run, and have the values that they state.

use retrograde::conformance::{CheckOptions, check_with};
use retrograde::rules::{RulesFile, Source};
use retrograde::solve::Engine;
use retrograde::{Definition, Job, Registry};

use crate::support::Scratch;

const TUTORIAL: &str = include_str!("../../../docs/rules-tutorial.md");
const REFERENCE: &str = include_str!("../../../docs/rules-reference.md");

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn every_example_conforms_and_has_its_stated_value() {
    let (mut options, mut solved) = (CheckOptions::default(), 0);
    options.positions = 100;
    for text in [blocks(TUTORIAL, "rules"), blocks(REFERENCE, "rules")].concat() {
        let file =
            RulesFile::parse(Source::new("trio.rules", text)).unwrap_or_else(|error| panic!("{error}"));
        let game = Registry::new().with(Definition::from_rules("trio", file)).game("trio").unwrap();
        assert_eq!(game.warnings(), [""; 0]);
        check_with(&game, &options, &Job::new()).unwrap();
        if let Some((_, stated)) = text.split_once("# Solved: ") {
            let scratch = Scratch::new();
            let found = scratch.solve(&game, Engine::Explored).evaluate(&game.start_position()).unwrap();
            assert_eq!(found.value.to_string(), stated.trim(), "{text}");
            solved += 1;
        }
    }
    assert_eq!(solved, 5);
}

#[test]
fn the_tutorial_shows_the_real_message() {
    let mistyped = blocks(TUTORIAL, "rules")[2].replacen("orthogonal", "orthoganal", 1);
    let error = RulesFile::parse(Source::new("trio.rules", &mistyped)).unwrap_err();
    assert_eq!(format!("error: {error}\n"), blocks(TUTORIAL, "text")[0]);
}
