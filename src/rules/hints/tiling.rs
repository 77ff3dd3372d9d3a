//! Games in which players lay tiles until one has no room, such as Domineering and Cram.
//!
//! A cell that no tile fits on counts as filled. Places that the opponent can never touch are moves in
//! hand, and a player with more of those than the opponent could ever make has won.

use std::ops::ControlFlow;

use super::{EMPTY, Filling, Packer, canonical, cells_holding, fillings};
use crate::game::capability::{ProofHints, Step, ValueBounds};
use crate::game::{Player, Value};
use crate::kit::cells;
use crate::rules::packing::State;
use crate::rules::run::Machine;

/// A tile, moved down so that its lowest cell is cell 0, and the cells that this may lie on.
struct Shape {
    cells: u64,
    anchors: u64,
}

impl Shape {
    #[inline(always)]
    fn anchors_within(&self, room: u64) -> u64 {
        cells(self.cells).fold(self.anchors, |anchors, offset| anchors & room >> offset)
    }
}

/// One player's tiles.
struct Tiles(Vec<Shape>);

impl Tiles {
    fn new(fillings: &[Filling]) -> Self {
        let mut shapes: Vec<Shape> = Vec::new();
        for filling in fillings {
            let anchor = filling.cells.trailing_zeros();
            match shapes.iter_mut().find(|shape| shape.cells == filling.cells >> anchor) {
                Some(shape) => shape.anchors |= 1 << anchor,
                None => shapes.push(Shape { cells: filling.cells >> anchor, anchors: 1 << anchor }),
            }
        }
        Self(shapes)
    }

    /// The cells of `room` that some tile within it covers.
    #[inline(always)]
    fn usable(&self, room: u64) -> u64 {
        self.0.iter().fold(0, |usable, shape| {
            let anchors = shape.anchors_within(room);
            cells(shape.cells).fold(usable, |usable, offset| usable | anchors << offset)
        })
    }

    /// How many fit in `room` together, if each is laid as low as it goes.
    #[inline(always)]
    fn packed(&self, mut room: u64) -> u32 {
        let mut count = 0;
        for shape in &self.0 {
            for tile in cells(shape.anchors_within(room)).map(|anchor| shape.cells << anchor) {
                let fits = tile & !room == 0;
                room &= !(tile * u64::from(fits));
                count += u32::from(fits);
            }
        }
        count
    }

    /// No more than this many fit in the `usable` cells together.
    #[inline(always)]
    fn at_most(&self, usable: u64) -> u32 {
        match &self.0[..] {
            // Dominoes of one direction lie along paths, where laying them in order is best.
            [shape] if shape.cells.count_ones() == 2 => self.packed(usable),
            shapes => {
                usable.count_ones() / shapes.iter().map(|shape| shape.cells.count_ones()).min().unwrap_or(1)
            }
        }
    }
}

pub(in crate::rules) struct Tiling<const W: usize> {
    tiles: [Tiles; 2],
    /// Every cell that a tile can cover.
    field: u64,
    packer: Packer<W>,
}

/// A position. Each pair is for the mover and then the opponent.
#[derive(Clone)]
pub(in crate::rules) struct Room {
    usable: [u64; 2],
    in_hand: [u32; 2],
    at_most: [u32; 2],
    mover: Player,
}

impl<const W: usize> Tiling<W> {
    pub(in crate::rules) fn of(machine: &Machine<W>) -> Option<Self> {
        let ground = &machine.ground;
        let fillings = fillings(ground).filter(|_| ground.ends.iter().all(Vec::is_empty))?;
        let field = fillings.iter().flatten().fold(0, |field, filling| field | filling.cells);
        // Which piece fills a cell makes no difference, so any that it can hold will do.
        let filler = |cell: u32| ground.formulas.range(cell as _).ilog2() as u8;
        Some(Self {
            tiles: fillings.each_ref().map(|own| Tiles::new(own)),
            field,
            packer: Packer::new(machine, filler),
        })
    }

    #[inline(always)]
    fn room(&self, empty: u64, mover: Player) -> Room {
        let [own, other] = [mover, mover.opponent()].map(|player| &self.tiles[player.index()]);
        let usable = [own.usable(empty), other.usable(empty)];
        Room {
            usable,
            in_hand: [own.packed(usable[0] & !usable[1]), other.packed(usable[1] & !usable[0])],
            at_most: [own.at_most(usable[0]), other.at_most(usable[1])],
            mover,
        }
    }
}

impl<const W: usize> ProofHints<State<W>> for (&Tiling<W>, &Machine<W>) {
    type Node = Room;
    type Key = State<W>;

    fn node(&self, state: &State<W>) -> Room {
        self.0.room(cells_holding(self.1, state, EMPTY), self.1.packing.mover(state))
    }

    #[inline]
    fn bounds(&self, room: &Room) -> ValueBounds {
        let (in_hand, at_most) = (room.in_hand, room.at_most);
        // A player lasts at least as long as the moves in hand do.
        let (quickest_win, quickest_loss) = (Value::Win(2 * in_hand[1] + 1), Value::Loss(2 * in_hand[0]));
        if in_hand[0] > at_most[1] {
            ValueBounds { least: Value::Win(2 * at_most[1] + 1), most: quickest_win }
        } else if in_hand[1] >= at_most[0] {
            ValueBounds { least: quickest_loss, most: Value::Loss(2 * at_most[0]) }
        } else {
            ValueBounds { least: quickest_loss, most: quickest_win }
        }
    }

    #[inline]
    fn steps(&self, room: &Room, mut visit: impl FnMut(Step<Room>) -> ControlFlow<()>) {
        let empty = room.usable[0] | room.usable[1];
        let _ = self.0.tiles[room.mover.index()].0.iter().try_for_each(|shape| {
            cells(shape.anchors_within(empty)).try_for_each(|anchor| {
                let next = self.0.room(empty & !(shape.cells << anchor), room.mover.opponent());
                visit(if next.usable[0] == 0 { Step::Settled(Value::Win(1)) } else { Step::to(next) })
            })
        });
    }

    #[inline]
    fn key(&self, room: &Room) -> State<W> {
        canonical(self.1, self.0.packer.pack(self.0.field & !(room.usable[0] | room.usable[1])), room.mover)
    }

    /// Moves in hand and moves to be had, and among equals the smaller board.
    #[inline]
    fn promise(&self, room: &Room) -> i32 {
        let worth = |side: usize| {
            (8 * (room.in_hand[side] + room.at_most[side]) + room.usable[side].count_ones()) as i32
        };
        2 * (worth(0) - worth(1)) + room.usable[0].count_ones() as i32
    }
}
