//! Some rows of a block, with a byte for each number.

use super::kernels::LANES;

/// Each row begins a cache line, and what pads it means nothing.
pub(crate) struct Page {
    bytes: Vec<u8>,
    start: usize,
}

impl Page {
    pub(super) fn blank(length: usize) -> Self {
        // With few sizes of block, the allocator soon finds a freed one that fits.
        let granule = (length + LANES).next_power_of_two() / 64;
        let mut bytes = vec![0; (length + LANES).next_multiple_of(granule)];
        let start = bytes.as_ptr().addr().wrapping_neg() % LANES;
        bytes.truncate(start + length);
        Self { bytes, start }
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
