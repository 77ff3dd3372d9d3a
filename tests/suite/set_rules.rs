//! The whole-set engine, on a game that offers its set rules through the public interface alone.

use std::sync::Arc;

use retrograde::game::capability::{
    DenseIndex, Link, MoveMasks, NO_UNMOVES, Offers, RowShape, SetRules, SetWorker, Target,
};
use retrograde::solve::Engine;
use retrograde::{AnyGame, Definition, Error, Game, Job, Outcome, Player, Registry, Value, conformance};

use crate::support::Scratch;

const ROWS_A_TIER: usize = 550;
const TIERS: usize = 3;
/// It fills no whole number of words.
const COLUMNS: usize = 70;

/// A token on each of two random graphs. A move slides one token along an edge, or takes an exit under one.
struct Tokens {
    /// By graph, then node. The first graph's nodes are the rows.
    graphs: [Vec<Vec<Move>>; 2],
    sets: Sets,
}

#[derive(Clone, Copy, PartialEq)]
enum Sets {
    None,
    Sound,
    WithoutLaterTiers,
    OfAnotherLength,
    WithoutDraws,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Move {
    Slide(usize, usize),
    /// Under which token, and whether it wins, loses or draws.
    Exit(usize, usize),
}

#[derive(Clone, Copy)]
struct Position {
    tokens: [usize; 2],
    mover: Player,
    exit: Option<usize>,
}

fn tokens(seed: u64, sets: Sets, misere: bool) -> AnyGame {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut moves = |graph: usize, targets: std::ops::Range<usize>| {
        let mut moves =
            Vec::from_iter((0..rng.usize(..3)).map(|_| Move::Slide(graph, rng.usize(targets.clone()))));
        moves.dedup();
        let has_exit = rng.usize(..8) == 0 || (graph == 0 && moves.is_empty());
        moves.extend(has_exit.then(|| Move::Exit(graph, [0, 1, 1, 1, 1, 2][rng.usize(..6)])));
        moves
    };
    let rows =
        (0..TIERS * ROWS_A_TIER).map(|row| moves(0, row - row % ROWS_A_TIER..TIERS * ROWS_A_TIER)).collect();
    let graphs = Arc::new([rows, (0..COLUMNS).map(|_| moves(1, 0..COLUMNS)).collect()]);
    let definition =
        Definition::new("tokens", move |_| Ok(Tokens { graphs: (*graphs).clone(), sets }.into()));
    Registry::new().with(definition.revision(1)).game(&format!("tokens:misere={misere}")).unwrap()
}

impl Game for Tokens {
    type Position = Position;
    type Move = Move;
    type Key = u32;

    fn start(&self) -> Position {
        self.position(&0)
    }

    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    fn moves(&self, position: &Position, visit: impl FnMut(Move)) {
        (0..2).flat_map(|graph| &self.graphs[graph][position.tokens[graph]]).copied().for_each(visit);
    }

    fn play(&self, position: &Position, chosen: Move) -> Position {
        let mut next = Position { mover: position.mover.opponent(), ..*position };
        match chosen {
            Move::Slide(graph, node) => next.tokens[graph] = node,
            Move::Exit(_, result) => next.exit = Some(result),
        }
        next
    }

    fn outcome(&self, &Position { mover, exit, .. }: &Position) -> Option<Outcome> {
        exit.map(|result| [Outcome::Winner(mover.opponent()), Outcome::Winner(mover), Outcome::Draw][result])
    }

    fn key(&self, position: &Position) -> u32 {
        let exit = position.exit.map_or(0, |result| result + 1);
        (8 * self.number(position) as usize + 2 * exit + position.mover.index()) as u32
    }

    fn position(&self, &key: &u32) -> Position {
        let (number, exit) = (key as usize / 8, (key as usize / 2 % 4).checked_sub(1));
        Position { tokens: [number / COLUMNS, number % COLUMNS], mover: Player::BOTH[key as usize % 2], exit }
    }

    fn symmetries(&self, position: &Position, mut visit: impl FnMut(Position)) {
        visit(Position { mover: position.mover.opponent(), ..*position });
    }

    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offers.dense_index(self, NO_UNMOVES);
        if self.sets != Sets::None {
            offers.set_rules(self);
        }
    }
}

impl DenseIndex<Position> for Tokens {
    fn tier_sizes(&self) -> Vec<u64> {
        vec![(ROWS_A_TIER * COLUMNS) as u64; TIERS]
    }

