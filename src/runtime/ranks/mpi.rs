//! MPI as the transport between ranks.

use std::time::{Duration, Instant};

use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{Request, Scope, scope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};

use super::Exchange;
use crate::error::{Error, Result};

/// MPI counts a message's bytes in 32 bits, so a longer parcel goes as several.
const LONGEST_MESSAGE: usize = 1 << 30;

/// This process's part in an MPI job. Dropping it waits for the other ranks to finish too.
pub(crate) struct Launch {
    _universe: Universe,
    /// The ranks on this machine, which share its cores and memory.
    pub(crate) neighbours: usize,
}

impl Launch {
    pub(crate) fn join() -> Result<Self> {
        let (universe, _) = mpi::initialize_with_threading(Threading::Funneled)
            .ok_or_else(|| Error::invalid("MPI has been started already"))?;
        let neighbours = universe.world().split_shared(0).size() as usize;
        Ok(Self { _universe: universe, neighbours })
    }

    /// Ends every rank, since the others would wait for this one for ever.
    pub(crate) fn abort(&self, status: u8) -> ! {
        // The launcher drops output that it has not yet passed on.
        std::thread::sleep(Duration::from_millis(100));
        SimpleCommunicator::world().abort(status.into())
    }
}

impl Drop for Launch {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.abort(1);
        }
    }
}

/// All the ranks of the job, for as long as the [`Launch`] lasts.
pub(crate) struct World;

impl Exchange for World {
    fn rank(&self) -> usize {
        SimpleCommunicator::world().rank() as usize
    }

    fn ranks(&self) -> usize {
        SimpleCommunicator::world().size() as usize
    }

    fn exchange(&self, mut parcels: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let world = SimpleCommunicator::world();
        let kept = std::mem::take(&mut parcels[self.rank()]);
        let lengths: Vec<u64> = parcels.iter().map(|parcel| parcel.len() as u64).collect();
        let mut incoming = vec![0; lengths.len()];
        scope(|scope| wait(world.immediate_all_to_all_into(scope, &lengths[..], &mut incoming[..])));
        let mut received: Vec<Vec<u8>> =
            incoming.iter().map(|&length: &u64| vec![0; length as usize]).collect();
        scope(|scope| {
            let mut requests = Vec::new();
            for (rank, (room, parcel)) in (0..).zip(received.iter_mut().zip(&parcels)) {
                let peer = world.process_at_rank(rank);
                requests.extend(
                    room.chunks_mut(LONGEST_MESSAGE).map(|part| peer.immediate_receive_into(scope, part)),
                );
                requests.extend(parcel.chunks(LONGEST_MESSAGE).map(|part| peer.immediate_send(scope, part)));
            }
            requests.into_iter().for_each(wait);
        });
        received[self.rank()] = kept;
        Ok(received)
    }
}

/// MPI's own wait spins, which starves a neighbour's threads. This yields, and after a while sleeps.
fn wait<'a, D: ?Sized, S: Scope<'a>>(mut request: Request<'a, D, S>) {
    let began = Instant::now();
    while let Err(pending) = request.test() {
        request = pending;
        if began.elapsed() < Duration::from_millis(5) {
            std::thread::yield_now();
        } else {
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}
