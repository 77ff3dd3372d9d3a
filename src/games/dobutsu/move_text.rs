//! Reading a move: `b2-b3` and `c@a2`, or as shōgi records write it, `Cb2xb3`, `Cxb3` and `C*a2`.

use super::notation::{NAMES, animal, animal_name};
use super::position::{GRID, HAND, Kind, Position, attacks};
use super::rules::Move;

pub(super) fn parse_move(position: Position, word: &str) -> Result<Move, String> {
    let word = word.to_lowercase();
    parse_legal(position, &word).map_err(|why| match parse_legal(position, &upside_down(&word)) {
        // A drop that misses says nothing of how ranks are counted.
        Ok(meant) if position.state(meant.piece).cell() != HAND => format!(
            "{why}. The ranks seem to be counted from the top; here rank 1 is at the bottom, so write {}",
            super::notation::move_text(position, meant)
        ),
        _ => why,
    })
}

fn upside_down(word: &str) -> String {
    let other_rank = |c: char| if let '1'..='4' = c { char::from(b'1' + b'4' - c as u8) } else { c };
    word.chars().map(other_rank).collect()
}

fn parse_legal(position: Position, word: &str) -> Result<Move, String> {
    // A closing `+` marks a promotion, which is never a choice.
    let chosen = match word.split_once(['@', '*', '\'']) {
        Some((letter, cell)) => parse_drop(position, letter, cell)?,
        None => parse_lettered_step(position, word.trim_end_matches('+'))?,
    };
    let lion = position.lion(position.mover.opponent());
    if position.checks(position.mover) != 0 && chosen.to != lion {
        return Err(format!("the lion on {} can be taken, so it must be", GRID.name(lion)));
    }
    Ok(chosen)
}

fn parse_drop(position: Position, letter: &str, cell: &str) -> Result<Move, String> {
    let kind = Kind::ALL[1..].iter().find(|&&kind| letter == &NAMES[kind as usize][..1]);
    let kind = *kind.ok_or("a drop is g, e or c, then @ and a cell, such as c@b2")?;
    let piece = position.hand(position.mover).find(|&piece| Kind::of(piece) == kind);
    let piece =
        piece.ok_or_else(|| format!("the {} has no {} in hand", position.mover, NAMES[kind as usize]))?;
    let to = GRID.parse_cell(cell)?;
    match position.piece_at(to) {
        Some(_) => Err(format!("a piece is dropped only on an empty cell, and {} is taken", GRID.name(to))),
        None => Ok(Move { piece, to }),
    }
}

/// A step that may begin with its piece's letter, and may then leave out the cell that it starts from.
fn parse_lettered_step(position: Position, word: &str) -> Result<Move, String> {
    let word = word.replacen("+c", "h", 1).replace('x', "-");
    // The `c` of `c1-c2` is a file, and that of `cb2-b3` a chick.
    let lettered = NAMES.iter().enumerate().find_map(|(named, name)| {
        let rest = word.strip_prefix(&name[..1])?;
        rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-')
            .then(|| (named, rest.trim_start_matches('-')))
    });
    let Some((named, cells)) = lettered else { return parse_step(position, &word) };
    let (name, animal_of) = (NAMES[named], |piece| animal(Kind::of(piece), position.state(piece)));
    if let Ok(to) = GRID.parse_cell(cells) {
        let steps = (0..GRID.area()).filter_map(|from| parse_step(position, &GRID.pair_name(from, to)).ok());
        return match steps.filter(|step| animal_of(step.piece) == named).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(format!("the {} has no {name} that can step to {cells}", position.mover)),
            _ => Err(format!("two {name}s can step to {cells}, so give the cell that one starts from")),
        };
    }
    let step = parse_step(position, cells)?;
    match animal_of(step.piece) {
        found if found == named => Ok(step),
        found => Err(format!("the piece that it moves is the {}, not the {name}", NAMES[found])),
    }
}

fn parse_step(position: Position, word: &str) -> Result<Move, String> {
    let (from, to) = GRID.parse_pair(word)?;
    let own_piece =
        |cell| position.piece_at(cell).filter(|&piece| position.state(piece).owner() == position.mover);
    let (from_name, to_name) = (GRID.name(from), GRID.name(to));
    let piece =
        own_piece(from).ok_or_else(|| format!("the {} has no piece on {from_name}", position.mover))?;
    let (kind, state) = (Kind::of(piece), position.state(piece));
    if attacks(kind, state) >> to & 1 == 0 {
        return Err(format!("the {} on {from_name} does not step to {to_name}", animal_name(kind, state)));
    }
    match own_piece(to) {
        Some(_) => Err(format!("the {}'s own piece is on {to_name}", position.mover)),
        None => Ok(Move { piece, to }),
    }
}
