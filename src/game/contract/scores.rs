//! The contract of a scored game, checked at one position.

use super::{Verdict, require, shown};
use crate::game::capability::{Banking, Scoring, margin_before_move};
use crate::game::{Game, legal_moves};
use crate::text::quoted;

pub(super) fn check<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Verdict {
    let Some(scoring) = Scoring::of(game) else { return Ok(()) };
    let mut images = vec![game.position(&game.key(position)), game.position(&game.canonical(position))];
    game.symmetries(position, |image| images.push(image));
    let own = endings(game, &scoring, position)?;
    for image in &images {
        require(endings(game, &scoring, image)? == own, || {
            format!(
                "the position has the key or the class of {}, but their margins differ",
                shown(game, image)
            )
        })?;
    }
    let banking = scoring.banking.as_deref().filter(|_| !moves.is_empty());
    banking.map_or(Ok(()), |banking| check_banking(game, &scoring, banking, position, moves))
}

/// The margin of a finished position, or those of a live one's moves that end the game.
fn endings<G: Game>(game: &G, scoring: &Scoring<G>, position: &G::Position) -> Result<Vec<i32>, String> {
    let next = legal_moves(game, position).into_iter().map(|chosen| game.play(position, chosen));
    let mut margins = Vec::new();
    for finished in next.chain([position.clone()]).filter(|reached| game.outcome(reached).is_some()) {
        let margin = scoring.margin(&finished);
        if let Some(fault) = scoring.fault(&finished, margin) {
            return Err(format!("at {}, {fault}", shown(game, &finished)));
        }
        margins.push(margin_before_move(margin, game.to_move(&finished) == game.to_move(position)));
    }
    margins.sort_unstable();
    Ok(margins)
}

fn check_banking<G: Game>(
    game: &G,
    scoring: &Scoring<G>,
    banking: &dyn Banking<G::Position>,
    position: &G::Position,
    moves: &[G::Move],
) -> Verdict {
    let (unbanked, balance) = banking.unbanked(position);
    let differs =
        |how: &str| format!("`unbanked` gives {} and {balance:+}, but {how}", shown(game, &unbanked));
    require(game.to_move(&unbanked) == game.to_move(position), || {
        differs("the other player is to move there")
    })?;
    require(legal_moves(game, &unbanked).len() == moves.len(), || differs("that has other moves"))?;
    // What is left to play for after each move, and the points that are sure by then.
    let leads = |from: &G::Position, less: i32| {
        let lead = |chosen| {
            let next = game.play(from, chosen);
            let extra_turn = game.to_move(&next) == game.to_move(from);
            let (rest, points) = match game.outcome(&next) {
                Some(_) => (None, scoring.margin(&next)),
                None => {
                    let (rest, points) = banking.unbanked(&next);
                    (Some(rest), points)
                }
            };
            (rest, extra_turn, margin_before_move(points, extra_turn).saturating_sub(less))
        };
        legal_moves(game, from).into_iter().map(lead).collect::<Vec<_>>()
    };
    let name = |(rest, extra_turn, points): &(Option<G::Position>, bool, i32)| {
        (rest.as_ref().map(|rest| (game.key(rest), *extra_turn)), *points)
    };
    let theirs: Vec<_> = leads(&unbanked, 0).iter().map(name).collect();
    let [least, greatest] = banking.margin_bounds(&unbanked);
    for (&chosen, lead) in moves.iter().zip(leads(position, balance)) {
        let text = || quoted(&game.move_text(position, chosen));
        require(theirs.contains(&name(&lead)), || differs(&format!("no move there matches {}", text())))?;
        let (rest, extra_turn, points) = lead;
        let [one, other] = rest.map_or([0; 2], |rest| banking.margin_bounds(&rest));
        let [one, other] =
            [one, other].map(|bound| points.saturating_add(margin_before_move(bound, extra_turn)));
        require(one.max(other) >= least && one.min(other) <= greatest, || {
            format!(
                "`margin_bounds` says {least:+} to {greatest:+}, but the move {} leads outside that",
                text()
            )
        })?;
    }
    Ok(())
}
