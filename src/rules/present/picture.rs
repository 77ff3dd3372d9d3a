//! The picture of a position, from the board's form.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use super::goals::{borders, winning_cells};
use super::moves::Clicks;
use crate::game::Player;
use crate::game::picture::{Ink, Picture, Piece, Place, Point};
use crate::rules::board::{Board, Form, Slot, column_letter};
use crate::rules::ground::Ground;

/// The room for coordinates.
const MARGIN: f32 = 0.4;
/// The room for a player's border, between the cells and the coordinates.
const BORDER: f32 = 0.32;
/// The room for a row of counters.
const SHELF: f32 = 1.3;

/// Where the cells are drawn.
struct Plan<'a> {
    board: &'a Board,
    /// From one column to the next.
    pitch: f32,
    /// Of the board alone.
    size: Point,
    corner: Point,
}

impl<'a> Plan<'a> {
    fn new(ground: &'a Ground) -> Self {
        let board = &ground.board;
        let pitch = if ground.bars.is_empty() { 1.0 } else { 0.7 };
        let mut plan = Self { board, pitch, size: [0.0; 2], corner: [0.0; 2] };
        plan.size = match board.form {
            _ if board.cells.is_empty() => [0.0; 2],
            Form::Edges | Form::Ring => [2.0 * plan.radius() + 1.0; 2],
            _ => {
                let right = board.cells.iter().map(|cell| plan.across(cell.at)).fold(0.0, f32::max);
                [
                    right + pitch / 2.0 + MARGIN,
                    (board.size[1] - 1) as f32 * plan.row_pitch() + pitch + 2.0 * MARGIN,
                ]
            }
        };
        plan
    }

    fn row_pitch(&self) -> f32 {
        self.pitch * if self.board.form == Form::Hex { 0.75f32.sqrt() } else { 1.0 }
    }

    fn radius(&self) -> f32 {
        (self.board.size[0] as f32 * if self.board.form == Form::Ring { 0.2 } else { 0.3 }).max(1.6)
    }

    /// Layers lie side by side, and each row of hexagons half a cell to the right of the one below.
    fn across(&self, [x, y, layer]: [i64; 3]) -> f32 {
        let slant = if self.board.form == Form::Hex { (y - 1) as f32 / 2.0 } else { 0.0 };
        let layers = (layer - 1) as f32 * (self.board.size[0] as f32 * self.pitch + MARGIN);
        MARGIN + layers + (x as f32 - 0.5 + slant) * self.pitch
    }

    fn point(&self, at: [i64; 3]) -> Point {
        let [x, y] = match self.board.form {
            Form::Edges | Form::Ring => {
                let (sine, cosine) = (TAU * (at[0] - 1) as f32 / self.board.size[0] as f32).sin_cos();
                [self.size[0] / 2.0 + self.radius() * sine, self.size[1] / 2.0 - self.radius() * cosine]
            }
            _ => [
                self.across(at),
                MARGIN + self.pitch / 2.0 + (self.board.size[1] - at[1]) as f32 * self.row_pitch(),
            ],
        };
        [self.corner[0] + x, self.corner[1] + y]
    }

    /// Draws a line outside a straight run of cells. Any other set of cells gets none.
    fn draw_border(&self, cells: &[Slot], owner: Player, picture: &mut Picture) {
        let points: Vec<Point> = cells.iter().map(|&cell| self.point(self.board.cell(cell).at)).collect();
        let &[from, .., to] = &points[..] else { return };
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
        let beside = |point: Point| (point[0] - from[0]) * y - (point[1] - from[1]) * x;
        let all = self.board.cells.iter().map(|cell| beside(self.point(cell.at)));
        let out = -0.68 * all.clone().sum::<f32>().signum();
        let is_rim = all.into_iter().all(|offset| offset * out < 0.01);
        if is_rim && points.iter().all(|&point| beside(point).abs() < 0.01) {
            let end = |at: Point, on: f32| [at[0] + out * y + on * x, at[1] - out * x + on * y];
            picture.line(end(from, -0.25), end(to, 0.25), Some(owner.into()));
        }
    }

    /// Draws the dots that bars join.
    fn draw_dots(&self, ground: &Ground, picture: &mut Picture) {
        let ends = ground.bars.iter().flat_map(|&bar| bar_ends(self.board.cell(bar).at));
        for end in BTreeSet::from_iter(ends) {
            picture.point(self.point(end), "");
        }
    }

    fn draw_coordinates(&self, room: f32, picture: &mut Picture) {
        let (board, beside) = (self.board, (self.pitch + MARGIN) / 2.0 + room);
        let shifted = |[x, y]: Point, [right, down]: Point| [x + right, y + down];
        match board.form {
            Form::Edges => {
                for vertex in 1..=board.size[0] {
                    picture.vertex(self.point([vertex, 1, 1]), vertex.to_string());
                }
            }
            Form::Ring => board
                .cells
                .iter()
                .for_each(|cell| picture.label(shifted(self.point(cell.at), [0.0, 0.48]), &cell.name)),
            _ => {
                for (x, layer) in
                    (1..=board.size[2]).flat_map(|layer| (1..=board.size[0]).map(move |x| (x, layer)))
                {
                    let name = if board.size[2] > 1 {
                        format!("{}_{layer}", column_letter(x))
                    } else {
                        column_letter(x).into()
                    };
                    picture.label(shifted(self.point([x, 1, layer]), [0.0, beside]), name);
                }
                (1..=board.size[1]).for_each(|y| {
                    picture.label(shifted(self.point([1, y, 1]), [-beside, 0.0]), y.to_string())
                });
            }
        }
    }

