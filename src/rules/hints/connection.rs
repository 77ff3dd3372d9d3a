//! Games in which players place stones until a group of one's touches all that player's goals, such as Hex and Y.
//!
//! A cell that would win for the opponent must be taken, and two such cells lose. Moves are tried in the
//! order of van Rijswijck's two-distance, in which a path counts only if it has a second way at every step.

use std::ops::ControlFlow;

use super::{EMPTY, Packer, canonical, cells_holding, fillings};
use crate::game::capability::{ProofHints, Step, ValueBounds};
use crate::game::{Player, Value};
use crate::kit::cells;
use crate::rules::ground::{End, Formula, Ground, Term};
use crate::rules::packing::{State, union};
use crate::rules::run::Machine;

/// What one player has to join.
struct Side<const W: usize> {
    stone: u8,
    goals: Vec<u64>,
    neighbours: Vec<u64>,
    /// The neighbours of any set of cells, by its bytes.
    around: Vec<[u64; 256]>,
    packer: Packer<W>,
}

impl<const W: usize> Side<W> {
    fn of(machine: &Machine<W>, player: Player, stone: u8) -> Option<Self> {
        let Ground { ends, formulas, .. } = &machine.ground;
        let (end, later_ends) = ends[player.opponent().index()].split_first()?;
        // The opponent's own end was false before this player's move, which does not touch the opponent's stones.
        let is_opponents = |later: &End| {
            ends[player.index()].first().is_some_and(|theirs| theirs.condition == later.condition)
        };
        let Term::Joined(group) = formulas.term(end.condition) else { return None };
        let is_stone =
            |(cell, &member): (usize, &Formula)| *formulas.term(member) == Term::Holds(cell as _, 1 << stone);
        let fixed = |goal: &Vec<Formula>| {
            let bit = |(cell, &test): (usize, &Formula)| {
                [Formula::FALSE, Formula::TRUE]
                    .iter()
                    .position(|&truth| truth == test)
                    .map(|holds| (holds as u64) << cell)
            };
            goal.iter().enumerate().map(bit).sum::<Option<u64>>()
        };
        let goals: Vec<u64> = group.goals.iter().map(fixed).collect::<Option<_>>()?;
        let neighbours: Vec<u64> =
            group.neighbours.iter().map(|near| near.iter().fold(0, |set, cell| set | 1 << cell)).collect();
        let is_mutual = |(cell, &near): (usize, &u64)| {
            cells(near).all(|other| neighbours[other as usize] >> cell & 1 == 1)
        };
        let applies = end.winner == Some(player)
            && later_ends.iter().all(is_opponents)
            && !goals.is_empty()
            && group.members.iter().enumerate().all(is_stone)
            && neighbours.iter().enumerate().all(is_mutual);
        let around = |eight: &[u64]| {
            std::array::from_fn(|byte| {
                cells(byte as u64).filter_map(|cell| eight.get(cell as usize)).fold(0, |set, near| set | near)
            })
        };
        let around = neighbours.chunks(8).map(around).collect();
        applies.then(|| Self { stone, goals, neighbours, around, packer: Packer::new(machine, |_| stone) })
    }

    #[inline(always)]
    fn around(&self, set: u64) -> u64 {
        self.around
            .iter()
            .zip(set.to_le_bytes())
            .fold(0, |near, (table, byte)| near | table[usize::from(byte)])
    }

    /// The groups that have a stone among `seeds`, and the cells around them.
    #[inline(always)]
    fn spread(&self, stones: u64, seeds: u64) -> (u64, u64) {
        let (mut groups, mut near, mut fresh) = (0, 0, seeds & stones);
        while fresh != 0 {
            groups |= fresh;
            near |= self.around(fresh);
            fresh = near & stones & !groups;
        }
        (groups, near)
    }

    /// The cells, empty or not, on which one more stone would win.
    #[inline(always)]
    fn winning(&self, stones: u64) -> u64 {
        let (joined, winning) = self.goals.iter().fold((u64::MAX, u64::MAX), |(joined, winning), &goal| {
            let (groups, near) = self.spread(stones, goal);
            (joined & groups, winning & (near | goal))
        });
        if joined == 0 { winning } else { u64::MAX }
    }

