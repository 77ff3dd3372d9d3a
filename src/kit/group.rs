//! Permutation groups on a board's cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Grid, Symmetry};
use crate::error::{Error, Result};
use crate::text::grouped;

/// All the symmetries of a board of up to 64 cells, whatever its shape. It is cheap to clone.
///
/// ```
/// use retrograde::kit::Group;
///
/// // Six cells in a ring, which may be turned and turned over.
/// let ring = Group::generated_by(6, [[1, 2, 3, 4, 5, 0], [5, 4, 3, 2, 1, 0]])?;
/// assert_eq!(ring.symmetries().len(), 12);
/// assert_eq!(ring.least([0b100000, 0b010000]), [0b000001, 0b000010]);
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Group {
    area: u32,
    symmetries: Arc<[Symmetry]>,
    /// By symmetry: the place of the one that undoes it.
    inverses: Arc<[usize]>,
}

impl Group {
    /// The most symmetries that a group may have, which is every order of seven things.
    /// Each takes 2 KiB for every eight cells.
    pub const LARGEST_ORDER: usize = 5_040;

    /// The group of all combinations of some permutations, each of which lists where cells 0, 1, 2… go.
    ///
    /// It fails if one is no permutation of the `area` cells, or past [`Group::LARGEST_ORDER`].
    pub fn generated_by(area: u32, generators: impl IntoIterator<Item: AsRef<[u32]>>) -> Result<Self> {
        if !(1..=64).contains(&area) {
            return Err(Error::Invalid(format!("a group acts on 1 to 64 cells, not {area}")));
        }
        let (identity, generators) = (Vec::from_iter(0..area), Vec::from_iter(generators));
        let is_permutation = |images: &[u32]| {
            images.len() == identity.len() && identity.iter().all(|cell| images.contains(cell))
        };
        if let Some(wrong) = generators.iter().map(AsRef::as_ref).find(|images| !is_permutation(images)) {
            return Err(Error::Invalid(format!(
                "{wrong:?} is no permutation of {area} cells: it must list each of 0 to {} once",
                area - 1
            )));
        }
        let (mut places, mut members) = (HashMap::from([(identity.clone(), 0)]), vec![identity]);
        let mut done = 0;
        while let Some(member) = members.get(done).cloned() {
            for generator in &generators {
                let product: Vec<u32> =
                    member.iter().map(|&cell| generator.as_ref()[cell as usize]).collect();
                places.entry(product.clone()).or_insert_with(|| {
                    members.push(product);
                    members.len() - 1
                });
            }
            if members.len() > Self::LARGEST_ORDER {
                let most = grouped(Self::LARGEST_ORDER);
                return Err(Error::TooLarge(format!(
                    "the group has over {most} symmetries, which is the limit"
                )));
            }
            done += 1;
        }
        let inverse = |images: &Vec<u32>| {
            let mut sources = images.clone();
            (0..).zip(images).for_each(|(cell, &image)| sources[image as usize] = cell);
            places[&sources]
        };
        let symmetry = |images: &Vec<u32>| Symmetry::new(area, |cell| images[cell as usize]);
        Ok(Self {
            area,
            symmetries: members.iter().map(symmetry).collect(),
            inverses: members.iter().map(inverse).collect(),
        })
    }

    /// The number of cells.
    pub fn area(&self) -> u32 {
        self.area
    }

    /// Every symmetry, for [`Game::symmetries`](crate::Game::symmetries). The first leaves the board as it is.
    #[inline]
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// The least image of both players' cells, for [`Game::canonical`](crate::Game::canonical).
    #[inline]
    pub fn least(&self, board: [u64; 2]) -> [u64; 2] {
        self.symmetries.iter().map(|symmetry| symmetry.apply_both(board)).fold(board, Ord::min)
    }

    pub(super) fn inverse(&self, place: usize) -> usize {
        self.inverses[place]
    }
}

impl Grid {
    /// The group of [`Grid::symmetries`], without repeats.
    pub fn group(self) -> Group {
        let images = |symmetry: Symmetry| {
            Vec::from_iter((0..self.area()).map(|cell| symmetry.apply(1 << cell).trailing_zeros()))
        };
        Group::generated_by(self.area(), self.symmetries().into_iter().map(images))
            .expect("a grid has at most eight symmetries")
    }
}
