//! Values as integers, and bounds on them.
//!
//! ```text
//! -WIN … loss in n … -1    0    1 … win in n … WIN
//! ```
//!
//! A win in `n` plies scores `WIN - n`, and every win too long for that scores 1. So "at least 1" asks
//! for any win, "at least 0" for no loss, and every other goal has a horizon.

use crate::game::Value;
use crate::game::capability::ValueBounds;

pub(crate) type Score = i32;

pub(super) const WIN: Score = 2047;
/// The greatest remoteness that a score tells from the next.
pub(super) const LONGEST: u32 = WIN as u32 - 2;

#[inline]
pub(super) fn score_of(value: Value) -> Score {
    match value {
        Value::Win(plies) => WIN - plies.min(LONGEST + 1) as Score,
        Value::Loss(plies) => plies.min(LONGEST + 1) as Score - WIN,
        Value::Draw => 0,
    }
}

/// The plies of a win or a loss, unless they are too many to count.
pub(super) fn plies_of(score: Score) -> Option<u32> {
    (score.abs() > 1).then(|| (WIN - score.abs()) as u32)
}

/// Whether a search for this goal might follow a line for ever.
#[inline]
pub(super) fn has_no_horizon(goal: Score) -> bool {
    goal == 0 || goal == 1
}

/// A goal in words.
pub(super) fn question(goal: Score) -> String {
    match goal {
        1 => "Looking for a win".into(),
        0 => "Looking for a way not to lose".into(),
        2.. => format!("Looking for a win within {} plies", WIN - goal),
        _ => format!("Looking for a way to last {} plies", plies_of(goal).unwrap_or(LONGEST)),
    }
}

/// How a later position's scores relate to an earlier one's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) plies: u16,
    pub(super) same_player: bool,
}

impl Link {
    pub(super) fn one_move(same_player: bool) -> Self {
        Self { plies: 1, same_player }
    }

    /// The later score, as the earlier player sees it.
    #[inline]
    pub(super) fn back(self, score: Score) -> Score {
        let delayed = score.signum() * (score.abs() - Score::from(self.plies)).max(1);
        if self.same_player { delayed } else { -delayed }
    }

    #[inline]
    pub(super) fn range_back(self, later: Range) -> Range {
        let (one, other) = (self.back(later.least), self.back(later.most));
        if self.same_player { Range { least: one, most: other } } else { Range { least: other, most: one } }
    }

    /// The later goal whose answer is also the answer to `goal`.
    #[inline]
    pub(super) fn forward(self, goal: Score) -> Score {
        let sooner = if has_no_horizon(goal) { goal } else { goal + goal.signum() * Score::from(self.plies) };
        if self.same_player { sooner } else { 1 - sooner }
    }
}

/// What is proven of a score: `least <= score <= most`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) least: Score,
    pub(crate) most: Score,
}

impl Range {
    pub(crate) const UNKNOWN: Self = Self { least: -WIN, most: WIN };

    pub(crate) fn exactly(value: Value) -> Self {
        ValueBounds::exactly(value).into()
    }

    /// What an answer proves. One that reaches the goal is a lower bound, and any other an upper bound.
    #[inline]
    pub(super) fn of_answer(answer: Score, goal: Score) -> Self {
        if answer >= goal { Self { least: answer, most: WIN } } else { Self { least: -WIN, most: answer } }
    }

    #[inline]
    pub(super) fn answer(self, goal: Score) -> Option<Score> {
        if self.least >= goal { Some(self.least) } else { (self.most < goal).then_some(self.most) }
    }

    /// What both prove together.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// The range of the better of two choices.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.max(other.most) }
    }

    /// The range of a move that leads to a position of this range.
    pub(crate) fn before_move(self, same_player: bool) -> Self {
        Link::one_move(same_player).range_back(self)
    }

    /// The exact range of the position that a best move leads to.
    pub(crate) fn after_best_move(self, same_player: bool) -> Self {
        let sooner = self.least + self.least.signum();
        let score = if same_player { sooner } else { -sooner };
        Self { least: score, most: score }
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, once that is proven.
    pub(crate) fn sign(self) -> Option<Score> {
        (self.least.signum() == self.most.signum()).then(|| self.least.signum())
    }

    /// The most plies that a proven win or loss takes.
    pub(crate) fn within(self) -> Option<u32> {
        plies_of(if self.sign()? > 0 { self.least } else { self.most })
    }

    pub(crate) fn exact(self) -> Option<Value> {
        match self.least {
            score if score != self.most => None,
            0 => Some(Value::Draw),
            score => plies_of(score).map(if score > 0 { Value::Win } else { Value::Loss }),
        }
    }

    /// While the result is open: the plies within which neither player can force a win.
    pub(crate) fn level_for(self) -> Option<u32> {
        self.sign().is_none().then(|| (WIN - 1 - self.most.max(-self.least)).max(0) as u32)
    }
}

impl From<ValueBounds> for Range {
    #[inline]
    fn from(bounds: ValueBounds) -> Self {
        Self { least: score_of(bounds.least), most: score_of(bounds.most) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_passed_forward_asks_the_same_question() {
        let scores = || (-6..=6).chain(WIN - 5..=WIN).chain(-WIN..=5 - WIN);
        for (plies, same_player) in [(1, false), (1, true), (2, true), (3, false)] {
            let link = Link { plies, same_player };
            for (goal, later) in scores().flat_map(|goal| scores().map(move |later| (goal, later))) {
                assert_eq!(link.back(later) >= goal, (later >= link.forward(goal)) == same_player);
            }
        }
    }
}
