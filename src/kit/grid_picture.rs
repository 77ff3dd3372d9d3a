//! The picture of a game on a grid.

use super::grid_text::column_letter;
use super::{Grid, cells};
use crate::game::Player;
use crate::game::picture::{Picture, Piece, Place, Point};

/// The room for coordinates beside the cells.
const MARGIN: f32 = 0.4;

impl Grid {
    /// Starts a picture of a board, with `piece` drawn on each player's cells.
    ///
    /// ```
    /// # use retrograde::kit::Grid;
    /// use retrograde::game::picture::Piece;
    ///
    /// let (grid, board) = (Grid::new(2, 1), [0b01, 0]);
    /// let picture = grid.picture(board, Piece::disc).with_move(grid.pair_name(0, 1), &[0, 1]).finish();
    /// assert_eq!(Vec::from_iter(picture.move_texts()), ["a1-b1"]);
    /// ```
    pub fn picture(self, board: [u64; 2], piece: impl Fn(Player) -> Piece) -> GridPicture {
        let mut picture =
            Picture::new(self.width() as f32 + 2.0 * MARGIN, self.height() as f32 + 2.0 * MARGIN);
        let places = self.draw(&mut picture, [MARGIN, MARGIN]);
        for player in Player::BOTH {
            cells(board[player.index()]).for_each(|cell| picture.put(places[cell as usize], piece(player)));
        }
        GridPicture { grid: self, picture, places }
    }

    /// Adds the empty grid to a picture of your own, and gives each cell's place. Its top left
    /// corner is at `corner`, and its coordinates take 0.4 to the left and below.
    pub fn draw(self, picture: &mut Picture, corner: Point) -> Vec<Place> {
        let bottom = corner[1] + self.height() as f32;
        let x = |column: u32| corner[0] + column as f32 + 0.5;
        let y = |row: u32| bottom - row as f32 - 0.5;
        for column in 0..self.width() {
            picture.label([x(column), bottom + MARGIN / 2.0], column_letter(column));
        }
        for row in 0..self.height() {
            picture.label([corner[0] - MARGIN / 2.0, y(row)], (row + 1).to_string());
        }
        let add_cell = |cell| {
            let (column, row) = self.locate(cell);
            picture.cell([x(column), y(row)], self.name(cell))
        };
        (0..self.area()).map(add_cell).collect()
    }
}

/// A picture that [`Grid::picture`] started: `grid.picture(board, Piece::mark).placing(empty).finish()`.
#[derive(Debug, Clone)]
#[must_use]
pub struct GridPicture {
    grid: Grid,
    picture: Picture,
    places: Vec<Place>,
}

impl GridPicture {
    /// Lights a set of cells, such as the winning line.
    pub fn lit(mut self, set: u64) -> Self {
        cells(set).for_each(|cell| self.picture.light(self.places[cell as usize]));
        self
    }

    /// Adds a move that is made by clicking these cells in turn.
    pub fn with_move(mut self, text: String, clicks: &[u32]) -> Self {
        self.picture.add_move(text, clicks.iter().map(|&cell| self.places[cell as usize]));
        self
    }

    /// Adds a move of one click for each cell of a set, written as the cell's name.
    pub fn placing(self, set: u64) -> Self {
        let grid = self.grid;
        cells(set).fold(self, |picture, cell| picture.with_move(grid.name(cell), &[cell]))
    }

    /// The picture.
    pub fn finish(self) -> Picture {
        self.picture
    }
}
