//! What needs only the rules: the games, their positions and their pictures.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::line::{GameRequest, PositionRequest};
use super::{Answer, Api, wording};
use crate::error::Result;
use crate::game::picture::Picture;
use crate::game::{AnyMove, AnyPosition, Outcome, Player, Text};
use crate::registry::{AnyGame, Definition};
use crate::runtime::Job;
use crate::runtime::clock::Deadline;
use crate::search::{Level, Opponent, is_third_occurrence};

const BY_REPETITION: (&str, &str) =
    ("The same position has occurred three times.", "同じ局面が3回現れました。");
const EXAMPLE_GAMES: u64 = 8;
const EXAMPLE_PLIES: usize = 200;
const EXAMPLE_TIME: Duration = Duration::from_millis(500);

/// The games that can be asked about.
#[derive(Serialize, ToSchema)]
pub struct Games {
    /// Each has a `name`, a `title`, a `summary`, `rules`, a `notation` and `options`. Words for
    /// people are `{en, ja}`. An option has a `label`, a `hint`, and `labels` for its choices.
    /// A served rules file also has `file`: a `digest` that changes with each edit, and any `problem`.
    #[schema(value_type = Vec<Object>)]
    games: Vec<Definition>,
}

/// The games, with their rules and options.
pub fn games(api: &Api) -> Games {
    Games { games: api.shelf.registry().definitions().to_vec() }
}

#[derive(Serialize, ToSchema)]
struct PlayedMove {
    #[serde(rename = "move")]
    text: String,
    /// Who made it: 1 or 2.
    #[schema(value_type = u8)]
    player: Player,
}

/// A position as it stands in live play.
#[derive(Serialize, ToSchema)]
pub struct View {
    /// The game's name, with the options that differ from their defaults.
    game: String,
    /// The position in the game's notation.
    position: String,
    /// The request's moves, as the game spells them.
    played: Vec<PlayedMove>,
    /// 1 or 2.
    #[schema(value_type = u8)]
    to_move: Player,
    finished: bool,
    /// 1, 2 or null.
    #[schema(value_type = Option<u8>)]
    winner: Option<Player>,
    /// By how much a finished game with scores was won.
    margin: Option<u32>,
    /// Whether the game is drawn because this position has occurred three times.
    repetition: bool,
    /// Why the game is over, where the game says.
    ending: Option<Text>,
    /// What is odd about the variant, such as a target that cannot occur.
    warnings: Vec<Text>,
    /// The legal moves.
    moves: Vec<String>,
    /// The board as text.
    board: String,
    /// The board as `places` with their `pieces`, and the `clicks` of its `moves`, if the game describes it.
    #[schema(value_type = Option<Object>)]
    picture: Option<Picture>,
    /// That picture, drawn.
    svg: Option<String>,
}

impl View {
    fn of(game: &AnyGame, positions: &[AnyPosition], moves: &[AnyMove]) -> Self {
        let position = &positions[moves.len()];
        let outcome = game.result(position);
        let repetition = outcome.is_none() && is_third_occurrence(&**game, &positions[..=moves.len()]);
        let picture = game.draw_picture(position);
        let played = moves.iter().zip(positions);
        let legal = if repetition { Vec::new() } else { game.legal_moves(position) };
        Self {
            game: game.name().to_owned(),
            position: game.write_position(position),
            played: played
                .map(|(made, from)| PlayedMove { text: made.text.clone(), player: game.player_to_move(from) })
                .collect(),
            to_move: game.player_to_move(position),
            finished: outcome.is_some() || repetition,
            winner: outcome.and_then(Outcome::winner),
            margin: game.final_margin(position).map(i32::unsigned_abs),
            repetition,
            ending: if repetition { Some(BY_REPETITION.into()) } else { game.explain_ending(position) },
            warnings: game.warnings().iter().map(|warning| wording::message(warning)).collect(),
            moves: legal.into_iter().map(|legal| legal.text).collect(),
            board: game.draw_board(position),
            svg: picture.as_ref().map(Picture::svg),
            picture,
        }
    }
}

/// A position's legal moves or result, and its picture.
pub fn position(api: &Api, request: &PositionRequest) -> Answer<View> {
    let played = request.play(api)?;
    Ok(View::of(played.game(), &played.positions, &played.moves))
}

/// Three moments of a game.
#[derive(Serialize, ToSchema)]
pub struct Example {
    /// The start, the middle and the end.
    frames: Vec<View>,
}

/// Three moments of a casual game, to illustrate the rules.
pub fn example(api: &Api, request: &GameRequest, job: &Job) -> Answer<Example> {
    let game = &request.shelved(api)?.game;
    let deadline = Deadline::after(EXAMPLE_TIME);
    let games = (0..EXAMPLE_GAMES).map(|seed| casual_game(game, seed, deadline, job));
    let mut games = games.collect::<Result<Vec<_>>>()?;
    // A game that someone wins shows the goal, and one of middling length shows typical play.
    let is_won =
        |positions: &[AnyPosition]| positions.last().and_then(|end| game.result(end)?.winner()).is_some();
    games.sort_by_key(|(positions, _)| (is_won(positions), positions.len()));
    let won = games.iter().filter(|(positions, _)| is_won(positions)).count();
    let (positions, moves) = &games[games.len() - 1 - won / 3];
    let frames = [0, moves.len() / 2, moves.len()].map(|ply| View::of(game, positions, &moves[..ply]));
    Ok(Example { frames: frames.into() })
}

/// A game between casual players who take a win when they see one.
fn casual_game(
    game: &AnyGame,
    seed: u64,
    deadline: Deadline,
    job: &Job,
) -> Result<(Vec<AnyPosition>, Vec<AnyMove>)> {
    let mut player = Opponent::new(Level::Casual, seed);
    let (mut positions, mut moves) = (vec![game.start_position()], Vec::new());
    while moves.len() < EXAMPLE_PLIES
        && !deadline.has_passed()
        && game.result(&positions[moves.len()]).is_none()
    {
        let position = &positions[moves.len()];
        let won = Some(Outcome::Winner(game.player_to_move(position)));
        let chosen =
            match game.legal_moves(position).into_iter().find(|legal| game.result(&legal.after) == won) {
                Some(winning) => winning,
                None => player.choose(&**game, &positions, job)?,
            };
        positions.push(chosen.after.clone());
        moves.push(chosen);
    }
    Ok((positions, moves))
}
