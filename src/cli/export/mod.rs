//! `retrograde export`

mod destination;
mod format;
mod workbook;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::context::{Context, PositionOptions};
use super::output::output_error;
use crate::analysis::{MOST_STRATEGY_POSITIONS, Row, Selection, Strategy, data_set, strategy};
use crate::error::{Error, Result};
use crate::text::grouped;
use destination::Destination;
use format::Format;
use workbook::Sheet;

const COLUMNS: [&str; 6] = ["position", "to_move", "value", "remoteness", "grundy", "best_moves"];

/// Write labelled positions as a data set, or a winning strategy
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers
    game: String,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: jsonl with --json, else what the file's extension names, else csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write this many positions, drawn at random, and not all
    #[arg(long, value_name = "ROWS", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Give each remoteness an equal share of the sample
    #[arg(long, requires = "sample")]
    balanced: bool,
    /// The same seed draws the same sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Write a winning strategy as JSON, from the start or from --moves or --position
    #[arg(long, conflicts_with_all = ["format", "sample"])]
    strategy: bool,
    #[command(flatten)]
    at: PositionOptions,
}

#[derive(Serialize)]
struct StrategyFile<'a> {
    game: &'a str,
    #[serde(flatten)]
    strategy: &'a Strategy,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if self.at.is_given() && !self.strategy {
            return Err(Error::invalid(
                "--moves and --position need --strategy; for a data set from a position, \
                 solve from there with --out FILE and export that file",
            ));
        }
        let path = self.out.as_deref().filter(|path| *path != Path::new("-"));
        let format = self.format(context.json)?;
        if format == Format::Xlsx && path.is_none() && io::stdout().is_terminal() {
            return Err(Error::invalid("a workbook is not text, so name a file for it with --out"));
        }
        let failed = |source| match path {
            Some(path) => Error::file("write", path)(source),
            None => output_error(source),
        };
        let mut output = Destination::open(path).map_err(failed)?;
        let (game, solution, root) = context.solved_at(&self.game, &self.at)?;
        if output.replaces(solution.path()) {
            return Err(Error::invalid("--out names the table that is being exported"));
        }
        let summary = if self.strategy {
            let strategy = context.work(|job| strategy(&solution, &root, MOST_STRATEGY_POSITIONS, job))?;
            write_json(&mut output.stream, &StrategyFile { game: game.name(), strategy: &strategy })
                .map_err(failed)?;
            let positions = grouped(strategy.positions.len());
            format!(
                "Wrote a win for the {} in {positions} positions, symmetric ones counted once.",
                strategy.winner
            )
        } else {
            let most_rows = solution.stored_positions().min(self.sample.unwrap_or(u64::MAX));
            if format == Format::Xlsx && most_rows > workbook::MOST_ROWS {
                return Err(Error::TooLarge(format!(
                    "a workbook holds {} rows, and the table has {} entries; take a --sample, or write CSV",
                    grouped(workbook::MOST_ROWS),
                    grouped(solution.stored_positions())
                )));
            }
            let rows = context.work(|job| {
                let export = |write: &mut dyn FnMut(Row) -> io::Result<()>| {
                    data_set(&solution, self.selection(), job, &mut |row| write(row).map_err(failed))
                };
                write_rows(format, &mut output.stream, export, failed)
            })?;
            let short = self.sample.is_some_and(|asked| rows < asked).then_some(", which is all there are");
            format!(
                "Wrote {} rows{}. A row is one live position, standing for all that are symmetric to it. The table holds {}.",
                grouped(rows),
                short.unwrap_or_default(),
                solution.coverage()
            )
        };
        output.finish().map_err(failed)?;
        context.note(&summary);
        Ok(())
    }

    fn selection(&self) -> Selection {
        match self.sample {
            None => Selection::All,
            Some(rows) if self.balanced => Selection::Balanced { rows, seed: self.seed },
            Some(rows) => Selection::Sample { rows, seed: self.seed },
        }
    }

    fn format(&self, json: bool) -> Result<Format> {
        if let Some(chosen) = self.format {
            return Ok(chosen);
        }
        match self.out.as_deref().map_or(Ok(None), Format::named_by) {
            Err(_) | Ok(Some(Format::Csv | Format::Tsv | Format::Xlsx)) if self.strategy => {
                Err(Error::invalid("a strategy is written as JSON, so name the file *.json"))
            }
            Ok(None | Some(Format::Csv | Format::Tsv)) if json => Ok(Format::Jsonl),
            named => Ok(named?.unwrap_or(Format::Csv)),
        }
    }
}

/// Writes the rows that `export` hands over, and says how many there were.
fn write_rows(
    format: Format,
    stream: &mut impl Write,
    export: impl FnOnce(&mut dyn FnMut(Row) -> io::Result<()>) -> Result<u64>,
    failed: impl Fn(io::Error) -> Error + Copy,
) -> Result<u64> {
    match format {
        Format::Jsonl => export(&mut |row| write_json(stream, &row)),
        Format::Xlsx => {
            let mut sheet = Sheet::begin(stream).map_err(failed)?;
            let rows = export(&mut |row| sheet.add(&row))?;
            sheet.finish().map(|()| rows).map_err(failed)
        }
        Format::Csv | Format::Tsv => {
            let delimiter = if format == Format::Tsv { b'\t' } else { b',' };
            let mut csv = csv::WriterBuilder::new().delimiter(delimiter).from_writer(stream);
            csv.write_record(COLUMNS).map_err(io_error).map_err(failed)?;
            let rows = export(&mut |row| csv.write_record(cells(row)).map_err(io_error))?;
            csv.flush().map(|()| rows).map_err(failed)
        }
    }
}

fn cells(row: Row) -> [String; 6] {
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        row.position,
        (row.to_move.index() + 1).to_string(),
        row.value.name().to_owned(),
        number(row.value.remoteness()),
        number(row.grundy),
        row.best_moves.join(" "),
    ]
}

fn write_json(stream: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *stream, value)?;
    writeln!(stream)
}

/// The library's own conversion would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(source) => source,
        other => io::Error::other(format!("{other:?}")),
    }
}
