//! The program's English messages, reworded for a page: in Japanese, and with no word of flags or files.
//!
//! Games and engines write their messages in English, once. The catalogues beside this file hold a
//! template for each, and a message that matches none is shown as it is.

mod template;

use std::sync::LazyLock;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::game::Text;
use template::Entry;

/// Messages nest two or three deep. A bound keeps text that a user typed from nesting without end.
const DEEPEST: usize = 6;
/// No message of ours is longer, in bytes.
const LONGEST: usize = 4096;

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = [include_str!("messages.txt"), include_str!("games.txt"), include_str!("reports.txt")];
    let mut entries: Vec<Entry> = files.into_iter().flat_map(Entry::read_all).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.fixed_length()));
    entries
});

/// A language of the page.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
pub(crate) enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    pub(crate) fn code(self) -> &'static str {
        ["en", "ja"][self as usize]
    }
}

/// A message as plain text, with quotation marks for its backticks.
pub(super) fn message(english: &str) -> Text {
    let quoting = |language, [open, close]: [char; 2]| {
        let mut marks = [open, close].into_iter().cycle();
        let mark = |character| if character == '`' { marks.next().unwrap_or(open) } else { character };
        prose(english, language).chars().map(mark).collect()
    };
    Text {
        en: quoting(Language::English, ['“', '”']), ja: Some(quoting(Language::Japanese, ['「', '」']))
    }
}

/// Some sentences, with their backticks kept.
pub(super) fn prose(english: &str, language: Language) -> String {
    if english.len() > LONGEST {
        return english.to_owned();
    }
    let mut text = String::new();
    for sentence in sentences(english) {
        let words = sentence.trim_end();
        let (words, has_stop) = words.strip_suffix('.').map_or((words, false), |words| (words, true));
        match reworded(words, language, 0) {
            Some(japanese) if language == Language::Japanese => {
                text += &(japanese + if has_stop { "。" } else { "" })
            }
            Some(plainer) => text += &(plainer + &sentence[words.len()..]),
            None => text += sentence,
        }
    }
    text
}

/// By the entry that matches with the most fixed words.
fn reworded(english: &str, language: Language, depth: usize) -> Option<String> {
    let inner = |part: &str| {
        let deeper = (depth < DEEPEST).then(|| reworded(part, language, depth + 1));
        deeper.flatten().unwrap_or_else(|| part.to_owned())
    };
    CATALOGUE.iter().find_map(|entry| entry.apply(english, language, &inner))
}

/// Splits after each full stop and space that is outside backticks and before a capital or a backtick.
fn sentences(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (place, character) in text.char_indices() {
        let may_begin = character.is_ascii_uppercase() || character == '`';
        if may_begin && !is_quoted && text[..place].ends_with(". ") {
            parts.push(&text[start..place]);
            start = place;
        }
        is_quoted ^= character == '`';
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_reached_and_keeps_what_it_matched() {
        for entry in CATALOGUE.iter() {
            let (english, japanese) = entry.sample();
            assert_eq!(sentences(&english).len(), 1, "{english}");
            assert_eq!(reworded(&english, Language::Japanese, 0), Some(japanese), "{english}");
        }
    }

    #[test]
    fn what_a_user_typed_stays_as_typed() {
        let text = message("move 3 (`the game is already over. X {a}`) is illegal: the game is already over");
        assert_eq!(
            text.ja.unwrap(),
            "3手目の「the game is already over. X {a}」は指せません。対局はすでに終わっています"
        );
        assert_eq!(
            text.en,
            "move 3 (“the game is already over. X {a}”) is illegal: the game is already over"
        );
    }

    #[test]
    fn an_unknown_message_is_left_in_english() {
        assert_eq!(message("Knights leap. Rooks do not.").ja.unwrap(), "Knights leap. Rooks do not.");
    }
}
