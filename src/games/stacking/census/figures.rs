//! The census as `count` and `stats` ask for it.

use std::any::Any;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use super::report::{ASSUMPTIONS, TUPLES};
use super::shape::Shape;
use super::{Census, Tuple, TupleCount};
use crate::error::Result;
use crate::game::AnyPosition;
use crate::games::stacking::Rules;
use crate::games::stacking::board::WideBoard;
use crate::registry::formulas::{Figures, Formulas, Summary, TupleOf};
use crate::report::Report;
use crate::runtime::Job;
use crate::text::{as_decimal, grouped};

pub(in crate::games::stacking) struct CensusFormulas {
    pub(in crate::games::stacking) rules: Rules,
    /// Gives one of the variant's positions its type back.
    pub(in crate::games::stacking) board_of: fn(&AnyPosition) -> WideBoard,
}

impl CensusFormulas {
    fn tuple(&self, asked: TupleOf) -> Result<Tuple> {
        let tuple = match asked {
            TupleOf::Counts([first, second]) => Tuple { first: first.into(), second: second.into() },
            TupleOf::Position(position) => {
                Tuple::smallest_first(self.rules.counts_on(&(self.board_of)(position)))
            }
        };
        tuple.check(&self.rules).map(|()| tuple)
    }
}

impl Formulas for CensusFormulas {
    fn has_tuples(&self) -> bool {
        true
    }

    fn figures(&self, asked: Option<TupleOf>, job: &Job) -> Result<Arc<dyn Figures>> {
        let tuple = asked.map(|asked| self.tuple(asked)).transpose()?;
        let census = Census::take(&self.rules, job)?;
        Ok(Arc::new(CensusFigures { tuple: tuple.map(|tuple| census.tuple(&tuple)).transpose()?, census }))
    }

    fn boards_reachable(&self, from: Option<&AnyPosition>, job: &Job) -> Result<Option<BigUint>> {
        let census = Census::take(&self.rules, job)?;
        Ok(Some(match from {
            Some(position) => census.tuple(&self.tuple(TupleOf::Position(position))?)?.reachable,
            None => census.total,
        }))
    }
}

/// A census, and the line of it that was asked for.
#[derive(Debug)]
pub(crate) struct CensusFigures {
    pub(crate) census: Census,
    pub(crate) tuple: Option<TupleCount>,
}

impl Figures for CensusFigures {
    fn json(&self) -> serde_json::Value {
        serde_json::json!(self.census)
    }

    fn describe(&self, game: &str, report: &mut Report) {
        self.census.describe(game, self.tuple.as_ref(), report);
    }

    fn illustrate(&self, report: &mut Report) {
        self.census.illustrate(report);
    }

    fn summary(&self, plotted: bool) -> Arc<dyn Summary> {
        Arc::new(CensusSummary(plotted.then(|| Shape::of(&self.census))))
    }
}

#[derive(Debug)]
struct CensusSummary(Option<Shape>);

impl Summary for CensusSummary {
    fn columns(&self) -> &'static [&'static str] {
        &[
            "placements",
            "total",
            "reachable_mean",
            "two_way_mean",
            "one_way_mean",
            "tuple_boards",
            "tuple_reachable",
        ]
    }

    fn explain(&self, report: &mut Report) {
        report.paragraph(format!(
            "`placements` is every way to stack some of the pieces. `total` is those boards that show no line, \
             that the opening assumption lets in, and that the reserves can supply. Symmetric boards are \
             counted separately. {TUPLES} The table gives their means over all boards."
        ));
        report.paragraph(ASSUMPTIONS);
    }

    fn plot(&self, variants: &[(&str, &dyn Summary)], columns: usize, report: &mut Report) {
        let shapes = variants.iter().filter_map(|&(label, summary)| {
            Some((label, (summary as &dyn Any).downcast_ref::<Self>()?.0.as_ref()?))
        });
        report.section("Shapes").paragraph(
            "Each variant is scaled by its own total, and the panels of a plot have the same axes. The linear \
             scale shows where nearly all boards lie, and the logarithmic one shows the rare boards of the opening.",
        );
        for plot in Shape::compared(&shapes.collect::<Vec<_>>(), columns) {
            report.plot(plot);
        }
    }
}

/// The line-free boards that play reaches, with the player to move ignored, beside what the census assumes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BesideCensus {
    /// Those really reachable.
    #[serde(serialize_with = "as_decimal")]
    pub boards: u128,
    /// From the start, those that the opening assumption lets in; from elsewhere, the monotony assumption's figure.
    #[serde(serialize_with = "as_decimal")]
    pub assumed: BigUint,
}

impl BesideCensus {
    pub(crate) fn describe(&self, is_start: bool, report: &mut Report) {
        let (assumption, figure) =
            if is_start { ("opening", "lets in") } else { ("monotony", "takes as reachable") };
        let surplus = BigInt::from(self.assumed.clone()) - BigInt::from(self.boards);
        let gap = match surplus.to_biguint() {
            Some(surplus) => format!("so {} of those are never reached", grouped(surplus)),
            None => format!("which is {} too few", grouped(surplus.magnitude())),
        };
        report.section("The census beside the truth").paragraph(format!(
            "With the player to move ignored, play reaches {} line-free boards. The census's {assumption} assumption {figure} {}, {gap}.",
            grouped(self.boards),
            grouped(&self.assumed)
        ));
    }
}
