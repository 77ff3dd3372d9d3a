//! Labelled positions from a table, as a stream of rows.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::game::{AnyPosition, Key, Player, Value};
use crate::probe::{Probe, Solution};
use crate::runtime::Job;

/// Rows are labelled in parallel this many at a time.
const BATCH: usize = 4096;
/// What a sample takes of memory for each row, at most.
const BYTES_PER_SAMPLED_ROW: u64 = 256;

/// Which positions a data set holds. Each is live, and stands for all that are symmetric to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Every position that [`Solution::positions_in`] gives, in the table's order.
    All,
    /// This many of them, or all if there are fewer, drawn uniformly without repeats, in random order.
    Sample {
        /// How many.
        rows: u64,
        /// The same seed draws the same rows from the same table.
        seed: u64,
    },
    /// A sample with an equal share for each remoteness, and one for draws. A remoteness that has
    /// too few positions gives them all, and the others make up the number.
    Balanced {
        /// How many.
        rows: u64,
        /// The same seed draws the same rows from the same table.
        seed: u64,
    },
}

/// A position with its labels.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The position in the game's notation.
    pub position: String,
    /// Whose turn it is.
    pub to_move: Player,
    /// The result of best play for that player.
    #[serde(flatten)]
    pub value: Value,
    /// The Grundy value, where the game has them.
    pub grundy: Option<u32>,
    /// Every move that keeps the score, or in a game that has none, both the value and the remoteness.
    pub best_moves: Vec<String>,
    /// The margin, in a scored game.
    pub score: Option<i32>,
}

/// Gives `write` each row of a data set, and returns how many there were.
pub fn data_set(
    solution: &Solution,
    selection: Selection,
    job: &Job,
    write: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<u64> {
    let mut written = 0;
    let mut label = |positions: &[AnyPosition]| {
        let row = |position| job.check().and_then(|()| solution.probe(position)).map(Row::from);
        written += positions.len() as u64;
        positions.par_iter().map(row).collect::<Result<Vec<_>>>()?.into_iter().try_for_each(&mut *write)
    };
    select(solution, selection, job, &mut label)?;
    Ok(written)
}

/// Gives `label` the positions of a data set, some at a time.
pub(super) fn select(
    solution: &Solution,
    selection: Selection,
    job: &Job,
    label: &mut dyn FnMut(&[AnyPosition]) -> Result<()>,
) -> Result<()> {
    let entries = solution.listed_entries(job)?;
    if let Selection::Sample { rows, .. } | Selection::Balanced { rows, .. } = selection {
        let bytes = rows.min(entries).saturating_mul(BYTES_PER_SAMPLED_ROW);
        job.require_memory(bytes, "a sample of that size")?;
    }
    match selection {
        Selection::All => {
            job.begin("Exporting", Some(solution.block_count()));
            for block in 0..solution.block_count() {
                let positions = solution.positions_in(block)?.into_iter().map(|(position, _)| position);
                label(&positions.collect::<Vec<_>>())?;
                job.advance(1)?;
            }
        }
        Selection::Sample { rows, seed } => {
            let mut drawn = shuffled(entries, seed);
            let mut wanted = rows;
            job.begin("Exporting", Some(rows.min(entries)));
            loop {
                let batch: Vec<u64> = drawn.by_ref().take(wanted.min(BATCH as u64) as usize).collect();
                if batch.is_empty() {
                    break;
                }
                // An index has gaps, and numbers finished positions too.
                let live =
                    batch.into_par_iter().filter_map(|entry| solution.listed_position(entry).transpose());
                let positions = live.collect::<Result<Vec<_>>>()?;
                label(&positions)?;
                wanted -= positions.len() as u64;
                job.advance(positions.len() as u64)?;
            }
        }
        Selection::Balanced { rows, seed } => {
            let positions = balanced(solution, usize::try_from(rows).unwrap_or(usize::MAX), seed, job)?;
            job.begin("Exporting", Some(positions.len() as u64));
            for batch in positions.chunks(BATCH) {
                label(batch)?;
                job.advance(batch.len() as u64)?;
            }
        }
    }
    Ok(())
}

impl From<Probe> for Row {
    fn from(probe: Probe) -> Self {
        let best_moves = probe.best_moves().map(|valued| valued.text.clone()).collect();
        Self {
            position: probe.position,
            to_move: probe.to_move,
            value: probe.value,
            grundy: probe.grundy,
            best_moves,
            score: probe.score,
        }
    }
}

/// The numbers below `count` in random order: a Fisher–Yates shuffle that stores only what has moved.
fn shuffled(count: u64, seed: u64) -> impl Iterator<Item = u64> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut moved = HashMap::new();
    (0..count).map(move |front| {
        let drawn = random.u64(front..count);
        let displaced = moved.remove(&front).unwrap_or(front);
        if drawn == front { displaced } else { moved.insert(drawn, displaced).unwrap_or(drawn) }
    })
}

/// The positions of one remoteness that have drawn the lowest tickets so far.
type Stratum = BTreeMap<u64, AnyPosition>;

/// Reads the whole table once. Whenever the sample is too large, the fullest stratum gives a position
/// back, and from then on takes only lower tickets.
fn balanced(solution: &Solution, rows: usize, seed: u64, job: &Job) -> Result<Vec<AnyPosition>> {
    let mut strata: BTreeMap<Option<u32>, Stratum> = BTreeMap::new();
    let mut given_back: HashMap<Option<u32>, u64> = HashMap::new();
    let mut held = 0;
    job.begin("Sampling", Some(solution.block_count()));
    let blocks: Vec<u64> = (0..solution.block_count()).collect();
    for blocks in blocks.chunks(4 * rayon::current_num_threads()) {
        let draw = |&block: &u64| {
            let numbered = (block << 24..).zip(solution.positions_in(block)?);
            // Mixing is one to one, so no two tickets are equal.
            let drawn = numbered.map(|(number, (position, found))| {
                (found.value.remoteness(), (seed.mix() ^ number).mix(), position)
            });
            let kept = drawn.filter(|(remoteness, ticket, _)| {
                given_back.get(remoteness).is_none_or(|last| ticket < last)
            });
            job.advance(1).map(|()| kept.collect::<Vec<_>>())
        };
        for (remoteness, ticket, position) in
            blocks.par_iter().map(draw).collect::<Result<Vec<_>>>()?.into_iter().flatten()
        {
            strata.entry(remoteness).or_default().insert(ticket, position);
            held += 1;
        }
        while held > rows {
            let fullest = strata.iter_mut().max_by_key(|(_, stratum)| stratum.len());
            given_back
                .extend(fullest.and_then(|(remoteness, stratum)| Some((*remoteness, stratum.pop_last()?.0))));
            held -= 1;
        }
    }
    let mut positions: Vec<AnyPosition> = strata.into_values().flat_map(BTreeMap::into_values).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut positions);
    Ok(positions)
}
