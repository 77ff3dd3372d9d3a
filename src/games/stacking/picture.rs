//! The board and reserves for the web page.

use super::board::{Board, Cells, Move};
use super::geometry::bits;
use super::notation::{cell_name, move_text};
use super::referee::Referee;
use super::rules::{Reserve, Rules};
use crate::game::Player;
use crate::game::picture::{Picture, Piece, Place};

/// Between a reserve and the board. The ranks are written in it.
const GAP: f32 = 0.36;
/// Under the board, for the files.
const FOOT: f32 = 0.28;

/// A position, with its type's widths left behind.
struct Scene {
    /// Each cell's pieces, from the bottom up.
    stacks: Vec<Vec<(Player, usize)>>,
    to_move: Player,
    lit: u64,
    moves: Vec<Move>,
}

pub(super) fn draw<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
) -> Option<Picture> {
    let mut moves = Vec::new();
    if referee.outcome(board).is_none() {
        referee.moves(board, |chosen| moves.push(chosen));
    }
    // Where both players show a line, the one who did not move last has the line that counts.
    let tops = board.tops();
    let lines_of = |player: Player| {
        let whole = referee.geometry.lines.iter().filter(|&&line| tops[player.index()] & line == line);
        whole.fold(0, |cells, line| cells | line)
    };
    let lit = [board.to_move, board.to_move.opponent()].map(lines_of).into_iter().find(|&cells| cells != 0);
    let stacks = (0..referee.rules.cells()).map(|cell| board.stack(cell).collect()).collect();
    Some(compose(&referee.rules, &Scene { stacks, to_move: board.to_move, lit: lit.unwrap_or(0), moves }))
}

fn compose(rules: &Rules, scene: &Scene) -> Picture {
    let side = rules.side as f32;
    let reserves = Player::BOTH.map(|player| reserve(rules, scene, player));
    let slot = (side / reserves[0].len() as f32).min(1.0);
    let left = slot + GAP;
    let mut picture = Picture::new(side + 2.0 * left, side + FOOT);
    let mut cells = Vec::new();
    for (cell, stack) in scene.stacks.iter().enumerate() {
        let [file, board_row] = [cell % rules.side, cell / rules.side].map(|step| step as f32 + 0.5);
        let place = picture.cell([left + file, side - board_row], cell_name(rules.side, cell));
        stack.iter().for_each(|&(player, size)| picture.put(place, piece(rules, player, size)));
        cells.push(place);
    }
    bits(scene.lit).for_each(|cell| picture.light(cells[cell]));
    for (step, file) in (0..rules.side).zip('a'..) {
        picture.label([left + step as f32 + 0.5, side + 0.14], file);
        picture.label([left - 0.12, side - step as f32 - 0.5], (step + 1).to_string());
    }
    let mut entries: Vec<(Place, usize)> = Vec::new();
    for (player, piles) in Player::BOTH.into_iter().zip(reserves) {
        let x = [slot / 2.0, side + 2.0 * left - slot / 2.0][player.index()];
        let top = (side - slot * (piles.len() - 1) as f32) / 2.0;
        for (row, pile) in piles.iter().enumerate() {
            let name = pile.last().map_or_else(String::new, |(size, _)| format!("{}@", size + 1));
            let place = picture.slot([x, top + slot * row as f32], slot, name);
            pile.iter()
                .for_each(|&(size, count)| picture.put(place, piece(rules, player, size).times(count)));
            entries.extend(pile.last().filter(|_| player == scene.to_move).map(|&(size, _)| (place, size)));
        }
    }
    for &chosen in &scene.moves {
        let cell = |cell: u8| cells[usize::from(cell)];
        let routes: Vec<[Place; 2]> = match chosen {
            Move::Enter { size, to } => {
                let sources = entries.iter().filter(|(_, top)| *top == usize::from(size));
                sources.map(|&(source, _)| [source, cell(to)]).collect()
            }
            Move::Shift { from, to, .. } => vec![[cell(from), cell(to)]],
            // It loses the game, so one stray click must not make it.
            Move::Lift { from, .. } => vec![[cell(from); 2]],
        };
        for clicks in routes {
            picture.add_move(move_text(rules.side, chosen), clicks);
        }
    }
    picture
}

/// What each slot of a player's reserve holds, from the bottom up: a size, and how many of it.
fn reserve(rules: &Rules, scene: &Scene, player: Player) -> Vec<Vec<(usize, u32)>> {
    let played = |size| scene.stacks.iter().flatten().filter(|&&piece| piece == (player, size)).count();
    let sizes = 0..rules.sizes;
    match rules.reserve {
        Reserve::Free => {
            let pile = |size| (size, rules.pieces.saturating_sub(played(size)) as u32);
            sizes.rev().map(pile).map(|pile| if pile.1 > 0 { vec![pile] } else { Vec::new() }).collect()
        }
        Reserve::Nested => (0..rules.pieces)
            .map(|pile| sizes.clone().filter(|&size| played(size) <= pile).map(|size| (size, 1)).collect())
            .collect(),
    }
}

fn piece(rules: &Rules, player: Player, size: usize) -> Piece {
    let below_largest = (rules.sizes - 1 - size) as f32 / (rules.sizes - 1).max(2) as f32;
    Piece::disc(player).sized(0.84 - 0.44 * below_largest).labelled((size + 1).to_string().as_str())
}
