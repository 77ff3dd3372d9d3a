//! Dōbutsu shōgi, the small shōgi on three files and four ranks.

mod index;
mod move_text;
mod notation;
mod picture;
mod position;
mod rules;
#[cfg(test)]
mod tests;

use crate::Definition;

pub(super) fn definition() -> Definition {
    Definition::new("dobutsu", |_| Ok(rules::Dobutsu::default().into()))
        .titled(
            ("Dōbutsu shōgi", "どうぶつしょうぎ"),
            ("Shōgi with eight animals on twelve cells.", "12 マスの盤と 8 枚の駒で指す小さな将棋です。"),
        )
        .rule((
            "A piece moves one cell, and takes an opposing piece that stands there. The lion goes any way, the \
             giraffe along ranks and files, the elephant diagonally, and the chick forward. A chick that moves \
             onto the far rank becomes a hen, which goes any way but diagonally back.",
            "駒は 1 マスずつ動き、行き先にある相手の駒を取ります。ライオンは全方向、きりんは縦と横、ぞうは斜め、\
             ひよこは前に進めます。ひよこは、いちばん奥の段に進むとにわとりになり、斜め後ろ以外に動けます。",
        ))
        .rule((
            "A taken piece goes to the taker's hand, a hen as a chick. Instead of moving, a player may drop a \
             piece from the hand on any empty cell.",
            "取った駒は持ち駒になります(にわとりはひよこに戻ります)。駒を動かす代わりに、持ち駒を空いているマスに\
             打つこともできます。",
        ))
        .rule((
            "A player who can take the lion must, and wins. A lion that reaches the far rank wins if it cannot \
             be taken at once.",
            "ライオンを取れるときは必ず取り、取った側の勝ちです。ライオンがいちばん奥の段に入り、すぐに取られなければ、\
             入った側の勝ちです。",
        ))
        .written((
            "a1 is the first player's near left corner. b2-b3 moves a piece and c@a2 drops one: l is a lion, g a \
             giraffe, e an elephant, c a chick and h a hen. A position is its ranks from the top with each \
             piece's owner, the pieces in hand or -, and the player to move: g2l2e2/.c1./.../e1l1g1 c1 2",
            "先手から見て左手前が a1 です。b2-b3 は駒を動かす手、c@a2 は打つ手で、l はライオン、g はきりん、e はぞう、\
             c はひよこ、h はにわとりです。局面は、持ち主の番号を付けた駒を上の段から並べ、持ち駒(なければ -)と手番を\
             続けて g2l2e2/.c1./.../e1l1g1 c1 2 のように書きます。",
        ))
        .revision(1)
}
