//! Whether a player can force a win, where play may go on for ever: the local least fixed point of
//! Liu and Smolka.
//!
//! The *attacker* needs a win, and the *defender* is content with endless play. The graph grows from
//! the root, by every move of the attacker's and by one of the defender's that is not yet known to lose.
//! When that one turns out to lose, the defender takes another. Once nothing is left to look at, the
//! attacker cannot leave the positions that are not won, so none of them can be won.

use std::collections::VecDeque;

use hashbrown::HashTable;

use super::crew::{Halt, Watch};
use super::depth_first::Worker;
use super::score::{Range, Score, WIN};
use super::table::{Entry, Table};
use super::tree::{Child, sift};

const NO_WATCHER: u32 = u32::MAX;
/// What a position that cannot be won counts as in the table, since it takes the whole graph to find again.
const WORK_OF_A_DRAW: u64 = 1 << 12;

/// A position, and which of the two is to move. It has the number of its node in the walker.
struct Vertex {
    hash: u64,
    /// 1 where the attacker is to move, and 0 where the defender is.
    goal: Score,
    /// Its answer, once the attacker is known to win.
    won: Option<Score>,
    is_expanded: bool,
    is_waiting: bool,
    last_watcher: u32,
}

pub(super) struct Graph<'w, 'a> {
    worker: &'w mut Worker<'a>,
    table: &'w Table,
    vertices: Vec<Vertex>,
    numbers: HashTable<u32>,
    /// Linked lists of the vertices to look at again when one is won: a vertex, and the next link.
    watchers: Vec<(u32, u32)>,
    waiting: VecDeque<u32>,
}

impl<'w, 'a> Graph<'w, 'a> {
    /// The graph of the worker's root, for a goal of 0 or 1.
    pub(super) fn new(worker: &'w mut Worker<'a>, table: &'w Table, root: Child, goal: Score) -> Self {
        let (vertices, numbers, watchers, waiting) = Default::default();
        let mut graph = Self { worker, table, vertices, numbers, watchers, waiting };
        graph.add(root, goal);
        graph
    }

    /// The memory that it takes, with room for its lists to double.
    pub(super) fn bytes(&self) -> u64 {
        let vertex =
            size_of::<Vertex>() + self.worker.walker.node_bytes() + 8 * self.worker.children.shape.words;
        2 * (self.vertices.len() * (vertex + 12) + self.watchers.len() * 8) as u64
    }

    /// Looks at one more vertex, and gives the root's answer once there is one.
    pub(super) fn advance(&mut self, watch: Watch) -> Result<Option<Score>, Halt> {
        let Some(number) = self.waiting.pop_front() else { return Ok(Some(self.close())) };
        self.vertices[number as usize].is_waiting = false;
        if let Some(answer) = self.look_at(number, watch)? {
            self.mark_won(number, answer);
        }
        let (kept, children) = (self.vertices.len(), &mut self.worker.children);
        children.list.clear();
        children.keys.truncate(kept * children.shape.words);
        self.worker.walker.truncate(kept as u32);
        Ok(self.vertices[0].won)
    }

    fn find(&self, child: Child, goal: Score) -> Option<u32> {
        let keys = &self.worker.children;
        let is_it = |&number: &u32| {
            self.vertices[number as usize].goal == goal && keys.key(number) == keys.key(child.node)
        };
        self.numbers.find(child.hash.rotate_left(32), is_it).copied()
    }

    /// Makes a child the next vertex. Children must be added in the order of their nodes.
    fn add(&mut self, child: Child, goal: Score) -> u32 {
        let (number, children) = (self.vertices.len() as u32, &mut self.worker.children);
        let (words, from) = (children.shape.words, child.node as usize);
        children.keys.copy_within(from * words..(from + 1) * words, number as usize * words);
        self.worker.walker.swap(number, child.node);
        let (hash, last_watcher) = (child.hash, NO_WATCHER);
        self.vertices.push(Vertex {
            hash,
            goal,
            won: None,
            is_expanded: false,
            is_waiting: true,
            last_watcher,
        });
        let rehash = |&number: &u32| self.vertices[number as usize].hash.rotate_left(32);
        self.numbers.insert_unique(hash.rotate_left(32), number, rehash);
        self.waiting.push_back(number);
        number
    }

