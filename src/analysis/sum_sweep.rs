//! A sweep of a game whose positions fall into parts. It adds their Grundy values, and makes no table.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::{GrundySequence, Variants};
use crate::error::{Error, Result};
use crate::game::Player;
use crate::registry::AnyGame;
use crate::report::{Cell, Table};
use crate::runtime::Job;
use crate::runtime::clock::Instant;
use crate::search::{Limits, Part};
use crate::sums::HeapValues;
use crate::text::duration_text;

/// The Grundy values of several variants.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SumSweep {
    /// A row for each variant, in order.
    pub results: Vec<SumRow>,
    /// The sequences among them.
    pub sequences: Vec<GrundySequence>,
}

/// One variant of a [`SumSweep`]. In JSON it has the fields of a [`SweepRow`](super::SweepRow), null where they
/// need a table, and also `move` and `parts`.
#[derive(Debug)]
#[non_exhaustive]
pub struct SumRow {
    /// The variant's name.
    pub game: String,
    /// Its value, or why it was not found.
    pub result: Result<Summed>,
    label: String,
}

/// What the start of a variant adds up to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summed {
    /// Its Grundy value.
    pub grundy: u32,
    /// Who wins with best play.
    pub winner: Player,
    /// A first move that wins, if there is one.
    pub winning_move: Option<String>,
    /// Its parts.
    pub parts: Vec<Part>,
    /// How long it took.
    pub seconds: f64,
}

impl Summed {
    fn value_name(&self) -> &'static str {
        if self.grundy == 0 { "loss" } else { "win" }
    }
}

impl Serialize for SumRow {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = match &self.result {
            Err(error) => json!({ "game": self.game, "error": error.to_string() }),
            Ok(summed) => json!({
                "game": self.game, "value": summed.value_name(), "remoteness": null, "score": null,
                "grundy": summed.grundy, "winner": summed.winner, "table": null, "stored_positions": null,
                "bytes": null, "seconds": summed.seconds, "openings": null, "balance": null,
                "move": summed.winning_move, "parts": summed.parts,
            }),
        };
        fields.serialize(serializer)
    }
}

/// Whether [`sweep_sums`] suits the variants better than tables do: all have parts, and not all say that they are
/// small. Tables of small ones cost little, and also give the remoteness.
pub fn are_best_summed(variants: &Variants) -> Result<bool> {
    let mut are_small = true;
    for game in variants.members()?.filter_map(|member| member.game.ok()) {
        if !game.has_parts() {
            return Ok(false);
        }
        are_small &= is_known_to_be_small(&game);
    }
    Ok(!are_small)
}

/// Whether a game says that its table would take only seconds to solve.
pub(crate) fn is_known_to_be_small(game: &AnyGame) -> bool {
    const FEW_POSITIONS: f64 = (1 << 23) as f64;
    game.stated_size().is_some_and(|size| size.folded <= FEW_POSITIONS)
}

/// Finds each variant's Grundy value by sums. One that takes longer than `skip_over`, or that cannot be
/// solved so, has the reason in its row, and the others go on.
pub fn sweep_sums(variants: &Variants, skip_over: Option<Duration>, job: &Job) -> Result<SumSweep> {
    let variants = variants.clone().listed()?;
    let (mut heaps, mut results) = (HeapValues::default(), Vec::new());
    for member in variants.members()? {
        job.begin(&format!("solving the parts of {}", member.name), None);
        let result = member.game.and_then(|game| add_up(&game, &mut heaps, skip_over, job));
        job.check()?;
        results.push(SumRow { game: member.name, result, label: member.label });
    }
    let values =
        results.iter().map(|row| (row.label.as_str(), row.result.as_ref().ok().map(|summed| summed.grundy)));
    Ok(SumSweep { sequences: GrundySequence::among(values), results })
}

fn add_up(game: &AnyGame, heaps: &mut HeapValues, time: Option<Duration>, job: &Job) -> Result<Summed> {
    if !game.has_parts() {
        return Err(Error::invalid("its positions do not fall into parts"));
    }
    let (start, began) = (game.start_position(), Instant::now());
    let sum =
        game.add_parts(&start, false, heaps, &mut Limits { time, ..Limits::default() }.allowance(job))?;
    let seconds = began.elapsed().as_millis() as f64 / 1e3;
    let sum = sum.ok_or_else(|| {
        Error::TooLarge(format!("skipped: it was stopped after {}", duration_text(seconds)))
    })?;
    let mover = game.player_to_move(&start);
    Ok(Summed {
        grundy: sum.grundy,
        winner: if sum.grundy == 0 { mover.opponent() } else { mover },
        winning_move: sum.winning_move.map(|winning| winning.text),
        parts: sum.parts,
        seconds,
    })
}

impl SumSweep {
    /// The rows for people: each variant by the options that change.
    pub fn overview(&self) -> Table {
        let header = ["variant", "winner", "value", "grundy", "winning move", "parts", "time", "not solved"];
        let shown = header.len() - usize::from(self.results.iter().all(|row| row.result.is_ok()));
        let mut table = Table::new(header.into_iter().take(shown));
        for row in &self.results {
            let cells: Vec<Cell> = match &row.result {
                Ok(summed) => vec![
                    ["first", "second"][summed.winner.index()].into(),
                    summed.value_name().into(),
                    summed.grundy.into(),
                    summed.winning_move.clone().into(),
                    Part::list_text(&summed.parts).into(),
                    duration_text(summed.seconds).into(),
                ],
                Err(error) => std::iter::repeat_n(Cell::Empty, 6).chain([error.to_string().into()]).collect(),
            };
            table.row(std::iter::once(row.label.as_str().into()).chain(cells));
        }
        table
    }

    /// The rows for a spreadsheet: the columns of [`Sweep::table`](super::Sweep::table), and then `move`.
    pub fn table(&self) -> Table {
        let mut table = Table::new(super::sweep::COLUMNS.into_iter().chain(["move"]));
        for row in &self.results {
            let summed = row.result.as_ref().ok();
            table.row([
                row.game.as_str().into(),
                summed.map(Summed::value_name).into(),
                Cell::Empty,
                summed.map(|summed| summed.grundy).into(),
                summed.map(|summed| summed.winner.index() + 1).into(),
                Cell::Empty,
                Cell::Empty,
                summed.map(|summed| summed.seconds).into(),
                Cell::Empty,
                row.result.as_ref().err().map(Error::to_string).into(),
                summed.and_then(|summed| summed.winning_move.clone()).into(),
            ]);
        }
        table
    }
}
