//! The kinds of piece: their values in a cell, their letters and their looks.

use super::Values;
use crate::game::picture::{Ink, Piece};
use crate::game::{Player, Text};
use crate::rules::limits::MOST_KINDS;
use crate::rules::source::Checked;
use crate::rules::syntax::tree::PieceLine;
use crate::text::{quoted, suggestion};

const SHAPES: [&str; 5] = ["disc", "tile", "wedge", "pin", "mark"];
const INKS: [(&str, Ink); 4] =
    [("red", Ink::Red), ("blue", Ink::Blue), ("green", Ink::Green), ("plain", Ink::Plain)];

/// What one value of a cell is.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Look {
    pub kind: usize,
    pub name: String,
    pub owner: Option<Player>,
    /// Its kind's letter, by which a move names it.
    pub letter: char,
    /// How a position writes it.
    pub symbol: String,
    pub ink: Ink,
    shape: &'static str,
    label: Option<Text>,
}

/// A cell holds 0 when it is empty, and each piece has a value from 1 on. The first player's
/// piece of a kind comes right before the second's.
#[derive(Debug, Clone, Default)]
pub(in crate::rules) struct Pieces(Vec<Look>);

impl Pieces {
    /// With `has_unnamed_kind`, each player has a kind of piece that no line declares.
    pub(super) fn new(lines: &[&PieceLine], has_unnamed_kind: bool) -> Checked<Self> {
        if let Some(extra) = lines.get(MOST_KINDS - usize::from(has_unnamed_kind)) {
            return Err(extra
                .name
                .span
                .fault("there are too many kinds of piece", format!("the limit is {MOST_KINDS}")));
        }
        let owned_kinds =
            lines.iter().filter(|line| !line.is_neutral).count() + usize::from(has_unnamed_kind);
        let mut taken = if owned_kinds == 1 { vec!['x', 'o'] } else { Vec::new() };
        let unnamed = PieceLine {
            name: crate::rules::syntax::tree::Name { text: "piece".into(), span: Default::default() },
            is_neutral: false,
            looks: Vec::new(),
            label: None,
        };
        let mut looks = Vec::new();
        for (kind, line) in lines.iter().copied().chain(has_unnamed_kind.then_some(&unnamed)).enumerate() {
            let (shape, ink) = shape_and_ink(line)?;
            let is_plain = owned_kinds == 1 && !line.is_neutral;
            let label = line.label.iter().flat_map(|label| label.en.chars().take(1));
            let wishes = label.chain(line.name.text.chars()).map(|wish| wish.to_ascii_lowercase());
            let mut letters = wishes.chain('a'..='z').chain('α'..='ω');
            let letter =
                letters.find(|letter| letter.is_lowercase() && !taken.contains(letter)).unwrap_or('?');
            taken.extend((!is_plain).then_some(letter));
            let owners = if line.is_neutral { vec![None] } else { Player::BOTH.map(Some).to_vec() };
            let needs_label = owned_kinds > 1 && !line.is_neutral && line.looks.is_empty();
            let label = line
                .label
                .clone()
                .or_else(|| needs_label.then(|| letter.to_uppercase().to_string().as_str().into()));
            looks.extend(owners.into_iter().map(|owner| {
                let symbol = match owner {
                    None => letter.to_string(),
                    Some(owner) if is_plain => ["x", "o"][owner.index()].to_owned(),
                    Some(owner) => format!("{letter}{}", owner.index() + 1),
                };
                let ink = ink.or(owner.map(Ink::from)).unwrap_or(Ink::Plain);
                Look {
                    kind,
                    name: line.name.text.clone(),
                    owner,
                    letter,
                    symbol,
                    ink,
                    shape,
                    label: label.clone(),
                }
            }));
        }
        Ok(Self(looks))
    }

    /// Each piece with its value.
    pub(in crate::rules) fn all(&self) -> impl Iterator<Item = (u8, &Look)> + Clone {
        (1..).zip(&self.0)
    }

    pub(in crate::rules) fn look(&self, value: u8) -> Option<&Look> {
        self.0.get(usize::from(value).checked_sub(1)?)
    }

    /// How many values a cell has.
    pub(in crate::rules) fn values(&self) -> u8 {
        self.0.len() as u8 + 1
    }

    pub(in crate::rules) fn symbol(&self, value: u8) -> &str {
        self.look(value).map_or(".", |look| &look.symbol)
    }

    pub(in crate::rules) fn value(&self, kind: usize, player: Player) -> u8 {
        let is_it = |(_, look): &(u8, &Look)| look.kind == kind && look.owner != Some(player.opponent());
        self.all().find(is_it).map_or(0, |(value, _)| value)
    }

    pub(in crate::rules) fn owned_by(&self, player: Player) -> Values {
        self.all()
            .filter(|(_, look)| look.owner == Some(player))
            .fold(0, |values, (value, _)| values | 1 << value)
    }
}

fn shape_and_ink(line: &PieceLine) -> Checked<(&'static str, Option<Ink>)> {
    let (mut shape, mut ink) = (SHAPES[0], None);
    for look in &line.looks {
        match (
            SHAPES.into_iter().find(|shape| *shape == look.text),
            INKS.iter().find(|(name, _)| *name == look.text),
        ) {
            (Some(named), _) => shape = named,
            (_, Some(&(_, named))) if line.is_neutral => ink = Some(named),
            (_, Some(_)) => {
                return Err(look
                    .span
                    .fault("a player's piece has that player's colour", "take this word out"));
            }
            _ => {
                let all = [&SHAPES[..], &INKS.map(|(name, _)| name)].concat();
                let message = format!("{} is not a shape or a colour", quoted(&look.text));
                return Err(look.span.fault(message, suggestion(&look.text, &all)));
            }
        }
    }
    Ok((shape, ink))
}

impl Look {
    pub(in crate::rules) fn drawn(&self) -> Piece {
        let piece = match self.shape {
            "tile" => Piece::tile(self.ink),
            "wedge" => Piece::wedge(self.ink).facing(self.owner.unwrap_or_default()),
            "pin" => Piece::pin(self.ink),
            "mark" => Piece::mark(self.owner.unwrap_or(Player::BOTH[usize::from(self.ink == Ink::Blue)])),
            _ => Piece::disc(self.ink),
        };
        match &self.label {
            Some(label) => piece.labelled(label.clone()),
            None => piece,
        }
    }
}
