//! Cells, moves and boards of a grid as text. The readers take either letter case.

use super::Grid;
use crate::game::Player;
use crate::text::quoted;

const MARKS: [&str; 2] = ["x", "o"];

impl Grid {
    /// A cell's name, such as `b2`.
    pub fn name(self, cell: u32) -> String {
        let (column, row) = self.locate(cell);
        format!("{}{}", column_letter(column), row + 1)
    }

    /// Reads what [`Grid::name`] writes.
    pub fn parse_cell(self, word: &str) -> Result<u32, String> {
        (0..self.area()).find(|&cell| self.name(cell).eq_ignore_ascii_case(word)).ok_or_else(|| {
            format!("{} is not a cell; they run from a1 to {}", quoted(word), self.name(self.area() - 1))
        })
    }

    /// Reads the name of a cell that neither player holds.
    pub fn parse_empty_cell(self, board: [u64; 2], word: &str) -> Result<u32, String> {
        let cell = self.parse_cell(word)?;
        if self.empty(board) >> cell & 1 == 1 {
            Ok(cell)
        } else {
            Err(format!("{} is taken", self.name(cell)))
        }
    }

    /// A move between two cells, such as `a1-b2`.
    pub fn pair_name(self, from: u32, to: u32) -> String {
        format!("{}-{}", self.name(from), self.name(to))
    }

    /// Reads what [`Grid::pair_name`] writes, and `a1b2` too.
    ///
    /// ```
    /// # use retrograde::kit::Grid;
    /// let grid = Grid::new(3, 3);
    /// assert_eq!(grid.parse_pair("A1b2"), Ok((0, 4)));
    /// assert_eq!(grid.pair_name(0, 4), "a1-b2");
    /// ```
    pub fn parse_pair(self, word: &str) -> Result<(u32, u32), String> {
        let joined = || {
            let (second, _) = word.char_indices().skip(1).find(|(_, next)| next.is_ascii_alphabetic())?;
            Some(word.split_at(second))
        };
        let (from, to) = word.split_once('-').or_else(joined).ok_or("a move is two cells, such as a1-a2")?;
        Ok((self.parse_cell(from)?, self.parse_cell(to)?))
    }

    /// The board on one line: rows from the top with `/` between them, and `.` for an empty cell.
    pub fn rows_text<'a>(self, symbol: impl Fn(u32) -> Option<&'a str>) -> String {
        let row_text =
            |row| (0..self.width()).map(|column| symbol(self.cell(column, row)).unwrap_or(".")).collect();
        (0..self.height()).rev().map(row_text).collect::<Vec<String>>().join("/")
    }

    /// Reads what [`Grid::rows_text`] writes. For each cell, it gives its symbol's place in `symbols`.
    ///
    /// ```
    /// # use retrograde::kit::Grid;
    /// let pieces = Grid::new(2, 2).parse_rows("k./.q", &["k", "q"]);
    /// assert_eq!(pieces, Ok(vec![None, Some(1), Some(0), None]));
    /// ```
    pub fn parse_rows(self, text: &str, symbols: &[&str]) -> Result<Vec<Option<usize>>, String> {
        let rows: Vec<&str> = text.split('/').map(str::trim).collect();
        if rows.len() != self.height() as usize {
            let (height, found) = (self.height(), rows.len());
            return Err(format!("the board has {height} rows with `/` between them, and this has {found}"));
        }
        let mut board = Vec::new();
        for (number, row) in (1..).zip(rows.into_iter().rev()) {
            let read = parse_symbols(row, symbols)?;
            if read.len() != self.width() as usize {
                return Err(format!("a row has {} cells, and row {number} has {}", self.width(), read.len()));
            }
            board.extend(read);
        }
        Ok(board)
    }

    /// The board for a terminal, with its coordinates.
    pub fn diagram<'a>(self, symbol: impl Fn(u32) -> Option<&'a str>) -> String {
        let widest = (0..self.area()).filter_map(&symbol).map(|text| text.chars().count()).max().unwrap_or(1);
        let margin = self.height().to_string().len();
        let line = |label: &str, entry: &dyn Fn(u32) -> String| {
            let entries: String =
                (0..self.width()).map(|column| format!(" {:widest$}", entry(column))).collect();
            format!("{label:>margin$} {}\n", entries.trim_end())
        };
        let row_line = |row: u32| {
            line(&(row + 1).to_string(), &|column| symbol(self.cell(column, row)).unwrap_or(".").into())
        };
        (0..self.height())
            .rev()
            .map(row_line)
            .chain([line("", &|column| column_letter(column).into())])
            .collect()
    }

    /// [`Grid::rows_text`] with `x` for the first player and `o` for the second: `x../.o./...`.
    pub fn marks_text(self, board: [u64; 2]) -> String {
        self.rows_text(|cell| mark(board, cell))
    }

    /// Reads what [`Grid::marks_text`] writes.
    pub fn parse_marks(self, text: &str) -> Result<[u64; 2], String> {
        let mut board = [0; 2];
        for (cell, owner) in self.parse_rows(text, &MARKS)?.into_iter().enumerate() {
            if let Some(owner) = owner {
                board[owner] |= 1 << cell;
            }
        }
        Ok(board)
    }

    /// [`Grid::diagram`] with `x` for the first player and `o` for the second.
    pub fn marks_diagram(self, board: [u64; 2]) -> String {
        self.diagram(|cell| mark(board, cell))
    }
}

/// Splits a position's text that ends in the player to move, `1` or `2`, from what comes before.
///
/// ```
/// # use retrograde::kit::split_mover;
/// assert_eq!(split_mover("x./.. 2"), Ok(("x./..", retrograde::Player::Second)));
/// ```
pub fn split_mover(text: &str) -> Result<(&str, Player), String> {
    let (rest, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    match last {
        "1" => Ok((rest.trim(), Player::First)),
        "2" => Ok((rest.trim(), Player::Second)),
        _ => Err("it must end in a space and the player to move, 1 or 2".to_owned()),
    }
}

pub(super) fn column_letter(column: u32) -> char {
    char::from(b'a' + column as u8)
}

fn mark(board: [u64; 2], cell: u32) -> Option<&'static str> {
    board.iter().position(|set| set >> cell & 1 == 1).map(|owner| MARKS[owner])
}

fn parse_symbols(mut row: &str, symbols: &[&str]) -> Result<Vec<Option<usize>>, String> {
    let mut read = Vec::new();
    while !row.is_empty() {
        let begins =
            |symbol: &str| row.get(..symbol.len()).is_some_and(|head| head.eq_ignore_ascii_case(symbol));
        let matching =
            (0..symbols.len()).filter(|&place| !symbols[place].is_empty() && begins(symbols[place]));
        let found = matching.max_by_key(|&place| symbols[place].len());
        if found.is_none() && !begins(".") {
            return Err(format!("at {}, a cell must be one of . {}", quoted(row), symbols.join(" ")));
        }
        read.push(found);
        row = &row[found.map_or(1, |place| symbols[place].len())..];
    }
    Ok(read)
}
