//! What the threads of one search share, apart from its table: when to stop, and who is where.
//!
//! Parallel search is by simplified ABDADA. Every thread searches the same tree. One that finds another
//! already inside a later move puts that move off until last, by when the table usually has the answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread::Thread;
use std::time::Duration;

use super::Limits;
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;

const CLAIMS: usize = 1 << 10;
/// Searches recurse once a ply, and a user's position may be large.
const STACK_BYTES: usize = 64 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(5);
/// How long past its time a search may take to look at each move once.
pub(super) const FIRST_PLY_GRACE: Duration = Duration::from_millis(300);

/// The search ran out of time, was cancelled, or was finished by another thread.
pub(super) struct Stopped;

pub(super) struct Coordinator<'a> {
    job: &'a Job,
    deadline: Deadline,
    most_nodes: u64,
    threads: usize,
    nodes: AtomicU64,
    depth: AtomicU32,
    stopped: AtomicBool,
    /// Whether a thread is watching the clock and the job, and has seen no reason to stop.
    all_clear: AtomicBool,
    claims: Vec<AtomicU64>,
    dead_end: OnceLock<String>,
}

impl<'a> Coordinator<'a> {
    pub(super) fn new(limits: &Limits, deadline: Deadline, job: &'a Job) -> Self {
        Self {
            job,
            deadline,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            threads: limits.threads.unwrap_or_else(rayon::current_num_threads),
            nodes: AtomicU64::new(0),
            depth: AtomicU32::new(0),
            stopped: AtomicBool::new(false),
            all_clear: AtomicBool::new(false),
            claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(),
            dead_end: OnceLock::new(),
        }
    }

    /// Counts positions as visited, and says whether to go on.
    pub(super) fn report(&self, nodes: u64) -> Result<(), Stopped> {
        let spent = self.nodes.fetch_add(nodes, Relaxed) + nodes > self.most_nodes;
        if self.job.advance(nodes).is_err() || spent { Err(Stopped) } else { self.poll() }
    }

    /// Says whether to go on. It is cheap enough to ask before every move, any one of which may be dear.
    #[inline]
    pub(super) fn poll(&self) -> Result<(), Stopped> {
        if self.all_clear.load(Relaxed) { Ok(()) } else { self.look_at(self.deadline) }
    }

    /// Like [`Coordinator::poll`], for the first look at each move of the root.
    pub(super) fn poll_first_ply(&self) -> Result<(), Stopped> {
        self.look_at(self.deadline.extended(FIRST_PLY_GRACE))
    }

    #[cold]
    fn look_at(&self, deadline: Deadline) -> Result<(), Stopped> {
        let must_stop = self.stopped.load(Relaxed) || self.job.check().is_err() || deadline.has_passed();
        if must_stop { Err(Stopped) } else { Ok(()) }
    }

    /// Stops the search at a live position that has no move.
    #[cold]
    pub(super) fn dead_end(&self, position: String) -> Stopped {
        self.dead_end.get_or_init(|| position);
        Stopped
    }

    /// Fails if the search was cancelled, or met broken rules.
    pub(super) fn check(&self) -> Result<()> {
        self.dead_end.get().map_or_else(|| self.job.check(), |position| Err(no_move_error(position)))
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Shows a depth as the job's stage, when the first thread comes to it.
    pub(super) fn begin_depth(&self, depth: u32) {
        if self.depth.fetch_max(depth, Relaxed) < depth {
            self.job.begin(&format!("Searching to depth {depth}, positions"), None);
        }
    }

    /// Marks a branch as being searched until the claim is dropped, unless another thread has.
    /// A clash of hashes changes only the order of work.
    pub(super) fn claim(&self, branch: u64) -> Option<Claim<'_>> {
        let slot = &self.claims[branch as usize % CLAIMS];
        (slot.swap(branch | 1, Relaxed) != branch | 1).then(|| Claim(slot))
    }

    /// Runs `work` on every thread. The first to return stops the others. The calling thread watches the clock.
    ///
    /// The threads are not rayon's, so that a search with a deadline never queues behind a solve.
    pub(super) fn run(&self, work: &(dyn Fn() + Sync)) {
        let watcher = std::thread::current();
        let member = || {
            let _stop_even_on_panic = StopOnDrop { stopped: &self.stopped, watcher: &watcher };
            work();
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, member);
            let members: Vec<_> = (0..self.threads).map(spawn).map_while(Result::ok).collect();
            if members.is_empty() {
                member();
            }
            self.all_clear.store(true, Relaxed);
            while self.look_at(self.deadline).is_ok() {
                std::thread::park_timeout(WATCH_INTERVAL);
            }
            self.all_clear.store(false, Relaxed);
            if let Some(panic) = members.into_iter().find_map(|member| member.join().err()) {
                std::panic::resume_unwind(panic);
            }
        });
    }
}

pub(super) fn no_move_error(position: &str) -> Error {
    Error::BrokenRules(format!("the position {position} is not finished, yet has no move"))
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

struct StopOnDrop<'a> {
    stopped: &'a AtomicBool,
    watcher: &'a Thread,
}

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.stopped.store(true, Relaxed);
        self.watcher.unpark();
    }
}
