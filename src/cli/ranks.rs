//! The command as one rank of an MPI job.

use crate::error::Result;
use crate::runtime::Job;
#[cfg(feature = "mpi")]
use crate::runtime::ranks::mpi::{Launch, World};

/// How many processes a launcher says that it has started: Slurm's `srun`, and those of MPICH, Open MPI and MVAPICH.
fn launched_processes() -> usize {
    let number = |name: &str| std::env::var(name).ok()?.parse::<usize>().ok();
    let counts =
        ["SLURM_STEP_NUM_TASKS", "PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE"].map(number);
    // Some launchers tell a process only its own number.
    let own = ["PMI_RANK", "PMI_ID", "PMIX_RANK"].map(|name| number(name).map(|rank| rank.saturating_add(1)));
    counts.into_iter().chain(own).flatten().max().unwrap_or(1)
}

/// What to tell the user if a launcher has started several processes, and `job` has not met the others.
pub(super) fn lone_process_warning(job: &Job) -> Option<String> {
    let remedy = match cfg!(feature = "mpi") {
        true => {
            "MPI did not connect them; use `srun --mpi=pmi2`, or the `mpiexec` of the MPI that this program was built with"
        }
        false => "This build lacks the cargo feature `mpi`",
    };
    (job.ranks.is_alone() && launched_processes() > 1).then(|| {
        format!("warning: this is one of several launched processes, and each will do all the work by itself. {remedy}.")
    })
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
        let names = ["PMI_RANK", "PMI_ID", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"];
        let is_launched = names.iter().any(|name| std::env::var_os(name).is_some());
        Ok(Self { launch: is_launched.then(Launch::join).transpose()? })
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
        job
    }

    pub(super) fn fail(&self, _status: u8, explain: impl FnOnce()) {
        explain();
    }
}
