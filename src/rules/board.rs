//! The cells of a board, and the ways that lead from one to the next.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::game::Player;

/// A place in a position: the cells come first, then the counters, then the player to move.
pub(super) type Slot = u16;
/// A column, a row and a layer, each counted from 1.
pub(super) type Point = [i64; 3];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(super) enum Form {
    #[default]
    Grid,
    Hex,
    /// The edges of a graph, each at the numbers of its two vertices.
    Edges,
    /// A graph whose cells are named by their coordinates.
    Graph,
    /// A graph whose cells have other names. They are drawn in a ring.
    Ring,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Cell {
    pub(super) name: String,
    pub(super) at: Point,
}

/// Cells in a row that a graph's line or a `path` joins.
#[derive(Debug, Clone)]
pub(super) struct Track {
    pub(super) cells: Vec<Slot>,
    /// Whether it is a line of the board, which leads both ways, and not a path.
    pub(super) is_line: bool,
}

/// One way to go on from a cell.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Offset(Point),
    Track {
        track: usize,
        backward: bool,
    },
    /// To any one other cell.
    Anywhere,
    /// Over these offsets from the cell, all of which a pattern must cover. The first is zero.
    Shape(Vec<Point>),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Board {
    pub(super) form: Form,
    pub(super) size: Point,
    pub(super) cells: Vec<Cell>,
    pub(super) tracks: Vec<Track>,
    by_point: HashMap<Point, Slot>,
}

pub(super) const DIRECTIONS: [&str; 26] = [
    "around",
    "orthogonal",
    "diagonal",
    "sideways",
    "anywhere",
    "forward",
    "back",
    "left",
    "right",
    "forward-left",
    "forward-right",
    "back-left",
    "back-right",
    "up",
    "down",
    "north",
    "south",
    "east",
    "west",
    "north-east",
    "north-west",
    "south-east",
    "south-west",
    "above",
    "below",
    "backward",
];

/// The point that a name such as `b2`, or `b2_3` in the third layer, stands for.
pub(super) fn coordinates(name: &str) -> Option<Point> {
    let (column, rest) = (name.bytes().next().filter(u8::is_ascii_lowercase)?, name.get(1..)?);
    let (row, layer) = rest.split_once('_').unwrap_or((rest, "1"));
    let number = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('0')).map(i64::from);
    Some([i64::from(column - b'a') + 1, number(row)?, number(layer)?])
}

pub(super) fn column_letter(column: i64) -> char {
    char::from(b'a' + column as u8 - 1)
}

impl Board {
    pub(super) fn new(form: Form, size: Point, cells: Vec<Cell>) -> Self {
        let by_point = (0..).zip(&cells).map(|(slot, cell)| (cell.at, slot)).collect();
        Self { form, size, cells, tracks: Vec::new(), by_point }
    }

    /// Every cell of a grid, a rhombus of hexagons or a complete graph's edges.
    pub(super) fn regular(form: Form, size: Point) -> Self {
        let [width, height, layers] = size;
        let points =
            (1..=layers).flat_map(|z| (1..=height).flat_map(move |y| (1..=width).map(move |x| [x, y, z])));
        let name = |[x, y, z]: Point| match form {
            Form::Edges => format!("{x}-{y}"),
            _ if layers > 1 => format!("{}{y}_{z}", column_letter(x)),
            _ => format!("{}{y}", column_letter(x)),
        };
        let kept = points.filter(|[x, y, _]| form != Form::Edges || x < y);
        Self::new(form, size, kept.map(|at| Cell { name: name(at), at }).collect())
    }

    pub(super) fn slots(&self) -> std::ops::Range<Slot> {
        0..self.cells.len() as Slot
    }

    pub(super) fn cell(&self, slot: Slot) -> &Cell {
        &self.cells[usize::from(slot)]
    }

    pub(super) fn named(&self, name: &str) -> Option<Slot> {
        self.slots().find(|&slot| self.cell(slot).name == name)
    }

    pub(super) fn at(&self, [x, y, z]: Point) -> Option<Slot> {
        let point = if self.form == Form::Edges { [x.min(y), x.max(y), z] } else { [x, y, z] };
        self.by_point.get(&point).copied()
    }

    pub(super) fn shifted(&self, cell: Slot, offset: Point) -> Option<Slot> {
        let at = self.cell(cell).at;
        self.by_point.get(&std::array::from_fn(|axis| at[axis] + offset[axis])).copied()
    }

    /// The second player sits opposite the first, so that the board is half a turn round for them.
    pub(super) fn as_seen_by(&self, player: Player, cell: Slot) -> Point {
        let [x, y, z] = self.cell(cell).at;
        if player == Player::First { [x, y, z] } else { [self.size[0] + 1 - x, self.size[1] + 1 - y, z] }
    }

    /// An offset to a player's right, forward and up, as an offset on the board.
    pub(super) fn turned_for(player: Player, [x, y, z]: Point) -> Point {
        if player == Player::First { [x, y, z] } else { [-x, -y, z] }
    }

