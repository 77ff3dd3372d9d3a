//! The flags that ask `stats` and `sweep` for a designer's figures.

use clap::Args;

use crate::analysis::BalanceOptions;

#[derive(Args)]
pub(super) struct BalanceFlags {
    /// Add how each side scores between opponents who see 1, 2, 4 and 8 plies, and how often just one move is good
    #[arg(long)]
    balance: bool,
    /// The games that each two opponents play, for --balance
    #[arg(
        long,
        value_name = "N",
        requires = "balance",
        default_value_t = BalanceOptions::default().games,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(BalanceOptions::MOST_GAMES)),
    )]
    games: u32,
}

impl BalanceFlags {
    pub(super) fn options(&self, seed: u64) -> Option<BalanceOptions> {
        self.balance.then_some(BalanceOptions { games: self.games, seed })
    }
}
