//! The sizes of several variants, side by side.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Count, CountOptions, Reached, count};
use crate::analysis::Variants;
use crate::error::{Error, Result};
use crate::registry::AnyGame;
use crate::registry::formulas::Summary;
use crate::report::{Cell, Report, Table};
use crate::runtime::Job;

/// More panels than this make a plot too tall for any page.
const MOST_PLOTTED: usize = 24;

/// The columns that people are shown after those of the game's formulas. The CSV file has every figure.
const SHOWN: [&str; 6] = ["live", "finished", "live_moves", "live_classes", "complete", "error"];

/// The [`Count`]s of several variants. In JSON it is `results`, a list that holds each
/// variant's count, or its `game` and the `error` that kept it from being counted.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    panel_columns: usize,
    results: Vec<Row>,
}

// Its summaries are of erased types, and are only read.
impl UnwindSafe for Comparison {}
impl RefUnwindSafe for Comparison {}

/// What is kept of a count, since whole censuses would fill the memory.
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
struct Row {
    json: Value,
    #[serde(skip)]
    label: String,
    #[serde(skip)]
    by_formula: Option<Arc<dyn Summary>>,
    #[serde(skip)]
    reached: Option<Reached>,
}

/// Counts each variant, with the options that `options` gives for it. One that is too large or invalid
/// has the reason in its row, and the others go on. If none can be counted, the first one's error is returned.
pub fn compare(
    variants: &Variants,
    options: impl Fn(&AnyGame) -> Result<CountOptions>,
    job: &Job,
) -> Result<Comparison> {
    let variants = &variants.clone().listed()?;
    let (mut results, mut errors) = (Vec::new(), Vec::new());
    for member in variants.members()? {
        let mut row = Row { json: Value::Null, label: member.label, by_formula: None, reached: None };
        match member.game.and_then(|game| count(&game, &options(&game)?, job)) {
            Ok(count) => row.keep(&count, results.len() - errors.len() < MOST_PLOTTED),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => {
                row.json = json!({ "game": member.name, "error": error.to_string() });
                errors.push(error);
            }
        }
        results.push(row);
    }
    if errors.len() == results.len() {
        return Err(errors.swap_remove(0));
    }
    // A row of panels then runs through the values of one option.
    let panel_columns = Some(variants.last_run()).filter(|run| (2..=4).contains(run)).unwrap_or(3);
    Ok(Comparison { name: variants.name(), panel_columns, results })
}

impl Row {
    fn keep(&mut self, count: &Count, plotted: bool) {
        self.json = json!(count);
        self.by_formula = count.figures.as_ref().map(|figures| figures.summary(plotted));
        self.reached = count.reached.clone().filter(|_| plotted);
    }

    /// The single figures of the JSON, a nested one under a name such as `two_way_mean`.
    fn figures(&self) -> Vec<(String, Cell)> {
        fn flatten(name: String, value: &Value, figures: &mut Vec<(String, Cell)>) {
            match value {
                Value::Object(fields) => {
                    for (field, value) in fields {
                        flatten(
                            if name.is_empty() { field.clone() } else { format!("{name}_{field}") },
                            value,
                            figures,
                        );
                    }
                }
                Value::String(text) => {
                    figures.push((name, text.parse().map_or_else(|_| text.as_str().into(), Cell::Count)))
                }
                Value::Number(number) => {
                    figures.push((name, number.as_u64().map_or(number.as_f64().into(), Cell::from)))
                }
                Value::Bool(truth) => figures.push((name, truth.to_string().into())),
                Value::Null | Value::Array(_) => {}
            }
        }
        let mut figures = Vec::new();
        flatten(String::new(), &self.json, &mut figures);
        figures
    }
}

impl Comparison {
    /// A row for each variant, with every figure.
    pub fn table(&self) -> Table {
        self.table_of(false)
    }

    /// Each variant that has formulas, by its label.
    fn summaries(&self) -> impl Iterator<Item = (&str, &dyn Summary)> {
        self.results.iter().filter_map(|row| Some((row.label.as_str(), row.by_formula.as_deref()?)))
    }

    fn table_of(&self, for_people: bool) -> Table {
        let shown =
            [self.summaries().next().map_or(&[][..], |(_, summary)| summary.columns()), &SHOWN].concat();
        let rows: Vec<_> = self.results.iter().map(Row::figures).collect();
        let mut columns: Vec<&str> = Vec::new();
        for (name, _) in rows.iter().flatten() {
            if !columns.contains(&name.as_str()) && (!for_people || shown.contains(&name.as_str())) {
                columns.push(name);
            }
        }
        if for_people {
            columns.sort_by_key(|name| shown.iter().position(|shown| shown == name));
            columns
                .retain(|&name| name != "complete" || self.results.iter().any(|row| row.json[name] == false));
        }
        columns.sort_by_key(|&name| name == "error");
        let heading =
            |name: &str| name.strip_suffix("_mean").filter(|_| for_people).unwrap_or(name).to_owned();
        let mut table =
            Table::new(for_people.then_some("variant").into_iter().chain(columns.clone()).map(heading));
        for (row, figures) in self.results.iter().zip(&rows) {
            let cell = |column: &&str| {
                figures.iter().find(|(name, _)| name == column).map(|(_, cell)| cell.clone()).into()
            };
            table.row(
                for_people.then(|| row.label.as_str().into()).into_iter().chain(columns.iter().map(cell)),
            );
        }
        table
    }

    /// The main figures and what they include, with no plots or data files.
    pub fn overview(&self) -> Report {
        let mut report = Report::new(format!("The sizes of {}", self.name));
        report.table(self.table_of(true));
        if let Some((_, summary)) = self.summaries().next() {
            summary.explain(&mut report);
        }
        if self.results.iter().any(|row| row.json.get("live").is_some()) {
            report.paragraph(
                "`live` and `finished` are the reachable positions, symmetric ones counted separately, and \
                 `live_classes` counts those once. `live_moves` lead from one live position to another.",
            );
        }
        if self.results.iter().any(|row| row.json["complete"] == false) {
            report.paragraph(
                "A count that is not `complete` covers the `--plies` asked for. It is blank if the variant is too \
                 large for the memory that may be used.",
            );
        }
        report
    }

    /// The overview with plots that have a panel for each variant, a CSV file and the JSON summary.
    pub fn report(&self) -> Report {
        let mut report = self.overview();
        report
            .summary(self)
            .data_file(self.table().into_data_file("variants", "Every figure of each variant"));
        let summaries: Vec<_> = self.summaries().collect();
        if let Some((_, summary)) = summaries.first() {
            summary.plot(&summaries, self.panel_columns, &mut report);
        }
        let walks: Vec<_> =
            self.results.iter().filter_map(|row| Some((row.label.as_str(), row.reached.as_ref()?))).collect();
        if !walks.is_empty() {
            report.section("Plies").plot(Reached::compared(&walks, self.panel_columns));
        }
        if self.results.iter().filter(|row| row.json.get("error").is_none()).count() > MOST_PLOTTED {
            report.paragraph(format!("The plots show the first {MOST_PLOTTED} variants that were counted."));
        }
        report
    }
}
