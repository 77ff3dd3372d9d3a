//! What every command shares: its options, its games, its tables and its job.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use clap::Args;
use serde::Serialize;

use super::ranks::{Launcher, lone_process_warning};
use super::{output, progress};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::registry::{AnyGame, Registry};
use crate::report::Report;
use crate::runtime::Job;
use crate::runtime::memory::tighten_the_allocator;
use crate::store::Store;
use crate::text::quoted;

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct SharedOptions {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Print no progress or notes
    #[arg(long, short, global = true)]
    quiet: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Memory to use, such as 512M or 4G [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// The folder of saved tables [default: the per-user cache]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
}

/// A lone `K`, `M`, `G` or `T` is a binary unit, as it is to `ulimit`, Docker and Slurm.
fn parse_memory(text: &str) -> Result<u64, String> {
    /// No one means fewer bytes than the program itself takes.
    const PROGRAM_BYTES: u64 = 10 << 20;
    let binary = text.to_ascii_lowercase().ends_with(['k', 'm', 'g', 't']);
    let size = if binary { format!("{text}iB") } else { text.to_owned() };
    match size.parse::<bytesize::ByteSize>() {
        Ok(size) if (1..PROGRAM_BYTES).contains(&size.as_u64()) && text.trim().parse::<u64>().is_ok() => Err(
            format!("it has no unit, so it would mean bytes; write a size such as {0}M or {0}G", text.trim()),
        ),
        Ok(size) if size.as_u64() > 0 => Ok(size.as_u64()),
        _ => Err(format!("{} is not a size such as 512M or 4G", quoted(text))),
    }
}

/// The `--moves` and `--position` of a command.
#[derive(Args)]
pub(super) struct PositionOptions {
    /// The moves played, with spaces or commas between them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub(super) moves: Option<String>,
    /// A position in the game's notation; any --moves are played from it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) position: Option<String>,
}

impl PositionOptions {
    pub(super) fn is_given(&self) -> bool {
        self.moves.is_some() || self.position.is_some()
    }

    /// Where the moves are played from.
    pub(super) fn origin(&self, game: &AnyGame) -> Result<AnyPosition> {
        self.position.as_deref().map_or_else(|| Ok(game.start_position()), |text| game.read_position(text))
    }

    /// The position asked for, which is the start by default.
    pub(super) fn resolve(&self, game: &AnyGame) -> Result<AnyPosition> {
        let origin = self.origin(game)?;
        let mut played = game.read_moves(&origin, self.moves.as_deref().unwrap_or_default())?;
        Ok(played.pop().map_or(origin, |last| last.after))
    }
}

/// How many calls of [`Context::work`] are under way.
static WORKING: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Context {
    pub(super) registry: Registry,
    pub(super) store: Store,
    pub(super) json: bool,
    quiet: bool,
    /// Only the first rank prints.
    pub(super) is_silent: bool,
    pub(super) job: Job,
    warned: Mutex<HashSet<String>>,
}

impl Context {
    /// With `is_shared`, the job is done together with the other ranks.
    pub(super) fn new(
        registry: Registry,
        options: SharedOptions,
        launcher: &Launcher,
        is_shared: bool,
    ) -> Result<Self> {
        let neighbours = if is_shared { launcher.neighbours() } else { 1 };
        let fair_share = (neighbours > 1)
            .then(|| (cores_of_this_rank(neighbours), Job::new().memory() / neighbours as u64));
        if let Some(threads) = options.threads.map(usize::from).or(fair_share.map(|(threads, _)| threads)) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
            pool.map_err(|error| Error::TooLarge(format!("cannot start {threads} threads: {error}")))?;
        }
        let store = options.tables.map_or_else(Store::per_user, Store::new);
        let memory = options.memory.or(fair_share.map(|(_, memory)| memory));
        memory.into_iter().for_each(tighten_the_allocator);
        let job = launcher
            .enlist(memory.map_or_else(Job::new, Job::with_memory).with_scratch_folder(store.folder()));
        lone_process_warning(&job).inspect(|warning| output::message(warning));
        stop_on_interrupt(job.clone());
        let is_silent = !job.ranks.is_first();
        let job = if is_shared { job } else { job.alone() };
        Ok(Self {
            registry,
            store,
            json: options.json,
            quiet: options.quiet || is_silent,
            is_silent,
            job,
            warned: Mutex::default(),
        })
    }

    /// Does long work, with progress shown and Ctrl-C cancelling it.
    pub(super) fn work<T>(&self, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        self.job.begin("", None);
        WORKING.fetch_add(1, SeqCst);
        let result =
            if self.quiet { work(&self.job) } else { progress::watch(&self.job, || work(&self.job)) };
        WORKING.fetch_sub(1, SeqCst);
        self.job.take_notes().iter().for_each(|note| self.note(note));
        self.job.check().and(result)
    }

    #[cfg(feature = "server")]
    pub(super) fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Says something on standard error, unless `--quiet`.
    pub(super) fn note(&self, text: &str) {
        if !self.quiet {
            output::message(text);
        }
    }

    /// Says, once, what was assumed in reading a game's options. It bears on the answer, so `--quiet` does not hide it.
    pub(super) fn warn_of(&self, game: &AnyGame) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        for warning in
            game.warnings().iter().filter(|&warning| !self.is_silent && warned.insert(warning.clone()))
        {
            output::message(&format!("warning: {warning}."));
        }
    }

    /// Prints a result: as JSON with `--json`, and otherwise as `readable` words it.
    pub(super) fn show(&self, result: &impl Serialize, readable: impl FnOnce() -> String) -> Result<()> {
        output::print(&if self.json { output::json_text(result)? } else { readable() })
    }

    /// Prints a result or its overview, and writes its full report to `out` if that is given. The figures
    /// are shown even if the files cannot be written, and the files written even if the pipe is closed.
    pub(super) fn show_report(
        &self,
        result: &impl Serialize,
        overview: Report,
        out: Option<&Path>,
        report: impl FnOnce() -> Report,
    ) -> Result<()> {
        let shown = self.show(result, || overview.text(output::filled));
        if let Some(folder) = out {
            let page = self.work(|job| report().write_as_job(folder, job))?;
            self.note(&format!("Wrote {}", page.display()));
        }
        shown
    }
}

/// A launcher may have bound this rank to some of the machine's cores. If not, the ranks there share them.
fn cores_of_this_rank(neighbours: usize) -> usize {
    let usable = std::thread::available_parallelism().map_or(1, usize::from);
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    usable.min(system.cpus().len().max(usable) / neighbours).max(1)
}

/// Ctrl-C cancels work in hand, so that it can clean up. At any other time, or a second time, it exits.
fn stop_on_interrupt(job: Job) {
    // This fails only where the embedding program has a handler of its own, which then stands.
    let _ = ctrlc::set_handler(move || {
        if WORKING.load(SeqCst) == 0 || job.check().is_err() {
            std::process::exit(130);
        }
        job.cancel();
    });
}
