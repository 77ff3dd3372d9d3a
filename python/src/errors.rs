//! The crate's errors as Python's exceptions.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, PyResult, import_exception};
use retrograde::{Error, TableProblem};

import_exception!(retrograde._errors, InvalidError);
import_exception!(retrograde._errors, MissingTableError);
import_exception!(retrograde._errors, NotCoveredError);
import_exception!(retrograde._errors, RetrogradeError);
import_exception!(retrograde._errors, RulesError);
import_exception!(retrograde._errors, TableError);
import_exception!(retrograde._errors, TooLargeError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

/// Does work that may call a game written in Python. The engines expect no errors of a game, so its
/// exception unwinds through them, and is caught here.
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Invalid(_) => InvalidError::new_err(message),
        Error::Io { source, .. } => io::Error::new(source.kind(), message).into(),
        Error::Table { problem: TableProblem::Missing, .. } => MissingTableError::new_err(message),
        Error::Table { .. } => TableError::new_err(message),
        Error::NotCovered(_) => NotCoveredError::new_err(message),
        Error::TooLarge(_) => TooLargeError::new_err(message),
        Error::BrokenRules(_) => RulesError::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        _ => RetrogradeError::new_err(message),
    }
}
