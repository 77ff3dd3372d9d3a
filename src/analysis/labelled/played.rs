//! Positions drawn from random games, which needs no table.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use crate::error::Result;
use crate::game::{AnyPosition, Key};
use crate::probe::Probe;
use crate::registry::AnyGame;
use crate::runtime::Job;

/// Random play need not end where positions can repeat.
const LONGEST_GAME: u32 = 400;
/// The drawing ends once this many games in a row have given nothing new.
const BARREN_GAMES: u32 = 2000;
const DRAWN_AT_ONCE: usize = 256;
const BYTES_A_DRAW: u64 = 48;

/// How to draw positions from random games. Each game gives one of its live positions, and no two are symmetric.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// How many, if random play finds as many.
    pub rows: u64,
    /// The same seed draws the same positions.
    pub seed: u64,
    /// Take only positions after at least this many plies.
    pub after: u32,
    /// Leave out a position whose search visits more positions than this.
    pub nodes: u64,
    /// Take only positions in which some move throws away a win or a draw.
    pub critical: bool,
}

impl Played {
    /// The default of [`Played::nodes`].
    pub const USUAL_NODES: u64 = 2_000_000;

    /// This many positions, from any ply.
    pub fn new(rows: u64) -> Self {
        Self { rows, seed: 0, after: 0, nodes: Self::USUAL_NODES, critical: false }
    }

    pub(super) fn takes(&self, probe: &Probe) -> bool {
        !self.critical || probe.moves.last().is_some_and(|worst| worst.value.name() != probe.value.name())
    }

    /// Gives `visit` positions for as long as it wants more. Some will be left out, so there are more than `rows`.
    pub(super) fn draw(
        &self,
        game: &AnyGame,
        job: &Job,
        visit: &mut dyn FnMut(&[AnyPosition]) -> Result<bool>,
    ) -> Result<()> {
        let most = self.rows.saturating_mul(20).saturating_add(1000);
        let (mut seen, mut drawn, mut barren) = (HashSet::new(), Vec::new(), 0);
        let mut random = fastrand::Rng::with_seed(self.seed.mix());
        while (seen.len() as u64) < most && barren < BARREN_GAMES {
            job.check()?;
            let line = random_game(game, self.after, &mut random);
            // Hashes of 128 bits stand for the positions. Were two to collide, one would only be left out.
            let fresh =
                random.choice(line).filter(|position| seen.insert(xxh3_128(&game.class_identity(position))));
            barren = if fresh.is_some() { 0 } else { barren + 1 };
            drawn.extend(fresh);
            if drawn.len() as u64 >= self.rows.clamp(1, DRAWN_AT_ONCE as u64) {
                job.require_memory(seen.len() as u64 * BYTES_A_DRAW, "a sample of that size")?;
                if !visit(&std::mem::take(&mut drawn))? {
                    return Ok(());
                }
            }
        }
        visit(&drawn).map(drop)
    }
}

/// The live positions of one random game, from ply `first` on.
pub(super) fn random_game(game: &AnyGame, first: u32, random: &mut fastrand::Rng) -> Vec<AnyPosition> {
    let next =
        |position: &AnyPosition| game.random_move(position, &mut |moves| random.u32(..moves as u32) as usize);
    let line = std::iter::successors(Some(game.start_position()), next).skip(first as usize);
    line.take(LONGEST_GAME as usize).filter(|position| game.result(position).is_none()).collect()
}
