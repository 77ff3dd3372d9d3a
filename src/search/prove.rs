//! Who wins, without asking how fast: a depth-first AND/OR search to the end of the game, with a
//! transposition table and enhanced transposition cutoffs.
//!
//! It stops at the first winning move of each position, so it visits a small part of what a solve
//! does. It gives up on a game whose positions repeat, and so never stores what holds on one path only.

use std::sync::Mutex;

use super::attempt::{Attempt, Ending, Sign, combine};
use super::coordinator::Coordinator;
use super::transposition::{Replaceable, TranspositionTable};
use super::{Branch, Limits};
use crate::error::Result;
use crate::game::{Game, Key, Successor, Value, legal_moves};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::runtime::parallel::{lock, unlocked};

/// The longest line that is followed.
const LONGEST_LINE: usize = 2000;
const NODES_BETWEEN_REPORTS: u64 = 64;

#[derive(Clone, Copy)]
struct Known {
    least: Sign,
    most: Sign,
    /// The logarithm of the positions visited to learn this.
    work: u8,
}

impl Replaceable for Known {
    fn priority(&self) -> u8 {
        self.work
    }
}

impl Known {
    fn merge(old: Self, new: Self) -> Self {
        Self { least: old.least.max(new.least), most: old.most.min(new.most), work: old.work.max(new.work) }
    }

    #[inline]
    fn answer(self, goal: Sign) -> Option<Sign> {
        if self.least >= goal { Some(self.least) } else { (self.most < goal).then_some(self.most) }
    }
}

/// Why a thread leaves a position unanswered.
enum Unwind {
    Stopped,
    Endless,
    /// Another thread has answered the position at this ply of the path.
    Answered(usize, Sign),
}

/// A position on the path from the root.
struct Step<K> {
    key: K,
    goal: Sign,
    branch: Branch,
}

#[derive(Clone)]
struct Child<K> {
    cost: i32,
    key: K,
    extra_turn: bool,
}

impl<K> Child<K> {
    /// What the player to move there must reach or miss, for the mover here to reach or miss `goal`.
    fn goal(&self, goal: Sign) -> Sign {
        if self.extra_turn { goal } else { 1 - goal }
    }

    fn for_mover(&self, sign: Sign) -> Sign {
        if self.extra_turn { sign } else { -sign }
    }
}

fn sign_of(value: Value) -> Sign {
    value.cmp(&Value::Draw) as Sign
}

struct Prover<'a, G: Game> {
    game: &'a G,
    table: &'a TranspositionTable<G::Key, Known>,
    coordinator: &'a Coordinator<'a>,
    /// Whether moves take so long that the limits are checked between them.
    moves_are_dear: bool,
    path: Vec<Step<G::Key>>,
    /// The live position that the root's last good move leads to, if it does not end the game.
    good_child: Option<Child<G::Key>>,
    nodes: u64,
    longest_line: usize,
}

