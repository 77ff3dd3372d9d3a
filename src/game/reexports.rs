//! Items that live in other modules and have their public path in this one.

pub use crate::runtime::depot::Depot;
pub use crate::solve::own_solver::WholeSets;
