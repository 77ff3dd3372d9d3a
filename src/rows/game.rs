//! A game with its rows.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::backward::Backward;
use super::cells::Root;
use super::census;
use super::numbering::{Numbering, Place};
use super::steps::grouped;
use super::stored::PageReader;
use super::tally::Counter;
use crate::game::capability::{BoardSymmetry, DenseIndex, Derived, RewriteRules, Rewriting, rewriting_of};
use crate::game::{Game, Player};

/// What is kept in a game's rewrite rules.
struct Kept {
    numbering: Option<Arc<Numbering>>,
    pays: OnceLock<bool>,
}

impl Derived for Kept {
    fn bytes(&self) -> u64 {
        self.numbering.as_deref().map_or(0, Numbering::bytes)
    }
}

impl std::fmt::Debug for Kept {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Rows")
    }
}

fn kept(rules: &RewriteRules) -> Option<&Kept> {
    (&**rules.derived.get()? as &dyn Any).downcast_ref()
}

pub(crate) struct RowGame<'a, Position> {
    rewriting: Box<dyn Rewriting<Position> + 'a>,
    pub(crate) numbering: Arc<Numbering>,
    mover: Box<dyn Fn(&Position) -> Player + Sync + 'a>,
}

/// The sweeps that count a game's positions, and its classes if those need a sweep of their own.
pub(crate) struct Counters {
    pub(crate) positions: Counter,
    pub(crate) classes: Option<Counter>,
    pub(crate) symmetries: u64,
}

impl<'a, Position> RowGame<'a, Position> {
    /// `None` unless the game has rewrite rules, and its halves are small enough to list.
    pub(crate) fn of<G: Game<Position = Position>>(game: &'a G) -> Option<Self> {
        let rewriting = rewriting_of(game)?;
        let rules = rewriting.rewrite_rules()?;
        // Not `get_or_init`: a thread that waits for the other half may take up a task that comes here too.
        if rules.derived.get().is_none() {
            let (start, mut board) = (game.start(), vec![0; rules.cells]);
            rewriting.fill_board(&start, &mut board);
            let numbering = Numbering::new(rules, &[(board, game.to_move(&start))], false).map(Arc::new);
            let _ = rules.derived.set(Box::new(Kept { numbering, pays: OnceLock::new() }));
        }
        let numbering = kept(rules)?.numbering.clone()?;
        Some(Self { rewriting, numbering, mover: Box::new(|position| game.to_move(position)) })
    }

    /// What `judge` says, the first time that it is asked for these rules.
    pub(crate) fn pays(&self, judge: &dyn Fn() -> bool) -> bool {
        let Some(Kept { pays, .. }) = self.rewriting.rewrite_rules().and_then(kept) else { return false };
        pays.get().copied().unwrap_or_else(|| {
            let verdict = judge();
            *pays.get_or_init(|| verdict)
        })
    }

    pub(crate) fn place_of(&self, position: &Position) -> Option<Place> {
        let mut board = vec![0; self.numbering.cells()];
        self.rewriting.fill_board(position, &mut board);
        self.numbering.place_of(&board, (self.mover)(position))
    }

    pub(crate) fn position_at(&self, place: &Place) -> Option<Position> {
        let mut board = vec![0; self.numbering.cells()];
        let mover = self.numbering.board_at(place, &mut board);
        self.rewriting.position_of(&board, mover)
    }

    pub(crate) fn backward(&self) -> Backward {
        Backward::new(self.numbering.clone(), self.rewriting.is_misere())
    }

    pub(crate) fn reader(&self) -> PageReader {
        PageReader::new(self.numbering.clone(), self.rewriting.is_misere())
    }

    /// Without `with_ends`, the positions are numbered as in a table, and some finished ones are missed.
    pub(crate) fn counters(&self, with_ends: bool) -> Option<Counters> {
        counters(self.rewriting.rewrite_rules()?, &self.numbering, with_ends)
    }
}

impl<Position> DenseIndex<Position> for RowGame<'_, Position> {
    fn tier_sizes(&self) -> Vec<u64> {
        self.numbering.tiers.iter().map(|tier| tier.numbers).collect()
    }

    fn number(&self, position: &Position) -> u64 {
        self.place_of(position).map_or(u64::MAX, |place| self.numbering.number_at(&place))
    }

    fn numbered(&self, number: u64) -> Option<Position> {
        self.position_at(&self.numbering.place_numbered(number)?)
    }
}

/// A class is reached when play from some image of the start reaches all of it, so classes are counted from those images.
fn counters(rules: &RewriteRules, numbering: &Arc<Numbering>, with_ends: bool) -> Option<Counters> {
    let (board, mover) = numbering.roots.first().filter(|_| !rules.symmetries.is_empty())?;
    let images = |symmetries: &[&BoardSymmetry]| {
        let mut roots: Vec<Root> = symmetries.iter().map(|symmetry| symmetry.image(board, *mover)).collect();
        roots.sort();
        roots.dedup();
        roots
    };
    let (exchanging, mut group): (Vec<_>, Vec<_>) =
        rules.symmetries.iter().partition(|one| one.exchanges_players);
    // Where the counts of pieces tell who is to move, exchanging the players joins no two reachable positions.
    if !census::reachable(rules, &images(&exchanging))?
        .is_disjoint(&census::reachable(rules, &images(&group))?)
    {
        group.extend(exchanging);
    }
    let (roots, symmetries) = (images(&group), group.len() as u64);
    let own =
        if with_ends { Numbering::new(rules, &numbering.roots, true)?.into() } else { numbering.clone() };
    if roots == numbering.roots {
        return Some(Counters { positions: Counter::new(own, &group, true)?, classes: None, symmetries });
    }
    let positions = Counter::new(own, &[], true)?;
    let classes = Counter::new(Numbering::new(rules, &roots, with_ends)?.into(), &group, false)?;
    Some(Counters { positions, classes: Some(classes), symmetries })
}

impl Numbering {
    /// About how long solving takes on one thread, by fixed rates, so that it is the same on every machine.
    pub(crate) fn seconds(&self) -> f64 {
        const A_NUMBER: f64 = 1.5e-9;
        const A_STEP_A_NUMBER: f64 = 0.008e-9;
        const A_STEP_A_ROW: f64 = 6e-9;
        const A_GATE_A_ROW: f64 = 6e-9;
        const A_PAGE: f64 = 15e-6;
        /// Most sweeps of a tier with cycles take few of its rows. Together they cost about this many whole ones.
        const SWEEPS_WITH_CYCLES: f64 = 4.0;
        let steps = self.rules.moves.each_ref().map(|moves| grouped(moves).len() as f64);
        let guards = self.rules.moves.iter().flatten().filter_map(|one| one.guard);
        let guards = self.rules.circuit.mixed_gates(guards) as f64 / 2.0;
        let ends = self.rules.circuit.mixed_gates(self.rules.end_gates()) as f64 / 2.0;
        let seconds = self.tiers.iter().map(|tier| {
            let (numbers, rows, steps) = (tier.numbers as f64, tier.rows as f64, steps[tier.mover.index()]);
            let sweep = numbers * (steps + guards) * A_STEP_A_NUMBER
                + rows * (steps * A_STEP_A_ROW + guards * A_GATE_A_ROW);
            let sweeps = if self.has_cycles(&tier.component) { SWEEPS_WITH_CYCLES } else { 1.0 };
            sweeps * sweep + numbers * A_NUMBER + rows * ends * A_GATE_A_ROW + tier.pages as f64 * A_PAGE
        });
        seconds.sum()
    }
}
