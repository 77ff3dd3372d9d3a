//! The folder of a site. It lists the files that `publish` wrote, and no other is ever replaced or removed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::runtime::Job;
use crate::table::Source;

const LIST: &str = "published-files.txt";
const HEADING: &str = "# `retrograde publish` wrote these files, and may replace or remove them.";

pub(super) enum Content {
    Bytes(Vec<u8>),
    Part(Arc<File>, Range<u64>),
}

impl Content {
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Part(_, range) => range.end - range.start,
        }
    }

    fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::Part(file, range) => file.read_range(range.start, self.len()).map(Cow::from),
        }
    }
}

pub(super) struct SiteFolder {
    path: PathBuf,
    own: BTreeSet<String>,
}

impl SiteFolder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::Invalid(format!("{} is a file, and --out takes a folder", path.display())));
        }
        let list = path.join(LIST);
        let text = match fs::read(&list) {
            Err(error) if error.kind() == ErrorKind::NotFound => HEADING.into(),
            read => String::from_utf8_lossy(&read.map_err(Error::file("read", &list))?).into_owned(),
        };
        let mut lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
        let is_inside =
            |line: &str| Path::new(line).components().all(|part| matches!(part, Component::Normal(_)));
        if lines.next() != Some(HEADING) || !lines.clone().all(is_inside) {
            return Err(in_the_way(&list));
        }
        Ok(Self { path: path.to_owned(), own: lines.map(String::from).collect() })
    }

    pub(super) fn refuse_to_replace_others(&self, paths: impl Iterator<Item = String>) -> Result<()> {
        for path in paths {
            // A link to a folder could lead anywhere.
            let is_no_folder =
                |parent: &PathBuf| parent.symlink_metadata().is_ok_and(|found| !found.is_dir());
            let parent = self.folders_above(&path).find(is_no_folder);
            let file = Some(self.path.join(&path))
                .filter(|file| !self.own.contains(&path) && file.symlink_metadata().is_ok());
            if let Some(other) = parent.or(file) {
                return Err(in_the_way(&other));
            }
        }
        Ok(())
    }

    /// From the innermost, without the site's own.
    fn folders_above(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        let parents = Path::new(path).ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
        parents.map(|parent| self.path.join(parent))
    }

    /// Writes these files, and removes those of an earlier site.
    pub(super) fn replace(&self, files: &[(String, Content)], job: &Job) -> Result<()> {
        let new: BTreeSet<String> = files.iter().map(|(path, _)| path.clone()).collect();
        self.refuse_to_replace_others(new.union(&self.own).cloned())?;
        // A run that is cut short must leave no file that the next would take for someone else's.
        self.list(new.union(&self.own))?;
        job.begin("writing the site", Some(files.len() as u64));
        for (path, content) in files {
            let file = self.path.join(path);
            content.read().and_then(|bytes| write(&file, &bytes)).map_err(Error::file("write", &file))?;
            job.advance(1)?;
        }
        for stale in self.own.difference(&new) {
            let file = self.path.join(stale);
            remove(&file).map_err(Error::file("remove", &file))?;
            // This fails on a folder that holds anything else.
            self.folders_above(stale).for_each(|folder| drop(fs::remove_dir(folder)));
        }
        self.list(new.iter())
    }

    fn list<'a>(&self, paths: impl Iterator<Item = &'a String>) -> Result<()> {
        let text = paths.fold(format!("{HEADING}\n"), |text, path| text + path + "\n");
        let (list, next) = (self.path.join(LIST), self.path.join(format!(".{LIST}.part")));
        write(&next, text.as_bytes())
            .and_then(|()| fs::rename(&next, &list))
            .map_err(Error::file("write", &list))
    }
}

fn in_the_way(path: &Path) -> Error {
    Error::Invalid(format!(
        "{} is in the way, and `publish` did not write it; move it, or choose another folder with --out",
        path.display()
    ))
}

/// A link in the file's place is replaced, and not written through.
fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    remove(file)?;
    fs::write(file, bytes)
}

fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
