//! What an exact search may spend before it gives up.

use super::Job;
use super::clock::Deadline;
use crate::error::{Error, Result};

/// Limits on time, positions and memory, and the positions visited so far.
pub struct Allowance<'a> {
    pub(crate) job: &'a Job,
    pub(crate) deadline: Deadline,
    pub(crate) most_nodes: u64,
    pub(crate) bytes: u64,
    pub(crate) nodes: u64,
}

/// Why a search has stopped early.
pub(crate) enum Halt {
    Spent,
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl<'a> Allowance<'a> {
    /// As long as it takes, in three quarters of the job's memory.
    pub(crate) fn unlimited(job: &'a Job) -> Self {
        Self { job, deadline: Deadline::default(), most_nodes: u64::MAX, bytes: job.room() / 4 * 3, nodes: 0 }
    }

    /// Counts one position.
    #[inline]
    pub(crate) fn visit(&mut self) -> Result<(), Halt> {
        const BETWEEN_CHECKS: u64 = 64;
        self.nodes += 1;
        if !self.nodes.is_multiple_of(BETWEEN_CHECKS) {
            return Ok(());
        }
        self.job.advance(BETWEEN_CHECKS)?;
        self.check()
    }

    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.job.check()?;
        if self.nodes > self.most_nodes || self.deadline.has_passed() { Err(Halt::Spent) } else { Ok(()) }
    }
}

/// The answer, or `None` if the allowance was spent first.
pub(crate) fn unless_spent<T>(answer: Result<T, Halt>) -> Result<Option<T>> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(Halt::Spent) => Ok(None),
        Err(Halt::Failed(error)) => Err(*error),
    }
}
