//! The file that a solve writes. `docs/table-format.md` has the bytes, and a [`Solution`] reads answers from it.

mod blocks;
mod code;
mod format;
mod reader;
mod reexports;
mod source;
mod writer;

pub(crate) use blocks::{
    DENSE_BLOCK, DenseBlock, LONGEST_KEY, PackedBlock, SORTED_BLOCK, SortedBlock, encode_sorted, key_too_long,
};
pub(crate) use code::{Code, extra_score, score_extra};
pub use format::Layout;
pub(crate) use format::{EXTENSION, Header, RulesText, Subject, damaged};
pub(crate) use reader::{Table, Tier};
pub use reexports::*;
pub use source::Source;
pub(crate) use writer::{TableWriter, Written};
