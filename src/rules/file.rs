//! A rules file that has been read, with the files that it extends.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use super::limits::{MOST_BYTES, MOST_FILES};
use super::source::{Checked, Source, Span};
use super::syntax::tree::{Line, Name, OptionLine, OptionValues, Statement};
use super::{Derivation, EXTENSION, Packed, ground, library, names, syntax};
use crate::error::{Error, Result};
use crate::game::{OptionSpec, Options, Text};
use crate::text::{quoted, suggestion};

/// A game in the rules language, whose syntax and names have been checked.
///
/// ```
/// use retrograde::rules::{RulesFile, Source};
///
/// let file = RulesFile::parse(Source::new("wide.rules", "extends \"hexapawn\"\noption width = 5 in 2..8"))?;
/// assert!(file.options().iter().any(|option| option.name == "width" && option.default == "5"));
/// # Ok::<(), retrograde::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct RulesFile {
    sources: Vec<Source>,
    lines: Vec<Line>,
}

/// Finds the source that an `extends` line names, or says why not and how to mend that.
type Find<'a> = dyn FnMut(&str) -> std::result::Result<Source, [String; 2]> + 'a;

impl RulesFile {
    /// Reads a file. It may extend a library game, or a rules file by a path from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, Source::read)
    }

    /// Like [`RulesFile::read`], but its sources and errors call each file by its name alone.
    #[cfg(feature = "server")]
    pub(crate) fn read_hiding_folders(path: &Path) -> Result<Self> {
        Self::read_with(path, |path| {
            Source::read_as(path, &path.file_name().unwrap_or_default().to_string_lossy())
        })
    }

    fn read_with(path: &Path, read: fn(&Path) -> Result<Source>) -> Result<Self> {
        let mut last = PathBuf::from(path);
        Self::assemble(read(path)?, &mut |name| {
            if !is_file_name(name) {
                return from_library(name);
            }
            last.set_file_name(name);
            read(&last).map_err(|error| [error.to_string(), "the path is from this file's folder".into()])
        })
    }

    /// Reads a text, which may extend a library game. No file is opened.
    pub fn parse(source: Source) -> Result<Self> {
        Self::assemble(source, &mut |name| match is_file_name(name) {
            true => {
                Err(["these rules may not read a file".into(), "paste that file's lines in instead".into()])
            }
            false => from_library(name),
        })
    }

    /// Reads what [`RulesFile::sources`] gave. No file is opened.
    pub fn from_sources(sources: Vec<Source>) -> Result<Self> {
        let mut sources = sources.into_iter();
        let first = sources.next().ok_or_else(|| Error::invalid("there are no rules to read"))?;
        Self::assemble(first, &mut |name| {
            sources.next().ok_or_else(|| [format!("{} is missing", quoted(name)), "give its text too".into()])
        })
    }

    fn assemble(first: Source, find: &mut Find) -> Result<Self> {
        let mut sources = vec![first];
        match read_chain(&mut sources, find).and_then(|lines| names::check(&lines).map(|()| lines)) {
            Ok(lines) => Ok(Self { sources, lines }),
            Err(fault) => Err(fault.error(&sources)),
        }
    }

    /// Its text, then that of the file that it extends, and so on.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Its text, if that extends nothing but the library.
    pub(crate) fn standalone_text(&self) -> Option<&str> {
        let is_of_library =
            |base: &Source| library::names().filter_map(library::source).any(|known| known == *base);
        self.sources[1..].iter().all(is_of_library).then_some(&self.sources[0].text)
    }

    /// Its own `title`.
    pub fn title(&self) -> Option<Text> {
        self.lines.iter().rev().find_map(|line| match &line.statement {
            Statement::Title(title) if line.span.file == 0 => Some(title.clone()),
            _ => None,
        })
    }

    /// Its `about` lines: a summary, and then how to play.
    pub fn about(&self) -> Vec<Text> {
        let about = |line: &Line| {
            if let Statement::About(text) = &line.statement { Some(text.clone()) } else { None }
        };
        self.lines.iter().filter_map(about).collect()
    }

    /// Its options.
    pub fn options(&self) -> Vec<OptionSpec> {
        let spec = |OptionLine { name, default, values, help }: &OptionLine| match values {
            &OptionValues::Range(least, most) => {
                OptionSpec::number(&name.text, least..=most, default.parse().unwrap_or(least), help.clone())
            }
            OptionValues::Choices(choices) => {
                let choices: Vec<&str> = choices.iter().map(String::as_str).collect();
                OptionSpec::choice(&name.text, &choices, default, help.clone())
            }
        };
        let option = |line: &Line| {
            let Statement::Option(option) = &line.statement else { return None };
            let (spec, help) = (spec(option), &option.help);
            Some(if help.en.is_empty() { spec } else { spec.labelled(help.clone()) })
        };
        self.lines.iter().filter_map(option).collect()
    }

    /// Grounds the variant that has these options, and derives what follows from it.
    pub(crate) fn variant(&self, options: &Options) -> Result<(Packed, Derivation)> {
        let build = || {
            let (ground, uses) = ground::ground(&self.lines, &|name| options.text(name))?;
            let game = Packed::new(ground, &self.sources)?;
            let derivation = Derivation::new(&game, &uses, self.sources.clone());
            Checked::Ok((game, derivation))
        };
        build().map_err(|fault| fault.error(&self.sources))
    }
}

