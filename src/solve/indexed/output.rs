//! From a solved tier's values to the table's blocks.

use std::ops::Range;

use crate::error::Result;
use crate::game::Value;
use crate::runtime::bytes::{put_word, words};
use crate::runtime::parallel;
use crate::solve::workspace::Workspace;
use crate::table::{Code, DENSE_BLOCK, DenseBlock};

/// Numbers whose values are asked for at once.
const PART: u64 = 16 * DENSE_BLOCK as u64;

/// Visits this rank's values among some numbers, as [`WholeSets::values`](crate::game::WholeSets::values) does.
pub(super) type Values<'a> = dyn Fn(Range<u64>, &mut dyn FnMut(usize, Value)) + Sync + 'a;

/// Writes some numbers of the tier in hand, from the start of a block. Those already written are skipped.
/// The parts are dealt out to the ranks, which send each other the values that they lack. Collective.
pub(super) fn write(numbers: Range<u64>, values: &Values, work: &Workspace) -> Result<()> {
    let ranks = work.ranks;
    let start = numbers.start.max((work.table().open_blocks() * DENSE_BLOCK) as u64);
    let parts_a_rank = if ranks.is_alone() { 256 } else { (work.room / (64 * PART)).clamp(1, 16) };
    let length = PART * parts_a_rank * ranks.count as u64;
    for round in
        (start..numbers.end).step_by(length as usize).map(|first| first..numbers.end.min(first + length))
    {
        let parts = (round.end - round.start).div_ceil(PART) as usize;
        let numbers_of = |part: usize| {
            round.start + part as u64 * PART..round.end.min(round.start + (part as u64 + 1) * PART)
        };
        let (own, others): (Vec<usize>, Vec<usize>) =
            (0..parts).partition(|part| part % ranks.count == ranks.own);
        // A piece is its part's number, and then each value's place and code.
        let mail = parallel::map(others.len(), 1, &|task| {
            let (part, mut mail) = (others[task.start], ranks.empty_mail());
            let piece = &mut mail[part % ranks.count];
            put_word(piece, part as u64);
            values(numbers_of(part), &mut |place, value| {
                put_word(piece, (place as u64) << 32 | u64::from(Code::of(value).0))
            });
            Ok(mail)
        })?;
        let pieces = ranks.deliver(mail)?;
        let packed = parallel::map(own.len(), 1, &|task| {
            let (part, numbers) = (own[task.start], numbers_of(own[task.start]));
            let block_at = |first: u64| DenseBlock::new(DENSE_BLOCK.min((numbers.end - first) as usize));
            let mut blocks: Vec<DenseBlock> = numbers.clone().step_by(DENSE_BLOCK).map(block_at).collect();
            let mut set = |place: usize, code| blocks[place / DENSE_BLOCK].set(place % DENSE_BLOCK, code);
            values(numbers.clone(), &mut |place, value| set(place, Code::of(value)));
            for piece in pieces.iter().filter(|piece| words(piece).next() == Some(part as u64)) {
                words(piece).skip(1).for_each(|word| set((word >> 32) as usize, Code(word as u32)));
            }
            work.job.check()?;
            let numbered = (numbers.start as usize / DENSE_BLOCK..).zip(&blocks);
            numbered.map(|(number, block)| Ok((number, block.pack()?))).collect::<Result<Vec<_>>>()
        })?;
        let blocks = (round.end - round.start).div_ceil(DENSE_BLOCK as u64) as usize;
        work.table().add_blocks(blocks, packed.into_iter().flatten().collect())?;
    }
    Ok(())
}
