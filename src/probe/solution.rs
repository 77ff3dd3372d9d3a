//! A game with its table: the value of any position and move.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::cache::BlockCache;
use super::locate::{Address, Locate};
use super::rows::RowTable;
use super::solved_game::{RatedMove, SolvedGame, Successors};
use crate::error::{Error, Result, TableProblem};
use crate::game::{AnyPosition, AnyRules, Player, Value};
use crate::rows::PAGE_BYTES;
use crate::runtime::Job;
use crate::table::{
    Code, DENSE_BLOCK, DenseBlock, Layout, SORTED_BLOCK, SortedBlock, Table, Tier, damaged, extra_score,
};
use crate::text::quoted;

/// The memory that a solution's decoded blocks take, unless it is told otherwise.
const CACHE_BYTES: u64 = 32 << 20;
/// The largest table, once decoded, that is kept whole for a job that reads all of it in no order.
const LARGEST_RESIDENT_BYTES: u64 = 1 << 30;
/// About what a decoded block of a sorted table takes.
const SORTED_BLOCK_BYTES: usize = SORTED_BLOCK * 25;

/// What a position is worth to the player to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The result of best play.
    #[serde(flatten)]
    pub value: Value,
    /// The Grundy value, where the game has them.
    pub grundy: Option<u32>,
    /// In a scored game, the final margin when each player makes their own as large as they can.
    pub score: Option<i32>,
}

/// A legal move and what it is worth to the player who makes it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// The move in the game's notation.
    #[serde(rename = "move")]
    pub text: String,
    /// The result of best play, this move included.
    #[serde(flatten)]
    pub value: Value,
    /// The Grundy value of the position that it leads to.
    pub grundy: Option<u32>,
    /// In a scored game, its margin for that player.
    pub score: Option<i32>,
    /// The position that it leads to.
    #[serde(skip)]
    pub after: AnyPosition,
}

/// A position's value and every move's.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The position in the game's notation.
    pub position: String,
    /// Whose turn it is.
    pub to_move: Player,
    /// The result of best play for that player.
    #[serde(flatten)]
    pub value: Value,
    /// The Grundy value, where the game has them.
    pub grundy: Option<u32>,
    /// In a scored game, the final margin when each player makes their own as large as they can.
    pub score: Option<i32>,
    /// Best first, and equals in the game's own order. In a scored game the score comes before the remoteness.
    pub moves: Vec<ValuedMove>,
}

impl Probe {
    /// The moves that keep the score, or in a game that has none, both the value and the remoteness.
    pub fn best_moves(&self) -> impl Iterator<Item = &ValuedMove> {
        let is_best = |valued: &&ValuedMove| {
            valued.score == self.score && (self.score.is_some() || valued.value == self.value)
        };
        self.moves.iter().take_while(is_best)
    }
}

/// A game with its open table. Clones share the file and a bounded cache of its blocks.
#[derive(Clone)]
pub struct Solution {
    game: Arc<dyn Locate>,
    pub(crate) table: Arc<Table>,
    dense: Arc<BlockCache<DenseBlock>>,
    sorted: Arc<BlockCache<SortedBlock>>,
    rows: Option<Arc<RowTable>>,
}

impl Solution {
    /// Ties a table to the game that has this full name and revision, unless it is another's.
    pub(crate) fn new(game: Arc<dyn Locate>, full_name: &str, revision: &str, table: Table) -> Result<Self> {
        let header = &table.header;
        let other_rules = |why| Err(table.refuse(TableProblem::OtherRules(why)));
        if header.rules != full_name {
            return other_rules(format!("it is of {}, not `{full_name}`", quoted(&header.rules)));
        }
        if header.revision != revision {
            return other_rules(format!(
                "it is of revision {} of the game, and this is `{revision}`",
                quoted(&header.revision)
            ));
        }
        if header.layout == Layout::Dense
            && !table.tiers.iter().map(Tier::count).eq(game.tier_sizes().unwrap_or_default())
        {
            return other_rules("its positions are numbered differently".to_owned());
        }
        if header.scored != game.is_scored() || header.scored && header.layout != Layout::Sorted {
            let (table, game) = if header.scored { ("scores", "none") } else { ("no scores", "them") };
            return other_rules(format!("it has {table}, and the game has {game}"));
        }
        let (layout, table) = (header.layout, Arc::new(table));
        let rows =
            (layout == Layout::Rows).then(|| RowTable::new(game.clone(), table.clone())).transpose()?;
        Ok(Self::cached(game, table, rows.as_ref(), CACHE_BYTES))
    }

