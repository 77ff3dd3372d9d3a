//! Exact figures of a solved game: what is reachable, and what it is worth.

mod figures;
mod random_play;
mod report;

pub use figures::{BranchingCount, GrundyCount, Longest, OutcomeCount, PlyCount, ScoreCount, Stats};
pub use random_play::RandomPlay;

use super::{Balance, BalanceOptions, BesideCensus, Openings};
use crate::enumerate::{Enumeration, Walk};
use crate::error::Result;
use crate::game::AnyPosition;
use crate::probe::{Evaluation, Solution};
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::table::Layout;

/// In a swept game with more classes than this, random play is sampled unless all figures are asked for.
const MOST_CLASSES_FOLLOWED: u128 = 5_000_000;

/// What [`stats`] measures.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct StatsOptions {
    /// Measure from this position instead of the table's root.
    pub position: Option<AnyPosition>,
    /// Add what is costly: finished positions; in a large game that is walked by whole sets, moves and branching;
    /// and in a large one that is swept, exact figures of random play.
    pub full: bool,
    /// The seed of the random games, in a game with cycles.
    pub seed: u64,
    /// Also play these games between opponents who see 1, 2, 4 and 8 plies.
    pub balance: Option<BalanceOptions>,
}

/// Measures a solved game.
pub fn stats(game: &AnyGame, solution: &Solution, options: &StatsOptions, job: &Job) -> Result<Stats> {
    options.balance.iter().try_for_each(BalanceOptions::check)?;
    let root = options.position.clone().map_or_else(|| solution.root(), Ok)?;
    let (position, Evaluation { value, score, .. }) = (game.write_position(&root), solution.evaluate(&root)?);
    let is_start = game.identity(&root) == game.identity(&game.start_position());
    let walk = Walk { finished: options.full, solution: Some(solution), ..Walk::default() };
    let by_sets = game.enumerate_by_sets(&root, solution, options.full, job)?;
    let by_sweeps = match is_start && solution.layout() == Layout::Rows {
        true => game.enumerate_by_sweeps(options.full, Some(solution), job)?,
        false => None,
    };
    // Following every line of random play goes a position at a time.
    let follows_every_line = options.full
        || by_sweeps.as_ref().is_none_or(|found| found.total().live_classes <= MOST_CLASSES_FOLLOWED);
    let found = by_sets.or(by_sweeps).map_or_else(|| game.enumerate_with(&root, walk, job), Ok)?;
    let census = match game.formulas.as_ref().zip(found.boards) {
        Some((formulas, boards)) => formulas
            .boards_reachable((!is_start).then_some(&root), job)?
            .map(|assumed| BesideCensus { boards, assumed }),
        None => None,
    };

    let total = found.total();
    let has_moves = total.moves > 0 || total.live == 0;
    let [longest_win, longest_loss] = found.longest.clone().map(|longest| {
        longest.map(|(remoteness, position)| with_line(solution, remoteness, &position)).transpose()
    });
    Ok(Stats {
        game: game.name().to_owned(),
        to_move: game.player_to_move(&root),
        live: total.live,
        moves: has_moves.then_some(total.moves),
        live_moves: has_moves.then_some(total.live_moves),
        live_classes: total.live_classes,
        symmetry: game.symmetry_in_words().unwrap_or(
            if total.live == total.live_classes { "none" } else { "the game's own symmetries" }.into(),
        ),
        finished: options.full.then_some(total.finished),
        finished_classes: options.full.then_some(total.finished_classes),
        outcomes: outcomes(&found),
        grundy: solution
            .table
            .has_grundy
            .then(|| found.grundy.iter().map(|(&value, &count)| GrundyCount { value, count }).collect()),
        score,
        scores: score
            .map(|_| found.scores.iter().map(|(&score, &count)| ScoreCount { score, count }).collect()),
        plies: plies(&found, options.full),
        branching: has_moves.then(|| {
            found.branching.iter().map(|(&moves, &count)| BranchingCount { moves, count }).collect()
        }),
        longest_win: longest_win?,
        longest_loss: longest_loss?,
        random_play: RandomPlay::measure(
            game,
            &root,
            !has_moves || total.live_moves < total.moves,
            follows_every_line,
            options.seed,
            job,
        )?,
        openings: Openings::of(solution, &root)?,
        balance: options
            .balance
            .filter(|_| total.live > 0)
            .map(|sample| Balance::measure(solution, &root, sample, job))
            .transpose()?,
        position,
        is_start,
        value,
        census,
    })
}

fn outcomes(found: &Enumeration) -> Vec<OutcomeCount> {
    let mut outcomes: Vec<_> =
        found.values.iter().rev().map(|(&value, &count)| OutcomeCount { value, count }).collect();
    outcomes.sort_by_key(|outcome| outcome.value.remoteness().unwrap_or(u32::MAX));
    outcomes
}

fn plies(found: &Enumeration, full: bool) -> Vec<PlyCount> {
    let all = (0..).zip(&found.plies).map(|(ply, counts)| PlyCount {
        ply,
        live: counts.live,
        finished: full.then_some(counts.finished),
    });
    all.filter(|count| count.live + count.finished.unwrap_or(0) > 0).collect()
}

fn with_line(solution: &Solution, remoteness: u32, position: &AnyPosition) -> Result<Longest> {
    let (line, position) = (solution.fastest_line(position)?, solution.rules().write_position(position));
    Ok(Longest { remoteness, position, line: line.into_iter().map(|valued| valued.text).collect() })
}
