//! The rules, forward and backward.

use std::sync::OnceLock;

use super::index::Index;
use super::position::{CellsByPiece, FAR_RANKS, HAND, Kind, Position, State, attacks};
use super::{notation, picture};
use crate::game::capability::{Offers, offer_methods};
use crate::game::picture::Picture;
use crate::game::{Size, Text};
use crate::games::endings;
use crate::kit::cells;
use crate::{Game, Outcome, Player};

#[derive(Default)]
pub(super) struct Dobutsu {
    index: OnceLock<Index>,
}

/// One of the eight pieces goes to a cell, from the board or from the hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) piece: u32,
    pub(super) to: u32,
}

impl Dobutsu {
    #[inline]
    fn index(&self) -> &Index {
        self.index.get_or_init(Index::new)
    }
}

#[inline]
pub(super) fn is_far(player: Player, cell: u32) -> bool {
    FAR_RANKS[player.index()] >> cell & 1 == 1
}

/// Whether the mover cannot take a lion that has arrived, or cannot move at all. Play never leads
/// to the latter, in which all seven of the mover's pieces block each other, but the index holds it.
#[inline(never)]
fn has_lost(position: Position) -> bool {
    let moved = position.mover.opponent();
    if is_far(moved, position.lion(moved)) {
        position.checks(position.mover) == 0
    } else {
        position.destinations() == 0
    }
}

fn ending(position: Position) -> Text {
    let moved = position.mover.opponent();
    if position.is_lion_taken() {
        Text::about(moved, ("The {player} took the lion.", "{player}がライオンを取りました。"))
    } else if is_far(moved, position.lion(moved)) {
        Text::about(
            moved,
            (
                "The {player}'s lion is safe on the far rank.",
                "{player}のライオンがいちばん奥の段に入りました。",
            ),
        )
    } else {
        endings::no_move_for(position.mover)
    }
}

impl Game for Dobutsu {
    type Position = Position;
    type Move = Move;
    type Key = u64;