    fn cached(game: Arc<dyn Locate>, table: Arc<Table>, rows: Option<&RowTable>, bytes: u64) -> Self {
        let slots = |block_bytes: usize| (bytes as usize / block_bytes).clamp(2, 1 << 20);
        let (dense, sorted) = (slots(DENSE_BLOCK), slots(SORTED_BLOCK_BYTES));
        let rows = rows.map(|rows| rows.with_cache(slots(PAGE_BYTES)).into());
        Self {
            game,
            table,
            rows,
            dense: BlockCache::new(dense).into(),
            sorted: BlockCache::new(sorted).into(),
        }
    }

    /// The same table, with a cache of its own of about this many bytes. The default is 32 MiB.
    #[must_use]
    pub fn with_cache(&self, bytes: u64) -> Self {
        Self::cached(self.game.clone(), self.table.clone(), self.rows.as_deref(), bytes)
    }

    /// The same table, with a cache of at most an eighth of the job's memory.
    pub(crate) fn within(&self, job: &Job) -> Self {
        self.with_cache(CACHE_BYTES.min(job.room() / 8))
    }

    /// The same table with room to keep every block, if an eighth of the job's memory is enough.
    pub(crate) fn resident(&self, job: &Job) -> Option<Self> {
        let block_bytes = match self.layout() {
            Layout::Dense => DENSE_BLOCK,
            Layout::Sorted => SORTED_BLOCK_BYTES,
            Layout::Rows => PAGE_BYTES,
        };
        let bytes = self.block_count().saturating_mul(block_bytes as u64);
        (bytes <= LARGEST_RESIDENT_BYTES.min(job.room() / 8)).then(|| self.with_cache(bytes))
    }

    /// The game.
    pub fn rules(&self) -> &dyn AnyRules {
        &*self.game
    }

    /// Where the table is.
    pub fn path(&self) -> &Path {
        &self.table.path
    }

    /// The table's size in bytes.
    pub fn file_size(&self) -> u64 {
        self.table.size
    }

    /// How the table finds a position.
    pub fn layout(&self) -> Layout {
        self.table.header.layout
    }

    /// The table's entries: live positions after folding if it is sorted, and otherwise the numbers of its index or rows.
    pub fn stored_positions(&self) -> u64 {
        self.table.count()
    }

    /// The position that the table was solved from.
    pub fn root(&self) -> Result<AnyPosition> {
        self.table
            .header
            .root
            .as_deref()
            .map_or_else(|| Ok(self.game.start_position()), |text| self.game.read_position(text))
    }

    /// Which positions the table holds, in words.
    pub fn coverage(&self) -> String {
        self.table.header.coverage()
    }

    /// Checks every byte of the table against its checksum.
    pub fn verify_checksums(&self, job: &Job) -> Result<()> {
        self.table.check_bytes(job)
    }

    /// What a position is worth. A possible one that the table does not hold is [`Error::NotCovered`].
    pub fn evaluate(&self, position: &AnyPosition) -> Result<Evaluation> {
        self.look_up(position, Some(self.stored_positions()))
    }

    /// Like [`Solution::evaluate`] and quicker, for a position that play reaches from one that is covered.
    pub(crate) fn evaluate_reached(&self, position: &AnyPosition) -> Result<Evaluation> {
        self.look_up(position, None)
    }

    fn look_up(&self, position: &AnyPosition, numbers: Option<u64>) -> Result<Evaluation> {
        let found = match self.game.address(position, self.layout(), numbers) {
            // Whoever has lost with no move to make is at Grundy value 0. Whoever has won is outside the theory.
            Address::Known(value) => Some(Evaluation {
                value,
                grundy: (self.table.has_grundy && value == Value::Loss(0)).then_some(0),
                score: self.table.header.scored.then(|| self.game.final_margin(position)).flatten(),
            }),
            Address::Number(number) => self.dense_code(number)?.map(|code| Evaluation {
                value: code.value(),
                grundy: None,
                score: None,
            }),
            Address::Key(tier, key) => self.sorted_entry(tier, &key)?,
            Address::Outside => None,
        };
        found.ok_or_else(|| {
            let position = quoted(&self.game.write_position(position));
            Error::NotCovered(format!(
                "the position {position} is not covered: the table holds {}",
                self.coverage()
            ))
        })
    }

