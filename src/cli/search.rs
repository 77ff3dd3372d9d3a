//! `retrograde search`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::batch::{BatchOptions, answer_all};
use super::context::{Context, PositionOptions};
use super::output::{columns, filled, json_text, position_heading};
use super::verify::written;
use crate::error::Result;
use crate::game::AnyPosition;
use crate::registry::{AnyGame, unfinished_beside};
use crate::runtime::Job;
use crate::search::{
    Assessment, DEEPEST, ExactSearch, Limits, MoveScores, Part, Precision, Prover, SearchResult,
};
use crate::text::{Line, duration_text, grouped, normalise, quoted};

/// The most positions that are spent on the line after an exact value, beside as many as the value took.
const LINE_NODES: u64 = 100_000;

/// Find the best move by search, using no table
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblet
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    #[command(flatten)]
    effort: Effort,
    /// Search until it is proven who wins, or until --time has passed. A game of parts also gets its Grundy value
    #[arg(long, conflicts_with = "depth")]
    prove: bool,
    /// Like --prove, and also prove in how many plies, or in a scored game by how much
    #[arg(long, conflicts_with = "depth")]
    exact: bool,
    /// Score every move, not only the best
    #[arg(long)]
    all: bool,
    /// Also write the proof to FILE, for `verify` to check; it implies --prove
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "batch"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchOptions,
}

/// The `--time` and `--depth` of a command that may search.
#[derive(Args)]
pub(super) struct Effort {
    /// Time to search a position, such as 200ms, 5s or 20m [default: 1s, unless --depth is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Plies to look ahead
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=i64::from(DEEPEST)))]
    depth: Option<u32>,
}

impl Effort {
    pub(super) fn limits(&self) -> Limits {
        let time = self.time.or(self.depth.is_none().then_some(Duration::from_secs(1)));
        Limits { time, depth: self.depth, ..Limits::default() }
    }
}

/// A bare number is seconds.
pub(super) fn parse_time(text: &str) -> Result<Duration, String> {
    let typed = normalise(text).to_lowercase();
    let time = match typed.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&typed).ok(),
    };
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| format!("{} is not a time such as 200ms, 5s or 20m", quoted(text)))
}

/// What was found of one position.
#[derive(Serialize)]
struct Answer<'a> {
    game: &'a str,
    position: String,
    #[serde(flatten)]
    found: Found,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Best(SearchResult),
    All(MoveScores),
}

impl Arguments {
    fn precision(&self) -> Option<Precision> {
        if self.exact {
            Some(Precision::Exact)
        } else {
            (self.prove || self.certificate.is_some()).then_some(Precision::Value)
        }
    }

    /// Whether ranks share the work.
    pub(super) fn is_shared(&self) -> bool {
        self.precision().is_some() && !self.batch.is_given()
    }

