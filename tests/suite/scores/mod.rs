//! Scored games: their margins by table and by search, against a plain minimax and published figures.

pub mod graphs;
mod margins;
mod tables;

use std::collections::HashMap;

use retrograde::search::{Limits, Margins};
use retrograde::{AnyGame, AnyPosition, Job};

/// The slow, obvious way to a margin. It knows no symmetry, no banked points and no pruning.
pub struct Minimax<'a> {
    game: &'a AnyGame,
    /// Every position met so far.
    pub known: HashMap<Vec<u8>, (AnyPosition, i32)>,
}

impl<'a> Minimax<'a> {
    pub fn of(game: &'a AnyGame) -> Self {
        let mut minimax = Self { game, known: HashMap::new() };
        minimax.margin(&game.start_position());
        minimax
    }

    pub fn margin(&mut self, position: &AnyPosition) -> i32 {
        let identity = self.game.identity(position);
        if let Some(&(_, margin)) = self.known.get(&identity) {
            return margin;
        }
        let best =
            self.game.legal_moves(position).iter().map(|legal| self.worth(position, &legal.after)).max();
        let margin = best.or_else(|| self.game.final_margin(position)).unwrap();
        self.known.insert(identity, (position.clone(), margin));
        margin
    }

    /// What a move is worth to its maker.
    pub fn worth(&mut self, position: &AnyPosition, after: &AnyPosition) -> i32 {
        let keeps_turn = self.game.player_to_move(after) == self.game.player_to_move(position);
        self.margin(after) * if keeps_turn { 1 } else { -1 }
    }

    /// About `count` of the positions, the same on every run.
    pub fn sample(&self, count: usize) -> Vec<AnyPosition> {
        let mut all: Vec<_> = self.known.iter().collect();
        all.sort_by_key(|(identity, _)| *identity);
        all.iter().step_by(all.len().div_ceil(count)).map(|(_, (position, _))| position.clone()).collect()
    }
}

fn searched(game: &AnyGame, position: &AnyPosition, every_move: bool) -> Margins {
    game.margins(position, every_move, &Limits::default(), &Job::new()).unwrap().unwrap()
}
