//! The sparse6 format: `:`, the vertex count, then pairs of a bit and a vertex, six bits a character.
//!
//! A current vertex starts at 0, and a set bit advances it. The pair's vertex then becomes the current
//! one if it is higher, and is otherwise joined to it.

use super::graph6::{bits_of, vertex_count};
use super::{Graph, Rows};

pub(super) const HEADER: &str = ">>sparse6<<";

/// Reads the text after the `:`.
pub(super) fn decode(code: &str) -> Result<Graph, String> {
    let vertices = vertex_count(code, "sparse6")?;
    let width = vertices.next_power_of_two().trailing_zeros() as usize;
    let bits: Vec<bool> = bits_of(&code[1..]).collect();
    let (mut rows, mut current) = (Rows::default(), 0);
    for (place, pair) in bits.chunks_exact(1 + width).enumerate() {
        let named = pair[1..].iter().fold(0, |number, &bit| 2 * number + usize::from(bit));
        current += usize::from(pair[0]);
        if current.max(named) >= vertices {
            // Only the padding of the last character may run past the last vertex.
            if bits.len() - place * (1 + width) < 6 {
                break;
            }
            return Err(format!("the sparse6 text names more than its {vertices} vertices"));
        }
        if named > current {
            current = named;
        } else if named == current {
            return Err(format!("the sparse6 text has a loop at vertex {}", named + 1));
        } else if rows[named] >> current & 1 == 1 {
            return Err(format!("the sparse6 text repeats the edge {}-{}", named + 1, current + 1));
        } else {
            rows[named] |= 1 << current;
        }
    }
    Ok(Graph::from_fn(vertices, |low, high| rows[low] >> high & 1 == 1))
}
