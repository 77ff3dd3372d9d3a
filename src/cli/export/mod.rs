//! `retrograde export`

mod destination;
mod file;
mod format;
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod workbook;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::context::{Context, PositionOptions};
use crate::analysis::{DataSet, MOST_STRATEGY_POSITIONS, Played, Selection, Strategy, strategy};
use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::text::grouped;
pub use file::DataSetFile;
use format::Format;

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
    /// Draw the sample from random games, and label it by exact search if there is no table. Nothing is solved
    #[arg(long, requires = "sample", conflicts_with = "balanced")]
    played: bool,
    /// With --played, take only positions after at least this many plies
    #[arg(long, value_name = "PLIES", default_value_t = 0, requires = "played", value_parser = clap::value_parser!(u32).range(..=100_000))]
    after: u32,
    /// With --played, leave out a position whose search visits more positions than this
    #[arg(long, value_name = "N", default_value_t = Played::USUAL_NODES, requires = "played", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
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
        let file = DataSetFile::open(path, self.format(context.json)?)?;
        let summary = match self.sample {
            Some(rows) if self.played => self.write_played(context, file, rows)?,
            _ if self.strategy => self.write_strategy(context, file)?,
            _ => self.write_table(context, file)?,
        };
        context.note(&summary);
        Ok(())
    }

    fn write_strategy(&self, context: &Context, file: DataSetFile) -> Result<String> {
        let (game, solution, root) = context.solved_at(&self.game, &self.at)?;
        spare(&solution, &file)?;
        let strategy = context.work(|job| strategy(&solution, &root, MOST_STRATEGY_POSITIONS, job))?;
        file.write_json(&StrategyFile { game: game.name(), strategy: &strategy })?;
        let (winner, positions) = (strategy.winner, grouped(strategy.positions.len()));
        Ok(format!("Wrote a win for the {winner} in {positions} positions, symmetric ones counted once."))
    }

    fn write_table(&self, context: &Context, file: DataSetFile) -> Result<String> {
        let (game, solution, _) = context.solved_at(&self.game, &self.at).map_err(|error| match error {
            Error::TooLarge(reason) => Error::TooLarge(format!(
                "{}\n\nWith --played --sample ROWS, `export` needs no table: it labels positions of random games by search.",
                reason.trim_end()
            )),
            other => other,
        })?;
        spare(&solution, &file)?;
        let data = DataSet::of_table(&game, &solution, self.selection());
        let rows = context.work(|job| file.write(&data, None, job))?.rows;
        let short = self.sample.is_some_and(|asked| rows < asked).then_some(", which is all there are");
        Ok(format!(
            "Wrote {} rows{}. A row is one live position, standing for all that are symmetric to it. The table holds {}.",
            grouped(rows),
            short.unwrap_or_default(),
            solution.coverage()
        ))
    }

    fn write_played(&self, context: &Context, file: DataSetFile, rows: u64) -> Result<String> {
        let (game, table) = context.saved(&self.game)?;
        table.iter().try_for_each(|table| spare(table, &file))?;
        let played = Played { seed: self.seed, after: self.after, nodes: self.nodes, ..Played::new(rows) };
        let data = DataSet::played(&game, table.map(|table| table.within(&context.job)).as_ref(), played);
        let done = context.work(|job| file.write(&data, None, job))?;
        let short = if done.rows < rows { ", which is all that they gave" } else { "" };
        let mut summary =
            format!("Wrote {} rows from random games{short}. No two are symmetric.", grouped(done.rows));
        if done.unsettled > 0 {
            summary += &format!(
                " Search could not settle another {} within --nodes {}, so the rows lean towards easy positions.",
                grouped(done.unsettled),
                self.nodes
            );
        }
        Ok(summary)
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
            Err(_) | Ok(Some(Format::Csv | Format::Tsv | Format::Xlsx | Format::Npz | Format::Parquet))
                if self.strategy =>
            {
                Err(Error::invalid("a strategy is written as JSON, so name the file *.json"))
            }
            Ok(None | Some(Format::Csv | Format::Tsv)) if json => Ok(Format::Jsonl),
            named => Ok(named?.unwrap_or(Format::Csv)),
        }
    }
}

fn spare(table: &Solution, file: &DataSetFile) -> Result<()> {
    if file.replaces(table) {
        Err(Error::invalid("--out names the table that is being exported"))
    } else {
        Ok(())
    }
}
