//! Alpha-beta to a fixed depth, as principal variation search (PVS) in negamax form: the inner loop,
//! compiled for each game. It uses a transposition table, killer moves and mate-distance pruning, and a
//! selective search adds late move reductions and, in a game that tells its threats, pruning of quiet positions.
//!
//! No win or loss rests on a move that was left out, and a position's score never depends on the path that led to it:
//! a repetition is searched like any other position. So a win or loss in the table is true on every path.

use std::cmp::Reverse;

use super::coordinator::{Coordinator, Stopped};
use super::entry::Entry;
use super::ply::{Candidate, Ply};
use super::quiet::Quiet;
use super::score::{DECIDED, Found, LARGEST_ESTIMATE, WIN, Window, delayed, score_of};
use super::transposition::TranspositionTable;
use crate::game::capability::{Threats, threats_of};
use crate::game::{Game, Key, legal_moves};

const NODES_BETWEEN_REPORTS: u64 = 2048;
/// Below this depth a branch is over before another thread could gain by avoiding it.
const SHARED_DEPTH: u32 = 4;
/// How many moves of a position a selective search takes to the full depth.
const FULL_MOVES: u32 = 4;

/// Whether all moves are searched equally deep.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Width {
    Full,
    /// Late move reductions: moves that are ordered late are searched less deep, unless they then look good.
    /// The wins that it finds are real, but it may miss a quicker one.
    Selective,
}

impl Width {
    /// The plies taken off the `tried`th move.
    #[inline]
    fn reduction(self, depth: u32, tried: u32) -> u32 {
        if self == Self::Full || depth < 3 || tried <= FULL_MOVES {
            return 0;
        }
        if depth >= 4 && tried > 3 * FULL_MOVES { 2 } else { 1 }
    }
}

/// The game tree under one position, with the table that its searchers share.
pub(super) trait Tree: Sync {
    fn width(&self) -> Width;
    fn searcher<'a>(&'a self, coordinator: &'a Coordinator<'a>) -> Box<dyn Searcher + 'a>;
}

/// One thread's search. A move is named by its place among the legal moves.
pub(super) trait Searcher {
    /// Scores a move of the root, looking `depth` plies ahead, that move included.
    fn score_move(&mut self, place: usize, depth: u32, window: Window) -> Result<Found, Stopped>;
    /// The best play after the move last scored, if its score was inside the window.
    fn line(&self) -> &[u32];
    /// The plies within which a search to `depth` misses nothing.
    fn full_depth(&self, depth: u32) -> u32;
}

pub(super) struct GameTree<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    root_moves: Vec<G::Move>,
    width: Width,
    /// Only in a selective search.
    threats: Option<Box<dyn Threats<G::Position> + 'a>>,
    table: TranspositionTable<G::Key, Entry>,
}

impl<'a, G: Game> GameTree<'a, G> {
    pub(super) fn new(game: &'a G, root: &'a G::Position, width: Width, memory: u64) -> Self {
        Self {
            game,
            root,
            root_moves: legal_moves(game, root),
            width,
            threats: threats_of(game).filter(|_| width == Width::Selective),
            table: TranspositionTable::new(memory),
        }
    }
}

impl<G: Game> Tree for GameTree<'_, G> {
    fn width(&self) -> Width {
        self.width
    }

    fn searcher<'a>(&'a self, coordinator: &'a Coordinator<'a>) -> Box<dyn Searcher + 'a> {
        Box::new(GameSearcher { game: self.game, tree: self, coordinator, plies: Vec::new(), unreported: 0 })
    }
}

struct GameSearcher<'a, G: Game> {
    game: &'a G,
    tree: &'a GameTree<'a, G>,
    coordinator: &'a Coordinator<'a>,
    plies: Vec<Ply<G::Move>>,
    unreported: u64,
}

impl<G: Game> Searcher for GameSearcher<'_, G> {
    fn score_move(&mut self, place: usize, depth: u32, window: Window) -> Result<Found, Stopped> {
        self.plies.resize_with(self.plies.len().max(depth as usize + 1), Ply::new);
        self.search_move(self.tree.root, self.tree.root_moves[place], 0, depth, window)
    }

    fn line(&self) -> &[u32] {
        &self.plies[1].line
    }

    fn full_depth(&self, depth: u32) -> u32 {
        match (self.tree.width, &self.tree.threats) {
            (Width::Full, _) => depth,
            // No move is reduced to nothing, and the root's are not reduced at all.
            (Width::Selective, None) => depth.min(2),
            (Width::Selective, Some(_)) => 1,
        }
    }
}