impl<G: Game> Prover<'_, G> {
    /// Whether the player to move can get `goal`, a draw or a win. A result of `goal` or more is a
    /// lower bound of the true one, and a lesser result is an upper bound.
    fn reach(&mut self, key: &G::Key, goal: Sign) -> Result<Sign, Unwind> {
        let ply = self.path.len();
        if ply >= LONGEST_LINE || self.path.iter().any(|step| step.key == *key) {
            return Err(Unwind::Endless);
        }
        self.poll()?;
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_REPORTS) {
            self.look_up()?;
        }
        self.longest_line = self.longest_line.max(ply + 1);
        self.path.push(Step { key: key.clone(), goal, branch: Branch::default() });
        let sign = match self.try_moves(key, goal) {
            Err(Unwind::Answered(answered, sign)) if answered == ply => sign,
            other => other?,
        };
        self.path.truncate(ply);
        let (least, most) = if sign >= goal { (sign, 1) } else { (-1, sign) };
        let work = (self.nodes - nodes_before).ilog2() as u8;
        self.table.put(key.clone(), Known { least, most, work }, Known::merge);
        Ok(sign)
    }

    fn poll(&self) -> Result<(), Unwind> {
        self.coordinator.poll().map_err(|_| Unwind::Stopped)
    }

    /// [`Game::successors`] is quicker than the plain rules, but cannot be stopped halfway.
    fn expand(&self, position: &G::Position, mut visit: impl FnMut(Successor<G::Key>)) -> Result<(), Unwind> {
        if !self.moves_are_dear {
            self.game.successors(position, visit);
            return Ok(());
        }
        let mut step = |chosen| self.poll().map(|()| visit(Successor::by_rules(self.game, position, chosen)));
        legal_moves(self.game, position).into_iter().try_for_each(&mut step)
    }

    /// Checks the limits, and whether the work in hand is still needed.
    fn look_up(&self) -> Result<(), Unwind> {
        self.coordinator.report(NODES_BETWEEN_REPORTS).map_err(|_| Unwind::Stopped)?;
        // Not the root, whose move each thread finds for itself.
        for (ply, step) in self.path.iter().enumerate().skip(1) {
            if let Some(sign) = self.table.get(&step.key).and_then(|known| known.answer(step.goal)) {
                return Err(Unwind::Answered(ply, sign));
            }
        }
        Ok(())
    }

    fn recall(&self, child: &Child<G::Key>, goal: Sign) -> Option<Sign> {
        self.table.get(&child.key)?.answer(child.goal(goal)).map(|sign| child.for_mover(sign))
    }

    fn try_moves(&mut self, key: &G::Key, goal: Sign) -> Result<Sign, Unwind> {
        let ply = self.path.len() - 1;
        let mut ending = None;
        let mut children = Vec::new();
        let position = self.game.position(key);
        self.expand(&position, |successor| match successor {
            Successor::Finished(value) => ending = ending.max(Some(sign_of(value))),
            Successor::Live { key, extra_turn, .. } => children.push(Child { cost: 0, key, extra_turn }),
        })?;
        if ending.is_none() && children.is_empty() {
            self.coordinator.dead_end(self.game.position_text(&position));
            return Err(Unwind::Stopped);
        }
        let mut best = ending.unwrap_or(-1);
        if best >= goal {
            return Ok(best);
        }
        children
            .sort_unstable_by(|one, other| (&one.key, one.extra_turn).cmp(&(&other.key, other.extra_turn)));
        children.dedup_by(|one, other| one.key == other.key && one.extra_turn == other.extra_turn);
        let moves = children.len() as u32;

        let mut open = Vec::with_capacity(children.len());
        for child in children {
            match self.recall(&child, goal) {
                Some(sign) if sign >= goal => return Ok(self.succeed(ply, child, sign)),
                Some(sign) => best = best.max(sign),
                None => open.push(child),
            }
        }
        if open.len() > 1 {
            self.order(&mut open)?;
        }

        let (coordinator, listed) = (self.coordinator, open.len());
        self.path[ply].branch = Branch { refuted: moves - listed as u32, moves };
        let mut index = 0;
        while let Some(child) = open.get(index).cloned() {
            let claim = (index > 0 && index < listed).then(|| coordinator.claim(child.key.mix()));
            index += 1;
            if let Some(None) = claim {
                open.push(child);
                continue;
            }
            let sign = match self.recall(&child, goal) {
                Some(sign) => sign,
                None => child.for_mover(self.reach(&child.key, child.goal(goal))?),
            };
            if sign >= goal {
                return Ok(self.succeed(ply, child, sign));
            }
            best = best.max(sign);
            self.path[ply].branch.refuted += 1;
        }
        Ok(best)
    }

    fn succeed(&mut self, ply: usize, child: Child<G::Key>, sign: Sign) -> Sign {
        if ply == 0 {
            self.good_child = Some(child);
        }
        sign
    }

    /// Moves are tried by the heuristic. Where that tells none apart they go by how few replies they
    /// leave: such a move is likelier to win, and quicker to refute if it does not.
    fn order(&self, children: &mut [Child<G::Key>]) -> Result<(), Unwind> {
        for child in children.iter_mut() {
            self.poll()?;
            let estimate = self.game.heuristic(&self.game.position(&child.key));
            child.cost = if child.extra_turn { estimate.saturating_neg() } else { estimate };
        }
        if children.iter().all(|child| child.cost == 0) {
            for child in children.iter_mut() {
                child.cost = self.replies(child)?;
            }
        }
        children.sort_by_key(|child| child.cost);
        Ok(())
    }

    /// The replies that do not end the game, or an extreme if one wins it.
    fn replies(&self, child: &Child<G::Key>) -> Result<i32, Unwind> {
        let position = self.game.position(&child.key);
        let replier = self.game.to_move(&position);
        let (mut replies, mut can_win) = (0, false);
        self.game.moves(&position, |reply| {
            match self.poll().map(|()| self.game.outcome(&self.game.play(&position, reply))) {
                Ok(Some(outcome)) => can_win |= outcome.winner() == Some(replier),
                _ => replies += 1,
            }
        });
        self.poll()?;
        Ok(match (can_win, child.extra_turn) {
            (true, true) => i32::MIN,
            (true, false) => i32::MAX,
            (false, _) => replies,
        })
    }

    fn prove(&mut self, root: &G::Position) -> Result<Ending, Unwind> {
        let key = self.game.canonical(root);
        let mut sign = self.reach(&key, 1)?;
        if sign == 0 {
            // That was only "no win".
            sign = self.reach(&key, 0)?.min(0);
        }
        let keeps_it = |chosen| match (Successor::by_rules(self.game, root, chosen), &self.good_child) {
            (Successor::Finished(value), None) => sign_of(value) == sign,
            (Successor::Live { key, extra_turn, .. }, Some(good)) => {
                key == good.key && extra_turn == good.extra_turn
            }
            _ => false,
        };
        Ok(Ending::Proven(
            sign,
            legal_moves(self.game, root).into_iter().position(keeps_it).filter(|_| sign >= 0),
        ))
    }
}

/// Tries to prove the result of a live position.
pub(super) fn attempt<G: Game>(
    game: &G,
    root: &G::Position,
    limits: &Limits,
    deadline: Deadline,
    moves_are_dear: bool,
    job: &Job,
) -> Result<Attempt> {
    let (table, coordinator) =
        (TranspositionTable::new(limits.table_bytes(job)), Coordinator::new(limits, deadline, job));
    let attempts = Mutex::new(Vec::new());
    coordinator.run(&|| {
        let mut prover = Prover {
            game,
            table: &table,
            coordinator: &coordinator,
            moves_are_dear,
            path: Vec::new(),
            good_child: None,
            nodes: 0,
            longest_line: 0,
        };
        let ending = match prover.prove(root) {
            Ok(ending) => ending,
            Err(Unwind::Endless) => Ending::Endless,
            Err(_) => Ending::Stopped(prover.path.iter().map(|step| step.branch).collect()),
        };
        let attempt = Attempt { ending, nodes: prover.nodes, longest_line: prover.longest_line as u32 };
        lock(&attempts).push(attempt);
    });
    coordinator.check()?;
    Ok(combine(unlocked(attempts)))
}
