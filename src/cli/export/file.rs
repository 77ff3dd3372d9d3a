//! Writing a data set in each format.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use super::destination::Destination;
use super::format::Format;
use super::npz::Arrays;
use super::workbook::{self, Sheet};
use crate::analysis::{DataSet, Encoding, Labelled, Row};
use crate::cli::output::output_error;
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::probe::{Probe, Solution};
use crate::runtime::Job;
use crate::text::{grouped, quoted};

/// A file that a [`DataSet`] is about to be written to, as `export` does. It takes its name only once it is whole.
pub struct DataSetFile {
    output: Destination,
    path: Option<PathBuf>,
    format: Format,
}

impl DataSetFile {
    /// `format` is one of `export --format`. By default it is the one that the extension names, or else CSV.
    pub fn create(path: &Path, format: Option<&str>) -> Result<Self> {
        let unknown = |name| {
            Error::Invalid(format!(
                "{} is none of the formats csv, tsv, jsonl, xlsx, npz and parquet",
                quoted(name)
            ))
        };
        let format = match format {
            Some(name) => Format::from_str(name, true).map_err(|_| unknown(name))?,
            None => Format::named_by(path)?.unwrap_or(Format::Csv),
        };
        Self::open(Some(path), format)
    }

    /// With no path, it is standard output.
    pub(super) fn open(path: Option<&Path>, format: Format) -> Result<Self> {
        if !format.available()?.is_text() && path.is_none() && io::stdout().is_terminal() {
            return Err(Error::invalid("that format is not text, so name a file for it with --out"));
        }
        let output = Destination::open(path).map_err(|source| failure(path, source))?;
        Ok(Self { output, path: path.map(Path::to_owned), format })
    }

    /// Whether writing it would replace this table.
    pub fn replaces(&self, table: &Solution) -> bool {
        self.output.replaces(table.path())
    }

    pub(super) fn write_json(mut self, value: &impl Serialize) -> Result<()> {
        let written = write_json(&mut self.output.stream, value).and_then(|()| self.output.finish());
        written.map_err(|source| failure(self.path.as_deref(), source))
    }

    /// Labels and writes every row. Arrays have the `encoding` given, or else the data set's own.
    pub fn write(mut self, data: &DataSet, encoding: Option<&Encoding>, job: &Job) -> Result<Labelled> {
        let failed = |source| failure(self.path.as_deref(), source);
        let scratch = self.output.folder().map_or_else(std::env::temp_dir, Path::to_owned);
        let (stream, is_scored) = (&mut self.output.stream, data.game().is_scored());
        let rows = |write: &mut dyn FnMut(Row) -> io::Result<()>| {
            let write = |rows: Vec<Row>| rows.into_iter().try_for_each(&mut *write).map_err(failed);
            data.label(job, |_, probe| Ok(Row::from(probe)), write)
        };
        let done = match self.format {
            Format::Jsonl => rows(&mut |row| write_json(stream, &row))?,
            Format::Csv | Format::Tsv => {
                let delimiter = if self.format == Format::Tsv { b'\t' } else { b',' };
                let mut csv = csv::WriterBuilder::new().delimiter(delimiter).from_writer(stream);
                csv.write_record(workbook::columns(is_scored)).map_err(io_error).map_err(failed)?;
                let done = rows(&mut |row| csv.write_record(cells(row)).map_err(io_error))?;
                csv.flush().map(|()| done).map_err(failed)?
            }
            Format::Xlsx => {
                if data.most_rows() > workbook::MOST_ROWS {
                    return Err(Error::TooLarge(format!(
                        "a workbook holds {} rows, and there may be {}; take a smaller sample, or write CSV",
                        grouped(workbook::MOST_ROWS),
                        grouped(data.most_rows())
                    )));
                }
                let mut sheet = Sheet::begin(stream, is_scored).map_err(failed)?;
                let done = rows(&mut |row| sheet.add(&row))?;
                sheet.finish().map(|()| done).map_err(failed)?
            }
            Format::Npz => {
                let mut write =
                    |encoding: &Encoding| write_arrays(data, encoding, &mut *stream, &scratch, job, &failed);
                match encoding {
                    Some(encoding) => encoding.check_game(data.game()).and_then(|()| write(encoding))?,
                    // Nothing is written until every row has found room.
                    None => match write(&data.encoding(false, job)?) {
                        Err(Error::NotCovered(_)) => write(&data.encoding(true, job)?)?,
                        written => written?,
                    },
                }
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                let mut table = super::parquet::Table::begin(stream, is_scored).map_err(failed)?;
                let write =
                    |probes: Vec<Probe>| probes.iter().try_for_each(|probe| table.add(probe)).map_err(failed);
                let done = data.label(job, |_, probe| Ok(probe), write)?;
                table.finish().map(|()| done).map_err(failed)?
            }
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => unreachable!("it is refused on opening"),
        };
        job.check()?;
        self.output.finish().map(|()| done).map_err(failed)
    }
}

fn failure(path: Option<&Path>, source: io::Error) -> Error {
    match path {
        Some(path) => Error::file("write", path)(source),
        None => output_error(source),
    }
}

fn write_arrays(
    data: &DataSet,
    encoding: &Encoding,
    stream: impl Write,
    scratch: &Path,
    job: &Job,
    failed: &dyn Fn(io::Error) -> Error,
) -> Result<Labelled> {
    let mut arrays = Arrays::begin(encoding, scratch).map_err(failed)?;
    let record =
        |at: &AnyPosition, probe: Probe| Ok((encoding.record(data.game(), at, &probe)?, probe.position));
    let done = data.label(job, record, |rows| {
        rows.iter().try_for_each(|(record, position)| arrays.add(position, record)).map_err(failed)
    })?;
    job.begin("Packing the arrays", None);
    let packed = arrays.finish(stream, &|| job.advance(1).map_err(io::Error::other));
    job.check().and_then(|()| packed.map(|()| done).map_err(failed))
}

fn cells(row: Row) -> impl Iterator<Item = String> {
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        row.position,
        (row.to_move.index() + 1).to_string(),
        row.value.name().to_owned(),
        number(row.value.remoteness()),
        number(row.grundy),
        row.best_moves.join(" "),
    ]
    .into_iter()
    .chain(row.score.map(|score| score.to_string()))
}

fn write_json(stream: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *stream, value)?;
    writeln!(stream)
}

/// The library's own conversion would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(source) => source,
        other => io::Error::other(format!("{other:?}")),
    }
}
