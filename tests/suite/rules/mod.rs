//! Games written as rules files.

mod commands;
mod docs;
mod library;
mod twins;
