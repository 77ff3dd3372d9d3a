//! The loops over rows of bytes, for each set of vector instructions. All give the same bytes.
//!
//! A row is a whole number of [`LANES`], and its mask has a word for each.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod shuffles;

pub(crate) use shuffles::Shuffles;

/// The bytes of the widest vector.
pub(crate) const LANES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// The loops for instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernels(Instructions);

macro_rules! dispatch {
    ($kernels:ident.$name:ident($($argument:expr),*)) => {
        match $kernels.0 {
            Instructions::Portable => portable::$name($($argument),*),
            // SAFETY: `Kernels` are made only for instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::$name($($argument),*) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::$name($($argument),*) },
        }
    };
}

impl Kernels {
    /// From the narrowest to the widest.
    fn available() -> Vec<Self> {
        let wider: [Option<Instructions>; _] = [
            #[cfg(target_arch = "x86_64")]
            avx2::is_there().then_some(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            (avx2::is_there() && avx512::is_there()).then_some(Instructions::Avx512),
        ];
        [Instructions::Portable].into_iter().chain(wider.into_iter().flatten()).map(Self).collect()
    }

    /// The widest that the environment allows.
    pub(crate) fn chosen() -> Self {
        let is_set = |name| std::env::var_os(name).is_some();
        let widest =
            if is_set("RETROGRADE_PORTABLE") { 0 } else { 2 - usize::from(is_set("RETROGRADE_AVX2")) };
        let available = Self::available();
        available[widest.min(available.len() - 1)]
    }

    /// The shuffles that bring each pair's second place in a source, which is `source_length` bytes long, to its first in a row.
    pub(crate) fn shuffles(self, pairs: &[[u32; 2]], source_length: usize) -> Shuffles {
        let window = match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => 64,
            _ => 16,
        };
        Shuffles::new(window, pairs, source_length)
    }

    /// Raises each byte to the source's, XOR `flip`.
    #[inline]
    pub(crate) fn raise(self, row: &mut [u8], source: &[u8], flip: u8) {
        dispatch!(self.raise(row, source, flip));
    }

    /// Raises some bytes to those of the source that the shuffles bring them, XOR `flip`.
    #[inline]
    pub(crate) fn raise_shuffled(self, row: &mut [u8], source: &[u8], flip: u8, shuffles: &Shuffles) {
        dispatch!(self.raise_shuffled(row, source, flip, shuffles));
    }

    /// Raises the bytes under a mask to `worth`.
    #[inline]
    pub(crate) fn raise_to(self, row: &mut [u8], mask: &[u64], worth: u8) {
        dispatch!(self.paint(row, mask, worth, u8::MAX));
    }

    /// Sets the bytes under a mask.
    #[inline]
    pub(crate) fn set(self, row: &mut [u8], mask: &[u64], worth: u8) {
        dispatch!(self.paint(row, mask, worth, 0));
    }

    /// Runs plain loops, compiled for these instructions as far as they are inlined into `work`.
    #[inline]
    pub(crate) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self.vectorised(work))
    }

    /// Replaces each byte by what `revised` makes of it and its counterpart, and says whether the rows then differ.
    #[inline]
    pub(crate) fn revise(self, row: &mut [u8], before: &[u8], revised: impl Fn(u8, u8) -> u8) -> bool {
        self.vectorised(
            #[inline(always)]
            || {
                // Whole vectors leave no bytes over for a scalar loop, which would take most of a short row's time.
                let mut differences = [0; LANES];
                for (own, before) in
                    row.as_chunks_mut::<LANES>().0.iter_mut().zip(before.as_chunks::<LANES>().0)
                {
                    for lane in 0..LANES {
                        own[lane] = revised(own[lane], before[lane]);
                        differences[lane] |= own[lane] ^ before[lane];
                    }
                }
                differences != [0; LANES]
            },
        )
    }

    /// Finds the bytes that have a value.
    #[inline]
    pub(crate) fn find(self, row: &[u8], value: u8, mask: &mut [u64]) {
        dispatch!(self.find(row, value, mask));
    }

    /// Copies the bytes under a mask to the start of `packed`, which is as long as the row, and counts them.
    #[inline]
    pub(crate) fn squeeze(self, row: &[u8], mask: &[u64], packed: &mut [u8]) -> usize {
        dispatch!(self.squeeze(row, mask, packed))
    }

    /// Undoes [`Kernels::squeeze`] into a row of zeros.
    #[inline]
    pub(crate) fn spread(self, packed: &[u8], mask: &[u64], row: &mut [u8]) -> usize {
        dispatch!(self.spread(packed, mask, row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_instructions_do_what_plain_loops_do() {
        let mut random = fastrand::Rng::with_seed(5);
        for (kernels, words) in Kernels::available().into_iter().flat_map(|one| (1..9).map(move |n| (one, n)))
        {
            let length = words * LANES;
            let [row, source] = [(); 2].map(|()| (0..length).map(|_| random.u8(..255)).collect::<Vec<_>>());
            let mask: Vec<u64> = (0..words).map(|word| [random.u64(..), 0, u64::MAX][word % 3]).collect();
            let is_in = |place: usize| mask[place / 64] >> (place % 64) & 1 == 1;
            let check = |change: &dyn Fn(&mut [u8]), expected: &dyn Fn(usize) -> u8| {
                let mut changed = row.clone();
                change(&mut changed);
                assert_eq!(changed, (0..length).map(expected).collect::<Vec<_>>(), "{kernels:?}");
            };
            check(&|row| kernels.raise(row, &source, 255), &|at| row[at].max(!source[at]));
            check(&|row| kernels.set(row, &mask, 9), &|at| if is_in(at) { 9 } else { row[at] });
            check(&|row| kernels.raise_to(row, &mask, 99), &|at| row[at].max(99 * u8::from(is_in(at))));
            let mut found = vec![0; words];
            kernels.find(&row, row[7], &mut found);
            assert!(crate::rows::gates::ones(&found).eq((0..length).filter(|&at| row[at] == row[7])));

            let mut place = || random.u32(..length as u32);
            let pairs: Vec<[u32; 2]> = (0..length).map(|_| [place(), place()]).collect();
            let shuffles = kernels.shuffles(&pairs, length);
            check(&|row| kernels.raise_shuffled(row, &source, 255, &shuffles), &|at| {
                let brought = pairs.iter().filter(|pair| pair[0] as usize == at);
                brought.map(|pair| !source[pair[1] as usize]).fold(row[at], u8::max)
            });

            let (mut packed, mut back) = (vec![0; length], vec![0; length]);
            let count = kernels.squeeze(&row, &mask, &mut packed);
            assert!((0..length).filter(|&at| is_in(at)).map(|at| &row[at]).eq(&packed[..count]));
            assert_eq!(kernels.spread(&packed, &mask, &mut back), count);
            assert!((0..length).all(|at| back[at] == if is_in(at) { row[at] } else { 0 }), "{kernels:?}");
        }
    }
}
