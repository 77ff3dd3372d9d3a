//! A position's legal moves before they are played. In some games playing all of them takes longer
//! than a search may.

use super::coordinator::FIRST_PLY_GRACE;
use crate::game::{AnyMove, AnyPosition, Game, legal_moves};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;

pub(super) struct UnplayedMoves<'a> {
    /// In the game's order.
    pub(super) texts: Vec<String>,
    after: Box<dyn Fn(usize) -> AnyPosition + 'a>,
}

impl<'a> UnplayedMoves<'a> {
    pub(super) fn of<G: Game>(game: &'a G, position: &'a G::Position) -> Self {
        let moves = legal_moves(game, position);
        Self {
            texts: moves.iter().map(|&chosen| game.move_text(position, chosen)).collect(),
            after: Box::new(move |place| AnyPosition::new(game.play(position, moves[place]))),
        }
    }

    pub(super) fn play(&self, place: usize) -> AnyMove {
        AnyMove { text: self.texts[place].clone(), after: (self.after)(place) }
    }

    /// Plays the first move, and then the others for as long as there is time.
    pub(super) fn in_time(&self, deadline: Deadline, job: &Job) -> impl Iterator<Item = AnyMove> {
        let deadline = deadline.extended(FIRST_PLY_GRACE);
        (0..self.texts.len())
            .take_while(move |&place| place == 0 || (job.check().is_ok() && !deadline.has_passed()))
            .map(|place| self.play(place))
    }
}
