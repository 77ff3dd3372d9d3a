//! A plain graph, as canonical labelling sees it.

use super::graph::{Graph, MOST_VERTICES};
use crate::kit::labelling::{Automorphisms, GAP_WEIGHT, Matrix, lanes};

impl Graph {
    /// The graph as a host with no edge coloured.
    pub(super) fn matrix<const N: usize>(&self) -> Matrix<N> {
        Matrix::from_fn(self.vertices, |one, other| if self.has_edge(one, other) { 0 } else { GAP_WEIGHT })
    }

    pub(super) fn automorphisms(&self) -> Automorphisms {
        let vertices = self.vertices;
        if self.is_complete() {
            return Automorphisms::of_complete_graph(vertices);
        }
        Automorphisms::of(&self.matrix(), lanes(|vertex| if vertex < vertices { 0 } else { vertices as u16 }))
    }

    /// The one numbering of the graph that all graphs isomorphic to it share.
    pub(super) fn canonical(&self) -> Self {
        let order = self.matrix::<MOST_VERTICES>().label().order(self.vertices);
        Self::from_fn(self.vertices, |low, high| self.has_edge(order[low].into(), order[high].into()))
    }
}
