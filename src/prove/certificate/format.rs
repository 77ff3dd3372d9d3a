//! The lines of a certificate: a heading, and then a claim for each position of the strategy.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::game::Value;
use crate::text::quoted;

const SIGNATURE: &str = "retrograde certificate";
const VERSION: &str = "1";
const LONGEST_LINE: u64 = 1 << 20;
const LARGEST_HEADING: usize = 1 << 24;

/// What a line says of the player to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Win,
    Loss,
    NoLoss,
    NoWin,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Win, Self::Loss, Self::NoLoss, Self::NoWin];

    pub(super) fn name(self) -> &'static str {
        ["win", "loss", "no-loss", "no-win"][self as usize]
    }

    /// The claims that together give a value of this name.
    pub(super) fn of_value(name: &str) -> &'static [Self] {
        match name {
            "win" => &[Self::Win],
            "loss" => &[Self::Loss],
            _ => &[Self::NoLoss, Self::NoWin],
        }
    }

    /// Whether one move bears it out. Otherwise every move must.
    pub(super) fn names_a_move(self) -> bool {
        matches!(self, Self::Win | Self::NoLoss)
    }

    /// Whether play must end.
    pub(super) fn counts_plies(self) -> bool {
        matches!(self, Self::Win | Self::Loss)
    }

    /// The same claim, of the player who is to move next.
    pub(super) fn next(self, same_player: bool) -> Self {
        if same_player { self } else { Self::ALL[self as usize ^ 1] }
    }

    pub(super) fn allows(self, value: Value) -> bool {
        match value {
            Value::Win(_) => self.names_a_move(),
            Value::Loss(_) => !self.names_a_move(),
            Value::Draw => !self.counts_plies(),
        }
    }
}

/// One line after the heading.
pub(super) struct Claim<'a> {
    pub(super) kind: Kind,
    /// The plies within which the game ends, or 0 where it need not.
    pub(super) plies: u32,
    pub(super) chosen: Option<&'a str>,
    pub(super) position: &'a str,
}

impl<'a> Claim<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, String> {
        let mut fields = line.splitn(4, ' ');
        let mut field =
            || fields.next().ok_or("a claim has four parts: its kind, its plies, its move and its position");
        let (kind, plies, chosen, position) = (field()?, field()?, field()?, field()?);
        let known = Kind::ALL.into_iter().find(|known| known.name() == kind);
        let kind = known.ok_or_else(|| format!("{} is not win, loss, no-loss or no-win", quoted(kind)))?;
        let plies = match (kind.counts_plies(), plies.parse()) {
            (true, Ok(plies @ 1..)) => plies,
            (true, _) => return Err(format!("{} is not a number of plies", quoted(plies))),
            (false, _) if plies == "-" => 0,
            (false, _) => return Err(format!("a `{}` has `-` for its plies", kind.name())),
        };
        if !kind.names_a_move() && chosen != "*" {
            return Err(format!("a `{}` is of every move, so it has `*` for its move", kind.name()));
        }
        Ok(Self { kind, plies, chosen: kind.names_a_move().then_some(chosen), position })
    }
}

impl fmt::Display for Claim<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plies: &dyn fmt::Display = if self.kind.counts_plies() { &self.plies } else { &"-" };
        write!(formatter, "{} {plies} {} {}", self.kind.name(), self.chosen.unwrap_or("*"), self.position)
    }
}

/// What a certificate sets out to prove.
#[derive(Debug, Clone)]
pub(crate) struct Heading {
    /// The game's full name.
    pub(crate) game: String,
    /// The name and the text of each of its rules files.
    pub(crate) sources: Vec<(String, String)>,
    pub(crate) position: String,
    /// `win`, `loss` or `draw`.
    pub(crate) value: &'static str,
}

