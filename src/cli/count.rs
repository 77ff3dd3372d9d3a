//! `retrograde count`

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, PositionOptions};
use crate::analysis::{CountOptions, Tuple, compare, count};
use crate::error::Result;
use crate::registry::AnyGame;

/// Give the size of a game, without solving it
///
/// A stacking game's boards are counted by formula, and any other game's positions ply by ply.
/// Ranges and lists of options set variants side by side.
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblet, or variants, such as gobblers:side=3..5,reserve=free+nested
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    /// A stacking game's pieces on the board, as in 2,1,0/1,1,0: the first player's from the largest size down, then the second's
    #[arg(long, value_name = "COUNTS", conflicts_with_all = ["moves", "position"])]
    tuple: Option<String>,
    /// Count the positions within this many plies only; in a stacking game, besides the census
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    /// Write CSV files, a JSON summary, plots and report.html to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if let Some(variants) = context.variants(&self.game)? {
            let options = |game: &AnyGame| {
                context.warn_of(game);
                self.options(game)
            };
            let comparison = context.work(|job| compare(&variants, options, job))?;
            return context.show_report(&comparison, comparison.overview(), self.out.as_deref(), || {
                comparison.report()
            });
        }
        let game = context.game(&self.game)?;
        let options = self.options(&game)?;
        let count = context.work(|job| count(&game, &options, job))?;
        context.show_report(&count, count.overview(), self.out.as_deref(), || count.report())
    }

    fn options(&self, game: &AnyGame) -> Result<CountOptions> {
        Ok(CountOptions {
            position: self.at.is_given().then(|| self.at.resolve(game)).transpose()?,
            tuple: self.tuple.as_deref().map(Tuple::parse).transpose()?,
            plies: self.plies,
            most_visits: None,
        })
    }
}
