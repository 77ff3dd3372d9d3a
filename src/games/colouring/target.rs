//! The graph that ends the game, and how to find it through a given edge.

use std::cmp::Reverse;

use super::graph::{Edge, Graph, MOST_VERTICES, Rows, above, are_twins, edges_of, members};

/// One vertex of the target, in the order in which vertices are matched.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Step {
    /// The earlier steps that it is joined to.
    joined: u32,
    degree: u32,
    /// An earlier step that it could change places with. Only one order of the two is tried.
    twin: Option<usize>,
}

/// The vertex of the board that each step took.
type Images = [u8; MOST_VERTICES];

/// Past this many steps to go, it pays to skip the twins of a vertex that failed.
const LONG_MATCH: usize = 4;

/// A subgraph to look for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Target {
    /// The same for all isomorphic targets.
    pub name: String,
    is_triangle: bool,
    /// One plan for each way in which an edge can lie in the target: its ends are the first two steps.
    /// A target that cannot fit on the board has none.
    plans: Vec<Vec<Step>>,
}

impl Target {
    pub fn new(graph: &Graph, host: &Graph) -> Self {
        let graph = graph.canonical();
        let mut plans = Vec::new();
        let may_fit = graph.vertices <= host.vertices
            && graph.edge_count() <= host.edge_count()
            && (graph.is_bipartite() || !host.is_bipartite());
        if may_fit {
            for (one, other) in edges_of(&graph.rows).flat_map(|(low, high)| [(low, high), (high, low)]) {
                let plan = plan(&graph, one.into(), other.into());
                if !plans.contains(&plan) {
                    plans.push(plan);
                }
            }
        }
        let name = graph.plain_name().unwrap_or_else(|| graph.code());
        Self { is_triangle: name == "k3", name, plans }
    }

    /// A target that is never completed.
    pub fn none() -> Self {
        Self { name: String::new(), is_triangle: false, plans: Vec::new() }
    }

    /// The vertices that must be matched to find it.
    pub fn steps(&self) -> usize {
        self.plans.first().map_or(0, Vec::len)
    }

    /// Its edges, or 0 if it plainly cannot fit on the board.
    pub fn edge_count(&self) -> usize {
        self.plans.first().map_or(0, |plan| plan.iter().map(|step| step.joined.count_ones() as usize).sum())
    }

    /// False only if `rows` surely hold no copy. That is a hard question in general, so the search is cut short.
    pub fn may_occur_in(&self, rows: &Rows) -> bool {
        const MOST_TRIES: u32 = 1_000_000;
        let mut tries = 0;
        let mut gives_up = || {
            tries += 1;
            tries > MOST_TRIES
        };
        edges_of(rows)
            .any(|(low, high)| self.find_unless(rows, low.into(), high.into(), &mut gives_up).is_some())
    }

    pub fn is_triangle(&self) -> bool {
        self.is_triangle
    }

