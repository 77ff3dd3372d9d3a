//! The reports of the `count` and `stats` commands.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wording::{self, Language};
use super::{Answer, Api, Refusal};
use crate::analysis::{self, CountOptions, StatsOptions};
use crate::error::Result;
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::report::Report;
use crate::runtime::Job;

/// A longer walk would outlast a request, so a larger game's report has only its first plies.
const MOST_VISITS: u64 = 100_000_000;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ReportKind {
    Count,
    Stats,
}

/// A game, and which of its reports. `stats` needs its table.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportRequest {
    #[schema(example = "ramsey")]
    game: String,
    /// The text of a rules file, as in the other requests.
    rules: Option<String>,
    kind: ReportKind,
    /// Has the report worded for a page in this language. By default it is the command's own.
    language: Option<Language>,
}

/// A report.
#[derive(Serialize, ToSchema)]
pub struct ReportPage {
    /// A self-contained page.
    html: String,
}

/// The game's `count` or `stats` report.
pub fn report(api: &Api, request: &ReportRequest, job: &Job) -> Answer<ReportPage> {
    let shelved = api.shelf.game(&request.game, request.rules.as_deref())?;
    let report = match request.kind {
        ReportKind::Count => shelved.with_own_copy(|game| count_report(game, job))?,
        ReportKind::Stats => {
            let solution = shelved.solution()?.ok_or_else(Refusal::no_table)?;
            shelved.noting_damage(stats_report(&shelved.game, &solution, job))?
        }
    };
    Ok(ReportPage {
        html: request.language.map_or_else(|| report.html(), |language| worded(&report, language)),
    })
}

pub(crate) fn count_report(game: &AnyGame, job: &Job) -> Result<Report> {
    let options = CountOptions { most_visits: Some(MOST_VISITS), ..CountOptions::default() };
    Ok(analysis::count(game, &options, job)?.report())
}

pub(crate) fn stats_report(game: &AnyGame, solution: &Solution, job: &Job) -> Result<Report> {
    Ok(analysis::stats(game, solution, &StatsOptions::default(), job)?.report())
}

pub(crate) fn worded(report: &Report, language: Language) -> String {
    report.html_in(language.code(), &|english| wording::prose(english, language))
}
