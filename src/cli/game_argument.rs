//! A GAME argument, which is a game's name or a table file, and the table that goes with it.

use std::path::Path;

use super::context::{Context, PositionOptions};
use crate::analysis::Variants;
use crate::analysis::is_known_to_be_small;
use crate::error::{Error, Result, TableProblem};
use crate::game::AnyPosition;
use crate::probe::Solution;
use crate::registry::{AnyGame, GameName, misnamed_rules_file};
use crate::rules::is_file_name;
use crate::table::EXTENSION;
use crate::text::normalise;

impl Context {
    /// The game that the argument names, with its table if the argument is a file.
    pub(super) fn named(&self, argument: &str) -> Result<(AnyGame, Option<Solution>)> {
        if self.is_table_file(argument) {
            let opened = self.registry.open_table(Path::new(argument));
            let (game, solution) = opened.map_err(|error| as_misnamed_rules(argument, error))?;
            return Ok((game, Some(solution)));
        }
        let game = self.registry.game(argument)?;
        self.warn_of(&game);
        Ok((game, None))
    }

    fn is_table_file(&self, argument: &str) -> bool {
        let normalised = normalise(argument);
        let name = normalised.split(':').next().unwrap_or_default().trim();
        let path = Path::new(argument);
        let looks_like_a_file =
            name.contains(['/', '\\']) || path.extension().is_some_and(|extension| extension == EXTENSION);
        let is_rules = GameName::parse(argument).is_ok_and(|name| is_file_name(&name.game));
        !is_rules && self.registry.definition(name).is_err() && (looks_like_a_file || path.is_file())
    }

    /// The variants that the argument names by ranges, lists or files of several values. `None` for a plain game.
    pub(super) fn variants(&self, argument: &str) -> Result<Option<Variants>> {
        let has_ranges = Variants::are_named_by(argument);
        if !has_ranges && self.is_table_file(argument) {
            return Ok(None);
        }
        let variants = Variants::parse(&self.registry, argument)?.listed()?;
        Ok((has_ranges || variants.has_listed_values()).then_some(variants))
    }

    /// The game that the argument names.
    pub(super) fn game(&self, argument: &str) -> Result<AnyGame> {
        Ok(self.named(argument)?.0)
    }

    /// The game, and its table if it has one. Nothing is solved.
    pub(super) fn saved(&self, argument: &str) -> Result<(AnyGame, Option<Solution>)> {
        match self.named(argument)? {
            (game, None) => self.store.find(&game).map(|solution| (game, solution)),
            given => Ok(given),
        }
    }

    /// The game and its table, which is solved first if it is missing and that is quick.
    pub(super) fn solved(&self, argument: &str) -> Result<(AnyGame, Solution)> {
        let (game, saved) = self.saved(argument)?;
        let solution = saved.map_or_else(|| self.solve_missing(&game, None), Ok)?;
        Ok((game, solution.within(&self.job)))
    }

    /// The game's table if it is saved or quickly solved. Without one, the caller adds up parts or searches.
    pub(super) fn table_if_quick(&self, game: &str) -> Result<Option<Solution>> {
        let (named, saved) = self.saved(game)?;
        if saved.is_none() && named.has_parts() && !is_known_to_be_small(&named) {
            return Ok(None);
        }
        match self.solved(game) {
            Ok((_, solution)) => Ok(Some(solution)),
            Err(Error::TooLarge(_)) => {
                self.note(
                    "This game has no table and cannot be solved quickly, so search stands in for one.",
                );
                Ok(None)
            }
            Err(other) => Err(other),
        }
    }

    /// Like [`Context::solved`], with the position asked for. A table solved from some other position may serve.
    pub(super) fn solved_at(
        &self,
        argument: &str,
        at: &PositionOptions,
    ) -> Result<(AnyGame, Solution, AnyPosition)> {
        let (game, given) = self.named(argument)?;
        let position = match &given {
            Some(solution) if !at.is_given() => solution.root()?,
            _ => at.resolve(&game)?,
        };
        let saved =
            given.map_or_else(|| self.store.find_covering(&game, &position), |given| Ok(Some(given)))?;
        let solution =
            saved.map_or_else(|| self.solve_missing(&game, at.is_given().then_some(&position)), Ok)?;
        Ok((game, solution.within(&self.job), position))
    }
}

/// An argument that was taken for a table, and is none, may have been meant for a rules file.
fn as_misnamed_rules(argument: &str, error: Error) -> Error {
    let is_no_table =
        matches!(error, Error::Table { problem: TableProblem::Missing | TableProblem::Foreign, .. });
    let may_be_rules =
        is_no_table && Path::new(argument).extension().is_none_or(|extension| extension != EXTENSION);
    let without_options = argument.rsplit_once(':').filter(|(_, rest)| rest.contains('='));
    let path = without_options.map_or(argument, |(path, _)| path);
    may_be_rules.then(|| misnamed_rules_file(path)).flatten().unwrap_or(error)
}
