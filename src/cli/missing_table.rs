//! What a command does for want of a table: solve the game if that is quick, and otherwise give advice that will work.

use std::time::Duration;

use super::context::Context;
use super::output::program_name;
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::solve::{Engine, Plan, SolveOptions};
use crate::text::{duration_text, shell_word};

/// A missing table is solved unasked only if that takes less than this.
const PATIENCE: Duration = Duration::from_secs(30);
/// A solve that would take longer is not suggested.
const LONGEST_ADVISED_SECONDS: f64 = 30.0 * 24.0 * 3600.0;

impl Context {
    /// `asked` is the position that the user gave, if any.
    pub(super) fn solve_missing(&self, game: &AnyGame, asked: Option<&AnyPosition>) -> Result<Solution> {
        let (name, options) = (game.name(), SolveOptions::default());
        let plan = game.plan(&options, &self.job)?;
        if let Some(reason) = self.why_out_of_reach(game, &plan) {
            let advice = self.other_ways(game, asked)?;
            return Err(Error::TooLarge(format!("{name} has no table, and is {reason}. {advice}")));
        }
        let why_not = if plan.seconds > PATIENCE.as_secs_f64() {
            format!("may take {}", duration_text(plan.seconds))
        } else {
            self.note(&format!("{name} has no table yet, so it is solved first."));
            if let Some((solution, _)) =
                self.work(|job| self.store.solve_within(PATIENCE, game, &options, job))?
            {
                return Ok(solution);
            }
            "takes over half a minute".to_owned()
        };
        let solve = command("solve", game, "");
        Err(Error::TooLarge(format!(
            "{name} has no table yet, and solving it {why_not}. To solve it, run:{solve}"
        )))
    }

    fn why_out_of_reach(&self, game: &AnyGame, plan: &Plan) -> Option<String> {
        let too_slow = || format!("too large to solve: that may take {}", duration_text(plan.seconds));
        let obstacle = plan.obstacle(&self.store.path(game, None), &self.job);
        obstacle.or_else(|| (plan.seconds > LONGEST_ADVISED_SECONDS).then(too_slow))
    }

    fn other_ways(&self, game: &AnyGame, asked: Option<&AnyPosition>) -> Result<String> {
        /// A sampled size past this may be far too low.
        const TRUSTED_CLASSES: f64 = 1e8;
        let at = asked.map(|position| format!(" --position {}", shell_word(&game.write_position(position))));
        let at = at.unwrap_or_default();
        let search = format!("To judge a position without a table, run:{}", command("search", game, &at));
        let options =
            SolveOptions { root: asked.cloned(), engine: Some(Engine::Explored), ..SolveOptions::default() };
        let from_there = asked.map(|_| game.plan(&options, &self.job)).transpose()?;
        let is_in_reach =
            |plan: Plan| plan.classes < TRUSTED_CLASSES && self.why_out_of_reach(game, &plan).is_none();
        Ok(if from_there.is_some_and(is_in_reach) {
            let solve = command("solve", game, &format!("{at} --engine explored"));
            format!("{search}\nOr solve only what can follow from this position:{solve}")
        } else {
            format!(
                "{search}\nFrom a position late in the game, `solve --engine explored --moves …` may be within reach."
            )
        })
    }
}

/// A command to copy, on a line of its own.
fn command(verb: &str, game: &AnyGame, options: &str) -> String {
    format!("\n\n    {} {verb} {}{options}\n", program_name(), shell_word(game.name()))
}
