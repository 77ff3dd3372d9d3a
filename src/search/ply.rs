//! What alpha-beta keeps for each distance from the root: its move list, killer moves and principal variation.

const KILLERS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    pub(super) chosen: M,
    pub(super) place: u32,
    pub(super) promise: i32,
    /// Its turn in the order, from 1, which it keeps if it is put off.
    pub(super) tried: u32,
}

pub(super) struct Ply<M> {
    pub(super) candidates: Vec<Candidate<M>>,
    /// The moves that last refuted a position at this distance.
    pub(super) killers: [Option<M>; KILLERS],
    pub(super) line: Vec<u32>,
}

impl<M: Copy + PartialEq> Ply<M> {
    pub(super) fn new() -> Self {
        Self { candidates: Vec::new(), killers: [None; KILLERS], line: Vec::new() }
    }

    #[inline]
    pub(super) fn remember_killer(&mut self, chosen: M) {
        if self.killers[0] != Some(chosen) {
            self.killers.rotate_right(1);
            self.killers[0] = Some(chosen);
        }
    }

    #[inline]
    pub(super) fn put_killers_first(&mut self) {
        let mut front = 0;
        for killer in self.killers.iter().flatten() {
            if let Some(offset) = self.candidates[front..].iter().position(|each| each.chosen == *killer) {
                self.candidates.swap(front, front + offset);
                front += 1;
            }
        }
    }
}
