//! What random games show of a game's cost and tiers.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Duration;

use crate::game::{Game, legal_moves};
use crate::runtime::clock::Instant;

pub(super) struct Sample {
    /// A position's moves, on average.
    pub(super) branching: f64,
    /// To expand one position.
    pub(super) seconds_a_position: f64,
    /// The tiers met, and those of them in which a move stayed.
    pub(super) tiers: BTreeSet<u32>,
    pub(super) tiers_with_moves_within: BTreeSet<u32>,
}

impl Sample {
    /// Plays at least one game, and more for as long as its patience lasts.
    pub(super) fn draw<G: Game>(
        game: &G,
        root: &G::Position,
        tier_of: &dyn Fn(&G::Position) -> u32,
        patience: Duration,
    ) -> Self {
        const LONGEST_GAME: usize = 500;
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut tiers, mut tiers_with_moves_within) = (BTreeSet::new(), BTreeSet::new());
        let (began, mut costs, mut all_moves) = (Instant::now(), Vec::new(), 0);
        while costs.is_empty() || began.elapsed() < patience {
            let (mut position, mut last_tier) = (root.clone(), None);
            for _ in 0..LONGEST_GAME {
                let moves = legal_moves(game, &position);
                let Some(chosen) = rng.choice(&moves) else { break };
                let tier = tier_of(&position);
                tiers.insert(tier);
                tiers_with_moves_within.extend(last_tier.replace(tier).filter(|&last| last == tier));
                let expanding = Instant::now();
                game.successors(&position, |successor| drop(black_box(successor)));
                costs.push(expanding.elapsed().as_secs_f64());
                all_moves += moves.len();
                position = game.play(&position, *chosen);
                if began.elapsed() > 20 * patience {
                    break;
                }
            }
            if costs.is_empty() {
                break;
            }
        }
        // The median, since a timing may include a pause that is not the game's.
        costs.sort_by(f64::total_cmp);
        Self {
            branching: all_moves as f64 / costs.len().max(1) as f64,
            seconds_a_position: costs.get(costs.len() / 2).copied().unwrap_or(0.0),
            tiers,
            tiers_with_moves_within,
        }
    }
}
