//! How many pieces of each sort a board has.

use crate::game::Player;

/// A cell's values, empty included, that a census can count.
pub(super) const MOST_VALUES: u8 = 16;

/// A byte for each value of a cell, each below 128. Empty cells are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Census(u128);

/// All of a position but where its pieces stand.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Signature {
    pub census: Census,
    pub counters: Vec<u8>,
    pub mover: Player,
}

impl Census {
    pub(super) fn of(values: impl IntoIterator<Item = u8>) -> Self {
        Self(values.into_iter().filter(|&value| value != 0).map(|value| 1 << (8 * value)).sum())
    }

    pub(super) fn count(self, value: u8) -> u8 {
        (self.0 >> (8 * value)) as u8
    }

    pub(super) fn pieces(self) -> usize {
        self.0.to_le_bytes().into_iter().map(usize::from).sum()
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// `None` if it has fewer of some piece than the other.
    pub(super) fn minus(self, other: Self) -> Option<Self> {
        const BORROWS: u128 = u128::from_le_bytes([0x80; 16]);
        (((self.0 | BORROWS) - other.0) & BORROWS == BORROWS).then(|| Self(self.0 - other.0))
    }

    pub(super) fn most_of_each(self, other: Self) -> Self {
        Self(u128::from_le_bytes(std::array::from_fn(|value| {
            self.count(value as u8).max(other.count(value as u8))
        })))
    }

    /// With each value made another.
    pub(super) fn mapped(self, image: impl Fn(u8) -> u8) -> Self {
        Self((1..MOST_VALUES).map(|value| u128::from(self.count(value)) << (8 * image(value))).sum())
    }
}
