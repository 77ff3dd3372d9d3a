//! Checking a certificate by the seven required methods, the notation and the symmetries, and nothing else.
//!
//! Each claim must follow in one move from other claims. Those of a win or a loss must also count fewer
//! plies, which leaves no room for a cycle. If the claims do not fit in memory, they are split by hash into
//! shares, and the file is read again for each.

use std::path::Path;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::format::{Claim, Heading, Kind, Reader};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::prove::{Provable, Reply};
use crate::runtime::Job;
use crate::text::quoted;

const LINES_TOGETHER: usize = 1024;
/// What a key takes beside its bytes: its allocation, and its slot in a map that is growing.
pub(super) const BYTES_A_KEY: u64 = 112;
const MOST_SHARES: u64 = 1 << 16;

/// A claim's kind, and the key of its position and all symmetric ones.
pub(super) fn claim_key(game: &dyn Provable, kind: Kind, position: &AnyPosition) -> Box<[u8]> {
    let mut key = game.canonical_bytes(position);
    key.push(kind as u8);
    key.into()
}

struct Fault {
    line: u64,
    position: Option<String>,
    what: String,
}

/// The claims whose hash leaves one remainder.
struct Share<'a> {
    game: &'a dyn Provable,
    number: u64,
    count: u64,
    /// The fewest plies that any line gives each.
    plies: HashMap<Box<[u8]>, u32>,
}

/// Gives the number of claims, if all of them hold and they prove the heading's.
pub(crate) fn check(game: &dyn Provable, path: &Path, job: &Job) -> Result<u64> {
    'split: for count in (0..=MOST_SHARES.ilog2()).map(|doublings| 1 << doublings) {
        let (mut first_fault, mut claims) = (None::<Fault>, 0);
        for number in 0..count {
            let mut share = Share { game, number, count, plies: HashMap::new() };
            let part = if count > 1 { format!(", share {} of {count}", number + 1) } else { String::new() };
            job.begin(&format!("Reading the claims{part}"), None);
            let Some(read) = share.gather(path, job)? else { continue 'split };
            job.begin(&format!("Checking the claims{part}"), Some(read));
            let last_line = first_fault.as_ref().map_or(u64::MAX, |fault| fault.line);
            first_fault = share
                .first_fault(path, last_line, job)?
                .filter(|fault| fault.line < last_line)
                .or(first_fault);
            claims = read;
        }
        let refusal = |Fault { line, position, what }| Error::Certificate {
            path: path.into(),
            line,
            position,
            fault: what,
        };
        return first_fault.map_or(Ok(claims), |fault| Err(refusal(fault)));
    }
    Err(job.out_of_memory(2 * job.room(), "checking this certificate"))
}

fn next_lines(reader: &mut Reader, job: &Job) -> Result<Option<Vec<(u64, String)>>> {
    let lines = std::iter::from_fn(|| reader.next_line().transpose()).take(LINES_TOGETHER);
    let lines: Vec<_> = lines.collect::<Result<_>>()?;
    job.advance(lines.len() as u64)?;
    Ok(Some(lines).filter(|lines| !lines.is_empty()))
}

