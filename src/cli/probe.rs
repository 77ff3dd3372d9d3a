//! `retrograde probe`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::context::{Context, PositionOptions};
use super::output::{filled, json_text, move_rows, output_error, position_heading, verdict};
use crate::error::{Error, Result};
use crate::probe::{Probe, Solution};
use crate::text::{Line, TextLines};

/// Lines that are answered together, on all threads.
const BATCH: usize = 512;

/// Give a position's value, every move's, and a best line
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers, or a table file
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    /// Answer for each move list in FILE, one a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "position"])]
    batch: Option<PathBuf>,
    /// The batch holds one position a line instead
    #[arg(long, requires = "batch")]
    positions: bool,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if let Some(file) = &self.batch {
            let lines = if file == Path::new("-") {
                TextLines::new(std::io::stdin(), "standard input".into())
            } else {
                TextLines::open(file)?
            };
            let solution = context.solved(&self.game)?.1;
            return Batch { solution, of_positions: self.positions, json: context.json }.answer_all(lines);
        }
        let (game, solution, position) = context.solved_at(&self.game, &self.at)?;
        let probe = solution.probe(&position)?;
        let best_line = if context.json { Vec::new() } else { solution.best_line(&position)? };
        context.show(&probe, || {
            let heading = position_heading(&game, &position);
            let Some(last) = best_line.last() else { return heading };
            let moves: Vec<&str> = best_line.iter().map(|valued| valued.text.as_str()).collect();
            let goes_on = if game.result(&last.after).is_none() { " …" } else { "" };
            format!(
                "{heading}\n{}\n\n{}\n{}",
                verdict(probe.to_move, probe.value, probe.grundy),
                move_rows(&probe, probe.moves.iter().map(|valued| (valued, String::new())), ""),
                filled(&format!("A best line: {}{goes_on}", moves.join(" ")))
            )
        })
    }
}

struct Batch {
    solution: Solution,
    of_positions: bool,
    json: bool,
}

impl Batch {
    fn answer_all(&self, mut lines: TextLines) -> Result<()> {
        let (mut bad_lines, mut first_bad) = (0, None);
        while let Some(first) = lines.next() {
            // Only lines that have arrived are gathered, so a program can ask and wait for each answer.
            let waiting = std::iter::from_fn(|| if lines.has_line_waiting() { lines.next() } else { None });
            let batch: Vec<Line> =
                std::iter::once(first).chain(waiting).take(BATCH).collect::<Result<_>>()?;
            let answers: Vec<Result<(String, bool)>> =
                batch.par_iter().with_max_len(16).map(|line| self.answer(line)).collect();
            let mut output = std::io::BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
            for (line, answer) in batch.iter().zip(answers) {
                let (text, is_bad) = answer?;
                bad_lines += u64::from(is_bad);
                first_bad = first_bad.or(is_bad.then_some(line.number));
                writeln!(output, "{text}").map_err(output_error)?;
            }
            output.flush().map_err(output_error)?;
        }
        first_bad.map_or(Ok(()), |line| Err(Error::BadLines { count: bad_lines, first: line }))
    }

    /// A line's answer, and whether the line was bad. A fault of the table's ends the batch instead.
    fn answer(&self, line: &Line) -> Result<(String, bool)> {
        let rules = self.solution.rules();
        let read = |text: &String| {
            if self.of_positions { rules.read_position(text) } else { rules.after_moves(text) }
        };
        match line
            .text
            .as_ref()
            .map_err(Error::invalid)
            .and_then(read)
            .and_then(|position| self.solution.probe(&position))
        {
            Ok(probe) => {
                Ok((if self.json { json_text(&probe)? } else { summary(line.number, &probe) }, false))
            }
            Err(Error::Invalid(reason) | Error::NotCovered(reason)) if self.json => {
                Ok((json_text(&json!({ "line": line.number, "error": reason }))?, true))
            }
            Err(Error::Invalid(reason) | Error::NotCovered(reason)) => {
                Ok((format!("line {}: error: {reason}", line.number), true))
            }
            Err(other) => Err(other),
        }
    }
}

fn summary(line: u64, probe: &Probe) -> String {
    let best: Vec<&str> = probe
        .moves
        .iter()
        .take_while(|valued| valued.value == probe.value)
        .map(|valued| valued.text.as_str())
        .collect();
    let grundy = probe.grundy.map(|grundy| format!(", Grundy value {grundy}")).unwrap_or_default();
    let moves =
        if best.is_empty() { "the game is over".to_owned() } else { format!("best: {}", best.join(" ")) };
    format!("line {line}: {} for the {}{grundy}; {moves}", probe.value, probe.to_move)
}
