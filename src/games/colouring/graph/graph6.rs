//! The graph6 format: the vertex count, then the upper triangle column by column, six bits a character.

use super::{Graph, MOST_VERTICES, sparse6, too_many_vertices};
use crate::text::quoted;

const HEADER: &str = ">>graph6<<";
const DIRECTED_STARTS: [&str; 2] = ["&", ">>digraph6<<"];

/// The character that stands for six zero bits.
const ZERO: u8 = b'?';

pub(super) fn encode(graph: &Graph) -> String {
    let column = |high| (0..high).map(move |low| graph.has_edge(low, high));
    let bits: Vec<bool> = (0..graph.vertices).flat_map(column).collect();
    let digit = |six: &[bool]| six.iter().zip((0..6).rev()).map(|(&bit, shift)| u8::from(bit) << shift).sum();
    let digits = [graph.vertices as u8].into_iter().chain(bits.chunks(6).map(digit));
    digits.map(|digit| char::from(ZERO + digit)).collect()
}

/// Whether the text says by its start that it is in graph6 or a sister format.
pub(super) fn is_announced(text: &str) -> bool {
    [HEADER, sparse6::HEADER, ":"].iter().chain(&DIRECTED_STARTS).any(|start| text.starts_with(start))
}

/// Reads graph6, or sparse6 if the text begins as that does.
pub(super) fn decode(text: &str) -> Result<Graph, String> {
    if DIRECTED_STARTS.iter().any(|start| text.starts_with(start)) {
        return Err("this is digraph6, and the games are played on undirected graphs".into());
    }
    let code = text.strip_prefix(HEADER).or(text.strip_prefix(sparse6::HEADER)).unwrap_or(text);
    if let Some(code) = code.strip_prefix(':') {
        return sparse6::decode(code);
    }
    let vertices = vertex_count(code, "graph6")?;
    let needed = (vertices * vertices.saturating_sub(1) / 2).div_ceil(6) + 1;
    if code.len() != needed {
        let fault = if code.len() < needed { "is truncated after" } else { "is too long, and goes on past" };
        return Err(format!(
            "the graph6 text {fault} character {}: {vertices} vertices take {needed} characters",
            code.len().min(needed)
        ));
    }
    let mut bits = bits_of(&code[1..]);
    let graph = Graph::from_fn(vertices, |_, _| bits.next() == Some(true));
    if bits.any(|bit| bit) {
        return Err(format!("character {needed} of the graph6 text sets bits past the last edge"));
    }
    Ok(graph)
}

/// Checks every character of a code, and reads the first.
pub(super) fn vertex_count(code: &str, format: &str) -> Result<usize, String> {
    if let Some((place, stray)) = code.chars().enumerate().find(|(_, typed)| !('?'..='~').contains(typed)) {
        return Err(format!(
            "character {} of the {format} text is {}, and only `?` to `~` can occur",
            place + 1,
            quoted(&stray.to_string())
        ));
    }
    match code.bytes().next().map(|size| usize::from(size - ZERO)) {
        None => Err(format!("the {format} text is empty")),
        Some(vertices @ ..=MOST_VERTICES) => Ok(vertices),
        _ => Err(format!("{}, and this {format} text has more (letter case matters)", too_many_vertices())),
    }
}

pub(super) fn bits_of(digits: &str) -> impl Iterator<Item = bool> {
    digits.bytes().flat_map(|digit| (0..6).rev().map(move |shift| (digit - ZERO) >> shift & 1 == 1))
}