/// Whether a name is that of a rules file, and not of a game.
pub(crate) fn is_file_name(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

fn from_library(name: &str) -> std::result::Result<Source, [String; 2]> {
    library::source(&name.to_lowercase()).ok_or_else(|| {
        let mend = suggestion(name, &library::names().collect::<Vec<_>>());
        [
            format!("the library has no game {}", quoted(name)),
            format!("a file's name ends in `.{EXTENSION}`; or {mend}"),
        ]
    })
}

/// The lines of the last of `sources` and of all that it extends, which are added to them.
fn read_chain(sources: &mut Vec<Source>, find: &mut Find) -> Checked<Vec<Line>> {
    let (file, text) = (sources.len() as u8 - 1, &sources[sources.len() - 1].text);
    let top = Span { file, start: 0, end: 0 };
    if text.len() > MOST_BYTES {
        return Err(top.fault("the file is too long", format!("the limit is {} KiB", MOST_BYTES >> 10)));
    }
    let own = syntax::parse(text, file)?;
    let mut bases = own
        .iter()
        .filter_map(|line| if let Statement::Extends(base) = &line.statement { Some(base) } else { None });
    let inherited = match (bases.next(), bases.next()) {
        (_, Some(Name { span, .. })) => {
            return Err(span.fault("a file extends one other at most", "take this line out"));
        }
        (Some(Name { span, .. }), _) if sources.len() == MOST_FILES => {
            let message = format!("over {MOST_FILES} files extend one another");
            return Err(span.fault(message, "see that no file extends itself, by way of others either"));
        }
        (Some(base), _) => {
            sources.push(find(&base.text).map_err(|[message, mend]| base.span.fault(message, mend))?);
            read_chain(sources, find)?
        }
        (None, _) => Vec::new(),
    };
    merged(inherited, own)
}

/// A variant's names replace those that it inherits, and its ends are tried first.
fn merged(mut inherited: Vec<Line>, own: Vec<Line>) -> Checked<Vec<Line>> {
    let name = |line: &Line| names::declared(&line.statement).map(|name| name.text.clone());
    for (place, line) in own.iter().enumerate() {
        if let Statement::Option(option) = &line.statement
            && own[..place].iter().any(|earlier| name(earlier) == name(line))
        {
            return Err(option
                .name
                .span
                .fault(format!("`{}` is declared twice", option.name.text), "rename one"));
        }
    }
    let is_replaced = |old: &Line, new: &Line| match name(new) {
        Some(declared) if !new.replaces => name(old) == Some(declared),
        _ => new.replaces && are_of_one_kind(&old.statement, &new.statement),
    };
    if let Some(line) =
        own.iter().find(|new| new.replaces && !inherited.iter().any(|old| is_replaced(old, new)))
    {
        let message = "there is no such line to replace in a file that this one extends";
        return Err(line.span.fault(message, "take out the `instead`"));
    }
    inherited.retain(|old| !own.iter().any(|new| is_replaced(old, new)));
    let is_end = |line: &Line| matches!(line.statement, Statement::End(..) | Statement::Score { .. });
    let (ends, others): (Vec<Line>, Vec<Line>) = own.into_iter().partition(is_end);
    Ok([ends, inherited, others].into_iter().flatten().collect())
}

fn are_of_one_kind(one: &Statement, other: &Statement) -> bool {
    use Statement::{End, StartAs, StartOn, Step};
    match (one, other) {
        (Step { name, .. }, Step { name: other, .. }) => name.text == other.text,
        (End(verdict, _), End(other, _)) => verdict == other,
        (StartAs(_) | StartOn { .. }, StartAs(_) | StartOn { .. }) => true,
        _ => discriminant(one) == discriminant(other),
    }
}
