//! A user's game that gives every optional method of the released `Game`, and a `WholeSets` solver.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use retrograde::game::picture::{Picture, Piece};
use retrograde::game::{Depot, OptionSpec, Orbit, Size, Successor, WholeSets, legal_moves};
use retrograde::{Definition, Game, Job, Outcome, Player, Result, Value};

pub static TIERS_SOLVED_WHOLE: AtomicUsize = AtomicUsize::new(0);

/// Take one or two counters from one of two heaps. Whoever takes the last wins.
#[derive(Clone, Copy)]
pub struct Heaps {
    /// The counters in each heap at the start, and the most that a heap holds.
    pub most: u8,
    /// Whether a move may instead shift a counter to the other heap, which makes cycles.
    pub shifts: bool,
    pub by_sets: bool,
}

pub type Position = ([u8; 2], Player);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move {
    Take(usize, u8),
    Shift(usize),
}

pub fn definition() -> Definition {
    Definition::new("heaps", |options| {
        let (shifts, by_sets) = (options.text("shifts") == "yes", options.text("sets") == "yes");
        Ok(Heaps { most: options.number("most") as u8, shifts, by_sets }.into())
    })
    .titled(("Heaps", "山"), "Take the last counter.")
    .rule("Take one or two counters from a heap.")
    .written("`a2` takes two from the first heap, and `b>` shifts one from the second.")
    .option(OptionSpec::number("most", 1..=99, 7, "Counters in a heap"))
    .option(OptionSpec::choice("shifts", &["no", "yes"], "no", "Whether counters may change heaps"))
    .option(OptionSpec::choice("sets", &["no", "yes"], "yes", "Whether to solve whole tiers"))
    .revision(1)
}

impl Heaps {
    /// The numbers in a tier: one for each size of the smaller heap and each player.
    fn tier_width(&self) -> u64 {
        2 * (u64::from(self.most) + 1)
    }
}

impl Game for Heaps {
    type Position = Position;
    type Move = Move;
    type Key = u32;

    fn start(&self) -> Position {
        ([self.most; 2], Player::First)
    }

    fn to_move(&self, position: &Position) -> Player {
        position.1
    }

    fn moves(&self, (heaps, _): &Position, mut visit: impl FnMut(Move)) {
        for heap in 0..2 {
            (1..=heaps[heap].min(2)).for_each(|taken| visit(Move::Take(heap, taken)));
            if self.shifts && heaps[heap] > 0 && heaps[1 - heap] < self.most {
                visit(Move::Shift(heap));
            }
        }
    }

    fn play(&self, &(mut heaps, mover): &Position, chosen: Move) -> Position {
        match chosen {
            Move::Take(heap, taken) => heaps[heap] -= taken,
            Move::Shift(heap) => (heaps[heap], heaps[1 - heap]) = (heaps[heap] - 1, heaps[1 - heap] + 1),
        }
        (heaps, mover.opponent())
    }

    fn outcome(&self, &(heaps, mover): &Position) -> Option<Outcome> {
        (heaps == [0, 0]).then_some(Outcome::Winner(mover.opponent()))
    }

    fn key(&self, &([a, b], mover): &Position) -> u32 {
        u32::from_be_bytes([0, a, b, mover.index() as u8])
    }

    fn position(&self, key: &u32) -> Position {
        let [_, a, b, mover] = key.to_be_bytes();
        ([a, b], Player::after(mover.into()))
    }

    fn accepts_key(&self, key: &u32) -> bool {
        self.position(key).0.iter().all(|&heap| heap <= self.most)
    }

    fn move_text(&self, _: &Position, chosen: Move) -> String {
        match chosen {
            Move::Take(heap, taken) => format!("{}{taken}", ["a", "b"][heap]),
            Move::Shift(heap) => format!("{}>", ["a", "b"][heap]),
        }
    }

    fn parse_move(&self, position: &Position, word: &str) -> Result<Move, String> {
        let mut moves = legal_moves(self, position).into_iter();
        moves.find(|&chosen| self.move_text(position, chosen) == word).ok_or("the heaps forbid it".into())
    }

    fn position_text(&self, &([a, b], mover): &Position) -> String {
        format!("{a}/{b}/{}", mover.index() + 1)
    }

    fn parse_position(&self, text: &str) -> Result<Position, String> {
        match text.split('/').map(str::parse).collect::<Result<Vec<u8>, _>>().as_deref() {
            Ok(&[a, b, mover @ 1..=2]) if a.max(b) <= self.most => {
                Ok(([a, b], Player::BOTH[usize::from(mover) - 1]))
            }
            _ => Err("write two heaps and the player".into()),
        }
    }

