//! Guesses: how good a position looks, and how large a game is.

use super::folding::Folding;
use super::graph::MOST_VERTICES;
use super::packing::Bits;
use super::rules::{Board, Goal, Rules, Stroke};
use crate::game::Size;

/// The score of a position that is decided within a move or two.
const DECIDED: i32 = 9000;

/// How many bare edges complete the target in one colour, and how many do not.
struct Prospects {
    completing: i32,
    safe: i32,
}

impl Rules {
    fn count_completing<const N: usize>(&self, board: &Board, colour: usize) -> u32 {
        let bare: [u32; N] = std::array::from_fn(|low| self.bare_ends(board, low));
        self.targets[colour].completing(&board.rows[colour], &bare).iter().map(|ends| ends.count_ones()).sum()
    }

    fn prospects(&self, board: &Board, colour: usize) -> Prospects {
        let completing = match self.host.vertices {
            ..=16 => self.count_completing::<16>(board, colour),
            _ => self.count_completing::<MOST_VERTICES>(board, colour),
        };
        Prospects {
            completing: completing as i32,
            safe: (self.edge_count() - board.coloured - completing) as i32,
        }
    }

    /// Whether the player to move can complete a target.
    pub(super) fn can_complete(&self, board: &Board) -> bool {
        self.palette(board.to_move()).any(|colour| self.prospects(board, colour).completing > 0)
    }

    /// To avoid a target is to keep safe moves and deny them to the opponent, which also leads
    /// search to the smallest subtrees first. To build one is to gather edges and make threats.
    pub(super) fn heuristic(&self, board: &Board) -> i32 {
        if self.goal.is_contest() {
            return self.lead(board).clamp(-DECIDED, DECIDED);
        }
        let mover = board.to_move();
        let (mut completing, mut safe) = (0, 0);
        for prospects in self.palette(mover).map(|colour| self.prospects(board, colour)) {
            completing += prospects.completing;
            safe += prospects.safe;
        }
        if self.goal != Goal::Avoid && completing > 0 {
            return DECIDED;
        }
        if safe == 0 {
            return -DECIDED;
        }
        if !self.own_colours {
            return if self.goal == Goal::Avoid { safe } else { 0 };
        }
        let (own, other) = (mover.index(), mover.opponent().index());
        let theirs = self.prospects(board, other);
        let gathered =
            |colour: usize| board.rows[colour].iter().map(|row| row.count_ones().pow(2) as i32).sum::<i32>();
        match self.goal {
            Goal::Avoid => 10 * (safe - theirs.safe),
            _ if theirs.completing > 1 => -DECIDED,
            _ => (gathered(own) - gathered(other) - 10 * theirs.completing).clamp(-DECIDED / 2, DECIDED / 2),
        }
    }

    /// Counts by sampling. Each tier's boards are those of the tier before, times their moves, times
    /// the share of moves that complete no target, over the edges that could have been the last.
    /// The moves that survive are a fair sample of the new tier. A large target is slow to find
    /// on a crowded board, so its count stops once the game is surely too large.
    pub(super) fn size<K: Bits>(&self, folding: &Folding) -> Size {
        const TRIALS: usize = 400;
        const FOLDED_SAMPLES: usize = 24;
        /// With this many boards for each symmetry, a tier is past solving and nearly all are asymmetric.
        const VAST: f64 = 1e12;
        let symmetries = folding.group.order as f64 * folding.recolourings.all.len() as f64;
        let is_slow = self.targets.iter().any(|target| target.steps() > 6);
        let mut random = fastrand::Rng::with_seed(1);
        let mut samples = vec![Board::default()];
        let (mut boards, mut size) = (1.0, Size { positions: 1.0, folded: 1.0 });
        for tier in 1..self.edge_count() {
            let palette = self.palette(samples[0].to_move());
            let mut survivors = Vec::with_capacity(TRIALS);
            for board in samples.iter().cycle().take(TRIALS) {
                let mut edges = std::iter::repeat_with(|| self.edges[random.usize(..self.edges.len())]);
                let edge = edges.find(|&edge| board.colour_of(edge).is_none()).unwrap_or_default();
                let next = self.play(board, Stroke { edge, colour: random.usize(palette.clone()) as u8 });
                if next.has_target == Some(false) {
                    survivors.push(next);
                }
            }
            if survivors.is_empty() {
                break;
            }
            let moves = f64::from(self.edge_count() + 1 - tier) * palette.len() as f64;
            let last_edges = if self.own_colours { tier.div_ceil(2) } else { tier };
            boards *= moves * survivors.len() as f64 / TRIALS as f64 / f64::from(last_edges);
            size.positions += boards;
            size.folded += if boards > VAST * symmetries {
                boards / symmetries
            } else {
                let some = &survivors[..survivors.len().min(FOLDED_SAMPLES)];
                let share = |board| 1.0 / folding.orbit::<K>(board).positions as f64;
                boards * some.iter().map(share).sum::<f64>() / some.len() as f64
            };
            if is_slow && size.folded > VAST {
                break;
            }
            samples = survivors;
        }
        size
    }
}
