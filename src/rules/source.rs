//! The text of a rules file, and messages that point into it.

use std::io::Read;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use super::limits::MOST_BYTES;
use crate::error::{Error, Result};
use crate::runtime::{IS_BROWSER, not_in_a_browser};

/// One file's text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// What messages call it, such as `pawns.rules`.
    pub name: String,
    /// The text, with `\n` for every line ending.
    pub text: String,
}

impl Source {
    /// A text under a name.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.to_owned(), text }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. No more is read than shows that the file is too long.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_as(path, &path.display().to_string())
    }

    pub(super) fn read_as(path: &Path, name: &str) -> Result<Self> {
        if IS_BROWSER {
            return Err(not_in_a_browser());
        }
        // Rules that are not there are an invalid game, like a name that is not known.
        let unreadable = |error| Error::Invalid(format!("cannot read {name}: {error}"));
        let file = std::fs::File::open(path).map_err(unreadable)?;
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut bytes = Vec::new();
        decoded.take(2 * MOST_BYTES as u64 + 2).read_to_end(&mut bytes).map_err(unreadable)?;
        // Lossy, so that a comment in a legacy encoding does no harm.
        Ok(Self::new(name, &String::from_utf8_lossy(&bytes)))
    }
}

/// Some bytes of one of a game's sources.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Span {
    pub(super) file: u8,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub(super) fn text(self, sources: &[Source]) -> &str {
        &sources[usize::from(self.file)].text[self.start as usize..self.end as usize]
    }

    pub(super) fn fault(self, message: impl Into<String>, mend: impl Into<String>) -> Fault {
        Fault(Box::new((self, message.into(), mend.into())))
    }
}

/// A place in the rules, what is wrong there, and how to mend it.
#[derive(Debug, Clone)]
pub(super) struct Fault(Box<(Span, String, String)>);

pub(super) type Checked<T> = std::result::Result<T, Fault>;

impl Fault {
    pub(super) fn error(&self, sources: &[Source]) -> Error {
        Error::Invalid(self.shown(sources))
    }

    /// The message, the line with its word marked, and the mend.
    pub(super) fn shown(&self, sources: &[Source]) -> String {
        let (span, message, mend) = &*self.0;
        let source = &sources[usize::from(span.file)];
        let marked = AnnotationKind::Primary.span(span.start as usize..span.end as usize);
        let report = Level::ERROR
            .no_name()
            .primary_title(message)
            .element(Snippet::source(&source.text).path(&source.name).annotation(marked))
            .element(Level::HELP.message(mend));
        Renderer::plain().render(&[report])
    }
}
