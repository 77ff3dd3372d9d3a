//! The examples against their built-in twins, which share no code with them.

use std::collections::{HashMap, HashSet};

use retrograde::{AnyGame, AnyPosition};

use crate::support::{game, solved};

/// A game in both forms.
struct Twins {
    name: String,
    from_rules: AnyGame,
    built_in: AnyGame,
}

type Pair = (AnyPosition, AnyPosition);

fn example(name: &str) -> String {
    let (family, options) = name.split_once(':').unwrap_or((name, ""));
    format!("{}/examples/{family}.rules:{options}", env!("CARGO_MANIFEST_DIR"))
}

impl Twins {
    fn of(name: &str) -> Self {
        Self { name: name.into(), from_rules: game(&example(name)), built_in: game(name) }
    }

    fn start(&self) -> Pair {
        (self.from_rules.start_position(), self.built_in.start_position())
    }

    /// A move of the rules file, as the built-in game writes it.
    fn translated(&self, text: &str) -> String {
        let parts: Vec<&str> = text.split(['@', '_', '-']).collect();
        match (self.name.split(':').next().unwrap(), &parts[..]) {
            ("ramsey", [colour, one, other]) => format!("{one}-{other}{colour}"),
            ("connect4", [cell]) => (cell.as_bytes()[0] - b'a' + 1).to_string(),
            ("gobblers", [cell, size]) => format!("{size}@{cell}"),
            ("gobblers", [from, _, to, _]) => format!("{from}-{to}"),
            _ => text.to_owned(),
        }
    }

    /// Checks that two positions have the same result and moves, and gives where those lead.
    fn successors(&self, (ours, theirs): &Pair) -> Vec<Pair> {
        let place = format!("{} at {}", self.name, self.from_rules.write_position(ours));
        assert_eq!(self.from_rules.result(ours), self.built_in.result(theirs), "{place}");
        assert_eq!(self.from_rules.player_to_move(ours), self.built_in.player_to_move(theirs), "{place}");
        let mut expected: HashMap<_, _> =
            self.built_in.legal_moves(theirs).into_iter().map(|legal| (legal.text, legal.after)).collect();
        let paired = |legal: retrograde::AnyMove| {
            (
                legal.after,
                expected
                    .remove(&self.translated(&legal.text))
                    .unwrap_or_else(|| panic!("{place}: {} is no move", legal.text)),
            )
        };
        let pairs = self.from_rules.legal_moves(ours).into_iter().map(paired).collect();
        assert!(expected.is_empty(), "{place}: {:?} are missing", expected.keys());
        pairs
    }
}

#[test]
fn small_variants_agree_at_every_position() {
    for name in
        ["ramsey:n=5", "connect4:width=4,height=3", "quixo:side=3", "gobblers:side=2,sizes=3,pieces=1"]
    {
        let (twins, ours, theirs) = (Twins::of(name), solved(&example(name)).1, solved(name).1);
        let (mut seen, mut waiting) = (HashSet::new(), vec![twins.start()]);
        while let Some(pair) = waiting.pop() {
            assert_eq!(
                ours.evaluate(&pair.0).unwrap().value,
                theirs.evaluate(&pair.1).unwrap().value,
                "{name}"
            );
            waiting.extend(
                twins
                    .successors(&pair)
                    .into_iter()
                    .filter(|(after, _)| seen.insert(twins.from_rules.identity(after))),
            );
        }
        assert!(seen.len() > 1000, "{name}");
    }
}

#[test]
fn usual_sizes_agree_in_random_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for twins in ["ramsey", "connect4", "quixo", "gobblers", "dobutsu"].map(Twins::of) {
        let (mut pair, mut games) = (twins.start(), 0);
        for _ in 0..4000 {
            pair = rng.choice(twins.successors(&pair)).unwrap_or_else(|| {
                games += 1;
                twins.start()
            });
        }
        assert!(games > 20, "{}", twins.name);
    }
}

#[test]
fn the_ramsey_game_is_found_to_be_impartial_and_has_the_same_grundy_value() {
    let start = |name: &str| {
        let (game, solution) = solved(name);
        solution.evaluate(&game.start_position()).map(|found| (found.value, found.grundy)).unwrap()
    };
    assert_eq!(start(&example("ramsey")), start("ramsey"));
    assert!(start("ramsey").1.is_some());
}

#[test]
#[ignore = "long"]
fn larger_games_have_their_published_values() {
    for (name, value) in
        [("quixo:side=4", retrograde::Value::Win(21)), ("dobutsu", retrograde::Value::Loss(78))]
    {
        let (game, solution) = solved(&example(name));
        assert_eq!(solution.evaluate(&game.start_position()).unwrap().value, value, "{name}");
    }
}
