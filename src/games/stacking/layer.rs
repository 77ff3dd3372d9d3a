//! The ways to lay out the pieces of one size, seen from the mover's side, and numbered.
//!
//! These **states** are numbered by how many pieces each side has, and then in the combinatorial number
//! system. They are also laid out orbit by orbit, in **slots**:
//!
//! ```text
//! slot = 16 × orbit + 8 × (players exchanged) + symmetry
//! ```
//!
//! Turning the board or exchanging the players then stays within a group of 16. A symmetric state has several slots.

use super::geometry::{Geometry, TURNS, bits, least_turns, turn_after};
use super::rules::Rules;
use crate::kit::ranking::{Chain, Placements, Ranking};

/// The number of a layer's state.
pub(super) type State = u32;

/// Slots in an orbit.
pub(super) const ORBIT: usize = 2 * TURNS;

/// Boards of up to this many cells look a state's number up by its digits in base 3.
const TABULATED_CELLS: usize = 9;

/// The states with the same piece counts.
#[derive(Clone, Copy)]
pub(super) struct CountClass {
    /// The mover's pieces and the opponent's.
    pub(super) counts: [usize; 2],
    /// How many of the states are the least of their images, and how many there are.
    pub(super) sizes: [u64; 2],
}

/// A layer's states, counted but not listed, which takes next to no memory.
#[derive(Clone)]
pub(super) struct States {
    pub(super) classes: Vec<CountClass>,
    /// Under the board's symmetries and the exchange of the players.
    pub(super) orbits: usize,
    /// By the mover's count: its first class.
    first_classes: Vec<usize>,
    ranking: Chain<Placements>,
}

fn is_least(geometry: &Geometry, state: [u64; 2], images_of: [u64; 2]) -> bool {
    (0..TURNS).all(|turn| images_of.map(|cells| geometry.turned(turn, cells)) >= state)
}

/// Whether a state is the first of its orbit.
fn is_leader(geometry: &Geometry, state @ [mine, theirs]: [u64; 2]) -> bool {
    let order = mine.count_ones().cmp(&theirs.count_ones());
    order.is_le()
        && is_least(geometry, state, state)
        && (order.is_lt() || is_least(geometry, state, [theirs, mine]))
}

impl States {
    pub(super) fn count(rules: &Rules, geometry: &Geometry) -> Self {
        let (area, most) = (rules.cells(), rules.pieces.min(rules.cells()));
        let (mut classes, mut first_classes, mut parts, mut orbits) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for mine in 0..=most {
            first_classes.push(classes.len());
            for theirs in 0..=most.min(area - mine) {
                let part = Placements::new(area as u32, [mine as u32, theirs as u32]);
                let states = (0..part.count()).filter_map(|number| part.unrank(number));
                let least = states.filter(|&state| is_least(geometry, state, state));
                let least = least.inspect(|&state| orbits += usize::from(is_leader(geometry, state))).count();
                classes.push(CountClass { counts: [mine, theirs], sizes: [least as u64, part.count()] });
                parts.push(part);
            }
        }
        Self { classes, orbits, first_classes, ranking: Chain::new(parts) }
    }

    pub(super) fn len(&self) -> usize {
        self.ranking.count() as usize
    }

    /// The place of the class that has these counts, if there is one.
    #[inline]
    pub(super) fn class(&self, counts @ [mine, theirs]: [usize; 2]) -> Option<usize> {
        let class = self.first_classes.get(mine)? + theirs;
        (self.classes.get(class)?.counts == counts).then_some(class)
    }

    #[inline]
    fn number(&self, cells: [u64; 2]) -> State {
        let [mine, theirs] = cells.map(|cells| cells.count_ones() as usize);
        debug_assert!(cells[0] & cells[1] == 0 && self.class([mine, theirs]).is_some(), "it is a state");
        self.ranking.rank(&(self.first_classes[mine] + theirs, cells)) as State
    }

    /// The memory that the [`Layer`] takes.
    pub(super) fn layer_bytes(&self) -> u64 {
        (20 * ORBIT * self.orbits + 5 * self.len()) as u64
    }
}

