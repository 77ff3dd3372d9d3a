//! Results go to standard output and messages to standard error, and neither may panic on a closed pipe.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Serialize;
use textwrap::core::display_width;

use crate::error::{Error, Result};
use crate::game::{AnyPosition, Outcome, Value};
use crate::probe::{Probe, ValuedMove};
use crate::registry::AnyGame;
use crate::text::signed;

pub(super) fn output_error(source: io::Error) -> Error {
    Error::Io { action: "write to standard output".into(), source }
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a result and ends its last line.
pub(super) fn print(text: &str) -> Result<()> {
    writeln!(io::stdout().lock(), "{}", text.trim_end_matches('\n')).map_err(output_error)
}

pub(super) fn json_text(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| output_error(error.into()))
}

/// Prints a line on standard error.
pub(super) fn message(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Lays rows out in aligned columns. A column of figures is aligned to the right.
pub(super) fn columns(rows: &[Vec<String>]) -> String {
    let is_figure =
        |cell: &str| cell.chars().all(|character| character.is_ascii_digit() || ",.%+-".contains(character));
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let layouts: Vec<(usize, bool)> = (0..count)
        .map(|column| {
            let cells = || rows.iter().filter_map(|row| row.get(column));
            let width = cells().map(|cell| display_width(cell)).max().unwrap_or(0);
            (width, rows.len() > 1 && cells().skip(1).all(|cell| is_figure(cell)))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let pad = |(cell, &(width, figures)): (&String, &(usize, bool))| {
            let gap = " ".repeat(width - display_width(cell));
            if figures { gap + cell } else { format!("{cell}{gap}") }
        };
        row.iter().zip(&layouts).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The board, the position's text, and who is to move or how the game ended.
pub(super) fn position_heading(game: &AnyGame, position: &AnyPosition) -> String {
    let state = match game.result(position) {
        None => format!("The {} is to move.", game.player_to_move(position)),
        Some(Outcome::Winner(winner)) => {
            format!("The game is over: the {winner} has won{}.", by_margin(game.final_margin(position)))
        }
        Some(Outcome::Draw) => "The game is over: it is a draw.".to_owned(),
    };
    format!(
        "{}\n\nPosition: {}\n{state}",
        game.draw_board(position).trim_end(),
        game.write_position(position)
    )
}

/// The first argument. Under Python the process's own is the interpreter.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

pub(super) fn set_program(path: Option<&OsString>) {
    PROGRAM.get_or_init(|| path.map(PathBuf::from).unwrap_or_default());
}

/// What the user calls this program, which may be a crate of their own.
pub(super) fn program_name() -> String {
    let stem = PROGRAM.get().and_then(|path| path.file_stem());
    stem.map_or("retrograde".into(), |name| name.to_string_lossy().into_owned())
}

/// Words filled into lines. A move's hyphen is no place to break.
pub(super) fn filled(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(88).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// The end of a sentence on who has won, in a scored game.
pub(super) fn by_margin(margin: Option<i32>) -> String {
    margin.map(|margin| format!(" by {}", margin.unsigned_abs())).unwrap_or_default()
}

/// Who wins, how fast and by how much, as a sentence.
pub(super) fn verdict(&Probe { to_move, value, grundy, score, .. }: &Probe) -> String {
    let plies = |count: u32| format!("{count} {}", if count == 1 { "ply" } else { "plies" });
    let how = |count| match score {
        Some(_) => format!("{}, or in {} by playing for speed", by_margin(score), plies(count)),
        None => format!(" in {}", plies(count)),
    };
    let result = match value {
        Value::Win(count) => format!("the {to_move} wins{}", how(count)),
        Value::Loss(count) => format!("the {} wins{}", to_move.opponent(), how(count)),
        Value::Draw => "it is a draw".to_owned(),
    };
    format!(
        "With best play {result}.{}",
        grundy.map(|grundy| format!(" The Grundy value is {grundy}.")).unwrap_or_default()
    )
}

/// A row for each move, with what it is worth to its maker, and then any further cell.
pub(super) fn move_rows<'a>(
    probe: &Probe,
    moves: impl Iterator<Item = (&'a ValuedMove, String)>,
    further: &str,
) -> String {
    let row = |cells: [String; 4]| {
        cells
            .into_iter()
            .enumerate()
            .filter(|&(column, _)| column != 2 || probe.grundy.is_some() || probe.score.is_some())
            .map(|(_, cell)| cell)
            .collect()
    };
    let heading = if probe.score.is_some() { "score" } else { "Grundy after" };
    let mut rows = vec![row(["move", "value", heading, further].map(String::from))];
    for (valued, further) in moves {
        let grundy = valued.grundy.map_or("-".to_owned(), |grundy| grundy.to_string());
        rows.push(row([
            valued.text.clone(),
            valued.value.to_string(),
            valued.score.map_or(grundy, signed),
            further,
        ]));
    }
    columns(&rows)
}
