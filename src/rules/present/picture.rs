//! The picture of a position, from the board's form.

use std::f32::consts::TAU;

use super::moves::Clicks;
use crate::game::Player;
use crate::game::picture::{Ink, Picture, Piece, Place, Point};
use crate::rules::board::{Board, Form, Slot, column_letter};
use crate::rules::ground::{Formula, Ground, Term};

/// The room for coordinates.
const MARGIN: f32 = 0.4;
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

    fn draw_coordinates(&self, picture: &mut Picture) {
        let (board, beside) = (self.board, (self.pitch + MARGIN) / 2.0);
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
        let (name, at @ [x, y, layer]) = (&self.board.cell(cell).name, self.board.cell(cell).at);
        let look = ground.pieces.look(value);
        let ends = match self.board.form {
            Form::Edges => [[x, 1, 1], [y, 1, 1]],
            _ if ground.bars.contains(&cell) && x % 2 == 0 => [[x - 1, y, layer], [x + 1, y, layer]],
            _ if ground.bars.contains(&cell) => [[x, y - 1, layer], [x, y + 1, layer]],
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
    let [above, below] = shelves.each_ref().map(|shelf| if shelf.is_empty() { 0.0 } else { SHELF });
    let width = plan.size[0].max(shelves[1].len() as f32 * SHELF).max(1.0);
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
    plan.draw_coordinates(&mut picture);
    for (slot, counter) in ground.counter_slots() {
        let is_above = counter.owner == Some(Player::Second);
        let shelf = &shelves[usize::from(!is_above)];
        let along = shelf.iter().take_while(|(other, _)| *other != slot).count() as f32
            - (shelf.len() - 1) as f32 / 2.0;
        let [x, y] = [width / 2.0 + along * SHELF, 0.5 + if is_above { 0.0 } else { above + plan.size[1] }];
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
        let mut ways = vec![clicks.slots.clone()];
        // What fills two cells alike may be clicked from either.
        if let &[one, other] = &clicks.slots[..]
            && values[usize::from(one)] == 0
            && values[usize::from(other)] == 0
            && !text.contains(['/', 'x'])
        {
            ways.push(vec![other, one]);
        }
        for way in ways {
            let added = picture.add_move(text, way.into_iter().map(|slot| places[usize::from(slot)]));
            if let Some(look) = clicks.placed.and_then(|piece| ground.pieces.look(piece)) {
                added.captioned(look.name.as_str()).inked(look.ink);
            }
        }
    }
    picture
}

/// The pieces of the patterns, such as lines, by which an end holds.
fn winning_cells(ground: &Ground, values: &[u8]) -> Vec<Slot> {
    let formulas = &ground.formulas;
    let held = |test: Formula| match *formulas.term(test) {
        Term::Holds(slot, set) if set >> values[usize::from(slot)] & 1 == 1 => Some(slot),
        _ => None,
    };
    let ends = &ground.ends[usize::from(values[usize::from(ground.mover_slot())])];
    let cases =
        ends.iter().filter(|end| end.winner.is_some()).flat_map(|end| formulas.disjuncts(end.condition));
    let met = cases
        .filter_map(|case| formulas.conjuncts(case).into_iter().map(held).collect::<Option<Vec<Slot>>>());
    let is_pattern = |slots: &Vec<Slot>| {
        slots.len() < ground.cell_count() && slots.iter().all(|&slot| ground.is_cell(slot))
    };
    met.filter(is_pattern).flatten().collect()
}
