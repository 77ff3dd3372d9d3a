//! Any game's positions, ply by ply.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::CountOptions;
use crate::enumerate::{Enumeration, PlyCounts, Walk};
use crate::error::{Error, Result};
use crate::registry::AnyGame;
use crate::report::{Cell, Plot, Report, Table};
use crate::runtime::Job;
use crate::solve::{Engine, SolveOptions};

/// The default of [`CountOptions::most_visits`].
const MOST_VISITS: u64 = 2_000_000_000;
/// A sweep passes this many numbers in less time than one position takes to visit.
const NUMBERS_A_VISIT: f64 = 25.0;

/// Of a game too large to walk, plies are counted until about this many moves have been tried.
const OPENING_MOVES: f64 = 1e6;

/// The positions that play reaches, by the ply at which it first does.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Reached {
    /// The root, which is ply 0.
    pub position: String,
    /// Whether every reachable position was counted.
    pub complete: bool,
    /// The sums over the plies asked for, or `None` if the game is too large for them.
    #[serde(flatten, serialize_with = "fields_or_nulls")]
    pub total: Option<PlyCounts>,
    /// The symmetries that make a class, in words.
    pub symmetry: String,
    /// The plies that were counted, from 0.
    pub plies: Vec<PlyCounts>,
    #[serde(skip)]
    is_start: bool,
}

fn fields_or_nulls<S: Serializer>(total: &Option<PlyCounts>, serializer: S) -> Result<S::Ok, S::Error> {
    let fields = json!(total.unwrap_or_default());
    let fields = fields.as_object().into_iter().flatten();
    serializer.collect_map(fields.map(|(name, count)| (name, total.map(|_| count))))
}

impl Reached {
    pub(super) fn count(game: &AnyGame, options: &CountOptions, job: &Job) -> Result<Self> {
        let (root, most_plies) = (options.position.as_ref(), options.plies);
        let limit = options.most_visits.unwrap_or(MOST_VISITS);
        let start = game.start_position();
        let elsewhere = root.filter(|root| game.identity(root) != game.identity(&start));
        let root = elsewhere.unwrap_or(&start);
        let walk = |most_plies: Option<u32>| {
            let most_visits = most_plies.is_none().then_some(limit);
            game.enumerate_with(root, Walk { most_plies, most_visits, ..Walk::default() }, job)
        };
        let solving = SolveOptions {
            root: elsewhere.cloned(),
            engine: Some(Engine::Explored),
            ..SolveOptions::default()
        };
        let sweeps = || -> Result<Option<Enumeration>> {
            let whole = SolveOptions::default();
            let may_sweep =
                most_plies.is_none() && elsewhere.is_none() && game.engine(&whole)? == Engine::Swept;
            match may_sweep && game.plan(&whole, job)?.classes <= limit as f64 * NUMBERS_A_VISIT {
                true => Ok(unless_too_large(game.enumerate_by_sweeps(true, None, job))?.flatten()),
                false => Ok(None),
            }
        };
        let asked = if let Some(swept) = sweeps()? {
            Some(swept)
        } else if most_plies.is_some() {
            Some(walk(most_plies)?)
        } else if game.plan(&solving, job)?.classes <= limit as f64 {
            unless_too_large(walk(None))?
        } else {
            None
        };
        let is_as_asked = asked.is_some();
        let found = asked.map_or_else(|| opening(&|plies| walk(Some(plies))), Ok)?;
        let total = found.total();
        let unnamed = if total.live == total.live_classes { "none" } else { "the game's own symmetries" };
        Ok(Self {
            position: game.write_position(root),
            complete: !found.is_cut_short,
            total: (is_as_asked || !found.is_cut_short).then_some(total),
            symmetry: game.symmetry_in_words().unwrap_or(unnamed.into()),
            plies: found.plies,
            is_start: elsewhere.is_none(),
        })
    }

