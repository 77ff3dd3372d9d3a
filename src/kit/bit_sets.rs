//! Word-by-word operations on bit sets, written as plain loops that the compiler turns into vector code.

use super::cells;

/// The widest vector instructions of this processor, or none beyond the baseline where
/// `RETROGRADE_PORTABLE` is set. Code is compiled for them only if it is inlined into a dispatched closure.
pub(crate) fn instructions() -> pulp::Arch {
    static CHOSEN: std::sync::LazyLock<pulp::Arch> = std::sync::LazyLock::new(|| {
        if std::env::var_os("RETROGRADE_PORTABLE").is_some() { pulp::Arch::Scalar } else { pulp::Arch::new() }
    });
    *CHOSEN
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(word: u64) -> impl Iterator<Item = usize> {
    cells(word).map(|place| place as usize)
}

#[inline(always)]
pub(crate) fn update(set: &mut [u64], other: &[u64], change: impl Fn(u64, u64) -> u64) {
    debug_assert_eq!(set.len(), other.len());
    for (word, &other) in set.iter_mut().zip(other) {
        *word = change(*word, other);
    }
}

#[inline(always)]
pub(crate) fn update_with_two(
    set: &mut [u64],
    one: &[u64],
    other: &[u64],
    change: impl Fn(u64, u64, u64) -> u64,
) {
    debug_assert!(set.len() == one.len() && set.len() == other.len());
    for ((word, &one), &other) in set.iter_mut().zip(one).zip(other) {
        *word = change(*word, one, other);
    }
}

#[inline(always)]
pub(crate) fn any(set: &[u64]) -> bool {
    set.iter().fold(0, |any, word| any | word) != 0
}

/// How many bits are set in both.
#[inline(always)]
pub(crate) fn count_in_both(set: &[u64], mask: &[u64]) -> u64 {
    debug_assert_eq!(set.len(), mask.len());
    set.iter().zip(mask).map(|(word, mask)| u64::from((word & mask).count_ones())).sum()
}

/// Visits the place of each bit that is set in both.
#[inline(always)]
pub(crate) fn each_in_both(set: &[u64], mask: &[u64], mut visit: impl FnMut(usize)) {
    debug_assert_eq!(set.len(), mask.len());
    for (place, (word, mask)) in set.iter().zip(mask).enumerate() {
        for bit in bits(word & mask) {
            visit(place * 64 + bit);
        }
    }
}

#[inline(always)]
pub(crate) fn has(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 == 1
}
