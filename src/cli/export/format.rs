//! The formats of a data set, and which one a file's name asks for.

use std::path::Path;

use clap::ValueEnum;

use crate::error::{Error, Result};

/// Extensions that name a format which is not written. Any other unknown one, such as `.txt`, gets CSV.
const FOREIGN: &str = "parquet pq npz npy feather arrow avro orc h5 hdf5 pkl pickle pt safetensors mat rds rdata \
                       xls xlsb xlsm ods numbers sqlite sqlite3 db duckdb sql xml html htm yaml yml toml pdf rgt \
                       gz tgz bz2 xz zst lz4 zip 7z tar";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Csv,
    Tsv,
    /// JSON Lines
    Jsonl,
    /// A workbook, in which moves such as 2-3 stay text
    Xlsx,
}

impl Format {
    /// The format that a file's name stands for, if it stands for any.
    pub(super) fn named_by(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "json" | "ndjson" => Ok(Some(Self::Jsonl)),
            _ if FOREIGN.split_whitespace().any(|foreign| foreign == extension) => {
                Err(Error::Invalid(format!(
                    "`export` does not write .{extension} files. Name the file *.csv, *.tsv, *.jsonl or *.xlsx, or \
                 choose one of those with --format"
                )))
            }
            _ => Ok(Self::from_str(&extension, true).ok()),
        }
    }
}
