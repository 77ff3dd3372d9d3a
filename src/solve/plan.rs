//! Estimates of what a solve will take: a size from the index, a formula or a sample, times rough costs for each position.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::sample::Sample;
use super::{Engine, indexed, sets, size_estimate};
use crate::error::{Error, Result};
use crate::game::capability::{Offered, index_tiers, with_index};
use crate::game::{Game, Key, Size};
use crate::rows::RowGame;
use crate::runtime::Job;
use crate::runtime::checkpoint::WorkFolder;
use crate::runtime::machine::free_disk;
use crate::text::{bytes_text, rough_count};

/// Rough costs on one core, in seconds: of storing and finding one move's key, and of one number
/// of the index on the whole-set path.
const SECONDS_A_MOVE: f64 = 30e-9;
/// What the explored engine spends besides on a move within a tier, to store it and follow it back.
const SECONDS_A_MOVE_WITHIN: f64 = 150e-9;
const SECONDS_A_NUMBER_IN_SETS: f64 = 8e-9;
/// And of building a byte of the tables that a game's set rules use.
const SECONDS_A_TABLE_BYTE: f64 = 20e-9;
/// What a solve needs for arrays when everything streams.
const STREAMING_BYTES: f64 = (16 << 20) as f64;
/// How long random games are played, to learn the cost of a position and the shape of the tiers.
const GLANCE: Duration = Duration::from_millis(2);

/// What a solve is expected to take. Sizes by formula are good to a small factor. Sampled ones are usually
/// within a factor of 5 up to a hundred million positions, and too low beyond that.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The engine that would be used.
    pub engine: Engine,
    /// Positions to solve.
    pub positions: f64,
    /// What the table has an entry for: classes of symmetric live positions, or the numbers of the index or the rows.
    pub classes: f64,
    /// Peak memory on each rank, in bytes. It is above the job's memory only where `least_memory` is.
    pub memory: f64,
    /// The least memory on each rank with which the solve would finish, in bytes.
    pub least_memory: f64,
    /// Disk for the table and the scratch files, in bytes.
    pub disk: f64,
    /// Time on the current threads and ranks.
    pub seconds: f64,
    /// Whether the size comes from a sample of the positions, and not from a formula or an index.
    pub sampled: bool,
}

impl Plan {
    /// Why the solve surely cannot fit the job's memory, or the disk that `table` would be on.
    /// One that merely may not fit is stopped when it runs out, with its work saved.
    pub fn obstacle(&self, table: &Path, job: &Job) -> Option<String> {
        /// A formula for the disk, or for the explored engine's memory, may be too high by this factor.
        const MARGIN: f64 = 3.0;
        let too_much = |need: f64, what: &str, limit: u64, is: &str| {
            let (positions, need, limit) =
                (rough_count(self.positions), bytes_text(need), bytes_text(limit as f64));
            format!(
                "too large to solve: about {positions} positions need about {need} of {what}, and {limit} {is}"
            )
        };
        let margin = if self.engine == Engine::Explored { MARGIN } else { 1.0 };
        let arrays = self.least_memory - job.overhead() as f64;
        if arrays > STREAMING_BYTES && arrays > margin * job.room() as f64 {
            return Some(too_much(self.least_memory, "memory", job.memory(), "may be used"));
        }
        // Work that is under way has some of its disk already.
        let is_under_way = WorkFolder::has_checkpoint(&WorkFolder::path_for(table));
        let free = free_disk(table).filter(|&free| self.disk > MARGIN * free as f64 && !is_under_way)?;
        Some(too_much(self.disk, "disk", free, "are free"))
    }
}

pub(super) fn refuse_if_too_large<G: Game>(
    game: &G,
    engine: Engine,
    root: Option<&G::Position>,
    table: &Path,
    job: &Job,
) -> Result<()> {
    /// A game of fewer classes is not worth the estimate.
    const SMALL: f64 = 1e5;
    let is_worth_it =
        engine != Engine::Explored || (root.is_none() && game.size().is_some_and(|size| size.folded > SMALL));
    let plan = is_worth_it.then(|| estimate(game, engine, root, job)).transpose()?;
    plan.and_then(|plan| plan.obstacle(table, job)).map_or(Ok(()), |reason| Err(Error::TooLarge(reason)))
}

/// What an engine would take on one thread. The two sizes of memory are for arrays, on each rank.
struct Needs {
    /// If there is no cap.
    ample: f64,
    least: f64,
    disk: f64,
    seconds: f64,
}

