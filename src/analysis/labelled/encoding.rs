//! A labelled position as a record of fixed size, in NumPy's types.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::planes::Planes;
use crate::error::{Error, Result};
use crate::game::{AnyPosition, Value};
use crate::probe::Probe;
use crate::registry::AnyGame;
use crate::text::quoted;

/// What each plane and each column of moves stands for, in one game. [`DataSet::encoding`](super::DataSet::encoding) finds it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding {
    game: String,
    scored: bool,
    moves: Vec<String>,
    planes: Option<Planes>,
    #[serde(skip)]
    columns: HashMap<String, usize>,
}

/// One array of a data set.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// NumPy's name for its type, such as `<i2`, which ends in its size.
    pub dtype: &'static str,
    /// The shape of one row.
    pub shape: Vec<usize>,
}

impl Field {
    /// The size of one row.
    pub fn bytes(&self) -> usize {
        self.shape.iter().product::<usize>() * usize::from(self.dtype.as_bytes()[2] - b'0')
    }
}

impl Encoding {
    pub(super) fn new(game: String, scored: bool, moves: Vec<String>, planes: Option<Planes>) -> Self {
        Self { columns: moves.iter().cloned().zip(0..).collect(), game, scored, moves, planes }
    }

    /// As text, which [`Encoding::from_json`] reads.
    pub fn json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// Reads what [`Encoding::json`] wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        let read =
            serde_json::from_str(text).ok().filter(|read: &Self| read.planes.iter().all(Planes::is_sound));
        let read = read.ok_or_else(|| Error::invalid("that is not an encoding of this release"))?;
        Ok(Self::new(read.game, read.scored, read.moves, read.planes))
    }

    /// Fails if it is another game's.
    pub fn check_game(&self, game: &AnyGame) -> Result<()> {
        if self.game == game.full_name() {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the encoding is of {}, not {}",
            quoted(&self.game),
            quoted(game.full_name())
        )))
    }

    /// The move of each column.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// What each plane counts. A game with no picture has none.
    pub fn plane_names(&self) -> Vec<String> {
        self.planes.as_ref().map(Planes::names).unwrap_or_default()
    }

    /// The parts of a record, in order.
    pub fn fields(&self) -> Vec<Field> {
        let field = |name, dtype, shape: &[usize]| Field { name, dtype, shape: shape.to_vec() };
        let each_move = [self.moves.len()];
        let planes = self.planes.as_ref().map(|planes| field("planes", "|u1", &planes.shape()));
        let labels = [
            field("to_move", "|i1", &[]),
            field("value", "|i1", &[]),
            field("remoteness", "<i2", &[]),
            field("grundy", "<i4", &[]),
            field("legal", "|b1", &each_move),
            field("best", "|b1", &each_move),
            field("move_value", "|i1", &each_move),
            field("move_remoteness", "<i2", &each_move),
        ];
        let scores =
            self.scored.then(|| [field("score", "<i4", &[]), field("move_score", "<i4", &each_move)]);
        planes.into_iter().chain(labels).chain(scores.into_iter().flatten()).collect()
    }

    /// The bytes of a position's [fields](Self::fields), end to end. A move, place or piece that the
    /// encoding lacks is [`Error::NotCovered`].
    pub fn record(&self, game: &AnyGame, position: &AnyPosition, probe: &Probe) -> Result<Vec<u8>> {
        let mut record = self.planes_of(game, position)?;
        record.extend([probe.to_move.index() as u8 + 1, sign(probe.value)]);
        record.extend(remoteness(probe.value)?);
        record.extend(probe.grundy.unwrap_or(u32::MAX).to_le_bytes());

        let (width, legal) = (self.moves.len(), record.len());
        let [best, value, plies] = [1, 2, 3].map(|field| legal + field * width);
        record.resize(plies, 0);
        record.resize(plies + 2 * width, 0xff);
        let (scores, best_count) = (record.len() + 4, probe.best_moves().count());
        if self.scored {
            record.extend(probe.score.unwrap_or(0).to_le_bytes());
            record.resize(scores + 4 * width, 0);
        }
        for (place, valued) in probe.moves.iter().enumerate() {
            let column = self.column(game, position, &valued.text)?;
            record[legal + column] = 1;
            record[best + column] = u8::from(place < best_count);
            record[value + column] = sign(valued.value);
            record[plies + 2 * column..][..2].copy_from_slice(&remoteness(valued.value)?);
            if let Some(score) = valued.score.filter(|_| self.scored) {
                record[scores + 4 * column..][..4].copy_from_slice(&score.to_le_bytes());
            }
        }
        Ok(record)
    }

    /// What an agent is shown: the bytes of a position's `planes`, and then those of `legal`.
    pub fn observation(&self, game: &AnyGame, position: &AnyPosition) -> Result<Vec<u8>> {
        let mut legal = vec![0; self.moves.len()];
        for played in game.legal_moves(position) {
            legal[self.column(game, position, &played.text)?] = 1;
        }
        Ok([self.planes_of(game, position)?, legal].concat())
    }

    fn planes_of(&self, game: &AnyGame, position: &AnyPosition) -> Result<Vec<u8>> {
        let Some(planes) = &self.planes else { return Ok(Vec::new()) };
        let mut bytes = vec![0; planes.shape().iter().product()];
        let picture = game.draw_picture(position).ok_or_else(|| "a board with no picture".to_owned());
        let filled =
            picture.and_then(|picture| planes.fill(&picture, game.player_to_move(position), &mut bytes));
        filled.map(|()| bytes).map_err(|what| lacks(&what, game, position))
    }

    fn column(&self, game: &AnyGame, position: &AnyPosition, text: &str) -> Result<usize> {
        self.columns
            .get(text)
            .copied()
            .ok_or_else(|| lacks(&format!("the move {}", quoted(text)), game, position))
    }
}

fn lacks(what: &str, game: &AnyGame, position: &AnyPosition) -> Error {
    Error::NotCovered(format!(
        "the encoding has no room for {what}, at {}",
        quoted(&game.write_position(position))
    ))
}

fn sign(value: Value) -> u8 {
    match value {
        Value::Win(_) => 1,
        Value::Draw => 0,
        Value::Loss(_) => (-1_i8).cast_unsigned(),
    }
}

fn remoteness(value: Value) -> Result<[u8; 2]> {
    let plies = value.remoteness().map_or(Ok(-1), i16::try_from);
    plies
        .map(i16::to_le_bytes)
        .map_err(|_| Error::TooLarge("arrays hold a remoteness of up to 32,767".into()))
}
