//! A list of edges between numbered vertices, one a line.

use super::edges::{self, WrittenEdge, vertices_needed};
use super::fields::{cells, delimiter, end_columns, fields, is_wordy, number, whole_number};
use super::{Fault, Line, Opening, Reading};
use crate::text::quoted;

const WEIGHT_NAMES: [&str; 7] = ["weight", "w", "cost", "length", "distance", "value", "capacity"];

pub(super) fn read(lines: &[Line], opening: Opening) -> Result<Reading, Fault> {
    let (headings, rows) = lines.split_at(lines.iter().take_while(|(_, text)| is_wordy(text)).count());
    let columns = Columns::named_by(headings.last().map_or("", |(_, text)| text));
    let as_edges = columns.reading(rows, 0, opening);
    let [(line, first), rest @ ..] = rows else { return as_edges };
    if opening == Opening::Edge || columns.ends.is_some() || rest.is_empty() {
        return as_edges;
    }

    // The first line of numbers may be no edge.
    if let Some(columns) = Columns::numbered_after_an_index(first, rest) {
        return columns.reading(rest, 0, opening);
    }
    let stated = columns.edges(rest).ok().and_then(|edges| stated_vertices(first, &edges));
    let as_header = || columns.reading(rest, stated.unwrap_or(0), opening);
    let guess = match stated {
        Some(_) => "the counts of vertices and edges",
        None if delimiter(first).is_some() && are_column_numbers(first) => "a data frame's header",
        None if opening == Opening::Header && headings.is_empty() => return as_header(),
        None => return as_edges,
    };
    match as_edges {
        Ok(mut reading) if opening == Opening::Unstated => {
            reading.warnings.push(doubt(*line, first, guess));
            Ok(reading)
        }
        _ => as_header(),
    }
}

/// The warning for a first line that was read as an edge, and may be something else.
pub(super) fn doubt(line: u64, text: &str, guess: &str) -> String {
    format!(
        "line {line}, {}, was read as an edge, but may be {guess}. To skip it, write `:header` after the \
         file's name. To keep it without this warning, write `:edges`",
        quoted(text)
    )
}

/// The count of vertices, if a line gives counts that fit these edges.
fn stated_vertices(text: &str, edges: &[WrittenEdge]) -> Option<u64> {
    let (needed, listed) = (vertices_needed(edges), edges.len() as u64);
    match fields(text).into_iter().map(whole_number).collect::<Option<Vec<_>>>()?[..] {
        [count] if count == needed || count == listed => Some(needed),
        [vertices, count] if vertices >= needed && count == listed => Some(vertices),
        // Matrix Market gives rows, columns and entries.
        [rows, columns, count] if rows == columns && rows >= needed && count == listed => Some(rows),
        _ => None,
    }
}

/// Whether a line is what pandas writes above columns that have no names.
fn are_column_numbers(text: &str) -> bool {
    matches!(fields(text)[..], ["0", "1"] | ["0", "1", "2"])
}

/// Whether the rows begin 0, 1, 2 and so on, or 1, 2, 3.
fn are_numbered(rows: &[Line]) -> bool {
    let firsts = || rows.iter().map(|(_, text)| fields(text).first().and_then(|field| whole_number(field)));
    (0..=1).any(|start| firsts().eq((start..).take(rows.len()).map(Some)))
}

/// What a header says of the columns.
struct Columns {
    names: Vec<String>,
    delimiter: Option<u8>,
    /// Which columns are an edge's ends, if the header tells.
    ends: Option<[usize; 2]>,
}

impl Columns {
    fn named_by(header: &str) -> Self {
        let delimiter = delimiter(header);
        let names = cells(&header.to_lowercase(), delimiter);
        Self { ends: end_columns(&names), names, delimiter }
    }

    /// The columns of a data frame that was saved with its index and no names.
    fn numbered_after_an_index(header: &str, rows: &[Line]) -> Option<Self> {
        let width = fields(header).len() + 1;
        let has_index = rows.iter().all(|(_, text)| fields(text).len() == width)
            && (header.starts_with([',', ';']) || are_numbered(rows));
        (are_column_numbers(header) && has_index).then(|| Self {
            names: vec![String::new(); width],
            delimiter: delimiter(header),
            ends: Some([1, 2]),
        })
    }

    fn reading(&self, rows: &[Line], stated_vertices: u64, opening: Opening) -> Result<Reading, Fault> {
        let edges = self.edges(rows)?;
        let mut reading = Reading::from(edges::graph(&edges, stated_vertices, |vertex| vertex.to_string())?);
        let could_be_an_end =
            |(_, text): &Line| matches!(fields(text)[..], [_, _, last] if last.parse::<u8>().is_ok());
        let is_told = self.ends.is_some() || self.names_a_weight() || opening == Opening::Edge;
        if !is_told && rows.len() > 1 && rows.iter().all(could_be_an_end) && are_numbered(rows) {
            reading.warnings.push(
                "the third column was read as weights, but the first may number the rows. To choose, add a header \
                 that calls two columns `source` and `target`"
                    .into(),
            );
        }
        Ok(reading)
    }

    fn names_a_weight(&self) -> bool {
        matches!(&self.names[..], [_, _, third] if WEIGHT_NAMES.contains(&third.as_str()))
    }

    fn edges(&self, rows: &[Line]) -> Result<Vec<WrittenEdge>, Fault> {
        // A whole number is a weight only if every edge has one, and no header calls it something else.
        let is_weighted = rows.iter().all(|(_, text)| fields(text).len() == 3)
            && (self.names.len() < 3 || self.delimiter.is_none() || self.names_a_weight());
        let edge = |(line, text): &Line| match self.ends_of(text, is_weighted) {
            Ok(ends) => Ok((*line, ends)),
            Err(why) => Err((Some(*line), why)),
        };
        rows.iter().map(edge).collect()
    }

    fn ends_of(&self, text: &str, is_weighted: bool) -> Result<[u64; 2], String> {
        let end = |field: &str| {
            whole_number(field).ok_or_else(|| format!("{} is not a vertex number", quoted(field)))
        };
        let width = self.names.len();
        match (&fields(text)[..], self.ends.filter(|_| width > 2)) {
            (_, Some([one, other])) => match cells(text, self.delimiter) {
                row if (one.max(other) + 1..=width).contains(&row.len()) => {
                    Ok([end(&row[one])?, end(&row[other])?])
                }
                _ => Err(format!("{} does not have the header's {width} columns", quoted(text))),
            },
            ([one, other], _) => Ok([end(one)?, end(other)?]),
            ([one, other, weight], _)
                if (weight.contains('.') && !one.contains('.'))
                    || (is_weighted && (number(weight).is_some() || *weight == "None")) =>
            {
                Ok([end(one)?, end(other)?])
            }
            (found, _) => {
                let hint = "; with more columns, name them all in a header, two as `source` and `target`";
                let hint = if found.len() > 2 { hint } else { "" };
                Err(format!("{} is not an edge, which is two vertex numbers{hint}", quoted(text)))
            }
        }
    }
}
