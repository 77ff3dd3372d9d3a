//! Games that end with a score.

use super::Offers;
use crate::error::Result;
use crate::game::Game;
use crate::game::fault::broken;

/// No margin may be further from 0 than this.
pub const LARGEST_MARGIN: i32 = 100_000_000;

/// What lets a search for the margin forget the points that are already won. Points are for the player to move.
pub trait Banking<Position>: Sync {
    /// A live position with its banked points taken out, and their balance. The same moves must be legal from both
    /// to the end of the game, and end with margins that differ by that balance. It need not be a position of real play.
    fn unbanked(&self, position: &Position) -> (Position, i32);

    /// The least and the greatest margin that any play from an unbanked position ends with. They may be too far apart.
    fn margin_bounds(&self, unbanked: &Position) -> [i32; 2];
}

/// The same points, for the player who wants as few as possible.
pub(crate) struct MisereBanking<B>(pub(crate) B);

impl<Position, B: Banking<Position>> Banking<Position> for MisereBanking<B> {
    fn unbanked(&self, position: &Position) -> (Position, i32) {
        let (unbanked, balance) = self.0.unbanked(position);
        (unbanked, -balance)
    }

    fn margin_bounds(&self, unbanked: &Position) -> [i32; 2] {
        let [least, greatest] = self.0.margin_bounds(unbanked);
        [-greatest, -least]
    }
}

type Margin<'a, Position> = dyn Fn(&Position) -> i32 + Sync + 'a;

/// What a scored game offers.
pub(crate) struct Scoring<'a, G: Game> {
    game: &'a G,
    margin: Box<Margin<'a, G::Position>>,
    pub(crate) banking: Option<Box<dyn Banking<G::Position> + 'a>>,
}

impl<'a, G: Game> Scoring<'a, G> {
    pub(crate) fn of(game: &'a G) -> Option<Self> {
        struct Asking<'a, Position>(
            Option<Box<Margin<'a, Position>>>,
            Option<Box<dyn Banking<Position> + 'a>>,
        );

        impl<'a, G: Game> Offers<'a, G> for Asking<'a, G::Position> {
            fn scores(&mut self, margin: impl Fn(&G::Position) -> i32 + Sync + 'a) {
                self.0 = Some(Box::new(margin));
            }

            fn banking(&mut self, banking: impl Banking<G::Position> + 'a) {
                self.1 = Some(Box::new(banking));
            }
        }

        let mut asking = Asking(None, None);
        game.capabilities(&mut asking);
        Some(Self { game, margin: asking.0?, banking: asking.1 })
    }

    /// The margin of a finished position for its player to move, as the game gives it.
    #[inline]
    pub(crate) fn margin(&self, finished: &G::Position) -> i32 {
        (self.margin)(finished)
    }

    /// How that margin breaks the contract, if it does.
    pub(crate) fn fault(&self, finished: &G::Position, margin: i32) -> Option<String> {
        let winner = self.game.outcome(finished)?.winner();
        let sign = winner.map_or(0, |winner| if winner == self.game.to_move(finished) { 1 } else { -1 });
        if margin.unsigned_abs() > LARGEST_MARGIN.unsigned_abs() {
            return Some(format!("the margin is {margin}, and the limit is ±{LARGEST_MARGIN}"));
        }
        (margin.signum() != sign).then(|| {
            let result = winner.map_or("it is a draw".to_owned(), |winner| format!("the {winner} has won"));
            format!(
                "the margin is {margin:+} for the {}, who is to move, yet {result}",
                self.game.to_move(finished)
            )
        })
    }

    /// The best margin with which a live position's moves end the game, for the player who makes them.
    pub(crate) fn best_final_margin(&self, position: &G::Position) -> Result<Option<i32>> {
        let (game, mut best) = (self.game, Ok(None));
        game.moves(position, |chosen| {
            let next = game.play(position, chosen);
            if let Ok(so_far) = best
                && game.outcome(&next).is_some()
            {
                let extra_turn = game.to_move(&next) == game.to_move(position);
                best = self
                    .checked_margin(&next)
                    .map(|margin| so_far.max(Some(margin_before_move(margin, extra_turn))));
            }
        });
        best
    }

    /// A finished position's margin, unless it breaks the contract.
    pub(crate) fn checked_margin(&self, finished: &G::Position) -> Result<i32> {
        let margin = self.margin(finished);
        self.fault(finished, margin).map_or(Ok(margin), |fault| Err(broken(self.game, finished, &fault)))
    }
}

/// A position's margin, for the player who has just moved to it.
#[inline]
pub(crate) fn margin_before_move(margin: i32, extra_turn: bool) -> i32 {
    if extra_turn { margin } else { margin.saturating_neg() }
}
