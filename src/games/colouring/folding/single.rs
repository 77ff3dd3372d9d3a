//! Folding one board at a time, on any host.

use super::super::graph::{above, members};
use super::super::packing::Bits;
use super::super::rules::{Board, Rules, Stroke};
use super::colours::Bulks;
use super::openings::for_each_stroke;
use super::{Endings, Folding, Openings};
use crate::kit::labelling::{Matrix, PerVertex};

/// The least key of a board's images.
pub struct Least<K> {
    pub key: K,
    /// How many recolourings give that key.
    pub recolourings: u32,
    /// How many automorphisms of the host leave the board as it is.
    pub automorphisms: u128,
}

/// A board on at most `N` vertices, in the form that labelling reads. Its successors share it.
pub struct Labeller<'a, const N: usize> {
    folding: &'a Folding,
    blank: &'a Matrix<N>,
    board: &'a Board,
    /// The board's strokes, end to end, and room for one more.
    strokes: [[Stroke; N]; N],
    /// The board's matrix under the recolouring last used, with the place of that recolouring.
    matrix: Matrix<N>,
    recolouring: Option<usize>,
}

impl<'a, const N: usize> Labeller<'a, N> {
    #[inline(always)]
    pub fn new(folding: &'a Folding, blank: &'a Matrix<N>, board: &'a Board) -> Self {
        let mut strokes = [[Stroke::default(); N]; N];
        let mut later = [[0; N]; 3];
        for (later, rows) in later.iter_mut().zip(&board.rows) {
            (0..N).for_each(|low| later[low] = rows[low] & above(low));
        }
        let mut count = 0;
        for_each_stroke(&later, |stroke| {
            strokes.as_flattened_mut()[count] = stroke;
            count += 1;
        });
        Self { folding, blank, board, strokes, matrix: blank.clone(), recolouring: None }
    }

    #[inline(always)]
    pub fn bulks(&self) -> Bulks {
        Bulks::of::<N>(self.board)
    }

    /// Visits the canonical key of each live successor.
    #[inline(always)]
    pub fn successors<K: Bits>(&mut self, rules: &Rules, visit: &mut dyn FnMut(K)) -> Endings {
        let (openings, bulks) = (Openings::<N>::of(rules, self.board), self.bulks());
        for_each_stroke(
            &openings.ends,
            #[inline(always)]
            |stroke| {
                let recolourings = self.folding.recolourings.chosen(bulks.after(self.board, stroke));
                visit(self.least(Some(stroke), recolourings).key);
            },
        );
        openings.endings
    }

    /// Folds the board, with one more stroke if given, under a set of recolourings.
    #[inline(always)]
    pub fn least<K: Bits>(&mut self, stroke: Option<Stroke>, recolourings: u32) -> Least<K> {
        let mut least = Least { key: K::default(), recolourings: 0, automorphisms: 1 };
        for recolouring in members(recolourings) {
            let (key, automorphisms) = self.key_under(recolouring, stroke);
            if least.recolourings == 0 || key < least.key {
                least = Least { key, recolourings: 1, automorphisms };
            } else if key == least.key {
                least.recolourings += 1;
            }
        }
        least
    }

    /// The key under one recolouring and the canonical relabelling, and the count of automorphisms.
    #[inline(always)]
    fn key_under<K: Bits>(&mut self, recolouring: usize, stroke: Option<Stroke>) -> (K, u128) {
        let Folding { packing, group, recolourings, .. } = self.folding;
        let (weights, colours) = (&recolourings.weights[recolouring], &recolourings.all[recolouring]);
        let (strokes, mut count) = (self.strokes.as_flattened_mut(), self.board.coloured as usize);
        if self.recolouring != Some(recolouring) {
            if self.recolouring.replace(recolouring).is_some() {
                self.matrix.clone_from(self.blank);
            }
            for &Stroke { edge, colour } in &strokes[..count] {
                self.matrix.add(edge, weights[usize::from(colour)]);
            }
        }
        let labelling = match stroke {
            None => self.matrix.label(),
            Some(stroke @ Stroke { edge, colour }) => {
                strokes[count] = stroke;
                count += 1;
                self.matrix.add(edge, weights[usize::from(colour)]);
                let labelling = self.matrix.label();
                self.matrix.add(edge, weights[usize::from(colour)].wrapping_neg());
                labelling
            }
        };
        let labels: PerVertex<N> = group.nearest(labelling.places);
        let mut key = K::default();
        for Stroke { edge: (low, high), colour } in &strokes[..count] {
            let label = |vertex: &u8| labels[usize::from(*vertex) % N] % N as u16;
            packing.put(&mut key, label(low), label(high), colours[usize::from(*colour)]);
        }
        (key, labelling.automorphisms)
    }
}
