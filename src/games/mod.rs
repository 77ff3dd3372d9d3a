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

/// A registry of every built-in game.
pub fn built_in() -> Registry {
    let written_in_rust = Registry::new()
        .with(colouring::ramsey())
        .with(colouring::sim())
        .with(stacking::gobblers())
        .with(stacking::gobblet())
        .with(mnk::definition())
        .with(connect4::definition())
        .with(kayles::definition())
        .with(quixo::definition())
        .with(dobutsu::definition())
        .with(kalah::definition())
        .with(octal::definition());
    library::names().fold(written_in_rust, |games, name| {
        games.with_deferred(name, move || {
            let file = library::source(name).and_then(|source| RulesFile::parse(source).ok());
            Definition::from_rules(name, file.expect("the library's files are tested"))
        })
    })
}
