//! From edges as a file numbers them to a graph.

use std::collections::HashMap;

use super::super::{Graph, MOST_VERTICES, too_many_vertices};
use super::Fault;

/// An edge's line, and its ends as written.
pub(super) type WrittenEdge = (u64, [u64; 2]);

/// 0 if that vertex occurs, and otherwise 1.
fn first_vertex(edges: &[WrittenEdge]) -> u64 {
    u64::from(edges.iter().all(|(_, ends)| !ends.contains(&0)))
}

/// The fewest vertices that hold the edges.
pub(super) fn vertices_needed(edges: &[WrittenEdge]) -> u64 {
    let highest = edges.iter().flat_map(|(_, ends)| *ends).max();
    highest.map_or(0, |highest| (highest - first_vertex(edges)).saturating_add(1))
}

/// The graph of these edges, with more vertices if the file states more. `name` gives a vertex as it was written.
pub(super) fn graph(
    edges: &[WrittenEdge],
    stated_vertices: u64,
    name: impl Fn(u64) -> String,
) -> Result<Graph, Fault> {
    let first_vertex = first_vertex(edges);
    let mut lines: HashMap<(usize, usize), u64> = HashMap::new();
    for &(line, [one, other]) in edges {
        let (low, high) = (one.min(other) - first_vertex, one.max(other) - first_vertex);
        let why = if low == high {
            format!("{}-{} is a loop", name(one), name(other))
        } else if high >= MOST_VERTICES as u64 {
            format!("vertex {} is out of range: {}", name(one.max(other)), too_many_vertices())
        } else if let Some(earlier) = lines.insert((low as usize, high as usize), line) {
            format!("the edge {}-{} is repeated from line {earlier}", name(one), name(other))
        } else {
            continue;
        };
        return Err((Some(line), why));
    }
    let vertices = vertices_needed(edges).max(stated_vertices);
    if vertices > MOST_VERTICES as u64 {
        return Err((None, format!("{}, and the file says that it has {vertices}", too_many_vertices())));
    }
    Ok(Graph::from_fn(vertices as usize, |low, high| lines.contains_key(&(low, high))))
}
