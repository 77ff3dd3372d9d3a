//! One thread's depth-first search: null-window alpha-beta that fails soft, with enhanced transposition
//! cutoffs. It keeps its own stack, so it can pause anywhere and go on.
//!
//! An answer of `goal` or more is a lower bound of the true score, and a lesser one is an upper bound.

use super::crew::{Crew, Halt, Watch};
use super::key_shape::KeyShape;
use super::score::{LONGEST, Link, Range, Score, WIN, has_no_horizon};
use super::table::{Entry, Table};
use super::tree::{Child, Children, Walker, sift};
use crate::game::AnyPosition;

/// A position's later moves are divided among threads once it has taken this many positions.
const WORTH_SHARING: u64 = 24;
/// The plies from the root whose moves are counted for the progress report, symmetric ones once.
pub(super) const PLIES_REPORTED: usize = 16;

/// A position on the path from the root.
struct Frame {
    own: Child,
    goal: Score,
    /// The most that its refuted moves give.
    best: Score,
    /// Its children begin here. Those from `listed` on were put off.
    first: usize,
    next: usize,
    listed: usize,
    /// The walker's nodes, before its children.
    nodes_kept: u32,
    visited_before: u64,
    is_claimed: bool,
    refuted: u32,
    moves: u32,
}

/// What a thread searches with.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) crew: &'a Crew,
    pub(super) is_alone: bool,
    pub(super) watch: Watch<'a>,
}

