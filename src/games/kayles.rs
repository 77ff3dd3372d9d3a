//! Kayles: knock down one pin or two neighbours, and the last pin wins.

use crate::game::capability::{Offers, Parts, offer_methods};
use crate::game::picture::{Ink, Picture, Piece, Place};
use crate::game::{OptionSpec, Size, legal_moves};
use crate::games::endings;
use crate::kit::{cells, split_mover};
use crate::{Definition, Game, Outcome, Player};

pub(super) fn definition() -> Definition {
    Definition::new("kayles", |options| Ok(Kayles { pins: options.number("pins") }.into()))
        .titled(
            ("Kayles", "ケイルズ"),
            (
                "Knock down one pin or two neighbours; the last pin wins.",
                "ピンを 1 本か隣り合う 2 本倒し、最後のピンを倒した方が勝ちです。",
            ),
        )
        .rule((
            "Pins stand in a row. In turn, each player knocks down one pin, or two that stand side by side \
             with no gap between them. Whoever knocks down the last pin wins.",
            "ピンが一列に並んでいます。交互に、ピンを 1 本、またはすき間なく隣り合う 2 本を倒します。\
             最後のピンを倒した方が勝ちです。",
        ))
        .written((
            "Pins are numbered from 1, and a move is 3 or 3-4. A position has i for a standing pin and . for a \
             fallen one, then the player to move: ii..iii 2",
            "ピンには 1 から番号を付け、手は 3 や 3-4 と書きます。局面は立っているピンを i、倒れたピンを . で表し、\
             最後に手番を付けて ii..iii 2 のように書きます。",
        ))
        .option(OptionSpec::number("pins", 0..=63, 12, ("Pins in the row", "ピンの本数"))
            .labelled(("Pins", "ピンの本数")))
        .revision(1)
}

const MOST_PINS_IN_LINE: u32 = 7;
const LINE_HEIGHT: f32 = 2.4;

struct Kayles {
    pins: u32,
}

#[derive(Clone, Copy)]
struct Row {
    standing: u64,
    mover: Player,
}

impl Kayles {
    fn parse_pin(&self, row: &Row, word: &str) -> Result<u64, String> {
        match word.parse::<u32>() {
            Ok(number) if !(1..=self.pins).contains(&number) => {
                Err(format!("the pins are 1 to {}", self.pins))
            }
            Ok(number) if row.standing >> (number - 1) & 1 == 0 => {
                Err(format!("pin {number} is already down"))
            }
            Ok(number) => Ok(1 << (number - 1)),
            Err(_) => Err("a move is one pin or two, such as 3 or 3-4".into()),
        }
    }

    fn symbols(&self, row: &Row) -> impl Iterator<Item = char> {
        (0..self.pins).map(|pin| if row.standing >> pin & 1 == 1 { 'i' } else { '.' })
    }
}

impl Game for Kayles {
    type Position = Row;
    /// The set of pins knocked down.
    type Move = u64;
    type Key = u64;

    fn start(&self) -> Row {
        Row { standing: (1 << self.pins) - 1, mover: Player::First }
    }

    fn to_move(&self, row: &Row) -> Player {
        row.mover
    }

    fn moves(&self, row: &Row, mut visit: impl FnMut(u64)) {
        cells(row.standing).for_each(|pin| visit(1 << pin));
        cells(row.standing & row.standing >> 1).for_each(|pin| visit(0b11 << pin));
    }

    fn play(&self, row: &Row, hit: u64) -> Row {
        debug_assert!(hit != 0 && row.standing & hit == hit, "the pins are standing");
        Row { standing: row.standing ^ hit, mover: row.mover.opponent() }
    }

    fn outcome(&self, row: &Row) -> Option<Outcome> {
        (row.standing == 0).then_some(Outcome::Winner(row.mover.opponent()))
    }

