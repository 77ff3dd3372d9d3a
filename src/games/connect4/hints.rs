//! What shortens a proof: forced replies, Allis's follow-up strategy, and discs that no longer matter.
//!
//! Bits lie as in [`rules`](super::rules). A *threat* is an empty cell that would complete a player's line.

use std::ops::ControlFlow;

use super::rules::Discs;
use crate::Value;
use crate::game::capability::{ProofHints, Step, ValueBounds};

const MOST_COLUMNS: usize = 32;

/// `STRIDE` is the bits of a column where the compiler may know them, and otherwise 0.
#[derive(Clone, Copy)]
pub(super) struct Hints<const STRIDE: u32 = 0> {
    stride: u32,
    bottom: u64,
    rack: u64,
    /// The top row, and every second one below it.
    claimed: u64,
    width: usize,
    /// Each column's lowest bit, from the middle outward.
    columns: [u8; MOST_COLUMNS],
}

/// A position as its mover sees it.
#[derive(Clone, Copy)]
pub(super) struct Rack {
    own: u64,
    other: u64,
    own_threats: u64,
    other_threats: u64,
    /// The empty cells.
    left: u32,
    promise: i32,
}

impl Hints {
    pub(super) fn new(stride: u32, bottom: u64, columns: &[u32]) -> Self {
        let column = (1 << (stride - 1)) - 1;
        let claimed: u64 = (0..stride - 1).rev().step_by(2).map(|row| bottom << row).sum();
        let lowest = |place: usize| columns.get(place).map_or(0, |column| (column * stride) as u8);
        Self {
            stride,
            bottom,
            rack: bottom * column,
            claimed,
            width: columns.len(),
            columns: std::array::from_fn(lowest),
        }
    }

    pub(super) fn with_fixed_stride<const STRIDE: u32>(self) -> Option<Hints<STRIDE>> {
        let Self { stride, bottom, rack, claimed, width, columns } = self;
        (stride == STRIDE).then_some(Hints { stride, bottom, rack, claimed, width, columns })
    }
}

impl<const STRIDE: u32> Hints<STRIDE> {
    #[inline(always)]
    fn stride(&self) -> u32 {
        if STRIDE == 0 { self.stride } else { STRIDE }
    }

    /// The shift from one cell of a line to the next, in each direction.
    #[inline(always)]
    fn shifts(&self) -> [u32; 4] {
        [self.stride(), self.stride() - 1, self.stride() + 1, 1]
    }

    #[inline(always)]
    fn in_any_direction(&self, find: impl Fn(u32) -> u64) -> u64 {
        let [across, down, up, upright] = self.shifts();
        find(across) | find(down) | find(up) | find(upright)
    }

    #[inline(always)]
    fn has_line(&self, cells: u64) -> bool {
        self.in_any_direction(|shift| line_starts(cells, shift)) != 0
    }

    /// The cells, empty or not, that would make a line with three of these.
    #[inline(always)]
    fn completing(&self, discs: u64) -> u64 {
        self.in_any_direction(|shift| {
            let (before, after) =
                (discs << shift & discs << (2 * shift), discs >> shift & discs >> (2 * shift));
            before & (discs << (3 * shift) | discs >> shift) | after & (discs >> (3 * shift) | discs << shift)
        })
    }

    #[inline(always)]
    fn empty(&self, rack: &Rack) -> u64 {
        self.rack & !(rack.own | rack.other)
    }

    #[inline(always)]
    fn playable(&self, rack: &Rack) -> u64 {
        ((rack.own | rack.other) + self.bottom) & self.rack
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, rack: &Rack) -> u64 {
        let playable = self.playable(rack);
        let forced = playable & rack.other_threats;
        let candidates = if forced == 0 { playable } else { forced * u64::from(is_single(forced)) };
        candidates & !(rack.other_threats >> 1)
    }

    #[inline(always)]
    fn play(&self, rack: &Rack, cell: u64) -> Rack {
        Rack {
            own: rack.other,
            other: rack.own | cell,
            own_threats: rack.other_threats & !cell,
            other_threats: self.completing(rack.own | cell) & self.empty(rack) & !cell,
            left: rack.left - 1,
            promise: 0,
        }
    }

    /// How good the move that led here looks for its maker.
    #[inline(always)]
    fn merit(&self, after: &Rack) -> i32 {
        // A threat just above one of the opponent's is never reached.
        let threats = after.other_threats & !(after.own_threats << 1);
        if threats == 0 {
            return 0;
        }
        let playable = self.playable(after);
        let count = |cells: u64| (threats & cells).count_ones() as i32;
        3 * count(!0) + 12 * count(playable << 1) + 5 * count(playable << 2)
    }

