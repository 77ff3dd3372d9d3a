//! `check` names a fault in each of a game's speed-ups, and the position at which it shows.

use std::ops::Range;

use retrograde::conformance::check;
use retrograde::game::{Depot, Successor, WholeSets};
use retrograde::{Definition, Error, Game, Job, Outcome, Player, Registry, Result, Value};

use crate::released::heaps::{Heaps, Move, Position};

const SOUND: Heaps = Heaps { most: 7, shifts: true, by_sets: true };
/// Most faults are at this one position, which is some plies from the start.
const SPOT: Position = ([2, 3], Player::Second);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    SuccessorLeftOut,
    SuccessorInvented,
    SuccessorInWrongTier,
    TierFalls,
    WinClaimed,
    WinMissed,
    NumberShared,
    NumberPastTheEnd,
    NumberInAGap,
    GapFilled,
    IndexRunsBackwards,
    UnmoveLeftOut,
    UnmoveInvented,
    WholeSetValue,
}
use Fault::*;

struct Flawed(Option<Fault>);

impl Flawed {
    fn has(&self, fault: Fault) -> bool {
        self.0 == Some(fault)
    }

    fn has_at(&self, fault: Fault, position: &Position) -> bool {
        self.has(fault) && SOUND.canonical(position) == SOUND.canonical(&SPOT)
    }

    fn renumbered(&self, number: u64) -> u64 {
        let numbers: u64 = SOUND.index_tiers().unwrap().iter().sum();
        if self.has(IndexRunsBackwards) { numbers - 1 - number } else { number }
    }
}

impl Game for Flawed {
    type Position = Position;
    type Move = Move;
    type Key = u32;

    fn start(&self) -> Position {
        SOUND.start()
    }

    fn to_move(&self, position: &Position) -> Player {
        SOUND.to_move(position)
    }

    fn moves(&self, position: &Position, visit: impl FnMut(Move)) {
        SOUND.moves(position, visit);
    }

    fn play(&self, position: &Position, chosen: Move) -> Position {
        SOUND.play(position, chosen)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        SOUND.outcome(position)
    }

    fn key(&self, position: &Position) -> u32 {
        SOUND.key(position)
    }

    fn position(&self, key: &u32) -> Position {
        SOUND.position(key)
    }

    fn symmetries(&self, position: &Position, visit: impl FnMut(Position)) {
        SOUND.symmetries(position, visit);
    }

    fn tier(&self, position: &Position) -> u32 {
        if self.has_at(TierFalls, position) { 0 } else { SOUND.tier(position) }
    }

    fn successors(&self, position: &Position, mut visit: impl FnMut(Successor<u32>)) {
        if self.has_at(SuccessorInvented, position) {
            visit(Successor::Finished(Value::Draw));
        }
        self.moves(position, |chosen| match Successor::by_rules(self, position, chosen) {
            _ if self.has_at(SuccessorLeftOut, position) && matches!(chosen, Move::Take(_, 2)) => {}
            Successor::Live { key, tier, extra_turn } if self.has_at(SuccessorInWrongTier, position) => {
                visit(Successor::Live { key, tier: tier + 1, extra_turn });
            }
            successor => visit(successor),
        });
    }

    fn wins_at_once(&self, position: &Position) -> bool {
        let is_missed = self.has(WinMissed) && position.0.contains(&2);
        self.has_at(WinClaimed, position) || (SOUND.wins_at_once(position) && !is_missed)
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        SOUND.index_tiers()
    }

    fn rank(&self, position: &Position) -> u64 {
        match self.0.filter(|&fault| self.has_at(fault, position)) {
            Some(NumberShared) => SOUND.rank(&([2, 3], Player::First)),
            Some(NumberPastTheEnd) => 1 << 20,
            Some(NumberInAGap) => SOUND.rank(position) + 6,
            _ => self.renumbered(SOUND.rank(position)),
        }
    }

    fn unrank(&self, number: u64) -> Option<Position> {
        SOUND.unrank(self.renumbered(number)).or(self.has(GapFilled).then_some(SPOT))
    }

    fn has_unmoves(&self) -> bool {
        // A wrong number would first show as a missing un-move from the position before.
        !matches!(self.0, Some(NumberShared | NumberPastTheEnd | NumberInAGap))
    }

    fn unmoves(&self, position: &Position, mut visit: impl FnMut(Position)) {
        if self.has_at(UnmoveInvented, position) {
            visit(([0, 5], Player::First));
        }
        if !self.has_at(UnmoveLeftOut, position) {
            SOUND.unmoves(position, visit);
        }
    }

    fn whole_sets(&self) -> Option<Box<dyn WholeSets + '_>> {
        let sets = SOUND.whole_sets()?;
        Some(if self.has(WholeSetValue) { Box::new(Slow(sets)) } else { sets })
    }
}

/// Takes every win in 3 for a win in 5.
struct Slow(Box<dyn WholeSets>);

impl WholeSets for Slow {
    fn memory(&self, ranks: usize) -> u64 {
        self.0.memory(ranks)
    }

    fn solve_tier(&mut self, tier: usize, depot: &Depot, job: &Job) -> Result<()> {
        self.0.solve_tier(tier, depot, job)
    }

    fn values(&self, numbers: Range<u64>, visit: &mut dyn FnMut(usize, Value)) {
        let slow = |value| if value == Value::Win(3) { Value::Win(5) } else { value };
        self.0.values(numbers, &mut |place, value| visit(place, slow(value)));
    }
}

fn checked(fault: Option<Fault>) -> Result<()> {
    let definition = Definition::new("flawed", move |_| Ok(Flawed(fault).into())).revision(1);
    check(&Registry::new().with(definition).game("flawed").unwrap()).map(drop)
}

#[test]
fn each_fault_is_named_with_its_place() {
    checked(None).unwrap();
    for (fault, explanation, place) in [
        (SuccessorLeftOut, "`successors` leaves out where the move", "reached by: "),
        (SuccessorInvented, "`successors` gives Finished(Draw), to which no move leads", "reached by: "),
        (SuccessorInWrongTier, "`successors` leaves out where the move", "reached by: "),
        (TierFalls, "leads to a lower tier", "reached by: "),
        (WinClaimed, "`wins_at_once` says true, but the moves say false", "reached by: "),
        (WinMissed, "`wins_at_once` says false, but the moves say true", "reached by: "),
        (NumberShared, "the index is not one to one", "reached by: "),
        (NumberPastTheEnd, "is past the end of the index", "reached by: "),
        (NumberInAGap, "is a gap to `unrank`", "reached by: "),
        (GapFilled, "the index is not one to one: `unrank` gives", "number: "),
        (IndexRunsBackwards, "leads to an earlier tier of the index", "reached by: start"),
        (UnmoveLeftOut, "no un-move takes back the move", "reached by: "),
        (UnmoveInvented, "which has no move to the position", "reached by: "),
    ] {
        let Err(Error::BrokenRules(error)) = checked(Some(fault)) else { panic!("{fault:?} passes") };
        assert!(error.contains(explanation) && error.contains(place), "{fault:?}: {error}");
    }
}

#[test]
fn a_wrong_value_from_whole_sets_is_named() {
    let error = checked(Some(WholeSetValue)).unwrap_err().to_string();
    assert!(error.contains("win in 5") || error.contains("loss in 6"), "{error}");
}