    /// Appends the stored codes of some consecutive numbers of a dense table.
    pub(crate) fn dense_codes(&self, first: u64, count: usize, codes: &mut Vec<Code>) -> Result<()> {
        let mut numbers = first..first + count as u64;
        if let Some(rows) = &self.rows {
            return rows.codes(numbers, codes);
        }
        while let Some((block, place)) =
            if numbers.is_empty() { None } else { self.dense_place(numbers.start)? }
        {
            let places = place..block.len().min(place + (numbers.end - numbers.start) as usize);
            numbers.start += places.len() as u64;
            codes.extend(places.map(|place| block.get(place)));
        }
        Ok(())
    }

    pub(crate) fn dense_code(&self, number: u64) -> Result<Option<Code>> {
        if let Some(rows) = &self.rows {
            return rows.code(number);
        }
        Ok(self.dense_place(number)?.map(|(block, place)| block.get(place)))
    }

    fn dense_place(&self, number: u64) -> Result<Option<(Arc<DenseBlock>, usize)>> {
        let Some(tier) = self.table.tier_of_number(number) else { return Ok(None) };
        let (block, place) = (
            (number - tier.first_number) / DENSE_BLOCK as u64,
            (number - tier.first_number) % DENSE_BLOCK as u64,
        );
        let block =
            self.dense.get(tier.first_block + block, || self.table.dense_block(tier, block as usize))?;
        Ok(Some((block, place as usize)))
    }

    fn sorted_entry(&self, tier: u32, key: &[u8]) -> Result<Option<Evaluation>> {
        let Some(tier) = self.table.tier(tier) else { return Ok(None) };
        let Some(block) = self.table.block_for_key(tier, key)? else { return Ok(None) };
        let block = self.cached_sorted_block(tier, block)?;
        Ok(block.find(key, 0).map(|place| self.entry(&block, place)))
    }

    fn cached_sorted_block(&self, tier: &Tier, block: usize) -> Result<Arc<SortedBlock>> {
        self.sorted.get(tier.first_block + block as u64, || self.table.sorted_block(tier, block))
    }

    /// A position's value and every move's.
    pub fn probe(&self, position: &AnyPosition) -> Result<Probe> {
        let Evaluation { value, grundy, score } = self.evaluate(position)?;
        let to_move = self.game.player_to_move(position);
        let moves = self.rated_moves(position)?.into_iter().map(ValuedMove::from).collect();
        Ok(Probe { position: self.game.write_position(position), to_move, value, grundy, score, moves })
    }

    /// Best play to the end of the game. A draw is followed until it ends or repeats, or for 40 plies.
    pub fn best_line(&self, position: &AnyPosition) -> Result<Vec<ValuedMove>> {
        Ok(self.best_play(position)?.into_iter().map(ValuedMove::from).collect())
    }

    /// Like [`Solution::best_line`], but in a scored game too the winner hurries and the loser stalls.
    pub(crate) fn fastest_line(&self, position: &AnyPosition) -> Result<Vec<ValuedMove>> {
        let mut line: Vec<ValuedMove> = Vec::new();
        for _ in 0..self.evaluate(position)?.value.remoteness().unwrap_or(0) {
            let Probe { value, moves, .. } = self.probe(line.last().map_or(position, |last| &last.after))?;
            line.extend(moves.into_iter().find(|valued| valued.value == value));
        }
        Ok(line)
    }

    fn entry(&self, block: &SortedBlock, place: usize) -> Evaluation {
        let (extra, is_scored) = (block.extras.get(place).copied(), self.table.header.scored);
        Evaluation {
            value: block.codes[place].value(),
            grundy: extra.filter(|_| !is_scored),
            score: extra.filter(|_| is_scored).map(extra_score),
        }
    }

