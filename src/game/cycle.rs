//! Showing a cycle, by which a scored game is refused: endless play would have no margin.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Game, legal_moves};
use crate::error::Error;

/// The error for a scored game in which play from this position can go round for ever within its tier.
pub(crate) fn endless_play<G: Game>(game: &G, from: &G::Position) -> Error {
    const MOVES_SHOWN: usize = 40;
    let found = on_a_cycle(game, from).and_then(|position| Some((way_back(game, &position)?, position)));
    let cycle = match found {
        Some((moves, position)) => {
            let more = if moves.len() > MOVES_SHOWN { " …" } else { "" };
            let moves = moves[..moves.len().min(MOVES_SHOWN)].join(" ");
            format!("from `{}`, the moves `{moves}{more}` lead back to it", game.position_text(&position))
        }
        None => format!("play from `{}` can go on for ever", game.position_text(from)),
    };
    Error::Invalid(format!(
        "a game with scores must always end, but {cycle}. Rule the cycle out, or end the game with no score"
    ))
}

/// The moves that stay in the tier, as those of a cycle do.
fn steps<G: Game>(game: &G, position: &G::Position) -> Vec<(G::Move, G::Position)> {
    let played = legal_moves(game, position).into_iter().map(|chosen| (chosen, game.play(position, chosen)));
    played
        .filter(|(_, next)| game.outcome(next).is_none() && game.tier(next) == game.tier(position))
        .collect()
}

/// By depth-first search.
fn on_a_cycle<G: Game>(game: &G, from: &G::Position) -> Option<G::Position> {
    let mut is_on_path = HashMap::from([(game.key(from), true)]);
    let mut path = vec![(game.key(from), steps(game, from))];
    while let Some((key, untried)) = path.last_mut() {
        let Some((_, next)) = untried.pop() else {
            is_on_path.insert(key.clone(), false);
            path.pop();
            continue;
        };
        match is_on_path.get(&game.key(&next)) {
            Some(true) => return Some(next),
            Some(false) => {}
            None => {
                is_on_path.insert(game.key(&next), true);
                path.push((game.key(&next), steps(game, &next)));
            }
        }
    }
    None
}

/// The fewest moves from a position to itself, if a short breadth-first search finds them.
fn way_back<G: Game>(game: &G, position: &G::Position) -> Option<Vec<String>> {
    const MOST_POSITIONS: usize = 1 << 18;
    // Each position reached, with the place of the one before it and the move from there.
    let mut reached = vec![(position.clone(), None::<(usize, G::Move)>)];
    let (mut seen, mut waiting) = (HashSet::new(), VecDeque::from([0]));
    while let Some(place) = waiting.pop_front().filter(|_| reached.len() < MOST_POSITIONS) {
        for (chosen, next) in steps(game, &reached[place].0) {
            if game.key(&next) == game.key(position) {
                let back = std::iter::successors(Some((place, chosen)), |&(before, _)| reached[before].1);
                let mut moves: Vec<_> =
                    back.map(|(at, chosen)| game.move_text(&reached[at].0, chosen)).collect();
                moves.reverse();
                return Some(moves);
            }
            if seen.insert(game.key(&next)) {
                waiting.push_back(reached.len());
                reached.push((next, Some((place, chosen))));
            }
        }
    }
    None
}
