//! Writing a strategy out: one move where its player is to move, and every move where the other is.

use std::io::Write;

use hashbrown::HashMap;

use super::check::{BYTES_A_KEY, claim_key};
use super::format::{Claim, Heading, Kind};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::prove::score::{LONGEST, Range, Score, WIN};
use crate::prove::{Provable, Reply};
use crate::runtime::Job;

/// What knows the good moves: a proof or a table.
pub(crate) trait Adviser {
    /// The place of a move that reaches `goal`, with its range, among moves of which one does.
    fn choose(&mut self, replies: &[Reply], goal: Score) -> Result<(usize, Range)>;
}

struct Writer<'a> {
    game: &'a dyn Provable,
    adviser: &'a mut dyn Adviser,
    output: &'a mut dyn FnMut(&dyn std::fmt::Display) -> Result<()>,
    job: &'a Job,
    /// The plies of each claim that is written.
    written: HashMap<Box<[u8]>, u32>,
    claims: u64,
    bytes: u64,
}

/// Writes the certificate of a position whose `range` says who wins, and gives the number of its claims.
pub(crate) fn write(
    game: &dyn Provable,
    heading: &Heading,
    (position, range): (&AnyPosition, Range),
    adviser: &mut dyn Adviser,
    file: &mut dyn Write,
    job: &Job,
) -> Result<u64> {
    let failed = |source| Error::Io { action: "write the certificate".into(), source };
    write!(file, "{heading}").map_err(failed)?;
    let output = &mut |claim: &dyn std::fmt::Display| writeln!(file, "{claim}").map_err(failed);
    let mut writer = Writer { game, adviser, output, job, written: HashMap::new(), claims: 0, bytes: 0 };
    let too_long =
        || Error::TooLarge(format!("a certificate is written only of a win within {LONGEST} plies"));
    for &kind in Kind::of_value(heading.value).iter().filter(|_| game.result(position).is_none()) {
        match kind.counts_plies() {
            true => drop(writer.write_win(kind, position, range.within().ok_or_else(too_long)?)?),
            false => writer.write_safety(kind, position)?,
        }
    }
    Ok(writer.claims)
}

fn contradiction() -> Error {
    Error::BrokenRules(
        "the proof or the table does not follow from the rules; `check` and `verify` test them".into(),
    )
}

impl Writer<'_> {
    fn remember(&mut self, key: Box<[u8]>, plies: u32) -> Result<()> {
        self.bytes += BYTES_A_KEY + key.len() as u64;
        self.written.insert(key, plies);
        self.job.require_memory(2 * self.bytes, "writing this certificate")
    }

    fn write_claim(
        &mut self,
        kind: Kind,
        plies: u32,
        place: Option<usize>,
        position: &AnyPosition,
    ) -> Result<()> {
        let chosen = place.map(|place| self.game.reply_text(position, place));
        (self.output)(&Claim {
            kind,
            plies,
            chosen: chosen.as_deref(),
            position: &self.game.write_position(position),
        })?;
        self.claims += 1;
        if self.claims % 1024 == 1 {
            self.job.begin("Writing the certificate, positions", None);
            self.job.advance(self.claims)?;
        }
        Ok(())
    }

    /// The move to a position that is already written, in the fewest plies, which keeps a certificate small.
    fn written_move(&self, kind: Kind, replies: &[Reply]) -> Option<(u32, usize)> {
        let plies = |reply: &Reply| match reply {
            Reply::Finished(value) => kind.allows(*value).then_some(0),
            Reply::Live { after, same_player } => {
                self.written.get(&claim_key(self.game, kind.next(*same_player), after)).copied()
            }
        };
        replies.iter().enumerate().filter_map(|(place, reply)| Some((plies(reply)?, place))).min()
    }

    /// Writes a win or a loss that takes at most `within` plies, after all that it rests on, and gives the plies
    /// that it does take. `within` falls with each move, so no cycle can arise.
    fn write_win(&mut self, kind: Kind, position: &AnyPosition, within: u32) -> Result<u32> {
        let key = claim_key(self.game, kind, position);
        match self.written.get(&key) {
            Some(&plies) if plies <= within => return Ok(plies),
            _ if within == 0 => return Err(contradiction()),
            _ if kind == Kind::Win && self.game.has_winning_move(position) => return Ok(1),
            _ => {}
        }
        let (replies, mut within, mut chosen) = (self.game.replies(position), within, None);
        if kind == Kind::Win {
            chosen = self
                .written_move(kind, &replies)
                .filter(|&(plies, _)| plies < within)
                .map(|(_, place)| place);
            if chosen.is_none() {
                let (place, range) = self.adviser.choose(&replies, WIN - within as Score)?;
                (chosen, within) = (Some(place), range.within().ok_or_else(contradiction)?);
            }
        }
        let mut plies = 1;
        for reply in chosen.map_or(&replies[..], |place| &replies[place..=place]) {
            match reply {
                Reply::Finished(value) if kind.allows(*value) => {}
                Reply::Finished(_) => return Err(contradiction()),
                Reply::Live { after, same_player } => {
                    plies = plies.max(1 + self.write_win(kind.next(*same_player), after, within - 1)?);
                }
            }
        }
        self.write_claim(kind, plies, chosen, position)?;
        self.remember(key, plies).map(|()| plies)
    }

    /// Writes how one player keeps from losing, by which play may go on for ever.
    fn write_safety(&mut self, kind: Kind, root: &AnyPosition) -> Result<()> {
        let mut waiting = Vec::new();
        self.await_turn(kind, root.clone(), &mut waiting)?;
        while let Some((kind, position)) = waiting.pop() {
            let replies = self.game.replies(&position);
            let chosen = match kind.names_a_move().then(|| self.written_move(kind, &replies)) {
                Some(Some((_, place))) => Some(place),
                Some(None) => Some(self.adviser.choose(&replies, 0)?.0),
                None => None,
            };
            self.write_claim(kind, 0, chosen, &position)?;
            for reply in chosen.map_or(&replies[..], |place| &replies[place..=place]) {
                match reply {
                    Reply::Finished(value) if kind.allows(*value) => {}
                    Reply::Finished(_) => return Err(contradiction()),
                    Reply::Live { after, same_player } => {
                        self.await_turn(kind.next(*same_player), after.clone(), &mut waiting)?
                    }
                }
            }
        }
        Ok(())
    }

    fn await_turn(
        &mut self,
        kind: Kind,
        position: AnyPosition,
        waiting: &mut Vec<(Kind, AnyPosition)>,
    ) -> Result<()> {
        let key = claim_key(self.game, kind, &position);
        if self.written.contains_key(&key) || kind.names_a_move() && self.game.has_winning_move(&position) {
            return Ok(());
        }
        waiting.push((kind, position));
        self.remember(key, 0)
    }
}
