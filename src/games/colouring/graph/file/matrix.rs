//! An adjacency matrix, in which any number but 0 is an edge.

use super::super::{Graph, MOST_VERTICES, too_many_vertices};
use super::fields::{fields, is_wordy, number};
use super::{Fault, Line};

/// A row's line and entries.
type Row = (u64, Vec<f64>);

/// The graph, if the lines are a square of numbers that is no edge list.
pub(super) fn read(lines: &[Line]) -> Option<Result<Graph, Fault>> {
    let rows = [false, true].into_iter().find_map(|is_labelled| square(lines, is_labelled))?;
    let graph = graph(&rows);
    // Two or three columns may be an edge list. None is a sound matrix, whose first two rows would repeat an edge.
    let is_of_bits = rows.iter().flat_map(|(_, row)| row).all(|&entry| entry == 0.0 || entry == 1.0);
    (graph.is_ok()
        || (rows.len() > 2 && is_of_bits)
        || (rows.len() > 3 && rows[0].1[0] == 0.0 && rows[1].1[1] == 0.0))
        .then_some(graph)
}

/// The square that the lines end with. Above it may stand titles, and either the columns' labels or their count.
fn square(lines: &[Line], is_labelled: bool) -> Option<Vec<Row>> {
    let row = |(line, text): &Line| Some((*line, entries(text, is_labelled)?));
    let side = row(lines.last()?)?.1.len();
    let (above, rows) = lines.split_at(lines.len().checked_sub(side).filter(|_| side > 1)?);
    let is_heading = |text: &str| {
        let numbers: Vec<_> = fields(text).into_iter().map(number).collect();
        let counts_from =
            |first: usize| numbers.iter().copied().eq((first..first + side).map(|n| Some(n as f64)));
        is_wordy(text) || numbers == [Some(side as f64)] || (side > 2 && (counts_from(0) || counts_from(1)))
    };
    let has_labels = above.last().is_some_and(|(_, text)| fields(text).len() >= side);
    if !above.iter().all(|(_, text)| is_heading(text)) || (is_labelled && (!has_labels || side < 3)) {
        return None;
    }
    rows.iter().map(|line| row(line).filter(|(_, entries)| entries.len() == side)).collect()
}

fn entries(text: &str, is_labelled: bool) -> Option<Vec<f64>> {
    match *fields(text).get(usize::from(is_labelled)..)? {
        [bits] => bits.chars().map(|bit| bit.to_digit(2).map(f64::from)).collect(),
        ref fields => fields.iter().map(|field| number(field)).collect(),
    }
}

fn graph(rows: &[Row]) -> Result<Graph, Fault> {
    if rows.len() > MOST_VERTICES {
        return Err((None, format!("{}, and this matrix has {} rows", too_many_vertices(), rows.len())));
    }
    for (place, (line, row)) in rows.iter().enumerate() {
        let vertex = place + 1;
        if row[place] != 0.0 {
            return Err((
                Some(*line),
                format!("the matrix has a loop at vertex {vertex}; its diagonal must be 0"),
            ));
        }
        if let Some(other) = (1..vertex).find(|&other| row[other - 1] != rows[other - 1].1[place]) {
            let why = format!(
                "the matrix is not symmetric: row {vertex}, column {other} differs from row {other}, column {vertex}"
            );
            return Err((Some(*line), why));
        }
    }
    Ok(Graph::from_fn(rows.len(), |low, high| rows[low].1[high] != 0.0))
}
