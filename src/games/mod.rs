//! The built-in games.

pub mod colouring;
mod connect4;
mod dobutsu;
mod endings;
mod kayles;
mod mnk;
mod quixo;
pub mod stacking;

use crate::registry::Registry;

/// A registry of every built-in game.
pub fn built_in() -> Registry {
    Registry::new()
        .with(colouring::ramsey())
        .with(colouring::sim())
        .with(stacking::gobblers())
        .with(stacking::gobblet())
        .with(mnk::definition())
        .with(connect4::definition())
        .with(kayles::definition())
        .with(quixo::definition())
        .with(dobutsu::definition())
}
