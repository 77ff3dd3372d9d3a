//! The Cargo project whose program becomes a site's module.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::cli::new::dependency::Dependency;
use crate::error::{Error, Result};

pub(super) struct Project {
    pub(super) manifest: PathBuf,
    /// `bin` or `example`.
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) features: Vec<String>,
}

impl Project {
    /// Writes a crate in `folder` that offers only these of the built-in games.
    pub(super) fn of_built_in(
        games: &BTreeSet<usize>,
        with_rules_files: bool,
        source: &Dependency,
        folder: &Path,
    ) -> Result<Self> {
        let offers: String =
            games.iter().map(|place| format!(".with(const {{ WRITTEN_IN_RUST[{place}] }}())")).collect();
        let offer = if with_rules_files { "offer_in_browser" } else { "offer_without_rules_files" };
        let main = format!(
            "#[allow(unused_imports)]\nuse retrograde::games::WRITTEN_IN_RUST;\n\n\
             fn main() {{\n    retrograde::api::{offer}(retrograde::Registry::new(){offers});\n}}\n"
        );
        let Dependency { manifest_entry, lock_file } = source;
        let identity = format!("{main}{manifest_entry}{lock_file:?}");
        let name = format!("site-{:016x}", xxhash_rust::xxh3::xxh3_64(identity.as_bytes()));
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n\
             retrograde = {{ {manifest_entry}, default-features = false, features = [\"api\"] }}\n\n[workspace]\n"
        );
        let folder = folder.join(&name);
        // Writing the same files again would make Cargo build them again.
        if !folder.join("Cargo.toml").exists() {
            let write = || {
                fs::create_dir_all(folder.join("src"))?;
                fs::write(folder.join("src/main.rs"), main)?;
                lock_file.iter().try_for_each(|text| fs::write(folder.join("Cargo.lock"), text))?;
                fs::write(folder.join("Cargo.toml"), manifest)
            };
            write().map_err(Error::file("write in", &folder))?;
        }
        Ok(Self { manifest: folder.join("Cargo.toml"), kind: "bin".into(), name, features: Vec::new() })
    }

    /// The crate that has a program of this one's name: in `given`, or else around the program or the current folder.
    pub(super) fn of_this_program(given: Option<&Path>) -> Option<Self> {
        let program = std::env::current_exe().ok()?;
        let name = program.file_stem()?.to_str()?;
        let run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let nearby = [run_by_cargo, program.parent().map(Path::to_owned), Some(".".into())];
        let folders =
            given.map_or_else(|| nearby.into_iter().flatten().collect(), |given| vec![given.to_owned()]);
        folders.iter().find_map(|folder| Self::in_workspace(folder, name))
    }

    fn in_workspace(folder: &Path, name: &str) -> Option<Self> {
        let mut cargo = Command::new("cargo");
        let listing = cargo
            .args(["metadata", "--no-deps", "--format-version", "1"])
            .current_dir(folder)
            .output()
            .ok()?;
        let listing: Value = serde_json::from_slice(&listing.stdout).ok()?;
        listing["packages"].as_array()?.iter().find_map(|package| {
            let is_it = |target: &&Value| target["name"] == name && target["crate_types"][0] == "bin";
            let target = package["targets"].as_array()?.iter().find(is_it)?;
            Some(Self {
                manifest: package["manifest_path"].as_str()?.into(),
                kind: target["kind"][0].as_str()?.into(),
                name: name.into(),
                features: serde_json::from_value(target["required-features"].clone()).unwrap_or_default(),
            })
        })
    }
}
