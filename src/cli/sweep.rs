//! `retrograde sweep`

use std::time::Duration;

use clap::Args;

use super::balance::BalanceFlags;
use super::context::Context;
use super::output;
use crate::analysis::{Sweep, SweepOptions, SweepRow, Variants};
use crate::error::{Error, Result};
use crate::solve::Engine;

const LEGEND: &str = "\
Values are those of the start, for the player to move. `openings` is how many of the first moves keep that result.
`stored` is the table's entries, which fold symmetric positions and are no count of the game's: `count` gives that.";

const BALANCE_LEGEND: &str = "\
An opponent who sees n plies takes a win and avoids a loss that comes within n plies, and else moves at random.
`n v n` is the first player's score between two such opponents, a draw being half a point: 50% is fair.
`deeper` is an opponent's score against one who sees half as far: the more it is above 50%, the more skill pays.
`only move` is how often a player who is not lost, and has a choice, has just one move that keeps the result.";

/// Solve a range of variants, and tabulate who wins
///
/// A saved table is reused. A variant that is too large is reported in its row, and the others go on.
#[derive(Args)]
pub(super) struct Arguments {
    /// The variants, such as ramsey:n=3..8, gobblers:sizes=1..3,uncover=cover+instant or ramsey:graph=@many.g6
    game: String,
    /// Print the result as CSV
    #[arg(long)]
    csv: bool,
    /// Leave out variants whose solve is estimated to take longer, or does, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = super::search::parse_time)]
    skip_over: Option<Duration>,
    /// Solve even where a sound table is there
    #[arg(long)]
    force: bool,
    /// Use this engine instead of the best one for each variant
    #[arg(long)]
    engine: Option<Engine>,
    #[command(flatten)]
    balance: BalanceFlags,
    /// The seed of the games of --balance
    #[arg(long, default_value_t = 0, requires = "balance")]
    seed: u64,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if self.csv && context.json {
            return Err(Error::invalid("choose --csv or --json, not both"));
        }
        let variants = match context.variants(&self.game)? {
            Some(variants) => variants,
            None => {
                // A table's own rules count, and not those of a file that has their name.
                let game = context.game(&self.game)?;
                Variants::parse(&context.registry.clone().with(game.definition().clone()), game.name())?
            }
        };
        let balance = self.balance.options(self.seed);
        let options =
            SweepOptions { engine: self.engine, force: self.force, skip_over: self.skip_over, balance };
        let (total, mut sweep) = (variants.names().len(), Sweep { results: Vec::new() });
        for (place, member) in variants.members()?.enumerate() {
            member.game.iter().for_each(|game| context.warn_of(game));
            let row = context.work(|job| SweepRow::solve(member, &context.store, &options, job))?;
            let state =
                row.result.as_ref().map_or("not solved".to_owned(), |solved| solved.value.to_string());
            context.note(&format!("[{}/{total}] {}: {state}", place + 1, row.game));
            sweep.results.push(row);
        }
        if self.csv {
            output::print(&sweep.table().csv())?;
        } else {
            let balance =
                sweep.balance_overview().map(|table| format!("\n\n{}\n\n{BALANCE_LEGEND}", table.text()));
            let (name, values) = (variants.name(), sweep.overview().text());
            context
                .show(&sweep, || format!("{name}\n\n{values}\n\n{LEGEND}{}", balance.unwrap_or_default()))?;
        }
        failure(sweep).map_or(Ok(()), Err)
    }
}

/// Variants that are too large or invalid are part of the answer, as long as one was solved.
fn failure(sweep: Sweep) -> Option<Error> {
    let any_solved = sweep.results.iter().any(|row| row.result.is_ok());
    let mut errors = sweep.results.into_iter().filter_map(|row| row.result.err());
    errors.find(|error| !any_solved || !matches!(error, Error::TooLarge(_) | Error::Invalid(_)))
}
