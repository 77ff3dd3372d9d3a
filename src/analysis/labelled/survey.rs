//! Finding out which moves, places and pieces a game has, by looking at its positions.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use rayon::prelude::*;

use super::encoding::Encoding;
use super::planes::Sightings;
use super::played::random_game;
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::text::grouped;

const MOST_MOVES: usize = 1 << 16;

pub(super) struct Survey<'a> {
    game: &'a AnyGame,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    moves: HashSet<String>,
    board: Sightings,
}

impl Seen {
    fn with(mut self, game: &AnyGame, position: &AnyPosition) -> Self {
        self.moves.extend(game.legal_moves(position).into_iter().map(|legal| legal.text));
        game.draw_picture(position).inspect(|picture| self.board.add(picture));
        self
    }

    fn joined(mut self, other: Self) -> Self {
        self.moves.extend(other.moves);
        Self { board: self.board.joined(other.board), ..self }
    }

    fn count(&self) -> usize {
        self.moves.len() + self.board.count()
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(game: &'a AnyGame) -> Self {
        Self { game, seen: Seen::default() }
    }

    /// Plays the same random games every time. Says whether all that they showed came in the first eighth of them.
    pub(super) fn play(&mut self, job: &Job) -> Result<bool> {
        const FEWEST_POSITIONS: usize = 2000;
        const MOST_POSITIONS: usize = 100_000;
        job.begin("Listing the moves", None);
        let (mut random, mut positions, mut last_novelty) = (fastrand::Rng::with_seed(0), 0, 0);
        while positions < MOST_POSITIONS {
            let (line, before) = (random_game(self.game, 0, &mut random), self.seen.count());
            self.add(&line, job)?;
            positions += line.len().max(1);
            job.advance(line.len() as u64)?;
            if self.seen.count() > before {
                last_novelty = positions;
            } else if positions >= FEWEST_POSITIONS.max(8 * last_novelty) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn add(&mut self, positions: &[AnyPosition], job: &Job) -> Result<()> {
        const SHARE: usize = 512;
        let look =
            |seen: Seen, some: &[AnyPosition]| some.iter().fold(seen, |seen, at| seen.with(self.game, at));
        let known = std::mem::take(&mut self.seen);
        self.seen = if positions.len() <= SHARE {
            look(known, positions)
        } else {
            let shares = positions.par_chunks(SHARE).take_any_while(|_| job.check().is_ok());
            known.joined(shares.fold(Seen::default, look).reduce(Seen::default, Seen::joined))
        };
        if self.seen.moves.len() > MOST_MOVES {
            return Err(Error::TooLarge(format!(
                "{} has over {} different moves, which is too many for arrays; Parquet takes any number",
                self.game.name(),
                grouped(MOST_MOVES)
            )));
        }
        job.check()
    }

    pub(super) fn finish(self) -> Result<Encoding> {
        let mut moves = Vec::from_iter(self.seen.moves.into_iter().collect::<BTreeSet<_>>());
        moves.sort_by_cached_key(|text| natural_order(text));
        Ok(Encoding::new(
            self.game.full_name().to_owned(),
            self.game.is_scored(),
            moves,
            self.seen.board.lay_out(),
        ))
    }
}

/// A key by which `a2` comes before `a10`.
fn natural_order(text: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
