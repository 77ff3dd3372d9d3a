//! Certificates as files: writing one for a game, and finding the game that one names.

use std::io::{BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::{AnyGame, Registry};
use crate::error::{Error, Result};
use crate::game::AnyPosition;
use crate::probe::Solution;
use crate::prove::certificate::{self, Adviser, Heading, Reader};
use crate::prove::{Range, Reply, Score};
use crate::rules::{Source, is_file_name};
use crate::runtime::Job;
use crate::runtime::files::folder_of;
use crate::search::Prover;
use crate::text::{as_decimal, quoted};

/// What a certificate proves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Certificate {
    /// The game's name.
    pub game: String,
    /// The position, in the game's notation.
    pub position: String,
    /// `win`, `loss` or `draw`, for the player to move.
    pub value: &'static str,
    /// The positions that its strategy lists.
    #[serde(serialize_with = "as_decimal")]
    pub positions: u64,
    /// Whether the rules are those of a rules file whose text it holds.
    pub holds_rules: bool,
}

impl Adviser for &Solution {
    fn choose(&mut self, replies: &[Reply], _: Score) -> Result<(usize, Range)> {
        let value = |reply: &Reply| match reply {
            Reply::Finished(value) => Ok(*value),
            Reply::Live { after, same_player } => Ok(self.evaluate(after)?.value.before_move(*same_player)),
        };
        let values = replies.iter().map(value).collect::<Result<Vec<_>>>()?;
        let best = values.into_iter().enumerate().rev().max_by_key(|&(_, value)| value);
        let (place, value) =
            best.ok_or_else(|| Error::BrokenRules("a position is not finished, yet has no move".into()))?;
        Ok((place, Range::exactly(value)))
    }
}

impl AnyGame {
    /// Proves who wins a position, whatever the limits of this game's `prover`, and writes the proof to `path`.
    /// It may take half of the job's memory, so the prover should be limited to the other half.
    ///
    /// ```
    /// use retrograde::Job;
    /// use retrograde::search::{Limits, Prover};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("draw.cert");
    /// let (games, job) = (retrograde::games::built_in(), Job::new());
    /// let game = games.game("mnk")?;
    /// let mut prover = Prover::new(&*game, &Limits::default(), &job);
    /// game.certify_by_proof(&game.start_position(), &mut prover, &path, &job)?;
    /// assert_eq!(games.verify_certificate(&path, &job)?.value, "draw");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certify_by_proof(
        &self,
        position: &AnyPosition,
        prover: &mut Prover,
        path: &Path,
        job: &Job,
    ) -> Result<Certificate> {
        let range = prover.settle_without_limit(position)?;
        self.certify(position, range, prover, path, job)
    }

    /// Writes the proof of a position's value to `path`, from this game's table.
    pub fn certify_by_table(
        &self,
        position: &AnyPosition,
        mut table: &Solution,
        path: &Path,
        job: &Job,
    ) -> Result<Certificate> {
        self.certify(position, Range::exactly(table.evaluate(position)?.value), &mut table, path, job)
    }

    fn certify(
        &self,
        position: &AnyPosition,
        range: Range,
        adviser: &mut dyn Adviser,
        path: &Path,
        job: &Job,
    ) -> Result<Certificate> {
        // A game of the library goes by its name, so that no file can pass other rules off as its own.
        let sources = self.sources().iter().filter(|_| is_file_name(&self.definition().name));
        let heading = Heading {
            game: self.full_name().into(),
            sources: sources.map(|source| (source.name.clone(), source.text.clone())).collect(),
            position: self.write_position(position),
            value: ["loss", "draw", "win"][(range.least.signum() + 1) as usize],
        };
        let mut file = BufWriter::new(unfinished_beside(path)?);
        let positions = certificate::write(
            self.inner_loops().rules(),
            &heading,
            (position, range),
            adviser,
            &mut file,
            job,
        )?;
        file.flush().map_err(Error::file("write", path))?;
        file.into_parts().0.persist(path).map_err(|failure| Error::file("write", path)(failure.error))?;
        Ok(self.certificate(heading, positions))
    }

    fn certificate(&self, heading: Heading, positions: u64) -> Certificate {
        let Heading { sources, position, value, .. } = heading;
        Certificate { game: self.name().into(), position, value, positions, holds_rules: !sources.is_empty() }
    }
}

/// A file that takes the name `path` only once it is whole. It fails at once where `path` could not be written.
pub(crate) fn unfinished_beside(path: &Path) -> Result<tempfile::NamedTempFile> {
    if path.exists() && !path.is_file() {
        return Err(Error::file("write", path)(std::io::Error::other("it is not an ordinary file")));
    }
    let create = |path: &Path| std::fs::File::create_new(path);
    tempfile::Builder::new()
        .suffix(".part")
        .make_in(folder_of(path), create)
        .map_err(Error::file("write", path))
}

impl Registry {
    /// Checks a certificate by the plain rules of the game that it names. One that fails is an [`Error::Certificate`].
    pub fn verify_certificate(&self, path: &Path, job: &Job) -> Result<Certificate> {
        let (reader, heading) = Reader::open(path)?;
        let sources = heading.sources.iter().map(|(name, text)| Source::new(name, text));
        let game = self.game_of_file(&heading.game, sources.collect()).and_then(|game| {
            match heading.sources.is_empty() || is_file_name(&game.definition().name) {
                true => Ok(game),
                false => {
                    Err(Error::invalid("only a game whose name ends in `.rules` may bring rules of its own"))
                }
            }
        });
        let game = game
            .map_err(|error| reader.refuse(2, &format!("it is of {}, and {error}", quoted(&heading.game))))?;
        let positions = certificate::check(game.inner_loops().rules(), path, job)?;
        Ok(game.certificate(heading, positions))
    }
}
