//! A data set as NumPy's `.npz`: a zip file of arrays. Each array must be whole before the next begins, and
//! its header gives its length, so rows wait in scratch files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use crate::analysis::{Encoding, Field};

type Spool = BufWriter<zstd::Encoder<'static, File>>;

pub(super) struct Arrays<'a> {
    encoding: &'a Encoding,
    fields: Vec<(Field, Spool)>,
    /// A line each.
    positions: Spool,
    longest_position: usize,
    rows: usize,
}

impl<'a> Arrays<'a> {
    pub(super) fn begin(encoding: &'a Encoding, scratch: &Path) -> io::Result<Self> {
        let spool = || -> io::Result<Spool> {
            Ok(BufWriter::with_capacity(1 << 16, zstd::Encoder::new(tempfile::tempfile_in(scratch)?, 1)?))
        };
        let fields = encoding.fields().into_iter().map(|field| Ok((field, spool()?)));
        let fields = fields.collect::<io::Result<_>>()?;
        Ok(Self { encoding, fields, positions: spool()?, longest_position: 1, rows: 0 })
    }

    pub(super) fn add(&mut self, position: &str, mut record: &[u8]) -> io::Result<()> {
        for (field, spool) in &mut self.fields {
            spool.write_all(record.split_off(..field.bytes()).unwrap_or_default())?;
        }
        self.longest_position = self.longest_position.max(position.chars().count());
        self.rows += 1;
        writeln!(self.positions, "{}", position.replace('\n', " "))
    }

    /// `go_on` is asked now and then, and stops the writing by failing.
    pub(super) fn finish(self, stream: impl Write, go_on: &dyn Fn() -> io::Result<()>) -> io::Result<()> {
        let mut zip = ZipWriter::new_stream(stream);
        for (field, spool) in self.fields {
            let mut array =
                array(&mut zip, field.name, field.dtype, &[&[self.rows], &field.shape[..]].concat())?;
            let mut rows = read_back(spool)?;
            while let bytes @ [_, ..] = rows.fill_buf()? {
                array.write_all(bytes)?;
                let length = bytes.len();
                rows.consume(length);
                go_on()?;
            }
            array.into_inner()?;
        }
        let positions = read_back(self.positions)?.lines().map(|line| go_on().and(line));
        write_texts(&mut zip, "position", [self.rows, self.longest_position], positions)?;
        for (name, texts) in
            [("move_names", self.encoding.moves()), ("plane_names", &self.encoding.plane_names())]
        {
            let longest = texts.iter().map(|text| text.chars().count()).fold(1, usize::max);
            write_texts(&mut zip, name, [texts.len(), longest], texts.iter().cloned().map(Ok))?;
        }
        zip.finish()?;
        Ok(())
    }
}

fn read_back(spool: Spool) -> io::Result<impl BufRead> {
    let mut file = spool.into_inner()?.finish()?;
    file.rewind()?;
    Ok(BufReader::with_capacity(1 << 16, zstd::Decoder::new(file)?))
}

/// Begins an array, in version 1.0 of the `.npy` format.
fn array<'z, W: Write>(
    zip: &'z mut ZipWriter<StreamWriter<W>>,
    name: &str,
    dtype: &str,
    shape: &[usize],
) -> io::Result<BufWriter<&'z mut ZipWriter<StreamWriter<W>>>> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    zip.start_file(
        format!("{name}.npy"),
        SimpleFileOptions::default().compression_level(Some(1)).large_file(true),
    )?;
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})}}");
    // The data begin at a multiple of 64, after the header's length and its newline.
    let length = (MAGIC.len() + 2 + header.len() + 1).next_multiple_of(64) - MAGIC.len() - 2;
    zip.write_all(&[MAGIC, &(length as u16).to_le_bytes()].concat())?;
    writeln!(zip, "{header:width$}", width = length - 1)?;
    Ok(BufWriter::with_capacity(1 << 16, zip))
}

/// NumPy's strings are UTF-32, padded with zeros to one width.
fn write_texts<W: Write>(
    zip: &mut ZipWriter<StreamWriter<W>>,
    name: &str,
    [count, width]: [usize; 2],
    texts: impl Iterator<Item = io::Result<String>>,
) -> io::Result<()> {
    let mut array = array(zip, name, &format!("<U{width}"), &[count])?;
    for text in texts {
        for character in text?.chars().chain(std::iter::repeat('\0')).take(width) {
            array.write_all(&u32::from(character).to_le_bytes())?;
        }
    }
    array.into_inner()?;
    Ok(())
}
