//! Canonical labelling of a graph whose edges have kinds.
//!
//! Every vertex is one 16-bit lane of a vector, so a round of refinement is a product of a matrix
//! and a vector. A few rounds tell apart all but twins in most graphs, and a search settles the rest.
//! A clash of hashes only leaves more to the search: it cannot make a label wrong.
//!
//! Tables are keyed by these labels. Any change here needs a new revision of the games that use them.

mod automorphisms;
mod batch;
mod search;

pub(crate) use automorphisms::Automorphisms;
pub(crate) use batch::{Batch, CODE_WORDS, PerMatrix};

use super::bit_sets::bits;

/// The most vertices that a graph may have.
pub(crate) const MOST_VERTICES: usize = 32;

/// A number for each vertex, in the lanes of a vector. Those past the last vertex are padding.
pub(crate) type PerVertex<const N: usize> = [u16; N];

/// The low bits of a sort value, which hold a hash. The five above them hold a degree or a cell.
const HASH_BITS: u32 = 10;
const HASH_MASK: u16 = (1 << HASH_BITS) - 1;

/// The matrix entries of coloured edges. Each adds 1 to the degree, and 31 of them never carry into it.
/// The two lowest bits are the colour's code in a key.
pub(crate) const COLOUR_WEIGHTS: [u16; 3] = [1 << HASH_BITS | 1, 1 << HASH_BITS | 10, 1 << HASH_BITS | 31];
/// The matrix entry of two vertices that a host graph does not join. An uncoloured edge has 0.
pub(crate) const GAP_WEIGHT: u16 = 1 << HASH_BITS | 23;

/// What a vertex's own mark weighs in its hash.
const OWN_WEIGHT: u16 = 0x6b45;
/// The row sum of padding: a degree above that of any vertex in a matrix that has padding.
const PADDING: u16 = 31 << HASH_BITS;

/// The rounds of refinement before the vertices of a matrix of this size are first sorted.
const fn rounds(size: usize) -> usize {
    if size == 8 { 2 } else { 3 }
}

/// A symmetric matrix with a zero diagonal, on at most `N` vertices.
#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Matrix<const N: usize> {
    rows: [PerVertex<N>; N],
    /// The sum of each row.
    sums: PerVertex<N>,
    vertices: usize,
}

/// A canonical order of the vertices.
pub(crate) struct Labelling<const N: usize> {
    /// Each vertex's place.
    pub places: PerVertex<N>,
    /// How many relabellings leave the matrix as it is.
    pub automorphisms: u128,
}

/// Runs inlined code with AVX2 and BMI2 where the CPU has them. One board does not fill wider vectors.
#[inline(always)]
pub(crate) fn with_avx2<T>(cpu: pulp::Arch, work: impl FnOnce() -> T) -> T {
    match cpu {
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V3(features) => features.vectorize(work),
        #[cfg(target_arch = "x86_64")]
        pulp::Arch::V4(features) => pulp::x86::V3::vectorize(*features, work),
        _ => work(),
    }
}

#[inline(always)]
pub(crate) fn lanes<const N: usize>(mut lane: impl FnMut(usize) -> u16) -> PerVertex<N> {
    let mut lanes = [0; N];
    for (vertex, value) in lanes.iter_mut().enumerate() {
        *value = lane(vertex);
    }
    lanes
}

#[inline(always)]
fn total<const N: usize>(lanes: &PerVertex<N>) -> u16 {
    lanes.iter().fold(0, |sum, &lane| sum.wrapping_add(lane))
}

#[inline(always)]
fn mix(value: u16) -> u16 {
    let spread = value.wrapping_add(0x3c6f).wrapping_mul(0x9e3b);
    (spread ^ spread >> 7).wrapping_mul(0x2f6d)
}

/// The numbers below `count`. The compiler cannot count this loop, so it vectorises the body and not the loop.
#[inline(always)]
fn first_vertices<const N: usize>(count: usize) -> impl Iterator<Item = usize> {
    bits((u32::MAX >> (32 - count)).into()).map(|vertex| vertex % N)
}

