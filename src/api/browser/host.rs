//! The calls between this module and the worker that runs it, `web/public/js/site/worker.js`.
#![allow(unsafe_code)]

use std::io::{self, ErrorKind};

use serde::Serialize;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the request to `bytes`, which has room for it.
    fn take_request(bytes: *mut u8);
    /// Copies a range of a table to `bytes`, and gives 0. It gives 1 if the range has yet to be fetched.
    fn read_table(table: u64, offset: f64, bytes: *mut u8, length: usize) -> u32;
    // These two only read.
    safe fn tell(json: *const u8, length: usize);
    safe fn keep_table(table: u64, bytes: *const u8, length: usize);
    /// 0 if there is no such table.
    pub(super) safe fn table_bytes(table: u64) -> f64;
    pub(super) safe fn is_distant(table: u64) -> bool;
}

/// What the worker is told while it waits for a request to be answered.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum News {
    Answer(serde_json::Value),
    Refusal(crate::api::Refusal),
    /// The request is more work than it was allowed.
    Slow(bool),
    /// The status of a table that is being solved.
    Solving(crate::api::TableStatus),
    Panic(String),
}

impl News {
    pub(super) fn tell(&self) {
        let json = serde_json::to_vec(self).expect("news has a JSON form");
        tell(json.as_ptr(), json.len());
    }
}

/// The next request, which has `length` bytes.
pub(super) fn request(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes as many bytes as it announced.
    unsafe { take_request(bytes.as_mut_ptr()) };
    bytes
}

pub(super) fn read(table: u64, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    if offset.saturating_add(length) > table_bytes(table) as u64 {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    let mut bytes = vec![0; usize::try_from(length).map_err(io::Error::other)?];
    // SAFETY: the worker writes no more than the length that it is given.
    match unsafe { read_table(table, offset as f64, bytes.as_mut_ptr(), bytes.len()) } {
        0 => Ok(bytes),
        _ => Err(ErrorKind::WouldBlock.into()),
    }
}

pub(super) fn keep(table: u64, bytes: &[u8]) {
    keep_table(table, bytes.as_ptr(), bytes.len());
}
