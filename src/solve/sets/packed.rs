//! A band's rows without their zero words, which is how they wait in the depot and travel between ranks.
//!
//! ```text
//! band  = for each strip: its length in words | its present rows as a mask | those rows
//! row   = for each 64 words: a mask of those that are not zero | those words
//! ```

use super::sparse::SparseRows;
use crate::kit::bit_sets::bits;

type Word = [u8; 8];

/// `None` if no bit is set.
pub(super) fn pack<'a>(
    strips: impl Iterator<Item = &'a SparseRows> + Clone,
    width: usize,
) -> Option<Vec<u8>> {
    let rows: usize = strips.clone().map(|strip| strip.present.count_ones() as usize).sum();
    if rows == 0 {
        return None;
    }
    let mut words: Vec<Word> =
        vec![[0; 8]; 2 * strips.clone().count() + rows * (width + width.div_ceil(64)) + 1];
    let mut end = 0;
    for strip in strips {
        let start = end;
        end += 2;
        for group in strip.rows(width).flat_map(|row| row.chunks(64)) {
            let (mask_place, mut mask) = (end, 0u64);
            end += 1;
            for (place, &word) in group.iter().enumerate() {
                words[end] = word.to_le_bytes();
                end += usize::from(word != 0);
                mask |= u64::from(word != 0) << place;
            }
            words[mask_place] = mask.to_le_bytes();
        }
        words[start] = ((end - start - 1) as u64).to_le_bytes();
        words[start + 1] = strip.present.to_le_bytes();
    }
    Some(words[..end].as_flattened().to_vec())
}

/// One strip of a packed band.
#[derive(Clone, Copy)]
pub(super) struct PackedStrip<'a> {
    pub(super) present: u64,
    words: &'a [Word],
}

pub(super) fn strips(band: &[u8]) -> impl Iterator<Item = PackedStrip<'_>> {
    let mut rest = band.as_chunks().0;
    std::iter::from_fn(move || {
        let length = u64::from_le_bytes(*rest.split_off_first()?);
        let (present, words) = rest.split_off(..length as usize)?.split_first()?;
        Some(PackedStrip { present: u64::from_le_bytes(*present), words })
    })
}

impl PackedStrip<'_> {
    /// Takes the first row off, and visits each of its words that is not zero, with its place.
    #[inline(always)]
    pub(super) fn take_row(&mut self, width: usize, mut visit: impl FnMut(usize, u64)) {
        debug_assert!(self.present != 0, "there is a row to take");
        self.present &= self.present - 1;
        for first in (0..width).step_by(64) {
            let mask = self.words.split_off_first().map_or(0, |&mask| u64::from_le_bytes(mask));
            let words = self.words.split_off(..mask.count_ones() as usize).unwrap_or_default();
            for (place, &word) in bits(mask).zip(words) {
                visit(first + place, u64::from_le_bytes(word));
            }
        }
    }

    #[inline(always)]
    pub(super) fn unpack(self, width: usize) -> SparseRows {
        let mut rows = SparseRows::zeroed(self.present, width);
        self.flip_in(&mut rows, width);
        rows
    }

    /// Flips this strip's bits in `rows`, which has all its rows.
    #[inline(always)]
    pub(super) fn flip_in(mut self, rows: &mut SparseRows, width: usize) {
        for row in bits(self.present) {
            let start = rows.start_of(row, width);
            let words = &mut rows.words[start..][..width];
            self.take_row(width, |place, word| words[place] ^= word);
        }
    }
}
