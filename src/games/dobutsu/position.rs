//! A position as eight bytes, one for each piece.

use crate::Player;
use crate::kit::Grid;

pub(super) const GRID: Grid = Grid::new(3, 4);

/// The cell of a piece that is in a hand.
pub(super) const HAND: u32 = 12;

/// The rank at the far end for each player, as a set.
pub(super) const FAR_RANKS: [u64; 2] = [0o7000, 0o0007];

/// What a piece is. There are two of each, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Lion,
    Giraffe,
    Elephant,
    Chick,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Lion, Self::Giraffe, Self::Elephant, Self::Chick];

    /// The kind of one of the eight pieces.
    #[inline]
    pub(super) const fn of(piece: u32) -> Self {
        Self::ALL[piece as usize / 2 % 4]
    }

    /// The steps `[right, forward]` that it takes.
    pub(super) const fn steps(self, promoted: bool) -> &'static [[i8; 2]] {
        match self {
            Self::Lion => &[[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [-1, -1], [0, -1], [1, -1]],
            Self::Giraffe => &[[0, 1], [-1, 0], [1, 0], [0, -1]],
            Self::Elephant => &[[-1, 1], [1, 1], [-1, -1], [1, -1]],
            Self::Chick if promoted => &[[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [0, -1]],
            Self::Chick => &[[0, 1]],
        }
    }
}

/// Where a piece is and whose, in six bits: the owner, whether it is promoted, and four for the cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct State(pub(super) u8);

impl State {
    pub(super) const COUNT: usize = 64;

    #[inline]
    pub(super) const fn new(owner: Player, promoted: bool, cell: u32) -> Self {
        Self((owner as u8) << 5 | (promoted as u8) << 4 | cell as u8)
    }

    #[inline]
    pub(super) const fn in_hand(owner: Player) -> Self {
        Self::new(owner, false, HAND)
    }

    #[inline]
    pub(super) const fn owner(self) -> Player {
        if self.0 & 32 == 0 { Player::First } else { Player::Second }
    }

    #[inline]
    pub(super) const fn is_promoted(self) -> bool {
        self.0 & 16 != 0
    }

    #[inline]
    pub(super) const fn cell(self) -> u32 {
        self.0 as u32 & 15
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// Its image with left and right exchanged, with the players and their ends exchanged, or both.
    pub(super) fn image(self, mirrored: bool, exchanged: bool) -> Self {
        let owner = if exchanged { self.owner().opponent() } else { self.owner() };
        if self.cell() >= HAND {
            return Self::in_hand(owner);
        }
        let (file, row) = GRID.locate(self.cell());
        let cell = GRID.cell(if mirrored { 2 - file } else { file }, if exchanged { 3 - row } else { row });
        Self::new(owner, self.is_promoted(), cell)
    }
}

/// In a piece's reach, the sign that it is in hand.
const DROPS: u16 = 1 << 15;

/// For each player, kind and state: the cells that the piece attacks, if it is that player's.
static REACH: [[[u16; State::COUNT]; 4]; 2] = {
    let mut table = [[[0; State::COUNT]; 4]; 2];
    let mut entry = 0;
    while entry < 4 * State::COUNT {
        let (kind, state) = (entry / State::COUNT, State((entry % State::COUNT) as u8));
        let reach = &mut table[state.owner() as usize][kind][state.0 as usize];
        let mut steps = Kind::ALL[kind].steps(state.is_promoted());
        while let [[right, forward], rest @ ..] = steps {
            let up = if matches!(state.owner(), Player::First) { *forward } else { -*forward };
            match GRID.step(state.cell(), [*right as i32, up as i32]) {
                _ if state.cell() >= HAND => *reach = DROPS,
                Some(cell) => *reach |= 1 << cell,
                None => {}
            }
            steps = rest;
        }
        entry += 1;
    }
    table
};

/// The cells that a piece attacks. No piece slides, so the others make no difference.
#[inline]
pub(super) fn attacks(kind: Kind, state: State) -> u64 {
    (REACH[state.owner().index()][kind as usize][state.index()] & !DROPS).into()
}

/// A set of cells for each of the eight pieces, in sixteen bits each.
pub(super) type CellsByPiece = u128;

/// The same set for every piece.
#[inline]
fn for_each_piece(set: u64) -> CellsByPiece {
    let half = CellsByPiece::from(set * EACH_PAIR);
    half << 64 | half
}

const EACH_PAIR: u64 = 0x0001_0001_0001_0001;

/// The lowest bit of every byte.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The eight pieces and the player to move.
///
/// The two pieces of a kind are kept in order of their states, so equal positions have equal
/// bits, and until a lion is taken, the first player's is piece 0 and the second's piece 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) states: u64,
    pub(super) mover: Player,
}

impl Position {
    #[inline]
    pub(super) fn new(states: [State; 8], mover: Player) -> Self {
        let states = (0..8).fold(0, |all, piece| all | u64::from(states[piece].0) << (8 * piece));
        Self { states, mover }.in_order()
    }

    #[inline]
    pub(super) fn state(self, piece: u32) -> State {
        State((self.states >> (8 * piece)) as u8)
    }

