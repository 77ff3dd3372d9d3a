//! Seeded random rules. All that is derived from a file must agree with a plain interpretation of it.

mod generate;
mod model;
mod plain;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use model::{Position, Rules};
use retrograde::conformance::{CheckOptions, check_with};
use retrograde::solve::Engine;
use retrograde::{AnyGame, AnyPosition, Job, Outcome, Value};

use super::from_text;
use crate::row_sweeps::{compare_with_exploring, swept};
use crate::support::Scratch;

/// A game with more positions than this is compared at some of them.
const MOST_LISTED: usize = 600;

/// Some of a game's positions, each with the places of its successors or else its winner.
struct Graph {
    positions: Vec<Position>,
    /// For those that were followed, which come first.
    successors: Vec<Result<Vec<usize>, Option<usize>>>,
}

impl Graph {
    fn of(rules: &Rules) -> Self {
        let (mut positions, mut successors) = (vec![rules.start()], Vec::new());
        let mut places = HashMap::from([(rules.start(), 0)]);
        while successors.len() < positions.len() && positions.len() <= MOST_LISTED {
            let found = rules.successors(&positions[successors.len()]);
            let mut place = |after: Position| {
                *places
                    .entry(after)
                    .or_insert_with_key(|after| (positions.len(), positions.push(after.clone())).0)
            };
            successors.push(found.map(|all| all.into_iter().map(&mut place).collect()));
        }
        Self { positions, successors }
    }

    fn is_whole(&self) -> bool {
        self.successors.len() == self.positions.len()
    }

    /// The first player's margin in each position, unless play can go on for ever.
    fn leads(&self, rules: &Rules) -> Option<Vec<i32>> {
        let mut leads = vec![None; self.positions.len()];
        loop {
            let lead = |(position, found): (&Position, &Result<Vec<usize>, _>)| {
                let Ok(successors) = found else { return Some(rules.final_lead(position)) };
                let after =
                    successors.iter().map(|&after| leads[after]).collect::<Option<Vec<i32>>>()?.into_iter();
                if position.mover == 0 { after.max() } else { after.min() }
            };
            let next: Vec<_> = self.positions.iter().zip(&self.successors).map(lead).collect();
            if std::mem::replace(&mut leads, next) == leads {
                return leads.into_iter().collect();
            }
        }
    }

    /// Each round finds the positions that are decided in one more ply.
    fn values(&self) -> Vec<Value> {
        let winners = self.successors.iter().map(|found| Some(((*found.as_ref().err()?)?, 0)));
        let mut decided: Vec<Option<(usize, u32)>> = winners.collect();
        for plies in 1.. {
            let before = decided.clone();
            for (place, found) in self.successors.iter().enumerate() {
                let (Ok(successors), None) = (found, before[place]) else { continue };
                let mover = self.positions[place].mover;
                let winners = || successors.iter().map(|&after| before[after].map(|(winner, _)| winner));
                if winners().any(|winner| winner == Some(mover)) {
                    decided[place] = Some((mover, plies));
                } else if winners().all(|winner| winner.is_some()) {
                    decided[place] = Some((1 - mover, plies));
                }
            }
            if decided == before {
                break;
            }
        }
        let value = |(decided, position): (_, &Position)| match decided {
            Some((winner, plies)) if winner == position.mover => Value::Win(plies),
            Some((_, plies)) => Value::Loss(plies),
            None => Value::Draw,
        };
        decided.into_iter().zip(&self.positions).map(value).collect()
    }
}

fn read(rules: &Rules, game: &AnyGame, position: &Position) -> AnyPosition {
    game.read_position(&rules.position_text(position)).unwrap()
}

/// Compares a position's result and successors, and gives those.
fn compare_at(rules: &Rules, game: &AnyGame, position: &Position) -> Vec<Position> {
    let (theirs, expected) = (read(rules, game, position), rules.successors(position));
    let found: Result<BTreeSet<String>, _> = match game.result(&theirs) {
        None => Ok(game.legal_moves(&theirs).iter().map(|legal| game.write_position(&legal.after)).collect()),
        Some(Outcome::Winner(player)) => Err(Some(player.index())),
        Some(Outcome::Draw) => Err(None),
    };
    let texts = expected.clone().map(|all| all.iter().map(|after| rules.position_text(after)).collect());
    assert_eq!(found, texts, "at {}", rules.position_text(position));
    expected.unwrap_or_default()
}

fn compare_engines(game: &AnyGame) {
    let folders = [Scratch::new(), Scratch::new()];
    let (indexed, explored) =
        (folders[0].solve(game, Engine::Indexed), folders[1].solve(game, Engine::Explored));
    for (position, expected) in
        (0..explored.block_count()).flat_map(|block| explored.positions_in(block).unwrap())
    {
        let found = indexed.evaluate(&position).unwrap();
        assert_eq!(found.value, expected.value, "at {}", game.write_position(&position));
    }
}

