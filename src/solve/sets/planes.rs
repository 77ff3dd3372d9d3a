//! What is known of a tier, as *planes* of one bit for each position.
//!
//! A plane is kept in the depot, cut into *bands* of rows, which are dealt out to the ranks in turn.
//! Only the planes that the ply in hand looks at are unpacked, and those on every rank.

use std::ops::Range;
use std::sync::Arc;

use super::packed::{pack, strips};
use super::sparse::{STRIP, SparseRows};
use crate::error::Result;
use crate::kit::bit_sets::instructions;
use crate::runtime::bytes::{Bytes, put_piece};
use crate::runtime::depot::Depot;
use crate::runtime::parallel;
use crate::runtime::ranks::garbled;

/// Strips in a band.
pub(super) const BAND: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// The live positions that are not won in 1.
    Unwon,
    /// By remoteness, which is from 2 for wins and from 1 for losses.
    Wins(usize),
    Losses(usize),
}

/// The note that says how many remotenesses a tier has planes for.
const LEVELS: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub(super) struct Planes<'a> {
    pub(super) tier: usize,
    pub(super) rows: usize,
    /// Words in a row.
    pub(super) width: usize,
    pub(super) depot: &'a Depot,
}

impl Planes<'_> {
    pub(super) fn strips(self) -> usize {
        self.rows.div_ceil(STRIP)
    }

    pub(super) fn own_bands(self) -> Vec<usize> {
        let ranks = &self.depot.job().ranks;
        (ranks.own..self.strips().div_ceil(BAND)).step_by(ranks.count).collect()
    }

    fn label(plane: Plane, band: usize) -> u64 {
        let number = match plane {
            Plane::Unwon => 0,
            Plane::Wins(plies) => 2 * plies + 1,
            Plane::Losses(plies) => 2 * plies + 2,
        };
        (number as u64) << 40 | band as u64
    }

    /// Keeps a band of a plane, and gives it back packed unless it is empty.
    pub(super) fn keep(
        self,
        plane: Plane,
        band: usize,
        strips: &[SparseRows],
    ) -> Result<Option<Arc<Vec<u8>>>> {
        let Some(packed) = pack(strips.iter(), self.width).map(Arc::new) else { return Ok(None) };
        self.depot.keep(self.tier, Self::label(plane, band), packed.clone()).map(|()| Some(packed))
    }

    pub(super) fn keep_levels(self, levels: usize) -> Result<()> {
        self.depot.keep(self.tier, LEVELS, Arc::new((levels as u16).to_le_bytes().to_vec()))
    }

    pub(super) fn levels(self) -> Result<usize> {
        let note = self.depot.recall(self.tier, LEVELS)?.and_then(|note| note[..].try_into().ok());
        note.map(|bytes| u16::from_le_bytes(bytes).into()).ok_or_else(|| self.depot.damaged())
    }

    /// Applies every rank's bands of a plane to their parts of a list by strip. Collective.
    fn apply<T: Send>(
        self,
        plane: Plane,
        list: &mut [T],
        apply: &(dyn Fn(&mut [T], &[u8]) + Sync),
    ) -> Result<()> {
        /// Each rank's bands in one exchange.
        const AT_ONCE: usize = 16;
        let ranks = &self.depot.job().ranks;
        let recall = |band: usize| self.depot.recall(self.tier, Self::label(plane, band));
        if ranks.is_alone() {
            return parallel::each_mut(list, BAND, &|first, part| {
                recall(first / BAND).map(|packed| packed.iter().for_each(|packed| apply(part, packed)))
            });
        }
        let bands = AT_ONCE * ranks.count;
        for (first, list) in (0..).step_by(bands).zip(list.chunks_mut(bands * BAND)) {
            let mut parcel = Vec::new();
            for packed in
                parallel::map(AT_ONCE, 1, &|run| recall(first + run.start * ranks.count + ranks.own))?
            {
                put_piece(&mut parcel, packed.as_deref().map_or(&[], Vec::as_slice));
            }
            let parcels = ranks.gather_bytes(parcel)?;
            let pieces: Option<Vec<_>> = parcels.iter().map(|parcel| Bytes(parcel).pieces()).collect();
            let pieces = pieces.ok_or_else(garbled)?;
            parallel::each_mut(list, BAND, &|first, part| {
                let band = first / BAND;
                pieces[band % ranks.count]
                    .get(band / ranks.count)
                    .map(|packed| apply(part, packed))
                    .ok_or_else(garbled)
            })?;
        }
        Ok(())
    }

    fn unpack(self, plane: Plane, list: &mut [SparseRows]) -> Result<()> {
        self.apply(plane, list, &|part, packed| {
            instructions().dispatch(
                #[inline(always)]
                || {
                    for (rows, strip) in part.iter_mut().zip(strips(packed)) {
                        *rows = strip.unpack(self.width);
                    }
                },
            );
        })
    }
}

