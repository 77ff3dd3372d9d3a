//! A value as one byte, which is greater the better it is for the player to move.
//!
//! ```text
//! 0        1 … 126            127     128            129 … 254
//! no move  loss in 0 … 125    draw    drawn ending   win in 125 … 0
//! ```
//!
//! Flipping every bit gives the value for the other player, but for the two kinds of draw changing places.

use crate::game::{Outcome, Player, Value};

pub(super) const DRAW: u8 = 127;
pub(super) const LOST: u8 = 1;
const DRAWN: u8 = 128;
const WON: u8 = 254;

/// What a finished game is worth to a player.
pub(super) fn of_end(outcome: Outcome, player: Player, is_misere: bool) -> u8 {
    outcome.winner().map_or(DRAWN, |winner| if (winner == player) != is_misere { WON } else { LOST })
}

#[inline(always)]
pub(super) fn is_finished(worth: u8) -> bool {
    (worth == LOST) | (worth == DRAWN) | (worth == WON)
}

/// A position's worth from that of its best successor, or `stuck` if it has none. A result too far off becomes a draw.
#[inline(always)]
pub(super) fn aged(best: u8, stuck: u8) -> u8 {
    // Plain selections, of which the compiler makes vector code.
    let aged = if best > DRAWN + 1 { best - 1 } else { best.min(DRAW - 1) + 1 };
    if best == 0 { stuck } else { aged }
}

/// Whether one more ply would not fit.
#[inline(always)]
pub(super) fn is_at_the_limit(worth: u8) -> bool {
    (worth == DRAW - 1) | (worth == DRAWN + 1)
}

/// `None` for a byte that no solve writes.
pub(crate) fn value(worth: u8) -> Option<Value> {
    match worth {
        LOST..DRAW => Some(Value::Loss(u32::from(worth - LOST))),
        DRAW | DRAWN => Some(Value::Draw),
        129..=WON => Some(Value::Win(u32::from(WON - worth))),
        _ => None,
    }
}
