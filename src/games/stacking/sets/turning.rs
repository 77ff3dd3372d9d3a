//! Turning a whole row, or exchanging its players. Bits only move within each orbit's 16, by shifts and masks.

use crate::games::stacking::geometry::TURNS;
use crate::kit::bit_sets::update;

/// Exchanges each bit with the one whose place differs by `distance`, a power of two.
#[inline(always)]
fn flip(word: u64, distance: u32) -> u64 {
    let lower = u64::MAX / ((1 << distance) + 1);
    word >> distance & lower | (word & lower) << distance
}

/// A word in which each state has the bit that its image under symmetry `TURN` had, with the players exchanged or not.
#[inline(always)]
fn turn_word<const TURN: u8, const EXCHANGE: bool>(mut word: u64) -> u64 {
    if EXCHANGE {
        word = flip(word, 8);
    }
    if TURN & 1 != 0 {
        word = flip(word, 1);
    }
    if TURN & 2 != 0 {
        word = flip(word, 2);
    }
    if TURN & 4 != 0 {
        // Transposing turns a mirror of the files into one of the ranks: places 1 and 2 of each four change over.
        let differing = (word >> 1 ^ word) & 0x2222_2222_2222_2222;
        word = flip(word ^ differing ^ differing << 1, 4);
    }
    word
}

/// ORs into `row` another row as it looks from a position that `turn` takes to it.
#[inline(always)]
pub(super) fn or_turned<const EXCHANGE: bool>(row: &mut [u64], other: &[u64], turn: u8) {
    macro_rules! by_turn {
        ($($turn:literal)*) => {
            match turn % TURNS as u8 {
                $($turn => update(row, other, |row, other| row | turn_word::<$turn, EXCHANGE>(other)),)*
                _ => unreachable!(),
            }
        };
    }
    by_turn!(0 1 2 3 4 5 6 7);
}

/// Sets `row` to another row as it looks from a position that `turn` takes to it.
#[inline(always)]
pub(super) fn set_turned<const EXCHANGE: bool>(row: &mut [u64], other: &[u64], turn: u8) {
    row.fill(0);
    or_turned::<EXCHANGE>(row, other, turn);
}

/// A word of a row, from the opponent's side.
#[inline(always)]
pub(super) fn exchanged(word: u64) -> u64 {
    turn_word::<0, true>(word)
}
