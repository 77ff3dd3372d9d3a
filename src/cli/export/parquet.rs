//! A data set as Parquet: the columns of the other formats, and every move with its value.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::probe::Probe;

const SCHEMA: &str = "
    required binary position (STRING);
    required int32 to_move;
    required binary value (STRING);
    optional int32 remoteness;
    optional int32 grundy;
    required group best_moves (LIST) { repeated group list { required binary element (STRING); } }
    required group moves (LIST) { repeated group list { required binary element (STRING); } }
    required group move_values (LIST) { repeated group list { required binary element (STRING); } }
    required group move_remoteness (LIST) { repeated group list { optional int32 element; } }";
/// The last columns of a scored game.
const SCORES: &str = "
    optional int32 score;
    required group move_scores (LIST) { repeated group list { optional int32 element; } }";
const COLUMNS: usize = 11;
/// A row group ends once a column has this many values, which bounds the memory.
const VALUES_A_GROUP: usize = 1 << 19;

/// A column's values, with the levels by which Parquet tells nulls and the bounds of lists.
#[derive(Default)]
struct Column {
    texts: Vec<ByteArray>,
    numbers: Vec<i32>,
    definition: Vec<i16>,
    repetition: Vec<i16>,
}

enum Cell {
    Text(ByteArray),
    Number(Option<i32>),
}

impl Column {
    fn add(&mut self, cell: Cell) {
        self.add_at(cell, [0, 1], 0);
    }

    fn add_list(&mut self, cells: impl Iterator<Item = Cell>) {
        let before = self.definition.len();
        for (place, cell) in cells.enumerate() {
            // Of the lists, only those of numbers have nulls, and so a level more.
            let present = if matches!(cell, Cell::Number(_)) { 2 } else { 1 };
            self.add_at(cell, [1, present], i16::from(place > 0));
        }
        if self.definition.len() == before {
            self.add_at(Cell::Number(None), [0, 0], 0);
        }
    }

    fn add_at(&mut self, cell: Cell, [null, present]: [i16; 2], repetition: i16) {
        self.definition.push(if matches!(cell, Cell::Number(None)) { null } else { present });
        self.repetition.push(repetition);
        match cell {
            Cell::Text(text) => self.texts.push(text),
            Cell::Number(number) => self.numbers.extend(number),
        }
    }
}

pub(super) struct Table<W: Write + Send> {
    file: SerializedFileWriter<W>,
    columns: [Column; COLUMNS],
}

impl<W: Write + Send> Table<W> {
    pub(super) fn begin(stream: W, is_scored: bool) -> io::Result<Self> {
        let properties =
            WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default())).build();
        let schema = format!("message positions {{{SCHEMA}{}}}", if is_scored { SCORES } else { "" });
        let schema = Arc::new(parse_message_type(&schema).map_err(io_error)?);
        let file = SerializedFileWriter::new(stream, schema, Arc::new(properties)).map_err(io_error)?;
        Ok(Self { file, columns: Default::default() })
    }

    pub(super) fn add(&mut self, probe: &Probe) -> io::Result<()> {
        let text = |text: &str| Cell::Text(text.into());
        let count = |count: Option<u32>| Cell::Number(count.map(u32::cast_signed));
        let [
            position,
            to_move,
            value,
            remoteness,
            grundy,
            best_moves,
            moves,
            move_values,
            move_remoteness,
            score,
            move_scores,
        ] = &mut self.columns;
        position.add(text(&probe.position));
        to_move.add(Cell::Number(Some(probe.to_move.index() as i32 + 1)));
        value.add(text(probe.value.name()));
        remoteness.add(count(probe.value.remoteness()));
        grundy.add(count(probe.grundy));
        let each = || probe.moves.iter();
        best_moves.add_list(probe.best_moves().map(|valued| text(&valued.text)));
        moves.add_list(each().map(|valued| text(&valued.text)));
        move_values.add_list(each().map(|valued| text(valued.value.name())));
        move_remoteness.add_list(each().map(|valued| count(valued.value.remoteness())));
        if probe.score.is_some() {
            score.add(Cell::Number(probe.score));
            move_scores.add_list(each().map(|valued| Cell::Number(valued.score)));
        }
        if moves.definition.len() >= VALUES_A_GROUP { self.end_group().map_err(io_error) } else { Ok(()) }
    }

    fn end_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for column in
            std::mem::take(&mut self.columns).into_iter().filter(|column| !column.definition.is_empty())
        {
            let mut writer = group.next_column()?.expect("the schema has each column");
            let (definition, repetition) = (Some(&column.definition[..]), Some(&column.repetition[..]));
            match writer.untyped() {
                ColumnWriter::Int32ColumnWriter(writer) => {
                    writer.write_batch(&column.numbers, definition, repetition)?
                }
                ColumnWriter::ByteArrayColumnWriter(writer) => {
                    writer.write_batch(&column.texts, definition, repetition)?
                }
                _ => unreachable!("the schema has only numbers and texts"),
            };
            writer.close()?;
        }
        group.close().map(drop)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if !self.columns[0].definition.is_empty() {
            self.end_group().map_err(io_error)?;
        }
        self.file.close().map(drop).map_err(io_error)
    }
}

/// The library's own conversion would hide a closed pipe.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(source) => source.downcast().map_or_else(io::Error::other, |source| *source),
        other => io::Error::other(other),
    }
}
