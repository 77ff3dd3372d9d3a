//! What stands where in a picture, for code that wants the board and not its drawing.

use super::{Form, Ink, Picture, Piece, Point};

/// A place that can hold something.
pub(crate) struct Holder<'a> {
    pub(crate) name: &'a str,
    pub(crate) at: Point,
    pub(crate) role: Role,
    pub(crate) pieces: &'a [Piece],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A cell, hole, point or vertex.
    Cell,
    /// An edge, and its colour.
    Edge(Option<Ink>),
    /// A reserve or a counter, beside the board.
    Slot,
}

/// What tells one kind of piece from another.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct Kind {
    ink: u8,
    /// An edge's colour has none.
    shape: Option<u8>,
    label: String,
    hundredths: u32,
    turned: bool,
}

impl Picture {
    /// Its places in the order added, less those that are only to be clicked or are bare decoration.
    pub(crate) fn holders(&self) -> impl Iterator<Item = Holder<'_>> {
        self.places.iter().filter_map(|spot| {
            let role = match spot.form {
                Form::Edge { ink, .. } => Role::Edge(ink),
                Form::Slot { .. } => Role::Slot,
                Form::Area { .. } | Form::Vertex if spot.pieces.is_empty() => return None,
                Form::Point if spot.pieces.is_empty() && spot.name.is_empty() => return None,
                _ => Role::Cell,
            };
            Some(Holder { name: &spot.name, at: spot.at, role, pieces: &spot.pieces })
        })
    }
}

impl Holder<'_> {
    /// Each kind that it holds, and how many. A kind may come more than once.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (Kind, u32)> {
        let colour = if let Role::Edge(ink) = self.role { ink } else { None };
        let colour = colour.map(|ink| Kind {
            ink: ink as u8,
            shape: None,
            label: String::new(),
            hundredths: 0,
            turned: false,
        });
        let pieces = self.pieces.iter().map(|piece| {
            let kind = Kind {
                ink: piece.ink as u8,
                shape: Some(piece.shape as u8),
                label: piece.label.as_ref().map(|label| label.en.clone()).unwrap_or_default(),
                hundredths: (100.0 * piece.size).round() as u32,
                turned: piece.turned,
            };
            (kind, piece.count)
        });
        colour.map(|kind| (kind, 1)).into_iter().chain(pieces)
    }
}

impl Kind {
    /// Such as `red disc 3`. With `in_full`, no two kinds have the same name.
    pub(crate) fn name(&self, in_full: bool) -> String {
        const INKS: [&str; 4] = ["red", "blue", "green", "plain"];
        const SHAPES: [&str; 6] = ["disc", "tile", "wedge", "cross", "ring", "pin"];
        let ink = INKS.get(usize::from(self.ink)).unwrap_or(&"other");
        let shape = self.shape.map_or(&"edge", |shape| SHAPES.get(usize::from(shape)).unwrap_or(&"piece"));
        let name = format!("{ink} {shape} {}", self.label).trim_end().to_owned();
        let turned = if self.turned { ", turned" } else { "" };
        if in_full { format!("{name} (size {}{turned})", f64::from(self.hundredths) / 100.0) } else { name }
    }
}
