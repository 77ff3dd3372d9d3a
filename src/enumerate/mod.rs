//! Counting the reachable positions: what to count, and what one position adds to the counts.

mod enumeration;
mod frontier;
mod random_play;
mod sets;
mod walk;

pub use enumeration::{Enumeration, PlyCounts};
use walk::{Visit, Visited, walk_from};

use crate::error::Result;
use crate::game::capability::with_index;
use crate::game::fault::{NO_MOVES, broken};
use crate::game::{AnyPosition, Game, Key, Orbit, Successor};
use crate::keys::KeyBatch;
use crate::probe::{Evaluation, Solution};
use crate::runtime::Job;
use crate::table::Layout;

/// What to count on a walk.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Walk<'a> {
    /// Stop at the positions first reached after this many plies.
    pub most_plies: Option<u32>,
    /// Fail with [`Error::TooLarge`](crate::Error::TooLarge) once more positions than this are to be visited.
    pub most_visits: Option<u64>,
    /// Count finished positions too, which takes longer.
    pub finished: bool,
    /// Tally the live positions by their values in this table.
    pub solution: Option<&'a Solution>,
}

impl Default for Walk<'_> {
    fn default() -> Self {
        Self { most_plies: None, most_visits: None, finished: true, solution: None }
    }
}

/// Forward walks, which need no table. Every [`Game`] has them.
pub trait Enumerate {
    /// Counts what `walk` asks for, among the positions reachable from `root`.
    fn enumerate_with(&self, root: &AnyPosition, walk: Walk, job: &Job) -> Result<Enumeration>;

    /// Counts all the positions reachable from `root`, live and finished.
    fn enumerate(&self, root: &AnyPosition, job: &Job) -> Result<Enumeration> {
        self.enumerate_with(root, Walk::default(), job)
    }

    /// Like [`Enumerate::enumerate_with`] and a table, but a bit set at a time. `None` unless the table is dense and the
    /// game offers [`SetImages`](crate::game::capability::SetImages). A large game's moves are counted only `with_moves`.
    #[doc(hidden)]
    fn enumerate_by_sets(
        &self,
        root: &AnyPosition,
        solution: &Solution,
        with_moves: bool,
        job: &Job,
    ) -> Result<Option<Enumeration>>;

    /// See [`Game::symmetry_text`].
    #[doc(hidden)]
    fn symmetry_in_words(&self) -> Option<String>;

    /// Under uniformly random moves, the chance by ply that the game then ends in a win, loss or
    /// draw for the player to move at `root`. `None` if some games last over `most_plies`.
    #[doc(hidden)]
    fn random_endings(&self, root: &AnyPosition, most_plies: u32, job: &Job)
    -> Result<Option<Vec<[f64; 3]>>>;
}

impl<G: Game> Enumerate for G {
    fn enumerate_with(&self, root: &AnyPosition, walk: Walk, job: &Job) -> Result<Enumeration> {
        walk.solution.map(|solution| solution.evaluate(root)).transpose()?;
        let root = root.of::<G>();
        let walker = Walker { game: self, walk, is_folded: is_fixed_by_symmetry(self, root) };
        walk_from(walker.identity(root), &walker, walk, job)
    }

    fn enumerate_by_sets(
        &self,
        root: &AnyPosition,
        solution: &Solution,
        with_moves: bool,
        job: &Job,
    ) -> Result<Option<Enumeration>> {
        sets::walk(self, root.of::<G>(), solution, with_moves, job)
    }

    fn symmetry_in_words(&self) -> Option<String> {
        self.symmetry_text()
    }

    fn random_endings(
        &self,
        root: &AnyPosition,
        most_plies: u32,
        job: &Job,
    ) -> Result<Option<Vec<[f64; 3]>>> {
        random_play::endings(self, root.of::<G>(), most_plies, job)
    }
}

/// Only if every symmetry leaves the root as it is are all images of a reachable position reachable,
/// and at the same ply. Only then may one position be walked for its whole orbit.
fn is_fixed_by_symmetry<G: Game>(game: &G, root: &G::Position) -> bool {
    let key = game.key(root);
    if game.orbit(root).is_some() {
        return key == game.key(&game.start());
    }
    let (mut has_images, mut is_fixed) = (false, true);
    game.symmetries(root, |image| (has_images, is_fixed) = (true, is_fixed && game.key(&image) == key));
    has_images && is_fixed
}

struct Walker<'a, G: Game> {
    game: &'a G,
    walk: Walk<'a>,
    is_folded: bool,
}

