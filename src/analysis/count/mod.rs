//! The size of a game, without solving it.

mod comparison;
mod plies;

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Census, Colourings, Tuple, TupleCount};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::registry::AnyGame;
use crate::registry::formulas::{Figures, TupleOf};
use crate::report::Report;
use crate::runtime::Job;
pub use comparison::{Comparison, compare};
pub use plies::Reached;

/// What to [`count`] besides the whole game.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// In a game with a census, the position whose tuple to look up. In any other, where to count from.
    pub position: Option<AnyPosition>,
    /// A tuple to look up in the game's census.
    pub tuple: Option<Tuple>,
    /// Count the positions within this many plies only. Those of a game with a census are counted only if this is given.
    pub plies: Option<u32>,
    /// Where `plies` is not given, count only the first plies of a game that has more positions than
    /// this to visit, symmetric ones folded where they can be. The default is 2 billion.
    pub most_visits: Option<u64>,
}

/// The size of a game. In JSON the fields of its census, colourings and reached positions stand beside `game`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The game's name.
    pub game: String,
    /// All that the game's formulas give.
    #[serde(flatten, serialize_with = "fields_of")]
    pub(super) figures: Option<Arc<dyn Figures>>,
    /// The census, where the game has one.
    #[serde(skip)]
    pub census: Option<Census>,
    /// The line of the census that was asked for.
    pub tuple: Option<TupleCount>,
    /// The move orders and colourings, where the game's formulas give those.
    #[serde(skip)]
    pub colourings: Option<Colourings>,
    /// The positions that play reaches.
    #[serde(flatten)]
    pub reached: Option<Reached>,
}

// Its figures are of an erased type, and are only read.
impl UnwindSafe for Count {}
impl RefUnwindSafe for Count {}

fn fields_of<S: Serializer>(figures: &Option<Arc<dyn Figures>>, serializer: S) -> Result<S::Ok, S::Error> {
    figures.as_ref().map(|figures| figures.json()).serialize(serializer)
}

/// Takes a game's census if it has one, and counts any other game's positions ply by ply. Of a game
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
    let has_census = game.formulas.as_ref().is_some_and(|formulas| formulas.has_tuples());
    let asked = match (&options.tuple, &options.position) {
        (Some(_), _) if !has_census => return Err(Tuple::foreign_to(game.name())),
        (Some(_), Some(_)) => return Err(Error::invalid("give a tuple or a position, not both")),
        (Some(tuple), None) => Some(TupleOf::Counts([&tuple.first, &tuple.second])),
        (None, position) => position.as_ref().map(TupleOf::Position),
    };
    let figures = game.formulas.as_ref().map(|formulas| formulas.figures(asked, job)).transpose()?;
    let walk = || Reached::count(game, options, job);
    let reached = (!has_census || options.plies.is_some()).then(walk).transpose()?;
    let game = game.name().to_owned();
    Ok(Count { game, figures, census: None, tuple: None, colourings: None, reached }.with_typed_figures())
}

impl Count {
    /// The figures and what they include, with no plots or data files.
    pub fn overview(&self) -> Report {
        let mut report = Report::new(format!("The size of {}", self.game));
        if let Some(figures) = &self.figures {
            figures.describe(&self.game, &mut report);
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
        if let Some(figures) = &self.figures {
            figures.illustrate(&mut report);
        }
        report
    }
}
