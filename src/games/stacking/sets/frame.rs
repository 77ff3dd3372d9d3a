//! What a row's upper layers fix for all its positions: the tops, and the upper pieces' moves.

use super::row_bits::{MINE, RowBits, THEIRS};
use crate::games::stacking::geometry::Geometry;
use crate::games::stacking::index::{Index, Upper};
use crate::games::stacking::rules::{Drop, Uncover};
use crate::kit::bit_sets::bits;

/// The cells on which the upper layers show the mover, and the opponent.
pub(super) type Tops = [u64; 2];

/// In which positions a move of an upper piece is legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    Always,
    /// Where lifting the piece off this cell uncovers no line. It leaves the given side on top there, if any.
    Lift(u8, Option<u8>),
    /// Where `drop=guarded` lets a piece enter on this cell.
    Drop(u8),
}

/// A move of an upper piece.
pub(super) struct UpperMove {
    /// The upper layers after it, from the opponent's side.
    pub(super) upper: Upper,
    /// The tops after it, from the mover's side.
    pub(super) tops: Tops,
    pub(super) guard: Guard,
    /// The cell that it lands on, and the one that it leaves, unless it enters.
    pub(super) to: u8,
    pub(super) from: Option<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) tops: Tops,
    /// The cells with no upper piece.
    pub(super) open: u64,
    /// The most smallest pieces that each side may have on the board.
    pub(super) allowance: [usize; 2],
}

/// The rules, as operations on whole rows.
pub(super) struct RowRules<'a> {
    pub(super) index: &'a Index,
    pub(super) geometry: &'a Geometry,
    pub(super) bits: RowBits<'a>,
    /// A row of ones.
    pub(super) every: Vec<u64>,
}

impl<'a> RowRules<'a> {
    pub(super) fn new(index: &'a Index, geometry: &'a Geometry) -> Self {
        let bits = RowBits::new(&index.rules, &index.shelves.states, &index.layer);
        Self { index, geometry, every: vec![u64::MAX; bits.width], bits }
    }

    /// Some rows of scratch space.
    pub(super) fn rows<const COUNT: usize>(&self) -> [Vec<u64>; COUNT] {
        std::array::from_fn(|_| vec![0; self.bits.width])
    }

    #[inline(always)]
    fn tops(&self, layers: &[u32]) -> Tops {
        layers.iter().rev().fold([0, 0], |[mine, theirs], &state| {
            let over = self.index.layer.cells(state);
            [mine & !over[THEIRS] | over[MINE], theirs & !over[MINE] | over[THEIRS]]
        })
    }

    #[inline(always)]
    pub(super) fn frame(&self, upper: &Upper) -> Frame {
        let layers = &upper[..self.index.upper_layers()];
        let tops = self.tops(layers);
        let allowance = [MINE, THEIRS].map(|side| {
            self.index.rules.allowance(layers.last().map(|&state| self.index.layer.counts(state)[side]))
        });
        Frame { tops, open: self.geometry.all & !(tops[MINE] | tops[THEIRS]), allowance }
    }

    /// The upper layers from the opponent's side, which is where a smallest piece's move leads.
    #[inline(always)]
    pub(super) fn exchanged(&self, upper: &Upper) -> Upper {
        upper.map(|state| self.index.layer.exchanged(state))
    }

    /// The upper layers, from the opponent's side, once a lift has taken its piece off the board.
    pub(super) fn after_lift(&self, upper: &Upper, lift: Guard) -> Upper {
        let (layer, mut after) = (&self.index.layer, self.exchanged(upper));
        let Guard::Lift(from, _) = lift else { return after };
        let mut layers = upper.iter().map(|&state| layer.cells(state)).enumerate();
        if let Some((depth, [mine, theirs])) = layers.find(|(_, [mine, _])| mine >> from & 1 == 1) {
            after[depth] = layer.state([theirs, mine & !(1 << from)]);
        }
        after
    }

    /// Lists the upper pieces' moves. Those of one piece on the board are consecutive. The guards of all
    /// lifts that could lose go to `lifts`, even for a piece that has nowhere to land.
    #[inline(always)]
    pub(super) fn upper_moves(
        &self,
        upper: &Upper,
        frame: &Frame,
        moves: &mut Vec<UpperMove>,
        lifts: &mut Vec<Guard>,
    ) {
        let (rules, layer) = (&self.index.rules, &self.index.layer);
        let (layers, exchanged) = (&upper[..self.index.upper_layers()], self.exchanged(upper));
        let mut room = self.geometry.all;
        moves.clear();
        lifts.clear();
        for (depth, &state) in layers.iter().enumerate() {
            let [mine, theirs] = layer.cells(state);
            let uncovered = mine & room;
            room &= !(mine | theirs);
            let mut land = |left: u64, tops: Tops, to: usize, from: Option<u8>, guard: Guard| {
                let mut upper = exchanged;
                upper[depth] = layer.state([theirs, left | 1 << to]);
                moves.push(UpperMove {
                    upper,
                    tops: [tops[MINE] | 1 << to, tops[THEIRS] & !(1 << to)],
                    guard,
                    to: to as u8,
                    from,
                });
            };
            let larger = depth.checked_sub(1).map(|above| layer.counts(layers[above])[MINE]);
            if (mine.count_ones() as usize) < rules.allowance(larger) {
                match rules.drop {
                    Drop::Any => bits(room).for_each(|to| land(mine, frame.tops, to, None, Guard::Always)),
                    Drop::Guarded => bits(room & !frame.tops[MINE])
                        .for_each(|to| land(mine, frame.tops, to, None, Guard::Drop(to as u8))),
                }
            }
            let under = self.tops(&layers[depth + 1..]);
            for from in bits(uncovered) {
                let revealed = [MINE, THEIRS]
                    .into_iter()
                    .find(|&side| under[side] >> from & 1 == 1)
                    .map(|side| side as u8);
                let tops = lifted(frame.tops, from as u8, revealed);
                let could_lose = rules.uncover == Uncover::Instant
                    && self.geometry.holds_line(self.geometry.all & !tops[MINE]);
                let guard = if could_lose { Guard::Lift(from as u8, revealed) } else { Guard::Always };
                lifts.extend(could_lose.then_some(guard));
                bits(room).for_each(|to| land(mine & !(1 << from), tops, to, Some(from as u8), guard));
            }
        }
    }

    /// Whether the mover has a move with an upper piece, whatever the smallest layer holds.
    #[inline(always)]
    pub(super) fn has_sure_move(&self, upper: &Upper) -> bool {
        let (rules, mut room, mut larger) = (&self.index.rules, self.geometry.all, None);
        upper[..self.index.upper_layers()].iter().any(|&state| {
            let [mine, theirs] = self.index.layer.cells(state);
            let (has_piece, count) = (mine & room != 0, mine.count_ones() as usize);
            let may_enter = count < rules.allowance(larger.replace(count)) && rules.drop == Drop::Any;
            room &= !(mine | theirs);
            room != 0 && (has_piece || may_enter)
        })
    }
}

/// The tops once the mover's piece is off a cell.
#[inline(always)]
pub(super) fn lifted(mut tops: Tops, from: u8, revealed: Option<u8>) -> Tops {
    tops[MINE] &= !(1 << from);
    if let Some(side) = revealed {
        tops[usize::from(side) % 2] |= 1 << from;
    }
    tops
}