/// A tier and those that it moves into, unpacked as they stand at one remoteness.
/// The lists are by strip, and hold the tiers one after another.
pub(super) struct Unpacked {
    /// The live positions that are not won at that remoteness or less.
    pub(super) unwon: Vec<SparseRows>,
    /// The positions that are lost at it.
    pub(super) losses: Vec<SparseRows>,
    /// The rows that have a loss at it, and those that have a win. Most rows have neither, and this is all that is read of them.
    pub(super) news: Vec<[u64; 2]>,
}

/// Each tier with its places in the lists of [`Unpacked`].
pub(super) fn laid_out<'a>(tiers: &[Planes<'a>]) -> impl Iterator<Item = (Planes<'a>, Range<usize>)> {
    tiers.iter().scan(0, |end, &tier| {
        *end += tier.strips();
        Some((tier, *end - tier.strips()..*end))
    })
}

impl Unpacked {
    /// At remoteness 1. Collective.
    pub(super) fn new(tiers: &[Planes]) -> Result<Self> {
        let count = tiers.iter().map(|tier| tier.strips()).sum();
        let [mut unwon, mut losses] =
            [(); 2].map(|()| Vec::from_iter((0..count).map(|_| SparseRows::default())));
        for (tier, places) in laid_out(tiers) {
            tier.unpack(Plane::Unwon, &mut unwon[places.clone()])?;
            tier.unpack(Plane::Losses(1), &mut losses[places])?;
        }
        // The wins in 1 are in no plane, so any row may have some.
        Ok(Self { news: losses.iter().map(|rows| [rows.present, u64::MAX]).collect(), unwon, losses })
    }

    /// Goes on to the next remoteness. `levels` is, by tier, the least remoteness that it has no planes for. Collective.
    pub(super) fn advance(&mut self, tiers: &[Planes], levels: &[usize], plies: usize) -> Result<()> {
        self.losses.fill_with(SparseRows::default);
        self.news.fill([0; 2]);
        for ((tier, places), _) in laid_out(tiers).zip(levels).filter(|&(_, &levels)| plies < levels) {
            let mut pairs: Vec<_> =
                self.unwon[places.clone()].iter_mut().zip(&mut self.news[places.clone()]).collect();
            tier.apply(Plane::Wins(plies), &mut pairs, &|part, packed| {
                instructions().dispatch(
                    #[inline(always)]
                    || {
                        for ((unwon, [_, won_rows]), wins) in part.iter_mut().zip(strips(packed)) {
                            *won_rows = wins.present;
                            wins.flip_in(unwon, tier.width);
                        }
                    },
                );
            })?;
            tier.unpack(Plane::Losses(plies), &mut self.losses[places])?;
        }
        self.news.iter_mut().zip(&self.losses).for_each(|([lost_rows, _], rows)| *lost_rows = rows.present);
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        self.unwon.iter().chain(&self.losses).map(SparseRows::bytes).sum()
    }
}
