//! The fields of a line, however they are separated, and the headers that name them.

/// What headers call the two ends of an edge.
const END_NAMES: [[&str; 2]; 4] = [["source", "target"], ["from", "to"], ["u", "v"], ["node1", "node2"]];

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// A line's fields, without the attributes that networkx writes in braces.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let text = text.split('{').next().unwrap_or_default();
    let is_gap = |c: char| is_separator(c) || matches!(c, '"' | '\'' | '(' | ')' | '[' | ']' | '|');
    let fields: Vec<&str> = text.split(is_gap).filter(|field| !field.is_empty()).collect();
    match fields[..] {
        [one, "-" | "--", other] => vec![one, other],
        [joined] => {
            let ends = joined.split_once("--").or(joined.split_once('-'));
            ends.map_or(fields, |(one, other)| vec![one, other])
        }
        _ => fields,
    }
}

/// What separates the cells of a table that has this row, unless spaces do.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    text.bytes().take_while(|&byte| byte != b'{').find(|byte| b",;\t".contains(byte))
}

/// The cells of a table's row, empty ones included unless they come last.
pub(super) fn cells(text: &str, delimiter: Option<u8>) -> Vec<String> {
    let Some(delimiter) = delimiter else { return fields(text).into_iter().map(str::to_owned).collect() };
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).trim(csv::Trim::All);
    let text = text.trim_end_matches(char::from(delimiter));
    reader.from_reader(text.as_bytes()).deserialize().next().and_then(Result::ok).unwrap_or_default()
}

/// The columns that a header calls the ends of an edge.
pub(super) fn end_columns(names: &[String]) -> Option<[usize; 2]> {
    let column = |name| names.iter().position(|found| found.eq_ignore_ascii_case(name));
    END_NAMES.iter().find_map(|&[one, other]| Some([column(one)?, column(other)?]))
}

/// A vertex's number or a count, which a data frame may have written as `3.0`.
pub(super) fn whole_number(field: &str) -> Option<u64> {
    number(field).filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|whole| whole as u64)
}

pub(super) fn number(field: &str) -> Option<f64> {
    field.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a line is a title, a header or an edge between named vertices. A mistyped edge between
/// numbered ones must not pass for any of those.
pub(super) fn is_wordy(text: &str) -> bool {
    let fields = fields(text);
    let numbers = fields.iter().filter(|field| whole_number(field).is_some()).count();
    let starts_with_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    numbers < fields.len().clamp(2, 3) - 1 && !fields.first().is_some_and(starts_with_number)
}
