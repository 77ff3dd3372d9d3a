//! Findings as one self-contained web page, with the plots, CSV files and JSON summary behind it.
//!
//! ```
//! use retrograde::report::{Plot, Report, Table};
//!
//! let mut table = Table::new(["ply", "positions"]).saved_as("plies", "Positions by ply");
//! table.row([0u32.into(), 1u64.into()]).row([1u32.into(), 9u64.into()]);
//! let plot = Plot::bars("plies", "Ply", "Positions").series("live", [(0.0, 1.0), (1.0, 9.0)]);
//!
//! let mut report = Report::new("Tic-tac-toe");
//! report.section("Plies").paragraph("Symmetric positions are counted separately.").table(table).plot(plot);
//! assert!(report.html().contains("<svg"));
//! ```

mod files;
mod html;
mod plot;
mod table;

use serde::Serialize;

pub use plot::{Plot, Scale};
pub use table::{Cell, DataFile, Table};

/// A page of sections, paragraphs, tables and plots, and the data files that go with it.
#[derive(Clone)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
    data_files: Vec<DataFile>,
    summary: Option<String>,
}

#[derive(Clone)]
enum Block {
    Heading(String),
    Paragraph(String),
    Preformatted(String),
    Table(Table),
    Plot(Plot),
}

impl Report {
    /// An empty report.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new(), data_files: Vec::new(), summary: None }
    }

    /// Starts a section.
    pub fn section(&mut self, heading: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(heading.into()))
    }

    /// Adds plain text. Words between backticks are set as code.
    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Paragraph(text.into()))
    }

    /// Adds text whose lines and spaces matter, such as a board.
    pub fn preformatted(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Preformatted(text.into()))
    }

    /// Adds a table. One that is [saved](Table::saved_as) also becomes a CSV file.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.data_files.extend(table.data_file());
        self.add(Block::Table(table))
    }

    /// Adds a plot.
    pub fn plot(&mut self, plot: Plot) -> &mut Self {
        self.add(Block::Plot(plot))
    }

    /// Adds a CSV file that the page does not show.
    pub fn data_file(&mut self, file: DataFile) -> &mut Self {
        self.data_files.push(file);
        self
    }

    /// Sets what `summary.json` holds.
    ///
    /// # Panics
    /// If the value has no JSON form, as a map whose keys are tuples has none.
    pub fn summary(&mut self, summary: &impl Serialize) -> &mut Self {
        self.summary = Some(serde_json::to_string_pretty(summary).expect("a summary has a JSON form") + "\n");
        self
    }

    /// The page, which needs no other file, no script and no network.
    pub fn html(&self) -> String {
        html::page(self, &[])
    }

    /// The page in the language that has this code. `say` is given each heading, paragraph and label in
    /// English, and gives its translation.
    pub fn html_in(&self, language: &str, say: &dyn Fn(&str) -> String) -> String {
        html::page_in(self, &[], language, say)
    }

    /// The report for a terminal, without its plots, and with paragraphs broken into lines by `wrap`.
    pub fn text(&self, wrap: impl Fn(&str) -> String) -> String {
        let mut parts = vec![self.title.clone()];
        for (place, block) in self.blocks.iter().enumerate() {
            match block {
                Block::Heading(heading) => {
                    let rest = self.blocks[place + 1..].iter();
                    let mut section = rest.take_while(|block| !matches!(block, Block::Heading(_)));
                    if section.any(|block| !matches!(block, Block::Plot(_))) {
                        parts.push(format!("{heading}\n{}", "-".repeat(heading.chars().count())));
                    }
                }
                Block::Paragraph(text) => parts.push(wrap(text)),
                Block::Preformatted(text) => parts.push(text.trim_end().to_owned()),
                Block::Table(table) => parts.push(table.text()),
                Block::Plot(_) => {}
            }
        }
        parts.join("\n\n")
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Plot(plot) => Some(plot),
            _ => None,
        })
    }
}

/// Text as it may stand in an element or a quoted attribute of HTML or SVG.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            // XML has no way to write these.
            '\0'..='\x08' | '\x0b'..='\x1f' => safe.push(char::REPLACEMENT_CHARACTER),
            other => safe.push(other),
        }
    }
    safe
}

/// A name that stays inside its folder and needs no quoting in a link or a shell.
fn file_stem(name: &str) -> String {
    name.replace(|character: char| !character.is_ascii_alphanumeric() && character != '_', "-")
}