    fn draw_cell(&self, ground: &Ground, cell: Slot, value: u8, picture: &mut Picture) -> Place {
        let (name, at @ [x, y, _]) = (&self.board.cell(cell).name, self.board.cell(cell).at);
        let look = ground.pieces.look(value);
        let ends = match self.board.form {
            Form::Edges => [[x, 1, 1], [y, 1, 1]],
            _ if ground.bars.contains(&cell) => bar_ends(at),
            form => {
                let place = match form {
                    Form::Graph | Form::Ring => picture.point(self.point(at), name),
                    Form::Hex => picture.hexagon(self.point(at), name),
                    _ => picture.cell(self.point(at), name),
                };
                look.into_iter().for_each(|look| picture.put(place, look.drawn()));
                return place;
            }
        };
        // A plain stroke would not show on the page's background.
        let ink = look.map(|look| if look.ink == Ink::Plain { Ink::Green } else { look.ink });
        picture.edge(self.point(ends[0]), self.point(ends[1]), ink, name)
    }
}

/// A bar in an even column lies across, and any other stands upright.
fn bar_ends([x, y, layer]: [i64; 3]) -> [[i64; 3]; 2] {
    [-1, 1].map(|step| if x % 2 == 0 { [x + step, y, layer] } else { [x, y + step, layer] })
}

/// `moves` are the legal ones, each with its text.
pub(in crate::rules) fn picture(ground: &Ground, values: &[u8], moves: Vec<(&str, &Clicks)>) -> Picture {
    let (board, mut plan) = (&ground.board, Plan::new(ground));
    // The second player's counters lie above the board, and the others below it.
    let shelves = [true, false].map(|is_above| {
        ground
            .counter_slots()
            .filter(|(_, counter)| (counter.owner == Some(Player::Second)) == is_above)
            .collect::<Vec<_>>()
    });
    let borders = if matches!(board.form, Form::Edges | Form::Ring) { Vec::new() } else { borders(ground) };
    let room = if borders.is_empty() { 0.0 } else { BORDER };
    let [above, below] = shelves.each_ref().map(|shelf| room + if shelf.is_empty() { 0.0 } else { SHELF });
    let width = (plan.size[0] + 2.0 * room).max(shelves[1].len() as f32 * SHELF).max(1.0);
    plan.corner = [(width - plan.size[0]) / 2.0, above];
    let mut picture = Picture::new(width, (above + plan.size[1] + below).max(1.0));
    if ground.pieces.all().all(|(_, look)| look.owner.is_none())
        && ground.counters.iter().all(|counter| counter.owner.is_none())
    {
        picture.share_pieces();
    }
    for joint in board.tracks.iter().filter(|track| track.is_line).flat_map(|track| track.cells.windows(2)) {
        let [from, to] = [0, 1].map(|end| board.cell(joint[end]));
        picture.line(plan.point(from.at), plan.point(to.at), None);
    }
    let mut places: Vec<Place> = board
        .slots()
        .map(|cell| plan.draw_cell(ground, cell, values[usize::from(cell)], &mut picture))
        .collect();
    borders.iter().for_each(|(owner, cells)| plan.draw_border(cells, *owner, &mut picture));
    plan.draw_dots(ground, &mut picture);
    plan.draw_coordinates(room, &mut picture);
    for (slot, counter) in ground.counter_slots() {
        let is_above = counter.owner == Some(Player::Second);
        let shelf = &shelves[usize::from(!is_above)];
        let along = shelf.iter().take_while(|(other, _)| *other != slot).count() as f32
            - (shelf.len() - 1) as f32 / 2.0;
        let [x, y] =
            [width / 2.0 + along * SHELF, 0.5 + if is_above { 0.0 } else { above + plan.size[1] + room }];
        let (place, count) = (picture.slot([x, y], 0.9, &counter.name), values[usize::from(slot)]);
        picture.label([x, y + 0.6], &counter.name);
        let piece = Piece::disc(counter.owner.map_or(Ink::Plain, Ink::from)).times(count.into());
        if count > 0 {
            picture
                .put(place, counter.label.iter().fold(piece, |piece, label| piece.labelled(label.clone())));
        }
        places.push(place);
    }
    if moves.is_empty() {
        winning_cells(ground, values).into_iter().for_each(|cell| picture.light(places[usize::from(cell)]));
    }
    for (text, clicks) in moves.into_iter().filter(|(_, clicks)| !clicks.slots.is_empty()) {
        let added = picture.add_move(text, clicks.slots.iter().map(|&slot| places[usize::from(slot)]));
        if let Some(cells) = clicks.unordered {
            added.unordered(cells);
        }
        if let Some(look) = clicks.placed.and_then(|piece| ground.pieces.look(piece)) {
            added.captioned(look.name.as_str()).inked(look.ink);
        }
    }
    picture
}
