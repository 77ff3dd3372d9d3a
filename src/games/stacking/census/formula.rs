//! Boards for every tuple, without visiting one.
//!
//! A board is its *tops* (which player shows on each cell) and what lies under them. Only the tops
//! decide whether it shows a line, and the ways to fill in the pieces depend only on how many tops
//! each player has. So line-free tops are counted once, and the sizes are then added one at a time.
//!
//! Arithmetic wraps. That is harmless, since every result is at most the placements, which fit.

use ethnum::U256;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::tuples::Tuples;
use crate::error::Result;
use crate::games::stacking::Rules;
use crate::runtime::Job;

/// Every board, whether or not it shows a line.
pub(super) fn placements(rules: &Rules) -> BigUint {
    let (ways, counts) = (Ways::up_to(rules.cells()), 0..=rules.pieces);
    let with_first =
        |first| counts.clone().map(|second| ways.share(rules.cells(), first, second)).sum::<u128>();
    BigUint::from(counts.clone().map(with_first).sum::<u128>()).pow(rules.sizes as u32)
}

/// The line-free boards of each tuple, in the order of their numbers.
pub(super) fn line_free_boards(rules: &Rules, tuples: &Tuples, job: &Job) -> Result<Vec<U256>> {
    let formula =
        Formula { ways: Ways::up_to(rules.cells()), cells: rules.cells(), most: tuples.most(), job };
    let mut boards = vec![U256::ZERO; tuples.len()];
    formula.add_sizes(&line_free_tops(rules.side, &formula.ways), rules.sizes, &mut boards)?;
    Ok(boards)
}

/// Pascal's triangle.
struct Ways(Vec<Vec<u64>>);

impl Ways {
    fn up_to(cells: usize) -> Self {
        let next = |row: &Vec<u64>| {
            let inner = row.windows(2).map(|pair| pair[0] + pair[1]);
            Some([1].into_iter().chain(inner).chain([1]).collect())
        };
        Self(std::iter::successors(Some(vec![1]), next).take(cells + 1).collect())
    }

    fn choose(&self, cells: usize, taken: usize) -> u128 {
        self.0[cells].get(taken).map_or(0, |&ways| ways.into())
    }

    /// The ways to give `first` of the cells to one player and `second` to the other.
    fn share(&self, cells: usize, first: usize, second: usize) -> u128 {
        cells.checked_sub(first).map_or(0, |left| self.choose(cells, first) * self.choose(left, second))
    }
}

/// A count for each number of tops that the first and the second player have.
struct ByTops {
    width: usize,
    counts: Vec<U256>,
}

impl ByTops {
    fn from_fn(most: usize, count: impl Fn(usize, usize) -> U256) -> Self {
        let width = most + 1;
        Self { width, counts: (0..width * width).map(|place| count(place / width, place % width)).collect() }
    }

    fn get(&self, first: usize, second: usize) -> U256 {
        self.counts[first * self.width + second]
    }
}

fn lines(side: usize) -> Vec<u64> {
    let line = |start: usize, step: usize| (0..side).map(|place| 1 << (start + place * step)).sum();
    let straight = (0..side).flat_map(|place| [line(place * side, 1), line(place, side)]);
    straight.chain([line(0, side + 1), line(side - 1, side - 1)]).collect()
}

/// Tops that show no line, by inclusion and exclusion over the lines that each player is made to hold.
fn line_free_tops(side: usize, ways: &Ways) -> ByTops {
    fn tally(lines: &[u64], [first, second]: [u64; 2], sign: i128, signs: &mut [Vec<i128>]) {
        signs[first.count_ones() as usize][second.count_ones() as usize] += sign;
        for (place, line) in lines.iter().enumerate() {
            if line & second == 0 {
                tally(&lines[place + 1..], [first | line, second], -sign, signs);
            }
            if line & first == 0 {
                tally(&lines[place + 1..], [first, second | line], -sign, signs);
            }
        }
    }
    let cells = side * side;
    let mut signs = vec![vec![0; cells + 1]; cells + 1];
    tally(&lines(side), [0, 0], 1, &mut signs);
    ByTops::from_fn(cells, |first, second| {
        if first + second > cells {
            return U256::ZERO;
        }
        let forced = (0..=first).flat_map(|one| (0..=second).map(move |other| (one, other)));
        let term = |(one, other): (usize, usize)| {
            signs[one][other] * ways.share(cells - one - other, first - one, second - other) as i128
        };
        U256::new(forced.map(term).sum::<i128>() as u128)
    })
}

struct Formula<'a> {
    ways: Ways,
    cells: usize,
    /// The most pieces of one size that a player can have on the board.
    most: usize,
    job: &'a Job,
}

impl Formula<'_> {
    /// Fills `boards` for every choice of pieces in the largest `sizes` sizes. `smaller` holds the ways
    /// to finish a board with the smaller pieces already chosen, by the tops that the larger ones make.
    fn add_sizes(&self, smaller: &ByTops, sizes: usize, boards: &mut [U256]) -> Result<()> {
        const WORTH_SHARING: usize = 4096;
        let pieces = |pair: usize| [pair / (self.most + 1), pair % (self.most + 1)];
        if sizes == 1 {
            // Every piece of the largest size is a top.
            for (pair, count) in boards.iter_mut().enumerate() {
                *count = smaller.get(pieces(pair)[0], pieces(pair)[1]);
            }
            return Ok(());
        }
        let most_tops = self.cells.min(self.most * (sizes - 1));
        let fill = |(pair, part): (usize, &mut [U256])| {
            let with_size = ByTops::from_fn(most_tops, |first, second| {
                self.add_size(smaller, pieces(pair), [first, second])
            });
            self.add_sizes(&with_size, sizes - 1, part)
        };
        let part = boards.len() / (self.most + 1).pow(2);
        if boards.len() < WORTH_SHARING {
            return boards.chunks_mut(part).enumerate().try_for_each(fill);
        }
        boards.par_chunks_mut(part).enumerate().try_for_each(fill)?;
        self.job.advance(if part < WORTH_SHARING { boards.len() as u64 } else { 0 })
    }

    /// The ways to place one size's `pieces` and all smaller ones, where larger ones make these `tops`.
    /// Each piece is a new top of its owner's, or lies under one of the larger tops.
    fn add_size(&self, smaller: &ByTops, pieces: [usize; 2], tops: [usize; 2]) -> U256 {
        let covered = tops[0] + tops[1];
        let Some(open) = self.cells.checked_sub(covered) else { return U256::ZERO };
        let mut sum = U256::ZERO;
        for first in pieces[0].saturating_sub(covered)..=pieces[0].min(open) {
            let hidden = pieces[0] - first;
            let first_ways = self.ways.choose(tops[0] + first, first) * self.ways.choose(covered, hidden);
            for second in pieces[1].saturating_sub(covered - hidden)..=pieces[1].min(open - first) {
                let second_ways = self.ways.choose(tops[1] + second, second)
                    * self.ways.choose(covered - hidden, pieces[1] - second);
                let rest = smaller.get(tops[0] + first, tops[1] + second);
                sum = sum.wrapping_add(rest.wrapping_mul(U256::new(first_ways * second_ways)));
            }
        }
        sum
    }
}
