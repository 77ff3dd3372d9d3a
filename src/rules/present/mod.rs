//! The notation and the picture that every rules file gets.

mod ending;
mod goals;
mod moves;
mod picture;
mod position;

pub(super) use ending::ending;
pub(super) use moves::{Notation, find_move};
pub(super) use picture::picture;
pub(super) use position::{diagram, position_text, read_position};

/// How moves and positions are written, in English and Japanese.
pub(crate) const NOTATION: (&str, &str) = (
    "A move names its cells: `b2` places a piece, `a1-b2` moves one, `xc3` takes one, and `/` begins another step. \
     A position is the rows from the top with `/` between them, any counters, and the player to move, 1 or 2.",
    "指し手はマスの名前で書きます。`b2` は駒を置く、`a1-b2` は動かす、`xc3` は取る、`/` は次のステップです。\
     局面は、上の段から `/` で区切った盤面、カウンター、手番（1 か 2）の順に書きます。",
);
