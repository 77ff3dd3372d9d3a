//! Solving a range of variants.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use retrograde::Registry;
use retrograde::analysis::{self, BalanceOptions, SweepOptions, Variants};
use retrograde::games::built_in;

use crate::errors::OrRaise;
use crate::game::{Game, store};
use crate::rules::Live;
use crate::work::Limits;

/// Whether to solve anew, the seconds past which a variant is left out, and the games and seed of a balance.
type Manner = (bool, Option<f64>, Option<(u32, u64)>);

/// The JSON of `retrograde sweep`. The name is that of a built-in game or a file, or else of the `family` given.
#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    name: &str,
    family: Option<&Game>,
    manner: Manner,
    tables: Option<PathBuf>,
    limits: Limits,
) -> PyResult<String> {
    let games = family.map_or_else(built_in, |game| Registry::new().with(game.0.definition().clone()));
    let variants = Variants::parse(&games, name).or_raise()?;
    let (force, skip_over, balance) = manner;
    let mut options = SweepOptions::default();
    (options.force, options.skip_over) = (force, skip_over.map(Duration::from_secs_f64));
    options.balance = balance.map(|(games, seed)| {
        let mut balance = BalanceOptions::default();
        (balance.games, balance.seed) = (games, seed);
        balance
    });
    let is_in_python = family.is_some_and(|game| Live::of(&game.0).is_some());
    limits.run_as(py, &limits.job(), is_in_python, |job| {
        if options.balance.is_none() && analysis::are_best_summed(&variants)? {
            return Ok(
                serde_json::json!(analysis::sweep_sums(&variants, options.skip_over, job)?).to_string()
            );
        }
        Ok(serde_json::json!(analysis::sweep(&variants, &store(tables), &options, job)?).to_string())
    })
}
