//! Some rows of a block, with a byte for each number.

use std::collections::BTreeMap;

use super::kernels::LANES;

/// Each row begins a cache line, and what pads it means nothing.
pub(crate) struct Page {
    bytes: Vec<u8>,
    start: usize,
}

/// There are few sizes, so that a freed buffer soon fits another page.
fn capacity_for(length: usize) -> usize {
    (length + LANES).next_multiple_of((length + LANES).next_power_of_two() / 64)
}

impl Page {
    pub(super) fn blank(length: usize) -> Self {
        let bytes = Vec::<u8>::with_capacity(capacity_for(length));
        Self { start: bytes.as_ptr().addr().wrapping_neg() % LANES, bytes }.blanked(length)
    }

    /// A blank page in the same memory, which must have room for it.
    pub(super) fn blanked(mut self, length: usize) -> Self {
        debug_assert!(self.start + length <= self.footprint());
        self.bytes.clear();
        self.bytes.resize(self.start + length, 0);
        self
    }

    pub(super) fn copy_of(bytes: &[u8]) -> Self {
        let mut page = Self::blank(bytes.len());
        page.bytes_mut().copy_from_slice(bytes);
        page
    }

    pub(super) fn footprint(&self) -> usize {
        self.bytes.capacity()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

/// Pages that are finished with, by their footprint. If they were freed, the system would have to map and clear them again.
#[derive(Default)]
pub(super) struct Spares(BTreeMap<usize, Vec<Page>>);

impl Spares {
    pub(super) fn add(&mut self, page: Page) {
        self.0.entry(page.footprint()).or_default().push(page);
    }

    /// One that can hold so many bytes, and wastes little.
    pub(super) fn take_for(&mut self, length: usize) -> Option<Page> {
        let least = capacity_for(length);
        self.take(*self.0.range(least..=least + least / 8).next()?.0)
    }

    /// One of the size that there is most of.
    pub(super) fn take_commonest(&mut self) -> Option<Page> {
        self.take(*self.0.iter().max_by_key(|(footprint, pages)| **footprint * pages.len())?.0)
    }

    fn take(&mut self, footprint: usize) -> Option<Page> {
        let pages = self.0.get_mut(&footprint)?;
        let page = pages.pop();
        if pages.is_empty() {
            self.0.remove(&footprint);
        }
        page
    }
}
