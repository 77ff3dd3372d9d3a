//! What a family of games can count in closed form, and how it reports that.
//!
//! These come with a [`Variant`](super::Variant), and not through [`Game::capabilities`](crate::Game::capabilities),
//! since they run jobs and write reports, of which a game knows nothing.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::error::Result;
use crate::game::AnyPosition;
use crate::report::Report;
use crate::runtime::Job;

/// A variant's formulas.
pub(crate) trait Formulas: Send + Sync {
    /// Whether they sort the game's boards by tuple. Its positions are then walked only on request.
    fn has_tuples(&self) -> bool;

    /// Works out the figures, with those of one tuple if that is asked for.
    fn figures(&self, asked: Option<TupleOf>, job: &Job) -> Result<Arc<dyn Figures>>;

    /// The boards that they take to be reachable from a position, or from the start.
    fn boards_reachable(&self, from: Option<&AnyPosition>, job: &Job) -> Result<Option<BigUint>>;
}

/// Names a *tuple*: how many pieces of each kind each player has on the board.
#[derive(Clone, Copy)]
pub(crate) enum TupleOf<'a> {
    Counts([&'a [u8]; 2]),
    Position(&'a AnyPosition),
}

/// What [`Formulas`] have found for one variant.
pub(crate) trait Figures: Any + Debug + Send + Sync {
    /// The fields that they add to a count's JSON.
    fn json(&self) -> serde_json::Value;

    /// Adds the figures, which is all that a terminal shows.
    fn describe(&self, game: &str, report: &mut Report);

    /// Adds the plots and the data files.
    fn illustrate(&self, report: &mut Report);

    /// What a comparison keeps of them, which is small. It has plots only if it is `plotted`.
    fn summary(&self, plotted: bool) -> Arc<dyn Summary>;
}

/// One variant's part in a comparison. Any one of them speaks for all.
pub(crate) trait Summary: Any + Debug + Send + Sync {
    /// The figures that people are shown.
    fn columns(&self) -> &'static [&'static str];

    /// Says what those include.
    fn explain(&self, report: &mut Report);

    /// Adds plots with a panel for each variant, by its label.
    fn plot(&self, variants: &[(&str, &dyn Summary)], columns: usize, report: &mut Report);
}
