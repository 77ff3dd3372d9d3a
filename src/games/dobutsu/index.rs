//! The dense numbering of positions.
//!
//! A position is seen from the mover's side, and mirrored so that the lions' cells are least.
//! Its number is then made of three parts, each among the cells that those before it leave free:
//! the lions, the giraffes and elephants together, and the chicks. Where both lions stand on the
//! middle file, the lesser number of the two mirror images is taken and the other is a gap.
//!
//! The second tier holds the lions' placements that decide the game at once: side by side, or
//! with the opponent's on the mover's back rank.

use super::position::{GRID, HAND, Kind, Position, State, attacks};
use super::rules::is_far;
use crate::Player;
use crate::kit::ranking::{Ranking, Runs};

/// A piece's state among the cells left free, as `4 * place + 2 * owner + promoted`.
/// Place 0 is the hand, and the free cells are 1 onward.
type Slot = u8;

const FREE_CELLS: u8 = 10;
const SLOTS: usize = 64;

/// The ways to place two like pieces, ordered so that those on fewer cells come first.
struct Pairs {
    list: Vec<[Slot; 2]>,
    numbers: [[u16; SLOTS]; SLOTS],
}

impl Pairs {
    fn new(may_promote: bool) -> Self {
        let exists = |slot: &Slot| slot & 1 == 0 || may_promote && *slot >= 4;
        let mut pairs = Self { list: Vec::new(), numbers: [[0; SLOTS]; SLOTS] };
        for high in (0..4 * (FREE_CELLS + 1)).filter(exists) {
            for low in (0..=high).filter(exists).filter(|low| cell_bit(*low) & cell_bit(high) == 0) {
                let number = pairs.list.len() as u16;
                pairs.numbers[usize::from(low)][usize::from(high)] = number;
                pairs.numbers[usize::from(high)][usize::from(low)] = number;
                pairs.list.push([low, high]);
            }
        }
        pairs
    }

    #[inline]
    fn number(&self, one: Slot, other: Slot) -> usize {
        self.numbers[usize::from(one) % SLOTS][usize::from(other) % SLOTS].into()
    }

    /// The number of one pair with another, which may collide.
    #[inline]
    fn number_with(&self, [a, b, c, d]: [Slot; 4]) -> usize {
        self.number(a, b) * self.list.len() + self.number(c, d)
    }
}

/// A slot's place as a set, which is empty for the hand.
fn cell_bit(slot: Slot) -> u32 {
    1 << (slot / 4 % 16) & !1
}

/// One placement of the giraffes and elephants.
struct Middle {
    slots: [Slot; 4],
    /// The place of each of the chicks' places, which skip the cells taken.
    chick_places: [u8; 12],
}

/// How to number the positions that have one player to move and the lions on given cells.
#[derive(Clone)]
struct View {
    first_number: u64,
    slots: [Slot; State::COUNT],
    /// Those of the mirror image, where it has the lions on the same cells.
    mirrored_slots: Option<[Slot; State::COUNT]>,
}

/// One placement of the lions, with the first player to move.
struct Lions {
    states: [State; 2],
    by_slot: [State; SLOTS],
    is_symmetric: bool,
}

impl Lions {
    fn new(states: [State; 2]) -> Self {
        let free = (0..HAND).filter(|&cell| states.iter().all(|lion| lion.cell() != cell));
        let cells: Vec<u32> = [HAND].into_iter().chain(free).collect();
        let by_slot = std::array::from_fn(|slot| {
            State::new(Player::BOTH[slot / 2 % 2], slot % 2 == 1, cells.get(slot / 4).copied().unwrap_or(15))
        });
        Self { states, by_slot, is_symmetric: states.iter().all(|lion| lion.image(true, false) == *lion) }
    }

    fn decide_the_game(&self) -> bool {
        let [own, other] = self.states;
        is_far(Player::Second, other.cell()) || attacks(Kind::Lion, own) >> other.cell() & 1 == 1
    }

    /// The slot of each state in an image of these positions.
    fn slots(&self, mirrored: bool, exchanged: bool) -> [Slot; State::COUNT] {
        let slot =
            |state: State| self.by_slot.iter().position(|&own| own == state.image(mirrored, exchanged));
        std::array::from_fn(|state| slot(State(state as u8)).unwrap_or(0) as Slot)
    }
}

pub(super) struct Index {
    lions: Vec<Lions>,
    /// By [`view_number`].
    views: Vec<View>,
    plain_pairs: Pairs,
    chick_pairs: Pairs,
    middles: Vec<Middle>,
    middle_runs: Runs,
    /// By [`Pairs::number_with`], all that ranking needs of a middle: the start of its run in the top
    /// 24 bits, and for each of the ten cells, four bits that say how many before it are taken.
    middle_digests: Vec<u64>,
}

#[inline]
fn view_number(position: Position) -> usize {
    (position.mover.index() << 8)
        | (position.lion(Player::First) << 4 | position.lion(Player::Second)) as usize
}

impl Index {
    pub(super) fn new() -> Self {
        let (plain_pairs, chick_pairs) = (Pairs::new(false), Pairs::new(true));
        let (middles, lengths) = Self::middles(&plain_pairs, &chick_pairs);
        let middle_runs = Runs::new(lengths);
        let lions = Self::lions();
        let views = Self::views(&lions, middle_runs.count());
        let mut middle_digests = vec![0; plain_pairs.list.len().pow(2)];
        for (place, Middle { slots, .. }) in middles.iter().enumerate() {
            let taken_before =
                |cell: u8| slots.iter().filter(|&slot| (1..=cell).contains(&(slot / 4))).count();
            let counts: u64 = (0..FREE_CELLS).map(|cell| (taken_before(cell) as u64) << (4 * cell)).sum();
            middle_digests[plain_pairs.number_with(*slots)] = middle_runs.rank(&(place, 0)) << 40 | counts;
        }
        Self { lions, views, plain_pairs, chick_pairs, middles, middle_runs, middle_digests }
    }

