//! Solving a range of variants.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::variants::Member;
use super::{Balance, BalanceOptions, GrundySequence, Openings, Variants};
use crate::Store;
use crate::error::{Error, Result};
use crate::game::{Player, Value};
use crate::probe::Evaluation;
use crate::registry::AnyGame;
use crate::report::{Cell, Table};
use crate::runtime::Job;
use crate::solve::{Engine, SolveOptions};
use crate::text::{as_decimal, as_lossy_path, bytes_text, duration_text};

pub(super) const COLUMNS: [&str; 10] = [
    "game",
    "value",
    "remoteness",
    "grundy",
    "winner",
    "stored_positions",
    "bytes",
    "seconds",
    "table",
    "error",
];

/// How to [`sweep`]. The default solves all that fits in memory, and reuses sound tables.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SweepOptions {
    /// Use this engine.
    pub engine: Option<Engine>,
    /// Solve even where there is a sound table.
    pub force: bool,
    /// Leave out a variant that has no table and whose solve is estimated to take longer.
    pub skip_over: Option<Duration>,
    /// Also play these games in each variant, between opponents who see 1, 2, 4 and 8 plies.
    pub balance: Option<BalanceOptions>,
}

/// The values of several variants.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// A row for each variant, in order.
    pub results: Vec<SweepRow>,
}

/// One variant of a [`Sweep`]. In JSON it is `game` with the fields of [`Solved`], or with `error`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SweepRow {
    /// The variant's name.
    pub game: String,
    /// Its value, or why it was not solved.
    #[serde(flatten, serialize_with = "solved_or_error")]
    pub result: Result<Solved>,
    #[serde(skip)]
    label: String,
}

/// A variant's value, and what it cost.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The value of the start, for the player to move.
    #[serde(flatten)]
    pub value: Value,
    /// The start's Grundy value, in a game that has them.
    pub grundy: Option<u32>,
    /// The start's margin, in a scored game.
    pub score: Option<i32>,
    /// Who wins with best play.
    pub winner: Option<Player>,
    /// Where the table is.
    #[serde(serialize_with = "as_lossy_path")]
    pub table: PathBuf,
    /// The positions that the table stores, after folding by symmetry, or the numbers of the game's index.
    #[serde(serialize_with = "as_decimal")]
    pub stored_positions: u64,
    /// The size of the table's file.
    #[serde(serialize_with = "as_decimal")]
    pub bytes: u64,
    /// How long solving took, or `None` if a saved table was reused.
    pub seconds: Option<f64>,
    /// The first moves, by their result.
    pub openings: Openings,
    /// How games go between opponents of limited sight, where that was asked for.
    pub balance: Option<Balance>,
}

fn solved_or_error<S: serde::Serializer>(result: &Result<Solved>, serializer: S) -> Result<S::Ok, S::Error> {
    match result {
        Ok(solved) => solved.serialize(serializer),
        Err(error) => serializer.collect_map([("error", error.to_string())]),
    }
}

/// Solves each variant into the store. One that cannot be solved has the reason in its row, and the others go on.
pub fn sweep(variants: &Variants, store: &Store, options: &SweepOptions, job: &Job) -> Result<Sweep> {
    let variants = variants.clone().listed()?;
    let results = variants.members()?.map(|member| SweepRow::solve(member, store, options, job));
    Ok(Sweep { results: results.collect::<Result<_>>()? })
}

impl SweepRow {
    /// Fails only if the options are wrong or the job is cancelled.
    pub(crate) fn solve(member: Member, store: &Store, options: &SweepOptions, job: &Job) -> Result<Self> {
        options.balance.iter().try_for_each(BalanceOptions::check)?;
        let result = member.game.and_then(|game| solve(&game, store, options, job));
        job.check()?;
        Ok(Self { game: member.name, result, label: member.label })
    }
}

fn solve(game: &AnyGame, store: &Store, options: &SweepOptions, job: &Job) -> Result<Solved> {
    let solving = SolveOptions { engine: options.engine, force: options.force, ..SolveOptions::default() };
    let is_saved = || !options.force && matches!(store.find(game), Ok(Some(_)));
    let limit = options.skip_over.filter(|_| !is_saved());
    if let Some(limit) = limit {
        let seconds = game.plan(&solving, job)?.seconds;
        if seconds > limit.as_secs_f64() {
            return Err(Error::TooLarge(format!("skipped: it would take about {}", duration_text(seconds))));
        }
    }
    let began = Instant::now();
    let overrun = || {
        Error::TooLarge(format!(
            "skipped: it was stopped after {}",
            duration_text(began.elapsed().as_secs_f64())
        ))
    };
    let (solution, reused) =
        store.solve_within(limit.unwrap_or(Duration::MAX), game, &solving, job)?.ok_or_else(overrun)?;
    let seconds = (!reused).then(|| began.elapsed().as_millis() as f64 / 1e3);
    let start = game.start_position();
    let Evaluation { value, grundy, score } = solution.evaluate(&start)?;
    let winner = match value {
        Value::Win(_) => Some(game.player_to_move(&start)),
        Value::Loss(_) => Some(game.player_to_move(&start).opponent()),
        Value::Draw => None,
    };
    let (stored_positions, bytes) = (solution.stored_positions(), solution.file_size());
    let (table, openings) = (solution.path().to_owned(), Openings::of(&solution, &start)?);
    let balance = options
        .balance
        .filter(|_| openings.moves > 0)
        .map(|sample| Balance::measure(&solution, &start, sample, job))
        .transpose()?;
    Ok(Solved { value, grundy, score, winner, table, stored_positions, bytes, seconds, openings, balance })
}

