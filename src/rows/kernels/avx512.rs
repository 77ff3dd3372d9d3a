//! The loops for AVX-512 with its byte permutations.

use std::arch::x86_64::*;

use pulp::cast;

use super::{LANES, Shuffles};

pub(super) fn is_there() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512bw")]
pub(super) fn raise(row: &mut [u8], source: &[u8], flip: u8) {
    let flip = _mm512_set1_epi8(flip as i8);
    for (own, source) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(source.as_chunks::<LANES>().0) {
        *own = cast(_mm512_max_epu8(cast(*own), _mm512_xor_si512(cast(*source), flip)));
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn raise_shuffled(row: &mut [u8], source: &[u8], flip: u8, shuffles: &Shuffles) {
    let flip = _mm512_set1_epi8(flip as i8);
    shuffles.each::<LANES>(row, source, |own, source, control| {
        let (control, flipped) = (cast(*control), _mm512_xor_si512(cast(*source), flip));
        let brought = _mm512_maskz_permutexvar_epi8(!_mm512_movepi8_mask(control), control, flipped);
        *own = cast(_mm512_max_epu8(cast(*own), brought));
    });
}

#[target_feature(enable = "avx512bw")]
pub(super) fn paint(row: &mut [u8], mask: &[u64], worth: u8, kept: u8) {
    let (worth, kept) = (_mm512_set1_epi8(worth as i8), _mm512_set1_epi8(kept as i8));
    for (own, &word) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(mask) {
        *own = cast(_mm512_mask_max_epu8(cast(*own), word, worth, _mm512_and_si512(cast(*own), kept)));
    }
}

#[target_feature(enable = "avx512bw")]
pub(super) fn find(row: &[u8], value: u8, mask: &mut [u64]) {
    let value = _mm512_set1_epi8(value as i8);
    for (own, word) in row.as_chunks::<LANES>().0.iter().zip(mask) {
        *word = _mm512_cmpeq_epi8_mask(cast(*own), value);
    }
}

#[target_feature(enable = "avx512bw,avx512vpopcntdq,bmi2,popcnt")]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
pub(super) fn squeeze(row: &[u8], mask: &[u64], packed: &mut [u8]) -> usize {
    let mut count = 0;
    for (own, &word) in row.as_chunks::<LANES>().0.iter().zip(mask) {
        let squeezed: [u8; LANES] = cast(_mm512_maskz_compress_epi8(word, cast(*own)));
        packed[count..count + LANES].copy_from_slice(&squeezed);
        count += word.count_ones() as usize;
    }
    count
}

#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
pub(super) fn spread(packed: &[u8], mask: &[u64], row: &mut [u8]) -> usize {
    let mut count = 0;
    for (own, &word) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(mask) {
        own.copy_from_slice(&packed[count..count + LANES]);
        *own = cast(_mm512_maskz_expand_epi8(word, cast(*own)));
        count += word.count_ones() as usize;
    }
    count
}
