//! Graphs in files. The format is told from the lines themselves, never from the file's name.

mod bracketed;
mod dimacs;
mod edge_list;
mod edges;
mod fields;
mod matrix;
mod named;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::{Graph, graph6};
use crate::error::{Error, Result};
use crate::runtime::{IS_BROWSER, not_in_a_browser};
use crate::text::{TextLines, normalise};

const LARGEST_GRAPH: u64 = 1 << 20;
const LARGEST_LIST: u64 = 64 << 20;

/// How a spreadsheet's errors begin. They would pass for comments, and their edges would be lost.
const ERROR_CELLS: [&str; 6] = ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

/// A line's number and text.
type Line = (u64, String);

/// Why a file holds no graph, and the line at fault if there is one.
type Fault = (Option<u64>, String);

/// What the user says that an edge list begins with, by `@FILE:header` or `@FILE:edges`.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Unstated,
    Header,
    Edge,
}

/// A graph, and what its reader had to assume.
struct Reading {
    graph: Graph,
    warnings: Vec<String>,
}

impl From<Graph> for Reading {
    fn from(graph: Graph) -> Self {
        Self { graph, warnings: Vec::new() }
    }
}

/// A file as an option names it, after the `@`.
pub(in crate::games::colouring) struct GraphFile<'a> {
    pub path: &'a Path,
    opening: Opening,
}

impl<'a> GraphFile<'a> {
    pub fn named(typed: &'a str) -> Self {
        let (path, opening) = match typed.rsplit_once(':').filter(|_| !Path::new(typed).exists()) {
            Some((path, word)) if word.eq_ignore_ascii_case("header") => (path, Opening::Header),
            Some((path, word)) if word.eq_ignore_ascii_case("edges") => (path, Opening::Edge),
            _ => (typed, Opening::Unstated),
        };
        Self { path: Path::new(path), opening }
    }

    /// The file's one graph, with a warning for each assumption made in reading it.
    pub fn graph(&self) -> Result<(Graph, Vec<String>)> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        let lines = self.lines(self.open()?, LARGEST_GRAPH)?;
        let Reading { graph, warnings } = parse(lines, self.opening).map_err(|fault| self.refusal(fault))?;
        Ok((graph, warnings.iter().map(|warning| format!("{}: {warning}", self.path.display())).collect()))
    }

    /// The graphs of a list in graph6 or sparse6, or `None` for a file that [`GraphFile::graph`] can read.
    /// A pipe can be read only once, so it always gives a list. `-` is standard input.
    pub fn list(&self) -> Result<Option<Vec<Graph>>> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        let is_standard_input = self.path == Path::new("-") && !self.path.exists();
        let lines = match is_standard_input {
            true => self.lines(io::stdin(), LARGEST_LIST)?,
            false if !self.path.exists() => return Ok(None),
            false => self.lines(self.open()?, LARGEST_LIST)?,
        };
        let graphs = if lines.len() > 1 && are_codes(&lines) {
            lines.iter().map(decode).collect()
        } else if self.path.is_file() {
            return Ok(None);
        } else {
            parse(lines, self.opening).map(|reading| vec![reading.graph])
        };
        graphs.map(Some).map_err(|fault| self.refusal(fault))
    }

    fn open(&self) -> Result<File> {
        File::open(self.path).map_err(Error::file("read", self.path))
    }

    fn refusal(&self, (line, why): Fault) -> Error {
        let place = line.map(|number| format!(", line {number}")).unwrap_or_default();
        Error::Invalid(format!("{}{place}: {why}", self.path.display()))
    }

    /// The lines that are not comments.
    fn lines(&self, stream: impl Read, largest: u64) -> Result<Vec<Line>> {
        let mut bytes = Vec::new();
        stream.take(largest + 1).read_to_end(&mut bytes).map_err(Error::file("read", self.path))?;
        if bytes.len() as u64 > largest {
            let (one, list) = (LARGEST_GRAPH >> 20, LARGEST_LIST >> 20);
            let why = format!("one graph may take at most {one} MiB, and a list for `sweep` {list} MiB");
            return Err(self.refusal((None, why)));
        }
        let is_error_cell = |line: &str| ERROR_CELLS.iter().any(|cell| line.starts_with(cell));
        if let Some(place) = String::from_utf8_lossy(&bytes).lines().position(is_error_cell) {
            let why = "a spreadsheet's error stands for a vertex".into();
            return Err(self.refusal((Some(place as u64 + 1), why)));
        }
        let mut lines = Vec::new();
        for line in TextLines::new(Cursor::new(bytes), self.path.display().to_string()) {
            let line = line?;
            let text = normalise(&line.text.map_err(|why| self.refusal((Some(line.number), why)))?);
            // Backquotes fence a list that was copied from Markdown.
            if !text.starts_with('%') && !text.starts_with("```") {
                lines.push((line.number, text));
            }
        }
        Ok(lines)
    }
}

/// Whether the lines are graph6 or sparse6, which have neither digits nor separators.
fn are_codes(lines: &[Line]) -> bool {
    let is_foreign = |c: char| c.is_ascii_digit() || c == '-' || fields::is_separator(c);
    let codes = lines.iter().filter(|(_, text)| graph6::is_announced(text) || !text.contains(is_foreign));
    // One spoilt line in a list is then refused as such.
    2 * codes.count() > lines.len()
        && lines.iter().all(|(_, text)| fields::fields(text).len() != 2 || !text.contains(is_foreign))
}

fn decode((number, code): &Line) -> Result<Graph, Fault> {
    graph6::decode(code).map_err(|why| (Some(*number), why))
}

fn parse(lines: Vec<Line>, opening: Opening) -> Result<Reading, Fault> {
    match &lines[..] {
        [] => return Err((None, "the file holds no graph".into())),
        [only] if are_codes(&lines) => return decode(only).map(Reading::from),
        [first, (second, _), ..] if are_codes(&lines) => {
            decode(first)?;
            let why = "a second graph begins; give one, or use `sweep` to solve each graph of the file";
            return Err((Some(*second), why.into()));
        }
        _ => {}
    }
    if let Some(graph) = dimacs::read(&lines) {
        return graph.map(Reading::from);
    }
    let items = bracketed::items(&lines).transpose()?;
    if let Some(graph) = matrix::read(items.as_ref().unwrap_or(&lines)) {
        return graph.map(Reading::from);
    }
    let (lines, opening) = match items {
        Some(items) => (items.into_iter().map(bracketed::without_label).collect(), Opening::Edge),
        None => (lines, opening),
    };
    if named::are_named(&lines) { named::read(&lines, opening) } else { edge_list::read(&lines, opening) }
}