    /// The live position, if any, at an entry of the whole table.
    pub(crate) fn position_at(&self, entry: u64) -> Result<Option<AnyPosition>> {
        let Some(tier) = self.table.tier_of_number(entry).filter(|_| self.layout() == Layout::Sorted) else {
            return Ok(self.game.numbered(entry, self.layout()).map(|(position, _)| position));
        };
        let within = (entry - tier.first_number) as usize;
        let block = self.cached_sorted_block(tier, within / SORTED_BLOCK)?;
        self.position_in(&block, within % SORTED_BLOCK).map(Some)
    }

    /// How many entries [`Solution::listed_position`] takes. For a table of rows, this finds the reachable positions.
    pub(crate) fn listed_entries(&self, job: &Job) -> Result<u64> {
        self.rows.as_ref().map_or(Ok(self.stored_positions()), |rows| Ok(rows.reach(job)?.count()))
    }

    /// Over all entries, the positions of [`Solution::positions_in`].
    pub(crate) fn listed_position(&self, entry: u64) -> Result<Option<AnyPosition>> {
        self.rows.as_ref().map_or_else(|| self.position_at(entry), |rows| rows.reached_position(entry))
    }

    fn position_in(&self, block: &SortedBlock, place: usize) -> Result<AnyPosition> {
        self.game.keyed(block.key(place)).ok_or_else(|| self.malformed_key())
    }

    pub(crate) fn malformed_key(&self) -> Error {
        self.table.refuse(damaged("it holds a malformed key"))
    }

    /// How many blocks [`Solution::positions_in`] reads the table in.
    pub fn block_count(&self) -> u64 {
        self.table.block_count()
    }

    /// The live positions of one block. Over all blocks, that is every live position that the table
    /// covers, with one standing for all that the game's symmetries make equal. Of a table of rows it is
    /// the reachable ones, which the first call sweeps the whole game to find.
    pub fn positions_in(&self, block: u64) -> Result<Vec<(AnyPosition, Evaluation)>> {
        let (tier, block) = self
            .table
            .tier_of_block(block)
            .ok_or_else(|| Error::Invalid(format!("the table has no block {block}")))?;
        if let Some(rows) = &self.rows {
            let valued = |(position, code): (_, Code)| {
                (position, Evaluation { value: code.value(), grundy: None, score: None })
            };
            return Ok(rows.reached_on(tier.number() as usize, block)?.into_iter().map(valued).collect());
        }
        if self.layout() == Layout::Sorted {
            let block = self.table.sorted_block(tier, block)?;
            return (0..block.codes.len())
                .map(|place| Ok((self.position_in(&block, place)?, self.entry(&block, place))))
                .collect();
        }
        let first = tier.first_number + (block * DENSE_BLOCK) as u64;
        let block = self.table.dense_block(tier, block)?;
        let valued = |place: usize| {
            let (position, wins_at_once) = self.game.numbered(first + place as u64, Layout::Dense)?;
            let code = if wins_at_once { Code::WIN_IN_1 } else { block.get(place) };
            Some((position, Evaluation { value: code.value(), grundy: None, score: None }))
        };
        Ok((0..block.len()).filter_map(valued).collect())
    }
}

impl SolvedGame for Solution {
    type Position = AnyPosition;
    type Move = String;
    type Error = Error;

    fn worth(&self, position: &AnyPosition) -> Result<(Value, Option<u32>)> {
        self.evaluate(position).map(|found| (found.value, found.grundy))
    }

    fn score(&self, position: &AnyPosition) -> Result<Option<i32>> {
        if self.table.header.scored { Ok(self.evaluate(position)?.score) } else { Ok(None) }
    }

    fn mover(&self, position: &AnyPosition) -> Result<Player> {
        Ok(self.game.player_to_move(position))
    }

    fn successors(&self, position: &AnyPosition) -> Result<Successors<Self>> {
        Ok(self.game.legal_moves(position).into_iter().map(|legal| (legal.text, legal.after)).collect())
    }

    fn is_same(&self, one: &AnyPosition, other: &AnyPosition) -> Result<bool> {
        Ok(self.game.identity(one) == self.game.identity(other))
    }
}

impl From<RatedMove<Solution>> for ValuedMove {
    fn from(RatedMove { played, value, grundy, score, after }: RatedMove<Solution>) -> Self {
        Self { text: played, value, grundy, score, after }
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Solution").field(&self.path()).finish()
    }
}
