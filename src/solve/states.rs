//! What is known of each position of a tier with cycles while it is being solved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use crate::game::Value;
use crate::runtime::memory::prefetch;
use crate::runtime::ranks::Shares;
use crate::table::Code;

/// A position's state: its count of open moves, or `SETTLED` plus its code.
pub(super) trait State: Send + Sync {
    const SETTLED: u32;
    /// The greatest count, code or twice remoteness that fits.
    const LIMIT: u32 = Self::SETTLED - 2;

    fn get(&self) -> u32;
    fn set(&self, state: u32);
    fn replace(&self, seen: u32, state: u32) -> bool;

    #[inline]
    fn settled(&self) -> Option<Code> {
        self.get().checked_sub(Self::SETTLED).map(Code)
    }

    /// The code once the tier is solved.
    #[inline]
    fn code(&self) -> Code {
        self.settled().unwrap_or(Code::DRAW)
    }
}

macro_rules! states {
    ($($atomic:ty: $integer:ty),*) => {$(
        impl State for $atomic {
            const SETTLED: u32 = 1 << (<$integer>::BITS - 1);

            #[inline]
            fn get(&self) -> u32 {
                self.load(Relaxed).into()
            }

            #[inline]
            fn set(&self, state: u32) {
                self.store(state as $integer, Relaxed);
            }

            #[inline]
            fn replace(&self, seen: u32, state: u32) -> bool {
                self.compare_exchange(seen as $integer, state as $integer, Relaxed, Relaxed).is_ok()
            }
        }
    )*};
}

states!(AtomicU16: u16, AtomicU32: u32);

/// A position's place in its tier, with one flag: in a move, that it gives an extra turn, and in
/// news for a position, that one of its moves wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flagged(pub(super) u64);

impl Flagged {
    #[inline]
    pub(super) fn new(place: usize, flag: bool) -> Self {
        Self((place as u64) << 1 | u64::from(flag))
    }

    #[inline]
    pub(super) fn place(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(super) fn flag(self) -> bool {
        self.0 & 1 == 1
    }
}

/// By remoteness, the positions whose best move out of the tier wins or loses in that many plies.
#[derive(Default)]
pub(super) struct Exits(pub(super) BTreeMap<u32, Vec<Vec<Flagged>>>);

impl Exits {
    /// Gives a position its first state, from its best move out of the tier and its count of moves within it.
    /// Returns the bytes that the lists have grown by.
    #[inline]
    pub(super) fn begin<S: State>(
        &mut self,
        state: &S,
        place: usize,
        best_exit: Option<Value>,
        moves_within: u32,
    ) -> u64 {
        // No move within the tier loses in less than 2, so an exit that is no better changes nothing.
        let exit = best_exit.filter(|&exit| moves_within == 0 || exit > Value::Loss(2));
        state.set(moves_within + u32::from(exit.is_some()));
        let Some((exit, plies)) = exit.and_then(|exit| Some((exit, exit.remoteness()?))) else { return 0 };
        let list = &mut self.0.entry(plies).or_insert_with(|| vec![Vec::new()])[0];
        let capacity = list.capacity();
        if list.len() == capacity {
            // Doubling would waste a third of what can be the largest use of memory.
            list.reserve_exact(16 + capacity / 4);
        }
        list.push(Flagged::new(place, matches!(exit, Value::Win(_))));
        ((list.capacity() - capacity) * size_of::<Flagged>()) as u64
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        for (plies, batches) in other.0 {
            self.0.entry(plies).or_default().extend(batches);
        }
        self
    }
}

/// This rank's share of the states of a range of positions.
pub(super) struct States<'a, S> {
    own: &'a [S],
    pub(super) shares: Shares,
    pub(super) numbers: Range<usize>,
    /// The local number of the first.
    first: usize,
}

impl<'a, S: State> States<'a, S> {
    pub(super) fn new(own: &'a [S], shares: Shares, numbers: Range<usize>) -> Self {
        Self { own, shares, first: shares.locals(numbers.clone()).start, numbers }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(self.own) as u64
    }

    #[inline]
    pub(super) fn holds(&self, number: usize) -> bool {
        self.numbers.contains(&number) && self.shares.is_own(number)
    }

    /// The state of a position that this rank holds.
    #[inline]
    pub(super) fn of(&self, number: usize) -> &S {
        &self.own[self.shares.local(number) - self.first]
    }

    /// The states of one of the [`runs`](Self::runs).
    pub(super) fn of_run(&self, run: Range<usize>) -> &[S] {
        &self.own[self.shares.local(run.start) - self.first..][..run.len()]
    }

    #[inline]
    pub(super) fn prefetch(&self, number: usize) {
        prefetch(self.own, self.shares.local(number).wrapping_sub(self.first));
    }

    /// The positions that this rank holds, in runs of at most `longest`.
    pub(super) fn runs(&self, longest: usize) -> Vec<Range<usize>> {
        let cut = |stripe: Range<usize>| {
            stripe.clone().step_by(longest).map(move |first| first..stripe.end.min(first + longest))
        };
        self.shares.stripes(self.numbers.clone()).flat_map(cut).collect()
    }
}
