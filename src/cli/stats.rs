//! `retrograde stats`

use std::path::PathBuf;

use clap::Args;

use super::balance::BalanceFlags;
use super::context::{Context, PositionOptions};
use crate::analysis::{StatsOptions, stats};
use crate::error::Result;

/// Give exact figures of a solved game: what is reachable, and what it is worth
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as ramsey, or a table file
    game: String,
    #[command(flatten)]
    from: PositionOptions,
    /// Add what is costly: finished positions and, in a large stacking game, moves and branching
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    balance: BalanceFlags,
    /// The seed of the games of --balance, and of the random games in a game with cycles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write CSV files, a JSON summary, plots and report.html to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, solution, root) = context.solved_at(&self.game, &self.from)?;
        let balance = self.balance.options(self.seed);
        let options = StatsOptions { position: Some(root), full: self.full, seed: self.seed, balance };
        let found = context.work(|job| stats(&game, &solution, &options, job))?;
        context.show_report(&found, found.report(), self.out.as_deref(), || found.report())
    }
}
