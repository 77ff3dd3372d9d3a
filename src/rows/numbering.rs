//! Between boards and their places in the rows.

use std::ops::Range;

use hashbrown::HashMap;

use super::cells::{BIT, Cells, Root, Weight};
use super::census;
use super::circuit::{INNER, OUTER};
use super::half::Half;
use super::ruleset::Ruleset;
use super::tiers::{self, Block, Tier, TierName};
use crate::game::Player;
use crate::game::capability::RewriteRules;

/// Where a board is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) tier: usize,
    pub(crate) block: Block,
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Place {
    /// Its page within the tier, and its byte on the page.
    pub(crate) fn on_page(&self) -> (usize, usize) {
        let page = self.block.first_page + (self.row >> self.block.page_shift());
        (page, (self.row - self.block.rows_on(page).start) * self.block.stride() + self.column)
    }
}

/// Numbers every live position that play can reach, among others. It follows from the rules alone,
/// and tables rely on it: `docs/table-format.md` has its definition.
pub(crate) struct Numbering {
    pub(super) rules: Ruleset,
    pub(super) roots: Vec<Root>,
    pub(super) halves: [Half; 2],
    /// No move leads to an earlier one, except within a component.
    pub(crate) tiers: Vec<Tier>,
    places: HashMap<TierName, usize>,
}

impl Numbering {
    /// `with_ends`, it numbers every finished position that play can reach too. `None` if the game is too large.
    pub(super) fn new(rules: &RewriteRules, roots: &[Root], with_ends: bool) -> Option<Self> {
        let cells = Cells::derive(rules, roots)?;
        let most_pieces = census::most_of_each(&census::reachable(rules, roots)?);
        let ruleset = |cells: Cells| Ruleset::new(rules, cells, most_pieces);
        if [INNER, OUTER].into_iter().any(|side| looks_too_large(&cells, side, roots, &ruleset)) {
            return None;
        }
        let rules = ruleset(cells);
        let half = |side| Half::new(&rules, side, roots, with_ends);
        let (inner, outer) = rayon::join(|| half(INNER), || half(OUTER));
        let halves = [inner?, outer?];
        let tiers = tiers::in_order(&rules, &halves, roots)?;
        let places = tiers.iter().map(|tier| (tier.weight, tier.mover)).zip(0..).collect();
        Some(Self { rules, roots: roots.to_vec(), halves, tiers, places })
    }

    pub(crate) fn cells(&self) -> usize {
        self.rules.cells.all.len()
    }

    pub(crate) fn numbers(&self) -> u64 {
        self.tiers.last().map_or(0, |last| last.first_number + last.numbers)
    }

    /// The memory that its patterns and tiers take.
    pub(super) fn bytes(&self) -> u64 {
        let blocks = self.tiers.iter().filter_map(|tier| tier.blocks.get()).map(Vec::len).sum::<usize>();
        (8 * self.patterns() + blocks * size_of::<Block>() + 200 * self.tiers.len()) as u64
    }

    /// Of both halves.
    pub(super) fn patterns(&self) -> usize {
        self.halves.iter().map(Half::len).sum()
    }

    /// The runs of tiers that play can go round, and each other tier alone, in order.
    pub(crate) fn components(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let firsts = self.tiers.iter().enumerate().filter(|(place, tier)| tier.component.start == *place);
        firsts.map(|(_, tier)| tier.component.clone())
    }

    pub(crate) fn has_cycles(&self, component: &Range<usize>) -> bool {
        component.len() > 1 || self.tiers[component.start].later.contains(&component.start)
    }

    pub(super) fn tier_named(&self, name: TierName) -> Option<usize> {
        self.places.get(&name).copied()
    }

    pub(super) fn blocks(&self, tier: usize) -> &[Block] {
        self.tiers[tier].blocks.get_or_init(|| tiers::blocks(&self.halves, self.tiers[tier].weight).collect())
    }

    pub(crate) fn block_of_page(&self, tier: usize, page: usize) -> &Block {
        let blocks = self.blocks(tier);
        &blocks[blocks.partition_point(|block| block.first_page <= page) - 1]
    }

    /// A tier's block whose outer patterns are of this class.
    pub(super) fn block_of_class(&self, tier: usize, outer: usize) -> Option<&Block> {
        let blocks = self.blocks(tier);
        blocks.binary_search_by_key(&outer, |block| block.classes[OUTER]).ok().map(|place| &blocks[place])
    }

    pub(crate) fn place_of(&self, board: &[u8], mover: Player) -> Option<Place> {
        let [inner, outer]: [(Weight, u64); 2] =
            [self.rules.cells.pattern(board, INNER)?, self.rules.cells.pattern(board, OUTER)?];
        let tier = self.tier_named((inner.0 + outer.0, mover))?;
        let block = *self.block_of_class(tier, self.halves[OUTER].class_of(outer.0)?)?;
        let find = |half: usize, pattern| {
            self.halves[half].classes[block.classes[half]].patterns.binary_search(pattern)
        };
        Some(Place { tier, block, row: find(OUTER, &outer.1).ok()?, column: find(INNER, &inner.1).ok()? })
    }

    pub(crate) fn number_at(&self, place: &Place) -> u64 {
        let within = place.row as u64 * place.block.width as u64 + place.column as u64;
        self.tiers[place.tier].first_number + place.block.first_number + within
    }

    pub(crate) fn place_numbered(&self, number: u64) -> Option<Place> {
        let tier = self.tiers.partition_point(|tier| tier.first_number + tier.numbers <= number);
        let (number, blocks) = (number - self.tiers.get(tier)?.first_number, self.blocks(tier));
        let block = blocks[blocks.partition_point(|block| block.first_number <= number) - 1];
        let (within, width) = (number - block.first_number, block.width as u64);
        Some(Place { tier, block, row: (within / width) as usize, column: (within % width) as usize })
    }

    /// The place of a byte of a page.
    pub(crate) fn place_on(&self, tier: usize, page: usize, byte: usize) -> Place {
        let block = *self.block_of_page(tier, page);
        Place {
            tier,
            block,
            row: block.rows_on(page).start + byte / block.stride(),
            column: byte % block.stride(),
        }
    }

    /// Fills in the board at a place, and gives the player to move.
    pub(super) fn board_at(&self, place: &Place, board: &mut [u8]) -> Player {
        for (half, within) in [(INNER, place.column), (OUTER, place.row)] {
            self.rules.cells.put(
                self.halves[half].classes[place.block.classes[half]].patterns[within],
                half,
                board,
            );
        }
        self.tiers[place.tier].mover
    }
}

/// Whether a half would have far too many patterns, going by those of its outermost cells. Listing them would take seconds.
fn looks_too_large(cells: &Cells, side: usize, roots: &[Root], ruleset: &dyn Fn(Cells) -> Ruleset) -> bool {
    const MOST_BITS: u64 = 24;
    let (whole, count) = (cells.range(side), cells.all.len());
    let entropy = u64::from(cells.entropy(whole.clone()));
    if entropy <= (MOST_BITS - 2) * u64::from(BIT) {
        return false;
    }
    let length = whole.len().div_ceil(2);
    let trial = ruleset(cells.clone().split_at([length, count - length][side]));
    let tried = u64::from(trial.cells.entropy(trial.cells.range(side))).max(1);
    Half::new(&trial, side, roots, false).is_none_or(|part| {
        u64::from((part.len() as u128).min(1 << 15).pow(BIT).ilog2()) * entropy / tried
            > MOST_BITS * u64::from(BIT)
    })
}
