//! zstd without its C library. A table that a browser makes stays in memory, so its frames are not compressed.

use std::io::Read;

use ruzstd::decoding::StreamingDecoder;

use crate::error::Result;

const MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// The frame is one segment, and four bytes state its size.
const DESCRIPTOR: u8 = 0b1010_0000;
const LARGEST_BLOCK: usize = 128 << 10;

/// One frame of raw blocks, as in section 3.1.1 of RFC 8878.
pub(crate) fn compress(plain: &[u8], _level: i32) -> Result<Vec<u8>> {
    let mut frame = [&MAGIC[..], &[DESCRIPTOR], &(plain.len() as u32).to_le_bytes()].concat();
    let mut rest = plain;
    loop {
        let (block, later) = rest.split_at(rest.len().min(LARGEST_BLOCK));
        let header = (block.len() as u32) << 3 | u32::from(later.is_empty());
        frame.extend_from_slice(&header.to_le_bytes()[..3]);
        frame.extend_from_slice(block);
        if later.is_empty() {
            return Ok(frame);
        }
        rest = later;
    }
}

/// What a frame holds, unless it is malformed or holds more than `largest` bytes. No frame holds nothing.
pub(crate) fn decompress(packed: &[u8], largest: usize) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    if !packed.is_empty() {
        StreamingDecoder::new(packed).ok()?.take(largest as u64 + 1).read_to_end(&mut plain).ok()?;
    }
    (plain.len() <= largest).then_some(plain)
}
