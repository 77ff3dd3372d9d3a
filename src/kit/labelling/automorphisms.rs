//! The automorphisms of a graph, held as a chain of stabilisers, since there may be 32! of them.

use super::search::single_out;
use super::{MOST_VERTICES, Matrix, PerVertex, lanes};

/// Where each vertex goes.
type Permutation = [u8; MOST_VERTICES];

/// The automorphisms that fix all vertices before `base`: one for each place to which `base` can go.
struct Level {
    base: usize,
    choices: Vec<Permutation>,
}

/// The relabellings that leave a graph as it is.
pub struct Automorphisms {
    vertices: usize,
    /// `None` for a complete graph, where every relabelling does.
    levels: Option<Vec<Level>>,
    pub order: u128,
}

fn identity() -> Permutation {
    std::array::from_fn(|vertex| vertex as u8)
}

impl Automorphisms {
    /// Every relabelling.
    pub fn of_complete_graph(vertices: usize) -> Self {
        Self { vertices, levels: None, order: (1..=vertices as u128).product() }
    }

    /// Those of a matrix that keep each vertex in its cell.
    pub fn of(matrix: &Matrix<MOST_VERTICES>, cells: PerVertex<MOST_VERTICES>) -> Self {
        let (vertices, mut cells) = (matrix.vertices, matrix.refine(cells));
        let mut levels = Vec::new();
        for base in 0..vertices {
            let order_from = |vertex| matrix.search(single_out(&cells, vertex)).order(vertices);
            let base_order = order_from(base);
            let mut choices = vec![identity()];
            for order in (base + 1..vertices).filter(|&vertex| cells[vertex] == cells[base]).map(order_from) {
                if matrix.compare(&base_order, &order).is_eq() {
                    let mut images = identity();
                    (0..vertices).for_each(|place| images[usize::from(base_order[place])] = order[place]);
                    choices.push(images);
                }
            }
            if choices.len() > 1 {
                levels.push(Level { base, choices });
            }
            cells = matrix.refine(single_out(&cells, base));
        }
        let order = levels.iter().map(|level| level.choices.len() as u128).product();
        Self { vertices, levels: Some(levels), order }
    }

    /// Where the vertices go under some automorphisms, of which all are made. Only [`Automorphisms::of`] finds any.
    pub fn generators(&self) -> impl Iterator<Item = &[u8]> {
        self.levels
            .iter()
            .flatten()
            .flat_map(|level| &level.choices[1..])
            .map(|images| &images[..self.vertices])
    }

    /// Whether every relabelling is an automorphism.
    pub fn is_symmetric(&self) -> bool {
        self.levels.is_none()
    }

    /// The automorphism that comes nearest to putting the vertices in these places: it gives the
    /// first label to the earliest vertex that can have it, and so on. The result is each vertex's label.
    #[inline(always)]
    pub fn nearest<const N: usize>(&self, places: PerVertex<N>) -> PerVertex<N> {
        match &self.levels {
            None => places,
            Some(levels) => self.descend(levels, &places),
        }
    }

    fn descend<const N: usize>(&self, levels: &[Level], places: &PerVertex<N>) -> PerVertex<N> {
        let mut holders: PerVertex<N> = lanes(|label| label as u16);
        for Level { base, choices } in levels {
            let holder = |label: u8| holders[usize::from(label) % N];
            let earliest = choices.iter().min_by_key(|choice| places[usize::from(holder(choice[*base])) % N]);
            if let Some(choice) = earliest {
                holders = lanes(|label| holder(choice[label]));
            }
        }
        let mut labels = [0; N];
        (0..self.vertices).for_each(|label| labels[usize::from(holders[label]) % N] = label as u16);
        labels
    }
}
