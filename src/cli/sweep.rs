//! `retrograde sweep`

use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::balance::BalanceFlags;
use super::context::Context;
use super::output;
use crate::analysis::{GrundySequence, Sweep, SweepOptions, SweepRow, Variants, are_best_summed, sweep_sums};
use crate::error::{Error, Result};
use crate::solve::Engine;

const LEGEND: &str = "\
Values are those of the start, for the player to move. `openings` is how many of the first moves keep that result.
`stored` is the table's entries, which fold symmetric positions and are no count of the game's: `count` gives that.";

const SUMS_LEGEND: &str = "\
Values are those of the start, for the player to move. They are sums of the Grundy values of its parts, which tell
no remoteness: `--engine explored` solves tables, which do.";

const BALANCE_LEGEND: &str = "\
An opponent who sees n plies takes a win and avoids a loss that comes within n plies, and else moves at random.
`n v n` is the first player's score between two such opponents, a draw being half a point: 50% is fair.
`deeper` is an opponent's score against one who sees half as far: the more it is above 50%, the more skill pays.
`only move` is how often a player who is not lost, and has a choice, has just one move that keeps the result.";

/// Solve a range of variants, and tabulate who wins
///
/// A saved table is reused. A variant that is too large is reported in its row, and the others go on.
/// A game whose positions fall into parts, such as octal or cram, is solved by adding their Grundy values.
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
        if self.engine.is_none() && balance.is_none() && are_best_summed(&variants)? {
            return self.add_up(context, &variants);
        }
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
            let sequences = sweep.sequences();
            context.show(&json!({ "results": sweep.results, "sequences": sequences }), || {
                format!(
                    "{name}\n\n{values}\n\n{LEGEND}{}{}",
                    balance.unwrap_or_default(),
                    paragraphs(&sequences)
                )
            })?;
        }
        unless_failed(sweep.results.into_iter().map(|row| row.result.err()).collect())
    }

    fn add_up(&self, context: &Context, variants: &Variants) -> Result<()> {
        /// More rows than this are left out where the sequences hold all their values.
        const MOST_ROWS: usize = 100;
        let sweep = context.work(|job| sweep_sums(variants, self.skip_over, job))?;
        if self.csv {
            output::print(&sweep.table().csv())?;
        } else {
            context.show(&sweep, || {
                let terms: usize = sweep.sequences.iter().map(|sequence| sequence.values.len()).sum();
                let rows = match terms > MOST_ROWS && terms == sweep.results.len() {
                    true => "`--csv` gives a row for each variant, with a winning move.".to_owned(),
                    false => format!("{}\n\n{SUMS_LEGEND}", sweep.overview().text()),
                };
                format!("{}\n\n{rows}{}", variants.name(), paragraphs(&sweep.sequences))
            })?;
        }
        unless_failed(sweep.results.into_iter().map(|row| row.result.err()).collect())
    }
}

fn paragraphs(sequences: &[GrundySequence]) -> String {
    sequences.iter().map(|sequence| format!("\n\n{}", sequence.text())).collect()
}

/// Variants that are too large or invalid are part of the answer, as long as one was solved.
fn unless_failed(errors: Vec<Option<Error>>) -> Result<()> {
    let any_solved = errors.iter().any(Option::is_none);
    let is_fatal = |error: &Error| !any_solved || !matches!(error, Error::TooLarge(_) | Error::Invalid(_));
    errors.into_iter().flatten().find(is_fatal).map_or(Ok(()), Err)
}
