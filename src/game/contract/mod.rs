//! The contract of [`Game`], checked at one position.

mod parts;
mod scores;

use std::collections::BTreeSet;

use super::capability::{Offered, rewriting_of, with_index};
use super::{AnyPosition, Game, Key, Outcome, Successor, has_winning_move, legal_moves};
use crate::text::quoted;

type Verdict = Result<(), String>;

/// The typed half of the [conformance suite](crate::conformance). Every [`Game`] has it.
pub trait Contract {
    #[doc(hidden)]
    fn check_position(&self, position: &AnyPosition) -> Verdict;
    #[doc(hidden)]
    fn check_number(&self, number: u64) -> Verdict;
    #[doc(hidden)]
    fn has_whole_sets(&self) -> bool;
}

impl<G: Game> Contract for G {
    fn check_position(&self, position: &AnyPosition) -> Verdict {
        let position = position.of::<G>();
        let moves = legal_moves(self, position);
        check_moves(self, position, &moves)?;
        check_key(self, position, &moves)?;
        check_symmetries(self, position)?;
        check_rewrites(self, position, &moves)?;
        if !moves.is_empty() {
            check_successors(self, position, &moves)?;
            check_index(self, position, &moves)?;
        }
        scores::check(self, position, &moves)?;
        parts::check(self, position, &moves)
    }

    fn check_number(&self, number: u64) -> Verdict {
        let numbered = with_index(self, |index| index.numbered(number)).flatten();
        let Some(position) = numbered.filter(|position| self.outcome(position).is_none()) else {
            return Ok(());
        };
        let again = with_index(self, |index| index.number(&position)).unwrap_or(number);
        require(again == number, || {
            format!(
                "the index is not one to one: `unrank` gives {}, which `rank` numbers {again}",
                shown(self, &position)
            )
        })
    }

    fn has_whole_sets(&self) -> bool {
        let offered = Offered::by(self);
        offered.set_rules.is_some() || offered.own_solver().is_some()
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

fn shown<G: Game>(game: &G, position: &G::Position) -> String {
    format!("`{}`", game.position_text(position))
}

fn check_moves<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    require(game.outcome(position).is_some() || !moves.is_empty(), || {
        "a live position has no moves: give it an outcome, or a move that passes".into()
    })?;
    require(legal_moves(game, position) == moves, || "the moves differ between calls".into())?;
    for (place, &chosen) in moves.iter().enumerate() {
        let name = || quoted(&game.move_text(position, chosen));
        require(!moves[..place].contains(&chosen), || format!("the move {} is listed twice", name()))?;
        let next = game.play(position, chosen);
        require(game.key(&next) == game.key(&game.play(position, chosen)), || {
            format!("the move {} leads to different positions between calls", name())
        })?;
        require(!game.is_impartial() || game.to_move(&next) != game.to_move(position), || {
            format!("the game says that it is impartial, but the move {} gives an extra turn", name())
        })?;
    }
    Ok(())
}

/// The position that a key gives back must be the same in everything that the rules can tell.
fn check_key<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    // Solvers pass keys through files and between ranks.
    let key = game.key(position);
    let stored = G::Key::read(&key.to_bytes()).filter(|stored| *stored == key && stored.mix() == key.mix());
    let twin =
        game.position(&stored.ok_or_else(|| format!("`Key::read` does not undo `Key::write` for {key:?}"))?);
    let differs = |how: &str| {
        format!(
            "two positions have one key: `position` gives back {}, which differs in {how}",
            shown(game, &twin)
        )
    };
    require(game.accepts_key(&key), || "`accepts_key` refuses this position's key".to_owned())?;
    require(game.key(&twin) == key, || {
        format!("`position` does not undo `key`: it gives back {}", shown(game, &twin))
    })?;
    require(game.to_move(&twin) == game.to_move(position), || differs("the player to move"))?;
    require(game.outcome(&twin) == game.outcome(position), || differs("its outcome"))?;
    let twins_moves = legal_moves(game, &twin);
    require(
        twins_moves.len() == moves.len() && moves.iter().all(|chosen| twins_moves.contains(chosen)),
        || differs("its moves"),
    )?;
    for &chosen in moves {
        let (next, twins_next) = (game.play(position, chosen), game.play(&twin, chosen));
        require(
            game.key(&next) == game.key(&twins_next) && game.outcome(&next) == game.outcome(&twins_next),
            || differs(&format!("where the move {} leads", quoted(&game.move_text(position, chosen)))),
        )?;
    }
    require(game.position_text(&twin) == game.position_text(position), || differs("its text"))
}

