//! The file from which a proof resumes. It only grows, so a kill at any moment loses no more than its end.
//!
//! It is a run of frames, each its length and CRC-32 as 4 little-endian bytes apiece, and then its bytes.
//! The first says what is being proved, and each of the others holds [`news`].

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::key_shape::KeyShape;
use super::news;
use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::runtime::clock::Instant;

/// Rises whenever a saved byte changes its meaning, which includes a change to the key of any game's hints.
const LAYOUT: &str = "retrograde proof journal 1";
const WRITE_EVERY: Duration = Duration::from_secs(1);
/// A result that took fewer positions is quicker to find again than to keep.
pub(super) const WORTH_SAVING: u64 = 1 << 12;
const LARGEST_FRAME: u32 = 1 << 28;

pub(super) struct Journal {
    path: PathBuf,
    heading: Vec<u8>,
    /// Locked, and made only once there is something to write.
    file: Option<File>,
    unwritten: Option<(KeyShape, Vec<u64>)>,
    written: Instant,
    has_failed: bool,
}

fn read_frame(reader: &mut impl Read) -> Option<Vec<u8>> {
    let mut head = [[0; 4]; 2];
    reader.read_exact(head.as_flattened_mut()).ok()?;
    let ([length, checksum], mut bytes) = (head.map(u32::from_le_bytes), Vec::new());
    reader.take(length.min(LARGEST_FRAME).into()).read_to_end(&mut bytes).ok()?;
    (length > 0 && bytes.len() == length as usize && crc32fast::hash(&bytes) == checksum).then_some(bytes)
}

fn write_frame(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let head = [bytes.len() as u32, crc32fast::hash(bytes)].map(u32::to_le_bytes);
    file.write_all(&[head.as_flattened(), bytes].concat())
}

fn lock(file: File) -> io::Result<File> {
    // A listing of the folder holds the lock for a moment.
    let locked = file.try_lock().or_else(|_| {
        std::thread::sleep(Duration::from_millis(50));
        file.try_lock()
    });
    match locked {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::other("another process is at work on the same proof"))
        }
        // Some network file systems have no locks, and each frame has its checksum.
        _ => Ok(file),
    }
}

/// The first line of what a journal is the proof of, unless that cannot be read, and whether a process is at work on it.
pub(crate) fn inspect_journal(path: &Path) -> (Option<String>, bool) {
    let Ok(mut file) = File::open(path) else { return (None, false) };
    let heading = read_frame(&mut file).and_then(|heading| String::from_utf8(heading).ok());
    let rules = heading.and_then(|heading| Some(heading.strip_prefix(LAYOUT)?.lines().nth(1)?.to_owned()));
    (rules, matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl Journal {
    /// A journal of the proof that `identity` names.
    pub(super) fn new(path: &Path, identity: &str) -> Self {
        let heading = format!("{LAYOUT}\n{identity}").into_bytes();
        Self {
            path: path.into(),
            heading,
            file: None,
            unwritten: None,
            written: Instant::now(),
            has_failed: false,
        }
    }

    /// Visits the frames of news that an earlier run of this proof left, and cuts off any damaged end.
    pub(super) fn replay(&mut self, job: &Job, visit: &mut dyn FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
        let mut file = match File::options().read(true).write(true).open(&self.path).and_then(lock) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => {
                self.give_up(&error, job);
                return Ok(());
            }
            Ok(file) => file,
        };
        let (mut reader, mut sound) = (BufReader::new(&mut file), 0);
        if read_frame(&mut reader).is_some_and(|heading| heading == self.heading) {
            job.note(format!("Going on from the results saved in {}.", self.path.display()));
            sound = 8 + self.heading.len() as u64;
            while let Some(frame) = read_frame(&mut reader).filter(|frame| news::decode(frame).is_some()) {
                sound += 8 + frame.len() as u64;
                visit(frame)?;
            }
        } else {
            job.note(format!(
                "{} is damaged or of another version, so the proof starts afresh.",
                self.path.display()
            ));
        }
        let cut = file.set_len(sound).and_then(|()| file.seek(SeekFrom::End(0)));
        cut.map_err(Error::file("write", &self.path))?;
        self.file = Some(file).filter(|_| sound > 0);
        Ok(())
    }

    /// Adds the records that are worth saving.
    pub(super) fn add(&mut self, shape: KeyShape, records: &[u64], job: &Job) {
        self.unwritten.take_if(|(held, _)| *held != shape);
        let worthy =
            records.chunks_exact(shape.words + 1).filter(|record| news::entry_of(record).took(WORTH_SAVING));
        self.unwritten.get_or_insert((shape, Vec::new())).1.extend(worthy.flatten());
        if self.written.elapsed() >= WRITE_EVERY {
            self.flush(job);
        }
    }

    /// A proof that cannot be saved still goes on.
    fn flush(&mut self, job: &Job) {
        self.written = Instant::now();
        let unwritten = self.unwritten.take().filter(|(_, records)| !records.is_empty() && !self.has_failed);
        if let Some(Err(error)) =
            unwritten.map(|(shape, records)| self.append(&news::encode(shape, &records)))
        {
            self.give_up(&error, job);
        }
    }

    fn give_up(&mut self, error: &io::Error, job: &Job) {
        job.note(format!("The proof is not being saved: cannot write {}: {error}.", self.path.display()));
        self.has_failed = true;
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
                let mut file = lock(File::options().create(true).append(true).open(&self.path)?)?;
                file.set_len(0)?;
                write_frame(&mut file, &self.heading)?;
                self.file.insert(file)
            }
        };
        write_frame(file, bytes)
    }

    /// Leaves the file for the next run.
    pub(super) fn keep(mut self, job: &Job) {
        self.flush(job);
        if self.file.is_some() {
            let path = self.path.display();
            job.note(format!("The work so far is saved in {path}, and the same command goes on from there."));
        }
    }

    /// Removes the file, now that its proof is done.
    pub(super) fn discard(self) {
        if self.file.is_some() {
            // If it stays, it only makes the same proof quicker.
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