impl Share<'_> {
    fn covers(&self, key: &[u8]) -> bool {
        self.count == 1 || xxhash_rust::xxh3::xxh3_64(key) % self.count == self.number
    }

    fn read_claim<'l>(&self, line: &'l str) -> Result<(Claim<'l>, AnyPosition), String> {
        let claim = Claim::parse(line)?;
        let position = self.game.read_position(claim.position).map_err(|error| error.to_string())?;
        match self.game.result(&position) {
            Some(_) => Err("the game is already over".into()),
            None => Ok((claim, position)),
        }
    }

    /// Reads its claims, and gives the number of all. `None` if they do not fit. A bad line is refused at once,
    /// since the lines that rest on it would otherwise take the blame.
    fn gather(&mut self, path: &Path, job: &Job) -> Result<Option<u64>> {
        let (mut reader, mut claims, mut bytes) = (Reader::open(path)?.0, 0, 0);
        while let Some(lines) = next_lines(&mut reader, job)? {
            let entry =
                |(claim, position): (Claim, _)| (claim_key(self.game, claim.kind, &position), claim.plies);
            let entries: Vec<_> =
                lines.par_iter().map(|(_, line)| self.read_claim(line).map(entry)).collect();
            for ((line, _), entry) in lines.iter().zip(entries) {
                let (key, plies) = entry.map_err(|fault| reader.refuse(*line, &fault))?;
                if self.covers(&key) {
                    bytes += BYTES_A_KEY + key.len() as u64;
                    self.plies.entry(key).and_modify(|least| *least = plies.min(*least)).or_insert(plies);
                }
            }
            claims += lines.len() as u64;
            if bytes > job.room() {
                return Ok(None);
            }
        }
        Ok(Some(claims))
    }

    /// The first line, as far as `last_line`, that needs a claim of this share and does not find it.
    fn first_fault(&self, path: &Path, last_line: u64, job: &Job) -> Result<Option<Fault>> {
        let (mut reader, heading) = Reader::open(path)?;
        if let Err(what) = self.check_heading(&heading) {
            return Ok(Some(Fault { line: reader.number(), position: Some(heading.position), what }));
        }
        while let Some(lines) = next_lines(&mut reader, job)?.filter(|lines| lines[0].0 < last_line) {
            let fault = lines.par_iter().find_map_first(|(line, text)| {
                let what = self
                    .read_claim(text)
                    .and_then(|(claim, position)| self.check_claim(&claim, &position))
                    .err()?;
                Some(Fault {
                    line: *line,
                    position: Claim::parse(text).ok().map(|claim| claim.position.into()),
                    what,
                })
            });
            if fault.is_some() {
                return Ok(fault);
            }
        }
        Ok(None)
    }

    fn check_heading(&self, heading: &Heading) -> Result<(), String> {
        let position = self.game.read_position(&heading.position).map_err(|error| error.to_string())?;
        let finished =
            self.game.result(&position).map(|end| end.value_for(self.game.player_to_move(&position)));
        Kind::of_value(heading.value).iter().try_for_each(|&kind| match finished {
            Some(value) if kind.allows(value) => Ok(()),
            Some(value) => Err(format!("the game is over, and is a {}", value.name())),
            None => self
                .find(kind, &position, u32::MAX)
                .map_err(|lack| format!("the value is of a position {lack}")),
        })
    }

    fn check_claim(&self, claim: &Claim, position: &AnyPosition) -> Result<(), String> {
        let Some(chosen) = claim.chosen else {
            let replies = self.game.replies(position);
            if replies.is_empty() {
                return Err("the position is not finished, yet has no move".into());
            }
            return replies.iter().enumerate().try_for_each(|(place, reply)| {
                let named =
                    |fault| format!("the move {} {fault}", quoted(&self.game.reply_text(position, place)));
                self.check_move(claim, reply).map_err(named)
            });
        };
        let reply = self.game.read_reply(position, chosen);
        let reply = reply.map_err(|why| format!("the move {} is not legal: {why}", quoted(chosen)))?;
        self.check_move(claim, &reply).map_err(|fault| format!("the move {} {fault}", quoted(chosen)))
    }

    fn check_move(&self, claim: &Claim, reply: &Reply) -> Result<(), String> {
        match reply {
            Reply::Finished(value) if claim.kind.allows(*value) => Ok(()),
            Reply::Finished(value) => Err(format!("ends the game in a {} for its maker", value.name())),
            Reply::Live { after, same_player } => {
                let found = self.find(claim.kind.next(*same_player), after, claim.plies);
                found.map_err(|lack| format!("leads to {}, {lack}", quoted(&self.game.write_position(after))))
            }
        }
    }

    /// Whether a live position has a claim of this kind, with fewer plies than `bound` if it counts them.
    fn find(&self, kind: Kind, position: &AnyPosition, bound: u32) -> Result<(), String> {
        let key = claim_key(self.game, kind, position);
        let is_sooner = |plies: u32| !kind.counts_plies() || plies < bound;
        match self.plies.get(&key) {
            _ if !self.covers(&key) => Ok(()),
            Some(&plies) if is_sooner(plies) => Ok(()),
            _ if kind.names_a_move() && is_sooner(1) && self.game.has_winning_move(position) => Ok(()),
            Some(plies) => {
                Err(format!("which takes {plies} plies and not fewer than {bound}, so play might never end"))
            }
            None => Err(format!("for which there is no `{}` line", kind.name())),
        }
    }
}
