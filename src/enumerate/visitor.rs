//! What one position adds to a walk's counts, and where the walk goes from it.

use super::enumeration::{Enumeration, PlyCounts};
use super::folding::Folding;
use super::walk::{Met, Visit, Visited};
use crate::error::Result;
use crate::game::capability::{DenseIndex, with_index};
use crate::game::fault::{NO_MOVES, broken};
use crate::game::{AnyPosition, Game, Key, Orbit, Player, Successor};
use crate::keys::KeyBatch;
use crate::probe::Evaluation;
use crate::rows::RowGame;
use crate::table::Layout;

pub(super) struct Visitor<'a, G> {
    game: &'a G,
    folding: Folding,
    counts_finished: bool,
}

impl<G: Game> Visit<G::Key> for Visitor<'_, G> {
    fn tier(&self, key: &G::Key) -> u32 {
        self.game.tier(&self.game.position(key))
    }

    fn is_in_table_order(&self, layout: Layout) -> bool {
        layout == Layout::Sorted && self.is_folded()
    }

    fn place_in_table(&self, key: &G::Key, layout: Layout) -> Option<(u64, G::Key)> {
        let position =
            Some(self.game.position(key)).filter(|position| self.game.outcome(position).is_none())?;
        Some(match layout {
            Layout::Dense => (with_index(self.game, |index| index.number(&position))?, key.filler()),
            Layout::Rows => (RowGame::of(self.game)?.number(&position), key.filler()),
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
        side: usize,
        keys: &[G::Key],
        evaluations: &[Option<Evaluation>],
        goes_on: bool,
    ) -> Result<Visited<G::Key>> {
        let game = self.game;
        let (mut found, mut counts) = (Enumeration::default(), PlyCounts::default());
        let mut met: Met<KeyBatch<G::Key>> = Met::default();
        let (mut images, mut all_moves) = (Vec::new(), 0);
        for (place, key) in keys.iter().enumerate() {
            let (position, orbit) = self.stand_in(side, key, &mut images)?;
            let is_live = game.outcome(&position).is_none();
            if self.folding != Folding::Whole {
                met.classes[usize::from(!is_live)].push(game.class_key(&position));
            }
            if !is_live {
                counts.finished += orbit.positions;
                counts.finished_classes += u128::from(orbit.classes);
                continue;
            }
            let (moves, live_moves) = self.expand(&position, goes_on.then_some(&mut met.reached));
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
        Ok(Visited { found, moves: all_moves, met })
    }
}

impl<'a, G: Game> Visitor<'a, G> {
    pub(super) fn new(game: &'a G, root: &G::Position, counts_finished: bool) -> Self {
        Self { game, folding: Folding::at(game, root), counts_finished }
    }

    fn is_folded(&self) -> bool {
        self.folding != Folding::None
    }

    /// The frontier for positions with this player to move. Only a canonical key may not tell them apart.
    fn side(&self, mover: Player) -> usize {
        if self.folding == Folding::ByMover { mover.index() } else { 0 }
    }

    /// A position's frontier, and its key there.
    pub(super) fn entry(&self, position: &G::Position) -> (usize, G::Key) {
        let key = if self.is_folded() { self.game.canonical(position) } else { self.game.key(position) };
        (self.side(self.game.to_move(position)), key)
    }

    /// A reachable position that has this key in this frontier, and what it stands for.
    /// Where that has no classes, its class is counted when it is first met.
    fn stand_in(&self, side: usize, key: &G::Key, images: &mut Vec<G::Key>) -> Result<(G::Position, Orbit)> {
        let (game, position) = (self.game, self.game.position(key));
        if !self.is_folded() {
            return Ok((position, Orbit { positions: 1, classes: 0 }));
        }
        if let Some(orbit) = game.orbit(&position).filter(|_| self.folding == Folding::Whole) {
            return Ok((position, orbit));
        }
        let mut first = None;
        let mut note = |image: G::Position| {
            if self.side(game.to_move(&image)) == side {
                images.push(game.key(&image));
                first.get_or_insert(image);
            }
        };
        note(position.clone());
        game.symmetries(&position, note);
        images.sort_unstable();
        images.dedup();
        let orbit =
            Orbit { positions: images.len() as u128, classes: (self.folding == Folding::Whole).into() };
        images.clear();
        let unlisted = || broken(game, &position, "`symmetries` lists no image that exchanges the players");
        Ok((first.ok_or_else(unlisted)?, orbit))
    }

    /// Counts a position's moves and those of them to live positions, and adds where they lead to `reached`.
    fn expand(&self, position: &G::Position, mut reached: Option<&mut [KeyBatch<G::Key>; 2]>) -> (u32, u32) {
        let game = self.game;
        let (mut moves, mut live_moves) = (0, 0);
        game.moves(position, |chosen| {
            let next = game.play(position, chosen);
            let is_live = game.outcome(&next).is_none();
            moves += 1;
            live_moves += u32::from(is_live);
            if let Some(reached) =
                reached.as_mut().filter(|_| if is_live { !self.is_folded() } else { self.counts_finished })
            {
                let (side, key) = self.entry(&next);
                reached[side].push(key);
            }
        });
        if let Some(reached) = reached.filter(|_| self.is_folded()) {
            let mover = game.to_move(position);
            game.successors(position, |successor| {
                if let Successor::Live { key, extra_turn, .. } = successor {
                    reached[self.side(if extra_turn { mover } else { mover.opponent() })].push(key);
                }
            });
        }
        (moves, live_moves)
    }
}
