//! The moves of a board that are worth labelling, found with few branches.

use super::super::graph::{above, are_twins};
use super::super::rules::{Board, Rules, Stroke};
use super::Endings;

/// The moves of a board on at most `N` vertices, less some that repeat others.
pub struct Openings<const N: usize> {
    /// For each colour and vertex, the later vertices to which a stroke lets the game go on.
    pub ends: [[u32; N]; 3],
    pub endings: Endings,
}

impl<const N: usize> Openings<N> {
    #[inline(always)]
    pub fn of(rules: &Rules, board: &Board) -> Self {
        // Canonical labels put twins side by side, and a move at a twin repeats one at the vertex before.
        let mut repeats = 0;
        for vertex in 1..N {
            let [red, blue, green] = &board.rows;
            let is_twin = |rows| are_twins(rows, vertex - 1, vertex);
            let is_repeat = is_twin(red) & is_twin(blue) & is_twin(green) & is_twin(&rules.host.rows);
            repeats |= u32::from(is_repeat) << vertex;
        }
        let mut bare = [0; N];
        for (low, ends) in bare.iter_mut().enumerate() {
            let fresh = if repeats >> low & 1 == 0 { !(repeats & above(low) << 1) } else { 0 };
            *ends = rules.bare_ends(board, low) & fresh;
        }
        let mut ends = [[0; N]; 3];
        let (mut any_completing, mut any_safe) = (0, 0);
        for colour in rules.palette(board.to_move()) {
            let completing = rules.targets[colour].completing(&board.rows[colour], &bare);
            for low in 0..N {
                ends[colour][low] = bare[low] & !completing[low];
                any_completing |= completing[low];
                any_safe |= ends[colour][low];
            }
        }
        let is_last = board.coloured + 1 == rules.edge_count();
        let endings = [
            (any_completing != 0).then(|| rules.on_completing(board.to_move())),
            (is_last && any_safe != 0).then(|| rules.on_filling(board)),
        ];
        Self { ends: if is_last { [[0; N]; 3] } else { ends }, endings }
    }
}

/// Visits a stroke for each colour, vertex and end. Rows are joined into words, so that few loops end.
#[inline(always)]
pub fn for_each_stroke<const N: usize>(ends: &[[u32; N]; 3], mut visit: impl FnMut(Stroke)) {
    for (colour, ends) in ends.iter().enumerate() {
        for (place, rows) in ends.chunks_exact(64 / N).enumerate() {
            let mut word =
                rows.iter().enumerate().fold(0, |word, (row, &ends)| word | u64::from(ends) << (N * row));
            while word != 0 {
                let cell = 64 * place + word.trailing_zeros() as usize;
                word &= word - 1;
                visit(Stroke { edge: ((cell / N % N) as u8, (cell % N) as u8), colour: colour as u8 });
            }
        }
    }
}
