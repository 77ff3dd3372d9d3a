//! A game with its type erased, so that the prover is compiled once. It is called once for each position.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::crew::{Halt, Watch};
use super::key_shape::KeyShape;
use super::score::{Link, Range, Score, WIN, score_of};
use super::table::{Table, hash_of};
use crate::game::capability::{ProofHints, Step};
use crate::game::{AnyPosition, Game, Key};

pub(crate) trait Tree<'a>: Send {
    /// A list of nodes for one thread.
    fn walker(&self) -> Box<dyn Walker + 'a>;
}

/// A position that a step leads to, and whose bounds do not answer the question in hand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Child {
    pub(super) hash: u64,
    /// Its place in the walker's list, and that of its key.
    pub(super) node: u32,
    /// The least is tried first.
    pub(super) cost: i32,
    /// What the step is sure to give its maker.
    pub(super) least: Score,
    pub(super) link: Link,
}

/// The children of the nodes in hand, and a key for each node of the walker.
pub(crate) struct Children {
    pub(super) list: Vec<Child>,
    pub(super) keys: Vec<u64>,
    pub(super) shape: KeyShape,
    /// The shape that is needed, once a key has not fitted.
    pub(super) misfit: Option<KeyShape>,
    bytes: Vec<u8>,
}

impl Children {
    pub(super) fn new(shape: KeyShape) -> Self {
        Self { list: Vec::new(), keys: Vec::new(), shape, misfit: None, bytes: Vec::new() }
    }

    #[inline]
    pub(super) fn key(&self, node: u32) -> &[u64] {
        &self.keys[node as usize * self.shape.words..][..self.shape.words]
    }

    /// Appends a key, and gives its hash.
    #[inline(always)]
    fn push_key<K: Key>(&mut self, key: &K) -> u64 {
        let start = self.keys.len();
        self.bytes.clear();
        key.write(&mut self.bytes);
        if self.shape.fixed_bytes != Some(self.bytes.len()) || self.bytes.len() != 8 * self.shape.words {
            self.pad(std::mem::needs_drop::<K>());
        }
        self.keys.extend(self.bytes.as_chunks().0.iter().map(|word| u64::from_be_bytes(*word)));
        hash_of(&self.keys[start..])
    }

    /// The first answer that reaches `goal`, among those that the table has for the children from `first` on.
    fn known_to_reach(&self, first: usize, goal: Score, table: &Table) -> Option<Score> {
        let least =
            |child: &Child| Some(child.link.range_back(table.get(child.hash, self.key(child.node))?).least);
        self.list[first..]
            .iter()
            .filter(|_| self.misfit.is_none())
            .filter_map(least)
            .find(|&least| least >= goal)
    }

    fn pad(&mut self, may_vary: bool) {
        let (length, room) = (self.bytes.len(), 8 * self.shape.words);
        if self.shape == KeyShape::UNSET && !may_vary && length > 0 {
            self.misfit = Some(KeyShape { words: length.div_ceil(8), fixed_bytes: Some(length) });
        } else if self.shape.fixed_bytes != Some(length) || length == 0 {
            if self.shape.fixed_bytes.is_some() || length >= room {
                self.misfit = Some(KeyShape::for_up_to(length.max(room)));
            }
            self.bytes.push(1);
        }
        self.bytes.resize(room, 0);
    }
}

/// What a node's steps come to before any search.
pub(crate) struct Expansion {
    /// The answer, if that reaches the goal. Otherwise the most that the steps which are not children give.
    pub(super) best: Score,
    /// The steps that do not end the game.
    pub(super) live_steps: u32,
}

/// A list of nodes, which the search uses as a stack.
pub(crate) trait Walker: Send {
    fn node_bytes(&self) -> usize;
    /// Empties the list, makes a live position its first node, and gives its bounds and its hash.
    fn begin(&mut self, position: &AnyPosition, children: &mut Children) -> (Range, u64);
    /// Appends the children of a node, unless a step is sure to reach `goal`.
    /// A node with no step at all gives `-WIN`.
    /// After a halt the list must be begun again.
    fn expand(
        &mut self,
        node: u32,
        goal: Score,
        children: &mut Children,
        table: &Table,
        watch: Watch,
    ) -> Result<Expansion, Halt>;
    /// Adds to each child's cost how bad it looks for the step's maker.
    fn rate(&self, children: &mut [Child], watch: Watch);
    fn swap(&mut self, one: u32, other: u32);
    fn truncate(&mut self, nodes: u32);
}

/// A `WATCHED` tree heeds a [`Watch`] at every step.
pub(super) fn tree_of<'a, G: Game, const WATCHED: bool>(
    hints: impl ProofHints<G::Position> + 'a,
) -> Box<dyn Tree<'a> + 'a> {
    Box::new(Hinted::<_, G, WATCHED>(Arc::new(hints), PhantomData))
}

struct Hinted<H, G, const WATCHED: bool>(Arc<H>, PhantomData<G>);

impl<'a, G: Game, H: ProofHints<G::Position> + 'a, const WATCHED: bool> Tree<'a> for Hinted<H, G, WATCHED> {
    fn walker(&self) -> Box<dyn Walker + 'a> {
        Box::new(Nodes::<G, H, WATCHED> { hints: self.0.clone(), nodes: Vec::new() })
    }
}

