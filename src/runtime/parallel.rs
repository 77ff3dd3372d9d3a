//! Numbered tasks on all threads.
//!
//! Code that is compiled once for each game uses these and not rayon's iterators, whose machinery
//! would be compiled each time too. Tasks are taken in order, and the failure reported is the first.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::slice::ParallelSliceMut;

use super::IS_BROWSER;
use crate::error::{Error, Result};

/// Locks a mutex even if a thread panicked while holding it. That panic is on its way to the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a mutex holds, on the same terms as [`lock`].
pub(crate) fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a task for each run of `length` numbers below `count`.
pub(crate) fn each(
    count: usize,
    length: usize,
    task: &(dyn Fn(Range<usize>) -> Result<()> + Sync),
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let failure: Mutex<Option<(usize, Error)>> = Mutex::new(None);
    let work = || {
        while let Ok(first) =
            next.fetch_update(Relaxed, Relaxed, |first| (first < count).then_some(first + length))
        {
            if let Err(error) = task(first..count.min(first + length)) {
                next.store(count, Relaxed);
                let mut failure = lock(&failure);
                if failure.as_ref().is_none_or(|known| first < known.0) {
                    *failure = Some((first, error));
                }
            }
        }
    };
    match rayon::current_num_threads().min(count.div_ceil(length)) {
        ..=1 => work(),
        threads => rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work()))),
    }
    unlocked(failure).map_or(Ok(()), |(_, error)| Err(error))
}

/// Like [`each`], and gives the tasks' results in order.
pub(crate) fn map<T: Send>(
    count: usize,
    length: usize,
    task: &(dyn Fn(Range<usize>) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let results: Vec<Mutex<Option<T>>> = (0..count.div_ceil(length)).map(|_| Mutex::new(None)).collect();
    each(count, length, &|run| {
        let slot = &results[run.start / length];
        task(run).map(|result| *lock(slot) = Some(result))
    })?;
    Ok(results.into_iter().filter_map(unlocked).collect())
}

/// Runs a task on each chunk of `length` items, given with the place of its first.
pub(crate) fn each_mut<T: Send>(
    items: &mut [T],
    length: usize,
    task: &(dyn Fn(usize, &mut [T]) -> Result<()> + Sync),
) -> Result<()> {
    let count = items.len();
    let chunks: Vec<Mutex<&mut [T]>> = items.chunks_mut(length).map(Mutex::new).collect();
    each(count, length, &|run| task(run.start, &mut lock(&chunks[run.start / length])))
}

/// Sorts on all threads, unless handing the items over would take longer.
pub(crate) fn sort<T: Ord + Send>(items: &mut [T]) {
    const FEW: usize = 4096;
    if !IS_BROWSER && items.len() > FEW { items.par_sort_unstable() } else { items.sort_unstable() }
}

/// Runs long parallel work without filling the shared rayon pool, which searches and look-ups need.
#[cfg(feature = "api")]
pub(crate) fn on_own_threads<T: Send, E: Send + From<crate::error::Error>>(
    work: impl FnOnce() -> std::result::Result<T, E> + Send,
) -> std::result::Result<T, E> {
    if IS_BROWSER {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    pool.map_err(|error| crate::error::Error::TooLarge(format!("cannot start threads: {error}")))?
        .install(work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_the_first_failure_wins() {
        assert_eq!(map(10, 4, &Ok).unwrap(), [0..4, 4..8, 8..10]);
        let failure = each(1000, 1, &|run| {
            if run.start < 500 { Ok(()) } else { Err(Error::invalid(run.start.to_string())) }
        });
        assert_eq!(failure.unwrap_err().to_string(), "500");
    }
}