/// The five high bits of `order`, then ten of the hash.
#[inline(always)]
fn sort_value(order: u16, hash: u16) -> u16 {
    order & !HASH_MASK | hash >> (16 - HASH_BITS)
}

impl<const N: usize> Matrix<N> {
    #[inline(always)]
    fn from_rows(rows: [PerVertex<N>; N], vertices: usize) -> Self {
        let mut sums: PerVertex<N> = lanes(|vertex| if vertex < vertices { 0 } else { PADDING });
        for row in &rows {
            sums = lanes(|vertex| sums[vertex] + row[vertex]);
        }
        Self { rows, sums, vertices }
    }

    /// A complete host whose edges in each of the `layers` have that layer's weight.
    #[inline(always)]
    pub fn of_layers(layers: &[[u32; MOST_VERTICES]; 3], weights: [u16; 3], vertices: usize) -> Self {
        const { assert!(N <= 16) };
        let (mut rows, bits) = ([[0; N]; N], lanes::<N>(|vertex| 1 << vertex));
        for one in first_vertices::<N>(vertices) {
            let row = &mut rows[one];
            for (layer, weight) in layers.iter().zip(weights) {
                let ends = layer[one] as u16;
                *row = lanes(|other| row[other] | weight & u16::from(ends & bits[other] != 0).wrapping_neg());
            }
        }
        Self::from_rows(rows, vertices)
    }

    /// The matrix with these entries off its diagonal. No row may sum to more than 16 bits hold.
    pub fn from_fn(vertices: usize, entry: impl Fn(usize, usize) -> u16) -> Self {
        let exists = |one: usize, other: usize| one != other && one.max(other) < vertices;
        let row = |one| lanes(|other| if exists(one, other) { entry(one, other) } else { 0 });
        Self::from_rows(std::array::from_fn(row), vertices)
    }

    /// Adds to the entry of an edge. It writes whole rows, since a vector load would wait on a narrower store.
    #[inline(always)]
    pub fn add(&mut self, (low, high): (u8, u8), weight: u16) {
        for (row, column) in [(low, high), (high, low)] {
            let (row, column) = (usize::from(row) % N, u16::from(column));
            let change: PerVertex<N> = lanes(|vertex| if vertex as u16 == column { weight } else { 0 });
            self.rows[row] = lanes(|vertex| self.rows[row][vertex].wrapping_add(change[vertex]));
            self.sums = lanes(|vertex| self.sums[vertex].wrapping_add(change[vertex]));
        }
    }

    #[inline(always)]
    fn each_vertex(&self) -> impl Iterator<Item = usize> + use<N> {
        first_vertices::<N>(self.vertices)
    }

    /// A hash of each vertex's mark and of its neighbours' marks.
    #[inline(always)]
    fn spread(&self, marks: &PerVertex<N>) -> PerVertex<N> {
        let mixed: PerVertex<N> = lanes(|vertex| mix(marks[vertex]));
        let mut hashes = lanes(|vertex| mixed[vertex].wrapping_mul(OWN_WEIGHT));
        for (row, &mark) in self.rows.iter().zip(&mixed).take(self.vertices) {
            hashes = lanes(|vertex| hashes[vertex].wrapping_add(row[vertex].wrapping_mul(mark)));
        }
        hashes
    }

    /// For each vertex, how many have a lower value. Vertices that tie form a cell.
    #[inline(always)]
    fn cells_by(&self, values: &PerVertex<N>) -> PerVertex<N> {
        let mut cells = [0; N];
        for other in self.each_vertex() {
            cells = lanes(|vertex| cells[vertex] + u16::from((values[other] as i16) < values[vertex] as i16));
        }
        cells
    }

