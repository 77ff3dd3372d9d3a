//! A catalogue's entries, and matching a message against one.
//!
//! An entry is a line of English, and under it a line that begins `ja:`. A line that begins `en:` gives
//! other English for a page. A line that begins `#` is a comment. Sentences leave out their full stop.
//!
//! | hole | matches | is copied |
//! | --- | --- | --- |
//! | `{name}` | one word, or text between backticks | as it is |
//! | `{name…}` | any text | as it is |
//! | `{*name}` | any text | reworded in its turn |

use super::Language;

pub(super) struct Entry {
    english: Template,
    for_page: Option<Template>,
    japanese: Option<Template>,
}

/// Fixed text, and then each hole with the fixed text after it.
struct Template {
    start: &'static str,
    rest: Vec<(Hole, &'static str)>,
}

#[derive(Clone, Copy)]
struct Hole(&'static str);

impl Hole {
    fn name(self) -> &'static str {
        self.0.trim_matches(['*', '…'])
    }

    fn is_reworded(self) -> bool {
        self.0.starts_with('*')
    }

    fn accepts(self, text: &str) -> bool {
        let backticks = text.matches('`').count();
        let is_quoted = backticks == 2 && text.starts_with('`') && text.ends_with('`');
        let is_any_text = self.name() != self.0;
        if is_any_text { backticks.is_multiple_of(2) } else { is_quoted || !text.contains([' ', '`']) }
    }
}

impl Template {
    fn read(text: &'static str) -> Self {
        let mut parts = text.split('{');
        let start = parts.next().unwrap_or_default();
        let hole = |part: &'static str| part.split_once('}').map(|(name, after)| (Hole(name), after));
        Self { start, rest: parts.map(|part| hole(part).expect("a hole is closed")).collect() }
    }

    fn fill(&self, value: impl Fn(Hole) -> String) -> String {
        self.rest.iter().fold(self.start.to_owned(), |text, &(hole, after)| text + &value(hole) + after)
    }
}

/// What each hole matches, the last first. Earlier holes take as little as they can.
fn matches<'a>(holes: &[(Hole, &str)], text: &'a str) -> Option<Vec<(Hole, &'a str)>> {
    let Some((&(hole, after), later)) = holes.split_first() else { return text.is_empty().then(Vec::new) };
    let ends = text.char_indices().map(|(place, character)| place + character.len_utf8());
    let is_possible =
        |&end: &usize| if later.is_empty() { &text[end..] == after } else { text[end..].starts_with(after) };
    ends.filter(is_possible).filter(|&end| hole.accepts(&text[..end])).find_map(|end| {
        let mut found = matches(later, &text[end + after.len()..])?;
        found.push((hole, &text[..end]));
        Some(found)
    })
}

impl Entry {
    pub(super) fn read_all(catalogue: &'static str) -> Vec<Self> {
        let mut entries: Vec<Self> = Vec::new();
        for line in catalogue.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            match (line.split_once(": "), entries.last_mut()) {
                (Some(("ja", text)), Some(entry)) => entry.japanese = Some(Template::read(text)),
                (Some(("en", text)), Some(entry)) => entry.for_page = Some(Template::read(text)),
                _ => entries.push(Self { english: Template::read(line), for_page: None, japanese: None }),
            }
        }
        entries
    }

    pub(super) fn fixed_length(&self) -> usize {
        self.english.fill(|_| String::new()).len()
    }

    /// The message reworded, if it is this entry's. `inner` rewords a part of it.
    pub(super) fn apply(
        &self,
        message: &str,
        language: Language,
        inner: &dyn Fn(&str) -> String,
    ) -> Option<String> {
        let found = matches(&self.english.rest, message.strip_prefix(self.english.start)?)?;
        let wanted = if language == Language::Japanese { &self.japanese } else { &self.for_page };
        Some(wanted.as_ref().unwrap_or(&self.english).fill(|wanted| {
            let (hole, text) =
                found.iter().find(|(hole, _)| hole.name() == wanted.name()).expect("a hole is known");
            if hole.is_reworded() { inner(text) } else { (*text).to_owned() }
        }))
    }

    /// A message of this entry, and what it should become.
    #[cfg(test)]
    pub(super) fn sample(&self) -> (String, String) {
        let value = |hole: Hole| format!("<{}>", hole.name());
        let english = self.english.fill(value);
        assert!(self.apply(&english, Language::English, &str::to_owned).is_some(), "{english}");
        let japanese =
            self.japanese.as_ref().unwrap_or_else(|| panic!("{english} has no Japanese")).fill(value);
        (english, japanese)
    }
}
