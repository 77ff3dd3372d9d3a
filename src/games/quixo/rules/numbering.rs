//! Quixo's index: boards up to symmetry, by how many cubes show a mark.

use crate::kit::ranking::{FoldedBoards, Ranking, Runs, Subsets};
use crate::kit::{Grid, Symmetry, cells};

pub(super) enum Numbering {
    ByShape(FoldedBoards),
    ByRing(RingFolded),
}

impl Numbering {
    pub(super) fn new(grid: Grid) -> Self {
        match grid.area() <= FoldedBoards::LARGEST_AREA {
            true => Self::ByShape(FoldedBoards::new(grid)),
            false => Self::ByRing(RingFolded::new(grid)),
        }
    }

    pub(super) fn counts(&self) -> Vec<u64> {
        match self {
            Self::ByShape(boards) => boards.counts(),
            Self::ByRing(boards) => boards.counts.clone(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::ByShape(boards) => boards.bytes(),
            Self::ByRing(boards) => 24 * (boards.rings.len() * boards.counts.len()) as u64,
        }
    }

    #[inline]
    pub(super) fn rank(&self, board: &[u64; 2]) -> u64 {
        match self {
            Self::ByShape(boards) => boards.rank(board),
            Self::ByRing(boards) => boards.rank(*board),
        }
    }

    #[inline]
    pub(super) fn unrank(&self, number: u64) -> Option<[u64; 2]> {
        match self {
            Self::ByShape(boards) => boards.unrank(number),
            Self::ByRing(boards) => boards.unrank(number),
        }
    }
}

/// For a board whose shapes are too many to list. It is turned until the ring around its centre is least,
/// and the other cells are numbered as they then lie.
pub(super) struct RingFolded {
    symmetries: Vec<Symmetry>,
    ring: u64,
    rest: u64,
    /// The least images of what the ring can hold, ascending.
    rings: Vec<[u64; 2]>,
    /// One for each count of marks and each of the rings.
    runs: Runs,
    counts: Vec<u64>,
}

/// The bits of a set that are in a mask, moved together.
fn gathered(set: u64, mask: u64) -> u64 {
    cells(mask).zip(0..).map(|(from, to)| (set >> from & 1) << to).sum()
}

fn scattered(bits: u64, mask: u64) -> u64 {
    cells(mask).zip(0..).map(|(to, from)| (bits >> from & 1) << to).sum()
}

impl RingFolded {
    fn new(grid: Grid) -> Self {
        let (centre, symmetries) = (grid.width() / 2, grid.symmetries());
        let ring = grid.select(|column, row| column.abs_diff(centre).max(row.abs_diff(centre)) == 1);
        let contents = (0..1 << 16).map(|bits| [bits >> 8, bits].map(|own| scattered(own, ring)));
        let is_least = |held: &[u64; 2]| {
            held[0] & held[1] == 0 && symmetries.iter().all(|one| one.apply_both(*held) >= *held)
        };
        let (rings, rest): (Vec<[u64; 2]>, u64) = (contents.filter(is_least).collect(), grid.all() & !ring);
        let length = |marks: u32, held: &[u64; 2]| {
            let others = marks.checked_sub((held[0] | held[1]).count_ones());
            others.map_or(0, |others| Subsets::new(rest.count_ones(), others).count() << others)
        };
        let tiers = || (0..=grid.area()).map(|marks| rings.iter().map(move |held| length(marks, held)));
        let (runs, counts) = (Runs::new(tiers().flatten()), tiers().map(Iterator::sum).collect());
        Self { symmetries, ring, rest, rings, runs, counts }
    }

    fn rank(&self, board: [u64; 2]) -> u64 {
        let images = self.symmetries.iter().map(|symmetry| symmetry.apply_both(board));
        let board = images.min_by_key(|image| (image.map(|set| set & self.ring), *image)).unwrap_or(board);
        let (marked, held) = (board[0] | board[1], board.map(|set| set & self.ring));
        let run =
            marked.count_ones() as usize * self.rings.len() + self.rings.partition_point(|ring| *ring < held);
        let others = (marked & self.rest).count_ones();
        let shape = Subsets::new(self.rest.count_ones(), others).rank(&gathered(marked, self.rest));
        self.runs.rank(&(run, shape << others | gathered(board[0], marked & self.rest)))
    }

    fn unrank(&self, number: u64) -> Option<[u64; 2]> {
        let (run, within) = self.runs.unrank(number)?;
        let held = self.rings[run % self.rings.len()];
        let others = (run / self.rings.len()) as u32 - (held[0] | held[1]).count_ones();
        let shape =
            scattered(Subsets::new(self.rest.count_ones(), others).unrank(within >> others)?, self.rest);
        let first = scattered(within, shape);
        Some([held[0] | first, held[1] | shape ^ first]).filter(|&board| self.rank(board) == number)
    }
}
