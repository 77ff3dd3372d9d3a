//! `--batch`: a file with a move list or a position on each line, and an answer for each.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::output::{json_text, output_error};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, AnyRules};
use crate::text::{Line, TextLines};

#[derive(Args)]
pub(super) struct BatchOptions {
    /// Answer for each move list in FILE, one a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "position"])]
    batch: Option<PathBuf>,
    /// The batch holds one position a line instead
    #[arg(long, requires = "batch")]
    positions: bool,
}

impl BatchOptions {
    pub(super) fn is_given(&self) -> bool {
        self.batch.is_some()
    }

    pub(super) fn open(&self) -> Result<Option<TextLines>> {
        let open = |file: &Path| match file == Path::new("-") {
            true => Ok(TextLines::new(std::io::stdin(), "standard input".into())),
            false => TextLines::open(file),
        };
        self.batch.as_deref().map(open).transpose()
    }

    pub(super) fn read(&self, rules: &dyn AnyRules, line: &Line) -> Result<AnyPosition> {
        let text = line.text.as_ref().map_err(Error::invalid)?;
        if self.positions { rules.read_position(text) } else { rules.after_moves(text) }
    }
}

/// Prints what `answer` says of each line, giving it up to `together` lines at a time.
/// A bad line gets an error in its place, and any other failure ends the batch.
pub(super) fn answer_all(
    mut lines: TextLines,
    together: usize,
    json: bool,
    mut answer: impl FnMut(&[Line]) -> Vec<Result<String>>,
) -> Result<()> {
    let (mut bad_lines, mut first_bad) = (0, None);
    let mut output = std::io::BufWriter::with_capacity(1 << 16, std::io::stdout());
    while let Some(first) = lines.next() {
        // Only lines that have arrived are gathered, so a program can ask and wait for each answer.
        let waiting = std::iter::from_fn(|| if lines.has_line_waiting() { lines.next() } else { None });
        let batch: Vec<Line> = std::iter::once(first).chain(waiting).take(together).collect::<Result<_>>()?;
        for (line, answer) in batch.iter().zip(answer(&batch)) {
            let text = match answer {
                Err(Error::Invalid(reason) | Error::NotCovered(reason)) => {
                    bad_lines += 1;
                    first_bad = first_bad.or(Some(line.number));
                    match json {
                        true => json_text(&json!({ "line": line.number, "error": reason }))?,
                        false => format!("line {}: error: {reason}", line.number),
                    }
                }
                answer => answer?,
            };
            writeln!(output, "{text}").map_err(output_error)?;
        }
        output.flush().map_err(output_error)?;
    }
    first_bad.map_or(Ok(()), |line| Err(Error::BadLines { count: bad_lines, first: line }))
}
