//! The labelling of what refinement leaves tied: single out a vertex, refine, and take the least
//! of the orders found. Two orders with equal matrices show an automorphism, which prunes the rest.

use std::cmp::Ordering;

use super::{HASH_BITS, Labelling, Matrix, PerVertex, lanes, sort_value, total, with_avx2};
use crate::kit::bit_sets::bits;

/// An order that the search arrived at.
#[derive(Clone, Copy)]
struct Leaf<const N: usize> {
    places: PerVertex<N>,
    order: [u8; N],
    /// The vertices singled out on the way.
    path: [u8; N],
}

struct Search<'a, const N: usize> {
    matrix: &'a Matrix<N>,
    cpu: pulp::Arch,
    path: [u8; N],
    first_and_least: Option<[Leaf<N>; 2]>,
    /// The automorphisms found, each with the set of vertices that it moves.
    generators: Vec<([u8; N], u32)>,
    automorphisms: u128,
}

/// The cells with `chosen` in one of its own, ahead of those it was tied with.
#[inline(always)]
pub(super) fn single_out<const N: usize>(cells: &PerVertex<N>, chosen: usize) -> PerVertex<N> {
    let (cell, chosen) = (cells[chosen], chosen as u16);
    lanes(|vertex| cells[vertex] + u16::from((cells[vertex] == cell) & (vertex as u16 != chosen)))
}

impl<const N: usize> Matrix<N> {
    /// The canonical order among those that respect `cells`, with the automorphisms that respect them.
    #[inline(never)]
    pub fn search(&self, cells: PerVertex<N>) -> Labelling<N> {
        let mut search = Search {
            matrix: self,
            cpu: pulp::Arch::new(),
            path: [0; N],
            first_and_least: None,
            generators: Vec::new(),
            automorphisms: 1,
        };
        search.descend(&cells, 0, 0);
        let [_, least] = search.first_and_least.expect("every path ends in a leaf");
        Labelling { places: least.places, automorphisms: search.automorphisms }
    }

    /// Splits cells by their neighbours until that splits no more.
    #[inline(always)]
    pub(super) fn refine(&self, mut cells: PerVertex<N>) -> PerVertex<N> {
        loop {
            let hashes = self.spread(&cells);
            let finer =
                self.cells_by(&lanes(|vertex| sort_value(cells[vertex] << HASH_BITS, hashes[vertex])));
            if total(&finer) == total(&cells) || self.is_discrete(&finer) {
                return finer;
            }
            cells = finer;
        }
    }

    /// Compares the matrix under two orders of its vertices.
    #[inline(always)]
    pub(super) fn compare(&self, one: &[u8; N], other: &[u8; N]) -> Ordering {
        let at = |order: &[u8; N], place: usize| usize::from(order[place]) % N;
        for high in 1..self.vertices.min(N) {
            let (row, other_row) = (&self.rows[at(one, high)], &self.rows[at(other, high)]);
            for low in 0..high {
                let (entry, other_entry) = (row[at(one, low)], other_row[at(other, low)]);
                if entry != other_entry {
                    return entry.cmp(&other_entry);
                }
            }
        }
        Ordering::Equal
    }
}

impl<const N: usize> Search<'_, N> {
    /// Searches below a node whose path is the set `fixed`. Returns the depth at which to go on.
    fn descend(&mut self, cells: &PerVertex<N>, depth: usize, fixed: u32) -> usize {
        with_avx2(
            self.cpu,
            #[inline(always)]
            || self.branch(self.matrix.refine(*cells), depth, fixed),
        )
    }

    #[inline(always)]
    fn branch(&mut self, cells: PerVertex<N>, depth: usize, fixed: u32) -> usize {
        let tied = match self.matrix.order_twins(&cells) {
            Ok(labelling) => return self.arrive(&labelling, depth),
            Err(cell) => (0..self.matrix.vertices).fold(0, |set, v| set | u32::from(cells[v] == cell) << v),
        };
        let on_first_path = self.first_and_least.is_none();
        let mut covered = 0;
        while covered != tied {
            let chosen = (tied & !covered).trailing_zeros() as usize;
            self.path[depth] = chosen as u8;
            let resume = self.descend(&single_out(&cells, chosen), depth + 1, fixed | 1 << chosen);
            if resume < depth {
                return resume;
            }
            covered = self.orbits(covered | 1 << chosen, tied, fixed);
        }
        if on_first_path {
            let first_choice = 1 << tied.trailing_zeros();
            self.automorphisms *= u128::from(self.orbits(first_choice, tied, fixed).count_ones());
        }
        depth
    }

    /// Weighs a leaf. If it mirrors an earlier one, so does all below the node where their paths part.
    #[inline(always)]
    fn arrive(&mut self, labelling: &Labelling<N>, depth: usize) -> usize {
        let vertices = self.matrix.vertices;
        let leaf = Leaf { places: labelling.places, order: labelling.order(vertices), path: self.path };
        let Some([first, least]) = &mut self.first_and_least else {
            self.first_and_least = Some([leaf; 2]);
            self.automorphisms = labelling.automorphisms;
            return depth;
        };
        let mirrored = match self.matrix.compare(&leaf.order, &least.order) {
            Ordering::Less => {
                *least = leaf;
                return depth;
            }
            Ordering::Equal => least,
            Ordering::Greater if self.matrix.compare(&leaf.order, &first.order).is_eq() => first,
            Ordering::Greater => return depth,
        };
        let (mut images, mut moved) = ([0; N], 0);
        for (&from, &to) in mirrored.order.iter().zip(&leaf.order).take(vertices) {
            images[usize::from(from)] = to;
            moved |= u32::from(from != to) << from;
        }
        self.generators.push((images, moved));
        mirrored.path.iter().zip(&leaf.path).take_while(|(one, other)| one == other).count()
    }

    /// The vertices of a cell to which `seeds` go under exchanges of twins and the automorphisms
    /// found that move nothing in `fixed`.
    #[inline(always)]
    fn orbits(&self, seeds: u32, cell: u32, fixed: u32) -> u32 {
        let (mut reached, mut done) = (seeds, 0);
        while reached != done && reached != cell {
            let vertex = (reached & !done).trailing_zeros() as usize;
            done |= 1 << vertex;
            for (images, _) in self.generators.iter().filter(|(_, moved)| moved & fixed == 0) {
                reached |= 1 << images[vertex];
            }
            for other in bits((cell & !reached).into()) {
                reached |= u32::from(self.matrix.are_twins(vertex, other)) << other;
            }
        }
        reached
    }
}
