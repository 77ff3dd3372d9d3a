//! The loops for AVX2, whose byte shuffles reach across 16 bytes.

use std::arch::x86_64::*;

use pulp::cast;

use super::Shuffles;
use super::shuffles::UNUSED;

pub(super) fn is_there() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
}

/// For each mask of 8 bytes, the control that squeezes them and the one that spreads them again.
static CONTROLS: [[[u8; 8]; 256]; 2] = {
    let (mut controls, mut mask) = ([[[UNUSED; 8]; 256]; 2], 0);
    while mask < 256 {
        let (mut lane, mut count) = (0, 0);
        while lane < 8 {
            if mask >> lane & 1 == 1 {
                (controls[0][mask][count], controls[1][mask][lane]) = (lane as u8, count as u8);
                count += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    controls
};

#[target_feature(enable = "avx2")]
pub(super) fn raise(row: &mut [u8], source: &[u8], flip: u8) {
    let flip = _mm256_set1_epi8(flip as i8);
    for (own, source) in row.as_chunks_mut::<32>().0.iter_mut().zip(source.as_chunks::<32>().0) {
        *own = cast(_mm256_max_epu8(cast(*own), _mm256_xor_si256(cast(*source), flip)));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn raise_shuffled(row: &mut [u8], source: &[u8], flip: u8, shuffles: &Shuffles) {
    let flip = _mm_set1_epi8(flip as i8);
    shuffles.each::<16>(row, source, |own, source, control| {
        let brought = _mm_shuffle_epi8(_mm_xor_si128(cast(*source), flip), cast(*control));
        *own = cast(_mm_max_epu8(cast(*own), brought));
    });
}

#[target_feature(enable = "avx2")]
pub(super) fn paint(row: &mut [u8], mask: &[u64], worth: u8, kept: u8) {
    let (worth, kept) = (_mm256_set1_epi8(worth as i8), _mm256_set1_epi8(kept as i8));
    let byte_of_lane = cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]);
    let bit_of_lane = cast([[1u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
    for (own, &word) in row.as_chunks_mut::<32>().0.as_chunks_mut::<2>().0.iter_mut().zip(mask) {
        for (own, bits) in own.iter_mut().zip([word as i32, (word >> 32) as i32]) {
            let bits =
                _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(bits), byte_of_lane), bit_of_lane);
            let painted = _mm256_max_epu8(worth, _mm256_and_si256(cast(*own), kept));
            *own = cast(_mm256_blendv_epi8(cast(*own), painted, _mm256_cmpeq_epi8(bits, bit_of_lane)));
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn find(row: &[u8], value: u8, mask: &mut [u64]) {
    let value = _mm256_set1_epi8(value as i8);
    for (&[low, high], word) in row.as_chunks::<32>().0.as_chunks::<2>().0.iter().zip(mask) {
        let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(low), value)) as u32;
        let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(high), value)) as u32;
        *word = u64::from(high) << 32 | u64::from(low);
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffled(bytes: [u8; 8], control: [u8; 8]) -> [u8; 8] {
    let [bytes, control] = [i64::from_le_bytes(bytes), i64::from_le_bytes(control)];
    _mm_cvtsi128_si64(_mm_shuffle_epi8(_mm_cvtsi64_si128(bytes), _mm_cvtsi64_si128(control))).to_le_bytes()
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn squeeze(row: &[u8], mask: &[u64], packed: &mut [u8]) -> usize {
    let mut count = 0;
    for (&own, &bits) in row.as_chunks::<8>().0.iter().zip(pulp::bytemuck::cast_slice::<u64, u8>(mask)) {
        packed[count..count + 8].copy_from_slice(&shuffled(own, CONTROLS[0][usize::from(bits)]));
        count += bits.count_ones() as usize;
    }
    count
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn spread(packed: &[u8], mask: &[u64], row: &mut [u8]) -> usize {
    let mut count = 0;
    for (own, &bits) in row.as_chunks_mut::<8>().0.iter_mut().zip(pulp::bytemuck::cast_slice::<u64, u8>(mask))
    {
        own.copy_from_slice(&packed[count..count + 8]);
        *own = shuffled(*own, CONTROLS[1][usize::from(bits)]);
        count += bits.count_ones() as usize;
    }
    count
}
