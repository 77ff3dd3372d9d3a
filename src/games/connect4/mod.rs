//! Connect Four on any rack that fits a 64-bit key.

mod hints;
mod notation;
mod rewriting;
mod rules;

use crate::game::OptionSpec;
use crate::{Definition, Error};
use rules::ConnectFour;

pub(super) fn definition() -> Definition {
    Definition::new("connect4", |options| {
        let (width, height) = (options.number("width"), options.number("height"));
        if width * (height + 1) > 64 {
            return Err(Error::Invalid(format!(
                "a rack of {width} × {height} is too large: width × (height + 1) may be at most 64"
            )));
        }
        Ok(ConnectFour::new(width, height).into())
    })
    .titled(
        ("Connect Four", "四目並べ(コネクトフォー)"),
        ("Drop discs into columns to line up four.", "列にコマを落として 4 つ並べます。"),
    )
    .rule((
        "The players take turns to drop a disc into a column that is not full, where it falls to the lowest \
         free cell. The first to have four side by side in a row, column or diagonal wins. A full rack with \
         no such line is a draw.",
        "交互に、空きのある列へコマを落とします。コマはその列のいちばん下の空きマスに入ります。縦・横・斜めの\
         いずれかに先に 4 つ続けて並べた方が勝ちです。並ばないまま盤が埋まれば引き分けです。",
    ))
    .written((
        "A move is a column, from 1 at the left, and a game may be written 4453. A position is its rows from \
         the top, with x for the first player: ..../..../.o../.xx.",
        "手は左から数えた列の番号(1 から)で、4453 のように続けても書けます。局面は先手を x として、\
         上の行から順に ..../..../.o../.xx. の\
         ように書きます。",
    ))
    .option(
        OptionSpec::number(
            "width",
            1..=16,
            7,
            ("Columns; width × (height + 1) is at most 64", "列の数(width × (height + 1) は 64 まで)"),
        )
        .labelled(("Columns", "列の数"))
        .hinted(("Columns × (rows + 1) is at most 64", "列の数 ×（行の数 + 1）は64まで")),
    )
    .option(OptionSpec::number("height", 1..=16, 6, ("Rows", "行の数")).labelled(("Rows", "行の数")))
    .revision(1)
}
