//! Tables, for a page, a terminal and a spreadsheet.

use std::io::{self, Write};
use std::sync::Arc;

use num_bigint::BigUint;

use super::file_stem;
use crate::text::{grouped, signed};

/// One cell of a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing applies.
    Empty,
    /// Words.
    Text(String),
    /// An exact whole number.
    Count(BigUint),
    /// A whole number that may be negative. People see its sign.
    Signed(i32),
    /// A real number. People see five significant digits, and CSV gets them all.
    Number(f64),
}

impl Cell {
    pub(super) fn readable(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Count(count) => grouped(count),
            Self::Signed(number) => signed(*number),
            Self::Number(number) => five_digits(*number),
        }
    }

    fn for_spreadsheet(&self) -> String {
        const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
        match self {
            Self::Text(text) if text.trim_start().starts_with(FORMULA_STARTS) => format!("'{text}"),
            Self::Count(count) => u128::try_from(count).map_or_else(|_| count.to_string(), |n| n.to_string()),
            Self::Signed(number) => number.to_string(),
            Self::Number(number) => format!("{number:?}"),
            other => other.readable(),
        }
    }
}

fn five_digits(number: f64) -> String {
    let scientific = format!("{number:.4e}");
    // The power after rounding, since 0.999999 becomes 1.
    match scientific.split_once('e').and_then(|(_, power)| power.parse::<i32>().ok()) {
        _ if number == 0.0 => "0".to_owned(),
        Some(power @ -4..=4) => format!("{number:.*}", (4 - power) as usize),
        _ => scientific,
    }
}

macro_rules! cells_from {
    ($variant:ident: $($kind:ty),*) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
cells_from!(Text: &str, String);
cells_from!(Count: u8, u16, u32, u64, u128, usize, BigUint);
cells_from!(Number: f64);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Rows of cells under a header.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// The CSV file's name and description.
    saved: Option<(String, String)>,
}

impl Table {
    /// A table with these columns and no rows.
    pub fn new<S: Into<String>>(header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new(), saved: None }
    }

    /// Has a report write the table to `NAME.csv` as well as show it.
    #[must_use]
    pub fn saved_as(self, name: &str, description: &str) -> Self {
        Self { saved: Some((name.into(), description.into())), ..self }
    }

    /// Adds a row. A short one is filled with empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let filled = cells.into_iter().chain(std::iter::repeat(Cell::Empty));
        self.rows.push(filled.take(self.header.len()).collect());
        self
    }

    /// The table as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.
    pub fn csv(&self) -> String {
        let mut bytes = Vec::new();
        write_csv(&mut bytes, &self.header, &mut self.rows.iter().cloned()).expect("memory takes any write");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The table in aligned columns, for a terminal.
    pub fn text(&self) -> String {
        let body = self.rows.iter().map(|row| row.iter().map(Cell::readable).collect());
        let mut lines: Vec<Vec<String>> = [self.header.clone()].into_iter().chain(body).collect();
        for column in 0..self.header.len() {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            let figures = self.holds_figures(column);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                *cell = if figures { format!("{cell:>width$}") } else { format!("{cell:<width$}") };
            }
        }
        lines.iter().map(|line| line.join("  ").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    /// The table as a CSV file alone, for a report that does not show it.
    pub fn into_data_file(self, name: &str, description: &str) -> DataFile {
        DataFile::new(name, description, self.header, move || self.rows.clone().into_iter())
    }

    pub(super) fn data_file(&self) -> Option<DataFile> {
        self.saved.as_ref().map(|(name, description)| self.clone().into_data_file(name, description))
    }

    /// Whether the column is aligned to the right.
    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Count(_) | Cell::Signed(_) | Cell::Number(_)))
    }
}

type Rows = dyn Fn() -> Box<dyn Iterator<Item = Vec<Cell>>> + Send + Sync;

/// A CSV file whose rows are made as it is written, so that millions of them take no memory.
#[derive(Clone)]
pub struct DataFile {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Arc<Rows>,
}

impl DataFile {
    /// The file `NAME.csv`. Each call of `rows` gives all its rows, each as long as the header.
    pub fn new<I: Iterator<Item = Vec<Cell>> + 'static>(
        name: &str,
        description: &str,
        header: Vec<String>,
        rows: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self {
        let name = format!("{}.csv", file_stem(name));
        Self { name, description: description.into(), header, rows: Arc::new(move || Box::new(rows())) }
    }
}

pub(super) fn write_csv(
    sink: &mut dyn Write,
    header: &[String],
    rows: &mut dyn Iterator<Item = Vec<Cell>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(sink);
    let header: Vec<Cell> = header.iter().cloned().map(Cell::Text).collect();
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row.iter().map(Cell::for_spreadsheet))?;
    }
    writer.flush()
}
