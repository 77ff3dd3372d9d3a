//! `gobblers` and `gobblet` as the registry knows them.

use super::Stacking;
use super::board::{Board, Cells, Packed};
use super::census::CensusFormulas;
use super::geometry::MOST_SIZES;
use super::rules::Rules;
use crate::game::{AnyPosition, OptionSpec};
use crate::registry::{Definition, Variant};

const REVISION: u32 = 1;

/// The rules of Gobblet Gobblers: 3×3, with two pieces in each of three sizes.
pub fn gobblers() -> Definition {
    family("gobblers", [3, 3, 2], "free", "any").titled(
        ("Gobblet Gobblers", "ゴブレット・ゴブラーズ"),
        (
            "Three in a row, with pieces that move and cover smaller ones.",
            "駒を動かし、小さい駒にかぶせられる三目並べ。",
        ),
    )
}

/// The rules of Gobblet: 4×4, with three nested stacks of four sizes.
pub fn gobblet() -> Definition {
    family("gobblet", [4, 4, 3], "nested", "guarded")
        .titled(
            ("Gobblet", "ゴブレット"),
            (
                "Four in a row, with nested pieces that move and cover smaller ones.",
                "入れ子の駒を動かし、小さい駒にかぶせられる四目並べ。",
            ),
        )
        .rule((
            "Your reserve is nested stacks, and only a stack's top piece may enter. It must go on an empty \
             cell, unless it covers an opponent's piece in a line where they lack just one.",
            "持ち駒は入れ子に積まれていて、一番上の駒だけを盤に出せます。出す先は空きマスに限られますが、\
             相手があと一つで揃う列では、その列の相手の駒にかぶせられます。",
        ))
}

fn family(name: &str, [side, sizes, pieces]: [u32; 3], reserve: &str, drop: &str) -> Definition {
    Definition::new(name, |options| Ok(variant(Rules::from_options(options))))
        .revision(REVISION)
        .rule((
            "On your turn, put a piece from your reserve on the board, or move one of your uncovered pieces \
             to any other cell. A piece goes on an empty cell, or over a smaller piece of either player.",
            "手番では、持ち駒を盤に置くか、覆われていない自分の駒を別のマスへ動かします。\
             駒は空きマスに置くか、どちらの駒であれ、より小さい駒にかぶせます。",
        ))
        .rule((
            "You win when your pieces show along a whole row, column or diagonal. If your move uncovers such \
             a line of your opponent's, they win, even if you have one too. A player with no move loses.",
            "縦・横・斜めのどれか一列に自分の駒が見えれば勝ちです。駒を動かして相手の列が現れたら、\
             自分の列が揃っていても相手の勝ちです。指せる手がなければ負けです。",
        ))
        .written((
            "Cells run from a1 at the bottom left, and sizes from 1, the smallest. `3@b2` enters a size 3 piece, \
             and `a1-b2` moves one. A position is its ranks from the top, each cell's pieces from the bottom up, \
             then the player to move: `x1o3,.,./.,x2,./.,.,. o`. The first player is x.",
            "マスは左下が a1、大きさは 1 が最小です。`3@b2` は大きさ 3 の駒を b2 に置く手、`a1-b2` は駒を動かす手です。\
             局面は上の段から、各マスの駒を下から順に書き、最後に手番を添えます（例: `x1o3,.,./.,x2,./.,.,. o`）。先手は x です。",
        ))
        .option(OptionSpec::number("side", 2..=6, side, ("The board's side", "盤の一辺のマス数"))
            .labelled(("Side", "盤の大きさ")))
        .option(OptionSpec::number("sizes", 1..=MOST_SIZES as u32, sizes, ("How many sizes of piece there are", "駒の大きさの種類"))
            .labelled(("Sizes", "駒の種類")))
        .option(OptionSpec::number("pieces", 1..=36, pieces, ("Pieces for each size and player", "大きさごとの一人あたりの駒数"))
            .labelled(("Pieces", "駒数")))
        .option(OptionSpec::choice(
            "reserve",
            &["free", "nested"],
            reserve,
            ("Whether any piece may enter, or only the top of a nested stack", "どの持ち駒も出せるか、入れ子の一番上だけか"),
        )
            .labelled(("Reserve", "持ち駒"))
            .calling("free", ("Any piece", "どれでも出せる"))
            .calling("nested", ("Nested stacks", "入れ子")))
        .option(OptionSpec::choice(
            "drop",
            &["any", "guarded"],
            drop,
            ("Whether a reserve piece may always cover, or only to stop a line", "持ち駒をいつでもかぶせられるか、列を防ぐときだけか"),
        )
            .labelled(("Covering from the reserve", "持ち駒のかぶせ方"))
            .calling("any", ("Always", "いつでも"))
            .calling("guarded", ("Only to stop a line", "列を防ぐときだけ")))
        .option(OptionSpec::choice(
            "uncover",
            &["cover", "instant"],
            "cover",
            ("Whether an uncovered line may be covered again, or loses at once", "現れた相手の列をふさぎ直せるか、その場で負けか"),
        )
            .labelled(("Uncovering a line", "列が現れたとき"))
            .calling("cover", ("May be covered again", "ふさぎ直せる"))
            .calling("instant", ("Loses at once", "その場で負け")))
}

fn variant(rules: Rules) -> Variant {
    let leaves_a_place_free = 2 * rules.pieces * rules.sizes < 64;
    if rules.side <= 4 && rules.sizes <= 4 && leaves_a_place_free {
        with_census::<u16, 4>(rules)
    } else {
        with_census::<u64, MOST_SIZES>(rules)
    }
}

fn with_census<C: Cells, const SIZES: usize>(rules: Rules) -> Variant
where
    Board<C, SIZES>: Packed,
{
    let board_of = |position: &AnyPosition| position.of::<Stacking<C, SIZES>>().resized();
    Variant::from(Stacking::<C, SIZES>::new(rules)).with_formulas(CensusFormulas { rules, board_of })
}