    /// Whether no two vertices share a cell. Any tie lowers the total.
    #[inline(always)]
    fn is_discrete(&self, cells: &PerVertex<N>) -> bool {
        let vertices = self.vertices;
        usize::from(total(cells)) == vertices * (vertices - 1) / 2 + (N - vertices) * vertices
    }

    /// Whether exchanging two vertices leaves the matrix as it is.
    #[inline(always)]
    fn are_twins(&self, one: usize, other: usize) -> bool {
        let (row, other_row) = (&self.rows[one % N], &self.rows[other % N]);
        let differences = total::<N>(&lanes(|vertex| u16::from(row[vertex] != other_row[vertex])));
        differences == 2 * u16::from(row[other % N] != 0)
    }

    /// Orders each cell as its vertices come, which is canonical if they are twins.
    /// Otherwise gives a cell that holds more than twins: the first.
    #[inline(always)]
    fn order_twins(&self, cells: &PerVertex<N>) -> Result<Labelling<N>, u16> {
        let mut labelling = Labelling { places: *cells, automorphisms: 1 };
        let (mut taken, mut last) = ([0; N], [0; N]);
        let mut unsettled = u16::MAX;
        for (vertex, &cell) in cells.iter().enumerate().take(self.vertices) {
            let slot = usize::from(cell) % N;
            if taken[slot] > 0 {
                if !self.are_twins(usize::from(last[slot]), vertex) {
                    unsettled = unsettled.min(cell);
                }
                labelling.places[vertex] += taken[slot];
                labelling.automorphisms *= u128::from(taken[slot] + 1);
            }
            taken[slot] += 1;
            last[slot] = vertex as u8;
        }
        if unsettled == u16::MAX { Ok(labelling) } else { Err(unsettled) }
    }

    /// An order under which all isomorphic matrices are equal. Vertices go by rising degree.
    #[inline(always)]
    pub fn label(&self) -> Labelling<N> {
        let cells = self.first_cells();
        if self.is_discrete(&cells) {
            return Labelling { places: cells, automorphisms: 1 };
        }
        match self.order_twins(&cells) {
            Ok(labelling) => labelling,
            Err(_) => self.search(cells),
        }
    }

    /// The cells by degree, and then by a hash of what lies around each vertex.
    #[inline(always)]
    pub fn first_cells(&self) -> PerVertex<N> {
        let mut hashes = self.sums;
        for _ in 0..rounds(N) {
            hashes = self.spread(&hashes);
        }
        self.cells_by(&lanes(|vertex| sort_value(self.sums[vertex], hashes[vertex])))
    }

    /// The relabelled matrix of a complete host, packed as [`Batch::codes`] packs it.
    #[inline(always)]
    pub fn code(&self, labelling: &Labelling<N>, width: u32) -> [u64; CODE_WORDS] {
        let mut rows = [0; N];
        for vertex in self.each_vertex() {
            let (row, place) = (&self.rows[vertex], labelling.places[vertex]);
            for (relabelled, &entry) in rows.iter_mut().zip(row) {
                *relabelled |= u32::from(entry & 3) << (width * u32::from(place));
            }
        }
        let mut words = [0; CODE_WORDS + 1];
        for (&row, &place) in rows.iter().zip(&labelling.places).take(self.vertices) {
            let length = width * u32::from(place);
            let start = (length * u32::from(place) - length) / 2;
            let bits = u128::from(row & !(u32::MAX << length)) << (start % 64);
            words[start as usize / 64] |= bits as u64;
            words[start as usize / 64 + 1] |= (bits >> 64) as u64;
        }
        std::array::from_fn(|place| words[place])
    }
}

impl<const N: usize> Labelling<N> {
    /// The vertex in each place.
    #[inline(always)]
    pub fn order(&self, vertices: usize) -> [u8; N] {
        let mut order = [0; N];
        for (vertex, &place) in self.places.iter().enumerate().take(vertices) {
            order[usize::from(place) % N] = vertex as u8;
        }
        order
    }
}