    /// What messages call it.
    pub fn noun(&self) -> &'static str {
        if self.is_triangle { "triangle" } else { "target" }
    }

    /// Those of each vertex's `ends` to which its edge would lie in a copy of the target, if added to `rows`.
    #[inline(always)]
    pub fn completing<const N: usize>(&self, rows: &Rows, ends: &[u32; N]) -> [u32; N] {
        let mut completing = [0; N];
        if self.is_triangle {
            for (middle, &neighbours) in rows[..N].iter().enumerate() {
                for (two_away, row) in completing.iter_mut().zip(rows) {
                    *two_away |= if row & 1 << middle != 0 { neighbours } else { 0 };
                }
            }
            completing.iter_mut().zip(ends).for_each(|(two_away, ends)| *two_away &= ends);
        } else {
            for (vertex, found) in completing.iter_mut().enumerate() {
                for end in members(ends[vertex]) {
                    *found |= u32::from(self.find(rows, vertex, end).is_some()) << end;
                }
            }
        }
        completing
    }

    /// Whether an edge, which need not be in `rows` yet, lies in a copy of the target.
    #[inline]
    pub fn passes_through(&self, rows: &Rows, (low, high): Edge) -> bool {
        let (low, high) = (usize::from(low), usize::from(high));
        if self.is_triangle { rows[low] & rows[high] != 0 } else { self.find(rows, low, high).is_some() }
    }

    /// The edges of one copy of the target in `rows`, in dictionary order.
    pub fn copy_in(&self, rows: &Rows) -> Option<Vec<Edge>> {
        let (plan, images) =
            edges_of(rows).find_map(|(low, high)| self.find(rows, low.into(), high.into()))?;
        let edges_back = |(step, &image): (&Step, &u8)| {
            members(step.joined).map(move |earlier| (image.min(images[earlier]), image.max(images[earlier])))
        };
        let mut edges: Vec<Edge> = plan.iter().zip(&images).flat_map(edges_back).collect();
        edges.sort_unstable();
        Some(edges)
    }

    fn find(&self, rows: &Rows, one: usize, other: usize) -> Option<(&[Step], Images)> {
        self.find_unless(rows, one, other, &mut || false)
    }

    /// A search that `gives_up` counts as a find.
    #[inline]
    fn find_unless(
        &self,
        rows: &Rows,
        one: usize,
        other: usize,
        gives_up: &mut impl FnMut() -> bool,
    ) -> Option<(&[Step], Images)> {
        let mut images = Images::default();
        (images[0], images[1]) = (one as u8, other as u8);
        let degrees = [rows[one] | 1 << other, rows[other] | 1 << one].map(u32::count_ones);
        let plan = self.plans.iter().find(|plan| {
            plan[0].degree <= degrees[0]
                && plan[1].degree <= degrees[1]
                && extend(plan, 2, rows, !(1 << one | 1 << other), &mut images, gives_up)
        })?;
        Some((plan, images))
    }
}

/// Orders the target's vertices from an edge on, the most constrained first. Isolated ones are left out.
fn plan(graph: &Graph, one: usize, other: usize) -> Vec<Step> {
    let mut order = vec![one, other];
    loop {
        let joined = |vertex: usize| order.iter().filter(|&&placed| graph.has_edge(vertex, placed)).count();
        let left = (0..graph.vertices).filter(|vertex| graph.rows[*vertex] != 0 && !order.contains(vertex));
        let earliest_neighbour = |vertex| order.iter().position(|&placed| graph.has_edge(vertex, placed));
        let urgency = |&vertex: &usize| {
            (joined(vertex), graph.rows[vertex].count_ones(), Reverse(earliest_neighbour(vertex)))
        };
        match left.max_by_key(urgency) {
            Some(next) => order.push(next),
            None => break,
        }
    }
    let step = |(place, &vertex): (usize, &usize)| Step {
        joined: (0..place).map(|earlier| u32::from(graph.has_edge(vertex, order[earlier])) << earlier).sum(),
        degree: graph.rows[vertex].count_ones(),
        twin: (2..place).rfind(|&earlier| are_twins(&graph.rows, vertex, order[earlier])),
    };
    order.iter().enumerate().map(step).collect()
}

/// Matches the steps from `place` on to vertices in `unused`.
fn extend(
    plan: &[Step],
    place: usize,
    rows: &Rows,
    unused: u32,
    images: &mut Images,
    gives_up: &mut impl FnMut() -> bool,
) -> bool {
    let Some(step) = plan.get(place) else { return true };
    let allowed = step.twin.map_or(unused, |twin| unused & above(images[twin].into()));
    let mut candidates =
        members(step.joined).fold(allowed, |set, earlier| set & rows[usize::from(images[earlier])]);
    while candidates != 0 {
        let vertex = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        if rows[vertex].count_ones() < step.degree {
            continue;
        }
        images[place] = vertex as u8;
        if gives_up() || extend(plan, place + 1, rows, unused & !(1 << vertex), images, gives_up) {
            return true;
        }
        if plan.len() - place > LONG_MATCH {
            for twin in members(candidates).filter(|&other| are_twins(rows, vertex, other)) {
                candidates &= !(1 << twin);
            }
        }
    }
    false
}
