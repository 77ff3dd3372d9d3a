//! The exact margin of a scored game, with no table: null-window alpha-beta to the end of the game, as in MTD(f).

mod bounds;
mod null_window;

use crate::error::Result;
use crate::game::capability::Scoring;
use crate::game::{AnyMove, AnyPosition, Game, legal_moves};
use crate::runtime::allowance::{Allowance, Halt, unless_spent};
use null_window::Searcher;

/// What a position of a scored game comes to, when each player makes their own margin as large as they can.
/// Its sign is the value. The remoteness is not found, since that depends on the points already won.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Margins {
    /// For the player to move.
    pub margin: i32,
    /// Best play, to the end of the game unless a limit was reached on the way.
    pub line: Vec<AnyMove>,
    /// If they were asked for, all the moves in the game's order, each with its margin for the player who makes it.
    pub moves: Vec<(AnyMove, i32)>,
    /// The positions that were expanded.
    pub nodes: u64,
}

/// The search for a margin, compiled for each game. Every [`Game`] has it.
pub trait FindMargins {
    /// `None` if the game has no scores, or the allowance is spent first.
    #[doc(hidden)]
    fn find_margins(
        &self,
        position: &AnyPosition,
        every_move: bool,
        allowance: &mut Allowance,
    ) -> Result<Option<Margins>>;
}

impl<G: Game> FindMargins for G {
    fn find_margins(
        &self,
        position: &AnyPosition,
        every_move: bool,
        allowance: &mut Allowance,
    ) -> Result<Option<Margins>> {
        let Some(scoring) = Scoring::of(self) else { return Ok(None) };
        let found = find(self, &mut Searcher::new(self, &scoring, allowance), position.of::<G>(), every_move);
        Ok(unless_spent(found)?.map(|found| Margins { nodes: allowance.nodes, ..found }))
    }
}

fn find<G: Game>(
    game: &G,
    searcher: &mut Searcher<G>,
    root: &G::Position,
    every_move: bool,
) -> Result<Margins, Halt> {
    let erased = |position: &G::Position, chosen| AnyMove {
        text: game.move_text(position, chosen),
        after: AnyPosition::new(game.play(position, chosen)),
    };
    let margin = searcher.margin(root, game.to_move(root), 0)?;
    let mut moves = Vec::new();
    for chosen in if every_move { legal_moves(game, root) } else { Vec::new() } {
        let worth = searcher.margin(&game.play(root, chosen), game.to_move(root), margin)?;
        moves.push((erased(root, chosen), worth));
    }
    let (mut line, mut position) = (Vec::new(), root.clone());
    while game.outcome(&position).is_none() {
        let kept = if game.to_move(&position) == game.to_move(root) { margin } else { -margin };
        let chosen = match searcher.move_keeping(&position, kept) {
            Err(Halt::Spent) if !line.is_empty() => break,
            chosen => chosen?,
        };
        line.push(erased(&position, chosen));
        position = game.play(&position, chosen);
        searcher.refuse_endless(line.iter().map(|played| played.after.of::<G>()))?;
    }
    Ok(Margins { margin, line, moves, nodes: 0 })
}
