//! Grundy sequences: the values of the variants that one option counts through, and any period seen in them.

use serde::Serialize;

/// The Grundy values of variants in which one option goes up by 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GrundySequence {
    /// The other options that change in the sweep, as they are throughout this sequence. Often none.
    pub fixed: String,
    /// The option that goes up.
    pub option: String,
    /// Its first value.
    pub first: i64,
    /// The values in order.
    pub values: Vec<u32>,
    /// A period in which the values end. It is only seen, and nothing says that it goes on.
    pub period_seen: Option<Period>,
}

/// How a sequence repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The terms in one round.
    pub length: usize,
    /// The option's value at the first term of the first round.
    pub from: i64,
}

impl GrundySequence {
    /// The sequences of two terms or more among a sweep's rows, each given by its label.
    pub(super) fn among<'a>(rows: impl Iterator<Item = (&'a str, Option<u32>)>) -> Vec<Self> {
        let term = |(label, grundy): (&'a str, Option<u32>)| {
            let (fixed, last) = label.rsplit_once(", ").unwrap_or(("", label));
            let (option, number) = last.split_once('=')?;
            Some((fixed, option, number.parse::<i64>().ok()?, grundy?))
        };
        let terms: Vec<_> = rows.filter_map(term).collect();
        let runs =
            terms.chunk_by(|one, next| (one.0, one.1, one.2.saturating_add(1)) == (next.0, next.1, next.2));
        let sequence = |run: &[(&str, &str, i64, u32)]| {
            let ((fixed, option, first, _), values) =
                (run[0], run.iter().map(|term| term.3).collect::<Vec<_>>());
            Self {
                fixed: fixed.into(),
                option: option.into(),
                first,
                period_seen: period(&values, first),
                values,
            }
        };
        runs.filter(|run| run.len() > 1).map(sequence).collect()
    }

    /// The values as they are usually published, and the period.
    pub fn text(&self) -> String {
        const WIDTH: usize = 88;
        let Self { fixed, option, first, values, period_seen } = self;
        let (with, last) = (if fixed.is_empty() { "" } else { " with " }, first + values.len() as i64 - 1);
        let mut lines =
            vec![format!("Grundy values for {option} = {first} to {last}{with}{fixed}:"), String::new()];
        for (place, value) in values.iter().enumerate() {
            let term = format!("{value}{}", if place + 1 < values.len() { ", " } else { "" });
            match lines.last_mut().filter(|line| line.len() + term.len() <= WIDTH) {
                Some(line) => line.push_str(&term),
                None => lines.push(term),
            }
        }
        lines.push(period_seen.map_or("No period is seen.".to_owned(), |Period { length, from }| {
            format!("A period of {length} is seen from {option} = {from} to {last}. That is not a proof that it goes on.")
        }));
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }
}

/// The period that foretells most terms. It must come round twice, and cover the last third of the values.
fn period(values: &[u32], first: i64) -> Option<Period> {
    /// Fewer terms than this repeat by chance.
    const FEWEST_REPEATED: usize = 8;
    let repeated = |length: usize| {
        let pairs = values.iter().rev().zip(values.iter().rev().skip(length));
        (pairs.take_while(|(one, other)| one == other).count(), length)
    };
    let is_telling = |&(repeated, length): &(usize, usize)| {
        repeated >= length.max(FEWEST_REPEATED) && 3 * (repeated + length) >= values.len()
    };
    let (repeated, length) =
        (1..=values.len() / 2).rev().map(repeated).filter(is_telling).max_by_key(|found| found.0)?;
    Some(Period { length, from: first + (values.len() - repeated - length) as i64 })
}
