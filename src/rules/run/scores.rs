//! The scores of a rules file, compiled.

use super::condition::{Compiler, Test, Tests};
use super::lookup::Lookup;
use crate::game::Player;
use crate::game::capability::{Banking, LARGEST_MARGIN};
use crate::rules::derive::{Bank, split_lead};
use crate::rules::ground::{Ground, Lead};
use crate::rules::packing::{Packing, State, union};

/// The first player's lead at one of the ends.
pub(super) struct Tally {
    slots: Lookup<i64>,
    others: Vec<(Test, i64)>,
}

impl Tally {
    pub(super) fn new<const W: usize>(compiler: &mut Compiler<W>, ground: &Ground, lead: &Lead) -> Self {
        let (weights, others) = split_lead(ground, lead);
        Self {
            slots: Lookup::of_weights(compiler.packing, &weights, 8),
            others: others.into_iter().map(|(formula, weight)| (compiler.test(formula), weight)).collect(),
        }
    }

    #[inline]
    pub(super) fn lead<const W: usize>(&self, tests: &Tests<W>, state: &State<W>) -> i64 {
        let holding = self.others.iter().filter(|&&(test, _)| tests.holds(test, state));
        self.slots.sum(state) + holding.map(|(_, weight)| weight).sum::<i64>()
    }
}

/// The first player's lead as a player's margin. One that is past the limit stays so, and is refused by the engines.
#[inline]
pub(super) fn margin_for(player: Player, lead: i64) -> i32 {
    let beyond = i64::from(LARGEST_MARGIN) + 1;
    (if player == Player::First { lead } else { -lead }).clamp(-beyond, beyond) as i32
}

pub(in crate::rules) struct BankTables<const W: usize> {
    stand_ins: Lookup<State<W>>,
    points: Lookup<i64>,
    bounds: [Lookup<i64>; 2],
    packing: Packing,
}

impl<const W: usize> BankTables<W> {
    pub(super) fn new(ground: &Ground, packing: &Packing, bank: Bank) -> Self {
        let stand_in = |slot, value: u8| {
            let stand_in = bank.stand_ins[usize::from(slot)].get(usize::from(value));
            packing.field(slot).holding(stand_in.copied().unwrap_or(value))
        };
        Self {
            stand_ins: Lookup::new(packing, ground.slots().collect(), 8, &stand_in, ([0; W], union)),
            points: Lookup::of_weights(packing, &bank.points, 8),
            bounds: bank.bounds.each_ref().map(|weights| Lookup::of_weights(packing, weights, 8)),
            packing: packing.clone(),
        }
    }
}

impl<const W: usize> Banking<State<W>> for &BankTables<W> {
    fn unbanked(&self, state: &State<W>) -> (State<W>, i32) {
        (
            self.stand_ins.fold(state, [0; W], union),
            margin_for(self.packing.mover(state), self.points.sum(state)),
        )
    }

    fn margin_bounds(&self, state: &State<W>) -> [i32; 2] {
        let [one, other] =
            self.bounds.each_ref().map(|bound| margin_for(self.packing.mover(state), bound.sum(state)));
        [one.min(other), one.max(other)]
    }
}
