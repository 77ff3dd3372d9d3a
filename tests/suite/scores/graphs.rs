//! Seeded random scored games, given as graphs with extra turns and moves within a tier.

use retrograde::game::capability::{Banking, Offers};
use retrograde::{AnyGame, Definition, Game, Outcome, Player, Registry};

#[derive(Clone)]
pub struct Node {
    pub mover: Player,
    /// Where each move leads, and the points that it wins the first player. A node with none ends the game.
    pub moves: Vec<(usize, i32)>,
    pub tier: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Scores,
    /// Scores that are twice as large.
    Doubled,
    Banking,
    /// That the points may be left out, though it gives their balance with the wrong sign.
    WrongBalance,
    /// That no more points are to be won.
    WrongBounds,
    /// A margin that is for the first player, and not for the one to move.
    WrongSide,
}

#[derive(Clone)]
pub struct PointsGraph {
    pub nodes: Vec<Node>,
    pub claim: Claim,
}

/// A node, and the first player's lead.
type Position = (usize, i32);

impl PointsGraph {
    pub fn random(seed: u64, size: usize, claim: Claim) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (tier_length, scale) = (rng.usize(1..=size), [1, 1, 1000][rng.usize(..3)]);
        let node = |place: usize| {
            let is_last = place + 1 == size || place > 0 && rng.u8(..10) == 0;
            let count = if is_last { 0 } else { rng.usize(1..5) };
            let moves = (0..count)
                .map(|_| (rng.usize(place + 1..size.min(place + 9)), scale * rng.i32(-3..=3)))
                .collect();
            Node { mover: Player::BOTH[rng.usize(..2)], moves, tier: (place / tier_length) as u32 }
        };
        Self { nodes: (0..size).map(node).collect(), claim }
    }

    pub fn game(self, options: &str) -> AnyGame {
        let definition = Definition::new("points", move |_| Ok(self.clone().into())).revision(1);
        Registry::new().with(definition).game(&format!("points{options}")).unwrap()
    }

    fn lead_of_mover(&self, &(node, lead): &Position) -> i32 {
        if self.nodes[node].mover == Player::First { lead } else { -lead }
    }
}

impl Game for PointsGraph {
    type Position = Position;
    type Move = usize;
    type Key = u64;

    fn start(&self) -> Position {
        (0, 0)
    }

    fn to_move(&self, &(node, _): &Position) -> Player {
        self.nodes[node].mover
    }

    fn moves(&self, &(node, _): &Position, visit: impl FnMut(usize)) {
        (0..self.nodes[node].moves.len()).for_each(visit);
    }

    fn play(&self, &(node, lead): &Position, chosen: usize) -> Position {
        let (next, points) = self.nodes[node].moves[chosen];
        (next, lead + points)
    }

    fn outcome(&self, &(node, lead): &Position) -> Option<Outcome> {
        self.nodes[node].moves.is_empty().then_some(match lead {
            1.. => Outcome::Winner(Player::First),
            0 => Outcome::Draw,
            ..0 => Outcome::Winner(Player::Second),
        })
    }

    fn key(&self, &(node, lead): &Position) -> u64 {
        (node as u64) << 32 | u64::from(lead as u32)
    }

    fn position(&self, key: &u64) -> Position {
        ((key >> 32) as usize, *key as i32)
    }

    fn accepts_key(&self, key: &u64) -> bool {
        let (node, lead) = self.position(key);
        node < self.nodes.len() && lead.unsigned_abs() < 10_000_000
    }

    fn tier(&self, &(node, _): &Position) -> u32 {
        self.nodes[node].tier
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.scores(|position| match self.claim {
            Claim::WrongSide => position.1,
            Claim::Doubled => 2 * self.lead_of_mover(position),
            _ => self.lead_of_mover(position),
        });
        if matches!(self.claim, Claim::Banking | Claim::WrongBalance | Claim::WrongBounds) {
            offers.banking(self);
        }
    }
}

impl Banking<Position> for &PointsGraph {
    fn unbanked(&self, position: &Position) -> (Position, i32) {
        (
            (position.0, 0),
            self.lead_of_mover(position) * if self.claim == Claim::WrongBalance { -1 } else { 1 },
        )
    }

    fn margin_bounds(&self, &(node, _): &Position) -> [i32; 2] {
        let most = |node: &Node| node.moves.iter().map(|(_, points)| points.abs()).max().unwrap_or(0);
        let at_stake =
            if self.claim == Claim::WrongBounds { 0 } else { self.nodes[node..].iter().map(most).sum() };
        [-at_stake, at_stake]
    }
}
