//! A winning strategy, one step of its tree at a time.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Played, line_request, no_table, read_moves};
use super::{Answer, Shared};
use crate::analysis::{self, Strategy};
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Player, Value};
use crate::registry::AnyGame;
use crate::runtime::parallel::lock;
use crate::server::lanes::Lane;
use crate::server::refusal::Body;

const MOST_POSITIONS: usize = 300_000;

/// A game's full name and a position's identity.
type Root = (String, Vec<u8>);

/// The strategy last built. Walking its tree takes a request a step.
#[derive(Default)]
pub(in crate::server) struct LastStrategy(Mutex<Option<(Root, Arc<Strategy>)>>);

line_request! {
    /// The strategy's root, and a place in its tree.
    StrategyRequest {
        /// Moves from the root, following the strategy.
        #[serde(default)]
        path: String,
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

#[derive(Serialize, ToSchema)]
pub(super) struct StrategyStep {
    /// Who wins from the root: 1 or 2.
    #[schema(value_type = u8)]
    winner: Player,
    /// The positions of the whole strategy, symmetric ones counted once.
    positions: usize,
    /// Those that hold out longest first.
    branches: Vec<Branch>,
}

/// The winner's answer to each move at one place of a winning strategy
#[utoipa::path(post, path = "/api/strategy", request_body = StrategyRequest, responses((status = OK, body = StrategyStep)))]
pub(super) async fn strategy(
    State(app): Shared,
    Body(request): Body<StrategyRequest>,
) -> Answer<StrategyStep> {
    let (solution, played) =
        request.line().then(&app, |played| Ok((played.shelved.solution()?, played))).await?;
    let solution = solution.ok_or_else(no_table)?;
    let root = (played.game().full_name().to_owned(), played.game().identity(played.last()));
    let known = lock(&app.last_strategy.0).clone().filter(|(last, _)| *last == root);
    let strategy = match known {
        Some((_, strategy)) => strategy,
        None => {
            let (shelved, position) = (played.shelved.clone(), played.last().clone());
            let build = move |job: &_| {
                shelved.noting_damage(analysis::strategy(&solution, &position, MOST_POSITIONS, job))
            };
            let strategy = Arc::new(app.lanes.run(Lane::Long, build).await?);
            *lock(&app.last_strategy.0) = Some((root, strategy.clone()));
            strategy
        }
    };
    app.lanes.run(Lane::Quick, move |_| step(&played, &strategy, &request.path)).await.map(Json)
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
