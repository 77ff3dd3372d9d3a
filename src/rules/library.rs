//! The games that ship as rules files. Any file may extend one by its name.

use super::{EXTENSION, Source};

macro_rules! library {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("library/", $name, ".rules")))),*]
    };
}

const LIBRARY: [(&str, &str); 17] = library![
    "tic-tac-toe",
    "tapatan",
    "morris",
    "teeko",
    "breakthrough",
    "hexapawn",
    "fox-and-hounds",
    "l-game",
    "domineering",
    "cram",
    "clobber",
    "konane",
    "hex",
    "y",
    "amazons",
    "othello",
    "dots-and-boxes"
];

/// A small game whose comments explain the language.
#[cfg(any(feature = "api", feature = "cli"))]
pub(crate) const STARTER: &str = include_str!("starter.rules");

/// Their names.
pub fn names() -> impl Iterator<Item = &'static str> {
    LIBRARY.into_iter().map(|(name, _)| name)
}

/// The text of the game that has this name.
pub fn source(name: &str) -> Option<Source> {
    LIBRARY
        .into_iter()
        .find(|(known, _)| *known == name)
        .map(|(name, text)| Source::new(&format!("{name}.{EXTENSION}"), text))
}