impl<G: Game> Drop for GameSearcher<'_, G> {
    fn drop(&mut self) {
        // The search is over, so whether it may go on no longer matters.
        let _ = self.coordinator.report(self.unreported);
    }
}

impl<G: Game> GameSearcher<'_, G> {
    /// A move's score with no look ahead. It is sure if the move ends the game.
    #[inline]
    fn static_score(&mut self, position: &G::Position, chosen: G::Move, ply: usize) -> Found {
        self.unreported += 1;
        let mover = self.game.to_move(position);
        let next = self.game.play(position, chosen);
        if let Some(outcome) = self.game.outcome(&next) {
            return Found { score: delayed(score_of(outcome.value_for(mover)), ply as i32 + 1), sure: true };
        }
        let estimate = self.game.heuristic(&next).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE);
        Found { score: if self.game.to_move(&next) == mover { estimate } else { -estimate }, sure: false }
    }

    fn search_move(
        &mut self,
        position: &G::Position,
        chosen: G::Move,
        ply: usize,
        depth: u32,
        window: Window,
    ) -> Result<Found, Stopped> {
        self.plies[ply + 1].line.clear();
        let next = self.game.play(position, chosen);
        if depth == 1 || self.game.outcome(&next).is_some() {
            return Ok(self.static_score(position, chosen, ply));
        }
        if self.game.to_move(&next) == self.game.to_move(position) {
            return self.search(&next, ply + 1, depth - 1, window);
        }
        let found = self.search(&next, ply + 1, depth - 1, window.for_opponent())?;
        Ok(Found { score: -found.score, ..found })
    }

    /// Scores a live position, `ply` plies from the root.
    fn search(
        &mut self,
        position: &G::Position,
        ply: usize,
        depth: u32,
        window: Window,
    ) -> Result<Found, Stopped> {
        let quickest_win = WIN - ply as i32 - 1;
        if window.alpha >= quickest_win {
            return Ok(Found { score: quickest_win, sure: true });
        }
        if window.beta <= -quickest_win {
            return Ok(Found { score: -quickest_win, sure: true });
        }
        if self.unreported >= NODES_BETWEEN_REPORTS {
            self.coordinator.report(std::mem::take(&mut self.unreported))?;
        }
        let quiet =
            self.tree.threats.as_deref().and_then(|threats| Quiet::of(self.game, threats, position, window));
        if let Some(score) = quiet.as_ref().and_then(|quiet| quiet.futile_score(depth, window)) {
            return Ok(Found { score, sure: false });
        }
        if depth == 1 {
            self.list_moves(position, ply)?;
            return self.search_last_ply(position, ply, window);
        }

        let key = self.game.canonical(position);
        let entry = self.tree.table.get(&key);
        if let Some(found) = entry.and_then(|entry| entry.answer(ply, depth, window)) {
            return Ok(found);
        }
        let mut depth_of_moves = depth;
        if let Some((passed, reduced)) = quiet.as_ref().and_then(|quiet| quiet.null_move(depth, window))
            && -self.score_passed(passed, ply + 1, reduced, window.for_opponent())? >= window.beta
        {
            match Quiet::<G>::verifying_depth(depth) {
                Some(verifying) => depth_of_moves = verifying,
                None => return Ok(Found { score: window.beta, sure: false }),
            }
        }
        let hash = self.game.key(position).mix();
        let hint = entry.and_then(|entry| entry.best_place(hash));
        self.list_moves(position, ply)?;
        let (found, best_place) = match self.order_moves(position, ply, hint)? {
            Some(place) => {
                self.plies[ply].line.push(place);
                return Ok(Found { score: quickest_win, sure: true });
            }
            None => self.search_in_order(position, (hash, quiet.as_ref()), ply, depth_of_moves, window)?,
        };
        let entry = Entry::new(found, ply, depth, window, hash, best_place);
        self.tree.table.put(key, entry, Entry::merge);
        Ok(found)
    }

    fn score_passed(
        &mut self,
        passed: &G::Position,
        ply: usize,
        depth: u32,
        window: Window,
    ) -> Result<i32, Stopped> {
        self.plies[ply].line.clear();
        Ok(if depth == 0 {
            self.game.heuristic(passed)
        } else {
            self.search(passed, ply, depth, window)?.score
        })
    }

    #[inline]
    fn list_moves(&mut self, position: &G::Position, ply: usize) -> Result<(), Stopped> {
        let candidates = &mut self.plies[ply].candidates;
        candidates.clear();
        self.game.moves(position, |chosen| {
            candidates.push(Candidate { chosen, place: candidates.len() as u32, promise: 0, tried: 0 });
        });
        if candidates.is_empty() {
            Err(self.coordinator.dead_end(self.game.position_text(position)))
        } else {
            Ok(())
        }
    }

    /// Sorts the listed moves, likeliest first, unless it finds one that wins on the spot.
    fn order_moves(
        &mut self,
        position: &G::Position,
        ply: usize,
        hint: Option<u32>,
    ) -> Result<Option<u32>, Stopped> {
        let killers = self.plies[ply].killers;
        for index in 0..self.plies[ply].candidates.len() {
            let Candidate { chosen, place, .. } = self.plies[ply].candidates[index];
            self.coordinator.poll()?;
            let Found { score, sure } = self.static_score(position, chosen, ply);
            self.plies[ply].candidates[index].promise = match score {
                DECIDED.. => return Ok(Some(place)),
                _ if sure => score,
                _ if hint == Some(place) => WIN,
                _ if killers.contains(&Some(chosen)) => score + LARGEST_ESTIMATE / 4,
                _ => score,
            };
        }
        self.plies[ply].candidates.sort_unstable_by_key(|candidate| Reverse(candidate.promise));
        Ok(None)
    }

    fn search_in_order(
        &mut self,
        position: &G::Position,
        (hash, quiet): (u64, Option<&Quiet<G>>),
        ply: usize,
        depth: u32,
        mut window: Window,
    ) -> Result<(Found, u32), Stopped> {
        let coordinator = self.coordinator;
        let listed = self.plies[ply].candidates.len();
        let mut best = Found { score: -WIN, sure: true };
        let mut best_place = 0;
        let mut index = 0;
        while let Some(&candidate) = self.plies[ply].candidates.get(index) {
            let Candidate { chosen, place, promise, mut tried } = candidate;
            coordinator.poll()?;
            let is_first = index == 0;
            let may_wait = !is_first && index < listed && depth >= SHARED_DEPTH;
            index += 1;
            if index <= listed {
                tried = index as u32;
            }
            if quiet.is_some_and(|quiet| quiet.leaves_out(position, chosen, depth, tried, best.score)) {
                best.sure = false;
                continue;
            }
            let claim = may_wait.then(|| coordinator.claim((hash ^ u64::from(place)).mix()));
            if let Some(None) = claim {
                self.plies[ply].candidates.push(Candidate { tried, ..candidate });
                continue;
            }
            let trial = if is_first { window } else { Window::above(window.alpha) };
            // A game with no heuristic gives no reason to doubt a move.
            let reduction = if promise == 0 { 0 } else { self.tree.width.reduction(depth, tried) };
            let mut found = self.search_move(position, chosen, ply, depth - reduction, trial)?;
            if reduction > 0 && found.score > window.alpha {
                found = self.search_move(position, chosen, ply, depth, trial)?;
            }
            if !is_first && found.score > window.alpha && found.score < window.beta {
                found = self.search_move(position, chosen, ply, depth, window)?;
            }
            if found.score >= window.beta {
                self.plies[ply].remember_killer(chosen);
                return Ok((found, place));
            }
            best.sure &= found.sure;
            if found.score > best.score {
                (best.score, best_place) = (found.score, place);
            }
            if found.score > window.alpha {
                window.alpha = found.score;
                let (near, far) = self.plies.split_at_mut(ply + 1);
                near[ply].line.clear();
                near[ply].line.push(place);
                near[ply].line.extend(&far[0].line);
            }
        }
        Ok((best, best_place))
    }

    /// Most positions are here, where neither the table nor sorting repays its cost.
    fn search_last_ply(
        &mut self,
        position: &G::Position,
        ply: usize,
        window: Window,
    ) -> Result<Found, Stopped> {
        self.plies[ply].put_killers_first();
        let mut best = Found { score: -WIN, sure: true };
        let mut best_place = 0;
        for index in 0..self.plies[ply].candidates.len() {
            let Candidate { chosen, place, .. } = self.plies[ply].candidates[index];
            self.coordinator.poll()?;
            let found = self.static_score(position, chosen, ply);
            if found.score >= window.beta {
                self.plies[ply].remember_killer(chosen);
                return Ok(found);
            }
            best.sure &= found.sure;
            if found.score > best.score {
                (best.score, best_place) = (found.score, place);
            }
        }
        self.plies[ply].line.push(best_place);
        Ok(best)
    }
}
