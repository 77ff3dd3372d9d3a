//! A name that is no game's, but was meant for a rules file that is there.

use std::path::Path;

use crate::error::Error;
use crate::rules::{EXTENSION, is_file_name};
use crate::text::quoted;

/// The error for `pawns` or `pawns.rule` beside `pawns.rules`, and for rules saved as `pawns.rules.txt`.
pub(crate) fn misnamed_rules_file(typed: &str) -> Option<Error> {
    let path = Path::new(typed);
    let stem = |name: &str| name.to_lowercase().split('.').next().map(str::to_owned);
    let wanted = stem(path.file_name()?.to_str()?).filter(|stem| !stem.is_empty())?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let is_near =
        |name: &String| stem(name).as_ref() == Some(&wanted) && name.to_lowercase().contains(".rule");
    let found = names.filter(is_near).min_by_key(|name| (!is_file_name(name), name.clone()))?;
    let shown = quoted(&path.with_file_name(&found).to_string_lossy());
    Some(Error::Invalid(match is_file_name(&found) {
        true => format!("there is no game {}; did you mean the rules file {shown}?", quoted(typed)),
        false => format!("the name of a rules file ends in .{EXTENSION}, so rename {shown}"),
    }))
}