    fn exact_search<'a>(&self, game: &'a AnyGame) -> Option<ExactSearch<'a>> {
        ExactSearch::of(&**game, self.precision()?)
    }

    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(&self.game)?;
        // A certificate gets the other half of the memory, and a path that will not do is refused before the proof.
        let memory =
            self.certificate.as_deref().map(unfinished_beside).transpose()?.map(|_| context.job.room() / 2);
        let limits = Limits { time: self.effort.time, memory, ..Limits::default() };
        let mut prover = Prover::new(&*game, &limits, &context.job);
        if let Some(lines) = self.batch.open()? {
            let mut answer = |line: &Line| {
                let position = self.batch.read(&*game, line)?;
                let answer = self.answer(&game, &position, &mut prover, &context.job)?;
                if context.json {
                    json_text(&answer)
                } else {
                    Ok(answer.summary(line.number, &game, &position))
                }
            };
            return answer_all(lines, 1, context.json, |lines| lines.iter().map(&mut answer).collect());
        }
        let (position, began) = (self.at.resolve(&game)?, Instant::now());
        let answer = context.work(|job| {
            let uses_prover = self.precision().is_some() && self.exact_search(&game).is_none();
            if uses_prover {
                let rules = format!("{}\n{}", game.full_name(), game.revision());
                prover.resume_from(&context.store.proof_journal(&game, &position), &rules)?;
            }
            let mut answer = self.answer(&game, &position, &mut prover, job)?;
            if let Found::Best(result) = &mut answer.found
                && let Some(value) = result.assessment.exact().filter(|_| self.exact && uses_prover)
            {
                prover.set_limits(&Limits { nodes: Some(LINE_NODES + result.nodes / 20), ..limits });
                let line = prover.principal_variation(&position, value)?;
                if let Some(first) = line.first() {
                    (result.best, result.line) = (Some(first.clone()), line);
                }
            }
            match self.certificate.as_deref().filter(|_| !context.is_silent) {
                Some(_) if answer.found.assessment().wdl().is_none() => {
                    job.note("Nothing is proven yet, so no certificate is written.".into())
                }
                Some(path) => {
                    job.note(written(&game.certify_by_proof(&position, &mut prover, path, job)?, path))
                }
                None => {}
            }
            prover.finish(answer.found.is_proven(self.exact))?;
            Ok(answer)
        })?;
        if context.is_silent {
            return Ok(());
        }
        context.show(&answer, || answer.report(&game, &position, began.elapsed()))
    }

    fn answer<'a>(
        &self,
        game: &'a AnyGame,
        position: &AnyPosition,
        prover: &mut Prover,
        job: &Job,
    ) -> Result<Answer<'a>> {
        let limits = Limits { time: self.effort.time, ..Limits::default() };
        let found = match (self.exact_search(game), self.precision(), self.all) {
            (Some(search), _, false) => Found::Best(search.best_move(position, &limits, job)?),
            (Some(search), _, true) => Found::All(search.every_move(position, &limits, job)?),
            (None, None, false) => Found::Best(game.search(position, &self.effort.limits(), job)?),
            (None, None, true) => Found::All(game.score_moves(position, &self.effort.limits(), job)?),
            (None, Some(precision), true) => Found::All(prover.prove_moves(position, precision)?),
            (None, Some(precision), false) => Found::Best(match prover.prove(position, precision)? {
                proof if proof.assessment.wdl().is_some() => proof,
                unfinished => unfinished.or_guess(game.search(position, &Limits::for_a_guess(), job)?),
            }),
        };
        Ok(Answer { game: game.name(), position: game.write_position(position), found })
    }
}

impl Found {
    fn assessment(&self) -> Assessment {
        match self {
            Self::Best(result) => result.assessment,
            Self::All(scores) => scores.assessment,
        }
    }

    fn is_proven(&self, exactly: bool) -> bool {
        let is_enough =
            |found: Assessment| if exactly { found.exact().is_some() } else { found.wdl().is_some() };
        match self {
            Self::Best(result) => is_enough(result.assessment),
            Self::All(scores) => {
                scores.unsearched.is_empty() && scores.moves.iter().all(|scored| is_enough(scored.assessment))
            }
        }
    }
}

