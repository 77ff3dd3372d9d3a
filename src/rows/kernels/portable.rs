//! The loops in plain Rust. Most are written so that the compiler makes vector code of them for any processor.

use super::{LANES, Shuffles};
use crate::rows::gates::ones;

#[inline(always)]
pub(super) fn raise(row: &mut [u8], source: &[u8], flip: u8) {
    for (own, source) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(source.as_chunks::<LANES>().0) {
        *own = std::array::from_fn(|lane| own[lane].max(source[lane] ^ flip));
    }
}

#[cfg(not(target_arch = "aarch64"))]
pub(super) fn raise_shuffled(row: &mut [u8], source: &[u8], flip: u8, shuffles: &Shuffles) {
    shuffles.each::<16>(row, source, |own, source, control| {
        let brought = control.map(|from| source[usize::from(from % 16)]);
        let is_used = control.map(|from| if from == super::shuffles::UNUSED { 0 } else { u8::MAX });
        *own = std::array::from_fn(|lane| own[lane].max((brought[lane] ^ flip) & is_used[lane]));
    });
}

/// Compilers do not find the table look-up by themselves.
#[cfg(target_arch = "aarch64")]
pub(super) fn raise_shuffled(row: &mut [u8], source: &[u8], flip: u8, shuffles: &Shuffles) {
    use std::arch::aarch64::{vdupq_n_u8, veorq_u8, vld1q_u8, vmaxq_u8, vqtbl1q_u8, vst1q_u8};
    // SAFETY: every such processor has NEON, and each pointer is to an array of 16 bytes.
    shuffles.each::<16>(row, source, |own, source, control| unsafe {
        let flipped = veorq_u8(vld1q_u8(source.as_ptr()), vdupq_n_u8(flip));
        let brought = vqtbl1q_u8(flipped, vld1q_u8(control.as_ptr()));
        vst1q_u8(own.as_mut_ptr(), vmaxq_u8(vld1q_u8(own.as_ptr()), brought));
    });
}

/// Under the mask, each byte becomes the greater of `worth` and its own bits that are in `kept`.
pub(super) fn paint(row: &mut [u8], mask: &[u64], worth: u8, kept: u8) {
    for (own, word) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(mask).filter(|(_, word)| **word != 0) {
        let spread = word.to_le_bytes().map(|byte| [byte; 8]);
        *own = std::array::from_fn(|lane| match spread.as_flattened()[lane] & 1 << (lane % 8) {
            0 => own[lane],
            _ => worth.max(own[lane] & kept),
        });
    }
}

pub(super) fn find(row: &[u8], value: u8, mask: &mut [u64]) {
    for (own, word) in row.as_chunks::<LANES>().0.iter().zip(mask) {
        *word = own.iter().rev().fold(0, |word, &byte| word << 1 | u64::from(byte == value));
    }
}

#[inline(always)]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub(super) fn squeeze(row: &[u8], mask: &[u64], packed: &mut [u8]) -> usize {
    let mut count = 0;
    for (own, &word) in row.as_chunks::<LANES>().0.iter().zip(mask) {
        let packed = &mut packed[count..count + LANES];
        match word {
            u64::MAX => packed.copy_from_slice(own),
            _ => packed.iter_mut().zip(ones(&[word])).for_each(|(byte, lane)| *byte = own[lane]),
        }
        count += word.count_ones() as usize;
    }
    count
}

pub(super) fn spread(packed: &[u8], mask: &[u64], row: &mut [u8]) -> usize {
    let mut count = 0;
    for (own, &word) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(mask) {
        let packed = &packed[count..count + LANES];
        match word {
            u64::MAX => own.copy_from_slice(packed),
            _ => packed.iter().zip(ones(&[word])).for_each(|(&byte, lane)| own[lane] = byte),
        }
        count += word.count_ones() as usize;
    }
    count
}
