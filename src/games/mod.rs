//! The built-in games.

pub mod colouring;
mod connect4;
mod dobutsu;
mod endings;
mod kalah;
mod kayles;
mod mnk;
mod octal;
mod quixo;
pub mod stacking;

use crate::registry::{Definition, Registry};
use crate::rules::{RulesFile, library};

/// A published site's module takes only those that it plays, so that the linker drops the others.
#[doc(hidden)]
pub const WRITTEN_IN_RUST: &[fn() -> Definition] = &[
    colouring::ramsey,
    colouring::sim,
    stacking::gobblers,
    stacking::gobblet,
    mnk::definition,
    connect4::definition,
    kayles::definition,
    quixo::definition,
    dobutsu::definition,
    kalah::definition,
    octal::definition,
];

/// A registry of every built-in game.
pub fn built_in() -> Registry {
    let written_in_rust =
        WRITTEN_IN_RUST.iter().enumerate().fold(Registry::new(), |games, (place, define)| {
            let mut definition = define();
            definition.built_in = Some(place);
            games.with(definition)
        });
    library::names().fold(written_in_rust, |games, name| {
        games.with_deferred(name, move || {
            let file = library::source(name).and_then(|source| RulesFile::parse(source).ok());
            Definition::from_rules(name, file.expect("the library's files are tested"))
        })
    })
}
