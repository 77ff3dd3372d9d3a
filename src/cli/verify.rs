//! `retrograde verify`

use clap::Args;
use serde_json::json;

use super::context::Context;
use crate::error::Result;
use crate::text::grouped;

/// Check a table's bytes, then recheck its values against the rules
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers, or a table file
    game: String,
    /// Recheck only this many positions, drawn at random; a table with no more is rechecked whole
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The seed of the sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Check only the bytes
    #[arg(long, conflicts_with = "sample")]
    checksums: bool,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, solution) = context.solved(&self.game)?;
        let (checked, positions) = context.work(|job| match self.sample {
            _ if self.checksums => solution.verify_checksums(job).map(|()| ("checksums", 0)),
            Some(count) => {
                solution.verify_sample(count, self.seed, job).map(|done| ("sample", done.positions))
            }
            None => game.verify(&solution, job).map(|done| ("all", done.positions)),
        })?;
        let table = solution.path().display().to_string();
        let result = json!({ "game": game.name(), "table": table, "checked": checked, "positions": positions.to_string() });
        context.show(&result, || {
            let values = match self.sample {
                _ if self.checksums => "Its values were not rechecked.".to_owned(),
                Some(count) if count < solution.stored_positions() => {
                    format!("{} live positions drawn at random agree with the rules.", grouped(positions))
                }
                _ => format!(
                    "All {} live positions (symmetric ones counted once) agree with the rules.",
                    grouped(positions)
                ),
            };
            format!(
                "The table of {} is sound: {table}\nEvery byte passes its checksum.\n{values}",
                game.name()
            )
        })
    }
}
