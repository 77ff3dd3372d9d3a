//! `publish`: the web page as plain files, with its requests compiled to WebAssembly.

mod contents;
mod folder;
mod games;
mod module;
mod project;

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::context::Context;
use crate::error::Result;
use crate::text::{bytes_text, shell_word};
use contents::Contents;
use folder::SiteFolder;
use module::BuildOptions;

/// Write a site of plain files that plays some games in any browser
///
/// A game gets its table if that is saved or quickly solved, and is otherwise played by search.
/// The first run compiles Retrograde to WebAssembly, which needs Cargo and takes some minutes.
#[derive(Args)]
pub(super) struct Arguments {
    /// The games, variants or rules files
    #[arg(value_name = "GAME", required = true)]
    games: Vec<String>,
    /// The site's folder. Only files that `publish` wrote there are replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Leave out the count and statistics reports, which take long for a large game
    #[arg(long)]
    no_reports: bool,
    #[command(flatten)]
    build: BuildOptions,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // What can fail at once does so before anything is compiled or solved.
        let games = games::choose(context, &self.games)?;
        let folder = SiteFolder::open(&self.out)?;
        folder.refuse_to_replace_others(contents::page_paths())?;
        let mut contents = Contents::with_modules(self.build.modules(context, &games)?)?;
        let mut listed = Vec::new();
        for chosen in games {
            let name = chosen.published.name.clone();
            let table_bytes = contents.add_game(context, chosen, !self.no_reports)?;
            listed.push((name, table_bytes));
        }
        let files = contents.into_files();
        context.work(|job| folder.replace(&files, job))?;

        let bytes: u64 = files.iter().map(|(_, content)| content.len()).sum();
        let entry = |(name, table): &(String, Option<u64>)| json!({ "game": name, "table_bytes": table.map(|bytes| bytes.to_string()) });
        let (out, games) = (self.out.to_string_lossy(), listed.iter().map(entry).collect::<Vec<_>>());
        let result =
            json!({ "folder": out, "games": games, "files": files.len(), "bytes": bytes.to_string() });
        context.show(&result, || {
            let row = |(name, table): &(String, Option<u64>)| {
                let with_table = |bytes| format!("a table of {}", bytes_text(bytes as f64));
                vec![name.clone(), table.map_or("played by search".into(), with_table)]
            };
            format!(
                "{}\n\nWrote {} in {} files to {out}. Put them on any static host, or try them here:\n\n    \
                 python3 -m http.server --bind 127.0.0.1 --directory {}",
                super::output::columns(&listed.iter().map(row).collect::<Vec<_>>()).trim_end(),
                bytes_text(bytes as f64),
                files.len(),
                shell_word(&out)
            )
        })
    }
}
