//! Graphs as positions or as boards: their canonical forms and their symmetries.

use super::Group;
use super::labelling::{Automorphisms, MOST_VERTICES, Matrix};
use crate::error::{Error, Result};

/// An undirected graph on up to 32 vertices, with a number for a colour on each vertex and edge.
/// Edge colour 0 stands for no edge.
///
/// A game that is played on a complete graph has too many symmetries to list. Its
/// [`Game::canonical`](crate::Game::canonical) can take the [`CanonicalForm`] instead.
///
/// ```
/// use retrograde::kit::ColouredGraph;
///
/// let path = ColouredGraph::new(4)?.with_edges([(0, 1), (1, 2), (2, 3)]);
/// let renumbered = ColouredGraph::new(4)?.with_edges([(2, 0), (0, 3), (3, 1)]);
/// assert_eq!(path.canonical_form().graph, renumbered.canonical_form().graph);
/// assert_eq!(path.canonical_form().automorphisms, 2);
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColouredGraph {
    vertices: usize,
    /// The adjacency matrix up to its diagonal, row by row. The diagonal holds the vertices' colours.
    colours: Vec<u8>,
}

/// A graph in the one numbering of its vertices that all graphs isomorphic to it share.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CanonicalForm {
    /// The renumbered graph.
    pub graph: ColouredGraph,
    /// Each vertex's new number.
    pub labels: Vec<usize>,
    /// How many renumberings leave the graph as it is. Of n vertices, n! divided by this is the
    /// [`Orbit::positions`](crate::game::Orbit::positions).
    pub automorphisms: u128,
}

/// Where a row of the matrix begins.
fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl ColouredGraph {
    /// The most vertices that a graph may have.
    pub const MOST_VERTICES: usize = MOST_VERTICES;

    /// A graph with no edges, whose vertices are numbered from 0 and have colour 0.
    pub fn new(vertices: usize) -> Result<Self> {
        if !(1..=MOST_VERTICES).contains(&vertices) {
            return Err(Error::Invalid(format!("a graph has 1 to {MOST_VERTICES} vertices, not {vertices}")));
        }
        Ok(Self { vertices, colours: vec![0; row_start(vertices)] })
    }

    /// The same graph, with these edges in colour 1.
    ///
    /// # Panics
    /// As [`ColouredGraph::set_edge`] does.
    #[must_use]
    pub fn with_edges(mut self, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        edges.into_iter().for_each(|(one, other)| self.set_edge(one, other, 1));
        self
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    fn place(&self, one: usize, other: usize) -> usize {
        let (low, high) = (one.min(other), one.max(other));
        assert!(high < self.vertices, "a graph of {} vertices has no vertex {high}", self.vertices);
        row_start(high) + low
    }

    /// A vertex's colour.
    pub fn vertex(&self, vertex: usize) -> u8 {
        self.colours[self.place(vertex, vertex)]
    }

    /// The colour of the edge between two vertices, or 0 if there is none.
    pub fn edge(&self, one: usize, other: usize) -> u8 {
        if one == other { 0 } else { self.colours[self.place(one, other)] }
    }

    /// Colours a vertex.
    ///
    /// # Panics
    /// If the graph has no such vertex.
    pub fn set_vertex(&mut self, vertex: usize, colour: u8) {
        let place = self.place(vertex, vertex);
        self.colours[place] = colour;
    }

    /// Colours the edge between two vertices. Colour 0 removes it.
    ///
    /// # Panics
    /// If they are the same, or the graph lacks one.
    pub fn set_edge(&mut self, one: usize, other: usize, colour: u8) {
        assert!(one != other, "an edge joins two vertices, and cannot join {one} to itself");
        let place = self.place(one, other);
        self.colours[place] = colour;
    }

    /// A [`Key`](crate::game::Key) for the graph: a byte for each vertex and each pair of them.
    pub fn into_key(self) -> Vec<u8> {
        self.colours
    }

    /// The graph that has this key, if one does.
    pub fn from_key(key: &[u8]) -> Option<Self> {
        let vertices = (1..=MOST_VERTICES).find(|&vertices| row_start(vertices) == key.len())?;
        Some(Self { vertices, colours: key.to_vec() })
    }

    /// The graph's canonical form, by partition refinement and a search that automorphisms prune.
    pub fn canonical_form(&self) -> CanonicalForm {
        match self.vertices {
            ..=8 => self.labelled::<8>(),
            9..=16 => self.labelled::<16>(),
            _ => self.labelled::<MOST_VERTICES>(),
        }
    }

    /// The graph's automorphisms, as the symmetries of a board whose cells are its vertices.
    /// It fails past [`Group::LARGEST_ORDER`].
    ///
    /// ```
    /// use retrograde::kit::ColouredGraph;
    ///
    /// let ring = ColouredGraph::new(5)?.with_edges((0..5).map(|cell| (cell, (cell + 1) % 5)));
    /// assert_eq!(ring.group()?.symmetries().len(), 10);
    /// # Ok::<(), retrograde::Error>(())
    /// ```
    pub fn group(&self) -> Result<Group> {
        let automorphisms = Automorphisms::of(&self.matrix(), self.cells());
        let images = |images: &[u8]| Vec::from_iter(images.iter().map(|&image| u32::from(image)));
        Group::generated_by(self.vertices as u32, automorphisms.generators().map(images))
    }

    fn matrix<const N: usize>(&self) -> Matrix<N> {
        // Odd weights lose no bits of a hash.
        Matrix::from_fn(self.vertices, |one, other| (2 * u16::from(self.edge(one, other))).saturating_sub(1))
    }

    /// For each vertex, how many have a lower colour. Padding comes after them all.
    fn cells<const N: usize>(&self) -> [u16; N] {
        std::array::from_fn(|vertex| {
            let is_lower =
                |&other: &usize| vertex >= self.vertices || self.vertex(other) < self.vertex(vertex);
            (0..self.vertices).filter(is_lower).count() as u16
        })
    }

    fn labelled<const N: usize>(&self) -> CanonicalForm {
        let labelling = self.matrix::<N>().search(self.cells());
        let labels: Vec<usize> =
            labelling.places[..self.vertices].iter().map(|&place| place.into()).collect();
        let mut graph = self.clone();
        for (low, high) in (0..self.vertices).flat_map(|high| (0..=high).map(move |low| (low, high))) {
            graph.colours[self.place(labels[low], labels[high])] = self.colours[self.place(low, high)];
        }
        CanonicalForm { graph, labels, automorphisms: labelling.automorphisms }
    }
}
