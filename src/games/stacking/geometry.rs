//! The square board: its lines and its eight symmetries. A set of cells is a bit mask:
//!
//! ```text
//! a3 b3 c3     6 7 8
//! a2 b2 c2     3 4 5
//! a1 b1 c1     0 1 2
//! ```

pub(super) use crate::kit::bit_sets::bits;

pub(super) const MOST_SIZES: usize = 12;

/// Symmetry `t` transposes the board if bit 2 is set, then mirrors the files if bit 0 is, and the ranks if bit 1 is.
pub(super) const TURNS: usize = 8;

/// Sets of cells are turned nine bits at a time, which is a whole 3×3 board.
const CHUNK: usize = 9;

/// Boards of up to this many cells look lines up in a table.
const TABULATED_CELLS: usize = 16;

pub(super) struct Geometry {
    pub(super) side: usize,
    /// Every cell.
    pub(super) all: u64,
    /// The rows, columns and two diagonals.
    pub(super) lines: Vec<u64>,
    /// By cell.
    pub(super) lines_through: Vec<Vec<u64>>,
    holds_line: Vec<bool>,
    turned_chunks: Vec<[[u64; TURNS]; 1 << CHUNK]>,
}

/// The symmetry that does `first` and `then`.
#[inline(always)]
pub(super) fn turn_after(first: usize, then: usize) -> usize {
    // Transposing turns a mirror of the files into one of the ranks.
    let mirrors_differ = (first ^ first >> 1) & 1;
    first ^ then ^ (3 * (mirrors_differ & then >> 2))
}

/// The symmetry that undoes this one. Only the two quarter turns are not their own.
#[inline(always)]
pub(super) fn inverse(turn: u8) -> u8 {
    if matches!(turn, 5 | 6) { turn ^ 3 } else { turn }
}

impl Geometry {
    pub(super) fn new(side: usize) -> Self {
        let cells = side * side;
        let line =
            |first: usize, step: usize| (0..side).fold(0, |line, place| line | 1 << (first + place * step));
        let straight = (0..side).flat_map(|place| [line(place * side, 1), line(place, side)]);
        let lines: Vec<u64> = straight.chain([line(0, side + 1), line(side - 1, side - 1)]).collect();
        let tabulated = if cells <= TABULATED_CELLS { 1 << cells } else { 0 };
        let all = (1 << cells) - 1;
        let turn_chunk = |shift: usize| {
            std::array::from_fn(|chunk| {
                let cells = (chunk as u64) << shift & all;
                std::array::from_fn(|turn| {
                    bits(cells).fold(0, |image, cell| image | 1 << turn_cell(side, turn, cell))
                })
            })
        };
        Self {
            side,
            all,
            holds_line: (0..tabulated).map(|cells| lines.iter().any(|line| line & !cells == 0)).collect(),
            turned_chunks: (0..cells).step_by(CHUNK).map(turn_chunk).collect(),
            lines_through: (0..cells)
                .map(|cell| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect())
                .collect(),
            lines,
        }
    }

    /// The memory that the tables take.
    pub(super) fn bytes(&self) -> u64 {
        (self.holds_line.len() + size_of_val(&self.turned_chunks[..])) as u64
    }

    /// Whether the cells include a whole line.
    #[inline]
    pub(super) fn holds_line(&self, cells: u64) -> bool {
        match self.holds_line.get(cells as usize) {
            Some(&holds) if self.side * self.side <= TABULATED_CELLS => holds,
            _ => self.lines.iter().any(|line| line & !cells == 0),
        }
    }

    /// Those of the cells that lie in a line of which they fill all but one.
    #[inline]
    pub(super) fn threatening(&self, cells: u64) -> u64 {
        self.lines
            .iter()
            .filter(|&line| (line & !cells).is_power_of_two())
            .fold(0, |found, line| found | line & cells)
    }

    /// The image of a set of cells under one symmetry.
    #[inline]
    pub(super) fn turned(&self, turn: usize, cells: u64) -> u64 {
        let chunks = self.turned_chunks.iter().enumerate();
        chunks.fold(0, |image, (place, table)| {
            image | table[(cells >> (place * CHUNK)) as usize % (1 << CHUNK)][turn % TURNS]
        })
    }
}

fn turn_cell(side: usize, turn: usize, cell: usize) -> usize {
    let (file, board_row) =
        if turn & 4 == 0 { (cell % side, cell / side) } else { (cell / side, cell % side) };
    let mirrored = |place: usize, bit: usize| if turn & bit == 0 { place } else { side - 1 - place };
    mirrored(board_row, 2) * side + mirrored(file, 1)
}

/// Of a set of symmetries, given as a mask, keeps those whose image is the least, and gives that image too.
#[inline]
pub(super) fn least_turns<T: Ord + Copy>(turns: u8, image: impl Fn(usize) -> T) -> (u8, T) {
    let first = turns.trailing_zeros() as usize;
    let mut least = (1 << first, image(first));
    for turn in bits(u64::from(turns & (turns - 1))) {
        match image(turn) {
            smaller if smaller < least.1 => least = (1 << turn, smaller),
            same if same == least.1 => least.0 |= 1 << turn,
            _ => {}
        }
    }
    least
}
