//! The dense index: a perfect hash of positions, seen from the mover's side and folded by the board's symmetries.
//!
//! Within one of the [`Shelves`], rows count in mixed radix, the largest size first and only its states
//! that are the least of their images. Where symmetric positions would still have several numbers,
//! the least is theirs and the others are gaps.

use std::sync::Arc;

use super::board::{Board, Cells};
use super::geometry::Geometry;
use super::layer::{Layer, State};
use super::rules::{Reserve, Rules};
use super::shelves::{MOST_UPPER_LAYERS, Shelves, folding};
use crate::game::Player;

/// The states of the upper layers, the largest size first.
pub(super) type Upper = [State; MOST_UPPER_LAYERS];

/// Where a state is among those with its piece counts.
#[derive(Clone, Copy)]
struct Place {
    class: u32,
    /// In each of the class's two lists.
    within: [u32; 2],
}

#[derive(Clone)]
pub(super) struct Index {
    pub(super) rules: Rules,
    pub(super) shelves: Arc<Shelves>,
    pub(super) layer: Arc<Layer>,
    /// By count class: its least states, and all its states. These and the places serve only upper layers.
    lists: Arc<[[Vec<State>; 2]]>,
    places: Arc<[Place]>,
}

impl Index {
    pub(super) fn new(shelves: Arc<Shelves>, geometry: &Geometry) -> Self {
        let (rules, layer) = (shelves.rules, Layer::new(&shelves.states, geometry));
        let (mut lists, mut places) = (Vec::new(), Vec::new());
        for (class, counted) in (0..).zip(&shelves.states.classes).filter(|_| rules.sizes > 1) {
            let [mut least, mut all] = counted.sizes.map(|size| Vec::with_capacity(size as usize));
            for state in (places.len() as State..).take(counted.sizes[1] as usize) {
                places.push(Place { class, within: [least.len() as u32, all.len() as u32] });
                least.extend((layer.least_turns[state as usize] & 1 == 1).then_some(state));
                all.push(state);
            }
            lists.push([least, all]);
        }
        Self { rules, shelves, layer: layer.into(), lists: lists.into(), places: places.into() }
    }

    /// The memory that the index of these shelves takes.
    pub(super) fn bytes(shelves: &Shelves) -> u64 {
        let listed = if shelves.rules.sizes > 1 { shelves.states.len() } else { 0 };
        shelves.states.layer_bytes() + ((size_of::<Place>() + 5) * listed) as u64
    }

    /// The index of the same pieces, were any free to enter.
    pub(super) fn with_free_reserve(&self) -> Self {
        let rules = Rules { reserve: Reserve::Free, ..self.rules };
        Self { rules, shelves: Shelves::new(rules, self.shelves.states.clone()).into(), ..self.clone() }
    }

    #[inline]
    pub(super) fn upper_layers(&self) -> usize {
        self.rules.sizes - 1
    }

    /// The row of the least image of some upper layers, and the symmetries that give that image.
    #[inline(always)]
    pub(super) fn row(&self, upper: &Upper) -> (u64, u8) {
        let (mut turns, mut code, mut offset) = (u8::MAX, 0, 0);
        for (depth, &state) in upper[..self.upper_layers()].iter().enumerate() {
            let image;
            (turns, image) = match self.layer.least_turns[state as usize] {
                known if depth == 0 => (known, self.layer.turned(state, known.trailing_zeros() as usize)),
                _ => self.layer.least_image(state, turns),
            };
            let Place { class, within } = self.places[image as usize];
            code = code * self.lists.len() + class as usize;
            offset = offset * self.lists[class as usize][folding(depth)].len() as u64
                + u64::from(within[folding(depth)]);
        }
        (self.shelves.first_rows[code] + offset, turns)
    }

    /// The upper layers that a row stands for, even if it is a gap.
    #[inline(always)]
    pub(super) fn layers_of(&self, row: u64) -> Upper {
        let (first, classes) = self.shelves.of_row(row);
        let (mut offset, mut upper) = (row - first, Upper::default());
        for (depth, &class) in classes.iter().enumerate().rev() {
            let states = &self.lists[usize::from(class)][folding(depth)];
            upper[depth] = states[(offset % states.len() as u64) as usize];
            offset /= states.len() as u64;
        }
        upper
    }

    /// The upper layers of a row and the symmetries that leave them as they are, unless the row is a gap.
    #[inline]
    pub(super) fn upper(&self, row: u64) -> Option<(Upper, u8)> {
        let upper = self.layers_of(row);
        let (least, turns) = self.row(&upper);
        (least == row).then_some((upper, turns))
    }

    /// The least image of a state of the smallest layer under some symmetries.
    #[inline]
    pub(super) fn least_small(&self, small: State, turns: u8) -> State {
        if turns == 1 { small } else { self.layer.least_image(small, turns).1 }
    }

    /// The upper layers and the smallest layer of a position, from the mover's side.
    #[inline]
    pub(super) fn states<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> (Upper, State) {
        let state = |size| {
            self.layer.state([board.layer(board.to_move, size), board.layer(board.to_move.opponent(), size)])
        };
        let mut upper = Upper::default();
        for (depth, slot) in upper[..self.upper_layers()].iter_mut().enumerate() {
            *slot = state(self.upper_layers() - depth);
        }
        (upper, state(0))
    }

    #[inline]
    pub(super) fn number<C: Cells, const SIZES: usize>(&self, board: &Board<C, SIZES>) -> u64 {
        let (upper, small) = self.states(board);
        let (row, turns) = self.row(&upper);
        row * self.layer.len() as u64 + u64::from(self.least_small(small, turns))
    }

    #[inline]
    pub(super) fn numbered<C: Cells, const SIZES: usize>(&self, number: u64) -> Option<Board<C, SIZES>> {
        let small = (number % self.layer.len() as u64) as State;
        let (upper, turns) = self.upper(number / self.layer.len() as u64)?;
        let fits =
            |&above: &State| self.rules.may_lie_under(self.layer.counts(small), self.layer.counts(above));
        if self.least_small(small, turns) != small || !upper[..self.upper_layers()].last().is_none_or(fits) {
            return None;
        }
        Some(self.board(&upper, small))
    }

    /// The position that has these layers, with the first player to move.
    #[inline]
    pub(super) fn board<C: Cells, const SIZES: usize>(&self, upper: &Upper, small: State) -> Board<C, SIZES> {
        let upper = &upper[..self.upper_layers()];
        let mut board = Board::empty();
        for (size, &state) in std::iter::once(&small).chain(upper.iter().rev()).enumerate() {
            let [mine, theirs] = self.layer.cells(state);
            board.set_layer(Player::First, size, mine);
            board.set_layer(Player::Second, size, theirs);
        }
        board
    }
}
