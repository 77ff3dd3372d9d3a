//! The goals that compare the two colours once every edge is coloured: the largest clique, and the largest degree.

use super::graph::{Rows, members};
use super::rules::{Board, Goal, Rules};
use crate::game::Player;

/// The size of the largest clique among `candidates`, if that is over `floor`, and else `floor`.
fn largest_clique(rows: &Rows, mut candidates: u32, mut floor: u32) -> u32 {
    while candidates.count_ones() > floor {
        let vertex = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        floor = floor.max(1 + largest_clique(rows, candidates & rows[vertex], floor.saturating_sub(1)));
    }
    floor
}

impl Rules {
    /// The edges that a player has, or could still get.
    #[inline]
    fn within_reach(&self, board: &Board, player: Player) -> Rows {
        let others = &board.rows[player.opponent().index()];
        std::array::from_fn(|vertex| self.host.rows[vertex] & !others[vertex])
    }

    /// The largest clique or degree of some edges, or `floor` if that is more.
    #[inline]
    pub(super) fn largest(&self, rows: &Rows, floor: u32) -> u32 {
        match self.goal {
            Goal::Clique => largest_clique(rows, u32::MAX >> (32 - self.host.vertices), floor),
            _ => rows[..self.host.vertices].iter().map(|row| row.count_ones()).fold(floor, u32::max),
        }
    }

    /// Whether `player` wins even if the opponent gets every bare edge.
    #[inline]
    pub(super) fn is_assured(&self, board: &Board, player: Player) -> bool {
        let own = self.largest(&board.rows[player.index()], 0);
        // Blue wins a tie.
        let allowed = own.checked_sub(u32::from(player == Player::First));
        allowed.is_some_and(|allowed| {
            self.largest(&self.within_reach(board, player.opponent()), allowed) == allowed
        })
    }

    /// How far ahead the player to move looks.
    #[inline]
    pub(super) fn lead(&self, board: &Board) -> i32 {
        let potential = |player: Player| -> u32 {
            let (own, reach) = (&board.rows[player.index()], self.within_reach(board, player));
            let vertices = 0..self.host.vertices;
            if self.goal == Goal::Degree {
                // Twice the degree that a vertex would get if the players shared its bare edges.
                let expected =
                    |vertex: usize| u64::from(own[vertex].count_ones() + reach[vertex].count_ones());
                let scale = (self.host.vertices as u64).pow(4);
                return (vertices.map(|vertex| expected(vertex).pow(6)).sum::<u64>() / scale) as u32;
            }
            let around = |low: usize, high: usize| {
                let (open, begun) =
                    (reach[low] & reach[high], own[low] & reach[high] | reach[low] & own[high]);
                (open.count_ones() + begun.count_ones() + 2 * (own[low] & own[high]).count_ones()).pow(2)
            };
            vertices.flat_map(|low| members(own[low] >> low).map(move |step| around(low, low + step))).sum()
        };
        potential(board.to_move()) as i32 - potential(board.to_move().opponent()) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_clique_is_that_of_a_look_at_every_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut rows, density): (Rows, _) = (Default::default(), random.f32());
            for (low, high) in (0..8).flat_map(|high| (0..high).map(move |low| (low, high))) {
                let is_joined = u32::from(random.f32() < density);
                rows[low] |= is_joined << high;
                rows[high] |= is_joined << low;
            }
            let is_clique = |&set: &u32| members(set).all(|vertex| set & !rows[vertex] == 1 << vertex);
            assert_eq!(
                Some(largest_clique(&rows, 255, 0)),
                (0..256).filter(is_clique).map(u32::count_ones).max()
            );
        }
    }
}