impl<G: Game> Visit<G::Key> for Walker<'_, G> {
    fn tier(&self, key: &G::Key) -> u32 {
        self.game.tier(&self.game.position(key))
    }

    fn is_in_table_order(&self, layout: Layout) -> bool {
        layout == Layout::Sorted && self.is_folded
    }

    fn place_in_table(&self, key: &G::Key, layout: Layout) -> Option<(u64, G::Key)> {
        let position =
            Some(self.game.position(key)).filter(|position| self.game.outcome(position).is_none())?;
        Some(match layout {
            Layout::Dense => (with_index(self.game, |index| index.number(&position))?, key.filler()),
            Layout::Sorted => (self.game.tier(&position).into(), self.game.canonical(&position)),
        })
    }

    fn live_position(&self, key: &G::Key) -> Option<AnyPosition> {
        Some(self.game.position(key))
            .filter(|position| self.game.outcome(position).is_none())
            .map(AnyPosition::new)
    }

    fn visit(
        &self,
        keys: &[G::Key],
        evaluations: &[Option<Evaluation>],
        goes_on: bool,
    ) -> Result<Visited<G::Key>> {
        let game = self.game;
        let (mut found, mut counts) = (Enumeration::default(), PlyCounts::default());
        let [mut reached, mut live_classes, mut finished_classes] = Default::default();
        let (mut images, mut all_moves) = (Vec::new(), 0);
        for (place, key) in keys.iter().enumerate() {
            let position = game.position(key);
            let is_live = game.outcome(&position).is_none();
            let orbit = if self.is_folded {
                self.orbit(&position, &mut images)
            } else {
                self.alone(&position, if is_live { &mut live_classes } else { &mut finished_classes })
            };
            if !is_live {
                counts.finished += orbit.positions;
                counts.finished_classes += u128::from(orbit.classes);
                continue;
            }
            let (moves, live_moves) = self.expand(&position, goes_on.then_some(&mut reached));
            if moves == 0 {
                return Err(broken(game, &position, NO_MOVES));
            }
            all_moves += u64::from(moves);
            counts.live += orbit.positions;
            counts.live_classes += u128::from(orbit.classes);
            counts.moves += orbit.positions * u128::from(moves);
            counts.live_moves += orbit.positions * u128::from(live_moves);
            *found.branching.entry(moves).or_default() += orbit.positions;
            if let Some(&Some(evaluation)) = evaluations.get(place) {
                found.tally(evaluation, orbit.positions, &|| AnyPosition::new(position.clone()));
            }
        }
        found.plies.push(counts);
        Ok(Visited { found, moves: all_moves, met: [reached, live_classes, finished_classes] })
    }
}

impl<G: Game> Walker<'_, G> {
    fn identity(&self, position: &G::Position) -> G::Key {
        if self.is_folded { self.game.canonical(position) } else { self.game.key(position) }
    }

    fn orbit(&self, position: &G::Position, images: &mut Vec<G::Key>) -> Orbit {
        self.game.orbit(position).unwrap_or_else(|| {
            images.clear();
            images.push(self.game.key(position));
            self.game.symmetries(position, |image| images.push(self.game.key(&image)));
            images.sort_unstable();
            images.dedup();
            Orbit { positions: images.len() as u128, classes: 1 }
        })
    }

    /// A position that stands for itself alone. Its class is counted when that is first seen.
    fn alone(&self, position: &G::Position, classes: &mut KeyBatch<G::Key>) -> Orbit {
        classes.push(self.game.class_key(position));
        Orbit { positions: 1, classes: 0 }
    }

    /// Counts a position's moves and those of them to live positions, and adds where they lead to `reached`.
    fn expand(&self, position: &G::Position, mut reached: Option<&mut KeyBatch<G::Key>>) -> (u32, u32) {
        let game = self.game;
        let (mut moves, mut live_moves) = (0, 0);
        game.moves(position, |chosen| {
            let next = game.play(position, chosen);
            let is_live = game.outcome(&next).is_none();
            moves += 1;
            live_moves += u32::from(is_live);
            if let Some(reached) =
                reached.as_mut().filter(|_| if is_live { !self.is_folded } else { self.walk.finished })
            {
                reached.push(self.identity(&next));
            }
        });
        if let Some(reached) = reached.filter(|_| self.is_folded) {
            game.successors(position, |successor| {
                if let Successor::Live { key, .. } = successor {
                    reached.push(key);
                }
            });
        }
        (moves, live_moves)
    }
}
