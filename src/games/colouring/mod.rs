//! Edge-colouring games: two players colour the edges of a graph until a target appears in one colour.

mod bounds;
mod contest;
mod definition;
mod ending;
mod estimate;
mod folding;
mod graph;
mod hints;
mod host;
mod notation;
mod packing;
mod picture;
mod rules;
mod target;
mod triangle_free;

use std::any::Any;
use std::marker::PhantomData;

pub use bounds::Colourings;
pub use definition::{ramsey, sim};
use folding::Folding;
use graph::MOST_VERTICES;
use packing::{Bits, WideKey};
pub use rules::Rules;
use rules::{Board, Goal, Stroke};
use triangle_free::TriangleFree;

use crate::game::capability::{Offers, offer_methods};
use crate::game::picture::Picture;
use crate::game::{Game, Orbit, Outcome, Player, Size, Successor, legal_moves};
use crate::registry::Variant;

/// A variant whose boards fit in keys of type `K`.
struct Colouring<K> {
    rules: Rules,
    folding: Folding,
    key: PhantomData<K>,
}

/// The game under these rules, with the narrowest key that fits.
fn variant(rules: Rules) -> Variant {
    let (folding, bounds) = (Folding::new(&rules), Colourings::of(&rules));
    let variant: Variant = match folding.packing.bit_count() {
        ..=64 => Colouring::<u64> { rules, folding, key: PhantomData }.into(),
        65..=128 => Colouring::<u128> { rules, folding, key: PhantomData }.into(),
        _ => Colouring::<WideKey> { rules, folding, key: PhantomData }.into(),
    };
    variant.with_formulas(bounds)
}

impl<K: Bits> Game for Colouring<K> {
    type Position = Board;
    type Move = Stroke;
    type Key = K;

    fn start(&self) -> Board {
        Board::default()
    }

    fn to_move(&self, board: &Board) -> Player {
        board.to_move()
    }

    fn moves(&self, board: &Board, visit: impl FnMut(Stroke)) {
        self.rules.moves(board, visit);
    }

    fn play(&self, board: &Board, stroke: Stroke) -> Board {
        self.rules.play(board, stroke)
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        self.rules.outcome(board)
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        match TriangleFree::of(&self.rules) {
            Some(hints) => offers.proof_hints(hints),
            None => offers.proof_hints(self),
        }
        offers.ending(|board| ending::explain(&self.rules, board));
    }

    fn key(&self, board: &Board) -> K {
        self.folding.packing.pack(self.rules.strokes(board))
    }

    fn position(&self, key: &K) -> Board {
        self.folding.packing.unpack(key)
    }

    fn accepts_key(&self, key: &K) -> bool {
        self.folding.packing.holds(key, self.rules.colours())
    }

    fn move_text(&self, _board: &Board, stroke: Stroke) -> String {
        stroke.to_string()
    }

    fn parse_move(&self, board: &Board, word: &str) -> Result<Stroke, String> {
        self.rules.parse_move(board, word)
    }

    fn position_text(&self, board: &Board) -> String {
        self.rules.position_text(board)
    }

    fn parse_position(&self, text: &str) -> Result<Board, String> {
        self.rules.parse_position(text)
    }

    fn board_text(&self, board: &Board) -> String {
        self.rules.board_text(board)
    }

    fn picture(&self, board: &Board) -> Option<Picture> {
        let describe = |stroke: Stroke| (stroke.edge, stroke.colour, stroke.to_string());
        let mut picture = picture::draw(&picture::Scene {
            vertices: self.rules.host.vertices,
            edges: self.rules.edges.iter().map(|&edge| (edge, board.colour_of(edge))).collect(),
            completed: self.rules.completed(board).map(|(_, edges)| edges).unwrap_or_default(),
            moves: legal_moves(self, board).into_iter().map(describe).collect(),
        })?;
        if !self.rules.own_colours {
            picture.share_pieces();
        }
        Some(picture)
    }

    fn is_impartial(&self) -> bool {
        !self.rules.own_colours && self.rules.goal == Goal::Avoid
    }

    fn heuristic(&self, board: &Board) -> i32 {
        self.rules.heuristic(board)
    }

    fn size(&self) -> Option<Size> {
        Some(self.rules.size::<K>(&self.folding))
    }

    /// A sample: one relabelling under each recolouring, and two more under none.
    fn symmetries(&self, board: &Board, mut visit: impl FnMut(Board)) {
        let recolourings = &self.folding.recolourings.all;
        let mut random = fastrand::Rng::with_seed(board.coloured.into());
        for recolouring in recolourings.iter().chain([&recolourings[0]; 2]) {
            let mut places: [u16; MOST_VERTICES] = std::array::from_fn(|vertex| vertex as u16);
            random.shuffle(&mut places[..self.rules.host.vertices]);
            let labels = self.folding.group.nearest(places);
            let image = |Stroke { edge, colour }| {
                let [one, other] = [edge.0, edge.1].map(|vertex| labels[usize::from(vertex)] as u8);
                Stroke { edge: (one.min(other), one.max(other)), colour: recolouring[usize::from(colour)] }
            };
            visit(self.rules.strokes(board).map(image).collect());
        }
    }

    fn canonical(&self, board: &Board) -> K {
        self.folding.canonical(board)
    }

    fn orbit(&self, board: &Board) -> Option<Orbit> {
        Some(self.folding.orbit::<K>(board))
    }

    fn symmetry_text(&self) -> Option<String> {
        let is_complete = self.rules.host.is_complete();
        Some(if is_complete { "relabelling the vertices" } else { "the automorphisms of the graph" }.into())
    }

    fn class_key(&self, board: &Board) -> K {
        self.folding.class_key(board)
    }

    fn tier(&self, board: &Board) -> u32 {
        board.coloured
    }

    fn successors(&self, board: &Board, visit: impl FnMut(Successor<K>)) {
        self.folding.successors(&self.rules, board, visit);
    }

    fn full_name(&self) -> Option<String> {
        Some(definition::full_name(&self.rules))
    }

    fn family(&self) -> Option<&dyn Any> {
        Some(&self.rules)
    }
}
