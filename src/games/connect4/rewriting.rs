//! The rules as rewrites. Cells go column by column, so that either half of the board is whole columns.

use super::rules::{ConnectFour, Discs};
use crate::game::capability::{BoardSymmetry, Condition, Rewrite, RewriteRules, Rewriting};
use crate::kit::{Grid, cells, rewrites};
use crate::{Outcome, Player};

impl Rewriting<Discs> for ConnectFour {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        let (width, height) = (self.grid.width() as usize, self.grid.height() as usize);
        Some(self.rewrites.get_or_init(|| {
            let (mut rules, lines) =
                (RewriteRules::new(width * height), Grid::new(height as u32, width as u32).lines(4));
            for mover in Player::BOTH {
                let drop = |cell: usize| {
                    let drop = Rewrite::new([(cell, 0, rewrites::piece_of(mover))]);
                    if cell.is_multiple_of(height) { drop } else { drop.when(!Condition::holds(cell - 1, 0)) }
                };
                rules.moves[mover.index()] = (0..rules.cells).map(drop).collect();
                rules.ends[mover.index()] = vec![rewrites::line_wins(mover.opponent(), lines.sets())];
            }
            let mirrored = (0..rules.cells).map(|cell| (width - 1 - cell / height) * height + cell % height);
            rules.symmetries =
                vec![BoardSymmetry::of_cells(0..rules.cells), BoardSymmetry::of_cells(mirrored)];
            rules.stuck = [Outcome::Draw; 2];
            rules
        }))
    }

    fn fill_board(&self, discs: &Discs, board: &mut [u8]) {
        let without_spares = |bits| cells(bits).map(|bit| 1 << (bit - bit / (self.grid.height() + 1))).sum();
        rewrites::fill_board(discs.map(without_spares), board);
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<Discs> {
        let with_spares = |set| cells(set).map(|cell| 1 << (cell + cell / self.grid.height())).sum();
        Some(rewrites::sets_of(board).map(with_spares))
            .filter(|discs: &Discs| !self.lines.any(discs[mover.index()]))
    }
}