impl fmt::Display for Heading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{SIGNATURE} {VERSION}\ngame {}", self.game)?;
        for (name, text) in &self.sources {
            writeln!(formatter, "source {name}")?;
            text.lines().try_for_each(|line| writeln!(formatter, "|{line}"))?;
        }
        writeln!(formatter, "position {}\nvalue {}", self.position, self.value)
    }
}

/// A certificate, read a line at a time.
pub(crate) struct Reader {
    pub(super) path: PathBuf,
    text: BufReader<Box<dyn Read>>,
    /// That of the last line read, from 1.
    number: u64,
}

impl Reader {
    fn unread(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::file("read", path))?;
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Ok(Self { path: path.into(), text: BufReader::with_capacity(1 << 16, Box::new(decoded)), number: 0 })
    }

    /// Whether a file begins as a certificate does.
    #[cfg(feature = "cli")]
    pub(crate) fn recognises(path: &Path) -> bool {
        let first_line = || Self::unread(path).ok()?.next_line().ok()?;
        path.is_file() && first_line().is_some_and(|(_, line)| line.starts_with(SIGNATURE))
    }

    /// Reads as far as the first claim.
    pub(crate) fn open(path: &Path) -> Result<(Self, Heading)> {
        let mut reader = Self::unread(path)?;
        let mut line = reader.heading_line()?;
        match reader.field(&line, SIGNATURE)?.as_str() {
            VERSION => {}
            rest if rest.contains('\r') => {
                return Err(reader.refuse(1, "its lines must end with LF or CRLF, not with CR alone"));
            }
            other => {
                return Err(reader.refuse(
                    1,
                    &format!("version {} of the format needs a newer Retrograde", quoted(other)),
                ));
            }
        }
        line = reader.heading_line()?;
        let (game, mut sources, mut bytes) =
            (reader.field(&line, "game")?, Vec::<(String, String)>::new(), 0);
        loop {
            line = reader.heading_line()?;
            bytes += line.len();
            match (line.strip_prefix("source "), line.strip_prefix('|'), sources.last_mut()) {
                _ if bytes > LARGEST_HEADING => {
                    return Err(reader.refuse(reader.number, "the rules are too long"));
                }
                (Some(name), ..) => sources.push((name.into(), String::new())),
                (_, Some(more), Some((_, text))) => text.extend([more, "\n"]),
                _ => break,
            }
        }
        let position = reader.field(&line, "position")?;
        line = reader.heading_line()?;
        let typed = reader.field(&line, "value")?;
        let value = ["win", "loss", "draw"].into_iter().find(|&value| value == typed);
        let value =
            value.ok_or_else(|| reader.refuse(reader.number, "the value must be win, loss or draw"))?;
        Ok((reader, Heading { game, sources, position, value }))
    }

    fn heading_line(&mut self) -> Result<String> {
        let line = self.next_line()?.map(|(_, line)| line);
        line.ok_or_else(|| self.refuse(self.number + 1, "the file ends before its heading does"))
    }

    fn field(&self, line: &str, name: &str) -> Result<String> {
        let value = line.strip_prefix(name).and_then(|rest| rest.strip_prefix(' ')).map(String::from);
        value.ok_or_else(|| self.refuse(self.number, &format!("this line should begin with `{name}`")))
    }

    /// The next line that is not blank, with its number.
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, String)>> {
        loop {
            let mut bytes = Vec::new();
            let read = self.text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(Error::file("read", &self.path))? == 0 {
                return Ok(None);
            }
            self.number += 1;
            if bytes.len() as u64 == LONGEST_LINE {
                return Err(self.refuse(self.number, "the line is over 1 MiB long"));
            }
            let mut line =
                String::from_utf8(bytes).map_err(|_| self.refuse(self.number, "the line is not text"))?;
            line.truncate(line.trim_end().len());
            if !line.is_empty() {
                return Ok(Some((self.number, line)));
            }
        }
    }

    /// The number of the last line read.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn refuse(&self, line: u64, fault: &str) -> Error {
        Error::Certificate { path: self.path.clone(), line, position: None, fault: fault.into() }
    }
}
