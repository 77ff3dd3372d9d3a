//! The labelling of many matrices at once, one in each lane, with no branch on their entries.
//!
//! It takes the steps of [`Matrix::label`](super::Matrix::label) up to the search, and so gives the same labels.

use super::{OWN_WEIGHT, PADDING, lanes, mix, rounds, sort_value};

/// A number for each matrix of a batch, in the lanes of a vector.
pub type PerMatrix<const L: usize> = [u16; L];

/// The most 64-bit words that a code takes: two bits for each pair of 16 vertices.
pub const CODE_WORDS: usize = 4;

/// `L` matrices of complete hosts on at most `N` vertices, which make `PAIRS` pairs.
#[repr(align(64))]
pub struct Batch<const N: usize, const PAIRS: usize, const L: usize> {
    /// The entries below the diagonal, row by row.
    entries: [PerMatrix<L>; PAIRS],
    vertices: usize,
}

/// The relabelled matrices of a batch.
#[repr(align(64))]
pub struct Codes<const L: usize> {
    /// The low bits of each entry below the diagonal, row by row, from the lowest bit of the first word.
    pub words: [[u64; L]; CODE_WORDS],
    /// Not zero in a lane that needs the search, and whose words mean nothing.
    pub unsettled: PerMatrix<L>,
}

#[inline(always)]
fn pair(low: usize, high: usize) -> usize {
    high * (high - 1) / 2 + low
}

impl<const N: usize, const PAIRS: usize, const L: usize> Batch<N, PAIRS, L> {
    #[inline(always)]
    pub fn new(vertices: usize) -> Self {
        Self { entries: [[0; L]; PAIRS], vertices }
    }

    /// The vertices that loops visit. Padding changes no label, and a fixed count unrolls.
    #[inline(always)]
    fn span(&self) -> usize {
        if N == 8 { N } else { self.vertices.min(N) }
    }

    /// Sets every entry to `entry(low, high)`.
    #[inline(always)]
    pub fn fill(&mut self, entry: impl Fn(usize, usize) -> PerMatrix<L>) {
        for high in 1..self.span() {
            for low in 0..high {
                self.entries[pair(low, high)] = entry(low, high);
            }
        }
    }

    /// Adds to each vertex's sum a term for each other vertex, made from their entry and its mark.
    #[inline(always)]
    fn gather(
        &self,
        sums: &mut [PerMatrix<L>; N],
        marks: &[PerMatrix<L>; N],
        term: impl Fn(u16, u16) -> u16,
    ) {
        for high in 1..self.span() {
            let (mut sum, mark) = (sums[high], marks[high]);
            for low in 0..high {
                let entry = self.entries[pair(low, high)];
                sum = lanes(|lane| sum[lane].wrapping_add(term(entry[lane], marks[low][lane])));
                sums[low] = lanes(|lane| sums[low][lane].wrapping_add(term(entry[lane], mark[lane])));
            }
            sums[high] = sum;
        }
    }

    #[inline(always)]
    fn sort_values(&self) -> [PerMatrix<L>; N] {
        let (mut sums, mut mixed) = ([[0; L]; N], [[0; L]; N]);
        for (vertex, sum) in sums.iter_mut().enumerate().take(self.span()) {
            *sum = [if vertex < self.vertices { 0 } else { PADDING }; L];
        }
        self.gather(&mut sums, &mixed, |entry, _| entry);
        let mut hashes = sums;
        for _ in 0..rounds(N) {
            for vertex in 0..self.span() {
                mixed[vertex] = lanes(|lane| mix(hashes[vertex][lane]));
                hashes[vertex] = lanes(|lane| mixed[vertex][lane].wrapping_mul(OWN_WEIGHT));
            }
            self.gather(&mut hashes, &mixed, u16::wrapping_mul);
        }
        for vertex in 0..self.span() {
            hashes[vertex] = lanes(|lane| sort_value(sums[vertex][lane], hashes[vertex][lane]));
        }
        hashes
    }

    /// Each vertex's place by its value. Ties go as the vertices come.
    #[inline(always)]
    fn places(&self, values: &[PerMatrix<L>; N]) -> [PerMatrix<L>; N] {
        let mut places = [[0; L]; N];
        for high in 1..self.span() {
            let mut place = [high as u16; L];
            for low in 0..high {
                let is_later: PerMatrix<L> =
                    lanes(|lane| u16::from(values[low][lane] as i16 > values[high][lane] as i16));
                place = lanes(|lane| place[lane] - is_later[lane]);
                places[low] = lanes(|lane| places[low][lane] + is_later[lane]);
            }
            places[high] = place;
        }
        places
    }

    /// Labels every matrix, and packs it with `width` bits for each entry, which is 1 or 2.
    #[inline(always)]
    pub fn codes(&self, width: u16) -> Codes<L> {
        let values = self.sort_values();
        let places = self.places(&values);
        let mut codes = Codes { words: [[0; L]; CODE_WORDS], unsettled: [0; L] };
        let words = (pair(0, self.vertices) * usize::from(width)).div_ceil(64);
        // A relabelled row may be longer than a lane, so it is made 16 bits at a time.
        for start in (0..self.vertices as u16 * width).step_by(16) {
            let (mut units, mut rows) = ([[0; L]; N], [[0; L]; N]);
            let power = |exponent: u16| if exponent < 16 { 1_u16 << exponent } else { 0 };
            for vertex in 0..self.span() {
                units[vertex] = lanes(|lane| power((places[vertex][lane] * width).wrapping_sub(start)));
            }
            self.gather(&mut rows, &units, |entry, unit| (entry & 3).wrapping_mul(unit));

            // Tied vertices must be twins: their rows may differ only in each other's columns.
            let field = (1 << width) - 1;
            for high in 1..self.span() {
                for low in 0..high {
                    codes.unsettled = lanes(|lane| {
                        let own_columns = (units[low][lane] | units[high][lane]).wrapping_mul(field);
                        let differences = (rows[low][lane] ^ rows[high][lane]) & !own_columns;
                        codes.unsettled[lane]
                            | if values[low][lane] == values[high][lane] { differences } else { 0 }
                    });
                }
            }

            for vertex in 0..self.span() {
                let (place, unit, row) = (places[vertex], units[vertex], rows[vertex]);
                let below: PerMatrix<L> = lanes(|lane| {
                    if place[lane] * width < start { 0 } else { row[lane] & unit[lane].wrapping_sub(1) }
                });
                let shifts: PerMatrix<L> =
                    lanes(|lane| (place[lane] * place[lane] - place[lane]) / 2 * width + start);
                codes.put(&below, &shifts, if N == 8 { 1 } else { words });
            }
        }
        codes
    }
}

impl<const L: usize> Codes<L> {
    /// Sets `bits << shifts` in the first `words` words.
    #[inline(always)]
    fn put(&mut self, bits: &PerMatrix<L>, shifts: &PerMatrix<L>, words: usize) {
        for (place, word) in self.words.iter_mut().enumerate().take(words) {
            for lane in 0..L {
                let (bits, shift) =
                    (u64::from(bits[lane]), u64::from(shifts[lane]).wrapping_sub(64 * place as u64));
                let spill = shift.wrapping_neg();
                word[lane] |= if shift < 64 { bits << shift } else { 0 };
                word[lane] |= if place > 0 && spill < 64 { bits >> spill } else { 0 };
            }
        }
    }
}
