//! Why a game is over.

use super::rules::{Board, Rules};
use crate::game::Text;

const COLOURS: [(&str, &str); 3] = [("red", "赤"), ("blue", "青"), ("green", "緑")];

pub(super) fn explain(rules: &Rules, board: &Board) -> Text {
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
