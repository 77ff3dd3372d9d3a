//! A position: one layer of cells for each size and player, and the player to move.

use crate::game::{Key, Player};

/// The integer in which a board keeps a set of cells. Small boards copy faster in a small one.
pub(super) trait Cells: Copy + Default + Eq + Into<u64> + Send + Sync + 'static {
    fn narrow(cells: u64) -> Self;
}

impl Cells for u16 {
    #[inline]
    fn narrow(cells: u64) -> Self {
        cells as u16
    }
}

impl Cells for u64 {
    #[inline]
    fn narrow(cells: u64) -> Self {
        cells
    }
}

/// A position with room for `SIZES` sizes. Inside this module sizes count from 0, the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Board<C, const SIZES: usize> {
    /// By player, then size.
    pub(super) pieces: [[C; SIZES]; 2],
    pub(super) to_move: Player,
}

/// A board with room for any variant.
pub(super) type WideBoard = Board<u64, { super::geometry::MOST_SIZES }>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    /// A piece comes from the reserve.
    Enter { size: u8, to: u8 },
    /// A piece on the board goes to another cell.
    Shift { size: u8, from: u8, to: u8 },
    /// A piece is lifted off a line of the opponent's, under `uncover=instant`.
    Lift { size: u8, from: u8 },
}

impl<C: Cells, const SIZES: usize> Board<C, SIZES> {
    pub(super) fn empty() -> Self {
        Self { pieces: [[C::default(); SIZES]; 2], to_move: Player::First }
    }

    /// The cells that hold a piece of this player and size, covered or not.
    #[inline]
    pub(super) fn layer(&self, player: Player, size: usize) -> u64 {
        self.pieces[player.index()][size].into()
    }

    #[inline]
    pub(super) fn set_layer(&mut self, player: Player, size: usize, cells: u64) {
        self.pieces[player.index()][size] = C::narrow(cells);
    }

    /// The board with a piece of this player and size put on, or taken off, each of the cells.
    #[inline]
    pub(super) fn toggled(mut self, player: Player, size: usize, cells: u64) -> Self {
        self.set_layer(player, size, self.layer(player, size) ^ cells);
        self
    }

    #[inline]
    pub(super) fn count(&self, player: Player, size: usize) -> usize {
        self.layer(player, size).count_ones() as usize
    }

    /// The cells that hold a piece of this size, of either player.
    #[inline]
    pub(super) fn occupied(&self, size: usize) -> u64 {
        self.layer(Player::First, size) | self.layer(Player::Second, size)
    }

    /// The cells that hold a piece of this player's, covered or not.
    #[inline]
    pub(super) fn cells_of(&self, player: Player) -> u64 {
        (0..SIZES).fold(0, |cells, size| cells | self.layer(player, size))
    }

    /// For each player, the cells whose top piece is theirs.
    #[inline]
    pub(super) fn tops(&self) -> [u64; 2] {
        (0..SIZES).fold([0, 0], |[first, second], size| {
            let (over_first, over_second) =
                (self.layer(Player::First, size), self.layer(Player::Second, size));
            [first & !over_second | over_first, second & !over_first | over_second]
        })
    }

    /// The owner and size of each piece on a cell, from the bottom up.
    pub(super) fn stack(&self, cell: usize) -> impl DoubleEndedIterator<Item = (Player, usize)> {
        let places = (0..SIZES).flat_map(|size| Player::BOTH.map(|player| (player, size)));
        places.filter(move |&(player, size)| self.layer(player, size) >> cell & 1 == 1)
    }

    /// The position with every layer changed in the same way.
    pub(super) fn mapped(&self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            pieces: self.pieces.map(|layers| layers.map(|cells| C::narrow(change(cells.into())))),
            ..*self
        }
    }

    /// The same position in a board of another width, which must have room for it.
    pub(super) fn resized<D: Cells, const OTHER: usize>(&self) -> Board<D, OTHER> {
        let resize = |layers: [C; SIZES]| {
            std::array::from_fn(|size| D::narrow(layers.get(size).map_or(0, |&cells| cells.into())))
        };
        Board { pieces: self.pieces.map(resize), to_move: self.to_move }
    }

    /// The position with the players exchanged.
    #[inline]
    pub(super) fn exchanged(&self) -> Self {
        Self { pieces: [self.pieces[1], self.pieces[0]], to_move: self.to_move.opponent() }
    }
}

/// A board that packs into a key.
pub(super) trait Packed {
    type Key: Key;

    fn pack(&self) -> Self::Key;
    fn unpack(key: &Self::Key) -> Self;
}

/// The sixteen bits of each layer, the largest size highest. That fills all 128 bits, so the second
/// player's turn is shown by inverting them: a place that no piece takes then seems to hold two.
/// It needs a variant in which the pieces cannot fill all 64 places.
impl Packed for Board<u16, 4> {
    type Key = u128;

    #[inline]
    fn pack(&self) -> u128 {
        let both = |size: usize| u128::from(self.pieces[0][size]) << 16 | u128::from(self.pieces[1][size]);
        let layers = (0..4).fold(0, |key, size| key | both(size) << (32 * size));
        if self.to_move == Player::First { layers } else { !layers }
    }

    #[inline]
    fn unpack(key: &u128) -> Self {
        const SECOND_PLAYERS_BITS: u128 = 0xffff_0000_ffff_0000_ffff_0000_ffff;
        let inverted = key >> 16 & key & SECOND_PLAYERS_BITS != 0;
        let (layers, to_move) = if inverted { (!key, Player::Second) } else { (*key, Player::First) };
        Self {
            pieces: [16, 0].map(|shift| std::array::from_fn(|size| (layers >> (32 * size + shift)) as u16)),
            to_move,
        }
    }
}

/// The player to move, then two bytes a piece: its layer and its cell.
impl<const SIZES: usize> Packed for Board<u64, SIZES> {
    type Key = Vec<u8>;

    fn pack(&self) -> Vec<u8> {
        let layers = self.pieces.as_flattened().iter().enumerate();
        let pieces = layers.flat_map(|(layer, &cells)| {
            super::geometry::bits(cells).flat_map(move |cell| [layer as u8, cell as u8])
        });
        std::iter::once(self.to_move as u8).chain(pieces).collect()
    }

    fn unpack(key: &Vec<u8>) -> Self {
        let (&mover, pieces) = key.split_first().unwrap_or((&0, &[]));
        let mut board = Self { to_move: Player::after(mover.into()), ..Self::empty() };
        for &[layer, cell] in pieces.as_chunks().0 {
            board.pieces.as_flattened_mut()[usize::from(layer) % (2 * SIZES)] |= 1 << (cell % 64);
        }
        board
    }
}
