//! A data set as an Excel workbook (ECMA-376): one sheet of XML in a zip file, written as a stream.
//! Unlike those of CSV, its cells have types, so a spreadsheet takes no move for a date, a number or a formula.

use std::io::{self, BufWriter, Write};

use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use crate::analysis::Row;

/// The header, which CSV shares.
pub(super) fn columns(is_scored: bool) -> impl Iterator<Item = &'static str> {
    ["position", "to_move", "value", "remoteness", "grundy", "best_moves"]
        .into_iter()
        .chain(is_scored.then_some("score"))
}

/// What a sheet holds below its header.
pub(super) const MOST_ROWS: u64 = (1 << 20) - 1;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats";

/// The files that lead a reader to the sheet.
fn frame() -> [(&'static str, String); 4] {
    let relation = |kind: &str, target: &str| {
        format!(
            "<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\"><Relationship Id=\"r1\" \
             Type=\"{SCHEMAS}/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    let types = format!(
        "<Types xmlns=\"{SCHEMAS}/package/2006/content-types\">\
         <Default Extension=\"rels\" ContentType=\"{TYPES}-package.relationships+xml\"/>\
         <Override PartName=\"/xl/workbook.xml\" ContentType=\"{TYPES}-officedocument.spreadsheetml.sheet.main+xml\"/>\
         <Override PartName=\"/xl/worksheets/sheet1.xml\" \
         ContentType=\"{TYPES}-officedocument.spreadsheetml.worksheet+xml\"/></Types>"
    );
    let workbook = format!(
        "<workbook xmlns=\"{SCHEMAS}/spreadsheetml/2006/main\" xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\">\
         <sheets><sheet name=\"positions\" sheetId=\"1\" r:id=\"r1\"/></sheets></workbook>"
    );
    [
        ("[Content_Types].xml", types),
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", workbook),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
    ]
}

enum Cell<'a> {
    Text(&'a str),
    Number(Option<i64>),
}

pub(super) struct Sheet<W: Write> {
    xml: BufWriter<ZipWriter<StreamWriter<W>>>,
    rows: u32,
}

impl<W: Write> Sheet<W> {
    pub(super) fn begin(stream: W, is_scored: bool) -> io::Result<Self> {
        let (mut zip, options) = (ZipWriter::new_stream(stream), SimpleFileOptions::default());
        for (name, xml) in frame() {
            zip.start_file(name, options)?;
            zip.write_all(xml.as_bytes())?;
        }
        zip.start_file("xl/worksheets/sheet1.xml", options)?;
        let mut sheet = Self { xml: BufWriter::new(zip), rows: 0 };
        write!(
            sheet.xml,
            "<worksheet xmlns=\"{SCHEMAS}/spreadsheetml/2006/main\">\
             <cols><col min=\"1\" max=\"1\" width=\"40\" customWidth=\"1\"/></cols><sheetData>"
        )?;
        sheet.write(columns(is_scored).map(Cell::Text))?;
        Ok(sheet)
    }

    pub(super) fn add(&mut self, row: &Row) -> io::Result<()> {
        self.write([
            Cell::Text(&row.position),
            Cell::Number(Some(row.to_move.index() as i64 + 1)),
            Cell::Text(row.value.name()),
            Cell::Number(row.value.remoteness().map(i64::from)),
            Cell::Number(row.grundy.map(i64::from)),
            Cell::Text(&row.best_moves.join(" ")),
            Cell::Number(row.score.map(i64::from)),
        ])
    }

    fn write<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        self.rows += 1;
        let (xml, row) = (&mut self.xml, self.rows);
        write!(xml, "<row r=\"{row}\">")?;
        for (column, cell) in ('A'..).zip(cells) {
            match cell {
                Cell::Text(text) => {
                    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                    write!(xml, "<c r=\"{column}{row}\" t=\"inlineStr\"><is><t>{text}</t></is></c>")?;
                }
                Cell::Number(Some(number)) => write!(xml, "<c r=\"{column}{row}\"><v>{number}</v></c>")?,
                Cell::Number(None) => {}
            }
        }
        write!(xml, "</row>")
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        write!(self.xml, "</sheetData></worksheet>")?;
        self.xml.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok(())
    }
}
