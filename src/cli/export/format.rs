//! The formats of a data set, and which one a file's name asks for.

use std::path::Path;

use clap::ValueEnum;

use crate::error::{Error, Result};

/// Extensions that name a format which is not written. Any other unknown one, such as `.txt`, gets CSV.
const FOREIGN: &str = "npy feather arrow avro orc h5 hdf5 pkl pickle pt safetensors mat rds rdata \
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
    /// NumPy arrays: board planes, legal moves and the value of every move
    Npz,
    /// Parquet, with the value of every move
    Parquet,
}

impl Format {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Jsonl)
    }

    /// Fails if this build cannot write it.
    pub(super) fn available(self) -> Result<Self> {
        if self == Self::Parquet && !cfg!(feature = "parquet") {
            return Err(Error::invalid(
                "this build does not write Parquet. Install it with `--features parquet`, or use the command of \
                 the Python package",
            ));
        }
        Ok(self)
    }

    /// The format that a file's name stands for, if it stands for any.
    pub(super) fn named_by(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "json" | "ndjson" => Ok(Some(Self::Jsonl)),
            "pq" => Ok(Some(Self::Parquet)),
            _ if FOREIGN.split_whitespace().any(|foreign| foreign == extension) => {
                Err(Error::Invalid(format!(
                    "`export` does not write .{extension} files. Name the file *.csv, *.tsv, *.jsonl, *.xlsx, \
                     *.npz or *.parquet, or give the format"
                )))
            }
            _ => Ok(Self::from_str(&extension, true).ok()),
        }
    }
}
