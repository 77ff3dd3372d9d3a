//! `retrograde probe`

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::batch::{BatchOptions, answer_all};
use super::context::{Context, PositionOptions};
use super::output::{filled, json_text, move_rows, position_heading, verdict};
use super::verify::written;
use crate::error::Result;
use crate::probe::Probe;
use crate::text::{Line, signed};

/// Lines that are answered together, on all threads.
const BATCH: usize = 512;

/// Give a position's value, every move's, and a best line
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers, or a table file
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    /// Also write the proof of the value to FILE, for `verify` to check without the table
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if let Some(lines) = self.batch.open()? {
            let (solution, json) = (context.solved(&self.game)?.1, context.json);
            let answer = |line: &Line| {
                let probe = solution.probe(&self.batch.read(solution.rules(), line)?)?;
                if json { json_text(&probe) } else { Ok(summary(line.number, &probe)) }
            };
            return answer_all(lines, BATCH, json, |lines| {
                lines.par_iter().with_max_len(16).map(answer).collect()
            });
        }
        let (game, solution, position) = context.solved_at(&self.game, &self.at)?;
        let probe = solution.probe(&position)?;
        if let Some(path) = &self.certificate {
            context.note(&written(
                &context.work(|job| game.certify_by_table(&position, &solution, path, job))?,
                path,
            ));
        }
        let best_line = if context.json { Vec::new() } else { solution.best_line(&position)? };
        context.show(&probe, || {
            let heading = position_heading(&game, &position);
            let Some(last) = best_line.last() else { return heading };
            let moves: Vec<&str> = best_line.iter().map(|valued| valued.text.as_str()).collect();
            let goes_on = if game.result(&last.after).is_none() { " …" } else { "" };
            format!(
                "{heading}\n{}\n\n{}\n{}",
                verdict(&probe),
                move_rows(&probe, probe.moves.iter().map(|valued| (valued, String::new())), ""),
                filled(&format!("A best line: {}{goes_on}", moves.join(" ")))
            )
        })
    }
}

fn summary(line: u64, probe: &Probe) -> String {
    let best: Vec<&str> = probe.best_moves().map(|valued| valued.text.as_str()).collect();
    let grundy = probe.grundy.map(|grundy| format!(", Grundy value {grundy}")).unwrap_or_default();
    let score = probe.score.map(|score| format!(", score {}", signed(score))).unwrap_or_default();
    let moves =
        if best.is_empty() { "the game is over".to_owned() } else { format!("best: {}", best.join(" ")) };
    format!("line {line}: {} for the {}{grundy}{score}; {moves}", probe.value, probe.to_move)
}