impl Answer<'_> {
    fn report(&self, game: &AnyGame, position: &AnyPosition, time: Duration) -> String {
        let heading = position_heading(game, position);
        let (body, depth, nodes) = match &self.found {
            _ if game.result(position).is_some() => return heading,
            Found::Best(result) => (best_move(result), result.depth, result.nodes),
            Found::All(scores) => (every_move(scores), scores.depth, scores.nodes),
        };
        let time = duration_text(time.as_secs_f64());
        let depth = if depth == 0 { String::new() } else { format!("Depth {depth}, ") };
        format!("{heading}\n\n{body}\n{depth}{} positions, {time}", grouped(nodes))
    }

    /// The answer to a line of a batch.
    fn summary(&self, line: u64, game: &AnyGame, position: &AnyPosition) -> String {
        let (assessment, moves) = match &self.found {
            Found::Best(result) => {
                (result.assessment, format!("best: {}", result.best.as_deref().unwrap_or_default()))
            }
            Found::All(scores) => {
                let scored = scores
                    .moves
                    .iter()
                    .map(|scored| format!("{} {}", scored.text, worth(scored.assessment, scored.margin)));
                let open = scores.unsearched.iter().map(|text| format!("{text} open"));
                (scores.assessment, scored.chain(open).collect::<Vec<_>>().join(", "))
            }
        };
        let moves = if game.result(position).is_some() { "the game is over" } else { &moves };
        let (margin, grundy) = match &self.found {
            Found::Best(SearchResult { margin, grundy, .. })
            | Found::All(MoveScores { margin, grundy, .. }) => (*margin, *grundy),
        };
        let grundy = grundy.map(|grundy| format!(", Grundy value {grundy}")).unwrap_or_default();
        format!(
            "line {line}: {} for the {}{grundy}; {moves}",
            worth(assessment, margin),
            game.player_to_move(position)
        )
    }
}

/// `win by 4` where the margin is known, and else `win in 7` or the like.
pub(super) fn worth(assessment: Assessment, margin: Option<i32>) -> String {
    match assessment.value_name().zip(margin.filter(|&margin| margin != 0)) {
        Some((value, margin)) => format!("{value} by {}", margin.unsigned_abs()),
        None => assessment.to_string(),
    }
}

/// A sum in words, on lines of their own. Any other answer has none.
pub(super) fn sum_lines(grundy: Option<u32>, parts: &[Part]) -> String {
    let lines = |grundy| {
        format!(
            "Grundy value: {grundy}\n{}\n",
            filled(&format!("Parts, with their values: {}", Part::list_text(parts)))
        )
    };
    grundy.filter(|_| !parts.is_empty()).map(lines).unwrap_or_default()
}

fn conclusion(assessment: Assessment, margin: Option<i32>) -> String {
    match assessment {
        Assessment::Estimate(score) => format!("Not proven. Estimate: {score:+} for the player to move"),
        proven => format!("Proven: a {} for the player to move", worth(proven, margin)),
    }
}

fn best_move(result: &SearchResult) -> String {
    const BRANCHES_SHOWN: usize = 16;
    let mut text = format!(
        "{}\n{}",
        conclusion(result.assessment, result.margin),
        sum_lines(result.grundy, &result.parts)
    );
    text += &format!("Best move: {}\n", result.best.as_deref().unwrap_or_default());
    if result.line.len() > 1 {
        text += &format!("Line: {}\n", result.line.join(" "));
    }
    if !result.progress.is_empty() {
        let branches = result.progress.iter().take(BRANCHES_SHOWN);
        let shares: Vec<String> =
            branches.map(|branch| format!("{}/{}", branch.refuted, branch.moves)).collect();
        text += &format!("The proof ran out of time. Moves refuted, ply by ply: {}\n", shares.join(" "));
    }
    if let Some(plies) = result.no_win_within.filter(|&plies| plies > 0) {
        text += &format!("Proven so far: neither player can force a win within {plies} plies\n");
    }
    text
}

fn every_move(scores: &MoveScores) -> String {
    let mut rows = vec![vec!["move".to_owned(), "worth".to_owned()]];
    rows[0].extend(scores.grundy.map(|_| "Grundy after".to_owned()));
    for scored in &scores.moves {
        let cells = [scored.text.clone(), worth(scored.assessment, scored.margin)];
        rows.push(cells.into_iter().chain(scored.grundy.map(|grundy| grundy.to_string())).collect());
    }
    rows.extend(scores.unsearched.iter().map(|text| vec![text.clone(), "not settled in time".to_owned()]));
    format!(
        "{}\n{}\n{}",
        conclusion(scores.assessment, scores.margin),
        sum_lines(scores.grundy, &scores.parts),
        columns(&rows)
    )
}
