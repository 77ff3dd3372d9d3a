//! Which positions one may stand for on a walk.
//!
//! A symmetry that leaves the root as it is maps each reachable position to one that is reached at the same ply.
//! Any other may not, so a walk can fold only by those that fix its root.

use crate::game::{Game, legal_moves};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Folding {
    /// Each position stands for itself.
    None,
    /// Every symmetry fixes the root, so a position stands for all its images.
    Whole,
    /// Those that do not exchange the players fix the root, so a position stands for its images
    /// that have the same player to move.
    ByMover,
}

impl Folding {
    pub(super) fn at<G: Game>(game: &G, root: &G::Position) -> Self {
        let key = game.key(root);
        if game.orbit(root).is_some() {
            return if key == game.key(&game.start()) { Self::Whole } else { Self::None };
        }
        let (mut has_images, mut exchanges, mut is_fixed) = (false, false, true);
        game.symmetries(root, |image| {
            let is_exchanged = game.to_move(&image) != game.to_move(root);
            (has_images, exchanges) = (true, exchanges || is_exchanged);
            is_fixed &= is_exchanged || game.key(&image) == key;
        });
        match has_images && is_fixed && lists_every_image(game, root, exchanges) {
            true if exchanges => Self::ByMover,
            true => Self::Whole,
            false => Self::None,
        }
    }
}

/// Whether, in some random games, [`Game::symmetries`] lists all that [`Game::canonical`] folds, and `exchanges`
/// the players everywhere or nowhere. A game that lists less still solves well, but its images are no weights.
fn lists_every_image<G: Game>(game: &G, root: &G::Position, exchanges: bool) -> bool {
    const POSITIONS: usize = 500;
    let (mut random, mut position) = (fastrand::Rng::with_seed(0), root.clone());
    (0..POSITIONS).all(|_| {
        let chosen = random.choice(legal_moves(game, &position));
        position = chosen.map_or_else(|| root.clone(), |chosen| game.play(&position, chosen));
        let canonical = game.canonical(&position);
        let (mut is_listed, mut is_exchanged) = (game.key(&position) == canonical, false);
        game.symmetries(&position, |image| {
            is_listed |= game.key(&image) == canonical;
            is_exchanged |= game.to_move(&image) != game.to_move(&position);
        });
        is_listed && is_exchanged == exchanges
    })
}
