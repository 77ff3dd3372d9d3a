//! Asking whether a margin is at least some number, and closing in on it by such questions.

use std::collections::HashSet;

use super::bounds::{Bounds, BoundsTable};
use crate::error::Error;
use crate::game::capability::{LARGEST_MARGIN, Scoring, margin_before_move};
use crate::game::cycle::endless_play;
use crate::game::fault::{NO_MOVES, broken};
use crate::game::{Game, Key, Player};
use crate::runtime::allowance::{Allowance, Halt};

/// The search goes no deeper, so that it stays within a thread's stack.
const DEEPEST: usize = 1000;

/// A bound on a margin, and the move that gave it, with its tag.
type Found<Move> = (i32, Option<(Move, u16)>);

/// A live position, as the player who has moved to it sees it.
struct Node<G: Game> {
    /// With its banked points taken out.
    position: G::Position,
    key: G::Key,
    hash: u64,
    /// Those points, for that player.
    banked: i32,
    is_own_turn: bool,
}

impl<G: Game> Node<G> {
    /// What a margin of the unbanked position comes to for that player.
    #[inline]
    fn worth(&self, margin: i32) -> i32 {
        self.banked + margin_before_move(margin, self.is_own_turn)
    }
}

/// A move that does not end the game.
struct Candidate<G: Game> {
    chosen: G::Move,
    node: Node<G>,
    promise: i64,
}

pub(super) struct Searcher<'a, 'j, G: Game> {
    game: &'a G,
    scoring: &'a Scoring<'a, G>,
    table: BoundsTable<G::Key>,
    allowance: &'a mut Allowance<'j>,
    path: Vec<G::Position>,
    /// Emptied lists, kept for their room.
    spare: Vec<Vec<Candidate<G>>>,
}

impl<'a, 'j, G: Game> Searcher<'a, 'j, G> {
    pub(super) fn new(game: &'a G, scoring: &'a Scoring<'a, G>, allowance: &'a mut Allowance<'j>) -> Self {
        let table = BoundsTable::new(allowance.bytes);
        Self { game, scoring, table, allowance, path: Vec::new(), spare: Vec::new() }
    }

    /// A position's exact margin for a player. The nearer the guess, the sooner it is found.
    pub(super) fn margin(&mut self, position: &G::Position, player: Player, guess: i32) -> Result<i32, Halt> {
        /// After this many questions, each steps twice as far as the last.
        const SMALL_STEPS: u32 = 8;
        if self.game.outcome(position).is_some() {
            let margin = self.scoring.checked_margin(position)?;
            return Ok(margin_before_move(margin, self.game.to_move(position) == player));
        }
        let node = self.node(position.clone(), player);
        let (mut least, mut greatest, mut target, mut asked) = (-LARGEST_MARGIN, LARGEST_MARGIN, guess, 0u32);
        while least < greatest {
            target = target.clamp(least + 1, greatest);
            let (found, step) =
                (self.bound_on_worth(&node, target)?, 1 << asked.saturating_sub(SMALL_STEPS).min(28));
            if found >= target {
                least = found;
                target = (found + step).min(least.midpoint(greatest) + 1);
            } else {
                greatest = found;
                target = (found + 1 - step).max(least.midpoint(greatest));
            }
            asked += 1;
        }
        Ok(least)
    }

    /// A move from a live position that keeps its margin, which is given.
    pub(super) fn move_keeping(&mut self, position: &G::Position, margin: i32) -> Result<G::Move, Halt> {
        let (found, best) = self.best_move(position, margin, None)?;
        let fault =
            || broken(self.game, position, "no move keeps the margin that the search has found").into();
        best.filter(|_| found >= margin).map(|(chosen, _)| chosen).ok_or_else(fault)
    }

