//! `retrograde search`

use std::time::{Duration, Instant};

use clap::Args;

use super::context::{Context, PositionOptions};
use super::output::{columns, position_heading};
use crate::error::Result;
use crate::search::{Assessment, DEEPEST, Limits, MoveScores, SearchResult};
use crate::text::{duration_text, grouped, normalise, quoted};

/// Find the best move by search, using no table
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblet
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    #[command(flatten)]
    effort: Effort,
    /// Search until the result is proven, or until --time has passed
    #[arg(long, conflicts_with = "depth")]
    prove: bool,
    /// Score every move, not only the best
    #[arg(long, conflicts_with = "prove")]
    all: bool,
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

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(&self.game)?;
        let position = self.at.resolve(&game)?;
        let heading = position_heading(&game, &position);
        let limits = self.effort.limits();
        let began = Instant::now();
        let report = |body: String, depth: u32, nodes: u64| match game.result(&position) {
            Some(_) => heading.clone(),
            None => {
                let time = duration_text(began.elapsed().as_secs_f64());
                format!("{heading}\n\n{body}\nDepth {depth}, {} positions, {time}", grouped(nodes))
            }
        };
        if self.all {
            let scores = context.work(|job| game.score_moves(&position, &limits, job))?;
            return context.show(&scores, || report(every_move(&scores), scores.depth, scores.nodes));
        }
        let result = context.work(|job| match self.prove {
            true => game.prove(&position, &Limits { time: self.effort.time, ..limits }, job),
            false => game.search(&position, &limits, job),
        })?;
        context.show(&result, || report(best_move(&result), result.depth, result.nodes))
    }
}

fn conclusion(assessment: Assessment) -> String {
    match assessment {
        Assessment::Estimate(score) => format!("Not proven. Estimate: {score:+} for the player to move"),
        proven => format!("Proven: a {proven} for the player to move"),
    }
}

fn best_move(result: &SearchResult) -> String {
    const BRANCHES_SHOWN: usize = 16;
    let mut text = format!("{}\n", conclusion(result.assessment));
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
    text
}

fn every_move(scores: &MoveScores) -> String {
    let mut rows = vec![vec!["move".to_owned(), "worth".to_owned()]];
    rows.extend(scores.moves.iter().map(|scored| vec![scored.text.clone(), scored.assessment.to_string()]));
    rows.extend(scores.unsearched.iter().map(|text| vec![text.clone(), "not reached in time".to_owned()]));
    format!("{}\n\n{}", conclusion(scores.assessment), columns(&rows))
}
