//! Figures for a game's designer: how forgiving a solved game is, and how much it rewards looking ahead.

mod play;
mod report;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{AnyPosition, Value};
use crate::probe::Solution;
use crate::runtime::{Job, parallel};
use crate::text::grouped;
use play::{Played, play};

/// How many plies ahead the opponents see.
const SIGHTS: [u32; 4] = [1, 2, 4, 8];

/// The legal moves of one position, by what each is worth to its maker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Openings {
    /// All of them. Symmetric moves are counted separately.
    pub moves: usize,
    /// Those that keep the position's result, however much longer it then takes. In a lost position, all do.
    pub keep_result: usize,
    /// Those that win.
    pub wins: usize,
    /// Those that draw.
    pub draws: usize,
    /// Those that lose.
    pub losses: usize,
}

impl Openings {
    pub(super) fn of(solution: &Solution, root: &AnyPosition) -> Result<Self> {
        Ok(Self::among(solution.probe(root)?.moves.iter().map(|valued| valued.value)))
    }

    fn among(values: impl Iterator<Item = Value>) -> Self {
        let (mut wins, mut draws, mut losses) = (0, 0, 0);
        for value in values {
            match value {
                Value::Win(_) => wins += 1,
                Value::Draw => draws += 1,
                Value::Loss(_) => losses += 1,
            }
        }
        let keep_result = [wins, draws].into_iter().find(|&count| count > 0).unwrap_or(losses);
        Self { moves: wins + draws + losses, keep_result, wins, draws, losses }
    }
}

/// The games from which a [`Balance`] is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BalanceOptions {
    /// The games of each pairing, from 1 to [`BalanceOptions::MOST_GAMES`].
    pub games: u32,
    /// The seed of the choices among moves that look alike.
    pub seed: u64,
}

impl Default for BalanceOptions {
    /// Enough games to put a score within 5 points of the truth 19 times in 20.
    fn default() -> Self {
        Self { games: 400, seed: 0 }
    }
}

impl BalanceOptions {
    /// The most games of each pairing.
    pub const MOST_GAMES: u32 = 1_000_000;

    pub(super) fn check(&self) -> Result<()> {
        if (1..=Self::MOST_GAMES).contains(&self.games) {
            return Ok(());
        }
        let most = grouped(Self::MOST_GAMES);
        Err(Error::Invalid(format!("a pairing takes from 1 to {most} games, not {}", self.games)))
    }
}

/// How games go between opponents who see 1, 2, 4 and 8 plies ahead.
///
/// Such an opponent plays by minimax to that depth with no heuristic, so the figures depend on the rules
/// alone. It takes the quickest win that it sees, puts off a loss that it sees, and else picks at random.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// The games of each pairing, and their seed.
    #[serde(flatten)]
    pub sample: BalanceOptions,
    /// The turns, over all games, at which the player to move was not lost and had several moves.
    pub choices: u64,
    /// Those of them at which exactly one move kept the result.
    pub only_moves: u64,
    /// `only_moves` as a share of `choices`, if there were any.
    pub only_move_share: Option<f64>,
    /// The mean score of an opponent against one who sees half as far, with either side.
    pub deeper_score: f64,
    /// Each opponent against each, the second player's changing fastest.
    pub pairings: Vec<Pairing>,
}

/// The games between two opponents.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The plies that the first player sees.
    pub first_sees: u32,
    /// The plies that the second player sees.
    pub second_sees: u32,
    /// The games that the first player won.
    pub first_wins: u64,
    /// The games that the second player won.
    pub second_wins: u64,
    /// The drawn games, by the rules, by a third repetition, or by lasting 1,000 plies.
    pub draws: u64,
    /// The first player's share of the points, a draw being half a point. The second has the rest.
    pub first_score: f64,
    /// The games' mean length.
    pub mean_plies: f64,
}

impl Balance {
    pub(super) fn measure(
        solution: &Solution,
        root: &AnyPosition,
        sample: BalanceOptions,
        job: &Job,
    ) -> Result<Self> {
        /// The games that a thread takes at a time.
        const TASK: usize = 16;
        /// Games wander all over a table, so a block that is not kept is soon decoded again.
        const MOST_CACHE_BYTES: u64 = 1 << 30;
        let (solution, games) =
            (solution.with_cache(MOST_CACHE_BYTES.min(job.room() / 4)), f64::from(sample.games));
        job.begin(
            "playing games between opponents",
            Some(u64::from(sample.games) * SIGHTS.len().pow(2) as u64),
        );
        let (mut pairings, mut all) = (Vec::new(), Played::default());
        for sights @ [first_sees, second_sees] in
            SIGHTS.into_iter().flat_map(|first| SIGHTS.map(|second| [first, second]))
        {
            let play_some = |numbers: std::ops::Range<usize>| {
                let seeded = |number| {
                    let name = [first_sees, second_sees, number as u32].map(u32::to_le_bytes);
                    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_flattened(), sample.seed)
                };
                numbers
                    .map(|number| play(&solution, root, sights, seeded(number), job))
                    .sum::<Result<Played>>()
            };
            let played: Played = parallel::map(sample.games as usize, TASK, &play_some)?.into_iter().sum();
            let [first_wins, second_wins, draws] = played.results;
            pairings.push(Pairing {
                first_sees,
                second_sees,
                first_wins,
                second_wins,
                draws,
                first_score: (first_wins as f64 + draws as f64 / 2.0) / games,
                mean_plies: played.plies as f64 / games,
            });
            all = [all, played].into_iter().sum();
        }
        let Played { choices, only_moves, .. } = all;
        let only_move_share = (choices > 0).then(|| only_moves as f64 / choices as f64);
        Ok(Self {
            sample,
            choices,
            only_moves,
            only_move_share,
            deeper_score: deeper_score(&pairings),
            pairings,
        })
    }

    /// The pairings of an opponent with itself.
    pub(super) fn between_equals(&self) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(|pairing| pairing.first_sees == pairing.second_sees)
    }
}

fn deeper_score(pairings: &[Pairing]) -> f64 {
    let of_deeper = |&Pairing { first_sees, second_sees, first_score, .. }: &Pairing| {
        let as_first = (first_sees == 2 * second_sees).then_some(first_score);
        as_first.or((second_sees == 2 * first_sees).then_some(1.0 - first_score))
    };
    let scores: Vec<f64> = pairings.iter().filter_map(of_deeper).collect();
    scores.iter().sum::<f64>() / scores.len() as f64
}
