//! The census of a stacking game: its boards by formula, and how many stay within reach as play goes on.

mod figures;
mod formula;
mod report;
mod shape;
mod tuples;

use std::fmt;
use std::sync::Arc;

use ethnum::U256;
use num_bigint::BigUint;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::games::stacking::Rules;
use crate::runtime::Job;
use crate::text::{as_decimal, grouped};
pub use figures::BesideCensus;
pub(crate) use figures::CensusFigures;
pub(super) use figures::CensusFormulas;
pub use tuples::Tuple;
use tuples::Tuples;

/// The boards of a stacking game, with no player to move and no symmetry.
///
/// `opened` and what follows rest on the *opening assumption*: a line-free board can be reached unless
/// the first player has no piece on it and the second has some, or the first has two or more and the
/// second none. The shares also rest on the *monotony assumption*: one board can be reached from
/// another exactly when its [`Tuple`] is at least as large in every place.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// All boards.
    #[serde(serialize_with = "as_decimal")]
    pub placements: BigUint,
    /// Those that show no line.
    #[serde(serialize_with = "as_decimal")]
    pub line_free: BigUint,
    /// Those of them that the opening assumption lets in.
    #[serde(serialize_with = "as_decimal")]
    pub opened: BigUint,
    /// Those of them whose pieces can have come out of the reserve. All shares are of this.
    #[serde(serialize_with = "as_decimal")]
    pub total: BigUint,
    /// The tuples in which no player has more pieces of one size than the board has cells.
    #[serde(serialize_with = "as_decimal")]
    pub tuples: u64,
    /// The tuples that have a board in `total`.
    #[serde(serialize_with = "as_decimal")]
    pub tuples_with_boards: u64,
    /// The share of all boards that can be reached from a board.
    pub reachable: Shares,
    /// The share that can be reached and returned from: the boards of the same tuple.
    pub two_way: Shares,
    /// The share that can be reached with no way back.
    pub one_way: Shares,
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    by_tuple: Arc<ByTuple>,
}

/// How a share varies over the boards of a [`Census`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shares {
    /// The boards over which the figures are taken.
    #[serde(serialize_with = "as_decimal")]
    pub count: BigUint,
    /// The mean.
    pub mean: f64,
    /// The population's standard deviation.
    pub std: f64,
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
}

/// One tuple's line of a [`Census`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TupleCount {
    /// The tuple.
    #[serde(flatten)]
    pub tuple: Tuple,
    /// Its boards. It has none if it is ruled out.
    #[serde(serialize_with = "as_decimal")]
    pub boards: BigUint,
    /// The boards of all tuples at least as large.
    #[serde(serialize_with = "as_decimal")]
    pub reachable: BigUint,
    /// Those that can be left and returned to: its own.
    #[serde(serialize_with = "as_decimal")]
    pub two_way: BigUint,
    /// The rest.
    #[serde(serialize_with = "as_decimal")]
    pub one_way: BigUint,
    /// `reachable` as a share of the total.
    pub reachable_share: f64,
    /// `two_way` as a share of the total.
    pub two_way_share: f64,
    /// `one_way` as a share of the total.
    pub one_way_share: f64,
}

impl Census {
    /// The most tuples that a census may have.
    pub const MOST_TUPLES: u64 = 10_000_000;

    /// Takes the census, or refuses at once a game of more than [`Census::MOST_TUPLES`].
    pub fn take(rules: &Rules, job: &Job) -> Result<Self> {
        let tuples = Tuples::of(rules);
        let placements = formula::placements(rules);
        if tuples.count() > Self::MOST_TUPLES.into() {
            return Err(Error::TooLarge(format!(
                "this census has {} tuples, and the limit is {}; take fewer sizes or pieces",
                grouped(tuples.count()),
                grouped(Self::MOST_TUPLES)
            )));
        }
        assert!(placements.bits() <= U256::BITS.into(), "no game within the limit passes 2^180 boards");
        job.require_memory((2 * size_of::<U256>() * tuples.len()) as u64, "this census")?;
        job.begin("counting boards", Some(tuples.len() as u64));
        let mut boards = formula::line_free_boards(rules, &tuples, job)?;

        let [mut line_free, mut opened, mut total] = [U256::ZERO; 3];
        let mut tuple = tuples.empty_board();
        for count in &mut boards {
            line_free += *count;
            if tuple.is_before_opening() {
                *count = U256::ZERO;
            }
            opened += *count;
            if tuple.breaks_nesting(rules) {
                *count = U256::ZERO;
            }
            total += *count;
            tuples.step_by_number(&mut tuple);
        }
        job.check()?;
        let mut reachable = boards.clone();
        tuples.sum_upward(&mut reachable);
        job.check()?;

        let by_tuple = ByTuple { tuples, boards, reachable, total: total.as_f64() };
        let [reachable, two_way, one_way] = by_tuple.shares(&big(total));
        Ok(Self {
            placements,
            line_free: big(line_free),
            opened: big(opened),
            total: big(total),
            tuples: tuples.len() as u64,
            tuples_with_boards: by_tuple.with_boards().count() as u64,
            reachable,
            two_way,
            one_way,
            rules: *rules,
            by_tuple: Arc::new(by_tuple),
        })
    }

