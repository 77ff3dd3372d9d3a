//! A dense index with un-moves, for the games in which that is quicker than exploring.
//!
//! A position's *signature* is its census of pieces, its counters and the player to move. The signatures
//! that play can reach form a graph, whose strongly connected components are the tiers (`signatures`).
//! The boards of one signature are ranked by counting completions, folded by symmetry (`ranking`).

mod census;
mod ranking;
mod signatures;
mod sketch;
mod unmoves;

use hashbrown::HashSet;

use crate::game::capability::{DenseIndex, Unmoves};
use crate::rules::ground::{Formula, Ground, Rule, Write};
use crate::rules::packing::State;
use crate::rules::run::Machine;
use census::{Census, MOST_VALUES};
use ranking::Ranking;
use signatures::Signatures;
use unmoves::Reversed;

/// A game with fewer classes of positions is explored in no time, and its table then holds only what play reaches.
const SMALL: usize = 10_000;

/// Why a game has no index, as the end of a sentence.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct NoIndex(pub &'static str);

const SPARSE: NoIndex = NoIndex("play would reach few of the boards that it would number");
const TOO_LARGE: NoIndex = NoIndex("it would be too large");

#[derive(Debug)]
pub(in crate::rules) struct Index<const W: usize> {
    ranking: Ranking,
    pub tier_sizes: Vec<u64>,
    /// By the player to move after them. There are none if every move leaves its tier.
    reversed: Option<[Reversed<W>; 2]>,
}

impl<const W: usize> Index<W> {
    pub(in crate::rules) fn of(game: &Machine<W>) -> Result<Self, NoIndex> {
        let (ground, symmetries) = (&game.ground, &game.symmetries);
        let refuse = |is_so: bool, why| if is_so { Err(why) } else { Ok(()) };
        refuse(symmetries.is_impartial, NoIndex("Grundy values come from exploring"))?;
        refuse(
            W > 2 || !(1..128).contains(&ground.cell_count()) || ground.pieces.values() > MOST_VALUES,
            TOO_LARGE,
        )?;
        let swaps_pieces =
            symmetries.all.iter().any(|symmetry| !symmetry.exchanges_players && symmetry.changes_pieces());
        refuse(swaps_pieces, NoIndex("it could not fold the exchange of neutral pieces"))?;
        refuse(
            game.potential.has_advance,
            NoIndex("pieces that only advance reach few of the boards that it would number"),
        )?;
        let signatures = Signatures::of(ground, symmetries.exchange())?;
        let is_dense =
            signatures.within_tiers.iter().any(|(_, shift)| shift.changes_cells) || places_freely(ground);
        refuse(!is_dense, SPARSE)?;
        let reversed = (!signatures.within_tiers.is_empty())
            .then(|| Reversed::both(game, &signatures.within_tiers))
            .transpose()?;
        let fullest = fullest_census(game).ok_or(NoIndex("the game is small enough to explore at once"))?;
        let domains = game.domains.clone().of_live_positions(ground);
        let (ranking, tier_sizes) = Ranking::new(game, &domains, &signatures.tiers)?;
        // A limit on pieces that counts alone cannot show would leave most numbers to boards that are too full.
        refuse(ranking.numbers_within(fullest) < tier_sizes.iter().sum::<u64>() / 16, SPARSE)?;
        Ok(Self { ranking, tier_sizes, reversed })
    }

    pub(in crate::rules) fn bytes(&self) -> usize {
        self.ranking.bytes()
    }

    pub(in crate::rules) fn has_unmoves(&self) -> bool {
        self.reversed.is_some()
    }

    pub(in crate::rules) fn of_game<'a>(&'a self, game: &'a Machine<W>) -> Indexed<'a, W> {
        Indexed { index: self, game }
    }
}

/// Whether every step puts a piece on one cell, whatever the other cells hold.
fn places_freely(ground: &Ground) -> bool {
    let is_free = |rule: &Rule| {
        let mut cells = rule.writes.iter().filter(|(slot, _)| ground.is_cell(*slot));
        matches!((cells.next(), cells.next()), (Some(&(cell, Write::Put(1..))), None)
            if rule.guard == Formula::TRUE && rule.tests.iter().all(|&(slot, _)| slot == cell || !ground.is_cell(slot)))
    };
    ground.stages.len() == ground.roots.len() && ground.rules().all(is_free)
}

/// The most pieces of each sort on the first boards of a depth-first walk, or `None` if the game has no more than those.
fn fullest_census<const W: usize>(game: &Machine<W>) -> Option<Census> {
    let (mut seen, mut waiting) = (HashSet::new(), vec![game.start]);
    while let Some(state) = waiting.pop().filter(|_| seen.len() < SMALL) {
        game.each_move(&state, &mut |chosen| {
            let after = game.images.canonical(&chosen.after(&state));
            waiting.extend((game.outcome(&after).is_none() && seen.insert(after)).then_some(after));
        });
    }
    let census = |state: &State<W>| {
        Census::of(game.ground.board.slots().map(|cell| game.packing.field(cell).read(state)))
    };
    (seen.len() >= SMALL).then(|| seen.iter().map(census).fold(Census::default(), Census::most_of_each))
}

/// An index with its game, as the engines take it.
#[derive(Clone, Copy)]
pub(in crate::rules) struct Indexed<'a, const W: usize> {
    index: &'a Index<W>,
    game: &'a Machine<W>,
}

impl<const W: usize> DenseIndex<State<W>> for Indexed<'_, W> {
    fn tier_sizes(&self) -> Vec<u64> {
        self.index.tier_sizes.clone()
    }

    #[inline(always)]
    fn number(&self, position: &State<W>) -> u64 {
        self.index.ranking.number(&self.game.images.canonical(position))
    }

    #[inline]
    fn numbered(&self, number: u64) -> Option<State<W>> {
        self.index.ranking.numbered(number).filter(|state| self.game.images.is_least(state))
    }
}

impl<const W: usize> Unmoves<State<W>> for Indexed<'_, W> {
    #[inline]
    fn predecessors(&self, position: &State<W>, visit: impl FnMut(State<W>)) {
        if let Some(reversed) = &self.index.reversed {
            reversed[self.game.packing.mover(position).index()].predecessors(self.game, position, visit);
        }
    }
}
