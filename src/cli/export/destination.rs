//! Where an export goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Standard output, or a file that takes its name only once it is whole.
pub(super) struct Destination {
    pub(super) stream: BufWriter<Box<dyn Write + Send>>,
    unfinished: Option<(tempfile::TempPath, PathBuf)>,
}

impl Destination {
    pub(super) fn open(path: Option<&Path>) -> io::Result<Self> {
        let (stream, unfinished): (Box<dyn Write + Send>, _) = match path {
            None => (Box::new(io::stdout()), None),
            // A device or a pipe is written to, never replaced.
            Some(path) if path.exists() && !path.is_file() => (Box::new(File::create(path)?), None),
            Some(path) => {
                let name = path.canonicalize().or_else(|_| std::path::absolute(path))?;
                let folder = name.parent().unwrap_or(&name);
                let file = tempfile::Builder::new()
                    .prefix(".retrograde-")
                    .make_in(folder, |path| File::create_new(path))?;
                let (file, temporary) = file.into_parts();
                (Box::new(file), Some((temporary, name)))
            }
        };
        Ok(Self { stream: BufWriter::with_capacity(1 << 16, stream), unfinished })
    }

    /// Whether finishing would replace this file.
    pub(super) fn replaces(&self, file: &Path) -> bool {
        self.unfinished.as_ref().is_some_and(|(_, name)| file.canonicalize().is_ok_and(|file| file == *name))
    }

    /// The folder of the file that is being written, which has room for it.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.unfinished.as_ref().and_then(|(_, name)| name.parent())
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.stream.into_inner()?.flush()?;
        self.unfinished.map_or(Ok(()), |(temporary, name)| Ok(temporary.persist(name)?))
    }
}