    /// One tuple's boards, and those that can be reached from them.
    pub fn tuple(&self, tuple: &Tuple) -> Result<TupleCount> {
        tuple.check(&self.rules)?;
        Ok(self.by_tuple.line(tuple.clone()))
    }

    /// Every tuple's line, in the order in which tuples are written.
    pub fn lines(&self) -> impl Iterator<Item = TupleCount> + use<> {
        let by_tuple = Arc::clone(&self.by_tuple);
        let tuples = by_tuple.tuples;
        let next = move |last: &Tuple| {
            let mut next = last.clone();
            tuples.step(&mut next).then_some(next)
        };
        std::iter::successors(Some(tuples.empty_board()), next).map(move |tuple| by_tuple.line(tuple))
    }

    /// The three shares under their names, in the order of [`ByTuple::shares_of`].
    pub(super) fn named_shares(&self) -> [(&'static str, &Shares); 3] {
        [("reachable", &self.reachable), ("two_way", &self.two_way), ("one_way", &self.one_way)]
    }
}

fn big(count: U256) -> BigUint {
    BigUint::from_bytes_le(&count.to_le_bytes())
}

/// Boards and reachable boards, by the tuple's number.
struct ByTuple {
    tuples: Tuples,
    boards: Vec<U256>,
    reachable: Vec<U256>,
    total: f64,
}

impl fmt::Debug for ByTuple {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tuples.fmt(formatter)
    }
}

impl ByTuple {
    /// The reachable, two-way and one-way shares. The difference is taken exactly, before dividing.
    fn shares_of(&self, boards: U256, reachable: U256) -> [f64; 3] {
        [reachable, boards, reachable - boards].map(|count| count.as_f64() / self.total)
    }

    /// The boards and reachable boards of each tuple that has boards.
    fn with_boards(&self) -> impl Iterator<Item = (U256, U256)> {
        self.boards.iter().copied().zip(self.reachable.iter().copied()).filter(|(boards, _)| *boards != 0)
    }

    fn line(&self, tuple: Tuple) -> TupleCount {
        let number = self.tuples.number(&tuple);
        let (boards, reachable) = number.map(|at| (self.boards[at], self.reachable[at])).unwrap_or_default();
        let [reachable_share, two_way_share, one_way_share] = self.shares_of(boards, reachable);
        TupleCount {
            tuple,
            boards: big(boards),
            reachable: big(reachable),
            two_way: big(boards),
            one_way: big(reachable - boards),
            reachable_share,
            two_way_share,
            one_way_share,
        }
    }

    fn shares(&self, total: &BigUint) -> [Shares; 3] {
        let mut all =
            [(); 3].map(|()| Shares { count: total.clone(), mean: 0.0, std: 0.0, min: 1.0, max: 0.0 });
        // West's weighted running mean and sum of squares, which cancels no digits.
        let (mut weight_so_far, mut squares) = (0.0, [0.0; 3]);
        for (boards, reachable) in self.with_boards() {
            let values = self.shares_of(boards, reachable);
            let weight = values[1];
            weight_so_far += weight;
            for ((shares, squares), value) in all.iter_mut().zip(&mut squares).zip(values) {
                let distance = value - shares.mean;
                shares.mean += distance * (weight / weight_so_far);
                *squares += weight * distance * (value - shares.mean);
                (shares.min, shares.max) = (shares.min.min(value), shares.max.max(value));
            }
        }
        for (shares, squares) in all.iter_mut().zip(squares) {
            shares.std = (squares / weight_so_far).sqrt();
        }
        all
    }
}
