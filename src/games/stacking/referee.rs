//! The plain rules: which moves are legal, what they do, and when the game is over.

use std::ops::ControlFlow;

use super::board::{Board, Cells, Move};
use super::geometry::{Geometry, bits};
use super::rules::{Drop, Rules, Uncover};
use crate::game::{Outcome, Player, Text};
use crate::games::endings;

pub(super) struct Referee {
    pub(super) rules: Rules,
    pub(super) geometry: Geometry,
}

impl Referee {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, geometry: Geometry::new(rules.side) }
    }

    /// Whether the player has a piece of this size that may come from the reserve.
    #[inline]
    pub(super) fn may_enter<C: Cells, const SIZES: usize>(
        &self,
        board: &Board<C, SIZES>,
        player: Player,
        size: usize,
    ) -> bool {
        let larger = (size + 1 < self.rules.sizes).then(|| board.count(player, size + 1));
        board.count(player, size) < self.rules.allowance(larger)
    }

    /// The cells that the `drop` rule lets the mover's reserve pieces go to, whatever their size.
    #[inline]
    pub(super) fn drop_cells<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> u64 {
        if self.rules.drop == Drop::Any {
            return self.geometry.all;
        }
        let tops = board.tops();
        self.geometry.all & !(tops[0] | tops[1])
            | self.geometry.threatening(tops[board.to_move.opponent().index()])
    }

    /// Whether lifting this piece of the mover's loses at once.
    #[inline]
    pub(super) fn lift_loses<C: Cells, const SIZES: usize>(
        &self,
        board: &Board<C, SIZES>,
        size: usize,
        from: usize,
    ) -> bool {
        let mover = board.to_move;
        self.rules.uncover == Uncover::Instant
            && self
                .geometry
                .holds_line(board.toggled(mover, size, 1 << from).tops()[mover.opponent().index()])
    }

    /// Visits the moves, largest pieces first.
    #[inline]
    pub(super) fn moves<C: Cells, const SIZES: usize>(
        &self,
        board: &Board<C, SIZES>,
        mut visit: impl FnMut(Move),
    ) {
        let _ = self.try_moves(board, |chosen| {
            visit(chosen);
            ControlFlow::Continue(())
        });
    }

    /// The same, until `visit` breaks.
    #[inline]
    pub(super) fn try_moves<C: Cells, const SIZES: usize>(
        &self,
        board: &Board<C, SIZES>,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let drop_cells = self.drop_cells(board);
        let mut room = self.geometry.all;
        for size in (0..self.rules.sizes.min(SIZES)).rev() {
            let uncovered = board.layer(board.to_move, size) & room;
            room &= !board.occupied(size);
            if self.may_enter(board, board.to_move, size) {
                bits(room & drop_cells)
                    .try_for_each(|to| visit(Move::Enter { size: size as u8, to: to as u8 }))?;
            }
            for from in bits(uncovered) {
                if self.lift_loses(board, size, from) {
                    visit(Move::Lift { size: size as u8, from: from as u8 })?;
                } else {
                    bits(room).try_for_each(|to| {
                        visit(Move::Shift { size: size as u8, from: from as u8, to: to as u8 })
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub(super) fn play<C: Cells, const SIZES: usize>(
        board: &Board<C, SIZES>,
        chosen: Move,
    ) -> Board<C, SIZES> {
        let (size, cells) = match chosen {
            Move::Enter { size, to } => (size, 1 << to),
            Move::Shift { size, from, to } => (size, 1 << from | 1 << to),
            Move::Lift { size, from } => (size, 1 << from),
        };
        Board { to_move: board.to_move.opponent(), ..board.toggled(board.to_move, size.into(), cells) }
    }

    #[inline]
    pub(super) fn outcome<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> Option<Outcome> {
        let [first, second] = board.tops();
        let (mine, theirs) = if board.to_move == Player::First { (first, second) } else { (second, first) };
        if self.geometry.holds_line(mine) {
            return Some(Outcome::Winner(board.to_move));
        }
        let surely_has_move = mine != 0 && mine | theirs != self.geometry.all;
        let lost = self.geometry.holds_line(theirs) || !(surely_has_move || self.has_move(board));
        lost.then(|| Outcome::Winner(board.to_move.opponent()))
    }

    /// Why the game is over.
    pub(super) fn ending<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> Text {
        let has_line = |player: Player| self.geometry.holds_line(board.tops()[player.index()]);
        match board.to_move {
            mover if has_line(mover) => Text::about(
                mover,
                (
                    "The last move uncovered a line of the {player}'s.",
                    "最後の一手で、{player}の列が現れました。",
                ),
            ),
            mover if has_line(mover.opponent()) => endings::line_of(mover.opponent()),
            mover => endings::no_move_for(mover),
        }
    }

    #[inline(never)]
    fn has_move<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> bool {
        self.try_moves(board, |_| ControlFlow::Break(())).is_break()
    }

    /// How many moves a live position has, and how many of them lead to a live position.
    pub(super) fn count_moves<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> (u32, u32) {
        let (mut moves, mut live_moves) = (0, 0);
        self.moves(board, |chosen| {
            moves += 1;
            live_moves += u32::from(self.outcome(&Self::play(board, chosen)).is_none());
        });
        (moves, live_moves)
    }

    /// Visits the live positions that have a move to this line-free one.
    pub(super) fn unmoves<C: Cells, const SIZES: usize>(
        &self,
        board: &Board<C, SIZES>,
        mut visit: impl FnMut(Board<C, SIZES>),
    ) {
        let mover = board.to_move.opponent();
        let is_line_free =
            |board: &Board<C, SIZES>| !board.tops().into_iter().any(|tops| self.geometry.holds_line(tops));
        let mut room = self.geometry.all;
        for size in (0..self.rules.sizes).rev() {
            let uncovered = board.layer(mover, size) & room;
            room &= !board.occupied(size);
            for to in bits(uncovered) {
                let lifted = Board { to_move: mover, ..board.toggled(mover, size, 1 << to) };
                let left_the_reserve = size == 0
                    || lifted.count(mover, size - 1) <= self.rules.allowance(Some(lifted.count(mover, size)));
                if left_the_reserve && is_line_free(&lifted) && self.drop_cells(&lifted) >> to & 1 == 1 {
                    visit(lifted);
                }
                for from in bits(room) {
                    let before = lifted.toggled(mover, size, 1 << from);
                    if is_line_free(&before) && !self.lift_loses(&before, size, from) {
                        visit(before);
                    }
                }
            }
        }
    }
}
