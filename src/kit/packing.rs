//! Packing the parts of a position into a key.

use std::marker::PhantomData;

use crate::game::Key;

/// A key that is one unsigned integer.
pub trait Word: Key + Copy + Default {
    /// Its width.
    const BITS: u32;

    /// This word with `field` written in from bit `shift` up.
    #[doc(hidden)]
    fn with_field(self, field: u64, shift: u32) -> Self;

    /// The lowest 64 bits from bit `shift` up.
    #[doc(hidden)]
    fn field(self, shift: u32) -> u64;
}

macro_rules! words {
    ($($integer:ty),*) => {$(
        impl Word for $integer {
            const BITS: u32 = <$integer>::BITS;

            #[inline]
            fn with_field(self, field: u64, shift: u32) -> Self {
                self | (field as Self).wrapping_shl(shift)
            }

            #[inline]
            fn field(self, shift: u32) -> u64 {
                self.wrapping_shr(shift) as u64
            }
        }
    )*};
}

words!(u8, u16, u32, u64, u128);

/// The layout of `FIELDS` numbers side by side in a key `K`, the first in its lowest bits.
/// One layout serves both [`Game::key`](crate::Game::key) and [`Game::position`](crate::Game::position).
///
/// ```
/// # use retrograde::kit::Packing;
/// // Two sets of nine cells, and the player to move.
/// let packing = Packing::<u32, 3>::new([9, 9, 1]);
/// let key = packing.pack([0b101, 0b010, 1]);
/// assert_eq!(packing.unpack(key), [0b101, 0b010, 1]);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Packing<K, const FIELDS: usize> {
    shifts: [u32; FIELDS],
    masks: [u64; FIELDS],
    key: PhantomData<K>,
}

impl<K: Word, const FIELDS: usize> Packing<K, FIELDS> {
    /// A layout of fields with these widths in bits.
    ///
    /// # Panics
    /// If a field is wider than 64 bits, or all of them are wider than the key.
    pub const fn new(widths: [u32; FIELDS]) -> Self {
        let mut packing = Self { shifts: [0; FIELDS], masks: [0; FIELDS], key: PhantomData };
        let (mut field, mut used) = (0, 0);
        while field < FIELDS {
            assert!(widths[field] <= 64, "a field has at most 64 bits");
            packing.shifts[field] = used;
            packing.masks[field] = ((1u128 << widths[field]) - 1) as u64;
            used += widths[field];
            field += 1;
        }
        assert!(used <= K::BITS, "the fields need a wider key");
        packing
    }

    /// The key that holds these numbers.
    ///
    /// # Panics
    /// If a number is too large for its field, since two positions might then share a key.
    #[inline]
    pub fn pack(&self, fields: [u64; FIELDS]) -> K {
        let (mut key, mut excess) = (K::default(), 0);
        for (place, field) in fields.into_iter().enumerate() {
            key = key.with_field(field, self.shifts[place]);
            excess |= field & !self.masks[place];
        }
        assert!(excess == 0, "a number is too large for its field of the key");
        key
    }

    /// The numbers that a key holds.
    #[inline]
    pub fn unpack(&self, key: K) -> [u64; FIELDS] {
        std::array::from_fn(|place| key.field(self.shifts[place]) & self.masks[place])
    }
}
