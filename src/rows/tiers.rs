//! The tiers that play can pass through, in an order that it follows, and their blocks and pages.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::OnceLock;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::cells::{Root, Weight};
use super::census::{Census, Change};
use super::circuit::{INNER, OUTER};
use super::half::Half;
use super::kernels::LANES;
use super::ruleset::Ruleset;
use crate::game::Player;

const MOST_TIERS: usize = 1 << 18;
/// A page has the most rows, a power of two, that fit this many bytes, and at least one.
pub(crate) const PAGE_BYTES: usize = 1 << 16;

pub(super) type TierName = (Weight, Player);

/// The rows of a tier whose outer patterns have one weight.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    /// Its class in each half.
    pub(crate) classes: [usize; 2],
    pub(crate) rows: usize,
    pub(crate) width: usize,
    /// Within the tier.
    pub(crate) first_number: u64,
    pub(crate) first_page: usize,
    pub(super) first_row: usize,
}

impl Block {
    /// The bytes that a row takes in memory.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    /// The words that a row of bits takes.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The logarithm of the rows on a full page.
    #[inline]
    pub(crate) fn page_shift(&self) -> u32 {
        (PAGE_BYTES / self.stride()).max(1).ilog2()
    }

    pub(crate) fn pages(&self) -> Range<usize> {
        self.first_page..self.first_page + self.rows.div_ceil(1 << self.page_shift())
    }

    pub(crate) fn numbers_on(&self, page: usize) -> usize {
        self.rows_on(page).len() * self.width
    }

    pub(super) fn bytes_on(&self, page: usize) -> usize {
        self.rows_on(page).len() * self.stride()
    }

    /// The rows on one of its pages.
    pub(crate) fn rows_on(&self, page: usize) -> Range<usize> {
        let first = (page - self.first_page) << self.page_shift();
        first..self.rows.min(first + (1 << self.page_shift()))
    }
}

#[derive(Default)]
pub(crate) struct Tier {
    pub(crate) weight: Weight,
    pub(crate) mover: Player,
    pub(crate) first_number: u64,
    pub(crate) numbers: u64,
    pub(crate) pages: usize,
    pub(super) rows: usize,
    pub(super) block_count: usize,
    /// The tiers that play can go round with this one. They lie side by side.
    pub(crate) component: Range<usize>,
    /// What its rows take in memory.
    pub(crate) bytes: u64,
    /// The tiers that its moves may lead to.
    pub(crate) later: Vec<usize>,
    pub(super) blocks: OnceLock<Vec<Block>>,
}

/// The blocks of the boards of a weight, by their outer class.
pub(super) fn blocks(halves: &[Half; 2], weight: Weight) -> impl Iterator<Item = Block> {
    let mut inner = halves[INNER].classes.iter().enumerate().rev().peekable();
    let (mut first_number, mut first_page, mut first_row) = (0, 0, 0);
    halves[OUTER].classes.iter().enumerate().filter_map(move |(outer, rows)| {
        while inner.next_if(|(_, class)| class.weight > weight - rows.weight).is_some() {}
        let (inner, row) = inner.next_if(|(_, class)| class.weight == weight - rows.weight)?;
        let block = Block {
            classes: [inner, outer],
            rows: rows.len(),
            width: row.len(),
            first_number,
            first_page,
            first_row,
        };
        first_row += block.rows;
        (first_number, first_page) =
            (first_number + block.rows as u64 * block.width as u64, block.pages().end);
        Some(block)
    })
}

fn sized(halves: &[Half; 2], (weight, mover): TierName) -> Tier {
    blocks(halves, weight).fold(Tier { weight, mover, ..Tier::default() }, |tier, block| Tier {
        numbers: tier.numbers + block.rows as u64 * block.width as u64,
        pages: block.pages().end,
        rows: tier.rows + block.rows,
        block_count: tier.block_count + 1,
        bytes: tier.bytes + block.rows as u64 * block.stride() as u64,
        ..tier
    })
}

/// The tiers that can follow the roots', those that come first in play first. `None` if there are too many.
pub(super) fn in_order(rules: &Ruleset, halves: &[Half; 2], roots: &[Root]) -> Option<Vec<Tier>> {
    let leads: [BTreeSet<(Weight, &Change)>; 2] =
        rules.moves.each_ref().map(|moves| moves.iter().map(|one| (one.gain(), &one.change)).collect());
    let (mut found, mut places) = (Vec::<(Tier, Census)>::new(), HashMap::new());
    let mut meet = |name: TierName, census: Census, found: &mut Vec<_>| {
        *places.entry(name).or_insert_with(|| {
            found.push((Some(sized(halves, name)).filter(|tier| tier.numbers > 0)?, census));
            Some(found.len() - 1)
        })
    };
    for (board, mover) in roots {
        let weight = rules.cells.pattern(board, INNER)?.0 + rules.cells.pattern(board, OUTER)?.0;
        meet((weight, *mover), Census::of(board, *mover), &mut found)?;
    }
    for place in 0..MOST_TIERS {
        let Some((tier, census)) = found.get(place) else {
            return Some(sorted(found.into_iter().map(|(tier, _)| tier).collect()));
        };
        let (weight, census) = (tier.weight, census.clone());
        let later = leads[census.mover.index()].iter().filter_map(|(gain, change)| {
            let after = census.after(change)?;
            meet((weight + gain, after.mover), after, &mut found)
        });
        let later = Vec::from_iter(later.collect::<BTreeSet<_>>());
        found[place].0.later = later;
    }
    None
}

/// By the longest chain of components before each, then by their components' least names, and then by name.
fn sorted(mut tiers: Vec<Tier>) -> Vec<Tier> {
    let mut graph = DiGraphMap::<usize, ()>::new();
    for (place, tier) in tiers.iter().enumerate() {
        graph.add_node(place);
        graph.extend(tier.later.iter().map(|&later| (place, later)));
    }
    let name = |&place: &usize| (tiers[place].weight, tiers[place].mover);
    let (mut levels, mut components) = (vec![0; tiers.len()], Vec::new());
    for mut component in kosaraju_scc(&graph).into_iter().rev() {
        component.sort_by_key(name);
        let level = component.iter().map(|&place| levels[place]).fold(0, u32::max);
        for &later in component.iter().flat_map(|&place| &tiers[place].later) {
            levels[later] = levels[later].max(level + 1);
        }
        components.push((level, name(&component[0]), component));
    }
    components.sort();
    let mut places = vec![0; tiers.len()];
    components.iter().flat_map(|(.., members)| members).enumerate().for_each(|(new, &old)| places[old] = new);
    let (mut ordered, mut first_number) = (Vec::new(), 0u64);
    for (.., members) in components {
        let component = ordered.len()..ordered.len() + members.len();
        for old in members {
            let mut tier =
                Tier { first_number, component: component.clone(), ..std::mem::take(&mut tiers[old]) };
            tier.later.iter_mut().for_each(|later| *later = places[*later]);
            first_number += tier.numbers;
            ordered.push(tier);
        }
    }
    ordered
}
