//! Every built-in game passes the conformance suite, and the suite explains the usual mistakes.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use retrograde::conformance::{CheckOptions, check, check_with};
use retrograde::game::Key;
use retrograde::{Definition, Game, Job, Outcome, Player, Registry};

#[test]
fn every_built_in_game_conforms() {
    let (registry, mut options) = (retrograde::games::built_in(), CheckOptions::default());
    for definition in registry.definitions() {
        // These have hundreds of moves, or positions of many words.
        let is_large = retrograde::rules::library::source(&definition.name).is_some();
        options.positions = if is_large { 8 } else { 400 };
        for name in [definition.name.clone(), format!("{}:misere=true", definition.name)] {
            let checked = check_with(&registry.game(&name).unwrap(), &options, &Job::new());
            assert!(checked.unwrap_or_else(|error| panic!("{name}: {error}")).positions >= options.positions);
        }
    }
}

/// A key whose bytes leave out its second half.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Lossy(u8, bool);

impl Key for Lossy {
    fn mix(&self) -> u64 {
        self.0.mix()
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        u8::read(bytes).map(|kept| Self(kept, false))
    }
}

/// Take one or two counters from nine, with one mistake in the rules.
struct Faulty {
    fault: &'static str,
    calls: AtomicU8,
}

impl Game for Faulty {
    type Position = (u8, Player);
    type Move = u8;
    type Key = Lossy;

    fn start(&self) -> (u8, Player) {
        (9, Player::First)
    }

    fn to_move(&self, position: &(u8, Player)) -> Player {
        position.1
    }

    fn moves(&self, &(left, _): &(u8, Player), visit: impl FnMut(u8)) {
        let most = match self.fault {
            "stuck" if left == 4 => 0,
            "fickle" if left == 4 => 1 + self.calls.fetch_add(1, Relaxed) % 2,
            "panic" if left == 4 => panic!("four is unlucky"),
            _ => 2,
        };
        (1..=left.min(most)).for_each(visit);
    }

    fn play(&self, &(left, mover): &(u8, Player), taken: u8) -> (u8, Player) {
        (left - taken, mover.opponent())
    }

    fn outcome(&self, &(left, mover): &(u8, Player)) -> Option<Outcome> {
        (left == 0).then_some(Outcome::Winner(mover.opponent()))
    }

    fn key(&self, &(left, mover): &(u8, Player)) -> Lossy {
        Lossy(2 * left + u8::from(mover == Player::Second && self.fault != "key"), self.fault == "bytes")
    }

    fn position(&self, Lossy(key, _): &Lossy) -> (u8, Player) {
        (key / 2, Player::after(u32::from(*key)))
    }

    fn symmetries(&self, &(left, mover): &(u8, Player), mut visit: impl FnMut((u8, Player))) {
        if self.fault == "symmetry" && matches!(left, 3 | 4) {
            visit((7 - left, mover));
        }
    }
}

#[test]
fn mistakes_are_explained_with_the_position_and_the_moves() {
    let check_with_fault = |fault| {
        let definition =
            Definition::new("faulty", move |_| Ok(Faulty { fault, calls: AtomicU8::new(0) }.into()))
                .revision(1);
        check(&Registry::new().with(definition).game("faulty").unwrap())
    };
    check_with_fault("none").unwrap();
    for (fault, explanation) in [
        ("key", "two positions have one key"),
        ("bytes", "`Key::read` does not undo `Key::write`"),
        ("symmetry", "a false symmetry"),
        ("stuck", "a live position has no moves"),
        ("fickle", "the moves differ between calls"),
        ("panic", "panicked: four is unlucky"),
    ] {
        let error = check_with_fault(fault).unwrap_err().to_string();
        assert!(
            error.contains(explanation) && error.contains("position: ") && error.contains("reached by: "),
            "{error}"
        );
    }
}

#[test]
fn every_position_of_a_dense_table_reads_back() {
    for name in ["quixo:side=3", "gobblers:sizes=2,pieces=1", "gobblers:pieces=1,reserve=nested"] {
        let (game, solution) = crate::support::solved(name);
        for (position, _) in
            (0..solution.block_count()).flat_map(|block| solution.positions_in(block).unwrap())
        {
            let read = game.read_position(&game.write_position(&position));
            assert_eq!(game.identity(&read.unwrap()), game.identity(&position), "{name}");
        }
    }
}