    /// The memory that the larger tables take.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.views[..])
            + size_of_val(&self.middles[..])
            + size_of_val(&self.middle_digests[..])) as u64
    }

    fn middles(plain_pairs: &Pairs, chick_pairs: &Pairs) -> (Vec<Middle>, Vec<u64>) {
        let middle = |slots: [Slot; 4]| {
            let taken = slots.iter().fold(0, |set, &slot| set | cell_bit(slot));
            let mut places = (0..).filter(|place| taken >> place & 1 == 0);
            let chick_places = std::array::from_fn(|_| places.next().unwrap_or(0));
            let collide = taken != slots.iter().map(|&slot| cell_bit(slot)).sum::<u32>();
            let free = FREE_CELLS - taken.count_ones() as u8;
            let chicks = chick_pairs.list.partition_point(|[_, high]| high / 4 <= free);
            (!collide).then_some((Middle { slots, chick_places }, chicks as u64))
        };
        let pairs = &plain_pairs.list;
        let with_elephants = |giraffes: [Slot; 2]| {
            pairs.iter().map(move |elephants| [giraffes[0], giraffes[1], elephants[0], elephants[1]])
        };
        pairs.iter().copied().flat_map(with_elephants).filter_map(middle).unzip()
    }

    fn lions() -> Vec<Lions> {
        let mut all = Vec::new();
        // The mover's lion is never on the far rank: the game would have ended when it got there.
        for own in (0..GRID.area()).filter(|&cell| !is_far(Player::First, cell)) {
            for other in (0..GRID.area()).filter(|&cell| cell != own) {
                let states =
                    [State::new(Player::First, false, own), State::new(Player::Second, false, other)];
                if states.map(State::cell) <= states.map(|lion| lion.image(true, false).cell()) {
                    all.push(Lions::new(states));
                }
            }
        }
        all.sort_by_key(Lions::decide_the_game);
        all
    }

    fn views(all: &[Lions], numbers_each: u64) -> Vec<View> {
        let mut views =
            vec![View { first_number: 0, slots: [0; State::COUNT], mirrored_slots: None }; 2 << 8];
        for (place, lions) in (0..).zip(all) {
            let only_lions =
                Position::new(std::array::from_fn(|piece| lions.states[piece % 2]), Player::First);
            for (mirrored, exchanged) in [(false, false), (true, false), (false, true), (true, true)] {
                views[view_number(only_lions.image(mirrored, exchanged))] = View {
                    first_number: place * numbers_each,
                    slots: lions.slots(mirrored && !lions.is_symmetric, exchanged),
                    mirrored_slots: lions.is_symmetric.then(|| lions.slots(true, exchanged)),
                };
            }
        }
        views
    }

    pub(super) fn tiers(&self) -> Vec<u64> {
        let tiers = self.lions.chunk_by(|one, other| one.decide_the_game() == other.decide_the_game());
        tiers.map(|tier| tier.len() as u64 * self.middle_runs.count()).collect()
    }

    #[inline(always)]
    pub(super) fn number(&self, position: Position) -> u64 {
        let view = &self.views[view_number(position)];
        let mut number = self.number_the_rest(position, &view.slots);
        if let Some(slots) = &view.mirrored_slots {
            number = number.min(self.number_the_rest(position, slots));
        }
        view.first_number + number
    }

    #[inline(always)]
    fn number_the_rest(&self, position: Position, slots: &[Slot; State::COUNT]) -> u64 {
        let slot = |piece: u32| slots[position.state(piece).index()];
        let digest = self.middle_digests[self.plain_pairs.number_with([slot(2), slot(3), slot(4), slot(5)])];
        let chick = |piece| slot(piece) - 4 * (digest << 4 >> (slot(piece) & 0b11_1100) & 15) as u8;
        (digest >> 40) + self.chick_pairs.number(chick(6), chick(7)) as u64
    }

    #[inline]
    pub(super) fn numbered(&self, number: u64) -> Option<Position> {
        let (number, numbers_each) = (u32::try_from(number).ok()?, self.middle_runs.count() as u32);
        let lions = self.lions.get((number / numbers_each) as usize)?;
        let (middle, chicks) = self.middle_runs.unrank((number % numbers_each).into())?;
        let (middle, chicks) = (&self.middles[middle], self.chick_pairs.list[chicks as usize]);
        let chicks = chicks.map(|slot| 4 * middle.chick_places[usize::from(slot / 4)] + slot % 4);
        let state = |slot: Slot| lions.by_slot[usize::from(slot) % SLOTS];
        let ([own, other], [a, b, c, d]) = (lions.states, middle.slots);
        let states = [own, other, state(a), state(b), state(c), state(d), state(chicks[0]), state(chicks[1])];
        let position = Position::new(states, Player::First);
        let is_gap = lions.is_symmetric && {
            let mirrored = &self.views[view_number(position)].mirrored_slots;
            mirrored
                .as_ref()
                .is_some_and(|slots| self.number_the_rest(position, slots) < (number % numbers_each).into())
        };
        (!is_gap).then_some(position)
    }
}
