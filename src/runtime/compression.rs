//! zstd, with one context for each thread.

use std::cell::RefCell;
use std::io;

use zstd::zstd_safe::{self, CCtx, DCtx};

use crate::error::{Error, Result};

/// One frame that states its content size.
pub(crate) fn compress(plain: &[u8], level: i32) -> Result<Vec<u8>> {
    thread_local! {
        static CONTEXT: RefCell<CCtx<'static>> = RefCell::default();
    }
    let mut bytes = Vec::with_capacity(zstd_safe::compress_bound(plain.len()));
    CONTEXT.with_borrow_mut(|context| context.compress(&mut bytes, plain, level)).map_err(|code| {
        Error::Io {
            action: "compress a block".into(),
            source: io::Error::other(zstd_safe::get_error_name(code)),
        }
    })?;
    Ok(bytes.as_slice().to_vec())
}

/// What a frame holds, unless it is malformed or claims more than `largest` bytes. No frame holds nothing.
pub(crate) fn decompress(packed: &[u8], largest: usize) -> Option<Vec<u8>> {
    thread_local! {
        static CONTEXT: RefCell<DCtx<'static>> = RefCell::default();
    }
    if packed.is_empty() {
        return Some(Vec::new());
    }
    let size = zstd_safe::get_frame_content_size(packed).ok()?.filter(|&size| size <= largest as u64)?;
    let mut plain = Vec::with_capacity(size as usize);
    CONTEXT.with_borrow_mut(|context| context.decompress(&mut plain, packed)).ok()?;
    Some(plain)
}
