//! Moves and positions as text.
//!
//! A position is its ranks from the top, with `/` between ranks and `,` between cells, then the
//! player to move. A cell is `.`, or its pieces from the bottom up: `x1o3,.,./.,x2,./.,.,. o`.

use super::board::{Board, Cells, Move};
use super::referee::Referee;
use super::rules::{Rules, Uncover};
use crate::game::Player;
use crate::text::quoted;

pub(super) const MARKS: [char; 2] = ['x', 'o'];

fn file_and_rank(side: usize, cell: usize) -> [u8; 2] {
    [b'a' + (cell % side) as u8, b'1' + (cell / side) as u8]
}

pub(super) fn cell_name(side: usize, cell: usize) -> String {
    String::from_iter(file_and_rank(side, cell).map(char::from))
}

fn read_cell(side: usize, name: &str) -> Result<usize, String> {
    let last = side * side - 1;
    let found = (0..=last).find(|&cell| name.as_bytes() == file_and_rank(side, cell));
    found.ok_or_else(|| {
        format!("{} is not a cell; they run from a1 to {}", quoted(name), cell_name(side, last))
    })
}

fn read_size(rules: &Rules, digits: &str) -> Result<usize, String> {
    let size = digits.parse::<usize>().ok().filter(|size| (1..=rules.sizes).contains(size));
    size.map(|size| size - 1)
        .ok_or_else(|| format!("{} is not a size; they run from 1 to {}", quoted(digits), rules.sizes))
}

/// A data set names every move of every row, so this allocates only once.
pub(super) fn move_text(side: usize, chosen: Move) -> String {
    let (mut text, to) = match chosen {
        Move::Enter { size, to } => (format!("{}@", size + 1), Some(to)),
        Move::Shift { from, to, .. } => (cell_name(side, from.into()) + "-", Some(to)),
        Move::Lift { from, .. } => (cell_name(side, from.into()) + "-", None),
    };
    text.extend(to.into_iter().flat_map(|to| file_and_rank(side, to.into())).map(char::from));
    text
}

pub(super) fn read_move<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    word: &str,
) -> Result<Move, String> {
    let word = word.to_ascii_lowercase();
    if let Some((size, to)) = word.split_once('@') {
        read_entry(referee, board, read_size(&referee.rules, size)?, to)
    } else if let Some((from, to)) = word.split_once('-') {
        read_shift(referee, board, from, to)
    } else {
        Err("a move is written like `2@b2`, which enters a size 2 piece, or `a1-b2`, which moves a piece"
            .to_owned())
    }
}

fn read_entry<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    size: usize,
    to: &str,
) -> Result<Move, String> {
    let mover = board.to_move;
    if board.count(mover, size) == referee.rules.pieces {
        return Err(format!("the {mover} has no size {} piece left in reserve", size + 1));
    }
    if !referee.may_enter(board, mover, size) {
        return Err(format!("no size {} piece is on top of a stack in the {mover}'s reserve", size + 1));
    }
    let to = read_landing(referee, board, size, to)?;
    if referee.drop_cells(board) >> to & 1 == 0 {
        let needed = referee.rules.side - 1;
        return Err(format!(
            "a reserve piece may cover only a piece of the opponent's in a line where they show {needed}"
        ));
    }
    Ok(Move::Enter { size: size as u8, to })
}

fn read_shift<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    from: &str,
    to: &str,
) -> Result<Move, String> {
    let cell = read_cell(referee.rules.side, from)?;
    let (owner, size) =
        board.stack(cell).next_back().ok_or_else(|| format!("there is no piece on {from}"))?;
    if owner != board.to_move {
        return Err(format!(
            "the top piece on {from} is the {owner}'s, and the {} is to move",
            board.to_move
        ));
    }
    match (referee.lift_loses(board, size, cell), to) {
        (true, "") => Ok(Move::Lift { size: size as u8, from: cell as u8 }),
        (true, _) => Err(format!(
            "lifting the piece on {from} uncovers the opponent's line, so its only move is `{from}-`"
        )),
        (false, "") => Err(format!("the piece needs a cell to land on, as in `{from}-b2`")),
        (false, _) if to == from => Err("the piece must go to another cell".to_owned()),
        (false, _) => Ok(Move::Shift {
            size: size as u8,
            from: cell as u8,
            to: read_landing(referee, board, size, to)?,
        }),
    }
}

fn read_landing<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
    size: usize,
    name: &str,
) -> Result<u8, String> {
    let cell = read_cell(referee.rules.side, name)?;
    match board.stack(cell).next_back() {
        Some((_, top)) if top >= size => {
            Err(format!("a size {} piece cannot cover the size {} piece on {name}", size + 1, top + 1))
        }
        _ => Ok(cell as u8),
    }
}

fn piece_text((player, size): (Player, usize)) -> String {
    format!("{}{}", MARKS[player.index()], size + 1)
}

pub(super) fn position_text<C: Cells, const SIZES: usize>(side: usize, board: &Board<C, SIZES>) -> String {
    let cell_text = |cell| {
        Some(board.stack(cell).map(piece_text).collect::<String>())
            .filter(|text| !text.is_empty())
            .unwrap_or(".".into())
    };
    let board_row_text = |board_row: usize| {
        (board_row * side..(board_row + 1) * side).map(cell_text).collect::<Vec<_>>().join(",")
    };
    format!(
        "{} {}",
        (0..side).rev().map(board_row_text).collect::<Vec<_>>().join("/"),
        MARKS[board.to_move.index()]
    )
}

