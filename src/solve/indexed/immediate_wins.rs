//! Which numbers are won in one move, in two bits each, copied to every rank.
//!
//! Most moves lead to such a position. With this copy, no other rank need be asked about them.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::numbering::{NOT_LIVE, WON_AT_ONCE};
use crate::error::Result;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::memory::{filled_for_random_reads, prefetch};
use crate::runtime::parallel;
use crate::runtime::ranks::Ranks;
use crate::solve::states::{State, States};

const IN_A_WORD: usize = 32;
/// By a number's two bits: not known, won at once, and open when its tier was begun.
const STATES: [u16; 4] = [NOT_LIVE as u16, WON_AT_ONCE as u16, 0, NOT_LIVE as u16];

pub(super) struct ImmediateWins(Vec<AtomicU64>);

impl ImmediateWins {
    /// `None` unless there are other ranks, and it takes neither more than `spare` nor more than a rank's states.
    pub(super) fn new(numbers: usize, ranks: &Ranks, spare: u64) -> Option<Self> {
        let is_worthwhile = (2..=8).contains(&ranks.count) && numbers as u64 / 4 <= spare;
        is_worthwhile.then(|| Self(filled_for_random_reads(numbers.div_ceil(IN_A_WORD), AtomicU64::default)))
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    /// Takes in every rank's states, before any but the immediate ones are settled. Collective.
    pub(super) fn learn(&self, states: &States<AtomicU16>, ranks: &Ranks) -> Result<()> {
        const ROUND: usize = 1 << 21;
        for first in states.numbers.clone().step_by(ROUND) {
            let stripes: Vec<_> =
                states.shares.stripes(first..states.numbers.end.min(first + ROUND)).collect();
            // A piece is the place of its first word, and then the words.
            let mail = parallel::map(stripes.len(), 1, &|task| {
                let stripe = &stripes[task.start];
                let (first, mut piece) = (stripe.start / IN_A_WORD, Vec::new());
                put_word(&mut piece, first as u64);
                for word in (first * IN_A_WORD..stripe.end).step_by(IN_A_WORD) {
                    let numbers = word.max(stripe.start)..stripe.end.min(word + IN_A_WORD);
                    let bits = states.of_run(numbers.clone()).iter().rev().fold(0, |bits, state| {
                        bits << 2 | u64::from(state.get() == 0) << 1 | u64::from(state.get() == WON_AT_ONCE)
                    });
                    put_word(&mut piece, bits << (2 * (numbers.start - word)));
                }
                Ok(vec![piece; ranks.count])
            })?;
            for piece in ranks.deliver(mail)? {
                let mut words = words(&piece);
                let known = self.0.iter().skip(words.next().unwrap_or(0) as usize);
                known.zip(words).for_each(|(known, word)| known.store(known.load(Relaxed) | word, Relaxed));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn prefetch(&self, number: usize) {
        prefetch(&self.0, number / IN_A_WORD);
    }

    /// A number's state when its tier was begun, or `NOT_LIVE` if that is not known.
    #[inline]
    pub(super) fn state(&self, number: usize) -> u16 {
        let word = self.0.get(number / IN_A_WORD).map_or(0, |word| word.load(Relaxed));
        STATES[(word >> (2 * (number % IN_A_WORD)) & 3) as usize]
    }
}
