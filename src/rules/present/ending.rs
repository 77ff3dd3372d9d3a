//! Why a game is over.

use crate::game::{Player, Text};
use crate::rules::ground::Reason;
use crate::rules::source::{Source, Span};

/// An end with no words of its own is quoted. With no end, the player to move has no move.
pub(in crate::rules) fn ending(reason: Option<&Reason>, mover: Player, sources: &[Source]) -> Text {
    let Some(Reason { words, lines, .. }) = reason else {
        return Text::about(mover, ("The {player} has no move.", "{player}に指せる手がありません。"));
    };
    let quoted = |line: &Span| line.text(sources).split_whitespace().collect::<Vec<_>>().join(" ");
    let rule = lines.iter().map(quoted).collect::<Vec<_>>().join("; ");
    let (en, ja) = (format!("This rule ends the game: {rule}"), format!("次のルールで終局しました：{rule}"));
    words.clone().unwrap_or(Text { en, ja: Some(ja) })
}