pub(super) fn estimate<G: Game>(
    game: &G,
    engine: Engine,
    root: Option<&G::Position>,
    job: &Job,
) -> Result<Plan> {
    let (ranks, start) = (job.ranks.count, game.start());
    let rows = (engine == Engine::Swept).then(|| RowGame::of(game)).flatten();
    let (positions, classes, sampled, needs) = if let Some(rows) = rows {
        let (numbers, lifetimes) = (rows.numbering.numbers() as f64, rows.backward().lifetimes);
        let (ample, least) = (lifetimes.ample_bytes as f64, lifetimes.least_bytes as f64);
        let needs = Needs { ample, least, disk: numbers / 12.0, seconds: rows.numbering.seconds() };
        (game.size().map_or(numbers, |size| size.positions), numbers, false, needs)
    } else if engine == Engine::Indexed {
        let tiers = index_tiers(game).unwrap_or_default();
        let number = |position: &G::Position| with_index(game, |index| index.number(position)).unwrap_or(0);
        let needs = sets::solver(game, &tiers).ok().flatten().map_or_else(
            || {
                by_position(
                    &tiers,
                    &Sample::draw(game, &start, &|position| tier_of(&tiers, number(position)), GLANCE),
                    ranks,
                )
            },
            |sets| {
                let tables = Offered::by(game).set_rules.map_or(0, |rules| rules.shape().table_bytes);
                by_sets(total(&tiers), sets.memory(ranks) as f64, tables as f64, ranks)
            },
        );
        (game.size().map_or(total(&tiers), |size| size.positions), total(&tiers), false, needs)
    } else {
        let formula = game.size().filter(|_| root.is_none());
        let root = root.unwrap_or(&start);
        let sample = Sample::draw(game, root, &|position| game.tier(position), GLANCE);
        let size = formula.map_or_else(|| sampled_size(game, root, &sample, job), Ok)?;
        (
            size.positions,
            size.folded,
            formula.is_none(),
            explored(size.folded, game.key(&start).footprint() as f64, &sample, ranks),
        )
    };
    let least = needs.least.max(STREAMING_BYTES.min(needs.ample));
    Ok(Plan {
        engine,
        positions,
        classes,
        memory: needs.ample.min(job.room() as f64).max(least) + job.overhead() as f64,
        least_memory: least + job.overhead() as f64,
        disk: needs.disk,
        seconds: needs.seconds / (rayon::current_num_threads() * ranks) as f64,
        sampled,
    })
}

fn sampled_size<G: Game>(game: &G, root: &G::Position, sample: &Sample, job: &Job) -> Result<Size> {
    let seconds_a_move = sample.seconds_a_position / sample.branching.max(1.0);
    let folded = size_estimate::classes(game, root, seconds_a_move, job)?;
    Ok(Size { positions: folded, folded })
}

fn total(tiers: &[u64]) -> f64 {
    tiers.iter().map(|&count| count as f64).sum()
}

fn tier_of(tiers: &[u64], mut number: u64) -> u32 {
    tiers.iter().take_while(|&&count| number.checked_sub(count).map(|rest| number = rest).is_some()).count()
        as u32
}

fn by_sets(numbers: f64, least: f64, table_bytes: f64, ranks: usize) -> Needs {
    let notes = numbers / 8.0;
    Needs {
        ample: least + notes / ranks as f64,
        least,
        disk: numbers / 16.0,
        seconds: numbers * SECONDS_A_NUMBER_IN_SETS + table_bytes * SECONDS_A_TABLE_BYTE,
    }
}

fn by_position(tiers: &[u64], sample: &Sample, ranks: usize) -> Needs {
    let cyclic = sample.tiers_with_moves_within.iter().filter_map(|&tier| tiers.get(tier as usize));
    let least = indexed::cycle_memory(cyclic.copied().max().unwrap_or(0), ranks) as f64;
    let seconds = total(tiers) * (sample.seconds_a_position + sample.branching * SECONDS_A_MOVE) / 2.0;
    Needs {
        ample: 2.0 * total(tiers) / ranks as f64 + least / 3.0,
        least,
        disk: total(tiers) / 4.0 + least / 6.0,
        seconds,
    }
}

fn explored(classes: f64, key_bytes: f64, sample: &Sample, ranks: usize) -> Needs {
    // Sizes rise and fall like a bell, whose top is about four times its mean.
    let largest = classes * (4.0 / sample.tiers.len().max(1) as f64).min(1.0);
    let within = if sample.tiers_with_moves_within.is_empty() { 0.0 } else { sample.branching };
    let ample = largest * (2.0 * key_bytes + 6.0).max(4.0 + 3.0 * within) / ranks as f64;
    Needs {
        ample,
        least: if within > 0.0 { ample } else { 0.0 },
        disk: classes * (1.0 + key_bytes / 4.0) + largest * 8.0 * within,
        seconds: classes
            * (2.0 * (sample.seconds_a_position + sample.branching * SECONDS_A_MOVE)
                + within * SECONDS_A_MOVE_WITHIN),
    }
}
