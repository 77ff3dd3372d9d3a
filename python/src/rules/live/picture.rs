//! A `retrograde.Picture` as the crate's. Python has checked its names and numbers.

use pyo3::prelude::*;
use retrograde::Player;
use retrograde::game::picture::{Ink, Picture, Piece, Place, Point};

/// What `Presenter.picture` gives: the drawing, and the clicks of each legal move, by its place in their list.
#[derive(FromPyObject)]
pub(super) struct Drawn(Drawing, Vec<(u32, Vec<usize>, Option<String>)>);

#[derive(FromPyObject)]
struct Drawing {
    width: f32,
    height: f32,
    shared_pieces: bool,
    #[pyo3(attribute("_places"))]
    places: Vec<DrawnPlace>,
    #[pyo3(attribute("_lines"))]
    lines: Vec<(Point, Point, Option<u8>)>,
    #[pyo3(attribute("_labels"))]
    labels: Vec<(Point, String)>,
}

#[derive(FromPyObject)]
struct DrawnPlace {
    form: String,
    name: String,
    at: Point,
    /// An edge's other end, or the size of a slot or an area.
    extent: Point,
    ink: Option<u8>,
    lit: bool,
    /// Each one's shape, ink, size, label and count.
    pieces: Vec<(String, u8, f32, Option<String>, u32)>,
}

fn ink(number: u8) -> Ink {
    [Ink::Plain, Ink::Red, Ink::Blue, Ink::Green][usize::from(number)]
}

impl DrawnPlace {
    fn add_to(self, picture: &mut Picture) -> Place {
        let Self { name, at, extent, .. } = self;
        let place = match &*self.form {
            "hexagon" => picture.hexagon(at, name),
            "point" => picture.point(at, name),
            "hole" => picture.hole(at, name),
            "slot" => picture.slot(at, extent[0], name),
            "area" => picture.area(at, extent, name),
            "vertex" => picture.vertex(at, name),
            "edge" => picture.edge(at, extent, self.ink.map(ink), name),
            _ => picture.cell(at, name),
        };
        for (shape, colour, size, label, count) in self.pieces {
            let owner = if colour == 2 { Player::Second } else { Player::First };
            let piece = match &*shape {
                "tile" => Piece::tile(ink(colour)),
                "wedge" => Piece::wedge(ink(colour)).facing(owner),
                "pin" => Piece::pin(ink(colour)),
                "mark" => Piece::mark(owner),
                _ => Piece::disc(ink(colour)),
            };
            picture.put(
                place,
                label.iter().fold(piece.sized(size).times(count), |piece, label| piece.labelled(&**label)),
            );
        }
        if self.lit {
            picture.light(place);
        }
        place
    }
}

impl Drawn {
    pub(super) fn into_picture(self, move_text: impl Fn(u32) -> String) -> Picture {
        let Self(drawing, moves) = self;
        let mut picture = Picture::new(drawing.width, drawing.height);
        if drawing.shared_pieces {
            picture.share_pieces();
        }
        let places: Vec<Place> = drawing.places.into_iter().map(|place| place.add_to(&mut picture)).collect();
        drawing.lines.into_iter().for_each(|(from, to, colour)| picture.line(from, to, colour.map(ink)));
        drawing.labels.into_iter().for_each(|(at, text)| picture.label(at, text));
        for (chosen, clicks, caption) in moves {
            let added = picture.add_move(move_text(chosen), clicks.into_iter().map(|click| places[click]));
            if let Some(caption) = caption {
                added.captioned(&*caption);
            }
        }
        picture
    }
}
