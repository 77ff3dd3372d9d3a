//! What was derived from a variant's rules, for `check` to show and for tables to be tied to.

use std::sync::Arc;

use serde::Serialize;

use super::derive::never_applying;
use super::game::{Compiled, Packed};
use super::ground::Use;
use super::index::NoIndex;
use super::source::Source;
use crate::text::grouped;

/// It goes up whenever the same ground rules would get other keys, canonical forms or numbers.
const DERIVATION: u32 = 1;

/// What was derived from one variant of a rules file, and what could not be.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The cells of the board.
    pub cells: usize,
    /// The rules, once they are spread over the board for both players.
    pub ground_rules: usize,
    /// The size of a position.
    pub key_bits: u32,
    /// How many symmetries were proved, the identity included.
    pub symmetries: usize,
    /// Those in words.
    pub symmetry: Option<String>,
    /// Whether there may be more symmetries than are used.
    pub has_unused_symmetries: bool,
    /// Whether both players always have the same moves.
    pub impartial: bool,
    /// Whether positions fall into parts whose Grundy values add.
    pub has_parts: bool,
    /// Or else why not.
    pub no_parts: Option<String>,
    /// Whether the game ends with a score.
    pub scored: bool,
    /// Whether a search for the margin can leave the points already won out of its keys.
    pub banks_points: bool,
    /// The measures that no move takes back, by which the explored engine splits the game into tiers.
    pub tiers_by: Vec<String>,
    /// How many numbers the index has, in decimal.
    pub index_size: Option<String>,
    /// Or else why there is none.
    pub no_index: Option<String>,
    /// Whether the index has un-moves. It needs none where play never returns to a position.
    pub unmoves: bool,
    /// Rules that can never apply and ends that can never occur, each with its line.
    pub warnings: Vec<String>,
}

impl Findings {
    /// One line for each thing, but for the warnings.
    pub fn text(&self) -> String {
        let more = if self.has_unused_symmetries { "; there may be more, which are not used" } else { "" };
        let symmetry = self
            .symmetry
            .as_ref()
            .map_or("none found".to_owned(), |text| format!("{} in all: {text}", self.symmetries));
        let tiers = match self.tiers_by.is_empty() {
            true => "none found, so the game is solved in one piece".to_owned(),
            false => format!("by {}", self.tiers_by.join(", then ")),
        };
        let index = match self.index_size.as_ref().and_then(|size| size.parse::<u64>().ok()) {
            Some(size) => format!(
                "{} numbers, {}",
                grouped(size),
                if self.unmoves { "with un-moves" } else { "which need no un-moves" }
            ),
            None => format!("none, and so no un-moves: {}", self.no_index.as_deref().unwrap_or_default()),
        };
        let impartial = match &self.no_parts {
            _ if !self.impartial => "no".to_owned(),
            None => "yes, and positions fall into parts whose Grundy values add".to_owned(),
            Some(why) => format!("yes, but positions are not split into parts: {why}"),
        };
        let scored = match (self.scored, self.banks_points) {
            (false, _) => "no",
            (true, false) => "yes",
            (true, true) => "yes, and a search leaves the points already won out of its keys",
        };
        [
            format!(
                "rules      {} on {} cells, once spread over the board",
                grouped(self.ground_rules),
                self.cells
            ),
            format!("key        {} bits", self.key_bits),
            format!("symmetry   {symmetry}{more}"),
            format!("tiers      {tiers}"),
            format!("index      {index}"),
            format!("impartial  {impartial}"),
            format!("scored     {scored}"),
        ]
        .join("\n")
    }
}

/// A compiled variant of any width.
trait Derived: Send + Sync {
    fn revision(&self) -> String;
    fn warnings(&self, uses: &[Use], sources: &[Source]) -> Vec<String>;
    fn findings(&self, warnings: Vec<String>) -> Findings;
}

impl<const W: usize> Derived for Compiled<W> {
    fn revision(&self) -> String {
        let ground = &self.machine.ground;
        let formulas: Vec<_> = ground
            .formulas_in_use()
            .into_iter()
            .map(|formula| (formula, ground.formulas.term(formula)))
            .collect();
        let ranges: Vec<_> = ground.slots().map(|slot| ground.formulas.range(slot)).collect();
        let rules = (
            &ground.start,
            &ground.stages,
            ground.roots,
            &ground.ends,
            &ground.ends_with_no_move,
            formulas,
            ranges,
        );
        // A table names its root in the notation.
        let symbols: Vec<_> = ground.pieces.all().map(|(_, look)| &look.symbol).collect();
        let counters: Vec<_> = ground.counters.iter().map(|counter| &counter.name).collect();
        let derived =
            (&self.machine.symmetries.all, &self.machine.packing.head, &self.machine.potential.weights);
        let mut bytes = postcard::to_stdvec(&(rules, (&ground.board.cells, symbols, counters), derived))
            .unwrap_or_default();
        for lead in
            ground.all_ends().filter(|_| ground.is_scored()).map(|end| &ground.reasons[end.reason].lead)
        {
            bytes.extend(postcard::to_stdvec(lead).unwrap_or_default());
        }
        format!("rules{DERIVATION}-{:032x}", xxhash_rust::xxh3::xxh3_128(&bytes))
    }

    fn warnings(&self, uses: &[Use], sources: &[Source]) -> Vec<String> {
        never_applying(&self.machine.ground, &self.machine.symmetries.all[0], uses)
            .iter()
            .map(|fault| fault.shown(sources))
            .collect()
    }

    fn findings(&self, warnings: Vec<String>) -> Findings {
        let (symmetries, index) = (&self.machine.symmetries, self.index());
        Findings {
            cells: self.machine.ground.cell_count(),
            ground_rules: self.machine.ground.rules().count(),
            key_bits: self.machine.packing.bits(),
            symmetries: symmetries.all.len(),
            symmetry: symmetries.text(),
            has_unused_symmetries: symmetries.is_partial,
            impartial: symmetries.is_impartial,
            has_parts: self.machine.regions.is_ok(),
            no_parts: self.machine.regions.as_ref().err().map(|&why| why.to_owned()),
            scored: self.machine.ground.is_scored(),
            banks_points: self.machine.bank.is_some(),
            tiers_by: self.machine.potential.measures.clone(),
            index_size: index.ok().map(|index| index.tier_sizes.iter().sum::<u64>().to_string()),
            no_index: index.err().map(|NoIndex(why)| why.to_owned()),
            unmoves: index.is_ok_and(|index| index.has_unmoves()),
            warnings,
        }
    }
}

/// A variant's text and what was derived from it, kept beside the game once its type is erased.
pub(crate) struct Derivation {
    game: Arc<dyn Derived>,
    pub(crate) warnings: Vec<String>,
    pub(crate) sources: Vec<Source>,
}

impl Derivation {
    pub(super) fn new(game: &Packed, uses: &[Use], sources: Vec<Source>) -> Self {
        let game: Arc<dyn Derived> = match game {
            Packed::OneWord(game) => game.0.clone(),
            Packed::TwoWords(game) => game.0.clone(),
            Packed::Wide(game) => game.0.clone(),
        };
        Self { warnings: game.warnings(uses, &sources), game, sources }
    }

    /// A hash of all that a table depends on. Comments, prose and looks are no part of it.
    pub(crate) fn revision(&self) -> String {
        self.game.revision()
    }

    pub(crate) fn findings(&self) -> Findings {
        self.game.findings(self.warnings.clone())
    }
}