    /// How far this player looks from winning: the least total two-distance to the goals, less a little for each cell that has it.
    fn remoteness(&self, stones: u64, empty: u64) -> i32 {
        const OUT_OF_REACH: u8 = 12;
        let mut links = [0; 64];
        cells(empty).for_each(|cell| links[cell as usize] = self.neighbours[cell as usize] & empty);
        let mut ungrouped = stones;
        while ungrouped != 0 {
            let (group, near) = self.spread(stones, ungrouped & ungrouped.wrapping_neg());
            cells(near & empty).for_each(|cell| links[cell as usize] |= near & empty);
            ungrouped &= !group;
        }
        let mut totals = [0_u8; 64];
        for &goal in &self.goals {
            let (mut fresh, mut distance) = ((self.spread(stones, goal).1 | goal) & empty, 0);
            let (mut reached, mut once, mut twice) = (0, 0, 0);
            while fresh != 0 {
                distance += 1;
                for cell in cells(fresh).map(|cell| cell as usize) {
                    totals[cell] = totals[cell].saturating_add(distance);
                    twice |= once & links[cell];
                    once |= links[cell];
                }
                reached |= fresh;
                fresh = twice & !reached;
            }
            cells(empty & !reached)
                .for_each(|cell| totals[cell as usize] = totals[cell as usize].saturating_add(OUT_OF_REACH));
        }
        let least = cells(empty).map(|cell| totals[cell as usize]).min().unwrap_or(0);
        16 * i32::from(least) - cells(empty).filter(|&cell| totals[cell as usize] == least).count() as i32
    }
}

pub(in crate::rules) struct Connection<const W: usize>([Side<W>; 2]);

/// A position. Each pair is for the mover and then the opponent.
#[derive(Clone)]
pub(in crate::rules) struct Stones {
    stones: [u64; 2],
    /// The empty cells that win.
    winning: [u64; 2],
    empty: u64,
    mover: Player,
}

impl<const W: usize> Connection<W> {
    pub(in crate::rules) fn of(machine: &Machine<W>) -> Option<Self> {
        let fillings = fillings(&machine.ground)?;
        let every_cell = u64::MAX.unbounded_shr(64 - machine.ground.cell_count() as u32);
        let side = |player: Player| {
            let own = &fillings[player.index()];
            let stone = own.first()?.piece;
            let places_anywhere =
                own.iter().all(|filling| filling.cells.is_power_of_two() && filling.piece == stone)
                    && own.iter().fold(0, |set, filling| set | filling.cells) == every_cell;
            places_anywhere.then(|| Side::of(machine, player, stone))?
        };
        let sides = [side(Player::First)?, side(Player::Second)?];
        let values = 1 << EMPTY | 1 << sides[0].stone | 1 << sides[1].stone;
        let holds_only_stones =
            machine.ground.board.slots().all(|cell| machine.ground.formulas.range(cell) == values);
        (holds_only_stones && sides[0].stone != sides[1].stone).then_some(Self(sides))
    }

    #[inline(always)]
    fn sides(&self, mover: Player) -> [&Side<W>; 2] {
        [&self.0[mover.index()], &self.0[mover.opponent().index()]]
    }
}

impl<const W: usize> ProofHints<State<W>> for (&Connection<W>, &Machine<W>) {
    type Node = Stones;
    type Key = State<W>;

    fn node(&self, state: &State<W>) -> Stones {
        let (mover, empty) = (self.1.packing.mover(state), cells_holding(self.1, state, EMPTY));
        let sides = self.0.sides(mover);
        let stones = sides.map(|side| cells_holding(self.1, state, side.stone));
        Stones { stones, winning: [0, 1].map(|side| sides[side].winning(stones[side]) & empty), empty, mover }
    }

    #[inline]
    fn bounds(&self, node: &Stones) -> ValueBounds {
        // Taking the last cell leaves the opponent no move.
        if node.winning[0] != 0 || node.empty.is_power_of_two() {
            ValueBounds::exactly(Value::Win(1))
        } else if node.winning[1] & node.winning[1].wrapping_sub(1) != 0 {
            ValueBounds::exactly(Value::Loss(2))
        } else {
            ValueBounds { least: Value::Loss(2), most: Value::Win(3) }
        }
    }

    #[inline]
    fn steps(&self, node: &Stones, mut visit: impl FnMut(Step<Stones>) -> ControlFlow<()>) {
        let own = &self.0.0[node.mover.index()];
        let _ = cells(if node.winning[1] == 0 { node.empty } else { node.winning[1] }).try_for_each(|cell| {
            let (stones, empty) = (node.stones[0] | 1 << cell, node.empty & !(1 << cell));
            let winning = [node.winning[1] & empty, own.winning(stones) & empty];
            visit(Step::to(Stones {
                stones: [node.stones[1], stones],
                winning,
                empty,
                mover: node.mover.opponent(),
            }))
        });
    }

    #[inline]
    fn key(&self, node: &Stones) -> State<W> {
        let [own, other] = self.0.sides(node.mover);
        canonical(
            self.1,
            union(own.packer.pack(node.stones[0]), other.packer.pack(node.stones[1])),
            node.mover,
        )
    }

    #[inline]
    fn promise(&self, node: &Stones) -> i32 {
        let [own, other] = self.0.sides(node.mover);
        other.remoteness(node.stones[1], node.empty) - own.remoteness(node.stones[0], node.empty)
    }
}
