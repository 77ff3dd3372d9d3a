//! A winning strategy, one step of its tree at a time.

use std::sync::{Arc, Mutex};

use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Played, line_request, read_moves};
use super::storage::Identity;
use super::{Answer, Api, Effort, Refusal};
use crate::analysis::{self, Strategy};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Player, Value};
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::runtime::parallel::lock;

const MOST_POSITIONS: usize = 300_000;

/// A game's identity and a position's.
type Root = (Identity, Vec<u8>);

fn root_of(played: &Played) -> Root {
    (Identity::of(played.game()), played.game().identity(played.last()))
}

/// The strategy last built. Walking its tree takes a request a step.
#[derive(Default)]
pub(super) struct LastStrategy(Mutex<Option<(Root, Arc<Strategy>)>>);

impl LastStrategy {
    fn at(&self, root: &Root) -> Option<Arc<Strategy>> {
        lock(&self.0).as_ref().filter(|(last, _)| last == root).map(|(_, strategy)| strategy.clone())
    }
}

line_request! {
    /// The strategy's root, and a place in its tree.
    StrategyRequest {
        /// Moves from the root, following the strategy.
        #[serde(default)]
        path: String,
    }
}

impl StrategyRequest {
    /// How much work the answer is.
    pub fn effort(&self, api: &Api) -> Answer<Effort> {
        let played = self.play(api)?;
        let must_build = played.table().is_some() && api.last_strategy.at(&root_of(&played)).is_none();
        Ok(if must_build { Effort::Long } else { Effort::Quick })
    }
}

#[derive(Serialize, ToSchema)]
struct Branch {
    /// The loser's move, unless the winner is to move, and then the winner's answer, unless the game is over.
    moves: Vec<String>,
    /// How many of those are the winner's.
    answer: usize,
    /// The loser's other moves that are symmetric to this one, or that also end the game.
    alike: Vec<String>,
    /// The plies left after them.
    remoteness: u32,
}

/// One place of a winning strategy.
#[derive(Serialize, ToSchema)]
pub struct StrategyStep {
    /// Who wins from the root: 1 or 2.
    #[schema(value_type = u8)]
    winner: Player,
    /// The positions of the whole strategy, symmetric ones counted once.
    positions: usize,
    /// Those that hold out longest first.
    branches: Vec<Branch>,
}

/// The winner's answer to each move at one place of a winning strategy.
pub fn strategy(api: &Api, request: &StrategyRequest, job: &Job) -> Answer<StrategyStep> {
    let played = request.play(api)?;
    let solution = played.shelved.solution()?.ok_or_else(Refusal::no_table)?;
    let root = root_of(&played);
    let strategy = match api.last_strategy.at(&root) {
        Some(strategy) => strategy,
        None => {
            let built = analysis::strategy(&solution, played.last(), MOST_POSITIONS, job);
            let strategy = Arc::new(played.shelved.noting_damage(built)?);
            *lock(&api.last_strategy.0) = Some((root, strategy.clone()));
            strategy
        }
    };
    Ok(step(&played, &strategy, &request.path)?)
}

fn step(played: &Played, strategy: &Strategy, path: &str) -> Result<StrategyStep> {
    let game = played.game();
    let position =
        read_moves(game, played.last(), path)?.pop().map_or_else(|| played.last().clone(), |last| last.after);
    let is_winners = game.player_to_move(&position) == strategy.winner;
    let here = strategy.at(&**game, &position).filter(|here| (here.value > Value::Draw) == is_winners);
    let here = here.ok_or_else(|| Error::invalid("`path` leaves the strategy, or ends the game"))?;
    let branches = if is_winners {
        vec![answered(game, strategy, position, Vec::new(), Vec::new())?]
    } else {
        let branch = |reply: analysis::StrategyMove| {
            let after = game.read_move(&position, &reply.text).map_err(Error::BrokenRules)?.after;
            answered(game, strategy, after, vec![reply.text], reply.also)
        };
        here.moves.into_iter().map(branch).collect::<Result<_>>()?
    };
    Ok(StrategyStep { winner: strategy.winner, positions: strategy.positions.len(), branches })
}

/// Adds the winner's moves from `position` on: one, or several where the turn is kept.
fn answered(
    game: &AnyGame,
    strategy: &Strategy,
    mut position: AnyPosition,
    moves: Vec<String>,
    alike: Vec<String>,
) -> Result<Branch> {
    let mut branch = Branch { moves, answer: 0, alike, remoteness: 0 };
    while let Some(mut here) = strategy.at(&**game, &position) {
        let Some(answer) = here.moves.pop().filter(|_| here.value > Value::Draw) else {
            branch.remoteness = here.value.remoteness().unwrap_or(0);
            break;
        };
        position = game.read_move(&position, &answer.text).map_err(Error::BrokenRules)?.after;
        branch.moves.push(answer.text);
        branch.answer += 1;
    }
    Ok(branch)
}
