//! The beginning and the end of a long proof.

use std::path::Path;

use super::journal::{Journal, WORTH_SAVING};
use super::news;
use super::session::Session;
use crate::error::{Error, Result};
use crate::runtime::ranks::garbled;

impl Session<'_> {
    /// Takes in what the file holds of the proof that `identity` names, and saves results there from now on. Collective.
    pub(crate) fn resume(&mut self, path: &Path, identity: &str) -> Result<()> {
        let (job, mut records_read) = (self.job.clone(), 0);
        let purpose = (identity.to_owned(), path.file_name().map(|name| name.to_string_lossy().into_owned()));
        if job.ranks.gather(purpose.clone())?.iter().any(|other| *other != purpose) {
            let source =
                std::io::Error::other("every rank must ask for the same proof, with the same program");
            return Err(Error::Io { action: "work with the other ranks".into(), source });
        }
        self.crew.report_results_from(WORTH_SAVING);
        // An empty frame ends the journal.
        let mut share = |frame: Vec<u8>| {
            let frame = job.ranks.gather_bytes(frame)?.swap_remove(0);
            if !frame.is_empty() {
                let (shape, records) = news::decode(&frame).ok_or_else(garbled)?;
                if shape != self.shape {
                    self.reshape(shape);
                }
                records_read += (records.len() / (shape.words + 1)) as u64;
                while self.table.comfortable_load().is_some_and(|load| load < 2 * records_read) {
                    self.table.grow();
                }
                news::store(&records, shape, &self.table);
            }
            job.check().map(|()| !frame.is_empty())
        };
        if !job.ranks.is_first() {
            while share(Vec::new())? {}
            return Ok(());
        }
        let mut journal = Journal::new(path, identity);
        journal.replay(&job, &mut |frame| share(frame).map(drop))?;
        share(Vec::new())?;
        self.keeper.journal = Some(journal);
        Ok(())
    }

    /// Lets the other ranks go. Collective.
    pub(crate) fn dismiss_ranks(&mut self) -> Result<()> {
        self.keeper.dismiss(&self.table, self.shape, &self.crew)
    }

    /// Removes the journal, which is otherwise kept when the session is dropped.
    pub(crate) fn discard_journal(&mut self) {
        self.keeper.journal.take().into_iter().for_each(Journal::discard);
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.keeper.save(self.shape, &self.crew);
    }
}
