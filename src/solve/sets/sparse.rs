//! The sets of a strip of rows, without the empty ones.

use crate::kit::bit_sets::{any, bits};

/// Rows in a strip: one for each bit of a word.
pub(super) const STRIP: usize = 64;

/// Some rows of a strip. Rows with no bit set take no room.
#[derive(Default)]
pub(super) struct SparseRows {
    pub(super) present: u64,
    pub(super) words: Vec<u64>,
}

impl SparseRows {
    pub(super) fn zeroed(present: u64, width: usize) -> Self {
        Self { present, words: vec![0; present.count_ones() as usize * width] }
    }

    /// Adds a row that is later than all so far, unless it is empty.
    #[inline(always)]
    pub(super) fn push(&mut self, place: usize, row: &[u64]) {
        debug_assert!(self.present >> place == 0, "rows come in order");
        if any(row) {
            self.present |= 1 << place;
            self.words.extend_from_slice(row);
        }
    }

    /// Moves the rows into an allocation of their exact size, and keeps this one for reuse.
    pub(super) fn take(&mut self) -> Self {
        let taken = Self { present: std::mem::take(&mut self.present), words: self.words.clone() };
        self.words.clear();
        taken
    }

    /// Where a row that is present begins among the words.
    #[inline(always)]
    pub(super) fn start_of(&self, place: usize, width: usize) -> usize {
        debug_assert!(self.present >> place & 1 == 1, "the row is present");
        (self.present & ((1 << place) - 1)).count_ones() as usize * width
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize, width: usize) -> Option<&[u64]> {
        (self.present >> place & 1 == 1).then(|| &self.words[self.start_of(place, width)..][..width])
    }

    pub(super) fn rows(&self, width: usize) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(width)
    }

    #[inline(always)]
    pub(super) fn iter_mut(&mut self, width: usize) -> impl Iterator<Item = (usize, &mut [u64])> {
        bits(self.present).zip(self.words.chunks_exact_mut(width))
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }
}
