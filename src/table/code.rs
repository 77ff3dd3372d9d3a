//! A live position's value as one number.

use crate::game::Value;

/// 0 for a draw, 2r − 1 for a win in r, and 2r for a loss in r. A live position has r ≥ 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Code(pub(crate) u32);

impl Code {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const WIN_IN_1: Self = Self(1);
    pub(crate) const LOSS_IN_2: Self = Self(4);

    #[inline]
    pub(crate) fn of(value: Value) -> Self {
        debug_assert!(value.remoteness() != Some(0), "a finished position has no code");
        Self(match value {
            Value::Draw => 0,
            Value::Win(plies) => 2 * plies - 1,
            Value::Loss(plies) => 2 * plies,
        })
    }

    #[inline]
    pub(crate) fn value(self) -> Value {
        match self.0 {
            0 => Value::Draw,
            odd if odd % 2 == 1 => Value::Win(odd / 2 + 1),
            even => Value::Loss(even / 2),
        }
    }
}

/// A score as it is stored beside a code: 0, −1, 1, −2 … are 0, 1, 2, 3 …
#[inline]
pub(crate) fn score_extra(score: i32) -> u32 {
    (score << 1 ^ score >> 31) as u32
}

#[inline]
pub(crate) fn extra_score(extra: u32) -> i32 {
    (extra >> 1) as i32 ^ -((extra & 1) as i32)
}
