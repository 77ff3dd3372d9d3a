//! The size of a game, without solving it.

mod colourings;
mod comparison;
mod plies;

use serde::Serialize;

use super::{Census, Tuple, TupleCount};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::games::{colouring, stacking};
use crate::registry::AnyGame;
use crate::report::Report;
use crate::runtime::Job;
pub use colourings::Colourings;
pub use comparison::{Comparison, compare};
pub use plies::Reached;

/// What to [`count`] besides the whole game.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// In a stacking game, the position whose tuple to look up. In any other, where to count from.
    pub position: Option<AnyPosition>,
    /// A tuple to look up in a stacking game's census.
    pub tuple: Option<Tuple>,
    /// Count the positions within this many plies only. A stacking game's are counted only if this is given.
    pub plies: Option<u32>,
}

/// The size of a game. In JSON the fields of its census, colourings and reached positions stand beside `game`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The game's name.
    pub game: String,
    /// A stacking game's census.
    #[serde(flatten)]
    pub census: Option<Census>,
    /// The line of the census that was asked for.
    pub tuple: Option<TupleCount>,
    /// An edge-colouring game's move orders and colourings.
    #[serde(flatten)]
    pub colourings: Option<Colourings>,
    /// The positions that play reaches.
    #[serde(flatten)]
    pub reached: Option<Reached>,
}

/// Counts a stacking game's boards by formula, and any other game's positions ply by ply. Of a game
/// too large for the job's memory it counts the first plies, and [`Reached::total`] is `None`.
///
/// ```
/// use retrograde::analysis::{CountOptions, count};
///
/// let game = retrograde::games::built_in().game("gobblers")?;
/// let census = count(&game, &CountOptions::default(), &retrograde::Job::new())?.census.unwrap();
/// assert_eq!(census.total.to_string(), "1484719012");
/// # Ok::<(), retrograde::Error>(())
/// ```
pub fn count(game: &AnyGame, options: &CountOptions, job: &Job) -> Result<Count> {
    let mut count =
        Count { game: game.name().to_owned(), census: None, tuple: None, colourings: None, reached: None };
    let family = game.family_parameters();
    if let Some(rules) = family.and_then(|rules| rules.downcast_ref::<stacking::Rules>()) {
        let tuple = match (&options.tuple, &options.position) {
            (Some(_), Some(_)) => return Err(Error::invalid("give a tuple or a position, not both")),
            (None, Some(position)) => Some(Tuple::on_board(rules, &game.write_position(position))?),
            (tuple, None) => tuple.clone(),
        };
        tuple.iter().try_for_each(|tuple| tuple.check(rules))?;
        let census = Census::take(rules, job)?;
        count.tuple = tuple.map(|tuple| census.tuple(&tuple)).transpose()?;
        count.census = Some(census);
    } else if options.tuple.is_some() {
        return Err(Error::Invalid(format!(
            "only stacking games have tuples, and {} is not one",
            game.name()
        )));
    }
    count.colourings = family.and_then(|rules| rules.downcast_ref::<colouring::Rules>()).map(Colourings::of);
    if count.census.is_none() || options.plies.is_some() {
        count.reached = Some(Reached::count(game, options.position.as_ref(), options.plies, job)?);
    }
    Ok(count)
}

impl Count {
    /// The figures and what they include, with no plots or data files.
    pub fn overview(&self) -> Report {
        let mut report = Report::new(format!("The size of {}", self.game));
        if let Some(census) = &self.census {
            census.describe(&self.game, self.tuple.as_ref(), &mut report);
        }
        if let Some(colourings) = &self.colourings {
            colourings.describe(&mut report);
        }
        if let Some(reached) = &self.reached {
            reached.describe(&mut report);
        }
        report
    }

    /// The overview with its plots, CSV files and JSON summary.
    pub fn report(&self) -> Report {
        let mut report = self.overview();
        report.summary(self);
        if let Some(reached) = &self.reached {
            reached.illustrate(&mut report);
        }
        if let Some(census) = &self.census {
            census.illustrate(&mut report);
        }
        report
    }
}
