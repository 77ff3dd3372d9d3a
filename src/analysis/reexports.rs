//! Types of the built-in games that have their public path in this module, and the public fields that hold them.

use std::any::Any;

use super::Count;
pub use crate::games::colouring::Colourings;
use crate::games::stacking::CensusFigures;
pub use crate::games::stacking::{BesideCensus, Census, Shares, Tuple, TupleCount};

impl Count {
    /// Gives the figures by formula in the field of their own type too.
    pub(super) fn with_typed_figures(mut self) -> Self {
        let Some(figures) = self.figures.as_deref().map(|figures| figures as &dyn Any) else { return self };
        if let Some(CensusFigures { census, tuple }) = figures.downcast_ref() {
            (self.census, self.tuple) = (Some(census.clone()), tuple.clone());
        }
        self.colourings = figures.downcast_ref().cloned();
        self
    }
}
