//! Backtracking over permutations of cells that keep the colour of every pair.

use std::collections::BTreeMap;

use super::Symmetry;
use super::colours::Colours;
use super::proof::Prover;
use crate::rules::board::Slot;

/// Pairs compared, with a proof counted by its size. It is a count and not a time, so that every machine finds the same.
const MOST_EFFORT: u64 = 60_000_000;

pub(super) struct Search<'a> {
    prover: &'a Prover<'a>,
    colours: &'a Colours,
    /// The cells, each as closely tied to those before it as may be.
    pub(super) order: Vec<Slot>,
    effort: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(prover: &'a Prover<'a>, colours: &'a Colours) -> Self {
        // Each cell's colours to those already in the order, hashed. The next is one that few others resemble.
        let mut waiting: Vec<(Slot, u64)> =
            colours.cells().map(|cell| (cell, colours.profile(cell))).collect();
        let mut order = Vec::new();
        while !waiting.is_empty() {
            let mut alike: BTreeMap<u64, usize> = BTreeMap::new();
            waiting.iter().for_each(|&(_, ties)| *alike.entry(ties).or_default() += 1);
            let rarest = (0..waiting.len()).min_by_key(|&place| alike[&waiting[place].1]).unwrap_or(0);
            let (cell, _) = waiting.remove(rarest);
            waiting
                .iter_mut()
                .for_each(|(other, ties)| *ties = ties.rotate_left(7) ^ colours.pair(cell, *other));
            order.push(cell);
        }
        Self { prover, colours, order, effort: 0 }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.effort > MOST_EFFORT
    }

    pub(super) fn proves(&mut self, symmetry: &Symmetry) -> bool {
        self.effort += 60 * self.prover.size();
        !self.has_given_up() && self.prover.proves(symmetry)
    }

    /// A symmetry that treats pieces and players as `like` does, and sends the first cells of the order to `images`.
    /// `changed` are the colours under `like`.
    pub(super) fn completing(
        &mut self,
        like: &Symmetry,
        changed: &Colours,
        images: &[Slot],
    ) -> Option<Symmetry> {
        let fits = images.split_last().is_none_or(|(&last, earlier)| self.fits(changed, earlier, last));
        let mut is_taken = vec![false; self.order.len()];
        images.iter().for_each(|&image| is_taken[usize::from(image)] = true);
        fits.then(|| self.extend(like, changed, &mut images.to_vec(), &mut is_taken))?
    }

    fn fits(&mut self, changed: &Colours, images: &[Slot], image: Slot) -> bool {
        let cell = self.order[images.len()];
        let keeps_colour = |(&other, &others_image): (&Slot, &Slot)| {
            self.effort += 1;
            changed.pair(cell, other) == self.colours.pair(image, others_image)
        };
        changed.profile(cell) == self.colours.profile(image)
            && self.order.iter().zip(images).all(keeps_colour)
    }

    fn extend(
        &mut self,
        like: &Symmetry,
        changed: &Colours,
        images: &mut Vec<Slot>,
        is_taken: &mut [bool],
    ) -> Option<Symmetry> {
        if images.len() == self.order.len() {
            let mut symmetry = like.clone();
            self.order
                .iter()
                .zip(&*images)
                .for_each(|(&cell, &image)| symmetry.cells[usize::from(cell)] = image);
            return self.proves(&symmetry).then_some(symmetry);
        }
        self.effort += self.order.len() as u64;
        // A cell is first tried where it is, which gives the plainest symmetry.
        let cell = self.order[images.len()];
        for image in [cell].into_iter().chain(self.colours.cells().filter(|&other| other != cell)) {
            if !is_taken[usize::from(image)] && !self.has_given_up() && self.fits(changed, images, image) {
                is_taken[usize::from(image)] = true;
                images.push(image);
                if let Some(found) = self.extend(like, changed, images, is_taken) {
                    return Some(found);
                }
                images.pop();
                is_taken[usize::from(image)] = false;
            }
        }
        None
    }
}