impl Sweep {
    /// The sequences of Grundy values among the rows.
    pub fn sequences(&self) -> Vec<GrundySequence> {
        let grundy = |row: &SweepRow| row.result.as_ref().ok()?.grundy;
        GrundySequence::among(self.results.iter().map(|row| (row.label.as_str(), grundy(row))))
    }

    /// The rows for people: each variant by the options that change, and sizes and times with units.
    pub fn overview(&self) -> Table {
        let has_grundy =
            self.results.iter().any(|row| row.result.as_ref().is_ok_and(|solved| solved.grundy.is_some()));
        let has_error = self.results.iter().any(|row| row.result.is_err());
        let header = [
            "variant",
            "winner",
            "value",
            "remoteness",
            "grundy",
            "score",
            "openings",
            "stored",
            "table",
            "time",
            "not solved",
        ];
        let has_scores = self.has_scores();
        let shown = |column: usize| match header[column] {
            "grundy" => has_grundy,
            "score" => has_scores,
            "not solved" => has_error,
            _ => true,
        };
        let mut table =
            Table::new((0..header.len()).filter(|&column| shown(column)).map(|column| header[column]));
        for row in &self.results {
            let mut cells = vec![Cell::from(row.label.as_str())];
            match &row.result {
                Ok(solved) => cells.extend([
                    solved.winner.map_or("neither", |player| ["first", "second"][player.index()]).into(),
                    solved.value.name().into(),
                    solved.value.remoteness().into(),
                    solved.grundy.into(),
                    solved.score.map_or(Cell::Empty, Cell::Signed),
                    solved.openings.text().into(),
                    solved.stored_positions.into(),
                    bytes_text(solved.bytes as f64).into(),
                    solved.seconds.map_or("reused".to_owned(), duration_text).into(),
                ]),
                Err(error) => {
                    let reason = error.to_string().replacen(&format!("{}: ", row.game), "", 1);
                    cells.extend(std::iter::repeat_n(Cell::Empty, 9).chain([reason.into()]));
                }
            }
            table.row(
                cells.into_iter().enumerate().filter(|(column, _)| shown(*column)).map(|(_, cell)| cell),
            );
        }
        table
    }

    fn has_scores(&self) -> bool {
        self.results.iter().any(|row| row.result.as_ref().is_ok_and(|solved| solved.score.is_some()))
    }

    /// Each variant that has a [`Balance`], by its label.
    fn balances(&self) -> impl Iterator<Item = (&str, &Balance)> {
        self.results
            .iter()
            .filter_map(|row| Some((row.label.as_str(), row.result.as_ref().ok()?.balance.as_ref()?)))
    }

    /// The main figures of each [`Balance`] for people, if any was measured.
    pub fn balance_overview(&self) -> Option<Table> {
        self.balances().next().map(|_| Balance::overview(self.balances()))
    }

    /// The rows for a spreadsheet, with the columns of the JSON. Then come the score, in a scored game, and the
    /// designer's figures, if a [`Balance`] was measured.
    pub fn table(&self) -> Table {
        let mut for_designers = Vec::new();
        if self.balances().next().is_some() {
            for_designers.extend(["openings", "openings_keep_result"].map(String::from));
            for_designers.extend(Balance::columns());
        }
        let has_scores = self.has_scores();
        let mut table = Table::new(
            COLUMNS
                .into_iter()
                .chain(has_scores.then_some("score"))
                .chain(for_designers.iter().map(String::as_str)),
        );
        for row in &self.results {
            let solved = row.result.as_ref().ok();
            let figures = solved.into_iter().flat_map(|Solved { openings, balance, .. }| {
                [openings.moves.into(), openings.keep_result.into()]
                    .into_iter()
                    .chain(balance.iter().flat_map(Balance::cells))
            });
            let cells = [
                row.game.as_str().into(),
                solved.map(|solved| solved.value.name()).into(),
                solved.map(|solved| solved.value.remoteness()).into(),
                solved.map(|solved| solved.grundy).into(),
                solved.and_then(|solved| solved.winner).map(|player| player.index() + 1).into(),
                solved.map(|solved| solved.stored_positions).into(),
                solved.map(|solved| solved.bytes).into(),
                solved.map(|solved| solved.seconds).into(),
                solved.map(|solved| solved.table.display().to_string()).into(),
                row.result.as_ref().err().map(Error::to_string).into(),
            ];
            let figures = figures.chain(std::iter::repeat(Cell::Empty)).take(for_designers.len());
            let score =
                has_scores.then(|| solved.and_then(|solved| solved.score).map_or(Cell::Empty, Cell::Signed));
            table.row(cells.into_iter().chain(score).chain(figures));
        }
        table
    }
}
