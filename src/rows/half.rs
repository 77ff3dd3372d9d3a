//! The patterns that one half of the board can show, in classes of one weight.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashTable;

use super::cells::{Root, Weight};
use super::circuit::Node;
use super::gates::{Gates, has, ones};
use super::ruleset::{Part, Ruleset};
use crate::game::{Key, Player};

const MOST_PATTERNS: usize = 3 << 20;
/// Patterns times the moves tried on each.
const MOST_EFFORT: usize = 1 << 28;

pub(crate) struct Class {
    pub(super) weight: Weight,
    /// Ascending.
    pub(super) patterns: Box<[u64]>,
}

impl Class {
    pub(super) fn len(&self) -> usize {
        self.patterns.len()
    }
}

pub(crate) struct Half {
    /// By weight.
    pub(super) classes: Vec<Class>,
}

impl Half {
    /// The patterns that moves can make of the roots', if the other half were always as they need it.
    /// Those that end the game by themselves are left out, unless `with_ends`. `None` if there are too many.
    pub(super) fn new(rules: &Ruleset, side: usize, roots: &[Root], with_ends: bool) -> Option<Self> {
        let mut by_weight = BTreeMap::<Weight, Vec<u64>>::new();
        for pattern in closure(rules, side, roots, with_ends)? {
            by_weight.entry(rules.cells.weight(pattern, side)).or_default().push(pattern);
        }
        let class = |(weight, mut patterns): (Weight, Vec<u64>)| {
            patterns.sort_unstable();
            patterns.dedup();
            Class { weight, patterns: patterns.into() }
        };
        Some(Self { classes: by_weight.into_iter().map(class).collect() })
    }

    pub(super) fn len(&self) -> usize {
        self.classes.iter().map(Class::len).sum()
    }

    pub(super) fn class_of(&self, weight: Weight) -> Option<usize> {
        self.classes.binary_search_by_key(&weight, |class| class.weight).ok()
    }
}

/// The patterns of [`Half::new`], some of them twice.
fn closure(rules: &Ruleset, side: usize, roots: &[Root], with_ends: bool) -> Option<Vec<u64>> {
    const BATCH: usize = 4096;
    /// Beside a bit for each player who has been to move at a pattern. No pattern reaches these bits.
    const EXPANDED: u64 = 1 << 63;
    const FLAGS: u64 = 7 << 61;
    let parts = rules.moves.iter().flatten().map(|one| one.parts[side]);
    let parts: BTreeSet<Part> = parts.filter(|part| part.change != 0).collect();
    let sure = rules.ends.each_ref().map(|ends| ends.sure[side]);
    let asked = parts.iter().map(|part| part.applies).chain(sure.into_iter().flatten());
    let gates = Gates::new(&rules.circuit, &rules.cells, side, asked);

    let mut seen = HashTable::<u64>::new();
    // Sets a flag, and says whether neither it nor `EXPANDED` was set.
    let mut is_news = |pattern: u64, flag: u64| {
        let entry = seen.entry(pattern.mix(), |one| one & !FLAGS == pattern, |one| (one & !FLAGS).mix());
        let flagged = entry.or_insert(pattern).into_mut();
        std::mem::replace(flagged, *flagged | flag) & (flag | EXPANDED) == 0
    };
    let has_room = |&pattern: &u64| {
        let mut left = rules.most_pieces;
        rules.cells.pieces(pattern, side).all(|piece| {
            let left = &mut left[usize::from(piece)];
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        })
    };
    let start = |(board, _): &Root| Some((rules.cells.pattern(board, side)?.1, None::<Player>));
    let (mut found, mut waiting) = (Vec::new(), roots.iter().map(start).collect::<Option<Vec<_>>>()?);
    while !waiting.is_empty() {
        let batch = waiting.split_off(waiting.len().saturating_sub(BATCH));
        let patterns: Vec<u64> = batch.iter().map(|&(pattern, _)| pattern).collect();
        let truths = gates.evaluate(&patterns);
        let sure = sure.map(|ends| ends.map(|end: Node| gates.of(&truths, end)));
        let mut fresh = vec![0; batch.len().div_ceil(64)];
        for (place, &(pattern, mover)) in batch.iter().enumerate() {
            if mover.is_some_and(|mover| sure[mover.index()].iter().any(|end| has(end, place))) {
                found.extend(with_ends.then_some(pattern));
            } else if is_news(pattern, EXPANDED) {
                found.push(pattern);
                fresh[place / 64] |= 1 << (place % 64);
            }
        }
        for part in &parts {
            let sources: Vec<u64> =
                fresh.iter().zip(gates.of(&truths, part.applies)).map(|(a, b)| a & b).collect();
            let targets = ones(&sources).map(|place| patterns[place].wrapping_add(part.change));
            let news = targets.filter(|&after| is_news(after, 1 << (61 + part.next_mover.index())));
            waiting.extend(news.filter(has_room).map(|after| (after, Some(part.next_mover))));
        }
        if found.len() + waiting.len() / 2 > MOST_PATTERNS.min(MOST_EFFORT / (parts.len() + 1)) {
            return None;
        }
    }
    Some(found)
}
