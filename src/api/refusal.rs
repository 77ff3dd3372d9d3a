//! Why a request was not answered.

use serde::Serialize;
use utoipa::ToSchema;

use super::wording;
use crate::error::Error;
use crate::game::Text;

/// The answer to a request, or why there is none.
pub type Answer<T> = Result<T, Refusal>;

/// The kind of a [`Refusal`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The request is malformed, or its game, position or move is not valid.
    Invalid,
    /// It needs a table, and there is none.
    NoTable,
    /// It is past a limit, or about a position that the table does not cover.
    OutOfReach,
    /// Other work is in the way.
    Busy,
    /// Its job was cancelled.
    Cancelled,
    /// A damaged table, a failed disk or a fault in a game's rules.
    Fault,
}

/// Why a request was not answered.
#[derive(Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    #[serde(skip)]
    cause: Cause,
    /// The reason, in English, as the command line would give it.
    error: String,
    /// The reason as a page shows it.
    message: Text,
}

impl Refusal {
    /// A refusal for this reason, which is in English.
    pub fn new(cause: Cause, reason: impl Into<String>) -> Self {
        let error = reason.into();
        Self { cause, message: wording::message(&error), error }
    }

    /// Its kind.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub(super) fn no_table() -> Self {
        Self::new(Cause::NoTable, "this game has no table yet; /api/solve makes one")
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let cause = match error {
            Error::Invalid(_) => Cause::Invalid,
            Error::NotCovered(_) | Error::TooLarge(_) => Cause::OutOfReach,
            Error::Cancelled => Cause::Cancelled,
            _ => Cause::Fault,
        };
        Self::new(cause, error.to_string())
    }
}