    fn board_text(&self, &([a, b], _): &Position) -> String {
        format!("a {}\nb {}", "o".repeat(a.into()), "o".repeat(b.into()))
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        let mut picture = Picture::new(2.0, 1.0);
        picture.share_pieces();
        let places = [picture.cell([0.5, 0.5], "a"), picture.cell([1.5, 0.5], "b")];
        for (place, count) in places.into_iter().zip(position.0).filter(|&(_, count)| count > 0) {
            picture.put(place, Piece::disc(Player::First).times(count.into()));
        }
        for chosen in legal_moves(self, position) {
            let (Move::Take(heap, _) | Move::Shift(heap)) = chosen;
            picture.add_move(self.move_text(position, chosen), [places[heap]]);
        }
        Some(picture)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn heuristic(&self, &([a, b], _): &Position) -> i32 {
        if a % 3 == b % 3 { -77 } else { 77 }
    }

    fn size(&self) -> Option<Size> {
        let positions = 2.0 * (f64::from(self.most) + 1.0).powi(2);
        Some(Size { positions, folded: positions / 2.0 })
    }

    fn symmetries(&self, &([a, b], mover): &Position, mut visit: impl FnMut(Position)) {
        visit(([b, a], mover));
    }

    fn canonical(&self, &([a, b], mover): &Position) -> u32 {
        self.key(&([a.min(b), a.max(b)], mover))
    }

    fn orbit(&self, &([a, b], _): &Position) -> Option<Orbit> {
        Some(Orbit { positions: if a == b { 1 } else { 2 }, classes: 1 })
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("exchanging the heaps".into())
    }

    fn class_key(&self, position: &Position) -> u32 {
        self.canonical(position)
    }

    fn tier(&self, &([a, b], _): &Position) -> u32 {
        u32::from(2 * self.most - a - b)
    }

    fn successors(&self, position: &Position, mut visit: impl FnMut(Successor<u32>)) {
        self.moves(position, |chosen| match self.play(position, chosen) {
            ([0, 0], _) => visit(Successor::Finished(Value::Win(1))),
            next => visit(Successor::Live {
                key: self.canonical(&next),
                tier: self.tier(&next),
                extra_turn: false,
            }),
        });
    }

    fn index_tiers(&self) -> Option<Vec<u64>> {
        Some(vec![self.tier_width(); 2 * usize::from(self.most)])
    }

    fn rank(&self, position @ &([a, b], mover): &Position) -> u64 {
        u64::from(self.tier(position)) * self.tier_width() + 2 * u64::from(a.min(b)) + mover.index() as u64
    }

    fn unrank(&self, number: u64) -> Option<Position> {
        let counters = 2 * self.most - (number / self.tier_width()) as u8;
        let smaller = (number % self.tier_width() / 2) as u8;
        let larger = counters.checked_sub(smaller).filter(|larger| (smaller..=self.most).contains(larger))?;
        Some(([smaller, larger], Player::after(number as u32)))
    }

    fn wins_at_once(&self, &([a, b], _): &Position) -> bool {
        a.min(b) == 0 && a.max(b) <= 2
    }

    fn has_unmoves(&self) -> bool {
        true
    }

    fn unmoves(&self, position: &Position, mut visit: impl FnMut(Position)) {
        // Only a shift stays in its tier, and the shift back undoes it.
        self.moves(position, |chosen| {
            if let Move::Shift(_) = chosen {
                visit(self.play(position, chosen));
            }
        });
    }

    fn whole_sets(&self) -> Option<Box<dyn WholeSets + '_>> {
        self.by_sets.then(|| Box::new(TierSolver { game: self, tier: 0, values: Vec::new() }) as _)
    }

    fn full_name(&self) -> Option<String> {
        let word = |chosen| if chosen { "yes" } else { "no" };
        Some(format!("heaps:sets={},shifts={},most={}", word(self.by_sets), word(self.shifts), self.most))
    }

    fn family(&self) -> Option<&dyn Any> {
        Some(&self.most)
    }
}

/// Revalues a tier until nothing changes, and keeps each solved tier in the depot.
struct TierSolver<'a> {
    game: &'a Heaps,
    tier: u64,
    values: Vec<Value>,
}

fn to_byte(value: Value) -> u8 {
    value.remoteness().map_or(0, |plies| plies as u8)
}

fn from_byte(plies: u8) -> Value {
    match plies {
        0 => Value::Draw,
        _ if plies % 2 == 1 => Value::Win(plies.into()),
        _ => Value::Loss(plies.into()),
    }
}

impl WholeSets for TierSolver<'_> {
    fn memory(&self, _ranks: usize) -> u64 {
        16 * self.game.tier_width()
    }

    fn solve_tier(&mut self, tier: usize, depot: &Depot, job: &Job) -> Result<()> {
        let (game, width) = (self.game, self.game.tier_width());
        depot.reserve(self.memory(1))?;
        let later = [depot.recall(tier + 1, 0)?, depot.recall(tier + 2, 0)?];
        (self.tier, self.values) = (tier as u64, vec![Value::Draw; width as usize]);
        loop {
            let worth = |next: Position| {
                let place = (game.rank(&next) % width) as usize;
                match (game.tier(&next) as usize - tier).checked_sub(1) {
                    _ if game.outcome(&next).is_some() => Value::Loss(0),
                    Some(ahead) => from_byte(later[ahead].as_ref().unwrap()[place]),
                    None => self.values[place],
                }
            };
            let best = |position: Position| {
                let moves = legal_moves(game, &position).into_iter();
                moves.map(|chosen| worth(game.play(&position, chosen)).before_move(false)).max()
            };
            let positions = (0..width).map(|place| game.unrank(self.tier * width + place));
            let revalued: Vec<Value> =
                positions.map(|position| position.and_then(best).unwrap_or(Value::Draw)).collect();
            if revalued == self.values {
                break;
            }
            self.values = revalued;
        }
        depot.keep(tier, 0, Arc::new(self.values.iter().copied().map(to_byte).collect()))?;
        depot.forget(tier + 2);
        TIERS_SOLVED_WHOLE.fetch_add(1, Relaxed);
        job.advance(width)
    }

    fn values(&self, numbers: Range<u64>, visit: &mut dyn FnMut(usize, Value)) {
        for (distance, place) in numbers.enumerate() {
            let value = self.values[place as usize];
            let is_gap = self.game.unrank(self.tier * self.game.tier_width() + place).is_none();
            if !is_gap && !matches!(value, Value::Win(1) | Value::Loss(2)) {
                visit(distance, value);
            }
        }
    }
}
