//! A table answers only for the positions that it holds, and only under the rules that it was made by.

use std::fs;
use std::path::Path;

use retrograde::game::OptionSpec;
use retrograde::registry::Variant;
use retrograde::solve::Engine;
use retrograde::{AnyGame, Definition, Error, Game, Job, Outcome, Player, Registry, TableProblem, Value};

use crate::support::{Scratch, User};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Index {
    /// Gives a heap above the start the number of another.
    Wraps,
    /// Gives it a number past the end.
    Overruns,
    Panics,
    LacksUnrank,
    /// Is sound, but the game claims wins that it does not have.
    FalseWins,
}

/// Take from 1 to `most` of 20 counters. Whoever takes the last wins.
struct Counters {
    most: u32,
    index: Index,
}

const HEAP: u32 = 20;

impl Game for Counters {
    type Position = (u32, Player);
    type Move = u32;
    type Key = u32;

    fn start(&self) -> (u32, Player) {
        (HEAP, Player::First)
    }

    fn to_move(&self, position: &(u32, Player)) -> Player {
        position.1
    }

    fn moves(&self, position: &(u32, Player), visit: impl FnMut(u32)) {
        (1..=position.0.min(self.most)).for_each(visit);
    }

    fn play(&self, &(left, mover): &(u32, Player), taken: u32) -> (u32, Player) {
        (left - taken, mover.opponent())
    }

    fn outcome(&self, &(left, mover): &(u32, Player)) -> Option<Outcome> {
        (left == 0).then(|| Outcome::Winner(mover.opponent()))
    }

    fn key(&self, &(left, mover): &(u32, Player)) -> u32 {
        2 * left + mover.index() as u32
    }

    fn position(&self, key: &u32) -> (u32, Player) {
        (key / 2, Player::after(key % 2))
    }

    fn position_text(&self, position: &(u32, Player)) -> String {
        position.0.to_string()
    }

    fn parse_position(&self, text: &str) -> Result<(u32, Player), String> {
        text.parse().map(|left| (left, Player::First)).map_err(|_| "not a number".into())
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        Some(vec![2 * u64::from(HEAP)])
    }

    fn rank(&self, position: &(u32, Player)) -> u64 {
        assert!(self.index != Index::Panics || position.0 <= HEAP);
        u64::from((self.key(position) - 2) % if self.index == Index::Wraps { 2 * HEAP } else { u32::MAX })
    }

    fn unrank(&self, number: u64) -> Option<(u32, Player)> {
        (self.index != Index::LacksUnrank).then(|| self.position(&(number as u32 + 2)))
    }

    fn wins_at_once(&self, position: &(u32, Player)) -> bool {
        position.0 <= self.most + u32::from(self.index == Index::FalseWins)
    }
}

fn counters(index: Index) -> AnyGame {
    let definition = Definition::new("counters", move |_| Ok(Counters { most: 3, index }.into()));
    Registry::new().with(definition.revision(1)).game("counters").unwrap()
}

#[test]
fn a_position_outside_the_index_is_not_covered() {
    for index in [Index::Wraps, Index::Overruns, Index::Panics] {
        let (game, scratch) = (counters(index), Scratch::new());
        let solution = scratch.solve(&game, Engine::Indexed);
        assert_eq!(solution.evaluate(&game.start_position()).unwrap().value, Value::Loss(10));
        for heap in 21..60 {
            let outside = game.read_position(&heap.to_string()).unwrap();
            assert!(matches!(solution.probe(&outside), Err(Error::NotCovered(_))), "{index:?} {heap}");
        }
        let mut options = retrograde::SolveOptions::default();
        options.root = Some(game.read_position("25").unwrap());
        let from_there = scratch.store.solve(&game, &options, &Job::new()).unwrap();
        assert_eq!(from_there.evaluate(&options.root.unwrap()).unwrap().value, Value::Win(13));
    }
}

#[test]
fn a_table_that_the_plain_rules_contradict_is_not_saved() {
    for (index, explanation) in [(Index::LacksUnrank, "`unrank`"), (Index::FalseWins, "is not saved")] {
        let scratch = Scratch::new();
        let error = scratch.try_solve(&counters(index), Engine::Indexed, &Job::new()).unwrap_err();
        assert!(matches!(&error, Error::BrokenRules(text) if text.contains(explanation)), "{error}");
        assert_eq!(fs::read_dir(scratch.store.folder()).unwrap().count(), 0);
    }
}

/// The file's first word is the most that may be taken, and the rest is a comment.
fn from_a_file(file: &Path, text: &str, revises_itself: bool) -> (Registry, AnyGame) {
    fs::write(file, text).unwrap();
    let definition = Definition::new("counters", move |options| {
        let text = fs::read_to_string(options.text("rules").trim_start_matches('@')).unwrap();
        let most = text.split(' ').next().unwrap().parse().unwrap();
        let variant = Variant::from(Counters { most, index: Index::Wraps });
        Ok(if revises_itself { variant.revision(most) } else { variant })
    });
    let registry =
        Registry::new().with(definition.option(OptionSpec::text("rules", "", "A file")).revision(1));
    let game = registry.game(&format!("counters:rules=@{}", file.display())).unwrap();
    (registry, game)
}

#[test]
fn a_changed_file_never_gets_the_old_table() {
    for revises_itself in [false, true] {
        let (scratch, folder) = (Scratch::new(), tempfile::tempdir().unwrap());
        let file = folder.path().join("rules.txt");
        let (registry, game) = from_a_file(&file, "3 at most", revises_itself);
        let table = scratch.solve(&game, Engine::Indexed).path().to_owned();
        assert!(scratch.store.find(&game).unwrap().is_some());
        registry.open_table(&table).unwrap();

        let (_, reworded) = from_a_file(&file, "3 or fewer", revises_itself);
        assert_eq!(scratch.store.find(&reworded).unwrap().is_some(), revises_itself);

        let (registry, changed) = from_a_file(&file, "2 at most", revises_itself);
        assert!(scratch.store.find(&changed).unwrap().is_none());
        let refusal = registry.open_table(&table).unwrap_err();
        assert!(matches!(refusal, Error::Table { problem: TableProblem::OtherRules(_), .. }), "{refusal}");
        let solution = scratch.solve(&changed, Engine::Indexed);
        assert_eq!(solution.evaluate(&changed.start_position()).unwrap().value, Value::Win(13));
    }
}

#[test]
fn a_table_in_memory_answers_like_its_file_and_is_checked_like_it() {
    let (game, scratch) = (counters(Index::Wraps), Scratch::new());
    for engine in [Engine::Explored, Engine::Indexed] {
        let bytes = fs::read(scratch.solve(&game, engine).path()).unwrap();
        let solution = game.read_table(bytes.clone(), "in memory".as_ref()).unwrap();
        assert_eq!(solution.evaluate(&game.start_position()).unwrap().value, Value::Loss(10));
        for length in 0..bytes.len() {
            let cut = game.read_table(bytes[..length].to_vec(), "in memory".as_ref());
            assert!(matches!(cut, Err(Error::Table { .. })), "{length}");
        }
    }
}

#[test]
fn a_sample_larger_than_the_table_checks_each_position_once() {
    let user = User::new();
    for game in ["ramsey:n=5", "gobblers:sizes=2,pieces=1"] {
        let sampled = user.json(&["verify", game, "--sample", "18446744073709551615"]);
        assert_eq!(sampled["positions"], user.json(&["verify", game])["positions"]);
    }
}