/// Where the moves lead, in an order that symmetric positions share.
fn leads<G: Game>(game: &G, position: &G::Position) -> Vec<Successor<G::Key>> {
    let mut found: Vec<_> = legal_moves(game, position)
        .into_iter()
        .map(|chosen| Successor::by_rules(game, position, chosen))
        .collect();
    found.sort_unstable();
    found
}

fn check_symmetries<G: Game>(game: &G, position: &G::Position) -> Verdict {
    let canonical = game.canonical(position);
    let mut images = vec![game.position(&canonical)];
    game.symmetries(position, |image| images.push(image));
    let worth =
        |position| game.outcome(position).map(|outcome: Outcome| outcome.value_for(game.to_move(position)));
    let own_leads = leads(game, position);
    for image in &images {
        let false_symmetry = |how: &str| {
            format!(
                "a false symmetry: the position is said to be symmetric to {}, but {how}",
                shown(game, image)
            )
        };
        require(worth(image) == worth(position), || false_symmetry("their outcomes differ"))?;
        require(game.canonical(image) == canonical, || {
            false_symmetry("their canonical keys differ; list every symmetry, combined ones too")
        })?;
        require(worth(image).is_some() || game.tier(image) == game.tier(position), || {
            false_symmetry("their tiers differ")
        })?;
        let images_leads = leads(game, image);
        let unmatched = legal_moves(game, position).into_iter().find(|&chosen| {
            images_leads.binary_search(&Successor::by_rules(game, position, chosen)).is_err()
        });
        require(images_leads == own_leads, || match unmatched {
            Some(chosen) => false_symmetry(&format!(
                "no move there matches {}",
                quoted(&game.move_text(position, chosen))
            )),
            None => false_symmetry("it has other moves"),
        })?;
    }
    Ok(())
}

fn check_successors<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    let wins = has_winning_move(game, position);
    require(game.wins_at_once(position) == wins, || {
        format!("`wins_at_once` says {}, but the moves say {wins}", !wins)
    })?;
    let mut fast = Vec::new();
    game.successors(position, |successor| fast.push(successor));
    fast.sort_unstable();
    for &chosen in moves {
        let name = || quoted(&game.move_text(position, chosen));
        let plain = Successor::by_rules(game, position, chosen);
        require(!matches!(plain, Successor::Live { tier, .. } if tier < game.tier(position)), || {
            format!("the move {} leads to a lower tier", name())
        })?;
        require(fast.binary_search(&plain).is_ok(), || {
            format!("`successors` leaves out where the move {} leads", name())
        })?;
    }
    let plain = leads(game, position);
    fast.iter().try_for_each(|found| {
        require(plain.binary_search(found).is_ok(), || {
            format!("`successors` gives {found:?}, to which no move leads")
        })
    })
}

