//! Moves and positions as text, and the picture.

use std::collections::HashSet;

use super::rules::{ConnectFour, Discs};
use crate::game::legal_moves;
use crate::game::picture::{Picture, Piece, Place};
use crate::kit::cells;
use crate::{Game, Player};

/// The discs as sets of the grid's cells.
pub(super) fn on_grid(game: &ConnectFour, discs: &Discs) -> [u64; 2] {
    discs.map(|bits| game.grid.select(|column, row| bits & game.bit(game.grid.cell(column, row)) != 0))
}

pub(super) fn parse_column(game: &ConnectFour, discs: &Discs, word: &str) -> Result<u32, String> {
    let width = game.grid.width();
    match word.parse::<u32>().ok().filter(|number| (1..=width).contains(number)) {
        Some(number) if game.landing(discs, number - 1) == 0 => Err(format!("column {number} is full")),
        Some(number) => Ok(number - 1),
        None if width < 10 => Err(format!("a move is one column from 1 to {width}")),
        None => Err(format!("a move is one column from 1 to {width}, with a space before the next")),
    }
}

pub(super) fn parse_position(game: &ConnectFour, text: &str) -> Result<Discs, String> {
    let board = game.grid.parse_marks(text)?;
    let above_a_gap = (board[0] | board[1]) & game.grid.empty(board) << game.grid.width();
    if let Some(cell) = cells(above_a_gap).next() {
        return Err(format!("a disc in column {} has nothing under it", game.grid.locate(cell).0 + 1));
    }
    let discs = board.map(|set| cells(set).map(|cell| game.bit(cell)).sum());
    game.lines.check_turns(discs, game.tops(&discs))?;
    if !may_be_unplayed(game, discs, &mut HashSet::new()) {
        return Err("the players cannot have stacked these discs by taking turns".into());
    }
    Ok(discs)
}

/// Whether the discs can be taken back in turn. A search that grows too long gives the benefit of the doubt.
fn may_be_unplayed(game: &ConnectFour, discs: Discs, tried: &mut HashSet<Discs>) -> bool {
    const MOST_TRIED: usize = 100_000;
    if discs == [0, 0] || tried.len() >= MOST_TRIED {
        return true;
    }
    let moved = game.to_move(&discs).opponent().index();
    tried.insert(discs)
        && cells(discs[moved] & game.tops(&discs)).any(|top| {
            let mut before = discs;
            before[moved] ^= 1 << top;
            !game.lines.any(before[moved]) && may_be_unplayed(game, before, tried)
        })
}

pub(super) fn board_text(game: &ConnectFour, discs: &Discs) -> String {
    let room = game.grid.width().to_string().len() + 1;
    let padded = |symbol| if symbol == '/' { "\n".to_owned() } else { format!("{symbol:>room$}") };
    let rows: String = game.position_text(discs).chars().map(padded).collect();
    (1..=game.grid.width()).fold(rows + "\n", |text, number| format!("{text}{number:>room$}"))
}

pub(super) fn picture(game: &ConnectFour, discs: &Discs) -> Picture {
    let (grid, height) = (game.grid, game.grid.height() as f32);
    let mut picture = Picture::new(grid.width() as f32, height + 0.4);
    let won = game.lines.completed(discs[0]) | game.lines.completed(discs[1]);
    for cell in 0..grid.area() {
        let (column, row) = grid.locate(cell);
        let hole = picture.hole([column as f32 + 0.5, height - row as f32 - 0.5], grid.name(cell));
        if let Some(owner) = discs.iter().position(|bits| bits & game.bit(cell) != 0) {
            picture.put(hole, Piece::disc(Player::BOTH[owner]));
        }
        if won & game.bit(cell) != 0 {
            picture.light(hole);
        }
    }
    let add_column = |column: u32| {
        let (x, name) = (column as f32 + 0.5, game.move_text(discs, column));
        picture.label([x, height + 0.2], &name);
        picture.area([x, height / 2.0], [1.0, height], name)
    };
    let columns: Vec<Place> = (0..grid.width()).map(add_column).collect();
    for column in legal_moves(game, discs) {
        picture.add_move(game.move_text(discs, column), [columns[column as usize]]);
    }
    picture
}
