//! A fixed way of bringing bytes from one row to another, as a list of vector shuffles.

/// A lane of a control that brings nothing.
pub(super) const UNUSED: u8 = 0x80;

pub(crate) struct Shuffles {
    window: usize,
    /// Where each shuffle's window begins in the row, and in the source.
    starts: Vec<[u32; 2]>,
    /// For each lane of each shuffle, the byte of the source's window that it takes.
    controls: Vec<u8>,
    /// The lengths of a row and a source that hold every window.
    reach: [usize; 2],
}

impl Shuffles {
    /// Each pair is a place in the row and a place in the source, which is `source_length` bytes long.
    pub(super) fn new(window: usize, pairs: &[[u32; 2]], source_length: usize) -> Self {
        let mut sorted: Vec<u64> = (pairs.iter())
            .map(|&[to, from]| {
                (u64::from(to) / window as u64) << 40 | u64::from(from) << 8 | (u64::from(to) % window as u64)
            })
            .collect();
        sorted.sort();
        // Each shuffle begins at the first byte still to be brought, and brings all that it can.
        let (mut found, mut controls) = (Vec::new(), Vec::new());
        for chunk in sorted.chunk_by_mut(|one, other| one >> 40 == other >> 40) {
            let (target, mut left, mut turn) = ((chunk[0] >> 40) as usize * window, chunk, 0);
            let from = |pair: u64| (pair >> 8) as u32 as usize;
            while let Some(&first) = left.first() {
                let start = from(first).min(source_length - window);
                found.push((turn, [target as u32, start as u32], controls.len()));
                controls.resize(controls.len() + window, UNUSED);
                let control = controls.rchunks_mut(window).next().unwrap_or_default();
                let within = left.iter().take_while(|&&pair| from(pair) < start + window).count();
                let mut kept = within;
                for place in (0..within).rev() {
                    let (pair, lane) = (left[place], &mut control[left[place] as u8 as usize]);
                    if *lane == UNUSED {
                        *lane = (from(pair) - start) as u8;
                    } else {
                        kept -= 1;
                        left[kept] = pair;
                    }
                }
                (left, turn) = (&mut left[kept..], turn + 1);
            }
        }
        // The windows of the row take turns, so that no shuffle waits for the store of the one before.
        found.sort_by_key(|&(turn, ..)| turn);
        let starts: Vec<[u32; 2]> = found.iter().map(|&(_, starts, _)| starts).collect();
        let mut in_turn = Vec::with_capacity(controls.len());
        found.iter().for_each(|&(.., place)| in_turn.extend_from_slice(&controls[place..place + window]));
        let reach =
            [0, 1].map(|side| starts.iter().map(|one| one[side] as usize + window).max().unwrap_or(0));
        Self { window, starts, controls: in_turn, reach }
    }

    /// Visits each shuffle's window of the row, its window of the source, and its control.
    #[inline(always)]
    pub(super) fn each<const WINDOW: usize>(
        &self,
        row: &mut [u8],
        source: &[u8],
        mut visit: impl FnMut(&mut [u8; WINDOW], &[u8; WINDOW], &[u8; WINDOW]),
    ) {
        assert!(self.window == WINDOW && row.len() >= self.reach[0] && source.len() >= self.reach[1]);
        for (&[to, from], control) in self.starts.iter().zip(self.controls.as_chunks().0) {
            // SAFETY: every window ends within `reach`, which both slices were just seen to hold.
            let (own, brought) = unsafe {
                (&mut *row.as_mut_ptr().add(to as usize).cast(), &*source.as_ptr().add(from as usize).cast())
            };
            visit(own, brought, control);
        }
    }
}