/// A layer's states, listed.
pub(super) struct Layer {
    states: States,
    /// By slot: its state, and the mover's cells and the opponent's.
    pub(super) state_in: Vec<State>,
    pub(super) cells_in: Vec<[u64; 2]>,
    /// By state: its first slot, and the symmetries that take it to its least image, as a mask.
    first_slots: Vec<u32>,
    pub(super) least_turns: Vec<u8>,
    base_3: Vec<u16>,
    by_base_3: Vec<u16>,
}

impl Layer {
    pub(super) fn new(states: &States, geometry: &Geometry) -> Self {
        let mut cells_in = Vec::with_capacity(ORBIT * states.orbits);
        let all = (0..states.ranking.count()).filter_map(|number| Some(states.ranking.unrank(number)?.1));
        for [mine, theirs] in all.filter(|&state| is_leader(geometry, state)) {
            for side_up in [[mine, theirs], [theirs, mine]] {
                cells_in.extend((0..TURNS).map(|turn| side_up.map(|cells| geometry.turned(turn, cells))));
            }
        }
        let state_in: Vec<State> = cells_in.iter().map(|&cells| states.number(cells)).collect();
        let mut first_slots = vec![0; states.len()];
        state_in
            .iter()
            .enumerate()
            .rev()
            .for_each(|(slot, &state)| first_slots[state as usize] = slot as u32);
        let (least_turns, base_3, by_base_3) = Default::default();
        let mut layer =
            Self { states: states.clone(), state_in, cells_in, first_slots, least_turns, base_3, by_base_3 };
        layer.least_turns =
            (0..layer.len() as State).map(|state| layer.least_image(state, u8::MAX).0).collect();
        if geometry.side * geometry.side <= TABULATED_CELLS {
            layer.base_3 =
                (0..=geometry.all).map(|mask| bits(mask).map(|cell| 3u16.pow(cell as u32)).sum()).collect();
            layer.by_base_3 = vec![0; 3usize.pow(TABULATED_CELLS as u32)];
            for state in 0..layer.len() as State {
                let digits = layer.digits(layer.cells(state));
                layer.by_base_3[digits] = state as u16;
            }
        }
        layer
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.first_slots.len()
    }

    #[inline(always)]
    pub(super) fn first_slot(&self, state: State) -> usize {
        self.first_slots[state as usize] as usize
    }

    /// The mover's cells and the opponent's.
    #[inline(always)]
    pub(super) fn cells(&self, state: State) -> [u64; 2] {
        self.cells_in[self.first_slot(state)]
    }

    #[inline(always)]
    pub(super) fn turned(&self, state: State, turn: usize) -> State {
        let slot = self.first_slot(state);
        self.state_in[slot - slot % TURNS + turn_after(slot % TURNS, turn)]
    }

    /// The state from the opponent's side.
    #[inline(always)]
    pub(super) fn exchanged(&self, state: State) -> State {
        self.state_in[self.first_slot(state) ^ TURNS]
    }

    /// Those of some symmetries that give the least image of a state, and that image.
    #[inline(always)]
    pub(super) fn least_image(&self, state: State, turns: u8) -> (u8, State) {
        least_turns(turns, |turn| self.turned(state, turn))
    }

    #[inline]
    fn digits(&self, [mine, theirs]: [u64; 2]) -> usize {
        usize::from(self.base_3[mine as usize] + 2 * self.base_3[theirs as usize])
    }

    /// The number of the state in which the mover and the opponent hold these cells.
    #[inline]
    pub(super) fn state(&self, cells: [u64; 2]) -> State {
        if self.base_3.is_empty() {
            self.states.number(cells)
        } else {
            self.by_base_3[self.digits(cells)].into()
        }
    }

    /// How many pieces the mover and the opponent have in a state.
    #[inline]
    pub(super) fn counts(&self, state: State) -> [usize; 2] {
        self.cells(state).map(|cells| cells.count_ones() as usize)
    }
}
