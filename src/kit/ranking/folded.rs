//! Two-player boards, with one number for all of a board's images under a group.
//!
//! A board is turned so that one set of its cells, its shape, is least. It is numbered by the shape
//! and then by the rest. A shape that is itself symmetric leaves gaps.

use super::subsets::{close_gaps, open_gaps};
use super::{Below, Placements, Ranking, Runs, Subsets};
use crate::kit::{Grid, Group, cells};

/// The least images of a family of sets, and how to turn each set into its own.
#[derive(Debug, Clone)]
struct Shapes {
    group: Group,
    /// From the smallest to the largest.
    list: Vec<u64>,
    /// For each set, by its number in the family, from the highest bits down: its shape's place in `list`,
    /// a symmetry that gives the shape, and one bit for whether the shape is symmetric.
    turnings: Vec<u32>,
    place_shift: u32,
    /// Shape after shape, the symmetries that leave it as it is, but for the identity; and where each shape's begin.
    stabilisers: Vec<u16>,
    stabiliser_starts: Vec<u32>,
}

impl Shapes {
    const MOST_SETS: u64 = 1 << 24;

    fn new(group: &Group, family: &impl Ranking<Item = u64>) -> Self {
        const TOO_MANY: &str = "the board has too many shapes to fold by table";
        assert!(family.count() <= Self::MOST_SETS, "{TOO_MANY}");
        let symmetries = group.symmetries();
        let is_least = |&set: &u64| symmetries.iter().all(|symmetry| symmetry.apply(set) >= set);
        let sets = (0..family.count()).filter_map(|number| family.unrank(number));
        let mut list: Vec<u64> = sets.filter(is_least).collect();
        list.sort_by_key(|shape| shape.count_ones());
        let place_shift = symmetries.len().next_power_of_two().ilog2() + 1;
        assert!((list.len() as u64) << place_shift <= 1 << u32::BITS, "{TOO_MANY}");
        let mut turnings = vec![0; family.count() as usize];
        let (mut stabilisers, mut stabiliser_starts) = (Vec::new(), vec![0]);
        for (place, &shape) in (0..).zip(&list) {
            let (images, before) =
                (symmetries.iter().map(|symmetry| symmetry.apply(shape)), stabilisers.len());
            stabilisers.extend(
                (0..).zip(images.clone()).skip(1).filter(|&(_, set)| set == shape).map(|(own, _)| own),
            );
            stabiliser_starts.push(stabilisers.len() as u32);
            for (symmetry, set) in images.enumerate() {
                turnings[family.rank(&set) as usize] = place << place_shift
                    | (group.inverse(symmetry) as u32) << 1
                    | u32::from(stabilisers.len() > before);
            }
        }
        Self { group: group.clone(), list, turnings, place_shift, stabilisers, stabiliser_starts }
    }

    /// The place of the shape of the set with this number, and the least image of `rest` that goes with it.
    #[inline]
    fn turn(&self, number: u64, rest: u64) -> (usize, u64) {
        let (turning, symmetries) = (self.turnings[number as usize] as usize, self.group.symmetries());
        let place = turning >> self.place_shift;
        let rest = symmetries[(turning - (place << self.place_shift)) >> 1].apply(rest);
        if turning & 1 == 0 {
            return (place, rest);
        }
        let own = &self.stabilisers
            [self.stabiliser_starts[place] as usize..self.stabiliser_starts[place + 1] as usize];
        (
            place,
            own.iter().map(|&symmetry| symmetries[usize::from(symmetry)].apply(rest)).fold(rest, u64::min),
        )
    }

    fn bytes(&self) -> usize {
        12 * self.list.len() + size_of_val(&self.turnings[..]) + size_of_val(&self.stabilisers[..])
    }
}

/// Every way to hold some cells of a small board, up to symmetry, in order of how many are held.
///
/// ```
/// use retrograde::kit::Group;
/// use retrograde::kit::ranking::{FoldedBoards, Ranking};
///
/// // Five cells in a ring that may be turned.
/// let necklaces = FoldedBoards::by_group(&Group::generated_by(5, [[1, 2, 3, 4, 0]])?);
/// assert_eq!(necklaces.rank(&[0b00001, 0b00010]), necklaces.rank(&[0b10000, 0b00001]));
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct FoldedBoards {
    /// Of the cells that either player holds.
    shapes: Shapes,
    runs: Runs,
    /// At `256 * mask + byte`: the bits of the byte that are in the mask, moved together.
    gathered: Vec<u8>,
}

impl FoldedBoards {
    /// The most cells that the board may have. The tables take 4 bytes for each set of cells.
    pub const LARGEST_AREA: u32 = Shapes::MOST_SETS.ilog2();

    /// The boards of a grid.
    ///
    /// # Panics
    /// If it has more than [`FoldedBoards::LARGEST_AREA`] cells.
    pub fn new(grid: Grid) -> Self {
        Self::by_group(&grid.group())
    }

