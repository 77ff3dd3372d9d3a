//! Hints to the processor and the system about large arrays. None of them changes a result.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Asks for an item's cache line early, so that the misses of a batch overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], place: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that cannot fault, whatever the address, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, place);
}

/// An empty vector with room for items that will be read at random. On Linux it asks for huge pages,
/// without which nearly every such read of a large array also misses the TLB.
pub(crate) fn room_for_random_reads<T>(count: usize) -> Vec<T> {
    let items = Vec::with_capacity(count);
    ask_for_huge_pages(items.as_ptr() as usize, count * size_of::<T>());
    items
}

/// [`room_for_random_reads`], filled.
pub(crate) fn filled_for_random_reads<T>(count: usize, item: impl FnMut() -> T) -> Vec<T> {
    let mut items = room_for_random_reads(count);
    items.resize_with(count, item);
    items
}

fn ask_for_huge_pages(address: usize, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let (first, end) = (address.next_multiple_of(HUGE_PAGE), (address + bytes) / HUGE_PAGE * HUGE_PAGE);
    if first < end {
        #[cfg(target_os = "linux")]
        // SAFETY: the range is inside an allocation of ours, and this advice leaves its contents alone.
        unsafe {
            libc::madvise(first as *mut libc::c_void, end - first, libc::MADV_HUGEPAGE);
        }
    }
}

/// Hands freed memory back to the system, after some `bytes` of it were freed in many pieces.
/// glibc would keep those, and map the next large array afresh beside them.
pub(crate) fn give_back(bytes: u64) {
    const WORTH_THE_CALL: u64 = 4 << 20;
    static FREED: AtomicU64 = AtomicU64::new(0);
    if FREED.fetch_add(bytes.min(WORTH_THE_CALL), Relaxed) + bytes.min(WORTH_THE_CALL) >= WORTH_THE_CALL {
        FREED.store(0, Relaxed);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it touches only memory that is already free.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}

/// Makes the allocator return each block of over a thousandth of `memory` as soon as it is freed.
/// glibc otherwise keeps blocks of up to 32 MiB for each thread, which a small cap cannot spare.
#[cfg(feature = "cli")]
pub(crate) fn tighten_the_allocator(memory: u64) {
    let threshold = (memory >> 10).max(128 << 10);
    if threshold < 4 << 20 {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: these settings change only where later blocks come from.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, threshold as libc::c_int);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 8 * threshold as libc::c_int);
        }
    }
}