    fn watch(&mut self, watcher: u32, child: Child, goal: Score) {
        let number = self.find(child, goal).unwrap_or_else(|| self.add(child, goal));
        let last = &mut self.vertices[number as usize].last_watcher;
        self.watchers.push((watcher, std::mem::replace(last, self.watchers.len() as u32)));
    }

    /// Gives a vertex's answer if the attacker is now known to win there, and else watches what it depends on.
    fn look_at(&mut self, number: u32, watch: Watch) -> Result<Option<Score>, Halt> {
        let vertex = &mut self.vertices[number as usize];
        let (goal, is_new) = (vertex.goal, !std::mem::replace(&mut vertex.is_expanded, true));
        let (worker, attacker_moves) = (&mut *self.worker, goal == 1);
        let expansion = worker.walker.expand(number, goal, &mut worker.children, self.table, watch)?;
        worker.check_keys()?;
        let mut best = expansion.best;
        if best == -WIN && expansion.live_steps == 0 {
            return Err(Halt::DeadEnd);
        }
        let mut open = std::mem::take(&mut self.worker.children.list);
        // The graph is asked before the table, which may have forgotten.
        if best < goal {
            open.retain(|&child| {
                let found = self.find(child, child.link.forward(goal));
                let won = found.and_then(|number| self.vertices[number as usize].won);
                won.inspect(|&answer| best = best.max(child.link.back(answer))).is_none()
            });
        }
        let worker = &mut *self.worker;
        worker.children.list = open;
        if best < goal {
            best = sift(&*worker.walker, &mut worker.children, 0, (goal, best), self.table, watch);
        }
        if best >= goal || worker.children.list.is_empty() {
            return Ok((attacker_moves == (best >= goal)).then_some(best));
        }
        let mut open = std::mem::take(&mut worker.children.list);
        if !attacker_moves {
            // Going back into the graph closes it soonest.
            let known = open.iter().find(|child| self.find(**child, child.link.forward(goal)).is_some());
            let child = *known.unwrap_or(&open[0]);
            self.watch(number, child, child.link.forward(goal));
        } else if is_new {
            open.sort_unstable_by_key(|child| child.node);
            open.iter().for_each(|&child| self.watch(number, child, child.link.forward(goal)));
        }
        self.worker.children.list = open;
        Ok(None)
    }

    fn mark_won(&mut self, number: u32, answer: Score) {
        self.store(number, answer, 1);
        let vertex = &mut self.vertices[number as usize];
        vertex.won = Some(answer);
        let mut link = vertex.last_watcher;
        while let Some(&(watcher, next)) = self.watchers.get(link as usize) {
            let vertex = &mut self.vertices[watcher as usize];
            if vertex.won.is_none() && !std::mem::replace(&mut vertex.is_waiting, true) {
                self.waiting.push_front(watcher);
            }
            link = next;
        }
    }

    fn store(&self, number: u32, answer: Score, work: u64) {
        let vertex = &self.vertices[number as usize];
        let entry = Entry::new(Range::of_answer(answer, vertex.goal), work);
        self.table.put(vertex.hash, self.worker.children.key(number), entry);
    }

    /// Stores that the attacker cannot win from any vertex that is left, the root last.
    fn close(&self) -> Score {
        let left = (0..self.vertices.len() as u32)
            .rev()
            .filter(|&number| self.vertices[number as usize].won.is_none());
        left.for_each(|number| self.store(number, 0, WORK_OF_A_DRAW));
        0
    }
}
