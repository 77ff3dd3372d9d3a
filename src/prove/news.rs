//! Results that took much work, as they go to other ranks and into the journal.
//!
//! A *record* is a key's words and then its entry. As bytes, the keys' shape comes before the records,
//! and every word is little-endian.

use super::key_shape::KeyShape;
use super::table::{Entry, Table, hash_of};

const MOST_KEY_WORDS: u64 = 1 << 16;

pub(super) fn encode(shape: KeyShape, records: &[u64]) -> Vec<u8> {
    let head = [shape.words as u64, shape.fixed_bytes.unwrap_or(0) as u64];
    head.iter().chain(records).flat_map(|word| word.to_le_bytes()).collect()
}

pub(super) fn decode(bytes: &[u8]) -> Option<(KeyShape, Vec<u64>)> {
    let (words, []) = bytes.as_chunks() else { return None };
    let mut words = words.iter().map(|word| u64::from_le_bytes(*word));
    let (width, fixed_bytes) = (words.next()?, words.next()?);
    let is_sound = (1..=MOST_KEY_WORDS).contains(&width)
        && (fixed_bytes == 0 || fixed_bytes.div_ceil(8) == width)
        && words.len().is_multiple_of(width as usize + 1);
    let shape =
        KeyShape { words: width as usize, fixed_bytes: (fixed_bytes > 0).then_some(fixed_bytes as usize) };
    is_sound.then(|| (shape, words.collect()))
}

pub(super) fn entry_of(record: &[u64]) -> Entry {
    Entry(record[record.len() - 1] as u32)
}

pub(super) fn store(records: &[u64], shape: KeyShape, table: &Table) {
    for record in records.chunks_exact(shape.words + 1) {
        let key = &record[..shape.words];
        table.put(hash_of(key), key, entry_of(record));
    }
}