struct Nodes<G: Game, H: ProofHints<G::Position>, const WATCHED: bool> {
    hints: Arc<H>,
    nodes: Vec<H::Node>,
}

impl<G: Game, H: ProofHints<G::Position>, const WATCHED: bool> Nodes<G, H, WATCHED> {
    /// Gives the children from `first` on their keys, and asks for their buckets of the table.
    fn add_keys(
        hints: &H,
        nodes: &[H::Node],
        children: &mut Children,
        first: usize,
        table: &Table,
        watch: Watch,
    ) -> Result<(), Halt> {
        for place in first..children.list.len() {
            if WATCHED {
                watch.check()?;
            }
            let hash = children.push_key(&hints.key(&nodes[children.list[place].node as usize]));
            table.prefetch(hash);
            children.list[place].hash = hash;
        }
        Ok(())
    }
}

impl<G: Game, H: ProofHints<G::Position>, const WATCHED: bool> Walker for Nodes<G, H, WATCHED> {
    fn node_bytes(&self) -> usize {
        const GUESS_OF_HEAP: usize = 128;
        size_of::<H::Node>() + if std::mem::needs_drop::<H::Node>() { GUESS_OF_HEAP } else { 0 }
    }

    fn begin(&mut self, position: &AnyPosition, children: &mut Children) -> (Range, u64) {
        self.nodes.clear();
        children.list.clear();
        children.keys.clear();
        self.nodes.push(self.hints.node(position.of::<G>()));
        (self.hints.bounds(&self.nodes[0]).into(), children.push_key(&self.hints.key(&self.nodes[0])))
    }

    fn expand(
        &mut self,
        node: u32,
        goal: Score,
        children: &mut Children,
        table: &Table,
        watch: Watch,
    ) -> Result<Expansion, Halt> {
        /// Of many children, this many are looked up before the next are made. Their cache misses overlap.
        const TOGETHER: usize = 8;
        let (hints, nodes, mut keyed) = (&*self.hints, &mut self.nodes, children.list.len());
        let (parent, mut best, mut live_steps) = (nodes[node as usize].clone(), -WIN, 0);
        let mut watched = Ok(());
        hints.steps(&parent, |step| {
            if WATCHED && let Err(halt) = watch.check() {
                watched = Err(halt);
                return ControlFlow::Break(());
            }
            match step {
                Step::Settled(value) => best = best.max(score_of(value)),
                Step::Live { node, plies, same_player } => {
                    let link = Link { plies, same_player };
                    let range = link.range_back(hints.bounds(&node).into());
                    live_steps += 1;
                    if let Some(answer) = range.answer(goal) {
                        best = best.max(answer);
                    } else {
                        let place = nodes.len() as u32;
                        children.list.push(Child { hash: 0, node: place, cost: 0, least: range.least, link });
                        nodes.push(node);
                    }
                }
            }
            if children.list.len() == keyed + TOGETHER {
                watched = Self::add_keys(hints, nodes, children, keyed, table, watch);
                if watched.is_err() {
                    return ControlFlow::Break(());
                }
                best = children.known_to_reach(keyed, goal, table).unwrap_or(best);
                keyed += TOGETHER;
            }
            if best >= goal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        watched?;
        if best < goal {
            Self::add_keys(hints, nodes, children, keyed, table, watch)?;
        }
        Ok(Expansion { best, live_steps })
    }

    fn rate(&self, children: &mut [Child], watch: Watch) {
        for child in children.iter_mut().take_while(|_| !WATCHED || watch.check().is_ok()) {
            let promise = self.hints.promise(&self.nodes[child.node as usize]).clamp(-1 << 28, 1 << 28);
            child.cost += if child.link.same_player { -promise } else { promise };
        }
    }

    fn swap(&mut self, one: u32, other: u32) {
        self.nodes.swap(one as usize, other as usize);
    }

    fn truncate(&mut self, nodes: u32) {
        self.nodes.truncate(nodes as usize);
    }
}

/// Strikes out the children from `first` on that the table answers, and gives the best of those answers
/// and `best`. Those that are left are put in the order to try them, unless that reaches `goal`.
#[inline]
pub(super) fn sift(
    walker: &dyn Walker,
    children: &mut Children,
    first: usize,
    (goal, mut best): (Score, Score),
    table: &Table,
    watch: Watch,
) -> Score {
    /// A step that held out against an easier goal is the likeliest to reach this one.
    const HELD_BEFORE: i32 = -1 << 29;
    let mut kept = first;
    for place in first..children.list.len() {
        let mut child = children.list[place];
        if let Some(known) = table.get(child.hash, children.key(child.node)) {
            let known = child.link.range_back(known);
            match known.answer(goal) {
                Some(answer) if answer >= goal => return answer,
                Some(answer) => {
                    best = best.max(answer);
                    continue;
                }
                None if known.least > child.least => child.cost = HELD_BEFORE,
                None => {}
            }
        }
        children.list[kept] = child;
        kept += 1;
    }
    children.list.truncate(kept);
    if kept - first > 1 {
        walker.rate(&mut children.list[first..], watch);
        children.list[first..]
            .sort_unstable_by_key(|child| i64::from(child.cost) << 32 | i64::from(child.node));
    }
    best
}
