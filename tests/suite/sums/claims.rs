//! A game of one's own that offers parts, rightly or wrongly.

use retrograde::game::capability::{Offers, Parts};
use retrograde::{AnyGame, Definition, Game, Outcome, Player, Registry, conformance};

use super::summed;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// A move may take from both heaps, as in Wythoff's game.
    HeapsInteract,
    LeavesAHeapOut,
    ShapesAreConfused,
    SizesDoNotFall,
}

/// Nim with two heaps.
#[derive(Clone, Copy)]
struct Nim([u8; 2], Fault);
type Position = ([u8; 2], Player);

impl Game for Nim {
    type Position = Position;
    type Move = [u8; 2];
    type Key = u32;

    fn start(&self) -> Position {
        (self.0, Player::First)
    }

    fn to_move(&self, position: &Position) -> Player {
        position.1
    }

    fn moves(&self, &([left, right], _): &Position, visit: impl FnMut([u8; 2])) {
        let both = (self.1 == Fault::HeapsInteract && left.min(right) > 0).then_some([1, 1]);
        (1..=left)
            .map(|taken| [taken, 0])
            .chain((1..=right).map(|taken| [0, taken]))
            .chain(both)
            .for_each(visit);
    }

    fn play(&self, &([left, right], mover): &Position, taken: [u8; 2]) -> Position {
        ([left - taken[0], right - taken[1]], mover.opponent())
    }

    fn outcome(&self, &(heaps, mover): &Position) -> Option<Outcome> {
        (heaps == [0; 2]).then_some(Outcome::Winner(mover.opponent()))
    }

    fn key(&self, &([left, right], mover): &Position) -> u32 {
        u32::from_le_bytes([left, right, mover.index() as u8, 0])
    }

    fn position(&self, key: &u32) -> Position {
        let [left, right, mover, _] = key.to_le_bytes();
        ([left, right], Player::after(mover.into()))
    }

    fn move_text(&self, _: &Position, [left, right]: [u8; 2]) -> String {
        format!("{left}/{right}")
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.parts(self.1);
    }
}

impl Parts<Position> for Fault {
    fn split(&self, &([left, right], mover): &Position, visit: &mut dyn FnMut(Position, u32)) {
        let size = |heap: u8| if *self == Self::SizesDoNotFall { 1 } else { heap.into() };
        visit(([left, 0], mover), size(left));
        if *self != Self::LeavesAHeapOut {
            visit(([0, right], mover), size(right));
        }
    }

    fn standard(&self, &([left, right], _): &Position) -> Position {
        ([(left + right).min(if *self == Self::ShapesAreConfused { 3 } else { u8::MAX }), 0], Player::First)
    }

    fn name(&self, &([left, right], _): &Position) -> String {
        (left + right).to_string()
    }
}

fn nim(heaps: [u8; 2], fault: Fault) -> AnyGame {
    Registry::new().with(Definition::new("nim", move |_| Ok(Nim(heaps, fault).into()))).game("nim").unwrap()
}

#[test]
fn large_values_add_too() {
    let game = nim([200, 77], Fault::None);
    let sum = summed(&game, &game.start_position(), false);
    assert_eq!((sum.grundy, sum.winning_move.unwrap().text.as_str()), (200 ^ 77, "123/0"));
}

#[test]
fn check_tests_a_claimed_split() {
    conformance::check(&nim([6, 5], Fault::None)).unwrap();
    for (fault, words) in [
        (Fault::HeapsInteract, "a false split"),
        (Fault::LeavesAHeapOut, "a false split"),
        (Fault::ShapesAreConfused, "a false split"),
        (Fault::SizesDoNotFall, "no smaller"),
    ] {
        let found = conformance::check(&nim([6, 5], fault)).unwrap_err().to_string();
        assert!(found.contains(words), "{found}");
    }
}