    /// The most that the mover gets if the opponent answers each disc with the one above it, and so takes every
    /// second cell. In columns with an odd number of empty cells, of which there must be an even number, the
    /// opponent answers one lowest cell with another.
    #[inline(always)]
    fn against_follow_up(&self, rack: &Rack) -> Option<Value> {
        let taken = self.claimed & self.empty(rack) & !self.playable(rack);
        let left_over = self.rack & !(rack.other | taken);
        if !self.has_line(rack.other | taken) {
            return (!self.has_line(left_over)).then_some(Value::Draw);
        }
        // A line of the mover's comes too late if the cells beneath it give the opponent one.
        for shift in self.shifts() {
            let mut starts = line_starts(left_over, shift);
            while starts != 0 {
                let line = line_cells(starts & starts.wrapping_neg(), shift);
                if shift == 1 || !self.has_line(rack.other | taken & self.beneath(line)) {
                    return None;
                }
                starts &= starts - 1;
            }
        }
        // The cells above the opponent's line cannot all be filled before it is.
        let (mut low, mut unfilled) = (self.rack >> 2 & self.rack >> 1 & self.rack, 0);
        while self.has_line(rack.other | taken & low) {
            (low, unfilled) = (low >> 2 & low >> 1 & low, unfilled + 2);
        }
        Some(Value::Loss(rack.left - unfilled))
    }

    /// The cells under those of a line that has at most one in each column.
    #[inline(always)]
    fn beneath(&self, line: u64) -> u64 {
        let spares = self.bottom << (self.stride() - 1);
        let lowered = (line | spares) - self.bottom;
        let touched = lowered & spares;
        lowered & (touched - (touched >> (self.stride() - 1)))
    }

    #[inline(always)]
    fn mirrored(&self, mut bits: u64) -> u64 {
        let (mut image, column) = (0, (1 << self.stride()) - 1);
        for _ in 0..self.width {
            image = image << self.stride() | bits & column;
            bits >>= self.stride();
        }
        image
    }
}

#[inline(always)]
fn is_single(cells: u64) -> bool {
    cells & cells.wrapping_sub(1) == 0
}

/// The lowest bit of each line that lies within these cells.
#[inline(always)]
fn line_starts(cells: u64, shift: u32) -> u64 {
    let pairs = cells & cells >> shift;
    pairs & pairs >> (2 * shift)
}

#[inline(always)]
fn line_cells(starts: u64, shift: u32) -> u64 {
    let pairs = starts | starts << shift;
    pairs | pairs << (2 * shift)
}

impl<const STRIDE: u32> ProofHints<Discs> for Hints<STRIDE> {
    type Node = Rack;
    type Key = u64;

    fn node(&self, discs: &Discs) -> Rack {
        let (filled, empty) = (discs[0] | discs[1], self.rack & !(discs[0] | discs[1]));
        let mover = filled.count_ones() as usize % 2;
        let (own, other) = (discs[mover], discs[1 - mover]);
        let [own_threats, other_threats] = [own, other].map(|discs| self.completing(discs) & empty);
        Rack { own, other, own_threats, other_threats, left: empty.count_ones(), promise: 0 }
    }

    #[inline(always)]
    fn bounds(&self, rack: &Rack) -> ValueBounds {
        if rack.own_threats & self.playable(rack) != 0 {
            return ValueBounds::exactly(Value::Win(1));
        }
        if self.safe_moves(rack) == 0 {
            return ValueBounds::exactly(if rack.left == 0 { Value::Draw } else { Value::Loss(2) });
        }
        let may_win = rack.left >= 3 && self.has_line(self.rack & !rack.other);
        let may_lose = rack.left >= 4 && self.has_line(self.rack & !rack.own);
        let most = rack.left.is_multiple_of(2).then(|| self.against_follow_up(rack)).flatten();
        ValueBounds {
            least: if may_lose { Value::Loss(4) } else { Value::Draw },
            most: most.unwrap_or(if may_win { Value::Win(3) } else { Value::Draw }),
        }
    }

    #[inline(always)]
    fn steps(&self, rack: &Rack, mut visit: impl FnMut(Step<Rack>) -> ControlFlow<()>) {
        let (safe, column) = (self.safe_moves(rack), (1_u64 << self.stride()) - 1);
        for cell in
            self.columns[..self.width].iter().map(|&lowest| column << lowest & safe).filter(|&cell| cell != 0)
        {
            let (mut node, mut plies) = (self.play(rack, cell), 1);
            let merit = self.merit(&node);
            while let forced @ 1.. = self.safe_moves(&node)
                && is_single(forced)
            {
                (node, plies) = (self.play(&node, forced), plies + 1);
            }
            let same_player = plies % 2 == 0;
            node.promise = if same_player { merit } else { -merit };
            if visit(Step::Live { node, plies, same_player }).is_break() {
                return;
            }
        }
    }

    /// The key of the rack in which the mover also has each disc of the opponent's that is in no line
    /// that the opponent could still make, and that blocks none of the mover's.
    #[inline(always)]
    fn key(&self, rack: &Rack) -> u64 {
        let (filled, empty) = (rack.own | rack.other, self.empty(rack));
        let useful = self.in_any_direction(|shift| line_cells(line_starts(rack.other | empty, shift), shift));
        let (idle, open) = (rack.other & !useful, self.rack & !(rack.other & useful));
        let blocking = self.in_any_direction(|shift| {
            line_cells(line_starts(open, shift) & !line_starts(filled, shift), shift)
        });
        let key = (filled + self.bottom) | rack.own | idle & !blocking;
        key.min(self.mirrored(key))
    }

    #[inline(always)]
    fn promise(&self, rack: &Rack) -> i32 {
        rack.promise
    }
}
