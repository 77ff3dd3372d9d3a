//! Chunks of bytes that wait for their turn: in memory while there is room, and then compressed on disk.
//!
//! Whatever a long job has finished with for now goes here, which is how it keeps within its memory.
//! A checkpoint is little more than the depot's list, once every chunk is on disk.

mod volumes;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
pub(crate) use volumes::Life;
use volumes::{Filed, Volumes};

use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::memory::give_back;
use crate::runtime::parallel::{self, lock};

/// The memory that a chunk's entry takes.
const ENTRY_BYTES: u64 = 160;

/// A note's tier and label, or [`TICKETS`] and a ticket.
type Name = (u64, u64);
const TICKETS: u64 = u64::MAX;

/// Gets a chunk back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ticket(u64);

#[derive(Clone)]
enum Chunk {
    Held(Arc<Vec<u8>>, Life),
    Filed(Filed),
}

#[derive(Default)]
struct Ledger {
    chunks: BTreeMap<Name, Chunk>,
    held: u64,
    /// The memory that the job is using outside the depot.
    reserved: u64,
    tickets: u64,
    /// Chunks that the other ranks have not been told of.
    unshared: Vec<Name>,
}

impl Ledger {
    fn remove(&mut self, name: Name) {
        if let Some(Chunk::Held(bytes, _)) = self.chunks.remove(&name) {
            self.held -= bytes.capacity() as u64;
        }
    }

    fn used(&self) -> u64 {
        self.reserved.saturating_add(self.held + ENTRY_BYTES * self.chunks.len() as u64)
    }
}

/// A depot's chunks, as a checkpoint lists them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Inventory(Vec<(Name, Filed)>);

/// Where a [`WholeSets`](crate::game::WholeSets) solver keeps notes on the tiers that it has solved.
///
/// Notes are in memory while there is room, go to disk when there is not, and are part of every checkpoint.
pub struct Depot {
    ledger: Mutex<Ledger>,
    volumes: Volumes,
    job: Job,
}

impl Depot {
    /// Keeps a note of at most 128 MiB on a tier, in place of any with this label.
    pub fn keep(&self, tier: usize, label: u64, bytes: Arc<Vec<u8>>) -> Result<()> {
        self.store((tier as u64, label), bytes, Life::Long)
    }

    /// A note, if there is one.
    pub fn recall(&self, tier: usize, label: u64) -> Result<Option<Arc<Vec<u8>>>> {
        let chunk = lock(&self.ledger).chunks.get(&(tier as u64, label)).cloned();
        chunk.map(|chunk| self.open(chunk)).transpose()
    }

    /// Drops all notes on a tier.
    pub fn forget(&self, tier: usize) {
        let ledger = &mut *lock(&self.ledger);
        let names = ledger.chunks.range((tier as u64, 0)..=(tier as u64, u64::MAX)).map(|(&name, _)| name);
        names.collect::<Vec<_>>().into_iter().for_each(|name| ledger.remove(name));
    }

    /// Says how much memory is about to be used outside the depot, which sends notes to disk to leave that free.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        let excess = {
            let ledger = &mut *lock(&self.ledger);
            ledger.reserved = bytes;
            // Somewhat more goes than must, or a growing job would be back at once.
            ledger
                .used()
                .checked_sub(self.job.room())
                .map_or(0, |excess| ledger.held.min(excess + ledger.held / 4))
        };
        self.file(excess)
    }
}

impl Depot {
    /// One for a solve, whose files in `folder` outlast it and serve all ranks.
    pub(crate) fn lasting(folder: &Path, Inventory(filed): Inventory, job: &Job) -> Self {
        let tickets =
            filed.iter().filter(|((group, _), _)| *group == TICKETS).map(|((_, ticket), _)| *ticket);
        let tickets = tickets.max().map_or(0, |last| (last % (1 << 62)) / job.ranks.count as u64 + 1);
        let chunks = filed.into_iter().map(|(name, filed)| (name, Chunk::Filed(filed))).collect();
        let ledger = Mutex::new(Ledger { chunks, tickets, ..Ledger::default() });
        Self { ledger, volumes: Volumes::new(folder, true), job: job.clone() }
    }

    /// One for this process alone, which leaves nothing behind however it ends.
    pub(crate) fn passing(job: &Job) -> Self {
        Self {
            ledger: Mutex::default(),
            volumes: Volumes::new(&job.scratch_folder(), false),
            job: job.alone(),
        }
    }

    pub(crate) fn job(&self) -> &Job {
        &self.job
    }

