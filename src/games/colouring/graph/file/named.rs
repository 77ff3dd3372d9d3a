//! A list of edges between named vertices, which are numbered as they first occur.

use super::fields::{cells, delimiter, end_columns, is_wordy, number};
use super::{Fault, Line, Opening, Reading, edges};
use crate::text::quoted;

/// A line and its cells.
type Row<'a> = (&'a Line, Vec<String>);

/// Whether the edges' ends are names. Below a header that tells the ends, other columns may hold anything.
pub(super) fn are_named(lines: &[Line]) -> bool {
    let row = |(_, text): &Line| cells(text, delimiter(text));
    let wordy = lines.iter().take_while(|(_, text)| is_wordy(text)).count();
    let holds_names = |columns| {
        let are_names = |ends: [&str; 2]| ends.iter().all(|end| end.starts_with(char::is_alphabetic));
        lines[wordy..].iter().all(|line| ends(&row(line), Some(columns)).is_some_and(are_names))
    };
    wordy == lines.len()
        || lines[..wordy].iter().find_map(|line| end_columns(&row(line))).is_some_and(holds_names)
}

pub(super) fn read(lines: &[Line], opening: Opening) -> Result<Reading, Fault> {
    let rows: Vec<Row> = lines.iter().map(|line| (line, cells(&line.1, delimiter(&line.1)))).collect();
    let mut warnings = Vec::new();
    let (first, columns) = match opening {
        Opening::Edge => (0, None),
        _ => first_edge(&rows, opening, &mut warnings),
    };
    if first >= rows.len() {
        return Err((None, "no line is an edge, which is two vertices such as `1 2` or `a b`".into()));
    }

    let (mut names, mut edges): (Vec<&str>, _) = (Vec::new(), Vec::new());
    for ((line, text), cells) in &rows[first..] {
        let ends = ends(cells, columns).ok_or_else(|| {
            (
                Some(*line),
                format!("{} is not an edge, which is two vertices and perhaps a weight", quoted(text)),
            )
        })?;
        let mut vertex = |name| {
            let known = names.iter().position(|known| *known == name);
            names.extend(known.is_none().then_some(name));
            known.unwrap_or(names.len() - 1) as u64
        };
        edges.push((*line, ends.map(&mut vertex)));
        if names.len() > super::super::MOST_VERTICES {
            break;
        }
    }
    let shown = |vertex: u64| quoted(names[vertex as usize]);
    let graph = edges::graph(&edges, 0, shown)?;
    let numbering: Vec<String> =
        (0..names.len() as u64).map(|n| format!("{} is {}", shown(n), n + 1)).collect();
    warnings.push(format!("moves give the vertices by number: {}", numbering.join(", ")));
    Ok(Reading { graph, warnings })
}

fn ends(cells: &[String], columns: Option<[usize; 2]>) -> Option<[&str; 2]> {
    let ends = match (cells, columns) {
        (_, Some([one, other])) => [cells.get(one)?, cells.get(other)?],
        ([one, other], _) => [one, other],
        ([one, other, weight], _) if number(weight).is_some() => [one, other],
        _ => return None,
    };
    Some(ends.map(String::as_str)).filter(|ends| !ends.contains(&""))
}

/// Where the edges begin, and the columns that a header gives for their ends.
fn first_edge(rows: &[Row], opening: Opening, warnings: &mut Vec<String>) -> (usize, Option<[usize; 2]>) {
    // A header's words are no vertices, so they do not occur again.
    let stands_alone = |place: usize, words: [&str; 2]| {
        rows[place + 1..].iter().flat_map(|(_, cells)| cells).all(|cell| !words.contains(&cell.as_str()))
    };
    let header = rows.iter().enumerate().find_map(|(place, (_, cells))| Some((place, end_columns(cells)?)));
    let is_header = |&(place, columns): &(usize, [usize; 2])| {
        let is_first = rows[..place]
            .iter()
            .rev()
            .take(1)
            .all(|(_, cells)| ends(cells, None).is_none_or(|words| stands_alone(place - 1, words)));
        is_first && stands_alone(place, columns.map(|column| rows[place].1[column].as_str()))
    };
    if let Some((place, columns)) = header.filter(is_header) {
        return (place + 1, Some(columns));
    }
    let skipped = usize::from(opening == Opening::Header);
    let titles = rows.iter().skip(skipped).take_while(|(_, cells)| ends(cells, None).is_none()).count();
    let first = skipped + titles;
    if let Some(((line, text), _)) = rows.get(first.wrapping_sub(1)).filter(|_| titles > 0) {
        warnings.push(format!("line {line}, {}, is no edge, and was skipped as a title", quoted(text)));
    }
    if let Some(((line, text), cells)) = rows.get(first).filter(|_| skipped == 0 && first + 1 < rows.len())
        && ends(cells, None).is_some_and(|words| stands_alone(first, words))
    {
        warnings.push(super::edge_list::doubt(*line, text, "a header"));
    }
    (first, None)
}
