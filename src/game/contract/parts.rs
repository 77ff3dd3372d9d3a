//! A claimed split into parts, checked at one position.
//!
//! The position's moves must leave the same shapes as the moves of its parts' standard forms do, each beside the
//! other parts. Where that holds everywhere, the position is the sum of its parts, by induction on their sizes.

use std::collections::BTreeSet;

use super::{Verdict, require, shown};
use crate::game::capability::{OctalHeaps, Splitting, octal_moves};
use crate::game::{Game, Outcome, legal_moves};
use crate::text::quoted;

/// More moves than this are too many to compare one by one.
const MOST_MOVES: usize = 2000;

pub(super) fn check<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    let Some(splitting) = Splitting::of(game).filter(|_| moves.len() <= MOST_MOVES) else { return Ok(()) };
    require(game.is_impartial(), || "the game offers parts, but does not say that it is impartial".into())?;
    let lost = Outcome::Winner(game.to_move(position).opponent());
    require(game.outcome(position).is_none_or(|outcome| outcome == lost), || {
        "the game offers parts, but it has ended, and the player to move has not lost".into()
    })?;
    let live_parts = |position: &G::Position| {
        let mut parts = splitting.list(game, position);
        parts.retain(|(part, _)| game.outcome(part).is_none());
        parts
    };
    let shape = |part: &G::Position| game.key(&splitting.parts.standard(part));
    let shapes = |position: &G::Position| sorted(live_parts(position).iter().map(|(part, _)| shape(part)));

    let (parts, mut expected) = (live_parts(position), BTreeSet::new());
    let whole: Vec<_> = parts.iter().map(|(part, _)| shape(part)).collect();
    for (place, (part, size)) in parts.iter().enumerate() {
        let standard = splitting.parts.standard(part);
        for chosen in legal_moves(game, &standard) {
            let next = game.play(&standard, chosen);
            require(splitting.list(game, &next).iter().all(|(_, left)| left < size), || {
                format!("a move in the part {} leaves one that is no smaller", shown(game, &standard))
            })?;
            let others = whole[..place].iter().chain(&whole[place + 1..]).cloned();
            expected.insert(sorted(others.chain(shapes(&next))));
        }
        if let Some(heaps) = &splitting.heaps {
            check_heap(game, &splitting, &**heaps, part, *size)?;
        }
    }
    let false_split = |how: &str| {
        let names: Vec<_> = parts.iter().map(|(part, _)| quoted(&splitting.parts.name(part))).collect();
        format!("a false split: the parts are said to be [{}], but {how}", names.join(", "))
    };
    let mut found = BTreeSet::new();
    for &chosen in moves {
        let left = shapes(&game.play(position, chosen));
        require(expected.contains(&left), || {
            false_split(&format!(
                "no move in one of them matches {}",
                quoted(&game.move_text(position, chosen))
            ))
        })?;
        found.insert(left);
    }
    require(found == expected, || false_split("one of them has a move that the whole has not"))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

fn check_heap<G: Game>(
    game: &G,
    splitting: &Splitting<G>,
    heaps: &dyn OctalHeaps<G::Position, G::Move>,
    heap: &G::Position,
    size: u32,
) -> Verdict {
    let (moves, mut by_code) = (legal_moves(game, heap), Vec::new());
    octal_moves(heaps.digits(), size, |left| by_code.push(left));
    let is_live = |&size: &u32| {
        let mut has_move = false;
        octal_moves(heaps.digits(), size, |_| has_move = true);
        has_move
    };
    let sizes_after = |chosen| {
        sorted(
            splitting.list(game, &game.play(heap, chosen)).into_iter().map(|(_, size)| size).filter(is_live),
        )
    };
    let sizes = |left: [u32; 2]| sorted(left.into_iter().filter(is_live));
    let is_played = |&left: &[u32; 2]| {
        let chosen = heaps.move_leaving(heap, size, left);
        moves.contains(&chosen) && sizes_after(chosen) == sizes(left)
    };
    let allowed: BTreeSet<_> = by_code.iter().copied().map(sizes).collect();
    require(
        by_code.iter().all(is_played) && moves.iter().all(|&chosen| allowed.contains(&sizes_after(chosen))),
        || {
            format!(
                "the moves in {} are not those that the octal code gives a heap of {size}",
                shown(game, heap)
            )
        },
    )
}
