//! A game's size, as a Monte Carlo estimate from a sample of its boards.

use crate::game::{Outcome, Size};

/// What a board drawn at random turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sample {
    /// No play leads to it.
    Impossible,
    /// A position in which the game goes on.
    Live,
    /// A position in which the game is over.
    Finished,
}

/// A possible position, by what [`Game::outcome`](crate::Game::outcome) says of it.
impl From<Option<Outcome>> for Sample {
    fn from(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Live, |_| Self::Finished)
    }
}

/// Estimates [`Game::size`](crate::Game::size) for a game with this many symmetries.
///
/// `draw` makes one of `boards` equally likely boards and judges it. It is given a function that
/// returns a random number below its argument. The result is the same on every run, and `None`
/// where too few of the boards are live to tell.
///
/// ```
/// # use retrograde::kit::{Sample, sampled_size};
/// // Of a million boards, a quarter are live and the rest cannot occur.
/// let draw = |below: &mut dyn FnMut(u64) -> u64| if below(4) == 0 { Sample::Live } else { Sample::Impossible };
/// let size = sampled_size(1e6, 1, draw).unwrap();
/// assert!((240e3..260e3).contains(&size.positions));
/// ```
pub fn sampled_size(
    boards: f64,
    symmetries: usize,
    mut draw: impl FnMut(&mut dyn FnMut(u64) -> u64) -> Sample,
) -> Option<Size> {
    const DRAWS: u32 = 20_000;
    const FEWEST_LIVE: u32 = 5;
    let mut random = fastrand::Rng::with_seed(1);
    let mut tally = [0; 3];
    for _ in 0..DRAWS {
        tally[draw(&mut |bound| random.u64(..bound)) as usize] += 1;
    }
    let (live, finished) = (tally[Sample::Live as usize], tally[Sample::Finished as usize]);
    let scaled = |drawn: u32| boards * f64::from(drawn) / f64::from(DRAWS);
    (live >= FEWEST_LIVE)
        .then(|| Size { positions: scaled(live + finished), folded: scaled(live) / symmetries as f64 })
}
