//! One game between two opponents of limited sight.
//!
//! Minimax to a depth of n plies proves exactly the wins and losses whose remoteness is at most n.
//! So an opponent needs no search: it reads the table, and takes whatever is further off for a draw.

use std::iter::Sum;

use super::Openings;
use crate::error::Result;
use crate::game::{AnyMove, AnyPosition, Outcome, Player, Value};
use crate::probe::Solution;
use crate::runtime::Job;
use crate::search::Occurrences;

/// A game that lasts this long is drawn.
const LONGEST_GAME: u64 = 1_000;

/// The sums over some games.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    /// The first player's wins, the second's, and the draws.
    pub(super) results: [u64; 3],
    pub(super) plies: u64,
    pub(super) choices: u64,
    pub(super) only_moves: u64,
}

impl Sum for Played {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |one, other| Self {
            results: std::array::from_fn(|result| one.results[result] + other.results[result]),
            plies: one.plies + other.plies,
            choices: one.choices + other.choices,
            only_moves: one.only_moves + other.only_moves,
        })
    }
}

/// Plays a game in which each player sees as many plies as `sights` says.
pub(super) fn play(
    solution: &Solution,
    root: &AnyPosition,
    sights: [u32; 2],
    seed: u64,
    job: &Job,
) -> Result<Played> {
    let (game, mut random) = (solution.rules(), fastrand::Rng::with_seed(seed));
    let (mut position, mut seen, mut played) = (root.clone(), Occurrences::of(game, &[]), Played::default());
    while played.plies < LONGEST_GAME && !seen.would_draw(&position) {
        job.check()?;
        seen.add(&position);
        let mover = game.player_to_move(&position);
        let valued = |AnyMove { after, .. }| {
            let extra_turn = game.player_to_move(&after) == mover;
            Ok((solution.evaluate_reached(&after)?.value.before_move(extra_turn), after))
        };
        let mut moves: Vec<_> = game.legal_moves(&position).into_iter().map(valued).collect::<Result<_>>()?;
        let counts = Openings::among(moves.iter().map(|(value, _)| *value));
        if counts.moves > 1 && counts.losses < counts.moves {
            played.choices += 1;
            played.only_moves += u64::from(counts.keep_result == 1);
        }
        let in_sight = |value: Value| {
            if value.remoteness() <= Some(sights[mover.index()]) { value } else { Value::Draw }
        };
        let Some(best) = moves.iter().map(|(value, _)| in_sight(*value)).max() else { break };
        moves.retain(|(value, _)| in_sight(*value) == best);
        position = moves.swap_remove(random.usize(..moves.len())).1;
        played.plies += 1;
    }
    played.results[game.result(&position).and_then(Outcome::winner).map_or(2, Player::index)] = 1;
    job.advance(1).map(|()| played)
}