    #[inline]
    fn capabilities<'a>(&'a self, offers: &mut impl Offers<'a, Self>) {
        offer_methods(self, offers);
        offers.ending(|row| endings::no_move_for(row.mover));
        offers.parts(Runs);
    }

    fn key(&self, row: &Row) -> u64 {
        row.standing << 1 | row.mover.index() as u64
    }

    fn position(&self, key: &u64) -> Row {
        Row { standing: key >> 1, mover: Player::BOTH[(key & 1) as usize] }
    }

    fn accepts_key(&self, key: &u64) -> bool {
        key >> 1 >> self.pins == 0
    }

    fn move_text(&self, _: &Row, hit: u64) -> String {
        cells(hit).map(|pin| (pin + 1).to_string()).collect::<Vec<_>>().join("-")
    }

    fn parse_move(&self, row: &Row, word: &str) -> Result<u64, String> {
        let Some((one, other)) = word.split_once('-') else { return self.parse_pin(row, word) };
        let (one, other) = (self.parse_pin(row, one)?, self.parse_pin(row, other)?);
        if one << 1 == other || other << 1 == one {
            Ok(one | other)
        } else {
            Err("two pins fall together only if they stand side by side".into())
        }
    }

    fn position_text(&self, row: &Row) -> String {
        format!("{} {}", self.symbols(row).collect::<String>(), row.mover.index() + 1).trim().to_owned()
    }

    fn parse_position(&self, text: &str) -> Result<Row, String> {
        let (pins, mover) = split_mover(text)?;
        if !pins.chars().all(|symbol| "iI.".contains(symbol)) {
            return Err("a pin is `i` if it stands and `.` if it is down".into());
        }
        if pins.len() != self.pins as usize {
            return Err(format!("the row has {} pins, and this has {}", self.pins, pins.len()));
        }
        Ok(Row {
            standing: pins.bytes().rev().fold(0, |set, symbol| set << 1 | u64::from(symbol != b'.')),
            mover,
        })
    }

    fn board_text(&self, row: &Row) -> String {
        if self.pins == 0 {
            return "(no pins)".into();
        }
        let pins: String = self.symbols(row).map(|symbol| format!("{symbol:>3}")).collect();
        (1..=self.pins).fold(pins + "\n", |text, number| format!("{text}{number:>3}"))
    }

    fn picture(&self, row: &Row) -> Option<Picture> {
        // The row goes on over several lines, so that each pin stays large enough for a finger.
        let lines = self.pins.div_ceil(MOST_PINS_IN_LINE).max(1);
        let across = self.pins.div_ceil(lines).max(1);
        let overhang = if lines > 1 { 0.45 } else { 0.0 };
        let mut picture = Picture::new(across as f32 + overhang, lines as f32 * LINE_HEIGHT);
        picture.share_pieces();
        let corner = |pin: u32| [(pin % across) as f32, (pin / across) as f32 * LINE_HEIGHT];
        let add_pin = |pin: u32| {
            let ([x, y], name) = (corner(pin), (pin + 1).to_string());
            picture.label([x + 0.5, y + 0.2], &name);
            picture.cell([x + 0.5, y + 0.85], name)
        };
        let places: Vec<Place> = (0..self.pins).map(add_pin).collect();
        cells(row.standing).for_each(|pin| picture.put(places[pin as usize], Piece::pin(Ink::Plain)));
        // Between each pin and the next is a ball that hits both.
        let add_lane = |pin: u32| {
            let [x, y] = corner(pin - 1);
            picture.slot([x + 1.0, y + 1.85], 0.9, format!("{pin}-{}", pin + 1))
        };
        let lanes: Vec<Place> = (1..self.pins).map(add_lane).collect();
        for hit in legal_moves(self, row) {
            let lowest = hit.trailing_zeros() as usize;
            let text = self.move_text(row, hit);
            let place = if hit.is_power_of_two() { places[lowest] } else { lanes[lowest] };
            if !hit.is_power_of_two() {
                picture.put(place, Piece::disc(Ink::Plain).sized(0.9).labelled(text.as_str()));
            }
            picture.add_move(text, [place]);
        }
        Some(picture)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn size(&self) -> Option<Size> {
        let rows = 2f64.powi(self.pins as i32);
        Some(Size { positions: 2.0 * rows, folded: rows / 2.0 })
    }

    fn symmetries(&self, row: &Row, mut visit: impl FnMut(Row)) {
        for standing in [row.standing, row.standing.reverse_bits().unbounded_shr(64 - self.pins)] {
            Player::BOTH.into_iter().for_each(|mover| visit(Row { standing, mover }));
        }
    }

    fn symmetry_text(&self) -> Option<String> {
        Some("reversing the row and exchanging the players".into())
    }

    fn tier(&self, row: &Row) -> u32 {
        self.pins - row.standing.count_ones()
    }
}

/// A row's parts are its runs of standing pins.
struct Runs;

impl Parts<Row> for Runs {
    fn split(&self, row: &Row, visit: &mut dyn FnMut(Row, u32)) {
        for first in cells(row.standing & !(row.standing << 1)) {
            let length = (row.standing >> first).trailing_ones();
            visit(Row { standing: ((1 << length) - 1) << first, ..*row }, length);
        }
    }

    fn standard(&self, run: &Row) -> Row {
        Row { standing: (1 << run.standing.count_ones()) - 1, mover: Player::First }
    }

    fn name(&self, run: &Row) -> String {
        let (first, last) = (run.standing.trailing_zeros() + 1, u64::BITS - run.standing.leading_zeros());
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    }
}