    /// The boards on a group's cells.
    ///
    /// # Panics
    /// If there are more than [`FoldedBoards::LARGEST_AREA`] cells, or if the sets of cells, folded, times
    /// the group's order pass 2^30, which takes a large group that moves few cells.
    pub fn by_group(group: &Group) -> Self {
        let shapes = Shapes::new(group, &Below(2u64.saturating_pow(group.area())));
        let gather =
            |entry: u64| cells(entry >> 8).zip(0..).map(|(from, to)| (entry as u8 >> from & 1) << to).sum();
        let runs = Runs::new(shapes.list.iter().map(|shape| 1 << shape.count_ones()));
        Self { shapes, runs, gathered: (0..1 << 16).map(gather).collect() }
    }

    /// How many numbers the boards with 0, 1, 2… held cells take. In a game in which no cell is
    /// ever emptied, these are the [`Game::index_tiers`](crate::Game::index_tiers).
    pub fn counts(&self) -> Vec<u64> {
        let levels = self.shapes.list.chunk_by(|one, other| one.count_ones() == other.count_ones());
        levels.map(|level| (level.len() as u64) << level[0].count_ones()).collect()
    }

    /// About how much memory the tables take.
    pub fn bytes(&self) -> u64 {
        // The runs take as much for each shape as the list of shapes does.
        (self.shapes.bytes() + 12 * self.shapes.list.len() + self.gathered.len()) as u64
    }

    #[inline]
    fn gather(&self, mut set: u64, mut shape: u64) -> u64 {
        let (mut number, mut weight) = (0, 1);
        while shape != 0 {
            let row = &self.gathered[256 * usize::from(shape as u8)..][..256];
            number += weight * u64::from(row[usize::from(set as u8)]);
            weight *= u64::from(row[255]) + 1;
            (set, shape) = (set >> 8, shape >> 8);
        }
        number
    }
}

impl Ranking for FoldedBoards {
    type Item = [u64; 2];

    fn count(&self) -> u64 {
        self.runs.count()
    }

    #[inline]
    fn rank(&self, &[first, second]: &[u64; 2]) -> u64 {
        let (place, first) = self.shapes.turn(first | second, first);
        self.runs.rank(&(place, self.gather(first, self.shapes.list[place])))
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<[u64; 2]> {
        let (place, owners) = self.runs.unrank(number)?;
        let shape = self.shapes.list[place];
        let first = cells(shape).zip(0..).fold(0, |set, (cell, bit)| set | (owners >> bit & 1) << cell);
        (self.shapes.turn(shape, first).1 == first).then_some([first, shape ^ first])
    }
}

/// [`Placements`], up to symmetry.
///
/// ```
/// # use retrograde::kit::ranking::*;
/// # use retrograde::kit::Grid;
/// let boards = FoldedPlacements::new(Grid::new(3, 3), [1, 1]);
/// let (centre, corner, opposite_corner) = (1 << 4, 1 << 0, 1 << 8);
/// assert_eq!(boards.rank(&[centre, corner]), boards.rank(&[centre, opposite_corner]));
/// ```
#[derive(Debug, Clone)]
pub struct FoldedPlacements {
    /// Of the first player's cells.
    shapes: Shapes,
    unfolded: Placements,
}

impl FoldedPlacements {
    /// The boards of a grid with this many pieces of each player.
    ///
    /// # Panics
    /// If the first player's pieces can stand in more than 2^24 ways. Each takes 4 bytes.
    pub fn new(grid: Grid, pieces: [u32; 2]) -> Self {
        Self::by_group(&grid.group(), pieces)
    }

    /// The boards on a group's cells with this many pieces of each player.
    ///
    /// # Panics
    /// If the first player's pieces can stand in more than 2^24 ways, or if those ways, folded, times the
    /// group's order pass 2^30.
    pub fn by_group(group: &Group, pieces: [u32; 2]) -> Self {
        let shapes = Shapes::new(group, &Subsets::new(group.area(), pieces[0]));
        Self { shapes, unfolded: Placements::new(group.area(), pieces) }
    }
}

impl Ranking for FoldedPlacements {
    type Item = [u64; 2];

    fn count(&self) -> u64 {
        (Below(self.shapes.list.len() as u64), self.unfolded.sets.1).count()
    }

    #[inline]
    fn rank(&self, &[first, second]: &[u64; 2]) -> u64 {
        let (firsts, seconds) = &self.unfolded.sets;
        let (place, second) = self.shapes.turn(firsts.rank(&first), second);
        place as u64 * seconds.count() + seconds.rank(&close_gaps(second, self.shapes.list[place]))
    }

    #[inline]
    fn unrank(&self, number: u64) -> Option<[u64; 2]> {
        let (firsts, seconds) = &self.unfolded.sets;
        let first = *self.shapes.list.get(number.checked_div(seconds.count())? as usize)?;
        let second = open_gaps(seconds.unrank(number % seconds.count())?, first);
        (self.shapes.turn(firsts.rank(&first), second).1 == second).then_some([first, second])
    }
}
