//! Typed input: other keyboards, move numbers and slips.

#[cfg(not(target_family = "wasm"))]
fn nfkc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

/// A browser has Unicode's tables, so a site need not bring them.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
fn nfkc(text: &str) -> String {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Gives the length of the normal form, and writes that if there is room.
        fn normalise(text: *const u8, length: usize, normal: *mut u8, room: usize) -> usize;
    }
    // SAFETY: the worker writes no more than there is room for.
    let write =
        |bytes: &mut [u8]| unsafe { normalise(text.as_ptr(), text.len(), bytes.as_mut_ptr(), bytes.len()) };
    let mut bytes = vec![0; write(&mut [])];
    write(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The text as an ASCII keyboard would have typed it, trimmed. Letter case is kept.
pub fn normalise(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_owned();
    }
    let plain = |character| match character {
        '\u{feff}' | '\u{200b}' => None,
        // A Japanese keyboard gives the long-vowel mark for the hyphen key.
        'ー' | '−' | '‐' | '–' | '—' => Some('-'),
        '、' => Some(','),
        '。' => Some('.'),
        '・' => Some('/'),
        other => Some(other),
    };
    nfkc(text).chars().filter_map(plain).collect::<String>().trim().to_owned()
}

/// The moves of a typed list, without separators and move numbers. `start` is the empty list.
pub fn move_words(list: &str) -> Vec<String> {
    let list = normalise(list);
    let separator = |character: char| character.is_whitespace() || matches!(character, ',' | ';' | '"');
    let mut words = list.split(separator).map(without_move_number).filter(|word| !word.is_empty()).peekable();
    words.next_if(|word| word.eq_ignore_ascii_case("start"));
    words.map(str::to_owned).collect()
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_numbered = rest.len() < word.len() && rest.starts_with(['.', ')']);
    if is_numbered { rest.trim_start_matches(['.', ')']) } else { word }
}

/// A user's text in backticks for a message, cut short and with control characters escaped.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown = String::from("`");
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "`"
}

/// Text as one word of a shell command that a message suggests.
pub fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || ":=,./-_+@".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// From 0 to 1. Jaro's measure misses two letters swapped in a short word, so that counts as near too.
fn likeness(typed: &str, word: &str) -> f64 {
    let is_swap = typed.len() == word.len()
        && strsim::hamming(typed, word) == Ok(2)
        && strsim::osa_distance(typed, word) == 1;
    strsim::jaro_winkler(typed, word).max(if is_swap { 0.9 } else { 0.0 })
}

/// The end of a message about an unknown word: the nearest valid one if any is near, then all of them.
pub fn suggestion<S: AsRef<str>>(typed: &str, valid: &[S]) -> String {
    let valid: Vec<&str> = valid.iter().map(AsRef::as_ref).collect();
    let typed: String = typed.chars().take(64).collect();
    let nearest = valid
        .iter()
        .rev()
        .map(|word| (likeness(&typed, word), word))
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .filter(|(likeness, _)| *likeness > 0.75);
    let choices = format!("choose from: {}", valid.join(", "));
    match nearest {
        Some((_, word)) => format!("did you mean `{word}`? ({choices})"),
        None => choices,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_lists_read_the_same_however_typed() {
        for list in
            ["3@b2 a1-b2", "1. 3@b2, 2.a1-b2", "３＠ｂ２、ａ１ーｂ２　", "\u{feff}start 3@b2\t1... a1-b2\r"]
        {
            assert_eq!(move_words(list), ["3@b2", "a1-b2"], "{list}");
        }
        assert_eq!(move_words("1. 4 2. 3"), ["4", "3"]);
        assert!(move_words("Start").is_empty());
    }

    #[test]
    fn suggestions_name_the_nearest() {
        assert!(suggestion("ramsy", &["sim", "ramsey"]).starts_with("did you mean `ramsey`?"));
        assert!(suggestion("wni", &["win", "lose"]).starts_with("did you mean `win`?"));
        assert_eq!(suggestion("zzz", &["sim", "ramsey"]), "choose from: sim, ramsey");
    }

    #[test]
    fn quoting_defuses_terminal_escapes() {
        assert_eq!(quoted("a\x1b[2J"), "`a\\u{1b}[2J`");
    }
}
