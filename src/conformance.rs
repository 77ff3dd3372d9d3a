//! The checks that every game must pass: that its keys, notation, symmetries and speed-ups agree with its plain rules.
//!
//! ```
//! let game = retrograde::games::built_in().game("sim")?;
//! retrograde::conformance::check(&game)?;
//! # Ok::<(), retrograde::Error>(())
//! ```

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{AnyMove, AnyPosition};
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::search::{Limits, Precision, Prover};
use crate::solve::{Engine, SolveOptions};
use crate::store::Store;
use crate::text::quoted;

const LONGEST_GAME: usize = 300;
/// The positions that proofs may visit to test a game's hints, for each position that is checked.
const NODES_A_POSITION: u64 = 25;
/// The whole-set path is checked by solving with it, where the index is no larger than this.
const MOST_NUMBERS_SOLVED: u64 = 10_000_000;

/// How thoroughly to check.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CheckOptions {
    /// About how many positions to check: some near the start, and the rest from random games.
    pub positions: usize,
    /// The seed of the random games.
    pub seed: u64,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { positions: 2000, seed: 0 }
    }
}

/// What a passed check covered.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The positions checked, each with all its moves.
    pub positions: usize,
    /// Whether the whole-set path was checked too, by solving and verifying.
    pub whole_sets: bool,
}

/// Checks a game. A failure is [`Error::BrokenRules`], and names the position and the moves that reach it.
pub fn check(game: &AnyGame) -> Result<Checked> {
    check_with(game, &CheckOptions::default(), &Job::new())
}

/// Like [`check`], as thoroughly as asked.
pub fn check_with(game: &AnyGame, options: &CheckOptions, job: &Job) -> Result<Checked> {
    job.begin("checking", Some(options.positions as u64));
    let mut checker = Checker { game, job, positions: 0 };
    let mut rng = fastrand::Rng::with_seed(options.seed);

    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([(game.start_position(), Vec::new())]);
    while let Some((position, line)) =
        waiting.pop_front().filter(|_| checker.positions <= options.positions / 4)
    {
        for legal in checker.check(&position, &line)? {
            if seen.len() < options.positions && seen.insert(game.class_identity(&legal.after)) {
                waiting.push_back((legal.after, [line.clone(), vec![legal.text]].concat()));
            }
        }
    }
    let mut games = Vec::new();
    while checker.positions < options.positions {
        let (mut position, mut line) = (game.start_position(), Vec::new());
        while let Some(legal) =
            rng.choice(checker.check(&position, &line)?).filter(|_| line.len() < LONGEST_GAME)
        {
            position = legal.after;
            line.push(legal.text);
        }
        games.push(line);
    }
    check_hints(game, &games, NODES_A_POSITION * options.positions as u64, job)?;

    let numbers: u64 = game.tier_sizes().unwrap_or_default().iter().sum();
    for _ in 0..options.positions.min(numbers as usize) {
        let number = rng.u64(..numbers);
        guarded(|| game.check_number(number))
            .map_err(|fault| Error::BrokenRules(format!("{fault}\n  number: {number}")))?;
    }
    let whole_sets = game.has_whole_sets() && numbers <= MOST_NUMBERS_SOLVED;
    if whole_sets {
        let folder = tempfile::tempdir().map_err(Error::file("make a folder in", &std::env::temp_dir()))?;
        let options = SolveOptions { engine: Some(Engine::Indexed), ..SolveOptions::default() };
        game.verify(&Store::new(folder.path()).solve(game, &options, job)?, job)?;
    }
    Ok(Checked { positions: checker.positions, whole_sets })
}

