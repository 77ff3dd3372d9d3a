//! Where a table's bytes come from.

use std::fs::File;
use std::io;

/// Bytes that can be read in any order, from any thread: a file, memory, or a server that answers range requests.
/// [`AnyGame::read_table`](crate::AnyGame::read_table) opens a table in one.
pub trait Source: Send + Sync {
    /// How many bytes there are.
    fn size(&self) -> io::Result<u64>;

    /// Exactly `length` bytes from `offset`, or [`io::ErrorKind::UnexpectedEof`] if there are fewer.
    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>>;
}

impl Source for File {
    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        crate::runtime::files::read_at(self, offset, length)
    }
}

impl Source for Vec<u8> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let range = || self.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?);
        range().map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

impl<S: Source> Source for std::sync::Arc<S> {
    fn size(&self) -> io::Result<u64> {
        S::size(self)
    }

    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        S::read_range(self, offset, length)
    }
}

#[cfg(target_family = "wasm")]
impl Source for crate::runtime::files::OutputFile {
    fn size(&self) -> io::Result<u64> {
        crate::runtime::parallel::lock(&self.contents).size()
    }

    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        crate::runtime::parallel::lock(&self.contents).read_range(offset, length)
    }
}
