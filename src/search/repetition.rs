//! Threefold repetition, which ends a live game in a draw. Tables and searches value endless play, which
//! knows no such rule, so its effect is laid over their answers here.

use std::collections::HashMap;

use super::{Assessment, MoveScores, Wdl};
use crate::game::{AnyPosition, AnyRules, Value};

/// Whether the last position of a game has now occurred three times, which in live play is a draw.
pub fn is_third_occurrence(rules: &dyn AnyRules, history: &[AnyPosition]) -> bool {
    history.split_last().is_some_and(|(last, earlier)| Occurrences::of(rules, earlier).would_draw(last))
}

/// How often each position has occurred in a game.
pub struct Occurrences<'a> {
    rules: &'a dyn AnyRules,
    counts: HashMap<Vec<u8>, u32>,
    has_repeated: bool,
}

impl<'a> Occurrences<'a> {
    /// Counts the positions of a game so far.
    pub fn of(rules: &'a dyn AnyRules, history: &[AnyPosition]) -> Self {
        let mut seen = Self { rules, counts: HashMap::new(), has_repeated: false };
        history.iter().for_each(|position| seen.add(position));
        seen
    }

    /// Counts the game's next position.
    pub fn add(&mut self, position: &AnyPosition) {
        let count = self.counts.entry(self.rules.identity(position)).or_default();
        *count += 1;
        self.has_repeated |= *count > 1;
    }

    pub(super) fn count(&self, position: &AnyPosition) -> u32 {
        self.counts.get(&self.rules.identity(position)).copied().unwrap_or(0)
    }

    pub(super) fn has_repeated(&self) -> bool {
        self.has_repeated
    }

    /// Whether a move to this position draws at once.
    pub fn would_draw(&self, after: &AnyPosition) -> bool {
        self.has_repeated && self.count(after) > 1
    }

    /// Whether a move from one position to another lets the opponent draw at once.
    pub fn would_allow_draw(&self, from: &AnyPosition, after: &AnyPosition) -> bool {
        self.has_repeated
            && self.rules.player_to_move(after) != self.rules.player_to_move(from)
            && self.rules.legal_moves(after).iter().any(|reply| self.would_draw(&reply.after))
    }

    /// The scores of the game's last position, if the rule changes them: a move that draws at once is
    /// a draw, and one that lets the opponent draw at once is no better. Later repetitions are not foreseen.
    pub fn in_live_play(&self, position: &AnyPosition, scores: &MoveScores) -> Option<MoveScores> {
        let mut moves = self.has_repeated.then(|| scores.moves.clone())?;
        for scored in &mut moves {
            if self.would_draw(&scored.after) {
                scored.assessment = Assessment::Exact(Value::Draw);
            } else if scored.assessment.score() > 0 && self.would_allow_draw(position, &scored.after) {
                let is_proven = scored.assessment.wdl().is_some();
                scored.assessment =
                    if is_proven { Assessment::Exact(Value::Draw) } else { Assessment::Estimate(0) };
            }
        }
        if moves.iter().zip(&scores.moves).all(|(live, endless)| live.assessment == endless.assessment) {
            return None;
        }
        let moves = MoveScores::new(scores.assessment, moves).moves;
        let all = |test: fn(Assessment) -> bool| moves.iter().all(|scored| test(scored.assessment));
        let best = moves[0].assessment;
        let assessment = match best {
            _ if best == scores.assessment || all(|each| each.exact().is_some()) => best,
            Assessment::Exact(Value::Win(plies)) => Assessment::Won { within: Some(plies) },
            _ if best.wdl() == Some(Wdl::Draw) && !all(|each| each.wdl().is_some()) => {
                Assessment::Estimate(0)
            }
            _ => best,
        };
        Some(MoveScores {
            assessment,
            moves,
            unsearched: scores.unsearched.clone(),
            parts: scores.parts.clone(),
            ..*scores
        })
    }
}
