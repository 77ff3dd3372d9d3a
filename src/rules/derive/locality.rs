//! Whether an impartial game's rules are local, so that the board falls into parts that cannot touch each other.
//!
//! A cell is *dead* when it holds a value that no rule accepts in any cell that it reads or writes. It then stays
//! so. Cells are in one part if rules whose cells are all live link them.

use std::collections::BTreeSet;

use super::Symmetries;
use crate::game::Player;
use crate::rules::board::{Form, Slot};
use crate::rules::ground::{Action, End, Formula, Ground, Next, Rule, Values, Write};

/// A way to turn or reflect the grid: whether to exchange the axes, and then whether to reverse each.
pub(in crate::rules) type Turning = (bool, [bool; 2]);

pub(in crate::rules) struct Locality {
    /// The values of a live cell.
    pub live: Values,
    /// A value of a dead one.
    pub dead: u8,
    /// The cells of each rule. Every move kills one of them, so the game ends.
    pub links: BTreeSet<Vec<Slot>>,
    /// The turnings that keep the rules, if those are the same all over a grid. A part may then be moved anywhere.
    pub turnings: Vec<Turning>,
}

/// A rule with its cells as offsets: for each, what it must hold and what it then holds.
type Shape = Vec<([i64; 2], Values, Option<Result<u8, [i64; 2]>>)>;

impl Locality {
    /// Or else what keeps the rules from being local.
    pub(in crate::rules) fn of(ground: &Ground, symmetries: &Symmetries) -> Result<Self, &'static str> {
        if !symmetries.is_impartial {
            return Err("the game is not impartial");
        }
        let is_usual = |mover: Player| {
            let loses = |end: &End| end.winner == Some(mover.opponent());
            ground.ends[mover.index()].is_empty() && ground.ends_with_no_move[mover.index()].iter().all(loses)
        };
        if !Player::BOTH.into_iter().all(is_usual) || ground.is_scored() {
            return Err("the game has an end other than losing for want of a move");
        }
        let is_pattern = |rule: &Rule| {
            rule.guard == Formula::TRUE
                && rule.next == Next::Done { moves_again: false }
                && cells_of(rule).iter().all(|&slot| ground.is_cell(slot))
        };
        let rules = match &ground.stages[ground.roots[0]].action {
            Action::Choose(lists) if lists.len() == 1 && lists[0].iter().all(is_pattern) => &lists[0],
            _ => return Err("a move is more than one rewrite of some cells"),
        };
        let accepted = |rule| cells_of(rule).into_iter().map(move |cell| ground.tested(rule, cell));
        let live = rules.iter().flat_map(accepted).fold(0, |live, values| live | values);
        let is_dead = |value: u8| live >> value & 1 == 0;
        let kills = |rule: &Rule| {
            rule.writes.iter().any(|(_, write)| matches!(*write, Write::Put(put) if is_dead(put)))
        };
        let dead = (0..ground.pieces.values()).find(|&value| is_dead(value));
        let dead =
            dead.filter(|_| rules.iter().all(kills)).ok_or("some move takes no cell out of play for good")?;
        Ok(Self {
            live,
            dead,
            links: rules.iter().map(cells_of).collect(),
            turnings: turnings(ground, rules),
        })
    }
}

fn cells_of(rule: &Rule) -> Vec<Slot> {
    let (tested, written) = (rule.tests.iter().map(|test| test.0), rule.writes.iter().map(|write| write.0));
    Vec::from_iter(tested.chain(written).collect::<BTreeSet<_>>())
}

fn turnings(ground: &Ground, rules: &[Rule]) -> Vec<Turning> {
    let [width, height, _] = ground.board.size;
    let is_on_grid =
        |at: [i64; 3]| (1..=width).contains(&at[0]) && (1..=height).contains(&at[1]) && at[2] == 1;
    let is_full = ground.cell_count() as i64 == width * height
        && ground.board.cells.iter().all(|cell| is_on_grid(cell.at));
    if ground.board.form != Form::Grid || !is_full {
        return Vec::new();
    }
    let placed = |turning| rules.iter().map(move |rule| shape(ground, rule, turning));
    let as_written: BTreeSet<(Shape, [i64; 2])> = placed((false, [false; 2])).collect();
    let shapes: BTreeSet<Shape> = as_written.iter().map(|(shape, _)| shape.clone()).collect();
    let places = |shape: &Shape| {
        let reach = |axis: usize| shape.iter().map(|(at, ..)| at[axis]).max().unwrap_or(0);
        (width - reach(0)) * (height - reach(1))
    };
    if shapes.iter().map(places).sum::<i64>() != as_written.len() as i64 {
        return Vec::new();
    }
    let all = (0..8).map(|bits| (bits & 4 != 0, [bits & 1 != 0, bits & 2 != 0]));
    all.filter(|&turning| placed(turning).all(|(shape, _)| shapes.contains(&shape))).collect()
}

/// A rule once it is turned, and the corner from which its offsets count.
fn shape(ground: &Ground, rule: &Rule, (transposes, reverses): Turning) -> (Shape, [i64; 2]) {
    let turned = |cell: Slot| {
        let at = ground.board.cell(cell).at;
        [0, 1].map(|axis| at[axis ^ usize::from(transposes)] * if reverses[axis] { -1 } else { 1 })
    };
    let cells = cells_of(rule);
    let corner = [0, 1].map(|axis| cells.iter().map(|&cell| turned(cell)[axis]).min().unwrap_or(0));
    let offset = |cell| [0, 1].map(|axis| turned(cell)[axis] - corner[axis]);
    let written = |cell| {
        rule.writes.iter().find_map(|&(slot, write)| match write {
            Write::Put(value) if slot == cell => Some(Ok(value)),
            Write::From(source) if slot == cell => Some(Err(offset(source))),
            _ => None,
        })
    };
    let mut shape: Shape =
        cells.iter().map(|&cell| (offset(cell), ground.tested(rule, cell), written(cell))).collect();
    shape.sort_unstable();
    (shape, corner)
}
