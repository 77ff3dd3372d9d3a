//! Positions with the exact value of every move, from a table or by search, and those as arrays.

mod encoding;
mod exact;
mod planes;
mod played;
mod survey;

use rayon::prelude::*;

use super::data_set::{Selection, select};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::probe::{Probe, Solution};
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::text::grouped;
pub use encoding::{Encoding, Field};
pub use played::Played;
use survey::Survey;

/// Positions are labelled in parallel this many at a time from a table, and for each thread by search.
const LOOKED_UP_AT_ONCE: usize = 2048;
const SEARCHED_AT_ONCE: usize = 8;

/// Some positions of a game, to be labelled.
///
/// ```
/// use retrograde::analysis::{DataSet, Played};
///
/// let game = retrograde::games::built_in().game("mnk")?;
/// let mut values = Vec::new();
/// DataSet::played(&game, None, Played::new(5)).label(
///     &retrograde::Job::new(),
///     |_, probe| Ok(probe.value),
///     |some| Ok(values.extend(some)),
/// )?;
/// assert_eq!(values.len(), 5);
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Clone)]
pub struct DataSet {
    game: AnyGame,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Table(Solution, Selection),
    Played(Option<Solution>, Played),
    Listed(Option<Solution>, Vec<AnyPosition>),
}

/// What [`DataSet::label`] did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labelled {
    /// The positions that it labelled.
    pub rows: u64,
    /// Those that it left out, as their search passed its limit.
    pub unsettled: u64,
}

impl DataSet {
    /// Positions of the game's table.
    pub fn of_table(game: &AnyGame, table: &Solution, selection: Selection) -> Self {
        Self { game: game.clone(), origin: Origin::Table(table.clone(), selection) }
    }

    /// Positions from random games. What no table holds is labelled by exact search.
    pub fn played(game: &AnyGame, table: Option<&Solution>, played: Played) -> Self {
        Self { game: game.clone(), origin: Origin::Played(table.cloned(), played) }
    }

    /// These positions, in order. What no table holds is labelled by exact search, however long that takes.
    pub fn listed(game: &AnyGame, table: Option<&Solution>, positions: Vec<AnyPosition>) -> Self {
        Self { game: game.clone(), origin: Origin::Listed(table.cloned(), positions) }
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The table that labels it, if any does.
    pub fn table(&self) -> Option<&Solution> {
        match &self.origin {
            Origin::Table(table, _) => Some(table),
            Origin::Played(table, _) | Origin::Listed(table, _) => table.as_ref(),
        }
    }

    /// A number of rows that it cannot pass.
    pub fn most_rows(&self) -> u64 {
        match &self.origin {
            Origin::Table(table, Selection::All) => table.stored_positions(),
            Origin::Table(table, Selection::Sample { rows, .. } | Selection::Balanced { rows, .. }) => {
                table.stored_positions().min(*rows)
            }
            Origin::Played(_, played) => played.rows,
            Origin::Listed(_, positions) => positions.len() as u64,
        }
    }

    /// Labels every position, converts it on any thread, and gives `write` the results in order, some at a time.
    pub fn label<T: Send>(
        &self,
        job: &Job,
        convert: impl Fn(&AnyPosition, Probe) -> Result<T> + Sync,
        mut write: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<Labelled> {
        let resident = self.with_resident_table(job);
        let source = resident.as_ref().unwrap_or(self);
        let table = source.table();
        let played = if let Origin::Played(_, played) = &self.origin { Some(played) } else { None };
        let (mut done, wanted) = (Labelled::default(), self.most_rows());
        let at_once = table.map_or(SEARCHED_AT_ONCE * rayon::current_num_threads(), |_| LOOKED_UP_AT_ONCE);
        // `None` for an unsettled position, and within that for one that is not wanted.
        let row = |position: &AnyPosition| {
            let probe = exact::probe(&self.game, table, position, played.map(|played| played.nodes), job)?;
            let is_wanted = |probe: &Probe| played.is_none_or(|played| played.takes(probe));
            let keep = |probe| is_wanted(&probe).then(|| convert(position, probe)).transpose();
            probe.map(keep).transpose()
        };
        source.positions(job, &mut |mut positions| {
            while !positions.is_empty() && done.rows < wanted {
                let count =
                    positions.len().min(at_once).min((wanted - done.rows).try_into().unwrap_or(at_once));
                let some = positions.split_off(..count).unwrap_or_default();
                let mut rows = Vec::with_capacity(count);
                for found in some.par_iter().map(row).collect::<Result<Vec<_>>>()? {
                    done.unsettled += u64::from(found.is_none());
                    rows.extend(found.flatten());
                }
                done.rows += rows.len() as u64;
                self.refuse_if_hopeless(done)?;
                if !matches!(self.origin, Origin::Table(..)) {
                    job.begin("Labelling", Some(wanted));
                    job.advance(done.rows)?;
                }
                write(rows)?;
            }
            Ok(done.rows < wanted)
        })?;
        Ok(done)
    }

    /// A sample with more rows than the table has blocks would decode each block many times through a small cache.
    fn with_resident_table(&self, job: &Job) -> Option<Self> {
        let Origin::Table(table, selection) = &self.origin else { return None };
        let is_large_sample = *selection != Selection::All && self.most_rows() > table.block_count();
        let table = is_large_sample.then(|| table.resident(job))??;
        Some(Self::of_table(&self.game, &table, *selection))
    }

    fn refuse_if_hopeless(&self, done: Labelled) -> Result<()> {
        match self.origin {
            Origin::Played(_, played) if done.unsettled >= 32 + 20 * done.rows => {
                Err(Error::TooLarge(format!(
                    "{} positions of {} could not be settled in {} nodes each, and only {} could; take positions \
                 after more plies, or allow more nodes",
                    grouped(done.unsettled),
                    self.game.name(),
                    grouped(played.nodes),
                    grouped(done.rows),
                )))
            }
            _ => Ok(()),
        }
    }

    /// Gives `visit` every position that may become a row. It says whether it wants more.
    fn positions(&self, job: &Job, visit: &mut dyn FnMut(&[AnyPosition]) -> Result<bool>) -> Result<()> {
        match &self.origin {
            Origin::Table(table, selection) => {
                select(table, *selection, job, &mut |some| visit(some).map(drop))
            }
            Origin::Played(_, played) => played.draw(&self.game, job, visit),
            Origin::Listed(_, positions) => visit(positions).map(drop),
        }
    }

    /// The planes and moves that its arrays need. They are those met in some fixed random games, and in the rows.
    ///
    /// If those games have long stopped showing anything new, a large data set's rows are not read
    /// for this, unless it is to be `thorough`.
    pub fn encoding(&self, thorough: bool, job: &Job) -> Result<Encoding> {
        const ROWS_ALWAYS_READ: u64 = 20_000;
        let mut survey = Survey::new(&self.game);
        let is_settled = survey.play(job)?;
        let mut add = |positions: &[AnyPosition]| survey.add(positions, job).map(|()| true);
        match &self.origin {
            Origin::Played(..) if is_settled && !thorough => {}
            Origin::Table(table, _) if is_settled && !thorough && self.most_rows() > ROWS_ALWAYS_READ => {
                // An index holds positions that play never reaches.
                let sample = Selection::Sample { rows: ROWS_ALWAYS_READ, seed: 0 };
                select(table, sample, job, &mut |some| add(some).map(drop))?;
            }
            _ => self.positions(job, &mut add)?,
        }
        survey.finish()
    }
}
