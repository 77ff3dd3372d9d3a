//! `retrograde tables`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::context::Context;
use super::output::columns;
use crate::error::{Error, Result};
use crate::registry::GameName;
use crate::rules::is_file_name;
use crate::store::{SavedTable, UnfinishedSolve};
use crate::text::{bytes_text, duration_text, quoted};

/// List the saved tables and the unfinished solves and proofs, or remove some
#[derive(Args)]
pub(super) struct Arguments {
    /// Remove this game's tables and unfinished solves, or the listed file of this name
    #[arg(long, value_name = "GAME", num_args = 1..)]
    remove: Vec<String>,
    /// Remove every saved table, and every unfinished solve that is not running
    #[arg(long, conflicts_with = "remove")]
    clear: bool,
    /// Remove every unfinished solve that is not running, and keep the tables
    #[arg(long, conflicts_with_all = ["remove", "clear"])]
    clear_unfinished: bool,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (tables, unfinished) = (context.store.list()?, context.store.unfinished()?);
        if !self.clear && !self.clear_unfinished && self.remove.is_empty() {
            let folder = context.store.folder().display().to_string();
            let listed = json!({ "folder": folder, "tables": tables, "unfinished": unfinished });
            return context.show(&listed, || list(context, &tables, &unfinished));
        }
        let stopped = unfinished
            .iter()
            .filter(|solve| !solve.running && self.remove.is_empty())
            .map(|solve| &solve.path);
        let mut doomed: Vec<PathBuf> =
            tables.iter().filter(|_| self.clear).map(|table| &table.path).chain(stopped).cloned().collect();
        for name in &self.remove {
            doomed.extend(files_named(context, &tables, &unfinished, name)?);
        }
        doomed.sort();
        doomed.dedup();
        for path in &doomed {
            match unfinished.iter().find(|solve| solve.path == *path) {
                Some(solve) => solve.remove()?,
                None => std::fs::remove_file(path).map_err(Error::file("remove", path))?,
            }
        }
        let removed: Vec<String> = doomed.iter().map(|path| path.display().to_string()).collect();
        context.show(&json!({ "removed": removed }), || match removed.is_empty() {
            true => "There was nothing to remove.".to_owned(),
            false => removed.iter().map(|path| format!("Removed {path}\n")).collect(),
        })
    }
}

fn files_named(
    context: &Context,
    tables: &[SavedTable],
    unfinished: &[UnfinishedSolve],
    name: &str,
) -> Result<Vec<PathBuf>> {
    let mut listed = tables.iter().map(|table| &table.path).chain(unfinished.iter().map(|solve| &solve.path));
    if let Some(path) =
        listed.find(|path| *path == Path::new(name) || path.file_name() == Some(name.as_ref()))
    {
        return Ok(vec![path.clone()]);
    }
    let game = context.registry.game(name)?;
    let mut files = context.store.files_of(&game)?;
    let its_solves = unfinished.iter().filter(|solve| solve.rules.as_deref() == Some(game.full_name()));
    files.extend(its_solves.map(|solve| solve.path.clone()));
    if files.is_empty() {
        Err(Error::Invalid(format!("{} has no saved table", quoted(name))))
    } else {
        Ok(files)
    }
}

fn list(context: &Context, tables: &[SavedTable], unfinished: &[UnfinishedSolve]) -> String {
    let folder = context.store.folder().display();
    if tables.is_empty() && unfinished.is_empty() {
        return format!("There are no tables in {folder}");
    }
    let short_name = |rules: &String| {
        context
            .registry
            .game_without_files(rules)
            .map_or_else(|_| quoted(rules), |game| game.name().to_owned())
    };
    let row = |rules: &Option<String>, bytes: u64, path: &Path, holds: String| {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        vec![rules.as_ref().map_or("?".to_owned(), short_name), bytes_text(bytes as f64), file, holds]
    };
    let mut rows = vec![["game", "size", "file", "holds"].map(String::from).to_vec()];
    for table @ SavedTable { path, bytes, rules, covers, error, .. } in tables {
        let fault = || format!("nothing: it {}", error.as_deref().unwrap_or_default());
        let holds = covers.clone().unwrap_or_else(fault) + &which_text(context, table).unwrap_or_default();
        rows.push(row(rules, *bytes, path, holds));
    }
    for solve in unfinished {
        let state = match (solve.running, solve.resumable) {
            (true, _) => "still running",
            (false, true) if solve.is_proof() => "`search` goes on from it",
            (false, false) if solve.is_proof() => "damaged, or of another version",
            (false, true) => "`solve` goes on from its checkpoint",
            (false, false) => "stopped before its first checkpoint",
        };
        let kind = if solve.is_proof() { "proof" } else { "solve" };
        rows.push(row(&solve.rules, solve.bytes, &solve.path, format!("an unfinished {kind}: {state}")));
    }
    let total: u64 =
        tables.iter().map(|table| table.bytes).chain(unfinished.iter().map(|solve| solve.bytes)).sum();
    format!("{}\n{} in all, in {folder}", columns(&rows), bytes_text(total as f64))
}

/// What tells apart the tables of a rules file's revisions. The file is looked for in the current folder.
fn which_text(context: &Context, table: &SavedTable) -> Option<String> {
    let rules = table.rules.as_ref()?;
    GameName::parse(rules).ok().filter(|name| is_file_name(&name.game))?;
    let state = match context.registry.game(rules) {
        Ok(game) if Some(game.revision()) == table.revision.as_deref() => ", as the file is now",
        Ok(_) => ", not as the file is now",
        Err(_) => "",
    };
    let age = table.path.metadata().and_then(|file| file.modified()).ok()?.elapsed().unwrap_or_default();
    Some(format!(" (solved {} ago{state})", duration_text(age.as_secs_f64())))
}