/// Reads a board, checking its syntax and its stacks but not its counts.
pub(super) fn read_board<C: Cells, const SIZES: usize>(
    rules: &Rules,
    text: &str,
) -> Result<Board<C, SIZES>, String> {
    let side = rules.side;
    let text: String = text.to_ascii_lowercase().split_whitespace().collect();
    let wrong_shape = || {
        let example =
            position_text(side, &Board::<C, SIZES>::empty().toggled(Player::First, rules.sizes - 1, 1));
        format!("it needs {side} ranks of {side} cells, then the player to move (x or o), as in `{example}`")
    };
    let with_mover = |player: Player| text.strip_suffix(MARKS[player.index()]).map(|cells| (cells, player));
    let (cells, to_move) = Player::BOTH.into_iter().find_map(with_mover).ok_or_else(wrong_shape)?;
    let board_rows: Vec<Vec<&str>> =
        cells.rsplit('/').map(|board_row| board_row.split(',').collect()).collect();
    if board_rows.len() != side || board_rows.iter().any(|board_row| board_row.len() != side) {
        return Err(wrong_shape());
    }
    let mut board = Board { to_move, ..Board::empty() };
    for (cell, stack) in board_rows.concat().into_iter().enumerate().filter(|&(_, stack)| stack != ".") {
        if !stack.starts_with(MARKS) {
            return Err(format!(
                "{} holds {}, which is neither `.` nor pieces such as `x1o2`",
                cell_name(side, cell),
                quoted(stack)
            ));
        }
        for (mark, digits) in stack.matches(MARKS).zip(stack.split(MARKS).skip(1)) {
            let size = read_size(rules, digits)?;
            if board.stack(cell).any(|(_, under)| under >= size) {
                return Err(format!(
                    "on {} a piece lies over one that is not smaller",
                    cell_name(side, cell)
                ));
            }
            board = board.toggled(
                if mark.starts_with(MARKS[0]) { Player::First } else { Player::Second },
                size,
                1 << cell,
            );
        }
    }
    Ok(board)
}

pub(super) fn read_position<C: Cells, const SIZES: usize>(
    referee: &Referee,
    text: &str,
) -> Result<Board<C, SIZES>, String> {
    let board = read_board::<C, SIZES>(&referee.rules, text)?;
    check_pieces(referee, &board).map(|()| board)
}

/// Says why the players could not have these pieces on the board.
pub(super) fn check_pieces<C: Cells, const SIZES: usize>(
    referee: &Referee,
    board: &Board<C, SIZES>,
) -> Result<(), String> {
    let rules = &referee.rules;
    let fits = |size| {
        let places = if size < rules.sizes { referee.geometry.all } else { 0 };
        board.occupied(size) & !places == 0
            && board.layer(Player::First, size) & board.layer(Player::Second, size) == 0
    };
    if !(0..SIZES).all(fits) {
        return Err("a piece is where there is no room for it".to_owned());
    }
    let ended_by_lift =
        rules.uncover == Uncover::Instant && referee.geometry.holds_line(board.tops()[board.to_move.index()]);
    for player in Player::BOTH {
        for size in (0..rules.sizes).rev() {
            let count = board.count(player, size);
            if count > rules.pieces {
                return Err(format!(
                    "the {player} has {count} pieces of size {} on the board, but owns {}",
                    size + 1,
                    rules.pieces
                ));
            }
            let lifted = usize::from(ended_by_lift && player != board.to_move);
            if size + 1 < rules.sizes && count > rules.allowance(Some(board.count(player, size + 1) + lifted))
            {
                return Err(format!(
                    "the {player} has more pieces of size {} than of size {} out of a nested reserve",
                    size + 1,
                    size + 2
                ));
            }
        }
    }
    Ok(())
}

/// The board with each cell's top piece first and the covered ones in brackets, then the reserves.
pub(super) fn board_text<C: Cells, const SIZES: usize>(rules: &Rules, board: &Board<C, SIZES>) -> String {
    let side = rules.side;
    let cell_text =
        |cell: usize| match board.stack(cell).rev().map(piece_text).collect::<Vec<_>>().split_first() {
            None => ".".to_owned(),
            Some((top, [])) => top.to_uppercase(),
            Some((top, covered)) => format!("{}({})", top.to_uppercase(), covered.concat()),
        };
    let cells: Vec<String> = (0..rules.cells()).map(cell_text).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0).max(2);
    let line = |label: &str, texts: &[String]| {
        let padded: String = texts.iter().map(|text| format!("  {text:<width$}")).collect();
        format!("{label}{padded}").trim_end().to_owned() + "\n"
    };
    let mut text: String = cells
        .chunks(side)
        .enumerate()
        .rev()
        .map(|(board_row, texts)| line(&(board_row + 1).to_string(), texts))
        .collect();
    text += &line(" ", &(0..side).map(|file| cell_name(side, file)[..1].to_owned()).collect::<Vec<_>>());
    for player in Player::BOTH {
        let left =
            |size| std::iter::repeat_n(format!(" {}", size + 1), rules.pieces - board.count(player, size));
        let reserve: String = (0..rules.sizes).rev().flat_map(left).collect();
        let mark = MARKS[player.index()].to_ascii_uppercase();
        text += &format!(
            "\n{mark}, the {player}, has in reserve:{}",
            if reserve.is_empty() { " nothing" } else { &reserve }
        );
    }
    text
}
