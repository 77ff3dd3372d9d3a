//! The record of a walk through a game, and that record as a [`Game`].

use std::cmp::Ordering;
use std::sync::Arc;

use retrograde::game::Successor;
use retrograde::{Game, Outcome, Player};

/// The first nodes stand for all finished positions: the player to move has won, lost or drawn.
pub const WON: u32 = 0;
pub const LOST: u32 = 1;
pub const DRAWN: u32 = 2;
pub const FIRST_LIVE: u32 = 3;

/// A move: the node that it leads to, and whether the same player moves again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge(u32);

impl Edge {
    pub fn new(target: u32, extra_turn: bool) -> Self {
        Self(target << 1 | u32::from(extra_turn))
    }

    fn target(self) -> u32 {
        self.0 >> 1
    }

    fn extra_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A list for each node, end to end.
#[derive(Debug)]
struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T: Clone> Lists<T> {
    /// The finished nodes get empty lists.
    fn of_live<L: IntoIterator<Item = T>>(lists: impl IntoIterator<Item = L>) -> Self {
        let (mut items, mut bounds) = (Vec::new(), vec![0; FIRST_LIVE as usize + 1]);
        for list in lists {
            items.extend(list);
            bounds.push(items.len());
        }
        Self { items, bounds }
    }

    fn of(&self, node: u32) -> &[T] {
        &self.items[self.bounds[node as usize]..self.bounds[node as usize + 1]]
    }
}

/// A class of positions.
#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Numbered(u32),
    /// A key that the walk did not meet.
    Outside(Vec<u8>),
}

/// Live nodes are numbered in the order of their keys.
pub struct Graph {
    keys: Lists<u8>,
    edges: Lists<Edge>,
    start: u32,
    is_impartial: bool,
}

impl Graph {
    /// Renumbers a walk's nodes. `live` has the key and the moves of each from [`FIRST_LIVE`] on.
    pub fn new(live: &[(&[u8], &[Edge])], start: u32, is_impartial: bool) -> Self {
        let prefix = |key: &[u8]| {
            let (mut bytes, length) = ([0; 16], key.len().min(16));
            bytes[..length].copy_from_slice(&key[..length]);
            u128::from_be_bytes(bytes)
        };
        let mut order: Vec<(u128, usize)> = live.iter().map(|(key, _)| prefix(key)).zip(0..).collect();
        order.sort_unstable_by(|one, other| {
            one.0.cmp(&other.0).then_with(|| live[one.1].0.cmp(live[other.1].0))
        });
        let mut numbers: Vec<u32> = (0..FIRST_LIVE + live.len() as u32).collect();
        for (number, &(_, place)) in (FIRST_LIVE..).zip(&order) {
            numbers[FIRST_LIVE as usize + place] = number;
        }
        let sorted: Vec<_> = order.into_iter().map(|(_, place)| live[place]).collect();
        let renumbered = |edge: &Edge| Edge::new(numbers[edge.target() as usize], edge.extra_turn());
        Self {
            keys: Lists::of_live(sorted.iter().map(|(key, _)| key.iter().copied())),
            edges: Lists::of_live(sorted.iter().map(|(_, edges)| edges.iter().map(renumbered))),
            start: numbers[start as usize],
            is_impartial,
        }
    }

    fn node_with_key(&self, key: &[u8]) -> Node {
        let (mut low, mut high) = (FIRST_LIVE, self.keys.bounds.len() as u32 - 1);
        while low < high {
            let middle = low.midpoint(high);
            match self.keys.of(middle).cmp(key) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Node::Numbered(middle),
            }
        }
        Node::Outside(key.to_vec())
    }

    fn edges_of(&self, node: &Node) -> &[Edge] {
        match node {
            Node::Numbered(number) => self.edges.of(*number),
            Node::Outside(_) => &[],
        }
    }
}

/// Results in a graph are relative to the player to move, so a key leaves out who that is.
pub struct Recorded(pub Arc<Graph>);

fn outcome(node: u32, mover: Player) -> Option<Outcome> {
    match node {
        WON => Some(Outcome::Winner(mover)),
        LOST => Some(Outcome::Winner(mover.opponent())),
        DRAWN => Some(Outcome::Draw),
        _ => None,
    }
}

impl Game for Recorded {
    type Position = (Node, Player);
    type Move = Edge;
    type Key = Vec<u8>;

    fn start(&self) -> Self::Position {
        (Node::Numbered(self.0.start), Player::First)
    }

    fn to_move(&self, (_, mover): &Self::Position) -> Player {
        *mover
    }

    fn moves(&self, (node, _): &Self::Position, visit: impl FnMut(Edge)) {
        self.0.edges_of(node).iter().copied().for_each(visit);
    }

    fn play(&self, (_, mover): &Self::Position, edge: Edge) -> Self::Position {
        (Node::Numbered(edge.target()), if edge.extra_turn() { *mover } else { mover.opponent() })
    }

    fn outcome(&self, (node, mover): &Self::Position) -> Option<Outcome> {
        match node {
            Node::Numbered(number) => outcome(*number, *mover),
            Node::Outside(_) => None,
        }
    }

    fn key(&self, (node, _): &Self::Position) -> Vec<u8> {
        match node {
            Node::Numbered(number) => self.0.keys.of(*number).to_vec(),
            Node::Outside(key) => key.clone(),
        }
    }

    fn position(&self, key: &Vec<u8>) -> Self::Position {
        (self.0.node_with_key(key), Player::First)
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial
    }

    fn successors(&self, (node, _): &Self::Position, mut visit: impl FnMut(Successor<Vec<u8>>)) {
        for edge in self.0.edges_of(node) {
            let (target, extra_turn) = (edge.target(), edge.extra_turn());
            visit(match outcome(target, Player::First) {
                Some(over) => Successor::Finished(over.value_for(Player::First).before_move(extra_turn)),
                None => Successor::Live { key: self.0.keys.of(target).to_vec(), tier: 0, extra_turn },
            });
        }
    }
}
