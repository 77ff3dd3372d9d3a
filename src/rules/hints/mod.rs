//! The hints for proofs that follow from a file's ground rules.
//!
//! They are for games in which every move only fills empty cells, on a board of up to 64 cells. Any other
//! file is proved by its plain rules, which already pass over the moves that lose at once.

mod connection;
mod tiling;

pub(super) use connection::Connection;
pub(super) use tiling::Tiling;

use super::board::Slot;
use super::ground::{Action, Formula, Ground, Next, Rule, Write};
use super::packing::{State, union};
use super::run::Machine;
use crate::game::Player;
use crate::kit::cells;

const EMPTY: u8 = 0;

/// A move that needs some cells to be empty, fills them, and does nothing else.
struct Filling {
    cells: u64,
    /// What it puts in the lowest of them.
    piece: u8,
}

/// Each player's moves, if every turn is one filling and only the ends that follow a move can end the game.
fn fillings(ground: &Ground) -> Option<[Vec<Filling>; 2]> {
    let filling = |rule: &Rule| {
        let fills = |(&(tested, values), &(written, write)): (&(Slot, u128), &(Slot, Write))| match write {
            Write::Put(piece)
                if tested == written && ground.is_cell(tested) && values == 1 << EMPTY && piece != EMPTY =>
            {
                Some(piece)
            }
            _ => None,
        };
        let pieces: Vec<u8> = rule.tests.iter().zip(&rule.writes).map(fills).collect::<Option<_>>()?;
        let is_plain = rule.guard == Formula::TRUE
            && rule.next == Next::Done { moves_again: false }
            && rule.tests.len() == rule.writes.len();
        let piece = *pieces.first().filter(|_| is_plain)?;
        Some(Filling { cells: rule.tests.iter().fold(0, |cells, &(cell, _)| cells | 1 << cell), piece })
    };
    let of = |player: Player| match &ground.stages[ground.roots[player.index()]].action {
        Action::Choose(lists) if lists.len() == 1 => lists[0].iter().map(filling).collect::<Option<Vec<_>>>(),
        _ => None,
    };
    let is_simple = ground.cell_count() <= 64
        && ground.counters.is_empty()
        && ground.ends_with_no_move.iter().all(Vec::is_empty);
    is_simple.then(|| Some([of(Player::First)?, of(Player::Second)?]))?
}

/// The cells of a position that hold a value.
fn cells_holding<const W: usize>(machine: &Machine<W>, state: &State<W>, value: u8) -> u64 {
    let holds = |&cell: &Slot| machine.packing.field(cell).read(state) == value;
    machine.ground.board.slots().filter(holds).fold(0, |cells, cell| cells | 1 << cell)
}

/// Packs a set of cells, a byte of it at a time.
struct Packer<const W: usize>(Vec<[State<W>; 256]>);

impl<const W: usize> Packer<W> {
    fn new(machine: &Machine<W>, value_of: impl Fn(u32) -> u8) -> Self {
        let count = machine.ground.cell_count() as u32;
        let packed = |set: u64| {
            let held = cells(set)
                .filter(|&cell| cell < count)
                .map(|cell| machine.packing.field(cell as Slot).holding(value_of(cell)));
            held.fold([0; W], union)
        };
        Self(
            (0..count)
                .step_by(8)
                .map(|shift| std::array::from_fn(|byte| packed((byte as u64) << shift)))
                .collect(),
        )
    }

    #[inline(always)]
    fn pack(&self, cells: u64) -> State<W> {
        self.0
            .iter()
            .zip(cells.to_le_bytes())
            .map(|(table, byte)| table[usize::from(byte)])
            .fold([0; W], union)
    }
}

/// The key of the position with these cells and this player to move, and of all symmetric ones.
#[inline(always)]
fn canonical<const W: usize>(machine: &Machine<W>, mut cells: State<W>, mover: Player) -> State<W> {
    cells[0] |= machine.packing.mover_bit() * mover.index() as u64;
    machine.images.canonical(&cells)
}
