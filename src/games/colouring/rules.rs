//! The plain rules: boards, moves, and how a game ends.

use super::graph::{Edge, Graph, Rows, above, edges_of, members};
use super::target::Target;
use crate::game::{Outcome, Player};

/// What completing a target means, or what is compared where there is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Avoid,
    Achieve,
    Maker,
    Clique,
    Degree,
}

impl Goal {
    pub(super) const ALL: [Self; 5] = [Self::Avoid, Self::Achieve, Self::Maker, Self::Clique, Self::Degree];
    pub(super) const NAMES: [&str; 5] = ["avoid", "achieve", "maker", "clique", "degree"];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the colours are compared once every edge is coloured.
    pub(super) fn is_contest(self) -> bool {
        matches!(self, Self::Clique | Self::Degree)
    }
}

/// One variant of the edge-colouring game.
#[derive(Debug, Clone)]
pub struct Rules {
    pub(super) host: Graph,
    /// The host's edges in dictionary order.
    pub(super) edges: Vec<Edge>,
    /// One for each colour.
    pub(super) targets: Vec<Target>,
    pub(super) own_colours: bool,
    pub(super) goal: Goal,
    /// Whether the player to move loses on a fully coloured graph.
    pub(super) full_loses: bool,
}

/// A partly coloured graph. The count of coloured edges says whose turn it is.
#[derive(Clone, Default)]
pub(super) struct Board {
    /// The edges of each colour.
    pub rows: [Rows; 3],
    pub coloured: u32,
    /// Whether a target is complete, where that is known without looking.
    pub has_target: Option<bool>,
}

/// An edge and its colour: a move, or part of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Stroke {
    pub edge: Edge,
    /// 0 for red, 1 for blue, 2 for green.
    pub colour: u8,
}

impl Board {
    /// Colours a bare edge, or bares an edge of that colour, with no regard to the rules.
    #[inline(always)]
    pub fn toggle(&mut self, Stroke { edge: (low, high), colour }: Stroke) {
        let rows = &mut self.rows[usize::from(colour)];
        rows[usize::from(low)] ^= 1 << high;
        rows[usize::from(high)] ^= 1 << low;
        let is_set = rows[usize::from(low)] >> high & 1 == 1;
        self.coloured = if is_set { self.coloured + 1 } else { self.coloured - 1 };
        self.has_target = None;
    }

    pub fn colour_of(&self, (low, high): Edge) -> Option<u8> {
        (0..3).find(|&colour| self.rows[usize::from(colour)][usize::from(low)] >> high & 1 == 1)
    }

    pub fn to_move(&self) -> Player {
        Player::after(self.coloured)
    }
}

impl FromIterator<Stroke> for Board {
    fn from_iter<I: IntoIterator<Item = Stroke>>(strokes: I) -> Self {
        let mut board = Self::default();
        strokes.into_iter().for_each(|stroke| board.toggle(stroke));
        board
    }
}

impl Rules {
    /// The edges of the graph that is played on.
    pub fn edge_count(&self) -> u32 {
        self.edges.len() as u32
    }

    /// The colours in play, from 1 to 3.
    pub fn colours(&self) -> u32 {
        self.targets.len() as u32
    }

    /// Whether the first player colours red and the second blue. If not, either uses any colour.
    pub fn own_colours(&self) -> bool {
        self.own_colours
    }

    /// The colours that a player may use.
    #[inline(always)]
    pub(super) fn palette(&self, player: Player) -> std::ops::Range<usize> {
        if self.own_colours { player.index()..player.index() + 1 } else { 0..self.targets.len() }
    }

    /// The later vertices to which this one has an uncoloured edge.
    #[inline(always)]
    pub(super) fn bare_ends(&self, board: &Board, low: usize) -> u32 {
        let [red, blue, green] = &board.rows;
        self.host.rows[low] & above(low) & !(red[low] | blue[low] | green[low])
    }

    #[inline]
    pub(super) fn moves(&self, board: &Board, mut visit: impl FnMut(Stroke)) {
        for low in 0..self.host.vertices {
            for high in members(self.bare_ends(board, low)) {
                for colour in self.palette(board.to_move()) {
                    visit(Stroke { edge: (low as u8, high as u8), colour: colour as u8 });
                }
            }
        }
    }

    /// The coloured edges in dictionary order.
    pub(super) fn strokes(&self, board: &Board) -> impl Iterator<Item = Stroke> {
        self.edges.iter().filter_map(|&edge| Some(Stroke { edge, colour: board.colour_of(edge)? }))
    }

    #[inline]
    pub(super) fn completes(&self, board: &Board, stroke: Stroke) -> bool {
        let colour = usize::from(stroke.colour);
        self.targets[colour].passes_through(&board.rows[colour], stroke.edge)
    }

    #[inline]
    pub(super) fn play(&self, board: &Board, stroke: Stroke) -> Board {
        debug_assert!(
            board.rows.iter().all(|rows| rows[usize::from(stroke.edge.0)] >> stroke.edge.1 & 1 == 0),
            "the edge is bare"
        );
        let mut next = board.clone();
        next.toggle(stroke);
        next.has_target = Some(self.completes(board, stroke));
        next
    }

    pub(super) fn has_target(&self, board: &Board) -> bool {
        let holds =
            |(target, rows): (&Target, &Rows)| edges_of(rows).any(|edge| target.passes_through(rows, edge));
        board.has_target.unwrap_or_else(|| self.targets.iter().zip(&board.rows).any(holds))
    }

    /// The colour and the edges of a completed target.
    pub(super) fn completed(&self, board: &Board) -> Option<(usize, Vec<Edge>)> {
        let copy = |colour: usize| Some((colour, self.targets[colour].copy_in(&board.rows[colour])?));
        (0..self.targets.len()).find_map(copy)
    }

    #[inline]
    pub(super) fn outcome(&self, board: &Board) -> Option<Outcome> {
        if self.has_target(board) {
            Some(self.on_completing(board.to_move().opponent()))
        } else {
            (board.coloured == self.edge_count()).then(|| self.on_filling(board))
        }
    }

    /// The result when `mover` completes a target.
    pub(super) fn on_completing(&self, mover: Player) -> Outcome {
        Outcome::Winner(if self.goal == Goal::Avoid { mover.opponent() } else { mover })
    }

    /// The result when the last edge is coloured and no target is complete. The board may still lack that edge.
    pub(super) fn on_filling(&self, board: &Board) -> Outcome {
        match (self.goal, self.full_loses) {
            (Goal::Clique | Goal::Degree, _) => {
                let waiting = board.to_move().opponent();
                Outcome::Winner(if self.is_assured(board, waiting) { waiting } else { waiting.opponent() })
            }
            (Goal::Maker, _) => Outcome::Winner(Player::Second),
            (_, true) => Outcome::Winner(Player::after(self.edge_count()).opponent()),
            (_, false) => Outcome::Draw,
        }
    }
}
