//! The chores of a long proof, which the calling thread does between positions: showing progress,
//! saving results, and trading them with other ranks.
//!
//! Every rank runs the whole proof with a table of its own. They leave different moves to each other
//! (see [`Crew::is_left_to_another_rank`]), and a hundred times a second each sends all others its *news*: the
//! results that took much work. The same news, appended to a journal, is all that a proof needs to resume.

use std::time::Duration;

use super::crew::{Crew, Halt};
use super::journal::Journal;
use super::key_shape::KeyShape;
use super::news;
use super::score::{Score, question};
use super::table::Table;
use crate::error::Result;
use crate::runtime::Job;
use crate::runtime::clock::Instant;
use crate::runtime::ranks::garbled;

const TRADE_EVERY: Duration = Duration::from_millis(10);
const SHOW_EVERY: Duration = Duration::from_millis(200);
const BRANCHES_SHOWN: usize = 6;

pub(super) struct Keeper {
    job: Job,
    pub(super) journal: Option<Journal>,
    /// The goal of the question in hand.
    pub(super) goal: Score,
    traded: Instant,
    shown: Instant,
    /// Whether the first rank has said that the work is over.
    pub(super) is_dismissed: bool,
}

impl Keeper {
    pub(super) fn new(job: &Job) -> Self {
        let now = Instant::now();
        Self { job: job.clone(), journal: None, goal: 1, traded: now, shown: now, is_dismissed: false }
    }

    /// Does whichever chores are due. Collective, though ranks need not call it equally often.
    pub(super) fn do_chores(
        &mut self,
        table: &Table,
        shape: KeyShape,
        crew: &Crew,
        branches: impl FnOnce() -> Vec<(u32, u32)>,
    ) -> Result<(), Halt> {
        let now = Instant::now();
        if now >= self.shown + SHOW_EVERY {
            self.shown = now;
            let branches = branches().into_iter().take(BRANCHES_SHOWN);
            let shares: String = branches.map(|(refuted, moves)| format!(" {refuted}/{moves}")).collect();
            let refuted = if shares.is_empty() { shares } else { format!(", refuted{shares}") };
            self.job.begin(&format!("{}{refuted}, positions", question(self.goal)), None);
            self.job.advance(crew.nodes())?;
        }
        if now >= self.traded + TRADE_EVERY && !self.is_dismissed {
            self.trade(table, shape, crew, false)?;
            self.traded = Instant::now();
        }
        if self.is_dismissed { Err(Halt::Limit) } else { Ok(()) }
    }

    fn trade(&mut self, table: &Table, shape: KeyShape, crew: &Crew, is_over: bool) -> Result<()> {
        let mut parcel = news::encode(shape, &crew.take_news());
        parcel.push(is_over.into());
        for (rank, parcel) in self.job.ranks.gather_bytes(parcel)?.iter().enumerate() {
            let (&is_over, parcel) = parcel.split_last().ok_or_else(garbled)?;
            let (their_shape, records) = news::decode(parcel).ok_or_else(garbled)?;
            self.is_dismissed |= rank == 0 && is_over == 1;
            if their_shape == shape {
                if rank != self.job.ranks.own {
                    news::store(&records, shape, table);
                }
                self.journal.iter_mut().for_each(|journal| journal.add(shape, &records, &self.job));
            }
        }
        Ok(())
    }

    /// Ends the work on every rank: the first says so, and the others trade until they hear it. Collective.
    pub(super) fn dismiss(&mut self, table: &Table, shape: KeyShape, crew: &Crew) -> Result<()> {
        while !self.is_dismissed {
            self.trade(table, shape, crew, true)?;
        }
        Ok(())
    }

    /// Adds the last news to the journal, without the other ranks.
    pub(super) fn save(&mut self, shape: KeyShape, crew: &Crew) {
        if let Some(mut journal) = self.journal.take() {
            journal.add(shape, &crew.take_news(), &self.job);
            journal.keep(&self.job);
        }
    }
}
