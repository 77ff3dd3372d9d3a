//! What is known of a tier, as *planes* of one bit for each position.
//!
//! A plane is kept in the depot, cut into *bands* of rows, which are dealt out to the ranks in turn.
//! Only the planes that the ply in hand looks at are unpacked, and those on every rank.

use std::sync::Arc;

use super::packed::{pack, strips};
use super::rows::SparseRows;
use super::strip::{STRIP, Source};
use crate::error::Result;
use crate::runtime::bytes::{Bytes, put_piece};
use crate::runtime::depot::Depot;
use crate::runtime::parallel;
use crate::runtime::ranks::garbled;

/// Strips in a band.
pub(super) const BAND: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// The positions that are neither finished wins nor wins in 1 by a line.
    Unwon,
    /// By remoteness, without the finished positions that show a line and the wins in 1 by one.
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
            part.iter_mut().zip(strips(packed)).for_each(|(rows, strip)| *rows = strip.unpack(self.width));
        })
    }
}

/// A tier that moves lead into, unpacked as it stands at one remoteness.
pub(super) struct Unpacked<'a> {
    planes: Planes<'a>,
    /// By strip: the positions that are not won at that remoteness or less, and the rows with a win at it.
    unwon: Vec<(SparseRows, u64)>,
    losses: Vec<SparseRows>,
}

impl<'a> Unpacked<'a> {
    /// At remoteness 0. Collective.
    pub(super) fn new(planes: Planes<'a>) -> Result<Self> {
        let (mut unwon, mut losses) = (Vec::new(), Vec::new());
        unwon.resize_with(planes.strips(), Default::default);
        losses.resize_with(planes.strips(), Default::default);
        planes.apply(Plane::Unwon, &mut unwon, &|part: &mut [(SparseRows, u64)], packed| {
            part.iter_mut()
                .zip(strips(packed))
                .for_each(|((rows, _), strip)| *rows = strip.unpack(planes.width));
        })?;
        planes.unpack(Plane::Losses(0), &mut losses)?;
        Ok(Self { planes, unwon, losses })
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source { unwon: &self.unwon, losses: &self.losses }
    }

    /// Lets go of what only the last remoteness needed.
    pub(super) fn clear(&mut self) {
        self.unwon.iter_mut().for_each(|(_, won_rows)| *won_rows = 0);
        self.losses.fill_with(SparseRows::default);
    }

    /// Goes on to the next remoteness, once cleared. Collective.
    pub(super) fn advance(&mut self, plies: usize) -> Result<()> {
        let width = self.planes.width;
        self.planes.apply(Plane::Wins(plies), &mut self.unwon, &|part, packed| {
            for ((unwon, won_rows), wins) in part.iter_mut().zip(strips(packed)) {
                *won_rows = wins.present;
                wins.flip_in(unwon, width);
            }
        })?;
        self.planes.unpack(Plane::Losses(plies), &mut self.losses)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.unwon.iter().map(|(rows, _)| rows).chain(&self.losses).map(SparseRows::bytes).sum()
    }
}
