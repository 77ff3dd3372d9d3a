//! A list of lists as a program prints it: Sage's `[(1, 2, None), (2, 3, None)]`, JSON's `[[1, 2], [2, 3]]`.

use super::fields::{is_separator, is_wordy};
use super::{Fault, Line};
use crate::text::quoted;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// What each inner list holds, with the line on which it begins, if the lines are such a list.
pub(super) fn items(lines: &[Line]) -> Option<Result<Vec<Line>, Fault>> {
    let first = lines.iter().position(|(_, text)| text.contains(['[', '{']) || !is_wordy(text))?;
    let characters =
        lines[first..].iter().flat_map(|(line, text)| text.chars().chain([' ']).map(|c| (*line, c)));
    // What stands before the list, such as `edges =` or `EdgeView(`, has no digit.
    let mut characters = characters.skip_while(|(_, c)| !"[{".contains(*c) && !c.is_ascii_digit());
    characters.next().filter(|(_, c)| OPENING.contains(c))?;
    characters.clone().find(|(_, c)| !c.is_whitespace()).filter(|(_, c)| OPENING.contains(c))?;
    Some(split(characters))
}

/// Splits what follows the outer list's opening bracket.
fn split(mut characters: impl Iterator<Item = (u64, char)>) -> Result<Vec<Line>, Fault> {
    let stray = |(line, c): (u64, char)| {
        (Some(line), format!("{} stands outside the brackets of any edge", quoted(&c.to_string())))
    };
    let (mut items, mut item, mut depth) = (Vec::new(), Line::default(), 0);
    while let Some((line, character)) = characters.next() {
        let (opens, closes) = (OPENING.contains(&character), CLOSING.contains(&character));
        match depth {
            0 if closes => {
                let more = characters.find(|&(_, c)| !is_separator(c) && !matches!(c, ')' | '"'));
                return more.map_or(Ok(items), |more| Err(stray(more)));
            }
            0 if opens => item.0 = line,
            0 if is_separator(character) => {}
            0 => return Err(stray((line, character))),
            1 if opens && item.1.matches(',').count() < 2 => {
                return Err((Some(line), "a vertex is a tuple; give each a number or a name".into()));
            }
            1 if closes => items.push(std::mem::take(&mut item)),
            _ => item.1.push(character),
        }
        depth = depth + usize::from(opens) - usize::from(closes);
    }
    Err((None, "the list's brackets are never closed, so it may be cut short".into()))
}

/// An edge's two ends, without the label or attributes that may follow them as a third item.
pub(super) fn without_label((line, text): Line) -> Line {
    let parts: Vec<&str> = text.splitn(3, ',').map(|part| part.trim().trim_matches(['\'', '"'])).collect();
    match parts[..] {
        [one, other] => (line, format!("{one},{other}")),
        [one, other, label] if label.starts_with(OPENING) || !label.contains(',') => {
            (line, format!("{one},{other}"))
        }
        _ => (line, text),
    }
}
