//! Games written as rules files.

mod commands;
mod library;
mod twins;
