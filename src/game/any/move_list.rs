//! A list of moves as people write a game down: with marks such as `??`, a closing result, or no spaces.
//!
//! A word is first offered to the game as it stands, so a game whose moves look like any of these keeps them.

use super::{AnyMove, AnyPosition, AnyRules};
use crate::error::{Error, Result};
use crate::game::{Outcome, Player};
use crate::text::{move_words, quoted};

const MARKS: [char; 2] = ['?', '!'];

pub(super) fn read<R: AnyRules + ?Sized>(rules: &R, from: &AnyPosition, list: &str) -> Result<Vec<AnyMove>> {
    let words = move_words(list);
    let mut played: Vec<AnyMove> = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let position = played.last().map_or(from, |last| &last.after);
        if let Ok(legal) = rules.read_move(position, word) {
            played.push(legal);
            continue;
        }
        if let Some(claim) = result_written(word).filter(|_| place + 1 == words.len()) {
            check_result(rules, position, claim)
                .map_err(|why| Error::Invalid(format!("{} {why}", quoted(word))))?;
            break;
        }
        let is_joined =
            || word.chars().all(|c| c.is_ascii_alphanumeric() || MARKS.contains(&c)) && rules.joins_moves();
        let texts: Vec<&str> = match word.trim_end_matches(MARKS) {
            "" if !played.is_empty() => Vec::new(),
            "" => vec![word],
            _ if is_joined() => word.matches(|c| !MARKS.contains(&c)).collect(),
            unmarked => vec![unmarked],
        };
        for text in texts {
            let position = played.last().map_or(from, |last| &last.after);
            let illegal = |reason| {
                Error::Invalid(format!("move {} ({}) is illegal: {reason}", played.len() + 1, quoted(text)))
            };
            played.push(rules.read_move(position, text).map_err(illegal)?);
        }
    }
    Ok(played)
}

/// The outcome that a result claims. `*` claims none.
fn result_written(word: &str) -> Option<Option<Outcome>> {
    // Normalising turns `½` into digits around a fraction slash.
    match word.replace('\u{2044}', "/").as_str() {
        "1-0" => Some(Some(Outcome::Winner(Player::First))),
        "0-1" => Some(Some(Outcome::Winner(Player::Second))),
        "1/2-1/2" | "1/2" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

/// A game may have been resigned or agreed drawn, so any result may follow one that is not over.
fn check_result<R: AnyRules + ?Sized>(
    rules: &R,
    position: &AnyPosition,
    claim: Option<Outcome>,
) -> Result<(), String> {
    let joins_numbers = |legal: &AnyMove| {
        let (before, after) = legal.text.split_once('-').unwrap_or_default();
        before.parse::<u32>().is_ok() && after.starts_with(|c: char| c.is_ascii_digit())
    };
    match (claim, rules.result(position)) {
        (Some(claim), Some(outcome)) if claim != outcome => Err(match outcome.winner() {
            Some(winner) => format!("is not the result of these moves: the {winner} won"),
            None => "is not the result of these moves: they end in a draw".into(),
        }),
        (Some(Outcome::Winner(_)), None) if rules.legal_moves(position).iter().any(joins_numbers) => {
            Err("is not a legal move, and the game is not over; if it is the result, leave it out".into())
        }
        _ => Ok(()),
    }
}
