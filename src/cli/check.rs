//! `retrograde check`

use clap::Args;
use serde::Serialize;

use super::context::Context;
use crate::conformance::{CheckOptions, Checked, check_with};
use crate::error::Result;
use crate::rules::Findings;
use crate::text::grouped;

/// Check that a game's keys, notation, symmetries and speed-ups agree with its rules
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as ramsey:n=7
    game: String,
    /// About how many positions to check
    #[arg(long, value_name = "N", default_value_t = CheckOptions::default().positions)]
    sample: usize,
    /// The seed of the random games that they come from
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    checked: &'a Checked,
    /// Of a rules file.
    derived: Option<&'a Findings>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(&self.game)?;
        let checked = context
            .work(|job| check_with(&game, &CheckOptions { positions: self.sample, seed: self.seed }, job))?;
        let derived = game.findings();
        context.show(&Report { checked: &checked, derived: derived.as_ref() }, || {
            let sets = if checked.whole_sets {
                ", and its whole-set path agrees with the rules everywhere"
            } else {
                ""
            };
            let found = derived.as_ref().map(|found| found.text() + "\n\n").unwrap_or_default();
            format!(
                "{found}{} passes every check at {} positions{sets}.",
                game.name(),
                grouped(checked.positions)
            )
        })
    }
}