    fn start(&self) -> Position {
        // The first player's lion, giraffe, elephant and chick. The second's are half a turn away.
        const CELLS: [u32; 4] = [1, 2, 0, 4];
        let state = |piece: usize| {
            let is_second = piece % 2 == 1;
            State::new(Player::First, false, CELLS[piece / 2]).image(is_second, is_second)
        };
        Position::new(std::array::from_fn(state), Player::First)
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    #[inline]
    fn moves(&self, &position: &Position, mut visit: impl FnMut(Move)) {
        let mut left = position.destinations();
        while left != 0 {
            let bit = left.trailing_zeros();
            visit(Move { piece: bit / 16, to: bit % 16 });
            left &= left - 1;
        }
    }

    #[inline(always)]
    fn play(&self, &position: &Position, Move { piece, to }: Move) -> Position {
        debug_assert!(
            position.state(piece).owner() == position.mover && to != HAND,
            "the mover's piece goes to a cell"
        );
        let (mover, before) = (position.mover, position.state(piece));
        let promotes = (Kind::of(piece) == Kind::Chick) & (before.cell() != HAND) & is_far(mover, to);
        let after =
            position.after_taking(to).with(piece, State::new(mover, before.is_promoted() | promotes, to));
        Position { mover: mover.opponent(), ..after.in_order() }
    }

    #[inline]
    fn outcome(&self, &position: &Position) -> Option<Outcome> {
        let moved = position.mover.opponent();
        let may_be_over = is_far(moved, position.lion(moved)) | position.mover_owns_all();
        let is_over = position.is_lion_taken() || may_be_over && has_lost(position);
        is_over.then_some(Outcome::Winner(moved))
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.states | (position.mover.index() as u64) << 62
    }

    #[inline]
    fn position(&self, key: &u64) -> Position {
        Position { states: key & (u64::MAX >> 2), mover: Player::BOTH[(key >> 62 & 1) as usize] }
    }

    fn accepts_key(&self, key: &u64) -> bool {
        let position = self.position(key);
        let exists = |(kind, state): (Kind, State)| {
            let may_promote = kind == Kind::Chick && state.cell() < HAND;
            state.cell() <= HAND && (may_promote || !state.is_promoted())
        };
        position.pieces().all(exists) && self.parse_position(&self.position_text(&position)) == Ok(position)
    }

    fn move_text(&self, position: &Position, chosen: Move) -> String {
        notation::move_text(*position, chosen)
    }

    fn parse_move(&self, position: &Position, word: &str) -> Result<Move, String> {
        super::move_text::parse_move(*position, word)
    }

    fn position_text(&self, position: &Position) -> String {
        notation::position_text(*position)
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        notation::parse_position(text)
    }

    fn board_text(&self, position: &Position) -> String {
        notation::board_text(*position)
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        Some(picture::draw(self, *position))
    }

    fn heuristic(&self, position: &Position) -> i32 {
        let worth = |(kind, state): (Kind, State)| {
            let material = match kind {
                Kind::Lion => 0,
                Kind::Giraffe | Kind::Elephant => 100,
                Kind::Chick => 30 + 80 * i32::from(state.is_promoted()),
            };
            let worth = material + 3 * attacks(kind, state).count_ones() as i32;
            if state.owner() == position.mover { worth } else { -worth }
        };
        position.pieces().map(worth).sum()
    }

    fn size(&self) -> Option<Size> {
        // Play reaches well under half of what the index numbers, and each stands for four positions.
        let folded = 0.4 * self.index().tiers().iter().sum::<u64>() as f64;
        Some(Size { positions: 4.0 * folded, folded })
    }

    fn symmetries(&self, position: &Position, mut visit: impl FnMut(Position)) {
        for (mirrored, exchanged) in [(true, false), (false, true), (true, true)] {
            visit(position.image(mirrored, exchanged));
        }
    }

    #[inline]
    fn canonical(&self, position: &Position) -> u64 {
        // The least key has the first player to move.
        let exchanged = position.mover == Player::Second;
        self.key(&position.image(false, exchanged)).min(self.key(&position.image(true, exchanged)))
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("exchanging left and right, and exchanging the players".into())
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.ending(|&position| ending(position));
        offers.held_bytes(|| self.index.get().map_or(0, Index::bytes));
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        Some(self.index().tiers())
    }

    #[inline(always)]
    fn rank(&self, position: &Position) -> u64 {
        self.index().number(*position)
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<Position> {
        self.index().numbered(number)
    }

    /// By taking the lion, or by a move of the mover's own: to the far rank, or as their only piece.
    #[inline]
    fn wins_at_once(&self, &position: &Position) -> bool {
        let (mover, piece) = (position.mover, position.mover.index() as u32);
        if position.checks(mover) != 0 {
            return true;
        }
        let is_alone = Position { mover: mover.opponent(), ..position }.mover_owns_all();
        let goals = if is_alone { u64::MAX } else { FAR_RANKS[mover.index()] };
        let wins =
            |to| self.outcome(&self.play(&position, Move { piece, to })) == Some(Outcome::Winner(mover));
        cells(attacks(Kind::Lion, position.state(piece)) & goals)
            .any(|to| position.held_and_empty(mover).0 >> to & 1 == 0 && wins(to))
    }

    fn has_unmoves(&self) -> bool {
        true
    }

    #[inline]
    fn unmoves(&self, &position: &Position, mut visit: impl FnMut(Position)) {
        let (waiting, moved) = (position.mover, position.mover.opponent());
        let (_, empty) = position.held_and_empty(moved);
        let earlier = Position { mover: moved, ..position };
        // Only the piece just moved can attack the lion, or be a lion on the far rank.
        let arrived = CellsByPiece::from(is_far(moved, position.lion(moved))) << (16 * moved.index());
        let just_moved = position.checks(moved) | arrived;
        for piece in position.on_board(moved).filter(|piece| just_moved & !(0xffff << (16 * piece)) == 0) {
            let (kind, state) = (Kind::of(piece), position.state(piece));
            let to = state.cell();
            let mut step_back = |promoted: bool| {
                let reaching = |cell| attacks(kind, State::new(waiting, promoted, cell));
                let too_far = if kind == Kind::Lion { FAR_RANKS[moved.index()] } else { 0 };
                for from in cells(reaching(to) & empty & !reaching(position.lion(waiting)) & !too_far) {
                    let before = earlier.with(piece, State::new(moved, promoted, from));
                    visit(before.in_order());
                    for taken in position.hand(moved) {
                        visit(before.with(taken, State::new(waiting, false, to)).in_order());
                        if Kind::of(taken) == Kind::Chick {
                            visit(before.with(taken, State::new(waiting, true, to)).in_order());
                        }
                    }
                }
            };
            if state.is_promoted() {
                step_back(true);
            }
            if state.is_promoted() == (kind == Kind::Chick && is_far(moved, to)) {
                step_back(false);
            }
            if kind != Kind::Lion && !state.is_promoted() {
                visit(earlier.with(piece, State::in_hand(moved)).in_order());
            }
        }
    }
}
