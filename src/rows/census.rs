//! The rules run on counts of pieces alone, which bounds what play can reach.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::cells::Root;
use crate::game::Player;
use crate::game::capability::{Rewrite, RewriteRules};

const MOST_CENSUSES: usize = 1 << 16;

/// How many cells hold each piece, and the player to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Census {
    counts: BTreeMap<u8, u16>,
    pub(super) mover: Player,
}

/// What a rewrite does to a census.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    taken: Vec<u8>,
    put: Vec<u8>,
    next_mover: Player,
}

impl Change {
    pub(super) fn of(rewrite: &Rewrite, mover: Player) -> Self {
        let (mut taken, mut put): (Vec<u8>, Vec<u8>) =
            rewrite.changes.iter().map(|one| (one.1, one.2)).unzip();
        taken.sort_unstable();
        put.sort_unstable();
        Self { taken, put, next_mover: rewrite.next_mover(mover) }
    }
}

impl Census {
    pub(super) fn of(board: &[u8], mover: Player) -> Self {
        let mut counts = BTreeMap::new();
        board.iter().for_each(|&piece| *counts.entry(piece).or_default() += 1);
        Self { counts, mover }
    }

    /// `None` if there are not the pieces for it.
    pub(super) fn after(&self, change: &Change) -> Option<Self> {
        let mut counts = self.counts.clone();
        for piece in &change.taken {
            let count = counts.get_mut(piece)?;
            *count = count.checked_sub(1)?;
        }
        change.put.iter().for_each(|&piece| *counts.entry(piece).or_default() += 1);
        counts.retain(|_, count| *count > 0);
        Some(Self { counts, mover: change.next_mover })
    }
}

/// All that can follow the roots', or `None` if they are too many.
pub(super) fn reachable(rules: &RewriteRules, roots: &[Root]) -> Option<HashSet<Census>> {
    let changes: [BTreeSet<Change>; 2] = Player::BOTH
        .map(|mover| rules.moves[mover.index()].iter().map(|one| Change::of(one, mover)).collect());
    let mut waiting: Vec<Census> = roots.iter().map(|(board, mover)| Census::of(board, *mover)).collect();
    let mut found: HashSet<Census> = waiting.iter().cloned().collect();
    while let Some(census) = waiting.pop() {
        let later = changes[census.mover.index()].iter().filter_map(|change| census.after(change));
        waiting.extend(later.filter(|after| found.insert(after.clone())));
        if found.len() > MOST_CENSUSES {
            return None;
        }
    }
    Some(found)
}

/// By piece, the most that any of some censuses has.
pub(super) fn most_of_each(censuses: &HashSet<Census>) -> [u16; 256] {
    let mut most = [0; 256];
    for (&piece, &count) in censuses.iter().flat_map(|census| &census.counts) {
        most[usize::from(piece)] = count.max(most[usize::from(piece)]);
    }
    most
}
