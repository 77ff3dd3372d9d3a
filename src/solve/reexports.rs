//! Items that live in other modules and have their public path in this one.

pub use crate::enumerate::{Enumerate, Enumeration, PlyCounts, Walk};
