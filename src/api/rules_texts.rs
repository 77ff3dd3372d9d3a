//! Games that come as text. This is the only way from a request to the rules language, so a module can be linked without it.

use crate::error::{Error, Result};
use crate::registry::{Definition, GameName};
use crate::rules::{RulesFile, Source, is_file_name};
use crate::text::quoted;

pub(crate) enum Texts {
    /// One text, which may extend a library game.
    Typed(Source),
    /// A text with all that it extends.
    #[cfg(any(feature = "server", target_family = "wasm"))]
    Published(Vec<Source>),
}

/// Set only by a module that has the rules language.
#[cfg(target_family = "wasm")]
static READER: std::sync::OnceLock<fn(Texts, &str) -> Result<Definition>> = std::sync::OnceLock::new();

#[cfg(target_family = "wasm")]
pub(super) fn link_the_language() {
    READER.get_or_init(|| Texts::read);
}

impl Texts {
    pub(crate) fn define(self, name: &str) -> Result<Definition> {
        #[cfg(target_family = "wasm")]
        return READER.get().ok_or_else(crate::runtime::not_in_a_browser)?(self, name);
        #[cfg(not(target_family = "wasm"))]
        self.read(name)
    }

    fn read(self, name: &str) -> Result<Definition> {
        let file = match self {
            Self::Typed(source) => RulesFile::parse(source),
            #[cfg(any(feature = "server", target_family = "wasm"))]
            Self::Published(sources) => RulesFile::from_sources(sources),
        };
        Ok(Definition::from_rules(name, file?))
    }
}

/// The games of a request that brings its own rules.
pub(super) fn defined_by(name: &str, text: &str) -> Result<Definition> {
    let file = GameName::parse(name)?.game;
    if !is_file_name(&file) {
        return Err(Error::Invalid(format!(
            "with `rules`, a game's name ends in .rules, unlike {}",
            quoted(&file)
        )));
    }
    Texts::Typed(Source::new(&file, text)).define(&file)
}
