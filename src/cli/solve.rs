//! `retrograde solve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;

use super::context::{Context, PositionOptions};
use super::output::{columns, move_rows, position_heading, verdict};
use crate::error::{Error, Result, TableProblem};
use crate::probe::{Probe, ValuedMove};
use crate::registry::AnyGame;
use crate::solve::{Engine, SolveOptions};
use crate::text::{bytes_text, duration_text, rough_count};

/// Solve every position, save the table, and say who wins
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers or ramsey:n=7
    game: String,
    /// Write the table here instead of in the folder of tables
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Solve even if a sound table is there, and replace any file in the way
    #[arg(long)]
    force: bool,
    /// Use this engine instead of the best one for the game
    #[arg(long)]
    engine: Option<Engine>,
    /// Write a checkpoint this often, such as 10m [default: as often as costs a twentieth of the time]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    checkpoint_every: Option<Duration>,
    /// Print estimates of the size, memory, disk and time, and solve nothing
    #[arg(long)]
    plan: bool,
    #[command(flatten)]
    from: PositionOptions,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, given) = context.named(&self.game)?;
        let root = match &given {
            Some(table) if !self.from.is_given() => table.root()?,
            _ => self.from.resolve(&game)?,
        };
        // A table given as the game is checked and remade in place, unless another position is asked for.
        let out = self.out.or(given.filter(|_| !self.from.is_given()).map(|table| table.path().to_owned()));
        let is_start = game.identity(&root) == game.identity(&game.start_position());
        let options = SolveOptions {
            root: (!is_start).then(|| root.clone()),
            engine: self.engine,
            force: self.force,
            out,
            checkpoint_every: self.checkpoint_every,
        };
        if self.plan {
            return if context.is_silent { Ok(()) } else { show_plan(context, &game, &options) };
        }

        let began = Instant::now();
        let (solution, reused) =
            context.work(|job| context.store.solve_or_reuse(&game, &options, job)).inspect_err(|error| {
                if let Error::Table {
                    problem: TableProblem::Foreign | TableProblem::Newer(_) | TableProblem::OtherRules(_),
                    ..
                } = error
                {
                    context.note("The file in the way is kept; --force replaces it.");
                }
            })?;
        if context.is_silent {
            return Ok(());
        }
        context.note(&match reused {
            true => "The saved table is sound, so it is reused; --force solves again.".to_owned(),
            false => format!("Solved in {}.", duration_text(began.elapsed().as_secs_f64())),
        });
        let probe = solution.probe(&root)?;
        let table = solution.path().display().to_string();
        let result = json!({
            "game": game.name(),
            "value": probe.value.name(),
            "remoteness": probe.value.remoteness(),
            "grundy": probe.grundy,
            "score": probe.score,
            "table": table,
        });
        context.show(&result, || {
            let mut parts =
                vec![if is_start { game.name().to_owned() } else { position_heading(&game, &root) }];
            if !probe.moves.is_empty() {
                parts[0] += &format!("\n{}", verdict(&probe));
                parts.push(distinct_moves(&game, &probe));
            }
            parts.push(format!(
                "Table: {table} ({})\nIt holds {}.",
                bytes_text(solution.file_size() as f64),
                solution.coverage()
            ));
            parts.join("\n\n")
        })
    }
}

/// One row for each set of moves that symmetry makes equal.
fn distinct_moves(game: &AnyGame, probe: &Probe) -> String {
    const MOST_LISTED: usize = 7;
    let mut groups: Vec<(Vec<u8>, &ValuedMove, Vec<&str>)> = Vec::new();
    for valued in &probe.moves {
        let class = game.class_identity(&valued.after);
        match groups.iter_mut().find(|(known, first, _)| {
            *known == class && (first.value, first.score) == (valued.value, valued.score)
        }) {
            Some((_, _, others)) => others.push(&valued.text),
            None => groups.push((class, valued, Vec::new())),
        }
    }
    let listed = |others: &[&str]| {
        if others.len() > MOST_LISTED { format!("{} other moves", others.len()) } else { others.join(" ") }
    };
    let heading = if groups.len() < probe.moves.len() { "the same by symmetry" } else { "" };
    move_rows(probe, groups.iter().map(|(_, first, others)| (*first, listed(others))), heading)
        .trim_end()
        .to_owned()
}

fn show_plan(context: &Context, game: &AnyGame, options: &SolveOptions) -> Result<()> {
    let plan = game.plan(options, &context.job)?;
    let obstacle =
        plan.obstacle(&options.out.clone().unwrap_or_else(|| context.store.path(game, None)), &context.job);
    let mut result = json!(plan);
    result["game"] = game.name().into();
    result["positions"] = format!("{:.0}", plan.positions).into();
    result["classes"] = format!("{:.0}", plan.classes).into();
    result["obstacle"] = obstacle.clone().into();
    let (size, resources) = match (plan.sampled, plan.engine) {
        (true, _) => {
            ("from a sample; usually within a factor of 5, and too low in a huge game", "follows the size")
        }
        (false, Engine::Indexed) => {
            ("by formula; within a factor of 2", "from the index; within a factor of 2")
        }
        (false, Engine::Swept) => {
            ("by formula, or else the boards numbered", "from the rows; within a factor of 2")
        }
        (false, _) => ("by formula; within a factor of 3", "follows the size; within a factor of 3"),
    };
    let time = if plan.sampled { resources } else { "from rough rates; within a factor of 5" };
    let disk =
        if plan.sampled { resources } else { "depends on how well it compresses; within a factor of 5" };
    let rows = [
        ["engine", &format!("{:?}", plan.engine).to_lowercase(), ""],
        ["positions", &format!("about {}", rough_count(plan.positions)), size],
        ["memory", &format!("about {}", bytes_text(plan.memory)), resources],
        [
            "least memory",
            &format!("about {}", bytes_text(plan.least_memory)),
            "with a lower --memory it would stop",
        ],
        ["disk", &format!("about {}", bytes_text(plan.disk)), disk],
        ["time", &format!("about {}", duration_text(plan.seconds)), time],
    ]
    .map(|row| row.map(String::from).to_vec());
    let verdict = obstacle.map(|reason| format!("\nIt is {reason}.")).unwrap_or_default();
    context.show(&result, || format!("{}\n{}{verdict}", game.name(), columns(&rows)))
}