    pub(super) fn describe(&self, report: &mut Report) {
        let root = if self.is_start { "the start".to_owned() } else { format!("`{}`", self.position) };
        let last = self.plies.len().saturating_sub(1);
        let extent = match (self.complete, self.total) {
            (true, _) => format!("These are all the positions reachable from {root}."),
            (false, Some(_)) => {
                format!("These are the positions within {last} plies of {root}; the game goes on.")
            }
            (false, None) => format!(
                "The whole game is too large to walk unasked, so these are only the positions \
                 within {last} plies of {root}. `--plies` sets how far to go."
            ),
        };
        report.section("Positions").paragraph(format!(
            "{extent} A position is a board and the player to move. Symmetric positions are counted separately, \
             except in classes. Symmetry: {}.",
            self.symmetry
        ));
        if let Some(total) = self.total {
            let mut table = Table::new(["count", "number", "includes"]);
            for ((name, includes), number) in FIGURES.into_iter().zip(figures(total)) {
                table.row([name.into(), number, includes.into()]);
            }
            report.table(table);
        }
        let mut table = Table::new(["ply"].into_iter().chain(FIGURES.map(|(name, _)| name)))
            .saved_as("plies", "Positions, classes and moves by ply");
        for (ply, &counts) in self.plies.iter().enumerate() {
            table.row([ply.into()].into_iter().chain(figures(counts)));
        }
        report.section("By the ply at which a position is first reached").table(table);
    }

    pub(super) fn illustrate(&self, report: &mut Report) {
        let plot = Plot::stacked_bars("plies", "Ply", "Positions")
            .series("live", self.points(|ply| ply.live))
            .series("finished", self.points(|ply| ply.finished));
        report.plot(plot.caption("Positions by the fewest plies in which play can reach them."));
    }

    pub(super) fn compared(variants: &[(&str, &Self)], columns: usize) -> Plot {
        let empty = Plot::bars("plies", "Ply", "Live positions").caption(
            "Live positions by the fewest plies in which play can reach them, as far as they were counted.",
        );
        let with =
            |plot: Plot, (name, reached): &(&str, &Self)| plot.series(name, reached.points(|ply| ply.live));
        variants.iter().fold(empty, with).in_panels(columns)
    }

    fn points(&self, figure: fn(&PlyCounts) -> u128) -> impl Iterator<Item = (f64, f64)> {
        self.plies.iter().enumerate().map(move |(ply, counts)| (ply as f64, figure(counts) as f64))
    }
}

const FIGURES: [(&str, &str); 6] = [
    ("live", "positions in which the game goes on"),
    ("finished", "positions in which it is over"),
    ("live_classes", "live positions, symmetric ones counted once"),
    ("finished_classes", "finished positions, symmetric ones counted once"),
    ("moves", "the legal moves of the live positions"),
    ("live_moves", "of those, the moves that lead to a live position"),
];

fn figures(counts: PlyCounts) -> [Cell; 6] {
    let PlyCounts { live, finished, live_classes, finished_classes, moves, live_moves } = counts;
    [live, finished, live_classes, finished_classes, moves, live_moves].map(Cell::from)
}

fn unless_too_large<T>(walked: Result<T>) -> Result<Option<T>> {
    match walked {
        Err(Error::TooLarge(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// As many plies as are quick to count. Each walk is a ply longer, and costs several times the last.
fn opening(walk: &dyn Fn(u32) -> Result<Enumeration>) -> Result<Enumeration> {
    let (mut found, mut tried) = (walk(0)?, 0.0);
    loop {
        let total = found.total();
        tried += total.live_classes as f64 * total.moves as f64 / total.live.max(1) as f64;
        if !found.is_cut_short || tried > OPENING_MOVES {
            return Ok(found);
        }
        match unless_too_large(walk(found.plies.len() as u32))? {
            Some(deeper) if deeper.plies.len() > found.plies.len() => found = deeper,
            Some(whole) => return Ok(whole),
            None => return Ok(found),
        }
    }
}
