//! Quixo: take a cube from the border and push it back in, to make a line.

mod rules;

use crate::Definition;
use crate::game::OptionSpec;

pub(super) fn definition() -> Definition {
    Definition::new("quixo", |options| Ok(rules::Quixo::new(options.number("side")).into()))
        .titled(
            ("Quixo", "クイキシオ"),
            ("Push cubes in from the border to make a line.", "外周のキューブを押し込んで一列そろえます。"),
        )
        .rule((
            "The board is full of cubes, all blank at first. In turn, each player takes a cube from the border \
             that is blank or shows their own mark, turns it to their mark, and pushes it in at another end of \
             its row or column, so that the cubes between slide along.",
            "盤はキューブで埋まっていて、最初はすべて無地です。手番では外周から無地か自分の印のキューブを 1 つ取り、\
             自分の印を上にして、同じ行か列の別の端から押し込みます。間のキューブは 1 つずつずれます。",
        ))
        .rule((
            "A full row, column or diagonal of one player's marks wins for that player. A move that completes \
             lines of both players loses.",
            "縦・横・対角線のいずれか一列に印がそろった側の勝ちです。両者の列を同時にそろえた手は負けになります。",
        ))
        .written((
            "a1-c1 takes the cube at a1, the bottom left, and pushes it in at c1. A position is its rows from \
             the top, with x for the first player, and then the player to move: .../.../..x 2",
            "a1-c1 は、左下の a1 のキューブを取って c1 から押し込む手です。局面は先手を x として上の行から順に書き、\
             最後に手番を付けて .../.../..x 2 のようにします。",
        ))
        .option(OptionSpec::number("side", 2..=5, 5, ("The board's side", "盤の一辺のマス数"))
            .labelled(("Side", "盤の大きさ")))
        .revision(1)
}
