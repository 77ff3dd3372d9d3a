//! Positions as text, and moves as they are written.

use super::position::{GRID, HAND, Kind, Position, State};
use super::rules::{Move, is_far};
use crate::Player;
use crate::kit::split_mover;

/// Each animal for the first player and the second: the four kinds, and then the hen.
const SYMBOLS: [&str; 10] = ["l1", "l2", "g1", "g2", "e1", "e2", "c1", "c2", "h1", "h2"];
pub(super) const NAMES: [&str; 5] = ["lion", "giraffe", "elephant", "chick", "hen"];

/// A piece's place in lists of the five animals.
pub(super) fn animal(kind: Kind, state: State) -> usize {
    kind as usize + usize::from(state.is_promoted())
}

pub(super) fn animal_name(kind: Kind, state: State) -> &'static str {
    NAMES[animal(kind, state)]
}

fn symbol((kind, state): (Kind, State)) -> &'static str {
    SYMBOLS[2 * animal(kind, state) + state.owner().index()]
}

fn symbol_at(position: Position, cell: u32) -> Option<&'static str> {
    position.pieces().find(|(_, state)| state.cell() == cell).map(symbol)
}

fn hand_symbols(position: Position, player: Player) -> Vec<&'static str> {
    position.pieces().filter(|(_, state)| *state == State::in_hand(player)).map(symbol).collect()
}

pub(super) fn move_text(position: Position, Move { piece, to }: Move) -> String {
    match position.state(piece).cell() {
        HAND => format!("{}@{}", &NAMES[Kind::of(piece) as usize][..1], GRID.name(to)),
        from => GRID.pair_name(from, to),
    }
}

pub(super) fn position_text(position: Position) -> String {
    let hands = Player::BOTH.map(|player| hand_symbols(position, player).concat()).concat();
    let rows = GRID.rows_text(|cell| symbol_at(position, cell));
    format!("{rows} {} {}", if hands.is_empty() { "-" } else { &hands }, position.mover.index() + 1)
}

pub(super) fn parse_position(text: &str) -> Result<Position, String> {
    let (pieces, mover) = split_mover(text)?;
    let (rows, hands) = pieces.split_once(char::is_whitespace).unwrap_or((pieces, "-"));
    let on_board =
        (0..).zip(GRID.parse_rows(rows, &SYMBOLS)?).filter_map(|(cell, symbol)| Some((cell, symbol?)));
    let mut by_kind: [Vec<State>; 4] = Default::default();
    for (cell, symbol) in on_board.chain(parse_hands(hands)?.into_iter().map(|symbol| (HAND, symbol))) {
        let is_hen = symbol / 2 == Kind::ALL.len();
        by_kind[symbol / 2 - usize::from(is_hen)].push(State::new(Player::BOTH[symbol % 2], is_hen, cell));
    }
    if let Some((states, name)) = by_kind.iter().zip(NAMES).find(|(states, _)| states.len() != 2) {
        let hens = if name == "chick" { " or hens" } else { "" };
        return Err(format!("the game has two {name}s{hens}, and this has {}", states.len()));
    }
    let position = Position::new(std::array::from_fn(|piece| by_kind[piece / 2][piece % 2]), mover);
    check_lions(position)?;
    Ok(position)
}

/// The place in `SYMBOLS` of each piece in hand.
fn parse_hands(text: &str) -> Result<Vec<usize>, String> {
    let letters: Vec<u8> = text.bytes().filter(|letter| !b" -".contains(letter)).collect();
    let find =
        |typed: &[u8]| SYMBOLS[..8].iter().position(|symbol| symbol.as_bytes().eq_ignore_ascii_case(typed));
    let symbols: Option<Vec<usize>> = letters.chunks(2).map(find).collect();
    symbols.ok_or_else(|| {
        "a piece in hand is g, e or c and its owner, such as c1; a taken hen is a chick".into()
    })
}

fn check_lions(position: Position) -> Result<(), String> {
    let (mover, moved) = (position.mover, position.mover.opponent());
    let lions = [position.state(0), position.state(1)];
    if lions.iter().any(|lion| lion.cell() == HAND) {
        let is_fresh = lions[0] != lions[1] && lions.iter().all(|lion| lion.owner() == moved);
        return is_fresh.then_some(()).ok_or_else(|| {
            "a lion is in hand only when the player who has just moved took it and still has their own".into()
        });
    }
    if lions[0].owner() == lions[1].owner() {
        return Err("each player has one lion".into());
    }
    if is_far(mover, position.lion(mover)) {
        return Err(format!("the {mover}'s lion is on the far rank, so the game ended before this turn"));
    }
    Ok(())
}

pub(super) fn board_text(position: Position) -> String {
    let hand = |player: Player| match hand_symbols(position, player).join(" ") {
        symbols if symbols.is_empty() => format!("Hand {}: -", player.index() + 1),
        symbols => format!("Hand {}: {symbols}", player.index() + 1),
    };
    format!(
        "{}\n{}{}",
        hand(Player::Second),
        GRID.diagram(|cell| symbol_at(position, cell)),
        hand(Player::First)
    )
}
