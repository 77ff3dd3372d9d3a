//! The two upper bounds on an edge-colouring game that need no search.

use std::sync::Arc;

use num_bigint::BigUint;
use serde::Serialize;

use super::Rules;
use crate::error::Result;
use crate::game::AnyPosition;
use crate::registry::formulas::{Figures, Formulas, Summary, TupleOf};
use crate::report::{Report, Table};
use crate::runtime::Job;
use crate::text::as_decimal;

/// The size that an edge-colouring game would have if no target ever ended it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Colourings {
    /// The sequences of moves that colour every edge.
    #[serde(serialize_with = "as_decimal")]
    pub move_orders: BigUint,
    /// The ways to give each edge a colour or none.
    #[serde(serialize_with = "as_decimal")]
    pub colourings: BigUint,
}

impl Colourings {
    pub(super) fn of(rules: &Rules) -> Self {
        let choices = if rules.own_colours() { 1 } else { rules.colours() };
        Self {
            move_orders: (1..=rules.edge_count()).map(|bare| BigUint::from(bare * choices)).product(),
            colourings: BigUint::from(rules.colours() + 1).pow(rules.edge_count()),
        }
    }
}

impl Formulas for Colourings {
    fn has_tuples(&self) -> bool {
        false
    }

    fn figures(&self, _: Option<TupleOf>, _: &Job) -> Result<Arc<dyn Figures>> {
        Ok(Arc::new(self.clone()))
    }

    fn boards_reachable(&self, _: Option<&AnyPosition>, _: &Job) -> Result<Option<BigUint>> {
        Ok(None)
    }
}

impl Figures for Colourings {
    fn json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    fn describe(&self, _game: &str, report: &mut Report) {
        let mut table = Table::new(["count", "number", "includes"]);
        for (name, number, includes) in [
            ("move_orders", &self.move_orders, "every sequence of moves that colours all edges"),
            ("colourings", &self.colourings, "every way to give each edge a colour or none"),
        ] {
            table.row([name.into(), number.clone().into(), includes.into()]);
        }
        report.section("By formula").table(table);
        report.paragraph("Both are for the whole game, and take no notice of targets or of symmetry.");
    }

    fn illustrate(&self, _: &mut Report) {}

    fn summary(&self, _plotted: bool) -> Arc<dyn Summary> {
        Arc::new(self.clone())
    }
}

impl Summary for Colourings {
    fn columns(&self) -> &'static [&'static str] {
        &["colourings"]
    }

    fn explain(&self, report: &mut Report) {
        report.paragraph(
            "`colourings` is every way to give each edge a colour or none, whatever targets it holds. The move \
             orders are in the JSON and the CSV file.",
        );
    }

    fn plot(&self, _: &[(&str, &dyn Summary)], _: usize, _: &mut Report) {}
}
