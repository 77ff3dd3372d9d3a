//! Where each slot lies in a position's words.
//!
//! ```text
//! word 0, from its lowest bit:   | head cells | mover | counters | the other cells …
//! ```
//!
//! The head is a set of cells that every symmetry keeps together. No field straddles two bytes.

use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::ground::{Ground, Values};

/// A position.
pub(super) type State<const W: usize> = [u64; W];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Field {
    pub word: u8,
    pub shift: u8,
    pub width: u8,
}

impl Field {
    #[inline(always)]
    pub(super) fn read<const W: usize>(self, state: &State<W>) -> u8 {
        (state[usize::from(self.word) % W] >> self.shift & ((1 << self.width) - 1)) as u8
    }

    /// A position that is zero but for this value here.
    pub(super) fn holding<const W: usize>(self, value: u8) -> State<W> {
        let mut state = [0; W];
        state[usize::from(self.word)] = u64::from(value) << self.shift;
        state
    }

    /// The bit after its last, counted through all the words.
    pub(super) fn end(self) -> u32 {
        64 * u32::from(self.word) + u32::from(self.shift + self.width)
    }

    pub(super) fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }
}

#[derive(Debug, Clone)]
pub(super) struct Packing {
    fields: Vec<Field>,
    ranges: Vec<Values>,
    pub head: Vec<Slot>,
    mover: Field,
}

impl Packing {
    pub(super) fn new(ground: &Ground, head: Vec<Slot>) -> Self {
        let counters = ground.counter_slots().map(|(slot, _)| slot);
        let tail = ground.board.slots().filter(|cell| !head.contains(cell));
        let mut fields = vec![Field::default(); ground.start.len()];
        let mut used = 0;
        for slot in head.iter().copied().chain([ground.mover_slot()]).chain(counters).chain(tail) {
            let width = Self::width(ground, slot);
            if used % 8 + width > 8 {
                used = used.next_multiple_of(8);
            }
            let word = u8::try_from(used / 64).unwrap_or(u8::MAX);
            fields[usize::from(slot)] = Field { word, shift: (used % 64) as u8, width: width as u8 };
            used += width;
        }
        let ranges = ground.slots().map(|slot| ground.formulas.range(slot)).collect();
        Self { mover: fields[usize::from(ground.mover_slot())], fields, ranges, head }
    }

    pub(super) fn width(ground: &Ground, slot: Slot) -> u32 {
        ground.formulas.range(slot).ilog2().max(1).ilog2() + 1
    }

    pub(super) fn words(&self) -> usize {
        self.fields.iter().map(|field| usize::from(field.word) + 1).max().unwrap_or(1)
    }

    pub(super) fn bits(&self) -> u32 {
        self.fields.iter().map(|field| u32::from(field.width)).sum()
    }

    pub(super) fn field(&self, slot: Slot) -> Field {
        self.fields[usize::from(slot)]
    }

    /// The bit of word 0 that is set when the second player is to move. The head is all that is below it.
    #[inline(always)]
    pub(super) fn mover_bit(&self) -> u64 {
        1 << self.mover.shift
    }

    #[inline(always)]
    pub(super) fn mover<const W: usize>(&self, state: &State<W>) -> Player {
        if state[0] & self.mover_bit() == 0 { Player::First } else { Player::Second }
    }

    /// The position whose slots hold these values.
    pub(super) fn pack<const W: usize>(&self, values: &[u8]) -> State<W> {
        let held = self.fields.iter().zip(values).map(|(field, &value)| field.holding(value));
        held.fold([0; W], union)
    }

    /// Whether every field is in its range, and no other bit is set.
    pub(super) fn is_valid<const W: usize>(&self, state: &State<W>) -> bool {
        let mut rest = *state;
        let is_in_range = |(field, range): (&Field, &Values)| {
            rest[usize::from(field.word)] &= !field.mask();
            range >> field.read(state) & 1 == 1
        };
        self.fields.iter().zip(&self.ranges).all(is_in_range) && rest == [0; W]
    }

    pub(super) fn unpack<const W: usize>(&self, state: &State<W>) -> Vec<u8> {
        self.fields.iter().map(|field| field.read(state)).collect()
    }
}

#[inline(always)]
pub(super) fn union<const W: usize>(one: State<W>, other: State<W>) -> State<W> {
    std::array::from_fn(|word| one[word] | other[word])
}

#[inline(always)]
pub(super) fn common<const W: usize>(one: State<W>, other: State<W>) -> State<W> {
    std::array::from_fn(|word| one[word] & other[word])
}
