//! What the threads of a proof share, apart from its table: when to stop, and who is where.
//!
//! They divide the work by simplified ABDADA. Every thread searches the same tree, and one that finds
//! another already inside a later move puts that move off until last.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::key_shape::KeyShape;
use crate::error::Error;
use crate::runtime::Job;
use crate::runtime::clock::{Deadline, Instant};
use crate::runtime::parallel::lock;
use crate::runtime::ranks::Ranks;

const CLAIMS: usize = 1 << 12;
/// A result that took fewer positions is not sent to other ranks.
const WORTH_SENDING: u64 = 1 << 6;
/// A position's later moves are divided among ranks once it has taken this many positions.
const WORTH_DIVIDING: u64 = 1 << 13;

/// When a proof must stop.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) deadline: Deadline,
    pub(crate) nodes: u64,
}

impl Budget {
    pub(crate) const UNLIMITED: Self = Self { deadline: Deadline::NEVER, nodes: u64::MAX };

    pub(super) fn is_unlimited(self) -> bool {
        self.nodes == u64::MAX && self.deadline == Deadline::NEVER
    }

    pub(super) fn is_spent(self, nodes: u64) -> bool {
        nodes >= self.nodes || self.deadline.has_passed()
    }
}

/// How many positions a thread visits between looks at the clock, which is about a millisecond's worth.
pub(super) struct Pace {
    stride: u64,
    looked: Instant,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { stride: 1, looked: Instant::now() }
    }

    /// The next stride. It ends at `last_node` exactly, so that one thread's search does not depend on the clock.
    pub(super) fn stride_within(&self, nodes: u64, last_node: u64) -> u64 {
        self.stride.min(last_node.saturating_sub(nodes)).max(1)
    }

    pub(super) fn adjust(&mut self) {
        const LONGEST_STRIDE: u64 = 256;
        let now = Instant::now();
        let is_quick = now - std::mem::replace(&mut self.looked, now) < Duration::from_millis(1);
        self.stride = if is_quick { 4 * self.stride } else { self.stride / 4 }.clamp(1, LONGEST_STRIDE);
    }
}

/// When to give up a position half way through its moves, which can take long under the plain rules.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    job: &'a Job,
    deadline: Deadline,
}

impl<'a> Watch<'a> {
    /// It looks at the clock only where the pace says that positions are dear.
    pub(super) fn new(job: &'a Job, budget: Budget, pace: &Pace) -> Self {
        Self { job, deadline: if pace.stride == 1 { budget.deadline } else { Deadline::NEVER } }
    }

    #[inline]
    pub(super) fn check(self) -> Result<(), Halt> {
        self.job.check()?;
        if self.deadline.has_passed() { Err(Halt::Limit) } else { Ok(()) }
    }
}

/// Why a question has no answer.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The [`Budget`] is spent.
    Limit,
    /// The positions that this one question was allowed are spent.
    Allowance,
    /// A position repeated, or a line grew too long.
    Endless,
    /// Keys need this shape.
    Misfit(KeyShape),
    /// A live position has no move.
    DeadEnd,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Crew {
    nodes: AtomicU64,
    paused: AtomicBool,
    claims: Vec<AtomicU64>,
    /// A result that took this many positions is news.
    pub(super) newsworthy: u64,
    news: Mutex<Vec<u64>>,
    ranks: Ranks,
}

/// Pauses every thread, even if its own panics.
pub(super) struct PauseOnDrop<'a>(&'a AtomicBool);

impl Drop for PauseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Crew {
    pub(super) fn new(ranks: &Ranks) -> Self {
        Self {
            nodes: AtomicU64::new(0),
            paused: AtomicBool::new(false),
            claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(),
            newsworthy: if ranks.is_alone() { u64::MAX } else { WORTH_SENDING },
            news: Mutex::default(),
            ranks: ranks.clone(),
        }
    }

    /// The positions that this rank's threads have reported.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts positions as visited, takes a thread's news, and says whether to go on.
    pub(super) fn report(
        &self,
        nodes: u64,
        news: &mut Vec<u64>,
        budget: Budget,
        job: &Job,
    ) -> Result<(), Halt> {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if !news.is_empty() {
            lock(&self.news).append(news);
        }
        job.check()?;
        if budget.is_spent(total) { Err(Halt::Limit) } else { Ok(()) }
    }

    pub(super) fn report_results_from(&mut self, nodes: u64) {
        self.newsworthy = self.newsworthy.min(nodes);
    }

    pub(super) fn take_news(&self) -> Vec<u64> {
        std::mem::take(&mut lock(&self.news))
    }

    pub(super) fn pause_on_drop(&self) -> PauseOnDrop<'_> {
        PauseOnDrop(&self.paused)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused.load(Relaxed)
    }

    pub(super) fn resume(&self) {
        self.paused.store(false, Relaxed);
    }

    /// Whether to put off a later move, whose elders took `nodes`, because its hash gives it to another rank.
    #[inline]
    pub(super) fn is_left_to_another_rank(&self, hash: u64, nodes: u64) -> bool {
        nodes >= WORTH_DIVIDING && (hash >> 24) as usize % self.ranks.count != self.ranks.own
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[(hash >> 32) as usize % CLAIMS]
    }

    /// Marks a position as being searched, unless another thread has. A race or a clash of hashes
    /// changes only the order of work.
    #[inline]
    pub(super) fn claim(&self, hash: u64) -> bool {
        let is_free = self.slot(hash).load(Relaxed) != hash | 1;
        if is_free {
            self.slot(hash).store(hash | 1, Relaxed);
        }
        is_free
    }

    #[inline]
    pub(super) fn release(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }
}
