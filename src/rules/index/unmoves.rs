//! Un-moves: the rules by which a turn stays in its tier, reversed.

use std::collections::{BTreeMap, BTreeSet};

use super::NoIndex;
use super::signatures::Shift;
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Action, Ground, Next, Rule, Values, Write};
use crate::rules::packing::State;
use crate::rules::run::Machine;
use crate::rules::run::{Change, Matcher, StepTaken, bits_of};

#[derive(Debug)]
struct Unmove<const W: usize> {
    change: Change<W>,
    forward: StepTaken,
    next: Next,
    moves_again: bool,
    /// Whether it is an un-move wherever its slot tests hold.
    is_sure: bool,
}

/// The un-moves from the positions in which one player is to move.
#[derive(Debug)]
pub(super) struct Reversed<const W: usize> {
    matcher: Matcher,
    unmoves: Vec<Unmove<W>>,
}

/// Whether conditions alone can lead to this end of a turn.
fn can_end(ground: &Ground, next: Next, end: Next) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![next]);
    while let Some(next) = waiting.pop() {
        if let (true, Next::Stage(stage)) = (seen.insert(next), next)
            && let Action::Branch { yes, no, .. } = ground.stages[stage].action
        {
            waiting.extend([yes, no]);
        }
    }
    seen.contains(&end)
}

type BySlot<T> = Vec<(Slot, T)>;

/// What holds after a rule, and the writes that restore what the cells that it cleared held.
fn undoing(
    ground: &Ground,
    rule: &Rule,
    cleared: &[(Slot, u8)],
) -> Result<(BySlot<Values>, BySlot<Write>), NoIndex> {
    let mut tests: BTreeMap<Slot, Values> = rule.tests.iter().copied().collect();
    let mut writes: Vec<_> = cleared.iter().map(|&(cell, value)| (cell, Write::Put(value))).collect();
    for &(slot, write) in &rule.writes {
        let before = ground.tested(rule, slot);
        let (after, undo) = match write {
            Write::Put(value) if ground.is_cell(slot) => (1 << value, None),
            Write::Put(value) if before.is_power_of_two() => {
                (1 << value, Some((slot, Write::Put(before.ilog2() as u8))))
            }
            Write::Put(_) => return Err(NoIndex("a move that sets a counter cannot be taken back")),
            Write::From(source) => (ground.tested(rule, source), Some((source, Write::From(slot)))),
            Write::Add(change) => (
                if change < 0 { before >> -change } else { before << change },
                Some((slot, Write::Add(-change))),
            ),
        };
        tests.insert(slot, after);
        writes.extend(undo);
    }
    Ok((tests.into_iter().collect(), writes))
}

impl<const W: usize> Reversed<W> {
    /// For each player to move.
    pub(super) fn both(game: &Machine<W>, wanted: &BTreeSet<(Player, Shift)>) -> Result<[Self; 2], NoIndex> {
        Ok([Self::new(game, Player::First, wanted)?, Self::new(game, Player::Second, wanted)?])
    }

    fn new(game: &Machine<W>, to_move: Player, wanted: &BTreeSet<(Player, Shift)>) -> Result<Self, NoIndex> {
        let (ground, mut conjunctions, mut unmoves) = (&game.ground, Vec::new(), Vec::new());
        for mover in Player::BOTH {
            let (root, moves_again) = (ground.roots[mover.index()], mover == to_move);
            let Action::Choose(lists) = &ground.stages[root].action else { continue };
            let end = Next::Done { moves_again };
            for (list, rules) in lists.iter().enumerate() {
                for (place, rule) in
                    rules.iter().enumerate().filter(|(_, rule)| can_end(ground, rule.next, end))
                {
                    for (cleared, _) in Shift::cases(ground, rule)?
                        .into_iter()
                        .filter(|(_, shift)| wanted.contains(&(mover, shift.clone())))
                    {
                        let (tests, mut writes) = undoing(ground, rule, &cleared)?;
                        writes.push((ground.mover_slot(), Write::Put(mover as u8)));
                        let is_sure = list == 0
                            && rule.next == end
                            && rule.guard == crate::rules::ground::Formula::TRUE;
                        let change = Change::new(&game.packing, &writes);
                        unmoves.push(Unmove {
                            change,
                            forward: [root, list, place],
                            next: rule.next,
                            moves_again,
                            is_sure,
                        });
                        conjunctions.push(tests);
                    }
                }
            }
        }
        let conjunctions: Vec<_> = conjunctions.iter().map(Vec::as_slice).collect();
        Ok(Self { matcher: Matcher::new(&game.packing, &conjunctions, 8), unmoves })
    }

    #[inline(always)]
    pub(super) fn predecessors(&self, game: &Machine<W>, state: &State<W>, mut visit: impl FnMut(State<W>)) {
        for (first, holding) in self.matcher.blocks(state) {
            for unmove in bits_of(holding).map(|bit| &self.unmoves[first + bit]) {
                let before = unmove.change.applied(state);
                if unmove.is_sure
                    || game.turn.allows(&game.tests, unmove.forward, &before)
                        && game.turn.ends_directly(&game.tests, unmove.next, state)
                            == Some(unmove.moves_again)
                {
                    visit(before);
                }
            }
        }
    }
}
