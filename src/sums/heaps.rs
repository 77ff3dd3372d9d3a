//! The Grundy sequence of an octal game.

use crate::game::capability::octal_moves;
use crate::runtime::allowance::{Allowance, Halt};

/// The values of one code's heaps, as far as they have been needed.
#[derive(Default)]
pub struct HeapValues {
    digits: Vec<u8>,
    values: Vec<u32>,
    /// For each value, whether a move reaches it. Its length is a power of two above every value so far.
    is_reached: Vec<bool>,
}

impl HeapValues {
    /// The values by size, up to this one at least.
    pub(super) fn up_to(
        &mut self,
        size: u32,
        digits: &[u8],
        allowance: &mut Allowance,
    ) -> Result<&[u32], Halt> {
        if self.values.is_empty() || self.digits != digits {
            *self = Self { digits: digits.to_vec(), values: vec![0], is_reached: vec![false] };
        }
        for next in self.values.len() as u32..=size {
            allowance.check()?;
            let (values, is_reached) = (&self.values[..], &mut self.is_reached[..]);
            is_reached.fill(false);
            octal_moves(digits, next, |[larger, smaller]| {
                is_reached[(values[larger as usize] ^ values[smaller as usize]) as usize] = true;
            });
            let least = is_reached.iter().take_while(|&&is_reached| is_reached).count();
            if least == is_reached.len() {
                self.is_reached.resize(2 * least, false);
            }
            self.values.push(least as u32);
        }
        Ok(&self.values)
    }
}
