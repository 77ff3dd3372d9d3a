//! `retrograde verify`

use std::path::Path;

use clap::Args;
use serde_json::json;

use super::context::Context;
use crate::error::{Error, Result};
use crate::prove::certificate::Reader;
use crate::registry::Certificate;
use crate::text::grouped;

/// Check a table or a certificate against the rules
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers, a table file, or a certificate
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

/// The note that a certificate is written.
pub(super) fn written(certificate: &Certificate, path: &Path) -> String {
    format!("Wrote a certificate of {} positions to {}", grouped(certificate.positions), path.display())
}

impl Arguments {
    fn check_certificate(&self, path: &Path, context: &Context) -> Result<()> {
        if self.sample.is_some() || self.checksums {
            return Err(Error::invalid(
                "--sample and --checksums are for tables; a certificate is checked whole",
            ));
        }
        let checked = context.work(|job| context.registry.verify_certificate(path, job));
        if let Err(Error::Certificate { line, position, fault, .. }) = &checked
            && context.json
        {
            context.show(&json!({ "line": line, "position": position, "error": fault }), String::new)?;
        }
        let certificate = checked?;
        context.show(&certificate, || {
            let Certificate { game, position, value, positions, holds_rules } = &certificate;
            let rules = if *holds_rules { "the rules file that it holds" } else { "the rules" };
            format!(
                "The certificate is sound: {}\nIn {game}, {position} is a {value} for the player to move.\nAll {} of its positions agree with {rules}.",
                path.display(),
                grouped(*positions)
            )
        })
    }

    pub(super) fn run(self, context: &Context) -> Result<()> {
        let path = Path::new(&self.game);
        if Reader::recognises(path) || path.extension().is_some_and(|extension| extension == "cert") {
            return self.check_certificate(path, context);
        }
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