fn check_rewrites<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    let Some(rewriting) = rewriting_of(game) else { return Ok(()) };
    let Some(rules) = rewriting.rewrite_rules() else { return Ok(()) };
    let board_of = |position: &G::Position| {
        let mut board = vec![0; rules.cells];
        rewriting.fill_board(position, &mut board);
        (board, game.to_move(position))
    };
    let (board, mover) = board_of(position);
    let twin = rewriting.position_of(&board, mover);
    require(twin.is_some_and(|twin| game.key(&twin) == game.key(position)), || {
        "`position_of` does not undo `fill_board`".into()
    })?;
    let outcome = rules.outcome(&board, mover).map(|outcome| match outcome.winner() {
        Some(winner) if rewriting.is_misere() => Outcome::Winner(winner.opponent()),
        _ => outcome,
    });
    require(outcome == game.outcome(position), || {
        format!(
            "the rewrite rules give the outcome {outcome:?}, and `outcome` gives {:?}",
            game.outcome(position)
        )
    })?;
    let mut rewritten = if moves.is_empty() { Vec::new() } else { rules.successors(&board, mover) };
    for &chosen in moves {
        let next = board_of(&game.play(position, chosen));
        let place = rewritten.iter().position(|after| *after == next);
        let name = || quoted(&game.move_text(position, chosen));
        rewritten.swap_remove(place.ok_or_else(|| format!("no rewrite makes the move {}", name()))?);
    }
    require(rewritten.is_empty(), || {
        format!("a rewrite gives the board {:?}, to which no move leads", rewritten[0].0)
    })?;
    let mut images = BTreeSet::from([(board.clone(), mover)]);
    game.symmetries(position, |image| images.extend([board_of(&image)]));
    let listed: BTreeSet<_> = rules.symmetries.iter().map(|symmetry| symmetry.image(&board, mover)).collect();
    require(listed.is_empty() || listed == images, || {
        "the rewrite rules list other symmetries than `symmetries`".into()
    })
}

fn check_index<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    let Offered { index, predecessors, .. } = Offered::by(game);
    let Some(index) = index else {
        return require(game.index_tiers().is_none_or(|tiers| tiers.is_empty()), || {
            "the game has `index_tiers`, but its `capabilities` does not call `offer_methods`".into()
        });
    };
    let mut ends = index.tier_sizes();
    (1..ends.len()).for_each(|tier| ends[tier] += ends[tier - 1]);
    let tier_of = |number: u64| ends.partition_point(|&end| end <= number);
    let number = index.number(position);
    require(tier_of(number) < ends.len(), || {
        format!("the position's number, {number}, is past the end of the index")
    })?;
    let numbered = index
        .numbered(number)
        .ok_or_else(|| format!("the position's number, {number}, is a gap to `unrank`"))?;
    require(
        game.canonical(&numbered) == game.canonical(position) && index.number(&numbered) == number,
        || {
            format!(
                "the index is not one to one: the position's number, {number}, is also that of {}",
                shown(game, &numbered)
            )
        },
    )?;
    let unmoves = |position: &G::Position| {
        let found = predecessors.as_ref().map(|list| list(position)).unwrap_or_default();
        found.into_iter().filter(|before| game.outcome(before).is_none())
    };
    for &chosen in moves {
        let (next, name) = (game.play(position, chosen), || quoted(&game.move_text(position, chosen)));
        if game.outcome(&next).is_some() {
            continue;
        }
        let next_number = index.number(&next);
        require(tier_of(next_number) >= tier_of(number), || {
            format!("the move {} leads to an earlier tier of the index", name())
        })?;
        // The engine un-moves from the position that stands for the number, so that is where to look.
        let is_undone = || {
            unmoves(&index.numbered(next_number).unwrap_or(next))
                .any(|before| index.number(&before) == number)
        };
        require(predecessors.is_none() || tier_of(next_number) > tier_of(number) || is_undone(), || {
            format!("no un-move takes back the move {}", name())
        })?;
    }
    for before in unmoves(position) {
        let leads_here = legal_moves(game, &before)
            .into_iter()
            .any(|chosen| game.canonical(&game.play(&before, chosen)) == game.canonical(position));
        require(leads_here, || {
            format!("an un-move gives {}, which has no move to the position", shown(game, &before))
        })?;
    }
    Ok(())
}