    /// The kind and state of every piece.
    #[inline]
    pub(super) fn pieces(self) -> impl Iterator<Item = (Kind, State)> {
        (0..8).map(move |piece| (Kind::of(piece), self.state(piece)))
    }

    /// The position with one piece changed, which may then be out of order.
    #[inline]
    pub(super) fn with(self, piece: u32, state: State) -> Self {
        Self { states: self.states & !(0xff << (8 * piece)) | u64::from(state.0) << (8 * piece), ..self }
    }

    /// Puts all four pairs in order at once.
    #[inline]
    pub(super) fn in_order(self) -> Self {
        let (low, high) = (self.states & (0xff * EACH_PAIR), self.states >> 8 & (0xff * EACH_PAIR));
        let out_of_order = ((low | EACH_PAIR << 8) - high) >> 8 & EACH_PAIR;
        let difference = (low ^ high) & (0xff * out_of_order);
        Self { states: self.states ^ difference ^ difference << 8, ..self }
    }

    /// The pieces whose states agree with `pattern` in the bits of `mask`, as the lowest bit of each one's byte.
    #[inline]
    fn matching(self, pattern: State, mask: u8) -> u64 {
        let differing = (self.states ^ (u64::from(pattern.0) * EACH_BYTE)) & (u64::from(mask) * EACH_BYTE);
        !(differing + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
    }

    /// The position with whatever stands on a cell of the board put in the mover's hand.
    #[inline]
    pub(super) fn after_taking(self, cell: u32) -> Self {
        let taken = self.matching(State(cell as u8), 15);
        Self {
            states: self.states & !(0xff * taken) | (u64::from(State::in_hand(self.mover).0) * taken),
            ..self
        }
    }

    /// The piece on a cell of the board.
    pub(super) fn piece_at(self, cell: u32) -> Option<u32> {
        pieces_in(self.matching(State(cell as u8), 15)).next()
    }

    /// A player's pieces on the board.
    #[inline]
    pub(super) fn on_board(self, player: Player) -> impl Iterator<Item = u32> {
        let hand = State::in_hand(player);
        pieces_in(self.matching(hand, 32) & !self.matching(hand, 63))
    }

    /// One piece of each kind in a player's hand.
    #[inline]
    pub(super) fn hand(self, player: Player) -> impl Iterator<Item = u32> {
        let held = self.matching(State::in_hand(player), 63);
        pieces_in(held & !(held << 8 & 0x0100_0100_0100_0100))
    }

    /// The cells that a player holds, and those that nobody does.
    #[inline]
    pub(super) fn held_and_empty(self, player: Player) -> (u64, u64) {
        // The owner and promotion bits sort the cells into four sets of sixteen bits.
        let sets = self.pieces().fold(0u64, |sets, (_, state)| sets | 1 << state.index());
        let sets = sets | sets >> 16;
        (sets >> (32 * player.index()) & GRID.all(), !(sets | sets >> 32) & GRID.all())
    }

    /// The cell of a player's lion, while neither has been taken.
    #[inline]
    pub(super) fn lion(self, player: Player) -> u32 {
        self.state(player.index() as u32).cell()
    }

    /// A taken lion sorts after its taker's own.
    #[inline]
    pub(super) fn is_lion_taken(self) -> bool {
        self.state(1).cell() == HAND
    }

    /// Whether every piece but the lions is the mover's.
    #[inline]
    pub(super) fn mover_owns_all(self) -> bool {
        let owners = self.states >> 21 & EACH_BYTE;
        owners == self.mover.index() as u64 * (EACH_BYTE >> 16)
    }

    #[inline]
    fn reach(self, player: Player) -> CellsByPiece {
        let of = |piece: u32| REACH[player.index()][Kind::of(piece) as usize][self.state(piece).index()];
        (0..8).fold(0, |sets, piece| sets | CellsByPiece::from(of(piece)) << (16 * piece))
    }

    /// The attacks of a player's pieces on the opponent's lion.
    #[inline]
    pub(super) fn checks(self, player: Player) -> CellsByPiece {
        self.reach(player) & for_each_piece(1 << self.lion(player.opponent()))
    }

    /// Where the mover's pieces may go. Of two like pieces in hand, only the first is dropped.
    #[inline]
    pub(super) fn destinations(self) -> CellsByPiece {
        const SECOND_OF_A_KIND: CellsByPiece = 0x0001_0000_0001_0000_0001_0000_0001_0000;
        let checks = self.checks(self.mover);
        if checks != 0 {
            return checks;
        }
        let (reach, (held, empty)) = (self.reach(self.mover), self.held_and_empty(self.mover));
        let in_hand = reach >> DROPS.ilog2() & for_each_piece(1);
        let dropped = in_hand & !(in_hand << 16 & SECOND_OF_A_KIND);
        reach & for_each_piece(GRID.all() & !held) | (dropped * CellsByPiece::from(empty))
    }

    pub(super) fn image(self, mirrored: bool, exchanged: bool) -> Self {
        let states = std::array::from_fn(|piece| self.state(piece as u32).image(mirrored, exchanged));
        Self::new(states, if exchanged { self.mover.opponent() } else { self.mover })
    }
}

#[inline]
fn pieces_in(bytes: u64) -> impl Iterator<Item = u32> {
    crate::kit::cells(bytes).map(|bit| bit / 8)
}
