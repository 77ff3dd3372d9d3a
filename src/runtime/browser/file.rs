//! Files in memory, with as much of [`std::fs::File`] as writing a table takes.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::runtime::parallel::lock;

type Contents = Arc<Mutex<Vec<u8>>>;

static FILES: Mutex<BTreeMap<PathBuf, Contents>> = Mutex::new(BTreeMap::new());

/// Writing always appends.
pub(crate) struct File {
    pub(crate) contents: Contents,
    read: usize,
}

impl File {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let contents = lock(&FILES).get(path).ok_or(ErrorKind::NotFound)?.clone();
        Ok(Self { contents, read: 0 })
    }

    pub(crate) fn cut_to_length(path: &Path, length: u64) -> io::Result<Self> {
        lock(lock(&FILES).entry(path.to_owned()).or_default()).truncate(length as usize);
        Self::open(path)
    }

    /// Takes a file away, and gives what it held.
    pub(crate) fn remove(path: &Path) -> Option<Vec<u8>> {
        lock(&FILES).remove(path).map(|contents| std::mem::take(&mut *lock(&contents)))
    }

    pub(crate) fn sync_data(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = lock(&self.contents).get(self.read..).unwrap_or_default().read(buffer)?;
        self.read += count;
        Ok(count)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut contents = lock(&self.contents);
        contents.try_reserve(bytes.len())?;
        contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
