//! Why a game is over.

use crate::game::{Player, Text};
use crate::rules::source::{Source, Span};

/// Quotes the lines of the end that holds. With none, the player to move has no move.
pub(in crate::rules) fn ending(lines: Option<&[Span]>, mover: Player, sources: &[Source]) -> Text {
    let Some(lines) = lines else {
        return Text::about(mover, ("The {player} has no move.", "{player}に指せる手がありません。"));
    };
    let quoted = |line: &Span| line.text(sources).split_whitespace().collect::<Vec<_>>().join(" ");
    let rule = lines.iter().map(quoted).collect::<Vec<_>>().join("; ");
    (&*format!("This rule ends the game: {rule}"), &*format!("次のルールで終局しました：{rule}")).into()
}