    /// Fails if a line of play has come round, or has gone on too long.
    pub(super) fn refuse_endless<'p>(
        &self,
        mut line: impl ExactSizeIterator<Item = &'p G::Position>,
    ) -> Result<(), Error> {
        if line.len() < DEEPEST {
            return Ok(());
        }
        let mut seen = HashSet::new();
        Err(match line.find(|position| !seen.insert(self.game.key(position))) {
            Some(repeated) => endless_play(self.game, repeated),
            None => {
                Error::TooLarge(format!("a search for the margin follows a game for at most {DEEPEST} plies"))
            }
        })
    }

    #[inline]
    fn node(&self, position: G::Position, player: Player) -> Node<G> {
        let is_own_turn = self.game.to_move(&position) == player;
        let (position, banked) = match &self.scoring.banking {
            Some(banking) => banking.unbanked(&position),
            None => (position, 0),
        };
        let key = self.game.canonical(&position);
        Node { hash: key.mix(), key, position, banked: margin_before_move(banked, is_own_turn), is_own_turn }
    }

    /// What is known of the unbanked position's margin, with no search.
    #[inline]
    fn bounds(&self, node: &Node<G>) -> Bounds {
        self.table.get(&node.key, node.hash).unwrap_or_else(|| {
            let by_rules = self.scoring.banking.as_ref().map(|banking| banking.margin_bounds(&node.position));
            let [least, greatest] = by_rules.unwrap_or([-LARGEST_MARGIN, LARGEST_MARGIN]);
            Bounds {
                least: least.max(-LARGEST_MARGIN),
                greatest: greatest.min(LARGEST_MARGIN),
                best: 0,
                work: 0,
            }
        })
    }

    /// A lower bound on the node's worth that is `target` or more, or else an upper bound that is less.
    fn bound_on_worth(&mut self, node: &Node<G>, target: i32) -> Result<i32, Halt> {
        let target = if node.is_own_turn { target - node.banked } else { node.banked - target + 1 };
        let mut bounds = self.bounds(node);
        if bounds.least >= target {
            return Ok(node.worth(bounds.least));
        }
        if bounds.greatest < target {
            return Ok(node.worth(bounds.greatest));
        }
        let nodes_before = self.allowance.nodes;
        self.path.push(node.position.clone());
        self.refuse_endless(self.path.iter())?;
        let (found, best) =
            self.best_move(&node.position, target, (bounds.work > 0).then_some(bounds.best))?;
        self.path.pop();
        if found >= target {
            (bounds.least, bounds.best) = (found, best.map_or(0, |(_, tag)| tag));
        } else {
            bounds.greatest = found;
        }
        bounds.work = bounds.work.max((self.allowance.nodes - nodes_before).ilog2() as u8 + 1);
        self.table.put(&node.key, node.hash, bounds);
        Ok(node.worth(found))
    }

    /// Such a bound on a live position's margin, and the move that reaches the target, with its tag.
    fn best_move(
        &mut self,
        position: &G::Position,
        target: i32,
        favourite: Option<u16>,
    ) -> Result<Found<G::Move>, Halt> {
        self.allowance.visit()?;
        let mut candidates = self.spare.pop().unwrap_or_default();
        let (mut found, mut best) = self.survey(position, target, &mut candidates)?;
        if found < target {
            if candidates.len() > 1 {
                candidates.iter_mut().for_each(|each| each.promise = self.promise(&each.node, favourite));
                candidates.sort_by_key(|each| each.promise);
            }
            for Candidate { chosen, node, .. } in candidates.iter().rev() {
                found = found.max(self.bound_on_worth(node, target)?);
                if found >= target {
                    best = Some((*chosen, tag(node.hash)));
                    break;
                }
            }
        }
        candidates.clear();
        self.spare.push(candidates);
        Ok((found, best))
    }

    /// Lists the moves that need a search, and gives the best bound of the others.
    #[inline(never)]
    fn survey(
        &self,
        position: &G::Position,
        target: i32,
        candidates: &mut Vec<Candidate<G>>,
    ) -> Result<Found<G::Move>, Error> {
        let (game, mover) = (self.game, self.game.to_move(position));
        let (mut found, mut best, mut fault) = (i32::MIN, None, None);
        game.moves(position, |chosen| {
            let next = game.play(position, chosen);
            if game.outcome(&next).is_none() {
                let node = self.node(next, mover);
                self.table.prefetch(node.hash);
                return candidates.push(Candidate { chosen, node, promise: 0 });
            }
            match self
                .scoring
                .checked_margin(&next)
                .map(|margin| margin_before_move(margin, game.to_move(&next) == mover))
            {
                Ok(worth) if worth > found => (found, best) = (worth, Some((chosen, 0))),
                Ok(_) => {}
                Err(error) => fault = Some(error),
            }
        });
        if let Some(fault) = fault {
            return Err(fault);
        }
        if best.is_none() && candidates.is_empty() {
            return Err(broken(game, position, NO_MOVES));
        }
        candidates.retain(|Candidate { chosen, node, .. }| {
            let Bounds { least, greatest, .. } = self.bounds(node);
            let (one, other) = (node.worth(least), node.worth(greatest));
            let settled = [one.min(other)].into_iter().find(|&least| least >= target);
            let settled = settled.or(Some(one.max(other)).filter(|&greatest| greatest < target));
            if let Some(bound) = settled.filter(|&bound| bound > found) {
                (found, best) = (bound, Some((*chosen, tag(node.hash))));
            }
            settled.is_none()
        });
        Ok((found, best))
    }

    /// How likely a move is to be good and quick to prove: it gains points, keeps the turn, or leaves few replies.
    fn promise(&self, node: &Node<G>, favourite: Option<u16>) -> i64 {
        // In the units of the game's heuristic.
        const POINT: i64 = 60;
        const REPLY: i64 = 30;
        const EXTRA_TURN: i64 = 100;
        if favourite == Some(tag(node.hash)) {
            return i64::MAX;
        }
        let estimate = i64::from(margin_before_move(self.game.heuristic(&node.position), node.is_own_turn));
        let mut replies = 0;
        if !node.is_own_turn {
            self.game.moves(&node.position, |_| replies += 1);
        }
        estimate + POINT * i64::from(node.banked) - REPLY * replies + EXTRA_TURN * i64::from(node.is_own_turn)
    }
}

/// What a move is remembered by: the position that it leads to, which symmetric positions agree on.
fn tag(hash: u64) -> u16 {
    (hash >> 48) as u16
}
