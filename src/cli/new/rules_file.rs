//! A rules file to start from.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde_json::json;

use crate::cli::context::Context;
use crate::cli::output::program_name;
use crate::error::{Error, Result};
use crate::registry::GameName;
use crate::rules::library::STARTER;
use crate::rules::{RulesFile, Source, library};
use crate::text::{quoted, shell_word};

pub(super) fn create(context: &Context, path: &Path, from: Option<&str>) -> Result<()> {
    let sources =
        from.map_or_else(|| Ok(vec![Source::new("", STARTER)]), |game| sources_of(context, game))?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    match File::create_new(path).and_then(|mut file| file.write_all(sources[0].text.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            return Err(Error::Invalid(format!("{} already exists; choose another name", path.display())));
        }
        written => written.map_err(Error::file("write", path))?,
    }
    let texts = |sources: &[Source]| sources.iter().map(|source| source.text.clone()).collect::<Vec<_>>();
    if let [_, base, ..] = &sources[..]
        && !RulesFile::read(path).is_ok_and(|copy| texts(copy.sources()) == texts(&sources))
    {
        context.note(&format!(
            "warning: the original extends {}, and the copy does not find those rules. Mend its `extends` line.",
            quoted(&base.name)
        ));
    }
    let name = path.to_string_lossy();
    context.show(&json!({ "name": name, "file": name, "from": from }), || {
        let (program, file) = (program_name(), shell_word(&name));
        format!(
            "Created {name}. Change it in any text editor, and then:\n\n  \
             {program} check {file}   # look for mistakes\n  \
             {program} serve {file}   # play it in a browser, which follows your edits\n  \
             {program} solve {file}   # find out who wins, if the game is small enough"
        )
    })
}

fn sources_of(context: &Context, argument: &str) -> Result<Vec<Source>> {
    let game = context.game(argument)?;
    if game.sources().is_empty() {
        return Err(Error::Invalid(format!(
            "{} is written in Rust, so it has no rules to copy; choose a rules file, or one of: {}",
            quoted(&game.definition().name),
            library::names().collect::<Vec<_>>().join(", ")
        )));
    }
    if GameName::parse(argument).is_ok_and(|name| !name.options.is_empty()) {
        return Err(Error::invalid("give --from no options; change the `option` lines of the copy instead"));
    }
    Ok(game.sources().to_vec())
}
