//! Symmetries: permutations of cells, pieces and players that map the ground rules onto themselves.
//!
//! Candidates come from a backtracking search for automorphisms of a coloured graph on the cells
//! (`colours`, `search`). Each is then proved (`proof`), so a weak colouring can only cost time.

mod colours;
mod proof;
mod search;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Ground, Next, Stage, Values, values_in};
use crate::rules::packing::Packing;
use colours::Colours;
use proof::Prover;
use search::Search;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(in crate::rules) struct Symmetry {
    pub exchanges_players: bool,
    /// Where each cell goes.
    cells: Vec<Slot>,
    /// What each value of a cell becomes.
    pieces: Vec<u8>,
    /// Where each slot after the cells goes.
    counters: Vec<Slot>,
}

impl Symmetry {
    fn identity(ground: &Ground) -> Self {
        let (cells, counters) = ground.slots().partition(|&slot| ground.is_cell(slot));
        Self { exchanges_players: false, cells, pieces: (0..ground.pieces.values()).collect(), counters }
    }

    /// Gives each player's turn to the other, and with `swaps_owners` their pieces and counters too.
    fn exchange(ground: &Ground, swaps_owners: bool) -> Self {
        let mut exchange = Self { exchanges_players: true, ..Self::identity(ground) };
        let is_swapped = |owner| swaps_owners && owner == Some(Player::First);
        for (value, _) in ground.pieces.all().filter(|(_, look)| is_swapped(look.owner)) {
            exchange.pieces.swap(value.into(), usize::from(value) + 1);
        }
        for (place, _) in ground.counters.iter().enumerate().filter(|(_, counter)| is_swapped(counter.owner))
        {
            exchange.counters.swap(place, place + 1);
        }
        exchange
    }

    pub(in crate::rules) fn slot(&self, slot: Slot) -> Slot {
        let slot = usize::from(slot);
        self.cells.get(slot).copied().unwrap_or_else(|| self.counters[slot - self.cells.len()])
    }

    /// What a slot's value becomes.
    pub(in crate::rules) fn value(&self, slot: Slot, value: u8) -> u8 {
        match usize::from(slot).checked_sub(self.cells.len()) {
            None => self.pieces.get(usize::from(value)).copied().unwrap_or(value),
            Some(last) if last + 1 == self.counters.len() => value ^ u8::from(self.exchanges_players),
            Some(_) => value,
        }
    }

    pub(in crate::rules) fn values(&self, slot: Slot, values: Values) -> Values {
        values_in(values).fold(0, |image, value| image | 1 << self.value(slot, value))
    }

    fn player(&self, player: Player) -> Player {
        if self.exchanges_players { player.opponent() } else { player }
    }

    /// Whether it makes any piece another.
    pub(in crate::rules) fn changes_pieces(&self) -> bool {
        !self.pieces.is_sorted()
    }

    /// This, and then `next`.
    fn then(&self, next: &Self) -> Self {
        Self {
            exchanges_players: self.exchanges_players != next.exchanges_players,
            cells: self.cells.iter().map(|&cell| next.slot(cell)).collect(),
            pieces: self.pieces.iter().map(|&piece| next.pieces[usize::from(piece)]).collect(),
            counters: self.counters.iter().map(|&counter| next.slot(counter)).collect(),
        }
    }
}

/// A group of symmetries.
#[derive(Debug)]
pub(in crate::rules) struct Symmetries {
    /// Sorted, so the identity is first.
    pub all: Vec<Symmetry>,
    generators: Vec<Symmetry>,
    /// Whether the game has symmetries that were left out, or the search gave up before it knew.
    pub is_partial: bool,
    /// Whether both players always have the same moves, and turns alternate.
    pub is_impartial: bool,
    largest: usize,
}

impl Symmetries {
    pub(in crate::rules) fn of(ground: &Ground) -> Self {
        // Each symmetry has a table, and a position that many of them fix is tried under all of those.
        let largest = [384, 256].get(Packing::new(ground, Vec::new()).words() - 1).copied().unwrap_or(32);
        let identity = Symmetry::identity(ground);
        let (all, generators) = (vec![identity.clone()], Vec::new());
        let mut group = Self { all, generators, is_partial: false, is_impartial: false, largest };
        let (prover, colours) = (Prover::new(ground), Colours::of(ground, &identity));
        let mut search = Search::new(&prover, &colours);

        let turn_swap = Symmetry::exchange(ground, false);
        if prover.proves(&turn_swap) {
            let extra_turn = Next::Done { moves_again: true };
            let mut nexts =
                ground.rules().map(|rule| rule.next).chain(ground.stages.iter().flat_map(Stage::exits));
            group.is_impartial = !nexts.any(|next| next == extra_turn);
            group.add(turn_swap);
        } else {
            let exchange = Symmetry::exchange(ground, true);
            search.completing(&exchange, &Colours::of(ground, &exchange), &[]).map(|found| group.add(found));
        }
        group.add_permutations_of_cells(&mut search, &colours);
        let neutral: Vec<u8> =
            ground.pieces.all().filter(|(_, look)| look.owner.is_none()).map(|(value, _)| value).collect();
        for (place, &one) in neutral.iter().enumerate() {
            for &other in &neutral[..place] {
                let mut swap = identity.clone();
                swap.pieces.swap(one.into(), other.into());
                if search.proves(&swap) && group.add(swap) {
                    break;
                }
            }
        }
        group.is_partial |= search.has_given_up();
        group
    }

