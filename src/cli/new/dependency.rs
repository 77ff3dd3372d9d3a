//! Where a new crate finds Retrograde, which is on no registry.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::text::quoted;

/// The folder that this crate was compiled from, which may since have gone.
const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

pub(in crate::cli) struct Dependency {
    /// What stands between the braces of `retrograde = { … }`. JSON's strings are also TOML's.
    pub(in crate::cli) manifest_entry: String,
    /// The versions of other crates that this source was tested with, where they are at hand.
    pub(in crate::cli) lock_file: Option<String>,
}

impl Dependency {
    /// A folder or git URL that the user gave.
    pub(in crate::cli) fn named(source: &str) -> Result<Self> {
        if source.contains("://") {
            return Ok(Self::in_git(source));
        }
        Self::in_folder(Path::new(source)).ok_or_else(|| {
            Error::Invalid(format!(
                "{} is neither a folder with Retrograde's Cargo.toml nor a git URL such as https://… or ssh://…",
                quoted(source)
            ))
        })
    }

    /// A URL is preferred to the folder, which for an installed program is a cache that Cargo may clear.
    pub(in crate::cli) fn of_this_program() -> Result<Self> {
        let folder = Self::in_folder(Path::new(SOURCE_FOLDER));
        match installed_from_git().filter(|url| !is_missing_folder(url)) {
            Some(url) => Ok(Self { lock_file: folder.and_then(|folder| folder.lock_file), ..Self::in_git(&url) }),
            None => folder.ok_or_else(|| {
                Error::Invalid(format!(
                    "Retrograde's source is no longer at {SOURCE_FOLDER}; give its folder or git URL with --dependency"
                ))
            }),
        }
    }

    /// Cargo writes a source as `URL?branch=NAME#COMMIT`, where the commit alone says all.
    fn in_git(source: &str) -> Self {
        let manifest_entry = match source.split_once('#') {
            Some((url, commit)) => format!("git = {}, rev = {}", json!(url.split('?').next()), json!(commit)),
            None => format!("git = {}", json!(source)),
        };
        Self { manifest_entry, lock_file: None }
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        manifest.lines().find(|line| line.trim() == "name = \"retrograde\"")?;
        let manifest_entry = format!("path = {}", json!(std::path::absolute(folder).ok()?.to_str()?));
        Some(Self { manifest_entry, lock_file: fs::read_to_string(folder.join("Cargo.lock")).ok() })
    }
}

/// The URL from which `cargo install --git` took this program, by the record beside its `bin` folder.
fn installed_from_git() -> Option<String> {
    let program = std::env::current_exe().ok()?;
    let record = fs::read(program.parent()?.parent()?.join(".crates2.json")).ok()?;
    let record: Value = serde_json::from_slice(&record).ok()?;
    let prefix = concat!("retrograde ", env!("CARGO_PKG_VERSION"), " (git+");
    let mut packages = record["installs"].as_object()?.keys();
    packages.find_map(|package| Some(package.strip_prefix(prefix)?.strip_suffix(')')?.to_owned()))
}

/// Whether a URL is of a local repository that cannot be found, as when it was removed after installing.
fn is_missing_folder(url: &str) -> bool {
    let folder = url.strip_prefix("file://").and_then(|rest| rest.split(['?', '#']).next());
    folder.is_some_and(|folder| !Path::new(folder).exists())
}
