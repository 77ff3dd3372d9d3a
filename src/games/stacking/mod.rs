//! Stacking games: line up pieces that may move and cover smaller ones.

mod board;
mod census;
mod definition;
mod geometry;
mod heuristic;
mod index;
mod layer;
mod line_counts;
mod notation;
mod picture;
mod referee;
mod rules;
mod sets;
mod shelves;
mod threats;

use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

pub(crate) use census::CensusFigures;
pub use census::{BesideCensus, Census, Shares, Tuple, TupleCount};
pub use definition::{gobblers, gobblet};
pub use rules::{Drop, Reserve, Rules, Uncover};

use crate::game::capability::{Offers, offer_methods};
use crate::game::picture::Picture;
use crate::game::{Game, Outcome, Player, Size, has_winning_move};
use board::{Board, Cells, Move, Packed};
use geometry::{TURNS, least_turns};
use index::Index;
use layer::States;
use referee::Referee;
use sets::Sets;
use shelves::Shelves;
use threats::{LineThreats, wins_by_line};

/// A variant, with boards of a width that fits it.
struct Stacking<C, const SIZES: usize> {
    referee: Referee,
    /// Unless the variant is far too large to solve.
    numbering: Option<Numbering>,
    cells: PhantomData<C>,
}

/// The index, whose parts are built on first use: play and search need neither, and a plan only the shelves.
#[derive(Default)]
struct Numbering {
    shelves: OnceLock<Arc<Shelves>>,
    index: OnceLock<Index>,
}

impl Numbering {
    fn shelves(&self, Referee { rules, geometry }: &Referee) -> &Arc<Shelves> {
        self.shelves.get_or_init(|| Shelves::new(*rules, States::count(rules, geometry)).into())
    }

    fn bytes(&self) -> u64 {
        self.shelves.get().map_or(0, |shelves| shelves.bytes())
            + self.index.get().map_or(0, |index| Index::bytes(&index.shelves))
    }

    #[inline]
    fn index(&self, referee: &Referee) -> &Index {
        self.index.get_or_init(|| Index::new(self.shelves(referee).clone(), &referee.geometry))
    }
}

impl<C, const SIZES: usize> Stacking<C, SIZES> {
    fn new(rules: Rules) -> Self {
        let numbering = Shelves::exist(&rules).then(Numbering::default);
        Self { referee: Referee::new(rules), numbering, cells: PhantomData }
    }

    #[inline]
    fn index(&self) -> Option<&Index> {
        Some(self.numbering.as_ref()?.index(&self.referee))
    }
}

impl<C: Cells, const SIZES: usize> Game for Stacking<C, SIZES>
where
    Board<C, SIZES>: Packed,
{
    type Position = Board<C, SIZES>;
    type Move = Move;
    type Key = <Board<C, SIZES> as Packed>::Key;

    fn start(&self) -> Self::Position {
        Board::empty()
    }

    #[inline]
    fn to_move(&self, board: &Self::Position) -> Player {
        board.to_move
    }

    #[inline]
    fn moves(&self, board: &Self::Position, visit: impl FnMut(Move)) {
        self.referee.moves(board, visit);
    }

    #[inline]
    fn play(&self, board: &Self::Position, chosen: Move) -> Self::Position {
        Referee::play(board, chosen)
    }

    #[inline]
    fn outcome(&self, board: &Self::Position) -> Option<Outcome> {
        self.referee.outcome(board)
    }

    #[inline]
    fn key(&self, board: &Self::Position) -> Self::Key {
        board.pack()
    }

    #[inline]
    fn position(&self, key: &Self::Key) -> Self::Position {
        Board::unpack(key)
    }

    fn accepts_key(&self, key: &Self::Key) -> bool {
        notation::check_pieces(&self.referee, &self.position(key)).is_ok()
    }

    fn move_text(&self, _board: &Self::Position, chosen: Move) -> String {
        notation::move_text(self.referee.rules.side, chosen)
    }

    fn parse_move(&self, board: &Self::Position, word: &str) -> Result<Move, String> {
        notation::read_move(&self.referee, board, word)
    }

    fn position_text(&self, board: &Self::Position) -> String {
        notation::position_text(self.referee.rules.side, board)
    }

    fn parse_position(&self, text: &str) -> Result<Self::Position, String> {
        notation::read_position(&self.referee, text)
    }

    fn board_text(&self, board: &Self::Position) -> String {
        notation::board_text(&self.referee.rules, board)
    }

    fn picture(&self, board: &Self::Position) -> Option<Picture> {
        picture::draw(&self.referee, board)
    }

    #[inline]
    fn heuristic(&self, board: &Self::Position) -> i32 {
        heuristic::score(&self.referee, board)
    }

    #[inline]
    fn wins_at_once(&self, board: &Self::Position) -> bool {
        match self.referee.rules.always_has_move() {
            true => wins_by_line(&self.referee, board),
            false => has_winning_move(self, board),
        }
    }

    fn size(&self) -> Option<Size> {
        // About half of the boards show no line, and each of those has either player to move.
        let boards = self.referee.rules.placements();
        Some(Size { positions: boards, folded: boards / (2 * TURNS) as f64 })
    }

    fn symmetries(&self, board: &Self::Position, mut visit: impl FnMut(Self::Position)) {
        for turn in 0..TURNS {
            let image = board.mapped(|cells| self.referee.geometry.turned(turn, cells));
            visit(image);
            visit(image.exchanged());
        }
    }

    #[inline]
    fn canonical(&self, board: &Self::Position) -> Self::Key {
        let mut least = if board.to_move == Player::First { *board } else { board.exchanged() };
        let mut turns = u8::MAX;
        for size in (0..self.referee.rules.sizes.min(SIZES)).rev() {
            for player in Player::BOTH {
                let cells = least.layer(player, size);
                let (fewer, turned) = least_turns(turns, |turn| self.referee.geometry.turned(turn, cells));
                turns = fewer;
                least.set_layer(player, size, turned);
            }
        }
        least.pack()
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("rotating and reflecting the board, and exchanging the players".into())
    }

    #[inline]
    fn tier(&self, board: &Self::Position) -> u32 {
        (0..SIZES).map(|size| board.occupied(size).count_ones()).sum()
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        Some(self.numbering.as_ref()?.shelves(&self.referee).tier_sizes())
    }

    #[inline]
    fn rank(&self, board: &Self::Position) -> u64 {
        self.index().map_or(0, |index| index.number(board))
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<Self::Position> {
        self.index()?.numbered(number)
    }

    fn has_unmoves(&self) -> bool {
        true
    }

    fn unmoves(&self, board: &Self::Position, visit: impl FnMut(Self::Position)) {
        self.referee.unmoves(board, visit);
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.ending(|board| self.referee.ending(board));
        offers.held_bytes(|| {
            self.referee.geometry.bytes() + self.numbering.as_ref().map_or(0, Numbering::bytes)
        });
        if self.referee.rules.always_has_move() {
            offers.threats(LineThreats(self));
            offers.proof_hints(LineThreats(self));
        }
        if let Some(numbering) = &self.numbering {
            offers.set_rules(Sets::new(&self.referee, numbering));
            offers.set_images(Sets::new(&self.referee, numbering));
        }
    }

    fn full_name(&self) -> Option<String> {
        Some(self.referee.rules.full_name())
    }

    fn family(&self) -> Option<&dyn Any> {
        Some(&self.referee.rules)
    }
}