/// Checks a game, and says what is notable about it. An index of up to `most_numbers` is solved.
fn compare(rules: &Rules, graph: &Graph, most_numbers: u64, rng: &mut fastrand::Rng) -> Vec<&'static str> {
    let game = from_text(&rules.to_string()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(game.write_position(&game.start_position()), rules.position_text(&rules.start()));
    let mut moves_again = false;
    for position in &graph.positions[..graph.successors.len()] {
        moves_again |= compare_at(rules, &game, position).iter().any(|after| after.mover == position.mover);
    }
    let (scratch, is_scored) = (Scratch::new(), graph.is_whole() && game.is_scored());
    let leads = is_scored.then(|| graph.leads(rules)).flatten();
    if is_scored && leads.is_none() {
        let error = scratch.try_solve(&game, Engine::Explored, &Job::new()).unwrap_err();
        assert!(error.to_string().contains("lead back to it"), "{error}");
    } else if graph.is_whole() {
        let solution = scratch.solve(&game, Engine::Explored);
        for (place, (position, value)) in graph.positions.iter().zip(graph.values()).enumerate() {
            let found = solution.evaluate(&read(rules, &game, position)).unwrap();
            let score = leads.as_ref().map(|leads| leads[place] * [1, -1][position.mover]);
            assert_eq!((found.value, found.score), (value, score), "at {}", rules.position_text(position));
            let searched =
                game.margins(&read(rules, &game, position), false, &Default::default(), &Job::new());
            assert_eq!(searched.unwrap().map(|found| found.margin), score);
        }
    } else {
        (0..100).fold(rules.start(), |position, _| {
            rng.choice(compare_at(rules, &game, &position)).unwrap_or_else(|| rules.start())
        });
    }
    let mut options = CheckOptions::default();
    options.positions = 60;
    check_with(&game, &options, &Job::new()).unwrap_or_else(|error| panic!("{error}"));
    let findings = game.findings().unwrap();
    let is_indexed = findings.index_size.is_some_and(|size| size.parse::<u64>().unwrap() <= most_numbers);
    if is_indexed {
        compare_engines(&game);
    }
    let is_swept =
        game.plan(&swept(), &Job::new()).is_ok_and(|plan| plan.classes <= most_numbers.max(20_000) as f64);
    let is_counted = is_swept && compare_with_exploring(&game);
    let notable = [
        ("swept", is_swept),
        ("counted by sweeps", is_counted),
        ("solved plainly", graph.is_whole()),
        ("scored", leads.is_some()),
        ("symmetric", findings.symmetries > 2),
        ("tiered", !findings.tiers_by.is_empty()),
        ("impartial", findings.impartial),
        ("with extra turns", moves_again),
        ("solved by un-moves", is_indexed && findings.unmoves),
    ];
    notable.into_iter().filter_map(|(name, is_so)| is_so.then_some(name)).collect()
}

/// Checks the game of each seed, and that at least so many were notable in some ways.
fn sample(
    make: fn(&mut fastrand::Rng) -> Rules,
    seeds: Range<u64>,
    most_numbers: u64,
    wanted: &[(&str, u32)],
) {
    let (mut counts, mut failures) = (BTreeMap::new(), Vec::new());
    for seed in seeds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let made = std::iter::repeat_with(|| make(&mut rng));
        let (graph, rules) = made
            .map(|rules| (Graph::of(&rules), rules))
            .find(|(graph, _)| graph.positions.len() >= 20)
            .unwrap();
        match catch_unwind(AssertUnwindSafe(|| compare(&rules, &graph, most_numbers, &mut rng))) {
            Ok(notable) => notable.into_iter().for_each(|name| *counts.entry(name).or_insert(0) += 1),
            Err(_) => {
                eprintln!("seed {seed}:\n{rules}\n");
                failures.push(seed);
            }
        }
    }
    println!("{counts:?}");
    assert!(failures.is_empty(), "the seeds {failures:?} failed");
    assert!(wanted.iter().all(|(name, least)| counts.get(name) >= Some(least)), "{counts:?}");
}

#[test]
fn tiny_games_agree_with_their_plain_meaning() {
    let wanted = [
        ("solved plainly", 50),
        ("swept", 30),
        ("counted by sweeps", 20),
        ("symmetric", 30),
        ("tiered", 30),
        ("impartial", 5),
        ("scored", 3),
        ("with extra turns", 5),
    ];
    sample(generate::tiny, 0..100, 0, &wanted);
}

#[test]
fn roaming_games_agree_and_are_solved_alike_by_both_engines() {
    sample(generate::roaming, 0..24, 400_000, &[("solved by un-moves", 3), ("symmetric", 5)]);
}

#[test]
#[ignore = "long"]
fn many_more_tiny_games_agree() {
    sample(generate::tiny, 100..1200, 400_000, &[("solved plainly", 500)]);
}

#[test]
#[ignore = "long"]
fn many_more_roaming_games_agree() {
    sample(generate::roaming, 24..200, 1_000_000, &[("solved by un-moves", 15)]);
}