    pub(crate) fn put(&self, bytes: Vec<u8>, life: Life) -> Result<Ticket> {
        let ticket = {
            let (ledger, ranks) = (&mut *lock(&self.ledger), &self.job.ranks);
            ledger.tickets += 1;
            (ledger.tickets - 1) * ranks.count as u64 + ranks.own as u64
        };
        // A copy has no spare capacity.
        let bytes = if bytes.capacity() > bytes.len() { bytes.as_slice().to_vec() } else { bytes };
        self.store((TICKETS, ticket), Arc::new(bytes), life).map(|()| Ticket(ticket))
    }

    pub(crate) fn get(&self, Ticket(ticket): Ticket) -> Result<Arc<Vec<u8>>> {
        let chunk = lock(&self.ledger).chunks.get(&(TICKETS, ticket)).cloned();
        self.open(chunk.ok_or_else(|| self.damaged())?)
    }

    pub(crate) fn discard(&self, Ticket(ticket): Ticket) {
        lock(&self.ledger).remove((TICKETS, ticket));
    }

    /// The error for a chunk that is not what its keeper wrote.
    pub(crate) fn damaged(&self) -> Error {
        Error::file("read a scratch file in", self.volumes.folder())(volumes::damaged())
    }

    fn open(&self, chunk: Chunk) -> Result<Arc<Vec<u8>>> {
        match chunk {
            Chunk::Held(bytes, _) => Ok(bytes),
            Chunk::Filed(filed) => self.volumes.read(&filed).map(Arc::new),
        }
    }

    fn store(&self, name: Name, bytes: Arc<Vec<u8>>, life: Life) -> Result<()> {
        let size = bytes.capacity() as u64;
        let fits = lock(&self.ledger).used().saturating_add(size) <= self.job.room();
        let chunk =
            if fits { Chunk::Held(bytes, life) } else { Chunk::Filed(self.volumes.write(&bytes, life)?) };
        let ledger = &mut *lock(&self.ledger);
        ledger.remove(name);
        ledger.held += if fits { size } else { 0 };
        ledger.chunks.insert(name, chunk);
        ledger.unshared.extend((!self.job.ranks.is_alone()).then_some(name));
        Ok(())
    }

    /// Sends at least this many of the held bytes to disk.
    fn file(&self, bytes: u64) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        let (mut leaving, mut total) = (Vec::new(), 0);
        for (&name, chunk) in &lock(&self.ledger).chunks {
            if let (Chunk::Held(held, _), true) = (chunk, total < bytes) {
                total += held.capacity() as u64;
                leaving.push(name);
            }
        }
        parallel::each(leaving.len(), 1, &|run| {
            let name = leaving[run.start];
            let Some(Chunk::Held(held, life)) = lock(&self.ledger).chunks.get(&name).cloned() else {
                return Ok(());
            };
            let filed = self.volumes.write(&held, life)?;
            let ledger = &mut *lock(&self.ledger);
            ledger.remove(name);
            ledger.chunks.insert(name, Chunk::Filed(filed));
            self.job.check()
        })?;
        give_back(total);
        Ok(())
    }

    /// Puts every chunk on disk, where every rank can get it. Collective.
    pub(crate) fn publish(&self) -> Result<()> {
        self.file(u64::MAX)?;
        self.volumes.close()?;
        let names = std::mem::take(&mut lock(&self.ledger).unshared);
        let news = self.job.ranks.gather(self.inventory_of(names))?;
        let chunks =
            news.into_iter().flat_map(|news| news.0).map(|(name, filed)| (name, Chunk::Filed(filed)));
        lock(&self.ledger).chunks.extend(chunks);
        Ok(())
    }

    fn inventory_of(&self, names: Vec<Name>) -> Inventory {
        let ledger = lock(&self.ledger);
        let filed = |name| match ledger.chunks.get(&name)? {
            Chunk::Filed(filed) => Some((name, filed.clone())),
            Chunk::Held(..) => None,
        };
        Inventory(names.into_iter().filter_map(filed).collect())
    }

    /// The chunks that are on disk.
    pub(crate) fn inventory(&self) -> Inventory {
        let names = lock(&self.ledger).chunks.keys().copied().collect();
        self.inventory_of(names)
    }
}

impl Inventory {
    /// Whether every chunk is in `folder`, and passes its checksum.
    pub(crate) fn is_sound(&self, folder: &Path, job: &Job) -> Result<bool> {
        let volumes = Volumes::new(folder, true);
        let sound = parallel::map(self.0.len(), 256, &|run| {
            job.check().map(|()| self.0[run].iter().all(|(_, filed)| volumes.is_sound(filed)))
        })?;
        Ok(!sound.contains(&false))
    }

    /// Removes the scratch files in `folder` that hold none of these chunks.
    pub(crate) fn remove_the_rest(&self, folder: &Path) {
        Volumes::new(folder, true).keep_only(self.0.iter().map(|(_, filed)| filed));
    }
}