pub(super) struct Worker<'a> {
    pub(super) walker: Box<dyn Walker + 'a>,
    pub(super) children: Children,
    path: Vec<Frame>,
    /// The root and its goal, until the search has entered it.
    root: Option<(Child, Score)>,
    /// Its [news](super::news) since it last reported.
    pub(super) news: Vec<u64>,
    pub(super) visited: u64,
    pub(super) longest_line: usize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(walker: Box<dyn Walker + 'a>, shape: KeyShape) -> Self {
        Self {
            walker,
            children: Children::new(shape),
            path: Vec::new(),
            root: None,
            news: Vec::new(),
            visited: 0,
            longest_line: 0,
        }
    }

    /// Makes a live position the root, and gives what is known of it without search.
    pub(super) fn begin(&mut self, position: &AnyPosition, table: &Table) -> Result<(Child, Range), Halt> {
        let (bounds, hash) = self.walker.begin(position, &mut self.children);
        self.check_keys()?;
        let root = Child { hash, node: 0, cost: 0, least: -WIN, link: Link::one_move(false) };
        Ok((root, table.get(hash, self.children.key(0)).map_or(bounds, |known| known.and(bounds))))
    }

    /// Sets the question that [`Worker::advance`] answers.
    pub(super) fn ask(&mut self, root: Child, goal: Score) {
        self.root = Some((root, goal));
    }

    #[inline]
    pub(super) fn check_keys(&self) -> Result<(), Halt> {
        self.children.misfit.map_or(Ok(()), |shape| Err(Halt::Misfit(shape)))
    }

    /// Gives up the question in hand.
    pub(super) fn abandon(&mut self, crew: &Crew) {
        while !self.path.is_empty() {
            self.pop(crew);
        }
    }

    /// The moves refuted and the moves in all, for each position of the path.
    pub(super) fn branches(&self) -> Vec<(u32, u32)> {
        self.path.iter().map(|frame| (frame.refuted, frame.moves)).collect()
    }

    /// Visits about `nodes` more positions, and gives the root's answer once there is one.
    pub(super) fn advance(&mut self, nodes: u64, shared: Shared) -> Result<Option<Score>, Halt> {
        let pause_at = self.visited + nodes;
        let mut answer = match self.root.take() {
            Some((root, goal)) => self.enter(root, goal, false, shared)?,
            None => self.answered_by_others(shared),
        };
        loop {
            while let Some(score) = answer {
                let link = self.leave(score, shared).link;
                let Some(parent) = self.path.last_mut() else { return Ok(Some(score)) };
                parent.best = parent.best.max(link.back(score));
                parent.refuted += 1;
                answer = (parent.best >= parent.goal).then_some(parent.best);
            }
            if self.visited >= pause_at {
                return Ok(None);
            }
            answer = self.try_next_move(shared)?;
        }
    }

    /// Cuts the path back to its first position that the table has an answer for by now.
    fn answered_by_others(&mut self, shared: Shared) -> Option<Score> {
        let known = |frame: &Frame| shared.table.get(frame.own.hash, self.children.key(frame.own.node));
        let answered = |(ply, frame): (usize, &Frame)| Some((ply, known(frame)?.answer(frame.goal)?));
        let (ply, answer) = self.path.iter().enumerate().filter(|_| !shared.is_alone).find_map(answered)?;
        while self.path.len() > ply + 1 {
            self.pop(shared.crew);
        }
        Some(answer)
    }

    /// Gives the answer of the path's last position, which may be a new one, if it has one now.
    #[inline]
    fn try_next_move(&mut self, shared: Shared) -> Result<Option<Score>, Halt> {
        let frame = self.path.last_mut().expect("a question is in hand");
        while let Some(&child) = self.children.list.get(frame.next) {
            let is_eldest = frame.next == frame.first;
            frame.next += 1;
            // The search of its elders may have settled it.
            if !is_eldest
                && let Some(known) = shared.table.get(child.hash, self.children.key(child.node))
                && let Some(answer) = child.link.range_back(known).answer(frame.goal)
            {
                if answer >= frame.goal {
                    return Ok(Some(answer));
                }
                frame.best = frame.best.max(answer);
                frame.refuted += 1;
                continue;
            }
            let is_shared = !shared.is_alone
                && !is_eldest
                && frame.next <= frame.listed
                && self.visited - frame.visited_before >= WORTH_SHARING;
            let is_anothers =
                || shared.crew.is_left_to_another_rank(child.hash, self.visited - frame.visited_before);
            if is_shared && (is_anothers() || !shared.crew.claim(child.hash)) {
                self.children.list.push(child);
                continue;
            }
            let goal = child.link.forward(frame.goal);
            return self.enter(child, goal, is_shared, shared);
        }
        Ok(Some(frame.best))
    }

    /// Puts a position on the path, and gives its answer if that needs no search.
    #[inline]
    fn enter(
        &mut self,
        own: Child,
        goal: Score,
        is_claimed: bool,
        shared: Shared,
    ) -> Result<Option<Score>, Halt> {
        let ply = self.path.len();
        // A clash of hashes only sends the proof the slower way, which suits any game.
        let is_endless = has_no_horizon(goal)
            && (ply > LONGEST as usize || self.path.iter().any(|frame| frame.own.hash == own.hash));
        let first = self.children.list.len();
        let nodes_kept = (self.children.keys.len() / self.children.shape.words) as u32;
        let expansion = self.walker.expand(own.node, goal, &mut self.children, shared.table, shared.watch);
        let expansion = expansion.inspect_err(|_| {
            if is_claimed {
                shared.crew.release(own.hash);
            }
        })?;
        let (mut best, mut moves) = (expansion.best, expansion.live_steps);
        let is_dead_end = best == -WIN && moves == 0;
        if best < goal && self.children.misfit.is_none() {
            if ply < PLIES_REPORTED {
                moves -= self.drop_repeats(first);
            }
            best = sift(&*self.walker, &mut self.children, first, (goal, best), shared.table, shared.watch);
        }
        let listed = self.children.list.len();
        let refuted = moves.saturating_sub((listed - first) as u32);
        let (next, visited_before) = (first, self.visited);
        self.path.push(Frame {
            own,
            goal,
            best,
            first,
            next,
            listed,
            nodes_kept,
            visited_before,
            is_claimed,
            refuted,
            moves,
        });
        self.visited += 1;
        self.longest_line = self.longest_line.max(ply + 1);
        self.check_keys()?;
        match (is_dead_end, is_endless) {
            (true, _) => Err(Halt::DeadEnd),
            (_, true) => Err(Halt::Endless),
            _ => Ok((best >= goal || listed == first).then_some(best)),
        }
    }

    /// Keeps one of each set of children that are the same, and gives how many it dropped.
    fn drop_repeats(&mut self, first: usize) -> u32 {
        let (children, mut kept) = (&mut self.children, first);
        for place in first..children.list.len() {
            let child = children.list[place];
            let is_same = |other: &Child| {
                other.hash == child.hash
                    && other.link == child.link
                    && children.key(other.node) == children.key(child.node)
            };
            if !children.list[first..kept].iter().any(is_same) {
                children.list[kept] = child;
                kept += 1;
            }
        }
        children.list.drain(kept..).len() as u32
    }

    /// Stores the answer of the path's last position, and takes that off the path.
    #[inline]
    fn leave(&mut self, answer: Score, shared: Shared) -> Child {
        let frame = self.path.last().expect("a question is in hand");
        let (own, nodes) = (frame.own, self.visited - frame.visited_before);
        let entry = Entry::new(Range::of_answer(answer, frame.goal), nodes);
        shared.table.put(own.hash, self.children.key(own.node), entry);
        if nodes >= shared.crew.newsworthy {
            self.news.extend(self.children.key(own.node).iter().chain([&entry.0.into()]));
        }
        self.pop(shared.crew);
        own
    }

    #[inline]
    fn pop(&mut self, crew: &Crew) {
        let frame = self.path.pop().expect("a question is in hand");
        if frame.is_claimed {
            crew.release(frame.own.hash);
        }
        self.walker.truncate(frame.nodes_kept);
        self.children.list.truncate(frame.first);
        self.children.keys.truncate(frame.nodes_kept as usize * self.children.shape.words);
    }
}
