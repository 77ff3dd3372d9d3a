//! How a game describes its board, for the web page and for notebooks.
//!
//! A [`Picture`] is made of places (cells, edges, the slots of a reserve), the pieces that stand on
//! them, and the places to click for each move. Lengths are in cells, with `[0.0, 0.0]` at the top
//! left and `y` running down. Places are given by their centres, and drawn in the order added.
//!
//! ```
//! use retrograde::Player;
//! use retrograde::game::picture::{Picture, Piece};
//!
//! let mut picture = Picture::new(2.0, 1.0);
//! let left = picture.cell([0.5, 0.5], "a1");
//! let right = picture.cell([1.5, 0.5], "b1");
//! picture.put(left, Piece::disc(Player::First));
//! picture.add_move("a1-b1", [left, right]);
//! assert!(picture.svg().starts_with("<svg"));
//! ```

pub(crate) mod contents;
mod piece;
mod svg;

use serde::Serialize;

use super::Text;
pub use piece::{Ink, Piece};

/// A point `[x, y]`, in cells from the top left.
pub type Point = [f32; 2];

/// A board as shapes, with the clicks that make each move.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Picture {
    width: f32,
    height: f32,
    shared_pieces: bool,
    places: Vec<Spot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Line>,
    labels: Vec<Label>,
    moves: Vec<Clicks>,
}

/// A part of a [`Picture`] that can be clicked, lit, or hold pieces.
/// It means something only to the picture that made it; another may panic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Place(usize);

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Spot {
    name: String,
    at: Point,
    #[serde(flatten)]
    form: Form,
    lit: bool,
    /// From the bottom up.
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "form", rename_all = "snake_case")]
enum Form {
    Cell,
    Hexagon,
    Point,
    Hole,
    Slot { side: f32 },
    Area { size: [f32; 2] },
    Vertex,
    Edge { from: Point, to: Point, ink: Option<Ink> },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Line {
    from: Point,
    to: Point,
    ink: Option<Ink>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Label {
    at: Point,
    text: String,
}

/// One way to make a move on the page, as [`Picture::add_move`] returns it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Clicks {
    #[serde(rename = "move")]
    text: String,
    clicks: Vec<Place>,
    /// How many of the first clicks may come in any order.
    #[serde(skip_serializing_if = "Option::is_none")]
    unordered: Option<usize>,
    caption: Option<Text>,
    ink: Option<Ink>,
}

impl Clicks {
    /// Where several moves have the same clicks, the page asks which is meant, offering each move's
    /// text. This offers a caption in its stead.
    pub fn captioned(&mut self, caption: impl Into<Text>) -> &mut Self {
        self.caption = Some(caption.into());
        self
    }

    /// Lets the first `clicks` of the move come in any order, as the cells of a shape may.
    pub fn unordered(&mut self, clicks: usize) -> &mut Self {
        self.unordered = Some(clicks);
        self
    }

    /// Gives the move a colour, for that question and for its mark on the board.
    pub fn inked(&mut self, ink: impl Into<Ink>) -> &mut Self {
        self.ink = Some(ink.into());
        self
    }
}

impl Picture {
    /// An empty picture of this size, in cells. Keep the size the same throughout a game.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Says that neither player has a colour of their own, as in Nim. By default the first
    /// player is shown as [`Ink::Red`] and the second as [`Ink::Blue`].
    pub fn share_pieces(&mut self) {
        self.shared_pieces = true;
    }

    /// Adds a square cell of side 1. Its name is read out by screen readers.
    pub fn cell(&mut self, at: Point, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Cell)
    }

    /// Adds a hexagonal cell, 1 wide, with a corner at the top. Rows of them are √3/2 apart, and shifted by a half.
    pub fn hexagon(&mut self, at: Point, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Hexagon)
    }

    /// Adds a dot on which a piece can stand, as where the [lines](Self::line) of a morris board meet.
    pub fn point(&mut self, at: Point, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Point)
    }

    /// Adds a cell with a round hole in it, as in an upright rack.
    pub fn hole(&mut self, at: Point, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Hole)
    }

    /// Adds a square place beside the board, for a reserve or a hand. Its pieces are scaled by `side`.
    pub fn slot(&mut self, at: Point, side: f32, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Slot { side })
    }

    /// Adds an invisible rectangle to click, such as a whole column.
    pub fn area(&mut self, at: Point, size: [f32; 2], name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Area { size })
    }

    /// Adds a graph's vertex, half a cell across, with its name written in it.
    pub fn vertex(&mut self, at: Point, name: impl Into<String>) -> Place {
        self.add(at, name.into(), Form::Vertex)
    }

    /// Adds a line between two points, uncoloured if `ink` is `None`.
    pub fn edge(&mut self, from: Point, to: Point, ink: Option<Ink>, name: impl Into<String>) -> Place {
        let middle = [from[0].midpoint(to[0]), from[1].midpoint(to[1])];
        self.add(middle, name.into(), Form::Edge { from, to, ink })
    }

    /// Draws a line of the board, under all places. It cannot be clicked. An ink makes it a player's border.
    pub fn line(&mut self, from: Point, to: Point, ink: Option<Ink>) {
        self.lines.push(Line { from, to, ink });
    }

    /// Writes a few small letters, such as a coordinate.
    pub fn label(&mut self, at: Point, text: impl Into<String>) {
        self.labels.push(Label { at, text: text.into() });
    }

    /// Puts a piece on a place. It covers those already there, which the page shows on request.
    pub fn put(&mut self, place: Place, piece: Piece) {
        self.places[place.0].pieces.push(piece);
    }

    /// Lights a place, as part of the line or shape that ended the game.
    pub fn light(&mut self, place: Place) {
        self.places[place.0].lit = true;
    }

    /// Says which places to click, in order, for the move that
    /// [`Game::move_text`](super::Game::move_text) writes as `text`.
    ///
    /// Two clicks can also be made as one drag. A move may be added more than once, with other
    /// clicks. One that is never added, such as a pass, gets a button. Where one move's clicks
    /// begin another's, the page offers to stop there or go on.
    pub fn add_move(
        &mut self,
        text: impl Into<String>,
        clicks: impl IntoIterator<Item = Place>,
    ) -> &mut Clicks {
        let added = self.moves.len();
        let clicks = clicks.into_iter().collect();
        self.moves.push(Clicks { text: text.into(), clicks, unordered: None, caption: None, ink: None });
        &mut self.moves[added]
    }

    /// The text of each move that has clicks, in the order added.
    pub fn move_texts(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().map(|clicks| clicks.text.as_str())
    }

    /// The picture as a self-contained SVG image.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    fn add(&mut self, at: Point, name: String, form: Form) -> Place {
        self.places.push(Spot { name, at, form, lit: false, pieces: Vec::new() });
        Place(self.places.len() - 1)
    }
}
