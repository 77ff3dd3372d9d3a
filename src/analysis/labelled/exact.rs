//! The exact value of a position and of every move, from a table or else by search.

use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::probe::{Probe, Solution, ValuedMove};
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::search::{Limits, Margins, MoveScores, Precision, Prover};

/// The table of a search that has a limit. It is fixed, so that what is settled does not depend on the machine.
const TABLE_BYTES: u64 = 64 << 20;

/// `None` if a search passed its limit of `nodes`.
pub(super) fn probe(
    game: &AnyGame,
    table: Option<&Solution>,
    position: &AnyPosition,
    nodes: Option<u64>,
    job: &Job,
) -> Result<Option<Probe>> {
    job.check()?;
    match table.map(|table| table.probe(position)) {
        None | Some(Err(Error::NotCovered(_))) => {}
        Some(found) => return found.map(Some),
    }
    let share = job.memory() / 2 / rayon::current_num_threads() as u64;
    let memory = Some(nodes.map_or(share, |_| share.min(TABLE_BYTES)));
    // A new prover each time, so that what is settled does not depend on which thread took which position.
    let limits = Limits { nodes, memory, threads: Some(1), ..Limits::default() };
    let proven = Prover::new(&**game, &limits, job).prove_moves(position, Precision::Exact)?;
    match as_probe(game, position, proven) {
        Some(probe) if game.is_scored() => Ok(game
            .find_margins(position, true, &mut limits.allowance(job))?
            .map(|margins| with_scores(probe, &margins))),
        probe => Ok(probe),
    }
}

fn with_scores(mut probe: Probe, margins: &Margins) -> Probe {
    for valued in &mut probe.moves {
        valued.score =
            margins.moves.iter().find(|(played, _)| played.text == valued.text).map(|&(_, margin)| margin);
    }
    probe.moves.sort_by_key(|valued| std::cmp::Reverse(valued.score));
    Probe { score: Some(margins.margin), ..probe }
}

fn as_probe(game: &AnyGame, position: &AnyPosition, scores: MoveScores) -> Option<Probe> {
    let moves = scores.moves.into_iter().map(|scored| {
        let value = scored.assessment.exact()?;
        Some(ValuedMove { text: scored.text, value, grundy: scored.grundy, score: None, after: scored.after })
    });
    Some(Probe {
        position: game.write_position(position),
        to_move: game.player_to_move(position),
        value: scores.assessment.exact().filter(|_| scores.unsearched.is_empty())?,
        grundy: scores.grundy,
        score: None,
        moves: moves.collect::<Option<_>>()?,
    })
}
