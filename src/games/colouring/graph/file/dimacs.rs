//! The DIMACS format, `p edge 4 3` and then lines such as `e 1 2`, and PACE's, which leaves out the `e`.

use std::collections::HashSet;

use super::super::Graph;
use super::edges::{self, WrittenEdge};
use super::fields::{fields, is_wordy, whole_number};
use super::{Fault, Line};
use crate::text::quoted;

/// The graph, if the lines are in this format.
pub(super) fn read(lines: &[Line]) -> Option<Result<Graph, Fault>> {
    let is_preamble = |(_, text): &&Line| is_comment(text) || is_wordy(text);
    let ((number, problem), rest) = lines[lines.iter().take_while(is_preamble).count()..].split_first()?;
    let ["p" | "P", _, vertices, edges] = fields(problem)[..] else { return None };
    let (vertices, stated_edges) = (whole_number(vertices)?, whole_number(edges)?);
    Some(edges_of(rest, vertices).and_then(|mut edges| {
        // Many published files list each edge in both directions, and count it once or twice.
        let (listed, mut seen) = (edges.len(), HashSet::new());
        edges.retain(|&(_, [one, other])| seen.insert((one.min(other), one.max(other))));
        if ![listed, edges.len()].contains(&(stated_edges as usize)) {
            return Err((
                Some(*number),
                format!("this line promises {stated_edges} edges, and {listed} follow"),
            ));
        }
        edges::graph(&edges, vertices, |vertex| vertex.to_string())
    }))
}

fn is_comment(text: &str) -> bool {
    matches!(fields(text).first(), Some(&("c" | "C")))
}

fn edges_of(lines: &[Line], vertices: u64) -> Result<Vec<WrittenEdge>, Fault> {
    let mut edges = Vec::new();
    for (number, text) in lines.iter().filter(|(_, text)| !is_comment(text)) {
        let end = |field: &str| {
            let vertex = whole_number(field).filter(|vertex| (1..=vertices).contains(vertex));
            vertex.ok_or_else(|| {
                (Some(*number), format!("{} is not a vertex from 1 to {vertices}", quoted(field)))
            })
        };
        match fields(text)[..] {
            // A vertex's weight.
            ["n" | "N", _, _] => {}
            ["e" | "E", one, other] | ["e" | "E", one, other, _] | [one, other] => {
                edges.push((*number, [end(one)?, end(other)?]));
            }
            _ => return Err((Some(*number), format!("{} is not an edge, such as `e 1 2`", quoted(text)))),
        }
    }
    Ok(edges)
}
