//! Time limits and cancelling hold however dear a move is. The tests count moves, and time nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use retrograde::search::{Level, Limits, Opponent, Search};
use retrograde::{AnyRules, Error, Game, Job, Outcome, Player, Result};

const MOVES: u64 = 200;
const DEAR_MOVE: Duration = Duration::from_millis(20);
/// As many as take a second on each of two threads.
const MOST_DEAR_MOVES: u64 = 100;

/// An endless tree, whose moves turn dear after some have been played.
struct Slowing {
    cheap_moves: u64,
    played: AtomicU64,
    /// Cancelled by the first dear move.
    job: Job,
}

impl Slowing {
    fn after(cheap_moves: u64) -> Self {
        Self { cheap_moves, played: AtomicU64::new(0), job: Job::new() }
    }

    fn dear_moves(&self) -> u64 {
        self.played.load(Relaxed).saturating_sub(self.cheap_moves)
    }
}

impl Game for Slowing {
    type Position = u64;
    type Move = u64;
    type Key = u64;

    fn start(&self) -> u64 {
        0
    }

    fn to_move(&self, position: &u64) -> Player {
        Player::after(*position as u32)
    }

    fn moves(&self, _: &u64, visit: impl FnMut(u64)) {
        (0..MOVES).for_each(visit);
    }

    fn play(&self, position: &u64, chosen: u64) -> u64 {
        if self.played.fetch_add(1, Relaxed) >= self.cheap_moves {
            self.job.cancel();
            std::thread::sleep(DEAR_MOVE);
        }
        position.wrapping_mul(1_000_003).wrapping_add(2 * chosen + 1)
    }

    fn outcome(&self, _: &u64) -> Option<Outcome> {
        None
    }

    fn key(&self, position: &u64) -> u64 {
        *position
    }

    fn position(&self, key: &u64) -> u64 {
        *key
    }
}

type Work = fn(&Slowing, Limits, &Job) -> Result<()>;

fn choose(level: Level, game: &Slowing, limits: Limits, job: &Job) -> Result<()> {
    Opponent::new(level, 0).with_limits(limits).choose(game, &[game.start_position()], job).map(drop)
}

const SEARCHES: [Work; 4] = [
    |game, limits, job| game.search(&game.start_position(), &limits, job).map(drop),
    |game, limits, job| game.score_moves(&game.start_position(), &limits, job).map(drop),
    |game, limits, job| game.prove(&game.start_position(), &limits, job).map(drop),
    |game, limits, job| choose(Level::Perfect, game, limits, job),
];

#[test]
fn a_time_limit_holds_when_even_the_first_ply_is_too_dear() {
    let casual: Work = |game, limits, job| choose(Level::Casual, game, limits, job);
    for (place, work) in SEARCHES.into_iter().chain([casual]).enumerate() {
        let game = Slowing::after(0);
        work(&game, Limits::time(Duration::from_millis(10)).with_threads(2), &Job::new()).unwrap();
        assert!(game.dear_moves() < MOST_DEAR_MOVES / 2, "search {place} played {}", game.dear_moves());
    }
}

#[test]
fn moves_that_were_not_reached_are_named_and_nothing_is_claimed() {
    let game = Slowing::after(0);
    let limits = Limits::time(Duration::from_millis(10));
    let scores = game.score_moves(&game.start_position(), &limits, &Job::new()).unwrap();
    assert_eq!(scores.moves.len() + scores.unsearched.len(), MOVES as usize);
    assert!(!scores.unsearched.is_empty() && scores.assessment.wdl().is_none() && scores.depth == 0);
}

#[test]
fn cancelling_holds_when_moves_turn_dear_at_any_depth() {
    // A proof asks whether a position has a winning move, and each of its threads waits for the answer.
    let most_moves = [MOST_DEAR_MOVES, MOST_DEAR_MOVES, 2 * (MOVES + 2), 2 * (MOVES + 2)];
    std::thread::scope(|scope| {
        for cheap_moves in [0, 300, 5_000, 600_000] {
            for (place, work) in SEARCHES.into_iter().enumerate() {
                scope.spawn(move || {
                    let game = Slowing::after(cheap_moves);
                    let outcome = work(&game, Limits::default().with_threads(2), &game.job);
                    assert!(matches!(outcome, Err(Error::Cancelled)), "search {place} after {cheap_moves}");
                    assert!(
                        game.dear_moves() < most_moves[place],
                        "search {place} played {}",
                        game.dear_moves()
                    );
                });
            }
        }
    });
}