/// Holds proofs with the game's hints against proofs without, from the end of each game back for as long as they are short.
fn check_hints(game: &AnyGame, games: &[Vec<String>], nodes: u64, job: &Job) -> Result<()> {
    const LONGEST_PROOF: u64 = 2000;
    let limits = Limits { nodes: Some(LONGEST_PROOF), ..Limits::default().with_threads(1) };
    let job = &job.alone();
    let (mut hinted, mut plain) =
        (Prover::new(&**game, &limits, job), Prover::without_hints(&**game, &limits, job));
    let mut spent = 0;
    for line in games {
        if spent > nodes || !hinted.has_hints() {
            break;
        }
        let played = game.read_moves(&game.start_position(), &line.join(" "))?;
        let positions: Vec<_> =
            [game.start_position()].into_iter().chain(played.into_iter().map(|legal| legal.after)).collect();
        for (plies, position) in positions.iter().enumerate().rev() {
            let truth = plain.prove(position, Precision::Exact)?;
            spent += truth.nodes;
            let Some(value) = truth.assessment.exact() else { break };
            let compare = || {
                let claim =
                    hinted.prove(position, Precision::Exact).map_err(|error| error.to_string())?.assessment;
                let is_wrong = claim
                    .exact()
                    .map_or(claim.wdl().is_some_and(|wdl| Some(wdl) != truth.assessment.wdl()), |claimed| {
                        claimed != value
                    });
                if is_wrong {
                    Err(format!("with the hints for proofs this is a {claim}, but by the rules a {value}"))
                } else {
                    Ok(())
                }
            };
            let compared = guarded(compare);
            job.check()?;
            compared.map_err(|fault| broken_at(game, position, &line[..plies], &fault))?;
        }
    }
    Ok(())
}

fn broken_at(game: &AnyGame, position: &AnyPosition, line: &[String], fault: &str) -> Error {
    let text = guarded(|| Ok(game.write_position(position))).unwrap_or_default();
    let moves = if line.is_empty() { "start".to_owned() } else { line.join(" ") };
    Error::BrokenRules(format!("{fault}\n  position: {text}\n  reached by: {moves}"))
}

/// Runs a game's own code, in which a panic is one more fault to explain.
fn guarded<T>(check: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let said =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("the game's code panicked: {}", said.unwrap_or("no message")))
    })
}

struct Checker<'a> {
    game: &'a AnyGame,
    job: &'a Job,
    positions: usize,
}

impl Checker<'_> {
    /// Checks the position that `line` reaches, and gives its moves.
    fn check(&mut self, position: &AnyPosition, line: &[String]) -> Result<Vec<AnyMove>> {
        self.positions += 1;
        self.job.advance(1)?;
        let game = self.game;
        guarded(|| game.check_position(position).and_then(|()| self.check_notation(position)))
            .map_err(|fault| broken_at(game, position, line, &fault))
    }

    fn check_notation(&self, position: &AnyPosition) -> Result<Vec<AnyMove>, String> {
        let game = self.game;
        let text = game.write_position(position);
        if text.contains(['\n', '\r', '#']) {
            return Err(
                "a position's text must be one line with no `#`, so that a batch file can hold it".into()
            );
        }
        let read = game
            .read_position(&text)
            .map_err(|error| format!("the position's text does not read back: {error}"))?;
        if game.identity(&read) != game.identity(position) {
            return Err(format!(
                "the position's text reads back as another position, {}",
                quoted(&game.write_position(&read))
            ));
        }
        let moves = game.legal_moves(position);
        let mut texts = HashSet::new();
        for legal in &moves {
            let name = quoted(&legal.text);
            if !texts.insert(legal.text.as_str()) {
                return Err(format!("two moves are both written {name}"));
            }
            match game.read_moves(position, &legal.text).as_deref() {
                Ok([read]) if game.identity(&read.after) == game.identity(&legal.after) => {}
                Ok(_) => {
                    return Err(format!(
                        "the move {name} reads back as something else; it must be one word with no comma"
                    ));
                }
                Err(error) => return Err(format!("the move {name} does not read back: {error}")),
            }
        }
        let picture = game.draw_picture(position);
        if let Some(stray) =
            picture.iter().flat_map(|picture| picture.move_texts()).find(|text| !texts.contains(text))
        {
            return Err(format!("the picture has clicks for {}, which is not a legal move", quoted(stray)));
        }
        if game.draw_board(position).trim().is_empty() {
            Err("the board's text is empty".into())
        } else {
            Ok(moves)
        }
    }
}