    fn number(&self, position: &Position) -> u64 {
        (position.tokens[0] * COLUMNS + position.tokens[1]) as u64
    }

    fn numbered(&self, number: u64) -> Option<Position> {
        Some(self.position(&(8 * number as u32)))
    }
}

impl SetRules for &Tokens {
    fn shape(&self) -> RowShape {
        RowShape::new(COLUMNS + usize::from(self.sets == Sets::OfAnotherLength), COLUMNS.div_ceil(64))
    }

    fn later_tiers(&self, tier: usize) -> Vec<usize> {
        (tier + 1..TIERS).filter(|_| self.sets != Sets::WithoutLaterTiers).collect()
    }

    fn worker(&self) -> Box<dyn SetWorker + '_> {
        Box::new(*self)
    }
}

fn has(set: &[u64], column: usize) -> bool {
    set[column / 64] >> (column % 64) & 1 == 1
}

fn add(set: &mut [u64], column: usize) {
    set[column / 64] |= 1 << (column % 64);
}

/// A link's label is the graph on which its moves slide.
impl SetWorker for &Tokens {
    fn masks(&mut self, row: u64, masks: &mut MoveMasks) {
        for column in 0..COLUMNS {
            for chosen in self.graphs[0][row as usize].iter().chain(&self.graphs[1][column]) {
                match chosen {
                    Move::Slide(..) => add(masks.continuing, column),
                    Move::Exit(_, 0) => add(masks.winning, column),
                    Move::Exit(_, 2) if self.sets != Sets::WithoutDraws => add(masks.drawing, column),
                    Move::Exit(..) => add(masks.losing, column),
                }
            }
        }
    }

    fn links(&mut self, row: u64, links: &mut Vec<Link>) {
        links.push(Link { row, label: 1 });
        for chosen in &self.graphs[0][row as usize] {
            if let &Move::Slide(_, node) = chosen {
                links.push(Link { row: node as u64, label: 0 });
            }
        }
    }

    fn pre_image(&mut self, _row: u64, targets: &[Target], wanted: &[u64], found: &mut [u64]) {
        for target in targets {
            if target.label == 0 {
                found.iter_mut().zip(target.set).for_each(|(found, more)| *found |= more);
                continue;
            }
            let arrives = |chosen: &Move| matches!(*chosen, Move::Slide(_, node) if has(target.set, node));
            let columns = (0..COLUMNS).filter(|&column| has(wanted, column));
            columns
                .filter(|&column| self.graphs[1][column].iter().any(arrives))
                .for_each(|column| add(found, column));
        }
    }

    fn places(&mut self, _row: u64, set: &[u64], places: &mut Vec<u32>) {
        places.extend((0..COLUMNS as u32).filter(|&column| has(set, column as usize)));
    }
}

#[test]
fn set_rules_give_the_table_that_the_plain_rules_give() {
    for (seed, misere) in [(1, false), (1, true), (2, false), (3, true)] {
        let [by_sets, by_position] = [Sets::Sound, Sets::None].map(|sets| {
            let (game, scratch) = (tokens(seed, sets, misere), Scratch::new());
            assert_eq!(game.has_whole_sets(), sets == Sets::Sound);
            let solution = scratch.solve(&game, Engine::Indexed);
            let values = solution
                .positions_in(0)
                .unwrap()
                .into_iter()
                .map(|(_, found)| found.value)
                .collect::<Vec<_>>();
            assert!([Value::Draw, Value::Loss(1), Value::Win(2)].iter().all(|value| values.contains(value)));
            assert!(values.iter().any(|value| value.remoteness() > Some(4)));
            std::fs::read(solution.path()).unwrap()
        });
        assert!(by_sets == by_position, "seed {seed}, misère {misere}");
    }
}

#[test]
fn faults_in_set_rules_are_named() {
    for (sets, fault) in [(Sets::WithoutLaterTiers, "`later_tiers`"), (Sets::OfAnotherLength, "rows of 71")] {
        let error =
            Scratch::new().try_solve(&tokens(1, sets, false), Engine::Indexed, &Job::new()).unwrap_err();
        assert!(matches!(&error, Error::BrokenRules(reason) if reason.contains(fault)), "{error}");
    }
    assert!(conformance::check(&tokens(1, Sets::Sound, false)).unwrap().whole_sets);
    assert!(conformance::check(&tokens(1, Sets::WithoutDraws, false)).is_err());
}
