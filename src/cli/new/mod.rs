//! `retrograde new`

pub(super) mod dependency;
mod rules_file;
mod rust_crate;

use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use crate::error::{Error, Result};
use crate::rules::is_file_name;

/// Start a game of your own: a rules file, or a Rust crate
#[derive(Args)]
pub(super) struct Arguments {
    /// The rules file to write, such as pawns.rules, or the folder of a crate, such as my-game
    #[arg(value_name = "NAME.rules|FOLDER")]
    path: PathBuf,
    /// Copy the rules of a library game such as breakthrough, of a rules file, or of a table [default: a small game with comments]
    #[arg(long, value_name = "GAME", conflicts_with_all = ["name", "dependency"])]
    from: Option<String>,
    /// The name of the crate and its game [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// The crate's source of Retrograde: a folder, or a git URL with an optional #COMMIT [default: where this program came from]
    #[arg(long, value_name = "PATH|URL")]
    dependency: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let Self { path, from, name, dependency } = self;
        match is_file_name(&path.to_string_lossy()) {
            true if name.is_some() || dependency.is_some() => {
                Err(Error::invalid("--name and --dependency are for a crate, and not for a rules file"))
            }
            true => rules_file::create(context, &path, from.as_deref()),
            false if from.is_some() => Err(Error::Invalid(format!(
                "--from makes a rules file, whose name ends in .rules: write {}",
                path.with_extension(crate::rules::EXTENSION).display()
            ))),
            false => rust_crate::NewCrate { folder: path, name, dependency }.create(context),
        }
    }
}
