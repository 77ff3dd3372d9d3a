//! A board drawn as rows of symbols, in a `start` line or a position.

use super::Pieces;
use crate::rules::board::{Board, Slot};
use crate::text::quoted;

/// The cells of each row, from the top row of the first layer on.
pub(in crate::rules) fn rows(board: &Board) -> Vec<Vec<Slot>> {
    let mut cells: Vec<Slot> = board.slots().collect();
    cells.sort_by_key(|&cell| {
        let [x, y, layer] = board.cell(cell).at;
        (layer, -y, x)
    });
    cells
        .chunk_by(|&one, &other| board.cell(one).at[1..] == board.cell(other).at[1..])
        .map(<[Slot]>::to_vec)
        .collect()
}

/// A row gives its cells alone, or else every column, with `.` or `-` where the board has no cell.
pub(in crate::rules) fn read_cells(board: &Board, pieces: &Pieces, text: &str) -> Result<Vec<u8>, String> {
    let (text, rows) = (text.to_lowercase(), rows(board));
    let separators: &[char] = if text.contains(['/', '|']) || rows.len() == 1 { &['/', '|'] } else { &[' '] };
    let texts: Vec<&str> = text.split(separators).map(str::trim).filter(|row| !row.is_empty()).collect();
    if texts.len() != rows.len() {
        return Err(format!(
            "the board has {} rows with `/` between them, and this has {}",
            rows.len(),
            texts.len()
        ));
    }
    let mut values = vec![0; board.cells.len()];
    for (row, text) in rows.into_iter().zip(texts) {
        let mut read = read_symbols(pieces, text)?;
        if read.len() != row.len() && read.len() as i64 == board.size[0] {
            let mut columns = 1..;
            read.retain(|&value| {
                columns
                    .next()
                    .is_some_and(|x| value != 0 || row.iter().any(|&cell| board.cell(cell).at[0] == x))
            });
        }
        if read.len() != row.len() {
            return Err(format!(
                "row {} has {} cells, and {} has {}",
                board.cell(row[0]).at[1],
                row.len(),
                quoted(text),
                read.len()
            ));
        }
        row.into_iter().zip(read).for_each(|(cell, value)| values[usize::from(cell)] = value);
    }
    Ok(values)
}

fn read_symbols(pieces: &Pieces, mut row: &str) -> Result<Vec<u8>, String> {
    let symbols = || (0..pieces.values()).map(|value| (value, pieces.symbol(value)));
    let mut read = Vec::new();
    while !row.is_empty() {
        let Some((value, rest)) =
            symbols().chain([(0, "-")]).find_map(|(value, symbol)| Some((value, row.strip_prefix(symbol)?)))
        else {
            let all: Vec<&str> = symbols().map(|(_, symbol)| symbol).collect();
            return Err(format!("at {}, a cell must be one of {}", quoted(row), all.join(" ")));
        };
        read.push(value);
        row = rest.trim_start();
    }
    Ok(read)
}
