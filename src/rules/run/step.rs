//! A rule's writes, as a few word operations.

use crate::rules::board::Slot;
use crate::rules::ground::Write;
use crate::rules::packing::{Packing, State};

/// Fields that move by the same distance.
#[derive(Debug, Clone, Copy)]
struct Shift {
    mask: u64,
    from_word: u8,
    to_word: u8,
    rotation: u32,
}

#[derive(Debug)]
pub(in crate::rules) struct Change<const W: usize> {
    keep: State<W>,
    /// Added, so that it both fills the cleared fields and changes counters.
    put: State<W>,
    shifts: Box<[Shift]>,
}

impl<const W: usize> Change<W> {
    pub(in crate::rules) fn new(packing: &Packing, writes: &[(Slot, Write)]) -> Self {
        let (mut keep, mut put, mut shifts) = ([!0; W], [0u64; W], Vec::<Shift>::new());
        for &(slot, write) in writes {
            let (field, word) = (packing.field(slot), usize::from(packing.field(slot).word));
            if !matches!(write, Write::Add(_)) {
                keep[word] &= !field.mask();
            }
            match write {
                Write::Put(value) => put[word] = put[word].wrapping_add(u64::from(value) << field.shift),
                Write::Add(change) => put[word] = put[word].wrapping_add((change as u64) << field.shift),
                Write::From(source) => {
                    let source = packing.field(source);
                    let way = (source.word, field.word, u32::from(64 + field.shift - source.shift) % 64);
                    match shifts
                        .iter_mut()
                        .find(|shift| (shift.from_word, shift.to_word, shift.rotation) == way)
                    {
                        Some(shift) => shift.mask |= source.mask(),
                        None => shifts.push(Shift {
                            mask: source.mask(),
                            from_word: way.0,
                            to_word: way.1,
                            rotation: way.2,
                        }),
                    }
                }
            }
        }
        Self { keep, put, shifts: shifts.into() }
    }

    #[inline(always)]
    pub(in crate::rules) fn applied(&self, state: &State<W>) -> State<W> {
        let mut after: State<W> =
            std::array::from_fn(|word| (state[word] & self.keep[word]).wrapping_add(self.put[word]));
        for shift in &self.shifts {
            let moved = state[usize::from(shift.from_word) % W] & shift.mask;
            after[usize::from(shift.to_word) % W] |= moved.rotate_left(shift.rotation);
        }
        after
    }
}
