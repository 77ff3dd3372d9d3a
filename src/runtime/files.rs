//! What the code that reads and writes tables and scratch files shares.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::fs::File as OutputFile;
use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(target_family = "wasm")]
pub(crate) use super::browser::file::File as OutputFile;

/// Opens or makes a file, to be written on from its first `length` bytes.
pub(crate) fn cut_to_length(path: &Path, length: u64) -> io::Result<OutputFile> {
    #[cfg(target_family = "wasm")]
    return OutputFile::cut_to_length(path, length);
    #[cfg(not(target_family = "wasm"))]
    {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(length)?;
        io::Seek::seek(&mut file, io::SeekFrom::End(0)).map(|_| file)
    }
}

/// Reads without moving a shared cursor, so threads need no lock, and without mapping the file,
/// under which an I/O error would be a signal.
pub(crate) fn read_at(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    if cfg!(not(any(unix, windows))) {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut bytes = vec![0; usize::try_from(length).map_err(io::Error::other)?];
    #[cfg(unix)]
    std::os::unix::fs::FileExt::read_exact_at(file, &mut bytes, offset)?;
    #[cfg(windows)]
    {
        let mut done = 0;
        while done < bytes.len() {
            match std::os::windows::fs::FileExt::seek_read(file, &mut bytes[done..], offset + done as u64)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => done += count,
            }
        }
    }
    Ok(bytes)
}

/// The folder that a file is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A number for a file's name. It is seeded by the system, so no two ranks or runs pick the same.
pub(crate) fn unique_number() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), std::process::id())
}
