//! Several processes at work on one solve.
//!
//! Each process is a *rank*, as in MPI. The engines are written for any number of them, and one machine is the case of one. All that
//! passes between ranks goes through [`Exchange::exchange`]. A function that uses it is *collective*:
//! every rank must call it, in the same order, on the thread that began the solve.

#[cfg(all(feature = "mpi", not(target_family = "wasm")))]
pub(crate) mod mpi;
mod shares;

use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use shares::Shares;

use crate::error::{Error, Result};
use crate::runtime::bytes::{Bytes, put_piece};

/// The transport between the ranks of a solve. The cargo feature `mpi` has one for MPI.
pub trait Exchange: Send + Sync {
    /// This rank's number, from 0.
    fn rank(&self) -> usize;

    /// How many ranks there are.
    fn ranks(&self) -> usize;

    /// Sends each rank its parcel, and waits for one from each. Both lists are by rank.
    fn exchange(&self, parcels: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>>;
}

/// The ranks of a job, as one of them sees it.
#[derive(Clone)]
pub(crate) struct Ranks {
    transport: Option<Arc<dyn Exchange>>,
    pub(crate) own: usize,
    pub(crate) count: usize,
}

/// What one task has for each rank.
pub(crate) type Mail = Vec<Vec<u8>>;

impl Default for Ranks {
    fn default() -> Self {
        Self { transport: None, own: 0, count: 1 }
    }
}

impl std::fmt::Debug for Ranks {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "rank {} of {}", self.own, self.count)
    }
}

/// The error for a message that cannot be read.
pub(crate) fn garbled() -> Error {
    let source = io::Error::other("a message is malformed; do all ranks run the same program?");
    Error::Io { action: "work with the other ranks".into(), source }
}

impl Ranks {
    pub(crate) fn new(transport: Arc<dyn Exchange>) -> Self {
        let (own, count) = (transport.rank(), transport.ranks());
        Self { transport: (count > 1).then_some(transport), own, count }
    }

    pub(crate) fn is_alone(&self) -> bool {
        super::IS_BROWSER || self.count == 1
    }

    /// The first rank writes the table and the checkpoints.
    pub(crate) fn is_first(&self) -> bool {
        super::IS_BROWSER || self.own == 0
    }

    pub(crate) fn empty_mail(&self) -> Mail {
        vec![Vec::new(); self.count]
    }

    fn exchange(&self, parcels: Mail) -> Result<Mail> {
        match &self.transport {
            Some(transport) => transport.exchange(parcels),
            None => Ok(parcels),
        }
    }

    /// Every rank's bytes, on every rank.
    pub(crate) fn gather_bytes(&self, bytes: Vec<u8>) -> Result<Mail> {
        self.exchange(vec![bytes; self.count])
    }

    /// Every rank's value, on every rank.
    pub(crate) fn gather<T: Serialize + DeserializeOwned>(&self, value: T) -> Result<Vec<T>> {
        if self.is_alone() {
            return Ok(vec![value]);
        }
        let bytes = postcard::to_stdvec(&value).map_err(|_| garbled())?;
        self.gather_bytes(bytes)?
            .iter()
            .map(|bytes| postcard::from_bytes(bytes).map_err(|_| garbled()))
            .collect()
    }

    /// What the first rank finds, on every rank.
    pub(crate) fn first_finds<T: Serialize + DeserializeOwned>(
        &self,
        find: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let found = self.is_first().then(find).transpose()?;
        self.gather(found)?.swap_remove(0).ok_or_else(garbled)
    }

    pub(crate) fn most(&self, number: u64) -> Result<u64> {
        Ok(self.gather(number)?.into_iter().fold(0, u64::max))
    }

    pub(crate) fn least(&self, number: u64) -> Result<u64> {
        Ok(self.gather(number)?.into_iter().fold(u64::MAX, u64::min))
    }

    pub(crate) fn any(&self, holds: bool) -> Result<bool> {
        Ok(self.most(holds.into())? == 1)
    }

    /// Sends the tasks' mail, and gives the pieces that each rank had for this one.
    fn post(&self, tasks: Vec<Mail>) -> Result<Vec<Vec<Vec<u8>>>> {
        let (mut parcels, mut kept) = (self.empty_mail(), Vec::new());
        for (rank, piece) in tasks.into_iter().flat_map(|mail| mail.into_iter().enumerate()) {
            if rank == self.own { kept.push(piece) } else { put_piece(&mut parcels[rank], &piece) }
        }
        let opened =
            |parcel: Vec<u8>| Some(Bytes(&parcel).pieces()?.into_iter().map(<[u8]>::to_vec).collect());
        let mut pieces: Vec<Vec<Vec<u8>>> =
            self.exchange(parcels)?.into_iter().map(opened).collect::<Option<_>>().ok_or_else(garbled)?;
        pieces[self.own] = kept;
        Ok(pieces)
    }

    /// Sends the tasks' mail, and gives the pieces for this rank. They stay apart, so threads can share them.
    pub(crate) fn deliver(&self, tasks: Vec<Mail>) -> Result<Vec<Vec<u8>>> {
        Ok(self.post(tasks)?.into_iter().flatten().filter(|piece| !piece.is_empty()).collect())
    }

    /// Sends the tasks' questions, has `answer` turn each piece for this rank into one of answers,
    /// and gives the answers in the shape of the questions.
    pub(crate) fn ask(
        &self,
        questions: Vec<Mail>,
        answer: &dyn Fn(Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>>,
    ) -> Result<Vec<Mail>> {
        let tasks = questions.len();
        let asked = self.post(questions)?;
        let counts: Vec<usize> = asked.iter().map(Vec::len).collect();
        let mut answers = answer(asked.into_iter().flatten().collect())?.into_iter();
        let mut replies = vec![self.empty_mail(); counts.iter().copied().fold(0, usize::max)];
        for (rank, count) in counts.into_iter().enumerate() {
            replies.iter_mut().zip(answers.by_ref().take(count)).for_each(|(mail, piece)| mail[rank] = piece);
        }
        let mut by_rank: Vec<_> = self.post(replies)?.into_iter().map(Vec::into_iter).collect();
        let next_task = |_| by_rank.iter_mut().map(Iterator::next).collect::<Option<Mail>>();
        (0..tasks).map(next_task).collect::<Option<_>>().ok_or_else(garbled)
    }
}
