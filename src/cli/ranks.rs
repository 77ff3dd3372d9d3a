//! The command as one rank of an MPI job.

use crate::error::Result;
use crate::runtime::Job;
#[cfg(feature = "mpi")]
use crate::runtime::ranks::mpi::{Launch, World};

/// What the launchers of MPICH, Open MPI and Slurm set. Without one, MPI is not even started.
const LAUNCHER_VARIABLES: [&str; 4] = ["PMI_RANK", "PMI_ID", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"];

fn is_launched() -> bool {
    LAUNCHER_VARIABLES.iter().any(|name| std::env::var_os(name).is_some())
}

/// How this process was started.
pub(super) struct Launcher {
    #[cfg(feature = "mpi")]
    launch: Option<Launch>,
}

#[cfg(feature = "mpi")]
impl Launcher {
    /// Joins the MPI job, if a launcher started this process.
    pub(super) fn join() -> Result<Self> {
        Ok(Self { launch: is_launched().then(Launch::join).transpose()? })
    }

    /// The ranks on this machine.
    pub(super) fn neighbours(&self) -> usize {
        self.launch.as_ref().map_or(1, |launch| launch.neighbours)
    }

    pub(super) fn enlist(&self, job: Job) -> Job {
        if self.launch.is_some() { job.among(std::sync::Arc::new(World)) } else { job }
    }

    /// Says why this rank has failed, and ends the others too.
    pub(super) fn fail(&self, status: u8, explain: impl FnOnce()) {
        use crate::runtime::ranks::Exchange;
        let among_others = self.launch.as_ref().filter(|_| World.ranks() > 1);
        if among_others.is_some() && World.rank() > 0 {
            // Where all ranks have failed alike, the first ends this one before it repeats the message.
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        explain();
        among_others.inspect(|launch| launch.abort(status));
    }
}

#[cfg(not(feature = "mpi"))]
impl Launcher {
    pub(super) fn join() -> Result<Self> {
        Ok(Self {})
    }

    pub(super) fn neighbours(&self) -> usize {
        1
    }

    pub(super) fn enlist(&self, job: Job) -> Job {
        if is_launched() {
            job.note(
                "This build lacks the cargo feature `mpi`, so each rank does all the work by itself.".into(),
            );
        }
        job
    }

    pub(super) fn fail(&self, _status: u8, explain: impl FnOnce()) {
        explain();
    }
}
