//! Numbers dealt out to ranks in stripes, like cards: a block-cyclic distribution.

use std::ops::Range;

use super::Ranks;

/// Which numbers are this rank's. Those are also counted from 0, in order, as *local* numbers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shares {
    stripe_bits: u32,
    own: usize,
    ranks: usize,
    /// 2^64 / `ranks`, rounded up. Multiplying by it divides, in a fraction of the time.
    reciprocal: u64,
}

impl Shares {
    /// `stripe` is a power of two.
    pub(crate) fn new(stripe: usize, ranks: &Ranks) -> Self {
        let reciprocal = (u64::MAX / ranks.count as u64).wrapping_add(1);
        Self { stripe_bits: stripe.ilog2(), own: ranks.own, ranks: ranks.count, reciprocal }
    }

    /// How many times several ranks have all been dealt a stripe before this number's.
    /// It is exact while the stripes times the ranks are under 2^64.
    #[inline]
    fn deals_before(self, number: usize) -> usize {
        (((number >> self.stripe_bits) as u128 * u128::from(self.reciprocal)) >> 64) as usize
    }

    pub(crate) fn stripe(self) -> usize {
        1 << self.stripe_bits
    }

    #[inline]
    pub(crate) fn owner(self, number: usize) -> usize {
        if self.ranks == 1 {
            0
        } else {
            (number >> self.stripe_bits) - self.deals_before(number) * self.ranks
        }
    }

    #[inline]
    pub(crate) fn is_own(self, number: usize) -> bool {
        self.owner(number) == self.own
    }

    /// What a number is called on the rank that owns it.
    #[inline]
    pub(crate) fn local(self, number: usize) -> usize {
        if self.ranks == 1 {
            return number;
        }
        self.deals_before(number) << self.stripe_bits | number & (self.stripe() - 1)
    }

    #[inline]
    pub(crate) fn global(self, local: usize) -> usize {
        ((local >> self.stripe_bits) * self.ranks + self.own) << self.stripe_bits
            | local & (self.stripe() - 1)
    }

    /// The local numbers of those in the range that are this rank's.
    pub(crate) fn locals(self, numbers: Range<usize>) -> Range<usize> {
        let below = |number: usize| {
            let round = self.stripe() * self.ranks;
            number / round * self.stripe()
                + (number % round).saturating_sub(self.own * self.stripe()).min(self.stripe())
        };
        below(numbers.start)..below(numbers.end)
    }

    /// The numbers in the range that are this rank's, a stripe at a time.
    pub(crate) fn stripes(self, numbers: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        (numbers.start >> self.stripe_bits << self.stripe_bits..numbers.end)
            .step_by(self.stripe())
            .filter(move |&first| self.is_own(first))
            .map(move |first| first.max(numbers.start)..numbers.end.min(first + self.stripe()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn local_numbers_count_the_own_ones_in_order() {
        for (own, ranks) in [(0, 1), (1, 2), (0, 3), (2, 3), (5, 7)] {
            let shares = Shares::new(4, &Ranks { own, count: ranks, transport: None });
            assert!((1 << 50..(1 << 50) + 99).all(|number| shares.owner(number) == number / 4 % ranks));
            let owned: Vec<usize> = (5..43).filter(|&number| shares.is_own(number)).collect();
            assert_eq!(shares.stripes(5..43).flatten().collect::<Vec<_>>(), owned);
            assert_eq!(shares.locals(5..43).map(|local| shares.global(local)).collect::<Vec<_>>(), owned);
            assert!(owned.iter().all(|&number| shares.global(shares.local(number)) == number));
        }
    }
}
