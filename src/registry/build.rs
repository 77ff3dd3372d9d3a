//! From a definition and typed options to a game, with its names and its revision.

use std::path::Path;
use std::sync::Arc;

use super::definition::MISERE;
use super::{AnyGame, Definition, GameName, revision};
use crate::error::{Error, Result};
use crate::game::{OptionKind, OptionSpec, Options, Setting};
use crate::rules::is_file_name;

impl Definition {
    pub(crate) fn build(&self, typed: &[(String, String)], may_read_files: bool) -> Result<AnyGame> {
        let options = Options { settings: self.settle(typed)?, may_read_files, warnings: Arc::default() };
        let misere = options.text(MISERE) == "true";
        let variant = (self.build)(&options)?;
        let (own_revision, derivation) = (variant.revision.clone(), variant.derivation.clone());
        let formulas = variant.formulas.clone();
        let rules = variant.into_rules(misere);
        let name_with = |keep: &dyn Fn(&Setting, &OptionSpec) -> bool| {
            let kept =
                options.settings.iter().zip(&self.options).filter(|(setting, option)| keep(setting, option));
            GameName {
                game: self.name.clone(),
                options: kept.map(|(setting, _)| (setting.name.clone(), setting.value.clone())).collect(),
            }
        };
        let mut full_name = match rules.shared_name() {
            Some(shared) => GameName::parse(&shared)?,
            None => name_with(&|setting, _| setting.name != MISERE),
        };
        if is_file_name(&self.name) {
            // A table goes with the rules, wherever their file lies.
            full_name.game = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy().into();
        }
        if misere {
            full_name.options.push((MISERE.into(), "true".into()));
        }
        let short_name = name_with(&|setting, option| setting.value != option.default);
        // A name that the game gives itself stands for its rules, wherever they were read from.
        let depends_on_files = may_read_files && rules.shared_name().is_none();
        let revision = own_revision.map_or_else(|| self.revision_with(&options, depends_on_files), Ok)?;
        let idle_rules = derivation.iter().flat_map(|derivation| derivation.warnings.clone());
        let warnings = options.warnings().into_iter().chain(idle_rules).collect();
        let (name, full_name) = (short_name.to_string(), full_name.to_string());
        Ok(AnyGame {
            rules,
            name,
            full_name,
            revision,
            warnings,
            definition: Arc::new(self.clone()),
            formulas,
            derivation,
        })
    }

    fn revision_with(&self, options: &Options, depends_on_files: bool) -> Result<String> {
        let revision = self.revision.clone().map_or_else(revision::of_this_program, Ok)?;
        let may_be_file = |option: &OptionSpec| depends_on_files && matches!(option.kind, OptionKind::Text);
        let files = options.settings.iter().zip(&self.options).filter(|(_, option)| may_be_file(option));
        Ok(revision::with_files(revision, files.map(|(setting, _)| setting.value.as_str())))
    }

    fn settle(&self, typed: &[(String, String)]) -> Result<Vec<Setting>> {
        let mut given: Vec<(&str, String)> = Vec::new();
        for (name, value) in typed {
            let option = self.find_option(name)?;
            if given.iter().any(|(earlier, _)| *earlier == option.name) {
                return Err(Error::Invalid(format!("the option `{}` is given twice", option.name)));
            }
            given.push((&option.name, option.read(value)?));
        }
        let settle = |option: &OptionSpec| {
            let value = given.iter().find(|(name, _)| *name == option.name).map(|(_, value)| value);
            Setting {
                name: option.name.clone(),
                value: value.unwrap_or(&option.default).clone(),
                given: value.is_some(),
            }
        };
        Ok(self.options.iter().map(settle).collect())
    }
}
