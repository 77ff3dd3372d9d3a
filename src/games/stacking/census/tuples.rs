//! Tuples: how many pieces of each size each player has on the board.

use std::fmt;

use ethnum::U256;
use num_bigint::BigUint;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::games::stacking::{Reserve, Rules};
use crate::text::{normalise, quoted};

/// How many pieces of each size each player has on the board, covered or not.
/// It is written `2,1,0/1,1,0`: the first player's from the largest size down, then the second's.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Tuple {
    /// The first player's pieces, from the largest size down.
    pub first: Vec<u8>,
    /// The second player's.
    pub second: Vec<u8>,
}

impl Tuple {
    /// Reads a tuple. The `/` and any brackets may be left out, and spaces may stand for commas.
    pub fn parse(typed: &str) -> Result<Self> {
        let wrong = |why: &str| {
            Error::Invalid(format!(
                "{} is not a tuple: {why}; write the first player's pieces on the board from the largest \
                 size down, then the second's, as in 2,1,0/1,1,0",
                quoted(typed)
            ))
        };
        let read = |part: &str| -> Result<Vec<u8>> {
            let words =
                part.split(|character: char| character.is_whitespace() || ",()[]".contains(character));
            let number = |word: &str| {
                word.parse().map_err(|_| wrong(&format!("{} is no number of pieces", quoted(word))))
            };
            words.filter(|word| !word.is_empty()).map(number).collect()
        };
        let text = normalise(typed);
        let (first, second) = match text.split_once(['/', ';']) {
            Some((first, second)) => (read(first)?, read(second)?),
            None => {
                let mut first = read(&text)?;
                let second = first.split_off(first.len() / 2);
                (first, second)
            }
        };
        if first.is_empty() || first.len() != second.len() {
            return Err(wrong("it needs one number for each size and player"));
        }
        Ok(Self { first, second })
    }

    /// The tuple of the position that has this text.
    pub fn on_board(rules: &Rules, position_text: &str) -> Result<Self> {
        rules.tuple_of(position_text).map(Self::smallest_first).map_err(Error::Invalid)
    }

    pub(super) fn smallest_first(counts: [Vec<u8>; 2]) -> Self {
        let [first, second] = counts.map(|counts| counts.into_iter().rev().collect());
        Self { first, second }
    }

    /// The error for a tuple that is asked of a game with no census.
    pub(crate) fn foreign_to(game: &str) -> Error {
        Error::Invalid(format!("only stacking games have tuples, and {game} is not one"))
    }

    /// Fails unless the game has these sizes and pieces.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        let Rules { sizes, pieces, .. } = *rules;
        if [self.first.len(), self.second.len()] != [sizes; 2] {
            let wanted = format!("each player needs {sizes}, one for each size");
            return Err(Error::Invalid(format!("the tuple {self} has the wrong number of counts: {wanted}")));
        }
        match self.first.iter().chain(&self.second).find(|&&count| usize::from(count) > pieces) {
            Some(count) => Err(Error::Invalid(format!(
                "the tuple {self} has {count} pieces of one size, and a player owns {pieces}"
            ))),
            None => Ok(()),
        }
    }

    /// Whether the opening assumption rules the tuple out.
    pub(super) fn is_before_opening(&self) -> bool {
        let [first, second] = [&self.first, &self.second]
            .map(|counts| counts.iter().map(|&count| u32::from(count)).sum::<u32>());
        (first == 0 && second > 0) || (first >= 2 && second == 0)
    }

    /// Whether these pieces cannot have come out of the game's reserve.
    pub(super) fn breaks_nesting(&self, rules: &Rules) -> bool {
        let in_order = |counts: &[u8]| counts.is_sorted_by(|larger, smaller| larger >= smaller);
        rules.reserve == Reserve::Nested && !(in_order(&self.first) && in_order(&self.second))
    }
}

impl fmt::Display for Tuple {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |counts: &[u8]| counts.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        write!(formatter, "{}/{}", list(&self.first), list(&self.second))
    }
}

/// The numbering of a game's tuples. Each count is a digit, and from the most significant they are the
/// first player's smallest pieces, the second player's smallest, the first's of the next size, and so on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tuples {
    base: usize,
    sizes: usize,
}

impl Tuples {
    pub(super) fn of(rules: &Rules) -> Self {
        Self { base: rules.pieces.min(rules.cells()) + 1, sizes: rules.sizes }
    }

    /// The most pieces of one size that a player can have on the board.
    pub(super) fn most(&self) -> usize {
        self.base - 1
    }

    /// How many tuples there are, however many that is.
    pub(super) fn count(&self) -> BigUint {
        BigUint::from(self.base).pow(2 * self.sizes as u32)
    }

    pub(super) fn len(&self) -> usize {
        self.base.pow(2 * self.sizes as u32)
    }

    /// A tuple has no number if its pieces of one size and player outnumber the cells.
    pub(super) fn number(&self, tuple: &Tuple) -> Option<usize> {
        let mut digits =
            tuple.first.iter().zip(&tuple.second).rev().flat_map(|(&first, &second)| [first, second]);
        digits.try_fold(0, |number, digit| {
            (usize::from(digit) < self.base).then(|| number * self.base + usize::from(digit))
        })
    }

    pub(super) fn empty_board(&self) -> Tuple {
        Tuple { first: vec![0; self.sizes], second: vec![0; self.sizes] }
    }

    /// Steps to the next tuple in the order in which they are written, or fails after the last.
    pub(super) fn step(&self, tuple: &mut Tuple) -> bool {
        self.carry(tuple.first.iter_mut().chain(&mut tuple.second).rev())
    }

    /// Steps to the tuple with the next number.
    pub(super) fn step_by_number(&self, tuple: &mut Tuple) {
        self.carry(tuple.first.iter_mut().zip(&mut tuple.second).flat_map(|(first, second)| [second, first]));
    }

    fn carry<'a>(&self, mut digits: impl Iterator<Item = &'a mut u8>) -> bool {
        digits.any(|digit| {
            *digit = if usize::from(*digit) == self.most() { 0 } else { *digit + 1 };
            *digit > 0
        })
    }

    /// Adds to each tuple's count those of all tuples at least as large: a zeta transform.
    pub(super) fn sum_upward(&self, counts: &mut [U256]) {
        if counts.len() == 1 {
            return;
        }
        // Part by part, so that all but the most significant digits are summed in the cache.
        let part = counts.len() / self.base;
        if part > 1 {
            counts.chunks_mut(part).for_each(|part| self.sum_upward(part));
        }
        for place in (0..counts.len() - part).rev() {
            counts[place] = counts[place].wrapping_add(counts[place + part]);
        }
    }
}
