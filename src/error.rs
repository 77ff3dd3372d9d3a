//! The one error type of the crate.

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game, option, position or move that is not valid.
    #[error("{0}")]
    Invalid(String),
    /// A file or stream could not be read or written.
    #[error("cannot {action}: {source}")]
    Io {
        /// What was being done, such as `read moves.txt`.
        action: String,
        /// What the operating system said.
        source: io::Error,
    },
    /// A table that cannot be used.
    #[error("the table {} {problem}", path.display())]
    Table {
        /// Where the table is.
        path: PathBuf,
        /// What is wrong with it.
        problem: TableProblem,
    },
    /// A certificate that does not prove what it claims.
    #[error(
        "the certificate {} fails at line {line}: {fault}{}",
        path.display(),
        position.as_ref().map(|position| format!("\n  position: {position}")).unwrap_or_default()
    )]
    Certificate {
        /// Where the certificate is.
        path: PathBuf,
        /// The first line that fails, from 1.
        line: u64,
        /// That line's position, if it has one that can be read.
        position: Option<String>,
        /// What is wrong with it.
        fault: String,
    },
    /// A possible position that the table does not hold.
    #[error("{0}")]
    NotCovered(String),
    /// Work that needs more memory or time than there is, or that passes a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A game that breaks the contract of [`Game`](crate::Game).
    #[error("{0}")]
    BrokenRules(String),
    /// Some lines of a batch could not be answered. The others were.
    #[error("{count} of the batch's lines could not be answered; the first is line {first}")]
    BadLines {
        /// How many.
        count: u64,
        /// The first one's place in the file, from 1.
        first: u64,
    },
    /// The job was cancelled.
    #[error("interrupted")]
    Cancelled,
}

/// What is wrong with a table.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableProblem {
    /// There is no such file.
    #[error("does not exist")]
    Missing,
    /// The file is something else.
    #[error("is not a Retrograde table")]
    Foreign,
    /// The file has this format version, which a later release wrote.
    #[error("has format version {0}, which needs a newer Retrograde")]
    Newer(u32),
    /// The file is truncated or altered.
    #[error("is damaged: {0}")]
    Damaged(String),
    /// The table is of another game, or of another revision of this one.
    #[error("was made under other rules: {0}")]
    OtherRules(String),
    /// The bytes are sound, but a value does not follow from the rules.
    #[error("is wrong: {0}")]
    WrongValue(String),
}

impl Error {
    /// An [`Error::Invalid`] with this message.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// For `map_err`: the failure of `verb` (`read`, `write`…) on `path`.
    pub fn file(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action: format!("{verb} {}", path.display()), source }
    }
}
