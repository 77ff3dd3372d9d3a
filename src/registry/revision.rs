//! The revision to which a game's tables are tied, so that no old table answers for new rules.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::{Error, Result};

const FILES: &str = "+files-";

static HASH: OnceLock<String> = OnceLock::new();

/// A published module stands for the program that published it, whose tables it reads.
#[cfg(target_family = "wasm")]
pub(crate) fn stand_for(program: String) {
    HASH.get_or_init(|| program);
}

/// The revision of a game that pins none: a hash of the running program, which any edit to the rules changes.
pub(crate) fn of_this_program() -> Result<String> {
    if let Some(hash) = HASH.get() {
        return Ok(hash.clone());
    }
    let path = running_program()?;
    let program = std::fs::read(&path).map_err(Error::file("read", &path))?;
    Ok(HASH.get_or_init(|| format!("build-{:032x}", xxhash_rust::xxh3::xxh3_128(&program))).clone())
}

fn running_program() -> Result<PathBuf> {
    // This name still opens the running program after a rebuild has replaced its file.
    let own = PathBuf::from("/proc/self/exe");
    if own.exists() {
        return Ok(own);
    }
    std::env::current_exe().map_err(|source| Error::Io { action: "find the running program".into(), source })
}

/// Adds a hash of the files that some options' values name, as `FILE` or `@FILE`, since the game may have read them.
pub(super) fn with_files<'a>(revision: String, values: impl Iterator<Item = &'a str>) -> String {
    let paths =
        values.map(|value| Path::new(value.strip_prefix('@').unwrap_or(value))).filter(|path| path.is_file());
    let hashes =
        paths.filter_map(|path| std::fs::read(path).ok()).map(|bytes| xxhash_rust::xxh3::xxh3_128(&bytes));
    hashes.fold(revision, |revision, hash| format!("{revision}{FILES}{hash:032x}"))
}

/// Whether two revisions differ only in that one of them says nothing of files.
pub(super) fn differ_by_unknown_files(one: &str, other: &str) -> bool {
    let extends = |long: &str, short: &str| long.split_once(FILES).is_some_and(|(start, _)| start == short);
    extends(one, other) || extends(other, one)
}