    /// Goes up the stabiliser chain: with ever fewer cells fixed, the next is sent to each cell not yet in its orbit.
    fn add_permutations_of_cells(&mut self, search: &mut Search, colours: &Colours) {
        let (identity, order) = (self.all[0].clone(), search.order.clone());
        for fixed in (0..order.len()).rev() {
            for &target in &order[fixed + 1..] {
                let images = [&order[..fixed], &[target]].concat();
                let does_so = |known: &Symmetry| {
                    !known.exchanges_players
                        && order.iter().zip(&images).rev().all(|(&cell, &image)| known.slot(cell) == image)
                };
                if colours.profile(order[fixed]) == colours.profile(target)
                    && !self.all.iter().any(does_so)
                    && search.completing(&identity, colours, &images).is_some_and(|found| !self.add(found))
                {
                    return;
                }
            }
        }
    }

    /// Adds a generator, unless the group would be too large.
    fn add(&mut self, generator: Symmetry) -> bool {
        let generators = [&self.generators[..], &[generator]].concat();
        let (mut all, mut waiting) = (BTreeSet::from([self.all[0].clone()]), vec![self.all[0].clone()]);
        while let Some(known) = waiting.pop() {
            let products = generators.iter().map(|generator| known.then(generator));
            waiting.extend(products.filter(|product| all.insert(product.clone())));
            if all.len() > self.largest {
                self.is_partial = true;
                return false;
            }
        }
        (self.all, self.generators) = (all.into_iter().collect(), generators);
        true
    }

    pub(in crate::rules) fn exchange(&self) -> Option<&Symmetry> {
        self.all.iter().find(|symmetry| symmetry.exchanges_players)
    }

    /// The permutations of some cells that the symmetries which keep the players make.
    fn permutations_of(&self, cells: &[Slot]) -> usize {
        let keeping = self.all.iter().filter(|symmetry| !symmetry.exchanges_players);
        let images =
            keeping.map(|symmetry| cells.iter().map(|&cell| symmetry.slot(cell)).collect::<Vec<_>>());
        images.collect::<BTreeSet<_>>().len()
    }

    /// Whole orbits of cells, few enough for a table on their contents, that tell as many symmetries apart as may be.
    /// `domain` gives what a cell can hold in play.
    pub(in crate::rules) fn head(&self, ground: &Ground, domain: impl Fn(Slot) -> Values) -> Vec<Slot> {
        let orbit = |cell| self.all.iter().map(|symmetry| symmetry.slot(cell)).collect::<BTreeSet<_>>();
        let orbits: BTreeSet<Vec<Slot>> =
            ground.board.slots().map(|cell| Vec::from_iter(orbit(cell))).collect();
        let mut orbits: Vec<_> =
            orbits.into_iter().map(|orbit| (self.permutations_of(&orbit), orbit)).collect();
        orbits.retain(|&(permutations, _)| permutations > 1);
        orbits.sort_by_key(|(permutations, orbit)| std::cmp::Reverse((*permutations, orbit.len())));
        let most_patterns = (1 << 14).min((1 << 19) / self.all.len() as u64);
        let fits = |cells: &[Slot]| {
            let choices = cells.iter().map(|&cell| u64::from(domain(cell).count_ones()));
            cells.len() as u32 <= 2 * (8 / Packing::width(ground, 0))
                && choices.product::<u64>() <= most_patterns
        };
        let mut head = Vec::new();
        for (_, orbit) in orbits {
            if fits(&[&head[..], &orbit].concat()) {
                head.extend(orbit);
            }
        }
        head.sort_unstable();
        head
    }

    /// The group in words.
    pub(in crate::rules) fn text(&self) -> Option<String> {
        let keeping = || self.all.iter().filter(|symmetry| !symmetry.exchanges_players);
        let of_board = keeping().filter(|symmetry| !symmetry.changes_pieces()).count();
        let parts = [
            (of_board > 1).then(|| format!("{of_board} symmetries of the board")),
            keeping().any(Symmetry::changes_pieces).then(|| "exchanging neutral pieces".to_owned()),
            self.exchange().map(|_| "exchanging the players".to_owned()),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")).filter(|text| !text.is_empty())
    }
}
