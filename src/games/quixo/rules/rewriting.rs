//! The rules as rewrites: one for each push and each content of the cells that it slides.

use super::{Cubes, Push, Quixo};
use crate::Player;
use crate::game::capability::{BoardSymmetry, Rewrite, RewriteRules, Rewriting};
use crate::kit::{cells, rewrites};

/// Half of a larger board takes longer to list than its index does.
const LARGEST_SIDE: u32 = 4;

impl Push {
    fn rewrites(&self, mover: Player) -> Vec<Rewrite> {
        let (own, mut span): (u8, Vec<usize>) =
            (rewrites::piece_of(mover), cells(self.span).map(|cell| cell as usize).collect());
        if self.to < self.from {
            span.reverse();
        }
        let contents = (0..3u32.pow(span.len() as u32)).map(|digits| {
            Vec::from_iter((0..span.len() as u32).map(|place| (digits / 3u32.pow(place) % 3) as u8))
        });
        let rewrite = |held: Vec<u8>| {
            Rewrite::new(
                span.iter()
                    .enumerate()
                    .map(|(place, &cell)| (cell, held[place], *held.get(place + 1).unwrap_or(&own))),
            )
        };
        contents.filter(|held| [0, own].contains(&held[0])).map(rewrite).collect()
    }
}

impl Rewriting<Cubes> for Quixo {
    fn rewrite_rules(&self) -> Option<&RewriteRules> {
        let make = || {
            let mut rules = RewriteRules::new(self.grid.area() as usize);
            for mover in Player::BOTH {
                rules.moves[mover.index()] =
                    self.pushes.iter().flat_map(|push| push.rewrites(mover)).collect();
                rules.ends[mover.index()] =
                    [mover, mover.opponent()].map(|one| rewrites::line_wins(one, self.lines.sets())).into();
            }
            for symmetry in self.symmetries.iter().map(|one| rewrites::board_symmetry(one, self.grid.area()))
            {
                let exchanging =
                    BoardSymmetry { pieces: vec![0, 2, 1], exchanges_players: true, ..symmetry.clone() };
                rules.symmetries.extend([symmetry, exchanging]);
            }
            rules
        };
        (self.grid.width() <= LARGEST_SIDE).then(|| self.rewrites.get_or_init(make))
    }

    fn fill_board(&self, cubes: &Cubes, board: &mut [u8]) {
        rewrites::fill_board(cubes.board(), board);
    }

    fn position_of(&self, board: &[u8], mover: Player) -> Option<Cubes> {
        Some(Cubes::of(rewrites::sets_of(board), mover)).filter(|cubes| self.is_possible(cubes))
    }
}
