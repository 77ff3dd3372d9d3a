//! Certificates: strategies written out, which the plain rules can check. `docs/certificates.md` has the format.

mod check;
mod format;
mod write;

pub(crate) use check::check;
pub(crate) use format::{Heading, Reader};
pub(crate) use write::{Adviser, write};
