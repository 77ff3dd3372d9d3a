//! A crate for a game written in Rust, with every command and the web page.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::dependency::Dependency;
use crate::cli::context::Context;
use crate::error::{Error, Result};
use crate::text::quoted;

/// Each file of the new crate, written for a game called `my-game`.
const TEMPLATE: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("template/manifest.toml")),
    (".gitignore", "/target\n"),
    ("src/lib.rs", include_str!("template/lib.rs")),
    ("src/main.rs", include_str!("template/main.rs")),
    ("tests/conformance.rs", include_str!("template/conformance.rs")),
];

/// Words that Rust or Cargo would not take as the crate's name, and names that its code already uses.
const RESERVED_NAMES: &str = "abstract alloc as async await become box break build conformance const continue \
    core crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let loop \
    macro match mod move mut override priv proc_macro pub ref retrograde return self static std struct super \
    test trait true try type typeof unsafe unsized use virtual where while yield";

pub(super) struct NewCrate {
    pub(super) folder: PathBuf,
    pub(super) name: Option<String>,
    pub(super) dependency: Option<String>,
}

impl NewCrate {
    pub(super) fn create(self, context: &Context) -> Result<()> {
        let name = self.crate_name()?;
        let dependency =
            self.dependency.as_deref().map_or_else(Dependency::of_this_program, Dependency::named)?;
        if self.folder.exists() && !self.folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Error::Invalid(format!(
                "{} already exists, and is not an empty folder",
                self.folder.display()
            )));
        }
        for (file, text) in TEMPLATE {
            // In this order, no replacement can be mistaken for a later placeholder.
            let parts = text.split("my_game").map(|part| part.replace("my-game", &name));
            let text = parts.collect::<Vec<_>>().join(&name.replace('-', "_"));
            write(&self.folder.join(file), &text.replace("DEPENDENCY", &dependency.manifest_entry))?;
        }
        if let Some(lock_file) = &dependency.lock_file {
            write(&self.folder.join("Cargo.lock"), lock_file)?;
        }
        context.show(&json!({ "name": name, "folder": self.folder.to_string_lossy() }), || {
            format!(
                "Created {}, whose rules are in src/lib.rs. In that folder:\n\n  \
                 cargo run --release -- solve {name}\n  cargo run --release -- serve\n  cargo test --release",
                self.folder.display()
            )
        })
    }

    fn crate_name(&self) -> Result<String> {
        let folder = std::path::absolute(&self.folder).map_err(Error::file("find", &self.folder))?;
        let of_folder = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = self.name.clone().unwrap_or_else(of_folder).to_lowercase();
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        let fault = if name.contains(".rule") {
            return Err(Error::invalid("the name of a rules file ends in .rules, and a crate's has no dot"));
        } else if !name.starts_with(|first: char| first.is_ascii_alphabetic())
            || !name.chars().all(is_allowed)
        {
            "it must start with a letter, and have only a to z, digits, - and _"
        } else if RESERVED_NAMES.split_whitespace().any(|word| word == name.replace('-', "_")) {
            "Rust, Cargo or Retrograde already uses it"
        } else {
            return Ok(name);
        };
        Err(Error::Invalid(format!(
            "{} cannot name a crate: {fault}; give another with --name",
            quoted(&name)
        )))
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    fs::write(path, text).map_err(Error::file("write", path))
}
