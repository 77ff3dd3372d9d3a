//! Games written as rules files.

mod library;
mod twins;
