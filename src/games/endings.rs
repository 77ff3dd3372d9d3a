//! Why a game is over, in the words that several games share.

use crate::game::{Outcome, Player, Text};

pub(super) fn line_of(player: Player) -> Text {
    Text::about(player, ("The {player} completed a line.", "{player}が列を揃えました。"))
}

pub(super) fn no_move_for(player: Player) -> Text {
    Text::about(player, ("The {player} has no move.", "{player}に指せる手がありません。"))
}

/// Of a game that a line wins, and that a full board draws.
pub(super) fn line_or_full_board(outcome: Option<Outcome>) -> Text {
    let full = ("The board is full, and has no line.", "列が揃わないまま、盤が埋まりました。");
    outcome.and_then(Outcome::winner).map_or(full.into(), line_of)
}
