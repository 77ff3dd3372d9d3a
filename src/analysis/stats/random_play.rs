//! How a game goes when both sides pick uniformly among their legal moves.

use std::collections::HashSet;

use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::game::{AnyPosition, Outcome, Player};
use crate::registry::AnyGame;
use crate::runtime::Job;

/// Games that are played to look for a cycle.
const SCOUTING_GAMES: u64 = 2_000;
/// A sample has as many games as take about this many plies, within bounds. The fewest show how long games are.
const SAMPLED_PLIES: u64 = 2_000_000;
const FEWEST_GAMES: u64 = 200;
const MOST_GAMES: u64 = 50_000;
/// A sampled game that lasts this long is taken for endless, which is a draw.
const LONGEST_GAME: usize = 10_000;
/// The standard normal's 97.5th percentile.
const Z_95: f64 = 1.959_964;

/// How a game goes when both sides pick uniformly among their legal moves.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RandomPlay {
    /// The chance that the first player wins.
    pub first_wins: f64,
    /// The chance that the second player wins.
    pub second_wins: f64,
    /// The chance of a draw.
    pub draws: f64,
    /// The mean length, in plies. `None` if no game ever ends.
    pub mean_plies: Option<f64>,
    /// By length in plies, from 0: the three chances of a game that long.
    pub by_length: Vec<[f64; 3]>,
    /// The games sampled. `None` where the game has no cycles, and the chances are exact.
    pub games: Option<u64>,
    /// The sample's seed.
    pub seed: Option<u64>,
    /// For a sample, the 95% Wilson intervals of the three chances.
    pub intervals: Option<[[f64; 2]; 3]>,
}

/// One random game: its column among the three chances, its length, and whether it met a class twice.
type Played = (usize, usize, bool);

fn column(outcome: Option<Outcome>) -> usize {
    outcome.and_then(Outcome::winner).map_or(2, Player::index)
}

fn play(game: &AnyGame, root: &AnyPosition, seed: u64, number: u64, watch_for_cycles: bool) -> Played {
    let mut rng = fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), seed));
    let (mut position, mut plies, mut seen, mut repeats) = (root.clone(), 0, HashSet::new(), false);
    while let Some(next) = game
        .random_move(&position, &mut |moves| rng.usize(..moves))
        .filter(|_| plies < LONGEST_GAME && !repeats)
    {
        repeats |= watch_for_cycles && !seen.insert(game.class_identity(&position));
        (position, plies) = (next, plies + 1);
    }
    (column(game.result(&position)), plies, repeats)
}

impl RandomPlay {
    pub(super) fn measure(
        game: &AnyGame,
        root: &AnyPosition,
        can_end: bool,
        follows_every_line: bool,
        seed: u64,
        job: &Job,
    ) -> Result<Self> {
        let play_many = |games: u64, watch_for_cycles: bool| {
            job.begin("playing random games", Some(games));
            let one = |number| job.advance(1).map(|()| play(game, root, seed, number, watch_for_cycles));
            (0..games).into_par_iter().map(one).collect::<Result<Vec<Played>>>()
        };
        if game.result(root).is_some() {
            return Ok(Self::from_chances(vec![std::array::from_fn(|place| {
                f64::from(place == column(game.result(root)))
            })]));
        }
        if !can_end {
            return Ok(Self { draws: 1.0, mean_plies: None, ..Self::from_chances(Vec::new()) });
        }
        let scouted = play_many(SCOUTING_GAMES, true)?;
        // Cycles that the scouts missed show when the exact flow has not run dry long after their longest game.
        let patience = 3 * scouted.iter().map(|&(_, plies, _)| plies as u32).max().unwrap_or(0) + 100;
        if follows_every_line
            && !scouted.iter().any(|&(_, _, repeats)| repeats)
            && let Some(mut endings) = game.random_endings(root, patience, job)?
        {
            endings.iter_mut().for_each(|chances| chances.swap(0, game.player_to_move(root).index()));
            return Ok(Self::from_chances(endings));
        }
        let pilot_plies: u64 =
            play_many(FEWEST_GAMES, false)?.iter().map(|&(_, plies, _)| plies as u64).sum();
        let games = (SAMPLED_PLIES * FEWEST_GAMES / pilot_plies).clamp(FEWEST_GAMES, MOST_GAMES);
        let mut counts: Vec<[u64; 3]> = Vec::new();
        for (column, plies, _) in play_many(games, false)? {
            counts.resize(counts.len().max(plies + 1), [0; 3]);
            counts[plies][column] += 1;
        }
        let sample = Self::from_chances(
            counts.iter().map(|counts| counts.map(|count| count as f64 / games as f64)).collect(),
        );
        let intervals = [sample.first_wins, sample.second_wins, sample.draws]
            .map(|share| wilson_interval(share, games as f64));
        Ok(Self { games: Some(games), seed: Some(seed), intervals: Some(intervals), ..sample })
    }

    fn from_chances(by_length: Vec<[f64; 3]>) -> Self {
        let [first_wins, second_wins, draws] =
            [0, 1, 2].map(|column| by_length.iter().fold(0.0, |sum, chances| sum + chances[column]));
        let mean_plies = by_length
            .iter()
            .enumerate()
            .map(|(plies, chances)| plies as f64 * chances.iter().sum::<f64>())
            .sum();
        Self {
            first_wins,
            second_wins,
            draws,
            mean_plies: Some(mean_plies),
            by_length,
            games: None,
            seed: None,
            intervals: None,
        }
    }
}

fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let pull = Z_95 * Z_95 / games;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}
