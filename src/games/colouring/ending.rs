//! Why a game is over.

use super::rules::{Board, Goal, Rules};
use crate::game::Text;

const COLOURS: [(&str, &str); 3] = [("red", "赤"), ("blue", "青"), ("green", "緑")];

pub(super) fn explain(rules: &Rules, board: &Board) -> Text {
    if rules.goal.is_contest() {
        let [red, blue] = [0, 1].map(|colour| rules.largest(&board.rows[colour], 0));
        let (noun, name) =
            if rules.goal == Goal::Clique { ("clique", "クリーク") } else { ("degree", "次数") };
        let english =
            format!("Every edge is coloured. The largest {noun} is {red} in red and {blue} in blue.");
        let japanese = format!("すべての辺が塗られました。最大{name}は赤が {red}、青が {blue} です。");
        return (english.as_str(), japanese.as_str()).into();
    }
    let Some((colour, edges)) = rules.completed(board) else {
        return (
            "Every edge is coloured, and no target is complete.",
            "目標の形ができないまま、すべての辺が塗られました。",
        )
            .into();
    };
    let mut vertices: Vec<u8> = edges.into_iter().flat_map(|(low, high)| [low + 1, high + 1]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    let vertices = vertices.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    let noun = rules.targets[colour].noun();
    let shape = if noun == "triangle" { "三角形" } else { "目標の形" };
    let (in_english, in_japanese) = COLOURS[colour];
    let english = format!("The {{player}} completed a {in_english} {noun} on {vertices}.");
    let japanese = format!("{{player}}が頂点 {vertices} に{in_japanese}の{shape}を作りました。");
    Text::about(board.to_move().opponent(), (english.as_str(), japanese.as_str()))
}
