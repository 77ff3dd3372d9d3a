//! From the value of each position to the worth of its moves and its best line.

use std::cmp::Reverse;

use crate::game::capability::margin_before_move;
use crate::game::{Player, Value};

const LONGEST_DRAWN_LINE: u32 = 40;

/// A legal move and what it is worth to the player who makes it.
#[non_exhaustive]
pub struct RatedMove<L: SolvedGame + ?Sized> {
    /// The move.
    pub played: L::Move,
    /// The result of best play, this move included.
    pub value: Value,
    /// The Grundy value of the position that it leads to.
    pub grundy: Option<u32>,
    /// Its margin, in a scored game.
    pub score: Option<i32>,
    /// The position that it leads to.
    pub after: L::Position,
}

/// A solved game, whatever its positions and moves are made of. A [`Solution`](super::Solution) is probed
/// through this, and so is a game written in another language.
pub trait SolvedGame {
    /// The game's positions.
    type Position;
    /// The game's moves.
    type Move;
    /// Why a question has no answer.
    type Error;

    /// A position's value for the player to move, and its Grundy value where the game has them.
    fn worth(&self, position: &Self::Position) -> Result<(Value, Option<u32>), Self::Error>;

    /// In a scored game, a position's margin for the player to move.
    fn score(&self, _position: &Self::Position) -> Result<Option<i32>, Self::Error> {
        Ok(None)
    }

    /// Whose turn it is.
    fn mover(&self, position: &Self::Position) -> Result<Player, Self::Error>;

    /// The legal moves, each with where it leads. A finished position has none.
    fn successors(&self, position: &Self::Position) -> Result<Successors<Self>, Self::Error>;

    /// Whether two positions are equal.
    fn is_same(&self, one: &Self::Position, other: &Self::Position) -> Result<bool, Self::Error>;

    /// Every move's worth: the best first, and equals in the game's own order. A score comes before a quick win.
    fn rated_moves(&self, position: &Self::Position) -> Result<Vec<RatedMove<Self>>, Self::Error> {
        let (mover, mut moves) = (self.mover(position)?, Vec::new());
        let successors = self.successors(position)?;
        if crate::runtime::IS_BROWSER {
            // A browser then knows all the blocks that it lacks, and fetches them together.
            successors.iter().for_each(|(_, after)| drop(self.worth(after)));
        }
        for (played, after) in successors {
            let (value, grundy) = self.worth(&after)?;
            let extra_turn = self.mover(&after)? == mover;
            moves.push(RatedMove {
                score: self.score(&after)?.map(|score| margin_before_move(score, extra_turn)),
                played,
                value: value.before_move(extra_turn),
                grundy,
                after,
            });
        }
        moves.sort_by_key(|rated| Reverse((rated.score, rated.value)));
        Ok(moves)
    }

    /// Best play to the end of the game. A draw is followed until it ends or repeats, or for 40 plies.
    /// A scored game is played for the score, which may take more or fewer plies than its remoteness.
    fn best_play(&self, position: &Self::Position) -> Result<Vec<RatedMove<Self>>, Self::Error> {
        let remoteness = self.worth(position)?.0.remoteness();
        let longest =
            if self.score(position)?.is_some() { u32::MAX } else { remoteness.unwrap_or(LONGEST_DRAWN_LINE) };
        let mut line: Vec<RatedMove<Self>> = Vec::new();
        while line.len() < longest as usize {
            let mut visited = std::iter::once(position).chain(line.iter().map(|best| &best.after));
            let reached = visited.next_back().unwrap_or(position);
            // Remoteness falls with every ply, so only a draw can repeat, or a line by a false table of scores.
            for earlier in visited.take_while(|_| Some(longest) != remoteness) {
                if self.is_same(earlier, reached)? {
                    return Ok(line);
                }
            }
            let Some(best) = self.rated_moves(reached)?.into_iter().next() else { break };
            line.push(best);
        }
        Ok(line)
    }
}

/// Some moves, each with where it leads.
pub type Successors<L> = Vec<(<L as SolvedGame>::Move, <L as SolvedGame>::Position)>;