    /// The headings that one of [`DIRECTIONS`] names. There are none where the board has no such direction.
    pub(super) fn direction(&self, name: &str, player: Player) -> Vec<Heading> {
        let all = self.around();
        let keep = |is_kept: &dyn Fn(Point) -> bool| {
            let offsets =
                all.iter().filter(|heading| matches!(heading, Heading::Offset(offset) if is_kept(*offset)));
            offsets.cloned().collect()
        };
        let axes = |offset: Point| offset.iter().filter(|&&step| step != 0).count();
        let (relative, absolute) = match name {
            "around" => return all,
            "anywhere" => return vec![Heading::Anywhere],
            "orthogonal" if self.form != Form::Grid => return all,
            "orthogonal" => return keep(&|offset| axes(offset) == 1),
            "diagonal" => return keep(&|offset| axes(offset) > 1 && self.form == Form::Grid),
            "sideways" => return [self.direction("left", player), self.direction("right", player)].concat(),
            _ => (
                ["forward", "back", "backward", "left", "right"]
                    .contains(&name.split('-').next().unwrap_or(name)),
                name.split('-').fold([0; 3], |[x, y, z], part| match part {
                    "forward" | "up" | "north" => [x, 1, z],
                    "back" | "backward" | "down" | "south" => [x, -1, z],
                    "right" | "east" => [1, y, z],
                    "left" | "west" => [-1, y, z],
                    "above" => [x, y, 1],
                    _ => [x, y, -1],
                }),
            ),
        };
        let offset = if relative { Self::turned_for(player, absolute) } else { absolute };
        match (self.form, offset) {
            (Form::Grid, _) | (Form::Hex, [_, 0, 0]) => vec![Heading::Offset(offset)],
            // Each row of hexagons lies half a cell to the right of the row below it.
            (Form::Hex, [x, y, 0]) if x != 0 => vec![Heading::Offset([if x == y { 0 } else { x }, y, 0])],
            _ => Vec::new(),
        }
    }

    fn around(&self) -> Vec<Heading> {
        let depths = if self.size[2] > 1 { -1..=1 } else { 0..=0 };
        let offsets = depths.flat_map(|z| (-1..=1).flat_map(move |y| (-1..=1).map(move |x| [x, y, z])));
        match self.form {
            Form::Grid => offsets.filter(|&offset| offset != [0; 3]).map(Heading::Offset).collect(),
            Form::Hex => offsets.filter(|[x, y, _]| x != y).map(Heading::Offset).collect(),
            _ => (0..self.tracks.len())
                .filter(|&track| self.tracks[track].is_line)
                .flat_map(|track| [false, true].map(|backward| Heading::Track { track, backward }))
                .collect(),
        }
    }

    /// The runs of cells that lead from `start` by a heading, `start` included, each as far as it goes.
    pub(super) fn rays(&self, start: Slot, heading: &Heading) -> Vec<Vec<Slot>> {
        match heading {
            Heading::Offset(offset) => {
                vec![std::iter::successors(Some(start), |&cell| self.shifted(cell, *offset)).collect()]
            }
            Heading::Anywhere => {
                self.slots().filter(|&other| other != start).map(|other| vec![start, other]).collect()
            }
            Heading::Shape(offsets) => offsets
                .iter()
                .map(|&offset| self.shifted(start, offset))
                .collect::<Option<_>>()
                .into_iter()
                .collect(),
            &Heading::Track { track, backward } => {
                let mut cells = self.tracks[track].cells.clone();
                if backward {
                    cells.reverse();
                }
                let is_loop = cells.len() > 1 && cells.first() == cells.last();
                cells.truncate(cells.len() - usize::from(is_loop));
                let Some(place) = cells.iter().position(|&cell| cell == start) else { return Vec::new() };
                cells.rotate_left(place);
                cells.truncate(cells.len() - if is_loop { 0 } else { place });
                vec![cells]
            }
        }
    }

    /// The cells one step from a cell.
    pub(super) fn neighbours(&self, cell: Slot, headings: &[Heading]) -> Vec<Slot> {
        let rays = headings.iter().flat_map(|heading| self.rays(cell, heading));
        rays.filter_map(|ray| ray.get(1).copied()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether no cell leads to this one by the heading.
    pub(super) fn is_first_by(&self, cell: Slot, heading: &Heading) -> bool {
        let reversed = match *heading {
            Heading::Offset(offset) => Heading::Offset(offset.map(|step| -step)),
            Heading::Track { track, backward } => Heading::Track { track, backward: !backward },
            _ => return true,
        };
        self.neighbours(cell, &[reversed]).is_empty()
    }

    /// Some offsets in each of the board's rotations and reflections.
    pub(super) fn orientations(&self, offsets: &[Point]) -> Vec<Vec<Point>> {
        let turn = |[x, y, z]: Point| if self.form == Form::Hex { [-y, x + y, z] } else { [-y, x, z] };
        let mirrored = offsets.iter().map(|&[x, y, z]| [y, x, z]).collect();
        let turns = |first: Vec<Point>| {
            std::iter::successors(Some(first), move |last| Some(last.iter().copied().map(turn).collect()))
                .take(6)
        };
        turns(offsets.to_vec()).chain(turns(mirrored)).collect()
    }
}
