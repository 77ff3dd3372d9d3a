//! Small simple graphs, and the ways in which users give one.

mod file;
mod graph6;
mod names;
mod sparse6;

pub(super) use file::GraphFile;

use crate::error::{Error, Result};
use crate::game::Options;
use crate::text::{normalise, quoted};

pub(super) use crate::kit::labelling::MOST_VERTICES;

/// Two vertices numbered from 0, the lower first.
pub(super) type Edge = (u8, u8);

/// Each vertex's neighbours, as a bit set.
pub(super) type Rows = [u32; MOST_VERTICES];

/// The members of a bit set, lowest first.
#[inline(always)]
pub(super) fn members(set: u32) -> impl Iterator<Item = usize> {
    crate::kit::cells(set.into()).map(|member| member as usize)
}

/// The set of the vertices after this one.
#[inline(always)]
pub(super) fn above(vertex: usize) -> u32 {
    !1 << vertex
}

/// The edges that `rows` hold, in dictionary order.
pub(super) fn edges_of(rows: &Rows) -> impl Iterator<Item = Edge> {
    let from = |low: usize| members(rows[low] & above(low)).map(move |high| (low as u8, high as u8));
    (0..MOST_VERTICES).flat_map(from)
}

/// Whether exchanging two vertices leaves `rows` as they are.
#[inline(always)]
pub(super) fn are_twins(rows: &Rows, one: usize, other: usize) -> bool {
    (rows[one] ^ rows[other]) & !(1 << one | 1 << other) == 0
}

/// A graph with no loop and no repeated edge.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Graph {
    pub vertices: usize,
    pub rows: Rows,
}

impl Graph {
    /// The graph in which `low < high` are joined where `joined(low, high)`, asked in graph6's order.
    pub fn from_fn(vertices: usize, mut joined: impl FnMut(usize, usize) -> bool) -> Self {
        let mut rows = Rows::default();
        for high in 0..vertices {
            for low in (0..high).filter(|&low| joined(low, high)) {
                rows[low] |= 1 << high;
                rows[high] |= 1 << low;
            }
        }
        Self { vertices, rows }
    }

    pub fn complete(vertices: usize) -> Self {
        Self::from_fn(vertices, |_, _| true)
    }

    /// Reads the value of `option`: a name, `g6:TEXT`, `s6:TEXT` or `@FILE`.
    pub fn read(option: &str, typed: &str, options: &Options) -> Result<Self> {
        let wrong =
            |why: String| Error::Invalid(format!("{} is not a value of `{option}`: {why}", quoted(typed)));
        let graph = if let Some(path) = typed.strip_prefix('@') {
            if !options.may_read_files() {
                return Err(wrong("files cannot be read here; give the graph as g6:TEXT".into()));
            }
            let (graph, warnings) = GraphFile::named(path).graph()?;
            warnings.into_iter().for_each(|warning| options.warn(warning));
            graph
        } else {
            let text = normalise(typed);
            match text.split_at_checked(3) {
                Some((prefix, code)) if prefix.eq_ignore_ascii_case("g6:") => graph6::decode(code.trim()),
                Some((prefix, code)) if prefix.eq_ignore_ascii_case("s6:") => {
                    sparse6::decode(code.trim().trim_start_matches(':'))
                }
                _ if graph6::is_announced(&text) => graph6::decode(&text),
                _ => names::graph(&text.to_lowercase()),
            }
            .map_err(wrong)?
        };
        if graph.edge_count() == 0 { Err(wrong("the graph has no edge".into())) } else { Ok(graph) }
    }

    pub fn has_edge(&self, one: usize, other: usize) -> bool {
        self.rows[one] >> other & 1 == 1
    }

    pub fn edge_count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum::<usize>() / 2
    }

    pub fn is_complete(&self) -> bool {
        self.edge_count() == self.vertices * (self.vertices - 1) / 2
    }

    /// Whether no walk of odd length comes back to its start.
    pub fn is_bipartite(&self) -> bool {
        let step = |set: u32| members(set).fold(0, |next, vertex| next | self.rows[vertex]);
        let odd_walk_ends =
            |start: usize| (0..self.vertices).fold(self.rows[start], |set, _| step(step(set)));
        (0..self.vertices).all(|start| odd_walk_ends(start) >> start & 1 == 0)
    }

    /// The graph as an option's value, with its vertices numbered as they are.
    pub fn code(&self) -> String {
        format!("g6:{}", graph6::encode(self))
    }

    /// The name of a complete graph, cycle or path, however its vertices are numbered.
    pub fn plain_name(&self) -> Option<String> {
        let grow = |reached: u32| members(reached).fold(reached, |set, vertex| set | self.rows[vertex]);
        let reached = (0..self.vertices).fold(1, |reached, _| grow(reached));
        let is_chain = reached.count_ones() as usize == self.vertices
            && self.rows.iter().all(|row| row.count_ones() <= 2);
        let letter = match (self.is_complete(), is_chain) {
            (true, _) => 'k',
            (false, true) if self.edge_count() == self.vertices => 'c',
            (false, true) => 'p',
            (false, false) => return None,
        };
        Some(format!("{letter}{}", self.vertices))
    }
}

fn too_many_vertices() -> String {
    format!("a graph may have at most {MOST_VERTICES} vertices")
}
