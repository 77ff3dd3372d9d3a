//! One variant of a game, at the point where its type is erased.

use std::sync::Arc;

use super::formulas::Formulas;
use crate::enumerate::Enumerate;
use crate::game::{AnyRules, Contract, Ending, Game, Size};
use crate::probe::Locate;
use crate::rules::Derivation;
use crate::search::Search;
use crate::solve::Solve;
use crate::verify::Verify;

/// Everything that is compiled for each game. Each part is a trait that every [`Game`] has.
/// What only some games offer is in [`capability`](crate::game::capability).
pub trait Capabilities: AnyRules + Contract + Enumerate + Locate + Solve + Verify + Search {
    /// See [`Game::full_name`].
    #[doc(hidden)]
    fn shared_name(&self) -> Option<String>;

    /// See [`Game::size`].
    #[doc(hidden)]
    fn stated_size(&self) -> Option<Size>;

    /// The memory that the game's own large tables take by now. It grows when an index is first used.
    fn held_bytes(&self) -> u64;
}

impl<G: Game> Capabilities for G {
    fn shared_name(&self) -> Option<String> {
        self.full_name()
    }

    fn stated_size(&self) -> Option<Size> {
        self.size()
    }

    fn held_bytes(&self) -> u64 {
        crate::game::capability::held_bytes(self)
    }
}

/// One variant of a game, as a [`Definition`](super::Definition) builds it: `MyGame { size }.into()`.
pub struct Variant {
    erase: Box<dyn FnOnce(bool) -> Arc<dyn Capabilities>>,
    pub(super) revision: Option<String>,
    pub(super) formulas: Option<Arc<dyn Formulas>>,
    pub(super) derivation: Option<Arc<Derivation>>,
}

impl<G: Game> From<G> for Variant {
    fn from(game: G) -> Self {
        Self {
            erase: Box::new(|misere| Arc::new(Ending { game, misere })),
            revision: None,
            formulas: None,
            derivation: None,
        }
    }
}

impl Variant {
    /// Pins the revision of this one variant, for a game whose rules are data. It must cover all that the
    /// variant was built from, as it replaces [`Definition::revision`](super::Definition::revision) and the hash of any file.
    /// A hash of the parsed rules keeps a table when only a comment changes.
    #[must_use]
    pub fn revision(self, revision: impl ToString) -> Self {
        Self { revision: Some(revision.to_string()), ..self }
    }

    pub(crate) fn with_formulas(self, formulas: impl Formulas + 'static) -> Self {
        Self { formulas: Some(Arc::new(formulas)), ..self }
    }

    pub(super) fn derived_by(self, derivation: Derivation) -> Self {
        Self { revision: Some(derivation.revision()), derivation: Some(Arc::new(derivation)), ..self }
    }

    pub(super) fn into_rules(self, misere: bool) -> Arc<dyn Capabilities> {
        (self.erase)(misere)
    }
}
